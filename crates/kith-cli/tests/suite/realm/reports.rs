//! What `run`, `compare` and the page say of options, entities and the absent.

use serde_json::{Value, json};

use super::{keys, sandbox, with_cast};

const STEPS: &str = r#"Spawn(name: "Cy", attributes: {"age": 90}), Spawn(name: "Di", attributes: {"age": 50}),
    Fire("gift", ["Ada", "Ben"], {"item": "amber", "worth": 20}), Fire("found", ["Ben"]), Set("Tor", "creed", "sun"),
    Set("Ada -> Di", "liking", 80), Set("Ada -> Tor", "liking", 90), Give("Ada -> Cy", "parent"),
    Fire("die", ["Cy"]), Away("Di"), Run(4)"#;

#[test]
fn a_run_tells_of_options_entities_and_the_absent() {
    insta::assert_snapshot!(sandbox().run(&with_cast(STEPS), &[]).exits(0).stdout);
}

#[test]
fn a_crowd_gets_the_count_of_each_option() {
    let scenario = r#"(populations: [(count: 30, attributes: {"faith": "sun"}), (count: 20)])"#;
    sandbox().run(scenario, &[]).exits(0).prints("30 Sunward and 20 none");
}

#[test]
fn a_pack_without_entities_or_relations_gets_no_keys_for_them() {
    let state = crate::support::play(r#"(characters: [(name: "Ann")])"#);
    assert_eq!(keys(&state), ["tick", "world", "characters", "events"]);
    assert_eq!(keys(&state["characters"]["Ann"]), ["attributes", "stats", "traits", "moods", "bonds"]);
}

#[test]
fn compare_gives_shares_and_counts_and_leaves_the_absent_out_of_means() {
    let sandbox = sandbox();
    sandbox.write("pious/m.ron", r#"(attributes: {"faith": (default: "sun")})"#).write("s.ron", with_cast(STEPS));
    let arguments = ["compare", "s.ron", "--with", "pious", "--seeds", "2"];
    let found = sandbox.kith(&[&arguments[..], &["--json"]].concat()).exits(0).json();
    let means = |wanted: Value| {
        let is_wanted = |it: &&Value| wanted.as_object().unwrap().iter().all(|(key, value)| it.get(key) == Some(value));
        let measure = found["measures"].as_array().unwrap().iter().find(is_wanted).expect("it is measured");
        ["before", "after"].map(|side| measure[side].as_f64().unwrap())
    };
    assert_eq!(means(json!({"name": "faith", "detail": "share", "option": "sun"})), [0.0, 0.5]);
    assert_eq!(means(json!({"name": "faith", "detail": "share", "option": null})), [0.5, 0.0]);
    assert_eq!(means(json!({"name": "creed", "option": "sun"})), [0.5; 2]);
    assert_eq!(means(json!({"kind": "entities", "name": "house"})), [2.0; 2]);
    assert_eq!(means(json!({"kind": "population"})), [2.0; 2]);
    assert_eq!(means(json!({"kind": "absent", "detail": "retired"})), [1.0; 2]);
    assert_eq!(means(json!({"kind": "affix", "name": "member"})), [1.0; 2]);
    assert_eq!(means(json!({"name": "age", "detail": "highest"})), [1.0; 2]);
    assert_eq!(means(json!({"name": "liking", "detail": "highest"})), [20.0; 2]);
    sandbox.kith(&arguments).exits(0).prints("faith: Sunward").prints("+50%");
}

#[test]
fn the_page_counts_options_and_entities_and_seats_neither_entities_nor_the_retired() {
    let sandbox = sandbox();
    sandbox.run(&with_cast(STEPS), &["--html", "p.html"]).exits(0);
    let page = std::fs::read_to_string(sandbox.path("p.html")).unwrap();
    for wanted in ["faith: moon", "50%", "House: entities", "Characters, retired", "<title>Di (gone)</title>"] {
        assert!(page.contains(wanted), "no {wanted:?}");
    }
    assert!(!page.contains("<title>Tor") && !page.contains("<title>Cy"));
}
