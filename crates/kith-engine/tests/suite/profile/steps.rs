//! What each step is charged to.

use kith::tooling::{cost_notes, is_cut};
use kith::{CostKind, Pack, Ruleset, Society};

use super::{after, dominant, rules, steps, town};

const ENVY: &str = r#"rules: {
    "earn": (on: Each(every: 1), then: [Add("self.wealth", 1)]),
    "envy": (on: Each(every: 1), when: "NEVER", then: [Add("self.wealth", 1)]),
}"#;

#[test]
fn a_rule_over_everyone_that_never_applies_is_named() {
    let [small, large] = [50, 200].map(|population| {
        let (mut society, _) = town(rules(ENVY, &[]), population);
        let profile = after(&mut society, 2);
        assert!(society.rule_counts().any(|count| count == ("envy", 0)));
        assert_eq!(dominant(&profile), (CostKind::Rule, "envy"));
        assert_eq!(profile.costs[0].location.as_ref().unwrap().line, 3);
        profile.costs[0].steps
    });
    assert!(large > 12 * small, "{small} and {large}");
    let rules = rules(ENVY, &[]);
    assert!(rules.warnings().is_empty());
    assert_eq!(cost_notes(&rules)[0].message(), "the cost of the rule `envy` grows with the square of the population");
}

#[test]
fn a_profile_is_off_until_started_and_starts_empty() {
    let mut society = Society::new(rules(ENVY, &[]), 7);
    society.tick();
    assert_eq!((society.profile(), society.stop_profile()), (None, None));
    for _ in 0..2 {
        society.start_profile();
        let empty = after(&mut society, 0);
        assert_eq!((empty.ticks, empty.steps, empty.worst_tick), (0, 0, None));
        assert_eq!(after(&mut society, 1).worst_tick.unwrap().tick, society.now());
    }
    assert_eq!(society.profile(), society.stop_profile());
    assert_eq!(society.profile(), None);
}

#[test]
fn profiling_changes_no_result() {
    for name in Pack::builtin_names() {
        let (mut profiled, _) = town(Ruleset::builtin(name).unwrap(), 6);
        let mut plain = profiled.clone();
        plain.stop_profile();
        assert!(after(&mut profiled, 120).steps > 0);
        (0..120).for_each(|_| plain.tick());
        assert!(profiled.save() == plain.save(), "{name}");
    }
}

#[test]
fn each_pass_of_a_chain_has_its_own_steps() {
    let text = r#"
        traits: {"rich": ()},
        events: {"pay": (participants: ["self"], requires: {"can": "not (REQUIRES)"}, cooldown: 1, then: [Give("self.rich")])},
        rules: {
            "start": (on: Each(every: 1), when: "not (START)", then: [Fire("pay", ["self"])]),
            "listen": (on: Event("pay"), when: "LISTEN", then: [Add("self.wealth", 1)]),
            "react": (on: Began("rich"), when: "REACT", then: [Add("self.wealth", 1)]),
        }"#;
    let holes = [("START", "start"), ("REQUIRES", "pay"), ("LISTEN", "listen"), ("REACT", "react")];
    let profile_with = |slow: &str| {
        let fill = |text: String, (hole, name): &(&str, &str)| {
            text.replace(hole, if *name == slow { "NEVER" } else { "self.wealth < 0" })
        };
        after(&mut town(rules(&holes.iter().fold(text.to_owned(), fill), &[]), 100).0, 1)
    };
    let plain = profile_with("");
    for (_, slow) in holes {
        let profile = profile_with(slow);
        let grown = |name| steps(&profile.costs, name).abs_diff(steps(&plain.costs, name));
        assert!(grown(slow) > 100 * 100, "{slow}");
        assert!(holes.iter().all(|&(_, name)| name == slow || grown(name) < grown(slow) / 20), "{slow}");
    }
}

