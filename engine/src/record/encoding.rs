//! From bytes to text, without the tables of old encodings.
//!
//! Moves are written in ASCII or its full-width forms, and names and comments are not kept. So
//! other characters need only be told apart: in GBK, Big5 and Shift JIS the second byte of one can
//! be a `]` or a `\`, which would end or escape an SGF value.

use std::borrow::Cow;
use std::char::REPLACEMENT_CHARACTER;

/// The likeliest text, and another if the bytes are in an old encoding that they do not name.
pub(super) fn readings(bytes: &[u8]) -> (Cow<'_, str>, Option<String>) {
    match bytes {
        [0xff, 0xfe, ..] | [1..=0xff, 0, _, 0, ..] | [1..=0xff, 0] => {
            (utf16(bytes, u16::from_le_bytes), None)
        }
        [0xfe, 0xff, ..] | [0, 1..=0xff, ..] => (utf16(bytes, u16::from_be_bytes), None),
        _ => {
            if let Ok(text) = str::from_utf8(bytes) {
                return (text.into(), None);
            }
            let single: String = bytes.iter().copied().map(char::from).collect();
            let lower = single.to_ascii_lowercase();
            let names =
                |labels: &[&str]| labels.iter().any(|it| lower.contains(&format!("ca[{it}")));
            if names(&["iso", "latin", "windows-125", "cp125"]) {
                (single.into(), None)
            } else {
                (double_byte(bytes).into(), (!names(&["gb", "big5", "shift"])).then_some(single))
            }
        }
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Cow<'static, str> {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    char::decode_utf16(units).map(|c| c.unwrap_or(REPLACEMENT_CHARACTER)).collect()
}

/// Knows GBK's punctuation and full-width ASCII, and replaces every other character.
fn double_byte(mut bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    loop {
        let (character, length) = match *bytes {
            [] => return text,
            [byte @ 0..0x80, ..] => (byte.into(), 1),
            [0xa3, byte @ 0xa1..=0xfe, ..] => ((byte - 0x80).into(), 2),
            [0xa1, 0xa1, ..] => (' ', 2),
            [0xa1, 0xa2, ..] => (',', 2),
            [_, 0x40..=0xff, ..] => (REPLACEMENT_CHARACTER, 2),
            _ => (REPLACEMENT_CHARACTER, 1),
        };
        text.push(character);
        bytes = &bytes[length..];
    }
}
