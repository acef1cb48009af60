//! K in a row, as the search sees it: every empty cell knows what playing it would make.

mod crossing;
mod fours;
mod lines;
mod pattern;
mod spots;
mod threats;
#[cfg(feature = "tuning")]
pub(crate) mod tuning;
#[rustfmt::skip]
mod weights;

use self::crossing::{Crossing, PRIORITY_STEP, THREATS, Threat, Worth, Worths};
use self::lines::{Lines, Place};
use self::spots::{Spot, Spots};
use super::moves::Moves;
use super::position::{Move, Position, Pressure, Rest, Selectivity, scramble};
use super::score::{MAX_ESTIMATE, loss_in};
use crate::rules::ByMark;
use crate::rules::grid::Shape;
use crate::{Cell, Mark};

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
    /// The sums of [`Worth::moving`] and [`Worth::waiting`] over each side's crossings.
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
    worths: &'static Worths,
}

impl Rows {
    pub(crate) fn new(shape: Shape, moves: &[Cell]) -> Rows {
        let spot = |cell: Cell| cell / shape.width * 16 + cell % shape.width;
        let empty: Spots = (0..shape.width * shape.height).map(spot).collect();
        let centre = shape.height / 2 * 16 + shape.width / 2;
        let mut rows = Rows {
            crossings: ByMark::both([0; 256]),
            threats: ByMark::default(),
            lines: Lines::new(empty, shape.run),
            empty,
            near: if moves.is_empty() { Spots::around(centre) } else { Spots::default() },
            moving: ByMark::default(),
            waiting: ByMark::default(),
            last: ByMark::both(centre),
            key: scramble(u32::from_le_bytes([0, shape.width, shape.height, shape.run]).into()),
            plies_left: i32::from(shape.width * shape.height),
            lost: false,
            turn: Mark::X,
            shape,
            worths: crossing::worths(),
        };
        for spot in empty.iter() {
            let patterns = rows.lines.crossing(spot, Mark::X);
            let crossing = patterns.iter().rfold(0, |all, &one| all << 4 | Crossing::from(one));
            Mark::BOTH.into_iter().for_each(|mark| rows.change(mark, spot, crossing));
        }
        moves.iter().for_each(|&cell| rows.play(spot(cell)));
        rows
    }

    fn crossing(&self, mark: Mark, spot: Spot) -> Crossing {
        self.crossings[mark][usize::from(spot)]
    }

    fn worth(&self, mark: Mark, spot: Spot) -> Worth {
        self.worths[usize::from(self.crossing(mark, spot))]
    }

    /// Flips bits of a crossing, and keeps the sums and the threats in step with it.
    #[inline(always)]
    fn change(&mut self, mark: Mark, spot: Spot, bits: Crossing) {
        let old = self.worth(mark, spot);
        self.crossings[mark][usize::from(spot)] ^= bits;
        let new = self.worth(mark, spot);
        self.moving[mark] += i32::from(new.moving) - i32::from(old.moving);
        self.waiting[mark] += i32::from(new.waiting) - i32::from(old.waiting);
        self.threats[mark][old.threat as usize].toggle(spot);
        self.threats[mark][new.threat as usize].toggle(spot);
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

    /// How `spot` lies to `mark`'s latest stone: its distance, and whether they share a line.
    fn bearing(&self, mark: Mark, spot: Spot) -> usize {
        static BEARINGS: [u8; 256] = {
            let mut table = [0; 256];
            let mut index = 0;
            while index < 256 {
                let (across, down) = (index % 16, index / 16);
                let distance = if across > down { across } else { down };
                let straight = across == 0 || down == 0 || across == down;
                table[index] =
                    if distance > 4 { 0 } else { (distance * 2 + straight as usize) as u8 };
                index += 1;
            }
            table
        };
        let last = self.last[mark];
        let offset = (spot / 16).abs_diff(last / 16) * 16 + (spot % 16).abs_diff(last % 16);
        usize::from(BEARINGS[usize::from(offset)])
    }

    fn add_moves(&self, spots: Spots, moves: &mut Moves) {
        let (me, them) = (self.turn, !self.turn);
        spots.iter().for_each(|spot| {
            let shape =
                i32::from(self.worth(me, spot).attack) + i32::from(self.worth(them, spot).defence);
            let place = weights::OWN_BEARING[self.bearing(me, spot)]
                + weights::OTHER_BEARING[self.bearing(them, spot)];
            moves.push(spot, shape * PRIORITY_STEP + i32::from(place));
        });
    }

    fn candidate_spots(&self) -> (Spots, Rest) {
        match self.urgent_moves() {
            Some((spots, plies)) => (spots, Rest::Lost { plies }),
            None => (self.near & self.empty, Rest::Unlikely),
        }
    }
}

impl Position for Rows {
    const SELECTIVITY: Selectivity = Selectivity {
        futility_margin: 70,
        razor_margin: 200,
        moves_base: 3,
        moves_growth: 12,
        late_reduction: 16,
        gap_reduction: 8,
        cut_reduction: 8,
        defence_cost: 10,
        defence_overrun: 16,
        history_weight: 48,
        shallow_plies: 2,
    };

    fn play(&mut self, spot: Move) {
        let mover = self.turn;
        self.lost = self.worth(mover, spot).threat == Threat::Five;
        for place in Place::all(spot) {
            for (mark, mut changes) in self.lines.changes(place, mover) {
                while changes != 0 {
                    let index = changes.trailing_zeros() as u8 / 4;
                    let bits = Crossing::from(pattern::at(changes, index));
                    changes &= !(15 << (4 * index));
                    self.change(mark, place.spot_at(index), bits << (4 * place.direction));
                }
            }
        }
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
            _ => self.decided(),
        }
    }

    fn evaluate(&self) -> i32 {
        let cells = self.moving[self.turn] - self.waiting[!self.turn];
        let estimate = (cells + i32::from(weights::INITIATIVE[self.initiative()])) / SCALE;
        estimate.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    fn pressure(&self) -> Pressure {
        let them = !self.turn;
        if self.has(them, Threat::Five) {
            Pressure::Forced
        } else if self.has(them, Threat::OpenFour) || self.four_three(them).is_some() {
            Pressure::Threatened
        } else {
            Pressure::Calm
        }
    }

    fn forcing_win(&self) -> Option<i32> {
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
        self.lines.potential(mark, self.shape.run, limit) < limit
    }

    fn candidates(&self, moves: &mut Moves) -> Rest {
        let (spots, rest) = self.candidate_spots();
        self.add_moves(spots, moves);
        rest
    }

    fn rest(&self, moves: &mut Moves) {
        self.add_moves(self.empty & !self.candidate_spots().0, moves);
    }
}
