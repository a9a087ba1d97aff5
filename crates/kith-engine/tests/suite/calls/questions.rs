//! Ranked choices, expressions over several characters, and the calls that work on many at once.

use kith::{Character, EventKind, Expression, Society};

use super::{modded, realm, refusal};

const TALK: &str = r#"(
    attributes: {"charm": (min: 0, max: 10)},
    templates: {"talk": (participants: ["actor", "target"])},
    events: {
        "flatter": (like: "talk", weight: "target.charm"),
        "nod": (like: "talk", weight: 2),
        "woo": (like: "talk", weight: 100, requires: {"charming": "target.charm > 5"}),
        "wave": (participants: ["actor", "target"], weight: 50),
        "banish": (participants: ["who"], then: [Remove("who")]),
    },
)"#;

fn talkers() -> (Society, [kith::CharacterId; 3]) {
    let (mut society, ids) = realm();
    society.reload(modded(TALK));
    (society, ids)
}

#[test]
fn choices_nearby_ranks_the_open_events_of_a_template() {
    let (mut society, [ada, ben, cyd]) = talkers();
    society.set(cyd, "charm", 7.0).unwrap();
    let ranked = |reach| -> Vec<_> {
        society.choices_nearby(ada, "talk", reach).unwrap().iter().map(|it| (it.event, it.target, it.weight)).collect()
    };
    assert_eq!(ranked(2.0), [("woo", cyd, 100.0), ("flatter", cyd, 7.0), ("nod", ben, 2.0), ("nod", cyd, 2.0)]);
    assert_eq!(ranked(1.0), [("nod", ben, 2.0)]);
    assert_eq!(ranked(0.0), []);
    assert!(refusal(&mut society, |it| it.choices_nearby(ada, "tlak", 1.0).map(drop)).contains("`talk`"));
}

#[test]
fn an_expression_takes_several_names() {
    let (mut society, [ada, ben, cyd]) = talkers();
    society.set_all("charm", &[(ada, 1.0), (ben, 2.0), (cyd, 3.0)]).unwrap();
    let digits =
        Expression::among(society.rules(), "100 * a.charm + 10 * b.charm + c.charm", &["a", "b", "c"]).unwrap();
    assert_eq!(society.evaluate_among(&digits, &[cyd, ada, ben]).unwrap(), 312.0);
    assert!(refusal(&mut society, |it| it.evaluate_among(&digits, &[ada, ben])).contains("each of its names"));
    assert!(refusal(&mut society, |it| it.evaluate(&digits, (ada, ben))).contains("evaluate_among"));
    society.reload(modded(TALK));
    assert_eq!(society.evaluate_among(&digits, &[ada, ada, ben]).unwrap(), 112.0);

    let nobody = Expression::among(society.rules(), "count(everyone)", &[]).unwrap();
    assert_eq!(society.evaluate_among(&nobody, &[]).unwrap(), 3.0);
    let nine = ["a", "b", "c", "d", "e", "f", "g", "h", "i"];
    for (names, words) in
        [(&["a", "a"][..], "already in use"), (&nine, "limit is 8"), (&["a b"], "name"), (&["a: huose"], "`house`")]
    {
        let error = Expression::among(society.rules(), "1", names).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn since_may_be_asked_of_an_event_that_the_game_tracks() {
    let (mut society, [ada, ben, _]) = talkers();
    let since = Expression::among(society.rules(), "since(nod, a, b)", &["a", "b"]).unwrap();
    assert!(refusal(&mut society, |it| it.evaluate_among(&since, &[ada, ben])).contains("doesn't keep"));
    society.start_recording();
    society.track_firings("nod").unwrap();
    society.fire("nod", &[ada, ben]).unwrap();
    (0..3).for_each(|_| society.tick());
    let (mut replayed, mut replay) = society.stop_recording().unwrap().replay().unwrap();
    replay.finish(&mut replayed);
    let (loaded, _) = Society::load(modded(TALK), &society.save()).unwrap();
    for society in [society, replayed, loaded] {
        assert_eq!([[ada, ben], [ben, ada]].map(|pair| society.evaluate_among(&since, &pair).unwrap()), [3.0, 1e15]);
    }
}

#[test]
fn set_all_sets_everything_or_nothing() {
    let (mut society, [ada, ben, _]) = talkers();
    let mut one_by_one = society.clone();
    society.set_all("charm", &[]).unwrap();
    society.set_all("charm", &[(ada, 1.0), (ben, 2.0), (ada, 3.0)]).unwrap();
    [(ben, 2.0), (ada, 3.0)].into_iter().for_each(|(id, value)| one_by_one.set(id, "charm", value).unwrap());
    assert_eq!(society.state_hash(), one_by_one.state_hash());
    assert!(refusal(&mut society, |it| it.set_all("charm", &[(ada, 5.0), (ben, 11.0)])).contains("from 0 to 10"));
    let house = society.spawn(Character::entity("house", "Tor")).unwrap();
    assert!(refusal(&mut society, |it| it.set_all("charm", &[(ada, 5.0), (house, 1.0)])).contains("entity"));
}

#[test]
fn a_removal_tells_the_name_even_after_a_save() {
    let (mut society, [_, ben, _]) = talkers();
    society.fire("banish", &[ben]).unwrap();
    let (mut loaded, _) = Society::load(society.rules().clone(), &society.save()).unwrap();
    let mut events = Vec::new();
    for society in [&mut society, &mut loaded] {
        society.drain_events_into(&mut events);
        let told: Vec<_> = events.iter().map(|it| (it.kind(), it.removed_name())).collect();
        assert_eq!(told, [(EventKind::Fired, None), (EventKind::Removed, Some("Ben"))]);
    }
    society.drain_events_into(&mut events);
    assert_eq!(events, []);
}
