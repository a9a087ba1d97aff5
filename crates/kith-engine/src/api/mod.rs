//! What a game calls: loading rules, and running a society under them.

pub(crate) mod bond;
pub(crate) mod catalog;
pub(crate) mod characters;
pub(crate) mod expression;
pub(crate) mod fire;
pub(crate) mod loader;
pub(crate) mod name;
mod read;
pub(crate) mod recording;
pub(crate) mod reload;
pub(crate) mod ruleset;
pub(crate) mod saves;
pub(crate) mod society;
mod story;
mod why;
mod write;
