//! Picks out the rule files of a pack, and reads them.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::translations::TranslationFiles;
use super::{Pack, subfolders};
use crate::base::diagnostic::{Diagnostics, Report, near_miss};
use crate::base::limits::{MAX_PACK_FILES, MAX_TRANSLATION_BYTES};
use crate::base::{Sources, Span};

/// A file of a [`Pack`], as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackFile {
    pub(super) name: String,
    pub(super) path: String,
    pub(super) bytes: Arc<[u8]>,
}

impl PackFile {
    /// Its name, without any folder.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its path as diagnostics show it.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Its contents, in whatever encoding it was saved.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// How many bytes may be read, over any number of files.
#[derive(Clone, Copy)]
pub(super) struct ByteAllowance {
    limit: usize,
    left: usize,
    /// Translations have an allowance of their own, so that they can't crowd out the rules.
    left_for_translations: usize,
}

impl ByteAllowance {
    pub(super) fn new(limit: usize) -> Self {
        Self { limit, left: limit, left_for_translations: MAX_TRANSLATION_BYTES }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.left == 0
    }
}

/// Something that couldn't be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    message: String,
    help: Option<String>,
}

/// A pack at one moment. Equal contents load to equal results.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Contents {
    pub name: String,
    /// The folder, as diagnostics show it.
    pub shown: String,
    pub built_in: bool,
    /// Sorted by name.
    pub files: Vec<PackFile>,
    pub faults: Vec<Fault>,
    /// Files like `a.ron.txt`, with no `a.ron` beside them.
    pub misnamed: Vec<String>,
    /// The paths of rule files in subfolders.
    pub misplaced: Vec<String>,
    pub translations: TranslationFiles,
    /// Its folders `with/NAME`, each named for its `NAME`, sorted.
    pub patches: Vec<Contents>,
}

pub(super) fn is_hidden(name: &str) -> bool {
    name.starts_with(['.', '~', '#'])
}

/// Whether a file of this name holds rules, rather than being hidden, a backup or something else.
pub fn is_rule_file(name: &str) -> bool {
    is_file_of_type(name, ".ron")
}

pub(super) fn is_file_of_type(name: &str, ending: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let Some(stem) = name.strip_suffix(ending) else { return false };
    let is_backup = ["~", ".bak", ".backup", ".orig", ".tmp"].iter().any(|mark| stem.ends_with(mark));
    !is_backup && !is_hidden(&name) && !name.contains('/')
}

impl Contents {
    pub(super) fn of_memory(
        name: &str,
        shown: &str,
        files: &[(String, Arc<[u8]>)],
        budget: &mut ByteAllowance,
    ) -> Self {
        let mut contents = Self::picked_from_memory(name, shown, files, budget, |_| true);
        contents.translations = TranslationFiles::of_memory(shown, files, &mut budget.left_for_translations);
        contents.misplaced = subfolders::misplaced(files.iter().map(|(path, _)| path.as_str()));
        contents.read_patches_in_memory(files, budget);
        contents
    }

    pub(super) fn of_folder(name: &str, folder: &Path, budget: &mut ByteAllowance) -> Self {
        let mut names = Vec::new();
        let mut contents = Self::picked_from_folder(name, folder, budget, |name| {
            names.push(name.to_owned());
            true
        });
        if !names.is_empty() {
            contents.translations = TranslationFiles::of_folder(folder, &mut budget.left_for_translations);
            contents.misplaced = subfolders::misplaced_on_disk(folder, names.iter().map(String::as_str));
            contents.read_patches_on_disk(folder, budget);
        }
        contents
    }

    /// Only the rule files that are `wanted`, and nothing from subfolders.
    pub(super) fn picked_from_memory(
        name: &str,
        shown: &str,
        files: &[(String, Arc<[u8]>)],
        budget: &mut ByteAllowance,
        wanted: impl Fn(&str) -> bool,
    ) -> Self {
        let mut contents = Self { name: name.into(), shown: shown.into(), ..Self::default() };
        let files = files.iter().filter(|(name, _)| wanted(name)).map(|(name, bytes)| (name.clone(), bytes)).collect();
        contents.take(files, budget, |name, bytes, _| (format!("{shown}/{name}"), Ok(Some(Arc::clone(bytes)))));
        contents
    }

    /// Only the rule files that are `wanted`, and nothing from subfolders. `wanted` is shown each entry of the folder.
    pub(super) fn picked_from_folder(
        name: &str,
        folder: &Path,
        budget: &mut ByteAllowance,
        mut wanted: impl FnMut(&str) -> bool,
    ) -> Self {
        let mut contents = Self { name: name.into(), shown: folder.display().to_string(), ..Self::default() };
        let mut files = contents.listed(folder, list(folder));
        files.retain(|(name, _)| wanted(name));
        contents.take(files, budget, |_, path, most| (path.display().to_string(), read_file(&path, most)));
        contents
    }

