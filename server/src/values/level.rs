use noughts_engine as engine;
use noughts_protocol as wire;
use serde::{Deserialize, Serialize};

/// How well the bot plays, as a room stores it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Level {
    Easy,
    Medium,
    Hard,
    Expert,
}

impl From<wire::Level> for Level {
    fn from(level: wire::Level) -> Level {
        match level {
            wire::Level::Easy => Level::Easy,
            wire::Level::Medium => Level::Medium,
            wire::Level::Hard => Level::Hard,
            _ => Level::Expert,
        }
    }
}

impl From<Level> for engine::Level {
    fn from(level: Level) -> engine::Level {
        match level {
            Level::Easy => engine::Level::Easy,
            Level::Medium => engine::Level::Medium,
            Level::Hard => engine::Level::Hard,
            Level::Expert => engine::Level::Expert,
        }
    }
}
