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

fn example_pack(name: &str) -> String {
    repository().join("examples/packs").join(name).to_str().unwrap().to_owned()
}

#[test]
fn every_example_pack_passes_its_scenarios_and_tells_a_story() {
    let entries = fs::read_dir(repository().join("examples/packs")).unwrap();
    let folders: Vec<_> = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect();
    assert!(!folders.is_empty());
    for folder in folders {
        let pack = folder.to_str().unwrap();
        let ran = Sandbox::empty().kith(&["test", "--rules", pack, "--strict", "--json"]).exits(0);
        assert_eq!(ran.json()["passed"], fs::read_dir(folder.join("scenarios")).unwrap().count(), "{pack}");
        let ran = Sandbox::empty().kith(&["run", "--rules", pack]).exits(0).prints("Day").prints("Name");
        assert!(ran.stdout.lines().all(|line| kith_cli::output::width(line) <= 100), "{}", ran.stdout);
    }
}

/// The demo's own expectations ask for the four generations.
#[test]
fn a_dynasty_lasts_four_generations_on_other_seeds() {
    for seed in 10..16 {
        Sandbox::empty().kith(&["run", "--rules", &example_pack("dynasty"), "--seed", &seed.to_string()]).exits(0);
    }
}

#[test]
fn a_story_that_names_a_new_entity_tells_of_its_creation() {
    let ran = Sandbox::empty().kith(&["run", "--rules", &example_pack("dynasty")]).exits(0).prints("founds the");
    assert!(!ran.stdout.contains("is created"), "{}", ran.stdout);
}

#[test]
fn a_mod_adds_a_villager_and_an_item_in_under_ten_lines() {
    let the_mod = example_pack("village/mods/beekeeper");
    Sandbox::empty()
        .kith(&["test", "--rules", &example_pack("village"), "--strict", &the_mod])
        .exits(0)
        .prints("1 passed");
    assert!(fs::read_to_string(format!("{the_mod}/beekeeper.ron")).unwrap().lines().count() < 10);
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

#[test]
fn every_pack_runs_with_nobody_on_the_map() {
    let sandbox = Sandbox::empty();
    let scenarios = [
        "(steps: [Run(200)])",
        r#"(characters: [(name: "Ann")], steps: [Run(200), SaveAndLoad, Run(200)])"#,
        "(populations: [(count: 30)], steps: [Run(200)])",
        "(populations: [(count: 3, at: (0, 0))], steps: [Run(100), LeaveMap(Everyone), Run(200)])",
        "(populations: [(count: 3, at: (0, 0))], steps: [Run(100), Remove(Everyone), Run(200)])",
    ];
    for name in Pack::builtin_names() {
        for scenario in scenarios {
            sandbox.run(scenario, &["--rules", name, "--html", "p.html"]).exits(0).prints("At tick");
        }
    }
    sandbox.run(r#"(characters: [(name: "Ann", attributes: {"social": 1})], steps: [Run(200)])"#, &[]).exits(0);
}

#[test]
fn neighbours_are_counted_right_after_the_map_has_been_empty() {
    let sandbox = Sandbox::new();
    let rules = r#"(
        stats: {"company": (value: "count(nearby(self, 2))")},
        rules: {"note": (on: Each(every: 1), then: [Set("self.secret", "count(nearby(self, 2))")])},
    )"#;
    let scenario = r#"(
        characters: [(name: "Ann"), (name: "Bo"), (name: "Cy", at: (4, 4))],
        steps: [
            Run(2), Remove("Cy"), Run(2),
            Expect(Everyone, "self.company == 0 and self.secret == 0"),
            Move("Ann", (4, 4)), Run(2),
            Expect(Everyone, "self.company == 0 and self.secret == 0"),
            Move("Bo", (4, 5)), Run(2),
            Expect(Everyone, "self.company == 1 and self.secret == 1"),
            LeaveMap(Everyone), SaveAndLoad, Run(2),
            Expect(Everyone, "self.company == 0 and self.secret == 0"),
        ],
    )"#;
    sandbox.write("rules/more.ron", rules).run(scenario, &[]).exits(0);
}
