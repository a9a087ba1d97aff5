//! Numbers that are constant expressions of the rules.

use super::{play, refused, sandbox, with_cast};
use crate::support::firings;

#[test]
fn every_kind_of_number_may_be_a_constant() {
    let state = play(
        r#"(seed: "year", day: "2 * year",
        places: {"yard": (at: ("year", 0), size: ("year", "year"), zone: "year")},
        routines: {"r": (speed: "year", stops: [(from: "year", to: "day", chance: "half", at: "yard")])},
        happenings: {"h": (fire: "conceive", on: Every("year"), until: "day", chance: "2 * half", who: ["A 1"])},
        populations: [(count: "year", names: "A", routine: "r", traits: {"bold": "2 * half"},
            attributes: {"age": Between("10 * year", "10 * year")})],
        steps: [
            Expect(Everyone, "self.bold and self.age == 40"), Set("A 1", "age", "year"), Add("A 1", "age", "half"),
            ExpectClose("A 1", "self.age", "year + half"), Repeat("year / 2", [Run("7 * day")]),
            Fire("gift", ["A 1", "A 4"], {"item": "clay", "worth": "year"}), Expect("A 4 -> A 1", "bond.liking == 4"),
            ExpectEvent(kind: "event", name: "conceive", count: "year / 2", overall: true),
        ])"#,
    );
    assert_eq!(state["tick"], 2 * 7 * 8);
    assert_eq!(firings(&state, "conceive").iter().map(|(tick, _)| *tick).collect::<Vec<_>>(), [4, 8]);
}

#[test]
fn a_constant_follows_the_mods_and_reload_steps() {
    let sandbox = sandbox();
    sandbox.write("long/m.ron", r#"(values: {"year": 100, "day": 3})"#);
    let scenario = r#"(steps: [Run("year + day"), Reload(["long"]), Run("year + day"), Reload([]), Run("year")])"#;
    assert_eq!(sandbox.run(scenario, &["--json"]).exits(0).json()["tick"], 14 + 103 + 4);
    sandbox.write("s.ron", r#"(steps: [Run("year")])"#);
    assert_eq!(sandbox.kith(&["run", "s.ron", "--mod", "long", "--json"]).json()["tick"], 100);
    sandbox.kith(&["compare", "s.ron", "--with", "long", "--seeds", "2"]).exits(0).prints("4 and then 100 ticks");
}

#[test]
fn a_wrong_constant_is_refused_at_its_place() {
    for (step, place, message) in [
        (r#"Run("7 * yaer")"#, "2:10", "did you mean `year`?"),
        (r#"Run("tick")"#, "2:5", "can change during play"),
        (r#"Run("count(everyone)")"#, "2:5", "can change during play"),
        (r#"Run("half")"#, "2:5", "a whole number"),
        (r#"Run("-year")"#, "2:5", "at least 0"),
        (r#"Run("year > 1")"#, "2:5", "is not a number"),
        (r#"Run("year / 0")"#, "2:5", "finite"),
        (r#"Run("year * 1e9")"#, "2:5", "too many ticks"),
        (r#"Run("")"#, "2:", "error"),
        ("Run(year)", "2:5", "stands in quotes"),
        (r#"Populate(count: "year * 1e6")"#, "2:17", "too many characters"),
    ] {
        refused(&with_cast(step)).complains(message).complains(&format!("s.ron:{place}"));
    }
}

#[test]
fn other_mistakes_are_reported_with_those_of_constants() {
    let ran = refused(&with_cast(r#"Run("yaer"), Rnu(1), Give("Ada", "blod")"#));
    ran.complains("`year`").complains("unknown step `Rnu`").complains("did you mean `bold`?");
}
