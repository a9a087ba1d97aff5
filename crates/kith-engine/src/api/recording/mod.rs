//! Recordings: a snapshot, and every call that the game made after it.

mod following;
mod ids;
mod reader;
mod recorder;
mod replay;
mod stream;

use std::fmt;
use std::sync::Arc;

pub use self::following::HashCheck;
pub use self::reader::RecordingReader;
pub(crate) use self::recorder::Recorder;
pub use self::replay::{Replay, ReplayStep, Skipped};

use super::loader::Loader;
use super::ruleset::Ruleset;
use super::society::Society;
use crate::load::{Pack, SavedPack};
use crate::save::envelope::RECORDING;
use crate::save::frames::FrameChain;
use crate::save::recording::{Call, Rules, Tape};
use crate::save::{SaveError, encoded, take};

/// All that a game told a society over some stretch of time, with the state and the rules that it started from.
///
/// Replaying it gives the same state, bit for bit. It can also be replayed under other rules, to see how a real
/// playthrough would have gone. Clones share one copy.
///
/// ```
/// use kith::{Character, Loader, Pack, Recording, Society};
///
/// let mut society = Society::new(Loader::new(Pack::default()).load()?, 7);
/// society.start_recording();
/// society.spawn(Character::new("Ada").at(0, 0))?;
/// society.tick();
/// let bytes = society.stop_recording().expect("it was started").to_bytes();
///
/// let (mut again, mut replay) = Recording::from_bytes(&bytes)?.replay()?;
/// replay.finish(&mut again);
/// assert_eq!(again.state_hash(), society.state_hash());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Recording {
    /// The start, the names and the rules. Its calls and its hash have been moved to the fields below.
    tape: Arc<Tape>,
    /// Every call in it decodes, and has its names and rules.
    calls: Arc<Vec<u8>>,
    /// `None` if the recording is cut short.
    state_hash: Option<u64>,
    seed: u64,
    ticks: u64,
}

impl Recording {
    /// Opens what [`to_bytes`](Self::to_bytes) or a [stream](Society::stream_recording) wrote. If the end is missing,
    /// it opens up to the last whole tick, and [`is_cut_short`](Self::is_cut_short) says so.
    ///
    /// # Errors
    ///
    /// If the bytes are no recording, are damaged or from a newer release, or end within the starting state. A file
    /// of version 1 opens only whole.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SaveError> {
        RecordingReader::read_all(bytes)
    }

    /// The recording as a file. The bytes are the same on every platform.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = RECORDING.lead();
        let mut chain = FrameChain::default();
        chain.write(&mut bytes, &encoded(&*self.tape));
        // Each step of a replay gets a frame, so that a cut loses only the step that it falls in.
        let mut unwritten = &self.calls[..];
        let mut rest = unwritten;
        loop {
            let here = rest;
            let call = take::<Call>(&mut rest);
            if matches!(call, Ok(Call::Tick) | Err(_)) {
                chain.write(&mut bytes, &unwritten[..unwritten.len() - here.len()]);
                unwritten = here;
            }
            if call.is_err() {
                break;
            }
        }
        self.state_hash.inspect(|&hash| chain.write(&mut bytes, &encoded(&Call::End(hash))));
        bytes
    }

    /// Whether its end is missing: the game crashed, is still running, or never called
    /// [`stop_recording`](Society::stop_recording). It replays as far as it goes.
    pub fn is_cut_short(&self) -> bool {
        self.state_hash.is_none()
    }

    /// The recorded society's seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many ticks it holds.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The [state hash](Society::state_hash) that the recorded society ended with, or 0 if the recording is
    /// [cut short](Self::is_cut_short).
    pub fn state_hash(&self) -> u64 {
        self.state_hash.unwrap_or(0)
    }

    /// The version of the engine that made it. Another may replay it to another state.
    pub fn release(&self) -> &str {
        &self.tape.release
    }

    /// The rules that it started under, merged into one pack. Mods can be laid over it.
    pub fn pack(&self) -> Pack {
        self.tape.rules[0].pack()
    }

    fn rules_at(&self, index: usize) -> Result<Ruleset, SaveError> {
        // What the rules were merged from is known only for those at the start.
        self.tape.rules[index].load(if index == 0 { SavedPack::read(&self.tape.start)? } else { Vec::new() })
    }

    /// The society as it was at the start, and a replay that takes it through the same calls and reloads.
    ///
    /// # Errors
    ///
    /// If the state or the rules that it starts from are damaged.
    pub fn replay(&self) -> Result<(Society, Replay), SaveError> {
        let (society, _) = Society::load(self.rules_at(0)?, &self.tape.start)?;
        let replay = Replay::new(self.clone(), &society, true);
        Ok((society, replay))
    }

    /// As [`replay`](Self::replay), under other rules or with other luck. Pass [`seed`](Self::seed) to keep the luck.
    ///
    /// The recorded reloads are passed over, and so are calls that no longer fit. [`Replay::skipped`] lists both.
    ///
    /// # Errors
    ///
    /// If the state that it starts from is damaged.
    pub fn replay_under(&self, rules: Ruleset, seed: u64) -> Result<(Society, Replay), SaveError> {
        let (mut society, _) = Society::load(rules, &self.tape.start)?;
        society.state.seed = seed;
        let replay = Replay::new(self.clone(), &society, false);
        Ok((society, replay))
    }
}

impl Rules {
    fn pack(&self) -> Pack {
        Pack::from_files(&self.name, self.files.iter().map(|(name, text)| (name, text)))
    }

    /// Loads these rules, which are one merged pack, as if they had come from `packs`.
    fn load(&self, packs: Vec<SavedPack>) -> Result<Ruleset, SaveError> {
        let mut rules = Loader::new(self.pack()).load().map_err(SaveError::Rules)?;
        rules.0.set_saved_packs(packs);
        Ok(rules)
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recording").field("seed", &self.seed).field("ticks", &self.ticks).finish_non_exhaustive()
    }
}
