//! The names that a society's state is kept under.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::limits::{MAX_SCORES, MAX_TIERS, PARKED_PER_DEFINED};
use crate::ir::{Slot, SlotKind, VarType};
use crate::program::stored_name::StoredName;

impl SlotKind {
    /// The three kinds of attribute, which are the slots that can hold an option.
    pub const ATTRIBUTES: [Self; 3] = [Self::Attribute, Self::WorldAttribute, Self::BondAttribute];

    /// How many of this kind the rules may define.
    pub fn most_defined(self) -> usize {
        if self == Self::Tier { MAX_SCORES * MAX_TIERS } else { self.section().spec().limit }
    }

    /// How many of this kind may be parked. It keeps every index within 16 bits, however many mods have come and gone.
    pub fn most_parked(self) -> usize {
        if self == Self::Tier { 0 } else { PARKED_PER_DEFINED * self.most_defined() }
    }
}

/// For each kind, the [`StoredName`]s that the rules define in their order, and then the parked ones in sorted order.
/// A tier whose name has gone is not listed here, but among the displaced values.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SlotNames {
    pub lists: [Vec<Arc<str>>; SlotKind::NAMED.len()],
    /// How many of each list the rules define.
    pub defined: [usize; SlotKind::NAMED.len()],
    /// The options of each category that a listed attribute has. The number 1 in a cell stands for the first.
    pub options: BTreeMap<Arc<str>, Vec<Arc<str>>>,
}

impl SlotNames {
    pub fn of(&self, kind: SlotKind) -> &[Arc<str>] {
        &self.lists[kind as usize]
    }

    pub fn index(&self, kind: SlotKind, name: &str) -> Option<usize> {
        self.of(kind).iter().position(|known| &**known == name)
    }

    /// Each attribute that has a category, parked ones too, with the name of that category.
    pub fn with_category(&self) -> impl Iterator<Item = (Slot, &str)> {
        SlotKind::ATTRIBUTES.into_iter().flat_map(|kind| {
            let names = self.of(kind).iter().enumerate();
            names.filter_map(move |(index, name)| Some((kind.at(index), StoredName::parse(name).category?)))
        })
    }

    /// Who has an attribute or affix, and whom an affix leads to. `None` is a kind of entity that isn't listed.
    pub fn types(&self, slot: Slot) -> [Option<VarType>; 2] {
        StoredName::parse(&self.of(slot.kind)[slot.index()]).entities.map(|entity| match entity {
            None => Some(VarType::Character),
            Some(entity) => self.index(SlotKind::Entity, entity).map(|index| VarType::Entity(index as u16)),
        })
    }

    /// For each column of attributes, the type of the rows that have it. What it holds for other rows means nothing.
    pub fn attribute_owners(&self) -> Vec<Option<VarType>> {
        (0..self.of(SlotKind::Attribute).len()).map(|index| self.types(SlotKind::Attribute.at(index))[0]).collect()
    }
}
