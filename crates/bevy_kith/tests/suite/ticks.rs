//! When the society ticks, and what comes of it.

use crate::game::*;

#[test]
fn the_pace_counts_fixed_steps_and_pauses() {
    let mut game = Game::new(KithPlugin::new(pack()).with_pace(Pace::every(3)), false);
    game.next::<RulesLoaded>();
    let mut now_after = |steps, steps_per_tick, paused| {
        let mut pace = game.world().resource_mut::<Pace>();
        (pace.steps_per_tick, pace.paused) = (steps_per_tick, paused);
        game.step(steps);
        game.society().now()
    };
    assert_eq!(now_after(8, 3, false), 2);
    assert_eq!(now_after(5, 3, true), 2);
    assert_eq!(now_after(1, 3, false), 3);
    assert_eq!(now_after(0, 1, false), 3);
    assert_eq!(now_after(4, 0, false), 7);
}

#[test]
fn systems_around_the_sets_lose_no_step() {
    #[derive(Resource, Default)]
    struct Seen(Vec<(u64, u64)>);

    let mut game = Game::ready();
    let (ada, ben) = game.pair();
    game.insert(ben, at(50.0, 0.0));
    let approach = move |mut transforms: Query<&mut Transform>| *transforms.get_mut(ben).unwrap() = at(1.0, 0.0);
    let watch = move |mut events: MessageReader<KithEvent>, kith: Res<Kith>, mut seen: ResMut<Seen>| {
        for event in events.read().filter(|it| it.name() == "friend" && it.entities() == [Some(ada), Some(ben)]) {
            seen.0.push((event.tick(), kith.society().unwrap().now()));
        }
    };
    game.app
        .init_resource::<Seen>()
        .add_systems(FixedUpdate, (approach.before(KithSystems::Sync), watch.after(KithSystems::Publish)));
    game.step(6);
    assert_eq!(game.world().resource::<Seen>().0, [(3, 3)]);
}

#[test]
fn a_built_in_pack_plays_as_it_does_without_bevy() {
    let mut game = Game::new(KithPlugin::new(PackSource::builtin("elves")).with_seed(7), false);
    let mut plain = Society::new(kith::Ruleset::builtin("elves").unwrap(), 7);
    let cast = [0, 1, 2, 3, 4, 5].map(|x| {
        let elf = kith::Character::new("Elf").with("social", f64::from(x) / 5.0);
        let entity = game.spawn((Character::from(elf.clone()), Activity::new("working"), at(0.0, 0.0)));
        (entity, plain.spawn(elf.at(0, 0).doing("working")).unwrap())
    });
    game.next::<RulesLoaded>();
    for round in 0..40 {
        for (number, (entity, id)) in (0..).zip(cast) {
            let x = round * number % 7 - 3;
            game.insert(entity, at(x as f32, 0.0));
            _ = plain.move_to(id, (x, 0));
        }
        game.step(10);
        (0..10).for_each(|_| plain.tick());
    }
    let events: Vec<kith::Event> = game.heard::<KithEvent>().iter().map(|event| (**event).clone()).collect();
    assert!(events.len() > 10);
    assert_eq!(events, plain.drain_events().collect::<Vec<_>>());
    assert_eq!(game.society().state_hash(), plain.state_hash());
}

#[test]
fn a_rule_that_goes_wrong_is_logged() {
    let rule = r#"(rules: { "odd": (on: Each(every: 1), then: [Set("self.greeted", "1 / self.charm")]) })"#;
    let mut game = Game::new(KithPlugin::new(pack()).with_mod(Pack::from_files("odd", [("a.ron", rule)])), false);
    game.pair();
    game.next::<RulesLoaded>();
    game.step(3);
    assert_logged_once("odd/a.ron:1");
}
