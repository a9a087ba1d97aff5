//! `kith why` on saves, with an event's parameters, and on the odds of a `PickEvent`.

use serde_json::{Value, json};

use crate::support::{Ran, Sandbox};

const RULES: &str = r#"(
    categories: {"item": ["amber", "clay"]},
    attributes: {"wit": (default: 1)},
    scores: {"liking": ()},
    templates: {"talk": (participants: ["a", "b"])},
    events: {
        "chat": (like: "talk", weight: 3, then: [Add("bond.liking", 1)]),
        "joke": (like: "talk", weight: (value: 1, factors: {"wit": "a.wit"}), then: [Add("bond.liking", 1)]),
        "confide": (like: "talk", requires: {"close": "bond.liking > 50"}),
        "sulk": (like: "talk", weight: 0),
        "gift": (
            participants: ["a", "b"], parameters: {"item": (category: "item"), "count": (min: 1, max: 9, default: 2)},
            requires: {"fine": "item == amber"}, then: [Add("bond.liking", "10 * count")],
        ),
    },
    rules: {
        "meet": (on: Pairs(every: 5, among: "everyone"), chance: 1, then: [PickEvent("talk", ["self", "other"])]),
        "thank": (on: Event("gift"), when: "count > 4", then: [Add("b.wit", "count")]),
    },
)"#;

/// Ada's wit changes after the only round of picks.
const SCENARIO: &str = r#"(characters: [(name: "Ada"), (name: "Bo")], steps: [Run(5), Set("Ada", "wit", 9)])"#;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write("rules/pack.ron", "(base: None)").write("rules/all.ron", RULES).write("s.ron", SCENARIO);
    sandbox
}

fn why(arguments: &[&str]) -> Ran {
    sandbox().kith(&[&["why", "s.ron"], arguments].concat())
}

fn tree(arguments: &[&str]) -> Value {
    why(&[arguments, &["--json"]].concat()).exits(0).json()["explanation"].take()
}

/// The first line of this name, at any depth.
fn find<'a>(line: &'a Value, name: &str) -> Option<&'a Value> {
    if line["name"] == name { Some(line) } else { line["parts"].as_array()?.iter().find_map(|part| find(part, name)) }
}

/// The name, value and odds of each event under a `PickEvent`.
fn rivals(tree: &Value) -> Value {
    let parts = find(tree, "PickEvent").unwrap()["parts"].as_array().unwrap();
    parts.iter().map(|it| json!([it["name"], it["value"], it["odds"]])).collect()
}

#[test]
fn a_rule_shows_the_odds_of_each_event_and_why_the_rest_are_out() {
    let rule = tree(&["Ada -> Bo", "meet"]);
    assert_eq!(
        rivals(&rule),
        json!([["joke", 9, 0.75], ["chat", 3, 0.25], ["confide", false, null], ["sulk", false, null]])
    );
    assert_eq!(find(&rule, "chance").unwrap()["odds"], 1);
    insta::assert_snapshot!(why(&["Ada -> Bo", "meet"]).exits(0).stdout.replace('\\', "/"));
}

#[test]
fn an_event_shows_its_own_odds() {
    assert_eq!(find(&tree(&["Ada,Bo", "chat"]), "PickEvent").unwrap()["odds"], 0.25);
    why(&["Bo,Ada", "chat"]).exits(0).prints("PickEvent  (odds 75%)");
    why(&["Bo,Ada", "sulk"]).exits(0).prints("PickEvent  (odds 0%)");
}

