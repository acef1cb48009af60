//! K in a row, as the search sees it: every empty cell knows what playing it would make.

mod bearing;
mod crossing;
mod fours;
mod lines;
pub(crate) mod network;
mod pattern;
mod renju;
mod spots;
#[cfg(test)]
mod tests;
mod threats;
#[cfg(feature = "tuning")]
pub(crate) mod tuning;
pub(crate) mod view;
#[rustfmt::skip]
mod weights;

use std::rc::Rc;
use std::sync::Arc;

use self::bearing::Bearings;
use self::crossing::{CellValue, CellValues, Crossing, PRIORITY_STEP, THREATS, Threat};
use self::lines::{LinePoint, Lines};
use self::network::{Judge, RowsNetwork};
use self::spots::{Spot, Spots};
use super::blocking::{Cells, MAX_CELLS, OpenRows};
use super::casual::Manner;
use super::ladder::{self, Ladder};
use super::moves::Moves;
use super::position::{Attack, Move, Omitted, Position, Pressure, scramble};
use super::score::{MAX_ESTIMATE, loss_in};
use super::selectivity::{self, Selectivity};
use crate::rules::ByMark;
use crate::rules::grid::Shape;
use crate::{Cell, Game, Mark};

/// The weights of the estimate are in fractions of a point, this many to one.
const SCALE: i32 = 16;

#[derive(Clone)]
pub(crate) struct Rows {
    crossings: ByMark<[Crossing; 256]>,
    /// The spots at which each side would make each threat.
    threats: ByMark<[Spots; THREATS]>,
    lines: Lines,
    empty: Spots,
    /// The spots near a stone.
    near: Spots,
    /// The sums of [`CellValue::moving`] and [`CellValue::waiting`] over each side's crossings.
    moving: ByMark<i32>,
    waiting: ByMark<i32>,
    /// Each side's latest stone.
    last: ByMark<Spot>,
    key: u64,
    plies_left: i32,
    /// Whether the last move completed a row.
    lost: bool,
    turn: Mark,
    shape: Shape,
    cell_values: &'static CellValues,
    /// The network, which all the positions of a search share.
    judge: Option<Rc<Judge>>,
}

impl Rows {
    /// The position of `game`, whose board is `shape`.
    pub(crate) fn new(shape: Shape, game: &Game) -> Rows {
        let moves = game.moves();
        let spot = |cell: Cell| cell / shape.width * 16 + cell % shape.width;
        let empty: Spots = (0..shape.width * shape.height).map(spot).collect();
        let centre = shape.height / 2 * 16 + shape.width / 2;
        let mut rows = Rows {
            crossings: ByMark::both([0; 256]),
            threats: ByMark::default(),
            lines: Lines::new(empty, shape),
            empty,
            near: if moves.is_empty() { Spots::around(centre) } else { Spots::default() },
            moving: ByMark::default(),
            waiting: ByMark::default(),
            last: ByMark::both(centre),
            key: scramble(game.variant().code()),
            plies_left: i32::from(shape.width * shape.height),
            lost: false,
            turn: Mark::X,
            shape,
            cell_values: crossing::cell_values(),
            judge: None,
        };
        for point in empty.iter().flat_map(LinePoint::all) {
            for mark in Mark::BOTH {
                let own = rows.lines.patterns(point, mark) & (15 << (4 * point.index));
                rows.change(mark, point, own);
            }
        }
        moves.iter().for_each(|&cell| rows.play(spot(cell)));
        rows
    }

    pub(super) fn judged_by(self, network: Arc<RowsNetwork>) -> Rows {
        Rows { judge: Some(Rc::new(Judge::new(network))), ..self }
    }

    fn crossing(&self, mark: Mark, spot: Spot) -> Crossing {
        self.crossings[mark][usize::from(spot)]
    }

    fn cell_value(&self, mark: Mark, spot: Spot) -> CellValue {
        self.cell_values[usize::from(self.crossing(mark, spot))]
    }

