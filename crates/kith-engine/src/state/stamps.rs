//! When events last fired, for cooldowns and `since`.

use std::collections::{BTreeMap, BTreeSet};

/// Two spawn numbers, 0 standing for nobody, and the hash of the event's name.
pub(crate) type StampKey = (u64, u64, u64);

/// Whether an event's firings are stamped for the world, for each character, and for the first two as a pair.
pub(crate) type Stamped = [bool; 3];

/// About what one stamp takes in both trees.
const STAMP_BYTES: u64 = 96;

#[derive(Clone, Debug, Default)]
pub(crate) struct Stamps {
    ticks: BTreeMap<StampKey, u64>,
    /// The keys that have a second character, with that one first.
    by_second: BTreeSet<StampKey>,
    /// What is stamped for each event that any rules have defined, by the hash of its name. Stamping goes on when the
    /// rules stop asking for it, so that no stamp is out of date when they ask again.
    pub by_name: BTreeMap<u64, Stamped>,
    /// The entries of `by_name` for the events of the rules in force, in their order.
    pub by_event: Vec<Stamped>,
}

impl Stamps {
    pub fn get(&self, key: StampKey) -> Option<u64> {
        self.ticks.get(&key).copied()
    }

    pub fn set(&mut self, (first, second, event): StampKey, tick: u64) {
        if self.ticks.insert((first, second, event), tick).is_none() && second != 0 {
            self.by_second.insert((second, first, event));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (StampKey, u64)> {
        self.ticks.iter().map(|(&key, &tick)| (key, tick))
    }

    /// Gives each event's entries the hash that `renamed` makes of its own.
    pub fn rename(&mut self, renamed: &impl Fn(u64) -> u64) {
        self.by_second.clear();
        for ((first, second, event), tick) in std::mem::take(&mut self.ticks) {
            self.set((first, second, renamed(event)), tick);
        }
        self.by_name = self.by_name.iter().map(|(&event, &stamped)| (renamed(event), stamped)).collect();
    }

    pub fn bytes(&self) -> u64 {
        self.ticks.len() as u64 * STAMP_BYTES
    }

    pub(super) fn forget(&mut self, spawn: u64) {
        let keys = (spawn, 0, 0)..=(spawn, u64::MAX, u64::MAX);
        for ((_, second, event), _) in self.ticks.extract_if(keys.clone(), |_, _| true) {
            self.by_second.remove(&(second, spawn, event));
        }
        for (_, first, event) in self.by_second.extract_if(keys, |_| true) {
            self.ticks.remove(&(first, spawn, event));
        }
    }
}
