//! How the bot opens in Swap2. It is the same at every level, or a game could be lost before it began.
//!
//! It never answers with two more stones: those aim at an even game, and choosing gives at least that.

mod book;

use rand::seq::IndexedRandom;

use crate::bot::Chance;
use crate::rules::Board;
use crate::search::Search;
use crate::{Action, Budget, Cell, Choice, Game, Searcher, Variant};

/// The next stone of an opening from the book that begins with the game's moves, if any does.
pub(crate) fn book_stone(game: &Game, rng: &mut Chance) -> Option<Cell> {
    let turned = |stones: &'static [Cell; 3]| (0..8).map(move |way| stones.map(|it| turn(it, way)));
    let fitting = book::OPENINGS.iter().flat_map(turned).filter(|it| it.starts_with(game.moves()));
    let next: Vec<Cell> = fitting.filter_map(|it| it.get(game.moves().len()).copied()).collect();
    next.choose(rng).copied()
}

/// Where `cell` goes in one of the eight ways of turning or mirroring the board.
fn turn(cell: Cell, way: u8) -> Cell {
    let side = Variant::SWAP2.width();
    let mirror = |index: u8, bit: u8| if way & bit == 0 { index } else { side - 1 - index };
    let (column, row) = (mirror(cell % side, 1), mirror(cell / side, 2));
    if way & 4 == 0 { row * side + column } else { column * side + row }
}

impl Searcher {
    /// The side to take if a choice is due, and else the stone that leaves the game most even.
    pub(crate) fn open(
        &mut self,
        game: &Game,
        rng: &mut Chance,
        budget: &mut dyn Budget,
    ) -> Option<Action> {
        let Board::Grid(grid) = game.position() else { return None };
        let rows = self.networks.rows(grid.shape, game);
        let mut search = Search::new(&mut self.transpositions, budget);
        Some(match game.choices() {
            [] => Action::Move(search.evenest_move(&rows, rng)),
            _ => Action::Choose(Choice::Side(search.better_side(&rows))),
        })
    }
}
