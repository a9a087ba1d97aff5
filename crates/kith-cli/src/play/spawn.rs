//! Turns a scenario's cast into characters.

use kith::{Character, CharacterId};

use super::fault::{At, Fault};
use super::game::{Game, Role};
use crate::scenario::Cast;

impl Game {
    /// If the society was spawned from this scenario's cast, enrols those of it who have since been removed, so that
    /// they are not spawned again. A save doesn't keep their names, but their spawn numbers are their places in the cast.
    pub(super) fn recall_the_removed(&mut self) {
        let members = self.scenario.cast.iter().flat_map(Cast::members);
        let mut missing = Vec::new();
        for (id, (name, _)) in (1..=self.spawned).map(CharacterId::from_bits).zip(members) {
            match self.roster.id(&name) {
                Some(found) if found == id => {}
                None if !self.society.contains(id) => missing.push((id, name)),
                _ => return,
            }
        }
        // With nobody in common, it is another cast.
        let listed = self.scenario.cast.iter().map(|cast| cast.count).sum::<u64>();
        if (missing.len() as u64) < listed.min(self.spawned) || self.society.population() == 0 {
            for (id, name) in missing {
                self.roster.add(id, &name);
            }
        }
    }

    pub(super) fn spawn_cast(&mut self) -> Result<(), Fault> {
        self.scenario.clone().cast.iter().try_for_each(|cast| self.spawn(cast))
    }

    /// Those whom the society already knows only take up their roles.
    pub(super) fn spawn(&mut self, cast: &Cast) -> Result<(), Fault> {
        let routine = cast.routine.as_ref().and_then(|name| self.scenario.routine(name));
        for (name, span) in cast.members() {
            let known = self.roster.id(&name);
            let id = known.unwrap_or(CharacterId::from_bits(self.spawned + 1));
            if routine.is_some() || !cast.places.is_empty() {
                self.roles.insert(id, Role { routine, places: cast.places.clone() });
            }
            if known.is_none() {
                self.roster.add(id, &name);
                let character = self.draw(cast, id, &name)?;
                self.spawned = self.society.spawn(character).at(span)?.to_bits();
            }
        }
        Ok(())
    }

    fn draw(&self, cast: &Cast, id: CharacterId, name: &str) -> Result<Character, Fault> {
        let mut character = Character::new(name);
        let tile = cast.at.as_ref().map(|at| self.locate(at, id, self.today(), cast.span)).transpose()?;
        if let Some(tile) = tile.flatten() {
            character = character.at(tile.x, tile.y).in_zone(cast.zone.unwrap_or(tile.zone));
        }
        if let Some(activity) = &cast.activity {
            character = character.doing(activity.as_str());
        }
        let luck = self.luck("spawn").with(id.to_bits());
        for (name, amount) in &cast.attributes {
            character = character.with(name.as_str(), amount.at(luck.about(name).fraction()));
        }
        for draw in &cast.traits {
            let mut left = draw.iter().fold(luck, |luck, (name, _)| luck.about(name)).fraction();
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
