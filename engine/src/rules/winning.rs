//! Which lines win.

/// Which unbroken lines win on a plain board, where the aim is K in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum WinningRule {
    /// A longer line wins too.
    KOrMore,
}

impl WinningRule {
    /// Whether a line of `length` marks wins, where K is `run`.
    pub(crate) fn is_met(self, length: usize, run: u8) -> bool {
        match self {
            WinningRule::KOrMore => length >= usize::from(run),
        }
    }
}
