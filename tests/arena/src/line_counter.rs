//! A yardstick for the ladder: the player that most people would write first.

use noughts_engine::{Cell, Game, IllegalMove, Mark};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;

use crate::{Error, Player};

/// What a line of five cells is worth by its stones, if they are all its own or all the other's.
const OWN: [u32; 5] = [1, 20, 200, 2_000, 1_000_000];
const OTHER: [u32; 5] = [0, 10, 100, 1_000, 50_000];

/// Plays five in a row with no look-ahead, on the cell whose lines are worth the most.
#[derive(Debug)]
pub struct LineCounter(SmallRng);

impl LineCounter {
    /// The `seed` decides among equal cells.
    pub fn new(seed: u64) -> LineCounter {
        LineCounter(SmallRng::seed_from_u64(seed))
    }
}

impl Player for LineCounter {
    fn start(&mut self, _opening: &Game) -> Result<(), Error> {
        Ok(())
    }

    fn choose(&mut self, game: &Game) -> Result<Cell, Error> {
        let worths = worths(game);
        let mut cells = game.legal();
        cells.shuffle(&mut self.0);
        let best = cells.into_iter().max_by_key(|&cell| worths[usize::from(cell)]);
        Ok(best.ok_or(IllegalMove::GameOver)?)
    }
}

fn worths(game: &Game) -> [u32; 256] {
    let variant = game.variant();
    let marks: Vec<Option<Mark>> = (0..=Cell::MAX).map(|cell| game.mark_at(cell)).collect();
    let mut worths = [0; 256];
    for (column, row) in (0..=Cell::MAX).filter_map(|cell| variant.column_and_row(cell)) {
        for (across, down) in [(1, 0), (0, 1), (1, 1), (-1, 1)] {
            let cell = |step: i8| {
                let column = column.checked_add_signed(step * across)?;
                variant.cell_at(column, row.checked_add_signed(step * down)?).map(usize::from)
            };
            let Some(line) = (0..5).map(cell).collect::<Option<Vec<_>>>() else { continue };
            let stones = |mark| line.iter().filter(|&&cell| marks[cell] == Some(mark)).count();
            let worth = match (stones(game.turn()), stones(!game.turn())) {
                (own @ ..5, 0) => OWN[own],
                (0, other @ ..5) => OTHER[other],
                _ => 0,
            };
            line.into_iter().for_each(|cell| worths[cell] += worth);
        }
    }
    worths
}
