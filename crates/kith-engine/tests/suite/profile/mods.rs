//! Which mods a cost is put down to.

use super::{after, rules, steps, town};

const PACK: &str = r#"
    values: {"pace": "2 * beat", "beat": 1, "reach": 1},
    stats: {"rank": (value: "self.pride"), "pride": (value: "self.wealth"), "cheer": (value: "sum(m.value for m in moods(self))")},
    moods: {"glad": (given_by_game: true)},
    templates: {"deed": (participants: ["self"], then: [])},
    events: {"wave": (like: "deed"), "pay": (participants: ["self"], then: [])},
    rules: {
        "strive": (on: Each(every: "pace"), when: "self.rank < 9", then: [Fire("pay", ["self"])]),
        "act": (on: Nearby(every: 1, within: "reach"), when: "self.cheer < 9", then: [PickEvent("deed", ["self"])]),
    }"#;

#[test]
fn a_mod_is_named_for_what_it_changed_however_indirectly() {
    for (text, expected) in [
        (r#"(rules: {"strive": (when: "NEVER")})"#, &["strive"][..]),
        (r#"(rules: {"strive": (when: Delete)})"#, &["strive"]),
        (r#"(stats: {"pride": (value: "if NEVER then 1 else 0")})"#, &["strive"]),
        (r#"(values: {"beat": Times(0.5)})"#, &["strive"]),
        (r#"(values: {"reach": 5})"#, &["act"]),
        (r#"(moods: {"glad": (factors: {"envy": "if NEVER then 1 else 0"})})"#, &["act"]),
        (r#"(events: {"bow": (like: "deed", requires: {"poor": "NEVER"})})"#, &["act"]),
        (r#"(events: {"pay": (then: [Add("self.wealth", 1)])})"#, &["pay"]),
        (r#"(templates: {"deed": (then: [Add("self.wealth", 1)])})"#, &["wave"]),
        (r#"(rules: {"strive": (doc: "rank")}, stats: {"rank": (label: "Rank")})"#, &[]),
    ] {
        let mods = [("idle", r#"(traits: {"tall": ()})"#), ("suspect", text)];
        let profile = after(&mut town(rules(PACK, &mods), 4).0, 2);
        let changed: Vec<_> = profile.costs.iter().filter(|cost| !cost.changed_by.is_empty()).collect();
        assert_eq!(changed.iter().map(|cost| &cost.name).collect::<Vec<_>>(), expected, "{text}");
        assert!(changed.iter().all(|cost| cost.pack == "game" && cost.changed_by == ["suspect"]), "{text}");
        let changed_steps = |name| profile.packs.iter().find(|pack| pack.name == name).unwrap().changed_steps;
        assert_eq!(changed_steps("suspect"), changed.iter().map(|cost| cost.steps).sum::<u64>());
        assert_eq!(changed_steps("idle"), 0);
    }
}

#[test]
fn a_mod_owns_the_rules_that_it_adds() {
    let slow =
        r#"(rules: {"envy": (on: Each(every: 1), when: "self.rank < 1 and NEVER", then: [Add("self.wealth", 1)])})"#;
    let profile = after(&mut town(rules(PACK, &[("slow", slow)]), 4).0, 1);
    let envy = profile.costs.iter().find(|cost| cost.name == "envy").unwrap();
    assert_eq!((&*envy.pack, envy.changed_by.len()), ("slow", 0));
    assert!(profile.packs.iter().any(|pack| pack.name == "slow" && pack.steps == envy.steps));
}

#[test]
fn a_mod_is_charged_only_for_the_time_that_it_was_loaded() {
    let (mut society, _) = town(rules(PACK, &[]), 4);
    let before = after(&mut society, 2);
    society.reload(rules(PACK, &[("wide", r#"(values: {"reach": 5})"#)]));
    let profile = after(&mut society, 2);
    let wide = profile.packs.iter().find(|pack| pack.name == "wide").unwrap();
    assert_eq!(wide.changed_steps, steps(&profile.costs, "act") - steps(&before.costs, "act"));
}
