//! The search below the root: principal-variation alpha-beta with pruning and reductions.
//!
//! One rule keeps its wins and losses proofs: while every move tried in a position loses, no
//! other move there is skipped. A shortened line can miss a win, but cannot invent one.

use super::budget::{Budget, Meter, OutOfTime};
use super::history::History;
use super::moves::Moves;
use super::picker::Picker;
use super::position::{Move, PLY, Position, Pressure};
use super::score::{self, PROVED, WIN, loss_in, win_in};
use super::selectivity::{Prospects, Selectivity};
use super::transpositions::{Entry, TranspositionTable};
use crate::Bound;

/// More than the longest game.
pub(super) const MAX_PLIES: usize = 256;

/// The state of one search, which costs next to nothing to set up.
pub(crate) struct Search<'a> {
    pub(super) transpositions: &'a mut TranspositionTable,
    pub(super) meter: Meter<'a>,
    pub(super) moves: Moves,
    /// Whether to do without the table and the look for forcing wins, as weaker bots do.
    pub(super) shallow: bool,
    history: History,
    /// The estimate of each position on the current line.
    estimates: [i32; MAX_PLIES],
}

/// Where in the tree a position is, and which scores matter there.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) depth: i32,
    pub(super) ply: i32,
    pub(super) alpha: i32,
    pub(super) beta: i32,
    /// Whether the first move is expected to reach beta.
    pub(super) expects_cut: bool,
}

impl Node {
    pub(super) fn root(depth: i32, alpha: i32, beta: i32) -> Node {
        Node { depth, ply: 0, alpha, beta, expects_cut: false }
    }

