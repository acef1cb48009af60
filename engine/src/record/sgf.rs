//! The Smart Game Format. Only a file's first game is read.
//!
//! Its main line takes the first branch at every fork, so it is all that comes before the first `)`
//! outside a value. Nothing here recurses, so no depth of variations can exhaust the stack.

use std::fmt::Write;

use super::{Cause, Contents, GameTree, Point, Scope, malformed, two_numbers};
use crate::Mark;

/// Far more than a game needs, even with a bracket round every move.
const MAX_DEPTH: usize = 1000;
/// With all variations. A page must draw and store them at every move.
const MAX_MOVES: usize = 10_000;

/// `None` if the record is not in this format. Any text may come before it.
pub(super) fn read(record: &str, scope: Scope) -> Option<Result<Contents, Cause>> {
    let mut trees = record.match_indices('(').map(|(at, _)| record[at + 1..].trim_start());
    trees.find(|tree| tree.starts_with(';')).map(|tree| first_game(tree, scope))
}

fn first_game(mut rest: &str, scope: Scope) -> Result<Contents, Cause> {
    let cut_short = || Cause::Malformed("the SGF ends before its closing bracket".to_owned());
    let (mut reader, mut name) = (Reader::default(), String::new());
    loop {
        let at = rest.find(['[', '(', ')']).ok_or_else(cut_short)?;
        let (before, bracket) = (&rest[..at], rest.as_bytes()[at]);
        rest = &rest[at + 1..];
        match bracket {
            b'(' => reader.open_branch()?,
            b')' => {
                reader.place_set_up()?;
                match reader.forks.pop() {
                    Some(fork) if scope == Scope::Variations => reader.go_back_to(fork),
                    _ => return Ok(reader.contents),
                }
            }
            _ => {
                // A value with no name before it is one more of the last property's.
                let word = before.rsplit(';').next().unwrap_or_default().trim();
                if !word.is_empty() {
                    name = property_name(word);
                }
                let value = value_at_start(rest).ok_or_else(cut_short)?;
                reader.note(&name, value.trim()).map_err(|cause| cause.within(reader.variation))?;
                rest = &rest[value.len() + 1..];
            }
        }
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

/// A place in the tree.
#[derive(Clone, Copy, Default)]
struct Place {
    /// How many moves lead to it, not counting the stones that are set up.
    moves: usize,
    /// Whether a pass came after them. Some programs end a game with one.
    has_passed: bool,
}

#[derive(Default)]
struct Reader {
    contents: Contents,
    /// Black's and White's stones that are set up before the first move.
    set_up: [Vec<Point>; 2],
    /// How many those were, once they have been placed.
    placed: Option<usize>,
    here: Place,
    /// Where each branch that is still open began.
    forks: Vec<Place>,
    variation: usize,
    has_closed_branch: bool,
}

impl Reader {
    fn note(&mut self, name: &str, value: &str) -> Result<(), Cause> {
        let point = || point(value).ok_or_else(|| malformed(name, value, "two letters, like hh"));
        let mark = if name.ends_with('B') { Mark::X } else { Mark::O };
        match name {
            "B" | "W" if value.is_empty() || value == "tt" => self.here.has_passed = true,
            "B" | "W" => self.play(mark, point()?)?,
            "AB" | "AW" if self.placed.is_none() => self.set_up[mark as usize].push(point()?),
            "AB" | "AW" | "AE" => {
                return Err(Cause::Malformed(format!("{name} changes the board without a move")));
            }
            _ if self.variation > 0 => {}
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

    fn play(&mut self, mark: Mark, point: Point) -> Result<(), Cause> {
        let ply = self.place_set_up()? + self.here.moves;
        if self.here.has_passed {
            return Err(Cause::Malformed(format!("move {} is a pass", ply + 1)));
        }
        if mark != Mark::of_ply(ply) {
            return Err(Cause::OutOfTurn(ply + 1));
        }
        if self.contents.points.len() >= MAX_MOVES {
            return Err(Cause::Malformed(format!("the SGF has more than {MAX_MOVES} moves")));
        }
        self.contents.points.push((ply, point));
        self.here.moves += 1;
        Ok(())
    }

    /// Turns the stones that are set up into the first moves, once, and counts them.
    fn place_set_up(&mut self) -> Result<usize, Cause> {
        if let Some(count) = self.placed {
            return Ok(count);
        }
        let [black, white] = &self.set_up;
        if !(white.len()..=white.len() + 1).contains(&black.len()) {
            let cause = "Black must be set up with as many stones as White, or one more";
            return Err(Cause::Malformed(cause.to_owned()));
        }
        let count = black.len() + white.len();
        self.contents.points = (0..count).map(|ply| (ply, self.set_up[ply % 2][ply / 2])).collect();
        Ok(*self.placed.insert(count))
    }

    fn open_branch(&mut self) -> Result<(), Cause> {
        if self.forks.len() == MAX_DEPTH {
            return Err(Cause::Malformed(format!(
                "the SGF is more than {MAX_DEPTH} branches deep"
            )));
        }
        self.variation += usize::from(std::mem::take(&mut self.has_closed_branch));
        self.forks.push(self.here);
        Ok(())
    }

    fn go_back_to(&mut self, fork: Place) {
        self.here = fork;
        self.has_closed_branch = true;
    }
}

/// A column and a row, each from `a` at the top left.
fn point(value: &str) -> Option<Point> {
    let index = |c: u8| c.is_ascii_alphabetic().then(|| (c.to_ascii_lowercase() - b'a').into());
    let &[column, row] = value.as_bytes() else { return None };
    index(column).zip(index(row))
}

pub(super) fn write(tree: &GameTree) -> String {
    let variant = tree.main_line().variant();
    let (width, height) = (variant.width(), variant.height());
    let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
    let mut record = format!("(;FF[4]GM[4]CA[UTF-8]SZ[{size}]RU[{variant}]");
    // The ply at which each branch that is still open began.
    let mut forks: Vec<usize> = Vec::new();
    for (&(ply, cell), has_rival) in tree.moves().iter().zip(later_rivals(tree)) {
        let mut is_branch = has_rival;
        while forks.pop_if(|fork| *fork >= ply).is_some() {
            record.push(')');
            is_branch = true;
        }
        if is_branch {
            record.push_str("\n(");
            forks.push(ply);
        }
        let (column, row) = variant.column_and_row(cell).unwrap_or_default();
        let [column, row] = [column, row].map(|index| char::from(b'a' + index));
        let _ = write!(record, ";{}[{column}{row}]", ['B', 'W'][ply % 2]);
    }
    record + &")".repeat(forks.len()) + ")\n"
}

/// For each move, whether another is listed later for the same position.
fn later_rivals(tree: &GameTree) -> Vec<bool> {
    let mut rivals = vec![false; tree.moves().len()];
    // The index of each move of the line so far.
    let mut line: Vec<usize> = Vec::new();
    for (index, &(ply, _)) in tree.moves().iter().enumerate() {
        if let Some(&earlier) = line.get(ply) {
            rivals[earlier] = true;
        }
        line.truncate(ply);
        line.push(index);
    }
    rivals
}
