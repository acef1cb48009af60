//! Fitted to self-play by the `tune` example of `tests/arena`: see `docs/engine.md`.

pub(super) const CHANCE: [f32; 14] = [
    -1.187, 0.018, -0.185, 0.083, -0.010, 0.124, -0.037, 1.008, 0.393, -0.302,
    0.049, 0.000, 0.041, -0.223,
];

pub(super) const TERMS: [f32; 12] = [
    957.440, -862.458, -243.239, -9.554, -5.553, -17.684, -16.267, 58.625, 57.572, 100.827,
    -23.146, 36.854,
];
