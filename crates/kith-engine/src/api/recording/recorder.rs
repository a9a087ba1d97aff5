//! Takes down the game's calls.

use std::collections::HashMap;
use std::sync::Arc;

use super::Recording;
use crate::api::characters::Character;
use crate::api::name::{Key, Symbols};
use crate::api::ruleset::Ruleset;
use crate::api::society::Society;
use crate::base::CharacterId;
use crate::save::append;
use crate::save::recording_v1::{self, Call, Name, Tape};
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
        Call::Spawn(recording_v1::Spawn {
            label: character.name.clone(),
            place: character.tile.map(|(x, y)| (x, y, character.zone)),
            activity: character.activity.as_ref().map(&mut name),
            attributes: character.attributes.iter().map(|(text, value)| (name(text), (*value).into())).collect(),
            traits: character.traits.iter().map(name).collect(),
        })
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

fn stored(rules: &Ruleset) -> recording_v1::Rules {
    recording_v1::Rules { name: rules.name().to_owned(), files: rules.tree().to_files() }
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
            start: crate::save::save(&self.state, &[], &Default::default(), 0),
            rules: vec![stored(&self.rules)],
            names: Vec::new(),
            calls: Vec::new(),
            state_hash: 0,
        };
        self.recorder =
            Some(Box::new(Recorder { tape, names: HashMap::new(), steps: Vec::new(), last_moved: 0, ticks: 0 }));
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
        #[cold]
        fn note(mut namer: Namer<'_>, call: impl FnOnce(&mut Namer<'_>) -> Call) {
            let call = call(&mut namer);
            namer.recorder.push(&call);
        }
        if let Some(recorder) = &mut self.recorder {
            note(Namer { recorder, symbols: &self.symbols }, call);
        }
    }
}
