use std::collections::HashMap;

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::for_nodes;
use crate::search::TranspositionTable;

const CELLS: usize = 10;

/// Every move of both sides is tried.
fn attacker_wins(
    rows: &[Cells],
    taken: [Cells; 2],
    attacks: bool,
    known: &mut HashMap<[Cells; 2], bool>,
) -> bool {
    let [own, other] = taken;
    let free = rows.iter().filter(|&row| row & other == 0).fold(0, |all, row| all | row) & !own;
    if rows.iter().any(|row| row & !own == 0) {
        return true;
    } else if free == 0 {
        return false;
    } else if let Some(&wins) = known.get(&taken) {
        return wins;
    }
    let wins = match attacks {
        true => each(free).any(|cell| attacker_wins(rows, [own | 1 << cell, other], false, known)),
        false => each(free).all(|cell| attacker_wins(rows, [own, other | 1 << cell], true, known)),
    };
    known.insert(taken, wins);
    wins
}

#[test]
fn a_defence_holds_against_every_attack_even_without_the_cells_that_it_does_not_name() {
    let (mut rng, mut table) = (SmallRng::seed_from_u64(1), TranspositionTable::new(1 << 14));
    let (mut searched, mut missed, mut failed) = (0, 0, 0);
    for _ in 0..3000 {
        let (count, length) = (rng.random_range(3..16), rng.random_range(4..7));
        let mut row = || (0..length).fold(0, |row, _| row | 1 << rng.random_range(0..CELLS));
        let rows = OpenRows(std::iter::repeat_with(&mut row).take(count).collect());
        let wins_with = |gift| attacker_wins(&rows.0, [gift, 0], true, &mut HashMap::new());
        match Search::new(&mut table, &mut for_nodes(u32::MAX)).attack(rows.clone()).ok().unwrap() {
            Holds(needed) => {
                assert!(!wins_with(!needed), "{rows:?} by {needed:b}");
                searched += usize::from(rows.pair_up().is_none());
            }
            Fails(_) if wins_with(0) => failed += 1,
            Fails(_) => missed += 1,
        }
    }
    assert!(searched > 300 && failed > 300 && missed < 30, "{searched}, {failed}, {missed}");
}
