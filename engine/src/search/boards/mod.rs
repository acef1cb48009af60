//! Ultimate, as the search sees it.

mod estimate;
pub(crate) mod network;
#[cfg(feature = "tuning")]
pub(crate) mod tuning;
#[rustfmt::skip]
mod weights;

use std::rc::Rc;
use std::sync::Arc;

use self::network::{BoardsNetwork, Judge};
use super::casual::Manner;
use super::ladder::{self, Ladder};
use super::moves::Moves;
use super::position::{Move, Omitted, Position, scramble};
use super::score::{MAX_ESTIMATE, loss_in, win_in};
use super::selectivity::{self, Selectivity};
use crate::rules::ultimate::{self, Ultimate};
use crate::rules::{ByMark, three};
use crate::{Cell, Game, Mark};

/// A move is its small board times 16, plus its square there.
#[derive(Clone)]
pub(crate) struct Boards {
    boards: Ultimate,
    /// Each side's chance of winning each small board.
    chances: ByMark<[f32; 9]>,
    /// The hash of the small boards. How a closed one was filled is left out: it no longer matters.
    key: u64,
    turn: Mark,
    ply: u8,
    last: Move,
    chance_table: &'static [f32],
    /// The network, which all the positions of a search share.
    judge: Option<Rc<Judge>>,
}

impl Boards {
    pub(crate) fn new(game: &Game) -> Boards {
        let chance_table = &estimate::CHANCES[..];
        let mut position = Boards {
            boards: Ultimate::EMPTY,
            chances: ByMark::both([chance_table[0]; 9]),
            key: scramble(game.variant().code()),
            turn: Mark::X,
            ply: 0,
            last: 0,
            chance_table,
            judge: None,
        };
        for (board, square) in game.moves().iter().map(|&cell| ultimate::split(cell)) {
            position.play(board * 16 + square);
        }
        position
    }

    pub(super) fn judged_by(self, network: Arc<BoardsNetwork>) -> Boards {
        Boards { judge: Some(Rc::new(Judge::new(network))), ..self }
    }

    fn tuned_estimate(&self) -> i32 {
        let terms = estimate::terms(&self.boards, &self.chances, self.turn);
        estimate::dot(&weights::TERMS, &terms) as i32
    }

    /// The tuned estimate of where a move leads, corrected unless the result there is plain.
    fn priority(&self, mv: Move, correction: i32) -> i32 {
        let mut child = Boards { judge: None, ..*self };
        child.play(mv);
        match child.settled() {
            Some(reply) => -reply.clamp(-MAX_ESTIMATE - 1, MAX_ESTIMATE + 1),
            None => (correction - child.tuned_estimate()).clamp(-MAX_ESTIMATE, MAX_ESTIMATE),
        }
    }

    fn board_key(&self, board: u8) -> u64 {
        let Ultimate { marks, won, open, .. } = &self.boards;
        let state = |mark: Mark| match open >> board & 1 {
            1 => u64::from(marks[mark][usize::from(board)]),
            _ => u64::from(won[mark] >> board & 1 | 1 << 9),
        };
        scramble(1 << 40 | u64::from(board) << 20 | state(Mark::X) << 10 | state(Mark::O))
    }
}

impl Position for Boards {
    const HARD: Manner = Manner { plies: 3, error: 60, lapses: 0 };
    const LADDER: Ladder = ladder::BOARDS;

    const DRAWS_FILL_THE_BOARD: bool = false;

    fn play(&mut self, mv: Move) {
        let (board, index) = (mv / 16, usize::from(mv / 16));
        self.key ^= self.board_key(board);
        self.boards.put(board, mv % 16, self.turn);
        self.key ^= self.board_key(board);
        for mark in Mark::BOTH {
            let (own, other) = (self.boards.marks[mark][index], self.boards.marks[!mark][index]);
            self.chances[mark][index] = self.chance_table[three::index(own, other)];
        }
        self.turn = !self.turn;
        self.ply += 1;
        self.last = mv;
    }

    fn turn(&self) -> Mark {
        self.turn
    }

    fn last_move(&self) -> Move {
        self.last
    }

    fn selectivity(&self) -> &'static Selectivity {
        if self.judge.is_some() { &selectivity::BOARDS_WITH_NETWORK } else { &selectivity::BOARDS }
    }

    fn cell(&self, mv: Move) -> Cell {
        ultimate::join(mv / 16, mv % 16)
    }

    fn key(&self) -> u64 {
        self.key ^ scramble(1 << 41 | u64::from(self.boards.playable) << 1 | self.turn as u64)
    }

    /// The big board, and where the next move must go.
    fn outline(&self) -> Option<u64> {
        let Ultimate { won, open, playable, .. } = self.boards;
        let sets = [won[Mark::X], won[Mark::O], open, playable];
        Some(scramble(sets.into_iter().fold(0, |all, set| all << 9 | u64::from(set))))
    }

    fn plies_left(&self) -> i32 {
        if three::has_line(self.boards.won[!self.turn]) {
            return 0;
        }
        three::cells(self.boards.open).map(|b| self.boards.free(b).count_ones() as i32).sum()
    }

    fn settled(&self) -> Option<i32> {
        if three::has_line(self.boards.won[!self.turn]) {
            Some(loss_in(0))
        } else if self.boards.can_win_now(self.turn) {
            Some(win_in(1))
        } else {
            let alive = |mark: Mark| three::has_line(self.boards.won[mark] | self.boards.open);
            (!alive(Mark::X) && !alive(Mark::O)).then_some(0)
        }
    }

    fn evaluate(&self) -> i32 {
        let correction = self.judge.as_ref().map_or(0, |judge| judge.correction(self));
        (self.tuned_estimate() + correction).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    fn is_hopeless(&self, mark: Mark) -> bool {
        let within_reach = (0..9).filter(|&board| self.chances[mark][board] > 0.0);
        !three::has_line(within_reach.map(|board| 1 << board).sum())
    }

    /// Every legal move.
    fn candidates(&self, moves: &mut Moves) -> Omitted {
        let correction = self.judge.as_ref().map(|judge| judge.move_corrections(self));
        for board in three::cells(self.boards.playable) {
            for square in three::cells(self.boards.free(board)) {
                let correction = correction.as_ref().map_or(0, |of| of(board, square));
                moves.push(board * 16 + square, self.priority(board * 16 + square, correction));
            }
        }
        Omitted::NONE
    }

    /// What each move does for its own small board, wherever it sends the opponent.
    fn own_plans(&self, moves: &mut Moves) {
        /// The priority of a move that would turn no chance of a small board into a certainty.
        const WHOLE_BOARD: f32 = 600.0;
        for board in three::cells(self.boards.playable) {
            let index = usize::from(board);
            let (marks, before) = (self.boards.marks, self.chances[self.turn][index]);
            for square in three::cells(self.boards.free(board)) {
                let own = marks[self.turn][index] | 1 << square;
                let after = self.chance_table[three::index(own, marks[!self.turn][index])];
                moves.push(board * 16 + square, ((after - before) * WHOLE_BOARD) as i32);
            }
        }
    }
}
