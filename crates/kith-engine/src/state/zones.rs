//! Which zones the game has opened onto each other.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use super::position::Position;

#[derive(Clone, Debug, Default)]
pub(crate) struct Zones {
    /// Each pair both ways round.
    open: BTreeSet<(u32, u32)>,
    /// For each zone that is open onto any, the lowest that a row of openings leads to. Made when first needed.
    groups: OnceLock<BTreeMap<u32, u32>>,
}

impl Zones {
    #[inline]
    pub fn any_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// The open pairs, each with its lower zone first, ascending.
    pub fn pairs(&self) -> impl Iterator<Item = (u32, u32)> + '_ {
        self.open.iter().copied().filter(|(a, b)| a < b)
    }

    pub fn count(&self) -> usize {
        self.open.len() / 2
    }

    /// For two different zones.
    pub fn set_open(&mut self, a: u32, b: u32, is_open: bool) {
        for pair in [(a, b), (b, a)] {
            _ = if is_open { self.open.insert(pair) } else { self.open.remove(&pair) };
        }
        self.groups.take();
    }

    pub fn is_open(&self, a: u32, b: u32) -> bool {
        self.open.contains(&(a, b))
    }

    /// A position as it counts from another: in that one's zone, if the two zones are open onto each other.
    #[inline]
    pub fn seen_from(&self, own: Position, other: Position) -> Position {
        let is_open =
            self.any_open() && own.place().zip(other.place()).is_some_and(|(a, b)| self.is_open(a.zone, b.zone));
        if is_open { Position { zone: own.zone, ..other } } else { other }
    }

    /// A position in the one zone that stands for all those which openings join to its own.
    pub(super) fn grouped(&self, position: Position) -> Position {
        let groups = self.groups.get_or_init(|| self.find_groups());
        let group = position.place().and_then(|place| groups.get(&place.zone));
        group.map_or(position, |&zone| Position { zone: zone.into(), ..position })
    }

    fn find_groups(&self) -> BTreeMap<u32, u32> {
        let mut groups = BTreeMap::new();
        for (lowest, _) in self.pairs() {
            let mut waiting = vec![lowest];
            while let Some(zone) = waiting.pop() {
                if let std::collections::btree_map::Entry::Vacant(entry) = groups.entry(zone) {
                    entry.insert(lowest);
                    waiting.extend(self.open.range((zone, 0)..=(zone, u32::MAX)).map(|&(_, next)| next));
                }
            }
        }
        groups
    }
}
