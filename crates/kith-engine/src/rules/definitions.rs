//! What the checker makes of the rule files: one table for each kind of definition.

use std::sync::Arc;

use super::band::Band;
use super::effect::{Effect, Mark, Number, Trigger};
use super::expr::{Constant, Expr, Formula};
use super::maths::Bounds;
use crate::syntax::Span;

/// What a number or flag belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Scope {
    /// One character.
    Character,
    /// One character's bond to another.
    Bond,
    /// The whole society.
    World,
}

impl Scope {
    /// How many characters it takes to name one.
    pub(crate) fn characters(self) -> usize {
        match self {
            Self::World => 0,
            Self::Character => 1,
            Self::Bond => 2,
        }
    }
}

/// A definition: what all kinds have in common, and in `def` what is its own.
#[derive(Clone, Debug)]
pub(crate) struct Entry<T> {
    pub info: Info,
    pub def: T,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Info {
    pub name: Arc<str>,
    pub label: Option<String>,
    pub doc: Option<String>,
    pub story: Option<Vec<StoryPiece>>,
    pub hidden: bool,
    /// The name, where it was first defined.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum StoryPiece {
    Text(String),
    /// `self` is 0 and `other` is 1; an event's participants count from 0.
    Character(usize),
    /// All characters from this one on.
    Group(usize),
}

pub(crate) type Table<T> = Vec<Entry<T>>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Definitions {
    pub metric: Metric,
    pub day: Option<u64>,
    pub default_activity: Option<usize>,
    pub cap: Option<Cap>,
    pub values: Table<Constant>,
    pub character_attributes: Table<Attribute>,
    pub bond_attributes: Table<Attribute>,
    pub world_attributes: Table<Attribute>,
    pub traits: Table<()>,
    pub activities: Table<()>,
    /// Each is a list of character attributes.
    pub spaces: Table<Vec<usize>>,
    pub bands: Table<Band>,
    pub scores: Table<Score>,
    /// Grouped by score, and low to high within one. A score's middle tier sits between its lower and upper ones.
    pub tiers: Table<Tier>,
    pub affixes: Table<Affix>,
    pub origins: Table<()>,
    pub moods: Table<Modifier>,
    pub memories: Table<Memory>,
    /// With the formulas of computed attributes, which have no name of their own in expressions.
    pub stats: Table<Stat>,
    pub events: Table<Event>,
    /// In the order they run.
    pub rules: Table<Rule>,
}

impl Definitions {
    /// What a character counts as doing. While its own activity is parked, that is the default one.
    #[inline]
    pub fn activity(&self, held: u16) -> Option<usize> {
        if usize::from(held) < self.activities.len() { Some(held.into()) } else { self.default_activity }
    }

    pub fn attributes(&self, scope: Scope) -> &Table<Attribute> {
        match scope {
            Scope::Character => &self.character_attributes,
            Scope::Bond => &self.bond_attributes,
            Scope::World => &self.world_attributes,
        }
    }

    #[inline]
    pub fn is_mutual_number(&self, what: Number) -> bool {
        match what {
            Number::Score(_, _, score) => self.scores[score].def.mutual,
            Number::BondAttribute(_, _, attribute) => self.bond_attributes[attribute].def.mutual,
            Number::Attribute(..) | Number::WorldAttribute(_) => false,
        }
    }

    #[inline]
    pub fn is_mutual_mark(&self, what: Mark) -> bool {
        match what {
            Mark::Affix(_, _, affix) => self.affixes[affix].def.mutual,
            Mark::Memory(_, _, memory) => self.memories[memory].def.mutual,
            Mark::Trait(..) | Mark::Mood(..) => false,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Metric {
    #[default]
    Manhattan,
    Chebyshev,
    Euclidean,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cap {
    pub score: usize,
    pub keep: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Attribute {
    pub bounds: Bounds,
    pub default: f64,
    pub mutual: bool,
    /// The stat that holds its formula, if it is computed.
    pub formula: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Score {
    pub bounds: Bounds,
    pub default: f64,
    pub mutual: bool,
    /// `Some` for a whole score.
    pub rounding: Option<Rounding>,
    /// Empty, or with `Op::Change` as its first term.
    pub changes: Formula,
    /// Its rows of `Definitions::tiers`. May be empty.
    pub tiers: std::ops::Range<usize>,
    /// The tier without bounds, where it has tiers.
    pub middle: usize,
}

impl Score {
    /// The nearest number that the score can hold.
    #[inline]
    pub fn settle(&self, value: f64) -> f64 {
        self.bounds.clamp(if self.rounding.is_some() { libm::round(value) } else { value })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rounding {
    Nearest,
    TowardZero,
    ByChance,
}

/// A value is in the tier furthest from the middle one whose bounds hold it.
#[derive(Clone, Debug)]
pub(crate) struct Tier {
    pub score: usize,
    pub at_least: Option<Constant>,
    pub at_most: Option<Constant>,
    /// `leave_below` for a tier above the middle one, `leave_above` for one below it.
    pub exit: Option<Constant>,
    pub enter_if: Option<Expr>,
    pub permanent: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Affix {
    pub mutual: bool,
    pub exempt_from_cap: bool,
}

/// A mood, or the part of a memory that is like one.
#[derive(Clone, Debug)]
pub(crate) struct Modifier {
    pub value: Constant,
    pub ticks: Option<u64>,
    pub stacks: usize,
    pub older_worth: f64,
    pub fades: bool,
    /// Has factors only.
    pub factors: Formula,
}

#[derive(Clone, Debug)]
pub(crate) struct Memory {
    pub score: usize,
    pub mutual: bool,
    pub modifier: Modifier,
}

#[derive(Clone, Debug)]
pub(crate) struct Stat {
    pub scope: Scope,
    pub formula: Formula,
    pub bounds: Bounds,
    pub is_truth: bool,
    /// The formula of the computed attribute of this name.
    pub of_attribute: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Event {
    /// The templates that it is like, nearest first.
    pub templates: Vec<String>,
    pub participants: Vec<String>,
    pub group: Option<Group>,
    pub parameters: Table<Parameter>,
    pub requires: Table<Expr>,
    pub cooldown: Option<u64>,
    /// Has at least one term.
    pub weight: Formula,
    pub effects: Vec<Effect>,
}

impl Event {
    /// Whether it can be fired for this many characters.
    #[inline]
    pub fn takes(&self, characters: usize) -> bool {
        let named = self.participants.len();
        self.group.as_ref().map_or(characters == named, |group| characters >= named + group.smallest)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub name: String,
    pub smallest: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub bounds: Bounds,
    pub default: Option<f64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub trigger: Trigger,
    pub once: bool,
    /// `when and random() < chance`. The chance is roll 0, whether or not the rule has one.
    pub condition: Option<Expr>,
    pub effects: Vec<Effect>,
}

/// The index of the definition with this name.
pub(crate) fn find<T>(table: &Table<T>, name: &str) -> Option<usize> {
    table.iter().position(|entry| &*entry.info.name == name)
}
