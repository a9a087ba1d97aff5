//! Who is how far from whom.
//!
//! The spatial indexes know only whole zones. While any zones are open onto each other, the grid takes each joined group
//! of them as one, and its answers are checked against the openings.

use super::State;
use super::headcount::Headcount;
use super::position::{OnMap, Position};
use super::residents::Neighbours;
use crate::base::Row;
use crate::ir::Neighbourhood;

impl State {
    /// The positions of two rows, to be measured against each other.
    #[inline]
    pub fn positions(&self, own: Row, other: Row) -> (Position, Position) {
        let [own, other] = [own, other].map(|row| self.characters.position[row as usize]);
        (own, self.zones.seen_from(own, other))
    }

    /// The positions that the grid is made of.
    #[inline]
    fn indexed(&self) -> OnMap<'_> {
        let map = self.characters.on_map();
        if self.zones.any_open() {
            OnMap { positions: self.cache.grouped(map.positions, &self.zones), ..map }
        } else {
            map
        }
    }

    /// The quick way to count within this shape, if the shape and the map allow it.
    #[inline]
    pub fn headcount(&self, shape: &Neighbourhood) -> Option<&Headcount> {
        let is_possible = !(shape.strips.is_empty() || self.zones.any_open());
        is_possible.then(|| self.cache.headcount(&self.characters)).filter(|heads| heads.can_count())
    }

    /// Likewise the quick way to list.
    #[inline]
    pub fn neighbours<'a>(&'a self, shape: &'a Neighbourhood) -> Option<Neighbours<'a>> {
        Some(Neighbours { heads: self.headcount(shape)?, residents: self.cache.residents(&self.characters), shape })
    }

    /// Fills an empty list with the others within a shape around a character, ascending. Returns how many more it had
    /// to look at.
    #[inline]
    pub fn gather(&self, row: Row, shape: &Neighbourhood, found: &mut Vec<Row>) -> usize {
        if let Some(neighbours) = self.neighbours(shape) {
            neighbours.gather(row, found);
            return 0;
        }
        let map = self.indexed();
        self.cache.grid(map).gather(map.positions, row, shape, found);
        let looked_at = found.len();
        if self.zones.any_open() {
            found.retain(|&other| matches!(self.positions(row, other), (own, other) if own.zone == other.zone));
        }
        looked_at - found.len()
    }

    /// How many others are within a shape around a character, as if every zone in a joined group were open onto each other.
    #[inline]
    pub fn count_in_grid(&self, row: Row, shape: &Neighbourhood) -> usize {
        let map = self.indexed();
        self.cache.grid(map).count(map.positions, row, shape)
    }
}
