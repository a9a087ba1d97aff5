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
//! | Build a mod screen | [`Pack::find_in`], [`Pack::manifest`], [`Loader::load_skipping_broken`], [`Ruleset::conflicts`] |
//! | Say who is where, doing what | [`Society::spawn`], [`Society::move_to`], [`Society::set_activity`] |
//! | Let time pass | [`Society::tick`], [`Society::drain_events`], [`Event::story`] |
//! | Say what happened | [`Society::fire`], [`Society::set`], [`Society::give`] |
//! | Read state | [`Society::get`], [`Society::has`], [`Society::bonds`], [`Society::moods`] |
//! | Read and set a faith, an item or another option | [`Society::option`], [`Society::set_option`] |
//! | Follow kin, houses and factions | [`Society::related`], [`Character::entity`], [`Society::entities`] |
//! | Say who is away or has died | [`Society::send_away`], [`Society::retire`], [`Society::presence`] |
//! | Fill a menu or a screen | [`Society::choices`], [`Society::preview`], [`Ruleset::definitions`] |
//! | Speak to a player | [`Society::set_language`], [`Society::tooltip`], [`Event::story_parts`] |
//! | Explain a number | [`Society::why`], [`Society::why_not`] |
//! | Find a slow rule or mod | [`Society::start_profile`], [`Profile`] |
//! | Change the rules in play | [`Society::reload`], and `Watcher` to follow files |
//! | Save and replay | [`Society::save`], [`Society::load`], [`Recording`] |
//! | Watch the game from outside | [`Society::stream_recording`] |
//!
//! A mistake in a rule file is a [`Diagnostic`], written for the modder. A mistake in a call is an [`Error`], and
//! changes nothing. The embedding guide and the rule reference are in the repository's `docs` folder.
//!
//! # Features
//!
//! `watch`, on by default, adds `Watcher`. Without it the engine starts no thread.
//!
//! `translations`, on by default, reads the Fluent files in each pack's `lang` folder. Without it every language falls
//! back to the rules' own words.

#![cfg_attr(small_build, feature(optimize_attribute))]
#![forbid(unsafe_code)]

mod analysis;
mod api;
mod base;
mod check;
#[deny(clippy::wildcard_enum_match_arm)]
mod eval;
mod explain;
#[deny(clippy::wildcard_enum_match_arm)]
mod history;
#[deny(clippy::wildcard_enum_match_arm)]
mod ir;
mod load;
mod migrate;
#[deny(clippy::wildcard_enum_match_arm)]
mod program;
mod save;
mod sim;
mod state;
mod syntax;
#[cfg(test)]
mod tests;
mod text;
mod watch;

pub use api::bond::{Bond, Modifier};
pub use api::choices::Choice;
pub use api::definition::Definition;
pub use api::expression::Expression;
pub use api::fire::{Change, Outcome};
pub use api::give::Giving;
pub use api::loader::Loader;
pub use api::name::{Handle, Name};
pub use api::options::Argument;
pub use api::profile::{Cost, CostKind, PackCost, Profile, TickCost};
pub use api::recording::{Recording, Replay, ReplayStep, Skipped};
pub use api::reload::ReloadReport;
pub use api::ruleset::Ruleset;
pub use api::skipping::SkippedMod;
pub use api::society::Society;
pub use api::spawn::{Character, Preview};
pub use api::tooltip::{Tooltip, TooltipLine};
pub use base::diagnostic::{Diagnostic, Diagnostics, Severity};
pub use base::error::Error;
pub use base::event::{Event, EventKind};
pub use base::id::{CharacterId, Place, Presence, Subject};
pub use base::meta::Meta;
pub use base::owner::Scope;
pub use base::source::Location;
pub use explain::Explanation;
pub use history::History;
pub use history::trace::ExplanationKind;
pub use ir::section::Section;
pub use load::{Conflict, Pack, PackChange, PackFile, PackManifest, RuleChange, SavedPack};
pub use migrate::report::StateChange;
pub use save::SaveError;
pub use text::StoryPart;
#[cfg(feature = "watch")]
pub use watch::Watcher;

/// What the `kith` command needs and games don't. Like every item that is hidden from the documentation, it is outside
/// the compatibility promise: any release may change it.
#[doc(hidden)]
pub mod tooling {
    pub use crate::analysis::names::{
        Description, Expected, Hint, Names, Occurrence, OutlineItem, Rename, Role, Symbol, SymbolId, SymbolKind, Token,
        TokenClass,
    };
    pub use crate::analysis::{Analysis, Completion, Cursor};
    pub use crate::api::profile::{cost_notes, could_be_spread, without_mod};
    pub use crate::api::recording::{HashCheck, RecordingReader};
    pub use crate::api::saves::save_and_load;
    pub use crate::api::tools::{CharacterParts, event_counts, has_default, is_constant, next_id};
    pub use crate::api::tools::{drain_at_most, queued_events, someone};
    pub use crate::api::tools::{locate, merged_tree, overrides_of, with_overrides};
    pub use crate::base::diagnostic::{
        DiagnosticBuilder, DiagnosticDetail, DiagnosticLines, Fix, LineRole, Report, listing, near_miss, printable,
    };
    pub use crate::base::name::is_name_character;
    pub use crate::base::offer::{CURSOR, CompletionKind};
    pub use crate::base::source::{Sources, Span};
    pub use crate::check::{SETTINGS_FIELDS, vocabulary, word_doc, word_usage};
    pub use crate::ir::section::section_names;
    pub use crate::load::{Dump, DumpedValue, MANIFEST_FIELDS, PATCHES, TRANSLATIONS, is_rule_file, with_unsaved};
    pub use crate::load::{Literal, Override, RulePath};
    pub use crate::save::is_save_or_recording;
    pub use crate::sim::warn::is_cut;
    pub use crate::syntax::expression::number_literals;
    pub use crate::syntax::expression::parts::expression_parts;
    pub use crate::syntax::{Entry, Fields, Node, NodeKind, Text, parse, parse_within, quote, read_text, recover};
    pub use crate::text::{TranslatorFile, language_tag};
    pub use crate::watch::{FileBytes, Reading, Settler, file_bytes};
}
