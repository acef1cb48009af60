//! A puzzle's id: a hash of its position, the same however the board is turned or mirrored.
//!
//! Links and stored progress hold ids, so the way they are made must never change.

use noughts_engine::{Cell, Game};

const DIGITS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const LENGTH: usize = 8;

pub(crate) fn id(game: &Game) -> String {
    let least = (0..8).map(|symmetry| picture(game, symmetry)).min().unwrap_or_default();
    // FNV-1a.
    let hash = least.into_iter().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    });
    (1..=LENGTH).map(|place| char::from(DIGITS[(hash >> (64 - 5 * place)) as usize % 32])).collect()
}

/// The marks of a square board, and which cells may be played, seen in one of its eight mirrors.
fn picture(game: &Game, symmetry: u8) -> Vec<u8> {
    let mut cells = game.board().into_bytes();
    game.legal().into_iter().for_each(|cell: Cell| cells[usize::from(cell)] = b'+');
    let side = usize::from(game.variant().width());
    let flip = |bit: u8, index: usize| if symmetry & bit == 0 { index } else { side - 1 - index };
    let seen = |index: usize| {
        let (column, row) = (flip(1, index % side), flip(2, index / side));
        cells[if symmetry & 4 == 0 { row * side + column } else { column * side + row }]
    };
    (0..cells.len()).map(seen).collect()
}
