//! Turns the spans of the name index into locations.

use std::collections::BTreeMap;
use std::path::Path;

use kith::tooling::Span;

use crate::lines::Lines;
use crate::{Project, Workspace};

/// The index also covers translations and the patches that don't load, which are not among a project's files.
pub(crate) struct Places<'a> {
    workspace: &'a Workspace,
    project: &'a Project,
    /// The lines of those other files, once they have been needed.
    others: BTreeMap<u32, Lines>,
}

impl<'a> Places<'a> {
    pub(crate) fn new(workspace: &'a Workspace, project: &'a Project) -> Self {
        Self { workspace, project, others: BTreeMap::new() }
    }

    pub(crate) fn of(&mut self, span: Span) -> Option<lsp::Location> {
        if self.project.file(span.file).is_some_and(|file| !file.is_scenario()) {
            return self.project.location(span);
        }
        let sources = self.project.analysis.names().sources();
        let path = Path::new(sources.path(span.file));
        let document = self.workspace.document(path);
        let encoding = self.workspace.client.encoding();
        let uri = document.map(|it| it.uri.clone()).or_else(|| crate::paths::to_uri(path))?;
        let lines = self.others.entry(span.file).or_insert_with(|| Lines::new(sources.text(span.file), encoding));
        Some(lsp::Location { uri, range: lines.range(span.range()) })
    }
}
