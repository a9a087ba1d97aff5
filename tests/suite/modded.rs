//! Rules for tests of small mods.

use kith::{Loader, Pack, Ruleset};

/// A built-in pack under mods of one file each, which must load with no warning.
pub fn modded(base: &str, mods: &[&str]) -> Ruleset {
    let mods = mods.iter().enumerate().map(|(n, text)| Pack::from_files(&format!("mod_{n}"), [("mod.ron", text)]));
    let rules = Loader::new(Pack::builtin(base).unwrap()).with_mods(mods).load().unwrap();
    assert!(rules.warnings().is_empty(), "{:?}", rules.warnings());
    rules
}
