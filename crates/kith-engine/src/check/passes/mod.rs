//! The steps of a load. `PASSES` gives their order.

pub(super) mod affixes;
mod blanks;
pub(super) mod bonds;
pub(super) mod budget;
pub(super) mod categories;
mod declare;
pub(super) mod double_counts;
pub(super) mod events;
pub(super) mod former_names;
mod like;
pub(super) mod modifiers;
pub(super) mod near_names;
mod order;
pub(super) mod rules;
pub(super) mod settings;
pub(super) mod state;
pub(super) mod stats;
mod tables;
pub(super) mod tags;
pub(super) mod templates;
pub(super) mod tiers;
pub(super) mod unused;
pub(super) mod values;

pub(super) use declare::{Declarations, Declared, declare};
