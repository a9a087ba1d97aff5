//! The slots of which one owner may have only so many: affixes with `at_most`, and the members of tags with `keep`.

use std::collections::BTreeMap;

use crate::base::hash_name;
use crate::ir::{Definitions, Slot, SlotKind};

#[derive(Debug)]
pub(crate) struct Bounded(BTreeMap<Slot, BoundedSlot>);

#[derive(Debug)]
pub(crate) struct BoundedSlot {
    /// Of its name, which the order of giving goes by.
    pub hash: u64,
    /// Its tags that have a `keep`. An affix has none.
    pub tags: Vec<usize>,
}

impl Bounded {
    pub fn new(rules: &Definitions) -> Self {
        let affixes = rules.affixes.iter().enumerate().filter(|(_, affix)| affix.def.at_most.is_some());
        let tags = rules.tags.iter().enumerate().filter(|(_, tag)| tag.def.keep.is_some());
        let members = tags.flat_map(|(index, tag)| tag.def.members.iter().map(move |&slot| (slot, Some(index))));
        let mut slots = BTreeMap::new();
        for (slot, tag) in affixes.map(|(index, _)| (SlotKind::Affix.at(index), None)).chain(members) {
            let hash = rules.info(slot).map_or(0, |info| hash_name(&info.name));
            slots.entry(slot).or_insert(BoundedSlot { hash, tags: Vec::new() }).tags.extend(tag);
        }
        Self(slots)
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> Option<&BoundedSlot> {
        if self.0.is_empty() { None } else { self.0.get(&slot) }
    }
}
