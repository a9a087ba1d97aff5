//! From files to merged rules.

mod dump;
mod files;
mod game_uses;
mod grammar;
mod layers;
mod manifest;
mod patches;
mod screen;
mod skipping;
mod strays;
mod syntax;

use kith::{Diagnostics, Loader, Pack, Ruleset};

/// A pack with no base.
fn pack(rules: &str) -> Pack {
    Pack::from_files("game", [("pack.ron", "(base: None)"), ("rules.ron", rules)])
}

/// A mod with a `pack.ron` that holds `manifest`.
fn a_mod(name: &str, manifest: &str, rules: &str) -> Pack {
    Pack::from_files(name, [("pack.ron", format!("({manifest})")), ("rules.ron", rules.to_owned())])
}

const GAME: &str = r#"(
    values: { "step": 2, "period": (value: 10, doc: "Ticks.") },
    bands: { "curve": [At(0, 0), At(10, 1)] },
    scores: { "trust": (min: -100, max: 100) },
    tiers: { "plain": (score: "trust"), "high": (score: "trust", at_least: 50) },
    stats: { "gain": (of: Bond, terms: { "step": "step", "curve": "curve(bond.trust)" }) },
    rules: {
        "meet": (on: Nearby(every: "period", within: 3), then: [Add("bond.trust", "bond.gain")]),
        "fade": (on: Bonds(every: 100), then: [Add("bond.trust", -1)]),
    },
    order: ["meet", "fade"],
)"#;

/// `GAME` under mods.
fn load(mods: impl IntoIterator<Item = Pack>) -> Result<Ruleset, Diagnostics> {
    Loader::new(pack(GAME)).with_mods(mods).load()
}

/// `GAME` under mods named `m1`, `m2` and so on, each of one file.
fn modded(mods: &[&str]) -> Result<Ruleset, Diagnostics> {
    load(mods.iter().zip(1..).map(|(rules, number)| a_mod(&format!("m{number}"), "", rules)))
}

/// How `rules` differ from `GAME`.
fn changes(rules: &Ruleset) -> Vec<String> {
    rules.changes_from(&load([]).unwrap()).iter().map(ToString::to_string).collect()
}

/// All that a load had to say, whether it failed or not.
fn said(outcome: Result<Ruleset, Diagnostics>) -> String {
    let all = outcome.map_or_else(|failure| failure.to_vec(), |rules| rules.warnings().to_vec());
    all.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n\n")
}
