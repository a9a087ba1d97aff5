//! Turns a scenario's cast into characters.

use kith::{Character, CharacterId};

use super::error::{AtSpan, PlayResult};
use super::game::{Assignment, Game};
use crate::scenario::CastEntry;

impl Game {
    /// If a loaded society was spawned from this cast, puts its removed members in the roster, so that they are not
    /// spawned again. A save doesn't keep their names, but their spawn numbers are their positions in the cast.
    pub(super) fn enrol_removed(&mut self) {
        let members = self.scenario.cast.iter().flat_map(CastEntry::members);
        let mut missing = Vec::new();
        for (id, (name, _)) in (1..=self.spawned).map(CharacterId::from_bits).zip(members) {
            match self.roster.id(&name) {
                Some(found) if found == id => {}
                None if !self.society.contains(id) => missing.push((id, name)),
                _ => return,
            }
        }
        // If the society has nobody in common with the cast, it was spawned from another scenario.
        let listed = self.scenario.cast.iter().map(|cast| cast.count).sum::<u64>();
        if (missing.len() as u64) < listed.min(self.spawned) || self.society.population() == 0 {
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
        let routine = cast.routine.as_ref().and_then(|name| self.scenario.routine(name));
        for (name, span) in cast.members() {
            let known = self.roster.id(&name);
            let id = known.unwrap_or(CharacterId::from_bits(self.spawned + 1));
            if routine.is_some() || !cast.places.is_empty() {
                self.assignments.insert(id, Assignment { routine, places: cast.places.clone() });
            }
            if known.is_none() {
                self.roster.add(id, &name);
                let character = self.roll_character(cast, id, &name)?;
                self.spawned = self.society.spawn(character).at(span)?.to_bits();
            }
        }
        Ok(())
    }

    fn roll_character(&self, cast: &CastEntry, id: CharacterId, name: &str) -> PlayResult<Character> {
        let mut character = Character::new(name);
        let tile = cast.at.as_ref().map(|at| self.locate(at, id, self.today(), cast.span)).transpose()?;
        if let Some(tile) = tile.flatten() {
            character = character.at(tile.x, tile.y).in_zone(cast.zone.unwrap_or(tile.zone));
        }
        if let Some(activity) = &cast.activity {
            character = character.doing(activity.as_str());
        }
        let rng = self.rng("spawn").with(id.to_bits());
        for (name, amount) in &cast.attributes {
            character = character.with(name.as_str(), amount.at(rng.with_text(name).fraction()));
        }
        for draw in &cast.traits {
            let mut left = draw.iter().fold(rng, |rng, (name, _)| rng.with_text(name)).fraction();
            let drawn = draw.iter().find(|(_, chance)| {
                left -= chance;
                left < 0.0
            });
            if let Some((name, _)) = drawn {
                character = character.with_trait(name.as_str());
            }
        }
        Ok(character)
    }
}
