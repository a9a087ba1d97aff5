//! Which mods the player has switched on, and the rules that come of them.

use std::path::PathBuf;

use kith::{Loader, Pack, Ruleset, SkippedMod, Watcher};

use crate::Result;

/// Every name that this game's code has in it. A mod that would break one is left out.
const GAME_USES: [&str; 9] =
    ["idle", "working", "resting", "social", "structure", "tradition", "emotion", "departure_threshold", "strength"];

pub struct Mods {
    pack: Pack,
    folder: PathBuf,
    /// Those that are switched on, in the player's order.
    pub chosen: Vec<Pack>,
    /// Those among them that didn't load.
    pub skipped: Vec<SkippedMod>,
    /// Follows the pack, and the mods that did load.
    pub watcher: Watcher,
}

impl Mods {
    /// Loads the pack with every mod off.
    pub fn new(pack: Pack, folder: PathBuf) -> Result<(Self, Ruleset)> {
        let rules = loader(&pack).load()?;
        let watcher = Watcher::new(loader(&pack));
        Ok((Self { pack, folder, chosen: Vec::new(), skipped: Vec::new(), watcher }, rules))
    }

    /// The mods that are on, and then the rest of the folder. It looks each time, so a download shows up at once.
    pub fn all(&self) -> Result<Vec<Pack>> {
        let off = Pack::find_in(&self.folder)?.into_iter().filter(|it| !self.chosen.contains(it));
        Ok(self.chosen.iter().cloned().chain(off).collect())
    }

    /// Switches a mod off, or on and last in the order. If the pack itself is broken, nothing changes.
    pub fn switch(&mut self, name: &str, is_on: bool) -> Result<Ruleset> {
        let found = self.all()?.into_iter().find(|it| self::name(it).eq_ignore_ascii_case(name));
        let found = found.ok_or_else(|| format!("there is no mod {name:?}; try `mods`"))?;
        let mut chosen = self.chosen.clone();
        chosen.retain(|it| *it != found);
        chosen.extend(is_on.then_some(found));

        let (rules, skipped) = loader(&self.pack).with_mods(chosen.clone()).load_skipping_broken()?;
        let working = chosen.iter().filter(|&it| skipped.iter().all(|broken| broken.pack != *it));
        // The old watcher may still hold rules with the old mods in them.
        self.watcher = Watcher::new(loader(&self.pack).with_mods(working.cloned()));
        self.chosen = chosen;
        self.skipped = skipped;
        Ok(rules)
    }
}

fn loader(pack: &Pack) -> Loader {
    Loader::new(pack.clone()).game_uses(GAME_USES)
}

/// A mod goes by the name in its `pack.ron`, or by its folder's if that file is broken.
pub fn name(pack: &Pack) -> String {
    pack.manifest().map_or_else(|_| pack.name().to_owned(), |about| about.name)
}