#[test]
fn work_outside_rules_goes_to_the_definition_that_asks_for_it() {
    let meet = r#"rules: {"meet": (on: Nearby(every: 1, within: 1), then: [Add("bond.liking", 1), Give("bond.met")])}"#;
    let met = r#"memories: {"met": ()}"#;
    let liking = r#"scores: {"liking": ()}"#;
    let tiers =
        |extra| format!(r#"tiers: {{"low": (score: "liking"), "high": (score: "liking", at_least: 1, {extra})}}"#);
    let standing = r#"scores: {"liking": (standing: "if NEVER then 1 else 0", every: 1)}"#;
    for (sections, expected) in [
        (format!(r#"{liking}, {met}, moods: {{"sour": (while: "NEVER")}}"#), (CostKind::While, "sour")),
        (format!(r#"{liking}, memories: {{"met": (), "sour": (while: "NEVER")}}"#), (CostKind::While, "sour")),
        (
            format!(r#"{liking}, memories: {{"met": (score: "liking", factors: {{"f": "if NEVER then 1 else 2"}})}}"#),
            (CostKind::Factors, "met"),
        ),
        (format!("{liking}, {met}, {}", tiers(r#"enter_if: "NEVER""#)), (CostKind::Tiers, "liking")),
        (format!("{standing}, {met}, {}", tiers("")), (CostKind::Tiers, "liking")),
    ] {
        let (mut society, _) = town(rules(&format!("{sections}, {meet}"), &[]), 80);
        society.tick();
        society.start_profile();
        assert_eq!(dominant(&after(&mut society, 2)), expected);
    }
}

#[test]
fn the_games_calls_count_with_the_tick_before_them() {
    let text = r#"events: {"ask": (participants: ["self"], requires: {"poor": "NEVER"}, then: [])},
        rules: {"earn": (on: Each(every: 1), then: [Add("self.wealth", 1)])}"#;
    let (mut society, ids) = town(rules(text, &[]), 40);
    let ask = |society: &mut Society, times| (0..times).for_each(|_| _ = society.fire("ask", &ids[..1]).unwrap());
    // Setting up is part of no tick.
    ask(&mut society, 300);
    after(&mut society, 3);
    ask(&mut society, 100);
    society.set(ids[0], "wealth", 3.0).unwrap();
    society.send_away(ids[1]).unwrap();
    for ticks in [0, 2] {
        let profile = after(&mut society, ticks);
        let worst = profile.worst_tick.unwrap();
        assert_eq!((worst.tick, &*worst.costs[0].name), (3, "ask"));
        assert_eq!(4 * steps(&worst.costs, "ask"), steps(&profile.costs, "ask"));
        assert!(["earn", "calls", "presence"].iter().all(|name| steps(&worst.costs, name) > 0));
    }
}

#[test]
fn a_pass_that_is_read_twice_counts_twice() {
    let [once, twice] = [r#"Add("world.made", 1)"#, r#"Create("h", "house", [])"#].map(|effect| {
        let text = format!(
            r#"entities: {{"house": ()}}, attributes: {{"made": (of: World)}},
            rules: {{"found": (on: World(every: 1), when: "not any(a in everyone where any(b in everyone where b.wealth > a.wealth))", then: [{effect}])}}"#
        );
        let profile = after(&mut town(rules(&text, &[]), 60).0, 1);
        assert_eq!(dominant(&profile), (CostKind::Rule, "found"));
        profile.steps as f64
    });
    assert!((1.8..2.3).contains(&(twice / once)), "{once} and {twice}");
}

#[test]
fn a_chain_that_is_cut_keeps_its_steps() {
    let text = r#"events: {"echo": (participants: ["a"], then: [Fire("echo", ["a"]), Fire("echo", ["a"])])},
        rules: {
            "shout": (on: Each(every: 1), then: [Fire("echo", ["self"])]),
            "earn": (on: Each(every: 1), then: [Add("self.wealth", 1)]),
        }"#;
    let (mut society, _) = town(rules(text, &[]), 1);
    let profile = after(&mut society, 1);
    assert!(society.drain_warnings().iter().any(is_cut));
    assert_eq!(dominant(&profile), (CostKind::Event, "echo"));
    assert!(["shout", "earn"].iter().all(|name| (1..profile.steps / 100).contains(&steps(&profile.costs, name))));
}

#[test]
fn steps_follow_their_names_through_reloads() {
    let (mut society, _) = town(rules(ENVY, &[]), 30);
    let before = after(&mut society, 2);
    let other = r#"rules: {"new": (on: World(every: 1), then: []), "earn": (on: Each(every: 1), then: [Add("self.wealth", 1)])}"#;
    for _ in 0..3 {
        society.reload(rules(other, &[]));
    }
    let profile = after(&mut society, 2);
    assert_eq!(profile.ticks, 4);
    assert_eq!(steps(&profile.costs, "envy"), steps(&before.costs, "envy"));
    let earn: Vec<_> = profile.costs.iter().filter(|cost| cost.name == "earn").collect();
    assert_eq!((earn.len(), earn[0].location.as_ref().unwrap().line), (1, 1));
    assert!(earn[0].steps > steps(&before.costs, "earn") * 3 / 2);
    assert_eq!(profile.worst_tick, before.worst_tick);
}
