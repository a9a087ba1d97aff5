//! Reloads that change options, kinds of entity, or the type of an attribute or affix.

use kith::{Presence, Subject};

use super::*;

/// Reloads, checks that a save then opens to the same state, and returns what was done to the state.
#[track_caller]
pub fn reload(society: &mut Society, sections: &str) -> Vec<String> {
    let changes = society.reload(rules(sections)).state_changes().iter().map(ToString::to_string).collect();
    let (loaded, _) = Society::load(society.rules().clone(), &society.save()).unwrap();
    assert_eq!(loaded.state_hash(), society.state_hash());
    *society = loaded;
    changes
}

fn faiths(options: &str) -> String {
    format!(
        r#"categories: {{"faith": [{options}]}},
        attributes: {{"faith": (category: "faith"), "oath": (of: Bond, category: "faith"), "church": (of: World, category: "faith")}},
        events: {{
            "convert": (participants: ["a"], parameters: {{"to": (category: "faith")}}, then: [Set("a.faith", "to")]),
            "later": (participants: ["a"], then: [Fire("convert", ["a"], {{"to": "world.church"}}, 2)]),
        }}"#
    )
}

const BOTH: &str = r#""sun", "moon""#;

#[test]
fn reordered_options_keep_their_meaning_in_attributes_and_delayed_events() {
    let (mut society, [a, b]) = society(&faiths(BOTH));
    society.set_option(a, "faith", "sun").unwrap();
    society.set_option((a, b), "oath", "moon").unwrap();
    society.set_option(Subject::World, "church", "moon").unwrap();
    society.fire("later", &[b]).unwrap();
    society.retire(a).unwrap();
    assert_eq!(reload(&mut society, &faiths(r#""moon", "star", "sun""#)), [""; 0]);
    run(&mut society, 2);
    assert_eq!([a, b].map(|id| society.option(id, "faith")), [Ok(Some("sun")), Ok(Some("moon"))]);
    assert_eq!(society.option(Subject::World, "church"), Ok(Some("moon")));
}

#[test]
fn an_option_that_goes_reads_none_and_returns_unless_it_was_written_over() {
    let (mut society, ids @ [kept, away, set, cleared]) = society(&faiths(BOTH));
    ids.into_iter().for_each(|id| society.set_option(id, "faith", "sun").unwrap());
    society.set_option((kept, set), "oath", "sun").unwrap();
    society.send_away(away).unwrap();
    assert_eq!(reload(&mut society, &faiths(r#""moon""#)), ["5 values of categories.faith.sun parked"]);
    assert_eq!(ids.map(|id| society.option(id, "faith")), [const { Ok(None) }; 4]);

    society.set_option(set, "faith", "moon").unwrap();
    society.set_option(cleared, "faith", "none").unwrap();
    run(&mut society, 3);
    reload(&mut society, "");
    run(&mut society, 3);
    assert_eq!(reload(&mut society, &faiths(BOTH))[0], "3 values of categories.faith.sun restored");
    assert_eq!(ids.map(|id| society.option(id, "faith").unwrap()), [Some("sun"), Some("sun"), Some("moon"), None]);
    assert_eq!(society.option((kept, set), "oath"), Ok(Some("sun")));
}

#[test]
fn a_delayed_event_whose_option_has_gone_gets_none() {
    let (mut society, [a]) = society(&faiths(BOTH));
    society.set_option(a, "faith", "moon").unwrap();
    society.set_option(Subject::World, "church", "sun").unwrap();
    society.fire("later", &[a]).unwrap();
    reload(&mut society, &faiths(r#""moon""#));
    run(&mut society, 2);
    assert_eq!(society.option(a, "faith"), Ok(None));
}

#[test]
fn an_option_made_mutual_beats_the_default_whatever_their_order() {
    let oath = |options: &str, mutual: bool| {
        format!(
            r#"categories: {{"faith": [{options}]}},
            attributes: {{"oath": (of: Bond, category: "faith", default: "sun", mutual: {mutual})}}"#
        )
    };
    let (mut society, [a, b]) = society(&oath(BOTH, false));
    let oaths = |society: &Society| [(a, b), (b, a)].map(|it| society.option(it, "oath").unwrap().unwrap().to_owned());
    society.set_option((b, a), "oath", "moon").unwrap();
    assert_eq!(reload(&mut society, &oath(BOTH, true)), ["1 bond made mutual"]);
    reload(&mut society, &oath(r#""moon", "sun""#, true));
    assert_eq!(oaths(&society), ["moon", "moon"]);
    reload(&mut society, &oath(BOTH, false));
    assert_eq!(oaths(&society), ["sun", "moon"]);
    assert!(society.bond(a, b).unwrap().is_none());
}

#[test]
fn an_attribute_that_changes_its_type_or_owner_starts_afresh_and_the_old_one_returns() {
    let with = |fields: &str| {
        format!(
            r#"categories: {{"c": ["p", "q"], "d": ["p", "q"]}}, entities: {{"house": ()}}, attributes: {{"x": ({fields})}}"#
        )
    };
    let (mut society, [a]) = society(&with(r#"category: "c""#));
    let house = society.spawn(Character::entity("house", "")).unwrap();
    society.set_option(a, "x", "q").unwrap();
    assert_eq!(reload(&mut society, &with("default: 7")), ["1 value of attributes.x parked"]);
    assert_eq!(society.get(a, "x"), Ok(7.0));
    society.set(a, "x", 2.0).unwrap();
    reload(&mut society, &with(r#"category: "d""#));
    assert_eq!(society.option(a, "x"), Ok(None));
    reload(&mut society, &with(r#"of: Entity("house"), default: 4"#));
    assert_eq!(society.get(house, "x"), Ok(4.0));
    run(&mut society, 2);
    let changes = reload(&mut society, &with(r#"category: "c""#));
    assert_eq!(changes, ["1 value of attributes.x restored", "1 value of attributes.x parked"]);
    assert_eq!(society.option(a, "x"), Ok(Some("q")));
    reload(&mut society, &with(""));
    assert_eq!(society.get(a, "x"), Ok(2.0));
}

#[test]
fn a_narrower_range_reaches_the_absent_and_entities_and_counts_only_owners() {
    let with = |max: u32| {
        format!(
            r#"entities: {{"house": ()}},
            attributes: {{"x": (max: {max}, default: {max}), "y": (of: Entity("house"), max: {max}, default: {max})}}"#
        )
    };
    let (mut society, [_, away, retired]) = society(&with(9));
    let house = society.spawn(Character::entity("house", "")).unwrap();
    society.send_away(away).unwrap();
    society.retire(retired).unwrap();
    assert_eq!(reload(&mut society, &with(4)), ["3 values of attributes.x clamped", "1 value of attributes.y clamped"]);
    let read = |society: &Society| [society.get(away, "x"), society.get(retired, "x"), society.get(house, "y")];
    assert_eq!(read(&society), [Ok(4.0), Ok(4.0), Ok(4.0)]);
    reload(&mut society, &with(9));
    assert_eq!(read(&society), [Ok(9.0), Ok(9.0), Ok(9.0)]);
}

#[test]
fn a_kind_of_entity_that_goes_is_parked_with_all_that_it_has() {
    const REST: &str = r#"memories: {"met": (ticks: 3, mutual: true)}"#;
    let with = |kinds: &str| {
        format!(
            r#"entities: {{{kinds}}}, attributes: {{"renown": (of: Entity("house"))}},
            affixes: {{"member": (to: "house", outlives: true)}}, {REST}"#
        )
    };
    let (mut society, [a, b]) = society(&with(r#""house": ()"#));
    let house = society.spawn(Character::entity("house", "Ash").with("renown", 5.0)).unwrap();
    [a, b].into_iter().for_each(|id| society.give((id, house), "member").unwrap());
    society.give((a, house), "met").unwrap();
    assert_eq!(
        reload(&mut society, REST),
        [
            "1 value of attributes.renown parked",
            "2 values of affixes.member parked",
            "1 value of entities.house parked"
        ]
    );
    assert_eq!((society.entities().count(), society.population(), society.name(house)), (0, 2, Ok("Ash")));
    society.retire(b).unwrap();
    run(&mut society, 4);
    assert_eq!(reload(&mut society, &with(r#""guild": (), "house": ()"#)).len(), 3);
    assert_eq!((society.entities_of("house"), society.get(house, "renown")), (Ok(vec![house]), Ok(5.0)));
    assert_eq!((society.related_to(house, "member"), society.presence(b)), (Ok(vec![a, b]), Ok(Presence::Retired)));
    assert_eq!([society.has((a, house), "met"), society.has((house, a), "met")], [Ok(false), Ok(false)]);
}

#[test]
fn an_affix_that_becomes_derived_or_changes_its_ends_is_parked() {
    let with = |fields: &str| format!(r#"entities: {{"house": ()}}, affixes: {{"parent": (), "child": ({fields})}}"#);
    for fields in [r#"inverse_of: "parent""#, r#"to: "house""#] {
        let (mut society, [a, b]) = society(&with(""));
        society.give((a, b), "child").unwrap();
        assert_eq!(reload(&mut society, &with(fields)), ["1 value of affixes.child parked"]);
        assert_eq!(society.related(a, "child"), Ok(vec![]));
        run(&mut society, 2);
        assert_eq!(reload(&mut society, &with("")), ["1 value of affixes.child restored"]);
        assert_eq!(society.related(a, "child"), Ok(vec![b]));
    }
}

#[test]
fn a_parked_affix_outlives_only_if_it_did() {
    const AFFIXES: &str = r#"affixes: {"parent": (outlives: true), "sworn": (exempt_from_cap: true)}"#;
    let (mut society, [a, b]) = society(AFFIXES);
    ["parent", "sworn"].into_iter().for_each(|affix| society.give((a, b), affix).unwrap());
    reload(&mut society, "");
    society.retire(b).unwrap();
    assert_eq!(reload(&mut society, AFFIXES), ["1 value of affixes.parent restored"]);
}

#[test]
fn entities_are_removed_once_more_kinds_are_parked_than_the_limit() {
    let (mut society, [a]) = society(r#"scores: {"s": ()}"#);
    let mut ids = Vec::new();
    for round in 0..6 {
        let kinds: Vec<String> = (0..256).map(|kind| format!("kind_{round}_{kind}")).collect();
        let listed: String = kinds.iter().map(|kind| format!(r#""{kind}": (),"#)).collect();
        reload(&mut society, &format!(r#"scores: {{"s": ()}}, entities: {{{listed}}}"#));
        ids.extend(kinds.iter().map(|kind| society.spawn(Character::entity(kind, "")).unwrap()));
        society.set((a, ids[ids.len() - 1]), "s", 1.0).unwrap();
        society.tick();
    }
    assert_eq!(ids.iter().filter(|&&id| society.contains(id)).count(), 1024 + 256);
    assert_eq!(society.bonds(a).unwrap().len(), 5);
}
