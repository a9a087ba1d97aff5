//! What can be written at a place in a file.
//!
//! There is no second description of the language here. The word at the cursor is swapped for [`CURSOR`], and the rules
//! are loaded leniently. The reader that meets that word offers what it would have accepted, from its own tables and
//! with the names that are in scope. This module adds the names that a layer can override, and words the result.

mod cursor;
mod inherited;
mod manifest;
mod place;
mod wording;

use std::ops::Range;

pub use self::cursor::Cursor;
use self::place::Place;
use self::wording::Wording;
use super::Analysis;
use crate::base::diagnostic::Report;
use crate::base::{CURSOR, CompletionKind, is_name_character};
use crate::check::{check_anyway, offer_in_expression};
use crate::ir::Section;
use crate::load::is_manifest;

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
    /// The bytes of the word that it takes the place of. They hold the cursor, and lie within one line.
    pub replaces: Range<usize>,
    /// What to write there.
    pub text: String,
    /// What to write in an editor that has snippets, with `$1` and `${2:name}` for the places to fill in.
    pub snippet: Option<String>,
}

impl Analysis {
    /// What fits at a byte of a rule file or a `pack.ron`, the most particular first. It costs about one load.
    pub fn completions(&self, file: u32, offset: usize) -> Vec<Completion> {
        self.completions_among(file, offset, &[])
    }

    /// The same, where a `pack.ron` can also need or follow the `mods` of these names, which aren't loaded.
    pub fn completions_among(&self, file: u32, offset: usize, mods: &[String]) -> Vec<Completion> {
        let text = self.sources().text(file);
        let path = self.sources().path(file);
        let is_manifest = path.rsplit(['/', '\\']).next().is_some_and(is_manifest);
        let Some(word) = word_at(text, offset, |c| is_name_character(c) || is_manifest && "-.".contains(c)) else {
            return Vec::new();
        };
        let marked = mark(text, &word);
        let Some(place) = Place::find(&marked, is_manifest) else { return Vec::new() };
        // After a closing quote or bracket, nothing fits before the comma.
        if place.is_prose() || !place.is_quoted && text[..word.start].ends_with(['"', ')', ']', '}']) {
            return Vec::new();
        }
        let mut report = Report::completing();
        let merged = self.files.with_texts(&|file| (file == path).then(|| marked.clone())).merge_anyway(&mut report);
        let mut offers;
        if is_manifest {
            offers = report.into_offers();
            offers.extend(manifest::offers(self.merged(), file, &place, mods));
        } else {
            offers = check_anyway(&merged, report, None).1.into_offers();
            self.add_inherited(&mut offers, &merged, file, &place);
        }
        Wording::new(&merged, &place, text, word).completions(offers)
    }

    /// What fits at a byte of a formula that stands outside the rule files, as a scenario's do. It sees a character
    /// under each of `variables`, or an entity under one such as `self: house`. Without any such list it must be a constant.
    /// Ranges count the formula's bytes.
    pub fn formula_completions(&self, formula: &str, offset: usize, variables: Option<&[&str]>) -> Vec<Completion> {
        let Some(word) = word_at(formula, offset, is_name_character) else { return Vec::new() };
        let mut report = Report::completing();
        offer_in_expression(self.definitions(), &mark(formula, &word), variables, &mut report);
        Wording::new(self.merged(), &Place::in_quotes(), formula, word).completions(report.into_offers())
    }

    /// The definitions of `sections`, for a `name` in quotes that stands outside the rule files. Each replaces all of it.
    pub fn name_completions(&self, name: &str, sections: &[Section]) -> Vec<Completion> {
        let offers = sections.iter().flat_map(|&section| inherited::definitions(self.merged(), section)).collect();
        Wording::new(self.merged(), &Place::in_quotes(), name, 0..name.len()).completions(offers)
    }
}

/// The word that the byte `offset` is in or next to, which may be empty. There is none in a number or an escape.
fn word_at(text: &str, offset: usize, is_in_word: impl Fn(char) -> bool + Copy) -> Option<Range<usize>> {
    let (before, after) = text.split_at_checked(offset)?;
    let mut start = before.trim_end_matches(is_in_word).len();
    let end = text.len() - after.trim_start_matches(is_in_word).len();
    let backslashes = start - before[..start].trim_end_matches('\\').len();
    if backslashes % 2 == 1 {
        // The `n` of `\n` is no part of the word that follows.
        start += before[start..].starts_with(['n', 'r', 't']).then_some(1)?;
    }
    let mut parts = before[..start].strip_suffix('.').into_iter().flat_map(|it| it.rsplit(|c| !is_name_character(c)));
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    (!is_number(&text[start..end]) && !parts.next().is_some_and(is_number)).then_some(start..end)
}

fn mark(text: &str, word: &Range<usize>) -> String {
    [&text[..word.start], CURSOR, &text[word.end..]].concat()
}
