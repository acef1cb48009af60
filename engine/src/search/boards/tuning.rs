//! The estimate of [`Boards`], as a function of its weights.

use super::{Boards, estimate, weights};
use crate::rules::three;
use crate::search::position::Position;
use crate::tuning::{Block, Model};
use crate::{Game, Mark};

/// How far a weight is moved to measure its slope.
const NUDGE: f32 = 0.01;

/// The estimate for Ultimate.
#[derive(Debug)]
pub struct UltimateModel {
    /// The table of chances, then that table with each of its weights nudged.
    tables: Vec<Vec<f32>>,
    terms: [f32; weights::TERMS.len()],
}

impl Model for UltimateModel {
    fn blocks() -> Vec<Block> {
        vec![Block::new("CHANCE", &weights::CHANCE), Block::new("TERMS", &weights::TERMS)]
    }

    fn with(weights: &[f32]) -> Self {
        let table = |nudged: usize| {
            estimate::chances(&std::array::from_fn(|n| {
                weights[n] + NUDGE * f32::from(n + 1 == nudged)
            }))
        };
        UltimateModel {
            tables: (0..=weights::CHANCE.len()).map(table).collect(),
            terms: std::array::from_fn(|n| weights[weights::CHANCE.len() + n]),
        }
    }

    fn estimate(&self, game: &Game) -> Option<(f32, Vec<f32>)> {
        let Boards { boards, mut chances, turn, .. } =
            Some(Boards::new(game)).filter(|position| position.settled().is_none())?;
        let mut terms_with = |table: &Vec<f32>| {
            for mark in Mark::BOTH {
                let index = |b: usize| three::index(boards.marks[mark][b], boards.marks[!mark][b]);
                chances[mark] = std::array::from_fn(|board| table[index(board)]);
            }
            estimate::terms(&boards, &chances, turn)
        };
        let terms = terms_with(&self.tables[0]);
        let value = estimate::dot(&self.terms, &terms);
        let slope = |table| (estimate::dot(&self.terms, &terms_with(table)) - value) / NUDGE;
        Some((value, self.tables[1..].iter().map(slope).chain(terms).collect()))
    }
}
