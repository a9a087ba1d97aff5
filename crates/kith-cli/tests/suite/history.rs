//! Sampling a play over time.

use kith::{Loader, Pack};
use kith_lab::measure::{Measure, MeasureKind, Timeline, differences};
use kith_lab::{Play, Progress, Rules, ScenarioFile};

use crate::compare::{DOUBLE, PAIR, sandbox};

fn pair(mods: &[&str]) -> Play {
    let sandbox = sandbox(PAIR, DOUBLE);
    let mods = mods.iter().map(|name| Pack::folder(sandbox.path(name)));
    let rules = Rules::load(Loader::new(Pack::folder(sandbox.path("rules"))).with_mods(mods)).unwrap();
    Play::open(ScenarioFile::OnDisk(sandbox.path("s.ron")).read(), rules, None).unwrap()
}

fn history(mut play: Play, ticks: u64) -> Timeline {
    let mut history = Timeline::default();
    while play.ticks_played() < ticks && play.advance().unwrap() != Progress::Done {
        history.record(&play);
    }
    history.finish(&play);
    history
}

#[test]
fn two_histories_differ_where_the_plays_do() {
    let [before, after] = [history(pair(&[]), 7), history(pair(&["m"]), 7)];
    let close = &after.get(&Measure::new(MeasureKind::InTier, "close")).unwrap().values;
    assert_eq!(*close, [0, 0, 0, 0, 0, 2, 2, 2].map(|count| Some(f64::from(count))));
    let found: Vec<_> = differences(&before, &after).iter().map(ToString::to_string).collect();
    assert_eq!(
        found[..5],
        [
            "close: first tick never -> 5",
            "close: median ticks never -> 4",
            "plain: bonds 2 -> 0",
            "close: bonds 0 -> 2",
            "liking: mean 7 -> 14"
        ]
    );
    assert_eq!(differences(&after, &after), []);
}

#[test]
fn an_endless_play_keeps_few_evenly_spaced_samples() {
    let history = history(pair(&[]).lasting(Some(u64::MAX)), 1001);
    let expected: Vec<u64> = (0..=1000).step_by(8).chain([1001]).collect();
    assert_eq!(history.ticks(), expected);
    let applied = &history.get(&Measure::new(MeasureKind::Applied, "company")).unwrap().values;
    assert_eq!(*applied, expected.iter().map(|&tick| Some(2.0 * tick as f64)).collect::<Vec<_>>());
}
