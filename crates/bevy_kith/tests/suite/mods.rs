//! A mod screen: finding mods, patches, and leaving out the broken ones.

use std::time::Duration;

use bevy_asset::AssetServer;
use bevy_tasks::block_on;

use crate::game::*;

fn plugin(mods: &[&str]) -> KithPlugin {
    let plugin = KithPlugin::new(PackSource::folder("rules")).with_rescan(Duration::from_millis(10));
    mods.iter().fold(plugin, |plugin, name| plugin.with_mod(PackSource::folder(format!("mods/{name}"))))
}

fn loaded_mods(game: &Game) -> Vec<&str> {
    game.society().rules().mods().iter().map(|it| it.name.as_str()).collect()
}

#[test]
fn the_mods_of_a_folder_are_found_with_their_manifests() {
    let mut game = Game::new(plugin(&[]), false);
    game.write("mods/b/Pack.ron", r#"(name: "bee", version: "1.2", meta: {"icon": "b.png"})"#);
    game.write("mods/b/broken.ron", "(");
    game.write("mods/a/lang/de.ftl", "");
    game.write("mods/c/pack.ron", "(version: ");
    game.write("mods/d/with/a/a.ron", "");
    for other in ["mods/art/a.png", "mods/.git/a.ron", "mods/loose.ron"] {
        game.write(other, "");
    }
    let server = game.world().resource::<AssetServer>().clone();
    let found = block_on(PackSource::find_in(r"mods\", &server)).unwrap();
    assert_eq!(found, ["a", "b", "c", "d"].map(|name| PackSource::folder(format!("mods/{name}"))));

    let about = |at: usize| block_on(found[at].manifest(&server));
    assert_eq!(about(0).unwrap().name, "a");
    let bee = about(1).unwrap();
    assert_eq!((found[1].name(), &*bee.name, bee.meta["icon"].text()), ("b", "bee", Some("b.png")));
    assert!(about(2).unwrap_err().to_string().contains("mods/c/pack.ron"));
    assert_eq!(block_on(PackSource::builtin("elves").manifest(&server)).unwrap().name, "elves");

    assert_eq!(block_on(PackSource::find_in("nothing", &server)).unwrap(), []);
    assert!(block_on(PackSource::find_in("../mods", &server)).unwrap_err().to_string().contains("outside"));
}

#[test]
fn a_patch_loads_with_its_mod_and_follows_edits() {
    let mut game = Game::new(plugin(&["a"]), false);
    game.write("mods/a/with/b/gain.ron", gain(7));
    game.write("mods/a/with/.old/gain.ron", "not rules");
    game.write("mods/b/gain.ron", gain(2));
    game.next::<RulesLoaded>();
    let change = |game: &mut Game| game.next::<RulesLoaded>().report().unwrap().to_string();
    game.world().resource_mut::<Packs>().mods.push(PackSource::folder("mods/b"));
    assert_eq!(change(&mut game), "values.gain 1 -> 7");
    game.write("mods/a/with/b/gain.ron", gain(8));
    assert_eq!(change(&mut game), "values.gain 7 -> 8");
}

#[test]
fn a_mod_that_breaks_what_the_game_uses_fails_the_load() {
    let mut game = Game::new(plugin(&["cruel"]).game_uses(["friend"]), false);
    game.write("mods/cruel/a.ron", r#"(tiers: {"friend": (hidden: true)})"#);
    assert!(game.next::<RulesFailed>().to_string().contains("the mod `cruel` hides the tier `friend`"));
    game.world().resource_mut::<Packs>().skip_broken = true;
    assert_eq!(game.next::<RulesLoaded>().skipped()[0].name, "cruel");
}

#[test]
fn broken_mods_are_left_out_and_one_that_is_mended_comes_in() {
    let mut game = Game::new(plugin(&["sequel", "gone", "typo", "good"]).skipping_broken_mods(), false);
    game.write("mods/sequel/pack.ron", r#"(needs: ["typo"])"#);
    game.write("mods/typo/a.ron", "(valuez: {})");
    game.write("mods/good/gain.ron", gain(3));
    let loaded = game.next::<RulesLoaded>();
    let skipped: Vec<_> = loaded.skipped().iter().map(|it| (&*it.name, it.needs.as_deref())).collect();
    assert_eq!(skipped, [("sequel", Some("typo")), ("gone", None), ("typo", None)]);
    assert_eq!(loaded.skipped()[1].source, PackSource::folder("mods/gone"));
    assert!(loaded.skipped()[1].errors[0].message().contains("can't read the asset folder `mods/gone`"));
    assert_eq!(loaded_mods(&game), ["good"]);
    assert_logged_once("the mod \"typo\" is left out");

    game.write("mods/typo/a.ron", gain(5));
    assert_eq!(game.next::<RulesLoaded>().skipped().len(), 1);
    assert_eq!(loaded_mods(&game), ["typo", "sequel", "good"]);
    assert_eq!(game.society().rules().conflicts()[0].winner, "good");
}

#[test]
fn a_slip_in_an_edit_takes_no_mod_out_until_the_game_changes_its_packs() {
    let mut game = Game::new(plugin(&["a", "b"]).skipping_broken_mods(), false);
    game.write("mods/a/gain.ron", gain(3));
    game.write("mods/b/pack.ron", "()");
    game.next::<RulesLoaded>();
    game.write("mods/a/gain.ron", "(valuez: {})");
    assert!(game.next::<RulesFailed>().to_string().contains("valuez"));
    assert_eq!(loaded_mods(&game), ["a", "b"]);

    game.world().resource_mut::<Packs>().mods.reverse();
    assert_eq!(game.next::<RulesLoaded>().skipped()[0].name, "a");
    assert_eq!(loaded_mods(&game), ["b"]);
}

#[test]
fn a_save_names_its_mods_and_assets_have_the_fingerprint_of_their_files() {
    let mut game = Game::new(plugin(&["a"]), false);
    game.write("mods/a/gain.ron", gain(3));
    game.next::<RulesLoaded>();
    let save = game.kith().save().unwrap();
    assert_eq!(kith::SavedPack::read(&save).unwrap()[1].name, "a");
    let with_mod = game.society().rules().fingerprint();

    game.world().resource_mut::<Packs>().mods.clear();
    game.next::<RulesLoaded>();
    assert_eq!(game.kith_mut().load(&save).unwrap().pack_changes()[0].to_string(), "`a` is missing");
    let without = kith::Loader::new(pack()).load().unwrap().fingerprint();
    assert_eq!(game.society().rules().fingerprint(), without);
    assert_ne!(with_mod, without);
}

#[test]
fn the_pack_itself_is_never_left_out() {
    let mut game =
        Game::new(KithPlugin::new(PackSource::folder("gone")).with_mod(pack()).skipping_broken_mods(), false);
    assert!(game.next::<RulesFailed>().to_string().starts_with("error: can't read the asset folder `gone`"));
    assert!(!game.kith().is_ready());
}
