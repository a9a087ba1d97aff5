//! A pack and its mods as they stand in the editor, analysed.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use kith::tooling::{Analysis, Sources, Span, is_rule_file, printable, read_text};
use kith::{Diagnostic, Loader};
use kith_lab::scenario::FOLDER;
use kith_lab::{Rules, ScenarioFile};

use super::file::FileEntry;
use super::scenario::ScenarioState;
use super::{BuiltInCopies, File, Layout};
use crate::document::Documents;
use crate::lines::Encoding;
use crate::paths::name_of;

/// It is made anew after each change.
pub(crate) struct Project {
    /// A number that no other analysis has.
    pub serial: u64,
    pub layout: Layout,
    /// It reads the open documents as they were when the project was made.
    pub loader: Loader,
    pub analysis: Analysis,
    pub(super) encoding: Encoding,
    /// The files of the analysis in their order, and then the scenarios. The first has the number 1.
    files: Vec<FileEntry>,
    /// How many of the files are the analysis's.
    rule_files: usize,
    /// When it was made. Work in the background holds this weakly, and stops once the project has gone.
    pub made: Arc<Instant>,
}

impl Project {
    pub(crate) fn new(layout: &Layout, documents: &Documents, copies: &BuiltInCopies, encoding: Encoding) -> Self {
        static SERIALS: AtomicU64 = AtomicU64::new(0);
        let loader = layout.loader(documents);
        let analysis = Analysis::new(&loader);
        let entry = |shown: String, path: PathBuf, is_built_in: bool| FileEntry {
            document: documents.get(&path).cloned(),
            shown,
            path,
            is_built_in,
            lines: OnceCell::new(),
            uri: OnceCell::new(),
            scenario: ScenarioState::default(),
        };
        let sources = analysis.sources();
        let paths = sources.files().map(|number| sources.path(number));
        let mut files: Vec<_> = paths
            .map(|shown| match copies.path_of(shown) {
                Some(copy) => entry(shown.to_owned(), copy, true),
                None => {
                    let open = documents.keys().find(|path| shown_path(path) == shown);
                    entry(shown.to_owned(), open.cloned().unwrap_or_else(|| shown.into()), false)
                }
            })
            .collect();
        let rule_files = files.len();
        files.extend(scenario_paths(layout, documents).into_iter().map(|path| entry(shown_path(&path), path, false)));
        let serial = SERIALS.fetch_add(1, Ordering::Relaxed);
        Self {
            serial,
            layout: layout.clone(),
            loader,
            analysis,
            encoding,
            files,
            rule_files,
            made: Instant::now().into(),
        }
    }

    /// The rules, if they load.
    pub(crate) fn rules(&self) -> Option<Rules> {
        Some(Rules::new(self.loader.clone(), self.analysis.rules()?.clone()))
    }

    /// The rule files of every layer, and the scenarios of those that are folders, open or not.
    pub(crate) fn files(&self) -> impl Iterator<Item = File<'_>> {
        self.files.iter().zip(1..).map(|(entry, number)| File { project: self, number, entry })
    }

    pub(crate) fn file(&self, number: u32) -> Option<File<'_>> {
        Some(File { project: self, number, entry: self.files.get(number.checked_sub(1)? as usize)? })
    }

    pub(crate) fn file_at(&self, path: &Path) -> Option<File<'_>> {
        self.files().find(|file| file.entry.path == path)
    }

    /// The file that diagnostics show under this path.
    pub(crate) fn file_shown_as(&self, shown: &str) -> Option<File<'_>> {
        self.files().find(|file| file.shown() == shown)
    }

    /// Where a span is, in any file of the project.
    pub(crate) fn location(&self, span: Span) -> Option<lsp::Location> {
        let file = self.file(span.file)?;
        Some(lsp::Location { uri: file.uri()?.clone(), range: file.range(span) })
    }

    /// A span that points into other `sources`, with the number that its file has here.
    pub(crate) fn adopt(&self, span: Span, sources: &Sources) -> Option<Span> {
        Some(Span { file: self.file_shown_as(sources.path(span.file))?.number, ..span })
    }

    /// The start of the first file of the topmost layer, for what concerns no one place.
    pub(crate) fn start(&self) -> Option<Span> {
        let top = self.loader.mods().last().unwrap_or(self.loader.pack()).path();
        let own = self.files().find(|file| top.is_some_and(|folder| file.entry.path.starts_with(folder)));
        let file = own.or_else(|| self.files().find(|file| file.document().is_some()))?;
        Some(Span::new(file.number, 0..0))
    }

    /// What `kith check` says, and then what `kith test` says of each open scenario, as far as that is known.
    pub(crate) fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.analysis.diagnostics().iter().chain(self.open_scenarios().flat_map(File::scenario_diagnostics))
    }

    pub(crate) fn scenario_file(&self, number: u32) -> Option<ScenarioFile> {
        let file = self.file(number).filter(|_| number as usize > self.rule_files)?;
        Some(ScenarioFile::OnDisk(file.entry.path.clone()))
    }

    /// The text of a file that isn't open.
    pub(super) fn text_of(&self, number: u32) -> Arc<str> {
        match self.scenario_file(number) {
            Some(scenario) => read_text(&scenario.bytes().unwrap_or_default()).0.into(),
            None => self.analysis.sources().text(number).into(),
        }
    }
}

fn shown_path(path: &Path) -> String {
    printable(&path.display().to_string())
}

fn scenario_paths(layout: &Layout, documents: &Documents) -> BTreeSet<PathBuf> {
    let mut paths: BTreeSet<_> = layout.loose_scenario.iter().cloned().collect();
    for folder in layout.folders().map(|folder| folder.join(FOLDER)) {
        let saved = std::fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let open = documents.keys().filter(|path| path.parent() == Some(&folder)).cloned();
        paths.extend(saved.filter(|path| path.is_file()).chain(open).filter(|path| is_rule_file(&name_of(path))));
    }
    paths
}
