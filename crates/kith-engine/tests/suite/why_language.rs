//! Explanations of options, tables, relations, absence, entities, standing, tags and choices.

use kith::{Character, CharacterId, Error, ExplanationKind as Kind, Giving, History, Loader, Pack, Ruleset, Society};

use crate::why::{causes, line, run, says};

const REALM: &str = r#"(
    categories: { "faith": ["sun", "moon", "stone"], "item": ["amber", "clay"] },
    entities: { "house": (label: "House") },
    attributes: {
        "faith": (category: "faith", default: "sun"),
        "heirloom": (category: "item"),
        "age": (min: 0, max: 99),
        "reign": (like: "age"),
        "gold": (),
        "renown": (of: Entity("house")),
    },
    tags: { "temper": (keep: 1), "thought": (keep: 2, drops: Weakest), "debt": () },
    traits: { "kind": (tags: ["temper"]), "cruel": (tags: ["temper"]), "shy": () },
    bands: { "late": [At(0.5, 1), At(1, 0)] },
    tables: {
        "tolerance": (keys: ["faith", "faith"], default: -10, same: 5, symmetric: true, rows: { "sun": { "moon": -30 } }),
        "taste": (keys: ["faith", "item"], rows: { "*": { "clay": -20 }, "moon": { "amber": 80, "*": 5 } }),
        "zeal": (keys: ["faith", "faith"], symmetric: true, rows: { "sun": { "*": 2 }, "moon": { "*": 6 } }),
        "chemistry": (keys: [Trait, Trait], symmetric: true, rows: { "kind": { "shy": 20 }, "shy": { "*": -3 }, "cruel": { "*": -30 } }),
    },
    affixes: {
        "parent": (at_most: 2, outlives: true),
        "child": (inverse_of: "parent"),
        "sibling": (path: ["parent", "child"]),
        "cousin": (path: ["parent", "sibling", "child"]),
        "ancestor": (path: ["parent"], repeat: 2),
        "married": (mutual: true, at_most: 1),
        "liege": (at_most: 1),
        "member": (to: "house"),
    },
    scores: {
        "opinion": (
            min: -100, max: 100,
            standing: (terms: { "kin": "if bond.sibling then 20 else 0", "faith": "tolerance(self.faith, other.faith)" }),
            ceiling: "if bond.married then 100 else 80",
            floor: -50,
        ),
    },
    tiers: { "neutral": (score: "opinion"), "friend": (score: "opinion", at_least: 20) },
    moods: {
        "slighted": (value: -6, ticks: 8, stacks: 3, fades: "late", tags: ["thought"]),
        "snubbed": (like: "slighted", value: -2),
    },
    memories: { "favour": (score: "opinion", value: 7, ticks: 30, tags: ["debt"]), "talked": (ticks: 5, tags: ["debt"]) },
    stats: {
        "creed": (category: "faith", value: "if self.shy then stone else self.faith"),
        "wish": (value: "taste(self.faith, self.heirloom)"),
        "fervour": (of: Bond, value: "zeal(self.faith, other.faith)"),
        "spark": (of: Bond, value: "chemistry(self, other)"),
        "owed": (of: Bond, value: "sum(m.value for m in memories(bond))"),
        "luck": (value: "noise(luck, self)"),
        "size": (of: Entity("house"), value: "count(bonds_to(self, member))"),
    },
    events: {
        "convert": (participants: ["priest", "heathen"], then: [Set("heathen.faith", "priest.faith")]),
        "praise": (participants: ["a", "b"], then: [Add("bond.opinion", 50)]),
        "swear": (participants: ["vassal", "lord"], then: [Give("bond.liege")]),
        "disown": (participants: ["a", "b"], then: [Forget("bond")]),
        "sail": (participants: ["who"], then: [Away("who")]),
        "land": (participants: ["who"], absent: true, offered: false, then: [Back("who")]),
        "found": (participants: ["head"], then: [Create("h", "house", [Give("bond(head, h).member"), Set("h.renown", 10)])]),
        "slander": (participants: ["actor", "victim: house"], then: [Add("bond(victim, actor).opinion", -70)]),
    },
    rules: {
        "old_age": (on: Each(every: 10), when: "self.age > 90", then: [Retire("self")]),
        "inherit": (on: Retiring, then: [
            Pick(one: "heir in bonds_of(self, child)", highest: "heir.age", then: [Add("heir.gold", "self.gold")]),
        ]),
        "tribute": (on: Pairs(every: 100, among: "bonds_of(self, liege)"), then: [Add("other.gold", 1)]),
        "fame": (on: Each(every: 100, of: "house"), then: [Add("self.renown", "self.size")]),
    },
)"#;

