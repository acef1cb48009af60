use crate::rules::{ByMark, three};
use crate::{Cell, Game, Mark};

/// A 3x3 position as two bitboards.
#[derive(Clone, Copy, Default)]
pub(super) struct Board(ByMark<u16>);

impl Board {
    pub(super) fn of(game: &Game) -> Board {
        game.moves().iter().fold(Board::default(), |board, &cell| board.after(cell))
    }

    pub(super) fn after(mut self, cell: Cell) -> Board {
        let mark = self.turn();
        self.0[mark] |= 1 << cell;
        self
    }

    pub(super) fn turn(self) -> Mark {
        Mark::of_ply(self.plies() as usize)
    }

    pub(super) fn plies(self) -> i32 {
        self.taken().count_ones() as i32
    }

    pub(super) fn winner(self) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&mark| three::has_line(self.0[mark]))
    }

    pub(super) fn is_over(self) -> bool {
        self.taken() == three::FULL || self.winner().is_some()
    }

    pub(super) fn free_cells(self) -> impl Iterator<Item = Cell> {
        three::cells(three::FULL & !self.taken())
    }

    /// A number below [`three::POSITIONS`] that no other position has.
    pub(super) fn index(self) -> usize {
        three::index(self.0[Mark::X], self.0[Mark::O])
    }

    fn taken(self) -> u16 {
        self.0[Mark::X] | self.0[Mark::O]
    }
}
