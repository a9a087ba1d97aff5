//! Loads all the mods that work, and says why each of the others doesn't.

use std::collections::BTreeMap;

use super::blame::{Blame, LoadAllowance, find_culprit};
use super::loader::Loader;
use super::ruleset::Ruleset;
use crate::base::diagnostic::Diagnostics;
use crate::load::{Pack, ScreenedMod, Snapshot};

/// A mod that [`Loader::load_skipping_broken`] left out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SkippedMod {
    /// The mod, as it was added to the loader.
    pub pack: Pack,
    /// Its name in its `pack.ron`, or else its folder's.
    pub name: String,
    /// The skipped mod that it needs, if that is why it was left out.
    pub needs: Option<String>,
    /// The errors that are due to it, in whichever file they show. There is at least one.
    pub errors: Diagnostics,
}

impl Loader {
    /// Loads the pack and every mod but the broken ones and those that need them. It lists those in the order they were
    /// added.
    ///
    /// It finds the mod that an error is due to by loading with fewer mods. So an error in the pack's own file is laid
    /// to the mod that deleted what the file names. If nothing is broken, it loads once.
    ///
    /// # Errors
    /// If the pack itself is broken.
    pub fn load_skipping_broken(&self) -> Result<(Ruleset, Vec<SkippedMod>), Diagnostics> {
        let (snapshot, pack_name, mods) = Snapshot::read_screening(self.pack(), self.mods())?;
        let snapshot = self.configure(snapshot);
        let mut allowance = LoadAllowance::new(snapshot.bytes());
        let (kept, unreadable): (Vec<_>, Vec<_>) = (0..mods.len()).partition(|&at| mods[at].errors.is_empty());
        let mut selection = Selection { snapshot, pack_name, mods, kept, skipped: BTreeMap::new() };
        selection.skip(unreadable.into_iter().map(|at| (at, selection.mods[at].errors.clone())).collect());
        loop {
            let errors = match selection.snapshot.load() {
                Ok(rules) => return Ok((rules, selection.skipped.into_values().collect())),
                Err(errors) if selection.kept.is_empty() => return Err(errors),
                Err(errors) => errors,
            };
            let manifests: Vec<_> = selection.kept.iter().map(|&at| &selection.mods[at].manifest).collect();
            let broken = match find_culprit(&selection.snapshot, &manifests, &errors, &mut allowance) {
                Some(Blame::Pack) => return Err(errors),
                Some(Blame::Mods(broken)) => broken,
                None => (0..manifests.len()).map(|at| (at, allowance.refusal())).collect(),
            };
            selection.skip(broken.into_iter().map(|(at, errors)| (selection.kept[at], errors)).collect());
        }
    }
}

/// Which mods are still to be loaded. Indices are of `mods`.
struct Selection {
    snapshot: Snapshot,
    pack_name: String,
    mods: Vec<ScreenedMod>,
    /// For each of the snapshot's mods, its index.
    kept: Vec<usize>,
    skipped: BTreeMap<usize, SkippedMod>,
}

impl Selection {
    /// Leaves out the `broken` mods, and all that need them.
    fn skip(&mut self, broken: Vec<(usize, Diagnostics)>) {
        let mut gone: Vec<String> = broken.into_iter().map(|(at, errors)| self.leave_out(at, None, errors)).collect();
        while let Some(name) = gone.pop() {
            // Another mod, the pack or its base may answer to the same name.
            let has_namesake = self.kept.iter().any(|&at| self.mods[at].manifest.name == name);
            if has_namesake || name == self.pack_name || Pack::builtin_names().any(|base| base == name) {
                continue;
            }
            for at in self.kept.clone() {
                let manifest = &self.mods[at].manifest;
                if manifest.needs.iter().any(|(need, _)| *need == name) {
                    let message = format!("`{}` needs the mod `{name}`, which was left out", manifest.name);
                    gone.push(self.leave_out(at, Some(name.clone()), Diagnostics::error(&message)));
                }
            }
        }
    }

    /// Returns the mod's name.
    fn leave_out(&mut self, at: usize, needs: Option<String>, errors: Diagnostics) -> String {
        if let Ok(place) = self.kept.binary_search(&at) {
            self.kept.remove(place);
            self.snapshot.mods.remove(place);
        }
        let ScreenedMod { pack, manifest, .. } = &self.mods[at];
        self.skipped.insert(at, SkippedMod { pack: pack.clone(), name: manifest.name.clone(), needs, errors });
        manifest.name.clone()
    }
}
