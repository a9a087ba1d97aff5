//! From packs and mods to one merged tree, and from that tree back to text.
//!
//! A [`Pack`] is read into `Contents`, which are parsed into a `Layer`. `stack` puts the layers in order, and `merge`
//! lays each over those before it.

mod authors;
mod conflict;
mod contents;
mod copies;
mod diff;
mod dump;
mod edits;
mod inherits;
mod layer;
mod listing;
mod literal;
mod manifest;
mod merge;
mod merged;
mod mirrors;
mod options;
mod overrides;
mod pack;
mod patches;
mod path;
mod saved_pack;
mod selection;
mod snapshot;
pub(crate) mod stack;
mod steps;
mod struct_names;
mod subfolders;
mod translations;
mod unsaved;

pub(crate) use authors::{Mention, Usage};
pub use conflict::Conflict;
pub use contents::{PackFile, is_rule_file};
pub use diff::RuleChange;
pub use dump::{Dump, DumpedValue};
pub use listing::PackManifest;
pub use literal::Literal;
pub use manifest::FIELDS as MANIFEST_FIELDS;
pub(crate) use manifest::is_manifest;
pub(crate) use merged::{LoadedTree, Merged, short_form};
pub(crate) use options::deleted_options;
pub use overrides::Override;
pub(crate) use pack::BUILT_IN_FOLDER;
pub use pack::Pack;
pub use patches::PATCHES;
pub use path::RulePath;
pub(crate) use saved_pack::pack_changes;
pub use saved_pack::{PackChange, SavedPack};
pub(crate) use selection::{MergeStep, ScreenedMod};
pub(crate) use snapshot::Snapshot;
pub(crate) use steps::Steps;
pub use translations::TRANSLATIONS;
pub use unsaved::with_unsaved;
