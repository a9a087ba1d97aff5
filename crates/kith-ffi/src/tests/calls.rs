//! Values cross whole, and what is lent lasts as long as the header says.

use std::ptr::{null, null_mut};

use kith_lab::host::{ErrorKind, EventKind};

use super::*;

#[test]
fn statuses_and_kinds_have_the_numbers_of_the_other_languages() {
    for &kind in ErrorKind::ALL {
        let status = KithStatus::from(kind);
        assert_eq!((status as u32, format!("{status:?}")), (kind as u32, format!("{kind:?}")));
    }
    for (own, &kind) in EVENT_KINDS.into_iter().zip(EventKind::ALL) {
        assert_eq!((own as u32, format!("{own:?}")), (kind as u32, format!("{kind:?}")));
    }
}

#[test]
fn a_frame_reaches_the_society() {
    let game = Game::of_two();
    let place = KithPlace { x: -3, y: i32::MAX, zone: 4 };
    ok(unsafe { kith_move_all(game.0, &KithMove { id: 2, place }, 1) });
    ok(unsafe { kith_set_activity(game.0, 2, game.handle("singing")) });
    ok(unsafe { kith_tick(game.0) });

    assert_eq!(
        game.request(json!({"request": "character", "id": 2}))["place"],
        json!({"x": -3, "y": i32::MAX, "zone": 4})
    );
    assert_eq!([1, 2].map(|id| game.has(id, KITH_NOBODY, "singing")), [false, true]);
    assert_eq!(result(|out| unsafe { kith_now(game.0, out) }), 1);
}

#[test]
fn text_needs_no_zero_byte_and_what_is_empty_may_be_null() {
    let game = Game::of_two();
    let texts = [KithText { length: 4, ..KithText::of("Zoë and more") }, KithText { data: null(), length: 0 }];
    for (text, name) in texts.into_iter().zip(["Zoë", ""]) {
        let id = result(|out| unsafe { kith_spawn(game.0, text, null(), out) });
        let character = game.request(json!({"request": "character", "id": id}));
        assert_eq!([&character["name"], &character["place"]], [&json!(name), &Value::Null]);
    }
    ok(unsafe { kith_move_all(game.0, null(), 0) });
    assert_eq!(result(|out| unsafe { kith_drain_events(game.0, null_mut(), 0, out) }), 0);
}

#[test]
fn firing_takes_parameters_and_names_a_refusal() {
    let game = Game::of_two();
    let warmth = KithParameter { name: game.handle("warmth"), value: 12.5 };
    let praise = |out| unsafe { kith_fire(game.0, game.handle("praise"), [1, 2].as_ptr(), 2, &warmth, 1, out) };
    let refusal = result(praise);
    assert_eq!(read(result(|out| unsafe { kith_handle_name(game.0, refusal, out) })), "cheerful");

    game.set(1, KITH_NOBODY, "cheer", 1.0);
    assert_eq!(result(praise), 0);
    ok(praise(null_mut()));
    assert_eq!(game.get(1, 2, "liking"), 25.0);
}

#[test]
fn events_that_do_not_fit_stay_queued() {
    let game = Game::of_two();
    game.set(2, 1, "liking", 60.0);
    let drain_one = || game.drain(1).pop().map(|it| (it.kind, it.name, it.first, it.second, it.count));
    assert_eq!(drain_one(), Some((KithEventKind::BondFormed, 0, 2, 1, 2)));
    assert_eq!(drain_one(), Some((KithEventKind::TierLeft, game.handle("neutral"), 2, 1, 2)));
    assert_eq!(drain_one(), Some((KithEventKind::TierEntered, game.handle("friend"), 2, 1, 2)));
    assert_eq!(drain_one(), None);
}

#[test]
fn a_save_opens_in_another_society() {
    let game = Game::of_two();
    game.set(1, 2, "liking", 60.0);
    let save = game.save();
    let other = Game::under(&description(RULES));
    let report = result(|out| unsafe { kith_load(other.0, save.as_ptr(), save.len(), out) });
    assert_eq!(serde_json::from_str::<Value>(&read(report)).unwrap()["is_empty"], true);
    assert_eq!(other.state_hash(), game.state_hash());
}

#[test]
fn a_save_that_did_not_fit_is_not_given_after_a_change() {
    let game = Game::of_two();
    let mut bytes = vec![0; 10_000];
    assert_eq!(unsafe { kith_save(game.0, null_mut(), 0, &mut 0) }, KithStatus::ShortBuffer);
    ok(unsafe { kith_tick(game.0) });
    let length = result(|out| unsafe { kith_save(game.0, bytes.as_mut_ptr(), bytes.len(), out) });
    ok(unsafe { kith_load(game.0, bytes.as_ptr(), length, null_mut()) });
    assert_eq!(result(|out| unsafe { kith_now(game.0, out) }), 1);
}

#[test]
fn lent_text_outlasts_other_calls() {
    let game = Game::of_two();
    let name_of = |name| result(|out| unsafe { kith_handle_name(game.0, game.handle(name), out) });
    let name = name_of("cheer");
    let answer = result(|out| unsafe { kith_request(game.0, KithText::of(r#"{"request": "status"}"#), out) });
    let copy = read(answer);
    assert_eq!(unsafe { kith_remove(game.0, 99) }, KithStatus::UnknownCharacter);
    let message = kith_error_message();

    for other in ["liking", "friend", "idle", "singing", "praise"] {
        assert_eq!(read(name_of(other)), other);
    }
    ok(unsafe { kith_tick(game.0) });
    assert_eq!(read(answer), copy);
    game.request(json!({"request": "reload", "rules": description("()")}));
    assert_eq!(read(name), "cheer");
    assert!(read(message).contains("99"));
}
