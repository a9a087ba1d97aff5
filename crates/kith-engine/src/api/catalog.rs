//! The rules as a game's UI lists them.

use std::convert::Infallible;
use std::ops::ControlFlow;

use super::definition::{Definition, Detail};
use super::ruleset::Ruleset;
use crate::base::Scope;
use crate::ir::{Defined, Section, SlotKind, Stat};

impl Ruleset {
    /// Shows a section's entries to `visit` until it breaks off.
    fn walk<'a, B>(
        &'a self,
        section: Section,
        mut visit: impl FnMut(Definition<'a>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let rules = self.written();
        match section {
            Section::Categories => self.list(&rules.categories, |it| Detail::Category(it)).try_for_each(visit),
            Section::Tables => self.plain(&rules.tables, None).try_for_each(visit),
            Section::Tags => self.plain(&rules.tags, None).try_for_each(visit),
            Section::Entities => self.plain(&rules.entities, None).try_for_each(visit),
            Section::Values => self.list(&rules.values, |it| Detail::Value(it.value)).try_for_each(visit),
            Section::Attributes => [Scope::Character, Scope::Bond, Scope::World].into_iter().try_for_each(|scope| {
                self.list(rules.attributes(scope), move |it| Detail::Attribute(scope, it)).try_for_each(&mut visit)
            }),
            Section::Traits => self.slots(SlotKind::Trait).try_for_each(visit),
            Section::Activities => self.plain(&rules.activities, Some(Scope::Character)).try_for_each(visit),
            Section::Spaces => self.plain(&rules.spaces, None).try_for_each(visit),
            Section::Bands => self.plain(&rules.bands, None).try_for_each(visit),
            Section::Scores => self.list(&rules.scores, Detail::Score).try_for_each(visit),
            Section::Tiers => self.list(&rules.tiers, Detail::Tier).try_for_each(visit),
            Section::Affixes => self.slots(SlotKind::Affix).chain(self.slots(SlotKind::Derived)).try_for_each(visit),
            Section::Origins => self.plain(&rules.origins, Some(Scope::Bond)).try_for_each(visit),
            Section::Moods => self.slots(SlotKind::Mood).try_for_each(visit),
            Section::Memories => self.slots(SlotKind::Memory).try_for_each(visit),
            Section::Stats => self
                .list(&rules.stats, Detail::Stat)
                .filter(|it| !matches!(it.detail, Detail::Stat(Stat { of_attribute: true, .. })))
                .try_for_each(visit),
            Section::Events => self.list(&rules.events, Detail::Event).try_for_each(visit),
            Section::Rules => self.plain(&rules.rules, None).try_for_each(visit),
            Section::Templates => ControlFlow::Continue(()),
        }
    }

    pub(super) fn list<'a, T>(
        &'a self,
        table: &'a [Defined<T>],
        detail: impl Fn(&'a T) -> Detail<'a>,
    ) -> impl Iterator<Item = Definition<'a>> {
        table.iter().map(move |entry| Definition { rules: self, info: &entry.info, detail: detail(&entry.def) })
    }

    fn slots(&self, kind: SlotKind) -> impl Iterator<Item = Definition<'_>> {
        self.written().slots(kind).map(|(slot, info)| Definition { rules: self, info, detail: Detail::Flag(slot) })
    }

    pub(super) fn plain<'a, T>(
        &'a self,
        table: &'a [Defined<T>],
        scope: Option<Scope>,
    ) -> impl Iterator<Item = Definition<'a>> {
        self.list(table, move |_| Detail::Plain(scope))
    }

    /// The definitions of a section, hidden ones included.
    ///
    /// They come as declared, but tiers by score and from low to high, derived affixes after the stored ones, and
    /// rules in the order they run.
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
