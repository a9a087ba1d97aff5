use super::*;

#[test]
fn a_pick_of_the_highest_takes_the_best_and_in_a_tie_the_earlier_spawned() {
    let cases: [(&[f64], f64); 5] =
        [(&[], -1.0), (&[0.0], 0.0), (&[-5.0, -2.0, -9.0], 1.0), (&[1.0, 7.0, 7.0], 1.0), (&[1.0, 100.0, 2.0], 2.0)];
    for (ages, picked) in cases {
        let (mut society, []) = society(
            r#"attributes: {"age": (), "place": (), "picked": (of: World)}, rules: {"r": (on: World(every: 1), then: [
                Pick(one: "c in everyone where c.age < 100", highest: "c.age",
                    then: [Set("world.picked", "c.place")], otherwise: [Set("world.picked", -1)])])}"#,
        );
        for (place, &age) in ages.iter().enumerate() {
            society.spawn(Character::new("").with("age", age).with("place", place as f64)).unwrap();
        }
        society.tick();
        assert_eq!(society.get(Subject::World, "picked"), Ok(picked), "{ages:?}");
    }
}

#[test]
fn an_event_that_is_not_offered_is_never_picked_or_listed_but_can_be_fired() {
    for (highest, expected) in [(true, vec!["event good 1 2"]), (false, vec!["event fair 1 2", "event good 1 2"])] {
        let (mut society, [a, b]) = society(&format!(
            r#"templates: {{"t": (participants: ["a", "b"])}}, events: {{
                "fair": (like: "t", weight: 2), "good": (like: "t", weight: 3),
                "shut": (like: "t", weight: 9, requires: {{"never": "false"}}), "reply": (like: "t", weight: 99, offered: false),
                "act": (participants: ["a", "b"], offered: false, hidden: true,
                    then: [PickEvent(from: "t", with: ["a", "b"], highest: {highest})])}}"#
        ));
        (0..40).for_each(|_| fire(&mut society, "act", &[a, b]));
        let mut fired = told(&mut society);
        assert_eq!(fired.len(), 40);
        fired.sort();
        fired.dedup();
        assert_eq!(fired, expected);
        assert_eq!(
            society.choices(a, b).unwrap().iter().map(|it| it.event).collect::<Vec<_>>(),
            ["good", "fair", "shut"]
        );
        fire(&mut society, "reply", &[a, b]);
    }
}

#[test]
fn noise_is_fixed_by_the_seed_the_word_and_the_characters_in_either_order() {
    const STATS: &str =
        r#"stats: {"own": (value: "noise(looks, self)"), "joint": (of: Bond, value: "noise(spark, self, other)")}"#;
    let (mut society, [gone, a, b]) = society(STATS);
    let both = |society: &Society| [society.get(a, "own").unwrap(), society.get((a, b), "joint").unwrap()];
    let before = both(&society);
    society.remove(gone).unwrap();
    run(&mut society, 3);
    save_and_load(&mut society);
    society.reload(rules(&format!(r#"traits: {{"t": ()}}, {STATS}"#)));
    assert_eq!(both(&society), before);
    let conditions =
        ["noise(spark, other, self) == bond.joint", "noise(wit, self) != self.own", "other.own != self.own"];
    assert_true(&society, (a, b), &conditions);

    let mut reseeded = Society::new(rules(STATS), 2);
    let ids: Vec<_> = (0..1000).map(|_| reseeded.spawn(Character::new("")).unwrap()).collect();
    assert!(both(&reseeded).iter().all(|number| !before.contains(number)));
    let own = ids.iter().map(|&id| reseeded.get(id, "own").unwrap()).collect();
    let joint = ids[1..].iter().map(|&id| reseeded.get((ids[0], id), "joint").unwrap()).collect();
    for numbers in [own, joint] as [Vec<f64>; 2] {
        assert!(numbers.iter().all(|number| (0.0..1.0).contains(number)));
        for quarter in [0.0, 1.0, 2.0, 3.0] {
            assert!((190..310).contains(&numbers.iter().filter(|&number| (number * 4.0).floor() == quarter).count()));
        }
    }
}
