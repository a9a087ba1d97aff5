//! What the checker makes of the rule files: one table for each kind of definition.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::band::Band;
use super::effect::{Effect, Trigger, visit_effects};
use super::expr::{Constant, Expr, Formula, Type, VarType};
use super::relation::{Affix, DerivedAffix};
use super::section::Section;
use super::slot::{Member, Slot, SlotKind};
use super::table::Table;
use crate::base::{Bounds, Meta, Scope, Span};

/// A definition: what all kinds have in common, and in `def` what is its own.
#[derive(Clone, Debug)]
pub(crate) struct Defined<T> {
    pub info: Info,
    pub def: T,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Info {
    pub name: Arc<str>,
    pub label: Option<String>,
    pub doc: Option<String>,
    /// Each wording.
    pub story: Option<Vec<Vec<StoryPiece>>>,
    /// The label of a mood or memory that is about someone.
    pub label_about: Option<Vec<StoryPiece>>,
    /// The blanks of an event with a story that hold an option.
    pub blanks: Vec<Blank>,
    pub hidden: bool,
    pub meta: BTreeMap<String, Meta>,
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
    /// The value of the event's parameter at this index.
    Parameter(usize),
    /// The option in the blank at this index of `Info::blanks`.
    Blank(usize),
    /// Whom a mood or memory is about.
    About,
}

#[derive(Clone, Debug)]
pub(crate) struct Blank {
    pub name: String,
    pub ty: Type,
    pub value: f64,
}

pub(crate) type DefList<T> = Vec<Defined<T>>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Definitions {
    pub metric: Metric,
    /// The setting. What runs goes by the `spread` of each rule and score, which the checker derives from it.
    pub spread: bool,
    pub day: Option<u64>,
    pub default_activity: Option<usize>,
    pub cap: Option<Cap>,
    pub values: DefList<Constant>,
    /// Each is a list of options.
    pub categories: DefList<DefList<()>>,
    /// The kinds of entity.
    pub entities: DefList<()>,
    pub tags: DefList<Tag>,
    pub tables: DefList<Table>,
    /// The attributes of entities are among them.
    pub character_attributes: DefList<Attribute>,
    pub bond_attributes: DefList<Attribute>,
    pub world_attributes: DefList<Attribute>,
    pub traits: DefList<()>,
    pub activities: DefList<()>,
    /// Each is a list of character attributes.
    pub spaces: DefList<Vec<usize>>,
    pub bands: DefList<Band>,
    pub scores: DefList<Score>,
    /// Grouped by score, and low to high within one. A score's middle tier sits between its lower and upper ones.
    pub tiers: DefList<Tier>,
    pub affixes: DefList<Affix>,
    pub derived: DefList<DerivedAffix>,
    pub origins: DefList<()>,
    pub moods: DefList<ModifierDef>,
    pub memories: DefList<Memory>,
    /// With the formulas of computed attributes, which have no name of their own in expressions.
    pub stats: DefList<Stat>,
    pub events: DefList<EventDef>,
    /// In the order they run.
    pub rules: DefList<Rule>,
    /// All that has `formerly` and can have state.
    pub renamed: BTreeMap<FullName, Renamed>,
}

/// A section, the category of an option or the event of a parameter, and a name. For a definition the second is empty.
pub(crate) type FullName = (Section, Arc<str>, Arc<str>);

#[derive(Clone, Debug)]
pub(crate) struct Renamed {
    /// Its old names, in the order written.
    pub formerly: Vec<Arc<str>>,
}

impl Definitions {
    /// What a character counts as doing. While its own activity is parked, that is the default one.
    #[inline]
    pub fn activity(&self, held: u16) -> Option<usize> {
        if usize::from(held) < self.activities.len() { Some(held.into()) } else { self.default_activity }
    }

