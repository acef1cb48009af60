//! The estimate of [`Boards`], as a function of its weights, and what its network is given.

use super::network::{self, TRAITS};
use super::{Boards, estimate, weights};
use crate::rules::ultimate::{self, Ultimate};
use crate::rules::{ByMark, three, turned};
use crate::search::position::Position;
use crate::search::root::root_moves;
use crate::tuning::{Block, Model};
use crate::{Cell, Game, Mark};

/// How far a weight is moved to measure its slope.
const NUDGE: f32 = 0.01;

/// The estimate for Ultimate.
#[derive(Debug)]
pub struct UltimateModel {
    /// The table of chances, then that table with each of its weights nudged.
    tables: Vec<Vec<f32>>,
    terms: [f32; weights::TERMS.len()],
}

impl Model for UltimateModel {
    fn blocks() -> Vec<Block> {
        vec![Block::new("CHANCE", &weights::CHANCE), Block::new("TERMS", &weights::TERMS)]
    }

    fn with(weights: &[f32]) -> Self {
        let table = |nudged: usize| {
            estimate::chances(&std::array::from_fn(|n| {
                weights[n] + NUDGE * f32::from(n + 1 == nudged)
            }))
        };
        UltimateModel {
            tables: (0..=weights::CHANCE.len()).map(table).collect(),
            terms: std::array::from_fn(|n| weights[weights::CHANCE.len() + n]),
        }
    }

    fn estimate(&self, game: &Game) -> Option<(f32, Vec<f32>)> {
        let Boards { boards, mut chances, turn, .. } =
            Some(Boards::new(game)).filter(|position| position.settled().is_none())?;
        let mut terms_with = |table: &Vec<f32>| {
            for mark in Mark::BOTH {
                let index = |b: usize| three::index(boards.marks[mark][b], boards.marks[!mark][b]);
                chances[mark] = std::array::from_fn(|board| table[index(board)]);
            }
            estimate::terms(&boards, &chances, turn)
        };
        let terms = terms_with(&self.tables[0]);
        let value = estimate::dot(&self.terms, &terms);
        let slope = |table| (estimate::dot(&self.terms, &terms_with(table)) - value) / NUDGE;
        Some((value, self.tables[1..].iter().map(slope).chain(terms).collect()))
    }
}

/// A position as the network sees it.
#[derive(Debug)]
pub struct BoardsInput {
    /// The tuned estimate.
    pub estimate: i32,
    /// The side to move.
    pub turn: Mark,
    /// The legal moves, with their tuned priorities. Turning the position keeps their order.
    pub moves: Box<[(Cell, i16)]>,
    boards: Ultimate,
}

impl BoardsInput {
    /// The position, unless search never asks for its estimate.
    pub fn of(game: &Game) -> Option<BoardsInput> {
        let position = Some(Boards::new(game)).filter(|position| position.settled().is_none())?;
        let moves = root_moves(|moves| position.candidates(moves)).into_iter();
        let moves = moves.map(|root| (position.cell(root.mv), root.score as i16)).collect();
        Some(BoardsInput {
            moves,
            estimate: position.evaluate(),
            turn: position.turn,
            boards: position.boards,
        })
    }

    /// The same position, turned or mirrored in one of eight ways.
    pub fn turned(&self, way: u8) -> BoardsInput {
        let places: [u8; 9] = std::array::from_fn(|index| turned(index as u8, 3, way));
        let turn = |set: u16| (0..9).map(|index| (set >> index & 1) << places[index]).sum();
        let Ultimate { marks, won, open, playable } = self.boards;
        let marks = ByMark::from_fn(|mark| {
            let mut boards = [0; 9];
            (0..9).for_each(|board| boards[usize::from(places[board])] = turn(marks[mark][board]));
            boards
        });
        let won = ByMark::from_fn(|mark| turn(won[mark]));
        let moves = self.moves.iter().map(|&(cell, priority)| (turned(cell, 9, way), priority));
        BoardsInput {
            moves: moves.collect(),
            boards: Ultimate { marks, won, open: turn(open), playable: turn(playable) },
            ..*self
        }
    }

    /// The numbers of the traits that the small boards have for `mark`.
    pub fn traits(&self, mark: Mark) -> impl Iterator<Item = usize> {
        let marks = self.boards.marks;
        (0..9).flat_map(move |board| {
            let traits = network::traits(marks[mark][board], marks[!mark][board]);
            three::cells(traits).map(move |bit| board * TRAITS + usize::from(bit))
        })
    }

    /// The number of the row for a move.
    pub fn move_row(cell: Cell) -> usize {
        let (board, square) = ultimate::split(cell);
        network::move_row(board, square)
    }

    /// The number of the row for where the next move must go.
    pub fn destination(&self) -> usize {
        network::destination(&self.boards, self.turn)
    }
}
