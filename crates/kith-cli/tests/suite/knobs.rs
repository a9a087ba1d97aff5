//! `kith knobs`, on packs whose answers are known by algebra.

use serde_json::{Value, json};

use crate::support::{Ran, Sandbox};

/// A pack of these sections, whose demo plays one character for 100 ticks and takes these measures.
pub fn pack(sections: &str, measures: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    let demo = format!(r#"(characters: [(name: "Ada")], measures: {{{measures}}}, steps: [Run(100)])"#);
    sandbox.write("rules/pack.ron", "(base: None)").write("rules/all.ron", format!("({sections})"));
    sandbox.write("rules/scenarios/demo.ron", demo);
    sandbox
}

/// `total` comes to 100 * (rate - drain).
pub fn steady() -> Sandbox {
    let sections = r#"
        values: {"rate": 5, "drain": (value: 0.5, doc: "Lost each tick."), "decoy": 7, "beat": 1},
        attributes: {"total": (of: World), "other": (of: World)},
        rules: {
            "grow": (on: World(every: "beat"), then: [Add("world.total", "rate - drain"), Add("world.other", "decoy")]),
        },"#;
    let measures = r#""total": "world.total", "full": First("world.total >= 400"), "other": "world.other""#;
    pack(sections, measures)
}

/// `total` comes to 100 * odds * prize on average.
pub fn lucky() -> Sandbox {
    let sections = r#"
        values: {"odds": 0.5, "prize": 10},
        attributes: {"total": (of: World)},
        rules: {"draw": (on: World(every: 1), chance: "odds", then: [Add("world.total", "prize")])},"#;
    pack(sections, r#""total": "world.total""#)
}

fn ranked(sandbox: &Sandbox, options: &[&str]) -> Value {
    sandbox.kith(&[&["knobs", "--json", "--measure"], options].concat()).exits(0).json()
}

#[track_caller]
fn knob<'a>(ranking: &'a Value, path: &str) -> &'a Value {
    let knobs = ranking["knobs"].as_array().unwrap();
    knobs.iter().find(|knob| knob["path"] == path).unwrap_or_else(|| panic!("no {path} in {knobs:#?}"))
}

#[track_caller]
pub fn assert_near(number: &Value, expected: f64, slack: f64) {
    assert!((number.as_f64().unwrap() - expected).abs() <= slack, "{number} is not {expected}");
}

#[test]
fn effects_without_dice_are_those_of_the_algebra() {
    let ranking = ranked(&steady(), &["total"]);
    assert_eq!(ranking["knobs"][0]["path"], "values.rate");
    // The period can only double, which halves the total. That is five steps.
    for (path, effect) in [("values.rate", 100.0), ("values.drain.value", -10.0), ("values.beat", -45.0)] {
        assert_near(&knob(&ranking, path)["effect"], effect, 1e-6);
        assert_eq!(knob(&ranking, path)["verdict"], "clear");
    }
    let beat = knob(&ranking, "values.beat");
    assert_eq!(json!([beat["lower"], beat["higher"]["value"], beat["higher"]["change"]]), json!([null, 2, -225]));
    let decoy = knob(&ranking, "values.decoy");
    assert_eq!(json!([decoy["verdict"], decoy["effect"], decoy["lower"]["value"]]), json!(["no_effect", 0, 5]));
    let sizes = ranking["knobs"].as_array().unwrap().iter().map(|knob| knob["effect"].as_f64().unwrap().abs());
    assert!(sizes.rev().is_sorted());
}

#[test]
fn effects_with_dice_are_near_their_expected_values() {
    let ranking = ranked(&lucky(), &["total", "--seeds", "40"]);
    for path in ["values.odds", "values.prize"] {
        let knob = knob(&ranking, path);
        assert_near(&knob["effect"], 100.0, 15.0);
        assert!(knob["interval"][0].as_f64() < knob["interval"][1].as_f64() && knob["verdict"] == "clear", "{knob}");
    }
}

