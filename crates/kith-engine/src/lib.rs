//! A data-driven rules engine for the social life of game characters.
//!
//! Rule files say what characters can feel and what moves them. The game tells a [`Society`] where its characters are,
//! what they do and what happened, and reads back state and [`Event`]s. The engine prints nothing and has no global
//! state, and within a release the same seed, rules and calls give the same result on every platform.
//!
//! ```
//! use kith::{Character, EventKind, Loader, Pack, Society};
//!
//! let rules = r#"(
//!     scores: {"regard": (min: 0, max: 10)},
//!     tiers: {"low": (score: "regard"), "high": (score: "regard", at_least: 3)},
//!     rules: {"warm": (on: Nearby(every: 1, within: 2), then: [Add("bond.regard", 1)])},
//! )"#;
//! let pack = Pack::from_files("game", [("pack.ron", "(base: None)"), ("rules.ron", rules)]);
//! let mut society = Society::new(Loader::new(pack).load()?, 7);
//! let ada = society.spawn(Character::new("Ada").at(0, 0))?;
//! let ben = society.spawn(Character::new("Ben").at(1, 0))?;
//!
//! (0..3).for_each(|_| society.tick());
//! assert_eq!(society.get((ada, ben), "regard")?, 3.0);
//! assert!(society.drain_events().any(|event| event.kind() == EventKind::TierEntered && event.name() == "high"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Where to look
//!
//! | To | Start at |
//! |---|---|
//! | Load rules and mods | [`Ruleset::load`], [`Ruleset::builtin`], [`Loader`], [`Pack`] |
//! | Say who is where, doing what | [`Society::spawn`], [`Society::move_to`], [`Society::set_activity`] |
//! | Let time pass | [`Society::tick`], [`Society::drain_events`], [`Event::story`] |
//! | Say what happened | [`Society::fire`], [`Society::set`], [`Society::give`] |
//! | Read state | [`Society::get`], [`Society::has`], [`Society::bonds`], [`Society::moods`] |
//! | Fill a menu or a screen | [`Society::choices`], [`Society::preview`], [`Ruleset::definitions`] |
//! | Explain a number | [`Society::why`], [`Society::why_not`] |
//! | Change the rules in play | [`Society::reload`], and `Watcher` to follow files |
//! | Save and replay | [`Society::save`], [`Society::load`], [`Recording`] |
//!
//! A mistake in a rule file is a [`Diagnostic`], written for the modder. A mistake in a call is an [`Error`], and
//! changes nothing. The embedding guide and the rule reference are in the repository's `docs` folder.
//!
//! # Features
//!
//! `watch`, on by default, adds `Watcher`. Without it the engine starts no thread.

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
mod watch;

pub use check::Expression;
pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use error::Error;
pub use explain::{Explanation, ExplanationKind, History};
pub use load::{Loader, Pack, PackFile, RuleChange};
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

/// What the `kith` command needs and games don't. Like every item that is hidden from the documentation, it is outside
/// the compatibility promise: any release may change it.
#[doc(hidden)]
pub mod tooling {
    pub use crate::check::{expression_parts, vocabulary};
    pub use crate::diagnostic::{DiagnosticLines, Draft, LineRole, Report, listing, near_miss, printable};
    pub use crate::load::{Dump, DumpedValue, SECTIONS};
    pub use crate::save::{is_save_or_recording, save_and_load};
    pub use crate::sim::warn::is_cut;
    pub use crate::syntax::{Entry, Fields, Kind, Node, Sources, Span, Text, is_name_character, parse, parse_within};
    pub use crate::watch::{FileBytes, Reading, Settler, file_bytes};
}
