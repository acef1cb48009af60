//! The shortcuts that proofs rest on, against the bare rules.

use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

use super::*;
use crate::Variant;
use crate::rules::Board;
use crate::rules::WinningRule::{ExactlyK, KOrMore, Renju};
use crate::rules::grid::Grid;
use crate::search::score::WIN;

/// Positions from random games in which neither side takes or allows a win in one.
fn positions() -> Vec<(Rows, Grid)> {
    let mut rng = SmallRng::seed_from_u64(7);
    let mut all = Vec::new();
    let shapes = [(5, 4, 3), (6, 6, 4), (15, 4, 4), (7, 7, 5), (4, 15, 5), (8, 8, 5), (9, 7, 6)];
    let plain = shapes.map(|(width, height, run)| (width, height, run, KOrMore));
    let exact = [(7, 4, 3, ExactlyK), (7, 6, 4, ExactlyK), (9, 7, 5, ExactlyK)];
    let renju = [(9, 8, 5, Renju), (10, 7, 5, Renju)];
    for (width, height, run, rule) in [&plain[..], &exact, &renju].concat().repeat(30) {
        let game = Game::new(Variant::grid(width, height, run, rule));
        let Board::Grid(mut grid) = game.position().clone() else { unreachable!() };
        let mut rows = Rows::new(grid.shape, &game);
        while rows.plies_left > 0 && !rows.has(rows.turn, Threat::Five) {
            all.push((rows.clone(), grid.clone()));
            let blocks = rows.spots(!rows.turn, Threat::Five);
            let spots: Vec<Spot> = rows.allowed_or_any(blocks).iter().collect();
            let Some(&spot) = spots.choose(&mut rng) else { break };
            grid.put(rows.cell(spot), rows.turn);
            rows.play(spot);
        }
    }
    all
}

fn free_cells(grid: &Grid) -> impl Iterator<Item = Cell> {
    (0..grid.shape.width * grid.shape.height).filter(|&cell| grid.mark_at(cell).is_none())
}

fn legal_cells(grid: &Grid, mark: Mark) -> impl Iterator<Item = Cell> {
    free_cells(grid).filter(move |&cell| grid.foul(cell, mark).is_none())
}

fn completing(grid: &Grid, mark: Mark) -> Vec<Cell> {
    free_cells(grid).filter(|&cell| grid.wins_at(cell, mark)).collect()
}

fn with(grid: &Grid, cell: Cell, mark: Mark) -> Grid {
    let mut next = grid.clone();
    next.put(cell, mark);
    next
}

/// Whether `mark`, to move, wins within `plies` by fours and at most `quiet` other moves.
fn wins(grid: &Grid, mark: Mark, plies: i32, quiet: u32) -> bool {
    if !completing(grid, mark).is_empty() {
        return true;
    }
    plies >= 3
        && legal_cells(grid, mark).any(|cell| {
            let next = with(grid, cell, mark);
            let still_wins =
                |reply, quiet| wins(&with(&next, reply, !mark), mark, plies - 2, quiet);
            match completing(&next, mark)[..] {
                [] if quiet == 0 => false,
                _ if !completing(&next, !mark).is_empty() => false,
                [] => legal_cells(&next, !mark).all(|reply| still_wins(reply, quiet - 1)),
                [block, ..] => next.foul(block, !mark).is_some() || still_wins(block, quiet),
            }
        })
}

#[test]
fn what_is_updated_move_by_move_is_what_the_lines_hold() {
    for (rows, grid) in positions() {
        for mark in Mark::BOTH {
            let (mut moving, mut waiting) = (0, 0);
            for spot in Spots::ALL.iter() {
                let empty = rows.empty.contains(spot);
                let patterns = if empty { rows.lines.crossing(spot, mark) } else { [0; 4] };
                assert_eq!(crossing::patterns(rows.crossing(mark, spot)), patterns);
                let threat = Threat::of(patterns);
                assert!(threat == Threat::None || rows.spots(mark, threat).contains(spot));
                moving += i32::from(rows.cell_value(mark, spot).moving);
                waiting += i32::from(rows.cell_value(mark, spot).waiting);
            }
            assert_eq!((rows.moving[mark], rows.waiting[mark]), (moving, waiting));
            let fives = rows.spots(mark, Threat::Five).iter().map(|spot| rows.cell(spot));
            assert_eq!(fives.collect::<Vec<_>>(), completing(&grid, mark));
        }
    }
}

#[test]
fn the_moves_that_are_generated_are_the_legal_ones() {
    let mut fouls = 0;
    for (rows, grid) in positions() {
        let mut moves = Moves::default();
        rows.candidates(&mut moves);
        rows.omitted_moves(&mut moves);
        let mut cells: Vec<Cell> =
            std::iter::from_fn(|| moves.pop_best(0)).map(|(spot, _)| rows.cell(spot)).collect();
        cells.sort_unstable();
        assert_eq!(cells, legal_cells(&grid, rows.turn).collect::<Vec<_>>(), "{grid:?}");
        fouls += free_cells(&grid).count() - cells.len();
    }
    assert!(fouls > 100, "{fouls}");
}

#[test]
fn every_win_seen_without_search_is_real() {
    let (mut by_threats, mut by_fours) = (0, 0);
    for (rows, grid) in positions() {
        if let Some(score) = rows.settled().filter(|&score| score > 0) {
            let plies = WIN - score;
            assert!(
                wins(&grid, rows.turn, plies, 0) || wins(&grid, rows.turn, plies, 1),
                "{grid:?}"
            );
            by_threats += u32::from(plies == 5);
        } else if let Some(score) = rows.forcing_win() {
            assert!(wins(&grid, rows.turn, WIN - score, 0), "{grid:?}");
            by_fours += 1;
        }
    }
    assert!(by_threats > 100 && by_fours > 30, "{by_threats} {by_fours}");
}

#[test]
fn every_move_left_out_as_lost_does_lose() {
    let mut four_threes = 0;
    for (rows, grid) in positions().into_iter().filter(|(rows, _)| rows.settled().is_none()) {
        let Some((defences, plies)) = rows.urgent_moves() else { continue };
        assert!(defences.any() && !(defences & !rows.empty).any(), "{grid:?}");
        for spot in rows.allowed(rows.empty & !defences).iter() {
            let next = with(&grid, rows.cell(spot), rows.turn);
            assert!(wins(&next, !rows.turn, plies - 1, 0), "{spot} in {grid:?}");
        }
        four_threes += u32::from(plies == 6);
    }
    assert!(four_threes > 50, "{four_threes}");
}
