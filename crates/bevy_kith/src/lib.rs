//! A [Bevy](https://bevy.org) plugin for Kith, the rules engine for the social life of game characters.
//!
//! Add [`KithPlugin`], and give entities a [`Character`]. The plugin tells the society where they are and what they
//! do, ticks it in `FixedUpdate`, and writes what happens as [`KithEvent`] messages. The [`Kith`] resource reads and
//! changes the society by entity.
//!
//! ```no_run
//! # use {bevy_app::prelude::*, bevy_ecs::prelude::*, bevy_transform::prelude::*};
//! use bevy_kith::{Activity, Character, KithEvent, KithPlugin, PackSource, Tiles};
//!
//! fn add_kith(app: &mut App) {
//!     app.add_plugins(KithPlugin::new(PackSource::folder("rules")).with_tiles(Tiles::xy(16.0)))
//!         .add_systems(Startup, settle)
//!         .add_systems(Update, narrate);
//! }
//!
//! fn settle(mut commands: Commands) {
//!     commands.spawn((Character::new("Ada"), Activity::new("working"), Transform::from_xyz(8.0, 8.0, 0.0)));
//! }
//!
//! fn narrate(mut events: MessageReader<KithEvent>) {
//!     for event in events.read() {
//!         println!("{:?} {}: {:?}", event.kind(), event.name(), event.entities());
//!     }
//! }
//! ```

#![forbid(unsafe_code)]

mod access;
mod character;
mod door;
mod error;
mod message;
mod pace;
mod packs;
mod place;
mod plugin;
mod resource;
mod roster;
mod sync;

pub use access::Subject;
pub use character::{Activity, Character};
pub use door::Door;
pub use error::KithError;
/// The engine, in the version that this plugin runs.
pub use kith;
pub use message::{KithEvent, RulesFailed, RulesLoaded, SkippedMod};
pub use pace::Pace;
pub use packs::{PackSource, Packs};
pub use place::{OffMap, Tiles, Zone};
pub use plugin::{KithPlugin, KithSystems};
pub use resource::Kith;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
