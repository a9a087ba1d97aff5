//! Options, the absent, and the rules' own entities.

use bevy_kith::kith::Presence;

use crate::game::*;

const FAMILIES: &str = r#"(
    categories: { "faith": ["sun", "moon"] },
    entities: { "house": (label: "House") },
    attributes: { "faith": (category: "faith", default: "sun"), "renown": (of: Entity("house")) },
    affixes: { "parent": (outlives: true), "member": (to: "house") },
    events: {
        "convert": (participants: ["who"], parameters: { "to": (category: "faith") }, then: [Set("who.faith", "to")]),
        "found": (participants: ["head"], then: [Create("h", "house", [Give("bond(head, h).member")])]),
        "raze": (participants: ["home: house"], then: [Remove("home")]),
    },
)"#;

fn ready() -> Game {
    let mut game = Game::new(KithPlugin::new(pack()).with_mod(Pack::from_files("kin", [("a.ron", FAMILIES)])), false);
    game.next::<RulesLoaded>();
    game
}

#[test]
fn options_go_by_name() {
    let mut game = ready();
    let ada = game.spawn(Character::new("Ada").with_option("faith", "moon"));
    assert_eq!(game.kith().option(ada, "faith").unwrap(), Some("moon"));
    game.kith_mut().set_option(ada, "faith", "none").unwrap();
    assert_eq!(game.kith().option(ada, "faith").unwrap(), None);
    game.kith_mut().fire_with_arguments("convert", &[ada], &[("to", "sun")]).unwrap();
    assert_eq!(game.kith().option(ada, "faith").unwrap(), Some("sun"));
}

#[test]
fn one_who_is_away_is_near_nobody_whatever_its_transform() {
    let mut game = ready();
    let (ada, ben) = game.pair();
    game.kith_mut().send_away(ben).unwrap();
    game.insert(ben, at(1.0, 0.0));
    game.step(2);
    assert_eq!((game.events(EventKind::Away), game.liking((ada, ben))), (vec![vec![Some(ben)]], 0.0));
    game.kith_mut().bring_back(ben).unwrap();
    game.step(1);
    assert_eq!((game.events(EventKind::Back), game.liking((ada, ben))), (vec![vec![Some(ben)]], 1.0));
}

#[test]
fn the_retired_and_houses_stop_nobody_from_moving() {
    let mut game = ready();
    let (ada, ben) = game.pair();
    let tor =
        game.spawn((Character::entity("house", "Tor").with("renown", 2.0), Activity::new("working"), at(0.0, 0.0)));
    game.kith_mut().retire(ada).unwrap();
    [ada, ben, tor].into_iter().for_each(|entity| game.insert(entity, (at(5.0, 0.0), Activity::new("idle"))));
    game.step(1);
    assert_eq!([ada, ben, tor].map(|entity| game.place(entity)), [None, Some(Place::new(5, 0)), None]);
    assert_eq!(game.events(EventKind::Retired), [[Some(ada)]]);
    assert_eq!((game.kith().presence(ada).unwrap(), game.kith().get(tor, "renown").unwrap()), (Presence::Retired, 2.0));
}

#[test]
fn the_absent_outlast_their_entities() {
    let mut game = ready();
    let (ada, ben) = game.pair();
    let ids = [ada, ben].map(|entity| game.kith().id(entity).unwrap());
    game.kith_mut().give((ben, ada), "parent").unwrap();
    assert_eq!(game.kith().related(ben, "parent").unwrap(), [ada]);
    game.kith_mut().retire(ada).unwrap();
    game.kith_mut().send_away(ben).unwrap();
    [ada, ben].into_iter().for_each(|entity| _ = game.world().despawn(entity));
    game.step(1);
    assert!(game.society().absent().eq(ids));

    let ben = game.spawn(Character::existing(ids[1]));
    game.kith_mut().bring_back(ben).unwrap();
    assert_eq!(game.society().related(ids[1], "parent"), Ok(vec![ids[0]]));
    assert!(game.kith().related(ben, "parent").unwrap().is_empty());
}

#[test]
fn a_house_that_a_rule_creates_is_claimed_and_released() {
    let mut game = ready();
    let (ada, _) = game.pair();
    game.kith_mut().fire("found", &[ada]).unwrap();
    game.step(1);
    let created = game.heard::<KithEvent>().into_iter().find(|event| event.kind() == EventKind::Created).unwrap();
    assert_eq!((created.name(), created.entities()), ("house", &[None][..]));
    let house = game.spawn(Character::existing(created.characters()[0]));
    assert_eq!(game.kith().related_to(house, "member").unwrap(), [ada]);

    game.kith_mut().fire("raze", &[house]).unwrap();
    game.step(1);
    assert_eq!(game.events(EventKind::Removed), [[Some(house)]]);
    assert!(!game.has_component(house));
}
