//! Saves and the state hash.
//!
//! `write` turns a state into the frozen types of the newest format, and `read` turns those back into a state, trusting nothing.
//! Fitting that state to the rules is a reload's job.

pub(crate) mod envelope;
mod error;
mod read;
mod read_cast;
mod recheck;
pub(crate) mod v1;
mod v2;
mod write;

pub use self::error::SaveError;
pub(crate) use self::error::require;
pub(crate) use self::read::{check_name, take};
pub(crate) use self::write::append;

use self::envelope::{RECORDING, SAVE};
use self::write::Labels;
use crate::eval::dice::mix;
use crate::{ReloadReport, Ruleset, Society};

impl Society {
    /// Everything that the society's future depends on, with the events not yet drained.
    ///
    /// The rules are not in it, and neither are warnings, rule counts, a recording or the event limit. The bytes are
    /// the same on every platform.
    ///
    /// ```
    /// use kith::{Character, Loader, Pack, Society};
    ///
    /// let rules = Loader::new(Pack::default()).load()?;
    /// let mut society = Society::new(rules.clone(), 7);
    /// let id = society.spawn(Character::new("Ada"))?;
    /// let bytes = society.save();
    ///
    /// let (loaded, report) = Society::load(rules, &bytes)?;
    /// assert!(report.is_empty());
    /// assert_eq!(loaded.name(id)?, "Ada");
    /// assert_eq!(loaded.state_hash(), society.state_hash());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn save(&self) -> Vec<u8> {
        self.save_with(&write::extras(self))
    }

    /// A save of the state alone, without handles and events.
    pub(crate) fn save_state(&self) -> Vec<u8> {
        self.save_with(&write::digests(&self.state))
    }

    fn save_with(&self, extras: &v1::Extras) -> Vec<u8> {
        SAVE.seal(|bytes| {
            write::state(&self.state, Labels::Kept, |piece| bytes.extend_from_slice(piece));
            append(bytes, extras);
            append(bytes, &write::additions(&self.state));
        })
    }

    /// Opens a save. Under the rules it was made with, it goes on bit for bit as the saved society would have.
    ///
    /// Under other rules it is fitted to them as by [`reload`](Self::reload), and the report says how. Ids from the
    /// saved society stay valid.
    ///
    /// # Errors
    ///
    /// If the bytes are no save, or are cut short, damaged, or from a newer release.
    pub fn load(rules: Ruleset, bytes: &[u8]) -> Result<(Self, ReloadReport), SaveError> {
        let read::Opened { mut state, symbols, mut events, events_dropped } = open(bytes)?;
        recheck::forget_false_digests(&mut state, rules.program());
        let (mut society, changes) = Self::from_state(rules, state, symbols);
        events.append(&mut society.outbox.events);
        society.outbox.events = events;
        society.outbox.dropped = society.outbox.dropped.saturating_add(events_dropped);
        Ok((society, ReloadReport { rules: Vec::new(), state: changes }))
    }

    /// A hash of everything that the society's future depends on, for peers in lockstep to compare.
    ///
    /// It is the same on every platform within one release. It leaves out the rules' numbers, characters' names,
    /// handles and undrained events. It reads the whole state, so it costs about as much as a save.
    #[must_use]
    pub fn state_hash(&self) -> u64 {
        let mut hash = 0;
        let mut take = |piece: &[u8]| {
            let (words, rest) = piece.as_chunks::<8>();
            hash = words.iter().map(|&word| u64::from_le_bytes(word)).fold(hash, mix);
            hash = mix(hash, rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte)));
        };
        write::state(&self.state, Labels::Omitted, &mut take);
        let mut additions = Vec::new();
        append(&mut additions, &write::added_state(&self.state));
        if additions.iter().any(|&byte| byte != 0) {
            take(&additions);
        }
        hash
    }
}

/// Reads a save of any version, by upgrading it to the newest.
fn open(bytes: &[u8]) -> Result<read::Opened, SaveError> {
    match SAVE.open(bytes)? {
        (1, body) => read::open(&v2::upgrade(body)),
        (_, body) => read::open(body),
    }
}

/// The seed in a save, which is checked in full.
pub(crate) fn seed_of(save: &[u8]) -> Result<u64, SaveError> {
    open(save).map(|opened| opened.state.seed)
}

/// Whether a file begins as a save or a recording does, and so is no text.
pub fn is_save_or_recording(bytes: &[u8]) -> bool {
    SAVE.starts(bytes) || RECORDING.starts(bytes)
}

/// Replaces all that a save holds with what comes back from one, and leaves the rest, such as a recording under way.
///
/// # Errors
///
/// As for [`Society::load`].
pub fn save_and_load(society: &mut Society) -> Result<(), SaveError> {
    let (loaded, _) = Society::load(society.rules.clone(), &society.save())?;
    (society.state, society.symbols, society.outbox.events) = (loaded.state, loaded.symbols, loaded.outbox.events);
    Ok(())
}
