//! Takes down the game's calls.

use std::collections::HashMap;
use std::sync::Arc;

use super::Recording;
use crate::api::name::{Key, Symbols};
use crate::api::options::Given;
use crate::api::ruleset::Ruleset;
use crate::api::society::Society;
use crate::api::spawn::Character;
use crate::base::CharacterId;
use crate::save::append;
use crate::save::recording::{self, Call, Name, Tape};
use crate::state::position::Position;

/// Moves in one call, so that neither recording nor replaying holds many at once.
const MAX_STEPS: usize = 4096;

#[derive(Clone)]
pub(crate) struct Recorder {
    tape: Tape,
    names: HashMap<Box<str>, Name>,
    /// The moves since the last other call, and the spawn number of the last of them.
    steps: Vec<(i64, i32, i32)>,
    last_moved: u64,
    ticks: u64,
    /// The highest spawn number that the calls so far account for.
    spawned: u64,
}

/// Gives names their numbers while a call is written down.
pub(crate) struct Namer<'a> {
    recorder: &'a mut Recorder,
    symbols: &'a Symbols,
}

impl Namer<'_> {
    pub fn name(&mut self, key: Key<'_>) -> Name {
        let (text, Recorder { tape, names, .. }) = (self.symbols.text(key), &mut *self.recorder);
        names.get(text).copied().unwrap_or_else(|| {
            let name = tape.names.len() as Name;
            tape.names.push(text.to_owned());
            names.insert(text.into(), name);
            name
        })
    }

    pub fn spawn(&mut self, character: &Character) -> Call {
        let mut name = |text: &String| self.name(Key::Text(text));
        let spawn = recording::Spawn {
            label: character.name.clone(),
            place: character.tile.map(|(x, y)| (x, y, character.zone)),
            activity: character.activity.as_ref().map(&mut name),
            attributes: character.attributes.iter().map(|(text, value)| (name(text), (*value).into())).collect(),
            traits: character.traits.iter().map(&mut name).collect(),
        };
        let kind = character.entity.as_ref().map(&mut name);
        let options: Vec<_> = character.options.iter().map(|(text, option)| (name(text), name(option))).collect();
        self.recorder.spawned += 1;
        if kind.is_none() && options.is_empty() { Call::Spawn(spawn) } else { Call::SpawnAs(spawn, kind, options) }
    }

    pub fn fire<'n, 'o>(
        &mut self,
        event: Key<'_>,
        characters: &[CharacterId],
        arguments: impl Iterator<Item = (Key<'n>, Given<'o>)>,
    ) -> Call {
        let (mut numbers, mut options) = (Vec::new(), Vec::new());
        for (name, given) in arguments {
            match given {
                Given::Number(number) => numbers.push((self.name(name), number.into())),
                Given::Option(option) => options.push((self.name(name), self.name(option))),
            }
        }
        let (event, characters) = (self.name(event), characters.iter().map(|id| id.0).collect());
        if options.is_empty() {
            Call::Fire(event, characters, numbers)
        } else {
            Call::FireWithOptions(event, characters, numbers, options)
        }
    }

    pub fn reload(&mut self, rules: &Ruleset) -> Call {
        let (rules, known) = (stored(rules), &mut self.recorder.tape.rules);
        let index = known.iter().position(|other| *other == rules).unwrap_or_else(|| {
            known.push(rules);
            known.len() - 1
        });
        Call::Reload(index as u32)
    }
}

fn stored(rules: &Ruleset) -> recording::Rules {
    let files = [rules.tree().to_files(), rules.0.merged().translation_files()].concat();
    recording::Rules { name: rules.name().to_owned(), files }
}

impl Recorder {
    fn push(&mut self, call: &Call) {
        self.flush_steps();
        self.ticks += u64::from(matches!(call, Call::Tick));
        append(&mut self.tape.calls, call);
    }

    fn flush_steps(&mut self) {
        if !self.steps.is_empty() {
            append(&mut self.tape.calls, &Call::Steps(std::mem::take(&mut self.steps)));
            self.last_moved = 0;
        }
    }

    /// Only the game moves characters, so a step leads to the same tile under any rules.
    #[cold]
    pub fn moved(&mut self, id: CharacterId, from: Position, to: Position) {
        if from.zone != to.zone {
            return self.push(&Call::Place(id.0, to.place().map(|place| (place.x, place.y, place.zone))));
        }
        if self.steps.len() == MAX_STEPS {
            self.flush_steps();
        }
        let later = id.0.wrapping_sub(std::mem::replace(&mut self.last_moved, id.0));
        self.steps.push((later.cast_signed(), to.x.wrapping_sub(from.x), to.y.wrapping_sub(from.y)));
    }

    fn finish(mut self, society: &Society) -> Recording {
        self.flush_steps();
        self.tape.state_hash = society.state_hash();
        Recording { tape: Arc::new(self.tape), seed: society.seed(), ticks: self.ticks }
    }
}

impl Society {
    /// Starts to take down every call that changes the society, from its state and rules as they are now. A recording
    /// that was under way is dropped.
    ///
    /// A recording changes no result. It grows until it is stopped, by about three bytes a move and one a tick.
    pub fn start_recording(&mut self) {
        let tape = Tape {
            release: env!("CARGO_PKG_VERSION").to_owned(),
            start: crate::save::save(&self.state, &self.rules.0.merged().saved_packs, &[], &Default::default(), 0),
            rules: vec![stored(&self.rules)],
            names: Vec::new(),
            calls: Vec::new(),
            state_hash: 0,
        };
        let spawned = self.state.characters.spawned;
        self.recorder = Some(Box::new(Recorder {
            tape,
            names: HashMap::new(),
            steps: Vec::new(),
            last_moved: 0,
            ticks: 0,
            spawned,
        }));
    }

    /// A copy of the recording so far, which goes on. `None` if none was started.
    pub fn recording(&self) -> Option<Recording> {
        self.recorder.clone().map(|recorder| recorder.finish(self))
    }

    /// Ends the recording and hands it over. `None` if none was started.
    pub fn stop_recording(&mut self) -> Option<Recording> {
        self.recorder.take().map(|recorder| recorder.finish(self))
    }

    /// Takes down a call that is sure to succeed, if a recording is under way.
    #[inline]
    pub(crate) fn record(&mut self, call: impl FnOnce(&mut Namer<'_>) -> Call) {
        if self.recorder.is_some() {
            self.take_down(call);
        }
    }

    #[cold]
    fn take_down(&mut self, call: impl FnOnce(&mut Namer<'_>) -> Call) {
        let Some(mut recorder) = self.recorder.take() else { return };
        let last = std::mem::replace(&mut recorder.spawned, self.state.characters.spawned);
        let mut namer = Namer { recorder: &mut recorder, symbols: &self.symbols };
        let kinds: Vec<_> =
            self.spawned_after(last).map(|(_, kind)| kind.map(|it| namer.name(Key::Text(it)))).collect();
        if !kinds.is_empty() {
            namer.recorder.push(&Call::Created(kinds));
        }
        let call = call(&mut namer);
        recorder.push(&call);
        self.recorder = Some(recorder);
    }
}
