//! The cursor in a file that something other than the loader reads, as a scenario is.

use std::ops::Range;

use super::place::Place;
use super::wording::Wording;
use super::{Completion, mark, word_at};
use crate::analysis::Analysis;
use crate::base::diagnostic::Report;
use crate::base::{Sources, is_name_character};
use crate::syntax::{self, Node};

/// A file's text, read with [`CURSOR`](crate::base::CURSOR) in place of the word at the cursor.
pub struct Cursor<'a> {
    /// The text as it is.
    pub text: &'a str,
    /// The bytes of the word, which may be empty.
    pub word: Range<usize>,
    /// The marked text.
    pub sources: Sources,
    /// As much of the marked text as can be read.
    pub root: Node,
    place: Place,
}

impl<'a> Cursor<'a> {
    /// There is none where no word can stand: in a comment or a number, or straight after a value.
    pub fn new(text: &'a str, offset: usize) -> Option<Self> {
        let word = word_at(text, offset, is_name_character)?;
        let marked = mark(text, &word);
        let place = Place::find(&marked, false)?;
        if !place.is_quoted && text[..word.start].ends_with(['"', ')', ']', '}']) {
            return None;
        }
        let mut sources = Sources::default();
        let file = sources.add("", "", marked);
        Some(Self { text, word, root: syntax::recover(&sources, file)?, sources, place })
    }

    /// A report to read `root` with, which collects the fields and the truth values that would fit.
    pub fn report(&self) -> Report {
        Report::completing()
    }

    /// What such a report has collected.
    pub fn completions(&self, report: Report, analysis: &Analysis) -> Vec<Completion> {
        Wording::new(analysis.merged(), &self.place, self.text, self.word.clone()).completions(report.into_offers())
    }

    /// Gives the snippet of an entry or an item the comma, or the file's brackets, that it would lack.
    pub fn set_off(&self, snippet: String) -> String {
        self.place.set_off(snippet, self.text[self.word.end..].trim_start_matches(' '))
    }

    /// Whether it is within a string.
    pub fn is_quoted(&self) -> bool {
        self.place.is_quoted
    }

    /// Whether it is in the key of a map or a struct.
    pub fn is_key(&self) -> bool {
        self.place.is_key
    }

    /// Whether a name stands beside it already, as another key or as another item of its list.
    pub fn is_beside(&self, name: &str) -> bool {
        (self.place.is_key || self.place.call.is_none()) && self.place.written.iter().any(|written| written == name)
    }
}
