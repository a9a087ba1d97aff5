//! Every scenario that ships passes.

use std::fs;

use kith::Pack;
use kith_lab::rules::base_of;

use crate::support::{Sandbox, repository};

#[test]
fn every_built_in_pack_passes_its_scenarios() {
    for name in Pack::builtin_names() {
        let ran = Sandbox::empty().kith(&["test", "--rules", name, "--json"]).exits(0);
        assert_eq!(ran.json()["passed"], Pack::builtin(name).unwrap().scenarios().unwrap().len());
        assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    }
}

#[test]
fn every_example_mod_passes_its_scenarios() {
    let folders: Vec<_> =
        fs::read_dir(repository().join("examples/mods")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!folders.is_empty());
    for folder in folders.iter().filter(|folder| folder.is_dir()) {
        let (base, folder) = (base_of(&Pack::folder(folder)).unwrap(), folder.to_str().unwrap());
        let ran = Sandbox::empty().kith(&["test", "--rules", base.name(), "--mod", folder, folder]).exits(0);
        assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    }
}

#[test]
fn every_demo_tells_a_story_within_the_width() {
    for name in Pack::builtin_names() {
        let ran = Sandbox::empty().kith(&["run", "--rules", name]).exits(0).prints("Day").prints("Name");
        assert!(ran.stdout.lines().all(|line| kith_cli::output::width(line) <= 100), "{}", ran.stdout);
        assert!((30..400).contains(&ran.stdout.lines().count()), "{}", ran.stdout);
    }
}

#[test]
fn the_whole_scenarios_in_the_manual_pass() {
    let page = fs::read_to_string(repository().join("docs/scenarios.md")).unwrap().replace("\r\n", "\n");
    let blocks = page.split("```ron\n").skip(1).map(|block| block.split("```").next().unwrap());
    let whole: Vec<_> = blocks.filter(|block| block.starts_with('(')).collect();
    assert!(whole.len() >= 2);
    for scenario in whole {
        Sandbox::empty().run(scenario, &[]).exits(0);
    }
}
