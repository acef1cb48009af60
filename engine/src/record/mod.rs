//! Records: whole games as programs save them and people paste them.

mod encoding;
mod json;
mod psq;
mod sgf;
mod tree;

pub use tree::GameTree;

use crate::rules::text;
use crate::{Game, ParseVariantError, ReadGameError, Variant};

/// The size of the largest record that is read.
pub const MAX_RECORD_BYTES: usize = 256 << 10;

/// A way of writing a game down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RecordFormat {
    /// A numbered list of cells' names.
    Text,
    /// The Smart Game Format.
    Sgf,
    /// Piskvork's.
    Psq,
}

/// Why a record cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct RecordError(#[from] Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("a record is at most {} KiB", MAX_RECORD_BYTES >> 10)]
    TooLarge,
    #[error("the record is empty")]
    Empty,
    #[error("the record reads differently in different encodings: save it as UTF-8")]
    Encoding,
    #[error("the record is of a {0}x{1} board, and a board is 3 to 15 cells each way")]
    Size(u32, u32),
    #[error("the record is of a {0}x{1} board, and {2} is {w}x{h}", w = .2.width(), h = .2.height())]
    OtherSize(u32, u32, Variant),
    #[error("the record does not say what wins on its {0}x{1} board: give a variant")]
    NoVariant(u32, u32),
    #[error("move {0} is off the board")]
    OffBoard(usize),
    #[error("move {0} is by the side that has just moved, or by White first")]
    OutOfTurn(usize),
    #[error("move {0} has no move before it")]
    Detached(usize),
    #[error("in variation {0}, {1}")]
    InVariation(usize, Box<Cause>),
    #[error("{0}")]
    Malformed(String),
    #[error(transparent)]
    Variant(#[from] ParseVariantError),
    #[error(transparent)]
    Moves(#[from] ReadGameError),
}

impl Cause {
    /// Variations count from 1 in the order that they are written. The main line is 0.
    fn within(self, variation: usize) -> Cause {
        if variation == 0 { self } else { Cause::InVariation(variation, Box::new(self)) }
    }
}

/// How much of a record is read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    MainLine,
    Variations,
}

/// A column and a row, from 0 at the top left.
type Point = (u32, u32);

/// What a record says, before it is played.
#[derive(Default)]
struct Contents {
    variant: Option<Variant>,
    size: Option<(u32, u32)>,
    /// Each with its ply, as in a [`GameTree`].
    points: Vec<(usize, Point)>,
}

impl Game {
    /// Plays the main line of a move list, of SGF, of `.psq`, or of JSON with `variant` and `moves`.
    ///
    /// `variant` is used where the record names none. With neither, a board of 15x15 is Gomoku, and
    /// a move list is `classic` if it can be played so, and else Gomoku.
    pub fn from_record(record: &[u8], variant: Option<Variant>) -> Result<Game, RecordError> {
        Ok(read_bytes(record, variant, Scope::MainLine)?.main_line().clone())
    }

    /// The game as [`from_record`](Game::from_record) reads it back, with no `variant` given.
    pub fn to_record(&self, format: RecordFormat) -> String {
        match format {
            RecordFormat::Text => write_list(self),
            RecordFormat::Sgf => sgf::write(&self.clone().into()),
            RecordFormat::Psq => psq::write(self),
        }
    }
}

fn read_bytes(record: &[u8], variant: Option<Variant>, scope: Scope) -> Result<GameTree, Cause> {
    if record.len() > MAX_RECORD_BYTES {
        return Err(Cause::TooLarge);
    }
    let (likely, other) = encoding::readings(record);
    match (read(&likely, variant, scope), other.map(|text| read(&text, variant, scope))) {
        (Ok(tree), Some(Ok(other))) if tree != other => Err(Cause::Encoding),
        (Ok(tree), _) | (_, Some(Ok(tree))) => Ok(tree),
        (Err(cause), _) => Err(cause),
    }
}

fn read(record: &str, variant: Option<Variant>, scope: Scope) -> Result<GameTree, Cause> {
    let record = record.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\0\x1a".contains(c));
    if record.is_empty() {
        Err(Cause::Empty)
    } else if record.starts_with('{') {
        json::read(record, variant).map(GameTree::from)
    } else if let Some(contents) = sgf::read(record, scope).or_else(|| psq::read(record)) {
        contents?.play(variant)
    } else {
        read_list(record, variant).map(GameTree::from)
    }
}

/// A move list may have a variant's name on a line of its own before it.
fn read_list(record: &str, variant: Option<Variant>) -> Result<Game, Cause> {
    let (first_line, rest) = record.split_once(['\n', '\r']).unwrap_or((record, ""));
    Ok(match (first_line.parse(), variant) {
        (Ok(named), _) => Game::read(named, rest)?,
        (_, Some(variant)) => Game::read(variant, record)?,
        _ => {
            Game::read(Variant::CLASSIC, record).or_else(|_| Game::read(Variant::GOMOKU, record))?
        }
    })
}

fn write_list(game: &Game) -> String {
    let names = game.moves().iter().filter_map(|&cell| game.variant().cell_name(cell));
    let moves: Vec<String> =
        names.zip(1..).map(|(name, number)| format!("{number}. {name}")).collect();
    let list = moves.join(" ") + "\n";
    let needs_no_name = !moves.is_empty() && read_list(&list, None).is_ok_and(|read| read == *game);
    if needs_no_name { list } else { format!("{}\n{list}", game.variant()) }
}

impl Contents {
    fn play(self, asked: Option<Variant>) -> Result<GameTree, Cause> {
        let variant = self.variant_given(asked)?;
        let cell =
            |(column, row): Point| variant.cell_at(column.try_into().ok()?, row.try_into().ok()?);
        GameTree::play(variant, self.points.into_iter().map(|(ply, point)| (ply, cell(point))))
    }

    fn variant_given(&self, asked: Option<Variant>) -> Result<Variant, Cause> {
        let variant = self.variant.or(asked);
        let Some((width, height)) = self.size else {
            return Ok(variant.unwrap_or(Variant::GOMOKU));
        };
        let fits = |it: &Variant| (it.width().into(), it.height().into()) == (width, height);
        match variant {
            _ if ![width, height].iter().all(|side| (3..=15).contains(side)) => {
                Err(Cause::Size(width, height))
            }
            Some(variant) if fits(&variant) => Ok(variant),
            Some(variant) => Err(Cause::OtherSize(width, height, variant)),
            None => ([Variant::CLASSIC, Variant::GOMOKU].into_iter().find(fits))
                .ok_or(Cause::NoVariant(width, height)),
        }
    }
}

/// Two numbers with `between` between them.
fn two_numbers(text: &str, between: char) -> Option<(u32, u32)> {
    let (first, second) = text.split_once(between)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

fn malformed(what: &str, found: &str, expected: &str) -> Cause {
    Cause::Malformed(format!("{what} is \"{}\": expected {expected}", text::excerpt(found)))
}
