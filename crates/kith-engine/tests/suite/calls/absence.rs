//! Going away, coming back and retiring.

use kith::{Character, Error, EventKind, Place, Presence, Society};

use super::{Call, kinds, realm, refusal};

#[test]
fn the_away_leave_the_population_and_keep_their_place() {
    let (mut society, [ada, ben, cyd]) = realm();
    assert_eq!(society.absent().count(), 0);
    (0..2).for_each(|_| society.send_away(ben).unwrap());
    assert_eq!(kinds(&mut society), [EventKind::Away]);
    assert_eq!((society.presence(ben), society.population(), society.contains(ben)), (Ok(Presence::Away), 2, true));
    assert!(society.characters().eq([ada, cyd]) && society.absent().eq([ben]));
    assert_eq!(society.place(ben), Ok(Some(Place::new(1, 0))));

    society.move_all(&[(ada, (5, 5)), (ben, (6, 6))]).unwrap();
    (0..2).for_each(|_| society.bring_back(ben).unwrap());
    assert_eq!(kinds(&mut society), [EventKind::Back]);
    assert_eq!([ada, ben, cyd].map(|id| society.place(id).unwrap().unwrap().x), [5, 6, 2]);
}

#[test]
fn moving_all_who_are_present_moves_nobody_else() {
    let (mut society, [ada, ben, cyd]) = realm();
    society.send_away(ada).unwrap();
    society.move_all(&[(ben, (7, 0)), (cyd, (8, 0))]).unwrap();
    assert_eq!([ada, ben, cyd].map(|id| society.place(id).unwrap().unwrap().x), [0, 7, 8]);
}

#[test]
fn retiring_runs_its_rules_once_and_keeps_kin() {
    let (mut society, [ada, ben, cyd]) = realm();
    [ben, cyd].into_iter().for_each(|child| society.give((child, ada), "parent").unwrap());
    kinds(&mut society);
    (0..2).for_each(|_| society.retire(ada).unwrap());
    assert_eq!(kinds(&mut society), [EventKind::Retired]);
    assert_eq!((society.presence(ada), society.get(ada, "heirs")), (Ok(Presence::Retired), Ok(2.0)));
    assert_eq!((society.name(ada), society.place(ada), society.activity(ada)), (Ok("Ada"), Ok(None), Ok(None)));
    assert_eq!(society.related(ben, "parent"), Ok(vec![ada]));
    assert_eq!(society.has((ben, cyd), "sibling"), Ok(true));

    society.remove(ada).unwrap();
    assert_eq!((society.absent().count(), society.related(ben, "sibling")), (0, Ok(vec![])));
}

#[test]
fn what_the_retired_cant_keep_is_an_error() {
    let (mut society, [ada, ben, _]) = realm();
    society.retire(ada).unwrap();
    let calls: [Call<'_>; 11] = [
        &|it| it.send_away(ada),
        &|it| it.bring_back(ada),
        &|it| it.move_to(ada, (1, 1)),
        &|it| it.move_all(&[(ben, (4, 4)), (ada, (1, 1))]),
        &|it| it.set_activity(ada, "working"),
        &|it| it.give(ada, "rested"),
        &|it| it.give((ben, ada), "liege"),
        &|it| it.give((ada, ben), "owes"),
        &|it| it.set((ben, ada), "regard", 1.0),
        &|it| it.add((ada, ben), "regard", 1.0),
        &|it| it.set_option((ada, ben), "keepsake", "clay"),
    ];
    for call in calls {
        assert_eq!(refusal(&mut society, call), Error::Retired(ada).to_string());
    }
    society.set(ada, "age", 80.0).unwrap();
    society.give(ada, "kind").unwrap();
    society.give((ben, ada), "parent").unwrap();
    society.leave_map(ada).unwrap();
    assert_eq!((society.get(ada, "age"), society.has(ada, "kind")), (Ok(80.0), Ok(true)));
    assert_eq!(society.related(ada, "child"), Ok(vec![ben]));
}

#[test]
fn choices_leave_out_what_isnt_offered_and_close_on_the_absent() {
    let (mut society, [ada, ben, _]) = realm();
    let house = society.spawn(Character::entity("house", "Tor")).unwrap();
    let listed = |society: &Society, target| -> Vec<String> {
        let choices = society.choices(ada, target).unwrap();
        choices.iter().map(|it| format!("{} {}", it.event, it.refusal.unwrap_or("open"))).collect()
    };
    assert_eq!(listed(&society, ben), ["gift open", "preach open", "mourn open"]);
    assert_eq!(listed(&society, house), ["join open"]);
    assert_eq!(society.choices(house, ada), Ok(vec![]));
    society.retire(ben).unwrap();
    assert_eq!(listed(&society, ben), ["mourn open", "gift absent", "preach absent"]);
    assert_eq!(society.fire("preach", &[ada, ben]).unwrap().refusal(), Some("absent"));
}
