//! A game that streams its recording: `kith watch --follow` outside a terminal, and what a crash leaves.

use std::fs::{self, File};

use kith::{Character, Loader, Pack, Ruleset, Society};

use crate::support::{RULES, Sandbox, repository};
use crate::watch::Watching;

pub const FILE: &str = "game.kith";

/// The small pack, with a mod.
pub fn rules(edit: &str) -> Ruleset {
    let pack = Pack::from_files("small", [("pack.ron", "(base: None)"), ("all.ron", RULES)]);
    Loader::new(pack).with_mod(Pack::from_files("edit", [("a.ron", edit)])).load().unwrap()
}

/// A game that records to `FILE`. Its two characters like each other one more with each tick.
pub fn game(sandbox: &Sandbox, first_name: &str) -> Society {
    let mut society = Society::new(rules("()"), 1);
    for name in [first_name, "Bob"] {
        society.spawn(Character::new(name).at(0, 0).doing("busy")).unwrap();
    }
    society.stream_recording(File::create(sandbox.path(FILE)).unwrap());
    society
}

pub fn ticks(society: &mut Society, count: u64) {
    (0..count).for_each(|_| society.tick());
}

/// A stream of 5 ticks whose replay differs from its game from tick 3 on, as one from another release might.
pub fn drifting_file() -> Vec<u8> {
    let sandbox = Sandbox::empty();
    let mut society = game(&sandbox, "Ann");
    ticks(&mut society, 2);
    society.reload(rules(r#"(values: {"step": 2})"#));
    ticks(&mut society, 3);
    let mut bytes = fs::read(sandbox.path(FILE)).unwrap();
    let recorded = br#""step": 2"#;
    let at = bytes.windows(recorded.len()).position(|it| it == recorded).unwrap();
    bytes[at + recorded.len() - 1] = b'3';
    mend_checksums(&mut bytes);
    bytes
}

/// Walks the frames as docs/saves.md describes them.
fn mend_checksums(file: &mut [u8]) {
    let mut hasher = crc32fast::Hasher::new();
    let mut at = 12;
    while at < file.len() {
        let digits = 1 + file[at..].iter().step_by(2).take_while(|&&digit| digit >= 0x80).count();
        let length: usize = (0..digits).map(|nth| usize::from(file[at + 2 * nth] & 0x7f) << (7 * nth)).sum();
        let end = at + 2 * digits + length;
        hasher.update(&file[end - length..end]);
        at = end + 4;
        file[end..at].copy_from_slice(&hasher.clone().finalize().to_le_bytes());
    }
}

#[test]
fn json_has_a_line_for_each_thing_that_the_game_does() {
    let sandbox = Sandbox::empty();
    let watching = Watching::with(&sandbox, &["watch", "--follow", FILE, "--json"]);
    watching.next("waiting");
    let mut society = game(&sandbox, "Ann");
    assert_eq!(watching.next("loaded")["state"]["tick"], 0);
    society.tick();
    let state = &watching.next("played")["state"];
    assert_eq!(state["characters"]["Ann"]["bonds"]["Bob"]["scores"]["liking"], 1);
    assert_eq!(state["events"][0]["kind"], "bond_formed");
    society.reload(rules(r#"(values: {"step": 2})"#));
    let reloaded = watching.next("reloaded");
    assert_eq!(reloaded["changes"][0]["path"], "values.step");
    assert_eq!(reloaded["state"]["events"], serde_json::json!([]));
    assert_eq!(watching.next("quiet")["tick"], 1);
    society.stop_recording();
    watching.next("played");
    assert_eq!(watching.next("ended")["tick"], 1);

    sandbox.write(FILE, drifting_file());
    watching.next("restarted");
    assert_eq!(watching.next("reloaded")["state"]["tick"], 2);
    assert_eq!(watching.next("loaded")["state"]["tick"], 5);
    assert_eq!(watching.next("drifted")["tick"], 4);
    sandbox.write(FILE, "something else");
    assert!(watching.next("rejected")["diagnostics"].to_string().contains("not a Kith recording"));
}

#[test]
fn plain_lines_tell_the_story_from_where_they_caught_up() {
    let sandbox = Sandbox::empty();
    let mut society = game(&sandbox, "Ann");
    ticks(&mut society, 4);
    let watching = Watching::with(&sandbox, &["watch", "--follow", FILE]);
    watching.says("At tick 4 (day 1): 2 characters");
    society.reload(rules(r#"(values: {"step": 2})"#));
    ticks(&mut society, 5);
    society.stop_recording();
    ["reloaded at tick 4, with 1 change", "Tick 7: Ann takes to Bob.", "At tick 9", "The game has ended, at tick 9."]
        .into_iter()
        .for_each(|text| watching.says(text));
}

#[test]
fn a_file_of_version_1_is_a_game_that_has_ended() {
    let path = repository().join("crates/kith-engine/tests/v1/everything.recording.kith");
    let watching = Watching::with(&Sandbox::empty(), &["watch", "--follow", path.to_str().unwrap()]);
    watching.says("The game has ended");
}

#[test]
fn what_is_no_recording_is_refused_at_once() {
    let sandbox = Sandbox::new();
    sandbox.run("()", &["--save", "a.kith"]).exits(0);
    for (path, complaint) in [("s.ron", "not a Kith recording"), ("a.kith", "but a save"), ("rules", "not a file")] {
        sandbox.kith(&["watch", "--follow", path]).exits(1).complains(path).complains(complaint);
    }
    sandbox.kith(&["watch", "s.ron", "--follow", FILE]).exits(2);
}

#[test]
fn every_command_takes_what_a_crash_leaves_and_says_so() {
    let sandbox = Sandbox::new();
    ticks(&mut game(&sandbox, "Ann"), 12);
    let bytes = fs::read(sandbox.path(FILE)).unwrap();
    sandbox.write(FILE, &bytes[..bytes.len() - 1]).write("m/a.ron", r#"(values: {"step": 2})"#);
    let commands: [&[&str]; 5] = [
        &["replay", FILE],
        &["run", FILE],
        &["test", FILE],
        &["why", FILE, "Ann -> Bob", "liking"],
        &["compare", FILE, "--with", "m", "--seeds", "2"],
    ];
    for command in commands {
        let ran = sandbox.kith(command).exits(0).complains("`game.kith` is cut short, after 11 whole ticks");
        assert_eq!(ran.stderr.matches("is cut short").count(), 1, "{command:?}");
    }
    sandbox.kith(&["replay", FILE]).prints("cut short at tick 11").prints("matched the game's at tick 8");
    let found = sandbox.kith(&["replay", FILE, "--json"]).json();
    assert_eq!((&found["cut_short"], &found["replay"]["matches"]), (&true.into(), &true.into()));
    assert!(found["replay"]["recorded_hash"].is_null());

    sandbox.write(FILE, drifting_file()).kith(&["replay", FILE]).exits(1).prints("differed from the game's at tick 4");
    let mut damaged = bytes.clone();
    damaged[bytes.len() - 20] ^= 1;
    sandbox.write(FILE, damaged).kith(&["replay", FILE]).exits(1).complains("damaged").complains("bytes are sound");
}
