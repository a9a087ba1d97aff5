//! Version 2 of the save format: the body of [version 1](super::v1), and then the [`Additions`].

use serde::{Deserialize, Serialize};

use super::v1;
use super::write::append;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Additions {
    pub state: State,
    /// Digest of the moods' and memories' durations and stacks. Where it matches, no trimmed copy comes back.
    pub lifetimes: u64,
    /// The affixes that don't exempt a bond from the cap.
    pub capped_affixes: Vec<String>,
    /// The hash of an event's name, and whether it is stamped for the world, for each character and for pairs.
    pub stamped: Vec<(u64, [bool; 3])>,
}

/// The additions that are part of the state hash. While all are empty, the hash is that of version 1.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct State {
    /// The stacks of moods and memories that a reload has cut down since the last tick.
    pub trimmed: Vec<v1::Shelved>,
}

/// The body of version 2 for one of version 1. That doesn't say which affixes exempt, so all that get parked do.
pub(super) fn upgrade(version_1: &[u8]) -> Vec<u8> {
    let mut body = version_1.to_vec();
    append(&mut body, &Additions::default());
    body
}
