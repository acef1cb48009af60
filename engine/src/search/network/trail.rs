//! A network's sums for the positions along the line that the search is on.
//!
//! Many positions are settled without an estimate, so a move does not update the sums. When they are
//! wanted, those of the nearest earlier position are copied, and corrected for what differs.

/// Each entry has the key of its position, and that position's ply.
pub(crate) struct Trail<Sums> {
    entries: Vec<(u64, usize, Sums)>,
    /// The entries after this one are left over from other lines, and are written over.
    top: usize,
}

impl<Sums: Copy> Trail<Sums> {
    pub(crate) fn new(empty: Sums) -> Trail<Sums> {
        Trail { entries: vec![(0, 0, empty)], top: 0 }
    }

    /// The sums of a position. `catch_up` must make them right from those of any other.
    #[inline(always)]
    pub(crate) fn sums(&mut self, key: u64, ply: usize, catch_up: impl FnOnce(&mut Sums)) -> &Sums {
        while self.top > 0 && self.entries[self.top].1 >= ply {
            if self.entries[self.top].0 == key {
                return &self.entries[self.top].2;
            }
            self.top -= 1;
        }
        self.top += 1;
        if self.top == self.entries.len() {
            self.entries.extend_from_within(self.top - 1..);
        } else {
            self.entries.copy_within(self.top - 1..self.top, self.top);
        }
        let entry = &mut self.entries[self.top];
        (entry.0, entry.1) = (key, ply);
        catch_up(&mut entry.2);
        &entry.2
    }
}
