//! From transforms to tiles.

use bevy_ecs::entity_disabling::Disabled;

use crate::game::*;

fn walker(game: &mut Game, bundle: impl Bundle) -> Entity {
    game.spawn((Character::new("Ada"), bundle))
}

#[test]
fn positions_round_down_on_either_plane() {
    let mut game = Game::new(KithPlugin::new(pack()).with_tiles(Tiles::xy(16.0)), false);
    game.next::<RulesLoaded>();
    let ada = walker(&mut game, at(0.0, 0.0));
    for (position, tile) in [(15.9, 0), (16.0, 1), (-0.1, -1), (-16.0, -1), (-16.1, -2), (-0.0, 0)] {
        game.insert(ada, Transform::from_xyz(position, 40.0, -40.0));
        game.step(1);
        assert_eq!(game.place(ada), Some(Place::new(tile, 2)), "{position}");
    }
    game.world().insert_resource(Tiles::xz(4.0));
    game.step(1);
    assert_eq!(game.place(ada), Some(Place::new(0, -10)));
}

#[test]
fn a_position_on_no_tile_is_off_the_map_until_it_is_mended() {
    let mut game = Game::ready();
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 2_147_483_648.0, -3e9] {
        let ada = walker(&mut game, at(1.0, 1.0));
        game.insert(ada, at(1.0, bad));
        let ben = walker(&mut game, at(bad, 1.0));
        game.step(3);
        for entity in [ada, ben] {
            assert_eq!(game.place(entity), None, "{bad}");
            assert_logged_once(&format!("entity {entity} is off the map"));
        }
        game.insert(ada, at(-2_147_483_648.0, 1.0));
        game.step(1);
        assert_eq!(game.place(ada), Some(Place::new(i32::MIN, 1)));
    }
}

#[test]
fn a_bad_tile_size_moves_nobody() {
    let mut game = Game::ready();
    let ada = walker(&mut game, at(1.0, 1.0));
    game.insert(ada, at(5.0, 5.0));
    for size in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        game.world().insert_resource(Tiles::xy(size));
        game.step(2);
        assert_eq!(game.place(ada), Some(Place::new(1, 1)));
        assert_logged_once(&format!("but is {size};"));
    }
}

#[test]
fn children_go_with_their_ancestors_in_the_same_step() {
    let mut game = Game::ready();
    let mut turned = at(100.0, 0.0).with_scale([2.0; 3].into());
    turned.rotate_z(std::f32::consts::FRAC_PI_2);
    let ship = game.spawn((turned, Zone(3)));
    let deck = game.spawn((at(5.0, 0.0), ChildOf(ship)));
    let ada = walker(&mut game, (at(0.25, 1.25), ChildOf(deck)));
    assert_eq!(game.place(ada), Some(Place::new(97, 10).in_zone(3)));
    game.insert(ship, at(-50.0, 0.0));
    game.insert(deck, Zone(4));
    game.step(1);
    assert_eq!(game.place(ada), Some(Place::new(-45, 1).in_zone(4)));
    game.insert(ship, OffMap);
    game.step(1);
    assert_eq!(game.place(ada), None);
}

#[test]
fn parents_in_a_circle_hang_nothing() {
    let mut game = Game::ready();
    let (ada, ben) = game.pair();
    game.insert(ada, ChildOf(ben));
    game.insert(ben, ChildOf(ada));
    game.step(1);
    assert_eq!(game.place(ada), None);
}

#[test]
fn zones_and_markers_keep_characters_apart() {
    let mut game = Game::ready();
    let (ada, ben) = game.pair();
    fn apart<C: Component>(game: &mut Game, pair: (Entity, Entity), component: C) {
        let before = game.liking(pair);
        game.insert(pair.1, component);
        game.step(2);
        game.world().entity_mut(pair.1).remove::<C>();
        game.step(1);
        assert_eq!(game.liking(pair), before + 1.0);
    }
    apart(&mut game, (ada, ben), Zone(1));
    apart(&mut game, (ada, ben), OffMap);
    apart(&mut game, (ada, ben), Disabled);
}

#[test]
fn without_a_transform_the_game_places_a_character() {
    let mut game = Game::ready();
    let ada = walker(&mut game, at(1.0, 1.0));
    game.world().entity_mut(ada).remove::<Transform>();
    game.step(1);
    assert_eq!(game.place(ada), None);
    let id = game.kith().id(ada).unwrap();
    game.kith_mut().society_mut().unwrap().move_to(id, (7, 8)).unwrap();
    game.step(2);
    assert_eq!(game.place(ada), Some(Place::new(7, 8)));
}
