//! The calls of every frame, and how they meet the requests.

use kith_lab::host::{Error, ErrorKind, Event, EventKind, Host, Place};
use serde_json::{Value, json};

use crate::{ask, two_elves};

#[test]
fn they_leave_the_state_that_the_engines_own_calls_do() {
    let mut host = two_elves();
    let mut society = host.society_mut().clone();
    let [working, social, revel, strength] =
        ["working", "social", "revel", "strength"].map(|it| host.handle(it).unwrap());
    let [aelin, bryn] = [1, 2].map(kith::CharacterId::from_bits);
    let place = Place::new(-5, 9).in_zone(2);

    host.move_all([(1, place), (2, place)].into_iter()).unwrap();
    society.move_all(&[(aelin, place), (bryn, place)]).unwrap();
    host.set_activity(1, working).unwrap();
    society.set_activity(aelin, "working").unwrap();
    host.set(1, 0, social, 0.9).unwrap();
    society.set(aelin, "social", 0.9).unwrap();
    assert_eq!(host.fire(revel, [1, 2], []).unwrap(), 0);
    society.fire("revel", &[aelin, bryn]).unwrap();
    host.tick();
    society.tick();

    assert_eq!(host.save(), society.save());
    assert_eq!([host.get(1, 2, strength).unwrap(), host.get(2, 1, strength).unwrap()], [6.0, 3.0]);
    assert_eq!([1, 2].map(|id| host.has(id, 0, working).unwrap()), [true, false]);
}

#[test]
fn a_failed_call_has_a_kind_and_changes_nothing() {
    let mut host = two_elves();
    let [social, revel] = ["social", "revel"].map(|name| host.handle(name).unwrap());
    let before = host.save();
    let kind = |error: Option<Error>| error.unwrap().kind();
    let place = Place::new(5, 5);

    assert_eq!(kind(host.handle("moral").err()), ErrorKind::UnknownName);
    assert_eq!(kind(host.handle("").err()), ErrorKind::UnknownName);
    assert_eq!(kind(host.handle_name(3).err()), ErrorKind::Argument);
    assert_eq!(kind(host.get(1, 0, 0).err()), ErrorKind::Argument);
    assert_eq!(kind(host.get(0, 1, social).err()), ErrorKind::UnknownCharacter);
    assert_eq!(kind(host.set(1, 0, social, f64::NAN).err()), ErrorKind::Rejected);
    assert_eq!(kind(host.set_activity(1, social).err()), ErrorKind::UnknownName);
    assert_eq!(kind(host.move_all([(1, place), (u64::MAX, place)].into_iter()).err()), ErrorKind::UnknownCharacter);
    assert_eq!(kind(host.fire(revel, [1, 1], []).err()), ErrorKind::Rejected);
    assert_eq!(kind(host.fire(revel, [1, 2], [(u32::MAX, 1.0)]).err()), ErrorKind::Argument);
    assert_eq!(kind(host.remove(0).err()), ErrorKind::UnknownCharacter);
    assert_eq!(kind(host.load(&[]).err()), ErrorKind::Save);
    assert_eq!(kind(host.load(&before[..before.len() - 1]).err()), ErrorKind::Save);
    assert_eq!(host.save(), before);
}

#[test]
fn events_that_do_not_fit_stay_queued_and_are_saved() {
    let mut host = two_elves();
    let third = host.spawn("Cael", None).unwrap();
    let revel = host.handle("revel").unwrap();
    host.fire(revel, [1, 2, third], []).unwrap();
    let queued = host.save();
    let all = host.drain_events(usize::MAX).to_vec();
    assert_eq!(all[0], Event { tick: 0, kind: EventKind::Fired as u32, name: revel, first: 1, second: 2, count: 3 });

    host.load(&queued).unwrap();
    assert_eq!(host.drain_events(0), []);
    assert_eq!(host.drain_events(2), &all[..2]);
    host.load(&host.save()).unwrap();
    assert_eq!(host.drain_events(all.len() - 2), &all[2..]);
    assert_eq!(host.drain_events(1), []);
}

#[test]
fn a_refusal_is_a_name() {
    let mut host = two_elves();
    let recover = host.handle("recover").unwrap();
    let refusal = host.fire(recover, [1], []).unwrap();
    assert_eq!(host.handle_name(refusal).unwrap(), "discontented");
    assert_eq!(host.handle_name(0).unwrap(), "");
}

