//! The components that say who an entity is and what it does.

use std::borrow::Cow;

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use kith::CharacterId;
use kith::tooling::CharacterParts;

/// Makes an entity a character. It holds what the character starts with: [`Kith`](crate::Kith) has its present state.
///
/// The character joins the society as soon as this is inserted, or when the rules have loaded. If the rules turn it
/// down, say for an unknown trait, that is logged and it tries again after each reload.
///
/// Removing this or despawning the entity removes the character, and no rule reacts. One that is away or has retired
/// stays in the society without an entity. When a rule removes the character, the entity loses this component and lives
/// on.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[component(immutable)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[must_use]
pub struct Character {
    // Scene files hold these fields by name, and may leave any out.
    #[reflect(default)]
    name: String,
    /// Its kind, if it is one of the rules' own entities.
    #[reflect(default)]
    kind: Option<String>,
    #[reflect(default)]
    attributes: Vec<(String, f64)>,
    #[reflect(default)]
    options: Vec<(String, String)>,
    #[reflect(default)]
    traits: Vec<String>,
    /// The tile, zone and activity are those of a `kith::Character`. The entity's other components override them.
    #[reflect(default)]
    tile: Option<(i32, i32)>,
    #[reflect(default)]
    zone: u32,
    #[reflect(default)]
    activity: Option<String>,
    /// The bits of the id that it claims.
    #[reflect(default)]
    existing: Option<u64>,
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
        Self { existing: Some(id.to_bits()), ..Self::new("") }
    }

    /// Sets an attribute.
    pub fn with(mut self, attribute: impl Into<String>, value: f64) -> Self {
        self.attributes.push((attribute.into(), value));
        self
    }

    /// Sets an attribute that has a category.
    pub fn with_option(mut self, attribute: impl Into<String>, option: impl Into<String>) -> Self {
        self.options.push((attribute.into(), option.into()));
        self
    }

    /// Gives it a trait.
    pub fn with_trait(mut self, name: impl Into<String>) -> Self {
        self.traits.push(name.into());
        self
    }

    /// The character that it claims, if it doesn't make a new one.
    pub(crate) fn claim(&self) -> Option<CharacterId> {
        self.existing.map(CharacterId::from_bits)
    }

    /// What the society is asked to spawn.
    pub(crate) fn start(&self) -> kith::Character {
        let Self { name, kind, attributes, options, traits, tile, zone, activity, existing: _ } = self.clone();
        CharacterParts { name, entity: kind, attributes, options, traits, tile, zone, activity }.into()
    }
}

impl From<kith::Character> for Character {
    fn from(start: kith::Character) -> Self {
        let CharacterParts { name, entity, attributes, options, traits, tile, zone, activity } = start.into();
        Self { name, kind: entity, attributes, options, traits, tile, zone, activity, existing: None }
    }
}

/// What a character is doing, by its name in the rules.
///
/// Removing this returns the character to the rules' default activity. An unknown name is logged, and the character
/// goes on with its last activity.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Eq, Hash)]
#[reflect(Component, Clone, Debug, PartialEq, Hash)]
pub struct Activity(pub Cow<'static, str>);

impl Activity {
    /// The activity of this name.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self(name.into())
    }
}
