//! Makes a recording's calls again.

use std::fmt;

use super::Recording;
use super::following::Following;
use super::ids::Ids;
use crate::api::give::Giving;
use crate::api::name::Key;
use crate::api::options::{Argument, Given};
use crate::api::ruleset::Ruleset;
use crate::api::society::Society;
use crate::api::spawn::Character;
use crate::base::limits::MAX_DIAGNOSTICS;
use crate::base::{CharacterId, Error, Place};
use crate::save::recording::{self, Call, Name, Tape};
use crate::save::v1::Number;
use crate::save::{SaveError, take};

/// A position in a [`Recording`]. It drives the society that came with it, which stays the caller's to read and drain.
#[derive(Clone, Debug)]
pub struct Replay {
    pub(super) recording: Recording,
    /// How many bytes of calls have been played.
    pub(super) played: usize,
    /// Whether it runs under the recorded rules, and so follows their reloads and should match the recorded hashes.
    is_as_recorded: bool,
    pub(super) following: Following,
    skipped: Vec<Skipped>,
    ids: Ids,
}

/// What one [`Replay::step`] did that raises no event.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReplayStep {
    /// Whether it ran a tick. Only the first step may not.
    pub ticked: bool,
    /// The characters and entities that the game spawned, with their names.
    pub spawned: Vec<(CharacterId, String)>,
    /// Those that the game removed.
    pub removed: Vec<CharacterId>,
    /// Those that the game renamed, with their new names.
    pub renamed: Vec<(CharacterId, String)>,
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

    /// The attributes of a spawn or the parameters of an event, by name.
    fn arguments<'a>(
        &'a self,
        numbers: &'a [(Name, Number)],
        options: &'a [(Name, Name)],
    ) -> impl Iterator<Item = (&'a str, Argument<'a>)> {
        let numbers = numbers.iter().map(|&(name, number)| (self.name(name), f64::from(number).into()));
        numbers.chain(options.iter().map(|&(name, option)| (self.name(name), self.name(option).into())))
    }
}

impl Replay {
    pub(super) fn new(recording: Recording, start: &Society, is_as_recorded: bool) -> Self {
        let following = Following::default();
        Self { recording, played: 0, is_as_recorded, following, skipped: Vec::new(), ids: Ids::new(start) }
    }

    /// Runs the next tick, and makes the calls that the game made before the one after it. What came before the first
    /// tick is a step of its own. Returns `None` once all has been played.
    pub fn step(&mut self, society: &mut Society) -> Option<ReplayStep> {
        let Recording { tape, calls: all, .. } = self.recording.clone();
        let mut calls = &all[self.played..];
        let mut step = None::<ReplayStep>;
        while let Ok(call) = take::<Call>(&mut calls) {
            let stands_alone = self.following.splits_at_reloads && matches!(call, Call::Reload(_) | Call::ReloadTo(_));
            if step.is_some() && (stands_alone || matches!(call, Call::Tick)) {
                break;
            }
            self.played = all.len() - calls.len();
            let (done, mut spawned) = (step.get_or_insert_default(), society.state.characters.spawned);
            let by_game = done.spawned.len();
            if let Err(error) = self.make(call, &tape, society, done) {
                self.skip_for(&error, society);
            }
            spawned += (done.spawned.len() - by_game) as u64;
            self.ids.note_created(society, spawned);
            if stands_alone {
                break;
            }
        }
        step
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
        let ids = &self.ids;
        match call {
            Call::Tick => {
                step.ticked = true;
                society.tick();
            }
            Call::Spawn(spawn) => return self.make(Call::SpawnAs(spawn, None, Vec::new()), tape, society, step),
            Call::SpawnAs(spawn, kind, options) => {
                let id = self.fitting_character(&spawn, kind, &options, tape, society).and_then(|it| society.spawn(it));
                self.ids.spawned(id.as_ref().ok().copied());
                step.spawned.push((id?, spawn.label));
            }
            Call::Created(kinds) => kinds.into_iter().for_each(|it| self.ids.was_created(it.map(|it| tape.name(it)))),
            Call::Remove(id) => {
                society.remove(ids.live(id))?;
                step.removed.push(ids.live(id));
            }
            Call::Rename(id, name) => {
                society.rename(ids.live(id), &name)?;
                step.renamed.push((ids.live(id), name));
            }
            Call::Away(id) => society.send_away(ids.live(id))?,
            Call::Back(id) => society.bring_back(ids.live(id))?,
            Call::Retire(id) => society.retire(ids.live(id))?,
            Call::Place(id, Some(to)) => society.move_to(ids.live(id), place(to))?,
            Call::Place(id, None) => society.leave_map(ids.live(id))?,
            Call::Steps(steps) => self.take_steps(&steps, society),
            Call::Activity(id, name) => society.set_activity(ids.live(id), tape.name(name))?,
            Call::Set(subject, name, value) => society.set(ids.subject(subject), tape.name(name), value.into())?,
            Call::SetOption(subject, name, option) => {
                society.set_option(ids.subject(subject), tape.name(name), tape.name(option))?;
            }
            Call::Add(subject, name, amount) => society.add(ids.subject(subject), tape.name(name), amount.into())?,
            Call::Give(subject, name, scale, about) => {
                society.give_with(ids.subject(subject), tape.name(name), scale.into(), about.map(|id| ids.live(id)))?;
            }
            Call::GiveAs(subject, name, recording::Giving { scale, about, ticks, stack }) => {
                let giving = Giving { scale: scale.into(), about: about.map(|id| ids.live(id)), ticks, stack };
                society.give_as(ids.subject(subject), tape.name(name), giving)?;
            }
            Call::Clear(subject, name) => society.clear(ids.subject(subject), tape.name(name))?,
            Call::ClearAbout(subject, name, about) => {
                society.clear_about(ids.subject(subject), tape.name(name), ids.live(about))?;
            }
            Call::Forget(owner, other) => society.forget(ids.live(owner), ids.live(other))?,
            Call::Fire(event, characters, numbers) => {
                return self.make(Call::FireWithOptions(event, characters, numbers, Vec::new()), tape, society, step);
            }
            Call::FireWithOptions(event, characters, numbers, options) => {
                let characters: Vec<_> = characters.into_iter().map(|id| ids.live(id)).collect();
                let arguments: Vec<_> = tape.arguments(&numbers, &options).collect();
                society.fire_with_arguments(tape.name(event), &characters, &arguments)?;
            }
            Call::ZonesOpen(zone, other, is_open) => society.set_zones_open(zone, other, is_open)?,
            Call::TrackFirings(event) => society.track_firings(tape.name(event))?,
            Call::Reload(_) | Call::ReloadTo(_) if !self.is_as_recorded => {
                self.skip("the game reloaded its own rules", society);
            }
            Call::Reload(index) => self.reload(self.recording.rules_at(index as usize), society),
            Call::ReloadTo(rules) => self.reload(rules.load(Vec::new()), society),
            Call::Check(hash) if self.is_as_recorded => self.following.check(hash, society),
            Call::Check(_) | Call::NewName(_) | Call::End(_) => {}
        }
        Ok(())
    }

