//! Slots: the numbers and flags that the world, a character or a bond has.

use super::expr::{Op, Reading, Type};
use super::section::Section;
use crate::base::{Owner, Scope, Var};

/// No origin, tier or activity.
pub(crate) const NONE: u16 = u16::MAX;

/// Writes to one owner land in this order. The kinds up to `Entity` have names in the rules, and state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum SlotKind {
    Origin,
    Score,
    Tier,
    BondAttribute,
    Affix,
    Memory,
    Attribute,
    Trait,
    Activity,
    Mood,
    WorldAttribute,
    /// The kind of an entity.
    Entity,
    /// An affix that follows from other affixes.
    Derived,
    /// Whether a character has any trait or mood with a tag.
    Tag,
    /// Whether a bond has any memory with a tag.
    BondTag,
    /// Whether a bond has formed. `Forget` sets it to 0.
    Exists,
    /// The ticks since a bond formed.
    Age,
    /// Whether a character will be removed or retire when the chain ends. `Remove` sets it to 1.
    Leaving,
    /// `Away` sets it to 0, and `Back` to 1.
    Present,
    /// `Retire` sets it to 1.
    Retired,
}

/// One number or flag: the definition at `index` in the table of its kind. A built-in one has the index 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Slot {
    pub kind: SlotKind,
    pub index: u16,
}

/// What a name after a dot stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Member {
    Slot(Slot),
    Stat(usize),
}

impl SlotKind {
    /// The kinds that have state under names, in the order that reports and saves list them.
    pub const NAMED: [Self; 12] = [
        Self::Attribute,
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
        Self::Entity,
    ];

    /// The kinds that have names, but are worked out whenever they are read.
    pub const COMPUTED: [Self; 3] = [Self::Derived, Self::Tag, Self::BondTag];

    /// The kind of the slots that a section defines for a scope. For affixes it is the stored kind.
    pub fn of(section: Section, scope: Scope) -> Option<Self> {
        Self::NAMED.into_iter().chain(Self::COMPUTED).find(|kind| (kind.section(), kind.scope()) == (section, scope))
    }

    #[inline]
    pub const fn at(self, index: usize) -> Slot {
        Slot { kind: self, index: index as u16 }
    }

    /// The section that defines it. The built-in kinds count as attributes.
    pub fn section(self) -> Section {
        match self {
            Self::Origin => Section::Origins,
            Self::Score => Section::Scores,
            Self::Tier => Section::Tiers,
            Self::Affix | Self::Derived => Section::Affixes,
            Self::Tag | Self::BondTag => Section::Tags,
            Self::Entity => Section::Entities,
            Self::Memory => Section::Memories,
            Self::Trait => Section::Traits,
            Self::Activity => Section::Activities,
            Self::Mood => Section::Moods,
            Self::Attribute | Self::BondAttribute | Self::WorldAttribute => Section::Attributes,
            Self::Exists | Self::Age | Self::Leaving | Self::Present | Self::Retired => Section::Attributes,
        }
    }

    pub fn scope(self) -> Scope {
        match self {
            Self::Attribute | Self::Trait | Self::Activity | Self::Mood | Self::Leaving => Scope::Character,
            Self::Origin | Self::Score | Self::Tier | Self::BondAttribute | Self::Affix | Self::Memory => Scope::Bond,
            Self::Exists | Self::Age | Self::Derived | Self::BondTag => Scope::Bond,
            Self::Entity | Self::Tag | Self::Present | Self::Retired => Scope::Character,
            Self::WorldAttribute => Scope::World,
        }
    }

    /// Whether `Set` and `Add` write it.
    pub fn is_number(self) -> bool {
        matches!(self, Self::Attribute | Self::BondAttribute | Self::WorldAttribute | Self::Score)
    }

    /// Whether `Give` and `Clear` write it.
    pub fn is_flag(self) -> bool {
        matches!(self, Self::Trait | Self::Affix) || self.has_copies()
    }

    /// Whether it is a mood or a memory.
    pub fn has_copies(self) -> bool {
        matches!(self, Self::Mood | Self::Memory)
    }

    /// The type of what a plain read gives, unless it is an attribute with a category.
    pub fn ty(self) -> Type {
        if self.is_number() || self == Self::Age { Type::Number } else { Type::Truth }
    }
}

impl Slot {
    #[inline]
    pub fn index(self) -> usize {
        self.index.into()
    }

    /// Its index, if it is of this kind.
    #[inline]
    pub fn index_if(self, kind: SlotKind) -> Option<usize> {
        (self.kind == kind).then_some(self.index())
    }
}

impl Member {
    /// The node that reads it.
    pub fn read(self, owner: Owner<Var>) -> Op {
        match self {
            Self::Slot(slot) => Op::Read(owner, slot, Reading::Plain),
            Self::Stat(stat) => Op::Stat(owner, stat),
        }
    }

    pub fn slot(self) -> Option<Slot> {
        if let Self::Slot(slot) = self { Some(slot) } else { None }
    }
}
