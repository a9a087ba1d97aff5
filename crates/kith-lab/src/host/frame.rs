//! The typed calls, for what a game does in every frame.

use kith::tooling::drain_at_most;
use kith::{Character, CharacterId, Place, Subject};

use super::{Error, ErrorKind, Host};

/// An event as plain numbers. The request `event` has the rest of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub tick: u64,
    /// Its place in [`EventKind::ALL`](kith::EventKind::ALL).
    pub kind: u32,
    /// The handle of its name, or 0 if it has none.
    pub name: u32,
    pub first: u64,
    pub second: u64,
    /// How many characters it has, which may be more than two.
    pub count: u32,
}

impl Host {
    /// The number that stands for a name in this host's calls and events, also after a reload or a load. It is never 0.
    pub fn handle(&mut self, name: &str) -> Result<u32, Error> {
        self.society.handle(name)?;
        Ok(self.names.number(name, &self.society))
    }

    /// The name that a handle stands for. That of 0 is empty.
    pub fn handle_name(&self, handle: u32) -> Result<&str, Error> {
        if handle == 0 { Ok("") } else { self.names.text(handle) }
    }

    /// Adds a character with the rules' defaults. The request `spawn` also takes attributes and traits.
    pub fn spawn(&mut self, name: &str, place: Option<Place>) -> Result<u64, Error> {
        Ok(self.society.spawn(placed(Character::new(name), place))?.to_bits())
    }

    pub fn remove(&mut self, id: u64) -> Result<(), Error> {
        Ok(self.society.remove(CharacterId::from_bits(id))?)
    }

    /// Moves all of these characters, or none. It is quickest with everyone, in spawn order.
    pub fn move_all(&mut self, moves: impl ExactSizeIterator<Item = (u64, Place)> + Clone) -> Result<(), Error> {
        Ok(self.society.move_each(moves.map(|(id, place)| (CharacterId::from_bits(id), place)))?)
    }

    #[inline]
    pub fn set_activity(&mut self, id: u64, activity: u32) -> Result<(), Error> {
        let activity = self.names.handle(activity, &self.society)?;
        Ok(self.society.set_activity(CharacterId::from_bits(id), activity)?)
    }

    pub fn tick(&mut self) {
        self.society.tick();
    }

    pub fn now(&self) -> u64 {
        self.society.now()
    }

    #[inline]
    pub fn get(&self, first: u64, second: u64, name: u32) -> Result<f64, Error> {
        Ok(self.society.get(subject(first, second)?, self.names.handle(name, &self.society)?)?)
    }

    #[inline]
    pub fn has(&self, first: u64, second: u64, name: u32) -> Result<bool, Error> {
        Ok(self.society.has(subject(first, second)?, self.names.handle(name, &self.society)?)?)
    }

    #[inline]
    pub fn set(&mut self, first: u64, second: u64, name: u32, value: f64) -> Result<(), Error> {
        let name = self.names.handle(name, &self.society)?;
        Ok(self.society.set(subject(first, second)?, name, value)?)
    }

    /// Fires an event. It gives 0 if the event fired, or else the handle of what refused it.
    pub fn fire(
        &mut self,
        event: u32,
        characters: impl IntoIterator<Item = u64>,
        parameters: impl IntoIterator<Item = (u32, f64)>,
    ) -> Result<u32, Error> {
        let event = self.names.handle(event, &self.society)?;
        self.characters.clear();
        self.characters.extend(characters.into_iter().map(CharacterId::from_bits));
        self.parameters.clear();
        for (name, value) in parameters {
            self.parameters.push((self.names.handle(name, &self.society)?, value));
        }
        let refusal = self.society.fire_with(event, &self.characters, &self.parameters)?.refusal().map(str::to_owned);
        Ok(refusal.map_or(0, |name| self.names.number(&name, &self.society)))
    }

    /// Takes the oldest events, up to `most` of them. The others stay queued.
    pub fn drain_events(&mut self, most: usize) -> &[Event] {
        drain_at_most(&mut self.society, most, &mut self.drained);
        self.plain_events.clear();
        self.plain_events.extend(self.drained.iter().map(|event| {
            let characters = event.characters();
            let id = |at: usize| characters.get(at).map_or(0, |id| id.to_bits());
            Event {
                tick: event.tick(),
                kind: event.kind() as u32,
                name: self.names.number(event.name(), &self.society),
                first: id(0),
                second: id(1),
                count: characters.len() as u32,
            }
        }));
        &self.plain_events
    }
}

pub(super) fn placed(character: Character, place: Option<Place>) -> Character {
    match place {
        Some(place) => character.at(place.x, place.y).in_zone(place.zone),
        None => character,
    }
}

#[inline]
fn subject(first: u64, second: u64) -> Result<Subject, Error> {
    match (first, second) {
        (0, 0) => Ok(Subject::World),
        (0, _) => Err(Error::new(ErrorKind::UnknownCharacter, "a bond needs an owner, but the first id is 0")),
        (_, 0) => Ok(CharacterId::from_bits(first).into()),
        _ => Ok(Subject::Bond(CharacterId::from_bits(first), CharacterId::from_bits(second))),
    }
}
