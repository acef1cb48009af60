//! Which lines win.

use super::Mark;

/// Which unbroken lines win on a plain board, where the aim is K in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum WinningRule {
    /// A longer line wins too.
    KOrMore,
    /// A longer line wins for nobody.
    ExactlyK,
    /// A longer line wins only for O, and some cells are forbidden to X. K is five.
    Renju,
}

impl WinningRule {
    /// Whether a line of more than K wins for `mark`.
    pub(crate) fn counts_longer(self, mark: Mark) -> bool {
        match self {
            WinningRule::KOrMore => true,
            WinningRule::ExactlyK => false,
            WinningRule::Renju => mark == Mark::O,
        }
    }

    /// Whether some empty cells may be forbidden to `mark`.
    pub(crate) fn restricts(self, mark: Mark) -> bool {
        self == WinningRule::Renju && mark == Mark::X
    }
}