    fn reload(&mut self, rules: Result<Ruleset, SaveError>, society: &mut Society) {
        self.following.reload = rules.ok().map(|rules| society.reload(rules));
        if self.following.reload.is_none() {
            self.skip("the rules of a reload don't load", society);
        }
    }

    fn take_steps(&mut self, steps: &[(i64, i32, i32)], society: &mut Society) {
        let mut recorded = 0_u64;
        for &(later, across, down) in steps {
            recorded = recorded.wrapping_add_signed(later);
            let id = self.ids.live(recorded);
            let moved = society.place(id).and_then(|from| {
                let to = |from: Place| place((from.x.wrapping_add(across), from.y.wrapping_add(down), from.zone));
                from.map_or(Ok(()), |from| society.move_to(id, to(from)))
            });
            moved.unwrap_or_else(|error| self.skip_for(&error, society));
        }
    }

    /// The character without what the rules would turn down. Only an entity of an unknown kind can't be made to fit.
    fn fitting_character(
        &mut self,
        spawn: &recording::Spawn,
        entity: Option<Name>,
        options: &[(Name, Name)],
        tape: &Tape,
        society: &Society,
    ) -> Result<Character, Error> {
        let mut character = Character::new(&spawn.label);
        character.entity = entity.map(|kind| tape.name(kind).to_owned());
        let kind = society.kind_of(&character)?;
        let mut fits = |error: Option<Error>| error.inspect(|error| self.skip_for(error, society)).is_none();
        if let Some((x, y, zone)) = spawn.place {
            character = character.at(x, y).in_zone(zone);
        }
        let activity = spawn.activity.map(|name| tape.name(name));
        character.activity = activity.filter(|it| fits(society.find_activity(Key::Text(it)).err())).map(Into::into);
        for (name, Argument(given)) in tape.arguments(&spawn.attributes, options) {
            character = match given {
                _ if !fits(society.find_attribute(kind, name, given).err()) => character,
                Given::Number(number) => character.with(name, number),
                Given::Option(option) => character.with_option(name, society.symbols.text(option)),
            };
        }
        let traits = spawn.traits.iter().map(|&name| tape.name(name));
        Ok(traits.filter(|name| fits(society.find_trait(name).err())).fold(character, Character::with_trait))
    }

    /// Words an error without its character or number, so that many calls share one reason.
    fn skip_for(&mut self, error: &Error, society: &Society) {
        match error {
            Error::UnknownCharacter(_) => self.skip("the character is gone in this replay", society),
            Error::Retired(_) => self.skip("the character has retired in this replay", society),
            Error::WrongKind { needed_by, expected, .. } => {
                self.skip(&format!("{needed_by} needs {expected}"), society)
            }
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
