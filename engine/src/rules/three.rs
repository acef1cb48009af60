//! A 3x3 board as nine bits: the classic game, a small board of Ultimate, or its board of boards.

/// Every cell.
pub(crate) const FULL: u16 = 0o777;

/// The eight winning lines. One octal digit is one row.
pub(crate) const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// For each set of marks, the cells that would complete a line.
static COMPLETING: [u16; 512] = {
    let mut table = [0; 512];
    let mut index = 0;
    while index < 512 * LINES.len() {
        let marks = index / LINES.len();
        let missing = LINES[index % LINES.len()] & !(marks as u16);
        match missing.count_ones() {
            0 => table[marks] |= HAS_LINE,
            1 => table[marks] |= missing,
            _ => {}
        }
        index += 1;
    }
    table
};
const HAS_LINE: u16 = 1 << 15;

pub(crate) fn has_line(marks: u16) -> bool {
    COMPLETING[usize::from(marks & FULL)] & HAS_LINE != 0
}

/// The cells, free or not, that would give `marks` a line.
pub(crate) fn completing(marks: u16) -> u16 {
    COMPLETING[usize::from(marks & FULL)] & FULL
}

/// The positions of the set bits, lowest first.
pub(crate) fn cells(bits: impl Into<u32>) -> impl Iterator<Item = u8> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let cell = (bits != 0).then(|| bits.trailing_zeros() as u8);
        bits &= bits.wrapping_sub(1);
        cell
    })
}

/// How many different values [`index`] has.
pub(crate) const POSITIONS: usize = 19_683;

/// Numbers a position by reading its cells as digits in base three.
pub(crate) fn index(first: u16, second: u16) -> usize {
    static TERNARY: [u16; 512] = {
        let mut table = [0; 512];
        let mut bits = 1;
        while bits < 512 {
            table[bits] = table[bits / 2] * 3 + (bits % 2) as u16;
            bits += 1;
        }
        table
    };
    usize::from(TERNARY[usize::from(first & FULL)] + 2 * TERNARY[usize::from(second & FULL)])
}
