//! What a game calls: loading rules, and running a society under them.

pub(crate) mod bond;
mod catalog;
mod characters;
pub(crate) mod definition;
mod entities;
pub(crate) mod expression;
pub(crate) mod fire;
pub(crate) mod give;
mod kinds;
pub(crate) mod loader;
pub(crate) mod name;
pub(crate) mod options;
mod presence;
mod read;
pub(crate) mod recording;
mod relations;
pub(crate) mod reload;
pub(crate) mod ruleset;
pub(crate) mod saves;
pub(crate) mod society;
pub(crate) mod spawn;
mod story;
pub(crate) mod tools;
mod why;
mod write;
