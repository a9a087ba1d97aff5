//! What can be written at a place in a file.

use std::ops::Range;

use super::Analysis;
use crate::api::ruleset::Ruleset;

/// One thing that can be written at the cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// The word or name, as a menu shows it.
    pub label: String,
    /// What sort of thing it is.
    pub kind: CompletionKind,
    /// A few words to show beside it.
    pub detail: String,
    /// What it means, in plain text. It may be empty.
    pub doc: String,
    /// The bytes that it takes the place of. They hold the cursor, and lie within one line.
    pub replaces: Range<usize>,
    /// What to write there.
    pub text: String,
    /// What to write in an editor that has snippets, with `$1` and `${2:name}` for the places to fill in.
    pub snippet: Option<String>,
}

/// The sorts of [`Completion`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    /// A section of a rule file.
    Section,
}

impl Analysis {
    /// What fits at a byte of a file.
    pub fn completions(&self, _file: u32, _offset: usize) -> Vec<Completion> {
        Vec::new()
    }
}

/// What fits at the end of a formula that stands outside the rule files.
pub fn formula_completions(_rules: &Ruleset, _before_cursor: &str, _variables: &[&str]) -> Vec<Completion> {
    Vec::new()
}
