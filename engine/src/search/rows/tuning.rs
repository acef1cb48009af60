//! The estimate and the move order of [`Rows`], as sums of weights.

use super::bearing::weight_number;
use super::crossing::{self, PAIRS};
use super::{Rows, weights};
use crate::rules::Board;
use crate::search::position::{Position, Pressure};
use crate::tuning::{Block, Model};
use crate::{Cell, Game};

/// The position, unless search would see through it without an estimate.
fn quiet(game: &Game) -> Option<Rows> {
    let Board::Grid(grid) = game.position() else { return None };
    let rows = Rows::new(grid.shape, game);
    let settled = rows.settled().or_else(|| rows.forcing_win()).is_some();
    (!settled && rows.pressure() != Pressure::Forced).then_some(rows)
}

/// The pairs that count. The first, of two empty patterns, has no weight.
fn pairs(crossing: crossing::Crossing) -> impl Iterator<Item = usize> {
    crossing::pairs(crossing).into_iter().filter(|&pair| pair != 0)
}

/// The estimate for K in a row.
#[derive(Debug)]
pub struct RowsModel(Vec<f32>);

impl Model for RowsModel {
    fn blocks() -> Vec<Block> {
        vec![
            Block::new("MOVING", &weights::MOVING),
            Block::new("WAITING", &weights::WAITING),
            Block::new("INITIATIVE", &weights::INITIATIVE),
        ]
    }

    fn with(weights: &[f32]) -> Self {
        RowsModel(weights.to_vec())
    }

    fn estimate(&self, game: &Game) -> Option<(f32, Vec<f32>)> {
        let rows = quiet(game)?;
        let unit = 1.0 / super::SCALE as f32;
        let mut slopes = vec![0.0; self.0.len()];
        for spot in rows.empty.iter() {
            pairs(rows.crossing(rows.turn, spot)).for_each(|pair| slopes[pair] += unit);
            pairs(rows.crossing(!rows.turn, spot)).for_each(|pair| slopes[PAIRS + pair] -= unit);
        }
        slopes[2 * PAIRS + rows.initiative()] = unit;
        Some((slopes.iter().zip(&self.0).map(|(slope, weight)| slope * weight).sum(), slopes))
    }
}

/// The move order for K in a row.
#[derive(Debug)]
pub struct RowsOrder;

impl RowsOrder {
    /// The weights in use.
    pub fn blocks() -> Vec<Block> {
        vec![
            Block::new("ATTACK", &weights::ATTACK),
            Block::new("DEFENCE", &weights::DEFENCE),
            Block::new("OWN_BEARING", &weights::OWN_BEARING),
            Block::new("OTHER_BEARING", &weights::OTHER_BEARING),
        ]
    }

    /// Each candidate move, with the numbers of the weights that add up to its priority.
    pub fn candidates(game: &Game) -> Option<Vec<(Cell, Vec<u16>)>> {
        let rows = quiet(game)?;
        let (me, them) = (rows.turn, !rows.turn);
        let describe = |spot| {
            let numbers = pairs(rows.crossing(me, spot))
                .chain(pairs(rows.crossing(them, spot)).map(|pair| PAIRS + pair))
                .chain([2 * PAIRS + weight_number(rows.last[me], spot)])
                .chain([2 * PAIRS
                    + weights::OWN_BEARING.len()
                    + weight_number(rows.last[them], spot)]);
            (rows.cell(spot), numbers.map(|number| number as u16).collect())
        };
        Some(rows.candidate_spots().0.iter().map(describe).collect())
    }
}
