//! Wins by threats on 15x15, found by counting the stones in every five cells in a row.
//!
//! The defender tries every empty cell, so a win that is found is proved.

use std::collections::HashMap;
use std::sync::LazyLock;

use noughts_engine::Game;

const CELLS: usize = 225;
const ATTACKER: u8 = 1;
const DEFENDER: u8 = 2;

static LINES: LazyLock<Vec<[usize; 5]>> = LazyLock::new(|| {
    let starts = (0..CELLS as i32).map(|cell| (cell % 15, cell / 15));
    let rays = starts.flat_map(|at| [(1, 0), (0, 1), (1, 1), (1, -1)].map(|step| (at, step)));
    rays.filter(|((x, y), (dx, dy))| x + 4 * dx < 15 && (0..15).contains(&(y + 4 * dy)))
        .map(|((x, y), (dx, dy))| {
            [0, 1, 2, 3, 4].map(|n| ((y + n * dy) * 15 + x + n * dx) as usize)
        })
        .collect()
});

static LINES_THROUGH: LazyLock<Vec<Vec<usize>>> = LazyLock::new(|| {
    let through = |cell| (0..LINES.len()).filter(|&line| LINES[line].contains(&cell)).collect();
    (0..CELLS).map(through).collect()
});

/// Whether the side to move wins in `moves`, each a four or else any threat to win in two.
pub(crate) fn wins_within(game: &Game, moves: u32, only_fours: bool) -> bool {
    let counts = vec![0; LINES.len()];
    let mut board = Board { cells: [0; CELLS], counts, only_fours, known: HashMap::new() };
    for &cell in game.moves() {
        let side = if game.mark_at(cell) == Some(game.turn()) { ATTACKER } else { DEFENDER };
        board.put(cell.into(), side);
    }
    board.wins(moves)
}

struct Board {
    cells: [u8; CELLS],
    /// For each line, the sum of [`weight`] over its stones.
    counts: Vec<u8>,
    only_fours: bool,
    known: HashMap<([u8; CELLS], u32), bool>,
}

fn weight(side: u8) -> u8 {
    if side == ATTACKER { 1 } else { 8 }
}

impl Board {
    fn put(&mut self, cell: usize, side: u8) {
        self.cells[cell] = side;
        LINES_THROUGH[cell].iter().for_each(|&line| self.counts[line] += weight(side));
    }

    fn with(&mut self, cell: usize, side: u8, test: impl FnOnce(&mut Board) -> bool) -> bool {
        self.put(cell, side);
        let passes = test(self);
        LINES_THROUGH[cell].iter().for_each(|&line| self.counts[line] -= weight(side));
        self.cells[cell] = 0;
        passes
    }

    /// The empty cells of the lines in which `side` has `stones` and the other side none.
    fn gaps(&self, side: u8, stones: u8) -> Vec<usize> {
        let count = stones * weight(side);
        if !self.counts.contains(&count) {
            return Vec::new();
        }
        let lines = LINES.iter().zip(&self.counts).filter(|&(_, &own)| own == count);
        let mut gaps: Vec<usize> = lines.flat_map(|(line, _)| *line).collect();
        gaps.retain(|&cell| self.cells[cell] == 0);
        gaps.sort_unstable();
        gaps.dedup();
        gaps
    }

    /// The attacker is to move.
    fn wins(&mut self, moves: u32) -> bool {
        let has_four = !self.gaps(ATTACKER, 4).is_empty();
        if has_four || moves < 2 {
            return has_four && moves > 0;
        }
        if let Some(&wins) = self.known.get(&(self.cells, moves)) {
            return wins;
        }
        let mut tries = self.gaps(DEFENDER, 4);
        if tries.is_empty() {
            tries = self.gaps(ATTACKER, 3);
            if moves > 2 && !self.only_fours {
                tries.extend(self.gaps(ATTACKER, 2));
            }
        }
        let wins = self.wins(moves - 1)
            || tries
                .into_iter()
                .any(|cell| self.with(cell, ATTACKER, |next| next.loses(moves - 1)));
        self.known.insert((self.cells, moves), wins);
        wins
    }

    /// The defender is to move, and the attacker has `moves` left.
    fn loses(&mut self, moves: u32) -> bool {
        if !self.gaps(DEFENDER, 4).is_empty() {
            return false;
        }
        // Any other reply to a four loses at once.
        let mut replies = self.gaps(ATTACKER, 4);
        if replies.is_empty() {
            if self.only_fours || !self.wins(moves.min(2)) {
                return false;
            }
            replies = self.gaps(ATTACKER, 3);
            replies.extend((0..CELLS).filter(|&cell| self.cells[cell] == 0));
        }
        replies.into_iter().all(|cell| self.with(cell, DEFENDER, |next| next.wins(moves)))
    }
}
