//! Turns a scenario's cast into characters.

use kith::tooling::{Span, next_id};
use kith::{Character, CharacterId};

use super::error::{AtSpan, PlayResult};
use super::game::{Assignment, Game};
use super::values::{Drawn, draw};
use crate::scenario::CastEntry;

impl Game {
    /// If a loaded society was spawned from this cast, puts its removed members in the roster, so that they are not
    /// spawned again. A save doesn't keep their names, but their spawn numbers are their positions in the cast.
    pub(super) fn enrol_removed(&mut self) {
        let spawned = self.first_unseen - 1;
        let mut ids = (1..=spawned).map(CharacterId::from_bits);
        let mut missing = Vec::new();
        for (name, _) in self.scenario.cast.iter().flat_map(CastEntry::members) {
            let found = self.roster.id(&name);
            // The rules may have created entities between two members.
            let is_created = |id| Some(id) != found && self.society.entity_kind(id).is_ok_and(|kind| kind.is_some());
            let Some(id) = ids.find(|&id| !is_created(id)) else { break };
            match found {
                Some(found) if found == id => {}
                None if !self.society.contains(id) => missing.push((id, name)),
                _ => return,
            }
        }
        // If the society has nobody in common with the cast, it was spawned from another scenario.
        let listed = self.scenario.cast.iter().map(|cast| cast.count).sum::<u64>();
        if (missing.len() as u64) < listed.min(spawned) || self.roster.names().next().is_none() {
            for (id, name) in missing {
                self.roster.add(id, &name);
            }
        }
    }

    pub(super) fn spawn_cast(&mut self) -> PlayResult<()> {
        self.scenario.clone().cast.iter().try_for_each(|cast| self.spawn(cast))
    }

    /// Spawns an entry's characters. Those whom the society already has only get their routine and places.
    pub(super) fn spawn(&mut self, cast: &CastEntry) -> PlayResult<()> {
        for (name, span) in cast.members() {
            match self.roster.id(&name) {
                Some(id) => self.assign(cast, id),
                None => _ = self.spawn_member(cast, &name, span)?,
            }
        }
        Ok(())
    }

    /// Gives a character the routine and places of an entry.
    pub(super) fn assign(&mut self, cast: &CastEntry, id: CharacterId) {
        let routine = cast.routine.as_ref().and_then(|name| self.scenario.routine(name));
        if routine.is_some() || !cast.places.is_empty() {
            self.assignments.insert(id, Assignment { routine, places: cast.places.clone(), goal: None });
        } else {
            self.assignments.remove(&id);
        }
    }

    pub(super) fn spawn_member(&mut self, cast: &CastEntry, name: &str, span: Span) -> PlayResult<CharacterId> {
        // Its places are drawn by its id, and their errors name it, before it exists.
        let id = next_id(&self.society);
        self.assign(cast, id);
        self.roster.add(id, name);
        let spawned = self.roll_character(cast, id, name).and_then(|it| self.society.spawn(it).at(span));
        if spawned.is_err() {
            self.roster.forget(id);
            self.assignments.remove(&id);
        }
        spawned
    }

    fn roll_character(&self, cast: &CastEntry, id: CharacterId, name: &str) -> PlayResult<Character> {
        let mut character = match &cast.entity {
            Some(kind) => Character::entity(kind.as_str(), name),
            None => Character::new(name),
        };
        let tile = cast.at.as_ref().map(|at| self.locate(at, id, self.today(), cast.span)).transpose()?;
        if let Some(tile) = tile.flatten() {
            character = character.at(tile.x, tile.y).in_zone(cast.zone.unwrap_or(tile.zone));
        }
        if let Some(activity) = &cast.activity {
            character = character.doing(activity.as_str());
        }
        let rng = self.rng("spawn").with(id.to_bits());
        for (name, value) in &cast.attributes {
            character = match draw(value, rng.with_text(name)) {
                Some(Drawn::Number(number)) => character.with(name.as_str(), number),
                Some(Drawn::Option(option)) => character.with_option(name.as_str(), option),
                None => character,
            };
        }
        for traits in &cast.traits {
            if let Some(name) = traits.at(traits.names().fold(rng, |rng, name| rng.with_text(name)).fraction()) {
                character = character.with_trait(name.as_str());
            }
        }
        Ok(character)
    }
}
