//! Plays and measures scenarios for Kith's tools. It is not public API: any release may change it.
//!
//! [`rules`] and [`scenario`] read the inputs, [`play`] plays one under the other, and [`suite`] plays many as tests.
//! [`measure`] samples a play, [`compare`] holds two sets of rules against each other, and [`json`] writes results.
//! An [`experiment`] plays many seeds under [`overrides`] of single values.
//! [`host`] is the core of the C library and the JavaScript package.
//!
//! It prints nothing and reads no clock. Where there are no threads, as on wasm32, rayon works on the caller's.

#![forbid(unsafe_code)]
#![deny(clippy::print_stdout, clippy::print_stderr, clippy::dbg_macro)]

pub mod compare;
pub mod definitions;
pub mod experiment;
mod failure;
pub mod format;
pub mod host;
pub mod json;
pub mod knobs;
pub mod measure;
pub mod overrides;
pub mod play;
pub mod profile;
mod round;
pub mod rules;
pub mod saves;
pub mod scenario;
pub mod suite;
pub mod sweep;
pub mod tune;

pub use failure::Failure;
pub use play::{Play, Progress, Roster, Start};
pub use rules::Rules;
pub use scenario::{Scenario, ScenarioFile};
