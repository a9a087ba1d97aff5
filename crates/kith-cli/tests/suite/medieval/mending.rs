//! Rivals kept apart for a week, then brought together in good activities, can recover.

use super::{DAY, play, share};

const SEEDS: u64 = 12;
const PAIRS: u64 = 4;

/// The share of pairs who, having just fought at `score`, are acquaintances or better after two weeks together.
fn recovered(score: i32, days_apart: u64, good_activities: bool) -> f64 {
    let each_pair = |text: &dyn Fn(u64) -> String| (0..PAIRS).map(text).collect::<String>();
    let rooms = each_pair(&|n| format!("(at: (0, 0), size: (2, 2), zone: {n}),"));
    let characters = each_pair(&|n| {
        let life = format!(r#"routine: "rival", places: {{"room": (at: (0, 0), size: (2, 2), zone: {n})}}"#);
        format!(r#"(name: "A{n}", {life}), (name: "B{n}", {life}),"#)
    });
    let quarrels = each_pair(&|n| {
        format!(r#"SetScore("A{n}", "B{n}", "relationship", {score}), Fire("fight", ["A{n}", "B{n}"]),"#)
    });
    let (reunion, chance) = (days_apart * DAY, u8::from(good_activities));
    let scenario = format!(
        r#"(
        routines: {{"rival": [
            (from: 25, to: 60, at: "room", activity: "working", when: "tick > {reunion}"),
            (from: 60, to: 80, at: "room", activity: "relaxing", when: "tick > {reunion}"),
            (at: Nowhere, activity: "idle"),
        ]}},
        happenings: {{
            "supper": (fire: "shared_meal", on: Daily(65), in: [{rooms}], parameters: {{"quality": 0.8}}, chance: {chance}),
            "games": (fire: "recreation", on: Daily(75), in: [{rooms}], chance: {chance}),
        }},
        characters: [{characters}],
        steps: [{quarrels} Run({reunion}), Run(1400)],
    )"#
    );
    let colonies = play(&scenario, SEEDS);
    share(
        colonies.iter().flat_map(|colony| (0..PAIRS).map(|n| colony.score(&format!("A{n}"), &format!("B{n}")) >= 21.0)),
    )
}

#[test]
fn a_week_apart_and_good_company_mend_all_but_the_deepest_rivalries() {
    let mended = recovered(-60, 7, true);
    let never_apart = recovered(-60, 0, true);
    let no_activities = recovered(-60, 7, false);
    let too_deep = recovered(-85, 7, true);
    println!(
        "mending: {mended:.2}; never apart {never_apart:.2}; no activities {no_activities:.2}; from -85 {too_deep:.2}"
    );

    assert!(mended >= 0.6);
    assert!(never_apart <= mended / 2.0);
    assert!(no_activities <= 0.05);
    assert!(too_deep <= 0.1);
}
