use kith::SavedPack;

use super::*;

const ON: &str = "settings: (spread: true),";

/// A pack in which each of these triggers adds 1 to `self.n`.
fn counting(settings: &str, triggers: &[&str]) -> String {
    format!(r#"{settings} attributes: {{"n": ()}}, scores: {{"s": ()}}, {}"#, counting_rules(triggers, "self.n"))
}

/// For each of the next ticks, those whose `n` it changes.
fn turns(society: &mut Society, ticks: usize) -> Vec<Vec<u64>> {
    let counts =
        |society: &Society| -> Vec<_> { society.characters().map(|id| (id, society.get(id, "n").unwrap())).collect() };
    let turn = |_| {
        let before = counts(society);
        society.tick();
        counts(society).into_iter().filter(|it| !before.contains(it)).map(|(id, _)| id.to_bits()).collect()
    };
    (0..ticks).map(turn).collect()
}

fn loader(sections: &str) -> Loader {
    Loader::new(Pack::from_files("test", [("pack.ron", "(base: None)"), ("rules.ron", &format!("({sections})"))]))
}

#[test]
fn each_character_has_one_turn_in_a_period_with_every_trigger() {
    for trigger in ["Each(4)", "Nearby(4, 1)", "Bonds(4)", r#"Pairs(4, "everyone")"#] {
        let (mut society, ids) = society::<5>(&counting(ON, &[trigger]));
        (0..5).for_each(|at| society.set((ids[at], ids[(at + 1) % 5]), "s", 1.0).unwrap());
        let period = [vec![3], vec![2], vec![1, 5], vec![4]];
        assert_eq!(turns(&mut society, 8), [period.clone(), period].concat(), "{trigger}");
    }
}

#[test]
fn nobody_and_one_character_are_no_special_case() {
    let (mut society, []) = society(&counting(ON, &["Each(3)", "Bonds(1e12)"]));
    run(&mut society, 3);
    society.spawn(Character::new("")).unwrap();
    assert_eq!(turns(&mut society, 3), [vec![], vec![1], vec![]]);
}

#[test]
fn a_rule_overrides_the_setting_and_the_world_keeps_its_ticks() {
    let pack = |settings: &str, field: &str| {
        format!(
            r#"{settings} attributes: {{"n": (), "w": (of: World)}}, rules: {{
                "each": (on: Each(2), {field} then: [Add("self.n", 1)]),
                "world": (on: World(2), then: [Add("world.w", "tick")]),
            }}"#
        )
    };
    for (settings, field, first) in [(ON, "", vec![1]), (ON, "spread: false,", vec![]), ("", "spread: true,", vec![1])]
    {
        let (mut society, _) = society::<2>(&pack(settings, field));
        assert_eq!(turns(&mut society, 4)[0], first, "{settings} {field}");
        assert_eq!(read(&society, Subject::World, "world.w"), 6.0);
    }
}

#[test]
fn rules_whose_periods_divide_each_other_meet_in_order() {
    let (mut society, ids) = society::<130>(
        r#"settings: (spread: true), attributes: {"last": (), "met": ()}, rules: {
            "often": (on: Each(3), then: [Set("self.last", "tick")]),
            "seldom": (on: Each(12), when: "self.last == tick", then: [Add("self.met", 1)]),
        }"#,
    );
    run(&mut society, 24);
    ids.iter().for_each(|&id| assert_true(&society, id, &["self.met == 2"]));
}

#[test]
fn characters_and_entities_that_spawn_in_turn_both_fill_all_ticks() {
    let pack = r#"settings: (spread: true), entities: {"house": ()},
        attributes: {"people": (of: World), "houses": (of: World)}, rules: {
            "people": (on: Each(10), then: [Add("world.people", 1)]),
            "houses": (on: Each(every: 10, of: "house"), then: [Add("world.houses", 1)]),
        }"#;
    let (mut society, []) = society(pack);
    for _ in 0..600 {
        society.spawn(Character::new("")).unwrap();
        society.spawn(Character::entity("house", "")).unwrap();
    }
    let mut totals = [0.0; 2];
    for _ in 0..10 {
        society.tick();
        for (total, name) in totals.iter_mut().zip(["people", "houses"]) {
            let visited = society.get(Subject::World, name).unwrap() - *total;
            assert!((55.0..=65.0).contains(&visited), "{visited} {name}");
            *total += visited;
        }
    }
    assert_eq!(totals, [600.0; 2]);
}

