//! The two sides, as the server stores them. The protocol has its own, so that a change on the
//! wire can never change what is on disk.

use std::ops::{Index, IndexMut};

use noughts_engine as engine;
use noughts_protocol as wire;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mark {
    X,
    O,
}

impl Mark {
    pub(crate) const BOTH: [Mark; 2] = [Mark::X, Mark::O];

    pub(crate) fn other(self) -> Mark {
        if self == Mark::X { Mark::O } else { Mark::X }
    }
}

macro_rules! convert_marks {
    ($($from:ty => $to:ty),*) => {$(
        impl From<$from> for $to {
            fn from(mark: $from) -> $to {
                if mark == <$from>::X { <$to>::X } else { <$to>::O }
            }
        }
    )*};
}

convert_marks!(engine::Mark => Mark, Mark => engine::Mark, Mark => wire::Mark);

impl From<Mark> for wire::Role {
    fn from(mark: Mark) -> wire::Role {
        if mark == Mark::X { wire::Role::X } else { wire::Role::O }
    }
}

/// One value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ByMark<T> {
    pub x: T,
    pub o: T,
}

impl<T> ByMark<T> {
    pub(crate) fn from_fn(mut value: impl FnMut(Mark) -> T) -> Self {
        ByMark { x: value(Mark::X), o: value(Mark::O) }
    }

    pub(crate) fn swapped(self) -> Self {
        ByMark { x: self.o, o: self.x }
    }
}

impl<T> ByMark<Option<T>> {
    pub(crate) fn both(self) -> Option<ByMark<T>> {
        Some(ByMark { x: self.x?, o: self.o? })
    }
}

impl<T> Index<Mark> for ByMark<T> {
    type Output = T;

    fn index(&self, mark: Mark) -> &T {
        if mark == Mark::X { &self.x } else { &self.o }
    }
}

impl<T> IndexMut<Mark> for ByMark<T> {
    fn index_mut(&mut self, mark: Mark) -> &mut T {
        if mark == Mark::X { &mut self.x } else { &mut self.o }
    }
}