#[test]
fn a_pick_of_the_highest_is_certain_and_a_tie_goes_to_the_first() {
    let sandbox = sandbox();
    let rules = RULES.replace(r#""other"])"#, r#""other"], true)"#).replace("weight: 3", "weight: 9");
    let ask = |event| sandbox.write("rules/all.ron", &rules).kith(&["why", "s.ron", "Ada,Bo", event]).exits(0);
    ask("chat").prints("PickEvent of the highest  (odds 100%)");
    ask("joke").prints("PickEvent of the highest  (odds 0%)");
}

#[test]
fn history_keeps_the_odds_that_a_pick_had() {
    let score = tree(&["Ada -> Bo", "liking"]);
    assert_eq!(rivals(&score), json!([["chat", 3, 0.75], ["joke", 1, 0.25]]));
    let odds = if find(&score, "event chat").is_some() { 0.75 } else { 0.25 };
    assert_eq!(find(&score, "PickEvent").unwrap()["odds"], odds);

    let sandbox = sandbox();
    sandbox.write("s.ron", SCENARIO.replace("Run(5)", r#"Fire("chat", ["Ada", "Bo"])"#));
    assert!(!sandbox.kith(&["why", "s.ron", "Ada -> Bo", "liking"]).exits(0).stdout.contains("PickEvent"));
}

#[test]
fn parameters_decide_requirements_amounts_and_rules_on_the_event() {
    why(&["Ada,Bo", "gift"]).exits(0).prints("is closed").prints("at their defaults");
    why(&["Ada,Bo", "gift", "--param", "item=clay"]).exits(0).prints("is closed").prints("item = clay");
    why(&["Ada,Bo", "gift", "--param", "item=amber"])
        .exits(0)
        .prints("Add liking = 20")
        .prints("count = 2  (its default)");
    let gift = tree(&["Ada,Bo", "gift", "--param", "item=\"amber\"", "--param", "count = 5"]);
    assert_eq!([&gift["value"], &find(&gift, "Add liking").unwrap()["value"]], [&json!(true), &json!(50)]);
    why(&["Ada,Bo", "thank", "--param", "item=amber"]).exits(0).prints("doesn't apply");
    why(&["Ada,Bo", "thank", "--param", "item=amber", "--param", "count=5"]).exits(0).prints("Add wit = 5");
}

#[test]
fn wrong_parameters_are_named() {
    let wrong = |what, parameter| why(&["Ada,Bo", what, "--param", parameter]);
    wrong("gift", "itme=amber").exits(1).complains("did you mean `item`?");
    wrong("gift", "item=ambre").exits(1).complains("did you mean `amber`?");
    wrong("gift", "item=1").exits(1).complains("`item` holds an option, not a number");
    wrong("gift", "count=10").exits(1).complains("`count`").complains("9");
    wrong("gift", "count=1,5").exits(1).complains("`count` takes a number");
    wrong("gift", "count=nan").exits(1).complains("`count` takes a number");
    wrong("gift", "count").exits(2).complains("as in `gift=amber`");
    wrong("gfit", "count=1").exits(1).complains("did you mean `gift`?");
    wrong("chat", "count=1").exits(1).complains("`count`");
    wrong("meet", "count=1").exits(1).complains("takes no parameters");
    why(&["Ada,Bo", "gift", "--param", "count=1", "--param", "count=2"]).exits(1).complains("given twice");
}

#[test]
fn a_save_is_explained_as_it_is_or_after_going_on() {
    let sandbox = sandbox();
    sandbox.kith(&["run", "s.ron", "--save", "game.kith"]).exits(0);
    sandbox.write("more.ron", r#"(steps: [Fire("chat", ["Ada", "Bo"])])"#);
    let why = |arguments: &[&str]| sandbox.kith(&[&["why", "--load", "game.kith"], arguments].concat()).exits(0);
    why(&["Ada", "wit"]).prints("Ada, at tick 5").prints("wit = 9").complains("no history");
    why(&["Ada,Bo", "joke"]).prints("odds 75%");
    why(&["Ada -> Bo", "liking", "--ticks", "10"]).prints("at tick 15").prints("liking = 3").prints("moved by");
    why(&["more.ron", "Ada -> Bo", "liking"]).prints("liking = 2").prints("event chat");
    let answer = why(&["Ada -> Bo", "liking", "--json"]).json();
    assert_eq!([&answer["tick"], &answer["explanation"]["value"]], [&json!(5), &json!(1)]);
}

#[test]
fn wrong_saves_and_questions_about_them_get_help() {
    let sandbox = sandbox();
    sandbox.kith(&["run", "s.ron", "--save", "game.kith", "--record", "tape.kith"]).exits(0);
    sandbox.write("cut.kith", &std::fs::read(sandbox.path("game.kith")).unwrap()[..40]).write("empty.kith", "");
    let why = |file, who, what| sandbox.kith(&["why", "--load", file, who, what]).exits(1);
    why("game.kith", "Adda", "wit").complains("did you mean `Ada`?");
    why("game.kith", "Ada", "witt").complains("did you mean `wit`?");
    why("gaem.kith", "Ada", "wit").complains("did you mean `game.kith`?");
    for file in ["tape.kith", "cut.kith", "empty.kith", "s.ron"] {
        why(file, "Ada", "wit").complains(&format!("can't open `{file}`"));
    }
    sandbox.kith(&["why", "game.kith", "Ada", "wit"]).exits(1).complains("`kith why --load`");
    sandbox.kith(&["why", "--load", "game.kith", "--rules", "lifesim", "Ada", "wit"]).exits(1).complains("is missing");
}
