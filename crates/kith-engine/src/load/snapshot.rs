//! The files of a pack and its mods, read at one moment and then merged.

use super::contents::{ByteAllowance, Contents};
use super::copies::warn_of_repeated_mods;
use super::inherits::note_inherited;
use super::layer::Layer;
use super::merge::merge;
use super::stack::{Stack, base_of};
use super::{Merged, Pack};
use crate::base::diagnostic::{Diagnostics, Report};
use crate::base::limits::{MAX_LOAD_BYTES, MAX_MODS};
use crate::base::{Sources, Span};
use std::collections::BTreeSet;
use std::path::PathBuf;

/// The files of a pack and its mods at one moment. Equal snapshots load to equal results.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Snapshot {
    pub pack: Contents,
    pub mods: Vec<Contents>,
    /// The tag of the language to give the rules in, or empty.
    pub language: String,
}

impl Snapshot {
    pub(crate) fn read(base: &Pack, mods: &[Pack]) -> Self {
        let mut budget = ByteAllowance::new(MAX_LOAD_BYTES);
        let mut locations = None;
        let mut read = |pack: &Pack| {
            let mut contents = pack.read(&mut budget);
            // A subfolder that is loaded as well is a mod of its own, with or without a `pack.ron`.
            if !contents.misplaced.is_empty()
                && let Some(root) = pack.location()
            {
                let loaded: &BTreeSet<PathBuf> =
                    locations.get_or_insert_with(|| mods.iter().chain([base]).filter_map(Pack::location).collect());
                contents.misplaced.retain(|path| root.join(path).parent().is_none_or(|it| !loaded.contains(it)));
            }
            contents
        };
        let pack = read(base);
        // One folder under two spellings is one mod, whose `Plus` must not count twice.
        let mut folders = BTreeSet::new();
        let real = |pack: &Pack| pack.path()?.canonicalize().ok();
        let mods = mods.iter().filter(|pack| real(pack).is_none_or(|folder| folders.insert(folder)));
        Self { pack, mods: mods.take(MAX_MODS + 1).map(read).collect(), language: String::new() }
    }

    /// The pack, and then the mods.
    #[cfg(feature = "watch")]
    pub(crate) fn packs(&self) -> impl Iterator<Item = &Contents> {
        [&self.pack].into_iter().chain(&self.mods)
    }

    /// Merges all that can be read. It fails only if there is no telling which layers there are.
    pub(crate) fn merge(&self) -> Result<(Merged, Report), Diagnostics> {
        let (mut sources, mut report) = (Sources::default(), Report::new());
        let Some(stack) = self.stack(&mut sources, &mut report) else { return Err(report.finish(&sources)) };
        for span in stack.layers.iter().flat_map(|layer| &layer.unread) {
            let text = sources.text(span.file);
            report.distrust(text.get(span.range()).unwrap_or(text));
        }
        if let [base, pack] = &stack.layers[..stack.packs] {
            note_inherited(base, pack, &mut report);
        }
        Ok((merge(stack, sources, &mut report), report))
    }

    fn stack(&self, sources: &mut Sources, report: &mut Report) -> Option<Stack> {
        if self.mods.len() > MAX_MODS {
            report.error(Span::default(), format!("there are more mods than the limit of {MAX_MODS}"));
            return None;
        }
        let values = &mut 0;
        let pack = Layer::parse(&self.pack, values, sources, report);
        let mods: Vec<Layer> =
            self.mods.iter().map(|contents| Layer::parse(contents, values, sources, report)).collect();
        if pack.is_lost || mods.iter().any(|layer| layer.is_lost) {
            return None;
        }
        warn_of_repeated_mods(&pack, &mods, report);
        let errors = report.error_count();
        let base = if self.pack.built_in { None } else { base_of(&pack, sources, report) };
        if report.error_count() > errors {
            return None;
        }
        let stack = Stack::new(base.into_iter().chain([pack]).collect(), mods, report);
        (report.error_count() == errors).then_some(stack)
    }
}