    pub(super) fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The node one move on, with the whole window.
    pub(super) fn child(self, cost: i32) -> Node {
        Node {
            depth: self.depth - cost,
            ply: self.ply + 1,
            alpha: -self.beta,
            beta: -self.alpha,
            expects_cut: !self.is_principal() && !self.expects_cut,
        }
    }
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        transpositions: &'a mut TranspositionTable,
        budget: &'a mut dyn Budget,
    ) -> Search<'a> {
        transpositions.grow_older();
        Search {
            transpositions,
            meter: Meter { budget, nodes: 0, limit: 1.0 },
            moves: Moves::default(),
            shallow: false,
            history: History::EMPTY,
            estimates: [0; MAX_PLIES],
        }
    }

    /// The score of `position`. Outside the node's window it is only a bound.
    pub(super) fn search<P: Position>(
        &mut self,
        position: &P,
        node: Node,
    ) -> Result<i32, OutOfTime> {
        self.meter.visit()?;
        if let Some(score) = position.settled() {
            return Ok(score::delayed(score, node.ply));
        }
        let pressure = position.pressure();
        let horizon = match pressure {
            Pressure::Calm => 0,
            Pressure::Threatened => -position.selectivity().defence_overrun,
            Pressure::Forced => i32::MIN,
        };
        if node.depth <= horizon {
            let win = self.forcing_win(position, node);
            return Ok(win.unwrap_or_else(|| self.history.estimate(position)));
        }
        // Nothing from here can beat a win that has been found nearer the root.
        if win_in(node.ply + 1) <= node.alpha {
            return Ok(node.alpha);
        } else if loss_in(node.ply + 2) >= node.beta {
            return Ok(node.beta);
        }

        let known = if self.shallow { None } else { self.transpositions.get(position.key()) };
        if let Some(score) = known.and_then(|entry| recall(entry, node)) {
            return Ok(score);
        }
        let improving = self.note_estimate(position, node.ply as usize, pressure);
        if pressure == Pressure::Calm
            && let Some(score) = self.shortcut(position, node, known, improving)
        {
            return Ok(score);
        }
        if pressure != Pressure::Forced
            && known.is_none()
            && let Some(win) = self.forcing_win(position, node).filter(|&win| win >= node.beta)
        {
            return Ok(win);
        }

        let hint = known.and_then(|entry| entry.best);
        // A position without a hint is new or poor: a shallower search finds one more cheaply.
        let discount = if hint.is_none() && node.depth >= 4 * PLY { PLY } else { 0 };
        let node = Node { depth: node.depth - discount, ..node };
        let start = self.moves.len();
        let result = self.try_moves(position, node, hint, pressure, improving);
        self.moves.truncate(start);
        let (score, best) = result?;
        if !self.shallow {
            let bound = Bound::of(score, node.alpha, node.beta);
            let (score, best) = (score::delayed(score, -node.ply), best.or(hint));
            let found = Entry { score, bound, depth: node.depth, best };
            self.transpositions.put(position.key(), found);
            self.history.note_score(position, self.estimates[node.ply as usize], found);
        }
        Ok(score)
    }

    fn forcing_win(&self, position: &impl Position, node: Node) -> Option<i32> {
        let win = if self.shallow { None } else { position.forcing_win() };
        win.map(|score| score::delayed(score, node.ply))
    }

    /// Records the estimate, and tells whether it is better than on this side's last turn.
    fn note_estimate(&mut self, position: &impl Position, ply: usize, pressure: Pressure) -> bool {
        self.estimates[ply] = match pressure {
            Pressure::Forced => -self.estimates[ply - 1],
            _ => self.history.estimate(position),
        };
        ply < 3 || self.estimates[ply] > self.estimates[ply - 2]
    }

    /// The score of a calm position whose estimate is too far outside the window to matter.
    fn shortcut(
        &self,
        position: &impl Position,
        node: Node,
        known: Option<Entry>,
        improving: bool,
    ) -> Option<i32> {
        if node.is_principal() || score::is_proved(node.beta) || score::is_proved(node.alpha) {
            return None;
        }
        let Selectivity { futility_margin, razor_margin, prefers_stored_score, .. } =
            *position.selectivity();
        let own = self.estimates[node.ply as usize];
        let stored = known.filter(|entry| prefers_stored_score && entry.corrects(own));
        let estimate = stored.map_or(own, |entry| entry.score);
        let depth = node.depth.max(PLY);
        let doubt = depth - i32::from(improving) * PLY / 2;
        if estimate - futility_margin * doubt / PLY >= node.beta {
            Some(estimate)
        } else if estimate + razor_margin * depth * depth / (PLY * PLY) <= node.alpha {
            Some(self.forcing_win(position, node).unwrap_or(estimate))
        } else {
            None
        }
    }

    /// The best score, and the move that gives it if that is above alpha.
    fn try_moves<P: Position>(
        &mut self,
        position: &P,
        mut node: Node,
        hint: Option<Move>,
        pressure: Pressure,
        improving: bool,
    ) -> Result<(i32, Option<Move>), OutOfTime> {
        let (tuning, estimate) = (position.selectivity(), Some(self.estimates[node.ply as usize]));
        let mut picker = Picker::new(&self.moves, node.ply, hint);
        let cost = match pressure {
            Pressure::Calm => PLY,
            Pressure::Threatened => tuning.defence_cost,
            Pressure::Forced => 0,
        };
        let quota = tuning.quota(node.depth, improving || node.is_principal());

        let (mut best_score, mut best_move) = (-WIN, None);
        // Moves that turn out to lose use up neither the quota nor the top priority.
        let (mut playable, mut top_priority) = (0, None);
        while playable < quota
            && let Some((mv, priority)) =
                picker.next(position, &mut self.moves, &self.history, playable == 0)
        {
            let gap = top_priority.zip(priority).map_or(0, |(top, own)| top - own);
            let prospects = Prospects { rank: playable, gap, estimate };
            if tuning.gives_up(node, prospects) {
                break;
            }
            let mut child = position.clone();
            child.play(mv);
            let score = if best_score == -WIN {
                -self.search(&child, node.child(cost))?
            } else {
                self.search_later_move(&child, node, cost, tuning.reduction(node, prospects))?
            };
            if score > -PROVED {
                playable += 1;
                top_priority = top_priority.or(priority);
            }
            best_score = best_score.max(score);
            if pressure != Pressure::Forced {
                self.history.note_move(position, node, mv, score >= node.beta);
            }
            if score > node.alpha {
                (node.alpha, best_move) = (score, Some(mv));
                if score >= node.beta {
                    break;
                } else if node.depth > 3 * PLY && !score::is_proved(score) {
                    node.depth -= tuning.rival_reduction;
                }
            }
        }
        Ok((best_score.max(loss_in(node.ply + picker.plies_of_omitted())), best_move))
    }

    /// Scores a move that is expected to be no better than alpha, as cheaply as that allows.
    pub(super) fn search_later_move<P: Position>(
        &mut self,
        child: &P,
        node: Node,
        cost: i32,
        reduction: i32,
    ) -> Result<i32, OutOfTime> {
        let whole = node.child(cost);
        let narrow = Node { alpha: whole.beta - 1, expects_cut: true, ..whole };
        let mut score = -self.search(child, Node { depth: whole.depth - reduction, ..narrow })?;
        if score > node.alpha && reduction > 0 && whole.depth > 0 && score < PROVED {
            score = -self.search(child, Node { expects_cut: !node.expects_cut, ..narrow })?;
        }
        if score > node.alpha && score < node.beta {
            score = -self.search(child, whole)?;
        }
        Ok(score)
    }
}

/// The score in `entry`, if it makes searching `node` needless.
fn recall(entry: Entry, node: Node) -> Option<i32> {
    let score = score::delayed(entry.score, node.ply);
    let proved = match entry.bound {
        Bound::Exact => score::is_proved(score),
        Bound::AtLeast => score >= PROVED,
        Bound::AtMost => score <= -PROVED,
    };
    let trusted = !node.is_principal() && (proved || entry.depth >= node.depth);
    (trusted && entry.bound.settles(score, node.alpha, node.beta)).then_some(score)
}
