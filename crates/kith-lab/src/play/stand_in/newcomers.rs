//! Spawns the newcomers of happenings, and names the entities that rules create.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use kith::tooling::{Span, next_id};
use kith::{CharacterId, Event, EventKind, Section};

use crate::play::error::{PlayError, PlayResult};
use crate::play::game::Game;
use crate::play::roster::Roster;
use crate::scenario::limits::{MAX_CHARACTER_TICKS, MAX_CHARACTERS};
use crate::scenario::{CastEntry, CastNames, Happening, Scenario};

/// Hands out names during play.
#[derive(Clone, Default)]
pub(in crate::play) struct NameSupply {
    /// The names that the scenario lists, which nobody else may get. They are gathered when first needed.
    reserved: Option<Arc<HashSet<String>>>,
    /// How far each run of names has been used, by its first name and where that was written.
    used: BTreeMap<(String, Span), u64>,
}

impl NameSupply {
    /// The first of `names` that nobody has had, and that the scenario doesn't list.
    fn take(&mut self, names: &CastNames, scenario: &Scenario, roster: &Roster) -> String {
        let listed = || scenario.all_listed().flat_map(CastEntry::members).map(|(name, _)| name);
        let reserved = self.reserved.get_or_insert_with(|| Arc::new(listed().collect()));
        let used = self.used.entry(names.nth(0)).or_default();
        loop {
            let (name, _) = names.nth(*used);
            *used += 1;
            if roster.id(&name).is_none() && !reserved.contains(&name) {
                return name;
            }
        }
    }
}

impl Game {
    /// Spawns one of a happening's kinds of newcomer, if it has any.
    pub(super) fn spawn_newcomer(&mut self, happening: &Happening) -> PlayResult<Option<CharacterId>> {
        let id = next_id(&self.society);
        let kind = self.rng("newcomer").with(id.to_bits()).below(happening.spawn.len() as u64);
        let Some(cast) = happening.spawn.get(kind as usize) else { return Ok(None) };
        let population = self.society.population() as u64 + 1;
        if id.to_bits() > MAX_CHARACTERS || population.saturating_mul(self.scenario.ticks) > MAX_CHARACTER_TICKS {
            let limits =
                format!("the limits are {MAX_CHARACTERS} characters, and {MAX_CHARACTER_TICKS} characters times ticks");
            return Err(PlayError::new(cast.span, format!("`{}` spawns too many", happening.name)).help([limits]));
        }
        let name = self.names.take(&cast.names, &self.scenario, &self.roster);
        self.spawn_member(cast, &name, cast.span).map(Some)
    }

    /// Gives the newcomers in a loaded society their routines and places again.
    pub(in crate::play) fn assign_newcomers(&mut self) {
        let scenario = self.scenario.clone();
        for id in self.society.characters().chain(self.society.absent()).collect::<Vec<_>>() {
            if let Some(cast) = scenario.newcomers().find(|cast| cast.names.includes(self.roster.name(id))) {
                self.assign(cast, id);
            }
        }
    }

    /// Names the entities that rules have created since the last call. `events` tell of those already removed again.
    pub(in crate::play) fn name_created(&mut self, events: &[Event]) {
        let first = std::mem::replace(&mut self.first_unseen, next_id(&self.society).to_bits());
        if first == self.first_unseen {
            return;
        }
        let created = events.iter().filter(|event| event.kind() == EventKind::Created);
        let told: BTreeMap<_, _> = created.filter_map(|it| Some((*it.characters().first()?, it.name()))).collect();
        // A scenario knows an entity by its name, so that must be the same in every language.
        let rules = self.society.rules().in_language("");
        for id in (first..self.first_unseen).map(CharacterId::from_bits).collect::<Vec<_>>() {
            let kind = self.society.entity_kind(id).ok().flatten().or(told.get(&id).copied());
            let kind = kind.and_then(|kind| rules.definition(Section::Entities, kind));
            let Some(kind) = kind.filter(|_| !self.roster.has(id)) else { continue };
            let name = self.scenario.names_of_kind(&kind, |names| self.names.take(names, &self.scenario, &self.roster));
            self.roster.add(id, &name);
            // A recording holds the game's own renamings. An entity that is gone again can't be renamed.
            if self.scenario.recording.is_none() {
                _ = self.society.rename(id, &name);
            }
        }
    }
}
