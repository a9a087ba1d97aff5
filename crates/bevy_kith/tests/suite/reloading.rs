//! Editing real files under a running app.

use std::fs;
use std::time::{Duration, Instant};

use bevy_asset::processor::{AssetProcessor, FileTransactionLogFactory};
use bevy_asset::{AssetMode, AssetPlugin, AssetServer, UntypedAssetLoadFailedEvent};

use crate::game::*;

fn plugin() -> KithPlugin {
    KithPlugin::new(PackSource::folder("rules")).with_mod(PackSource::folder("mod"))
}

/// A pair whose liking has grown to 4, at 2 a tick.
fn running(mut game: Game) -> (Game, (Entity, Entity)) {
    game.write("mod/gain.ron", gain(2));
    let pair = game.pair();
    game.next::<RulesLoaded>();
    game.step(2);
    assert_eq!(game.liking(pair), 4.0);
    (game, pair)
}

#[track_caller]
fn assert_reload(game: &mut Game, report: &str) {
    assert_eq!(game.next::<RulesLoaded>().report().unwrap().to_string(), report);
}

#[test]
fn an_edit_arrives_through_the_file_watcher_and_keeps_the_state() {
    // With no rescan, only Bevy can tell of the edits. Its plugin comes last, to show that the order is free.
    let plugin = plugin().with_rescan(Duration::MAX);
    let (mut game, pair) = running(Game::with(true, |app, assets| _ = app.add_plugins((plugin, assets))));
    let server = game.world().resource::<AssetServer>().clone();
    game.idle(|_| !server.get_path_id("mod/gain.ron").is_some_and(|id| server.is_loaded(id)));
    for (before, after, liking) in [(2, 10, 14.0), (10, 20, 34.0)] {
        game.write("mod/gain.ron", gain(after));
        assert_reload(&mut game, &format!("values.gain {before} -> {after}"));
        game.step(1);
        assert_eq!(game.liking(pair), liking);
    }
    assert_logged_once("reloaded the rules: values.gain 2 -> 10");
    game.write("mod/gain.ron", gain(20));
    game.idle_for(Duration::from_secs(1));
    assert!(game.heard::<RulesLoaded>().is_empty(), "the same bytes give no reload");
}

#[test]
fn an_edit_arrives_through_the_asset_processor_and_no_asset_fails() {
    let imported = tempfile::tempdir().unwrap();
    let mut game = Game::with(true, |app, assets| {
        let processed_file_path = imported.path().join("Default").to_str().unwrap().to_owned();
        let use_asset_processor_override = Some(true);
        let assets =
            AssetPlugin { mode: AssetMode::Processed, processed_file_path, use_asset_processor_override, ..assets };
        app.add_plugins((assets, plugin()));
        let log = FileTransactionLogFactory { file_path: imported.path().join("log") };
        app.world().resource::<AssetProcessor>().data().set_log_factory(Box::new(log)).unwrap();
    });
    hear::<UntypedAssetLoadFailedEvent>(&mut game.app);
    let (mut game, pair) = running(game);
    game.write("mod/gain.ron", gain(10));
    assert_reload(&mut game, "values.gain 2 -> 10");
    game.step(1);
    assert_eq!(game.liking(pair), 14.0);
    assert!(imported.path().join("Default/mod/gain.ron").is_file());
    assert!(game.heard::<UntypedAssetLoadFailedEvent>().is_empty());
}

#[test]
fn files_may_be_renamed_over_removed_and_added() {
    let (mut game, pair) = running(Game::new(plugin(), true));
    game.write("mod/gain.ron.new", gain(3));
    fs::rename(game.path("mod/gain.ron.new"), game.path("mod/gain.ron")).unwrap();
    assert_reload(&mut game, "values.gain 2 -> 3");
    fs::remove_file(game.path("mod/gain.ron")).unwrap();
    assert_reload(&mut game, "values.gain 3 -> 1");
    game.write("mod/other.ron", gain(7));
    assert_reload(&mut game, "values.gain 1 -> 7");
    assert_eq!(game.liking(pair), 4.0);
}

