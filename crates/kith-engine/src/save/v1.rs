//! Version 1 of the save format. It is frozen: postcard writes no field names, so any change here, even of order,
//! misreads the saves that players have. A new format gets a module of its own.
//!
//! The body is a [`Head`], one [`Character`] after another, a [`Tail`] and the [`Extras`]. What each character or
//! bond has under each name is written out in full, so that the state in memory is never far larger than the file.

use serde::{Deserialize, Serialize};

use crate::ir::SlotKind;

/// The order of [`Head::names`], and what [`DisplacedValue::kind`] counts in.
pub(super) const KINDS: [SlotKind; 11] = [
    SlotKind::Attribute,
    SlotKind::Trait,
    SlotKind::Activity,
    SlotKind::Mood,
    SlotKind::Origin,
    SlotKind::Score,
    SlotKind::Tier,
    SlotKind::BondAttribute,
    SlotKind::Affix,
    SlotKind::Memory,
    SlotKind::WorldAttribute,
];

/// The bits of an `f64` in reverse, so that a round number makes a short varint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Number(u64);

impl From<f64> for Number {
    fn from(value: f64) -> Self {
        Self(value.to_bits().reverse_bits())
    }
}

impl From<Number> for f64 {
    fn from(number: Number) -> Self {
        Self::from_bits(number.0.reverse_bits())
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Head {
    pub seed: u64,
    pub tick: u64,
    /// The highest spawn number given out.
    pub spawned: u64,
    pub characters: u32,
    pub names: [Names; KINDS.len()],
    pub world: Vec<Number>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Names {
    pub list: Vec<String>,
    /// How many of them the rules defined. The rest are parked.
    pub defined: u32,
}

/// Every `u16` is an index into the names of its kind. Only a parked number may be absent.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Character {
    pub spawn: u64,
    pub label: String,
    /// Column, row and zone.
    pub place: Option<(i32, i32, u32)>,
    pub activity: Option<u16>,
    pub attributes: Vec<Option<Number>>,
    /// A bit for each trait, the lowest first.
    pub traits: Vec<u8>,
    pub moods: Vec<Modifier>,
    pub bonds: Vec<Bond>,
    /// Each score with its tier, for one bond after another. The next two go likewise.
    pub scores: Vec<(Option<Number>, Option<u16>)>,
    pub bond_attributes: Vec<Option<Number>>,
    /// Each bond's bits start a new byte.
    pub affixes: Vec<u8>,
    pub memories: Vec<Memory>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Bond {
    /// Which of the save's characters, counting from 0.
    pub partner: u32,
    pub formed: u64,
    pub origin: Option<u16>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Modifier {
    pub name: u16,
    /// A spawn number, or 0.
    pub about: u64,
    pub began: u64,
    pub scale: Number,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Memory {
    pub partner: u32,
    pub modifier: Modifier,
    /// The product of its factors.
    pub factor_product: Number,
}

/// Characters go by spawn number here, with 0 for nobody.
#[derive(Serialize, Deserialize)]
pub(super) struct Tail {
    /// Two characters and the hash of an event's name, and the tick at which it last fired for them.
    pub stamps: Vec<((u64, u64, u64), u64)>,
    /// The hashes of an event's name and characters, and how often it has fired in this tick.
    pub firings: Vec<((u64, u64), u64)>,
    /// In the order they will fire.
    pub delayed: Vec<Delayed>,
    pub displaced: Vec<DisplacedValue>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Delayed {
    pub due: u64,
    pub event: String,
    pub characters: Vec<u64>,
    pub parameters: Vec<(String, Number)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct DisplacedValue {
    pub owner: u64,
    pub partner: u64,
    pub kind: u8,
    pub name: String,
    pub what: Displaced,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Displaced {
    Number { was: Number, moved_to: Number },
    Tier { was: String, moved_to: Option<String>, parked: bool },
    Copies { was: Vec<Memory>, moved_to: Vec<Memory> },
    Absence { digest: u64 },
}

/// What is saved, but is no part of the state hash.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Extras {
    /// Digests of each score's rules, of what was mutual and of the attributes' ranges. Where they match, opening the save
    /// moves nothing.
    pub tier_digests: Vec<u64>,
    pub mutuals: u64,
    pub ranges: u64,
    /// The hash of a score's name, and its digest when the last tick began, where that was another.
    pub first_tier_digests: Vec<(u64, u64)>,
    /// The name that each handle stands for.
    pub handles: Vec<String>,
    pub events: Vec<Event>,
    pub events_dropped: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Event {
    pub tick: u64,
    /// As in JSON output.
    pub kind: String,
    pub name: String,
    pub characters: Vec<u64>,
    pub parameters: Vec<(String, Number)>,
    pub refusal: Option<String>,
}
