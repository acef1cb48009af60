//! Tidying what people type, for the readers of variants, moves, records and strengths.

use unicode_normalization::char::decompose_compatible;

/// Lower-case text with ASCII in place of full-width forms, and without invisible characters.
///
/// Full normalisation would do the same for these, and add its tables to the WebAssembly.
pub(crate) fn plain(text: &str) -> String {
    let (mut plain, mut parts) = (String::with_capacity(text.len()), String::new());
    let is_invisible = |c: &char| matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    for typed in text.chars().filter(|c| !is_invisible(c)) {
        parts.clear();
        decompose_compatible(typed, |part| parts.push(if part == '、' { ',' } else { part }));
        if parts.is_ascii() { plain.push_str(&parts) } else { plain.push(typed) }
    }
    plain.make_ascii_lowercase();
    plain
}

/// The items of a list. Nothing between two commas is an empty item, so that it can be refused.
pub(crate) fn fields(list: &str) -> impl Iterator<Item = &str> {
    list.trim().split_terminator([',', ';']).flat_map(|part| {
        let gap = part.trim().is_empty().then_some("");
        part.split_whitespace().chain(gap)
    })
}

/// The start of `text`, safe to show in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LIMIT: usize = 24;
    let mut shown: String = text.chars().take(LIMIT).flat_map(char::escape_debug).collect();
    if text.chars().nth(LIMIT).is_some() {
        shown.push('…');
    }
    shown
}
