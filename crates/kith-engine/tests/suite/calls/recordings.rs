//! Every call of version 2 of the recording format.

use kith::{Argument, Character, CharacterId, Giving, Place, Presence, Recording, Replay, Society};

use super::{modded, realm};

/// Makes each call that version 2 added, and leaves a trace of each in the state.
fn play_after(start: impl FnOnce(&mut Society)) -> Society {
    let (mut society, [ada, ben, cyd]) = realm();
    start(&mut society);
    society.fire("found", &[ada]).unwrap();
    let ash = society.entities_of("house").unwrap()[0];
    let dee = society.spawn(Character::new("Dee").with_option("faith", "moon").at(3, 0)).unwrap();
    let tor = society.spawn(Character::entity("house", "Tor").with("renown", 3.0).with_option("creed", "sun")).unwrap();
    society.rename(ash, "Ash").unwrap();
    society.set(ash, "renown", 5.0).unwrap();
    society.fire("join", &[dee, tor]).unwrap();
    society.set_option(ben, society.handle("faith").unwrap(), society.handle("none").unwrap()).unwrap();
    society
        .fire_with_arguments("gift", &[ada, dee], &[("item", Argument::from("amber")), ("count", 2.0.into())])
        .unwrap();
    society.tick();
    for about in [ben, ben, cyd] {
        society.give_as(dee, "slighted", Giving::new().about(about).ticks(30).scale(2.0).stack()).unwrap();
    }
    society.clear_about(dee, "slighted", cyd).unwrap();
    society.give((ben, ada), "parent").unwrap();
    society.set((ben, cyd), "regard", 9.0).unwrap();
    society.forget(ben, cyd).unwrap();
    [cyd, dee].into_iter().for_each(|id| society.send_away(id).unwrap());
    society.move_to(dee, (4, 4)).unwrap();
    society.tick();
    society.bring_back(dee).unwrap();
    society.retire(ada).unwrap();
    society
}

fn play() -> (Society, Recording) {
    let mut society = play_after(Society::start_recording);
    let recording = Recording::from_bytes(&society.stop_recording().unwrap().to_bytes()).unwrap();
    (society, recording)
}

fn finish((mut society, mut replay): (Society, Replay)) -> (Society, Vec<String>) {
    replay.finish(&mut society);
    (society, replay.skipped().iter().map(|it| it.reason.clone()).collect())
}

fn named(society: &Society, name: &str) -> CharacterId {
    let mut all = society.characters().chain(society.absent()).chain(society.entities());
    all.find(|&id| society.name(id) == Ok(name)).unwrap()
}

fn assert_played(society: &Society) {
    let [ada, ben, cyd, dee, ash, tor] = ["Ada", "Ben", "Cyd", "Dee", "Ash", "Tor"].map(|name| named(society, name));
    let presences = [ada, cyd, dee].map(|id| society.presence(id).unwrap());
    assert_eq!(presences, [Presence::Retired, Presence::Away, Presence::Present]);
    assert_eq!([ben, dee].map(|id| society.option(id, "faith").unwrap()), [None, Some("moon")]);
    assert_eq!([ash, tor].map(|id| society.get(id, "renown").unwrap()), [5.0, 3.0]);
    assert_eq!((society.related_to(tor, "member"), society.option(tor, "creed")), (Ok(vec![dee]), Ok(Some("sun"))));
    let moods: Vec<_> = society.moods(dee).unwrap().iter().map(|it| (it.about, it.ticks_left)).collect();
    assert_eq!(moods, [(Some(ben), Some(29)); 2]);
    assert_eq!((society.place(dee), society.get(ada, "heirs")), (Ok(Some(Place::new(4, 4))), Ok(1.0)));
    assert!(society.bond(ben, cyd).unwrap().is_none());
}

#[test]
fn a_replay_ends_in_the_recorded_state() {
    let (society, recording) = play();
    let (mut replayed, mut replay) = recording.replay().unwrap();
    let first = replay.step(&mut replayed).unwrap();
    assert_eq!(first.spawned, ["Dee", "Tor"].map(|name| (named(&society, name), name.to_owned())));
    assert_eq!(first.renamed, [(named(&society, "Ash"), "Ash".to_owned())]);
    assert_eq!(replayed.get((named(&society, "Dee"), named(&society, "Ada")), "regard"), Ok(16.0));
    let (replayed, skipped) = finish((replayed, replay));
    assert_eq!((replayed.state_hash(), skipped), (society.state_hash(), vec![]));
    assert_played(&replayed);
}

#[test]
fn calls_reach_the_same_characters_where_other_rules_create_more() {
    let more =
        modded(r#"(rules: {"guilds": (on: Spawned, then: [Create("g", "guild", [Add("bond(self, g).regard", 1)])])})"#);
    let (replayed, skipped) = finish(play().1.replay_under(more, 7).unwrap());
    assert_eq!((replayed.entities_of("guild").unwrap().len(), skipped), (1, vec![]));
    assert_played(&replayed);
}

#[test]
fn calls_on_what_other_rules_dont_create_are_skipped() {
    let fewer = modded(r#"(events: {"found": (requires: {"old": "head.age > 50"})})"#);
    let (replayed, skipped) = finish(play().1.replay_under(fewer, 7).unwrap());
    assert_eq!(skipped, ["the character is gone in this replay"]);
    let [dee, tor] = ["Dee", "Tor"].map(|name| named(&replayed, name));
    assert!(replayed.entities().eq([tor]) && replayed.related_to(tor, "member") == Ok(vec![dee]));
}

#[test]
fn a_spawn_loses_the_option_that_other_rules_lack() {
    let mut society = Society::new(modded(r#"(entities: {"town": ()}, categories: {"faith": ["stone"]})"#), 7);
    society.start_recording();
    society.spawn(Character::entity("town", "Ely")).unwrap();
    let ada = society.spawn(Character::new("Ada").with_option("faith", "stone")).unwrap();
    society.set(ada, "age", 30.0).unwrap();
    let (replayed, skipped) = finish(society.recording().unwrap().replay_under(modded("()"), 7).unwrap());
    assert!(
        matches!(&skipped[..], [town, stone] if town.contains("`town`") && stone.contains("`stone`")),
        "{skipped:?}"
    );
    let ada = named(&replayed, "Ada");
    assert_eq!((replayed.option(ada, "faith"), replayed.get(ada, "age")), (Ok(Some("sun")), Ok(30.0)));
}

/// Recordings of `play` in format 2, made in memory and as a stream. They are never made anew.
const VERSION_2: [&str; 2] = [
    concat!(env!("CARGO_MANIFEST_DIR"), "/tests/v2/realm.recording.kith"),
    concat!(env!("CARGO_MANIFEST_DIR"), "/tests/v2/realm.stream.kith"),
];

#[test]
fn a_file_of_version_2_replays_whole() {
    for path in VERSION_2 {
        let bytes = std::fs::read(path).unwrap();
        let recording = Recording::from_bytes(&bytes).unwrap();
        assert_eq!((&bytes[8..12], recording.ticks(), recording.seed()), (&[2, 0, 0, 0][..], 2, 7));
        let (replayed, skipped) = finish(recording.replay().unwrap());
        assert!(skipped.is_empty() && !recording.is_cut_short(), "{skipped:?}");
        assert_played(&replayed);
    }
}
