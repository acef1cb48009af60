//! Reading what people type.

use super::Cell;

/// Why a text is not a list of moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "move {number} is \"{text}\", which is not a cell: write numbers from 0 to 224, like 4,0,8"
)]
pub struct ParseMovesError {
    number: usize,
    text: String,
}

/// Reads a list of cells such as `4,0,8`.
///
/// Spaces or semicolons may stand for the commas. Brackets or quotes around the list, a trailing
/// comma and full-width characters are read as meant. An empty text is an empty list.
pub fn parse_moves(text: &str) -> Result<Vec<Cell>, ParseMovesError> {
    let text = plain(text);
    let list = text.trim_matches(|c: char| c.is_whitespace() || "[]()\"'".contains(c));
    fields(list)
        .zip(1..)
        .map(|(field, number)| {
            field.parse().map_err(|_| ParseMovesError { number, text: excerpt(field) })
        })
        .collect()
}

/// Lower-case text with ASCII in place of full-width forms, and without invisible characters.
pub(super) fn plain(text: &str) -> String {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    text.chars()
        .filter_map(|c| match c {
            '！'..='～' => char::from_u32(c as u32 - FULL_WIDTH_OFFSET),
            '、' => Some(','),
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
            _ => Some(c),
        })
        .map(|c| c.to_ascii_lowercase())
        .collect()
}

/// The items of a list. Nothing between two commas is an empty item, so that it can be refused.
pub(super) fn fields(list: &str) -> impl Iterator<Item = &str> {
    list.trim().split_terminator([',', ';']).flat_map(|part| {
        let gap = part.trim().is_empty().then_some("");
        part.split_whitespace().chain(gap)
    })
}

/// The start of `text`, safe to show in a message.
pub(super) fn excerpt(text: &str) -> String {
    const LIMIT: usize = 24;
    let mut shown: String = text.chars().take(LIMIT).flat_map(char::escape_debug).collect();
    if text.chars().nth(LIMIT).is_some() {
        shown.push('…');
    }
    shown
}
