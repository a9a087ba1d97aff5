//! The names that a society's state is kept under.

use std::sync::Arc;

use crate::Section;
use crate::limits::{MAX_ATTRIBUTES, MAX_FLAGS, MAX_MODIFIERS, MAX_SCORES, MAX_TIERS, PARKED_PER_DEFINED};
use crate::rules::definitions::{Definitions, Table};

/// A kind of definition that has state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    CharacterAttribute,
    Trait,
    Activity,
    Mood,
    Origin,
    Score,
    Tier,
    BondAttribute,
    Affix,
    Memory,
    WorldAttribute,
}

impl Kind {
    pub const ALL: [Self; 11] = [
        Self::CharacterAttribute,
        Self::Trait,
        Self::Activity,
        Self::Mood,
        Self::Origin,
        Self::Score,
        Self::Tier,
        Self::BondAttribute,
        Self::Affix,
        Self::Memory,
        Self::WorldAttribute,
    ];

    pub fn section(self) -> Section {
        match self {
            Self::CharacterAttribute | Self::BondAttribute | Self::WorldAttribute => Section::Attributes,
            Self::Trait => Section::Traits,
            Self::Activity => Section::Activities,
            Self::Mood => Section::Moods,
            Self::Origin => Section::Origins,
            Self::Score => Section::Scores,
            Self::Tier => Section::Tiers,
            Self::Affix => Section::Affixes,
            Self::Memory => Section::Memories,
        }
    }

    pub fn most_defined(self) -> usize {
        match self {
            Self::CharacterAttribute | Self::BondAttribute | Self::WorldAttribute => MAX_ATTRIBUTES,
            Self::Trait | Self::Activity | Self::Origin | Self::Affix => MAX_FLAGS,
            Self::Mood | Self::Memory => MAX_MODIFIERS,
            Self::Score => MAX_SCORES,
            Self::Tier => MAX_SCORES * MAX_TIERS,
        }
    }

    /// It keeps every index within 16 bits and every row small, however many mods have come and gone.
    pub fn most_parked(self) -> usize {
        if self == Self::Tier { 0 } else { PARKED_PER_DEFINED * self.most_defined() }
    }

    /// The names that these rules define, in their order.
    pub fn defined(self, rules: &Definitions) -> Vec<Arc<str>> {
        fn names<T>(table: &Table<T>) -> Vec<Arc<str>> {
            table.iter().map(|entry| entry.info.name.clone()).collect()
        }
        match self {
            Self::CharacterAttribute => names(&rules.character_attributes),
            Self::Trait => names(&rules.traits),
            Self::Activity => names(&rules.activities),
            Self::Mood => names(&rules.moods),
            Self::Origin => names(&rules.origins),
            Self::Score => names(&rules.scores),
            Self::Tier => names(&rules.tiers),
            Self::BondAttribute => names(&rules.bond_attributes),
            Self::Affix => names(&rules.affixes),
            Self::Memory => names(&rules.memories),
            Self::WorldAttribute => names(&rules.world_attributes),
        }
    }
}

/// For each kind, the names that the rules define in their order, and then the parked ones in sorted order.
/// Tiers are never parked here, but on the shelf.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Names {
    pub lists: [Vec<Arc<str>>; Kind::ALL.len()],
    /// How many of each list the rules define.
    pub defined: [usize; Kind::ALL.len()],
}

impl Names {
    pub fn of(&self, kind: Kind) -> &[Arc<str>] {
        &self.lists[kind as usize]
    }

    pub fn index(&self, kind: Kind, name: &str) -> Option<usize> {
        self.of(kind).iter().position(|known| &**known == name)
    }
}

/// FNV-1a. Dice and event history know rules and events by this, so that it doesn't matter what else is defined.
pub(crate) fn hash_name(name: &str) -> u64 {
    name.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
