//! Bad input gives an error with a message, and changes nothing.

use std::ptr::{null, null_mut};

use kith_lab::host::ErrorKind;

use super::*;
use crate::KithStatus::{Argument, Rejected, Request, Rules, Save, ShortBuffer, UnknownCharacter, UnknownName};

const PLACE: KithPlace = KithPlace { x: 5, y: 5, zone: 0 };
const NO_TEXT: KithText = KithText { data: null(), length: 3 };

/// A call that is given everything but the society.
type Call<'a> = &'a dyn Fn(*mut KithSociety) -> KithStatus;

/// Events are waiting in it, so that a call that wrongly drains them changes its save.
fn game() -> Game {
    let game = Game::of_two();
    game.set(1, 0, "cheer", 10.0);
    game.set(1, 2, "liking", 60.0);
    game
}

/// Room for any one result.
fn room<T>(words: &mut [u64; 8]) -> *mut T {
    words.as_mut_ptr().cast()
}

#[track_caller]
fn assert_refused(game: &Game, status: KithStatus, words: &str, call: Call) {
    let before = game.save();
    assert_eq!(call(game.0), status, "expected an error with: {words}");
    let message = read(kith_error_message());
    assert!(message.contains(words), "`{words}` is not in: {message}");
    let error: Value = serde_json::from_str(&read(kith_error_json())).unwrap();
    assert_eq!(error["message"], message);
    assert_eq!(error["kind"], ErrorKind::ALL[status as usize - 1].as_str());
    assert!(game.save() == before, "the state changed after: {message}");
}

#[test]
fn every_function_refuses_a_null_society() {
    let mut words = [0; 8];
    let out: *mut u64 = room(&mut words);
    let text = KithText::of("{}");
    let calls: [Call; _] = unsafe {
        [
            &|it| kith_handle(it, text, out.cast()),
            &|it| kith_handle_name(it, 0, out.cast()),
            &|it| kith_spawn(it, text, null(), out),
            &|it| kith_remove(it, 1),
            &|it| kith_move_all(it, null(), 0),
            &|it| kith_set_activity(it, 1, 1),
            &|it| kith_tick(it),
            &|it| kith_now(it, out),
            &|it| kith_get(it, 1, 0, 1, out.cast()),
            &|it| kith_has(it, 1, 0, 1, out.cast()),
            &|it| kith_set(it, 1, 0, 1, 0.0),
            &|it| kith_fire(it, 1, null(), 0, null(), 0, null_mut()),
            &|it| kith_drain_events(it, null_mut(), 0, out.cast()),
            &|it| kith_request(it, text, null_mut()),
            &|it| kith_poll_watcher(it, out.cast()),
            &|it| kith_save(it, null_mut(), 0, out.cast()),
            &|it| kith_load(it, null(), 0, null_mut()),
            &|it| kith_state_hash(it, out),
            &|it| kith_take_recording(it, out.cast(), out.add(1).cast()),
        ]
    };
    for call in calls {
        assert_eq!(call(null_mut()), Argument);
        assert_eq!(read(kith_error_message()), "`society` is a null pointer");
    }
    unsafe { kith_free(null_mut()) };
    assert_eq!(words, [0; 8]);

    // `kith_new` is the one that makes a society.
    let in_header = include_str!("../../include/kith.h").matches("\nKithStatus kith_").count();
    assert_eq!(calls.len() + 1, in_header, "a function is missing here");
}