fn rules(text: &str, mods: &[&str]) -> Ruleset {
    let pack = Pack::from_files("realm", [("pack.ron", "(base: None)"), ("rules.ron", text)]);
    let mods = mods.iter().map(|text| Pack::from_files("mod", [("a.ron", *text)]));
    Loader::new(pack).with_mods(mods).load().unwrap_or_else(|error| panic!("{error}"))
}

/// Ada, Bo, Cy, Di and Ed, with history on.
fn realm(mods: &[&str]) -> (Society, [CharacterId; 5]) {
    let mut society = Society::new(rules(REALM, mods), 7);
    society.keep_history(History::Everyone);
    let cast = ["Ada", "Bo", "Cy", "Di", "Ed"].map(|name| society.spawn(Character::new(name)).unwrap());
    (society, cast)
}

/// Ada has the children Bo and Cy, who have Di and Ed.
fn family() -> (Society, [CharacterId; 5]) {
    let (mut society, cast @ [ada, bo, cy, di, ed]) = realm(&[]);
    [(bo, ada), (cy, ada), (di, bo), (ed, cy)].into_iter().for_each(|bond| society.give(bond, "parent").unwrap());
    (society, cast)
}

fn headlines(why: &kith::Explanation) -> Vec<String> {
    why.parts().iter().map(kith::Explanation::headline).collect()
}

/// The line of the rules that holds this text.
fn line_of(text: &str) -> u32 {
    1 + REALM.lines().position(|line| line.contains(text)).unwrap() as u32
}

#[test]
fn an_option_shows_by_name_with_what_set_it() {
    let (mut society, [ada, bo, ..]) = realm(&[]);
    society.set_option(ada, "faith", "moon").unwrap();
    society.fire("convert", &[ada, bo]).unwrap();
    let why = society.why(bo, "faith").unwrap();
    assert_eq!((why.option(), why.value(), why.holds()), (Some("moon"), None, None));
    assert!(why.lines().all(|(_, line)| line.value().is_none()), "{why}");
    insta::assert_snapshot!(why);
    assert_eq!(society.why(bo, "heirloom").unwrap().headline(), "heirloom = none");
    assert_eq!(society.why(bo, "creed").unwrap().headline(), "creed = moon");
}

