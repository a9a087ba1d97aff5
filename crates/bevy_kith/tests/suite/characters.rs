//! Joining, leaving, and calls by entity.

use crate::game::*;

#[test]
fn a_character_joins_at_once_with_all_it_was_given() {
    let mut game = Game::ready();
    game.pair();
    let character = Character::new("Cy").with("charm", 4.0).with_trait("kind");
    let cy = game.spawn((character, Activity::new("working"), at(1.0, 0.0)));
    let kith = game.kith();
    assert_eq!(game.society().name(kith.id(cy).unwrap()), Ok("Cy"));
    assert_eq!(kith.entity(kith.id(cy).unwrap()), Some(cy));
    assert_eq!(kith.get(cy, "charm").unwrap(), 4.0);
    assert!(kith.has(cy, "kind").unwrap());
    assert_eq!(kith.get(cy, "greeted").unwrap(), 2.0, "a `Spawned` rule sees its place and activity");
}

#[test]
fn early_entities_join_in_order_when_the_rules_have_loaded() {
    let mut game = Game::new(KithPlugin::new(PackSource::folder("rules")), false);
    let names: Vec<String> = (0..20).map(|number| number.to_string()).collect();
    let entities: Vec<Entity> = names.iter().map(|name| game.spawn(Character::new(name))).collect();
    game.world().despawn(entities[0]);
    assert!(matches!(game.kith().get(entities[1], "charm"), Err(KithError::NotReady)));
    assert!(game.next::<RulesLoaded>().report().is_none());
    let society = game.society();
    assert_eq!(society.characters().map(|id| society.name(id).unwrap()).collect::<Vec<_>>(), names[1..]);
}

#[test]
fn despawning_or_removing_the_component_removes_the_character() {
    let mut game = Game::ready();
    let (ada, ben) = game.pair();
    game.world().despawn(ada);
    assert_eq!(game.society().population(), 1);
    game.world().entity_mut(ben).remove::<Character>();
    assert_eq!(game.society().population(), 0);
    assert!(matches!(game.kith().id(ben), Err(KithError::NotACharacter(entity)) if entity == ben));
    game.insert(ben, Character::new("Ben II"));
    game.step(1);
    assert_eq!(game.kith().id(ben).unwrap().to_bits(), 3);
    assert!(game.events(EventKind::Removed).is_empty());
}

#[test]
fn a_second_component_loses_no_state() {
    let mut game = Game::ready();
    let pair = game.pair();
    game.step(2);
    game.insert(pair.0, Character::new("Other"));
    assert_eq!((game.society().population(), game.liking(pair)), (2, 2.0));
    assert_logged_once("is a character already");
}

#[test]
fn one_that_the_rules_remove_is_told_of_and_loses_its_component() {
    let mut game = Game::ready();
    let ada = game.spawn(Character::new("Ada").with_trait("doomed"));
    game.step(1);
    let events: Vec<_> = game.heard::<KithEvent>().iter().map(|it| (it.kind(), it.entities().to_vec())).collect();
    assert_eq!(events, [(EventKind::Fired, vec![Some(ada)]), (EventKind::Removed, vec![Some(ada)])]);
    assert!(!game.has_component(ada));
    assert_eq!(game.society().population(), 0);
}

#[test]
fn a_removed_entity_can_be_a_new_character_before_it_is_told_of() {
    let mut game = Game::ready();
    let (ada, _) = game.pair();
    game.kith_mut().fire("exile", &[ada]).unwrap();
    assert!(game.kith().id(ada).is_err());
    game.insert(ada, Character::new("Heir"));
    game.step(1);
    assert_eq!(game.events(EventKind::Removed), [[Some(ada)]]);
    assert!(game.has_component(ada));
    assert_eq!(game.society().name(game.kith().id(ada).unwrap()), Ok("Heir"));
}

#[test]
fn events_fired_between_ticks_keep_the_entities_of_the_despawned() {
    let mut game = Game::ready();
    let (ada, ben) = game.pair();
    game.kith_mut().fire("gift", &[ada, ben]).unwrap();
    game.world().despawn(ada);
    game.step(0);
    assert_eq!(game.events(EventKind::Fired), [[Some(ada), Some(ben)]]);
    assert_eq!(game.society().now(), 0);
}

