//! The stones as bitboards, one for each row, column and diagonal.

use super::pattern::{self, Pattern, Stretches};
use super::spots::{DIRECTIONS, Spot, Spots};
use crate::Mark;
use crate::rules::ByMark;
use crate::rules::grid::{Grid, Shape};

/// Rows, columns, then 32 of each kind of diagonal.
pub(super) const LINES: usize = 96;

/// A spot as seen along one of its four lines: which line, and how far along it.
#[derive(Clone, Copy)]
pub(super) struct LinePoint {
    spot: Spot,
    pub(super) line: usize,
    pub(super) index: u8,
    pub(super) direction: usize,
}

impl LinePoint {
    pub(super) fn all(spot: Spot) -> [LinePoint; 4] {
        let (column, row) = (spot % 16, spot / 16);
        let point =
            |direction, line: u8, index| LinePoint { spot, line: line.into(), index, direction };
        [
            point(0, row, column),
            point(1, 16 + column, row),
            point(2, 47 + column - row, column),
            point(3, 64 + column + row, column),
        ]
    }

    /// The spot at another index of the same line.
    pub(super) fn spot_at(self, index: u8) -> Spot {
        let (across, down) = DIRECTIONS[self.direction];
        let steps = i32::from(index) - i32::from(self.index);
        (i32::from(self.spot) + steps * (down * 16 + across)) as Spot
    }
}

#[derive(Clone)]
pub(super) struct Lines {
    /// Where each side cannot play: the other's stones, and everything off the board.
    blocked: ByMark<[u16; LINES]>,
    stretches: ByMark<&'static Stretches>,
}

impl Lines {
    pub(super) fn new(board: Spots, shape: Shape) -> Lines {
        let mut walls = [u16::MAX; LINES];
        for point in board.iter().flat_map(LinePoint::all) {
            walls[point.line] &= !(1 << point.index);
        }
        let stretches = ByMark::from_fn(|mark| pattern::stretches(shape, mark));
        Lines { blocked: ByMark::both(walls), stretches }
    }

    /// The same stones, as the rules hold them.
    pub(super) fn grid(&self, shape: Shape) -> Grid {
        let rows = |mark: Mark| {
            std::array::from_fn(|row| self.blocked[!mark][row] & !self.blocked[mark][row])
        };
        Grid::with_rows(shape, ByMark::from_fn(rows))
    }

    /// Whether `mark` has five stones or more on some line through `spot`.
    pub(super) fn is_crowded(&self, spot: Spot, mark: Mark) -> bool {
        let stones = |line: usize| self.blocked[!mark][line] & !self.blocked[mark][line];
        LinePoint::all(spot).iter().any(|point| stones(point.line).count_ones() >= 5)
    }

    /// Puts a stone down, or takes it back.
    pub(super) fn toggle(&mut self, spot: Spot, mark: Mark) {
        for point in LinePoint::all(spot) {
            self.blocked[!mark][point.line] ^= 1 << point.index;
        }
    }

    /// The patterns of `mark`'s stretch through `point`, at their indices on the line.
    pub(super) fn patterns(&self, point: LinePoint, mark: Mark) -> u64 {
        let (start, end) = self.stretch(point, mark);
        self.look_up(mark, self.blocked[!mark][point.line], start, end)
    }

    /// How the patterns on one line change when `mover` plays there, as old XOR new: its own,
    /// then the other side's.
    #[inline(always)]
    pub(super) fn changes(&self, point: LinePoint, mover: Mark) -> [u64; 2] {
        let (own, (start, end)) = (self.blocked[!mover][point.line], self.stretch(point, mover));
        let grown = self.look_up(mover, own, start, end)
            ^ self.look_up(mover, own | 1 << point.index, start, end);

        let (other, (start, end)) = (self.blocked[mover][point.line], self.stretch(point, !mover));
        let cut = self.look_up(!mover, other, start, end)
            ^ self.look_up(!mover, other, start, point.index.into())
            ^ self.look_up(!mover, other, u32::from(point.index) + 1, end);
        [grown, cut]
    }

    /// What `mark` would make in each direction by playing `spot`.
    pub(super) fn crossing(&self, spot: Spot, mark: Mark) -> [Pattern; 4] {
        LinePoint::all(spot).map(|point| pattern::at(self.patterns(point, mark), point.index))
    }

    /// The spots that would complete a row if `mark` first played `spot`.
    pub(super) fn completions(&self, spot: Spot, mark: Mark) -> impl Iterator<Item = Spot> {
        LinePoint::all(spot).into_iter().flat_map(move |point| {
            let (start, end) = self.stretch(point, mark);
            let stones = self.blocked[!mark][point.line] | 1 << point.index;
            pattern::at_least(self.look_up(mark, stones, start, end), pattern::FIVE)
                .map(move |index| point.spot_at(index))
        })
    }

    /// Adds 2 to the power of its stones for each row of `run` that `mark` could still fill.
    pub(super) fn potential(&self, mark: Mark, run: u8, limit: u32) -> u32 {
        let window = (1_u16 << run) - 1;
        let mut total = 0;
        for (&blocked, &stones) in self.blocked[mark].iter().zip(&self.blocked[!mark]) {
            if blocked != u16::MAX && total < limit {
                let starts = (1..run).fold(!blocked, |starts, step| starts & !blocked >> step);
                total += crate::rules::three::cells(starts)
                    .map(|start| 1 << (stones >> start & window).count_ones())
                    .sum::<u32>();
            }
        }
        total
    }

    /// The spots of each row of `run` in which the other side has no stone.
    pub(super) fn open_rows(&self, mark: Mark, run: u8) -> impl Iterator<Item = Spots> {
        let is_open =
            move |start: &LinePoint| self.stretch(*start, mark).1 >= u32::from(start.index + run);
        let on_board = (0..15 * 16).filter(|spot| spot % 16 < 15);
        let starts = on_board.flat_map(LinePoint::all).filter(is_open);
        starts.map(move |start| {
            (start.index..start.index + run).map(|index| start.spot_at(index)).collect()
        })
    }

    /// The first index of the stretch through `point`, and the one after its last.
    fn stretch(&self, point: LinePoint, mark: Mark) -> (u32, u32) {
        let blocked = u32::from(self.blocked[mark][point.line]);
        let below = blocked & ((1 << point.index) - 1);
        // The added bits keep both counts away from zero, which spares a branch for each.
        ((below << 1 | 1).ilog2(), (blocked ^ below | 1 << 15).trailing_zeros())
    }

    fn look_up(&self, mark: Mark, stones: u16, start: u32, end: u32) -> u64 {
        let stretch = (u32::from(stones) & ((1 << end) - 1) | 1 << end) >> start;
        self.stretches[mark][usize::from(stretch as u16)] << (4 * start)
    }
}
