//! `kith tune`, on packs whose answers are known by algebra.

use std::fs;

use serde_json::{Value, json};

use crate::knobs::{assert_near, lucky, pack, steady};
use crate::support::{Ran, Sandbox};

fn tune(sandbox: &Sandbox, options: &str) -> Ran {
    sandbox.kith(&["tune"].into_iter().chain(options.split(' ')).collect::<Vec<_>>())
}

fn measures(sandbox: &Sandbox, options: &[&str]) -> Value {
    let ran = sandbox.kith(&[&["run", "--json"], options].concat()).exits(0);
    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    ran.json()["measures"].clone()
}

#[test]
fn without_dice_the_answer_is_exact_and_the_mod_gives_it() {
    let sandbox = steady();
    let result = tune(&sandbox, "--vary values.rate=1..10 --target total=675 --out tuned --json").exits(0).json();
    assert_eq!(json!([result["ok"], result["values"]]), json!([true, {"values.rate": 7.25}]));
    assert_eq!(result["varied"]["values.rate"]["intervals"], json!([[7.19, 7.31]]));
    assert_eq!(result["measures"], json!({"total": 675, "full": 60, "other": 700}));
    assert_eq!(measures(&sandbox, &["--mod", "tuned"]), result["measures"]);
    insta::assert_snapshot!(fs::read_to_string(sandbox.path("tuned/tuning.ron")).unwrap().replace('\\', "/"));
}

#[test]
fn the_text_gives_the_interval_and_what_else_moves() {
    let text = tune(&steady(), "--vary values.rate=1..10 --target full=..60").exits(0).stdout;
    insta::assert_snapshot!(text.replace('\\', "/"));
}

#[test]
fn with_dice_the_answer_is_near_the_expected_one_and_holds_on_fresh_seeds() {
    let result = tune(&lucky(), "--vary values.odds=0..1 --target total=800 --json").exits(0).json();
    assert_near(&result["values"]["values.odds"], 0.8, 0.021);
    assert_eq!(result["targets"]["total"]["accepted"], json!([760, 840]));
    assert_near(&result["targets"]["total"]["fresh"]["mean"], 800.0, 40.0);
    let [seeds, fresh] = ["seeds", "fresh_seeds"].map(|key| result[key].as_array().unwrap());
    assert!(fresh.len() == 20 && fresh.iter().all(|seed| !seeds.contains(seed)));
}

#[test]
fn values_that_only_suit_their_seeds_are_no_answer() {
    let sandbox = lucky();
    let options = "--vary values.prize=1..20 --target total=800 --seeds 1 --tolerance 0.5 --out tuned";
    tune(&sandbox, options).exits(1).prints("seeds 0 to 1");
}

#[test]
fn two_targets_are_met_by_two_numbers() {
    let sandbox = steady();
    let options =
        "--vary rate=1..10 --vary decoy=0..20 --target total=250 --target other=1200 --seeds 2 --out tuned --json";
    assert_eq!(tune(&sandbox, options).exits(0).json()["values"], json!({"rate": 3, "decoy": 12}));
    assert_eq!(measures(&sandbox, &["--mod", "tuned"]), json!({"total": 250, "full": null, "other": 1200}));
}

#[test]
fn a_target_out_of_reach_fails_and_writes_nothing() {
    let sandbox = steady();
    let options = "--vary values.rate=1..10 --target total=5000 --seeds 2 --out tuned";
    let ran = tune(&sandbox, options).exits(1).prints("`total` runs from 50 to 950");
    ran.prints("at an end of its range").prints("No mod was written");
    let result = tune(&sandbox, &format!("{options} --json")).exits(1).json();
    assert_eq!(
        json!([result["ok"], result["values"], result["measures"]["total"]]),
        json!([false, {"values.rate": 10}, 950])
    );
    assert!(!sandbox.path("tuned").exists());
}

#[test]
fn a_whole_number_stays_whole_and_its_jump_is_told() {
    let sandbox = steady();
    tune(&sandbox, "--vary values.beat=1..10 --target total=300 --seeds 2")
        .exits(1)
        .prints("Between 1 and 2 of `values.beat`, `total` jumps from 450 to 225.");
    tune(&sandbox, "--vary values.beat=0.5..9.5 --target total=90 --seeds 2").exits(0).prints("from 1 to 5");
    tune(&sandbox, "--vary values.beat=1.2..1.8 --target total=90").exits(1).complains("has no whole number");
}

#[test]
fn never_is_a_result_and_can_be_a_target() {
    let sandbox = steady();
    let result = tune(&sandbox, "--vary values.rate=1..3 --target full=50 --seeds 2 --json").exits(1).json();
    assert_eq!(json!([result["measures"]["full"], result["diagnostics"]]), json!([null, []]));
    tune(&sandbox, "--vary values.rate=1..3 --target full=50 --seeds 2").prints("`full` is always never");
    tune(&sandbox, "--vary values.rate=1..10 --target full=never --seeds 2").exits(0).prints("from 5 to 4");
}

