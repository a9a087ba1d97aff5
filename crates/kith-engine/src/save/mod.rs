//! The frozen formats of saves and recordings, and the state hash.
//!
//! `write` turns a state into the frozen types of the newest format, and `read` turns those back into a state, trusting nothing.
//! Fitting that state to the rules is a reload's job.

mod check_types;
pub(crate) mod envelope;
mod error;
pub(crate) mod frames;
pub(crate) mod packs;
pub(crate) mod read;
mod read_additions;
mod read_characters;
pub(crate) mod recheck;
pub(crate) mod recording;
pub(crate) mod v1;
mod v2;
mod write;
mod write_additions;

use std::collections::VecDeque;
use std::sync::Arc;

pub use self::error::SaveError;
pub(crate) use self::error::require;
pub(crate) use self::read::{check_name, take};
pub(crate) use self::write::{append, encoded};

use self::envelope::{RECORDING, SAVE};
use self::write::Labels;
use crate::base::{Event, mix};
use crate::load::SavedPack;
use crate::state::State;

/// A whole save. `names` are those that handles may stand for, and `events` those not yet drained.
pub(crate) fn save(
    state: &State,
    packs: &[SavedPack],
    names: &[Arc<str>],
    events: &VecDeque<Event>,
    events_dropped: u64,
) -> Vec<u8> {
    SAVE.seal(|bytes| {
        packs::write(bytes, packs);
        append(bytes, &write_additions::additions(state, events));
        write::state(state, Labels::Kept, |piece| bytes.extend_from_slice(piece));
        append(bytes, &write::extras(state, names, events, events_dropped));
    })
}

/// A hash of the bytes that a save would hold of the state, without characters' names.
pub(crate) fn state_hash(state: &State) -> u64 {
    let mut hash = 0;
    let mut take = |piece: &[u8]| {
        let (words, rest) = piece.as_chunks::<8>();
        hash = words.iter().map(|&word| u64::from_le_bytes(word)).fold(hash, mix);
        hash = mix(hash, rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte)));
    };
    write::state(state, Labels::Omitted, &mut take);
    let mut additions = Vec::new();
    append(&mut additions, &write_additions::added_state(state));
    if additions.iter().any(|&byte| byte != 0) {
        take(&additions);
    }
    hash
}

/// Reads a save of any version, by upgrading it to the newest.
pub(crate) fn open(bytes: &[u8]) -> Result<read::Opened, SaveError> {
    let (version, mut body) = SAVE.open(bytes)?;
    let (packs, additions): (_, v2::Additions) =
        if version == 1 { Default::default() } else { (packs::read(&mut body)?, take(&mut body)?) };
    read::open(packs, additions, body)
}

/// Whether a file begins as a save or a recording does, and so is no text.
pub fn is_save_or_recording(bytes: &[u8]) -> bool {
    SAVE.starts(bytes) || RECORDING.starts(bytes)
}
