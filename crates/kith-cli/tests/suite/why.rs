//! `kith why`

use kith::{Character, History, Ruleset, Society};
use kith_cli::output::width;
use kith_cli::why::{Outline, lay_out};
use serde_json::json;

use crate::support::{Ran, Sandbox};

const SCENARIO: &str = r#"(
    characters: [
        (name: "Ada", at: (0, 0), activity: "busy"),
        (name: "Bo", at: (1, 0), activity: "busy"),
        (name: "Cy", at: (5, 0), attributes: {"energy": 5}),
    ],
    steps: [Fire("greet", ["Ada", "Bo"]), Run(4), SaveAndLoad, Run(4), Set("Cy", "secret", 3), Fire("leave", ["Cy"]), Run(2)],
)"#;

fn why(arguments: &[&str]) -> Ran {
    let sandbox = Sandbox::new();
    sandbox
        .write("s.ron", SCENARIO)
        .write("fast/a.ron", r#"(values: {"step": 2}, stats: {"company": (of: Bond, value: 1)})"#);
    sandbox.kith(&[&["why", "s.ron"], arguments].concat())
}

#[test]
fn a_score_is_told_with_the_mod_that_set_its_numbers() {
    insta::assert_snapshot!(why(&["Ada -> Bo", "liking", "--mod", "fast"]).exits(0).stdout.replace('\\', "/"));
}

#[test]
fn json_holds_the_whole_tree() {
    let answer = why(&["Ada -> Bo", "liking", "--json", "--ticks", "3"]).exits(0).json();
    assert_eq!((&answer["tick"], &answer["characters"]), (&json!(3), &json!(["Ada", "Bo"])));
    let (line, cause) = (&answer["explanation"], &answer["explanation"]["parts"][0]["parts"][0]);
    assert_eq!((&line["kind"], &line["value"]), (&json!("member"), &json!(4)));
    assert_eq!(
        (&cause["name"], &cause["times"], &cause["location"]["pack"]),
        (&json!("rule company"), &json!(3), &json!("small"))
    );
}

#[test]
fn rules_and_events_get_the_condition_that_fails() {
    why(&["Ada -> Cy", "company", "--ticks", "1"]).exits(0).prints("doesn't apply").prints("they are 5 apart");
    why(&["Cy, Ada", "greet", "--ticks", "1"]).exits(0).prints("rested: no  ← a.energy [5] > 10");
    why(&["Ada,Bo,Cy", "feast", "--ticks", "1"]).exits(0).prints("event feast is open");
}

#[test]
fn a_member_comes_before_a_rule_of_its_name() {
    why(&["Ada -> Bo", "company", "--mod", "fast"]).exits(0).prints("company = 1").prints("--not");
    why(&["Ada -> Bo", "company", "--mod", "fast", "--not"]).exits(0).prints("rule company applies");
}

#[test]
fn the_removed_are_told_as_they_last_were() {
    why(&["Cy", "secret"]).exits(0).prints("just before Cy was removed at tick 8").prints("secret = 3");
}

#[test]
fn wrong_questions_get_help() {
    why(&["Adda", "energy"]).exits(1).complains("did you mean `Ada`?");
    why(&["Ada", "enrgy"]).exits(1).complains("did you mean `energy`?");
    why(&["Ada", "liking"]).exits(1).complains("belongs to a bond");
    why(&["Ada -> Ada", "liking"]).exits(1).complains("named twice");
    why(&["world", "greet"]).exits(1).complains("takes 2 characters");
    why(&[]).exits(2);
    why(&["world", "season"]).exits(0).prints("only the game can change it");
}

#[test]
fn a_template_is_called_one() {
    let sandbox = Sandbox::new();
    let rules = r#"(templates: {"chat": (participants: ["a", "b"]), "spare": ()}, events: {"joke": (like: "chat")})"#;
    sandbox.write("s.ron", SCENARIO).write("rules/more.ron", rules);
    for options in [&[][..], &["--not"]] {
        let ran = sandbox.kith(&[&["why", "s.ron", "Ada,Bo", "chat"], options].concat()).exits(1);
        ran.complains("`chat` is a template").complains("like it: joke");
    }
    sandbox.kith(&["why", "s.ron", "Ada", "spare"]).exits(1).complains("no event is like it");
}

#[test]
fn a_recording_brings_its_own_rules_and_reloads() {
    let sandbox = Sandbox::new();
    sandbox.write("fast/a.ron", r#"(values: {"step": 2})"#).write("slow/a.ron", r#"(values: {"step": 0.5})"#);
    sandbox.run(&SCENARIO.replace("SaveAndLoad", r#"Reload("fast")"#), &["--record", "game.kith"]).exits(0);
    std::fs::rename(sandbox.path("rules"), sandbox.path("moved")).unwrap();
    sandbox.write("rules/broken.ron", "(");
    let why = |arguments: &[&str]| sandbox.kith(&[&["why", "game.kith"], arguments].concat()).exits(0);
    why(&["Ada -> Bo", "liking"]).complains("the recording's own rules").prints("liking = 17");
    why(&["Ada -> Bo", "liking", "--ticks", "3"]).prints("liking = 4");
    why(&["Cy", "step"]).prints("just before Cy was removed").prints("step = 2");
    why(&["Ada -> Bo", "liking", "--mod", "slow"]).prints("liking = 5.5");
    why(&["Ada -> Bo", "liking", "--rules", "moved"]).prints("liking = 11");
    why(&["Ada -> Bo", "liking", "--seed", "9"]).prints("liking = 11");
}

#[test]
fn the_text_fits_any_width_and_height() {
    let mut society = Society::new(Ruleset::builtin("elves").unwrap(), 1);
    society.keep_history(History::Everyone);
    let id = society.spawn(Character::new("山田太郎")).unwrap();
    let why = society.why(id, "satisfaction").unwrap();
    for columns in 0..120 {
        for line in lay_out(&Outline::full(&why), columns) {
            let text: String = line.into_iter().map(|(_, text)| text).collect();
            assert!(width(&text) <= columns, "{columns}: {text}");
        }
    }
    let outline = Outline::brief(&why, 12);
    assert!(outline.left_out() > 0 && lay_out(&outline, 400).len() <= 12);
}
