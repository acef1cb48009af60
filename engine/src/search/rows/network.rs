//! The network for five in a row.
//!
//! Every line of the board adds up the [views](super::view) of its empty cells. Threats work together
//! when they share a line, and that is what these sums see. The estimate is corrected by all the
//! lines together, and a move's priority by the four through its cell.

use std::cell::RefCell;
use std::sync::Arc;

use super::Rows;
use super::crossing::{Crossing, THREATS};
use super::lines::{LINES, LinePoint};
use super::spots::{Spot, Spots};
use super::view::{self, VIEW_PAIRS};
use crate::Mark;
use crate::rules::ByMark;
use crate::search::network::{Channels, FILE_BITS, Head, INPUT_BITS, Trail, WeightFile};
use crate::search::score::MAX_ESTIMATE;

const VECTORS: usize = CHANNELS / 16;
type Row = Channels<VECTORS>;

/// How many numbers each line adds up.
pub const CHANNELS: usize = 32;
/// How many values [`Rows::initiative`] has. They are the head's situations.
pub const INITIATIVES: usize = (THREATS - 1) * (THREATS - 1);
/// The total of all lines is divided by 2 to this power on its way to the head.
pub const POOLING_BITS: u32 = 5;
/// What a product of 1 between a line and a move's weights adds to the move's priority.
pub const PRIORITY_PER_PRODUCT: i32 = 8;

/// The binary places of a line's sums.
pub const LINE_BITS: u32 = 9;
/// Those of a move's weights.
const MOVE_BITS: u32 = 8;

pub(crate) struct RowsNetwork {
    /// The sums of a line with no patterns on it.
    blank: Row,
    /// What each view of each side's adds to its line.
    views: ByMark<Vec<Row>>,
    /// For each side to move, what the line is multiplied by for each side's view of a move.
    moves: ByMark<ByMark<Vec<Row>>>,
    heads: ByMark<Head<VECTORS>>,
}

impl RowsNetwork {
    pub(crate) fn read(file: &mut WeightFile) -> RowsNetwork {
        let view_pairs = view::view_pairs();
        let blank = file.row(LINE_BITS);
        let mut table = |bits: u32| -> Vec<Row> {
            let rows: Vec<Row> = file.rows(VIEW_PAIRS, FILE_BITS);
            let sum = |pairs: &Vec<usize>| pairs.iter().fold(Row::ZERO, |sum, &it| sum + rows[it]);
            view_pairs.iter().map(|pairs| sum(pairs).coarser(FILE_BITS - bits)).collect()
        };
        RowsNetwork {
            blank,
            views: ByMark::from_fn(|_| table(LINE_BITS)),
            moves: ByMark::from_fn(|_| ByMark::from_fn(|_| table(MOVE_BITS))),
            heads: ByMark::from_fn(|_| Head::read(file, INITIATIVES)),
        }
    }
}

#[derive(Clone, Copy)]
struct Sums {
    lines: [Row; LINES],
    /// The crossings that have been added up.
    crossings: ByMark<[Crossing; 256]>,
}

/// The network at work in one search.
pub(super) struct Judge {
    network: Arc<RowsNetwork>,
    views: &'static [[u16; 4]; 1 << 16],
    /// Taken off the total of the lines, so that an empty board has none.
    blank_total: Row,
    trail: RefCell<Trail<Sums>>,
}

impl Judge {
    pub(super) fn new(network: Arc<RowsNetwork>) -> Judge {
        let empty = Sums { lines: [network.blank; LINES], crossings: ByMark::both([0; 256]) };
        let blank_total = total(&empty.lines);
        Judge { network, views: view::views(), blank_total, trail: Trail::new(empty).into() }
    }

    /// What to add to the tuned estimate.
    pub(super) fn correction(&self, rows: &Rows) -> i32 {
        let mut trail = self.trail.borrow_mut();
        let input = total(&self.sums(&mut trail, rows).lines) - self.blank_total;
        self.network.heads[rows.turn].points(&input, rows.initiative())
    }

    /// Gives each of `spots` to `add`, with what to add to its tuned priority.
    pub(super) fn rate_moves(&self, rows: &Rows, spots: Spots, mut add: impl FnMut(Spot, i32)) {
        let mut trail = self.trail.borrow_mut();
        let (lines, weights) = (&self.sums(&mut trail, rows).lines, &self.network.moves[rows.turn]);
        for spot in spots.iter() {
            let [x, o] = Mark::BOTH.map(|mark| self.views[usize::from(rows.crossing(mark, spot))]);
            let pairs = LinePoint::all(spot).map(|LinePoint { line, direction, .. }| {
                let (x, o) = (usize::from(x[direction]), usize::from(o[direction]));
                (lines[line].rectified(), weights[Mark::X][x] + weights[Mark::O][o])
            });
            let product = Row::dot(pairs.each_ref().map(|(line, weights)| (line, weights)));
            let correction = product / ((1 << (LINE_BITS + MOVE_BITS)) / PRIORITY_PER_PRODUCT);
            // Priorities stand in for scores at the root, so they too must stay short of a proof.
            add(spot, correction.clamp(-MAX_ESTIMATE, MAX_ESTIMATE));
        }
    }

    fn sums<'a>(&self, trail: &'a mut Trail<Sums>, rows: &Rows) -> &'a Sums {
        trail.sums(rows.key, (256 - rows.plies_left) as usize, |sums| {
            for mark in Mark::BOTH {
                let (old, new) = (&sums.crossings[mark], &rows.crossings[mark]);
                let weights = &self.network.views[mark][..];
                for spot in Spots::differing(old, new).iter() {
                    let [old, new] =
                        [old, new].map(|it| self.views[usize::from(it[usize::from(spot)])]);
                    for LinePoint { line, direction, .. } in LinePoint::all(spot) {
                        let [old, new] = [old, new].map(|views| usize::from(views[direction]));
                        sums.lines[line] = sums.lines[line] + weights[new] - weights[old];
                    }
                }
            }
            sums.crossings = rows.crossings;
        })
    }
}

/// All the lines together, in the head's units. Eight at a time, since more would overflow.
#[inline(always)]
fn total(lines: &[Row; LINES]) -> Row {
    const BITS: u32 = LINE_BITS + POOLING_BITS - INPUT_BITS;
    let (mut total, mut rest) = (Row::ZERO, Row::ZERO);
    for eight in lines.as_chunks::<8>().0 {
        let sum = eight.iter().fold(rest, |sum, line| sum.saturating_add(line.rectified()));
        // What rounding leaves is carried on, so that the order of the lines does not matter.
        let rounded = sum.coarser(BITS);
        (total, rest) = (total + rounded, sum - rounded.finer(BITS));
    }
    total
}
