//! Tests of the engine, through its public interface.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "tests")]

mod api;
mod calls;
mod check;
mod editing;
mod layers;
mod load;
mod profile;
mod semantics;
mod text;
mod trust;
#[cfg(feature = "watch")]
mod watch;
mod why;
mod why_language;