#[test]
fn rules_that_meet_the_target_are_left_alone() {
    let sandbox = steady();
    tune(&sandbox, "--vary values.rate=1..10 --target total=400..500 --out tuned").exits(0).prints("as they are");
    assert_eq!(measures(&sandbox, &["--mod", "tuned"])["total"], 450);
}

#[test]
fn the_mod_reaches_band_rows_defaults_and_numbers_in_formulas() {
    let sections = r#"
        attributes: {"zeal": (min: 0, max: 100)},
        bands: {"curve": (rows: [Below(50, 1), Else(4)], doc: "A step.")},
        stats: {"drive": (value: "self.zeal + 10 * curve(self.zeal)")},"#;
    let sandbox = pack(sections, r#""drive": "mean(x.drive for x in everyone)""#);
    let paths = [("bands.curve[0][1]", 3), ("attributes.zeal.default", 20), ("stats.drive.value#1", 30)];
    for (path, value) in paths {
        let options = format!("--vary {path}=0..40 --target drive=30 --seeds 1 --out {value} --json");
        assert_eq!(tune(&sandbox, &options).exits(0).json()["values"][path], value);
        assert_eq!(measures(&sandbox, &["--mod", &value.to_string()])["drive"], 30);
    }
}

#[test]
fn the_mod_follows_other_mods_and_holds_what_was_set() {
    let sandbox = steady();
    sandbox.write("first/a.ron", r#"(values: {"rate": 2})"#);
    tune(
        &sandbox,
        "--mod first --set values.drain=1 --vary values.rate=1..10 --target total=600 --seeds 1 --out tuned",
    )
    .exits(0)
    .prints("from 2 to 7");
    assert_eq!(measures(&sandbox, &["--mod", "tuned", "--mod", "first"])["total"], 600);
}

#[test]
fn a_mod_is_never_written_over_anything() {
    let sandbox = steady();
    sandbox.write("mine/tuning.ron", "// mine").write("file", "mine");
    for taken in ["mine", "file", "rules"] {
        tune(&sandbox, &format!("--vary rate=1..10 --target total=650 --out {taken}"))
            .exits(1)
            .complains("never overwrites");
    }
    assert_eq!(fs::read_to_string(sandbox.path("mine/tuning.ron")).unwrap(), "// mine");
    tune(&sandbox, "--vary rate=1..10 --target total=650 --out file/within")
        .exits(1)
        .complains("can't write")
        .prints("5 to 7");
}

#[test]
fn a_name_stays_text_in_the_mod_and_on_the_pages() {
    let name = "a\n(<script>\u{1b}";
    let sections = format!(r#"stats: {{"sum": (of: World, terms: {{{:?}: 5}})}}"#, "<script>");
    let sandbox = pack(&sections, &format!(r#"{name:?}: "world.sum""#));
    let target = format!("{name}=8");
    let tune = ["tune", "--vary", "stats.sum.terms.<script>=1..10", "--target", &target, "--out", "tuned"];
    for arguments in [&["knobs", "--measure", name][..], &tune] {
        let printed = sandbox.kith(&[arguments, &["--html", "page.html"]].concat()).exits(0).stdout;
        let page = fs::read_to_string(sandbox.path("page.html")).unwrap();
        assert!(page.contains("terms.&lt;script&gt;") && !page.contains("<script") && page.contains("<svg"), "{page}");
        assert!(!page.contains('\u{1b}') && !printed.contains('\u{1b}'));
    }
    assert_eq!(measures(&sandbox, &["--mod", "tuned"])[name], 8);
}

#[test]
fn bad_input_is_named() {
    let sandbox = steady();
    for (options, status, message) in [
        ("--vary values.rat=1..10 --target total=1", 1, "did you mean `values.rate`?"),
        ("--vary values.rate=1..10 --target totl=1", 1, "did you mean `total`?"),
        ("--vary values.rate=10..1 --target total=1", 2, "the range 10..1 is empty"),
        ("--vary values.rate=1..10 --target total=9..1", 2, "the range `9..1` is empty"),
        ("--vary values.rate=1..10 --target total=soon", 2, "`soon` is not a number"),
        ("--vary values.rate=1..10", 2, "--target"),
        ("--vary values.rate=1..10 --vary rate=2..3 --target total=1", 1, "`values.rate` is varied twice"),
        ("--vary values.rate=1..10 --target total=1 --target total=2", 1, "`total` has two targets"),
        ("--vary values.beat=-9..0 --target total=1", 1, "must be at least 1"),
        ("--vary rules.grow.then=1..2 --target total=1", 1, "is refused"),
    ] {
        tune(&sandbox, options).exits(status).complains(message);
    }
    tune(&sandbox, "--vary values.beat=-3..10 --target total=90 --seeds 1").exits(0).prints("is refused from -3 to 0");
}
