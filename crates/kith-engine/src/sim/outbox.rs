//! What the simulation has to tell the game.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use super::Run;
use crate::eval::writes::Field;
use crate::explain::historian::Historian;
use crate::limits::{EVENT_BYTES, KEPT_EVENTS, MAX_NEW_EVENTS};
use crate::rules::definitions::Info;
use crate::state::{NOBODY, Row, State};
use crate::syntax::Span;
use crate::{CharacterId, Diagnostic, Event, EventKind, Subject};

#[derive(Clone, Debug)]
pub(crate) struct Outbox {
    pub events: VecDeque<Event>,
    pub event_limit: usize,
    /// At least what the events raised here hold on the heap. Draining leaves it as it is.
    pub event_bytes: usize,
    /// How many events have ever been raised, and how many of them were dropped unread.
    pub raised: u64,
    pub dropped: u64,
    pub warnings: Vec<Diagnostic>,
    /// The places that have had their warning under these rules, with its kind.
    pub warned: BTreeSet<(Span, &'static str)>,
    /// How often each rule has applied.
    pub rule_counts: Vec<u64>,
    /// What has changed since the game fired an event. Filled only while `is_journaling`.
    pub journal: Vec<Journaled>,
    pub is_journaling: bool,
    /// The name of an event that has none.
    pub no_name: Arc<str>,
    /// `None` unless the game has asked for history.
    pub history: Option<Box<Historian>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Journaled {
    pub subject: Subject,
    pub field: Field,
    pub before: f64,
    pub after: f64,
}

impl Default for Outbox {
    fn default() -> Self {
        Self {
            events: VecDeque::new(),
            event_limit: KEPT_EVENTS,
            event_bytes: 0,
            raised: 0,
            dropped: 0,
            warnings: Vec::new(),
            warned: BTreeSet::new(),
            rule_counts: Vec::new(),
            journal: Vec::new(),
            is_journaling: false,
            no_name: Arc::default(),
            history: None,
        }
    }
}

impl Outbox {
    #[inline]
    pub fn raise(&mut self, event: Event) {
        if self.events.len() >= self.event_limit.saturating_add(MAX_NEW_EVENTS) {
            self.keep_newest(self.events.len() - 1);
        }
        self.event_bytes += event.heap_bytes();
        if self.event_bytes > EVENT_BYTES {
            self.make_room_for(&event);
        }
        self.raised += 1;
        self.events.push_back(event);
    }

    #[cold]
    fn make_room_for(&mut self, event: &Event) {
        self.event_bytes = self.events.iter().chain([event]).map(Event::heap_bytes).sum();
        while self.event_bytes > EVENT_BYTES / 2
            && let Some(oldest) = self.events.pop_front()
        {
            self.event_bytes -= oldest.heap_bytes();
            self.dropped = self.dropped.saturating_add(1);
        }
    }

    pub fn keep_newest(&mut self, count: usize) {
        let surplus = self.events.len().saturating_sub(count);
        if surplus > 0 {
            self.dropped = self.dropped.saturating_add(self.events.drain(..surplus).len() as u64);
        }
    }
}

/// Empties the queue, and gives back the room that a burst of events took.
pub(crate) struct Drain<'a>(pub &'a mut VecDeque<Event>);

impl Iterator for Drain<'_> {
    type Item = Event;

    #[inline]
    fn next(&mut self) -> Option<Event> {
        self.0.pop_front()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for Drain<'_> {}

impl Drop for Drain<'_> {
    fn drop(&mut self) {
        self.0.clear();
        self.0.shrink_to(super::KEPT_CHANGES);
    }
}

impl State {
    #[inline]
    pub(crate) fn id(&self, row: Row) -> CharacterId {
        CharacterId(self.characters.spawn[row as usize])
    }

    #[inline]
    pub(crate) fn subject(&self, owner: Row, partner: Row) -> Subject {
        match (owner, partner) {
            (NOBODY, _) => Subject::World,
            (_, NOBODY) => Subject::Character(self.id(owner)),
            _ => Subject::Bond(self.id(owner), self.id(partner)),
        }
    }
}

impl Run<'_> {
    /// Raises an event about a definition, unless that is hidden.
    #[inline]
    pub(super) fn tell(&mut self, kind: EventKind, info: &Info, owner: Row, partner: Row) {
        if !info.hidden {
            self.tell_named(kind, info.name.clone(), owner, partner);
        }
    }

    #[inline]
    pub(super) fn tell_named(&mut self, kind: EventKind, name: Arc<str>, owner: Row, partner: Row) {
        self.outbox.raise(Event::about(self.state.tick, kind, name, self.state.subject(owner, partner)));
    }

    #[inline]
    pub(super) fn journal(&mut self, owner: Row, partner: Row, field: Field, before: f64, after: f64) {
        if self.outbox.is_journaling && self.outbox.journal.len() < MAX_NEW_EVENTS {
            self.outbox.journal.push(Journaled { subject: self.state.subject(owner, partner), field, before, after });
        }
    }
}
