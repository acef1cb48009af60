//! Slow and obvious implementations, for the fast ones to agree with.

use std::collections::HashMap;

use noughts_engine::{Cell, Game, Outcome};

use crate::after;

/// Whether `letter` has `run` in a row on a board of letters `width` wide.
pub(crate) fn has_row(board: &[char], width: i32, run: i32, letter: char) -> bool {
    let height = board.len() as i32 / width;
    let holds = |x: i32, y: i32| {
        (0..width).contains(&x)
            && (0..height).contains(&y)
            && board[(y * width + x) as usize] == letter
    };
    (0..width * height).any(|start| {
        [(1, 0), (0, 1), (1, 1), (1, -1)].iter().any(|(dx, dy)| {
            (0..run).all(|step| holds(start % width + step * dx, start / width + step * dy))
        })
    })
}

fn small_board_of(cell: usize) -> usize {
    cell / 27 * 3 + cell % 9 / 3
}

pub(crate) fn small_boards(board: &[char]) -> Vec<char> {
    let judge = |small: usize| {
        let cells: Vec<char> =
            (0..81).filter(|&cell| small_board_of(cell) == small).map(|cell| board[cell]).collect();
        let winner = ['x', 'o'].into_iter().find(|&letter| has_row(&cells, 3, 3, letter));
        winner.unwrap_or(if cells.contains(&'.') { '.' } else { '-' })
    };
    (0..9).map(judge).collect()
}

pub(crate) fn ultimate_moves(board: &[char], last: Cell) -> Vec<Cell> {
    let small = small_boards(board);
    let sent_to = usize::from(last / 9 % 3 * 3 + last % 3);
    (0..81)
        .filter(|&cell| board[cell] == '.' && small[small_board_of(cell)] == '.')
        .filter(|&cell| small[sent_to] != '.' || small_board_of(cell) == sent_to)
        .map(|cell| cell as Cell)
        .collect()
}

/// A win in `n` plies is worth this less `n`.
pub(crate) const WIN: i32 = 1000;

/// Minimax with no pruning.
#[derive(Default)]
pub(crate) struct Minimax(HashMap<(String, Vec<Cell>), i32>);

impl Minimax {
    /// The worth of a move for the side that makes it.
    pub(crate) fn worth(&mut self, game: &Game, cell: Cell) -> i32 {
        let value = -self.value(&after(game, cell));
        value - value.signum()
    }

    pub(crate) fn value(&mut self, game: &Game) -> i32 {
        match game.outcome() {
            Some(Outcome::Win { .. }) => return -WIN,
            Some(Outcome::Draw) => return 0,
            None => {}
        }
        let key = (game.board(), game.legal());
        if let Some(&value) = self.0.get(&key) {
            return value;
        }
        let value = key.1.iter().map(|&cell| self.worth(game, cell)).max().unwrap();
        self.0.insert(key, value);
        value
    }
}
