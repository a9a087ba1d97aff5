//! The components that say who an entity is and what it does.

use std::borrow::Cow;

use bevy_ecs::component::Component;
use kith::CharacterId;

/// Makes an entity a character. It holds what the character starts with: [`Kith`](crate::Kith) has its present state.
///
/// The character joins the society as soon as this is inserted, or when the rules have loaded. If the rules turn it
/// down, say for an unknown trait, that is logged and it tries again after each reload.
///
/// Removing this or despawning the entity removes the character, and no rule reacts. One that is away or has retired
/// stays in the society without an entity. When a rule removes the character, the entity loses this component and lives
/// on.
#[derive(Component, Clone, Debug, PartialEq)]
#[component(immutable)]
#[must_use]
pub struct Character {
    pub(crate) start: kith::Character,
    pub(crate) existing: Option<CharacterId>,
}

impl Character {
    /// A new character with the rules' defaults. The name is a label, and needn't be unique.
    pub fn new(name: impl Into<String>) -> Self {
        kith::Character::new(name).into()
    }

    /// One of the rules' own entities, such as a house. It has attributes and bonds, but no traits, and its `Transform`
    /// and [`Activity`] are ignored.
    pub fn entity(kind: impl Into<String>, name: impl Into<String>) -> Self {
        kith::Character::entity(kind, name).into()
    }

    /// A character that is in the society already and has no entity, such as one from a save, or a house that a rule has
    /// created. It keeps its state, so attributes and traits given here are ignored.
    pub fn existing(id: CharacterId) -> Self {
        Self { start: kith::Character::default(), existing: Some(id) }
    }

    /// Sets an attribute.
    pub fn with(self, attribute: impl Into<String>, value: f64) -> Self {
        Self { start: self.start.with(attribute, value), ..self }
    }

    /// Sets an attribute that has a category.
    pub fn with_option(self, attribute: impl Into<String>, option: impl Into<String>) -> Self {
        Self { start: self.start.with_option(attribute, option), ..self }
    }

    /// Gives it a trait.
    pub fn with_trait(self, name: impl Into<String>) -> Self {
        Self { start: self.start.with_trait(name), ..self }
    }
}

impl From<kith::Character> for Character {
    fn from(start: kith::Character) -> Self {
        Self { start, existing: None }
    }
}

/// What a character is doing, by its name in the rules.
///
/// Removing this returns the character to the rules' default activity. An unknown name is logged, and the character
/// goes on with its last activity.
#[derive(Component, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Activity(pub Cow<'static, str>);

impl Activity {
    /// The activity of this name.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self(name.into())
    }
}