    /// The `entries` of a folder. If it couldn't be listed, there are none, and that is a fault.
    pub(super) fn listed(&mut self, folder: &Path, entries: io::Result<Listing>) -> Listing {
        entries.map_err(|error| self.faults.push(unreadable_folder(folder, &error))).unwrap_or_default()
    }

    /// The files of all its patches.
    pub(crate) fn patch_files(&self) -> impl Iterator<Item = &PackFile> {
        self.patches.iter().flat_map(|patch| &patch.files)
    }

    /// Its own rule files, or its faults if it has any.
    pub(super) fn into_files(self) -> Result<Vec<PackFile>, Diagnostics> {
        let mut report = Report::new();
        self.report_faults(&mut report);
        if report.has_errors() { Err(report.finish(&Sources::default())) } else { Ok(self.files) }
    }

    /// Keeps the rule files among `files`. `read` is told how many bytes are left. It gives a file's shown path, and its
    /// bytes if it is an ordinary file.
    fn take<T>(
        &mut self,
        mut files: Vec<(String, T)>,
        budget: &mut ByteAllowance,
        read: impl Fn(&str, T, usize) -> (String, io::Result<Option<Arc<[u8]>>>),
    ) {
        files.sort_by(|a, b| a.0.cmp(&b.0));
        let is_absent = |name: &str| files.binary_search_by(|file| file.0.as_str().cmp(name)).is_err();
        let is_misnamed =
            |name: &&String| name.strip_suffix(".txt").is_some_and(|ron| is_rule_file(ron) && is_absent(ron));
        self.misnamed = files.iter().map(|(name, _)| name).filter(is_misnamed).cloned().collect();
        files.retain(|(name, _)| is_rule_file(name));
        if files.len() > MAX_PACK_FILES {
            return self.fail(format!("`{}` has more rule files than the limit of {MAX_PACK_FILES}", self.shown));
        }
        for (name, source) in files {
            match read(&name, source, budget.left) {
                (path, Ok(Some(bytes))) if bytes.len() > budget.left => {
                    budget.left = 0;
                    let limit = budget.limit >> 20;
                    return self.fail(format!("with `{path}`, the files pass the size limit of {limit} MiB in all"));
                }
                (path, Ok(Some(bytes))) => {
                    budget.left -= bytes.len();
                    self.files.push(PackFile { name, path, bytes });
                }
                (_, Ok(None)) => {}
                (path, Err(error)) => self.fail(format!("can't read `{path}`: {}", cause(&error))),
            }
        }
    }

    pub(super) fn fail(&mut self, message: String) {
        self.faults.push(Fault { message, help: None });
    }

    pub(super) fn report_faults(&self, report: &mut Report) {
        for Fault { message, help } in &self.faults {
            let error = report.error(Span::default(), message);
            if let Some(help) = help {
                error.help(help);
            }
        }
    }
}

/// The name and path of each entry of a folder, sorted.
pub(super) type Listing = Vec<(String, PathBuf)>;

pub(super) fn list(folder: &Path) -> io::Result<Listing> {
    let named = |entry: fs::DirEntry| (entry.file_name().to_string_lossy().into_owned(), entry.path());
    let mut entries = fs::read_dir(folder)?.map(|entry| entry.map(named)).collect::<io::Result<Listing>>()?;
    entries.sort();
    Ok(entries)
}

/// Reads no more than it takes to see that a file has more than `most` bytes. A pipe or a device is passed over, as
/// opening it could block for ever.
pub(super) fn read_file(path: &Path, most: usize) -> io::Result<Option<Arc<[u8]>>> {
    if !fs::metadata(path)?.is_file() {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(most as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Some(bytes.into()))
}

pub(super) fn cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "it is gone, or is a link to a file that is".into(),
        io::ErrorKind::PermissionDenied => "permission is denied".into(),
        _ => error.to_string(),
    }
}

fn unreadable_folder(folder: &Path, error: &io::Error) -> Fault {
    let shown = folder.display().to_string();
    if folder.is_file() {
        let help = "a pack or mod is a folder of `.ron` files: name the folder that holds this file";
        return Fault { message: format!("`{shown}` is a file, not a folder"), help: Some(help.into()) };
    }
    if error.kind() != io::ErrorKind::NotFound {
        return Fault { message: format!("can't read the folder `{shown}`: {}", cause(error)), help: None };
    }
    let help = near_miss(&shown, Pack::builtin_names()).map(|name| format!("did you mean the built-in pack `{name}`?"));
    Fault { message: format!("there is no folder `{shown}`"), help }
}