#[test]
fn every_kind_of_number_is_found_and_can_be_set() {
    let sections = r#"
        settings: (day: 10),
        values: {"week": "7 * 10"},
        categories: {"faith": ["sun", "doc"]},
        attributes: {"grit": (min: 0, max: 100, doc: "1 of 2", meta: {"order": 3}), "nerve": (like: "grit")},
        bands: {"curve": [Below(30, 1), Else(4)]},
        tables: {"zeal": (keys: ["faith"], rows: {"doc": 6})},
        scores: {"liking": ()},
        tiers: {"plain": (score: "liking"), "close": (score: "liking", at_least: 10)},
        moods: {"glad": (value: 2, ticks: "week / 2", given_by_game: true)},
        templates: {"talk": (participants: ["a", "b"], blanks: {"warmth": 3}, then: [Add("bond.liking", "warmth")])},
        events: {"chat": (like: "talk")},
        stats: {"sum": (terms: {"label": "curve(self.grit) * 10 + zeal(doc) - 0.5 * zeal(sun)"})},"#;
    let sandbox = pack(sections, r#""sum": "sum(x.sum for x in everyone)""#);
    let ranking = ranked(&sandbox, &["sum", "--seeds", "2"]);
    let mut found: Vec<_> = ranking["knobs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{}={}", it["path"].as_str().unwrap(), it["value"]))
        .collect();
    found.sort();
    let expected = "attributes.grit.default=0 attributes.grit.max=100 attributes.grit.min=0 attributes.nerve.default=0 \
        attributes.nerve.max=100 attributes.nerve.min=0 bands.curve[0][0]=30 bands.curve[0][1]=1 bands.curve[1][0]=4 \
        events.chat.warmth=3 moods.glad.stacks=1 moods.glad.ticks=35 moods.glad.value=2 scores.liking.default=0 \
        stats.sum.terms.label#1=10 stats.sum.terms.label#2=0.5 tables.zeal.default=0 tables.zeal.rows.doc=6 \
        templates.talk.blanks.warmth=3 tiers.close.at_least=10 values.week=70";
    assert_eq!((found.join(" ").as_str(), &ranking["fixed"]), (expected, &json!([])));
    assert_near(&knob(&ranking, "stats.sum.terms.label#1")["effect"], 2.0, 1e-9);
    assert_near(&knob(&ranking, "tables.zeal.default")["effect"], -0.6, 1e-9);

    let set = |setting| sandbox.kith(&["run", "--json", "--set", setting]);
    assert_eq!(set("stats.sum.terms.label#1=-2").exits(0).json()["measures"]["sum"], 4);
    set("stats.sum.terms.label#3=1").exits(1).complains("has no number `#3`");
    set("tiers.close.at_least#1=1").exits(1).complains("is not a formula");
}

