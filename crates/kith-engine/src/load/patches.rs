//! The folders `with/NAME` of a pack or mod, which load only together with the mod `NAME`.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::contents::{ByteAllowance, Contents, is_hidden, list};
use super::layer::Layer;
use super::manifest;
use crate::base::diagnostic::Report;
use crate::base::limits::MAX_PACK_FILES;
use crate::base::{Sources, Span};

/// The folder of a pack that holds its patches.
pub const PATCHES: &str = "with";

/// A patch that loads. Both indices are of the stack's layers.
pub(super) struct Patch {
    /// The layer whose folder it is in.
    pub holder: usize,
    /// The layer that it is named for.
    pub target: usize,
    pub layer: Layer,
}

impl Patch {
    /// The layer that it is merged after.
    pub(super) fn after(&self) -> usize {
        self.holder.max(self.target)
    }
}

/// The `NAME` of a folder whose path within its pack is `with/NAME`.
pub(super) fn target_of(folder: &str) -> Option<&str> {
    folder.strip_prefix(PATCHES)?.strip_prefix('/').filter(|name| !name.contains('/') && !is_hidden(name))
}

impl Contents {
    pub(super) fn read_patches_in_memory(&mut self, files: &[(String, Arc<[u8]>)], budget: &mut ByteAllowance) {
        let mut folders: BTreeMap<&str, Vec<_>> = BTreeMap::new();
        for (path, bytes) in files {
            if let Some((folder, name)) = path.rsplit_once('/')
                && let Some(target) = target_of(folder)
            {
                folders.entry(target).or_default().push((name.to_owned(), Arc::clone(bytes)));
            }
        }
        let shown = format!("{}/{PATCHES}", self.shown);
        self.read_patches(folders.into_iter().collect(), budget, |(target, files), budget| {
            Self::picked_from_memory(target, &format!("{shown}/{target}"), &files, budget, |_| true)
        });
    }

    pub(super) fn read_patches_on_disk(&mut self, pack: &Path, budget: &mut ByteAllowance) {
        let folder = pack.join(PATCHES);
        if folder.is_dir() {
            let mut folders = self.listed(&folder, list(&folder));
            folders.retain(|(name, path)| !is_hidden(name) && path.is_dir());
            self.read_patches(folders, budget, |(target, path), budget| {
                Self::picked_from_folder(&target, &path, budget, |_| true)
            });
        }
    }

    fn read_patches<T>(
        &mut self,
        folders: Vec<T>,
        budget: &mut ByteAllowance,
        read: impl Fn(T, &mut ByteAllowance) -> Self,
    ) {
        let mut count = 0;
        for folder in folders {
            let mut patch = read(folder, budget);
            count += patch.files.len().max(1);
            if count > MAX_PACK_FILES {
                let shown = &self.shown;
                return self
                    .fail(format!("`{shown}` has more files in `{PATCHES}` than the limit of {MAX_PACK_FILES}"));
            }
            // The bytes are spent whether or not the patch loads, so running out is its holder's error.
            if budget.is_spent() && !patch.faults.is_empty() {
                return self.faults.append(&mut patch.faults);
            }
            if !(patch.files.is_empty() && patch.faults.is_empty() && patch.misnamed.is_empty()) {
                self.patches.push(patch);
            }
        }
    }
}

/// Parses the patches whose targets are among `layers`, in the order they are merged.
pub(super) fn parse(layers: &[Layer], values: &mut usize, sources: &mut Sources, report: &mut Report) -> Vec<Patch> {
    let by_name: BTreeMap<&str, usize> = layers.iter().map(|layer| layer.name.as_str()).zip(0..).collect();
    let by_lowercase: BTreeMap<String, &str> = by_name.keys().map(|name| (name.to_lowercase(), *name)).collect();
    let mut patches = Vec::new();
    for (holder, layer) in layers.iter().enumerate() {
        for contents in &layer.patches {
            let Contents { name, shown, .. } = contents;
            let Some(&target) = by_name.get(name.as_str()) else {
                if let Some(meant) = by_lowercase.get(&name.to_lowercase()) {
                    let message = format!("`{shown}` isn't read, because no mod named `{name}` is loaded");
                    report.warning(Span::default(), message).suggest(name, [meant]);
                }
                continue;
            };
            let mut contents = Contents { name: layer.name.clone(), ..contents.clone() };
            for file in contents.files.extract_if(.., |file| manifest::is_manifest(file.name())) {
                let message = format!("`{}` is ignored, because a patch is part of the mod that holds it", file.path());
                report.warning(Span::default(), message);
            }
            patches.push(Patch { holder, target, layer: Layer::parse(&contents, values, sources, report) });
        }
    }
    patches.sort_by_key(|patch| (patch.after(), patch.holder, patch.target));
    patches
}
