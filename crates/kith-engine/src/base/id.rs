//! How a game points at characters, bonds and places.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::owner::Owner;

/// A character's lasting identity. It is never reused, and stays valid across reloads and saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CharacterId(pub(crate) u64);

impl CharacterId {
    /// The spawn number, to store or send: 1 for a society's first character, 2 for its second.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The id with this spawn number.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

impl fmt::Display for CharacterId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// Whose number or flag is meant. An id converts to a character, and a pair of ids to a bond.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Subject {
    /// The whole society.
    World,
    /// One character.
    Character(CharacterId),
    /// The first character's bond to the second. One that doesn't exist reads as a new one would.
    Bond(CharacterId, CharacterId),
}

impl Subject {
    pub(crate) fn spawns(self) -> Owner<u64> {
        match self {
            Self::World => Owner::WORLD,
            Self::Character(id) => Owner::character(id.0),
            Self::Bond(owner, other) => Owner::bond(owner.0, other.0),
        }
    }
}

impl From<CharacterId> for Subject {
    fn from(id: CharacterId) -> Self {
        Self::Character(id)
    }
}

impl From<(CharacterId, CharacterId)> for Subject {
    fn from((owner, other): (CharacterId, CharacterId)) -> Self {
        Self::Bond(owner, other)
    }
}

/// Whether a character takes part in the life of the society.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Presence {
    /// It is here, as every entity is.
    Present,
    /// It keeps all that it has, and can come back.
    Away,
    /// It has died or left for good.
    Retired,
}

impl Presence {
    /// Its name in JSON output.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Present => "present",
            Self::Away => "away",
            Self::Retired => "retired",
        }
    }
}

/// A tile in a zone. Characters in different zones are never near. `(x, y)` converts to a place in zone 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Place {
    /// The tile's column.
    pub x: i32,
    /// The tile's row.
    pub y: i32,
    /// A floor, a map or a room: whatever the game keeps apart.
    pub zone: u32,
}

impl Place {
    /// A tile in zone 0.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y, zone: 0 }
    }

    /// The same tile in another zone.
    #[must_use]
    pub const fn in_zone(self, zone: u32) -> Self {
        Self { zone, ..self }
    }
}

impl From<(i32, i32)> for Place {
    #[inline]
    fn from((x, y): (i32, i32)) -> Self {
        Self::new(x, y)
    }
}
