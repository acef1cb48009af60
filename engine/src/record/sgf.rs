//! The Smart Game Format. Only the main line of a file's first game is read.
//!
//! That line takes the first branch at every fork, so it is all that comes before the first `)`
//! outside a value. No tree is built, and no depth of variations can exhaust the stack.

use std::fmt::Write;

use super::{Cause, Contents, malformed, two_numbers};
use crate::{Game, Mark};

/// `None` if the record is not in this format. Any text may come before it.
pub(super) fn read(record: &str) -> Option<Result<Contents, Cause>> {
    let mut trees = record.match_indices('(').map(|(at, _)| record[at + 1..].trim_start());
    trees.find(|tree| tree.starts_with(';')).map(main_line)
}

fn main_line(mut rest: &str) -> Result<Contents, Cause> {
    let cut_short = || Cause::Malformed("the SGF ends before its closing bracket".to_owned());
    let (mut reader, mut name) = (Reader::default(), String::new());
    loop {
        let at = rest.find(['[', ')']).ok_or_else(cut_short)?;
        if rest[at..].starts_with(')') {
            return reader.finish();
        }
        // A value with no name before it is one more of the last property's.
        if let Some(word) =
            rest[..at].split([';', '(']).next_back().filter(|it| !it.trim().is_empty())
        {
            name = property_name(word.trim());
        }
        let value = value_at_start(&rest[at + 1..]).ok_or_else(cut_short)?;
        reader.note(&name, value.trim())?;
        rest = &rest[at + value.len() + 2..];
    }
}

/// Old files spell names out, as in `AddBlack`, where only the capitals count.
fn property_name(word: &str) -> String {
    if word.len() <= 2 { word.to_ascii_uppercase() } else { word.replace(char::is_lowercase, "") }
}

fn value_at_start(text: &str) -> Option<&str> {
    let mut is_escaped = false;
    let end = text.bytes().position(|byte| {
        let ends = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    })?;
    Some(&text[..end])
}

#[derive(Default)]
struct Reader {
    contents: Contents,
    /// Black's and White's stones that are set up before the first move.
    set_up: [Vec<(u32, u32)>; 2],
    /// `None` is a pass.
    moves: Vec<(Mark, Option<(u32, u32)>)>,
}

impl Reader {
    fn note(&mut self, name: &str, value: &str) -> Result<(), Cause> {
        let point = || point(value).ok_or_else(|| malformed(name, value, "two letters, like hh"));
        let mark = if name.ends_with('B') { Mark::X } else { Mark::O };
        match name {
            "B" | "W" if value.is_empty() || value == "tt" => self.moves.push((mark, None)),
            "B" | "W" => self.moves.push((mark, Some(point()?))),
            "AB" | "AW" if self.moves.is_empty() => self.set_up[mark as usize].push(point()?),
            "AB" | "AW" | "AE" => {
                return Err(Cause::Malformed(format!("{name} changes the board without a move")));
            }
            "SZ" => {
                let size = two_numbers(value, ':').or(value.parse().ok().map(|side| (side, side)));
                self.contents.size = Some(size.ok_or_else(|| malformed(name, value, "a size"))?);
            }
            // Programs made for Go write its rules here, which say nothing of ours.
            "RU" => self.contents.variant = value.parse().ok(),
            _ => {}
        }
        Ok(())
    }

    fn finish(self) -> Result<Contents, Cause> {
        let Reader { mut contents, set_up: [black, white], mut moves } = self;
        if !(white.len()..=white.len() + 1).contains(&black.len()) {
            let cause = "Black must be set up with as many stones as White, or one more";
            return Err(Cause::Malformed(cause.to_owned()));
        }
        for (index, stone) in black.into_iter().enumerate() {
            contents.points.extend([Some(stone), white.get(index).copied()].into_iter().flatten());
        }
        while moves.pop_if(|(_, point)| point.is_none()).is_some() {}
        for (mark, point) in moves {
            let number = contents.points.len() + 1;
            if mark != Mark::BOTH[contents.points.len() % 2] {
                return Err(Cause::OutOfTurn(number));
            }
            let passed = || Cause::Malformed(format!("move {number} is a pass"));
            contents.points.push(point.ok_or_else(passed)?);
        }
        Ok(contents)
    }
}

/// A column and a row, each from `a` at the top left.
fn point(value: &str) -> Option<(u32, u32)> {
    let index = |c: u8| c.is_ascii_alphabetic().then(|| (c.to_ascii_lowercase() - b'a').into());
    let &[column, row] = value.as_bytes() else { return None };
    index(column).zip(index(row))
}

pub(super) fn write(game: &Game) -> String {
    let variant = game.variant();
    let (width, height) = (variant.width(), variant.height());
    let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
    let mut record = format!("(;FF[4]GM[4]CA[UTF-8]SZ[{size}]RU[{variant}]");
    for ((column, row), side) in game.points().zip(['B', 'W'].into_iter().cycle()) {
        let _ = write!(record, ";{side}[{}{}]", char::from(b'a' + column), char::from(b'a' + row));
    }
    record + ")\n"
}
