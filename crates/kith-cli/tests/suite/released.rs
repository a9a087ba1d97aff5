//! The packs and mods of each release keep working. Their frozen copies are in the repository's `tests/released`.

use std::fs;
use std::path::{Path, PathBuf};

use kith::{Loader, Pack, Ruleset, Section};

use crate::support::{Sandbox, repository};

/// The built-in pack that each released mod was written for.
const BASES: [(&str, &str); 6] = [
    ("clans", "medieval"),
    ("gossip", "lifesim"),
    ("healing_rivalries", "elves"),
    ("kindred_spirits", "elves"),
    ("slow_friendship", "elves"),
    ("spread", "elves"),
];

fn subfolders(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let folders: Vec<_> = entries.filter(|path| path.is_dir()).collect();
    assert!(!folders.is_empty(), "{} is empty", folder.display());
    folders
}

/// The folder of each of the `"packs"` or `"mods"` of every release.
fn released(kind: &str) -> Vec<PathBuf> {
    subfolders(&repository().join("tests/released"))
        .iter()
        .flat_map(|release| subfolders(&release.join(kind)))
        .collect()
}

fn base_of(folder: &Path) -> &'static str {
    BASES.iter().find(|(name, _)| folder.ends_with(name)).expect("a row in BASES").1
}

/// Runs `kith test`, which must pass as many scenarios as `folder` has.
#[track_caller]
fn assert_scenarios_pass(folder: &Path, arguments: &[&str]) {
    let ran = Sandbox::empty().kith(&[&["test", "--json"], arguments].concat()).exits(0);
    assert_eq!(ran.json()["passed"], Pack::folder(folder).scenarios().unwrap().len(), "{}", folder.display());
}

#[test]
fn released_packs_pass_their_scenarios() {
    for folder in released("packs") {
        assert_scenarios_pass(&folder, &["--rules", folder.to_str().unwrap()]);
    }
}

#[test]
fn released_mods_pass_their_scenarios_on_the_packs_of_their_release() {
    for folder in released("mods") {
        let pack = folder.ancestors().nth(2).unwrap().join("packs").join(base_of(&folder));
        assert_scenarios_pass(&folder, &["--rules", pack.to_str().unwrap(), folder.to_str().unwrap()]);
    }
}

#[test]
fn released_mods_apply_on_the_built_in_packs() {
    for folder in released("mods") {
        let base = Loader::new(Pack::builtin(base_of(&folder)).unwrap());
        let modded = base.clone().with_mod(Pack::folder(&folder)).load().unwrap_or_else(|errors| panic!("{errors}"));
        assert!(!modded.changes_from(&base.load().unwrap()).is_empty(), "{} changes nothing", folder.display());
    }
}

#[test]
fn the_packs_keep_every_released_name() {
    for folder in released("packs") {
        let old = Ruleset::load(&folder).unwrap_or_else(|errors| panic!("{errors}"));
        let example = || Pack::folder(repository().join("examples/packs").join(old.name()));
        let new = Loader::new(Pack::builtin(old.name()).unwrap_or_else(example)).load().unwrap();
        for &section in Section::ALL {
            for name in old.definitions(section).map(|definition| definition.name()) {
                assert!(new.definition(section, name).is_some(), "{} has lost {section:?} `{name}`", old.name());
            }
        }
    }
}
