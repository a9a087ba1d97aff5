//! The components as scenes and inspectors see them.

use std::any::TypeId;

use bevy_reflect::PartialReflect;
use bevy_reflect::structs::DynamicStruct;

use crate::game::*;

/// Spawns an entity from reflected data alone, as a scene does.
fn spawn_reflected<T: Component>(game: &mut Game, value: &dyn PartialReflect) -> Entity {
    let registry = game.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let mut entity = game.world().spawn_empty();
    registry.get_type_data::<ReflectComponent>(TypeId::of::<T>()).unwrap().insert(&mut entity, value, &registry);
    entity.id()
}

#[track_caller]
fn copy<T: Component + PartialReflect + PartialEq + std::fmt::Debug>(game: &mut Game, component: T) -> Entity {
    let entity = spawn_reflected::<T>(game, &*component.to_dynamic().unwrap());
    assert_eq!(game.world().get::<T>(entity), Some(&component));
    entity
}

#[test]
fn every_component_is_registered_and_is_copied_whole() {
    let mut game = Game::ready();
    copy(&mut game, Activity::new("working"));
    copy(&mut game, Zone(3));
    copy(&mut game, OffMap);
    copy(&mut game, Door { zones: [1, 2], is_open: true });
    let start = kith::Character::new("Ada").at(4, 5).in_zone(6).doing("working");
    let ada = copy(&mut game, Character::from(start).with("charm", 7.0).with_trait("kind"));
    assert_eq!(game.kith().get(ada, "charm").unwrap(), 7.0);
    assert!(game.kith().has(ada, "kind").unwrap() && game.kith().has(ada, "working").unwrap());
    assert_eq!(game.place(ada), Some(Place::new(4, 5).in_zone(6)));

    let id = game.kith_mut().society_mut().unwrap().spawn(kith::Character::new("Ben")).unwrap();
    let ben = copy(&mut game, Character::existing(id));
    assert_eq!(game.kith().id(ben).unwrap(), id);
    let registry = game.world().resource::<AppTypeRegistry>().read();
    assert!(registry.contains(TypeId::of::<Tiles>()) && registry.contains(TypeId::of::<Pace>()));
}

#[test]
fn a_scene_may_give_a_character_only_a_name() {
    let mut game = Game::ready();
    let mut fields = DynamicStruct::default();
    fields.insert("name", "Ada".to_owned());
    let ada = spawn_reflected::<Character>(&mut game, &fields);
    assert_eq!(game.society().name(game.kith().id(ada).unwrap()).unwrap(), "Ada");
}
