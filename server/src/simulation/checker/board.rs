//! The rules of play, written as plainly as they can be and without the engine.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{SIDES, moves};
use crate::simulation::evidence::{number, text};

/// A column and a row.
type Point = (i64, i64);
type Marks = BTreeMap<Point, &'static str>;

pub(super) struct Board {
    width: i64,
    height: i64,
    /// How many in a row win; `None` in Ultimate.
    run: Option<i64>,
    marks: Marks,
    last: Option<Point>,
}

impl Board {
    /// Random play makes neither six in a row nor a foul on 15x15, so those rules are left to the
    /// engine's tests.
    pub(super) fn of(record: &Value) -> Board {
        let (width, height, run) = match text(&record["game"]["variant"]) {
            "classic" => (3, 3, Some(3)),
            "gomoku" | "swap2" | "renju" => (15, 15, Some(5)),
            "ultimate" => (9, 9, None),
            other => {
                let sizes = other.strip_prefix("mnk:").expect("a variant that the checker knows");
                let sizes: Vec<i64> = sizes.split(',').map(|size| size.parse().unwrap()).collect();
                (sizes[0], sizes[1], Some(sizes[2]))
            }
        };
        let points = moves(record).iter().map(|cell| (number(cell) % width, number(cell) / width));
        let last = points.clone().next_back();
        Board { width, height, run, marks: points.zip(SIDES.into_iter().cycle()).collect(), last }
    }

    pub(super) fn allows(&self, cell: i64) -> bool {
        self.winner().is_none() && self.is_open((cell % self.width, cell / self.width))
    }

    pub(super) fn winner(&self) -> Option<&'static str> {
        let Some(run) = self.run else {
            let won = |small| Some((small, line_in(&self.small_board(small), 3)?));
            return line_in(&grid(3, 3).filter_map(won).collect(), 3);
        };
        line_in(&self.marks, run)
    }

    pub(super) fn is_full(&self) -> bool {
        !grid(self.width, self.height).any(|point| self.is_open(point))
    }

    fn is_open(&self, (column, row): Point) -> bool {
        let is_empty = (0..self.height).contains(&row) && !self.marks.contains_key(&(column, row));
        if self.run.is_some() || !is_empty {
            return is_empty;
        }
        let is_closed = |small| {
            let marks = self.small_board(small);
            marks.len() == 9 || line_in(&marks, 3).is_some()
        };
        let (here, sent_to) = ((column / 3, row / 3), self.last.map(|(x, y)| (x % 3, y % 3)));
        !is_closed(here) && sent_to.is_none_or(|small| small == here || is_closed(small))
    }

    fn small_board(&self, (column, row): Point) -> Marks {
        let marked = |(x, y)| Some(((x, y), *self.marks.get(&(column * 3 + x, row * 3 + y))?));
        grid(3, 3).filter_map(marked).collect()
    }
}

fn grid(width: i64, height: i64) -> impl Iterator<Item = Point> {
    (0..width * height).map(move |cell| (cell % width, cell / width))
}

fn line_in(marks: &Marks, run: i64) -> Option<&'static str> {
    marks.iter().find_map(|(&(x, y), side)| {
        let runs = |(dx, dy): Point| {
            (1..run).all(|step| marks.get(&(x + step * dx, y + step * dy)) == Some(side))
        };
        [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(runs).then_some(*side)
    })
}
