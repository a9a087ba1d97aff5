//! What an editor needs of a diagnostic, beyond what a game does.

use super::Diagnostic;
use crate::base::{Sources, Span};

/// A change to the text that puts right what a diagnostic is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// What it does, as a line for a menu.
    pub title: String,
    /// Each span with the text to put in its place. They are in order and don't overlap, and an empty span inserts.
    pub edits: Vec<(Span, String)>,
}

/// The places of a [`Diagnostic`] in bytes, and its fixes.
#[derive(Clone, Copy, Debug)]
pub struct DiagnosticDetail<'a> {
    /// The files that the spans point into.
    pub sources: &'a Sources,
    /// What is underlined. The default span is nowhere.
    pub span: Span,
    /// The words beside the underline. They may be empty.
    pub label: &'a str,
    /// The other places that play a part, each with what it has to do with it.
    pub related: &'a [(Span, String)],
    /// The ways to put it right, the likeliest first.
    pub fixes: &'a [Fix],
}

impl<'a> DiagnosticDetail<'a> {
    /// The detail of any diagnostic.
    pub fn of(diagnostic: &'a Diagnostic) -> Self {
        let Diagnostic { draft, sources, .. } = diagnostic;
        Self { sources, span: draft.span, label: &draft.label, related: &draft.related, fixes: &draft.fixes }
    }
}
