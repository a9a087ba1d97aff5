//! Who is near whom: doors, hexagons, and the calls that ask.

use crate::game::*;

/// Two on one tile, in zones 1 and 2.
fn neighbours(game: &mut Game) -> (Entity, Entity) {
    let (ada, ben) = game.pair();
    game.insert(ada, Zone(1));
    game.insert(ben, Zone(2));
    (ada, ben)
}

#[test]
fn zones_are_open_while_any_door_between_them_is() {
    let mut game = Game::ready();
    let (ada, ben) = neighbours(&mut game);
    let near_after_a_step = |game: &mut Game| {
        game.step(1);
        game.kith().nearby(ada, 1.0).unwrap()
    };
    let front = game.spawn(Door { zones: [1, 2], is_open: false });
    assert_eq!(near_after_a_step(&mut game), []);
    let back = game.spawn(Door { zones: [2, 1], is_open: true });
    assert_eq!(near_after_a_step(&mut game), [ben]);
    assert_eq!(game.liking((ada, ben)), 1.0);
    game.world().despawn(back);
    assert_eq!(near_after_a_step(&mut game), []);
    game.insert(front, Door { zones: [1, 2], is_open: true });
    assert_eq!(near_after_a_step(&mut game), [ben]);
    game.insert(front, Door { zones: [1, 3], is_open: true });
    assert_eq!(near_after_a_step(&mut game), []);
}

#[test]
fn doors_rule_a_loaded_society_and_leave_other_zones_alone() {
    let mut game = Game::ready();
    let door = game.spawn(Door { zones: [1, 2], is_open: true });
    game.kith_mut().society_mut().unwrap().set_zones_open(5, 6, true).unwrap();
    game.step(1);
    let save = game.kith().save().unwrap();
    let open = |game: &Game| [(1, 2), (5, 6)].map(|(a, b)| game.society().are_zones_open(a, b));

    game.kith_mut().restart(0);
    game.step(1);
    assert_eq!(open(&game), [true, false]);
    game.insert(door, Door { zones: [1, 2], is_open: false });
    game.kith_mut().load(&save).unwrap();
    game.step(1);
    assert_eq!(open(&game), [false, true]);
}

#[test]
fn a_position_is_in_the_hexagon_whose_centre_is_nearest() {
    let mut game = Game::ready();
    let ada = game.spawn(Character::new("Ada"));
    for (q, r) in [(0, 0), (1, 0), (0, 1), (-3, 2), (40, -75)] {
        // Twelve directions take in each side and corner, and no side is nearer to the centre than 8.
        for (dy, dx) in (0..12_u8).map(|turn| (f32::from(turn) * 30.0).to_radians().sin_cos()) {
            let x = 16.0 * (q as f32 + r as f32 / 2.0) + 7.9 * dx;
            let y = 16.0 * r as f32 * 0.75_f32.sqrt() + 7.9 * dy;
            for (tiles, transform, place) in [
                (Tiles::xy(16.0).pointy_hexagons(), at(x, y), Place::new(q, r)),
                (Tiles::xz(16.0).flat_hexagons(), Transform::from_xyz(y, 99.0, x), Place::new(r, q)),
            ] {
                game.world().insert_resource(tiles);
                game.insert(ada, transform);
                game.step(1);
                assert_eq!(game.place(ada), Some(place));
            }
        }
    }
    game.insert(ada, at(f32::NAN, 0.0));
    game.step(1);
    assert_eq!(game.place(ada), None);
}

#[test]
fn choices_in_reach_come_with_their_entities() {
    let mut game = Game::new(KithPlugin::new(PackSource::builtin("lifesim")), false);
    game.next::<RulesLoaded>();
    let [ada, ben, _far] = [0.0, 1.0, 50.0].map(|x| game.spawn((Character::new("Ada"), at(x, 0.0))));
    let choices = game.kith().choices_nearby(ada, "interaction", 5.0).unwrap();
    assert!(!choices.is_empty() && choices.iter().all(|(target, _)| *target == ben), "{choices:?}");
}

#[test]
fn an_attribute_is_set_for_all_or_for_none() {
    let mut game = Game::ready();
    let (ada, ben) = game.pair();
    let rock = game.spawn(());
    game.kith_mut().set_all("charm", &[(ada, 1.0), (ben, 2.0)]).unwrap();
    assert!(matches!(game.kith_mut().set_all("charm", &[(ada, 9.0), (rock, 9.0)]), Err(KithError::NotACharacter(_))));
    assert_eq!([ada, ben].map(|it| game.kith().get(it, "charm").unwrap()), [1.0, 2.0]);
}
