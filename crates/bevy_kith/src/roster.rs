//! Which entity is which character.

use std::collections::BTreeMap;

use bevy_ecs::entity::{Entity, EntityHashMap};
use kith::CharacterId;

use crate::place::Whereabouts;

#[derive(Debug)]
pub(crate) struct Link {
    pub entity: Entity,
    /// As of the last sync.
    pub whereabouts: Whereabouts,
    /// Whether the society has been told the entity's activity, under the present rules.
    pub is_activity_told: bool,
    /// Whether the entity had an `Activity` when it was last seen.
    pub had_activity: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Roster {
    /// In spawn order, so that what is done for each doesn't depend on how Bevy stores them.
    links: BTreeMap<CharacterId, Link>,
    ids: EntityHashMap<CharacterId>,
    /// Entities with a `Character` that hasn't joined, each with its turn.
    waiting: EntityHashMap<u64>,
    turns: u64,
    /// Entities that are characters no longer, and have yet to lose the component.
    pub released: Vec<Entity>,
}

impl Roster {
    pub(crate) fn id(&self, entity: Entity) -> Option<CharacterId> {
        self.ids.get(&entity).copied()
    }

    pub(crate) fn entity(&self, id: CharacterId) -> Option<Entity> {
        self.links.get(&id).map(|link| link.entity)
    }

    pub(crate) fn knows(&self, entity: Entity) -> bool {
        self.ids.contains_key(&entity) || self.waiting.contains_key(&entity)
    }

    pub(crate) fn links(&mut self) -> impl Iterator<Item = (CharacterId, &mut Link)> {
        self.links.iter_mut().map(|(id, link)| (*id, link))
    }

    pub(crate) fn enqueue(&mut self, entity: Entity) {
        self.turns += 1;
        self.waiting.insert(entity, self.turns);
    }

    /// Those who wait, in the order they came.
    pub(crate) fn queue(&self) -> Vec<Entity> {
        let mut queue: Vec<Entity> = self.waiting.keys().copied().collect();
        queue.sort_by_key(|entity| self.waiting.get(entity));
        queue
    }

    pub(crate) fn link(&mut self, entity: Entity, id: CharacterId, whereabouts: Whereabouts, had_activity: bool) {
        // One that is lost from the start is logged by the next sync, as if it had just got lost.
        let whereabouts = if whereabouts == Whereabouts::Lost { Whereabouts::OffMap } else { whereabouts };
        self.waiting.remove(&entity);
        self.ids.insert(entity, id);
        self.links.insert(id, Link { entity, whereabouts, is_activity_told: false, had_activity });
    }

    pub(crate) fn forget(&mut self, entity: Entity) {
        self.waiting.remove(&entity);
        if let Some(id) = self.ids.remove(&entity) {
            self.links.remove(&id);
        }
    }

    pub(crate) fn release(&mut self, id: CharacterId) {
        if let Some(entity) = self.entity(id) {
            self.forget(entity);
            self.released.push(entity);
        }
    }

    pub(crate) fn release_everyone(&mut self) {
        let mut released = std::mem::take(&mut self.released);
        released.extend(self.links.values().map(|link| link.entity).chain(self.queue()));
        *self = Self { released, ..Self::default() };
    }
}
