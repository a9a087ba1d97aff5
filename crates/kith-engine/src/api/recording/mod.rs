//! Recordings: a snapshot, and every call that the game made after it.

mod ids;
mod recorder;
mod replay;

use std::fmt;
use std::sync::Arc;

pub(crate) use self::recorder::Recorder;
pub use self::replay::{Replay, ReplayStep, Skipped};

use super::loader::Loader;
use super::ruleset::Ruleset;
use super::society::Society;
use crate::load::{Pack, SavedPack};
use crate::save::envelope::RECORDING;
use crate::save::recording::{Call, Tape};
use crate::save::{SaveError, append, check_name, require, take};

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
    /// Every call in it decodes, and has its names and rules.
    tape: Arc<Tape>,
    seed: u64,
    ticks: u64,
}

impl Recording {
    /// Opens what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    ///
    /// If the bytes are no recording, or are cut short, damaged, or from a newer release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SaveError> {
        let (_, mut body) = RECORDING.open(bytes)?;
        let tape: Tape = take(&mut body)?;
        require(body.is_empty(), "it has bytes past its end")?;
        require(!tape.rules.is_empty(), "it holds no rules")?;
        tape.names.iter().chain([&tape.release]).try_for_each(|name| check_name(name))?;
        let (mut calls, mut ticks) = (&tape.calls[..], 0);
        while !calls.is_empty() {
            let call: Call = take(&mut calls)?;
            require(call.last_name().is_none_or(|name| (name as usize) < tape.names.len()), "a call has no name")?;
            require(!matches!(call, Call::Reload(at) if at as usize >= tape.rules.len()), "a reload has no rules")?;
            ticks += u64::from(matches!(call, Call::Tick));
        }
        Ok(Self { seed: crate::save::open(&tape.start)?.state.seed, ticks, tape: tape.into() })
    }

    /// The recording as a file. The bytes are the same on every platform.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        RECORDING.seal(|bytes| append(bytes, &*self.tape))
    }

    /// The recorded society's seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many ticks it holds.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The [state hash](Society::state_hash) that the recorded society ended with.
    pub fn state_hash(&self) -> u64 {
        self.tape.state_hash
    }

    /// The version of the engine that made it. Another may replay it to another state.
    pub fn release(&self) -> &str {
        &self.tape.release
    }

    /// The rules that it started under, merged into one pack. Mods can be laid over it.
    pub fn pack(&self) -> Pack {
        self.pack_at(0)
    }

    fn pack_at(&self, index: usize) -> Pack {
        let rules = &self.tape.rules[index];
        Pack::from_files(&rules.name, rules.files.iter().map(|(name, text)| (name, text)))
    }

    fn rules_at(&self, index: usize) -> Result<Ruleset, SaveError> {
        let mut rules = Loader::new(self.pack_at(index)).load().map_err(SaveError::Rules)?;
        // These rules are one merged pack. What they were merged from is known only for those at the start.
        rules.0.set_saved_packs(if index == 0 { SavedPack::read(&self.tape.start)? } else { Vec::new() });
        Ok(rules)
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

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recording").field("seed", &self.seed).field("ticks", &self.ticks).finish_non_exhaustive()
    }
}
