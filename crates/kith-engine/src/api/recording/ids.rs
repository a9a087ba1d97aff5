//! Which id of a replay each recorded id stands for.
//!
//! Rules that create entities use up spawn numbers, so under other rules or other luck the ids come out differently.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::api::society::Society;
use crate::base::{self, CharacterId};
use crate::save::recording::Subject;

/// An id that no society gives out.
const MISSING: CharacterId = CharacterId(0);

#[derive(Clone, Debug)]
pub(super) struct Ids {
    /// The highest spawn number in the starting state. Up to it, each id stands for itself.
    at_start: u64,
    /// Where each later spawn number of the recording came from.
    later: Vec<Origin>,
    /// For each kind of entity, how many the recorded rules have created.
    recorded: BTreeMap<Arc<str>, usize>,
    /// For each kind of entity, those that the replay's rules have created, in order.
    created: BTreeMap<String, Vec<CharacterId>>,
}

#[derive(Clone, Debug)]
enum Origin {
    Spawned(CharacterId),
    /// The recorded rules created it, after this many others of its kind.
    Created(Arc<str>, usize),
}

impl Ids {
    pub fn new(start: &Society) -> Self {
        let at_start = start.state.characters.spawned;
        Self { at_start, later: Vec::new(), recorded: BTreeMap::new(), created: BTreeMap::new() }
    }

    /// Takes the next recorded spawn number for a spawn by the game, which may have failed in the replay.
    pub fn spawned(&mut self, id: Option<CharacterId>) {
        self.later.push(Origin::Spawned(id.unwrap_or(MISSING)));
    }

    /// Takes the next recorded spawn number for an entity that a rule created. Without a kind it was gone at once.
    pub fn was_created(&mut self, kind: Option<&str>) {
        let Some(kind) = kind else { return self.spawned(None) };
        let entry = self.recorded.entry(kind.into());
        let kind = entry.key().clone();
        let count = entry.or_default();
        self.later.push(Origin::Created(kind, *count));
        *count += 1;
    }

    /// Notes the entities that the replay's rules have created after this spawn number.
    pub fn note_created(&mut self, society: &Society, after: u64) {
        for (id, kind) in society.spawned_after(after) {
            if let Some(kind) = kind {
                self.created.entry(kind.to_owned()).or_default().push(id);
            }
        }
    }

    pub fn live(&self, recorded: u64) -> CharacterId {
        if recorded <= self.at_start {
            return CharacterId(recorded);
        }
        match usize::try_from(recorded - self.at_start - 1).ok().and_then(|at| self.later.get(at)) {
            Some(&Origin::Spawned(id)) => id,
            Some(Origin::Created(kind, nth)) => {
                *self.created.get(&**kind).and_then(|ids| ids.get(*nth)).unwrap_or(&MISSING)
            }
            None => MISSING,
        }
    }

    pub fn subject(&self, subject: Subject) -> base::Subject {
        match subject {
            Subject::World => base::Subject::World,
            Subject::Character(id) => self.live(id).into(),
            Subject::Bond(owner, other) => (self.live(owner), self.live(other)).into(),
        }
    }
}

impl Society {
    /// Each id given out after this spawn number, with its kind if it is an entity that is still there.
    pub(super) fn spawned_after(&self, spawn: u64) -> impl Iterator<Item = (CharacterId, Option<&str>)> {
        let ids = (spawn..self.state.characters.spawned).map(|before| CharacterId(before + 1));
        ids.map(|id| (id, self.entity_kind(id).ok().flatten()))
    }
}
