//! Each kind of expectation can pass and can fail.

use crate::steps::with_pair;
use crate::support::Sandbox;

const STORY: &str = r#"Give(Everyone, "bold"), Fire("greet", ["Ann", "Bob"]), Run(2), Set("Bob", "energy", 0.1),
    Repeat(2, [Fire("greet", ["Ann", "Bob"]), ExpectEvent(kind: "event", count: 1), Fire("greet", ["Bob", "Ann"])]),"#;

#[test]
fn each_holds_just_when_it_should() {
    let cases = [
        (r#"Expect("Ann", "self.energy == 50")"#, true),
        (r#"Expect(Everyone, "self.energy == 50")"#, false),
        (r#"Expect(Anyone, "self.energy == 50")"#, true),
        (r#"Expect(Anyone, "self.shy")"#, false),
        (r#"Expect(World, "world.season == 1")"#, false),
        (r#"ExpectClose("Bob", "self.energy * 3", 0.3)"#, true),
        (r#"ExpectClose("Bob", "self.energy", 0.11)"#, false),
        (r#"ExpectClose("Bob", "self.energy", 0.11, 0.02)"#, true),
        (r#"ExpectGone("Bob")"#, false),
        (r#"ExpectEvent("event", "greet", ["Ann"], 2)"#, true),
        (r#"ExpectEvent("event", "greet", ["Ann"], 3)"#, false),
        (r#"ExpectEvent("event", "greet", ["Ann"], Between(3, 4), true)"#, true),
        (r#"ExpectEvent("event", "greet", ["Bob", "Ann"])"#, false),
        (r#"ExpectEvent("affix_began", "sworn")"#, false),
        (r#"ExpectEvent(kind: "affix_began", characters: ["Bob", "Ann"], overall: true)"#, true),
        (r#"ExpectEvent(kind: "affix_began", characters: ["Ann", "Bob"], overall: true)"#, true),
        (r#"ExpectNoEvent("removed")"#, true),
        (r#"ExpectNoEvent("refused")"#, false),
        (r#"ExpectRefused("greet", ["Bob", "Ann"], "rested")"#, true),
        (r#"ExpectRefused("greet", ["Bob", "Ann"], "cooldown")"#, false),
        (r#"ExpectRefused("greet", ["Ann"])"#, false),
    ];
    let steps = cases.iter().fold(STORY.to_owned(), |steps, (step, _)| format!("{steps}\n{step},"));
    let state = Sandbox::new().run(&with_pair(&steps), &["--json"]).exits(1).json();
    let failed = state["diagnostics"].as_array().unwrap().iter().map(|error| error["line"].as_u64().unwrap());
    let wanted = cases.iter().zip(5..).filter(|((_, holds), _)| !holds).map(|(_, line)| line);
    assert_eq!(failed.collect::<Vec<_>>(), wanted.collect::<Vec<_>>());
}

#[test]
fn a_failure_shows_the_values_behind_it() {
    let steps = r#"Fire("greet", ["Ann", "Bob"]),
Expect("Ann -> Bob", "bond.liking * 2 >= self.energy or bond.close"),
ExpectClose(Everyone, "self.energy", 49, 0.5),
ExpectEvent("event", "greet", ["Bob"]),
Run(1),
ExpectEvent("event", "greet"),"#;
    insta::assert_snapshot!(Sandbox::new().run(&with_pair(steps), &[]).exits(1).stderr);
}

#[test]
fn a_failure_within_a_repeat_is_reported_once() {
    let ran = Sandbox::new().run(&with_pair(r#"Repeat(50, [Run(1), Expect(World, "tick < 3")])"#), &[]).exits(1);
    assert_eq!(ran.complains("at tick 3").stderr.matches("expectation failed").count(), 1);
}

#[test]
fn many_expectations_each_keep_their_own_count() {
    let round = |guest: u32| {
        format!(
            r#"Fire("greet", ["Guest {guest}", "Host"]), ExpectEvent("event", "greet", ["Guest {guest}"], 1),
            ExpectEvent("event", "greet", [], {guest}, true), ExpectNoEvent("event", "greet", ["Host"]),"#
        )
    };
    let steps: String = (1..=500).map(round).collect();
    let scenario =
        format!(r#"(characters: [(name: "Host")], populations: [(count: 500, names: "Guest")], steps: [{steps}])"#);
    Sandbox::new().write("s.ron", scenario).kith(&["test", "s.ron"]).exits(0).prints("1500 expectations");
}
