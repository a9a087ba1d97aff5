//! The reading half of a pass: evaluates expressions and effects against a state that doesn't change, and collects
//! what they would write.
//!
//! [`walker::Walker`] takes one row at a time and is the reference. [`batch::Batch`] takes hundreds, and hands back to
//! the walker whatever it has no loop of its own for.

mod aggregate;
pub(crate) mod batch;
pub(crate) mod budget;
mod choose;
mod compact;
pub(crate) mod dice;
pub(crate) mod draft;
mod effects;
pub(crate) mod events;
pub(crate) mod feed;
mod members;
pub(crate) mod observer;
mod relations;
mod slots;
mod standing;
pub(crate) mod walker;
pub(crate) mod writes;
