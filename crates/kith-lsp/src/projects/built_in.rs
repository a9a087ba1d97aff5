//! Read-only copies of the built-in packs' files. Every editor can open a file, and few can open anything else.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use kith::Pack;
use tempfile::NamedTempFile;

/// How the path of a built-in file starts in diagnostics.
pub(super) const PREFIX: &str = "<built-in>/";

#[derive(Clone)]
pub(crate) struct BuiltInCopies {
    /// It is named for the packs' contents, so that two versions of Kith don't share it.
    folder: PathBuf,
}

impl BuiltInCopies {
    pub(crate) fn new(cache: &Path) -> Self {
        let mut hasher = DefaultHasher::new();
        for pack in Pack::builtin_names().filter_map(Pack::builtin) {
            for file in [pack.files(), pack.scenarios()].into_iter().flatten().flatten() {
                (file.path(), file.bytes()).hash(&mut hasher);
            }
        }
        Self { folder: crate::paths::normalize(cache).join(format!("built-in-{:016x}", hasher.finish())) }
    }

    /// Where the copy goes of the file that diagnostics show as `shown`, if that is a built-in one.
    pub(super) fn path_of(&self, shown: &str) -> Option<PathBuf> {
        Some(shown.strip_prefix(PREFIX)?.split('/').fold(self.folder.clone(), |path, part| path.join(part)))
    }

    /// The built-in pack that a path is in the copy of.
    pub(crate) fn source_of(&self, path: &Path) -> Option<Pack> {
        Pack::builtin(path.strip_prefix(&self.folder).ok()?.iter().next()?.to_str()?)
    }

    /// Makes sure that a copy holds `text`. Another server may be doing the same.
    pub(super) fn write(path: &Path, text: &str) -> io::Result<()> {
        if fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes()) {
            return Ok(());
        }
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        let mut file = NamedTempFile::new_in(folder)?;
        file.write_all(text.as_bytes())?;
        let mut permissions = file.persist(path)?.metadata()?.permissions();
        permissions.set_readonly(true);
        fs::set_permissions(path, permissions)
    }
}
