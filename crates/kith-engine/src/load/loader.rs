//! The way in: a pack and its mods become a ruleset.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::contents::{Budget, Contents};
use super::copies::warn_of_repeated_mods;
use super::inherits::note_inherited;
use super::layer::Layer;
use super::merge::merge;
use super::stack::{Stack, base_of, builtin};
use super::{Merged, Pack};
use crate::Ruleset;
use crate::diagnostic::{Diagnostics, Report};
use crate::limits::{MAX_LOAD_BYTES, MAX_MODS};
use crate::syntax::{Sources, Span};

/// A pack and the mods to lay over it.
///
/// ```
/// use kith::{Loader, Pack};
///
/// let pack = Pack::from_files("game", [("pack.ron", "(base: None)"), ("a.ron", r#"(values: {"pace": 2})"#)]);
/// let faster = Pack::from_files("faster", [("a.ron", r#"(values: {"pace": Times(3)})"#)]);
/// let plain = Loader::new(pack.clone()).load()?;
/// let modded = Loader::new(pack).with_mod(faster).load()?;
/// assert_eq!(modded.changes_from(&plain)[0].to_string(), "values.pace 2 -> 6");
/// # Ok::<(), kith::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loader {
    pack: Pack,
    mods: Vec<Pack>,
}

/// The files of a pack and its mods at one moment. Equal snapshots load to equal results.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Snapshot {
    pub pack: Contents,
    pub mods: Vec<Contents>,
}

impl Loader {
    /// A loader for `pack`, with no mods.
    pub fn new(pack: Pack) -> Self {
        Self { pack, mods: Vec::new() }
    }

    /// Adds a mod. Mods load in the order they were added, except that each loads after those it needs or follows.
    /// A mod that was added before keeps its place.
    #[must_use]
    pub fn with_mod(mut self, pack: Pack) -> Self {
        if !self.mods.contains(&pack) {
            self.mods.push(pack);
        }
        self
    }

    /// Adds each of `mods`.
    #[must_use]
    pub fn with_mods(self, mods: impl IntoIterator<Item = Pack>) -> Self {
        mods.into_iter().fold(self, Self::with_mod)
    }

    /// The pack.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// The mods, in the order they were added.
    pub fn mods(&self) -> &[Pack] {
        &self.mods
    }

    /// Reads, merges, checks and compiles the rules. Folders are read anew at each call.
    ///
    /// # Errors
    /// Every independent error in every file, with the warnings beside them. Warnings alone don't fail a load: see
    /// [`Ruleset::warnings`].
    pub fn load(&self) -> Result<Ruleset, Diagnostics> {
        self.read().load()
    }

    pub(crate) fn read(&self) -> Snapshot {
        let mut budget = Budget::new(MAX_LOAD_BYTES);
        let mut locations = None;
        let mut read = |pack: &Pack| {
            let mut contents = pack.read(&mut budget);
            // A subfolder that is loaded as well is a mod of its own, with or without a `pack.ron`.
            if !contents.misplaced.is_empty()
                && let Some(root) = pack.location()
            {
                let loaded: &BTreeSet<PathBuf> = locations
                    .get_or_insert_with(|| self.mods.iter().chain([&self.pack]).filter_map(Pack::location).collect());
                contents.misplaced.retain(|path| root.join(path).parent().is_none_or(|it| !loaded.contains(it)));
            }
            contents
        };
        let pack = read(&self.pack);
        // One folder under two spellings is one mod, whose `Plus` must not count twice.
        let mut folders = BTreeSet::new();
        let real = |pack: &Pack| pack.path()?.canonicalize().ok();
        let mods = self.mods.iter().filter(|pack| real(pack).is_none_or(|folder| folders.insert(folder)));
        Snapshot { pack, mods: mods.take(MAX_MODS + 1).map(read).collect() }
    }
}

impl Ruleset {
    /// Loads the pack in a folder, with no mods.
    ///
    /// # Errors
    /// As for [`Loader::load`].
    pub fn load(folder: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        Loader::new(Pack::folder(folder)).load()
    }

    /// Loads a built-in pack, with no mods.
    ///
    /// # Errors
    /// If no built-in pack has this name.
    pub fn builtin(name: &str) -> Result<Self, Diagnostics> {
        let mut report = Report::new();
        match builtin(name, Span::default(), &mut report) {
            Ok(pack) => Loader::new(pack).load(),
            Err(_) => Err(report.finish(&Sources::default())),
        }
    }
}

impl Snapshot {
    /// The pack, and then the mods.
    #[cfg(feature = "watch")]
    pub(crate) fn packs(&self) -> impl Iterator<Item = &Contents> {
        [&self.pack].into_iter().chain(&self.mods)
    }

    pub(crate) fn load(&self) -> Result<Ruleset, Diagnostics> {
        let (merged, report) = self.merge()?;
        crate::check::compile(merged, report)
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
