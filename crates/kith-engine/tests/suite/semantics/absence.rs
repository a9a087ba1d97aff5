use kith::Presence::{Away, Present, Retired};

use super::*;

const LIVES: &str = r#"
    settings: (default_activity: "idle", bond_cap: (score: "s", keep: 2)), activities: {"idle": ()},
    attributes: {"n": (), "b": (of: Bond), "w": (of: World)}, spaces: {"room": ["n"]}, traits: {"t": (), "u": ()},
    scores: {"s": ()}, tiers: {"mid": (score: "s"), "high": (score: "s", at_least: 5)},
    affixes: {"kin": (outlives: true), "wed": (mutual: true)},
    moods: {"m": (value: 1, ticks: 4)}, memories: {"k": (score: "s", value: 8, ticks: 4, fades: true)},"#;

fn with<const N: usize>(sections: &str) -> (Society, [CharacterId; N]) {
    society(&format!("{LIVES} {sections}"))
}

/// A society whose event `e` has these effects on `a`, who may be absent.
fn with_effects<const N: usize>(effects: &str) -> (Society, [CharacterId; N]) {
    with(&format!(r#"events: {{"e": (participants: ["a"], absent: true, hidden: true, then: [{effects}])}}"#))
}

#[test]
fn each_effect_lands_and_raises_its_event_once() {
    let cases = [("Away", Away, vec!["away 1"]), ("Back", Present, vec![]), ("Retire", Retired, vec!["retired 1"])];
    for (effect, presence, events) in cases {
        let (mut society, [a]) = with_effects(&format!(r#"{effect}("a")"#));
        (0..2).for_each(|_| fire(&mut society, "e", &[a]));
        assert_eq!(society.presence(a), Ok(presence));
        assert_eq!(told(&mut society), events);
        assert_eq!(read(&society, a, "self.present") == 1.0, presence == Present);
        assert_eq!(read(&society, a, "self.retired") == 1.0, presence == Retired);
        assert_eq!(society.population(), usize::from(presence == Present));
        run(&mut society, 2);
    }
}

#[test]
fn remove_beats_retire_which_beats_away_and_back() {
    let cases = [
        (r#"Retire("a"), Away("a")"#, "retired 1"),
        (r#"Back("a"), Retire("a")"#, "retired 1"),
        (r#"Remove("a"), Retire("a"), Away("a")"#, "removed 1"),
    ];
    for (effects, event) in cases {
        let (mut society, [a]) = with_effects(effects);
        fire(&mut society, "e", &[a]);
        assert_eq!(told(&mut society), [event], "{effects}");
    }
}

#[test]
fn the_retired_never_return_and_the_absent_can_be_removed() {
    let (mut society, [a, b, c]) = with_effects(r#"Back("a"), If("a.t", [Remove("a")])"#);
    give_each(&mut society, "kin", &[(c, a), (c, b)]);
    society.retire(a).unwrap();
    society.send_away(b).unwrap();
    fire(&mut society, "e", &[a]);
    assert_eq!(society.presence(a), Ok(Retired));
    assert!(society.bring_back(a).is_err() && society.send_away(a).is_err());
    society.give(a, "t").unwrap();
    fire(&mut society, "e", &[a]);
    society.remove(b).unwrap();
    assert_eq!([a, b].map(|id| society.contains(id)), [false, false]);
    assert_eq!((society.population(), society.bonds(c).unwrap().len()), (1, 0));
}

#[test]
fn a_fate_waits_for_the_end_of_the_chain() {
    let (mut society, [a, b]) = with(
        r#"events: {
            "part": (participants: ["a", "b"], then: [Away("a"), Retire("b"), Fire("look", ["a", "b"])]),
            "look": (participants: ["a", "b"], then: [
                If("a.present and not a.leaving and b.present and b.leaving and not b.retired", [Set("world.w", "count(everyone)")])])}"#,
    );
    fire(&mut society, "part", &[a, b]);
    assert_eq!(told(&mut society)[2..], ["retired 2", "away 1"]);
    assert_true(&society, (a, b), &["world.w == 2", "count(everyone) == 0", "not other.leaving"]);
}

#[test]
fn retiring_runs_once_while_the_bonds_are_there_and_may_retire_others() {
    let (mut society, [a, b, c]) = with(
        r#"rules: {"will": (on: Retiring, then: [
            Add("self.n", 1), For("x in bonds_of(self, high)", [Add("x.n", "bond(self, x).s"), Retire("x")])])}"#,
    );
    society.set((a, b), "s", 10.0).unwrap();
    society.set((b, a), "s", 20.0).unwrap();
    society.send_away(b).unwrap();
    society.retire(a).unwrap();
    society.remove(c).unwrap();
    assert_eq!([a, b].map(|id| society.presence(id).unwrap()), [Retired, Retired]);
    assert_eq!([a, b].map(|id| society.get(id, "n").unwrap()), [21.0, 11.0]);
    assert_eq!(society.rule_counts().collect::<Vec<_>>(), [("will", 2)]);
}

#[test]
fn the_retired_keep_their_traits_attributes_and_outliving_affixes_and_no_rule_reacts() {
    let (mut society, [kin, friend]) = with(
        r#"rules: {"l": (on: Left("high"), then: [Add("world.w", 1)]), "e": (on: Ended("wed"), then: [Add("world.w", 1)]),
            "m": (on: Ended("m"), then: [Add("world.w", 1)]), "k": (on: Ended("k"), then: [Add("world.w", 1)])}"#,
    );
    let dead = society.spawn(Character::new("Ada").at(0, 1).with("n", 3.0).with_trait("t")).unwrap();
    society.give(dead, "m").unwrap();
    give_each(&mut society, "kin", &[(dead, kin), (kin, dead)]);
    let pairs = [(dead, kin), (kin, dead), (dead, friend), (friend, dead)];
    give_each(&mut society, "wed", &pairs);
    give_each(&mut society, "k", &pairs);
    for pair in pairs {
        society.set(pair, "s", 6.0).unwrap();
        society.set(pair, "b", 1.0).unwrap();
    }
    society.retire(dead).unwrap();
    run(&mut society, 5);
    assert_eq!((society.name(dead), society.place(dead), society.activity(dead)), (Ok("Ada"), Ok(None), Ok(None)));
    assert_true(&society, dead, &["self.n == 3", "self.t", "not self.m", "not self.idle", "world.w == 0"]);
    for pair in pairs {
        assert_true(&society, pair, &["bond.s == 0", "bond.b == 0", "bond.mid", "not bond.wed", "not bond.k"]);
    }
    assert_eq!(pairs.map(|pair| read(&society, pair, "bond.exists")), [1.0, 1.0, 0.0, 0.0]);
    assert_eq!(pairs.map(|pair| read(&society, pair, "bond.kin")), [1.0, 1.0, 0.0, 0.0]);
}

#[test]
fn only_attributes_traits_and_outliving_affixes_are_written_to_the_retired() {
    let (mut society, [dead, b]) = with_effects(
        r#"Add("a.n", 2), Give("a.t"), Give("a.m"), For("x in everyone", [
            Give("bond(x, a).kin"), Add("bond(x, a).s", 9), Give("bond(x, a).k"), Give("bond(x, a).wed"), Set("bond(a, x).b", 1)])"#,
    );
    society.retire(dead).unwrap();
    fire(&mut society, "e", &[dead]);
    assert_true(&society, (b, dead), &["other.n == 2", "other.t", "not other.m", "not bond(other, self).exists"]);
    assert_true(&society, (b, dead), &["bond.kin", "bond.s == 0", "not bond.k", "not bond.wed"]);
}

#[test]
fn the_away_keep_everything_while_their_moods_run_on() {
    let (mut society, [a, b]) = with("");
    society.set((a, b), "s", 6.0).unwrap();
    society.give((a, b), "wed").unwrap();
    society.give(a, "m").unwrap();
    society.send_away(a).unwrap();
    run(&mut society, 3);
    assert_true(
        &society,
        (a, b),
        &["ticks_left(self.m) == 1", "not near(self, other, 9)", "any(bonds_of(other, wed))"],
    );
    society.tick();
    told(&mut society);
    society.bring_back(a).unwrap();
    assert_eq!(told(&mut society), ["back 1"]);
    assert_true(&society, (a, b), &["not self.m", "self.idle", "bond.high", "bond.wed", "distance(self, other) == 1"]);
    assert_true(&society, b, &["count(nearby(self, 1)) == 1", "count(bonds_to(self)) == 1"]);
}

#[test]
fn the_absent_are_in_no_plain_source_and_no_periodic_trigger() {
    let triggers = [
        "Each(every: 1)",
        "Nearby(every: 1, within: 9)",
        "Bonds(every: 1)",
        r#"Pairs(every: 1, among: "everyone")"#,
        r#"Pairs(every: 1, among: "bonds_of(self, kin)")"#,
    ];
    let (mut society, [a, b, away, dead]) = with(&counting_rules(&triggers, "self.n"));
    give_each(&mut society, "kin", &[(a, b), (a, away), (a, dead), (b, a), (away, a), (dead, a)]);
    society.send_away(away).unwrap();
    society.retire(dead).unwrap();
    society.tick();
    assert_eq!([a, b, away, dead].map(|id| society.get(id, "n").unwrap()), [5.0, 5.0, 0.0, 0.0]);
    let sources = ["everyone", "nearby(self, 9)", "bonds_of(self)", "bonds_to(self)", "bonds_of(self, kin)"];
    assert_eq!(sources.map(|source| read(&society, a, &format!("count({source})"))), [2.0, 1.0, 1.0, 1.0, 3.0]);
    assert_true(
        &society,
        a,
        &["gap_to_mean(room, self) == 0", "count(x in bonds_of(self) where bond(self, x).mid) == 1"],
    );
}

#[test]
fn no_rule_reacts_with_someone_who_is_away() {
    let triggers =
        ["Formed", r#"Began("t")"#, r#"Ended("m")"#, r#"Began("wed")"#, r#"Ended("k")"#, r#"Entered("high")"#];
    let (mut society, [a, away]) = with(&counting_rules(&triggers, "world.w"));
    society.send_away(away).unwrap();
    society.give(away, "t").unwrap();
    society.give(away, "m").unwrap();
    society.give((a, away), "wed").unwrap();
    give_each(&mut society, "k", &[(a, away), (away, a)]);
    run(&mut society, 5);
    assert_true(&society, (a, away), &["world.w == 0", "other.t", "bond.wed"]);
}

#[test]
fn a_score_with_the_away_reads_as_of_now_and_its_tier_catches_up_at_back() {
    let (mut society, [a, b]) = with(r#"rules: {"r": (on: Left("high"), then: [Add("self.n", 1)])}"#);
    give_each(&mut society, "k", &[(a, b), (b, a)]);
    society.send_away(b).unwrap();
    run(&mut society, 3);
    for pair in [(a, b), (b, a)] {
        assert_true(&society, pair, &["bond.s == 2", "bond.high", "self.n == 0"]);
    }
    society.bring_back(b).unwrap();
    for pair in [(a, b), (b, a)] {
        assert_true(&society, pair, &["bond.s == 2", "bond.mid", "self.n == 1"]);
    }
}

#[test]
fn bonds_with_the_away_are_outside_the_cap_until_they_are_back() {
    let (mut society, [a, away, b, c]) = with("");
    society.set((a, away), "s", 2.0).unwrap();
    society.send_away(away).unwrap();
    society.set((a, b), "s", 3.0).unwrap();
    society.set((a, c), "s", 1.0).unwrap();
    assert_eq!(society.bonds(a).unwrap().len(), 3);
    society.bring_back(away).unwrap();
    assert_eq!(society.bonds(a).unwrap().map(|bond| bond.other()).collect::<Vec<_>>(), [away, b]);
}

#[test]
fn an_event_refuses_the_absent_unless_it_takes_them() {
    let (mut society, [a, away, dead]) = with(
        r#"events: {"talk": (participants: ["a", "b"], requires: {"never": "false"}), "meet": (group: "all"),
            "miss": (participants: ["a", "b"], absent: true, then: [Give(what: "a.m", about: "b")])}"#,
    );
    society.send_away(away).unwrap();
    society.retire(dead).unwrap();
    for absent in [away, dead] {
        assert_eq!(society.fire("talk", &[a, absent]).unwrap().refusal(), Some("absent"));
        assert_eq!(society.fire("talk", &[absent, a]).unwrap().refusal(), Some("absent"));
        assert_eq!(society.fire("meet", &[a, absent]).unwrap().refusal(), Some("absent"));
        fire(&mut society, "miss", &[a, absent]);
        assert_true(&society, (a, absent), &["any(m in moods(self) where about(m, other))"]);
    }
}

#[test]
fn a_delayed_event_looks_at_absence_when_it_is_due() {
    let (mut society, [a]) = with(
        r#"events: {
            "leave": (participants: ["a"], then: [
                Away("a"), Fire(event: "work", with: ["a"], after: 1), Fire(event: "return", with: ["a"], after: 2),
                Fire(event: "work", with: ["a"], after: 3)]),
            "work": (participants: ["a"], then: [Add("a.n", "tick")]),
            "return": (participants: ["a"], absent: true, then: [Back("a")])}"#,
    );
    fire(&mut society, "leave", &[a]);
    run(&mut society, 3);
    assert_true(&society, a, &["self.present", "self.n == 3"]);
}
