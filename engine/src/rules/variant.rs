use std::fmt;
use std::str::FromStr;

use super::grid::{MAX_SIDE, Shape};
use super::opening::OpeningRule;
use super::{WinningRule, text};

/// Which game is played. Its text form is a name such as `classic`, or `mnk:W,H,K`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variant {
    pub(super) layout: Layout,
    pub(super) opening: OpeningRule,
}

/// The board, with its winning rule. Ultimate has only one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Layout {
    Grid(Shape),
    Ultimate,
}

const NAMED: [(&str, Variant); 6] = [
    ("classic", Variant::CLASSIC),
    ("gomoku", Variant::GOMOKU),
    ("ultimate", Variant::ULTIMATE),
    ("standard", Variant::STANDARD),
    ("swap2", Variant::SWAP2),
    ("renju", Variant::RENJU),
];

/// What else people call them.
const ALIASES: [(&str, Variant); 7] = [
    ("3x3", Variant::CLASSIC),
    ("井字棋", Variant::CLASSIC),
    ("15x15", Variant::GOMOKU),
    ("freestyle", Variant::GOMOKU),
    ("五子棋", Variant::GOMOKU),
    ("连珠", Variant::RENJU),
    ("终极井字棋", Variant::ULTIMATE),
];

impl Variant {
    /// Three in a row on 3x3.
    pub const CLASSIC: Variant = Variant::mnk(3, 3, 3);
    /// Five or more in a row on 15x15.
    pub const GOMOKU: Variant = Variant::mnk(15, 15, 5);
    /// Exactly five in a row on 15x15.
    pub const STANDARD: Variant = Variant::grid(15, 15, 5, WinningRule::ExactlyK);
    /// `STANDARD`, where one player places the first stones and the other chooses a side.
    pub const SWAP2: Variant = Variant { opening: OpeningRule::Swap2, ..Variant::STANDARD };
    /// Five in a row on 15x15, where X may not make six, two fours or two open threes.
    pub const RENJU: Variant = Variant::grid(15, 15, 5, WinningRule::Renju);
    /// Nine small boards, where each move picks the opponent's next board.
    pub const ULTIMATE: Variant = Variant { layout: Layout::Ultimate, opening: OpeningRule::Free };

    const fn mnk(width: u8, height: u8, run: u8) -> Variant {
        Variant::grid(width, height, run, WinningRule::KOrMore)
    }

    /// Only tests, which need small boards, may make one that has neither a name nor `KOrMore`.
    pub(crate) const fn grid(width: u8, height: u8, run: u8, winning: WinningRule) -> Variant {
        let shape = Shape { width, height, run, winning };
        Variant { layout: Layout::Grid(shape), opening: OpeningRule::Free }
    }

    /// How many columns the whole board has.
    pub fn width(self) -> u8 {
        match self.layout {
            Layout::Grid(shape) => shape.width,
            Layout::Ultimate => 9,
        }
    }

    /// How many rows the whole board has.
    pub fn height(self) -> u8 {
        match self.layout {
            Layout::Grid(shape) => shape.height,
            Layout::Ultimate => 9,
        }
    }

    /// How many in a row win; in Ultimate, small boards.
    pub fn run(self) -> u8 {
        match self.layout {
            Layout::Grid(shape) => shape.run,
            Layout::Ultimate => 3,
        }
    }

    /// Those that have a name of their own.
    pub fn named() -> impl Iterator<Item = Variant> {
        NAMED.into_iter().map(|(_, variant)| variant)
    }

    /// Whether it has a name of its own, as opposed to `mnk:W,H,K`.
    pub fn is_named(self) -> bool {
        self.name().is_some()
    }

    pub(crate) fn cell_count(self) -> u8 {
        self.width() * self.height()
    }

    /// A number that no other variant has, from which the search's hashes start.
    ///
    /// Each field is named here, so that a new one does not compile until it is counted in. Bits 32
    /// to 47 are the same for all plain boards: the search numbers its stones there.
    pub(crate) fn code(self) -> u64 {
        let Variant { layout, opening } = self;
        let board = match layout {
            Layout::Grid(Shape { width, height, run, winning }) => {
                u64::from_le_bytes([winning as u8, width, height, run, 0, 0, 0, 0])
            }
            Layout::Ultimate => u64::MAX,
        };
        board ^ (opening as u64) << 56
    }

    /// Every variant that has a text form.
    #[cfg(test)]
    pub(crate) fn all() -> std::collections::BTreeSet<Variant> {
        let sizes = || 3..=MAX_SIDE;
        let boards = sizes().flat_map(|width| sizes().map(move |height| (width, height)));
        boards
            .flat_map(|(w, h)| (3..=w.max(h)).map(move |run| Variant::mnk(w, h, run)))
            .chain(Variant::named())
            .collect()
    }

    fn name(self) -> Option<&'static str> {
        NAMED.iter().find(|(_, variant)| *variant == self).map(|(name, _)| *name)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.name(), self.layout, self.opening) {
            (
                None,
                Layout::Grid(Shape { width, height, run, winning: WinningRule::KOrMore }),
                OpeningRule::Free,
            ) => write!(f, "mnk:{width},{height},{run}"),
            (None, ..) => unreachable!("every other variant has a name"),
            (Some(name), ..) => f.write_str(name),
        }
    }
}

/// Why a text names no variant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseVariantError(#[from] Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error(
        "\"{0}\" is not a variant: use classic, ultimate, gomoku, standard, swap2, renju or mnk:W,H,K"
    )]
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
        let plain = text::plain(typed).replace(['×', '*'], "x");
        let plain = plain.trim();
        if let Some((_, variant)) = NAMED.iter().chain(&ALIASES).find(|(name, _)| *name == plain) {
            return Ok(*variant);
        }
        match plain.split_once(':') {
            Some((family, numbers)) if family.trim_end() == "mnk" => {
                Ok(parse_mnk(&numbers.replace('x', ","))?)
            }
            _ => Err(Cause::Unknown(text::excerpt(typed)).into()),
        }
    }
}

fn parse_mnk(numbers: &str) -> Result<Variant, Cause> {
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
    Ok(Variant::mnk(width as u8, height as u8, run as u8))
}
