//! Reading a list of moves as people write it.

use super::{Cell, Game, IllegalMoveList, Variant, text};

/// Why a text is not a list of moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} is \"{text}\", which is not a cell: write {}", expected(*.variant))]
pub struct ParseMovesError {
    number: usize,
    text: String,
    variant: Option<Variant>,
}

fn expected(variant: Option<Variant>) -> String {
    let Some(variant) = variant else { return "numbers from 0 to 224, like 4,0,8".to_owned() };
    let top_right = variant.cell_name(variant.width() - 1).unwrap_or_default();
    format!("names from a1 to {top_right}, or numbers from 0 to {}", variant.cell_count() - 1)
}

/// Why a text is not a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadGameError {
    /// A word is no cell of the board.
    #[error(transparent)]
    NotACell(#[from] ParseMovesError),
    /// A move breaks the rules.
    #[error("{illegal} ({name})")]
    #[non_exhaustive]
    Illegal {
        /// Which move, and why.
        illegal: IllegalMoveList,
        /// The name of its cell.
        name: String,
    },
}

impl Game {
    /// Plays a list of cells given by name or by number, such as `h8 i9` or `112,98`.
    ///
    /// Spaces, commas, semicolons, brackets and double quotes all separate moves, and names may run
    /// together (`h8i9`). Move numbers (`1. h8 2. i9`) are passed over. Capitals and full-width
    /// characters are read as meant. An empty text is the empty board.
    pub fn read(variant: Variant, move_list: &str) -> Result<Game, ReadGameError> {
        let list = text::plain(move_list);
        let moves = cells(words(unquoted(&list)), Some(variant))?;
        Game::from_moves(variant, &moves).map_err(|illegal| {
            let name = variant.cell_name(moves[illegal.number - 1]).unwrap_or_default();
            ReadGameError::Illegal { illegal, name }
        })
    }
}

/// Reads a list of cell numbers such as `4,0,8`. [`Game::read`] knows the board, so it takes names.
///
/// Spaces or semicolons may stand for the commas. Brackets or quotes around the list, a trailing
/// comma and full-width characters are read as meant. An empty text is an empty list.
pub fn parse_moves(text: &str) -> Result<Vec<Cell>, ParseMovesError> {
    cells(text::fields(unquoted(&text::plain(text))), None)
}

fn cells<'a>(
    words: impl Iterator<Item = &'a str>,
    variant: Option<Variant>,
) -> Result<Vec<Cell>, ParseMovesError> {
    let on_board = |cell: &Cell| variant.is_none_or(|variant| *cell < variant.cell_count());
    let cell =
        |word: &str| word.parse().ok().filter(on_board).or_else(|| variant?.cell_named(word));
    let refusal = |word, number| ParseMovesError { number, text: text::excerpt(word), variant };
    words.zip(1..).map(|(word, number)| cell(word).ok_or_else(|| refusal(word, number))).collect()
}

fn is_wrapping(c: char) -> bool {
    c.is_whitespace() || "[]()\"".contains(c)
}

fn unquoted(list: &str) -> &str {
    list.trim_matches(|c| is_wrapping(c) || c == '\'')
}

/// One word for each move.
fn words(list: &str) -> impl Iterator<Item = &str> {
    // In `4 0 8.` the last word may be a move or a move's number, so it is kept, to be refused.
    let is_numbered = list.trim_end_matches('.').contains('.') || list == "1.";
    list.split(|c| is_wrapping(c) || c == ',' || c == ';')
        .map(move |item| after_move_number(item).filter(|_| is_numbered).unwrap_or(item))
        .flat_map(split_before_names)
}

/// `h8` from `1.h8`. In `4.0` the dot is a decimal point.
fn after_move_number(item: &str) -> Option<&str> {
    let (number, rest) = item.split_once('.')?;
    let is_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    (is_number && !rest.starts_with(|c: char| c.is_ascii_digit())).then_some(rest)
}

/// `h8` and `i9` from `h8i9`, and nothing from an empty item.
fn split_before_names(mut item: &str) -> impl Iterator<Item = &str> {
    let is_joint = |bytes: &[u8]| matches!(bytes, [b'0'..=b'9', b'a'..=b'z', b'0'..=b'9']);
    std::iter::from_fn(move || {
        let end = item.as_bytes().windows(3).position(is_joint).map_or(item.len(), |at| at + 1);
        let (word, rest) = item.split_at(end);
        item = rest;
        (!word.is_empty()).then_some(word)
    })
}
