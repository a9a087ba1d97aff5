//! The rules as a game's UI lists them.

use std::convert::Infallible;
use std::fmt;
use std::ops::{ControlFlow, RangeInclusive};

use super::ruleset::Ruleset;
use crate::base::{Bounds, Location, Scope};
use crate::ir::{Attribute, DefList, EventDef, Info, Memory, Parameter, Score, Section, Stat, StoryPiece, Tier};

/// One named thing in the rules. A question that doesn't apply to its kind gets `None`, false or nothing.
///
/// Its label, doc and story are a modder's text, as written: escape them for whatever shows them.
#[derive(Clone, Copy)]
pub struct Definition<'a> {
    rules: &'a Ruleset,
    info: &'a Info,
    detail: Detail<'a>,
}

#[derive(Clone, Copy)]
enum Detail<'a> {
    Plain(Option<Scope>),
    Value(f64),
    Attribute(Scope, &'a Attribute),
    Score(&'a Score),
    Tier(&'a Tier),
    Affix { mutual: bool },
    Mood(f64),
    Memory(&'a Memory),
    Stat(&'a Stat),
    Event(&'a EventDef),
    Parameter(&'a Parameter),
}

impl Ruleset {
    /// Shows a section's entries to `visit` until it breaks off.
    fn walk<'a, B>(
        &'a self,
        section: Section,
        mut visit: impl FnMut(Definition<'a>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let rules = self.written();
        match section {
            Section::Categories | Section::Tables | Section::Tags | Section::Entities => {
                std::ops::ControlFlow::Continue(())
            }
            Section::Values => self.list(&rules.values, |it| Detail::Value(it.value)).try_for_each(visit),
            Section::Attributes => [Scope::Character, Scope::Bond, Scope::World].into_iter().try_for_each(|scope| {
                self.list(rules.attributes(scope), move |it| Detail::Attribute(scope, it)).try_for_each(&mut visit)
            }),
            Section::Traits => self.plain(&rules.traits, Some(Scope::Character)).try_for_each(visit),
            Section::Activities => self.plain(&rules.activities, Some(Scope::Character)).try_for_each(visit),
            Section::Spaces => self.plain(&rules.spaces, None).try_for_each(visit),
            Section::Bands => self.plain(&rules.bands, None).try_for_each(visit),
            Section::Scores => self.list(&rules.scores, Detail::Score).try_for_each(visit),
            Section::Tiers => self.list(&rules.tiers, Detail::Tier).try_for_each(visit),
            Section::Affixes => self.list(&rules.affixes, |it| Detail::Affix { mutual: it.mutual }).try_for_each(visit),
            Section::Origins => self.plain(&rules.origins, Some(Scope::Bond)).try_for_each(visit),
            Section::Moods => self.list(&rules.moods, |it| Detail::Mood(it.value.value)).try_for_each(visit),
            Section::Memories => self.list(&rules.memories, Detail::Memory).try_for_each(visit),
            Section::Stats => self
                .list(&rules.stats, Detail::Stat)
                .filter(|it| !matches!(it.detail, Detail::Stat(Stat { of_attribute: true, .. })))
                .try_for_each(visit),
            Section::Events => self.list(&rules.events, Detail::Event).try_for_each(visit),
            Section::Rules => self.plain(&rules.rules, None).try_for_each(visit),
            Section::Templates => ControlFlow::Continue(()),
        }
    }

    fn list<'a, T>(
        &'a self,
        table: &'a DefList<T>,
        detail: impl Fn(&'a T) -> Detail<'a>,
    ) -> impl Iterator<Item = Definition<'a>> {
        table.iter().map(move |entry| Definition { rules: self, info: &entry.info, detail: detail(&entry.def) })
    }

    fn plain<'a, T>(&'a self, table: &'a DefList<T>, scope: Option<Scope>) -> impl Iterator<Item = Definition<'a>> {
        self.list(table, move |_| Detail::Plain(scope))
    }

    /// The definitions of a section, hidden ones included.
    ///
    /// They come as declared, but tiers by score and from low to high, and rules in the order they run.
    pub fn definitions(&self, section: Section) -> impl Iterator<Item = Definition<'_>> {
        let mut found = Vec::new();
        let ControlFlow::<Infallible>::Continue(()) = self.walk(section, |definition| {
            found.push(definition);
            ControlFlow::Continue(())
        });
        if section == Section::Rules {
            found.dedup_by_key(|rule| rule.name());
        }
        found.into_iter()
    }

    /// The definition of this name in a section. It allocates nothing.
    pub fn definition(&self, section: Section, name: &str) -> Option<Definition<'_>> {
        let stop_at_it =
            |it| if Definition::name(&it) == name { ControlFlow::Break(it) } else { ControlFlow::Continue(()) };
        self.walk(section, stop_at_it).break_value()
    }

    /// What to call something on screen: its [`label`](Definition::label), or `name` if the section doesn't have it.
    pub fn label<'a>(&'a self, section: Section, name: &'a str) -> &'a str {
        self.definition(section, name).map_or(name, |definition| definition.label())
    }
}

impl<'a> Definition<'a> {
    /// The name that rules and games use.
    pub fn name(&self) -> &'a str {
        &self.info.name
    }

    /// What to call it on screen. Without a `label` in the rules, this is the name.
    pub fn label(&self) -> &'a str {
        self.info.label.as_deref().unwrap_or(self.name())
    }

    /// Its description, for a tooltip.
    pub fn doc(&self) -> Option<&'a str> {
        self.info.doc.as_deref()
    }

    /// Whether it is bookkeeping, to be left out of listings.
    pub fn is_hidden(&self) -> bool {
        self.info.hidden
    }

    /// Where it was first defined.
    pub fn location(&self) -> Location {
        self.rules.0.merged().sources.locate(self.info.span)
    }

    /// What it belongs to.
    pub fn scope(&self) -> Option<Scope> {
        match self.detail {
            Detail::Plain(scope) => scope,
            Detail::Attribute(scope, _) | Detail::Stat(&Stat { scope, .. }) => Some(scope),
            Detail::Score(_) | Detail::Tier(_) | Detail::Affix { .. } | Detail::Memory(_) => Some(Scope::Bond),
            Detail::Mood(_) => Some(Scope::Character),
            Detail::Value(_) | Detail::Event(_) | Detail::Parameter(_) => None,
        }
    }

    /// The range of an attribute, score, stat or parameter, or a tier's own thresholds. An open end is infinite.
    pub fn range(&self) -> Option<RangeInclusive<f64>> {
        let Bounds { min, max } = match self.detail {
            Detail::Attribute(_, &Attribute { bounds, .. })
            | Detail::Score(&Score { bounds, .. })
            | Detail::Stat(&Stat { bounds, .. })
            | Detail::Parameter(&Parameter { bounds, .. }) => bounds,
            Detail::Tier(tier) => crate::ir::tiers::stretch(tier),
            _ => return None,
        };
        let open = |end: f64| if end.abs() == f64::MAX { end * f64::INFINITY } else { end };
        Some(open(min)..=open(max))
    }

    /// What an attribute, score or parameter starts as, or the number of a value, mood or memory.
    pub fn default_value(&self) -> Option<f64> {
        match self.detail {
            Detail::Value(value) | Detail::Mood(value) => Some(value),
            Detail::Attribute(_, &Attribute { default, .. }) | Detail::Score(&Score { default, .. }) => Some(default),
            Detail::Memory(memory) => Some(memory.modifier.value.value),
            Detail::Parameter(parameter) => parameter.default,
            _ => None,
        }
    }

    /// Whether both directions of a bond share it.
    pub fn is_mutual(&self) -> bool {
        match self.detail {
            Detail::Attribute(_, &Attribute { mutual, .. })
            | Detail::Score(&Score { mutual, .. })
            | Detail::Memory(&Memory { mutual, .. })
            | Detail::Affix { mutual } => mutual,
            Detail::Tier(tier) => self.rules.written().scores[tier.score].def.mutual,
            _ => false,
        }
    }

    /// The score that a tier or memory is on.
    pub fn score(&self) -> Option<&'a str> {
        match self.detail {
            Detail::Tier(&Tier { score, .. }) | Detail::Memory(&Memory { score: Some(score), .. }) => {
                Some(&self.rules.written().scores[score].info.name)
            }
            _ => None,
        }
    }

    fn event(&self) -> Option<&'a EventDef> {
        match self.detail {
            Detail::Event(event) => Some(event),
            _ => None,
        }
    }

    /// The names of an event's participants, in the order it takes them.
    pub fn participants(&self) -> &'a [String] {
        self.event().map_or(&[], |event| &event.participants)
    }

    /// The name of an event's group, which takes any characters after its participants.
    pub fn group(&self) -> Option<&'a str> {
        Some(&self.event()?.group.as_ref()?.name)
    }

    /// Whether an event can be fired for this many characters.
    pub fn takes(&self, characters: usize) -> bool {
        self.event().is_some_and(|event| event.takes(characters))
    }

    /// An event's parameters.
    pub fn parameters(&self) -> impl Iterator<Item = Definition<'a>> + use<'a> {
        self.event().map(|event| self.rules.list(&event.parameters, Detail::Parameter)).into_iter().flatten()
    }

    /// An event's requirements, in the order they are checked.
    pub fn requirements(&self) -> impl Iterator<Item = Definition<'a>> + use<'a> {
        self.event().map(|event| self.rules.plain(&event.requires, None)).into_iter().flatten()
    }

    /// The requirement that a [refusal](crate::Outcome::refusal) names. There is none for `"cooldown"`.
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

    /// Its `story` line, told of these characters in order. To tell what has happened, use
    /// [`Event::story`](crate::Event::story).
    pub fn story(&self, names: &[&str]) -> Option<String> {
        let render = |piece: &StoryPiece| match piece {
            StoryPiece::Parameter(_) => todo!(),
            StoryPiece::Text(text) => text.clone(),
            StoryPiece::Character(index) => names.get(*index).copied().unwrap_or("someone").to_owned(),
            StoryPiece::Group(first) => match names.get(*first..).unwrap_or(&[]) {
                [] => "nobody".to_owned(),
                [only] => (*only).to_owned(),
                [rest @ .., last] => format!("{} and {last}", rest.join(", ")),
            },
        };
        Some(self.info.story.as_ref()?.iter().map(render).collect())
    }
}

impl fmt::Debug for Definition<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Definition").field("name", &self.name()).finish_non_exhaustive()
    }
}
