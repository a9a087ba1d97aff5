//! The names that a society's state is kept under.

use std::sync::Arc;

use crate::base::limits::{MAX_SCORES, MAX_TIERS, PARKED_PER_DEFINED};
use crate::ir::SlotKind;

impl SlotKind {
    /// How many of this kind the rules may define.
    pub fn most_defined(self) -> usize {
        if self == Self::Tier { MAX_SCORES * MAX_TIERS } else { self.section().spec().limit }
    }

    /// How many of this kind may be parked. It keeps every index within 16 bits, however many mods have come and gone.
    pub fn most_parked(self) -> usize {
        if self == Self::Tier { 0 } else { PARKED_PER_DEFINED * self.most_defined() }
    }
}

/// For each kind, the names that the rules define in their order, and then the parked ones in sorted order.
/// Tiers are never parked here, but on the shelf.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SlotNames {
    pub lists: [Vec<Arc<str>>; SlotKind::NAMED.len()],
    /// How many of each list the rules define.
    pub defined: [usize; SlotKind::NAMED.len()],
}

impl SlotNames {
    pub fn of(&self, kind: SlotKind) -> &[Arc<str>] {
        &self.lists[kind as usize]
    }

    pub fn index(&self, kind: SlotKind, name: &str) -> Option<usize> {
        self.of(kind).iter().position(|known| &**known == name)
    }
}
