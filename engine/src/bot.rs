//! The bots: how each level picks a move.

use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

use crate::rules::Board;
use crate::rules::grid::Grid;
use crate::rules::ultimate::{self, Ultimate};
use crate::search::boards::Boards;
use crate::search::position::Position;
use crate::search::rows::Rows;
use crate::search::{Search, TranspositionTable};
use crate::{Analysis, Budget, Cell, Game, Mark, Variant, classic};

/// How well a bot plays, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Plays at random.
    Easy,
    /// Wins if it can, else blocks, else plays at random.
    Medium,
    /// Perfect on 3x3. Elsewhere, a shallow search.
    Hard,
    /// Perfect on 3x3, where it also sets traps. Elsewhere, the full search.
    Expert,
}

/// The bot's move if it takes no search: `easy` and `medium` anywhere, and every level on 3x3.
///
/// The same `seed` gives the same move. `None` if a search is needed or the game is over.
pub fn instant_move(game: &Game, level: Level, seed: u64) -> Option<Cell> {
    let choices = match level {
        _ if game.is_over() => return None,
        Level::Easy => game.legal(),
        Level::Medium => obvious_moves(game),
        _ if game.variant() != Variant::CLASSIC => return None,
        Level::Hard => classic::best_moves(game),
        Level::Expert => classic::trickiest_moves(game),
    };
    choices.choose(&mut SmallRng::seed_from_u64(seed)).copied()
}

/// The legal moves that are most urgent to a player who looks one move ahead.
fn obvious_moves(game: &Game) -> Vec<Cell> {
    let urgency = |cell| match game.position() {
        Board::Grid(grid) => grid_urgency(grid, cell, game.turn()),
        Board::Ultimate(boards) => ultimate_urgency(boards, cell, game.turn()),
    };
    let rated: Vec<_> = game.legal().into_iter().map(|cell| (urgency(cell), cell)).collect();
    let top = rated.iter().map(|&(urgency, _)| urgency).max();
    rated.into_iter().filter(|&(urgency, _)| Some(urgency) == top).map(|(_, cell)| cell).collect()
}

/// What a move achieves, most important first.
type Urgency = [bool; 4];

fn grid_urgency(grid: &Grid, cell: Cell, me: Mark) -> Urgency {
    let wins = grid.wins_at(cell, me);
    [wins, !wins && grid.wins_at(cell, !me), false, false]
}

/// Wins the game, keeps the opponent from winning it next move, wins a small board, blocks one.
fn ultimate_urgency(boards: &Ultimate, cell: Cell, me: Mark) -> Urgency {
    let (board, square) = ultimate::split(cell);
    let captures = |mark| boards.capturing(board, mark) >> square & 1 == 1;
    let mut after = *boards;
    after.put(board, square, me);
    let wins = crate::rules::three::has_line(after.won[me]);
    [wins, !after.can_win_now(!me), captures(me), captures(!me)]
}

/// Searches positions of any variant, remembering what it can from one search to the next.
///
/// Keep one for each thread that searches.
pub struct Searcher {
    pub(crate) transpositions: TranspositionTable,
}

impl Searcher {
    /// A searcher whose memory of positions grows to `table_bytes` and no further.
    pub fn new(table_bytes: usize) -> Searcher {
        Searcher { transpositions: TranspositionTable::new(table_bytes) }
    }

    /// The bot's move; `None` only if the game is over.
    ///
    /// Even with no budget left it takes a win in one and blocks a loss in one.
    pub fn choose(
        &mut self,
        game: &Game,
        level: Level,
        seed: u64,
        budget: &mut dyn Budget,
    ) -> Option<Cell> {
        fn pick(mut search: Search, position: &impl Position, level: Level, seed: u64) -> Cell {
            let rng = &mut SmallRng::seed_from_u64(seed);
            match level {
                Level::Expert => search.strongest_move(position, rng),
                _ => search.shallow_move(position, rng),
            }
        }

        if game.is_over() {
            return None;
        }
        instant_move(game, level, seed).or_else(|| {
            let search = Search::new(&mut self.transpositions, budget);
            Some(match game.position() {
                Board::Grid(grid) => pick(search, &Rows::new(grid.shape, game), level, seed),
                Board::Ultimate(_) => pick(search, &Boards::new(game), level, seed),
            })
        })
    }

    /// Scores every legal move; `None` only if the game is over.
    ///
    /// It returns before the budget is spent once every move is proved.
    pub fn analyse(&mut self, game: &Game, budget: &mut dyn Budget) -> Option<Analysis> {
        let mut search = Search::new(&mut self.transpositions, budget);
        match game.position() {
            _ if game.is_over() => None,
            _ if game.variant() == Variant::CLASSIC => Some(classic::analyse(game)),
            Board::Grid(grid) => Some(search.analyse(&Rows::new(grid.shape, game))),
            Board::Ultimate(_) => Some(search.analyse(&Boards::new(game))),
        }
    }
}

impl std::fmt::Debug for Searcher {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Searcher").finish_non_exhaustive()
    }
}