#[test]
fn history_names_the_right_option_after_a_reload_reorders_or_parks_it() {
    let (mut society, [ada, ..]) = realm(&[]);
    society.set_option(ada, "heirloom", "amber").unwrap();
    society.reload(rules(&REALM.replace(r#"["amber", "clay"]"#, r#"["clay", "jet", "amber"]"#), &[]));
    let why = society.why(ada, "heirloom").unwrap();
    assert_eq!(causes(&why), [("the game", 1, 0.0)]);
    says(&why, "none to amber");
    line(&why, "Set heirloom = amber");
    society.reload(rules(&REALM.replace("amber", "jet"), &[]));
    says(&society.why(ada, "heirloom").unwrap(), "latest, by a reload (amber to none");
}

#[test]
fn a_lookup_shows_the_entry_that_gave_it() {
    let (mut society, [ada, bo, ..]) = realm(&[]);
    let cases = [
        ("sun", "moon", "opinion", "tolerance(sun, moon) = -30", "the cell"),
        ("moon", "sun", "opinion", "tolerance(sun, moon) = -30", "the cell, mirrored"),
        ("moon", "moon", "opinion", "tolerance.same = 5", "the options are equal"),
        ("stone", "none", "opinion", "tolerance.default = -10", "no cell fits"),
        ("stone", "sun", "fervour", "zeal(sun, *) = 2", "a wildcard, mirrored"),
        ("sun", "moon", "fervour", "zeal(moon, *) = 6", "the result is the mean of two wildcards"),
        ("stone", "stone", "fervour", "zeal.default = 0", "no cell fits, and the table sets no default"),
    ];
    for (own, other, name, headline, note) in cases {
        society.set_option(ada, "faith", own).unwrap();
        society.set_option(bo, "faith", other).unwrap();
        let why = society.why((ada, bo), name).unwrap();
        let (cell, table) = (line(&why, headline), headline.split(['(', '.']).next().unwrap());
        assert_eq!((cell.kind(), cell.note()), (Kind::Cell, Some(note)));
        assert_eq!(cell.location().unwrap().line, line_of(&format!("\"{table}\": (keys")));
        line(&why, &format!("other.faith = {other}"));
    }
    society.set_option(ada, "heirloom", "clay").unwrap();
    line(&society.why(ada, "wish").unwrap(), "taste(*, clay) = -20");
}

#[test]
fn a_cell_shows_the_mod_that_set_it() {
    let (mut society, [ada, bo, ..]) = realm(&[r#"(tables: { "tolerance": (rows: { "sun": { "moon": -40 } }) })"#]);
    society.set_option(bo, "faith", "moon").unwrap();
    let why = society.why((ada, bo), "opinion").unwrap();
    let cell = line(&why, "tolerance(sun, moon) = -40");
    assert_eq!((&*cell.location().unwrap().pack, headlines(cell)), ("mod", vec!["was -30".to_owned()]));
}

#[test]
fn a_table_of_traits_lists_the_cells_held() {
    let (mut society, [ada, bo, ..]) = realm(&[]);
    says(&society.why((ada, bo), "spark").unwrap(), "no cell's traits are held");
    society.give(ada, "shy").unwrap();
    society.give(bo, "kind").unwrap();
    let why = society.why((ada, bo), "spark").unwrap();
    assert_eq!(headlines(&why), ["chemistry(kind, shy) = 20", "chemistry(shy, *) = -3"]);
    assert_eq!((why.value(), why.parts()[0].note(), why.parts()[1].note()), (Some(17.0), Some("mirrored"), None));
}

#[test]
fn a_derived_affix_shows_its_chain() {
    let (society, [ada, bo, _, di, ed]) = family();
    insta::assert_snapshot!(society.why((di, ed), "cousin").unwrap());
    let why = society.why((di, ada), "ancestor").unwrap();
    assert_eq!(headlines(&why), ["bond(Di, Bo).parent = true", "bond(Bo, Ada).parent = true"]);
    assert_eq!(headlines(&society.why((ada, bo), "child").unwrap()), ["bond(Bo, Ada).parent = true"]);
}

#[test]
fn a_derived_affix_that_fails_shows_where_its_path_leads() {
    let (mut society, [ada, bo, cy, di, _]) = family();
    let eve = society.spawn(Character::new("Eve")).unwrap();
    society.give((ada, eve), "parent").unwrap();
    let questions = [((bo, di), "sibling"), ((eve, cy), "sibling"), ((di, eve), "ancestor"), ((bo, ada), "child")];
    insta::assert_snapshot!(questions.map(|(bond, name)| society.why(bond, name).unwrap().to_string()).join("\n\n"));
}

#[test]
fn a_score_is_stored_plus_memories_plus_each_standing_term() {
    let (mut society, [_, bo, cy, ..]) = family();
    let missing = society.why((bo, cy), "opinion").unwrap();
    assert_eq!(headlines(&missing)[..2], ["+ stored = 0", "+ standing = 25"]);
    says(&missing, "opinion = 25 (tier friend; there is no such bond");
    society.add((bo, cy), "opinion", 70.0).unwrap();
    society.give((bo, cy), "favour").unwrap();
    insta::assert_snapshot!(society.why((bo, cy), "opinion").unwrap());
}

#[test]
fn a_tier_that_lags_behind_its_standing_says_when_it_catches_up() {
    let (mut society, [_, bo, cy, ..]) = family();
    society.add((bo, cy), "opinion", 1.0).unwrap();
    society.set_option(cy, "faith", "moon").unwrap();
    says(&society.why((bo, cy), "friend").unwrap(), "refitted every 10 ticks, next at tick 10");
    run(&mut society, 10);
    says(&society.why((bo, cy), "friend").unwrap(), "entered neutral (at tick 10, by a refit, with opinion at -9)");
}

#[test]
fn a_ceiling_or_floor_shows_what_it_held_back() {
    let (mut society, [ada, bo, ..]) = realm(&[]);
    society.fire("praise", &[ada, bo]).unwrap();
    says(&society.why_not("praise", &[ada, bo]).unwrap(), "held by the ceiling to 80 (from 100)");
    (0..2).for_each(|_| _ = society.fire("praise", &[ada, bo]).unwrap());
    let why = society.why((ada, bo), "opinion").unwrap();
    assert_eq!(causes(&why), [("event praise", 3, 150.0), ("the ceiling", 2, -70.0)]);
    let held = line(&why, "held by the ceiling to 80");
    assert_eq!((held.note(), headlines(held)), (Some("from 130"), vec!["ceiling = 80".to_owned()]));
    society.add((bo, ada), "opinion", -60.0).unwrap();
    assert_eq!(causes(&society.why((bo, ada), "opinion").unwrap()), [("the game", 1, -60.0), ("the floor", 1, 10.0)]);
}

#[test]
fn at_most_says_what_it_took_and_for_what() {
    let (mut society, [ada, bo, cy, ..]) = realm(&[]);
    [bo, cy].into_iter().for_each(|lord| _ = society.fire("swear", &[ada, lord]).unwrap());
    insta::assert_snapshot!(society.why((ada, bo), "liege").unwrap());
    [ada, cy].into_iter().for_each(|spouse| society.give((spouse, bo), "married").unwrap());
    for bond in [(ada, bo), (bo, ada)] {
        says(&society.why(bond, "married").unwrap(), "latest, by married.at_most (ended at tick 0; after the game)");
    }
}

#[test]
fn what_a_lower_at_most_takes_after_a_reload_says_so() {
    let (mut society, [ada, bo, cy, ..]) = family();
    society.give((bo, cy), "parent").unwrap();
    society.reload(rules(REALM, &[r#"(affixes: { "parent": (at_most: 1) })"#]));
    society.tick();
    let why = society.why((bo, ada), "parent").unwrap();
    says(&why, "latest, by parent.at_most (ended at tick 1)");
    assert_eq!(line(&why, "at_most = 1").location().unwrap().pack, "mod");
}

#[test]
fn history_for_one_character_has_what_others_do_to_it_and_its_bonds() {
    let (mut society, [ada, bo, cy, ..]) = realm(&[]);
    society.keep_history(History::Of(vec![bo]));
    society.give((bo, ada), "liege").unwrap();
    society.give((cy, ada), "liege").unwrap();
    society.retire(ada).unwrap();
    says(&society.why((bo, ada), "liege").unwrap(), "latest, by the retirement of Ada");
    says(&society.why((cy, ada), "liege").unwrap(), "its history is not kept");
    says(&society.why(ada, "retired").unwrap(), "its history is not kept");
}

#[test]
fn a_tag_shows_the_members_held_and_what_its_keep_took() {
    let (mut society, [ada, bo, ..]) = realm(&[]);
    says(&society.why(ada, "temper").unwrap(), "temper = false (it has none of kind, cruel)");
    ["kind", "cruel", "slighted", "slighted", "snubbed"].into_iter().for_each(|it| society.give(ada, it).unwrap());
    assert_eq!(headlines(&society.why(ada, "temper").unwrap()), ["cruel", "keep = 1", "kind, by temper.keep"]);
    line(&society.why(ada, "kind").unwrap(), "Give cruel");
    // The weakest went in the pass that gave it.
    assert_eq!(causes(&society.why(ada, "snubbed").unwrap()), [("the game", 1, 0.0), ("thought.keep", 1, 0.0)]);
    society.give(ada, "slighted").unwrap();
    says(&society.why(ada, "slighted").unwrap(), "latest, by thought.keep (lost 1 of 3 copies");
    insta::assert_snapshot!(society.why(ada, "thought").unwrap());
    ["favour", "talked"].into_iter().for_each(|it| society.give((ada, bo), it).unwrap());
    assert_eq!(headlines(&society.why((ada, bo), "debt").unwrap()), ["favour = 7", "talked"]);
    line(&society.why((ada, bo), "owed").unwrap(), "favour = 7");
}

#[test]
fn a_copy_shows_its_own_length_its_curve_and_the_clearing_of_one_about_someone() {
    let (mut society, [ada, bo, cy, ..]) = realm(&[]);
    [bo, cy].into_iter().for_each(|it| society.give_as(ada, "snubbed", Giving::new().about(it).ticks(4)).unwrap());
    run(&mut society, 3);
    society.clear_about(ada, "snubbed", ada).unwrap();
    society.clear_about(ada, "snubbed", bo).unwrap();
    insta::assert_snapshot!(society.why(ada, "snubbed").unwrap());
    run(&mut society, 5);
    says(&society.why(ada, "snubbed").unwrap(), "ran out at tick 4");
}

#[test]
fn an_inherited_field_points_at_the_definition_that_set_it() {
    let (mut society, [ada, ..]) = realm(&[]);
    society.add(ada, "reign", 120.0).unwrap();
    let why = society.why(ada, "reign").unwrap();
    assert_eq!(line(&why, "clamped to 99").location().unwrap().line, line_of(r#""age": ("#));
}

#[test]
fn forget_says_what_it_took_until_the_bond_forms_again() {
    let (mut society, [ada, bo, ..]) = realm(&[]);
    ["praise", "swear"].into_iter().for_each(|event| _ = society.fire(event, &[ada, bo]).unwrap());
    society.tick();
    society.fire("disown", &[ada, bo]).unwrap();
    insta::assert_snapshot!(society.why((ada, bo), "liege").unwrap());
    let why = society.why((ada, bo), "opinion").unwrap();
    assert_eq!(causes(&why), [("event praise", 1, 50.0), ("Forget", 1, -50.0)]);
    society.add((ada, bo), "opinion", 3.0).unwrap();
    assert_eq!(causes(&society.why((ada, bo), "opinion").unwrap()), [("the game", 1, 3.0)]);
    society.forget(ada, bo).unwrap();
    says(&society.why((ada, bo), "opinion").unwrap(), "by Forget: -3 (3 to 0 at tick 1; after the game)");
}

#[test]
fn retiring_says_who_caused_it_and_what_it_took() {
    let (mut society, [ada, bo, cy, di, _]) = family();
    for (id, name, value) in [(ada, "age", 95.0), (ada, "gold", 9.0), (bo, "age", 40.0), (cy, "age", 50.0)] {
        society.set(id, name, value).unwrap();
    }
    society.fire("praise", &[bo, ada]).unwrap();
    society.give((di, ada), "liege").unwrap();
    society.give(ada, "slighted").unwrap();
    run(&mut society, 5);
    society.give(ada, "slighted").unwrap();
    run(&mut society, 5);
    insta::assert_snapshot!(
        [society.why(ada, "retired"), society.why(cy, "gold")].map(|it| it.unwrap().to_string()).join("\n\n")
    );
    let took = "latest, by the retirement of Ada (ended at tick 10; after rule old_age)";
    says(&society.why(ada, "slighted").unwrap(), took);
    says(&society.why((di, ada), "liege").unwrap(), took);
    let why = society.why((bo, ada), "opinion").unwrap();
    assert_eq!(causes(&why), [("event praise", 1, 50.0), ("the retirement of Ada", 1, -50.0)]);
    assert_eq!(causes(&society.why((bo, ada), "parent").unwrap()), [("the game", 1, 0.0)]);
}

#[test]
fn presence_tells_each_coming_and_going() {
    let (mut society, [ada, bo, ..]) = realm(&[]);
    assert_eq!(
        headlines(&society.why(ada, "present").unwrap().parts()[0]),
        ["rule old_age", "event sail", "event land"]
    );
    society.fire("sail", &[ada]).unwrap();
    says(&society.why(ada, "present").unwrap(), "latest, by event sail (present to away at tick 0; with Ada)");
    society.tick();
    society.bring_back(ada).unwrap();
    let why = society.why(ada, "present").unwrap();
    assert_eq!((why.holds(), causes(&why)), (Some(true), vec![("event sail", 1, 0.0), ("the game", 1, 0.0)]));
    society.send_away(bo).unwrap();
    society.retire(bo).unwrap();
    says(&society.why(bo, "retired").unwrap(), "latest, by the game (away to retired at tick 1)");
}

#[test]
fn only_the_fate_that_lands_is_told() {
    let doom = r#"(rules: { "storm": (on: Event("sail"), then: [Retire("who")]) })"#;
    let (mut society, [ada, ..]) = realm(&[doom]);
    society.fire("sail", &[ada]).unwrap();
    let why = society.why(ada, "present").unwrap();
    assert_eq!(causes(&why), [("rule storm", 1, 0.0)]);
    says(&why, "present to retired at tick 0; with Ada; after event sail");
}

#[test]
fn why_not_names_absence_the_wrong_kind_and_what_is_not_offered() {
    let (mut society, [ada, bo, cy, ..]) = realm(&[]);
    let tor = society.spawn(Character::entity("house", "Tor")).unwrap();
    society.give((cy, ada), "liege").unwrap();
    society.send_away(ada).unwrap();
    let questions: [(&str, &[CharacterId]); 11] = [
        ("praise", &[bo, ada]),
        ("land", &[ada]),
        ("slander", &[tor, bo]),
        ("slander", &[bo, tor]),
        ("found", &[bo]),
        ("old_age", &[ada]),
        ("old_age", &[tor]),
        ("fame", &[bo]),
        ("tribute", &[cy, ada]),
        ("tribute", &[bo, cy]),
        ("inherit", &[ada]),
    ];
    insta::assert_snapshot!(
        questions.map(|(name, cast)| society.why_not(name, cast).unwrap().to_string()).join("\n\n")
    );
}

#[test]
fn an_entity_goes_by_its_label_until_it_has_a_name() {
    let (mut society, [ada, ..]) = realm(&[]);
    society.fire("found", &[ada]).unwrap();
    let house = society.entities().next().unwrap();
    says(&society.why((ada, house), "member").unwrap(), &format!("Create house (House {house})"));
    assert_eq!(causes(&society.why(house, "renown").unwrap()), [("event found", 1, 10.0)]);
    society.rename(house, "Tor").unwrap();
    says(&society.why((ada, house), "member").unwrap(), "Create house (Tor)");
    assert_eq!(headlines(&society.why(house, "size").unwrap()), ["Ada"]);
    society.fire("slander", &[ada, house]).unwrap();
    let why = society.why((house, ada), "opinion").unwrap();
    assert_eq!(
        (why.value(), headlines(&why)),
        (Some(-70.0), vec!["moved by".into(), "latest, by event slander: -70".into()])
    );
    says(&society.why(house, "present").unwrap(), "an entity is always present");
    for (id, name) in [(ada, "renown"), (house, "gold"), (house, "temper")] {
        assert!(matches!(society.why(id, name), Err(Error::WrongKind { .. })), "{name}");
    }
}

#[test]
fn noise_says_that_it_is_fixed() {
    let (society, [ada, ..]) = realm(&[]);
    let why = society.why(ada, "luck").unwrap();
    assert_eq!((why.value(), why.note()), (society.get(ada, "luck").ok(), Some("fixed by the seed")));
}

#[test]
fn history_changes_no_result_and_every_sum_adds_up() {
    let play = |history: History| {
        let (mut society, cast) = family();
        society.keep_history(history);
        let mut dice = 1_usize;
        let mut roll = |sides: usize| {
            dice = (dice * 75 + 74) % 65_537;
            dice % sides
        };
        for turn in 0..400 {
            let (a, step) = (roll(5), 1 + roll(4));
            let pair = [cast[a], cast[(a + step) % 5]];
            let event = ["praise", "swear", "convert", "praise", "disown", "sail", "land", "land", "found"][roll(9)];
            society.fire(event, &pair[..if ["sail", "land", "found"].contains(&event) { 1 } else { 2 }]).unwrap();
            _ = society.give(pair[1], ["kind", "cruel", "slighted", "snubbed"][roll(4)]);
            if turn % 150 == 149 {
                society.retire(pair[0]).unwrap();
            }
            society.tick();
            let why = society.why((pair[0], pair[1]), "opinion").unwrap();
            assert!(!why.to_string().contains("not recorded"), "{why}");
            if !causes(&why).is_empty() {
                assert_eq!(why.parts()[0].value(), Some(causes(&why).iter().map(|it| it.2).sum()), "{why}");
            }
        }
        society.save()
    };
    assert_eq!(play(History::Everyone), play(History::Off));
}

#[test]
fn why_not_says_when_a_group_is_too_small_to_fire_for() {
    let rules = rules(
        r#"(
            events: {"trial": (participants: ["who"], group: "judges", smallest_group: 2)},
            rules: {"accuse": (on: Each(every: 1), then: [Fire(event: "trial", with: ["self"], group: "everyone")])},
        )"#,
        &[],
    );
    let mut society = Society::new(rules, 7);
    let [ada, _] = ["Ada", "Bo"].map(|name| society.spawn(Character::new(name)).unwrap());
    let is_too_small = |society: &Society| society.why_not("accuse", &[ada]).unwrap().to_string().contains("too small");
    assert!(is_too_small(&society));
    society.spawn(Character::new("Cy")).unwrap();
    assert!(!is_too_small(&society));
}
