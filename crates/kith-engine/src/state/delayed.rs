//! Events that fire in a later tick.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use slotmap::{DefaultKey, SlotMap};

use crate::base::limits::MAX_DELAYED;
use crate::ir::{Defined, Definitions, Parameter, Type, find};

/// It goes by names, as the rules may change before it is due.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DelayedEvent {
    pub due: u64,
    pub event: Arc<str>,
    /// Spawn numbers.
    pub characters: Box<[u64]>,
    /// Its numbers. A parameter with a category that holds `none` stands here too, as 0.
    pub parameters: Box<[(Arc<str>, f64)]>,
    /// Each other parameter with a category, and its option.
    pub options: Box<[(Arc<str>, Arc<str>)]>,
}

impl DelayedEvent {
    /// What it gives a parameter of today's rules. An option that they don't have is `none`.
    pub fn value_of(&self, rules: &Definitions, parameter: &Defined<Parameter>) -> Option<f64> {
        let name = &parameter.info.name;
        let number = self.parameters.iter().find(|it| it.0 == *name).map(|it| it.1);
        let Type::Category(category) = parameter.def.ty else { return number.map(|it| parameter.def.bounds.clamp(it)) };
        let Some((_, option)) = self.options.iter().find(|it| it.0 == *name) else {
            return number.filter(|&it| it == 0.0);
        };
        Some(find(&rules.categories[usize::from(category)].def, option).map_or(0.0, |index| (index + 1) as f64))
    }

    /// What it counts as against the limit.
    fn size(&self) -> usize {
        1 + self.characters.len() / 4
    }
}

/// When an event is due, and a number that counts up as they are scheduled.
pub(crate) type Turn = (u64, u64);

#[derive(Clone, Debug, Default)]
pub(crate) struct Delayed {
    /// The keys are handles only: `order` decides what comes when.
    events: SlotMap<DefaultKey, DelayedEvent>,
    order: BTreeMap<Turn, DefaultKey>,
    by_character: BTreeSet<(u64, Turn)>,
    scheduled: u64,
    size: usize,
}

impl Delayed {
    /// Returns false, and adds nothing, if the queue is full.
    pub fn push(&mut self, pending: DelayedEvent) -> bool {
        if self.size + pending.size() > MAX_DELAYED {
            return false;
        }
        self.size += pending.size();
        self.scheduled += 1;
        let turn = (pending.due, self.scheduled);
        self.by_character.extend(pending.characters.iter().map(|&spawn| (spawn, turn)));
        self.order.insert(turn, self.events.insert(pending));
        true
    }

    /// In the order they will fire.
    pub fn iter(&self) -> impl Iterator<Item = &DelayedEvent> {
        self.order.values().map(|&key| &self.events[key])
    }

    /// In no order. When each is due, and its characters, must stay as they are.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut DelayedEvent> {
        self.events.values_mut()
    }

    /// The first event past `turn` that is due by `now`.
    pub fn next_due(&self, turn: Turn, now: u64) -> Option<(Turn, &DelayedEvent)> {
        let (&next, &key) = self.order.range((turn.0, turn.1 + 1)..).next()?;
        (next.0 <= now).then(|| (next, &self.events[key]))
    }

    pub fn take(&mut self, turn: Turn) -> Option<DelayedEvent> {
        let pending = self.events.remove(self.order.remove(&turn)?)?;
        self.size -= pending.size();
        for &spawn in &pending.characters {
            self.by_character.remove(&(spawn, turn));
        }
        Some(pending)
    }

    pub(super) fn forget(&mut self, spawn: u64) {
        while let Some(&(_, turn)) = self.by_character.range((spawn, (0, 0))..=(spawn, (u64::MAX, u64::MAX))).next() {
            self.by_character.remove(&(spawn, turn));
            self.take(turn);
        }
    }
}
