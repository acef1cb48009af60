//! How the bot opens in Swap2. It is the same at every level, or a game could be lost before it began.
//!
//! It never answers with two more stones: those aim at an even game, and choosing gives at least that.

mod book;

use rand::seq::IndexedRandom;

use crate::bot::Chance;
use crate::rules::{Board, turned};
use crate::search::Search;
use crate::{Action, Budget, Cell, Choice, Game, Searcher, Variant};

/// The next stone of an opening from the book that begins with the game's moves, if any does.
pub(crate) fn book_stone(game: &Game, rng: &mut Chance) -> Option<Cell> {
    let turn = |cell, way| turned(cell, Variant::SWAP2.width(), way);
    let ways = |stones: &'static [Cell; 3]| (0..8).map(move |way| stones.map(|it| turn(it, way)));
    let fitting = book::OPENINGS.iter().flat_map(ways).filter(|it| it.starts_with(game.moves()));
    let next: Vec<Cell> = fitting.filter_map(|it| it.get(game.moves().len()).copied()).collect();
    next.choose(rng).copied()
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
