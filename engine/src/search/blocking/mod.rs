//! Proves that a side can never fill a row, by a defence that does nothing but block.
//!
//! The defender's own rows are left out, which can only help the attacker. What remains is a much
//! smaller game, in which most moves need no search: each answer names the cells that it rests on,
//! and stands for every move outside them too.

mod open_rows;
#[cfg(test)]
mod tests;

use self::open_rows::each;
pub(super) use self::open_rows::{Cells, MAX_CELLS, OpenRows};
use super::alphabeta::Search;
use super::budget::OutOfTime;

/// The defender tries no more moves than this, so a defence may be missed but is never invented.
const BLOCKS_TRIED: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Defence {
    /// It holds, even if the attacker is given every cell but these.
    Holds(Cells),
    /// None was found. The attack used these cells, so a better block would be among them.
    Fails(Cells),
}

use Defence::{Fails, Holds};

impl Search<'_> {
    /// Whether the attacker, moving first, is proved unable to fill any of `rows`.
    pub(super) fn can_block(&mut self, rows: OpenRows) -> Result<bool, OutOfTime> {
        Ok(matches!(self.attack(rows)?, Holds(_)))
    }

    /// With the attacker to move.
    fn attack(&mut self, mut rows: OpenRows) -> Result<Defence, OutOfTime> {
        self.meter.visit()?;
        let (mut needed, mut forced) = (0, 0);
        loop {
            if let Some(row) = rows.nearly_full() {
                return Ok(Fails(row | forced));
            } else if let Some(twins) = rows.twins() {
                // The defender answers either twin with the other.
                (rows, needed) = (rows.blocked(twins), needed | twins);
            } else if let Some((row, end)) = rows.dead_end() {
                // The attacker gets the row's other cell for nothing, as the answer is of no use.
                (rows, needed, forced) =
                    (rows.blocked(end).filled(row), needed | row, forced | row);
            } else if !rows.drop_needless() {
                break;
            }
        }
        // The defender answers in whichever region the attacker has moved.
        while let Some(region) = rows.take_region() {
            match self.attack_region(&region)? {
                Holds(cells) => needed |= cells,
                Fails(cells) => return Ok(Fails(cells | forced)),
            }
        }
        Ok(Holds(needed))
    }

    fn attack_region(&mut self, rows: &OpenRows) -> Result<Defence, OutOfTime> {
        let (if_holds, if_fails) = (rows.key(), rows.key() ^ 1);
        let table = &self.transpositions;
        if let Some(known) = table.note(if_holds).map(Holds).or(table.note(if_fails).map(Fails)) {
            return Ok(known);
        }
        let defence = match rows.pair_up() {
            Some(pairs) => Holds(pairs),
            None => self.try_every_attack(rows)?,
        };
        match defence {
            Holds(cells) => self.transpositions.put_note(if_holds, cells),
            Fails(cells) => self.transpositions.put_note(if_fails, cells),
        }
        Ok(defence)
    }

    fn try_every_attack(&mut self, rows: &OpenRows) -> Result<Defence, OutOfTime> {
        let (betters, worth) = (rows.betters(), rows.worth_to_attacker());
        let (mut unanswered, mut needed) = (rows.cells(), 0);
        while let Some(cell) =
            each(unanswered).filter(|&it| betters[it] == 0).max_by_key(|&it| worth[it])
        {
            match self.block(&rows.filled(1 << cell))? {
                Holds(cells) => (needed, unanswered) = (needed | cells, unanswered & cells),
                Fails(cells) => return Ok(Fails(cells | 1 << cell)),
            }
        }
        // Each of the rest is answered as its better was, with the two cells in each other's place.
        Ok(Holds(each(unanswered).fold(needed, |needed, cell| needed | betters[cell])))
    }

    /// With the defender to move.
    fn block(&mut self, rows: &OpenRows) -> Result<Defence, OutOfTime> {
        let (betters, worth) = (rows.betters(), rows.worth(worth_of_blocking));
        let must = rows.nearly_full();
        let (mut untried, mut attacked) = (must.unwrap_or(rows.cells()), must.unwrap_or(0));
        for _ in 0..BLOCKS_TRIED {
            let best = each(untried).filter(|&it| betters[it] & untried == 0);
            let Some(cell) = best.max_by_key(|&it| worth[it]) else { break };
            match self.attack(rows.blocked(1 << cell))? {
                Holds(cells) => return Ok(Holds(cells | 1 << cell)),
                Fails(cells) => (attacked, untried) = (attacked | cells, untried & cells),
            }
        }
        Ok(Fails(attacked))
    }
}

/// Each further cell that a row lacks takes off a quarter. Proofs are shorter when the defender
/// ends many rows than when it ends the most urgent.
fn worth_of_blocking(row: Cells) -> i32 {
    (0..row.count_ones()).fold(1 << 16, |worth, _| worth * 3 / 4)
}
