use noughts_engine::{self as engine, Skill, Strength};
use noughts_protocol::{self as wire, Refusal};
use serde::{Deserialize, Serialize};

/// How well the bot plays, as a room stores it: a level's name, or the number of a step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Level {
    Easy,
    Medium,
    Hard,
    Expert,
    #[serde(untagged)]
    Step(Step),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub(crate) struct Step(Strength);

impl From<Step> for u8 {
    fn from(step: Step) -> u8 {
        step.0.get()
    }
}

impl TryFrom<u8> for Step {
    type Error = engine::NoSuchStrength;

    fn try_from(number: u8) -> Result<Step, Self::Error> {
        number.try_into().map(Step)
    }
}

impl Level {
    pub(crate) fn asked_in(create: &wire::Create) -> Result<Level, Refusal> {
        Ok(match create.strength {
            Some(number) => Level::Step(Step(noughts_replies::read_strength(number)?)),
            None => create.level.map_or(Level::Hard, Level::from),
        })
    }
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

impl From<Level> for Skill {
    fn from(level: Level) -> Skill {
        match level {
            Level::Easy => engine::Level::Easy.into(),
            Level::Medium => engine::Level::Medium.into(),
            Level::Hard => engine::Level::Hard.into(),
            Level::Expert => engine::Level::Expert.into(),
            Level::Step(step) => step.0.into(),
        }
    }
}
