//! The rows that one side could still fill, and what can be seen in them without a search.

use crate::search::position::scramble;

/// A set of empty cells, one bit for each.
pub(crate) type Cells = u64;

/// The most empty cells that a set can hold.
pub(crate) const MAX_CELLS: usize = Cells::BITS as usize;

/// For each row that the attacker could still fill, the cells that it lacks.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OpenRows(pub(crate) Vec<Cells>);

/// Each cell's index.
pub(super) fn each(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(index)
    })
}

/// A row counts twice as much for each cell fewer that it lacks.
fn urgency(row: Cells) -> i32 {
    1 << (16 - row.count_ones())
}

impl OpenRows {
    pub(super) fn cells(&self) -> Cells {
        self.0.iter().fold(0, |all, row| all | row)
    }

    /// The same whatever the order of the rows.
    pub(super) fn key(&self) -> u64 {
        self.0.iter().fold(0, |key, &row| key.wrapping_add(scramble(row)))
    }

    /// After the attacker has taken these cells.
    pub(super) fn filled(&self, cells: Cells) -> OpenRows {
        OpenRows(self.0.iter().map(|row| row & !cells).collect())
    }

    /// After the defender has taken these cells.
    pub(super) fn blocked(&self, cells: Cells) -> OpenRows {
        OpenRows(self.0.iter().copied().filter(|row| row & cells == 0).collect())
    }

    /// A row that lacks one cell at most.
    pub(super) fn nearly_full(&self) -> Option<Cells> {
        self.0.iter().copied().find(|row| row.count_ones() <= 1)
    }

    /// For each cell, the sum of `weight` over its rows.
    pub(super) fn worth(&self, weight: impl Fn(Cells) -> i32) -> [i32; MAX_CELLS] {
        let mut worth = [0; MAX_CELLS];
        for &row in &self.0 {
            let weight = weight(row);
            each(row).for_each(|cell| worth[cell] += weight);
        }
        worth
    }

    pub(super) fn worth_to_attacker(&self) -> [i32; MAX_CELLS] {
        self.worth(urgency)
    }

    /// For each cell, the cells that are in all of its rows, itself included.
    fn companions(&self) -> [Cells; MAX_CELLS] {
        let mut companions = [Cells::MAX; MAX_CELLS];
        for &row in &self.0 {
            each(row).for_each(|cell| companions[cell] &= row);
        }
        companions
    }

    /// For each cell, those that are at least as good for either side, since they are in all of
    /// its rows. Of cells in just the same rows, the first counts as the better.
    pub(super) fn betters(&self) -> [Cells; MAX_CELLS] {
        let (companions, mut betters) = (self.companions(), [0; MAX_CELLS]);
        for cell in each(self.cells()) {
            let is_better = |&other: &usize| other < cell || companions[other] >> cell & 1 == 0;
            betters[cell] = each(companions[cell]).filter(is_better).map(|other| 1 << other).sum();
        }
        betters
    }

    /// The cells of some pairs of twins: two cells that are in just the same rows.
    pub(super) fn twins(&self) -> Option<Cells> {
        let (companions, mut paired) = (self.companions(), 0);
        for cell in each(self.cells()) {
            let mut others = each(companions[cell] & !(1 << cell));
            // Otherwise its rows have a pair already.
            if companions[cell] & paired == 0
                && let Some(twin) = others.find(|&other| companions[other] >> cell & 1 == 1)
            {
                paired |= 1 << cell | 1 << twin;
            }
        }
        (paired != 0).then_some(paired)
    }

    /// A row that lacks two cells, and the one of them that is in no other row.
    pub(super) fn dead_end(&self) -> Option<(Cells, Cells)> {
        let (_, shared) =
            self.0.iter().fold((0, 0), |(seen, shared), row| (seen | row, shared | seen & row));
        let row = self
            .0
            .iter()
            .find(|&row| row.count_ones() == 2 && (row & !shared).count_ones() == 1)?;
        Some((*row, row & !shared))
    }

    /// Drops the rows that cannot be filled without filling another. True if there were any.
    pub(super) fn drop_needless(&mut self) -> bool {
        let mut rows = std::mem::take(&mut self.0);
        rows.sort_by_key(|row| row.count_ones());
        for &row in &rows {
            if self.0.iter().all(|shorter| shorter & !row != 0) {
                self.0.push(row);
            }
        }
        self.0.len() < rows.len()
    }

    /// Takes out some rows that share no cell with the rest.
    pub(super) fn take_region(&mut self) -> Option<OpenRows> {
        let (mut cells, mut before) = (*self.0.first()?, 0);
        while cells != before {
            before = cells;
            cells =
                self.0.iter().fold(cells, |all, row| if all & row == 0 { all } else { all | row });
        }
        Some(OpenRows(self.0.extract_if(.., |row| *row & cells != 0).collect()))
    }

    /// The cells of some pairs, such that every row holds a whole pair and no cell is in two.
    /// The defender then answers each move with its partner. It may miss such pairs.
    pub(super) fn pair_up(&self) -> Option<Cells> {
        let (mut rest, mut paired) = (self.clone(), 0);
        while let Some(&row) = rest.0.iter().min_by_key(|row| row.count_ones()) {
            let with_later =
                |first: usize| each(row >> first & !1).map(move |gap| (1 | 1 << gap) << first);
            let pair = each(row).flat_map(with_later).min_by_key(|&pair| rest.cost_of(pair))?;
            rest.0.retain(|row| row & pair != pair);
            rest.0.iter_mut().for_each(|row| *row &= !pair);
            paired |= pair;
        }
        Some(paired)
    }

    /// A pair settles the rows that hold it, and leaves fewer cells to those that hold half of it.
    fn cost_of(&self, pair: Cells) -> i64 {
        let cost = |&row: &Cells| match row & pair {
            0 => 0,
            held if held == pair => -urgency(row),
            _ if row.count_ones() <= 2 => i32::MAX,
            _ => urgency(row),
        };
        self.0.iter().map(cost).map(i64::from).sum()
    }
}
