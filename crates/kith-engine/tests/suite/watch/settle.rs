//! When a save counts, on a pretend clock.

use std::time::Duration;

use kith::tooling::{FileBytes, Reading, Settler};

type Files = Vec<(&'static str, Vec<u8>)>;

/// Folders, each with its name and its files.
#[derive(Clone, Debug, PartialEq)]
struct Disk(Vec<(&'static str, Files)>);

impl Reading for Disk {
    type FolderId = str;

    fn folders(&self) -> impl Iterator<Item = (&str, FileBytes<'_>)> {
        self.0.iter().map(|(id, files)| (*id, files.iter().map(|(name, bytes)| (*name, &bytes[..])).collect()))
    }
}

const RULES: (&str, &str) = ("a.ron", "// About.\n(values: {\"x\": 1})");
const BROKEN: (&str, &str) = ("a.ron", "(values: {");

fn disk(files: &[(&'static str, &str)]) -> Disk {
    Disk(vec![("mod", files.iter().map(|&(name, text)| (name, text.into())).collect())])
}

/// Shows the settler `files` at a time in milliseconds. If it accepts them, this says whether they loaded.
fn show(settler: &mut Settler<Disk>, files: &Disk, at: u64) -> Option<bool> {
    let now = Duration::from_millis(at);
    let load = |files: &Disk| if *files == disk(&[BROKEN]) { Err(()) } else { Ok(()) };
    settler.observe(files.clone(), now..now, load).map(|result| result.is_ok())
}

/// The milliseconds until `files` are accepted, when they are read as often as the settler asks.
fn wait(settler: &mut Settler<Disk>, files: &Disk) -> u64 {
    let mut at = 0;
    while show(settler, files, at).is_none() {
        at += settler.next_read_in(Duration::from_millis(at)).unwrap().as_millis() as u64;
    }
    assert_eq!(settler.accepted(), files);
    at
}

fn running() -> Settler<Disk> {
    Settler::new(disk(&[RULES]))
}

#[test]
fn states_that_a_save_passes_through_must_last_longer() {
    assert_eq!(wait(&mut running(), &disk(&[("a.ron", "(values: {\"x\": 2})")])), 50);
    assert_eq!(wait(&mut running(), &disk(&[RULES, ("b.ron", "()")])), 50);
    assert_eq!(wait(&mut running(), &disk(&[RULES, ("b.ron", "")])), 400);
    assert_eq!(wait(&mut running(), &disk(&[BROKEN])), 400);
    assert_eq!(wait(&mut running(), &disk(&[])), 1500);
    assert_eq!(wait(&mut running(), &disk(&[("a.ron", "")])), 3000);
}

#[test]
fn a_file_is_blank_only_while_it_has_nothing_but_comments() {
    let blank = ["", "/", "// Ab (c", "// (a)\r\n// (b)\r\n", "/* (a) /* (b) */ (c) */", "/* ("];
    let written = ["()", "{ }", "{\"values\": {\"x\": 2}}", "// (a)\n(", "/* a /* b */ */ ()", "/**/()"];
    for (texts, expected) in [(blank, 3000), (written, 50)] {
        for text in texts {
            let marked = format!("\u{feff}{text}");
            let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
            for bytes in [text.into(), marked.into_bytes(), utf16] {
                assert_eq!(wait(&mut running(), &Disk(vec![("mod", vec![("a.ron", bytes)])])), expected, "{text:?}");
            }
        }
    }
}

#[test]
fn a_file_that_was_blank_all_along_delays_nothing() {
    let mut settler = Settler::new(disk(&[RULES, ("b.ron", "")]));
    assert_eq!(wait(&mut settler, &disk(&[("a.ron", "()"), ("b.ron", "")])), 50);
}

#[test]
fn a_folder_that_is_dropped_or_added_is_not_a_save_under_way() {
    let mut settler = running();
    assert_eq!(wait(&mut settler, &Disk(Vec::new())), 50);
    assert_eq!(wait(&mut settler, &disk(&[("a.ron", "")])), 50);
}

#[test]
fn each_further_change_starts_the_wait_again_and_going_back_ends_it() {
    let mut settler = running();
    let second = disk(&[("a.ron", "(values: {})")]);
    assert_eq!(show(&mut settler, &disk(&[("a.ron", "()")]), 0), None);
    assert_eq!(show(&mut settler, &second, 60), None);
    assert_eq!(show(&mut settler, &disk(&[RULES]), 100), None);
    assert_eq!(settler.next_read_in(Duration::from_millis(100)), None);
    assert_eq!([200, 249, 250, 9000].map(|at| show(&mut settler, &second, at)), [None, None, Some(true), None]);
}

#[test]
fn a_failure_is_reported_once() {
    let mut settler = running();
    let broken = disk(&[BROKEN]);
    assert_eq!(
        [0, 50, 399, 400, 9000].map(|at| show(&mut settler, &broken, at)),
        [None, None, None, Some(false), None]
    );
}

#[test]
fn both_the_running_rules_and_a_later_failure_are_compared_with() {
    let mut settler = Settler::new(disk(&[RULES, ("b.ron", "()")]));
    assert_eq!(wait(&mut settler, &disk(&[BROKEN])), 1500);
    assert_eq!(wait(&mut settler, &disk(&[RULES, ("b.ron", "")])), 3000);

    let mut settler = Settler::new(disk(&[]));
    assert_eq!(wait(&mut settler, &disk(&[BROKEN])), 400);
    assert_eq!(wait(&mut settler, &disk(&[("a.ron", "")])), 3000);
}

#[test]
fn the_time_that_a_read_takes_does_not_count() {
    let mut settler = running();
    let mut observe = |start, end| {
        settler.observe(disk(&[]), Duration::from_secs(start)..Duration::from_secs(end), |_| Ok::<_, ()>(())).is_some()
    };
    assert_eq!([observe(0, 10), observe(11, 20), observe(20, 20)], [false, false, true]);
}
