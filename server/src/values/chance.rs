use parking_lot::Mutex;
use rand::distr::{Distribution, StandardUniform};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

/// A node's one source of randomness, so that a simulation can be replayed from a seed.
/// It is cryptographically strong: tokens come from it.
pub(crate) struct Chance(Mutex<StdRng>);

impl Chance {
    pub(crate) fn from_entropy() -> Chance {
        Chance(Mutex::new(StdRng::from_rng(&mut rand::rng())))
    }

    #[cfg(test)]
    pub(crate) fn from_seed(seed: u64) -> Chance {
        Chance(Mutex::new(StdRng::seed_from_u64(seed)))
    }

    pub(crate) fn draw<T>(&self) -> T
    where
        StandardUniform: Distribution<T>,
    {
        self.0.lock().random()
    }

    pub(crate) fn pick<T: Copy>(&self, choices: &[T]) -> T {
        choices[self.0.lock().random_range(0..choices.len())]
    }
}
