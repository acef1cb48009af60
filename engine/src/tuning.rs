//! What the fitting tool needs of the engine. Not part of the stable interface.

pub use crate::search::network::{FILE_BITS, UNITS};
pub use crate::search::score::POINTS_PER_LOGIT;

/// For Ultimate.
pub mod boards {
    pub use crate::search::boards::network::{
        CHANNELS, DESTINATIONS, PRIORITY_PER_PRODUCT, TRAITS,
    };
    pub use crate::search::boards::tuning::{BoardsInput, UltimateModel};
}

/// For K in a row.
pub mod rows {
    pub use crate::search::rows::network::{
        CHANNELS, INITIATIVES, LINE_BITS, POOLING_BITS, PRIORITY_PER_PRODUCT,
    };
    pub use crate::search::rows::tuning::{CellInput, LINES, RowsInput, RowsModel, RowsOrder};
    pub use crate::search::rows::view::{VIEW_PAIRS, VIEWS, view_pairs, views};
}

use crate::rules::Board;
use crate::search::position::Position;
use crate::search::{Search, score};
use crate::{Budget, Game, ScoredMove, Searcher};

/// A named list of weights, as it stands in a `weights.rs`.
#[derive(Clone, Debug)]
pub struct Block {
    /// The name of the constant.
    pub name: &'static str,
    /// Its present values.
    pub values: Vec<f32>,
}

impl Block {
    pub(crate) fn new<T: Copy + Into<f32>>(name: &'static str, values: &[T]) -> Block {
        Block { name, values: values.iter().map(|&value| value.into()).collect() }
    }
}

/// An estimate as a function of its weights, which are numbered through all its blocks.
pub trait Model {
    /// The weights in use.
    fn blocks() -> Vec<Block>;

    /// The estimate with other weights.
    fn with(weights: &[f32]) -> Self;

    /// The estimate of a position and its slope for each weight, unless search never asks for it.
    fn estimate(&self, game: &Game) -> Option<(f32, Vec<f32>)>;
}

/// The move that `expert` would play in an unfinished game, with its score.
pub fn scored_move(searcher: &mut Searcher, game: &Game, budget: &mut dyn Budget) -> ScoredMove {
    let mut search = Search::new(&mut searcher.transpositions, budget);
    let (cell, score) = match game.position() {
        Board::Grid(grid) => search.scored_move(&searcher.networks.rows(grid.shape, game)),
        Board::Ultimate(_) => search.scored_move(&searcher.networks.boards(game)),
    };
    score::describe(cell, score, None)
}

/// The estimate of a position, with the searcher's network if it has one.
pub fn estimate(searcher: &mut Searcher, game: &Game) -> i32 {
    match game.position() {
        Board::Grid(grid) => searcher.networks.rows(grid.shape, game).evaluate(),
        Board::Ultimate(_) => searcher.networks.boards(game).evaluate(),
    }
}
