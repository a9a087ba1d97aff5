//! Version 2 of the save format: the [`Packs`] as a list of bytes with their CRC-32, the [`Additions`], and then the
//! body of [version 1](super::v1).
//!
//! In that body an entity is one more character, an attribute that a row's type lacks is absent, and an option is its
//! place among [`State::options`], from 1. The name of an attribute or affix whose type isn't the plain one is
//! `name:category:kind of entity that has it:kind that it leads to`.

use serde::{Deserialize, Serialize};

use super::v1;

/// The name and version of the pack, and then of each mod. It is empty where they aren't known.
pub(super) type Packs = Vec<(String, Option<String>)>;

/// The default is what a save of version 1 has. That doesn't say which affixes exempt, so all that get parked do.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Additions {
    pub state: State,
    /// Digest of the moods' and memories' durations and stacks. Where it matches, no trimmed copy comes back.
    pub lifetimes: u64,
    /// The affixes that don't exempt a bond from the cap.
    pub capped_affixes: Vec<String>,
    /// The affixes that stay when an end retires.
    pub outliving_affixes: Vec<String>,
    /// The hash of an event's name, and whether it is stamped for the world, for each character and for pairs.
    pub stamped: Vec<(u64, [bool; 3])>,
    /// The options of the events not yet drained.
    pub event_options: Sparse<Options>,
    /// The names of the removed in those events.
    pub removed_names: Sparse<String>,
    pub renames: Vec<Rename>,
}

/// The additions that are part of the state hash. While all are empty, the hash is that of version 1.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct State {
    /// The stacks of moods and memories that a reload has cut down since the last tick.
    pub trimmed: Vec<v1::DisplacedValue>,
    pub entity_kinds: v1::Names,
    /// For each of the save's characters that isn't a present one.
    pub statuses: Sparse<Status>,
    /// Each category that an attribute has, in sorted order, with its options.
    pub options: Vec<(String, Vec<String>)>,
    pub parked_options: Vec<ParkedOption>,
    /// For the copies that have a length of their own. Copies are counted through all moods, all memories, the
    /// displaced values and the trimmed ones.
    pub own_ticks: Sparse<u64>,
    /// Two spawn numbers and the hash of a trait's or an affix's name, with its turn in the order of giving.
    pub given: Vec<((u64, u64, u64), u64)>,
    pub next_given: u64,
    pub delayed_options: Sparse<Options>,
    /// The pairs of zones that are open onto each other, each with its lower zone first, ascending.
    pub open_zones: Vec<(u32, u32)>,
}

/// Something for a few items of another list, by their ascending places in it.
pub(super) type Sparse<T> = Vec<(u64, T)>;

/// The names of parameters, each with that of its option. In an event not yet drained, `none` is empty.
pub(super) type Options = Vec<(String, String)>;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Status {
    Away,
    Retired,
    /// An index into [`State::entity_kinds`].
    Entity(u16),
}

/// Its attribute holds -0 meanwhile.
#[derive(Serialize, Deserialize)]
pub(super) struct ParkedOption {
    /// A spawn number, or 0 for the world.
    pub owner: u64,
    /// A spawn number, or 0 unless it is a bond's.
    pub partner: u64,
    pub attribute: String,
    pub option: String,
}

/// An old name that some `formerly` has claimed.
#[derive(Serialize, Deserialize)]
pub(super) struct Rename {
    pub section: String,
    /// The category of an option or the event of a parameter, or else empty.
    pub parent: String,
    pub old: String,
    pub new: String,
    pub took_state: bool,
}