    pub fn attributes(&self, scope: Scope) -> &DefList<Attribute> {
        match scope {
            Scope::Character | Scope::Entity => &self.character_attributes,
            Scope::Bond => &self.bond_attributes,
            Scope::World => &self.world_attributes,
        }
    }

    /// The name and texts of a slot. A built-in or parked one has none.
    pub fn info(&self, slot: Slot) -> Option<&Info> {
        let index = slot.index();
        Some(match slot.kind {
            SlotKind::Attribute | SlotKind::BondAttribute | SlotKind::WorldAttribute => {
                &self.attributes(slot.kind.scope()).get(index)?.info
            }
            SlotKind::Origin => &self.origins.get(index)?.info,
            SlotKind::Score => &self.scores.get(index)?.info,
            SlotKind::Tier => &self.tiers.get(index)?.info,
            SlotKind::Affix => &self.affixes.get(index)?.info,
            SlotKind::Memory => &self.memories.get(index)?.info,
            SlotKind::Trait => &self.traits.get(index)?.info,
            SlotKind::Activity => &self.activities.get(index)?.info,
            SlotKind::Mood => &self.moods.get(index)?.info,
            SlotKind::Entity => &self.entities.get(index)?.info,
            SlotKind::Derived => &self.derived.get(index)?.info,
            SlotKind::Tag | SlotKind::BondTag => &self.tags.get(index)?.info,
            SlotKind::Exists | SlotKind::Age | SlotKind::Leaving | SlotKind::Present | SlotKind::Retired => {
                return None;
            }
        })
    }

    /// Each slot of one kind, with its name and texts.
    pub fn slots(&self, kind: SlotKind) -> impl Iterator<Item = (Slot, &Info)> {
        (0..=u16::MAX).map_while(move |index| Some((Slot { kind, index }, self.info(Slot { kind, index })?)))
    }

    /// Everything that can follow a dot, with its scope.
    pub fn members(&self) -> impl Iterator<Item = (Member, Scope, &Info)> {
        let kinds = SlotKind::NAMED.into_iter().chain(SlotKind::COMPUTED).filter(|&kind| kind != SlotKind::Entity);
        let slots = kinds.flat_map(|kind| self.slots(kind));
        let stats = self.stats.iter().enumerate().filter(|(_, stat)| !stat.def.of_attribute);
        (slots.map(|(slot, info)| (Member::Slot(slot), slot.kind.scope(), info)))
            .chain(stats.map(|(index, stat)| (Member::Stat(index), stat.def.scope, &stat.info)))
    }

    /// The definition of an attribute of any scope.
    pub fn attribute(&self, slot: Slot) -> Option<&Attribute> {
        let is_attribute = slot.kind.is_number() && slot.kind != SlotKind::Score;
        Some(&self.attributes(slot.kind.scope()).get(slot.index()).filter(|_| is_attribute)?.def)
    }

    /// The type of what a plain read of a member gives.
    pub fn type_of(&self, member: Member) -> Type {
        match member {
            Member::Slot(slot) => self.attribute(slot).map_or(slot.kind.ty(), |attribute| attribute.ty),
            Member::Stat(stat) => self.stats[stat].def.ty,
        }
    }

    /// The name and texts of the option that a number stands for. `None` for `none`, and for a type that is no category.
    pub fn option(&self, ty: Type, value: f64) -> Option<&Info> {
        let Type::Category(category) = ty else { return None };
        Some(&self.categories.get(usize::from(category))?.def.get((value as usize).checked_sub(1)?)?.info)
    }

    /// The score of a slot that is a score or a tier, if that has a standing part.
    #[inline]
    pub fn standing_score(&self, slot: Slot) -> Option<usize> {
        let tier = slot.index_if(SlotKind::Tier).and_then(|tier| self.tiers.get(tier));
        let score = slot.index_if(SlotKind::Score).or(tier.map(|tier| tier.def.score))?;
        self.scores.get(score).is_some_and(|it| !it.def.standing.is_empty()).then_some(score)
    }

