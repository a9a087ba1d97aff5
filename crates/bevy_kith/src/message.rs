//! What the plugin tells the game.

use std::fmt;
use std::ops::Deref;

use bevy_ecs::entity::Entity;
use bevy_ecs::message::Message;
use kith::{CharacterId, Diagnostics, Event, ReloadReport};

use crate::PackSource;

/// Something that happened in the society, with the entities it happened to. It derefs to the engine's [`Event`].
#[derive(Message, Clone, Debug, PartialEq)]
pub struct KithEvent {
    pub(crate) event: Event,
    pub(crate) entities: Vec<Option<Entity>>,
    pub(crate) names: Vec<(CharacterId, String)>,
}

impl KithEvent {
    /// The entity of each of [`Event::characters`], even if it has since been removed or despawned.
    ///
    /// `None` stands for a character without an entity: one that was spawned in the society directly, or that came
    /// from a save or was created by a rule, and hasn't been [claimed](crate::Character::existing).
    pub fn entities(&self) -> &[Option<Entity>] {
        &self.entities
    }

    /// The name of one of [`Event::characters`], or of the one it is [`about`](Event::about), even if that character has
    /// since been removed. Pass it to [`Event::story`].
    pub fn name_of(&self, id: CharacterId) -> Option<&str> {
        self.names.iter().find(|(known, _)| *known == id).map(|(_, name)| name.as_str())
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
    pub(crate) skipped: Vec<SkippedMod>,
}

impl RulesLoaded {
    /// What changed in the rules and in the state, or `None` if these are the first rules.
    pub fn report(&self) -> Option<&ReloadReport> {
        self.report.as_ref()
    }

    /// The mods that these rules leave out under [`Packs::skip_broken`](crate::Packs::skip_broken), in the game's order.
    pub fn skipped(&self) -> &[SkippedMod] {
        &self.skipped
    }
}

/// A mod that was left out, because it is broken, can't be read, or needs one that was left out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SkippedMod {
    /// The mod, as it is in [`Packs::mods`](crate::Packs::mods).
    pub source: PackSource,
    /// Its name in its `pack.ron`, or else its folder's.
    pub name: String,
    /// The broken mod that it needs, if that is why it was left out.
    pub needs: Option<String>,
    /// The errors that are due to it. There is at least one.
    pub errors: Diagnostics,
}

/// Rules failed to load, and nothing has changed. It is displayed as it was logged.
#[derive(Message, Clone, Debug)]
pub struct RulesFailed {
    pub(crate) text: String,
    pub(crate) diagnostics: Diagnostics,
}

impl RulesFailed {
    pub(crate) fn of(diagnostics: Diagnostics) -> Self {
        Self { text: diagnostics.to_string(), diagnostics }
    }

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
