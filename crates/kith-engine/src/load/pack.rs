//! Where the files of a pack or mod come from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::PATCHES;
use super::contents::{ByteAllowance, Contents, PackFile};
use super::manifest::is_manifest;
use super::unsaved::UnsavedFiles;
use crate::base::diagnostic::Diagnostics;
use crate::base::limits::{MAX_FOLDER_BYTES, MAX_LOAD_BYTES};

type Embedded = (&'static str, &'static [(&'static str, &'static [u8])]);

/// The name and files of each folder in `packs/`, by name.
const BUILT_IN: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/packs.rs"));

/// The base of a pack that names none.
pub(super) const DEFAULT_BASE: &str = "elves";

/// What the path of a built-in pack's file begins with, as diagnostics show it.
pub(crate) const BUILT_IN_FOLDER: &str = "<built-in>/";
/// The folder of a pack that holds its scenarios.
pub(super) const SCENARIOS: &str = "scenarios";

/// A set of rule files: a folder, a built-in pack, or files in memory. A mod is a pack that is laid over another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack {
    name: String,
    store: Store,
    pub(super) unsaved: UnsavedFiles,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Store {
    Folder(PathBuf),
    /// Files under their paths within the pack, and the folder to show them in.
    Memory {
        files: Arc<[(String, Arc<[u8]>)]>,
        shown: String,
        built_in: bool,
    },
}

/// The built-in pack that is the base of any pack that names none.
impl Default for Pack {
    fn default() -> Self {
        Self::builtin(DEFAULT_BASE).unwrap_or_else(|| Self::from_files::<&str, &str>(DEFAULT_BASE, []))
    }
}

impl Pack {
    fn new(name: String, store: Store) -> Self {
        Self { name, store, unsaved: UnsavedFiles::default() }
    }

    /// The built-in pack of this name, if there is one.
    pub fn builtin(name: &str) -> Option<Self> {
        let (_, files) = BUILT_IN.iter().find(|(pack, _)| *pack == name)?;
        let files = files.iter().map(|&(path, bytes)| (path.to_owned(), bytes.into())).collect();
        Some(Self::new(name.into(), Store::Memory { files, shown: format!("{BUILT_IN_FOLDER}{name}"), built_in: true }))
    }

    /// The names of the built-in packs, sorted.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> + Clone {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    /// The `.ron` files directly in a folder. They are read at each load, not now.
    pub fn folder(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        let last = |path: &Path| path.file_name().map(|name| name.to_string_lossy().into_owned());
        let name =
            last(path).or_else(|| last(&path.canonicalize().ok()?)).unwrap_or_else(|| path.display().to_string());
        Self::new(name, Store::Folder(path.to_owned()))
    }

    /// Files in memory, each with its path within the pack: `"pack.ron"`, `"scenarios/demo.ron"`.
    ///
    /// As in a folder, only `*.ron`, `with/NAME/*.ron` and `lang/*.ftl` are read.
    /// Diagnostics show them in a folder called `name`.
    /// In the paths and in `name`, a backslash is read as `/`.
    pub fn from_files<N: AsRef<str>, B: AsRef<[u8]>>(name: &str, files: impl IntoIterator<Item = (N, B)>) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (plain_path(path.as_ref()), bytes.as_ref().into()));
        let name = name.replace('\\', "/");
        Self::new(name.clone(), Store::Memory { files: files.collect(), shown: name, built_in: false })
    }

    /// The name of the folder, or the name it was made with. Its `pack.ron` may give it another once it loads.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The folder, if it is one.
    pub fn path(&self) -> Option<&Path> {
        match &self.store {
            Store::Folder(path) => Some(path),
            Store::Memory { .. } => None,
        }
    }

    /// The folder at `path` within this pack, such as `"scenarios/mods/slow"`, as a pack of its own.
    /// A backslash is read as `/`.
    pub fn subfolder(&self, path: &str) -> Self {
        match &self.store {
            Store::Folder(folder) => Self::folder(folder.join(path.replace('\\', "/"))),
            Store::Memory { files, shown, .. } => {
                let path = &plain_path(path);
                let prefix = format!("{path}/");
                let within =
                    files.iter().filter_map(|(name, bytes)| Some((name.strip_prefix(&prefix)?.into(), bytes.clone())));
                let store =
                    Store::Memory { files: within.collect(), shown: format!("{shown}/{path}"), built_in: false };
                Self::new(path.rsplit('/').next().unwrap_or(path).into(), store)
            }
        }
    }

    /// Reads its rule files and its `pack.ron`, sorted by name.
    ///
    /// # Errors
    /// If the folder or a file can't be read, or is past a limit.
    pub fn files(&self) -> Result<Vec<PackFile>, Diagnostics> {
        self.read(&mut ByteAllowance::new(MAX_FOLDER_BYTES)).into_files()
    }

    /// Reads the rule files in its folders `with/NAME`, and names each by its path within the pack.
    #[doc(hidden)]
    pub fn patches(&self) -> Vec<PackFile> {
        let mut files = Vec::new();
        for Contents { name, files: own, .. } in self.read(&mut ByteAllowance::new(MAX_FOLDER_BYTES)).patches {
            files.extend(
                own.into_iter().map(|file| PackFile { name: format!("{PATCHES}/{name}/{}", file.name), ..file }),
            );
        }
        files
    }

    /// Reads the `.ftl` files in its `lang` folder, sorted by name. Those that can't be read, or are past a limit, are
    /// left out, and a load warns of them.
    pub fn translations(&self) -> Vec<PackFile> {
        self.read(&mut ByteAllowance::new(0)).translations.files
    }

    /// Reads the files in its `scenarios` folder, sorted by name. A pack without that folder has none.
    ///
    /// # Errors
    /// If a file can't be read, or is past a limit.
    #[doc(hidden)]
    pub fn scenarios(&self) -> Result<Vec<PackFile>, Diagnostics> {
        let scenarios = self.subfolder(SCENARIOS);
        if scenarios.path().is_some_and(|path| !path.is_dir()) { Ok(Vec::new()) } else { scenarios.files() }
    }

    /// Where its files are, in one spelling however it was named.
    pub(super) fn location(&self) -> Option<PathBuf> {
        match &self.store {
            Store::Folder(path) => path.canonicalize().ok(),
            Store::Memory { shown, .. } => Some(shown.into()),
        }
    }

    /// Reads only its `pack.ron`.
    pub(super) fn read_manifest(&self) -> Contents {
        let budget = &mut ByteAllowance::new(MAX_LOAD_BYTES);
        match &self.store {
            Store::Folder(path) => Contents::picked_from_folder(&self.name, path, budget, is_manifest),
            Store::Memory { files, shown, .. } => {
                Contents::picked_from_memory(&self.name, shown, files, budget, is_manifest)
            }
        }
    }

    /// Reads the rule files, taking their size from `budget`.
    pub(super) fn read(&self, budget: &mut ByteAllowance) -> Contents {
        match &self.store {
            Store::Folder(path) => self.unsaved.lay_over(Contents::of_folder(&self.name, path, budget), path),
            Store::Memory { files, shown, built_in } => {
                Contents { built_in: *built_in, ..Contents::of_memory(&self.name, shown, files, budget) }
            }
        }
    }
}

/// A path within a pack, with one `/` between its parts and no `.` among them.
fn plain_path(path: &str) -> String {
    path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect::<Vec<_>>().join("/")
}
