//! Entities, and relations of any kind.

use kith::{Character, Error, EventKind, Expression, Presence, Scope, Society};

use super::{Call, modded, realm, refusal};

#[test]
fn an_entity_has_state_but_is_not_of_the_population() {
    let (mut society, [ada, ..]) = realm();
    assert_eq!((society.entities().count(), society.entities_of("house")), (0, Ok(vec![])));
    let guild = society.spawn(Character::entity("guild", "Weavers")).unwrap();
    let tor =
        society.spawn(Character::entity("house", "Tor").with("renown", 3.0).with_option("creed", "moon")).unwrap();
    assert!(society.entities().eq([guild, tor]) && society.characters().count() == 3 && society.population() == 3);
    assert_eq!(society.entities_of(society.handle("house").unwrap()), Ok(vec![tor]));
    assert_eq!([ada, tor].map(|id| society.entity_kind(id).unwrap()), [None, Some("house")]);
    assert_eq!((society.get(tor, "renown"), society.option(tor, "creed")), (Ok(3.0), Ok(Some("moon"))));
    assert_eq!((society.presence(tor), society.activity(tor)), (Ok(Presence::Present), Ok(None)));

    society.fire("join", &[ada, tor]).unwrap();
    society.set((tor, guild), "regard", 60.0).unwrap();
    assert_eq!((society.get(tor, "size"), society.has((tor, guild), "friend")), (Ok(1.0), Ok(true)));
    let joined = society.drain_events().next().unwrap();
    assert_eq!(joined.story(society.rules(), |id| society.name(id).unwrap()).unwrap(), "Ada joins Tor.");
    society.remove(tor).unwrap();
    assert!(society.entities().eq([guild]) && society.related(ada, "member").unwrap().is_empty());
}

#[test]
fn what_a_rule_creates_goes_by_its_label_until_it_is_named() {
    let (mut society, [ada, ..]) = realm();
    society.fire("found", &[ada]).unwrap();
    let created = society.drain_events().find(|event| event.kind() == EventKind::Created).unwrap();
    let house = created.characters()[0];
    assert_eq!((society.name(house), created.definition(society.rules()).unwrap().label()), (Ok("House"), "House"));
    society.rename(house, "Ash").unwrap();
    let (loaded, _) = Society::load(society.rules().clone(), &society.save()).unwrap();
    assert_eq!((loaded.name(house), loaded.related_to(house, "member")), (Ok("Ash"), Ok(vec![ada])));
}

#[test]
fn the_wrong_kind_is_an_error() {
    let (mut society, [ada, ben, _]) = realm();
    let tor = society.spawn(Character::entity("house", "Tor")).unwrap();
    let guild = society.spawn(Character::entity("guild", "Weavers")).unwrap();
    let mut said = |call: Call<'_>| refusal(&mut society, call);
    assert_eq!(said(&|it| it.give(tor, "rested")), "`rested` needs a character, but #4 is an entity `house`");
    assert_eq!(said(&|it| it.set(ada, "renown", 1.0)), "`renown` needs an entity `house`, but #1 is a character");
    assert_eq!(
        said(&|it| it.get(guild, "size").map(drop)),
        "`size` needs an entity `house`, but #5 is an entity `guild`"
    );
    let joined = said(&|it| it.fire("join", &[ada, ben]).map(drop));
    assert_eq!(joined, "`home` in `join` needs an entity `house`, but #2 is a character");
    let calls: [Call<'_>; 14] = [
        &|it| it.give(tor, "kind"),
        &|it| it.clear(tor, "thought"),
        &|it| it.set(tor, "age", 1.0),
        &|it| it.option(tor, "worships").map(drop),
        &|it| it.give((ada, ben), "member"),
        &|it| it.give((ada, tor), "parent"),
        &|it| it.related(tor, "member").map(drop),
        &|it| it.related_to(ada, "member").map(drop),
        &|it| it.fire("preach", &[ada, tor]).map(drop),
        &|it| it.move_to(tor, (0, 0)),
        &|it| it.set_activity(tor, "working"),
        &|it| it.send_away(tor),
        &|it| it.bring_back(tor),
        &|it| it.retire(tor),
    ];
    calls.into_iter().map(said).for_each(|words| assert!(words.contains(" needs "), "{words}"));
}

