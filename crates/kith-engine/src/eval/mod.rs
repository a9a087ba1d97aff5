//! The reading half of a pass: evaluates expressions and effects against a state that doesn't change, and collects
//! what they would write.
//!
//! [`walker::Walker`] takes one row at a time and is the reference. [`batch::Batch`] takes hundreds, and hands back to
//! the walker whatever it has no loop of its own for.

mod aggregate;
#[cfg(test)]
mod agreement;
pub(crate) mod batch;
pub(crate) mod budget;
pub(crate) mod dice;
mod draft;
mod effects;
pub(crate) mod events;
mod tidy;
pub(crate) mod walker;
pub(crate) mod writes;
