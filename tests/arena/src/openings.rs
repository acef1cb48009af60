//! Starting positions, so that games differ and neither side starts out won.

use noughts_engine::{Cell, Game, Searcher, Variant, for_nodes};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

/// The largest score that counts as even: an expected result of 44% to 56%.
const EVEN: i32 = 50;
/// Boards that are won or lost from the start have no even opening to find.
const MAX_TRIES: usize = 200;

/// Two to six random moves. On a plain board they lie within three cells of a random point.
pub fn random_opening(variant: Variant, rng: &mut impl Rng) -> Game {
    let (width, height) = (variant.width(), variant.height());
    let mut inner = |side: u8| rng.random_range(side / 4..side - side / 4);
    let (column, row) = (inner(width), inner(height));
    let near = |cell: &Cell| {
        let is_close = |(x, y): (u8, u8)| x.abs_diff(column) <= 3 && y.abs_diff(row) <= 3;
        variant == Variant::ULTIMATE || variant.column_and_row(*cell).is_some_and(is_close)
    };
    // No game is over before its fifth move.
    let longest = if variant.is_named() && variant != Variant::CLASSIC { 6 } else { 4 };
    let mut game = Game::from_moves(variant, &[]).expect("no move is no illegal move");
    for _ in 0..rng.random_range(2..=longest) {
        let cells: Vec<Cell> = game.legal().into_iter().filter(near).collect();
        let cell = cells.choose(rng).expect("so few moves leave a cell free");
        game.play(*cell).expect("the move is one of the legal ones");
    }
    game
}

/// A random opening that a short search finds even, or else the evenest of many.
pub fn balanced_opening(variant: Variant, rng: &mut impl Rng) -> Game {
    let mut searcher = Searcher::new(1 << 20);
    let mut evenest = (i32::MAX, Game::new(variant));
    for _ in 0..MAX_TRIES {
        let game = random_opening(variant, rng);
        let analysis = searcher.analyse(&game, &mut for_nodes(30_000));
        let lead = analysis.map_or(i32::MAX, |analysis| analysis.moves[0].score.abs());
        if lead <= EVEN {
            return game;
        } else if lead < evenest.0 {
            evenest = (lead, game);
        }
    }
    evenest.1
}
