//! Columns of text.

use super::{fit, width};

const GAP: &str = "  ";
/// Columns that one cell may take.
const MAX_CELL: usize = 28;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

struct Column {
    align: Align,
    /// The heading comes first.
    cells: Vec<String>,
    width: usize,
}

/// A table that is built a column at a time, and never grows past a width.
pub struct Table {
    columns: Vec<Column>,
    room: usize,
}

impl Table {
    pub fn new(width: usize) -> Self {
        Self { columns: Vec::new(), room: width + GAP.len() }
    }

    /// The columns of text that one more column could take.
    pub fn room(&self) -> usize {
        self.room.saturating_sub(GAP.len())
    }

    /// Adds a column if it fits with `spare` columns of text left over, and tells whether it did.
    pub fn add(&mut self, heading: &str, align: Align, cells: impl IntoIterator<Item = String>, spare: usize) -> bool {
        let column = Column::new(heading, align, cells, MAX_CELL);
        let fits = column.width + spare <= self.room();
        if fits {
            self.room -= column.width + GAP.len();
            self.columns.push(column);
        }
        fits
    }

    /// Adds a last column, cut to the room that is left.
    pub fn add_rest(&mut self, heading: &str, cells: impl IntoIterator<Item = String>) {
        self.columns.push(Column::new(heading, Align::Left, cells, self.room()));
        self.room = 0;
    }

    /// The headings, and then each row.
    pub fn lines(&self) -> Vec<String> {
        let line = |row: usize| {
            let cells = self.columns.iter().map(|column| {
                let cell = &column.cells[row];
                let padding = " ".repeat(column.width - width(cell));
                if column.align == Align::Left { format!("{cell}{padding}") } else { padding + cell }
            });
            cells.collect::<Vec<_>>().join(GAP).trim_end().to_owned()
        };
        (0..self.columns.iter().map(|column| column.cells.len()).min().unwrap_or(0)).map(line).collect()
    }
}

impl Column {
    fn new(heading: &str, align: Align, cells: impl IntoIterator<Item = String>, most: usize) -> Self {
        let cells: Vec<_> = [heading.to_owned()].into_iter().chain(cells).map(|cell| fit(&cell, most)).collect();
        Self { align, width: cells.iter().map(|cell| width(cell)).max().unwrap_or(0), cells }
    }
}
