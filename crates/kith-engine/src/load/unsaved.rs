//! An editor's unsaved texts, which a load reads in place of the files in a folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::contents::{Contents, PackFile, is_hidden, is_rule_file};
use super::{PATCHES, Pack};

/// The contents that stand for each path. A path with none is left out, as if it had been deleted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct UnsavedFiles(BTreeMap<PathBuf, Option<Arc<[u8]>>>);

/// The pack in `folder`, with these contents in place of its files. Neither a file nor the folder need exist.
/// A path with no contents is left out, and one that a load of the folder wouldn't read is ignored.
pub fn with_unsaved(folder: &Path, files: impl IntoIterator<Item = (PathBuf, Option<Arc<[u8]>>)>) -> Pack {
    let mut pack = Pack::folder(folder);
    pack.unsaved = UnsavedFiles(files.into_iter().collect());
    pack
}

impl UnsavedFiles {
    /// Changes what was read from `folder`.
    pub(super) fn lay_over(&self, mut contents: Contents, folder: &Path) -> Contents {
        for (path, bytes) in &self.0 {
            let Ok(within) = path.strip_prefix(folder) else { continue };
            let parts: Vec<_> = within.iter().map(|part| part.to_string_lossy()).collect();
            let (holder, name) = match &parts[..] {
                [.., name] if !is_rule_file(name) => continue,
                [name] => (&mut contents, name),
                [with, target, name] if with == PATCHES && !is_hidden(target) => (contents.patch(target, folder), name),
                _ => continue,
            };
            holder.files.retain(|file| file.name != *name);
            if let Some(bytes) = bytes.clone() {
                let at = holder.files.partition_point(|file| file.name.as_str() < name.as_ref());
                holder.files.insert(at, PackFile { name: name.to_string(), path: path.display().to_string(), bytes });
                if !folder.exists() {
                    contents.faults.clear();
                }
            }
        }
        contents
    }
}

impl Contents {
    /// Its patch for the mod `target`, which is added if there is none.
    fn patch(&mut self, target: &str, folder: &Path) -> &mut Self {
        let at = self.patches.binary_search_by(|patch| patch.name.as_str().cmp(target)).unwrap_or_else(|at| {
            let shown = folder.join(PATCHES).join(target).display().to_string();
            self.patches.insert(at, Self { name: target.into(), shown, ..Self::default() });
            at
        });
        &mut self.patches[at]
    }
}
