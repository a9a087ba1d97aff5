//! The pack and its mods at one moment, and the rules that they load to.

use bevy_asset::{AssetPath, AssetServer};
use kith::tooling::{FileBytes, Reading, file_bytes};
use kith::{Diagnostics, Loader, Ruleset};

use super::read::{Allowance, PackSnapshot, error};
use super::source::{PackSource, Packs};
use crate::{RulesFailed, SkippedMod};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Snapshot {
    packs: Packs,
    /// The pack and then its mods, up to the first whose failure fails the load.
    read: Vec<PackSnapshot>,
}

/// The result of a load that worked.
pub(super) struct Loaded {
    pub rules: Ruleset,
    pub selection: Selection,
    /// The plugin's own warnings. The rules hold the engine's.
    pub warnings: Vec<String>,
}

/// Which packs a load was asked for, and which of them it left out.
#[derive(Clone)]
pub(super) struct Selection {
    packs: Packs,
    pub skipped: Vec<SkippedMod>,
}

impl Reading for Snapshot {
    type FolderId = PackSource;

    fn folders(&self) -> impl Iterator<Item = (&PackSource, FileBytes<'_>)> {
        self.read.iter().map(|pack| (&pack.source, file_bytes(&pack.files)))
    }
}

impl Snapshot {
    pub(super) async fn read(packs: Packs, server: Option<&AssetServer>) -> Self {
        let mut read: Vec<PackSnapshot> = Vec::new();
        let mut allowance = Allowance::FULL;
        for source in [&packs.pack].into_iter().chain(&packs.mods) {
            let pack = PackSnapshot::read(source, server, &mut allowance, |_| true).await;
            let is_fatal = pack.pack.is_err() && (read.is_empty() || !packs.skip_broken);
            read.push(pack);
            if is_fatal {
                break;
            }
        }
        Self { packs, read }
    }

    pub(super) fn asset_paths(&self) -> impl Iterator<Item = &AssetPath<'static>> {
        self.read.iter().flat_map(|pack| &pack.assets)
    }

    /// Loads the rules. It fails rather than leave out a mod that is `running`, unless the game has changed its `Packs`
    /// since: a slip in an edit must not take a mod out of a game.
    pub(super) fn load(&self, running: Option<&Selection>) -> Result<Loaded, RulesFailed> {
        let required = if self.packs.skip_broken { &self.read[..1] } else { &self.read[..] };
        if let Some(cause) = required.iter().find_map(|read| read.pack.as_ref().err()) {
            return Err(RulesFailed { text: format!("error: {cause}"), diagnostics: Diagnostics::default() });
        }
        let mut packs = self.read.iter().filter_map(|read| read.pack.clone().ok());
        let loader = Loader::new(packs.next().unwrap_or_default()).with_mods(packs).game_uses(&self.packs.game_uses);
        let loader = if self.packs.spread { loader.spread() } else { loader };
        let (rules, skipped) = if self.packs.skip_broken {
            let (rules, skipped) = loader.load_skipping_broken().map_err(RulesFailed::of)?;
            (rules, self.skipped_mods(&skipped))
        } else {
            (loader.load().map_err(RulesFailed::of)?, Vec::new())
        };

        if let Some(running) = running.filter(|running| running.packs == self.packs) {
            let was_running = |it: &&SkippedMod| running.skipped.iter().all(|old| old.source != it.source);
            // A mod that only needs a broken one has nothing to mend, so it is the last to be named.
            if let Some(broken) = skipped.iter().filter(was_running).min_by_key(|it| it.needs.is_some()) {
                return Err(RulesFailed::of(broken.errors.clone()));
            }
        }
        let warnings = self.read.iter().flat_map(|read| read.warnings.clone()).collect();
        Ok(Loaded { rules, selection: Selection { packs: self.packs.clone(), skipped }, warnings })
    }

    /// The mods that can't be read and those that the engine left out, in the game's order.
    fn skipped_mods(&self, by_engine: &[kith::SkippedMod]) -> Vec<SkippedMod> {
        let skipped = |read: &PackSnapshot| {
            let (name, needs, errors) = match &read.pack {
                Err(cause) => (read.source.name().to_owned(), None, error(cause)),
                Ok(pack) => {
                    let found = by_engine.iter().find(|it| it.pack == *pack)?;
                    (found.name.clone(), found.needs.clone(), found.errors.clone())
                }
            };
            Some(SkippedMod { source: read.source.clone(), name, needs, errors })
        };
        self.read.iter().skip(1).filter_map(skipped).collect()
    }
}
