//! Every 3x3 position, solved once and then answered from memory.

use std::sync::LazyLock;

use super::board::Board;
use super::minimax::{Method, Minimax, Step, WIN};
use crate::analysis::OTHER_LINES;
use crate::rules::{ByMark, three};
use crate::search::score;
use crate::{Analysis, Cell, Game, Mark};

/// A chance of 1. It is 9!, so that averaging over the free cells never leaves a remainder.
const CERTAIN: u32 = 362_880;

#[derive(Clone, Copy, Default)]
struct Solution {
    known: bool,
    /// For X: a win scores [`WIN`] less the number of marks on the final board.
    value: i8,
    /// Each side's best chance of winning with perfect moves against random ones.
    chance: ByMark<u32>,
}

struct Solutions(Vec<Solution>);

static SOLUTIONS: LazyLock<Solutions> = LazyLock::new(|| {
    let mut solutions = Solutions(vec![Solution::default(); three::POSITIONS]);
    solutions.solve(Board::default(), &mut Minimax::new(Mark::X, Method::Memory, |_| {}));
    solutions
});

impl Solutions {
    fn solve(&mut self, board: Board, minimax: &mut Minimax<impl FnMut(Step)>) {
        if self.0[board.index()].known {
            return;
        }
        let mut chance = ByMark::both(0);
        if let Some(winner) = board.winner() {
            chance[winner] = CERTAIN;
        } else if !board.is_over() {
            board.free_cells().for_each(|cell| self.solve(board.after(cell), minimax));
            let (mover, waiter) = (board.turn(), !board.turn());
            chance[mover] = self.chance(board, self.trickiest(board)[0], mover);
            let total: u32 = board.free_cells().map(|cell| self.chance(board, cell, waiter)).sum();
            chance[waiter] = total / board.free_cells().count() as u32;
        }
        let value = minimax.value(board, board.plies()) as i8;
        self.0[board.index()] = Solution { known: true, value, chance };
    }

    /// The value of a move for the side that makes it.
    fn value(&self, board: Board, cell: Cell) -> i32 {
        let for_x = i32::from(self.0[board.after(cell).index()].value);
        if board.turn() == Mark::X { for_x } else { -for_x }
    }

    fn chance(&self, board: Board, cell: Cell, mark: Mark) -> u32 {
        self.0[board.after(cell).index()].chance[mark]
    }

    /// Orders moves by value, and equal moves by the room they leave for a mistake.
    fn rank(&self, board: Board, cell: Cell) -> (i32, u32) {
        (self.value(board, cell), self.chance(board, cell, board.turn()))
    }

    fn trickiest(&self, board: Board) -> Vec<Cell> {
        highest(board, |cell| self.rank(board, cell))
    }
}

fn highest<K: Ord>(board: Board, key: impl Fn(Cell) -> K) -> Vec<Cell> {
    let top = board.free_cells().map(&key).max();
    board.free_cells().filter(|&cell| Some(key(cell)) == top).collect()
}

/// The moves that win fastest, else draw, else lose slowest. The game must not be over.
pub(crate) fn best_moves(game: &Game) -> Vec<Cell> {
    let board = Board::of(game);
    highest(board, |cell| SOLUTIONS.value(board, cell))
}

/// Those of [`best_moves`] that a random opponent is likeliest to lose against.
pub(crate) fn trickiest_moves(game: &Game) -> Vec<Cell> {
    SOLUTIONS.trickiest(Board::of(game))
}

/// The exact worth of every move. The game must not be over.
pub(crate) fn analyse(game: &Game) -> Analysis {
    let board = Board::of(game);
    let mut cells: Vec<Cell> = board.free_cells().collect();
    cells.sort_by_key(|&cell| std::cmp::Reverse(SOLUTIONS.rank(board, cell)));
    let scored = |&cell: &Cell| {
        let value = SOLUTIONS.value(board, cell);
        let plies = WIN - value.abs() - board.plies();
        let draw = score::draw_in(Some(9 - board.plies()));
        score::describe(cell, value.signum() * (score::WIN - plies), Some(draw))
    };

    let line = |&first: &Cell| {
        let (mut line, mut end) = (vec![first], board.after(first));
        while !end.is_over() {
            let cell = SOLUTIONS.trickiest(end)[0];
            line.push(cell);
            end = end.after(cell);
        }
        line
    };
    Analysis {
        best: cells[0],
        depth: cells.len() as u32,
        nodes: cells.len() as u64,
        line: line(&cells[0]),
        other_lines: cells[1..].iter().take(OTHER_LINES).map(line).collect(),
        moves: cells.iter().map(scored).collect(),
    }
}
