//! Which positions make good puzzles. The cheap tests come first.

use noughts_engine::puzzle::{Attack, Judgement, hint, judge, quickest_win};
use noughts_engine::{Cell, Game, ScoredMove, Searcher, Verdict, for_nodes};

use crate::sets::Set;

const GLANCE_NODES: u32 = 3_000;
const QUICKEST_NODES: u32 = 30_000;
const ANALYSIS_NODES: u32 = 40_000;
const MOST_SOLUTIONS: usize = 2;
/// A move that scores more than this without a proof may well win, yet would be judged wrong.
const LOOKS_WON: i32 = 150;

/// The set that still has room for `game`, if it is a good puzzle.
pub(crate) fn set_for<'a>(game: &Game, sets: &'a mut [Set]) -> Option<&'a mut Set> {
    let (attack, win_in) = grade(game, sets)?;
    let set = sets.iter_mut().find(|set| (set.attack, set.win_in) == (attack, win_in))?;
    let is_good = !set.is_full()
        && (attack.is_none() || solutions(game, set, GLANCE_NODES).is_some())
        && quickest_win(game, Attack::Threats, QUICKEST_NODES)
            .is_none_or(|win| win.moves == win_in)
        && solutions(game, set, ANALYSIS_NODES).is_some_and(|cells| {
            cells.into_iter().all(|cell| !matches!(judge(game, cell), Ok(Judgement::Wrong { .. })))
        })
        && is_solved_by_hints(game.clone(), win_in);
    is_good.then_some(set)
}

/// How `game` is won and in how many moves, unless no set could want it.
fn grade(game: &Game, sets: &[Set]) -> Option<(Option<Attack>, u32)> {
    let has_fours = sets[0].attack.is_some();
    if has_fours && let Some(win) = quickest_win(game, Attack::Fours, GLANCE_NODES) {
        return Some((Some(Attack::Fours), win.moves));
    }
    let attack = has_fours.then_some(Attack::Threats);
    let wanted = sets.iter().filter(|set| set.attack == attack && !set.is_full());
    // Each further move takes about three times the search.
    let nodes = wanted.map(|set| 10 * 3_u32.pow(set.win_in)).max()?;
    Some((attack, quickest_win(game, Attack::Threats, nodes)?.moves))
}

/// The moves that win, if they are few, none is quicker than `win_in`, and the others clearly fail.
///
/// Only on a board too large to search to the end may a move fail without a proof.
fn solutions(game: &Game, set: &Set, nodes: u32) -> Option<Vec<Cell>> {
    let (win_in, is_large) = (set.win_in, set.attack.is_some());
    let analysis =
        Searcher::without_networks(16 * nodes as usize).analyse(game, &mut for_nodes(nodes))?;
    let (wins, others): (Vec<ScoredMove>, Vec<ScoredMove>) = (analysis.moves.iter())
        .partition(|scored| scored.proof.is_some_and(|proof| proof.verdict == Verdict::Win));
    let is_sharp = (1..=MOST_SOLUTIONS.min(others.len())).contains(&wins.len())
        && wins.iter().all(|win| win.proof.and_then(|proof| proof.plies) >= Some(2 * win_in - 1))
        && others.iter().all(|other| other.proof.is_some() || is_large && other.score <= LOOKS_WON);
    is_sharp.then(|| wins.iter().map(|win| win.cell).collect())
}

/// Whether following the hints against the judge's defence takes just `win_in` moves.
fn is_solved_by_hints(mut game: Game, win_in: u32) -> bool {
    for left in (0..win_in).rev() {
        let Some(win) = hint(&game).filter(|win| win.moves == left + 1) else { return false };
        match judge(&game, win.cell) {
            Ok(Judgement::Solved) => return left == 0,
            Ok(Judgement::Right { reply, moves_left }) if moves_left == left => {
                game.play(win.cell).and_then(|()| game.play(reply)).expect("both were judged");
            }
            _ => return false,
        }
    }
    false
}
