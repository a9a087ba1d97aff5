//! The files of a pack and its mods, read at one moment and then merged.

use super::contents::{ByteAllowance, Contents};
use super::copies::warn_of_repeated_mods;
use super::inherits::note_inherited;
use super::layer::Layer;
use super::merge::merge;
use super::stack::{Stack, base_of};
use super::{Merged, Override, Pack, patches};
use crate::base::diagnostic::{Diagnostics, Report};
use crate::base::limits::{MAX_LOAD_BYTES, MAX_MODS};
use crate::base::{Sources, Span};
use crate::syntax;
use std::collections::BTreeSet;
use std::path::PathBuf;

/// The layer that `Loader::spread` adds, and the name that a dump gives for its file.
const SPREAD: &[u8] = b"(settings: (spread: true))";
const GAME_PATH: &str = "<Loader::spread>";

/// The files of a pack and its mods at one moment. Equal snapshots load to equal results.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Snapshot {
    pub pack: Contents,
    pub mods: Vec<Contents>,
    /// The tag of the language to give the rules in, or empty.
    pub language: String,
    /// The names that the game depends on, besides those in the pack's `pack.ron`.
    pub game_uses: Vec<String>,
    /// Whether the game turns on the setting `spread`, whatever the files say.
    pub spread: bool,
    /// What is set over all layers, in order.
    pub overrides: Vec<Override>,
}

impl Snapshot {
    pub(crate) fn read(base: &Pack, mods: &[Pack]) -> Self {
        Self::read_if(base, mods, |_, _| true)
    }

    /// Reads the pack and the mods, and keeps the mods that are `wanted`. The others don't count toward any limit.
    pub(super) fn read_if(base: &Pack, mods: &[Pack], mut wanted: impl FnMut(&Pack, &Contents) -> bool) -> Self {
        let mut budget = ByteAllowance::new(MAX_LOAD_BYTES);
        let mut locations = None;
        let mut read = |pack: &Pack, budget: &mut ByteAllowance| {
            let mut contents = pack.read(budget);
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
        let pack = read(base, &mut budget);
        // One folder under two spellings is one mod, whose `Plus` must not count twice.
        let mut folders = BTreeSet::new();
        let real = |pack: &Pack| pack.path()?.canonicalize().ok();
        let mods = mods.iter().filter(|pack| real(pack).is_none_or(|folder| folders.insert(folder)));
        let mods = mods.filter_map(|pack| {
            let mut rest = budget;
            let contents = Some(read(pack, &mut rest)).filter(|contents| wanted(pack, contents))?;
            budget = rest;
            Some(contents)
        });
        let mods = mods.take(MAX_MODS + 1).collect();
        Self { pack, mods, language: String::new(), game_uses: Vec::new(), spread: false, overrides: Vec::new() }
    }

    /// The pack, and then the mods.
    pub(crate) fn packs(&self) -> impl Iterator<Item = &Contents> {
        [&self.pack].into_iter().chain(&self.mods)
    }

    /// Merges all that can be read. It fails only if there is no telling which layers there are.
    pub(crate) fn merge(&self) -> Result<(Merged, Report), Diagnostics> {
        let (mut sources, mut report) = (Sources::default(), Report::new());
        let Some(stack) = self.stack(&mut sources, &mut report) else { return Err(report.finish(&sources)) };
        for span in
            stack.layers.iter().chain(stack.patches.iter().map(|patch| &patch.layer)).flat_map(|layer| &layer.unread)
        {
            let text = sources.text(span.file);
            report.distrust(text.get(span.range()).unwrap_or(text));
        }
        if let [base, pack] = &stack.layers[..stack.packs] {
            note_inherited(base, pack, &mut report);
        }
        let last = self.set_by_game(&mut sources, &mut report);
        Ok((merge(stack, last, &self.overrides, sources, &mut report), report))
    }

    /// Merges whatever there is, for a [recovering](Report::recovering) report.
    pub(crate) fn merge_anyway(&self, report: &mut Report) -> Merged {
        let mut sources = Sources::default();
        let stack = self.stack_anyway(&mut sources, report);
        let last = self.set_by_game(&mut sources, report);
        merge(stack, last, &self.overrides, sources, report)
    }

    /// The sections that go after the last mod.
    fn set_by_game(&self, sources: &mut Sources, report: &mut Report) -> Vec<syntax::Entry> {
        let root = self.spread.then(|| syntax::parse(GAME_PATH, "game", SPREAD, sources, report)).flatten();
        root.map(|root| root.entries().to_vec()).unwrap_or_default()
    }

    pub(super) fn stack_anyway(&self, sources: &mut Sources, report: &mut Report) -> Stack {
        let values = &mut 0;
        let (pack, mods) = self.layers(values, sources, report);
        let base = self.base(&pack, sources, report);
        let mut stack = Stack::new(base.into_iter().chain([pack]).collect(), mods, report);
        stack.patches = patches::parse(&stack.layers, values, sources, report);
        stack
    }

    /// The pack and the mods, parsed.
    fn layers(&self, values: &mut usize, sources: &mut Sources, report: &mut Report) -> (Layer, Vec<Layer>) {
        let pack = Layer::parse(&self.pack, values, sources, report);
        let parse = |(at, contents)| Layer { given_as: Some(at), ..Layer::parse(contents, values, sources, report) };
        (pack, self.mods.iter().enumerate().map(parse).collect())
    }

    fn base(&self, pack: &Layer, sources: &mut Sources, report: &mut Report) -> Option<Layer> {
        if self.pack.built_in { None } else { base_of(pack, sources, report) }
    }

    pub(super) fn stack(&self, sources: &mut Sources, report: &mut Report) -> Option<Stack> {
        if self.mods.len() > MAX_MODS {
            report.error(Span::default(), too_many_mods());
            return None;
        }
        let values = &mut 0;
        let (pack, mods) = self.layers(values, sources, report);
        if pack.is_lost || mods.iter().any(|layer| layer.is_lost) {
            return None;
        }
        warn_of_repeated_mods(&pack, &mods, report);
        let errors = report.error_count();
        let base = self.base(&pack, sources, report);
        if report.error_count() > errors {
            return None;
        }
        let stack = Stack::new(base.into_iter().chain([pack]).collect(), mods, report);
        (report.error_count() == errors)
            .then(|| Stack { patches: patches::parse(&stack.layers, values, sources, report), ..stack })
    }
}

pub(super) fn too_many_mods() -> String {
    format!("there are more mods than the limit of {MAX_MODS}")
}