#[test]
fn a_story_names_one_who_has_gone_however_the_drains_fall() {
    for most in [1, usize::MAX] {
        let mut host = two_elves();
        ask(&mut host, json!({"request": "fire", "event": "depart", "characters": [2]}));
        host.drain_events(most);
        let event = ask(&mut host, json!({"request": "event", "index": 0}));
        assert_eq!(event["story"], "Bryn walks out under the trees, and does not come back.");
    }
}

#[test]
fn a_handle_keeps_its_name_through_reloads_and_loads() {
    let luck = json!({"mods": [{"name": "luck", "files": {"a.ron": r#"(attributes: {"luck": (default: 3)})"#}}]});
    let mut host = two_elves();
    let plain_save = host.save();
    ask(&mut host, json!({"request": "reload", "rules": luck}));
    let handle = host.handle("luck").unwrap();
    host.set(1, 0, handle, 5.0).unwrap();

    ask(&mut host, json!({"request": "reload", "rules": {}}));
    assert!(host.get(1, 0, handle).unwrap_err().message().contains("`luck`"));
    ask(&mut host, json!({"request": "reload", "rules": luck}));
    assert_eq!(host.get(1, 0, handle).unwrap(), 5.0);

    let report: Value = serde_json::from_str(&host.load(&plain_save).unwrap()).unwrap();
    assert!(report["packs"][0].as_str().unwrap().contains("luck"), "{report}");
    assert_eq!(report["saved_packs"][0]["name"], "elves");
    assert_eq!(host.get(1, 0, handle).unwrap(), 3.0);
}

#[test]
fn history_tells_what_moved_a_score_of_those_it_covers() {
    for (of, is_covered) in [(json!("everyone"), true), (json!([1]), true), (json!([]), false), (json!("off"), false)] {
        let mut host = two_elves();
        ask(&mut host, json!({"request": "keep_history", "of": of}));
        ask(&mut host, json!({"request": "fire", "event": "shared_crisis", "characters": [1, 2]}));
        let why = ask(&mut host, json!({"request": "why", "subject": [1, 2], "name": "strength"}));
        assert_eq!(why["text"].as_str().unwrap().contains("history is not kept"), !is_covered, "{of}: {why}");
    }
}

#[test]
fn events_past_the_limit_are_dropped_and_counted() {
    let mut host = two_elves();
    ask(&mut host, json!({"request": "set_event_limit", "limit": 1}));
    let outcome = ask(&mut host, json!({"request": "fire", "event": "revel", "characters": [1, 2]}));
    host.tick();
    let raised = outcome["events"].as_array().unwrap().len();
    assert_eq!(ask(&mut host, json!({"request": "status"}))["events_dropped"], raised - 1);
    assert_eq!(host.drain_events(usize::MAX).len(), 1);
}

#[test]
fn a_seed_is_not_rounded() {
    let mut host = Host::new("{}", u64::MAX).unwrap();
    assert_eq!(ask(&mut host, json!({"request": "status"}))["seed"], "18446744073709551615");
}

#[test]
fn the_language_outlasts_a_load_and_any_reload_that_names_none() {
    let mut host = Host::new(r#"{"language": "fi"}"#, 7).unwrap();
    let language = |host: &mut Host| ask(host, json!({"request": "rules"}))["language"].take();
    ask(&mut host, json!({"request": "set_language", "language": "de"}));
    ask(&mut host, json!({"request": "reload"}));
    ask(&mut host, json!({"request": "reload", "rules": {}}));
    host.load(&host.save()).unwrap();
    assert_eq!(language(&mut host), "de");
    ask(&mut host, json!({"request": "reload", "rules": {"language": ""}}));
    assert_eq!(language(&mut host), json!(null));
}

#[test]
fn warnings_are_drained_once() {
    let rule = r#"(rules: {"odd": (on: Each(every: 1), then: [Set("self.social", "1 / self.prestige")])})"#;
    let mut host = two_elves();
    ask(&mut host, json!({"request": "reload", "rules": {"mods": [{"name": "odd", "files": {"a.ron": rule}}]}}));
    host.tick();
    let warnings = ask(&mut host, json!({"request": "drain_warnings"}));
    assert_eq!(warnings["diagnostics"][0]["file"], "odd/a.ron");
    assert!(warnings["text"].as_str().unwrap().contains("1 / self.prestige"));
    assert_eq!(ask(&mut host, json!({"request": "drain_warnings"}))["diagnostics"], json!([]));
}

#[test]
fn a_host_can_go_to_another_thread() {
    let mut host = two_elves();
    let tick = std::thread::spawn(move || {
        host.tick();
        host.now()
    });
    assert_eq!(tick.join().unwrap(), 1);
}
