//! What a load has to say to a modder: collecting it, and showing it.

mod detail;
mod fixes;
mod lines;
mod render;
mod report;
mod words;

use std::fmt;

pub use detail::{DiagnosticDetail, Fix};
pub use lines::{DiagnosticLines, LineRole};
pub use report::{DiagnosticBuilder, Report};
pub use words::{listing, near_miss, printable};

use super::source::{Location, Sources};

/// How much a [`Diagnostic`] matters. It is displayed in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// It can't be right, and the load fails.
    Error,
    /// It is probably wrong, but loads.
    Warning,
    /// It may surprise.
    Note,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        })
    }
}

/// One error, warning or note about a file. It is displayed with an excerpt of the file, without colour.
///
/// Its texts hold no control characters, whatever the file holds.
#[derive(Clone)]
pub struct Diagnostic {
    draft: DiagnosticBuilder,
    location: Option<Location>,
    sources: Sources,
}

impl Diagnostic {
    /// How much it matters.
    pub fn severity(&self) -> Severity {
        self.draft.severity
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.draft.message
    }

    /// Where it is wrong. There is no such place if, say, a folder is missing.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }

    pub(crate) fn span(&self) -> crate::base::source::Span {
        self.draft.span
    }

    /// What to change within its span, and to what.
    pub(crate) fn respelling(&self) -> Option<(String, String)> {
        self.draft.respelling()
    }

    /// How to put it right, one suggestion a line.
    pub fn help(&self) -> Option<&str> {
        Some(self.draft.help.as_str()).filter(|help| !help.is_empty())
    }

    /// The other places that play a part, each with what it has to do with it.
    pub fn related(&self) -> impl Iterator<Item = (Location, &str)> {
        self.draft.related.iter().filter_map(|(span, label)| Some((self.sources.try_locate(*span)?, label.as_str())))
    }

    /// The message with an underlined excerpt and its help, with ANSI colours if `color` is set. It has no final line end.
    pub fn render(&self, color: bool) -> String {
        render::render(&self.draft, &self.sources, color)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Everything that a load had to say, errors first. It is the error of a load that failed, and derefs to a slice.
#[derive(Clone, Default)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// One error that has no place.
    pub(crate) fn error(message: &str) -> Self {
        let mut report = Report::new();
        report.error(super::source::Span::default(), message);
        report.finish(&Sources::default())
    }

    /// The errors that are `wanted`, without warnings or notes.
    pub(crate) fn errors_where(&self, wanted: impl Fn(&Diagnostic) -> bool) -> Self {
        Self(self.iter().filter(|it| it.severity() == Severity::Error && wanted(it)).cloned().collect())
    }

    /// These, and then `more`.
    pub(crate) fn followed_by(mut self, more: Vec<Diagnostic>) -> Self {
        self.0.extend(more);
        self
    }

    /// Whether any of them is an error.
    pub fn has_errors(&self) -> bool {
        self.iter().any(|diagnostic| diagnostic.severity() == Severity::Error)
    }

    /// Each one [rendered](Diagnostic::render), with an empty line between them.
    pub fn render(&self, color: bool) -> String {
        self.iter().map(|diagnostic| diagnostic.render(color)).collect::<Vec<_>>().join("\n\n")
    }
}

impl std::ops::Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Diagnostics {
    type Item = &'a Diagnostic;
    type IntoIter = std::slice::Iter<'a, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

/// The same as `Display`, because this is what a `main` that returns the error prints.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostics {}