#[test]
fn turns_outlast_removals_absence_saves_and_reloads() {
    let pack = counting(ON, &["Each(7)"]);
    let (mut society, ids) = society::<24>(&pack);
    let mut expected = turns(&mut society, 7);
    let mut check = |society: &mut Society, gone: &[CharacterId]| {
        expected.iter_mut().for_each(|turn| turn.retain(|&id| !gone.iter().any(|it| it.to_bits() == id)));
        assert_eq!(turns(society, 7), expected);
    };
    // One removal leaves a gap, and six more close the gaps.
    for gone in [&ids[2..3], &ids[5..11]] {
        gone.iter().for_each(|&id| society.remove(id).unwrap());
        check(&mut society, gone);
    }
    society.send_away(ids[0]).unwrap();
    run(&mut society, 7);
    society.bring_back(ids[0]).unwrap();
    assert_true(&society, ids[0], &["self.n == 3"]);
    check(&mut society, &[]);
    save_and_load(&mut society);
    check(&mut society, &[]);
    society.reload(rules(&format!(r#"{pack}, traits: {{"new": ()}}"#)));
    check(&mut society, &[]);
}

#[test]
fn once_visits_each_pair_one_time_in_a_period_and_why_not_says_when() {
    let (mut society, ids) = society::<5>(
        r#"settings: (spread: true), scores: {"s": (mutual: true), "at": (mutual: true)},
        rules: {"meet": (on: Nearby(4, 9), once: true, then: [Add("bond.s", 1), Set("bond.at", "tick")])}"#,
    );
    run(&mut society, 5);
    let pairs = ids.iter().flat_map(|&a| ids.map(|b| (a, b))).filter(|(a, b)| a != b);
    let ask = |(a, b)| (a, b, society.get((a, b), "s").unwrap(), society.why_not("meet", &[a, b]).unwrap().tick());
    let before: Vec<_> = pairs.map(ask).collect();
    run(&mut society, 4);
    for (a, b, count, due) in before {
        assert_eq!(society.get((a, b), "s").unwrap(), count + 1.0);
        assert_eq!(Some(society.get((a, b), "at").unwrap() as u64), due);
    }
}

#[test]
fn a_while_is_checked_on_the_characters_turn() {
    for (settings, field, held) in [(ON, "", 1.0), ("", "spread: true", 1.0), (ON, "spread: false", 0.0)] {
        let pack = format!(r#"{settings} moods: {{"m": (value: 1, while: "true", every: 3, {field})}}"#);
        let (mut society, _) = society::<3>(&pack);
        society.tick();
        assert_eq!(read(&society, Subject::World, "count(x in everyone where x.m)"), held);
    }
}

#[test]
fn tiers_are_refitted_on_the_owners_turn_and_why_says_when() {
    let (mut society, ids) = society::<4>(
        r#"settings: (spread: true), attributes: {"w": (of: World)}, scores: {"s": (standing: "world.w", every: 4)},
        tiers: {"low": (score: "s"), "high": (score: "s", at_least: 5)}"#,
    );
    (0..4).for_each(|at| society.set((ids[at], ids[(at + 1) % 4]), "s", 1.0).unwrap());
    society.set(Subject::World, "w", 9.0).unwrap();
    assert!(society.why((ids[1], ids[2]), "high").unwrap().to_string().contains("next at tick 2"));
    for bond in ["3 4", "2 3", "1 2", "4 1"] {
        society.tick();
        assert_eq!(told_of(&mut society, "tier_entered"), [format!("tier_entered high {bond}")]);
    }
}

#[test]
fn the_loader_sets_it_after_the_last_mod_and_is_no_mod_itself() {
    let off = Pack::from_files("off", [("a.ron", "(settings: (spread: false))")]);
    let plain = loader(&counting("", &["Each(2)"])).with_mod(off);
    let spread = plain.clone().spread().load().unwrap();
    assert!(spread.warnings().is_empty());
    assert_eq!(spread.changes_from(&plain.load().unwrap())[0].to_string(), "settings.spread false -> true");
    assert!(spread.dump(None).unwrap().to_string().contains("<Loader::spread>"));
    assert_eq!(spread.fingerprint(), rules(&counting(ON, &["Each(2)"])).fingerprint());
    assert_eq!(spread.fingerprint(), plain.spread().load_skipping_broken().unwrap().0.fingerprint());

    let mut society = Society::new(spread, 1);
    society.start_recording();
    society.spawn(Character::new("")).unwrap();
    assert_eq!(turns(&mut society, 1), [[1]]);
    assert_eq!(SavedPack::read(&society.save()).unwrap().len(), 2);
    let recording = society.stop_recording().unwrap();
    let (mut replayed, mut replay) = recording.replay().unwrap();
    replay.finish(&mut replayed);
    assert_eq!(replayed.state_hash(), society.state_hash());
}

#[test]
fn the_fingerprint_changes_only_if_something_is_spread() {
    let fingerprint = |settings, trigger| rules(&counting(settings, &[trigger])).fingerprint();
    assert_ne!(fingerprint(ON, "Each(2)"), fingerprint("", "Each(2)"));
    assert_eq!(fingerprint(ON, "Each(1)"), fingerprint("", "Each(1)"));
    assert_eq!(fingerprint("settings: (spread: false),", "Each(2)"), fingerprint("", "Each(2)"));
}

#[test]
fn spread_with_nothing_to_spread_gets_a_warning_and_a_number_an_error() {
    let rule = |on| format!(r#"attributes: {{"w": (of: World)}}, rules: {{"r": (on: {on}, spread: true, then: [])}}"#);
    let others = [r#"moods: {"m": (value: 1, spread: true)}"#, r#"scores: {"s": (spread: true)}"#].map(String::from);
    for pack in [rule("World(5)"), rule("Spawned")].into_iter().chain(others) {
        assert!(rules(&pack).warnings().iter().any(|it| it.message() == "`spread` does nothing here"), "{pack}");
    }
    for pack in ["settings: (spread: 1)".to_owned(), rule("Each(5)").replace("true", "5")] {
        assert!(loader(&pack).load().unwrap_err().to_string().contains("`true` or `false`"), "{pack}");
    }
}
