//! `kith why` on options, tables, relations, absence, entities, standing, tags and choices.

use serde_json::{Value, json};

use crate::support::{Ran, Sandbox};

const RULES: &str = r#"(
    categories: {"faith": ["sun", "moon"]},
    entities: {"house": (label: "House")},
    attributes: {"faith": (category: "faith"), "age": (), "gold": (), "renown": (of: Entity("house"))},
    tags: {"temper": (keep: 1)},
    traits: {"kind": (tags: ["temper"]), "cruel": (tags: ["temper"])},
    tables: {
        "tolerance": (keys: ["faith", "faith"], same: 5, symmetric: true, rows: {"sun": {"moon": -30}}),
        "chemistry": (keys: [Trait, Trait], rows: {"*": {"cruel": -8}}),
    },
    affixes: {
        "parent": (outlives: true),
        "child": (inverse_of: "parent"),
        "sibling": (path: ["parent", "child"]),
        "member": (to: "house", at_most: 1),
    },
    scores: {"opinion": (ceiling: 40, standing: (terms: {
        "kin": "if bond.sibling then 20 else 0",
        "faith": "tolerance(self.faith, other.faith)",
        "traits": "chemistry(self, other)",
    }))},
    memories: {"talked": (ticks: 9)},
    events: {
        "praise": (participants: ["a", "b"], then: [Add("bond.opinion", 50), Give("bond.talked")]),
        "found": (participants: ["head"], then: [Create("h", "house", [Give("bond(head, h).member"), Set("h.renown", 10)])]),
        "report": (participants: ["subject: house"], offered: false),
    },
    rules: {
        "old_age": (on: Each(every: 2), when: "self.age > 90", then: [Retire("self")]),
        "inherit": (on: Retiring, then: [
            Pick(one: "heir in bonds_of(self, child)", highest: "heir.age", then: [Add("heir.gold", "self.gold")]),
        ]),
    },
)"#;

const SCENARIO: &str = r#"(
    characters: [
        (name: "Ada", attributes: {"age": 95, "gold": 7}),
        (name: "Bo", attributes: {"age": 40, "faith": "sun"}),
        (name: "Cy", attributes: {"age": 50, "faith": "sun"}, traits: ["kind"]),
        (name: "Di"),
        (name: "Tor", entity: "house"),
    ],
    entity_names: {"house": ["Ash"]},
    steps: [
        Give("Bo -> Ada", "parent"), Give("Cy -> Ada", "parent"), Give("Bo -> Tor", "member"),
        Set("Cy", "faith", "moon"), Give("Cy", "cruel"),
        Fire("praise", ["Bo", "Cy"]), Fire("praise", ["Bo", "Ada"]), Fire("praise", ["Cy", "Di"]),
        Fire("found", ["Bo"]), Forget("Cy -> Di"), Away("Di"),
        Run(3),
    ],
)"#;

fn why(arguments: &[&str]) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.write("rules/all.ron", RULES).write("s.ron", SCENARIO);
    sandbox.kith(&[&["why", "s.ron"], arguments].concat())
}

fn text(questions: &[[&str; 2]]) -> String {
    let answers: Vec<_> = questions.iter().map(|question| why(question).exits(0).stdout.replace('\\', "/")).collect();
    answers.join("\n")
}

/// The first line of the answer in JSON that has this name.
#[track_caller]
fn line(question: [&str; 2], name: &str) -> Value {
    fn find<'a>(line: &'a Value, name: &str) -> Option<&'a Value> {
        let below = || line["parts"].as_array()?.iter().find_map(|part| find(part, name));
        (line["name"] == name).then_some(line).or_else(below)
    }
    let answer = why(&[question[0], question[1], "--json"]).exits(0).json();
    find(&answer["explanation"], name).unwrap_or_else(|| panic!("no {name:?} in {answer:#}")).clone()
}

#[test]
fn a_score_shows_its_standing_and_its_ceiling() {
    insta::assert_snapshot!(text(&[["Bo -> Cy", "opinion"]]));
}

#[test]
fn options_relations_tags_and_timed_flags_show_by_name() {
    insta::assert_snapshot!(text(&[
        ["Cy", "faith"],
        ["Bo -> Di", "sibling"],
        ["Cy", "temper"],
        ["Bo -> Cy", "talked"]
    ]));
}

#[test]
fn what_was_taken_away_says_by_what() {
    insta::assert_snapshot!(text(&[["Ada", "retired"], ["Cy", "gold"], ["Bo -> Tor", "member"]]));
    why(&["Bo -> Ada", "opinion"]).exits(0).prints("the retirement of Ada: -40");
    why(&["Cy -> Di", "opinion"]).exits(0).prints("Forget: -40");
    why(&["Di", "present"]).exits(0).prints("latest, by the game  (present to away at tick 0)");
}

#[test]
fn an_entity_that_a_rule_created_is_asked_about_by_name() {
    why(&["Ash", "renown"]).exits(0).prints("event found: +10");
    why(&["Bo -> Ash", "member"]).exits(0).prints("Create house  (Ash)");
}

#[test]
fn why_not_names_absence_the_wrong_kind_and_what_is_not_offered() {
    insta::assert_snapshot!(text(&[["Bo,Di", "praise"], ["Bo", "report"], ["Tor", "report"]]));
}

#[test]
fn json_has_options_by_name_cells_with_their_place_and_chains_with_their_characters() {
    assert_eq!(line(["Cy", "faith"], "faith")["value"], "moon");
    assert_eq!(line(["Di", "faith"], "faith")["value"], "none");
    assert_eq!(line(["Cy", "faith"], "the game")["value"], Value::Null);
    let cell = line(["Cy -> Bo", "opinion"], "tolerance(sun, moon)");
    assert_eq!((&cell["kind"], &cell["value"], &cell["location"]["line"]), (&json!("cell"), &json!(-30), &json!(8)));
    assert_eq!(line(["Bo -> Cy", "opinion"], "chemistry(*, cruel)")["value"], -8);
    assert_eq!(line(["Bo -> Cy", "opinion"], "the ceiling")["value"], -10);
    assert_eq!(line(["Bo -> Cy", "sibling"], "bond(Cy, Ada).parent")["characters"], json!(["Cy", "Ada"]));
    assert_eq!(line(["Bo -> Tor", "member"], "Give member")["characters"], json!(["Bo", "Ash"]));
    assert_eq!(line(["Cy", "temper"], "cruel")["kind"], "item");
    assert_eq!(line(["Ada", "retired"], "latest, by rule old_age")["tick"], 2);
    let absent = line(["Bo,Di", "praise"], "b is present");
    assert_eq!((&absent["value"], &absent["characters"]), (&json!(false), &json!(["Di"])));
    assert_eq!(line(["Tor", "report"], "offered")["value"], false);
}

#[test]
fn wrong_questions_get_help() {
    why(&["Bo", "renown"]).exits(1).complains("`renown` needs an entity `house`, but `Bo` is a character");
    why(&["Tor", "faith"]).exits(1).complains("`faith` needs a character, but `Tor` is an entity `house`");
    why(&["world", "renown"]).exits(1).complains("belongs to an entity");
    why(&["Bo", "tolerance"]).exits(1).complains("`tolerance` is a table");
    why(&["Bo", "sibling"]).exits(1).complains("belongs to a bond");
    why(&["Bo -> Cy", "retired"]).exits(1).complains("belongs to a character");
    why(&["Bo", "retried"]).exits(1).complains("did you mean `retired`?");
    why(&["Bo", "tempr"]).exits(1).complains("did you mean `temper`?");
}
