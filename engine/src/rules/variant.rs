use std::fmt;
use std::str::FromStr;

use super::grid::{MAX_SIDE, Shape};
use super::text;

/// Which game is played. Its text form is `classic`, `gomoku`, `ultimate` or `mnk:W,H,K`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variant(pub(super) Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Kind {
    Grid(Shape),
    Ultimate,
}

const NAMED: [(&str, Variant); 3] =
    [("classic", Variant::CLASSIC), ("gomoku", Variant::GOMOKU), ("ultimate", Variant::ULTIMATE)];

impl Variant {
    /// Three in a row on 3x3.
    pub const CLASSIC: Variant = Variant(Kind::Grid(Shape { width: 3, height: 3, run: 3 }));
    /// Five or more in a row on 15x15.
    pub const GOMOKU: Variant = Variant(Kind::Grid(Shape { width: 15, height: 15, run: 5 }));
    /// Nine small boards, where each move picks the opponent's next board.
    pub const ULTIMATE: Variant = Variant(Kind::Ultimate);

    /// How many columns the whole board has.
    pub fn width(self) -> u8 {
        match self.0 {
            Kind::Grid(shape) => shape.width,
            Kind::Ultimate => 9,
        }
    }

    /// How many rows the whole board has.
    pub fn height(self) -> u8 {
        match self.0 {
            Kind::Grid(shape) => shape.height,
            Kind::Ultimate => 9,
        }
    }

    /// Whether it has a name of its own, as opposed to `mnk:W,H,K`.
    pub fn is_named(self) -> bool {
        self.name().is_some()
    }

    pub(crate) fn cell_count(self) -> u8 {
        self.width() * self.height()
    }

    fn name(self) -> Option<&'static str> {
        NAMED.iter().find(|(_, variant)| *variant == self).map(|(name, _)| *name)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.name(), self.0) {
            (None, Kind::Grid(Shape { width, height, run })) => {
                write!(f, "mnk:{width},{height},{run}")
            }
            (name, _) => f.write_str(name.unwrap_or_default()),
        }
    }
}

/// Why a text names no variant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseVariantError(#[from] Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("\"{0}\" is not a variant: use classic, ultimate, gomoku or mnk:W,H,K")]
    Unknown(String),
    #[error("mnk takes three whole numbers, for width, height and how many in a row: mnk:7,6,4")]
    NotThreeNumbers,
    #[error("a board is 3 to {MAX_SIDE} cells each way, not {0}x{1}")]
    Size(u32, u32),
    #[error("a winning line on this board is 3 to {longest} in a row, not {run}")]
    Run { run: u32, longest: u32 },
}

impl FromStr for Variant {
    type Err = ParseVariantError;

    fn from_str(typed: &str) -> Result<Variant, ParseVariantError> {
        let plain = text::plain(typed);
        let plain = plain.trim();
        if let Some((_, variant)) = NAMED.iter().find(|(name, _)| *name == plain) {
            return Ok(*variant);
        }
        match plain.split_once(':') {
            Some((family, numbers)) if family.trim_end() == "mnk" => {
                Ok(Variant(Kind::Grid(parse_shape(numbers)?)))
            }
            _ => Err(Cause::Unknown(text::excerpt(typed)).into()),
        }
    }
}

fn parse_shape(numbers: &str) -> Result<Shape, Cause> {
    let numbers: Result<Vec<u32>, _> = text::fields(numbers).map(str::parse).collect();
    let Ok(&[width, height, run]) = numbers.as_deref() else {
        return Err(Cause::NotThreeNumbers);
    };
    let sides = 3..=u32::from(MAX_SIDE);
    if !sides.contains(&width) || !sides.contains(&height) {
        return Err(Cause::Size(width, height));
    }
    let longest = width.max(height);
    if !(3..=longest).contains(&run) {
        return Err(Cause::Run { run, longest });
    }
    Ok(Shape { width: width as u8, height: height as u8, run: run as u8 })
}