    /// Applies [`Lines::changes`] to the crossings, and keeps the sums and the threats in step.
    #[inline(always)]
    fn change(&mut self, mark: Mark, point: LinePoint, mut changes: u64) {
        let (crossings, threats) = (&mut self.crossings[mark], &mut self.threats[mark]);
        let (mut moving, mut waiting) = (self.moving[mark], self.waiting[mark]);
        while changes != 0 {
            let index = changes.trailing_zeros() as u8 / 4;
            let spot = point.spot_at(index);
            let crossing = &mut crossings[usize::from(spot)];
            let old = &self.cell_values[usize::from(*crossing)];
            *crossing ^= Crossing::from(pattern::at(changes, index)) << (4 * point.direction);
            let new = &self.cell_values[usize::from(*crossing)];
            moving += i32::from(new.moving) - i32::from(old.moving);
            waiting += i32::from(new.waiting) - i32::from(old.waiting);
            if old.threat != new.threat {
                threats[old.threat as usize].toggle(spot);
                threats[new.threat as usize].toggle(spot);
            }
            changes &= !(15 << (4 * index));
        }
        (self.moving[mark], self.waiting[mark]) = (moving, waiting);
    }

    /// One direction at a time, so that its geometry is compiled in.
    fn change_line<const DIRECTION: usize>(&mut self, spot: Spot) {
        let point = LinePoint::all(spot)[DIRECTION];
        let [grown, cut] = self.lines.changes(point, self.turn);
        self.change(self.turn, point, grown);
        self.change(!self.turn, point, cut);
    }

    /// The strongest threat short of an open four that each side can make, as one index.
    fn initiative(&self) -> usize {
        let strongest =
            |mark: Mark| {
                (1..THREATS - 1).fold(0, |top, threat| {
                    if self.threats[mark][threat].any() { threat } else { top }
                })
            };
        strongest(self.turn) * (THREATS - 1) + strongest(!self.turn)
    }

    fn add_moves(&self, spots: Spots, moves: &mut Moves) {
        let mut add = |spot, correction| {
            moves.push(spot, self.own_priority(spot) + self.spoiling_priority(spot) + correction);
        };
        match &self.judge {
            Some(judge) if spots.iter().nth(1).is_some() => judge.rate_moves(self, spots, add),
            _ => spots.iter().for_each(|spot| add(spot, 0)),
        }
    }

    /// How much a move does for the side that makes it.
    fn own_priority(&self, spot: Spot) -> i32 {
        static BEARINGS: Bearings = Bearings::new(&weights::OWN_BEARING);
        i32::from(self.cell_value(self.turn, spot).attack) * PRIORITY_STEP
            + BEARINGS.priority(self.last[self.turn], spot)
    }

    /// How much it does against the other side.
    fn spoiling_priority(&self, spot: Spot) -> i32 {
        static BEARINGS: Bearings = Bearings::new(&weights::OTHER_BEARING);
        i32::from(self.cell_value(!self.turn, spot).defence) * PRIORITY_STEP
            + BEARINGS.priority(self.last[!self.turn], spot)
    }

    fn candidate_spots(&self) -> (Spots, Omitted) {
        match self.urgent_moves() {
            Some((spots, plies)) => (self.allowed_or_any(spots), Omitted::Lost { plies }),
            None => (self.allowed_or_any(self.near & self.empty), Omitted::Unlikely),
        }
    }
}

impl Position for Rows {
    const HARD: Manner = Manner { plies: 2, error: 60, lapses: 0 };
    const LADDER: Ladder = ladder::ROWS;

    const DRAWS_FILL_THE_BOARD: bool = true;

    fn play(&mut self, spot: Move) {
        let mover = self.turn;
        self.lost = self.cell_value(mover, spot).threat == Threat::Five;
        self.change_line::<0>(spot);
        self.change_line::<1>(spot);
        self.change_line::<2>(spot);
        self.change_line::<3>(spot);
        self.lines.toggle(spot, mover);
        self.empty.toggle(spot);
        self.near = self.near | Spots::around(spot);
        self.last[mover] = spot;
        self.key ^= scramble(u64::from(spot) * 2 + mover as u64 + (1 << 32));
        self.plies_left = if self.lost { 0 } else { self.plies_left - 1 };
        self.turn = !mover;
    }