#[test]
fn an_entity_is_spawned_with_only_what_its_kind_has() {
    let (mut society, _) = realm();
    let mut said = |start: Character| refusal(&mut society, |it| it.spawn(start));
    let house = || Character::entity("house", "Tor");
    for start in [house().at(0, 0), house().doing("working"), house().with_trait("kind")] {
        assert_eq!(said(start), "`house` is a kind of entity, and has no place, activity or traits");
    }
    assert!(said(Character::entity("hous", "")).ends_with("did you mean `house`?"));
    assert_eq!(said(house().with("age", 1.0)), "`age` is an attribute of characters, not of entities");
    assert_eq!(
        said(Character::new("").with("renown", 1.0)),
        "`renown` is an attribute of an entity, not of characters"
    );
    assert_eq!(
        said(Character::entity("guild", "").with("renown", 1.0)),
        "`renown` is an attribute of another kind of entity"
    );
}

#[test]
fn an_entity_whose_kind_has_gone_keeps_its_id() {
    let (mut society, [ada, ..]) = realm();
    let with_towns = modded(r#"(entities: {"town": ()})"#);
    society.reload(with_towns.clone());
    let town = society.spawn(Character::entity("town", "")).unwrap();
    society.reload(modded("()"));
    assert_eq!(
        (society.entities().count(), society.entity_kind(town), society.name(town)),
        (0, Ok(Some("town")), Ok("town"))
    );
    assert!(society.get(town, "age").is_err() && society.choices(ada, town) == Ok(vec![]));
    society.reload(with_towns);
    assert!(society.entities().eq([town]));
}

#[test]
fn an_expression_can_be_about_entities() {
    let (mut society, [ada, ben, _]) = realm();
    let tor = society.spawn(Character::entity("house", "Tor").with("renown", 3.0)).unwrap();
    let about = |text, kinds: &[_]| Expression::about(society.rules(), text, kinds);
    let renown = about("self.renown", &[Some("house")]).unwrap();
    let toward = about("other.renown + self.age", &[None, Some("house")]).unwrap();
    assert_eq!([renown.scope(), toward.scope()], [Scope::Entity, Scope::Bond]);
    assert!(about("1", &[Some("castle")]).is_err() && about("1", &[None; 3]).is_err());
    assert!(Expression::new(society.rules(), "1", Scope::Entity).is_err());
    society.reload(modded(r#"(entities: {"town": ()})"#));
    assert_eq!([society.evaluate(&renown, tor), society.evaluate(&toward, (ada, tor))], [Ok(3.0), Ok(3.0)]);
    assert!(matches!(society.evaluate(&toward, (ada, ben)), Err(Error::WrongKind { id, .. }) if id == ben));
}

#[test]
fn relations_are_listed_in_either_direction() {
    let (mut society, [ada, ben, cyd]) = realm();
    assert_eq!(society.related(ada, "child"), Ok(vec![]));
    [cyd, ben].into_iter().for_each(|child| society.give((child, ada), "parent").unwrap());
    society.set((cyd, ben), "regard", 30.0).unwrap();
    society.send_away(ben).unwrap();
    assert_eq!(society.related(ada, society.handle("child").unwrap()), Ok(vec![ben, cyd]));
    assert_eq!(society.related_to(ada, "parent"), Ok(vec![ben, cyd]));
    assert_eq!([society.related(cyd, "friend"), society.related_to(ben, "friend")], [Ok(vec![ben]), Ok(vec![cyd])]);
    assert_eq!(society.bond(cyd, ben).unwrap().unwrap().scores().collect::<Vec<_>>(), [("regard", 50.0)]);
    assert!(refusal(&mut society, |it| it.related(ada, "regard")).contains("no affix or tier named `regard`"));
    let derived = "`child` follows from other affixes, so it can't be given or cleared";
    assert_eq!(refusal(&mut society, |it| it.give((ada, ben), "child")), derived);
    assert_eq!(refusal(&mut society, |it| it.clear((ada, ben), "child")), derived);
}

#[test]
fn a_forgotten_bond_is_gone() {
    let (mut society, [ada, ben, _]) = realm();
    society.set((ada, ben), "regard", 10.0).unwrap();
    super::kinds(&mut society);
    (0..2).for_each(|_| society.forget(ada, ben).unwrap());
    assert!(society.bond(ada, ben).unwrap().is_none());
    assert_eq!(super::kinds(&mut society), [EventKind::BondEvicted]);
    assert_eq!(society.forget(ada, ada), Err(Error::RepeatedCharacter(ada)));
}
