//! Characters and entities by name.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use kith::tooling::{Span, Text, near_miss};
use kith::{CharacterId, Event, EventKind, Society, Subject};

use super::error::{PlayError, PlayResult};
use crate::scenario::split_bond;

/// Everyone who has been in a play. No two have the same name.
#[derive(Clone, Default)]
pub struct Roster {
    names: BTreeMap<CharacterId, Arc<str>>,
    ids: HashMap<Arc<str>, CharacterId>,
    /// The tick on which each removed character was removed.
    gone: BTreeMap<CharacterId, u64>,
    /// Those of the removed that were entities.
    gone_entities: BTreeSet<CharacterId>,
}

impl Roster {
    pub fn of(society: &Society) -> Self {
        let mut roster = Self::default();
        let mut ids: Vec<_> = society.characters().chain(society.absent()).chain(society.entities()).collect();
        ids.sort_unstable();
        for id in ids {
            roster.add(id, society.name(id).unwrap_or_default());
        }
        roster
    }

    /// Adds or renames a character. If a game has given two the same name, the later one gets its spawn number added.
    pub(super) fn add(&mut self, id: CharacterId, name: &str) {
        self.forget(id);
        let mut name = name.to_owned();
        while self.ids.contains_key(name.as_str()) {
            name = format!("{name} {id}");
        }
        let name: Arc<str> = name.into();
        self.ids.insert(name.clone(), id);
        self.names.insert(id, name);
    }

    pub(super) fn forget(&mut self, id: CharacterId) {
        if let Some(name) = self.names.remove(&id) {
            self.ids.remove(&name);
        }
    }

    pub(super) fn has(&self, id: CharacterId) -> bool {
        self.names.contains_key(&id)
    }

    /// Notes that a step is about to remove this one.
    pub(super) fn note_removal(&mut self, id: CharacterId, society: &Society) {
        if self.is_entity(id, society) {
            self.gone_entities.insert(id);
        }
        self.note_gone(id, society.now());
    }

    pub(super) fn note_gone(&mut self, id: CharacterId, tick: u64) {
        self.gone.insert(id, tick);
    }

    pub(super) fn note_removals(&mut self, events: &[Event]) {
        for event in events.iter().filter(|event| event.kind() == EventKind::Removed) {
            self.gone.extend(event.characters().iter().map(|&id| (id, event.tick())));
            self.gone_entities.extend(event.characters().iter().filter(|_| !event.name().is_empty()));
        }
    }

    /// A character's name as it was written. Pass it through `printable` before it reaches a terminal.
    pub fn name(&self, id: CharacterId) -> &str {
        self.names.get(&id).map_or("someone", |name| name)
    }

    pub fn id(&self, name: &str) -> Option<CharacterId> {
        self.ids.get(name).copied()
    }

    /// Everyone, in spawn order.
    pub fn ids(&self) -> impl Iterator<Item = CharacterId> {
        self.names.keys().copied()
    }

    /// Whether this is an entity, or was one until it was removed.
    pub fn is_entity(&self, id: CharacterId, society: &Society) -> bool {
        society.entity_kind(id).map_or_else(|_| self.gone_entities.contains(&id), |kind| kind.is_some())
    }

    /// All names, in spawn order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.values().map(|name| &**name)
    }

    /// The characters who were removed during the play, in spawn order, each with the tick.
    pub fn gone(&self) -> impl ExactSizeIterator<Item = (CharacterId, u64)> {
        self.gone.iter().map(|(&id, &tick)| (id, tick))
    }

    /// A subject as a scenario writes it.
    pub fn describe(&self, subject: Subject) -> String {
        match subject {
            Subject::Character(id) => self.name(id).to_owned(),
            Subject::Bond(owner, other) => format!("{} -> {}", self.name(owner), self.name(other)),
            _ => "the world".to_owned(),
        }
    }

    /// The character of this name, even if it has been removed.
    pub(super) fn known(&self, name: &str, span: Span) -> PlayResult<CharacterId> {
        self.id(name).ok_or_else(|| {
            let meant = near_miss(name, self.names()).map(|meant| format!("did you mean `{meant}`?"));
            PlayError::new(span, format!("unknown character `{name}`")).help(meant)
        })
    }

    /// The character of this name, who must still be in the society, but may be absent.
    pub(super) fn held(&self, name: &str, span: Span, society: &Society) -> PlayResult<CharacterId> {
        let id = self.known(name, span)?;
        if society.contains(id) {
            return Ok(id);
        }
        let when = self.gone.get(&id).map_or("before the save".to_owned(), |tick| format!("at tick {tick}"));
        Err(PlayError::new(span, format!("`{name}` is gone, removed {when}")))
    }

    /// The character or the bond that `who` names.
    pub(super) fn subject(&self, who: &Text, society: &Society) -> PlayResult<Subject> {
        let Some(sides) = split_bond(who, |name| self.ids.contains_key(name)) else {
            return self.held(who, who.span, society).map(Subject::Character);
        };
        let [owner, other] = sides.map(|side| self.held(&who[side.clone()], who.span_of(side), society));
        Ok(Subject::Bond(owner?, other?))
    }
}
