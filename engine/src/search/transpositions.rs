//! The transposition table: what earlier searches learned, in bounded memory.

use super::position::Move;
use super::score;
use crate::Bound;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// A proved score counts its plies from this position.
    pub(super) score: i32,
    pub(super) bound: Bound,
    pub(super) depth: i32,
    pub(super) best: Option<Move>,
}

impl Entry {
    /// Whether its score, short of a proof, is nearer to the truth than `estimate`.
    pub(super) fn corrects(&self, estimate: i32) -> bool {
        !score::is_proved(self.score)
            && match self.bound {
                Bound::Exact => true,
                Bound::AtLeast => self.score > estimate,
                Bound::AtMost => self.score < estimate,
            }
    }
}

/// A whole key, so that a proof never rests on a partial match, and a packed [`Entry`].
type Slot = [u64; 2];

const NO_MOVE: Move = Move::MAX;

pub(crate) struct TranspositionTable {
    /// The first slot of a pair keeps the deepest entry of this search, the second the latest.
    pairs: Vec<[Slot; 2]>,
    age: u8,
}

impl TranspositionTable {
    /// The memory comes zeroed from the system, so a page costs nothing until it is used.
    pub(crate) fn new(bytes: usize) -> TranspositionTable {
        TranspositionTable {
            pairs: vec![[[0; 2]; 2]; (bytes / size_of::<[Slot; 2]>()).max(1)],
            age: 0,
        }
    }

    /// Lets a new search overwrite the deep entries of earlier ones.
    pub(super) fn grow_older(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    pub(super) fn get(&self, key: u64) -> Option<Entry> {
        let [_, data] = *self.pairs[self.index(key)].iter().find(|slot| slot[0] == key)?;
        let best = (data >> 32) as Move;
        Some(Entry {
            score: i32::from(data as i16),
            depth: depth_of(data),
            best: (best != NO_MOVE).then_some(best),
            bound: match (data >> 40) as u8 {
                0 => Bound::Exact,
                1 => Bound::AtLeast,
                _ => Bound::AtMost,
            },
        })
    }

    pub(super) fn put(&mut self, key: u64, entry: Entry) {
        let data = u64::from(entry.score as u16)
            | u64::from(entry.depth as u16) << 16
            | u64::from(entry.best.unwrap_or(NO_MOVE)) << 32
            | (entry.bound as u64) << 40
            | u64::from(self.age) << 48;
        let index = self.index(key);
        let [deepest, latest] = &mut self.pairs[index];
        let stale = (deepest[1] >> 48) as u8 != self.age;
        let replace = deepest[0] == key || stale || entry.depth >= depth_of(deepest[1]);
        *(if replace { deepest } else { latest }) = [key, data];
    }

    /// A whole word, for a search whose findings are no [`Entry`].
    pub(super) fn note(&self, key: u64) -> Option<u64> {
        let [_, [found, word]] = self.pairs[self.index(key)];
        (found == key).then_some(word)
    }

    pub(super) fn put_note(&mut self, key: u64, word: u64) {
        let index = self.index(key);
        self.pairs[index][1] = [key, word];
    }

    /// Half of the key is enough, and WebAssembly has no multiplication wider than this.
    fn index(&self, key: u64) -> usize {
        ((key >> 32).wrapping_mul(self.pairs.len() as u64) >> 32) as usize
    }
}

fn depth_of(data: u64) -> i32 {
    i32::from((data >> 16) as i16)
}