#[test]
fn a_null_pointer_is_named() {
    let game = game();
    let mut words = [0; 8];
    let out: *mut u64 = room(&mut words);
    let [cheer, praise] = ["cheer", "praise"].map(|name| game.handle(name));
    let calls: [(&str, Call); _] = unsafe {
        [
            ("rules", &|_| kith_new(NO_TEXT, 7, out.cast())),
            ("society", &|_| kith_new(KithText::of("{}"), 7, null_mut())),
            ("name", &|it| kith_handle(it, NO_TEXT, out.cast())),
            ("handle", &|it| kith_handle(it, KithText::of("cheer"), null_mut())),
            ("name", &|it| kith_handle_name(it, cheer, null_mut())),
            ("name", &|it| kith_spawn(it, kith_text(null()), null(), out)),
            ("id", &|it| kith_spawn(it, KithText::of("Cyd"), null(), null_mut())),
            ("moves", &|it| kith_move_all(it, null(), 2)),
            ("tick", &|it| kith_now(it, null_mut())),
            ("value", &|it| kith_get(it, 1, 0, cheer, null_mut())),
            ("has", &|it| kith_has(it, 1, 0, cheer, null_mut())),
            ("characters", &|it| kith_fire(it, praise, null(), 2, null(), 0, out.cast())),
            ("parameters", &|it| kith_fire(it, praise, [1, 2].as_ptr(), 2, null(), 1, out.cast())),
            ("events", &|it| kith_drain_events(it, null_mut(), 1, out.cast())),
            ("count", &|it| kith_drain_events(it, out.cast(), 1, null_mut())),
            ("request", &|it| kith_request(it, NO_TEXT, out.cast())),
            ("report", &|it| kith_poll_watcher(it, null_mut())),
            ("buffer", &|it| kith_save(it, null_mut(), 1 << 20, out.cast())),
            ("length", &|it| kith_save(it, null_mut(), 0, null_mut())),
            ("save", &|it| kith_load(it, null(), 100, out.cast())),
            ("hash", &|it| kith_state_hash(it, null_mut())),
            ("bytes", &|it| kith_take_recording(it, null_mut(), out.cast())),
            ("length", &|it| kith_take_recording(it, out.cast(), null_mut())),
        ]
    };
    for (name, call) in calls {
        assert_refused(&game, Argument, &format!("`{name}` is a null pointer"), call);
    }
    assert_eq!(words, [0; 8]);
}

#[test]
fn a_misaligned_pointer_or_a_negative_length_is_refused() {
    let game = game();
    let mut words = [0; 8];
    let odd = room::<u8>(&mut words).wrapping_add(1);
    let negative = -1_isize as usize;
    let moves = [KithMove { id: 1, place: PLACE }];
    assert_refused(&game, Argument, "`tick` is not aligned", &|it| unsafe { kith_now(it, odd.cast()) });
    assert_refused(&game, Argument, "`moves` is not aligned", &|it| unsafe { kith_move_all(it, odd.cast(), 1) });
    assert_refused(&game, Argument, "negative", &|it| unsafe { kith_move_all(it, moves.as_ptr(), negative) });
    let endless = KithText { length: negative, ..KithText::of("{}") };
    assert_refused(&game, Argument, "negative", &|it| unsafe { kith_request(it, endless, null_mut()) });
}

#[test]
fn invalid_utf8_is_refused_with_its_place() {
    let game = game();
    let mut words = [0; 8];
    let out: *mut u64 = room(&mut words);
    let latin1 = unsafe { kith_text(c"Zo\xeb".as_ptr()) };
    let calls: [(&str, Call); _] = unsafe {
        [
            ("rules", &|_| kith_new(latin1, 7, out.cast())),
            ("name", &|it| kith_handle(it, latin1, out.cast())),
            ("name", &|it| kith_spawn(it, latin1, null(), out)),
            ("request", &|it| kith_request(it, latin1, out.cast())),
        ]
    };
    for (name, call) in calls {
        assert_refused(&game, Argument, &format!("`{name}` is not UTF-8 from byte 2 on"), call);
    }
    assert_eq!(words, [0; 8]);
}

