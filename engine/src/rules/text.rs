//! Tidying what people type, for the readers of variants, move lists and strengths.

use unicode_normalization::UnicodeNormalization;

/// Lower-case text with ASCII in place of full-width forms, and without invisible characters.
pub(crate) fn plain(text: &str) -> String {
    text.nfkc()
        .filter_map(|c| match c {
            '、' => Some(','),
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
            _ => Some(c.to_ascii_lowercase()),
        })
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
