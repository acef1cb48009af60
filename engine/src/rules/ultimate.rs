//! Ultimate tic-tac-toe: nine small boards, where each move picks the opponent's next board.

use super::three::{self, FULL};
use super::{ByMark, Cell, Mark, Outcome};

/// A cell as its small board and its square in that board, both 0 to 8.
pub(crate) fn split(cell: Cell) -> (u8, u8) {
    let (row, column) = (cell / 9, cell % 9);
    (row / 3 * 3 + column / 3, row % 3 * 3 + column % 3)
}

/// The inverse of [`split`].
pub(crate) fn join(board: u8, square: u8) -> Cell {
    (board / 3 * 3 + square / 3) * 9 + board % 3 * 3 + square % 3
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ultimate {
    /// The marks in each small board.
    pub(crate) marks: ByMark<[u16; 9]>,
    /// The small boards that each side has won.
    pub(crate) won: ByMark<u16>,
    /// The small boards that are neither won nor full.
    pub(crate) open: u16,
    /// The small boards in which the next move may be played.
    pub(crate) playable: u16,
}

impl Ultimate {
    pub(crate) const EMPTY: Ultimate =
        Ultimate { marks: ByMark::both([0; 9]), won: ByMark::both(0), open: FULL, playable: FULL };

    pub(crate) fn mark_at(&self, cell: Cell) -> Option<Mark> {
        let (board, square) = split(cell);
        Mark::BOTH.into_iter().find(|&mark| self.marks[mark][usize::from(board)] >> square & 1 == 1)
    }

    pub(crate) fn free(&self, board: u8) -> u16 {
        let board = usize::from(board);
        FULL & !(self.marks[Mark::X][board] | self.marks[Mark::O][board])
    }

    /// The free squares that would win `board` for `mark`.
    pub(crate) fn capturing(&self, board: u8, mark: Mark) -> u16 {
        three::completing(self.marks[mark][usize::from(board)]) & self.free(board)
    }

    /// Whether `mark`, if it were to move, could end the game at once.
    pub(crate) fn can_win_now(&self, mark: Mark) -> bool {
        three::cells(three::completing(self.won[mark]) & self.playable)
            .any(|board| self.capturing(board, mark) != 0)
    }

    pub(crate) fn put(&mut self, board: u8, square: u8, mark: Mark) {
        let marks = &mut self.marks[mark][usize::from(board)];
        *marks |= 1 << square;
        if three::has_line(*marks) {
            self.won[mark] |= 1 << board;
            self.open &= !(1 << board);
        } else if self.free(board) == 0 {
            self.open &= !(1 << board);
        }
        self.playable = if self.open >> square & 1 == 1 { 1 << square } else { self.open };
    }

    /// How the game stands after a move by `mark`.
    pub(crate) fn outcome(&self, mark: Mark) -> Option<Outcome> {
        match three::LINES.into_iter().find(|&line| self.won[mark] & line == line) {
            Some(line) => Some(Outcome::Win { winner: mark, line: three::cells(line).collect() }),
            None => (self.open == 0).then_some(Outcome::Draw),
        }
    }

    pub(crate) fn small_boards(&self) -> String {
        let letter = |bit: u16| match Mark::BOTH.into_iter().find(|&m| self.won[m] & bit != 0) {
            Some(winner) => winner.letter(),
            None if self.open & bit == 0 => '-',
            None => '.',
        };
        (0..9).map(|board| letter(1 << board)).collect()
    }
}
