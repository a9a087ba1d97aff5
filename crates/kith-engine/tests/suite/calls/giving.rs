//! Tags, and moods and memories that are given with ticks or stacked.

use kith::{CharacterId, Giving, Society};

use super::{realm, refusal};

fn copies(society: &Society, id: CharacterId) -> Vec<(&str, Option<u64>, Option<CharacterId>)> {
    society.moods(id).unwrap().iter().map(|mood| (mood.name, mood.ticks_left, mood.about)).collect()
}

#[test]
fn a_copy_has_its_own_ticks_and_stacks_only_when_asked() {
    let (mut society, [ada, ben, _]) = realm();
    let about_ben = Giving::new().about(ben);
    society.give_as(ada, "slighted", about_ben).unwrap();
    society.give_as(ada, "slighted", about_ben.ticks(7)).unwrap();
    assert_eq!(copies(&society, ada), [("slighted", Some(7), Some(ben))]);
    society.give_as(ada, "slighted", about_ben.stack().scale(2.0)).unwrap();
    assert_eq!(copies(&society, ada), [("slighted", Some(100), Some(ben)), ("slighted", Some(7), Some(ben))]);
    assert_eq!(society.moods(ada).unwrap()[0].value, -10.0);
}

#[test]
fn clearing_takes_a_tag_or_what_is_about_one_character() {
    let (mut society, [ada, ben, cyd]) = realm();
    assert_eq!(society.has(ada, "thought"), Ok(false));
    for about in [ben, cyd] {
        society.give_with(ada, "slighted", 1.0, Some(about)).unwrap();
    }
    ["brooding", "rested"].into_iter().for_each(|name| society.give(ada, name).unwrap());
    society.clear_about(ada, "thought", ben).unwrap();
    assert_eq!(copies(&society, ada), [("slighted", Some(100), Some(cyd)), ("rested", None, None)]);
    assert_eq!(society.has(ada, "brooding"), Ok(true));
    society.clear(ada, society.handle("thought").unwrap()).unwrap();
    assert_eq!((society.has(ada, "thought"), copies(&society, ada)), (Ok(false), vec![("rested", None, None)]));

    society.give((ada, ben), "owes").unwrap();
    assert_eq!(society.has((ada, ben), "debt"), Ok(true));
    society.clear((ada, ben), "debt").unwrap();
    assert_eq!(society.has((ada, ben), "owes"), Ok(false));
}

#[test]
fn what_has_no_copies_takes_no_ticks() {
    let (mut society, [ada, ben, _]) = realm();
    let mut said = |name, giving| refusal(&mut society, |it| it.give_as(ada, name, giving));
    assert!(said("kind", Giving::new().ticks(5)).starts_with("`kind` is no mood or memory"));
    assert!(said("kind", Giving::new().stack()).starts_with("`kind` is no mood or memory"));
    assert!(said("thought", Giving::new()).starts_with("`thought` is a tag"));
    for ticks in [0, u64::MAX] {
        assert!(said("slighted", Giving::new().ticks(ticks)).starts_with("`ticks` must be a whole number from 1 to"));
    }
    assert!(refusal(&mut society, |it| it.clear_about(ada, "kind", ben)).ends_with("it is about nobody"));
}
