//! The resource that owns the society.

use bevy_ecs::prelude::*;
use kith::{CharacterId, EventKind, ReloadReport, Ruleset, Society};

use crate::roster::Roster;
use crate::{KithError, KithEvent};

/// The society, by entity.
///
/// The resource is there from the start, and the society from when the first rules have loaded. Until then, calls
/// return [`KithError::NotReady`]. What a call changes takes effect at once, and its events are written at the next
/// [`KithSystems::Publish`](crate::KithSystems::Publish).
#[derive(Resource, Debug)]
pub struct Kith {
    pub(crate) society: Option<Society>,
    pub(crate) roster: Roster,
    /// Events that have their entities, and have yet to be written.
    pub(crate) outbox: Vec<KithEvent>,
    /// Fixed steps since the last tick.
    pub(crate) steps: u32,
    seed: u64,
    /// Whether the game has had the society in its hands, and so may have removed characters in silence.
    was_lent: bool,
}

impl Kith {
    pub(crate) fn new(seed: u64) -> Self {
        Self { society: None, roster: Roster::default(), outbox: Vec::new(), steps: 0, seed, was_lent: false }
    }

    /// Whether rules have loaded, so that there is a society.
    pub fn is_ready(&self) -> bool {
        self.society.is_some()
    }

    /// The society, for all that has no method here. [`id`](Self::id) and [`subject`](Self::subject) give its ids.
    pub fn society(&self) -> Result<&Society, KithError> {
        self.society.as_ref().ok_or(KithError::NotReady)
    }

    /// The society, to change or to tick by hand. Events drained from it never become messages.
    pub fn society_mut(&mut self) -> Result<&mut Society, KithError> {
        self.was_lent = true;
        self.society.as_mut().ok_or(KithError::NotReady)
    }

    /// The character that an entity is. Unlike the entity, its id stays valid in a save.
    pub fn id(&self, entity: Entity) -> Result<CharacterId, KithError> {
        let society = self.society()?;
        self.roster.id(entity).filter(|&id| society.contains(id)).ok_or(KithError::NotACharacter(entity))
    }

    /// The entity of a character, if it is in the society and has one.
    pub fn entity(&self, id: CharacterId) -> Option<Entity> {
        self.roster.entity(id).filter(|&entity| self.id(entity).is_ok())
    }

    /// Starts over with an empty society under the same rules. Every entity stops being a character, and loses its
    /// [`Character`](crate::Character) unless it is given a new one first.
    pub fn restart(&mut self, seed: u64) {
        self.seed = seed;
        self.replace(self.society.as_ref().map(|society| Society::new(society.rules().clone(), seed)));
    }

    /// The society as bytes, as [`Society::save`] gives them. Save each entity's [`id`](Self::id) beside them.
    pub fn save(&self) -> Result<Vec<u8>, KithError> {
        Ok(self.society()?.save())
    }

    /// Replaces the society with a saved one, fitted to the rules in force.
    ///
    /// Every entity stops being a character, as for [`restart`](Self::restart), so old entities may be despawned
    /// before or after. Then give each saved character an entity with
    /// [`Character::existing`](crate::Character::existing). Those that get none stay in the society.
    pub fn load(&mut self, bytes: &[u8]) -> Result<ReloadReport, KithError> {
        let (society, report) = Society::load(self.society()?.rules().clone(), bytes)?;
        self.replace(Some(society));
        Ok(report)
    }

    fn replace(&mut self, society: Option<Society>) {
        self.collect();
        self.roster.release_everyone();
        (self.society, self.steps) = (society, 0);
    }

    /// Puts rules in force. The first ones make the society, and have no report.
    pub(crate) fn adopt(&mut self, rules: Ruleset) -> Option<ReloadReport> {
        let Some(society) = &mut self.society else {
            self.society = Some(Society::new(rules, self.seed));
            return None;
        };
        self.roster.links().for_each(|(_, link)| link.is_activity_told = false);
        Some(society.reload(rules))
    }

    /// The character that an entity is, once all that has happened to it is collected.
    pub(crate) fn settled_id(&mut self, entity: Entity) -> Option<CharacterId> {
        // Not collecting for other entities lets the events in a save wait until its characters are claimed.
        self.roster.id(entity)?;
        self.collect();
        self.roster.id(entity)
    }

    /// Gives the society's events their entities. It must come before any link is cut, or they would have none.
    pub(crate) fn collect(&mut self) {
        let Some(society) = &mut self.society else { return };
        let mut gone = Vec::new();
        for event in society.drain_events() {
            if event.kind() == EventKind::Removed {
                gone.extend(event.characters());
            }
            let entities = event.characters().iter().map(|&id| self.roster.entity(id)).collect();
            self.outbox.push(KithEvent { event, entities });
        }
        if std::mem::take(&mut self.was_lent) {
            gone.extend(self.roster.links().map(|(id, _)| id).filter(|&id| !society.contains(id)));
        }
        gone.into_iter().for_each(|id| self.roster.release(id));
    }
}
