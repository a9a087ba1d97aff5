//! Affixes as relations: the stored ones, and those that follow from a path of others.

use super::definitions::Definitions;
use super::expr::VarType;
use super::slot::{Slot, SlotKind};

#[derive(Clone, Debug, Default)]
pub(crate) struct Affix {
    pub mutual: bool,
    /// It is also true for one that `outlives`.
    pub exempt_from_cap: bool,
    /// Whether it stays when either end retires.
    pub outlives: bool,
    /// On how many of one character's bonds it may be.
    pub at_most: Option<usize>,
    /// What its bonds go from and to.
    pub ends: [VarType; 2],
}

/// An affix with `path` or `inverse_of`. It relates a character to all that its steps lead to, but never to itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct DerivedAffix {
    /// `inverse_of` is one inverse step.
    pub steps: Vec<Step>,
    /// The steps are taken from 1 to this many times.
    pub repeat: usize,
    pub ends: [VarType; 2],
}

/// From a character to those that it has an affix or tier on, or with `inverse` to those that have it on the character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Step {
    /// An affix, a derived affix or a tier.
    pub slot: Slot,
    pub inverse: bool,
}

impl Step {
    pub fn reversed(self) -> Self {
        Self { inverse: !self.inverse, ..self }
    }
}

impl Definitions {
    /// What a slot's bonds go from and to. Only an affix can have an entity at an end.
    pub fn ends(&self, slot: Slot) -> [VarType; 2] {
        let stored = slot.index_if(SlotKind::Affix).and_then(|index| Some(self.affixes.get(index)?.def.ends));
        let derived = || Some(self.derived.get(slot.index_if(SlotKind::Derived)?)?.def.ends);
        stored.or_else(derived).unwrap_or_default()
    }

    /// Whether a write to a slot still lands where its character, or an end of its bond, has retired.
    pub fn lands_on_retired(&self, slot: Slot) -> bool {
        match slot.index_if(SlotKind::Affix) {
            Some(affix) => self.affixes[affix].def.outlives,
            None => matches!(slot.kind, SlotKind::Attribute | SlotKind::Trait | SlotKind::Exists | SlotKind::Leaving),
        }
    }

    /// What a step leads to.
    pub fn end_of(&self, step: Step) -> VarType {
        self.ends(step.slot)[usize::from(!step.inverse)]
    }
}
