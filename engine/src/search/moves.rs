use super::position::Move;

/// The move lists of every position on the current line, end to end in one allocation.
///
/// An entry is a priority above a move in the low byte, so that entries compare as numbers.
#[derive(Default)]
pub(crate) struct Moves(Vec<i32>);

impl Moves {
    pub(super) fn push(&mut self, mv: Move, priority: i32) {
        self.0.push(priority << 8 | i32::from(mv));
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    /// Raises the priority of the moves from `start` on.
    pub(super) fn favour(&mut self, start: usize, bonus: impl Fn(Move) -> i32) {
        for entry in &mut self.0[start..] {
            *entry += bonus(*entry as Move) << 8;
        }
    }

    /// Removes the best move from `start` on. Most lists are cut off early, so none is sorted.
    pub(super) fn pop_best(&mut self, start: usize) -> Option<(Move, i32)> {
        let list = &self.0[start..];
        let best = list.iter().copied().max()?;
        let index = list.iter().position(|&entry| entry == best)?;
        self.0.swap_remove(start + index);
        Some((best as Move, best >> 8))
    }
}
