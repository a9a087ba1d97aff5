//! A table of text that fits a terminal's width.

use std::ops::RangeInclusive;

use super::{fit, width};

const GAP: &str = "  ";
/// The greatest width of one cell.
const MAX_CELL: usize = 28;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

struct Column {
    align: Align,
    /// The two lines of the heading, and then a cell for each row.
    cells: Vec<String>,
    width: usize,
}

/// A table that is built a column at a time, and never grows past a width.
pub struct TextTable {
    columns: Vec<Column>,
    room: usize,
}

impl TextTable {
    pub fn new(width: usize) -> Self {
        Self { columns: Vec::new(), room: width + GAP.len() }
    }

    /// The width that is left for one more column.
    pub fn room(&self) -> usize {
        self.room.saturating_sub(GAP.len())
    }

    /// Adds a column if it fits and leaves a width of `spare`, and returns whether it did.
    pub fn add(&mut self, heading: &str, align: Align, cells: impl IntoIterator<Item = String>, spare: usize) -> bool {
        let column = Column::new(heading, align, cells, 0..=MAX_CELL);
        let fits = column.width + spare <= self.room();
        if fits {
            self.room -= column.width + GAP.len();
            self.columns.push(column);
        }
        fits
    }

    /// Adds a last column, cut to the room that is left.
    pub fn add_rest(&mut self, heading: &str, cells: impl IntoIterator<Item = String>) {
        self.columns.push(Column::new(heading, Align::Left, cells, self.room()..=self.room()));
        self.room = 0;
    }

    /// The one or two lines of headings, and the rows.
    pub fn lines(&self) -> (Vec<String>, Vec<String>) {
        let line = |row: usize| {
            let cells = self.columns.iter().map(|column| {
                let cell = &column.cells[row];
                let padding = " ".repeat(column.width - width(cell));
                if column.align == Align::Left { format!("{cell}{padding}") } else { padding + cell }
            });
            cells.collect::<Vec<_>>().join(GAP).trim_end().to_owned()
        };
        let count = self.columns.iter().map(|column| column.cells.len()).min().unwrap_or(0);
        let headings = (0..count.min(2)).map(line).filter(|heading| !heading.is_empty());
        (headings.collect(), (2..count).map(line).collect())
    }
}

impl Column {
    fn new(
        heading: &str,
        align: Align,
        cells: impl IntoIterator<Item = String>,
        widths: RangeInclusive<usize>,
    ) -> Self {
        let (least, most) = widths.into_inner();
        let mut cells: Vec<_> = cells.into_iter().map(|cell| fit(&cell, most)).collect();
        let widest = cells.iter().map(|cell| width(cell)).fold(least, usize::max);
        // A heading is broken where that makes the column narrowest, if it makes it any narrower.
        let breaks = heading.match_indices(' ').map(|(at, _)| [&heading[..at], &heading[at + 1..]]);
        let lines = [["", heading]]
            .into_iter()
            .chain(breaks)
            .min_by_key(|lines| lines.map(width).into_iter().fold(widest, usize::max));
        cells.splice(0..0, lines.into_iter().flatten().map(|line| fit(line, most)));
        Self { align, width: cells.iter().map(|cell| width(cell)).max().unwrap_or(0), cells }
    }
}
