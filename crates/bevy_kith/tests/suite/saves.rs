//! Saving, loading, recording and starting over.

use std::fs::{self, File};

use bevy_ecs::system::RunSystemOnce;
use bevy_kith::kith::{CharacterId, Recording};

use crate::game::*;

/// A game whose pair has worked for two ticks, its save, and the pair's ids.
fn saved() -> (Game, (Entity, Entity), Vec<u8>, [CharacterId; 2]) {
    let mut game = Game::ready();
    let pair = game.pair();
    game.step(2);
    let (bytes, ids) = (game.kith().save().unwrap(), [pair.0, pair.1].map(|it| game.kith().id(it).unwrap()));
    (game, pair, bytes, ids)
}

#[test]
fn another_app_goes_on_as_the_saved_one_does() {
    let (mut first, _, bytes, ids) = saved();
    let mut second = Game::ready();
    assert!(second.kith_mut().load(&bytes).unwrap().is_empty());
    let [ben, ada] = [ids[1], ids[0]].map(|id| second.spawn((Character::existing(id), at(0.0, 0.0))));
    first.step(3);
    second.step(3);
    assert_eq!(second.society().state_hash(), first.society().state_hash());
    assert_eq!(second.liking((ada, ben)), 5.0);
    assert_eq!(second.events(EventKind::TierEntered), [[Some(ada), Some(ben)], [Some(ben), Some(ada)]]);
}

#[test]
fn old_entities_may_be_despawned_reused_or_left_after_a_load() {
    let (mut game, (ada, ben), bytes, ids) = saved();
    let late = game.spawn(Character::new("Late"));
    game.step(5);
    let load = move |mut kith: ResMut<Kith>, mut commands: Commands| {
        commands.entity(ada).despawn();
        kith.load(&bytes).unwrap();
        commands.entity(ben).insert(Character::existing(ids[1]));
        commands.spawn(Character::existing(ids[0])).id()
    };
    let ada = game.world().run_system_once(load).unwrap();
    game.step(0);
    assert_eq!((game.society().population(), game.liking((ada, ben))), (2, 2.0));
    assert!(game.has_component(ben) && !game.has_component(late));
}

#[test]
fn what_fitting_a_save_to_other_rules_raises_has_the_new_entities() {
    let (_, _, bytes, ids) = saved();
    let easy = Pack::from_files("easy", [("a.ron", r#"(tiers: { "friend": (at_least: 1) })"#)]);
    let mut game = Game::new(KithPlugin::new(pack()).with_mod(easy), false);
    game.next::<RulesLoaded>();
    assert!(!game.kith_mut().load(&bytes).unwrap().is_empty());
    let [ada, ben] = ids.map(|id| Some(game.spawn(Character::existing(id))));
    game.step(0);
    assert_eq!(game.events(EventKind::TierEntered), [[ada, ben], [ben, ada]]);
}

#[test]
fn bad_saves_and_claims_change_nothing() {
    let (mut game, pair, bytes, ids) = saved();
    assert!(matches!(game.kith_mut().load(&bytes[..bytes.len() / 2]), Err(KithError::Save(_))));
    for id in [ids[0], CharacterId::from_bits(99)] {
        let claimant = game.spawn(Character::existing(id));
        assert_logged_once(&format!("entity {claimant} can't join"));
        game.world().despawn(claimant);
    }
    assert_eq!(game.liking(pair), 2.0);
    let mut early = Game::new(KithPlugin::new(pack()), false);
    assert!(matches!(early.kith_mut().load(&bytes), Err(KithError::NotReady)));
}

#[test]
fn a_restart_empties_the_society() {
    let (mut game, (ada, ben), ..) = saved();
    game.kith_mut().fire("gift", &[ada, ben]).unwrap();
    game.kith_mut().restart(9);
    let fresh = game.pair();
    game.world().despawn(ada);
    game.step(1);
    assert_eq!((game.society().seed(), game.society().now(), game.liking(fresh)), (9, 1, 1.0));
    assert_eq!(game.events(EventKind::Fired), [[Some(ada), Some(ben)]]);
    assert!(!game.has_component(ben));
}

#[test]
fn a_stream_keeps_up_with_each_frame_and_starts_anew_after_a_load() {
    let (mut game, (ada, ben), bytes, _) = saved();
    let path = game.path("game.kith");
    let start = |game: &mut Game| game.kith_mut().society_mut().unwrap().stream_recording(File::create(&path).unwrap());
    let assert_replays = |game: &Game, ticks, is_cut_short| {
        let recording = Recording::from_bytes(&fs::read(&path).unwrap()).unwrap();
        let (mut society, mut replay) = recording.replay().unwrap();
        replay.finish(&mut society);
        assert_eq!((recording.ticks(), recording.is_cut_short()), (ticks, is_cut_short));
        assert_eq!(society.state_hash(), game.society().state_hash());
    };
    start(&mut game);
    game.step(3);
    assert_replays(&game, 3, true);

    // The game is paused: this frame has no tick.
    game.insert(ada, at(5.0, 0.0));
    game.world().despawn(ben);
    game.spawn(Character::new("Late"));
    game.step(0);
    assert_replays(&game, 3, true);

    game.kith_mut().load(&bytes).unwrap();
    start(&mut game);
    game.step(1);
    game.kith_mut().society_mut().unwrap().stop_recording();
    assert_replays(&game, 1, false);
}