#[test]
fn a_stale_or_made_up_id_is_refused() {
    let game = game();
    let [cheer, liking, singing, praise] = ["cheer", "liking", "singing", "praise"].map(|name| game.handle(name));
    let mut words = [0; 8];
    let out: *mut u64 = room(&mut words);
    ok(unsafe { kith_remove(game.0, 2) });
    for id in [2, 3, u64::MAX] {
        // The first move is sound, and must not be made either.
        let moves = [1, id].map(|id| KithMove { id, place: PLACE });
        let calls: [Call; _] = unsafe {
            [
                &|it| kith_remove(it, id),
                &|it| kith_move_all(it, moves.as_ptr(), 2),
                &|it| kith_set_activity(it, id, singing),
                &|it| kith_get(it, id, 0, cheer, out.cast()),
                &|it| kith_has(it, id, 0, singing, out.cast()),
                &|it| kith_set(it, 1, id, liking, 5.0),
                &|it| kith_fire(it, praise, [1, id].as_ptr(), 2, null(), 0, out.cast()),
            ]
        };
        calls.iter().for_each(|call| assert_refused(&game, UnknownCharacter, &id.to_string(), call));
    }
    assert_refused(&game, UnknownCharacter, "0", &|it| unsafe { kith_remove(it, KITH_NOBODY) });
    assert_eq!(words, [0; 8]);
}

#[test]
fn a_wrong_name_handle_or_number_is_refused() {
    let game = game();
    let cheer = game.handle("cheer");
    let mut words = [0; 8];
    let out: *mut u64 = room(&mut words);
    let slip = KithText::of("chear");
    assert_refused(&game, UnknownName, "did you mean `cheer`?", &|it| unsafe { kith_handle(it, slip, out.cast()) });
    assert_refused(&game, Argument, "handle 999", &|it| unsafe { kith_handle_name(it, 999, out.cast()) });
    assert_refused(&game, Argument, "handle 0", &|it| unsafe { kith_set(it, 1, 0, 0, 1.0) });
    for value in [101.0, f64::NAN, f64::INFINITY] {
        assert_refused(&game, Rejected, "cheer", &|it| unsafe { kith_set(it, 1, 0, cheer, value) });
    }
    assert_eq!(words, [0; 8]);
}

#[test]
fn a_short_buffer_is_left_alone_and_told_the_length() {
    let game = game();
    let needed = game.save().len();
    let mut bytes = vec![7; needed];
    let mut length = 0;
    let (buffer, out) = (bytes.as_mut_ptr(), &raw mut length);
    let words = format!("takes {needed} bytes, but `buffer` has room for {}", needed - 1);
    assert_refused(&game, ShortBuffer, &words, &|it| unsafe { kith_save(it, buffer, needed - 1, out) });
    assert_eq!((bytes, length), (vec![7; needed], needed));
}

#[test]
fn malformed_json_is_refused() {
    let game = game();
    let deep = "[".repeat(100_000);
    let mut made = null_mut();
    let out = &raw mut made;
    for json in ["", "{", r#"{"request": "rename", "id": 1, "name": "Eve"} }"#, "{}\0", &deep] {
        let text = KithText::of(json);
        assert_refused(&game, Request, "JSON", &|it| unsafe { kith_request(it, text, null_mut()) });
        assert_refused(&game, Request, "JSON", &|_| unsafe { kith_new(text, 7, out) });
    }
    assert!(made.is_null());
    let slip = KithText::of(r#"{"request": "bnods", "id": 1}"#);
    assert_refused(&game, Request, "`bonds`", &|it| unsafe { kith_request(it, slip, null_mut()) });
}

#[test]
fn broken_rules_come_with_diagnostics() {
    let game = game();
    let reload = json!({"request": "reload", "rules": description(&RULES.replace("at_least", "at_lest"))}).to_string();
    let call: Call = &|it| unsafe { kith_request(it, KithText::of(&reload), null_mut()) };
    assert_refused(&game, Rules, "did you mean `at_least`?", call);
    call(game.0);
    let error: Value = serde_json::from_str(&read(kith_error_json())).unwrap();
    assert_eq!(error["diagnostics"][0]["line"], 4);
}

#[test]
fn a_damaged_save_is_refused() {
    let game = game();
    let whole = Game::of_two().save();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    for (bytes, words) in [(&[][..], "cut short"), (&whole[..whole.len() - 1], "cut short"), (&flipped, "corrupt")] {
        assert_refused(&game, Save, words, &|it| unsafe { kith_load(it, bytes.as_ptr(), bytes.len(), null_mut()) });
    }
}
