use super::*;

fn values(society: &Society, id: CharacterId) -> Vec<f64> {
    society.moods(id).unwrap().iter().map(|copy| copy.value).collect()
}

#[test]
fn a_timed_mood_is_gone_as_its_last_tick_ends_and_giving_it_again_refreshes_it() {
    let (mut society, [a]) = society(r#"moods: {"m": (value: 4, ticks: 5)}"#);
    society.give(a, "m").unwrap();
    run(&mut society, 2);
    society.give(a, "m").unwrap();
    run(&mut society, 4);
    assert_eq!(
        society.moods(a).unwrap().iter().map(|it| (it.value, it.ticks_left)).collect::<Vec<_>>(),
        [(4.0, Some(1))]
    );
    society.tick();
    assert_eq!(told(&mut society), ["mood_began m 1", "mood_ended m 1"]);
}

#[test]
fn copies_stack_to_a_limit_and_one_about_the_same_character_is_replaced() {
    let (mut society, [a, b]) = society(r#"moods: {"m": (value: 8, stacks: 3, older_worth: 0.5)}"#);
    society.give_with(a, "m", 10.0, Some(b)).unwrap();
    society.give(a, "m").unwrap();
    society.give_with(a, "m", 2.0, Some(b)).unwrap();
    assert_eq!(values(&society, a), [16.0, 4.0]);
    (0..2).for_each(|_| society.give(a, "m").unwrap());
    assert_eq!(values(&society, a), [8.0, 4.0, 4.0]);
}

#[test]
fn a_mood_fades_and_is_scaled_when_read() {
    let (mut society, [a]) = society(
        r#"attributes: {"x": (default: 1)}, moods: {"m": (value: 8, ticks: 4, fades: true, factors: {"f": "self.x"})}"#,
    );
    society.give(a, "m").unwrap();
    society.tick();
    assert_eq!(values(&society, a), [6.0]);
    society.set(a, "x", 0.5).unwrap();
    assert_eq!(values(&society, a), [3.0]);
}

#[test]
fn a_held_mood_begins_once_and_ends_with_its_condition() {
    let (mut society, [a]) = society(r#"moods: {"m": (value: 1, while: "tick >= 2 and tick < 6")}"#);
    run(&mut society, 5);
    assert!(society.has(a, "m").unwrap());
    society.tick();
    assert_eq!(told(&mut society), ["mood_began m 1", "mood_ended m 1"]);
}

#[test]
fn a_memory_moves_the_score_and_its_tier_until_it_has_faded() {
    let (mut society, [a, b]) = society(
        r#"scores: {"s": (min: -10, max: 10)}, tiers: {"mid": (score: "s"), "high": (score: "s", at_least: 7)},
        memories: {"k": (score: "s", value: 8, ticks: 4, fades: true)}"#,
    );
    society.set((a, b), "s", 4.0).unwrap();
    society.give((a, b), "k").unwrap();
    let mut seen = Vec::new();
    for _ in 0..5 {
        seen.push((society.get((a, b), "s").unwrap(), society.has((a, b), "high").unwrap()));
        society.tick();
    }
    assert_eq!(seen, [(10.0, true), (10.0, true), (8.0, true), (6.0, false), (4.0, false)]);
    assert!(!society.has((a, b), "k").unwrap());
}

#[test]
fn a_factor_may_count_the_moods_that_it_scales() {
    let (mut society, [a]) = society(
        r#"moods: {"m": (value: 2, stacks: 3, given_by_game: true, factors: {"crowded": "count(moods(self))"})}"#,
    );
    (0..3).for_each(|_| society.give(a, "m").unwrap());
    assert_eq!(society.moods(a).unwrap()[0].value, 6.0);
}
