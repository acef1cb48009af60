//! Analysis: the best move as the bot would find it, then the worth of all the others.

use std::cmp::Reverse;

use super::alphabeta::{Node, Search};
use super::budget::OutOfTime;
use super::position::{Move, PLY, Position};
use super::root::{RootMove, root_moves};
use super::score::{self, MAX_ESTIMATE, PROVED, WIN};
use crate::analysis::OTHER_LINES;
use crate::{Analysis, Cell};

/// With no more than this many plies left, an exhaustive proof is worth trying.
const SOLVABLE_PLIES: i32 = 36;
/// The shares of the budget at which the proofs and the search for the best move give way.
const PROOF_SHARE: f32 = 0.5;
const BEST_MOVE_SHARE: f32 = 0.75;
/// However deep the survey goes, it keeps looking at this many moves.
const SURVEY_WIDTH: usize = 9;
const MAX_LINE: usize = 24;

struct Findings<'p, P> {
    position: &'p P,
    /// Every legal move. The first is the best, and the others are in no order.
    moves: Vec<RootMove>,
    depth: i32,
}

impl Search<'_> {
    pub(crate) fn analyse<P: Position>(&mut self, position: &P) -> Analysis {
        let moves = root_moves(|moves| {
            position.candidates(moves);
            position.omitted_moves(moves);
        });
        let mut findings = Findings { position, moves, depth: 1 };
        // Every move gets a score, however small the budget.
        self.meter.limit = f32::INFINITY;
        let _ = self.survey_to(&mut findings, 1, 0..usize::MAX);
        findings.moves.sort_by_key(|root| Reverse(root.score));

        // A stage that runs out of time leaves what it found, and the next one starts.
        self.meter.limit = PROOF_SHARE;
        let _ = self.prove_by_blocking(&mut findings);
        if position.plies_left() <= SOLVABLE_PLIES {
            let _ = self.prove(&mut findings);
        }
        if !findings.moves.iter().all(RootMove::is_proved) {
            self.meter.limit = BEST_MOVE_SHARE;
            self.find_best(&mut findings);
            self.meter.limit = 1.0;
            let _ = self.survey(&mut findings);
        }
        self.summary(&findings, OTHER_LINES)
    }

    /// Finds the moves after which each side can block every row of the other's.
    fn prove_by_blocking<P: Position>(
        &mut self,
        findings: &mut Findings<P>,
    ) -> Result<(), OutOfTime> {
        let position = findings.position;
        let mover = position.turn();
        let (Some(own), Some(other)) = (position.open_rows(mover), position.open_rows(!mover))
        else {
            return Ok(());
        };
        // While the mover may have a win, the time is better spent on finding it.
        if !self.can_block(own)? {
            return Ok(());
        }
        let any_move_will_do = self.can_block(other)?;
        for root in findings.moves.iter_mut().filter(|root| !root.is_proved()) {
            let rows = root.leads_to(position).open_rows(!mover);
            if any_move_will_do || rows.map_or(Ok(false), |rows| self.can_block(rows))? {
                (root.score, root.drawn) = (0, true);
            }
        }
        findings.moves.sort_by_key(|root| Reverse(root.score));
        if findings.moves.iter().all(RootMove::is_proved) {
            findings.depth = position.plies_left();
        }
        Ok(())
    }

    /// Proves one move after another, the most promising first.
    fn prove<P: Position>(&mut self, findings: &mut Findings<P>) -> Result<(), OutOfTime> {
        while let Some(root) = findings.moves.iter_mut().find(|root| !root.is_proved()) {
            root.score = score::delayed(-self.solve(&root.leads_to(findings.position))?, 1);
            root.drawn = root.score == 0;
            findings.moves.sort_by_key(|root| Reverse(root.score));
            self.report(findings);
        }
        findings.depth = findings.position.plies_left();
        Ok(())
    }

    fn find_best<P: Position>(&mut self, findings: &mut Findings<P>) {
        let mut open = findings.moves.clone();
        open.retain(|root| !root.drawn && root.score > -PROVED);
        if open.is_empty() {
            return;
        }
        self.deepen(findings.position, &mut open, |search, open, plies| {
            findings.depth = plies;
            findings.promote(open[0]);
            search.report(findings);
        });
        findings.promote(open[0]);
    }

    /// Scores the other moves ever more deeply, and ever fewer of them.
    fn survey<P: Position>(&mut self, findings: &mut Findings<P>) -> Result<(), OutOfTime> {
        let last_depth = (2 * findings.position.plies_left()).min(100);
        for plies in 2..=last_depth {
            findings.moves[1..].sort_by_key(|root| (root.is_proved(), Reverse(root.score)));
            let width = (findings.moves.len() >> (plies - 2).min(8)).max(SURVEY_WIDTH);
            // Once the survey has caught up, the best move is searched along with the others.
            let first = usize::from(plies <= findings.depth);
            self.survey_to(findings, plies, first..width + 1)?;
            if first == 0 {
                findings.depth = plies;
                findings.moves.sort_by_key(|root| Reverse(root.score));
            }
            if findings.moves.iter().all(RootMove::is_proved) {
                break;
            }
            self.report(findings);
        }
        Ok(())
    }

    fn survey_to<P: Position>(
        &mut self,
        findings: &mut Findings<P>,
        plies: i32,
        ranks: std::ops::Range<usize>,
    ) -> Result<(), OutOfTime> {
        let node = Node::root(plies * PLY, -WIN, WIN).child(PLY);
        for root in findings.moves.iter_mut().take(ranks.end).skip(ranks.start) {
            if !root.is_proved() {
                root.score = -self.search(&root.leads_to(findings.position), node)?;
            }
        }
        Ok(())
    }

    fn report<P: Position>(&mut self, findings: &Findings<P>) {
        // Working out a line can take a search, so a report has only the best.
        let progress = self.summary(findings, 0);
        self.meter.budget.report(&progress);
    }

    fn summary<P: Position>(&mut self, findings: &Findings<P>, other_lines: usize) -> Analysis {
        let mut moves = findings.moves.clone();
        // The best move was searched deepest, so a shallower estimate does not outrank it.
        let ceiling = if moves[0].score > -PROVED { moves[0].score } else { MAX_ESTIMATE };
        for root in moves.iter_mut().filter(|root| !root.is_proved()) {
            root.score = root.score.min(ceiling);
        }
        moves.sort_by_key(|root| Reverse(root.score));
        let draw = score::draw_in(P::DRAWS_FILL_THE_BOARD.then(|| findings.position.plies_left()));
        let cell = |root: &RootMove| findings.position.cell(root.mv);
        Analysis {
            best: cell(&moves[0]),
            depth: findings.depth as u32,
            nodes: self.meter.nodes,
            line: self.line(findings.position, moves[0]),
            other_lines: (moves[1..].iter().take(other_lines))
                .map(|&root| self.line(findings.position, root))
                .collect(),
            moves: moves
                .iter()
                .map(|root| score::describe(cell(root), root.score, root.drawn.then_some(draw)))
                .collect(),
        }
    }

    fn line<P: Position>(&mut self, position: &P, first: RootMove) -> Vec<Cell> {
        let mut line = vec![position.cell(first.mv)];
        let mut position = first.leads_to(position);
        while line.len() < MAX_LINE
            && position.plies_left() > 0
            && let Some(mv) = self.expected_move(&position, first.is_proved())
        {
            line.push(position.cell(mv));
            position.play(mv);
        }
        line
    }

    /// The table's move. The end of a won line is seen without search, so it is worked out here.
    fn expected_move<P: Position>(&mut self, position: &P, proved: bool) -> Option<Move> {
        let stored = self.transpositions.get(position.key()).and_then(|entry| entry.best);
        if !proved {
            return stored;
        }
        if let Some(mv) = self.proved_move(position).or(stored) {
            return Some(mv);
        }
        let limit = std::mem::replace(&mut self.meter.limit, f32::INFINITY);
        let node = Node::root(PLY, -WIN, WIN).child(PLY / 2);
        let scored = root_moves(|moves| position.candidates(moves))
            .into_iter()
            .take(SURVEY_WIDTH)
            .filter_map(|root| Some((self.search(&root.leads_to(position), node).ok()?, root.mv)))
            .min_by_key(|&(reply, _)| reply);
        self.meter.limit = limit;
        scored.filter(|&(reply, _)| score::is_proved(reply)).map(|(_, mv)| mv)
    }
}

impl<P> Findings<'_, P> {
    fn promote(&mut self, best: RootMove) {
        self.moves.retain(|root| root.mv != best.mv);
        self.moves.insert(0, best);
    }
}
