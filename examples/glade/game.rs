//! The game's own state, and what it tells the society on each tick.

use std::path::PathBuf;

use kith::{Character, CharacterId, Event, History, Place, Ruleset, Scope, Society};

use crate::{Result, map};

/// Each elf's name, then its `social`, and its taste on each of the other axes.
const ELVES: [(&str, f64, f64); 4] = [("Aelin", 0.8, 0.5), ("Bryn", 0.5, 0.4), ("Cael", 0.2, 0.6), ("Dara", 0.9, 0.0)];

/// Ticks in a day, where the rules don't say.
const DAY: u64 = 100;

/// How far an invitation carries, in tiles.
const EARSHOT: f64 = 4.0;

pub struct Game {
    pub society: Society,
    pub player: CharacterId,
    /// The file that the society is recording to.
    pub recording: Option<PathBuf>,
}

impl Game {
    pub fn new(rules: Ruleset) -> Result<Self> {
        let mut society = Society::new(rules, 7);
        // The player leaves by choice alone.
        let player = society.spawn(Character::new("Rowan").at(6, 2).with("departure_threshold", 0.0))?;
        for (x, (name, social, taste)) in (10..).zip(ELVES) {
            let elf = Character::new(name).at(x, 3).with("social", social);
            society.spawn(elf.with("structure", taste).with("tradition", taste).with("emotion", taste))?;
        }
        Ok(Self::resume(society, player))
    }

    pub fn resume(mut society: Society, player: CharacterId) -> Self {
        // `why` tells what has moved the player's bonds. A save doesn't hold this choice.
        society.keep_history(History::Of(vec![player]));
        Self { society, player, recording: None }
    }

    pub fn find(&self, name: &str) -> Result<CharacterId> {
        let has_name = |&id: &CharacterId| self.society.name(id).is_ok_and(|it| it.eq_ignore_ascii_case(name));
        Ok(self.society.characters().find(has_name).ok_or_else(|| format!("nobody here is called {name:?}"))?)
    }

    pub fn place(&self, id: CharacterId) -> Result<Place> {
        Ok(self.society.place(id)?.ok_or("not in the glade")?)
    }

    pub fn day_length(&self) -> u64 {
        self.society.rules().ticks_per_day().unwrap_or(DAY)
    }

    /// The player, and then whoever is within earshot.
    pub fn company(&self) -> Result<Vec<CharacterId>> {
        Ok([vec![self.player], self.society.nearby(self.player, EARSHOT)?].concat())
    }

    /// Takes a step, which takes a tick. Returns false if a tree is in the way.
    pub fn walk(&mut self, (dx, dy): (i32, i32)) -> Result<bool> {
        let from = self.place(self.player)?;
        let to = Place::new(from.x + dx, from.y + dy);
        if !map::is_open(to) {
            return Ok(false);
        }
        self.put(self.player, to)?;
        self.tick()?;
        Ok(true)
    }

    /// The elves work for the first half of each day, and bathe for the second.
    pub fn tick(&mut self) -> Result<()> {
        let morning = self.society.now() % self.day_length() < self.day_length() / 2;
        let elves: Vec<CharacterId> = self.society.characters().filter(|&id| id != self.player).collect();
        for (seat, elf) in (0..).zip(elves) {
            let goal = Place::new(if morning { 2 } else { 18 } + seat % 3, 2 - seat / 3);
            self.put(elf, map::step_toward(self.place(elf)?, goal))?;
        }
        self.society.tick();
        Ok(())
    }

    fn put(&mut self, id: CharacterId, place: Place) -> Result<()> {
        self.society.move_to(id, place)?;
        Ok(self.society.set_activity(id, map::activity(place))?)
    }

    /// Tells what has happened since the last call.
    pub fn news(&mut self) -> Vec<String> {
        let events: Vec<Event> = self.society.drain_events().collect();
        // The society forgets those who have gone, but the event that removed them has their name.
        let removed = |id| events.iter().filter(|it| it.characters() == [id]).find_map(Event::removed_name);
        let name = |id| self.society.name(id).ok().or_else(|| removed(id)).unwrap_or("someone");
        let mut lines = Vec::new();
        for event in &events {
            // One event for a group can change every bond in it, so of others' bonds the player hears nothing.
            let is_bond = event.definition(self.society.rules()).is_some_and(|it| it.scope() == Some(Scope::Bond));
            if !is_bond || event.characters().contains(&self.player) {
                lines.extend(event.story(self.society.rules(), name));
            }
        }
        lines.extend(self.society.drain_warnings().iter().map(ToString::to_string));
        lines
    }
}
