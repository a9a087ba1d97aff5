//! The order in which things were given, where `at_most` or a tag's `keep` must know the oldest.

use std::collections::BTreeMap;

use crate::base::Owner;

/// A number's bits below the tick in which it was given out.
const TURN_BITS: u32 = 24;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GivenOrder {
    /// By owner and the hash of a name, a number that is higher for what was given later.
    pub entries: BTreeMap<(Owner<u64>, u64), u64>,
    /// The lowest number that has yet to be given out.
    pub next: u64,
}

impl GivenOrder {
    pub fn note(&mut self, owner: Owner<u64>, name: u64, now: u64) {
        let number = self.next.max(now << TURN_BITS);
        self.entries.insert((owner, name), number);
        self.next = number.saturating_add(1);
    }

    /// The tick in which it was given, and its number. What has no entry counts as the oldest.
    pub fn when(&self, owner: Owner<u64>, name: u64) -> (u64, u64) {
        self.entries.get(&(owner, name)).map_or((0, 0), |&number| (number >> TURN_BITS, number))
    }

    /// Drops an owner's entries, but for the names that `stays` accepts.
    pub fn forget(&mut self, owner: Owner<u64>, stays: impl Fn(u64) -> bool) {
        self.entries.extract_if((owner, 0)..=(owner, u64::MAX), |&(_, name), _| !stays(name)).for_each(drop);
    }

    /// About what the entries take.
    pub fn bytes(&self) -> u64 {
        48 * self.entries.len() as u64
    }
}
