//! Text for players: labels, docs and stories in the rules' own words or in a translation.
//!
//! `split` cuts a Fluent file into its texts and `parse` makes a `Pattern` of each. `translations` layers them by
//! language, and `lint` warns of those that can't be used. A `Language` then picks a text for each entry of the
//! `catalog`, and `render` fills it in. Nothing here is read by a running rule.

mod catalog;
mod language;
mod lint;
#[cfg(feature = "translations")]
pub(crate) mod mentions;
#[cfg(feature = "translations")]
mod parse;
#[cfg_attr(not(feature = "translations"), expect(dead_code, reason = "only the parser builds most of it"))]
mod pattern;
mod phrases;
mod plural;
mod render;
mod split;
mod story;
mod tag;
mod template;
mod translations;

pub(crate) use catalog::as_label;
pub(crate) use language::Language;
pub(crate) use phrases::Phrase;
pub use render::StoryPart;
pub(crate) use render::{Value, joined};
pub(crate) use split::renewed_digests;
pub(crate) use story::Scene;
pub use tag::language_tag;
pub use template::TranslatorFile;
pub(crate) use template::extend_file;
pub(crate) use translations::Translations;
