//! What the plugin tells the game.

use std::fmt;
use std::ops::Deref;

use bevy_ecs::entity::Entity;
use bevy_ecs::message::Message;
use kith::{Diagnostics, Event, ReloadReport};

/// Something that happened in the society, with the entities it happened to. It derefs to the engine's [`Event`].
#[derive(Message, Clone, Debug, PartialEq)]
pub struct KithEvent {
    pub(crate) event: Event,
    pub(crate) entities: Vec<Option<Entity>>,
}

impl KithEvent {
    /// The entity of each of [`Event::characters`], even if it has since been removed or despawned.
    ///
    /// `None` stands for a character without an entity: one that was spawned in the society directly, or that came
    /// from a save or was created by a rule, and hasn't been [claimed](crate::Character::existing).
    pub fn entities(&self) -> &[Option<Entity>] {
        &self.entities
    }
}

impl Deref for KithEvent {
    type Target = Event;

    fn deref(&self) -> &Event {
        &self.event
    }
}

/// Rules have loaded, and are now in force.
#[derive(Message, Clone, Debug)]
pub struct RulesLoaded {
    pub(crate) report: Option<ReloadReport>,
}

impl RulesLoaded {
    /// What changed in the rules and in the state, or `None` if these are the first rules.
    pub fn report(&self) -> Option<&ReloadReport> {
        self.report.as_ref()
    }
}

/// Rules failed to load, and nothing has changed. It is displayed as it was logged.
#[derive(Message, Clone, Debug)]
pub struct RulesFailed {
    pub(crate) text: String,
    pub(crate) diagnostics: Diagnostics,
}

impl RulesFailed {
    /// The mistakes in the files. There are none if a pack couldn't be found or read.
    pub fn diagnostics(&self) -> &Diagnostics {
        &self.diagnostics
    }
}

impl fmt::Display for RulesFailed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
