//! Translated stories.

use std::collections::BTreeSet;

use kith::{CharacterId, Loader, Pack, Society};

use super::{load, name, pack, stories, tell, village};

fn speaking(tag: &str, file: &str) -> (Society, [CharacterId; 4]) {
    village(load(&[(&format!("lang/{tag}.ftl"), file)]).in_language(tag), 1)
}

fn gift(society: &mut Society, pair: [CharacterId; 2], count: f64) -> String {
    society.fire_with("gift", &pair, &[("count", count)]).unwrap();
    stories(society).concat()
}

#[test]
fn russian_has_several_plural_forms_and_genders() {
    let (mut society, [ada, ben, _, kit]) = speaking(
        "ru",
        "\
events-gift =
    .story = { $giver } { $giver_gender ->
        [female] подарила
        [male] подарил
       *[none] дарит
    } { $count } { $count ->
        [0] ничего
        [one] камень
        [few] камня
        [many] камней
       *[other] камня (дробь)
    }.
",
    );
    for (count, words) in [
        (0.0, "0 ничего"),
        (1.0, "1 камень"),
        (3.0, "3 камня"),
        (5.0, "5 камней"),
        (11.0, "11 камней"),
        (21.0, "21 камень"),
        (1.5, "1.5 камня (дробь)"),
        (1e300, "1e300 камней"),
    ] {
        assert_eq!(gift(&mut society, [ada, ben], count), format!("Ada подарила {words}."));
    }
    assert_eq!(gift(&mut society, [ben, ada], 2.0), "Ben подарил 2 камня.");
    assert_eq!(gift(&mut society, [kit, ada], 2.0), "Kit дарит 2 камня.");
}

#[test]
fn the_gender_of_someone_removed_is_still_known_in_a_language_chosen_later() {
    let french = "events-leave =\n .story = { $who } est { $who_gender ->\n [female] partie\n *[male] parti\n }.";
    let (mut society, [ada, ..]) = village(load(&[("lang/fr.ftl", french)]), 1);
    society.fire("leave", &[ada]).unwrap();
    assert!(!society.contains(ada));
    society.set_language("fr");
    assert_eq!(stories(&mut society), ["Ada est partie."]);
}

#[test]
fn a_group_has_a_list_a_count_and_the_gender_that_all_share() {
    let french = "events-feast =\n .story = { $guests } ({ $guests_count }) : { $guests_gender ->\n [female] elles\n *[male] ils\n }";
    let (mut society, [ada, ben, maeve, _]) = speaking("fr", french);
    assert_eq!(tell(&mut society, "feast", &[ada, maeve]), "Ada et Maeve (2) : elles");
    assert_eq!(tell(&mut society, "feast", &[ada, ben, maeve]), "Ada, Ben et Maeve (3) : ils");
    let (mut society, [ada, ben, maeve, _]) = speaking("eo", "kith-list-and = {\" kaj \"}\nkith-list-comma = {\"; \"}");
    assert_eq!(tell(&mut society, "feast", &[ada, ben, maeve]), "Ada; Ben kaj Maeve feast.");
}

#[test]
fn options_terms_and_number_formats() {
    let english = "\
-pile = { $size ->
    [big] heap
   *[small] bit
}
categories-item-amber = resin
events-gift =
    .story = { $item ->
        [amber] Golden { $item }
       *[other] Dull
    }, a { -pile(size: \"big\") }, { NUMBER($count, minimumFractionDigits: 2) }, { NUMBER($count, type: \"ordinal\") ->
        [two] second
       *[other] later
    }
";
    let (mut society, [ada, ben, ..]) = speaking("en", english);
    assert_eq!(gift(&mut society, [ada, ben], 2.0), "Golden resin, a heap, 2.00, second");
}

#[test]
fn names_stay_text() {
    let (mut society, [ada, ..]) = speaking("de", "-x = Falle\nevents-greet =\n .story = { $who } winkt.");
    society.fire("greet", &[ada]).unwrap();
    let event = society.drain_events().last().unwrap();
    assert_eq!(event.story(society.rules(), |_| "{ -x } {$who}").unwrap(), "{ -x } {$who} winkt.");
    assert_eq!(event.story(society.rules(), name).unwrap(), "Ada winkt.");
}

#[test]
fn a_later_layer_adds_a_wording_or_tells_the_story_anew() {
    let told = |patch: &str| {
        let base = pack(&[("lang/de.ftl", "events-greet =\n .story = eins\n .story-2 = zwei")]);
        let loader = Loader::new(base).with_mod(Pack::from_files("mod", [("lang/de.ftl", patch)]));
        let (mut society, [ada, ..]) = village(loader.in_language("de").load().unwrap(), 1);
        let greet = |_| {
            society.tick();
            tell(&mut society, "greet", &[ada])
        };
        Vec::from_iter((0..30).map(greet).collect::<BTreeSet<_>>())
    };
    assert_eq!(told("events-greet =\n .story-3 = drei"), ["drei", "eins", "zwei"]);
    assert_eq!(told("events-greet =\n .story = neu"), ["neu"]);
}

#[test]
fn a_replay_tells_the_same_stories() {
    let (mut society, [ada, ..]) = speaking("de", "events-greet =\n .story = eins\n .story-2 = zwei");
    society.start_recording();
    for _ in 0..12 {
        society.tick();
        society.fire("greet", &[ada]).unwrap();
    }
    let (mut again, mut replay) = society.stop_recording().unwrap().replay().unwrap();
    again.set_language("de");
    while replay.step(&mut again).is_some() {}
    let told = stories(&mut society);
    assert!(told.contains(&"eins".into()) && told.contains(&"zwei".into()));
    assert_eq!(stories(&mut again), told);
}
