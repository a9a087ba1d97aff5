//! Which folders make up a project.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use kith::tooling::{PATCHES, with_unsaved};
use kith::{Loader, Pack};
use kith_lab::scenario::FOLDER;

use crate::document::Documents;

/// Where a pack is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PackSource {
    BuiltIn(String),
    Folder(PathBuf),
}

/// A pack and its mods.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Layout {
    pub pack: PackSource,
    /// In the order they are given to the loader.
    pub mods: Vec<PathBuf>,
    /// The game's other files in those folders, which are not loaded.
    pub left_out: BTreeSet<PathBuf>,
    /// A scenario that is in none of the `scenarios` folders.
    pub loose_scenario: Option<PathBuf>,
}

impl Layout {
    pub(super) fn new(pack: PackSource, mods: Vec<PathBuf>) -> Self {
        Self { pack, mods, left_out: BTreeSet::new(), loose_scenario: None }
    }

    /// The pack's folder, if it has one, and then those of the mods.
    pub(crate) fn folders(&self) -> impl DoubleEndedIterator<Item = &PathBuf> {
        let pack = if let PackSource::Folder(folder) = &self.pack { Some(folder) } else { None };
        pack.into_iter().chain(&self.mods)
    }

    /// Whether a change to this file or folder may matter to the project.
    pub(crate) fn may_read(&self, path: &Path) -> bool {
        self.folders().any(|folder| path.starts_with(folder))
            || self.loose_scenario.as_ref().is_some_and(|scenario| scenario.starts_with(path))
    }

    /// The setting that names a folder which a message speaks of, and which isn't there. No other such folder gets
    /// into a layout.
    pub(crate) fn setting_of_missing_folder(&self, message: &str) -> Option<&'static str> {
        let is_meant = |folder: &&PathBuf| message.contains(&format!("`{}`", folder.display())) && !folder.is_dir();
        self.folders().find(is_meant).map(|folder| if self.mods.contains(folder) { "mods" } else { "rules" })
    }

    /// A loader that reads the open documents in place of their files.
    pub(super) fn loader(&self, documents: &Documents) -> Loader {
        let open = |folder: &PathBuf| {
            let within = documents.iter().filter(|(path, _)| path.starts_with(folder));
            let texts = within.map(|(path, document)| (path.clone(), Some(document.plain_text().into())));
            with_unsaved(folder, texts.chain(self.left_out.iter().map(|path| (path.clone(), None))))
        };
        let pack = match &self.pack {
            PackSource::BuiltIn(name) => Pack::builtin(name).unwrap_or_default(),
            PackSource::Folder(folder) => open(folder),
        };
        Loader::new(pack).with_mods(self.mods.iter().map(open))
    }
}

/// What a file is to the pack or mod that holds it, going by its path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Rules,
    Scenario,
    /// A patch for the mod of this name.
    Patch(String),
}

/// The folder of the pack or mod that a file would be part of, and what it would be there.
pub(super) fn home_of(file: &Path) -> Option<(&Path, Role)> {
    let folder = file.parent()?;
    Some(match folder.parent() {
        Some(home) if folder.ends_with(FOLDER) => (home, Role::Scenario),
        Some(above) if above.ends_with(PATCHES) => (above.parent()?, Role::Patch(crate::paths::name_of(folder))),
        _ => (folder, Role::Rules),
    })
}
