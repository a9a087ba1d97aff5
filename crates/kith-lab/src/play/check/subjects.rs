//! Finds out whom a scenario's names stand for.

use std::collections::BTreeMap;

use kith::tooling::{Span, Text};
use kith::{Scope, Section};

use super::ScenarioChecker;
use crate::scenario::{CastNames, Who, split_bond};

/// A kind of entity, or `None` for a character.
pub(super) type Kind = Option<String>;

/// A character or an entity that the scenario can name.
pub(super) struct Known {
    /// Where the scenario spawns it. One that is known only from a save has no such place.
    pub span: Option<Span>,
    pub kind: Kind,
}

/// The scope of a subject whose ends are of these kinds: none for the world, and two for a bond.
pub(super) fn scope_of(kinds: &[Kind]) -> Scope {
    match kinds {
        [] => Scope::World,
        [None] => Scope::Character,
        [Some(_)] => Scope::Entity,
        _ => Scope::Bond,
    }
}

pub(super) fn kind_in_words(kind: Option<&str>) -> String {
    kind.map_or("a character".to_owned(), |kind| format!("an entity of the kind `{kind}`"))
}

impl ScenarioChecker<'_> {
    /// Visits each run of names that is handed out during play, with the kind of those who get them.
    fn visit_later_names(&self, mut visit: impl FnMut(&CastNames, Option<&str>)) {
        self.scenario.newcomers().for_each(|cast| visit(&cast.names, cast.entity.as_deref()));
        for kind in self.rulesets.iter().flat_map(|rules| rules.definitions(Section::Entities)) {
            self.scenario.names_of_kind(&kind, |names| visit(names, Some(kind.name())));
        }
    }

    /// What has this name, or may come to have it during play.
    fn kind_of(&self, name: &str) -> Option<Kind> {
        let mut found = self.characters.get(name).map(|known| known.kind.clone());
        if found.is_none() {
            self.visit_later_names(|names, kind| {
                found = found.take().or_else(|| names.includes(name).then(|| kind.map(str::to_owned)));
            });
        }
        found
    }

    /// The kind of what has this name. An unknown name is reported.
    pub(super) fn character(&mut self, name: &Text) -> Option<Kind> {
        let kind = self.kind_of(name);
        // A recording spawns its characters as it plays.
        if kind.is_none() && !self.scenario.has_unread_characters && self.scenario.recording.is_none() {
            let mut known: Vec<_> = self.characters.keys().cloned().collect();
            self.visit_later_names(|names, _| known.extend(names.first_round()));
            let error = self.report.error(name.span, format!("unknown character `{name}`"));
            error.suggest_or_list(name, &known);
            if self.characters.is_empty() {
                error.help("nobody has been spawned by this step");
            }
        }
        kind
    }

    /// Checks that each name is known, and that none is given twice. It gives their kinds, if all are known.
    pub(super) fn distinct_characters(&mut self, names: &[Text]) -> Option<Vec<Kind>> {
        let mut seen = BTreeMap::new();
        let mut kinds = Vec::new();
        for name in names {
            kinds.push(self.character(name));
            if let Some(first) = seen.insert(name.as_str(), name.span) {
                self.report.error(name.span, format!("`{name}` is given twice")).also(first, "first here");
            }
        }
        kinds.into_iter().collect()
    }

    /// The kinds of a subject's ends. If one is unknown, all are taken for characters.
    pub(super) fn who(&mut self, who: &Who) -> Vec<Kind> {
        let names = match who {
            Who::World => return Vec::new(),
            Who::Everyone | Who::Anyone => return vec![None],
            Who::Bond(owner, other) => vec![owner.clone(), other.clone()],
            Who::Named(text) => match split_bond(text, |name| self.kind_of(name).is_some()) {
                Some(sides) => sides.map(|side| Text::new(&text[side.clone()], text.span_of(side))).into(),
                None => vec![text.clone()],
            },
        };
        self.distinct_characters(&names).unwrap_or_else(|| vec![None; names.len()])
    }

    /// Checks that each of those whom an event is given is of the kind that its place takes.
    pub(super) fn participant_kinds(&mut self, event: &Text, given: impl IntoIterator<Item = (usize, Kind, Span)>) {
        let Some(definition) = self.rules.definition(Section::Events, event) else { return };
        let wanted: Vec<_> = definition.participant_entities().collect();
        for (at, kind, span) in given {
            let role = definition.participants().get(at).map(String::as_str).or(definition.group());
            let wanted = wanted.get(at).copied().flatten();
            if let Some(role) = role.filter(|_| wanted != kind.as_deref()) {
                let [wanted, found] = [wanted, kind.as_deref()].map(kind_in_words);
                self.report.error(span, format!("`{event}` takes {wanted} as `{role}`, but this is {found}"));
            }
        }
    }

    /// Checks the characters that are named for an event, in order. `skipped` is a place that another fills.
    pub(super) fn named_party(&mut self, event: &Text, names: &[Text], skipped: Option<usize>) {
        let kinds = self.distinct_characters(names).unwrap_or_default();
        let places = (0..).filter(|&at| Some(at) != skipped);
        self.participant_kinds(event, places.zip(kinds).zip(names).map(|((at, kind), name)| (at, kind, name.span)));
    }
}
