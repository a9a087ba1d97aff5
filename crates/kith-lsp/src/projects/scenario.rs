//! What `kith test` says of a project's open scenarios.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use kith::Diagnostic;
use kith_lab::{Failure, Play};

use super::{File, Project};
use crate::paths::normalize;

/// What is known of a file that is a scenario.
#[derive(Default)]
pub(super) struct ScenarioState {
    checked: OnceCell<Checked>,
    /// The errors and warnings of its play, once that has ended.
    played: OnceCell<Vec<Diagnostic>>,
}

#[derive(Default)]
struct Checked {
    /// What keeps it from being played.
    errors: Vec<Diagnostic>,
    /// The folders of the mods that its `Reload` steps name.
    reloaded: Vec<PathBuf>,
}

impl Project {
    pub(crate) fn open_scenarios(&self) -> impl Iterator<Item = File<'_>> {
        self.files().filter(|file| file.is_scenario() && file.document().is_some())
    }

    /// Whether a path is in a mod that one of the checked scenarios reloads with.
    pub(crate) fn reloads_with(&self, path: &Path) -> bool {
        let checked = self.files().filter_map(|file| file.entry.scenario.checked.get());
        checked.flat_map(|it| &it.reloaded).any(|folder| path.starts_with(folder))
    }
}

impl<'a> File<'a> {
    /// The errors that are found before a scenario is played, and then those of its play.
    pub(crate) fn scenario_diagnostics(self) -> impl Iterator<Item = &'a Diagnostic> {
        let ScenarioState { checked, played } = &self.entry.scenario;
        let checked = checked.get_or_init(|| self.check().unwrap_or_default());
        checked.errors.iter().chain(played.get().into_iter().flatten())
    }

    pub(crate) fn note_played(self, diagnostics: Vec<Diagnostic>) {
        _ = self.entry.scenario.played.set(diagnostics);
    }

    /// While the rules don't load, only the scenario's own form is checked.
    fn check(self) -> Option<Checked> {
        let file = self.project.scenario_file(self.number)?;
        let read = file.parse(self.text().as_bytes());
        let scenario = read.as_ref().map_or_else(|error| error.readable.as_deref(), Some);
        let paths = scenario.map(|scenario| scenario.mod_paths()).unwrap_or_default();
        let reloaded = paths.iter().filter_map(|path| file.mod_at(path).path().map(normalize)).collect();
        let outcome = match self.project.rules() {
            Some(rules) => Play::open(read, rules, None).map(drop),
            None => read.map(drop).map_err(Failure::from),
        };
        Some(Checked { errors: outcome.err().map(|failure| failure.0).unwrap_or_default(), reloaded })
    }
}
