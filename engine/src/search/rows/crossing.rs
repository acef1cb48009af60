//! What a cell is worth, given the patterns of the four lines that cross in it.

use std::sync::LazyLock;

use super::pattern::{self, FIVE, FOUR, OPEN_FOUR, OPEN_THREE, PATTERNS, Pattern, THREE};
use super::weights;

/// A cell's four patterns for one side, four bits each.
pub(super) type Crossing = u16;

/// The threat that playing a cell makes, weakest first.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Threat {
    #[default]
    None,
    OpenThree,
    DoubleThree,
    Four,
    /// A four that also makes a three, from which more fours can follow.
    FourPlus,
    FourThree,
    /// An open four, or two fours.
    OpenFour,
    Five,
}

pub(super) const THREATS: usize = 8;

impl Threat {
    pub(super) fn of(mut patterns: [Pattern; 4]) -> Threat {
        patterns.sort_unstable();
        match (patterns[3], patterns[2]) {
            (FIVE, _) => Threat::Five,
            (OPEN_FOUR, _) | (FOUR, FOUR) => Threat::OpenFour,
            (FOUR, OPEN_THREE..) => Threat::FourThree,
            (FOUR, THREE..) => Threat::FourPlus,
            (FOUR, _) => Threat::Four,
            (_, OPEN_THREE..) => Threat::DoubleThree,
            (OPEN_THREE.., _) => Threat::OpenThree,
            _ => Threat::None,
        }
    }
}

#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(super) struct CellValue {
    /// What the cell adds to the estimate when its side is to move, in [`super::SCALE`]ths.
    pub(super) moving: i16,
    /// What it takes away when the other side is.
    pub(super) waiting: i16,
    /// How much its side wants to play it, and the other to spoil it, in [`PRIORITY_STEP`]s.
    pub(super) attack: i8,
    pub(super) defence: i8,
    pub(super) threat: Threat,
}

pub(super) const PRIORITY_STEP: i32 = 4;

pub(super) type CellValues = [CellValue; 1 << 16];

pub(super) fn cell_values() -> &'static CellValues {
    static VALUES: LazyLock<Box<CellValues>> = LazyLock::new(|| {
        let table: Box<[CellValue]> = (0..=Crossing::MAX).map(cell_value).collect();
        table.try_into().ok().expect("the table has one entry for each crossing")
    });
    &VALUES
}

pub(super) fn patterns(crossing: Crossing) -> [Pattern; 4] {
    [0, 1, 2, 3].map(|direction| pattern::at(crossing.into(), direction))
}

/// How many unordered pairs of patterns there are.
pub(super) const PAIRS: usize = PATTERNS * (PATTERNS + 1) / 2;

/// The six pairs among a cell's patterns. Its worth is the sum of their weights.
pub(super) fn pairs(crossing: Crossing) -> [usize; 6] {
    let patterns = patterns(crossing).map(usize::from);
    [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].map(|(a, b)| {
        let (low, high) = (patterns[a].min(patterns[b]), patterns[a].max(patterns[b]));
        high * (high + 1) / 2 + low
    })
}

fn cell_value(crossing: Crossing) -> CellValue {
    if crossing == 0 || patterns(crossing).iter().any(|&pattern| pattern > FIVE) {
        return CellValue::default();
    }
    let pairs = pairs(crossing);
    let sum =
        |weights: &[i16; PAIRS]| pairs.iter().map(|&pair| i32::from(weights[pair])).sum::<i32>();
    let value = |weights| sum(weights).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    let priority = |weights| (sum(weights) / PRIORITY_STEP).clamp(-128, 127) as i8;
    CellValue {
        moving: value(&weights::MOVING),
        waiting: value(&weights::WAITING),
        attack: priority(&weights::ATTACK),
        defence: priority(&weights::DEFENCE),
        threat: Threat::of(patterns(crossing)),
    }
}
