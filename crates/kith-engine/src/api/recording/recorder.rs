//! Takes down the game's calls.

use std::collections::HashMap;
use std::sync::Arc;

use super::Recording;
use super::stream::Stream;
use crate::api::name::{Key, Symbols};
use crate::api::options::Given;
use crate::api::ruleset::Ruleset;
use crate::api::society::Society;
use crate::api::spawn::Character;
use crate::base::CharacterId;
use crate::save::recording::{self, Call, Name, Tape};
use crate::save::{append, encoded};
use crate::state::position::Position;

/// Moves in one call, so that neither recording nor replaying holds many at once.
const MAX_STEPS: usize = 4096;
/// A stream writes its calls once they take this many bytes, even if the game neither ticks nor flushes.
const MAX_UNSENT_BYTES: usize = 64 << 10;

#[derive(Clone)]
pub(crate) struct Recorder {
    /// With a stream, it holds only the calls that have not been sent.
    tape: Tape,
    pub(super) stream: Option<Stream>,
    names: HashMap<Box<str>, Name>,
    /// The moves since the last other call, and the spawn number of the last of them.
    steps: Vec<(i64, i32, i32)>,
    last_moved: u64,
    pub(super) ticks: u64,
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
        let text = self.symbols.text(key);
        let Recorder { tape, names, stream, .. } = &mut *self.recorder;
        names.get(text).copied().unwrap_or_else(|| {
            let name = names.len() as Name;
            match stream {
                Some(_) => append(&mut tape.calls, &Call::NewName(text.to_owned())),
                None => tape.names.push(text.to_owned()),
            }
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
        if self.recorder.stream.is_some() {
            return Call::ReloadTo(stored(rules));
        }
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
    fn new(society: &Society) -> Self {
        let packs = &society.rules.0.merged().saved_packs;
        let tape = Tape {
            release: env!("CARGO_PKG_VERSION").to_owned(),
            start: crate::save::save(&society.state, packs, &[], &Default::default(), 0),
            rules: vec![stored(&society.rules)],
            ..Tape::default()
        };
        let spawned = society.state.characters.spawned;
        Self { tape, stream: None, names: HashMap::new(), steps: Vec::new(), last_moved: 0, ticks: 0, spawned }
    }

    /// A recorder that has sent the starting state and rules, and keeps no copy of them.
    pub(super) fn streaming(society: &Society, mut stream: Stream) -> Self {
        let mut recorder = Self::new(society);
        stream.send(&encoded(&std::mem::take(&mut recorder.tape)));
        Self { stream: Some(stream), ..recorder }
    }

    pub(super) fn push(&mut self, call: &Call) {
        self.flush_steps();
        self.ticks += u64::from(matches!(call, Call::Tick));
        self.add(call);
    }

    fn flush_steps(&mut self) {
        if !self.steps.is_empty() {
            let room = Vec::with_capacity(self.steps.len());
            let steps = std::mem::replace(&mut self.steps, room);
            self.last_moved = 0;
            self.add(&Call::Steps(steps));
        }
    }

    fn add(&mut self, call: &Call) {
        append(&mut self.tape.calls, call);
        if self.stream.is_some() && self.tape.calls.len() >= MAX_UNSENT_BYTES {
            self.send();
        }
    }

    /// Hands the calls so far to the stream, if there is one.
    pub(super) fn send(&mut self) {
        self.flush_steps();
        if let Some(stream) = self.stream.as_mut().filter(|_| !self.tape.calls.is_empty()) {
            stream.send(&self.tape.calls);
            self.tape.calls.clear();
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
        let calls = Arc::new(std::mem::take(&mut self.tape.calls));
        let state_hash = Some(society.state_hash());
        Recording { tape: Arc::new(self.tape), calls, state_hash, seed: society.seed(), ticks: self.ticks }
    }
}

impl Society {
    /// Starts to take down every call that changes the society, from its state and rules as they are now. A recording
    /// that was under way is dropped.
    ///
    /// A recording changes no result. It grows until it is stopped, by about three bytes a move and one a tick. To
    /// keep it out of memory, use [`stream_recording`](Self::stream_recording).
    pub fn start_recording(&mut self) {
        self.recorder = Some(Box::new(Recorder::new(self)));
    }

    /// A copy of the recording so far, which goes on. `None` if none was started, or it is streamed.
    pub fn recording(&self) -> Option<Recording> {
        let recorder = self.recorder.as_deref().filter(|recorder| recorder.stream.is_none())?;
        Some(recorder.clone().finish(self))
    }

    /// Ends the recording and hands it over. `None` if none was started.
    ///
    /// A [stream](Self::stream_recording) gets its last calls and a mark of its end, and its writer is dropped. There
    /// is then nothing to hand over.
    pub fn stop_recording(&mut self) -> Option<Recording> {
        if let Some(recorder) = self.recorder.as_mut().filter(|recorder| recorder.stream.is_some()) {
            recorder.push(&Call::End(crate::save::state_hash(&self.state)));
            self.send_calls();
            self.recorder = None;
        }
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
