//! The engine's view of a position.

use noughts_engine::{self as engine, Budget, Game, Searcher};
use noughts_protocol::{Analysis, Refusal, ScoredMove, Verdict};

/// The body of `GET /api/analysis`. A finished game is refused.
pub fn analyse(
    searcher: &mut Searcher,
    game: &Game,
    budget: &mut dyn Budget,
) -> Result<Analysis, Refusal> {
    let found = searcher.analyse(game, budget);
    found.as_ref().map(analysis).ok_or_else(|| Refusal::bad_request("moves: the game is over"))
}

/// What a search has found so far.
pub fn analysis(found: &engine::Analysis) -> Analysis {
    let analysis = Analysis::builder().best(found.best).depth(found.depth).nodes(found.nodes);
    let analysis = analysis.line(found.line.clone()).other_lines(found.other_lines.clone());
    analysis.moves(found.moves.iter().map(scored).collect()).build()
}

fn scored(found: &engine::ScoredMove) -> ScoredMove {
    let outcome = found.proof.as_ref().map(|proof| match proof.verdict {
        engine::Verdict::Win => Verdict::Win,
        engine::Verdict::Draw => Verdict::Draw,
        engine::Verdict::Loss => Verdict::Loss,
    });
    let plies = found.proof.as_ref().and_then(|proof| proof.plies);
    let scored = ScoredMove::builder().cell(found.cell).score(found.score);
    scored.maybe_outcome(outcome).maybe_plies(plies).build()
}
