//! Piskvork's format: a heading with the board's size, a line for each move, and then other lines.

use std::fmt::Write;

use super::{Cause, Contents, Point, malformed, two_numbers};
use crate::rules::text;
use crate::{Game, Variant};

/// Begins a line after the moves that names the variant. Piskvork takes it for a player's name.
const VARIANT_LABEL: &str = "variant:";

/// `None` if the record is not in this format.
pub(super) fn read(record: &str) -> Option<Result<Contents, Cause>> {
    let record = text::plain(record);
    let mut lines = record.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let size = lines.next()?.strip_prefix("piskvorky")?.split(',').next()?;
    Some(contents(size, lines))
}

fn contents<'a>(size: &str, lines: impl Iterator<Item = &'a str>) -> Result<Contents, Cause> {
    let bad_size = || malformed("the board's size", size.trim(), "one like 15x15");
    let size = Some(two_numbers(size, 'x').ok_or_else(bad_size)?);
    let (mut contents, mut first_other) = (Contents { size, ..Contents::default() }, None);
    for line in lines {
        let damaged = |line| {
            let what = format!("move {}", contents.points.len() + 1);
            malformed(&what, line, "a column, a row and a time, like 8,8,0")
        };
        match (point(line), first_other) {
            (Some(point), None) => contents.points.push((contents.points.len(), point)),
            // The moves went on, so the line that seemed to end them was one of them.
            (Some(_), Some(other)) => return Err(damaged(other)),
            (None, None) if looks_like_a_move(line) => return Err(damaged(line)),
            (None, _) => first_other = first_other.or(Some(line)),
        }
        if let Some(name) = line.strip_prefix(VARIANT_LABEL) {
            contents.variant = Some(name.parse()?);
        }
    }
    Ok(contents)
}

/// Columns and rows count from 1 at the top left. The time may be missing.
fn point(line: &str) -> Option<Point> {
    let numbers: Vec<i64> = text::fields(line).map(|it| it.parse().ok()).collect::<Option<_>>()?;
    let from_zero = |number: i64| u32::try_from(number.saturating_sub(1)).unwrap_or(u32::MAX);
    match numbers[..] {
        [column, row] | [column, row, _] => Some((from_zero(column), from_zero(row))),
        _ => None,
    }
}

fn looks_like_a_move(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_digit()) && line.contains(',')
}

pub(super) fn write(game: &Game) -> String {
    let variant = game.variant();
    let mut record = format!("Piskvorky {}x{}, 11:11, 0\n", variant.width(), variant.height());
    for (column, row) in game.moves().iter().filter_map(|&cell| variant.column_and_row(cell)) {
        let _ = writeln!(record, "{},{},0", column + 1, row + 1);
    }
    if variant != Variant::GOMOKU {
        let _ = writeln!(record, "{VARIANT_LABEL} {variant}");
    }
    record + "-1\n"
}
