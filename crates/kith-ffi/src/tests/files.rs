//! Hot reload, from memory and from folders, and streamed recordings.

use std::time::Duration;
use std::{fs, thread};

use kith::Recording;

use super::*;

fn play_a_little(game: &Game) {
    game.set(1, 2, "liking", 60.0);
    (0..3).for_each(|_| ok(unsafe { kith_tick(game.0) }));
}

fn hash_after_replay(bytes: &[u8]) -> u64 {
    let (mut society, mut replay) = Recording::from_bytes(bytes).unwrap().replay().unwrap();
    replay.finish(&mut society);
    society.state_hash()
}

/// Polls until the watcher gives a report that isn't empty, or fails.
fn next_update(game: &Game) -> Result<Value, KithStatus> {
    for _ in 0..6000 {
        let mut report = LentText::EMPTY;
        let status = unsafe { kith_poll_watcher(game.0, &mut report) };
        if status != KithStatus::Ok {
            return Err(status);
        }
        if report.length > 0 {
            let report: Value = serde_json::from_str(&read(report)).unwrap();
            if report["is_empty"] == false {
                return Ok(report);
            }
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("the watcher saw no edit");
}

#[test]
fn a_reload_from_memory_keeps_state_and_handles() {
    let game = Game::of_two();
    let friend = game.handle("friend");
    game.set(1, 2, "liking", 30.0);
    let mut rules = description(RULES);
    rules["mods"] = json!([{"name": "quick", "files": {"a.ron": r#"(tiers: {"friend": (at_least: 20)})"#}}]);
    game.request(json!({"request": "reload", "rules": rules}));
    assert!(result(|out| unsafe { kith_has(game.0, 1, 2, friend, out) }));
}

#[test]
fn a_watched_folder_is_reloaded_and_a_bad_edit_is_survived() {
    let folder = tempfile::tempdir().unwrap();
    let write = |rules: &str| fs::write(folder.path().join("rules.ron"), rules).unwrap();
    fs::write(folder.path().join("pack.ron"), "(base: None)").unwrap();
    write(RULES);
    let game = Game::under(&json!({"pack": {"folder": folder.path()}}));
    for name in ["Ada", "Ben"] {
        game.request(json!({"request": "spawn", "name": name}));
    }
    game.set(1, 2, "liking", 30.0);
    assert_eq!(read(result(|out| unsafe { kith_poll_watcher(game.0, out) })), "");
    game.request(json!({"request": "watch"}));

    write(&RULES.replace("at_least", "at_lest"));
    assert_eq!(next_update(&game), Err(KithStatus::Rules));
    assert!(read(kith_error_message()).contains("rules.ron:4:"));
    assert!(!game.has(1, 2, "friend"));

    write(&RULES.replace("at_least: 50", "at_least: 20"));
    assert_eq!(next_update(&game).unwrap()["changes"][0]["new"], "20");
    assert!(game.has(1, 2, "friend"));
}

#[test]
fn a_recording_streams_to_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("spiel für dich.kith");
    let game = Game::of_two();
    game.request(json!({"request": "stream_recording", "file": path}));
    play_a_little(&game);
    assert_eq!(hash_after_replay(&fs::read(path).unwrap()), game.state_hash());
}

#[test]
fn a_recording_is_taken_piece_by_piece() {
    let game = Game::of_two();
    let take = || {
        let mut bytes = std::ptr::null();
        let length = result(|out| unsafe { kith_take_recording(game.0, &mut bytes, out) });
        unsafe { std::slice::from_raw_parts(bytes, length) }.to_vec()
    };
    assert!(take().is_empty());
    game.request(json!({"request": "stream_recording"}));
    let start = take();
    play_a_little(&game);
    assert_eq!(hash_after_replay(&[start, take()].concat()), game.state_hash());
    assert!(take().is_empty());
}
