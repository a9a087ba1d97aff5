//! Compiled rules: where loading ends. The simulation sees only what is here.

pub(crate) mod band;
mod catalog;
pub(crate) mod definitions;
pub(crate) mod effect;
pub(crate) mod expr;
pub(crate) mod maths;
mod ruleset;
pub(crate) mod shape;

pub use catalog::{Definition, Section};
pub use definitions::Scope;
pub use ruleset::Ruleset;
