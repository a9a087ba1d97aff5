//! One named thing in the rules, as a game's UI asks about it.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use super::ruleset::Ruleset;
use crate::base::{Bounds, Location, Meta, Scope};
use crate::ir::{Attribute, Defined, EventDef, Info, Parameter, Score, Slot, SlotKind, Stat, Tier, Type, VarType};

/// One named thing in the rules. A question that doesn't apply to its kind gets `None`, false or nothing.
///
/// Its label, doc and story are a modder's text, in the rules' [language](Ruleset::in_language):
/// escape them for whatever shows them.
#[derive(Clone, Copy)]
pub struct Definition<'a> {
    pub(super) rules: &'a Ruleset,
    pub(super) info: &'a Info,
    pub(super) detail: Detail<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Detail<'a> {
    Plain(Option<Scope>),
    Value(f64),
    Attribute(Scope, &'a Attribute),
    Score(&'a Score),
    Tier(&'a Tier),
    /// A trait, an affix of either kind, a mood or a memory.
    Flag(Slot),
    Category(&'a [Defined<()>]),
    Stat(&'a Stat),
    Event(&'a EventDef),
    Parameter(&'a Parameter),
}

impl<'a> Definition<'a> {
    /// The name that rules and games use.
    pub fn name(&self) -> &'a str {
        &self.info.name
    }

    /// What to call it on screen. Without a `label` in the rules, this is the name.
    pub fn label(&self) -> &'a str {
        self.rules.1.label(self.info)
    }

    /// Its description, for a tooltip.
    pub fn doc(&self) -> Option<&'a str> {
        self.rules.1.doc(self.info)
    }

    /// Whether it is bookkeeping, to be left out of listings.
    pub fn is_hidden(&self) -> bool {
        self.info.hidden
    }

    /// The free text and numbers in its `meta`, with those of what it is like. Rules never read them.
    pub fn meta(&self) -> &'a BTreeMap<String, Meta> {
        &self.info.meta
    }

    /// Where it was first defined.
    pub fn location(&self) -> Location {
        self.rules.0.merged().sources.locate(self.info.span)
    }

    /// What it belongs to.
    pub fn scope(&self) -> Option<Scope> {
        match self.detail {
            _ if self.entity().is_some() => Some(Scope::Entity),
            Detail::Plain(scope) => scope,
            Detail::Attribute(scope, _) | Detail::Stat(&Stat { scope, .. }) => Some(scope),
            Detail::Score(_) | Detail::Tier(_) => Some(Scope::Bond),
            Detail::Flag(slot) => Some(slot.kind.scope()),
            Detail::Value(_) | Detail::Category(_) | Detail::Event(_) | Detail::Parameter(_) => None,
        }
    }

    /// The kind of entity that an attribute or stat is of.
    pub fn entity(&self) -> Option<&'a str> {
        match self.detail {
            Detail::Attribute(_, &Attribute { of, .. }) | Detail::Stat(&Stat { of, .. }) => self.rules.entity_name(of),
            _ => None,
        }
    }

    fn ty(&self) -> Option<Type> {
        match self.detail {
            Detail::Attribute(_, &Attribute { ty, .. })
            | Detail::Stat(&Stat { ty, .. })
            | Detail::Parameter(&Parameter { ty, .. }) => Some(ty),
            _ => None,
        }
    }

    /// The category of an attribute, stat or parameter that holds an option and not a number.
    pub fn category(&self) -> Option<&'a str> {
        self.rules.category_name(self.ty()?)
    }

    /// The options of a category, or of anything that has one, as declared. `none` is not among them.
    pub fn options(&self) -> impl Iterator<Item = Definition<'a>> + use<'a> {
        let options = match self.detail {
            Detail::Category(options) => options,
            _ => self.rules.options(self.ty().unwrap_or(Type::Number)),
        };
        self.rules.plain(options, None)
    }

    /// The option that an attribute or parameter starts as.
    pub fn default_option(&self) -> Option<&'a str> {
        self.rules.option_name(self.ty()?, self.default_number()?)
    }

    /// The range of an attribute, score, stat or parameter, or a tier's own thresholds. An open end is infinite.
    /// What has a category has no range.
    pub fn range(&self) -> Option<RangeInclusive<f64>> {
        let Bounds { min, max } = match self.detail {
            _ if self.category().is_some() => return None,
            Detail::Attribute(_, &Attribute { bounds, .. })
            | Detail::Score(&Score { bounds, .. })
            | Detail::Stat(&Stat { bounds, .. })
            | Detail::Parameter(&Parameter { bounds, .. }) => bounds,
            Detail::Tier(tier) => crate::ir::tiers::thresholds(tier),
            _ => return None,
        };
        let open = |end: f64| if end.abs() == f64::MAX { end * f64::INFINITY } else { end };
        Some(open(min)..=open(max))
    }

    /// What an attribute, score or parameter starts as, or the number of a value, mood or memory. What has a category
    /// has a [`default_option`](Self::default_option) instead.
    pub fn default_value(&self) -> Option<f64> {
        self.default_number().filter(|_| self.category().is_none())
    }

    pub(super) fn default_number(&self) -> Option<f64> {
        match self.detail {
            Detail::Value(value) => Some(value),
            Detail::Attribute(_, &Attribute { default, .. }) | Detail::Score(&Score { default, .. }) => Some(default),
            Detail::Flag(slot) => Some(self.rules.written().modifier(slot)?.value.value),
            Detail::Parameter(parameter) => parameter.default,
            _ => None,
        }
    }

    /// Whether both directions of a bond share it.
    pub fn is_mutual(&self) -> bool {
        match self.detail {
            Detail::Attribute(_, &Attribute { mutual, .. }) | Detail::Score(&Score { mutual, .. }) => mutual,
            Detail::Flag(slot) => self.rules.written().is_mutual(slot),
            Detail::Tier(tier) => self.rules.written().scores[tier.score].def.mutual,
            _ => false,
        }
    }

    /// The score that a tier or memory is on.
    pub fn score(&self) -> Option<&'a str> {
        let rules = self.rules.written();
        let score = match self.detail {
            Detail::Tier(tier) => tier.score,
            Detail::Flag(slot) => rules.memories[slot.index_if(SlotKind::Memory)?].def.score?,
            _ => return None,
        };
        Some(&rules.scores[score].info.name)
    }

    fn flag(&self) -> Option<Slot> {
        match self.detail {
            Detail::Flag(slot) => Some(slot),
            _ => None,
        }
    }

    /// The tags of a trait, mood or memory.
    pub fn tags(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let flag = self.flag();
        let tags = self.rules.written().tags.iter();
        tags.filter(move |tag| flag.is_some_and(|slot| tag.def.members.contains(&slot))).map(|tag| &*tag.info.name)
    }

    /// Whether it is an affix that follows from others, and so is read but never given.
    pub fn is_derived(&self) -> bool {
        self.flag().is_some_and(|slot| slot.kind == SlotKind::Derived)
    }

    /// The kinds of entity that an affix goes from and to. An end that is `None` is a character.
    pub fn ends(&self) -> Option<[Option<&'a str>; 2]> {
        let affix = self.flag().filter(|slot| matches!(slot.kind, SlotKind::Affix | SlotKind::Derived))?;
        Some(self.rules.written().ends(affix).map(|end| self.rules.entity_name(end)))
    }

    pub(super) fn event(&self) -> Option<&'a EventDef> {
        match self.detail {
            Detail::Event(event) => Some(event),
            _ => None,
        }
    }

    /// The names of an event's participants, in the order it takes them.
    pub fn participants(&self) -> &'a [String] {
        self.event().map_or(&[], |event| &event.participants)
    }

    /// For each of an event's participants, the kind of entity that it takes. `None` is a character.
    pub fn participant_entities(&self) -> impl Iterator<Item = Option<&'a str>> + use<'a> {
        let rules = self.rules;
        let types: &[VarType] = self.event().map_or(&[], |event| &event.types);
        types.iter().map(move |&ty| rules.entity_name(ty))
    }

    /// The name of an event's group, which takes any characters after its participants.
    pub fn group(&self) -> Option<&'a str> {
        Some(&self.event()?.group.as_ref()?.name)
    }

    /// Whether an event can be fired for this many characters.
    pub fn takes(&self, characters: usize) -> bool {
        self.event().is_some_and(|event| event.takes(characters))
    }

    /// Whether an event accepts characters who are away or have retired.
    pub fn takes_absent(&self) -> bool {
        self.event().is_some_and(|event| event.takes_absent)
    }

    /// Whether it is an event that a character may choose, and not only a response or a report.
    pub fn is_offered(&self) -> bool {
        self.event().is_some_and(|event| event.offered)
    }

    /// An event's parameters.
    pub fn parameters(&self) -> impl Iterator<Item = Definition<'a>> + use<'a> {
        self.event().map(|event| self.rules.list(&event.parameters, Detail::Parameter)).into_iter().flatten()
    }

    /// An event's requirements, in the order they are checked.
    pub fn requirements(&self) -> impl Iterator<Item = Definition<'a>> + use<'a> {
        self.event().map(|event| self.rules.plain(&event.requires, None)).into_iter().flatten()
    }

    /// The requirement that a [refusal](crate::Outcome::refusal) names. There is none for `"cooldown"` or
    /// `"absent"`.
    pub fn requirement(&self, name: &str) -> Option<Definition<'a>> {
        self.requirements().find(|requirement| requirement.name() == name)
    }

    /// The templates that an event is made from, nearest first. It is outside the compatibility promise.
    #[doc(hidden)]
    pub fn templates(&self) -> &'a [String] {
        self.event().map_or(&[], |event| &event.templates)
    }

    /// Whether an event is made from this template, directly or not.
    pub fn is_like(&self, template: &str) -> bool {
        self.templates().iter().any(|name| name == template)
    }
}

impl fmt::Debug for Definition<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Definition").field("name", &self.name()).finish_non_exhaustive()
    }
}