#[test]
fn a_broken_edit_is_logged_and_changes_nothing() {
    let (mut game, pair) = running(Game::new(plugin(), true));
    let before = game.society().state_hash();
    game.write("mod/gain.ron", "(\n  valuse: { \"gain\": 9 })");
    assert!(game.next::<RulesFailed>().diagnostics()[0].help().unwrap().contains("`values`"));
    assert_eq!(game.society().state_hash(), before);
    game.step(1);
    assert_eq!(game.liking(pair), 6.0);
    assert!(game.heard::<RulesLoaded>().is_empty());
    game.write("mod/gain.ron", gain(9));
    assert_reload(&mut game, "values.gain 2 -> 9");
    assert_logged_once("mod/gain.ron:2:3");
}

#[test]
fn a_game_that_starts_broken_starts_when_it_is_mended() {
    let mut game = Game::new(plugin(), true);
    let pair = game.pair();
    assert!(game.next::<RulesFailed>().diagnostics().is_empty(), "the folder is missing");
    game.write("mod/gain.ron", "(values: {");
    assert!(game.next::<RulesFailed>().diagnostics().has_errors());
    game.step(5);
    game.write("mod/gain.ron", "");
    game.idle_for(Duration::from_millis(1500));
    game.write("mod/gain.ron", gain(5));
    assert!(game.next::<RulesLoaded>().report().is_none());
    game.step(1);
    assert_eq!((game.society().now(), game.liking(pair)), (1, 5.0));
}

#[test]
fn a_slow_save_never_parks_state() {
    let (mut game, _) = running(Game::new(plugin().with_rescan(Duration::ZERO), true));
    let text = "// Luck (of the draw).\n(attributes: { \"luck\": (max: 9) })";
    let stages: [&dyn Fn(&Game); 3] = [
        &|game| game.write("rules/luck.ron", ""),
        &|game| game.write("rules/luck.ron", text.lines().next().unwrap()),
        &|game| fs::remove_file(game.path("rules/luck.ron")).unwrap(),
    ];
    game.write("rules/luck.ron", text);
    game.next::<RulesLoaded>();
    let ada = game.spawn(Character::new("Ada").with("luck", 7.0));
    for stage in stages {
        stage(&game);
        let began = Instant::now();
        game.idle(|game| {
            let is_early = began.elapsed() < Duration::from_millis(900);
            assert!(!is_early || game.kith().get(ada, "luck").is_ok());
            is_early
        });
    }
    game.write("rules/luck.ron", text.replace('9', "8"));
    assert_reload(&mut game, "attributes.luck.max 9 -> 8");
    assert_eq!(game.kith().get(ada, "luck").unwrap(), 7.0);
}

#[test]
fn a_file_that_stays_empty_counts_in_the_end() {
    let (mut game, _) = running(Game::new(plugin().with_rescan(Duration::from_millis(20)), false));
    game.write("mod/gain.ron", "// Nothing.");
    assert_reload(&mut game, "values.gain 2 -> 1");
}

#[test]
fn mods_can_be_switched_while_the_game_runs() {
    let (mut game, pair) = running(Game::new(plugin(), false));
    game.write("strict/a.ron", r#"(tiers: { "friend": (at_least: 100) })"#);
    game.heard::<KithEvent>();
    game.world().resource_mut::<Packs>().mods = vec![PackSource::folder("strict")];
    game.next::<RulesLoaded>();
    let left: Vec<_> = game.heard::<KithEvent>().into_iter().filter(|it| it.kind() == EventKind::TierLeft).collect();
    assert_eq!((left.len(), left[0].entities()), (2, &[Some(pair.0), Some(pair.1)][..]));
    game.step(1);
    assert_eq!(game.liking(pair), 5.0);
}
