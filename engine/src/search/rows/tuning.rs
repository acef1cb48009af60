//! The estimate and the move order of [`Rows`] as sums of weights, and what its network is given.

use super::bearing::weight_number;
use super::crossing::{self, PAIRS};
use super::lines::{self, LinePoint};
use super::{Rows, weights};
use crate::rules::Board;
use crate::search::position::{Position, Pressure};
use crate::tuning::{Block, Model};
use crate::{Cell, Game, Mark};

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

/// How many lines the network adds up.
pub const LINES: usize = lines::LINES;

/// A position as the network sees it.
#[derive(Debug)]
pub struct RowsInput {
    /// The side to move.
    pub turn: Mark,
    /// The head's situation.
    pub initiative: usize,
    /// The tuned estimate.
    pub estimate: i32,
    /// The empty cells that have a pattern or are candidates.
    pub cells: Box<[CellInput]>,
}

/// An empty cell as the network sees it.
#[derive(Debug)]
pub struct CellInput {
    /// Which cell.
    pub cell: Cell,
    /// Its line in each direction.
    pub lines: [u8; 4],
    /// Its crossing for the side to move, and for the other.
    pub crossings: [u16; 2],
    /// Its tuned priority, if it is a candidate move.
    pub priority: Option<i16>,
}

impl RowsInput {
    /// The position, unless search never asks for its estimate.
    pub fn of(game: &Game) -> Option<RowsInput> {
        let rows = quiet(game)?;
        let candidates = rows.candidate_spots().0;
        let priority = |spot| (rows.own_priority(spot) + rows.spoiling_priority(spot)) as i16;
        let cells = rows.empty.iter().map(|spot| CellInput {
            cell: rows.cell(spot),
            lines: LinePoint::all(spot).map(|point| point.line as u8),
            crossings: [rows.turn, !rows.turn].map(|mark| rows.crossing(mark, spot)),
            priority: candidates.contains(spot).then(|| priority(spot)),
        });
        let cells = cells.filter(|it| it.crossings != [0, 0] || it.priority.is_some()).collect();
        Some(RowsInput {
            turn: rows.turn,
            initiative: rows.initiative(),
            estimate: rows.evaluate(),
            cells,
        })
    }
}
