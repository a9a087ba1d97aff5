//! New values that are known while a pass reads, as only one effect writes them. They need no sorting or merging.

use crate::base::Row;

/// The new score of a bond that exists.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DraftScore {
    pub owner: Row,
    pub score: u16,
    /// Of the bond in its owner's records.
    pub offset: usize,
    pub value: f64,
}

/// The column that will replace an attribute's. It is held as far as anything has been written, and the rest is
/// copied from the old one when needed.
#[derive(Debug, Default)]
pub(crate) struct DraftColumn {
    pub attribute: usize,
    cells: Vec<f64>,
    /// Used in place of `cells` where few rows are written.
    single_cells: Vec<(Row, f64)>,
}

impl DraftColumn {
    /// Empties it for a column of this length.
    pub fn restart(&mut self, attribute: usize, length: usize) {
        self.attribute = attribute;
        self.cells.clear();
        self.cells.reserve_exact(length);
        self.single_cells.clear();
    }

    /// Sets single cells, without a copy of the column. A draft is written in this way alone, or never.
    #[inline]
    pub fn set(&mut self, cells: impl IntoIterator<Item = (Row, f64)>) {
        self.single_cells.extend(cells);
    }

    /// The first `length` cells at least.
    pub fn up_to(&mut self, old: &[f64], length: usize) -> &mut [f64] {
        self.cells.extend_from_slice(old.get(self.cells.len()..length).unwrap_or_default());
        &mut self.cells
    }

    /// Sets the cells from `first` on, which nothing has written yet. If they stay as they are, nothing is copied.
    #[cfg_attr(small_build, optimize(speed))]
    pub fn replace(&mut self, old: &[f64], first: usize, values: &[f64]) {
        let differing =
            values.iter().zip(&old[first..]).fold(0, |bits, (new, old)| bits | new.to_bits() ^ old.to_bits());
        if differing == 0 {
            return;
        }
        if self.up_to(old, first).len() == first {
            self.cells.extend_from_slice(values);
        } else {
            self.up_to(old, first + values.len())[first..][..values.len()].copy_from_slice(values);
        }
    }

    /// Takes the column's place, and returns whether anything was written.
    pub fn land(&mut self, column: &mut Vec<f64>) -> bool {
        let is_written = !self.cells.is_empty();
        if is_written {
            self.up_to(column, column.len());
            std::mem::swap(column, &mut self.cells);
        }
        self.single_cells.iter().for_each(|&(row, value)| column[row as usize] = value);
        is_written || !self.single_cells.is_empty()
    }
}
