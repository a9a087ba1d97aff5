//! Plays the game by script.

use std::io::{BufRead, BufReader, Write};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use kith::{Loader, Pack};

use crate::play;

fn transcript(script: &str) -> String {
    let mut out = Vec::new();
    play(Loader::new(Pack::default()), script.as_bytes(), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[track_caller]
fn shows(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

#[test]
fn the_player_walks_until_a_tree_is_in_the_way() {
    shows(&transcript("n 5\r\n"), &["#.===.@.....#.....~~~..#", "tick 1\n", "A tree is in the way."]);
}

#[test]
fn events_make_a_friend_and_the_tooltip_says_which() {
    let text = transcript(&("e 2\n".to_owned() + &"do shared_crisis\n".repeat(3) + "why aelin\nlook aelin\n"));
    shows(&text, &["Disaster strikes, and Rowan", "Aelin calls Rowan a friend.", "To Rowan: Friend, Strength 60"]);
    shows(&text, &["| strength = 60", "shared_crisis"]);
    assert!(!text.contains("Aelin calls Bryn"));
}

#[test]
fn one_who_leaves_is_told_of_by_name_and_then_is_gone() {
    let text = transcript("do recover Bryn\ndo depart Bryn\nlook Bryn\nwait 3");
    shows(&text, &["Not now.", "Bryn walks out under the trees", "nobody here is called \"Bryn\"", "tick 3\n"]);
}

#[test]
fn mistakes_cost_a_turn_and_quit_ends_the_game() {
    let text = transcript("dance\nwait ever\ndo revl\nwhy Aelin moral\nwait\nquit\nwait\n");
    shows(&text, &["is no command", "is no number", "did you mean `revel`?", "did you mean `morale`?", "tick 1\n"]);
    assert!(!text.contains("tick 2\n"));
}

#[test]
fn a_loaded_game_goes_on_as_the_saved_one_did() {
    let folder = tempfile::tempdir().unwrap();
    let (save, notes) = (folder.path().join("my game"), folder.path().join("notes"));
    let (file, then) = (save.display(), "wait 200\nlook Aelin\n");
    let first = transcript(&format!("w 2\nwait 60\nsave {file}\n{then}"));
    let second = transcript(&format!("load {file}\n{then}"));
    let after = first.split_once("Saved.\n").unwrap().1;
    shows(after, &["tick 262\n", "To Rowan"]);
    assert!(second.ends_with(after), "{first}\n{second}");

    fs::write(&notes, "keep me").unwrap();
    shows(&transcript(&format!("save {0}\nload {0}", notes.display())), &["stays as it is", "no save of this game"]);
    assert_eq!(fs::read_to_string(notes).unwrap(), "keep me");
}

#[test]
fn an_edit_reaches_the_running_game_and_a_broken_one_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let loader = Loader::new(Pack::folder(folder.path()));
    let edit = |text: &str| fs::write(folder.path().join("mine.ron"), text).unwrap();
    edit(r#"(tiers: {"friend": (at_least: 50)})"#);
    let ((input, mut keys), (screen, mut out)) = (io::pipe().unwrap(), io::pipe().unwrap());
    let game = thread::spawn(move || play(loader, BufReader::new(input), &mut out).unwrap());

    let mut lines = BufReader::new(screen).lines().map(Result::unwrap);
    let mut repeat_until = |command: &str, wanted: &str| {
        let deadline = Instant::now() + Duration::from_secs(60);
        loop {
            // The game's complaint about `over` marks the end of its answer.
            writeln!(keys, "{command}\nover").unwrap();
            let answer: String = lines.by_ref().take_while(|line| !line.contains("\"over\"")).collect();
            if answer.contains(wanted) {
                break;
            }
            assert!(Instant::now() < deadline, "{wanted:?} is not in: {answer}");
            thread::sleep(Duration::from_millis(50));
        }
    };
    repeat_until("do shared_crisis Rowan Bryn", "Disaster strikes");
    edit(r#"(tiers: {"friend": (at_least: 10)})"#);
    repeat_until("map", "Bryn calls Rowan a friend.");
    edit(r#"(tiers: {"friend": (at_lest: 50)})"#);
    repeat_until("map", "did you mean `at_least`?");
    repeat_until("look Bryn", "To Rowan: Friend, Strength 10");
    drop(keys);
    game.join().unwrap();
}