#[test]
fn the_society_may_be_changed_directly() {
    let mut game = Game::ready();
    let (ada, ben) = game.pair();
    let [ada_id, ben_id] = [ada, ben].map(|entity| game.kith().id(entity).unwrap());
    let mut kith = game.kith_mut();
    let society = kith.society_mut().unwrap();
    let ghost = society.spawn(kith::Character::new("Ghost")).unwrap();
    society.fire("gift", &[ghost, ada_id]).unwrap();
    society.remove(ben_id).unwrap();
    game.step(1);
    assert_eq!(game.events(EventKind::Fired), [[None, Some(ada)]]);
    assert!(!game.has_component(ben));
    assert_eq!(game.kith().bonds(ada).unwrap().count(), 0);
    let body = game.spawn(Character::existing(ghost));
    assert_eq!(game.kith().bonds(ada).unwrap().map(|(other, _)| other).collect::<Vec<_>>(), [body]);
}

#[test]
fn calls_by_entity_reach_the_society() {
    let mut game = Game::ready();
    let (ada, ben) = game.pair();
    let mut kith = game.kith_mut();
    kith.set((ben, ada), "liking", 1.0).unwrap();
    kith.add((ben, ada), "liking", 0.5).unwrap();
    assert_eq!(kith.fire_with("gift", &[ada, ben], &[("worth", 2.0)]).unwrap().refusal(), None);
    assert_eq!(kith.get((ben, ada), "liking").unwrap(), 3.5);
    assert!(kith.has((ben, ada), "friend").unwrap() && !kith.has((ada, ben), "friend").unwrap());
    assert_eq!(kith.choices(ada, ben).unwrap()[0].event, "gift");
    kith.give(ada, "glad").unwrap();
    assert_eq!(kith.moods(ada).unwrap()[0].name, "glad");
    kith.clear(ada, "glad").unwrap();
    assert!(kith.moods(ada).unwrap().is_empty());
    assert!(kith.fire("gfit", &[ada, ben]).unwrap_err().to_string().contains("did you mean `gift`"));
    assert!(matches!(kith.fire("gift", &[ada, Entity::PLACEHOLDER]), Err(KithError::NotACharacter(_))));
}

#[test]
fn a_bad_character_is_logged_and_joins_when_the_rules_allow() {
    let mut game = Game::ready();
    let ada = game.spawn(Character::new("Ada").with_trait("brave"));
    let ben = game.spawn(Character::new("Ben").with("charm", f64::NAN));
    game.step(3);
    assert_eq!(game.society().population(), 0);
    assert_logged_once("no trait named `brave`");
    assert_logged_once("`charm` must be");

    let brave = Pack::from_files("brave", [("a.ron", r#"(traits: { "brave": () })"#)]);
    game.world().resource_mut::<Packs>().mods.push(brave.into());
    game.next::<RulesLoaded>();
    assert!(game.kith().has(ada, "brave").unwrap());
    assert!(game.kith().id(ben).is_err());
}

#[test]
fn the_activity_follows_its_component() {
    let mut game = Game::ready();
    let ada = game.spawn((Character::new("Ada"), Activity::new("dancing")));
    let doing = |game: &mut Game, activity: Option<&'static str>| {
        activity.into_iter().for_each(|name| game.world().get_mut::<Activity>(ada).unwrap().0 = name.into());
        game.step(1);
        game.society().activity(game.kith().id(ada).unwrap()).unwrap().unwrap().to_owned()
    };
    assert_eq!(doing(&mut game, None), "idle");
    assert_eq!(doing(&mut game, Some("working")), "working");
    assert_eq!(doing(&mut game, Some("dancing")), "working");
    assert_logged_once("no activity named `dancing`");

    let dance = Pack::from_files("dance", [("a.ron", r#"(activities: { "dancing": () })"#)]);
    game.world().resource_mut::<Packs>().mods.push(dance.into());
    game.next::<RulesLoaded>();
    assert_eq!(doing(&mut game, None), "dancing");

    game.world().entity_mut(ada).remove::<Activity>();
    assert_eq!(doing(&mut game, None), "idle");
}
