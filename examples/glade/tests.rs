//! Plays the game by script.

use std::io::{BufRead, BufReader, Write};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use kith::Pack;

use crate::play;

/// What a folder of mods holds: each file's path and text.
const MODS: [(&str, &str); 11] = [
    ("easy/pack.ron", r#"(version: "1.2.0", label: "Easy friends", meta: {"author": "the tests"})"#),
    ("easy/a.ron", r#"(tiers: {"friend": (at_least: 10)})"#),
    ("hard/a.ron", r#"(tiers: {"friend": (at_least: 90)})"#),
    ("hard/with/wake/a.ron", r#"(moods: {"grieving": (value: -20)})"#),
    ("early/pack.ron", r#"(follows: ["hard"])"#),
    ("typo/a.ron", r#"(tiers: {"friend": (at_lest: 10)})"#),
    ("sequel/pack.ron", r#"(needs: ["typo"])"#),
    ("cruel/a.ron", r#"(scores: {"strength": (hidden: true)})"#),
    ("torn/pack.ron", "(name: "),
    ("wake/a.ron", r#"(events: {"mourn": (participants: ["a", "b"], then: [Give(what: "a.grieving", about: "b")])})"#),
    ("wake/lang/fr.ftl", "kith-language = Français\nstats-morale = Humeur\n"),
];

fn transcript(script: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in MODS {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let mut out = Vec::new();
    play(Pack::default(), folder.path().into(), script.as_bytes(), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

/// What the game says to the last line of a script.
fn answer(script: &str) -> String {
    let (earlier, last) = script.rsplit_once('\n').unwrap_or(("", script));
    // The game's complaint about `over` marks the end of the earlier answers.
    transcript(&format!("{earlier}\nover\n{last}")).split_once("\"over\" is no command; try `help`\n").unwrap().1.into()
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
fn events_make_a_friend_and_why_says_which() {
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
fn the_mod_screen_lists_the_folder_with_every_mod_off() {
    shows(&answer("mods"), &["[ ] cruel\n[ ] early\n[ ] easy, 1.2.0, Easy friends, by the tests\n", "[ ] torn\n"]);
    shows(&answer("mods"), &["Load order: no mods"]);
    shows(&answer("on nothing"), &["there is no mod \"nothing\""]);
}

#[test]
fn a_mod_goes_on_and_off_in_a_running_game() {
    let script = "do shared_crisis Rowan Bryn\non easy";
    shows(&answer(script), &["[x] easy", "Load order: easy\n", "Bryn calls Rowan a friend."]);
    shows(&answer(&format!("{script}\noff easy\nlook Bryn")), &["To Rowan: Acquaintance, Strength 10"]);
}

#[test]
fn the_player_orders_the_mods_and_sees_who_wins() {
    let conflict = |winner, loser| format!("Conflict: {winner} overrides {loser} on tiers.friend.at_least");
    shows(&answer("on easy\non hard"), &["Load order: easy, hard\n", &conflict("hard", "easy")]);
    shows(&answer("on easy\non hard\non easy"), &["Load order: hard, easy\n", &conflict("easy", "hard")]);
    shows(&answer("on early\non hard"), &["[x] early\n[x] hard\n", "Load order: hard, early\n"]);
}

#[test]
fn broken_mods_are_left_out_with_the_reason_and_the_rest_load() {
    let screen = answer("on typo\non sequel\non cruel\non torn\non easy");
    shows(&screen, &["[!] typo\n      Left out: ", "at_lest", "[!] sequel\n", "needs the mod `typo`", "[!] torn\n"]);
    shows(&screen, &["hides the score `strength`, which the game uses", "[x] easy", "Load order: easy\n"]);
    shows(&answer("on typo\noff typo"), &["[ ] typo\n"]);
}

#[test]
fn a_tooltip_is_in_the_players_words_and_language() {
    let hover = |before: &str| answer(&format!("on wake\n{before}\ndo mourn Aelin Bryn\nhover Aelin morale"));
    shows(&hover(""), &["| Morale 45\n", "|   Grieving for Bryn -5, 2 days left\n"]);
    shows(&hover("speak de"), &["| Moral 45\n", "|   Trauer um Bryn -5, noch 2 Tage\n"]);
    shows(&hover("speak de\nspeak"), &["| Morale 45\n"]);
    shows(&hover("speak fr\non hard"), &["| Humeur 30\n", "Grieving for Bryn -20"]);
    shows(&answer("do shared_crisis Rowan Bryn\nhover Bryn"), &["| Strength 10\n"]);
}

#[test]
fn the_language_reaches_stories_and_lasts_through_a_load() {
    assert_eq!(answer("on wake\nspeak de"), "* de     Deutsch\n  fr     Français\n");
    shows(&answer("speak de\ndo depart Bryn"), &["Bryn geht unter den Bäumen davon"]);

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("save").display().to_string();
    transcript(&format!("on wake\ndo mourn Aelin Bryn\nsave {file}"));
    shows(&answer(&format!("on wake\nspeak de\nload {file}\nhover Aelin morale")), &["Trauer um Bryn -5"]);
}

#[test]
fn loading_a_save_tells_which_mods_differ() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("save").display().to_string();
    let script = format!("on wake\nsave {file}\noff wake\non easy\nload {file}");
    shows(&answer(&script), &["`wake` is missing", "`easy` 1.2.0 was added"]);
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
    let (pack, no_mods) = (Pack::folder(folder.path()), folder.path().join("mods"));
    let edit = |text: &str| fs::write(folder.path().join("mine.ron"), text).unwrap();
    edit(r#"(tiers: {"friend": (at_least: 50)})"#);
    let ((input, mut keys), (screen, mut out)) = (io::pipe().unwrap(), io::pipe().unwrap());
    let game = thread::spawn(move || play(pack, no_mods, BufReader::new(input), &mut out).unwrap());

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

#[test]
fn a_recording_follows_the_game_through_a_load_and_replaces_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let [recording, save] = ["game.kith", "a.save"].map(|name| folder.path().join(name).display().to_string());
    let script =
        format!("record {recording}\nwait 5\nsave {save}\nwait 9\nload {save}\non easy\nwait 3\nrecord {save}");
    shows(&transcript(&script), &["Recording.", "is no recording, so it stays as it is"]);
    let recording = kith::Recording::from_bytes(&fs::read(recording).unwrap()).unwrap();
    let (mut society, mut replay) = recording.replay().unwrap();
    replay.finish(&mut society);
    assert_eq!((recording.ticks(), society.now(), society.state_hash()), (3, 8, recording.state_hash()));
}
