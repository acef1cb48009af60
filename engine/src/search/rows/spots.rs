//! Cells on a grid 16 wide, whatever the board's size, and sets of them.

use std::ops::{BitAnd, BitOr, Not};

use wide::u16x16;

/// `row * 16 + column`.
pub(super) type Spot = u8;

/// Along a row, a column and the two diagonals: (columns, rows) to the next spot.
pub(super) const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Spots([u64; 4]);

impl Spots {
    pub(super) const ALL: Spots = Spots([u64::MAX; 4]);

    /// The spots up to `reach` steps from `centre` along one direction, and `centre` itself.
    pub(super) const fn along(centre: Spot, direction: usize, reach: i32) -> Spots {
        let (across, down) = DIRECTIONS[direction];
        let mut spots = Spots([0; 4]);
        let mut step = -reach;
        while step <= reach {
            spots.add(centre, step * across, step * down);
            step += 1;
        }
        spots
    }

    /// Where a sensible move near `centre` can be: within two steps, or three in a straight line.
    pub(super) fn around(centre: Spot) -> Spots {
        static AROUND: [Spots; 256] = {
            let mut table = [Spots([0; 4]); 256];
            let mut index = 0;
            while index < 256 * 49 {
                let (across, down) = (index % 7 - 3_i32, index / 7 % 7 - 3);
                let straight = across == 0 || down == 0 || across.abs() == down.abs();
                if straight || (across.abs() < 3 && down.abs() < 3) {
                    table[index as usize / 49].add((index / 49) as Spot, across, down);
                }
                index += 1;
            }
            table
        };
        AROUND[usize::from(centre)]
    }

    /// The spots at which two tables differ.
    pub(super) fn differing(left: &[u16; 256], right: &[u16; 256]) -> Spots {
        let (mut same, left, right) = ([0; 4], left.as_chunks().0, right.as_chunks().0);
        for row in 0..16 {
            let bits = u16x16::new(left[row]).simd_eq(u16x16::new(right[row])).to_bitmask();
            same[row / 4] |= u64::from(bits) << (16 * (row % 4));
        }
        !Spots(same)
    }

    const fn add(&mut self, centre: Spot, across: i32, down: i32) {
        let (column, row) = (centre as i32 % 16 + across, centre as i32 / 16 + down);
        if 0 <= column && column < 16 && 0 <= row && row < 16 {
            self.insert((row * 16 + column) as Spot);
        }
    }

    pub(super) const fn insert(&mut self, spot: Spot) {
        self.0[spot as usize / 64] |= 1 << (spot % 64);
    }

    pub(super) fn toggle(&mut self, spot: Spot) {
        self.0[usize::from(spot / 64)] ^= 1 << (spot % 64);
    }

    pub(super) fn contains(self, spot: Spot) -> bool {
        self.0[usize::from(spot / 64)] >> (spot % 64) & 1 == 1
    }

    pub(super) fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Spot> {
        let (mut word, mut index) = (self.0[0], 0);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.0.get(index)?;
            }
            let spot = index as Spot * 64 + word.trailing_zeros() as Spot;
            word &= word - 1;
            Some(spot)
        })
    }
}

impl FromIterator<Spot> for Spots {
    fn from_iter<I: IntoIterator<Item = Spot>>(iter: I) -> Spots {
        let mut spots = Spots::default();
        iter.into_iter().for_each(|spot| spots.insert(spot));
        spots
    }
}

impl BitAnd for Spots {
    type Output = Spots;

    fn bitand(self, other: Spots) -> Spots {
        Spots(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Spots {
    type Output = Spots;

    fn bitor(self, other: Spots) -> Spots {
        Spots(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for Spots {
    type Output = Spots;

    fn not(self) -> Spots {
        Spots(self.0.map(|word| !word))
    }
}
