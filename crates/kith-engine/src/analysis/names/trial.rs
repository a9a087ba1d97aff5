//! Tries edits on a copy of the files, to learn whether they break anything.

use std::collections::{BTreeMap, BTreeSet};

use super::Names;
use crate::analysis::Analysis;
use crate::base::Span;
use crate::base::diagnostic::Severity;

/// Spans with the texts to put in their places, in order.
pub(super) type Edits = Vec<(Span, String)>;

impl Names {
    /// The text of each file that has edits, after them.
    pub(super) fn edited_texts(&self, edits: &Edits) -> BTreeMap<u32, String> {
        let edit = |edits: &[(Span, String)]| {
            let old = self.sources.text(edits[0].0.file);
            let mut new = String::new();
            let mut at = 0;
            for (span, text) in edits {
                new.extend([old.get(at..span.start as usize).unwrap_or_default(), text]);
                at = span.end as usize;
            }
            (edits[0].0.file, new + old.get(at..).unwrap_or_default())
        };
        edits.chunk_by(|a, b| a.0.file == b.0.file).map(edit).collect()
    }

    /// The analysis of the files after some edits, or the message of an error that those bring.
    pub(super) fn try_edits(&self, edits: &Edits) -> Result<Analysis, String> {
        let texts = self.edited_texts(edits).into_iter();
        let texts: BTreeMap<&str, String> = texts.map(|(file, text)| (self.sources.path(file), text)).collect();
        let after = Analysis::of(self.files.with_texts(&|path| texts.get(path).cloned()));
        let known: BTreeSet<&str> = self.errors.iter().map(|error| error.message()).collect();
        let errors = || after.diagnostics().iter().filter(|it| it.severity() == Severity::Error);
        // An old error that quotes the name has another message now, so it is their number that tells.
        if errors().count() > self.errors.len()
            && let Some(error) = errors().find(|it| !known.contains(it.message())).or(errors().next_back())
        {
            return Err(error.message().to_owned());
        }
        Ok(after)
    }

    /// The first name that stands for something else after the edits, or that two different names have become.
    pub(super) fn first_changed_meaning(&self, after: &Self, edits: &Edits) -> Option<Span> {
        let mut forward = BTreeMap::new();
        let mut backward = BTreeMap::new();
        let mut edits = edits.iter().peekable();
        let mut shifts = BTreeMap::<u32, isize>::new();
        let changed = self.occurrences.iter().find(|old| {
            let is_passed = |edit: &&(Span, String)| (edit.0.file, edit.0.end) <= (old.span.file, old.span.start);
            while let Some((span, text)) = edits.next_if(is_passed) {
                *shifts.entry(span.file).or_default() += text.len().cast_signed() - span.range().len().cast_signed();
            }
            let start = old.span.range().start.saturating_add_signed(shifts.get(&old.span.file).copied().unwrap_or(0));
            let found = after.within(Span::new(old.span.file, start..start + 1));
            // A name in `game_uses` may stand for several, and so can't be paired off.
            let [new] = found else { return found.is_empty() };
            let old = self.symbols.leader(old.symbol);
            let new = after.symbols.leader(new.symbol);
            *forward.entry(old).or_insert(new) != new || *backward.entry(new).or_insert(old) != old
        });
        changed.map(|it| it.span)
    }
}
