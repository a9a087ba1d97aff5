//! `kith test --seeds`

use serde_json::json;

use crate::support::{Ran, Sandbox};

/// It passes on its own seed, and on most others.
const LUCKY: &str = r#"(
    seed: 5,
    characters: [(name: "Ada", attributes: {"energy": Between(0, 100)})],
    steps: [Expect("Ada", "self.energy > 15 * step")],
)"#;

#[test]
fn it_names_the_seeds_on_which_run_fails_and_how_to_play_one_again() {
    let sandbox = Sandbox::new();
    sandbox.write("my test.ron", LUCKY).write("sure.ron", r#"(steps: [Expect(World, "true")])"#);
    let fails = |seed: &u64| sandbox.kith(&["run", "my test.ron", "--seed", &seed.to_string()]).status == 1;
    let failing: Vec<u64> = (5..25).filter(fails).collect();
    assert!((1..10).contains(&failing.len()) && failing[0] > 5, "{failing:?}");

    sandbox.kith(&["test", "my test.ron"]).exits(0);
    let options = ["test", "my test.ron", "sure.ron", "--seeds", "20", "--set", "step=1"];
    let [one, many] = ["1", "5"].map(|threads| Ran::of(sandbox.command(&options).env("RAYON_NUM_THREADS", threads)));
    assert_eq!((&one.stdout, &one.stderr), (&many.stdout, &many.stderr));
    assert_eq!(one.stderr.matches("expectation failed").count(), 1);
    one.exits(1)
        .prints(&format!("It fails on {} of 20 seeds, first on seed {}.", failing.len(), failing[0]))
        .prints(&format!("kith run \"my test.ron\" --seed {} --rules rules --set step=1\n", failing[0]))
        .prints("1 passed, 1 failed; 40 expectations checked, on 20 seeds.");

    let report = sandbox.kith(&[&options[..], &["--json"]].concat()).exits(1).json();
    let seeds = |at: usize| json!([report["scenarios"][at]["seeds"], report["scenarios"][at]["failed_seeds"]]);
    assert_eq!([seeds(0), seeds(1)], [json!([20, failing]), json!([20, []])]);
    sandbox.kith(&["test", "my test.ron", "--seed", &failing[0].to_string()]).exits(1);
}

#[test]
fn a_scenario_that_does_not_fit_fails_once_and_on_no_seed() {
    let sandbox = Sandbox::new();
    sandbox.write("s.ron", LUCKY.replace("self.energy", "self.enrgy"));
    let ran = sandbox.kith(&["test", "s.ron", "--seeds", "3"]).exits(1);
    assert!(ran.stderr.matches("error").count() == 1 && !ran.stdout.contains("It fails on"));
    sandbox.kith(&["test", "s.ron", "--seeds", "0"]).exits(2);
}
