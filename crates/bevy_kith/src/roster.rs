//! Which entity is which character.

use std::collections::BTreeMap;

use bevy_ecs::entity::{Entity, EntityHashMap};
use kith::CharacterId;

use crate::place::Placement;

/// A character's entity, and what the last sync saw of it.
#[derive(Debug)]
pub(crate) struct Link {
    pub entity: Entity,
    pub placement: Placement,
    /// Whether the society has been told the entity's activity, under the present rules.
    pub is_activity_synced: bool,
    /// Whether the entity had an `Activity` when it was last seen.
    pub had_activity: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Roster {
    /// The links are in spawn order, so that results don't depend on how Bevy stores its entities.
    links: BTreeMap<CharacterId, Link>,
    ids: EntityHashMap<CharacterId>,
    /// Entities with a `Character` that hasn't joined, each with a ticket that gives its place in the queue.
    waiting: EntityHashMap<u64>,
    next_ticket: u64,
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

    pub(crate) fn is_linked_or_waiting(&self, entity: Entity) -> bool {
        self.ids.contains_key(&entity) || self.waiting.contains_key(&entity)
    }

    pub(crate) fn links(&mut self) -> impl Iterator<Item = (CharacterId, &mut Link)> {
        self.links.iter_mut().map(|(id, link)| (*id, link))
    }

    pub(crate) fn enqueue(&mut self, entity: Entity) {
        self.waiting.insert(entity, self.next_ticket);
        self.next_ticket += 1;
    }

    /// The entities that wait to join, in the order they came.
    pub(crate) fn queue(&self) -> Vec<Entity> {
        let mut queue: Vec<Entity> = self.waiting.keys().copied().collect();
        queue.sort_by_key(|entity| self.waiting.get(entity));
        queue
    }

    pub(crate) fn link(&mut self, entity: Entity, id: CharacterId, placement: Placement, had_activity: bool) {
        // An entity that starts out of range is stored as off the map, so that the next sync sees a change and warns.
        let placement = if placement == Placement::OutOfRange { Placement::OffMap } else { placement };
        self.waiting.remove(&entity);
        self.ids.insert(entity, id);
        self.links.insert(id, Link { entity, placement, is_activity_synced: false, had_activity });
    }

    pub(crate) fn forget(&mut self, entity: Entity) {
        self.waiting.remove(&entity);
        if let Some(id) = self.ids.remove(&entity) {
            self.links.remove(&id);
        }
    }

    /// Unlinks a character's entity, which loses its `Character` at the next publish.
    pub(crate) fn release(&mut self, id: CharacterId) {
        if let Some(entity) = self.entity(id) {
            self.forget(entity);
            self.released.push(entity);
        }
    }

    pub(crate) fn release_all(&mut self) {
        let mut released = std::mem::take(&mut self.released);
        released.extend(self.links.values().map(|link| link.entity).chain(self.queue()));
        *self = Self { released, ..Self::default() };
    }
}
