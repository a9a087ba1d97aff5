//! Tables: a number for one or two options, or for the traits of one or two characters.

use std::collections::BTreeMap;

use super::expr::Constant;

/// The key `"*"`, and the second key of a table that has only one.
pub(crate) const ANY_KEY: u16 = u16::MAX;

#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    /// The category of each of its one or two keys. `None` is `Trait`, which doesn't mix with categories.
    pub keys: Vec<Option<u16>>,
    /// The cells as they were written. A key is an option's number, a trait's index, or [`ANY_KEY`].
    pub cells: BTreeMap<[u16; 2], Constant>,
    pub same: Option<Constant>,
    pub default: Option<Constant>,
    pub symmetric: bool,
}

impl Table {
    fn cell(&self, [a, b]: [u16; 2]) -> Option<&Constant> {
        self.cells.get(&[a, b]).or_else(|| self.cells.get(&[b, a]).filter(|_| self.symmetric))
    }

    /// What gives the number for these options: one entry, two whose mean it is, or none for 0.
    pub fn entries_for(&self, [a, b]: [u16; 2]) -> [Option<&Constant>; 2] {
        if let Some(exact) = self.cell([a, b]).or(self.same.as_ref().filter(|_| a == b && a != 0)) {
            return [Some(exact), None];
        }
        match [[a, ANY_KEY], [ANY_KEY, b]].map(|keys| self.cell(keys)) {
            both @ [Some(_), Some(_)] if self.symmetric => both,
            [first, second] => [first.or(second).or(self.default.as_ref()), None],
        }
    }

    /// The number for these options. A table with one key takes [`ANY_KEY`] for the second.
    pub fn look_up(&self, options: [u16; 2]) -> f64 {
        match self.entries_for(options) {
            [Some(first), Some(second)] => first.value / 2.0 + second.value / 2.0,
            [only, _] => only.map_or(0.0, |entry| entry.value),
        }
    }

    /// The cells of a table of traits that count. `has(side, trait)` answers for the first or the second character.
    pub fn held_cells(&self, has: impl Fn(usize, usize) -> bool) -> impl Iterator<Item = (&[u16; 2], &Constant)> {
        let holds = move |side: usize, key: u16| key == ANY_KEY || has(side, key.into());
        self.cells
            .iter()
            .filter(move |&(&[a, b], _)| holds(0, a) && holds(1, b) || self.symmetric && holds(1, a) && holds(0, b))
    }
}
