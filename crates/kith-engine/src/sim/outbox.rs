//! What the simulation has to tell the game.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use super::Simulation;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits::{EVENT_BYTES, KEPT_EVENTS, MAX_NEW_EVENTS};
use crate::base::{CharacterId, Event, EventKind, Owner, Span, Subject, ToldAttribute};
use crate::ir::{Info, Reaction, Slot, SlotKind};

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
    /// How often each event has fired, hidden or not.
    pub event_counts: Vec<u64>,
    /// What has changed since the game fired an event. Filled only while `is_journaling`.
    pub journal: Vec<Journaled>,
    pub is_journaling: bool,
    /// The name of an event that has none.
    pub no_name: Arc<str>,
    /// What an event notes of its characters, for translated stories.
    pub told_attributes: Arc<[ToldAttribute]>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Journaled {
    pub subject: Subject,
    pub slot: Slot,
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
            event_counts: Vec::new(),
            journal: Vec::new(),
            is_journaling: false,
            no_name: Arc::default(),
            told_attributes: Arc::default(),
        }
    }
}

impl Outbox {
    #[inline(always)]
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

impl Simulation<'_> {
    /// Raises an event about a definition, unless that is hidden.
    #[inline]
    pub fn raise(&mut self, kind: EventKind, info: &Info, owner: Owner) {
        if !info.hidden {
            self.raise_named(kind, info.name.clone(), owner);
        }
    }

    #[inline]
    pub fn raise_named(&mut self, kind: EventKind, name: Arc<str>, owner: Owner) {
        self.raise_about(kind, name, owner, None);
    }

    #[inline]
    #[cfg_attr(small_build, optimize(speed))]
    fn raise_about(&mut self, kind: EventKind, name: Arc<str>, owner: Owner, about: Option<CharacterId>) {
        let mut event = Event::of(self.state.tick, kind, name, self.state.subject(owner));
        self.prepare_story(&mut event, usize::MAX, about);
        self.outbox.raise(event);
    }

    /// Tells the game and the rules that a trait, mood, affix or memory has begun or ended.
    #[inline]
    #[cfg_attr(small_build, optimize(speed))]
    pub(super) fn flag_changed(&mut self, owner: Owner, slot: Slot, has: bool) {
        let kinds = match slot.kind {
            SlotKind::Trait => [EventKind::TraitEnded, EventKind::TraitBegan],
            SlotKind::Mood => [EventKind::MoodEnded, EventKind::MoodBegan],
            SlotKind::Affix => [EventKind::AffixEnded, EventKind::AffixBegan],
            _ => [EventKind::MemoryEnded, EventKind::MemoryBegan],
        };
        let rules = &self.program.defs;
        if let Some(info) = rules.info(slot).filter(|_| !(owner.first > owner.second && rules.is_mutual(slot)))
            && !info.hidden
        {
            let about = if has && slot.kind.has_copies() { self.about_whom(owner, slot.index()) } else { None };
            self.raise_about(kinds[usize::from(has)], info.name.clone(), owner, about);
        }
        if !has {
            self.forget_given(owner, slot);
        }
        self.queue_reaction(if has { Reaction::Began(slot) } else { Reaction::Ended(slot) }, owner);
    }

    #[inline(always)]
    pub(super) fn journal(&mut self, owner: Owner, slot: Slot, before: f64, after: f64) {
        if self.outbox.is_journaling && self.outbox.journal.len() < MAX_NEW_EVENTS {
            self.outbox.journal.push(Journaled { subject: self.state.subject(owner), slot, before, after });
        }
    }
}
