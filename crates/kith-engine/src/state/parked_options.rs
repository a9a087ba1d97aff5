//! The options that attributes held until those options left the rules.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::displaced::Displacement;
use super::{State, record};
use crate::base::Owner;
use crate::ir::{Section, Slot, SlotKind};

/// What an attribute holds while its option is parked. It reads as `none`. No write stores -0, so any write, even of
/// `none`, shows that the option is no longer wanted back.
pub(crate) const PARKED: f64 = -0.0;

pub(crate) fn is_parked(value: f64) -> bool {
    value.to_bits() == PARKED.to_bits()
}

/// The spawn numbers of an attribute's owner, and the attribute's stored name.
pub(crate) type CellName = (Owner<u64>, Arc<str>);

/// The name of each parked option. An entry whose attribute has been written since means nothing.
pub(crate) type ParkedOptions = BTreeMap<CellName, Arc<str>>;

impl State {
    /// The parked options that can still return. One that a reload has displaced can, if that reload is undone.
    pub fn waiting_options(&self) -> impl Iterator<Item = (&CellName, &Arc<str>)> {
        let displaced = self.displaced.iter().filter(|item| {
            matches!(item.what, Displacement::Number { was, .. } if is_parked(was)) && item.rows(self).is_some()
        });
        let displaced: BTreeSet<CellName> = displaced.map(|item| (item.owner, item.name.clone())).collect();
        self.parked_options
            .iter()
            .filter(move |(cell, _)| displaced.contains(cell) || self.named_cell(cell).is_some_and(is_parked))
    }

    fn named_cell(&self, (owner, attribute): &CellName) -> Option<f64> {
        let kind = SlotKind::of(Section::Attributes, owner.scope())?;
        self.cell(self.rows(*owner)?, kind.at(self.names.index(kind, attribute)?))
    }

    /// The number in one attribute, parked or not, unless its owner is a bond that doesn't exist.
    pub fn cell(&self, owner: Owner, attribute: Slot) -> Option<f64> {
        let index = attribute.index();
        Some(match attribute.kind {
            SlotKind::WorldAttribute => self.world[index],
            SlotKind::BondAttribute => self.bonds.layout.attribute(self.bonds.get(owner.first, owner.second)?, index),
            _ => self.characters.attributes[index][owner.first as usize],
        })
    }

    /// Stores a number as it is. A bond that doesn't exist isn't formed.
    pub fn set_cell(&mut self, owner: Owner, attribute: Slot, value: f64) {
        let index = attribute.index();
        if attribute.kind == SlotKind::WorldAttribute {
            self.world[index] = value;
        } else if attribute.kind == SlotKind::Attribute {
            self.characters.attributes[index][owner.first as usize] = value;
        } else if let Ok(offset) = self.bonds.seek(owner.first, owner.second) {
            let layout = self.bonds.layout;
            layout.set_attribute(self.bonds.at_mut(owner.first, offset), index, value);
        }
    }

    /// Each owner of an attribute, parked or not, with the number that it holds.
    pub fn cells(&self, attribute: Slot) -> Vec<(Owner, f64)> {
        let index = attribute.index();
        if attribute.kind == SlotKind::WorldAttribute {
            vec![(Owner::WORLD, self.world[index])]
        } else if attribute.kind == SlotKind::BondAttribute {
            let cell =
                |(row, bond)| (Owner::bond(row, record::partner(bond)), self.bonds.layout.attribute(bond, index));
            self.bonds.all().map(cell).collect()
        } else {
            let [holder, _] = self.names.types(attribute);
            let holders = self.characters.held_rows().filter(|&row| Some(self.characters.var_type(row)) == holder);
            holders.map(|row| (Owner::character(row), self.characters.attributes[index][row as usize])).collect()
        }
    }
}
