//! Text that can point back into the file it came from.

use std::fmt;
use std::ops::{Deref, Range};

use crate::base::{Span, offset};

/// The origin of text that stands in no file.
const DERIVED: u32 = u32::MAX;

/// A string, key or name, with its escapes decoded. It derefs to `str`.
#[derive(Clone, Debug, Default)]
pub struct Text {
    value: String,
    /// All of it as written, quotes included.
    pub span: Span,
    /// Where the value's first byte stands in the file.
    origin: u32,
    /// For the byte after each escape: its offset in the value, and in the file.
    shifts: Vec<(u32, u32)>,
}

impl Text {
    /// Text that stands at `span` just as it is, with no quotes or escapes.
    pub fn new(value: impl Into<String>, span: Span) -> Self {
        Self { value: value.into(), span, origin: span.start, shifts: Vec::new() }
    }

    /// Text that was worked out, not written. Every part of it points at `span`.
    pub(crate) fn derived(value: String, span: Span) -> Self {
        Self { value, span, origin: DERIVED, shifts: Vec::new() }
    }

    /// The string `value`, which was written at `span` as the RON string `literal`.
    pub(super) fn quoted(value: String, literal: &str, span: Span) -> Self {
        let opening = literal.ceil_char_boundary(literal.len() - literal.trim_start_matches(['b', 'r', '#']).len() + 1);
        let mut shifts = Vec::new();
        if !literal[..opening].contains('r') && literal.contains('\\') {
            let mut at = opening;
            for (index, decoded) in value.char_indices() {
                let mut rest = literal.get(at..).unwrap_or_default();
                // A backslash that ends a line joins it to the next, without the indentation.
                while let Some(joined) = rest.strip_prefix("\\\n") {
                    rest = joined.trim_start_matches([' ', '\t', '\n']);
                    at = literal.len() - rest.len();
                    shifts.push((offset(index), span.start + offset(at)));
                }
                let Some(escape) = rest.strip_prefix('\\') else {
                    at += decoded.len_utf8();
                    continue;
                };
                at += match escape.as_bytes().first() {
                    Some(b'u') => rest.find('}').map_or(2, |brace| brace + 1),
                    Some(b'x') => 4 * decoded.len_utf8(),
                    _ => 2,
                };
                shifts.push((offset(index + decoded.len_utf8()), span.start + offset(at)));
            }
        }
        Self { value, span, origin: span.start + offset(opening), shifts }
    }

    /// The decoded text.
    pub fn as_str(&self) -> &str {
        &self.value
    }

    /// Where the bytes `range` of the decoded text were written.
    pub fn span_of(&self, range: Range<usize>) -> Span {
        if self.origin == DERIVED {
            return self.span;
        }
        let start = self.in_file(range.start);
        Span { file: self.span.file, start, end: self.in_file(range.end).max(start) }
    }

    fn in_file(&self, at: usize) -> u32 {
        let at = offset(at);
        let passed = self.shifts.partition_point(|&(in_value, _)| in_value <= at);
        let (in_value, in_file) = self.shifts[..passed].last().copied().unwrap_or((0, self.origin));
        in_file.saturating_add(at - in_value).min(self.span.end)
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.value
    }
}

impl AsRef<str> for Text {
    fn as_ref(&self) -> &str {
        &self.value
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}
