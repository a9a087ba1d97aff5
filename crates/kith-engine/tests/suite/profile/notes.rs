//! The note on work that grows with the square of the population.

use kith::tooling::{Analysis, cost_notes};
use kith::{Loader, Pack, Ruleset, Severity};

use super::rules;

const PACK: &str = r#"
    values: {"on": 0},
    traits: {"rich": ()},
    scores: {"liking": ()},
    tiers: {"low": (score: "liking"), "high": (score: "liking", at_least: 1)},
    moods: {"glad": (given_by_game: true, factors: {"f": "self.rank"})},
    stats: {
        "rank": (value: "count(x in everyone where x.wealth > self.wealth)"),
        "share": (value: "self.wealth / mean(x.wealth for x in everyone)"),
    },
    events: {
        "boast": (participants: ["a"], then: [Set("a.wealth", "a.share")]),
        "relay": (participants: ["a"], then: [Fire(event: "relay", with: ["a"], after: 1), Fire("boast", ["a"])]),
        "greet": (participants: ["a"], then: [Give("a.rich")]),
        "feast": (group: "guests", then: [For("a, b in guests", [Add("bond(a, b).liking", 1)])]),
    }"#;

/// What each note of a mod is about.
fn noted(text: &str) -> Vec<String> {
    let notes = cost_notes(&rules(PACK, &[("mod", text)]));
    assert!(notes.iter().all(|it| it.severity() == Severity::Note && it.location().is_some() && it.help().is_some()));
    let subject = |message: &str| message["the cost of ".len()..message.find(" grows").unwrap()].to_owned();
    notes.iter().map(|note| subject(note.message())).collect()
}

fn rule(on: &str, effect: &str) -> String {
    format!(r#"(rules: {{"r": (on: {on}, then: [{effect}])}})"#)
}

#[test]
fn a_rule_with_two_loops_over_everyone_is_noted() {
    for (on, effect) in [
        ("Each(1)", r#"If("NEVER", [Give("self.rich")])"#),
        ("Each(1)", r#"Set("self.wealth", "self.rank")"#),
        ("Each(1)", r#"Set("self.wealth", "sum(m.value for m in moods(self))")"#),
        ("Each(1)", r#"For("x in everyone", [Give("x.rich")])"#),
        ("Each(1)", r#"Pick(one: "x in everyone", then: [Give("x.rich")])"#),
        ("Each(1)", r#"Fire("relay", ["self"])"#),
        ("Bonds(1)", r#"Set("self.wealth", "other.rank")"#),
        (r#"Pairs(1, "everyone")"#, r#"Give("self.rich")"#),
        (r#"Began("rich")"#, r#"Set("self.wealth", "self.rank")"#),
        ("World(1)", r#"For("a, b in everyone", [Give("a.rich")])"#),
        (
            "World(1)",
            r#"If("mean(x.rank for x in everyone) > 1", [Fire(event: "feast", group: "x in sample(everyone, 3)")])"#,
        ),
        ("World(1)", r#"Fire(event: "feast", group: "x in everyone")"#),
        (r#"Event("greet")"#, r#"For("x in everyone", [Set("x.wealth", "x.rank")])"#),
    ] {
        assert_eq!(noted(&rule(on, effect)), ["the rule `r`"], "{on} {effect}");
    }
}

#[test]
fn what_grows_only_with_the_population_is_not_noted() {
    for (on, effect) in [
        ("Each(1)", r#"Set("self.wealth", "self.share + count(everyone)")"#),
        ("Each(1)", r#"For("x in sample(everyone, 5)", [Give("x.rich")])"#),
        ("Each(1)", r#"For("x in nearby(self, 3)", [Fire("greet", ["x"])])"#),
        ("Each(1)", r#"If("on > 0 and NEVER", [Give("self.rich")])"#),
        ("World(1)", r#"For("x in everyone", [Set("x.wealth", "x.share")])"#),
        ("World(1)", r#"Pick(one: "x in everyone", then: [Set("x.wealth", "x.rank")])"#),
        ("Each(1)", r#"Fire(event: "feast", group: "x in nearby(self, 3)")"#),
        ("Spawned", r#"Set("self.wealth", "self.rank")"#),
        (r#"Event("greet")"#, r#"Set("a.wealth", "a.rank")"#),
    ] {
        assert_eq!(noted(&rule(on, effect)), [""; 0], "{on} {effect}");
    }
}

#[test]
fn other_definitions_are_noted_by_their_field() {
    for (text, expected) in [
        (r#"(moods: {"sour": (while: "NEVER")})"#, "the `while` of `sour`"),
        (r#"(memories: {"m": (score: "liking", factors: {"f": "self.share"})})"#, "the `factors` of `m`"),
        (r#"(scores: {"liking": (standing: "self.rank")})"#, "the `standing` of `liking`"),
        (r#"(tiers: {"high": (enter_if: "NEVER")})"#, "the `enter_if` of `high`"),
        (
            r#"(events: {"greet": (then: [For("b, c in everyone", [Give("b.rich")])])},
                rules: {"r": (on: Each(1), then: [Fire("greet", ["self"])])})"#,
            "the event `greet`",
        ),
    ] {
        assert_eq!(noted(text), [expected]);
    }
}

#[test]
fn an_editor_gets_the_note_too() {
    let text = r#"(traits: {"t": ()}, rules: {"r": (on: Pairs(1, "everyone"), then: [Give("self.t")])})"#;
    let loader = Loader::new(Pack::from_files("game", [("pack.ron", "(base: None)"), ("a.ron", text)]));
    assert!(Analysis::new(&loader).diagnostics()[0].message().contains("square of the population"));
}

#[test]
fn the_built_in_packs_have_no_such_note() {
    for name in Pack::builtin_names() {
        let notes = cost_notes(&Ruleset::builtin(name).unwrap());
        assert!(notes.is_empty(), "{notes:#?}");
    }
}
