//! Makes a recording's calls again.

use std::fmt;

use super::Recording;
use crate::api::characters::Character;
use crate::api::name::Key;
use crate::api::society::Society;
use crate::base::limits::MAX_DIAGNOSTICS;
use crate::base::{CharacterId, Error, Place};
use crate::save::recording_v1::{self, Call, Name, Tape};
use crate::save::take;

/// A position in a [`Recording`]. It drives the society that came with it, which stays the caller's to read and drain.
#[derive(Clone, Debug)]
pub struct Replay {
    recording: Recording,
    /// How many bytes of calls have been played.
    played: usize,
    follows_reloads: bool,
    skipped: Vec<Skipped>,
}

/// What one [`Replay::step`] did that raises no event.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReplayStep {
    /// Whether it ran a tick. Only the first step may not.
    pub ticked: bool,
    /// The characters that the game spawned, with their names.
    pub spawned: Vec<(CharacterId, String)>,
    /// The characters that the game removed.
    pub removed: Vec<CharacterId>,
}

/// Recorded calls that were passed over, all for one reason. Its `Display` is one line for a log.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// Why, in words.
    pub reason: String,
    /// How many calls.
    pub count: u64,
    /// The tick that the first of them came after.
    pub first_tick: u64,
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { reason, count, first_tick } = self;
        match count {
            1 => write!(f, "1 call skipped, at tick {first_tick}: {reason}"),
            _ => write!(f, "{count} calls skipped, from tick {first_tick}: {reason}"),
        }
    }
}

fn place((x, y, zone): (i32, i32, u32)) -> Place {
    Place::new(x, y).in_zone(zone)
}

impl Tape {
    fn name(&self, name: Name) -> &str {
        &self.names[name as usize]
    }
}

impl Replay {
    pub(super) fn new(recording: Recording, follows_reloads: bool) -> Self {
        Self { recording, played: 0, follows_reloads, skipped: Vec::new() }
    }

    /// Runs the next tick, and makes the calls that the game made before the one after it. What came before the first
    /// tick is a step of its own. Returns `None` once all has been played.
    pub fn step(&mut self, society: &mut Society) -> Option<ReplayStep> {
        let tape = self.recording.tape.clone();
        let (mut calls, mut step) = (&tape.calls[self.played..], None::<ReplayStep>);
        while let Ok(call) = take::<Call>(&mut calls) {
            if matches!(call, Call::Tick) && step.is_some() {
                break;
            }
            self.played = tape.calls.len() - calls.len();
            if let Err(error) = self.make(call, &tape, society, step.get_or_insert_default()) {
                self.skip_for(&error, society);
            }
        }
        step
    }

    /// Whether the next step runs a tick.
    #[doc(hidden)]
    pub fn is_at_tick(&self) -> bool {
        matches!(take(&mut &self.recording.tape.calls[self.played..]), Ok(Call::Tick))
    }

    /// Plays all that is left.
    pub fn finish(&mut self, society: &mut Society) {
        while self.step(society).is_some() {}
    }

    /// The calls that have been passed over so far. Past 100 reasons, the rest count under one more.
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    fn make(&mut self, call: Call, tape: &Tape, society: &mut Society, step: &mut ReplayStep) -> Result<(), Error> {
        match call {
            Call::Tick => {
                step.ticked = true;
                society.tick();
            }
            Call::Spawn(spawn) => {
                let character = self.fitting_character(&spawn, tape, society);
                step.spawned.push((society.spawn(character)?, spawn.label));
            }
            Call::Remove(id) => {
                society.remove(CharacterId(id))?;
                step.removed.push(CharacterId(id));
            }
            Call::Place(id, Some(to)) => society.move_to(CharacterId(id), place(to))?,
            Call::Place(id, None) => society.leave_map(CharacterId(id))?,
            Call::Steps(steps) => self.take_steps(&steps, society),
            Call::Activity(id, name) => society.set_activity(CharacterId(id), tape.name(name))?,
            Call::Set(subject, name, value) => society.set(subject.live(), tape.name(name), value.into())?,
            Call::Add(subject, name, amount) => society.add(subject.live(), tape.name(name), amount.into())?,
            Call::Give(subject, name, scale, about) => {
                society.give_with(subject.live(), tape.name(name), scale.into(), about.map(CharacterId))?;
            }
            Call::Clear(subject, name) => society.clear(subject.live(), tape.name(name))?,
            Call::Fire(event, characters, parameters) => {
                let characters: Vec<_> = characters.into_iter().map(CharacterId).collect();
                let parameters: Vec<_> = parameters.iter().map(|&(name, it)| (tape.name(name), it.into())).collect();
                society.fire_with(tape.name(event), &characters, &parameters)?;
            }
            Call::Reload(_) if !self.follows_reloads => self.skip("the game reloaded its own rules", society),
            Call::Reload(index) => match self.recording.rules_at(index as usize) {
                Ok(rules) => _ = society.reload(rules),
                Err(_) => self.skip("the rules of a reload don't load", society),
            },
        }
        Ok(())
    }

    fn take_steps(&mut self, steps: &[(i64, i32, i32)], society: &mut Society) {
        let mut id = CharacterId(0);
        for &(later, across, down) in steps {
            id.0 = id.0.wrapping_add_signed(later);
            let moved = society.place(id).and_then(|from| {
                let to = |from: Place| place((from.x.wrapping_add(across), from.y.wrapping_add(down), from.zone));
                from.map_or(Ok(()), |from| society.move_to(id, to(from)))
            });
            moved.unwrap_or_else(|error| self.skip_for(&error, society));
        }
    }

    /// The character without what the rules would turn down. It must be spawned, or all later ids would shift.
    fn fitting_character(&mut self, spawn: &recording_v1::Spawn, tape: &Tape, society: &Society) -> Character {
        let mut fits = |checked: Result<usize, Error>| checked.map_err(|error| self.skip_for(&error, society)).is_ok();
        let mut character = Character::new(&spawn.label);
        if let Some((x, y, zone)) = spawn.place {
            character = character.at(x, y).in_zone(zone);
        }
        let activity = spawn.activity.map(|name| tape.name(name));
        character.activity = activity.filter(|name| fits(society.find_activity(Key::Text(name)))).map(Into::into);
        for (name, value) in spawn.attributes.iter().map(|&(name, value)| (tape.name(name), value.into())) {
            if fits(society.find_attribute(name, value)) {
                character = character.with(name, value);
            }
        }
        let traits = spawn.traits.iter().map(|&name| tape.name(name));
        traits.filter(|name| fits(society.find_trait(name))).fold(character, Character::with_trait)
    }

    /// Words an error without its character or number, so that many calls share one reason.
    fn skip_for(&mut self, error: &Error, society: &Society) {
        match error {
            Error::UnknownCharacter(_) => self.skip("the character is gone in this replay", society),
            Error::OutOfRange { name, allowed, .. } => self.skip(&format!("`{name}` must be {allowed}"), society),
            _ => self.skip(&error.to_string(), society),
        }
    }

    fn skip(&mut self, reason: &str, society: &Society) {
        let find = |reason: &str| self.skipped.iter().position(|known| known.reason == reason);
        let has_room = self.skipped.len() < MAX_DIAGNOSTICS || find(reason).is_some();
        let reason = if has_room { reason } else { "other reasons" };
        match find(reason) {
            Some(at) => self.skipped[at].count += 1,
            None => self.skipped.push(Skipped { reason: reason.to_owned(), count: 1, first_tick: society.now() }),
        }
    }
}
