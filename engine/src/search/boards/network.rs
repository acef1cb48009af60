//! The network for Ultimate.
//!
//! It adds up the traits of every small board for each side, and one row for where the next move
//! must go. That lets it learn what the tuned estimate is blind to: where a move sends the opponent.
//! The same sums correct the estimate and the priority of each move.

use std::cell::RefCell;
use std::sync::Arc;

use super::Boards;
use crate::Mark;
use crate::rules::ultimate::Ultimate;
use crate::rules::{ByMark, three};
use crate::search::network::{Channels, Head, INPUT_BITS, Trail, WeightFile};

const VECTORS: usize = CHANNELS / 16;
type Row = Channels<VECTORS>;

/// How many numbers the network adds up.
pub const CHANNELS: usize = 128;

/// What a product of 1 between the sums and a move's weights adds to the move's priority.
pub const PRIORITY_PER_PRODUCT: i32 = 32;
/// The binary places of those weights.
const MOVE_BITS: u32 = 9;

/// The bits of [`traits`]. The first nine are the side's marks; then the squares that would win it
/// the board; then these.
const CAN_WIN: u32 = 1 << 18;
const CAN_WIN_TWICE: u32 = 1 << 19;
const CANNOT_WIN: u32 = 1 << 20;
const WON: u32 = 1 << 21;
/// How many traits a small board can have for one side.
pub const TRAITS: usize = 22;
/// How many values [`destination`] has.
pub const DESTINATIONS: usize = 10 * 4;

/// How one side stands in a small board. A closed board shows only who won it.
pub(super) fn traits(own: u16, other: u16) -> u32 {
    if three::has_line(own) {
        return WON;
    } else if three::has_line(other) || own | other == three::FULL {
        return CANNOT_WIN;
    }
    let winning = three::completing(own) & !other;
    u32::from(own)
        | u32::from(winning) << 9
        | if winning != 0 { CAN_WIN } else { 0 }
        | if winning & winning.wrapping_sub(1) != 0 { CAN_WIN_TWICE } else { 0 }
        | if three::has_line(!other) { 0 } else { CANNOT_WIN }
}

/// The board of the next move, or a tenth for a free choice, and which sides could win one there.
pub(super) fn destination(boards: &Ultimate, turn: Mark) -> usize {
    let playable = boards.playable;
    let board = if playable.is_power_of_two() { playable.ilog2() as usize } else { 9 };
    let can_win = |mark| three::cells(playable).any(|board| boards.capturing(board, mark) != 0);
    board * 4 + usize::from(can_win(turn)) * 2 + usize::from(can_win(!turn))
}

/// Which of the network's rows is for this move.
pub(super) fn move_row(board: u8, square: u8) -> usize {
    usize::from(board * 9 + square)
}

pub(crate) struct BoardsNetwork {
    /// For each side, a row for each trait of each board.
    traits: ByMark<Vec<Row>>,
    /// The rest are by the side to move.
    destinations: ByMark<Vec<Row>>,
    /// A row for each square of each board.
    moves: ByMark<Vec<Row>>,
    heads: ByMark<Head<VECTORS>>,
}

impl BoardsNetwork {
    pub(crate) fn read(file: &mut WeightFile) -> BoardsNetwork {
        BoardsNetwork {
            traits: ByMark::from_fn(|_| file.rows(9 * TRAITS, INPUT_BITS)),
            destinations: ByMark::from_fn(|_| file.rows(DESTINATIONS, INPUT_BITS)),
            moves: ByMark::from_fn(|_| file.rows(81, MOVE_BITS)),
            heads: ByMark::from_fn(|_| Head::read(file, 1)),
        }
    }
}

#[derive(Clone, Copy)]
struct Sums {
    total: Row,
    /// The marks that have been added up.
    marks: ByMark<[u16; 9]>,
}

/// The network at work in one search.
pub(super) struct Judge {
    network: Arc<BoardsNetwork>,
    trail: RefCell<Trail<Sums>>,
}

impl Judge {
    pub(super) fn new(network: Arc<BoardsNetwork>) -> Judge {
        let empty = Sums { total: Row::ZERO, marks: ByMark::default() };
        Judge { network, trail: Trail::new(empty).into() }
    }

    /// What to add to the tuned estimate.
    pub(super) fn correction(&self, position: &Boards) -> i32 {
        self.network.heads[position.turn].points(&self.input(position), 0)
    }

    /// What to add to the tuned priority of a move, given its board and its square.
    pub(super) fn move_corrections(&self, position: &Boards) -> impl Fn(u8, u8) -> i32 {
        let (input, weights) = (self.input(position), &self.network.moves[position.turn]);
        move |board, square| {
            let product = Row::dot([(&input, &weights[move_row(board, square)])]);
            product / ((1 << (INPUT_BITS + MOVE_BITS)) / PRIORITY_PER_PRODUCT)
        }
    }

    #[inline(always)]
    fn input(&self, position: &Boards) -> Row {
        let Boards { boards, turn, key, ply, .. } = position;
        let mut trail = self.trail.borrow_mut();
        let sums = trail.sums(*key, usize::from(*ply), |sums| self.catch_up(sums, &boards.marks));
        let total = sums.total + self.network.destinations[*turn][destination(boards, *turn)];
        total.rectified().at_most(1 << INPUT_BITS)
    }

    fn catch_up(&self, sums: &mut Sums, marks: &ByMark<[u16; 9]>) {
        let differs = |board: usize| Mark::BOTH.map(|it| sums.marks[it][board] ^ marks[it][board]);
        let changed: u16 = (0..9).map(|board| u16::from(differs(board) != [0, 0]) << board).sum();
        let mut total = sums.total;
        for board in three::cells(changed).map(usize::from) {
            for mark in Mark::BOTH {
                let rows = &self.network.traits[mark][board * TRAITS..][..TRAITS];
                let [old, new] =
                    [&sums.marks, marks].map(|it| traits(it[mark][board], it[!mark][board]));
                let rows_of = |traits: u32| three::cells(traits).map(|bit| rows[usize::from(bit)]);
                total = rows_of(new & !old).fold(total, |total, row| total + row);
                total = rows_of(old & !new).fold(total, |total, row| total - row);
            }
        }
        *sums = Sums { total, marks: *marks };
    }
}