    /// The definition of a mood or memory, unless it is parked.
    #[inline]
    pub fn modifier(&self, slot: Slot) -> Option<&ModifierDef> {
        let mood = slot.index_if(SlotKind::Mood).and_then(|mood| self.moods.get(mood)).map(|mood| &mood.def);
        mood.or_else(|| Some(&self.memories.get(slot.index_if(SlotKind::Memory)?)?.def.modifier))
    }

    /// Whether both directions of a bond share a slot.
    #[inline(always)]
    pub fn is_mutual(&self, slot: Slot) -> bool {
        match slot.kind {
            SlotKind::Score => self.scores[slot.index()].def.mutual,
            SlotKind::Tier => self.scores[self.tiers[slot.index()].def.score].def.mutual,
            SlotKind::BondAttribute => self.bond_attributes[slot.index()].def.mutual,
            SlotKind::Affix => self.affixes[slot.index()].def.mutual,
            SlotKind::Memory => self.memories[slot.index()].def.mutual,
            SlotKind::Origin | SlotKind::Exists | SlotKind::Age | SlotKind::WorldAttribute => false,
            SlotKind::Entity | SlotKind::Derived | SlotKind::Tag | SlotKind::BondTag => false,
            SlotKind::Present | SlotKind::Retired => false,
            SlotKind::Attribute | SlotKind::Trait | SlotKind::Activity | SlotKind::Mood | SlotKind::Leaving => false,
        }
    }

    /// The section that a rule is written in. The `while` of a mood or memory is a rule with the same name and place.
    pub fn section_of_rule(&self, index: usize) -> Section {
        let rule = &self.rules[index];
        let held = rule.def.effects.first().and_then(Effect::target).map(|target| target.slot);
        match held.filter(|&slot| self.info(slot).is_some_and(|info| info.span == rule.info.span)) {
            Some(Slot { kind: SlotKind::Mood, .. }) => Section::Moods,
            Some(_) => Section::Memories,
            None => Section::Rules,
        }
    }

    /// The effects of each event and rule.
    pub fn effect_lists(&self) -> impl Iterator<Item = &Vec<Effect>> {
        self.events.iter().map(|it| &it.def.effects).chain(self.rules.iter().map(|it| &it.def.effects))
    }

