//! One file of a project, and the conversion of places in it.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use kith::tooling::Span;

use super::scenario::ScenarioState;
use super::{BuiltInCopies, Project};
use crate::document::Document;
use crate::lines::Lines;
use crate::paths;

/// What a project keeps about each of its files.
pub(super) struct FileEntry {
    /// Its path as diagnostics show it.
    pub shown: String,
    /// Where the editor finds it. For a built-in file, that is a copy.
    pub path: PathBuf,
    pub is_built_in: bool,
    pub document: Option<Document>,
    pub lines: OnceCell<Lines>,
    pub uri: OnceCell<Option<lsp::Uri>>,
    pub scenario: ScenarioState,
}

/// A file of a project. Its offsets count the engine's text, which has only `\n` for line ends and no byte order mark.
#[derive(Clone, Copy)]
pub(crate) struct File<'a> {
    pub project: &'a Project,
    /// The number that its spans have.
    pub number: u32,
    pub(super) entry: &'a FileEntry,
}

impl<'a> File<'a> {
    pub(crate) fn text(self) -> &'a str {
        self.lines().text()
    }

    /// Its path as diagnostics show it, which is the same in every project.
    pub(crate) fn shown(self) -> &'a str {
        &self.entry.shown
    }

    pub(crate) fn path(self) -> &'a Path {
        &self.entry.path
    }

    pub(crate) fn is_scenario(self) -> bool {
        self.project.scenario_file(self.number).is_some()
    }

    pub(crate) fn is_built_in(self) -> bool {
        self.entry.is_built_in
    }

    /// The editor's copy, if it is open.
    pub(crate) fn document(self) -> Option<&'a Document> {
        self.entry.document.as_ref()
    }

    pub(crate) fn offset(self, position: lsp::Position) -> usize {
        self.lines().offset(position)
    }

    /// Where a span of this file is.
    pub(crate) fn range(self, span: Span) -> lsp::Range {
        self.lines().range(span.range())
    }

    /// A URI that the editor can open. A built-in file has none if its copy can't be written.
    pub(crate) fn uri(self) -> Option<&'a lsp::Uri> {
        let find = || match self.document() {
            Some(document) => Some(document.uri.clone()),
            None if self.is_built_in() && BuiltInCopies::write(&self.entry.path, self.text()).is_err() => None,
            None => paths::to_uri(&self.entry.path),
        };
        self.entry.uri.get_or_init(find).as_ref()
    }

    fn lines(self) -> &'a Lines {
        self.entry.lines.get_or_init(|| match self.document() {
            Some(document) if !self.is_built_in() => document.lines(self.project.encoding),
            _ => Lines::new(self.project.text_of(self.number), self.project.encoding),
        })
    }
}
