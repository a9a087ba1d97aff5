//! A data-driven rules engine for the social life of game characters.

#![forbid(unsafe_code)]

mod check;
mod diagnostic;
mod error;
mod eval;
mod explain;
mod limits;
mod load;
mod program;
mod recording;
mod rules;
mod save;
mod sim;
mod society;
mod state;
mod syntax;
#[cfg(feature = "watch")]
mod watch;

pub use check::Expression;
pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use error::Error;
pub use explain::{Explanation, ExplanationKind, History};
pub use load::{Dump, DumpedValue, Loader, Pack, PackFile, RuleChange};
pub use recording::{Recording, Replay, ReplayStep, Skipped};
pub use rules::{Definition, Ruleset, Scope, Section};
pub use save::SaveError;
pub use society::{
    Bond, Change, Character, CharacterId, Choice, Event, EventKind, Handle, Modifier, Name, Outcome, Place, Preview,
    ReloadReport, Society, StateChange, Subject,
};
pub use syntax::Location;
#[cfg(feature = "watch")]
pub use watch::Watcher;

/// What the `kith` command needs to read scenario files as rule files are read. It is outside the compatibility
/// promise: any release may change it.
#[doc(hidden)]
pub mod tooling {
    pub use crate::check::vocabulary;
    pub use crate::diagnostic::{Draft, Report, listing, near_miss, printable};
    pub use crate::save::{is_save_or_recording, save_and_load};
    pub use crate::syntax::{Entry, Fields, Kind, Node, Sources, Span, Text, parse, parse_within};
}