    /// Visits every expression that runs, and all inside each.
    pub fn visit_exprs(&self, see: &mut impl FnMut(&Expr)) {
        let formulas = (self.stats.iter().map(|it| &it.def.formula))
            .chain(self.scores.iter().map(|it| &it.def.standing))
            .chain(self.moods.iter().map(|it| &it.def.factors))
            .chain(self.memories.iter().map(|it| &it.def.modifier.factors));
        (formulas.flat_map(Formula::exprs))
            .chain(self.scores.iter().flat_map(|it| it.def.on_add()))
            .chain(self.tiers.iter().filter_map(|it| it.def.enter_if.as_ref()))
            .chain(self.events.iter().flat_map(|it| it.def.openness()))
            .chain(self.rules.iter().filter_map(|it| it.def.condition.as_ref()))
            .for_each(|expr| expr.visit(see));
        for effects in self.effect_lists() {
            visit_effects(effects, &mut |effect| effect.exprs().for_each(|expr| expr.visit(see)));
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Metric {
    #[default]
    Manhattan,
    Chebyshev,
    Euclidean,
    /// Steps between hexagons, on axial coordinates.
    Hex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cap {
    pub score: usize,
    pub keep: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Attribute {
    /// With a category, the bounds run from 0 to the number of its options.
    pub ty: Type,
    /// For one among the `character_attributes`, whether characters have it or entities of some kind.
    pub of: VarType,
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
    /// What is added to the stored value and the memories whenever the score is read. May be empty.
    pub standing: Formula,
    /// Ticks between refits of its bonds' tiers. `None` if they move only when the score is written.
    pub every: Option<u64>,
    /// Whether each character's bonds are refitted on ticks of its own.
    pub spread: bool,
    /// Adding can't raise the stored value past this.
    pub ceiling: Option<Expr>,
    /// Adding can't lower the stored value past this.
    pub floor: Option<Expr>,
    /// Its rows of `Definitions::tiers`. May be empty.
    pub tiers: std::ops::Range<usize>,
    /// The tier without bounds, where it has tiers.
    pub middle: usize,
}

impl Score {
    /// The expressions that an `Add` to it evaluates.
    pub fn on_add(&self) -> impl Iterator<Item = &Expr> {
        self.changes.exprs().chain(&self.ceiling).chain(&self.floor)
    }

    /// The nearest number that the score can hold.
    #[inline]
    pub fn nearest_allowed(&self, value: f64) -> f64 {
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

/// A group of traits, moods and memories.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tag {
    /// Its members, ascending.
    pub members: Vec<Slot>,
    /// How many copies of them one character or bond may have.
    pub keep: Option<usize>,
    pub drops: Drops,
}

/// Which copy goes when a tag has one too many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Drops {
    #[default]
    Oldest,
    Newest,
    /// The one whose worth is nearest to 0, and of those the oldest.
    Weakest,
}

/// A mood, or the part of a memory that is like one.
#[derive(Clone, Debug)]
pub(crate) struct ModifierDef {
    pub value: Constant,
    pub ticks: Option<u64>,
    pub stacks: usize,
    pub older_worth: f64,
    pub fades: bool,
    /// For one that fades, the band from the share of its time that has gone to the share of its worth. Without one,
    /// it fades in a straight line.
    pub curve: Option<Band>,
    /// Has factors only.
    pub factors: Formula,
}

#[derive(Clone, Debug)]
pub(crate) struct Memory {
    /// `None` for a timed flag.
    pub score: Option<usize>,
    pub mutual: bool,
    pub modifier: ModifierDef,
}

#[derive(Clone, Debug)]
pub(crate) struct Stat {
    /// It is `Scope::Character` for a stat of an entity too.
    pub scope: Scope,
    pub of: VarType,
    pub formula: Formula,
    pub bounds: Bounds,
    pub ty: Type,
    /// The formula of the computed attribute of this name.
    pub of_attribute: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct EventDef {
    /// The templates that it is like, nearest first.
    pub templates: Vec<String>,
    pub participants: Vec<String>,
    /// The type of each participant.
    pub types: Vec<VarType>,
    /// Whether the absent may take part.
    pub takes_absent: bool,
    /// Whether `choices` and `PickEvent` consider it.
    pub offered: bool,
    pub group: Option<Group>,
    pub parameters: DefList<Parameter>,
    pub requires: DefList<Expr>,
    pub cooldown: Option<u64>,
    /// Has at least one term.
    pub weight: Formula,
    pub effects: Vec<Effect>,
}

impl EventDef {
    /// The expressions that decide whether it is open, and how likely it is to be picked.
    pub fn openness(&self) -> impl Iterator<Item = &Expr> {
        self.requires.iter().map(|requirement| &requirement.def).chain(self.weight.exprs())
    }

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
    /// With a category, the bounds run from 0 to the number of its options.
    pub ty: Type,
    pub bounds: Bounds,
    pub default: Option<f64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub trigger: Trigger,
    pub once: bool,
    /// Whether each character has its turn on ticks of its own. Never for a `World` rule, or a period of 1.
    pub spread: bool,
    /// `when and random() < chance`. The chance is roll 0, whether or not the rule has one.
    pub condition: Option<Expr>,
    pub effects: Vec<Effect>,
}

/// The index of the definition with this name.
pub(crate) fn find<T>(table: &DefList<T>, name: &str) -> Option<usize> {
    table.iter().position(|entry| &*entry.info.name == name)
}
