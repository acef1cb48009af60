//! A row of numbers, worked on by the processor's vector instructions where it has them.

use std::ops::{Add, Sub};

use wide::{i16x16, i32x8};

/// `16 * N` numbers, called channels. Sums wrap around, so taking a row out undoes putting it in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Channels<const N: usize>([i16x16; N]);

impl<const N: usize> Channels<N> {
    pub(crate) const ZERO: Self = Channels([i16x16::splat(0); N]);

    pub(super) fn from_fn(mut channel: impl FnMut() -> i16) -> Self {
        Channels(std::array::from_fn(|_| i16x16::new(std::array::from_fn(|_| channel()))))
    }

    /// Zero in place of each negative number. Such bends are all that a network adds to a sum.
    #[inline(always)]
    pub(crate) fn rectified(self) -> Self {
        self.zip(Self::ZERO, i16x16::max)
    }

    #[inline(always)]
    pub(crate) fn at_most(self, limit: i16) -> Self {
        self.zip(Channels([i16x16::splat(limit); N]), i16x16::min)
    }

    #[inline(always)]
    pub(crate) fn saturating_add(self, other: Self) -> Self {
        self.zip(other, i16x16::saturating_add)
    }

    /// Divided by 2 to the power of `bits`, and rounded.
    #[inline(always)]
    pub(crate) fn coarser(self, bits: u32) -> Self {
        let half = Channels([i16x16::splat(1 << bits >> 1); N]);
        self.zip(half, |numbers, half| numbers.saturating_add(half) >> bits)
    }

    /// Multiplied by 2 to the power of `bits`.
    #[inline(always)]
    pub(crate) fn finer(self, bits: u32) -> Self {
        Channels(self.0.map(|numbers| numbers << bits))
    }

    /// The sum of the products of all channels, over all the `pairs`.
    #[inline(always)]
    pub(crate) fn dot<const PAIRS: usize>(pairs: [(&Self, &Self); PAIRS]) -> i32 {
        let mut total = i32x8::splat(0);
        for (left, right) in pairs {
            for index in 0..N {
                total += left.0[index].dot(right.0[index]);
            }
        }
        total.reduce_add()
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(i16x16, i16x16) -> i16x16) -> Self {
        for index in 0..N {
            self.0[index] = combine(self.0[index], other.0[index]);
        }
        self
    }
}

impl<const N: usize> Add for Channels<N> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, i16x16::add)
    }
}

impl<const N: usize> Sub for Channels<N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, i16x16::sub)
    }
}
