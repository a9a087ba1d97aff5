use super::*;

fn ladder(threshold: u32) -> String {
    format!(
        r#"scores: {{"s": ()}}, tiers: {{"mid": (score: "s"), "high": (score: "s", at_least: {threshold})}},
        affixes: {{"f": ()}}, rules: {{"mark": (on: Left("high"), then: [Give("bond.f")])}}"#
    )
}

#[test]
fn a_moved_threshold_moves_tiers_and_tells_the_game_but_runs_no_reaction() {
    let (mut society, [a, b]) = society(&ladder(50));
    society.set((a, b), "s", 55.0).unwrap();
    told(&mut society);
    let report = society.reload(rules(&ladder(60)));
    assert_eq!(report.to_string(), "tiers.high.at_least 50 -> 60; 1 bond entered mid; 1 bond left high");
    assert_eq!(told(&mut society), ["tier_left high 1 2", "tier_entered mid 1 2"]);
    assert!(!society.has((a, b), "f").unwrap());
}

#[test]
fn state_is_parked_while_its_name_is_gone_and_handles_outlive_that() {
    const WITH: &str = r#"attributes: {"x": (default: 1), "y": ()}, moods: {"m": (value: 2)}"#;
    let (mut society, [a]) = society(WITH);
    let x = society.handle("x").unwrap();
    society.set(a, x, 7.0).unwrap();
    society.give(a, "m").unwrap();
    society.reload(rules(r#"attributes: {"new": (default: 3), "y": ()}"#));
    let newcomer = society.spawn(Character::new("")).unwrap();
    run(&mut society, 3);
    assert!(society.get(a, x).is_err() && society.moods(a).unwrap().is_empty());
    assert_eq!(society.get(a, "new").unwrap(), 3.0);
    society.reload(rules(&WITH.replace("value: 2", "value: 5")));
    assert_eq!([a, newcomer].map(|id| society.get(id, x).unwrap()), [7.0, 1.0]);
    assert_eq!(society.moods(a).unwrap()[0].value, 5.0);
}

#[test]
fn a_narrower_range_clamps_and_says_so() {
    let (mut society, [a]) = society(r#"attributes: {"x": (max: 10)}"#);
    society.set(a, "x", 9.0).unwrap();
    let report = society.reload(rules(r#"attributes: {"x": (max: 4)}"#));
    assert_eq!(report.to_string(), "attributes.x.max 10 -> 4; 1 value of attributes.x clamped");
    assert_eq!(society.get(a, "x").unwrap(), 4.0);
}

#[test]
fn a_lower_cap_applies_when_the_next_tick_begins() {
    let capped = |keep: u32| format!(r#"settings: (bond_cap: (score: "s", keep: {keep})), scores: {{"s": ()}}"#);
    let (mut society, [a, b, c]) = society(&capped(2));
    [(b, 1.0), (c, -2.0)].into_iter().for_each(|(other, value)| society.set((a, other), "s", value).unwrap());
    society.reload(rules(&capped(1)));
    assert_eq!(society.bonds(a).unwrap().len(), 2);
    society.tick();
    assert_eq!(society.bonds(a).unwrap().map(|bond| bond.other()).collect::<Vec<_>>(), [c]);
}
