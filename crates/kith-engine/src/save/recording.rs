//! The recording format. Like the save format it is frozen, down to the order of fields and variants.
//!
//! The body of version 1 is a [`Tape`]. Version 2 is a run of [frames](super::frames). The first holds a `Tape` with no
//! calls and a hash of 0, and each of the others holds whole [`Call`]s, of which version 2 has more kinds.

use serde::{Deserialize, Serialize};

use super::v1::Number;
use crate::base;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Tape {
    /// The release that made it. Hashes compare only within one.
    pub release: String,
    /// A whole save: the state that it starts from.
    pub start: Vec<u8>,
    /// The rules at the start, and then those of each reload, without repeats.
    pub rules: Vec<Rules>,
    /// What a [`Name`] counts in.
    pub names: Vec<String>,
    /// One [`Call`] after another.
    pub calls: Vec<u8>,
    /// The state hash after the last call.
    pub state_hash: u64,
}

/// A pack that needs no base.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Rules {
    pub name: String,
    /// Each file's name and text.
    pub files: Vec<(String, String)>,
}

pub(crate) type Name = u32;

/// Characters go by spawn number.
#[derive(Serialize, Deserialize)]
pub(crate) enum Call {
    Tick,
    Spawn(Spawn),
    Remove(u64),
    /// Column, row and zone, or off the map.
    Place(u64, Option<(i32, i32, u32)>),
    /// Moves within a zone. Each is the difference from the last one's spawn number, or from 0, and the change of
    /// column and row. All of it wraps.
    Steps(Vec<(i64, i32, i32)>),
    Activity(u64, Name),
    Set(Subject, Name, Number),
    Add(Subject, Name, Number),
    /// With its scale, and whom it is about.
    Give(Subject, Name, Number, Option<u64>),
    Clear(Subject, Name),
    Fire(Name, Vec<u64>, Vec<(Name, Number)>),
    /// An index into [`Tape::rules`].
    Reload(u32),
    /// This and the rest are of version 2. Here, a spawn with its kind of entity, and its attributes that hold options.
    SpawnAs(Spawn, Option<Name>, Vec<(Name, Name)>),
    /// One item for each spawn number that rules have used up since the last call: the kind of the entity, unless that
    /// is gone already.
    Created(Vec<Option<Name>>),
    Rename(u64, String),
    Away(u64),
    Back(u64),
    Retire(u64),
    SetOption(Subject, Name, Name),
    GiveAs(Subject, Name, Giving),
    ClearAbout(Subject, Name, u64),
    Forget(u64, u64),
    /// As `Fire`, and then the parameters that hold options.
    FireWithOptions(Name, Vec<u64>, Vec<(Name, Number)>, Vec<(Name, Name)>),
    ZonesOpen(u32, u32, bool),
    TrackFirings(Name),
    /// Adds to [`Tape::names`]. A stream can't list its names at its start.
    NewName(String),
    /// A reload in a stream. It carries its rules, so that neither the game nor a follower has to keep them.
    ReloadTo(Rules),
    /// The state hash at this point.
    Check(u64),
    /// The last state hash. A file that lacks it is cut short.
    End(u64),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Spawn {
    pub label: String,
    pub place: Option<(i32, i32, u32)>,
    pub activity: Option<Name>,
    pub attributes: Vec<(Name, Number)>,
    pub traits: Vec<Name>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Giving {
    pub scale: Number,
    pub about: Option<u64>,
    pub ticks: Option<u64>,
    pub stack: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Subject {
    World,
    Character(u64),
    Bond(u64, u64),
}

impl Call {
    /// The highest name that it uses.
    pub(crate) fn last_name(&self) -> Option<Name> {
        let keys = |pairs: &[(Name, Number)]| pairs.iter().map(|&(name, _)| name).max();
        let both = |pairs: &[(Name, Name)]| pairs.iter().map(|&(name, option)| name.max(option)).max();
        let of = |spawn: &Spawn| spawn.activity.max(keys(&spawn.attributes)).max(spawn.traits.iter().copied().max());
        match self {
            Self::Tick | Self::Remove(_) | Self::Place(..) | Self::Steps(_) | Self::Reload(_) => None,
            Self::Rename(..) | Self::Away(_) | Self::Back(_) | Self::Retire(_) | Self::Forget(..) => None,
            Self::ZonesOpen(..) | Self::NewName(_) | Self::ReloadTo(_) | Self::Check(_) | Self::End(_) => None,
            Self::Spawn(spawn) => of(spawn),
            Self::SpawnAs(spawn, kind, options) => of(spawn).max(*kind).max(both(options)),
            Self::Created(kinds) => kinds.iter().copied().max().flatten(),
            Self::Fire(event, _, parameters) => keys(parameters).max(Some(*event)),
            Self::FireWithOptions(event, _, numbers, options) => keys(numbers).max(both(options)).max(Some(*event)),
            Self::SetOption(_, name, option) => Some(*name.max(option)),
            Self::Activity(_, name)
            | Self::Set(_, name, _)
            | Self::Add(_, name, _)
            | Self::Give(_, name, ..)
            | Self::GiveAs(_, name, _)
            | Self::ClearAbout(_, name, _)
            | Self::TrackFirings(name)
            | Self::Clear(_, name) => Some(*name),
        }
    }
}

impl Subject {
    pub fn of(subject: base::Subject) -> Self {
        match subject {
            base::Subject::World => Self::World,
            base::Subject::Character(id) => Self::Character(id.0),
            base::Subject::Bond(owner, other) => Self::Bond(owner.0, other.0),
        }
    }
}
