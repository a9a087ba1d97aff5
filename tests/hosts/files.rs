//! Folders that are read and watched, and recordings that are streamed.

use std::time::{Duration, Instant};
use std::{fs, thread};

use kith::{Pack, Recording};
use kith_lab::host::{Error, ErrorKind, Host};
use serde_json::{Value, json};

use crate::{ask, two_elves};

fn next_update(host: &mut Host) -> Result<Value, Error> {
    let deadline = Instant::now() + Duration::from_secs(120);
    while Instant::now() < deadline {
        if let Some(report) = host.poll_watcher()? {
            return Ok(serde_json::from_str(&report).unwrap());
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("the watcher gave no update");
}

#[test]
fn a_watcher_follows_the_mods_of_the_last_reload_but_for_the_skipped() {
    let folder = tempfile::tempdir().unwrap();
    let edit = |text: &str| fs::write(folder.path().join("a.ron"), text).unwrap();
    edit(r#"(values: {"bond_period": 60})"#);
    let mut host = two_elves();
    assert_eq!(host.poll_watcher().unwrap(), None);
    ask(&mut host, json!({"request": "watch"}));
    let mods = json!([{"name": "torn", "files": {"a.ron": "("}}, {"folder": folder.path()}]);
    ask(&mut host, json!({"request": "reload", "rules": {"mods": mods, "skip_broken_mods": true}}));
    assert_eq!(next_update(&mut host).unwrap()["is_empty"], true);

    edit("(values: oops)");
    assert_eq!(next_update(&mut host).unwrap_err().kind(), ErrorKind::Rules);
    edit(r#"(values: {"bond_period": 70})"#);
    assert_eq!(next_update(&mut host).unwrap()["changes"][0]["message"], "values.bond_period 60 -> 70");

    ask(&mut host, json!({"request": "watch", "on": false}));
    edit(r#"(values: {"bond_period": 80})"#);
    assert_eq!(ask(&mut host, json!({"request": "reload"}))["changes"][0]["message"], "values.bond_period 70 -> 80");
    assert_eq!(host.poll_watcher().unwrap(), None);
}

#[test]
fn the_files_of_each_built_in_pack_load_as_that_pack() {
    let mut host = two_elves();
    for name in Pack::builtin_names() {
        let files = ask(&mut host, json!({"request": "pack_files", "pack": {"builtin": name}}))["files"].take();
        let [original, copy] = [json!({"builtin": name}), json!({"name": name, "files": files})]
            .map(|pack| ask(&mut host, json!({"request": "rules", "rules": {"pack": pack}})));
        assert_eq!(original, copy);
    }
}

#[test]
fn a_file_may_be_a_list_of_its_bytes() {
    let text = "\u{feff}(values: {\"bond_period\": 70})";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let rules = json!({"mods": [{"name": "slow", "files": {"a.ron": utf16}}]});
    let report = ask(&mut two_elves(), json!({"request": "reload", "rules": rules}));
    assert_eq!(report["changes"][0]["new"], "70");
}

/// The state hash that a whole recording replays to.
fn replayed(bytes: &[u8]) -> u64 {
    let recording = Recording::from_bytes(bytes).unwrap();
    assert!(!recording.is_cut_short());
    let (mut society, mut replay) = recording.replay().unwrap();
    replay.finish(&mut society);
    society.state_hash()
}

#[test]
fn a_recording_that_is_taken_in_pieces_replays() {
    let mut host = two_elves();
    assert!(host.take_recording().is_empty());
    ask(&mut host, json!({"request": "stream_recording"}));
    host.tick();
    // None of the first recording may get into the second.
    ask(&mut host, json!({"request": "stream_recording"}));
    let mut bytes = host.take_recording();
    host.move_all([(1, (4, 4).into()), (2, (5, 5).into())].into_iter()).unwrap();
    host.tick();
    bytes.extend(host.take_recording());
    ask(&mut host, json!({"request": "stop_recording"}));
    bytes.extend(host.take_recording());
    assert_eq!(replayed(&bytes), host.state_hash());
}

#[test]
fn a_recording_to_a_file_outlasts_a_failed_start_and_ends_at_a_load() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.kith");
    let mut host = two_elves();
    let save = host.save();
    ask(&mut host, json!({"request": "stream_recording", "file": file}));

    let request = json!({"request": "stream_recording", "file": folder.path().join("nowhere/game.kith")});
    let error = host.request(&request.to_string()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::File);
    assert!(error.message().contains("nowhere"), "{error}");

    host.tick();
    let hash = host.state_hash();
    host.load(&save).unwrap();
    assert_eq!(replayed(&fs::read(file).unwrap()), hash);
}
