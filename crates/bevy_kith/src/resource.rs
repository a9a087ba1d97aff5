//! The resource that owns the society.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use kith::{CharacterId, Event, EventKind, ReloadReport, Ruleset, Society};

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
    /// Events that have been matched to their entities, and have yet to be written as messages.
    pub(crate) pending_events: Vec<KithEvent>,
    /// Fixed steps since the last tick.
    pub(crate) steps: u32,
    /// The pairs of zones that had an open `Door` at the last sync.
    pub(crate) open_doors: Vec<(u32, u32)>,
    seed: u64,
    /// The language that the society will start in. Once there is one, it keeps its own.
    first_language: String,
    /// Whether the game has called `society_mut`, and so may have removed characters without an event.
    was_borrowed_mutably: bool,
}

impl Kith {
    pub(crate) fn new(seed: u64, language: &str) -> Self {
        Self {
            society: None,
            roster: Roster::default(),
            pending_events: Vec::new(),
            steps: 0,
            open_doors: Vec::new(),
            seed,
            first_language: language.to_owned(),
            was_borrowed_mutably: false,
        }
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
        self.was_borrowed_mutably = true;
        self.society.as_mut().ok_or(KithError::NotReady)
    }

    /// Puts labels, stories and tooltips into a language at once, as [`Society::set_language`] does.
    ///
    /// It may be called before the rules have loaded, and lasts through reloads, [`load`](Self::load) and
    /// [`restart`](Self::restart).
    pub fn set_language(&mut self, tag: &str) {
        match &mut self.society {
            Some(society) => society.set_language(tag),
            None => tag.clone_into(&mut self.first_language),
        }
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
        self.collect_events();
        self.roster.release_all();
        self.society = society;
        self.steps = 0;
        self.open_doors.clear();
    }

    /// Puts rules in force. The first ones make the society, and have no report.
    pub(crate) fn set_rules(&mut self, rules: Ruleset) -> Option<ReloadReport> {
        let Some(society) = &mut self.society else {
            self.society = Some(Society::new(rules.in_language(&self.first_language), self.seed));
            return None;
        };
        self.roster.links().for_each(|(_, link)| link.is_activity_synced = false);
        Some(society.reload(rules))
    }

    /// The character that an entity is, after collecting the events, one of which may have removed it.
    pub(crate) fn id_after_events(&mut self, entity: Entity) -> Option<CharacterId> {
        // An entity that is no character collects nothing, so a save's events wait until its characters have entities.
        self.roster.id(entity)?;
        self.collect_events();
        self.roster.id(entity)
    }

    /// Drains the society's events and matches them to entities. Call it before unlinking an entity, or the events
    /// would lose that entity.
    pub(crate) fn collect_events(&mut self) {
        let Some(society) = &mut self.society else { return };
        let events: Vec<Event> = society.drain_events().collect();
        let removals = || events.iter().filter(|event| event.kind() == EventKind::Removed);
        let mut gone: Vec<CharacterId> = removals().flat_map(Event::characters).copied().collect();
        let removed_names: BTreeMap<CharacterId, String> =
            removals().filter_map(|it| Some((*it.characters().first()?, it.removed_name()?.to_owned()))).collect();
        let named =
            |id| Some((id, society.name(id).ok().map(str::to_owned).or_else(|| removed_names.get(&id).cloned())?));
        for event in events {
            let entities = event.characters().iter().map(|&id| self.roster.entity(id)).collect();
            let names = event.characters().iter().copied().chain(event.about()).filter_map(named).collect();
            self.pending_events.push(KithEvent { event, entities, names });
        }
        if std::mem::take(&mut self.was_borrowed_mutably) {
            gone.extend(self.roster.links().map(|(id, _)| id).filter(|&id| !society.contains(id)));
        }
        gone.into_iter().for_each(|id| self.roster.release(id));
    }
}
