//! Compiled rules: where loading ends. The simulation sees only what is here.

pub(crate) mod band;
pub(crate) mod definitions;
pub(crate) mod effect;
pub(crate) mod expr;
pub(crate) mod maths;
mod ruleset;

pub use definitions::Scope;
pub use ruleset::Ruleset;
