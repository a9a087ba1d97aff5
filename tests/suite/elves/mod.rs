//! The `elves` pack, through the engine's API.

mod against_plain;
mod knobs;
mod mods;
mod plain;
