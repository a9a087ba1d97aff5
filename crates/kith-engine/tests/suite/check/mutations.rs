//! Rules with a few words swapped either load, or are refused with a place for every error.

use kith::{Loader, Pack, Severity};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::realm::REALM;

/// Sections that use what the base pack leaves out.
const MORE: &str = r#"(
    settings: (bond_cap: (score: "strength", keep: 3)),
    order: ["meet", "lonely"],
    attributes: { "ease": (of: Bond, terms: { "a": "bond.ease + gap(taste)" }, factors: { "b": "stored(bond.strength)" }) },
    scores: { "strength": (whole: true, changes: (factors: { "f": "if change < 0 then 2 else 1" })) },
    tiers: { "pal": (score: "strength", at_least: 10, at_most: 20, leave_below: 5, enter_if: "bond.tested") },
    moods: { "lonely": (while: "not any(nearby(self, 3))", every: 2, factors: { "f": "self.social" }, story: "{self}") },
    memories: { "slight": (score: "strength", ticks: 5, stacks: 2, fades: true, while: "other.kind") },
    stats: { "fond": (of: Bond, value: "bond.close"), "close": (of: Bond, value: "reaches(bond.pal)") },
    templates: { "chat": (like: "talk", blanks: { "k": 1 }, requires: { "ok": "since(talk, actor) > k" }, weight: "warmth") },
    events: { "wink": (like: "chat", k: 2, cooldown: "k", then: [Let("n", "roll(1, 2)"), Give("bond.slight", "n", "target", "work")]) },
    rules: {
        "one": (on: Event("chat"), chance: 0.5, place: Before("meet"), then: [
            Compute("bond.ease"),
            For("a, b in sample(everyone, 3) where a != actor", [PickEvent(["talk", "joke"], ["a", "b"])], true),
            Pick("x in bonds_of(actor)", [Fire("feast", ["x"], { "quality": 1 }, 2, "y in bonds_to(x)")], 1, [Remove("actor")]),
        ]),
        "two": (on: Pairs(3, "everyone"), once: true, then: [Hold("bond.tested", "bond.fond"), Set("world.season", "period")]),
        "three": (on: Began("lonely"), then: [Clear("self.kind")]),
    },
)"#;

/// Words, and each character between them.
fn pieces(text: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let split = text
        .split_inclusive(|c| !is_word(c))
        .map(|piece| piece.split_at(piece.trim_end_matches(|c| !is_word(c)).len()));
    split.flat_map(<[&str; 2]>::from).filter(|piece| !piece.is_empty()).collect()
}

fn loader(base: &str, more: &str) -> Loader {
    Loader::new(Pack::from_files("base", [("pack.ron", "(base: None)"), ("base.ron", base)]))
        .with_mod(Pack::from_files("more", [("more.ron", more)]))
}

#[test]
fn the_unchanged_rules_load() {
    loader(include_str!("base.ron"), MORE).load().unwrap();
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn swapped_words_load_or_are_refused(swaps in prop::collection::vec(any::<(Index, Index)>(), 1..4)) {
        load_or_refuse(MORE, &swaps)?;
    }

    #[test]
    fn so_do_those_of_categories_relations_and_entities(swaps in prop::collection::vec(any::<(Index, Index)>(), 1..4)) {
        load_or_refuse(REALM, &swaps)?;
    }
}

fn load_or_refuse(more: &str, swaps: &[(Index, Index)]) -> Result<(), TestCaseError> {
    let base = pieces(include_str!("base.ron"));
    let mut all = [&base[..], &pieces(more)].concat();
    let spots: Vec<usize> = (0..all.len()).filter(|at| all[*at].starts_with(char::is_alphanumeric)).collect();
    let words: Vec<&str> =
        spots.iter().map(|at| all[*at]).chain(["None", "Delete", "1e308", "-1", "()", "[]"]).collect();
    for (spot, word) in swaps {
        all[*spot.get(&spots)] = words[word.index(words.len())];
    }
    if let Err(found) = loader(&all[..base.len()].concat(), &all[base.len()..].concat()).load() {
        prop_assert!(found.has_errors());
        prop_assert!(found.iter().all(|it| it.severity() != Severity::Error || it.location().is_some()), "{}", found);
    }
    Ok(())
}