#[test]
fn a_default_that_is_written_nowhere_can_be_the_strongest() {
    let sections = r#"
        values: {"bonus": 2},
        attributes: {"zeal": (min: 0, max: 100)},
        stats: {"drive": (value: "self.zeal + bonus")},"#;
    let ranking = ranked(&pack(sections, r#""drive": "mean(x.drive for x in everyone)""#), &["drive"]);
    let zeal = knob(&ranking, "attributes.zeal.default");
    assert_eq!(zeal["effect"], ranking["knobs"][0]["effect"]);
    assert_eq!(json!([zeal["effect"], zeal["written"], zeal["lower"]]), json!([20, false, null]));
}

#[test]
fn a_number_that_shows_on_one_late_seed_is_not_missed() {
    // On its own seed, the two would cancel out if they were always moved together.
    let sections = r#"
        values: {"boon": 1000, "bane": 1000, "crumb": 0.5, "base": 500},
        attributes: {"total": (of: World)},
        rules: {
            "usual": (on: World(every: 100), then: [Add("world.total", "base + crumb")]),
            "rare": (on: World(every: 100), chance: 0.05, then: [Add("world.total", "boon - bane + 2000 * crumb")]),
        },"#;
    let sandbox = pack(sections, r#""total": "world.total""#);
    let is_rare =
        |seed: &u32| sandbox.kith(&["run", "--json", "--seed", &seed.to_string()]).json()["measures"]["total"] != 500.5;
    let rare: Vec<_> = (0..60).filter(is_rare).collect();
    let first = (rare.iter().find(|&&seed| seed >= 9 && !rare.iter().any(|it| (seed - 9..seed).contains(it))).unwrap()
        - 9)
    .to_string();
    let [screened, thorough] = [&[][..], &["--thorough"]]
        .map(|more| ranked(&sandbox, &[&["total", "--seeds", "10", "--seed", &first], more].concat()));
    for path in ["values.boon", "values.bane", "values.crumb"] {
        assert_eq!(knob(&screened, path), knob(&thorough, path));
    }
    let boon = knob(&screened, "values.boon");
    assert_eq!(json!([boon["verdict"], boon["effect"], boon["higher"]["moved"]]), json!(["unclear", 20, 1]));
}

#[test]
fn never_is_a_result() {
    // It takes 400 / 4.5 ticks, which is 89. At a rate of 4 the play is over first.
    let sandbox = steady();
    let rate = knob(&ranked(&sandbox, &["full"]), "values.rate").clone();
    assert_eq!(
        json!([rate["lower"]["change"], rate["lower"]["unpaired"], rate["higher"]["change"]]),
        json!([11, 20, -16])
    );
    sandbox.kith(&["knobs", "--measure", "full"]).exits(0).prints("Never counts as 100");
    sandbox
        .kith(&["knobs", "--measure", "full", "--set", "values.rate=1"])
        .exits(0)
        .prints("`full` is never. No effect");
}

#[test]
fn the_text_tells_the_kinds_of_effect_apart() {
    insta::assert_snapshot!(steady().kith(&["knobs", "--measure", "total"]).exits(0).stdout.replace('\\', "/"));
    pack("", r#""one": "1""#).kith(&["knobs", "--measure", "one"]).exits(0).prints("no number that can be moved");
    let pinned = pack(r#"attributes: {"a": (min: 3, max: 3, default: 3)}"#, r#""one": "1""#);
    pinned.kith(&["knobs", "--measure", "one", "--seeds", "1"]).exits(0).prints("attributes.a.default: `default` must");
}

#[test]
fn the_threads_make_no_difference() {
    let sandbox = lucky();
    let tune = ["tune", "--json", "--vary", "values.odds=0..1", "--target", "total=300"];
    for arguments in [&["knobs", "--json", "--measure", "total"][..], &tune] {
        let on = |threads| Ran::of(sandbox.command(arguments).env("RAYON_NUM_THREADS", threads)).exits(0).stdout;
        assert_eq!(on("1"), on("5"));
    }
}

#[test]
fn a_recording_stands_in_for_the_scenario() {
    let sandbox = steady();
    sandbox.kith(&["run", "--record", "game.kith"]).exits(0);
    std::fs::remove_dir_all(sandbox.path("rules")).unwrap();
    let ranking = ranked(&sandbox, &["attribute.total.world", "game.kith", "--seeds", "2"]);
    assert_eq!(json!([ranking["knobs"][0]["path"], ranking["knobs"][0]["effect"]]), json!(["values.rate", 100]));

    let tune = ["tune", "game.kith", "--measure", "sum=world.total", "--vary", "rate=1..10", "--target", "sum=750"];
    sandbox.kith(&[&tune[..], &["--out", "tuned"]].concat()).exits(0).prints("from 5 to 8");
    let state = sandbox.kith(&["replay", "game.kith", "--mod", "tuned", "--json"]).exits(0).json();
    assert_eq!(state["world"]["attributes"]["total"], 750);
}

#[test]
fn bad_input_is_named() {
    let sandbox = steady();
    sandbox.kith(&["knobs"]).exits(2).complains("--measure");
    sandbox.kith(&["knobs", "--measure", "total", "--measure", "full"]).exits(2).complains("multiple times");
    sandbox.kith(&["knobs", "--measure", "totl"]).exits(1).complains("did you mean `total`?");
    sandbox.kith(&["knobs", "--measure", "total", "--step", "0"]).exits(2).complains("from 1 to 100");
}
