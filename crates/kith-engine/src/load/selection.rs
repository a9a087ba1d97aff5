//! Reads and loads only some of the mods, for the search for broken ones.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::contents::{ByteAllowance, Contents};
use super::snapshot::too_many_mods;
use super::{Pack, PackManifest, Snapshot};
use crate::base::diagnostic::{Diagnostics, Report};
use crate::base::limits::{MAX_LOAD_BYTES, MAX_MODS};
use crate::base::{Sources, Span};

/// A mod that has been read and parsed by itself.
pub(crate) struct ScreenedMod {
    pub pack: Pack,
    pub manifest: PackManifest,
    /// If there are any, the mod is not in the snapshot.
    pub errors: Diagnostics,
}

/// One layer or patch of a load. Indices are of the snapshot's mods, and `None` is the pack or its base.
pub(crate) struct MergeStep {
    pub holder: Option<usize>,
    /// For a patch, the name of its folder.
    pub patch: Option<String>,
    /// The mod that a patch is for.
    pub target: Option<usize>,
    files: RangeInclusive<u32>,
}

impl MergeStep {
    pub(crate) fn holds(&self, span: Span) -> bool {
        self.files.contains(&span.file)
    }

    /// The mod to leave out in order to be rid of it.
    pub(crate) fn culprit(&self) -> Option<usize> {
        self.holder.or(self.target)
    }
}

impl Snapshot {
    /// Reads a pack and those mods that parse. A mod that doesn't takes nothing from what the limits leave to the others.
    /// It also gives the pack's name.
    pub(crate) fn read_screening(base: &Pack, mods: &[Pack]) -> Result<(Self, String, Vec<ScreenedMod>), Diagnostics> {
        let mut values = 0;
        let (own, errors) = base.read(&mut ByteAllowance::new(MAX_LOAD_BYTES)).parse_alone(&mut values);
        if !errors.is_empty() {
            return Err(errors);
        }
        let mut screened = Vec::new();
        let mut kept = 0;
        let snapshot = Self::read_if(base, mods, |pack, contents| {
            let mut with_it = values;
            let (manifest, mut errors) = contents.parse_alone(&mut with_it);
            if kept == MAX_MODS {
                errors = Diagnostics::error(&too_many_mods());
            }
            let is_kept = errors.is_empty();
            if is_kept {
                values = with_it;
                kept += 1;
            }
            screened.push(ScreenedMod { pack: pack.clone(), manifest, errors });
            is_kept
        });
        Ok((snapshot, own.name, screened))
    }

    /// The steps of its merge, in order, or `None` if its manifests don't go together.
    pub(crate) fn steps(&self) -> Option<Vec<MergeStep>> {
        let stack = self.stack(&mut Sources::default(), &mut Report::new())?;
        let mut patches = stack.patches.iter().peekable();
        let mut steps = Vec::new();
        for (at, layer) in stack.layers.iter().enumerate() {
            steps.push(MergeStep { holder: layer.given_as, patch: None, target: None, files: layer.files.clone() });
            while let Some(patch) = patches.next_if(|patch| patch.after() == at) {
                let target = &stack.layers[patch.target];
                steps.push(MergeStep {
                    holder: stack.layers[patch.holder].given_as,
                    patch: Some(target.name.clone()),
                    target: target.given_as,
                    files: patch.layer.files.clone(),
                });
            }
        }
        Some(steps)
    }

    /// The mod whose own files hold `span`. Files are numbered as they are parsed: the pack's, and then each mod's.
    pub(crate) fn mod_holding(&self, span: Span) -> Option<usize> {
        let mut later = (span.file as usize).checked_sub(self.pack.files.len() + 1)?;
        self.mods.iter().position(|it| later.checked_sub(it.files.len()).map(|rest| later = rest).is_none())
    }

    /// The pack, with only these mods and patches.
    pub(crate) fn select<'a>(&self, steps: impl Iterator<Item = &'a MergeStep>) -> Self {
        let chosen: BTreeSet<_> = steps.map(|step| (step.holder, step.patch.as_deref())).collect();
        let narrow = |holder: Option<usize>, contents: &Contents| {
            let mut contents = contents.clone();
            contents.patches.retain(|patch| chosen.contains(&(holder, Some(patch.name.as_str()))));
            contents
        };
        let mods = self.mods.iter().enumerate().filter(|(at, _)| chosen.contains(&(Some(*at), None)));
        let mods = mods.map(|(at, contents)| narrow(Some(at), contents)).collect();
        Self { pack: narrow(None, &self.pack), mods, ..self.without_mods() }
    }

    pub(crate) fn without_mods(&self) -> Self {
        Self {
            pack: self.pack.clone(),
            mods: Vec::new(),
            language: self.language.clone(),
            game_uses: self.game_uses.clone(),
            spread: self.spread,
            overrides: Vec::new(),
        }
    }

    /// The size of all its rule files.
    pub(crate) fn bytes(&self) -> usize {
        let files = self.packs().flat_map(|pack| pack.files.iter().chain(pack.patch_files()));
        files.map(|file| file.bytes().len()).sum()
    }
}
