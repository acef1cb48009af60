//! How well a bot is asked to play.

use noughts_engine::Strength;
use noughts_protocol::Refusal;

/// The step of the ladder that has this number.
pub fn read_strength(number: u64) -> Result<Strength, Refusal> {
    Strength::try_from(u8::try_from(number).unwrap_or(u8::MAX))
        .map_err(|cause| Refusal::bad_request(format!("strength: {cause}")))
}
