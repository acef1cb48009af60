//! Where a cell is on its board, and what people call it.

use super::Variant;

/// Where a mark may stand, counted row by row from the top left: `row * width + column`.
pub type Cell = u8;

impl Variant {
    /// The cell in this column and row, both counted from 0 at the top left, if the board has it.
    pub fn cell_at(self, column: u8, row: u8) -> Option<Cell> {
        (column < self.width() && row < self.height()).then(|| row * self.width() + column)
    }

    /// The inverse of [`cell_at`](Variant::cell_at).
    pub fn column_and_row(self, cell: Cell) -> Option<(u8, u8)> {
        (cell < self.cell_count()).then(|| (cell % self.width(), cell / self.width()))
    }

    /// The letters of the columns, from `a` at the left.
    pub fn column_labels(self) -> impl Iterator<Item = char> {
        ('a'..).take(self.width().into())
    }

    /// The numbers of the rows from the top down, so the last is 1.
    pub fn row_labels(self) -> impl Iterator<Item = u8> {
        (1..=self.height()).rev()
    }

    /// The labels of a cell's column and row, if the board has it: `h8` is the centre of 15x15.
    pub fn cell_name(self, cell: Cell) -> Option<String> {
        let (column, row) = self.column_and_row(cell)?;
        let letter = self.column_labels().nth(column.into())?;
        Some(format!("{letter}{}", self.row_labels().nth(row.into())?))
    }

    /// The inverse of [`cell_name`](Variant::cell_name).
    pub(super) fn cell_named(self, name: &str) -> Option<Cell> {
        let column = self.column_labels().position(|letter| name.starts_with(letter))?;
        let row = self.row_labels().position(|number| name[1..] == number.to_string())?;
        self.cell_at(column as u8, row as u8)
    }
}

/// Where a cell of a square board goes in one of the eight ways of turning or mirroring it.
pub(crate) fn turned(cell: Cell, side: u8, way: u8) -> Cell {
    let mirror = |index: u8, bit: u8| if way & bit == 0 { index } else { side - 1 - index };
    let (column, row) = (mirror(cell % side, 1), mirror(cell / side, 2));
    if way & 4 == 0 { row * side + column } else { column * side + row }
}
