//! A save of format 2, which every release must open. It was made from `played`, and is never made anew.

use kith::{Character, CharacterId, EventKind, Giving, Place, Presence, Ruleset, SaveError, Society, Subject};

use super::invariants::{assert_round_trip, assert_sound};
use super::kin::edited;
use super::saves::{assert_forgeries_are_refused_or_sound, forge};
use super::{alone, load};

const SAVE: &[u8] = include_bytes!("../../v2/houses.save.kith");
const RULES: &str = include_str!("../../v2/houses.ron");

/// What the last reload before the save changed.
const EDITS: [[&str; 2]; 5] = [
    [r#"["sun", "moon", "stone"]"#, r#"["moon", "sun"]"#],
    [r#", "guild": ()"#, ""],
    [r#""dues": (of: Entity("guild")),"#, ""],
    ["stacks: 3", "stacks: 1"],
    ["of: Bond,", "of: Bond, mutual: true,"],
];

fn rules(edits: &[[&str; 2]]) -> Ruleset {
    load(&alone(&edited(RULES, edits)))
}

/// It ends with a reload that parks an option and a kind of entity, cuts a stack of moods and makes an attribute mutual.
fn played() -> Society {
    let mut society = Society::new(rules(&[]), 11);
    let mut spawn = |character| society.spawn(character).unwrap();
    let people = [("Ada", 1), ("Bo", 2), ("Cy", 3), ("Di", 4), ("Ed", 5)];
    let [ada, bo, cy, di, ed] = people.map(|(name, x)| spawn(Character::new(name).at(x, 2)));
    let house = spawn(Character::entity("house", "Ash").with("renown", 12.0));
    spawn(Character::entity("guild", "Smiths").with("dues", 7.0));
    let flo = spawn(Character::new("Flo"));
    society.set_zones_open(0, 3, true).unwrap();

    [(ada, ed), (bo, ed), (cy, ada)].into_iter().for_each(|bond| society.give(bond, "parent").unwrap());
    [di, cy].into_iter().for_each(|other| society.give((ada, other), "mentor").unwrap());
    society.give((cy, house), "member").unwrap();
    society.set((cy, ada), "regard", 15.0).unwrap();
    ["wild", "calm"].into_iter().for_each(|name| society.give(ada, name).unwrap());
    for giving in [Giving::new().ticks(20).about(ed), Giving::new(), Giving::new().ticks(40).about(ed).stack()] {
        society.give_as(ada, "grief", giving).unwrap();
    }
    society.give_as((bo, ada), "talked", Giving::new().ticks(9)).unwrap();
    society.set_option((ada, bo), "oath", "moon").unwrap();
    society.set_option((bo, ada), "oath", "stone").unwrap();
    society.set_option(Subject::World, "church", "stone").unwrap();
    society.fire("doubt", &[cy]).unwrap();
    (0..3).for_each(|_| society.tick());
    society.drain_events().for_each(drop);

    society.fire_with_arguments("convert", &[ada], &[("to", "stone")]).unwrap();
    society.fire("banish", &[flo]).unwrap();
    society.send_away(di).unwrap();
    society.retire(ed).unwrap();
    society.reload(rules(&EDITS));
    society
}

#[test]
fn the_same_play_is_saved_whole_today() {
    let society = played();
    assert_sound(&society);
    assert_round_trip(&society);
}

fn opened(edits: &[[&str; 2]]) -> (Society, [CharacterId; 7]) {
    let (society, _) = Society::load(rules(edits), SAVE).unwrap();
    assert_sound(&society);
    assert_round_trip(&society);
    (society, [1, 2, 3, 4, 5, 6, 7].map(CharacterId::from_bits))
}

#[test]
fn under_the_rules_that_it_was_saved_with_nothing_changes() {
    let (society, report) = Society::load(rules(&EDITS), SAVE).unwrap();
    assert!(report.is_empty(), "{report}");
    let [ada, bo] = [1, 2].map(CharacterId::from_bits);
    assert_eq!([society.option(ada, "faith"), society.option((bo, ada), "oath")], [Ok(None), Ok(Some("moon"))]);
    assert_eq!((society.now(), society.entities().count(), society.moods(ada).unwrap().len()), (3, 1, 1));
}

#[test]
fn it_holds_the_absent_entities_and_relations() {
    let (society, [ada, bo, cy, di, ed, house, guild]) = opened(&[]);
    assert_eq!(society.characters().collect::<Vec<_>>(), [ada, bo, cy]);
    assert_eq!([di, ed].map(|id| society.presence(id)), [Ok(Presence::Away), Ok(Presence::Retired)]);
    assert!(society.are_zones_open(3, 0));
    assert_eq!((society.place(di), society.name(ed)), (Ok(Some(Place::new(4, 2))), Ok("Ed")));
    assert_eq!([house, guild].map(|id| society.entity_kind(id)), [Ok(Some("house")), Ok(Some("guild"))]);
    assert_eq!([society.get(house, "renown"), society.get(guild, "dues")], [Ok(12.0), Ok(7.0)]);
    assert_eq!([society.related(ed, "child"), society.related_to(house, "member")], [Ok(vec![ada, bo]), Ok(vec![cy])]);
    assert_eq!((society.get((cy, ada), "regard"), society.has((cy, ada), "dear")), (Ok(45.0), Ok(true)));
}

#[test]
fn what_the_reload_parked_and_displaced_comes_back() {
    let (society, [ada, bo, ..]) = opened(&[]);
    assert_eq!(
        [society.option(ada, "faith"), society.option(Subject::World, "church")],
        [const { Ok(Some("stone")) }; 2]
    );
    assert_eq!([(ada, bo), (bo, ada)].map(|bond| society.option(bond, "oath")), [Ok(Some("moon")), Ok(Some("stone"))]);
    let mut ticks_left: Vec<_> = society.moods(ada).unwrap().iter().map(|copy| copy.ticks_left).collect();
    ticks_left.sort_unstable();
    assert_eq!(ticks_left, [Some(17), Some(37), Some(97)]);
    assert_eq!(society.bond(bo, ada).unwrap().unwrap().memories()[0].ticks_left, Some(6));
}

#[test]
fn it_holds_the_order_of_giving_and_the_options_of_events() {
    let (mut society, [ada, bo, cy, di, ..]) = opened(&[]);
    let events: Vec<_> = society.drain_events().collect();
    let first = |kind| events.iter().find(|event| event.kind() == kind).unwrap();
    assert_eq!(first(EventKind::Fired).options().collect::<Vec<_>>(), [("to", Some("stone"))]);
    assert_eq!(first(EventKind::Removed).removed_name(), Some("Flo"));

    society.give(ada, "sly").unwrap();
    society.give((ada, bo), "mentor").unwrap();
    assert_eq!(["calm", "wild"].map(|name| society.has(ada, name)), [Ok(true), Ok(false)]);
    assert_eq!([cy, di].map(|other| society.has((ada, other), "mentor")), [Ok(true), Ok(false)]);

    assert_eq!(society.option(cy, "faith"), Ok(Some("sun")));
    (0..2).for_each(|_| society.tick());
    assert_eq!(society.option(cy, "faith"), Ok(Some("moon")));
}

#[test]
fn a_forgery_of_it_is_refused_or_else_sound() {
    for edits in [&EDITS[..], &[]] {
        assert_forgeries_are_refused_or_sound(&rules(edits), SAVE, SAVE.len());
    }
}

#[test]
fn a_forgery_that_puts_state_on_the_wrong_type_is_refused() {
    for (old, new, fault) in [
        ("member:::house", "member:::guild", "an affix is on a bond with the wrong ends"),
        ("renown::house:", "renown::guild:", "a number is missing"),
        ("renown::house:", "r:faith:house:", "an attribute holds no option of its category"),
        ("church:faith::", "church:fakes::", "a parked option belongs to nothing"),
    ] {
        let at = SAVE.windows(old.len()).rposition(|text| text == old.as_bytes()).unwrap();
        let forged = forge([&SAVE[..at], new.as_bytes(), &SAVE[at + old.len()..]].concat());
        let refusal = Society::load(rules(&[]), &forged).unwrap_err();
        assert!(matches!(refusal, SaveError::Corrupt(found) if found == fault), "{new}: {refusal}");
    }
}