    fn turn(&self) -> Mark {
        self.turn
    }

    fn last_move(&self) -> Move {
        self.last[!self.turn]
    }

    fn selectivity(&self) -> &'static Selectivity {
        if self.judge.is_some() { &selectivity::ROWS_WITH_NETWORK } else { &selectivity::ROWS }
    }

    fn cell(&self, spot: Move) -> Cell {
        spot / 16 * self.shape.width + spot % 16
    }

    fn key(&self) -> u64 {
        self.key
    }

    fn plies_left(&self) -> i32 {
        self.plies_left
    }

    fn settled(&self) -> Option<i32> {
        match self.plies_left {
            0 if self.lost => Some(loss_in(0)),
            0 => Some(0),
            _ if self.is_renju() => self.decided_in_renju(),
            _ => self.decided(),
        }
    }

    fn evaluate(&self) -> i32 {
        let cells = self.moving[self.turn] - self.waiting[!self.turn];
        let estimate = (cells + i32::from(weights::INITIATIVE[self.initiative()])) / SCALE;
        let correction = self.judge.as_ref().map_or(0, |judge| judge.correction(self));
        (estimate + correction).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    fn pressure(&self) -> Pressure {
        let them = !self.turn;
        if self.has(them, Threat::Five) {
            Pressure::Forced
        } else if self.open_fours(them).any() || self.four_three(them).is_some() {
            Pressure::Threatened
        } else {
            Pressure::Calm
        }
    }

    fn forcing_win(&self) -> Option<i32> {
        if self.is_renju() {
            return self.win_by_allowed_fours();
        }
        let me = self.turn;
        let starts = self.spots(me, Threat::FourPlus) | self.spots(me, Threat::FourThree);
        if !starts.any() || self.has(!me, Threat::Five) {
            return None;
        }
        fours::winning_plies(&self.lines, me, starts).map(super::score::win_in)
    }

    /// By the Erdős–Selfridge theorem: a defender who always takes the cell of greatest potential
    /// keeps the total from growing, and a completed row alone would reach the limit.
    fn is_hopeless(&self, mark: Mark) -> bool {
        let limit = 1 << (self.shape.run - u8::from(self.turn == mark));
        // That cell may be forbidden to the defender.
        !self.shape.winning.restricts(!mark)
            && self.lines.potential(mark, self.shape.run, limit) < limit
    }

    fn open_rows(&self, mark: Mark) -> Option<OpenRows> {
        let empty = Vec::from_iter(self.empty.iter());
        let bit = |spot| empty.iter().position(|&it| it == spot).map_or(0, |index| 1 << index);
        let rows = self.lines.open_rows(mark, self.shape.run);
        // A defender with forbidden cells cannot block wherever it likes.
        (empty.len() <= MAX_CELLS && !self.shape.winning.restricts(!mark))
            .then(|| OpenRows(rows.map(|row| row.iter().map(bit).sum::<Cells>()).collect()))
    }

    fn candidates(&self, moves: &mut Moves) -> Omitted {
        let (spots, omitted) = self.candidate_spots();
        self.add_moves(spots, moves);
        omitted
    }

    fn omitted_moves(&self, moves: &mut Moves) {
        self.add_moves(self.allowed(self.empty & !self.candidate_spots().0), moves);
    }

    fn own_plans(&self, moves: &mut Moves) {
        for spot in self.allowed_or_any(self.near & self.empty).iter() {
            moves.push(spot, self.own_priority(spot));
        }
    }

    fn attacks(&self, attack: Attack, plies: i32, moves: &mut Moves) {
        self.add_moves(self.allowed(self.attacking_moves(attack, plies)), moves);
    }
}
