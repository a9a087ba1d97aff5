//! Cuts a Fluent file into its texts, by the starts of its lines.
//!
//! Fluent's own tree has no places, and its parser drops the rest of a message at a mistake. Parsing each value and
//! attribute alone gives each a line number, and keeps a mistake from costing more than the one text.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::base::hash_name;

/// Begins the comment that lists the `digest` of each text of the next message that is still a copy of the original.
pub(super) const UNTRANSLATED: &str = "# untranslated:";

/// A message's value, one of its attributes, or lines that belong to no message.
#[derive(Debug)]
pub(super) struct Slice<'a> {
    /// The message's name, with its `-` for a term. Empty for stray lines.
    pub id: &'a str,
    /// Empty for the value.
    pub attribute: &'a str,
    /// From its name to the end of its last line. An attribute's dot is left out.
    pub range: Range<usize>,
    /// Whether it is a copy that `kith strings` wrote and nobody has edited since.
    pub is_untranslated: bool,
}

impl Slice<'_> {
    /// Whether nothing follows its `=`, as in a message that has only attributes.
    pub fn is_empty(&self, file: &str) -> bool {
        file[self.range.clone()].split_once('=').is_some_and(|(_, value)| value.trim().is_empty())
    }
}

/// Identifies the words of a text, however they are indented.
pub(super) fn digest(source: &str) -> String {
    format!("{:06x}", hash_name(&source.split_whitespace().collect::<Vec<_>>().join(" ")) >> 16 & 0xff_ffff)
}

/// The edits to `old` that keep its untranslated texts marked as such, when a rename turns it into `new`.
pub(crate) fn renewed_digests(old: &str, new: &str) -> Vec<(Range<usize>, String)> {
    let renew = |(before, after): (Slice, Slice)| {
        let stale = digest(&old[before.range.clone()]);
        let fresh = digest(&new[after.range]);
        let start = old[..before.range.start].rfind(&stale).filter(|_| stale != fresh)?;
        Some((start..start + stale.len(), fresh))
    };
    split(old).into_iter().zip(split(new)).filter(|(before, _)| before.is_untranslated).filter_map(renew).collect()
}

/// The name in a line such as `name = value`.
fn name_in(line: &str) -> Option<&str> {
    let name = line.split_once('=')?.0.trim_end();
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    (is_plain && name.strip_prefix('-').unwrap_or(name).starts_with(|c: char| c.is_ascii_alphabetic())).then_some(name)
}

pub(super) fn split(file: &str) -> Vec<Slice<'_>> {
    let mut slices: Vec<Slice> = Vec::new();
    // The digests that stand above each message, and for each slice the place of its message among them.
    let mut marks: Vec<BTreeSet<&str>> = Vec::new();
    let mut marked = Vec::new();
    let mut pending = BTreeSet::new();
    let mut message: Option<(&str, usize)> = None;
    let mut open_braces = 0;
    let mut next = 0;
    for line in file.split_inclusive('\n') {
        let start = next;
        next += line.len();
        let line = line.trim_end();
        let end = start + line.len();
        if line.is_empty() {
            continue;
        }
        if line.starts_with('#') {
            pending.extend(line.strip_prefix(UNTRANSLATED).unwrap_or_default().split_whitespace());
            message = None;
            continue;
        }
        let after_dot = line.trim_start().strip_prefix('.');
        let is_stray = open_braces == 0 && !line.starts_with([' ', '{']);
        let begun = if let Some(id) = name_in(line) {
            message = Some((id, marks.len()));
            marks.push(std::mem::take(&mut pending));
            Some(("", start))
        } else if let Some(rest) = after_dot.filter(|_| message.is_some()) {
            Some((name_in(rest).unwrap_or("?"), end - rest.len()))
        } else if message.is_none() || is_stray {
            message = None;
            slices.last().is_none_or(|last| !last.id.is_empty()).then_some(("", start))
        } else {
            None
        };
        if let Some((attribute, start)) = begun {
            open_braces = 0;
            marked.push(message.map(|(_, marks)| marks));
            let id = message.map_or("", |(id, _)| id);
            slices.push(Slice { id, attribute, range: start..end, is_untranslated: false });
        } else if let Some(last) = slices.last_mut() {
            last.range.end = end;
        }
        open_braces = (open_braces + line.matches('{').count()).saturating_sub(line.matches('}').count());
    }
    for (slice, at) in slices.iter_mut().zip(marked) {
        let digests = at.map(|at| &marks[at]).filter(|digests| !digests.is_empty());
        slice.is_untranslated = digests.is_some_and(|it| it.contains(digest(&file[slice.range.clone()]).as_str()));
    }
    slices
}
