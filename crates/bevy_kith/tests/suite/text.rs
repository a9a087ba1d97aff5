//! Languages, tooltips and names.

use std::time::Duration;

use bevy_asset::AssetServer;
use bevy_kith::kith::Section;

use crate::game::*;

fn label(game: &Game) -> &str {
    game.society().rules().label(Section::Tiers, "friend")
}

#[test]
fn a_language_lasts_through_edits_loads_and_restarts() {
    // With no rescan, only Bevy's file watcher can tell of the edit.
    let plugin = KithPlugin::new(PackSource::folder("rules")).with_language("de").with_rescan(Duration::MAX);
    let mut game = Game::new(plugin, true);
    game.write("rules/lang/de.ftl", "tiers-friend = Freund");
    game.write("rules/lang/fr.ftl", "tiers-friend = Ami");
    game.next::<RulesLoaded>();
    assert_eq!(label(&game), "Freund");
    let save = game.kith().save().unwrap();
    game.kith_mut().set_language("fr-CA");
    assert_eq!(label(&game), "Ami");

    let server = game.world().resource::<AssetServer>().clone();
    game.idle(|_| !server.get_path_id("rules/lang/fr.ftl").is_some_and(|id| server.is_loaded(id)));
    game.write("rules/lang/fr.ftl", "tiers-friend = Copain");
    game.next::<RulesLoaded>();
    assert_eq!(label(&game), "Copain");
    game.kith_mut().load(&save).unwrap();
    assert_eq!(label(&game), "Copain");
    game.kith_mut().restart(1);
    assert_eq!(label(&game), "Copain");
}

#[test]
fn a_translation_that_is_broken_huge_or_missing_stops_nothing() {
    let names = ["pack.ron", "main.ron", "lang/de.ftl", "lang/fr.ftl", "lang/it.ftl", "lang/pt.ftl"];
    let mut game = Game::new(KithPlugin::new(PackSource::files("rules", names)), false);
    game.write("rules/lang/de.ftl", "tiers-friend = Freund");
    game.write("rules/lang/fr.ftl", "tiers-friend = {");
    std::fs::File::create(game.path("rules/lang/it.ftl")).unwrap().set_len(80 << 20).unwrap();
    game.kith_mut().set_language("de");
    game.next::<RulesLoaded>();
    assert_eq!(label(&game), "Freund");
    for warning in
        ["rules/lang/fr.ftl:1", "it.ftl` isn't read: it is over the size limit", "`lang/pt.ftl`: there is no"]
    {
        assert_logged_once(warning);
    }
}

#[test]
fn tooltips_and_stories_are_translated_and_name_those_who_have_gone() {
    let mut game = Game::new(KithPlugin::new(PackSource::builtin("elves")).with_language("de"), false);
    game.next::<RulesLoaded>();
    let (ada, ben) = game.pair();
    game.kith_mut().rename(ben, "Bryn").unwrap();
    game.kith_mut().give(ada, "grieving").unwrap();
    assert_eq!(game.kith().tooltip(ada, "morale").unwrap().lines[1].text, "Trauer -5, noch 2 Tage");

    game.kith_mut().fire("depart", &[ben]).unwrap();
    game.world().despawn(ada);
    game.step(0);
    let events = game.heard::<KithEvent>();
    let tell = |event: &KithEvent| event.story(game.society().rules(), |id| event.name_of(id).unwrap());
    let stories: Vec<String> = events.iter().filter_map(tell).collect();
    assert!(stories[0].starts_with("Ada trauert") && stories[1].starts_with("Bryn geht"), "{stories:?}");
    assert_eq!(events.iter().find_map(|it| it.removed_name()), Some("Bryn"));
}
