//! Hot reload, on the real file system.

mod settle;

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use kith::{Diagnostics, Loader, Pack, Ruleset, Watcher};
use tempfile::TempDir;

/// Longer than any update should take on a busy machine.
const LONG: Duration = Duration::from_secs(30);
/// Longer than a rescan, so that an update that shouldn't come has had its chance.
const LULL: Duration = Duration::from_millis(1300);

fn sets(number: u32) -> String {
    format!("// The pace.\n(values: {{ \"pace\": {number} }})\n")
}

/// A watched mod, over a pack in which the pace is 0.
struct Bench {
    root: TempDir,
    folder: PathBuf,
    file: PathBuf,
    watcher: Watcher,
}

impl Bench {
    /// One whose file sets 1, with its first update taken.
    fn new() -> Self {
        let bench = Self::start(Watcher::new, |file| fs::write(file, sets(1)).unwrap());
        bench.expect(1);
        bench
    }

    fn start(watch: fn(Loader) -> Watcher, prepare: impl FnOnce(&Path)) -> Self {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("mod");
        let file = folder.join("pace.ron");
        fs::create_dir(&folder).unwrap();
        prepare(&file);
        let pack = Pack::from_files("game", [("pack.ron", "(base: None)".to_owned()), ("pace.ron", sets(0))]);
        Self { watcher: watch(Loader::new(pack).with_mod(Pack::folder(&folder))), root, folder, file }
    }

    fn save(&self, number: u32) {
        fs::write(&self.file, sets(number)).unwrap();
    }

    #[track_caller]
    fn next(&self) -> Result<Ruleset, Diagnostics> {
        self.watcher.wait(LONG).expect("an update")
    }

    #[track_caller]
    fn expect(&self, number: u32) {
        assert_eq!(pace(&self.next().unwrap()), number.to_string());
    }

    /// Expects one update and no more.
    #[track_caller]
    fn expect_only(&self, number: u32) {
        self.expect(number);
        let extra = self.watcher.wait(LULL);
        assert!(extra.is_none(), "{extra:?}");
    }
}

fn pace(rules: &Ruleset) -> String {
    rules.dump(Some("values.pace")).unwrap().values()[0].value.clone()
}

#[test]
fn a_write_in_place_gives_one_update() {
    let bench = Bench::new();
    bench.save(2);
    bench.expect_only(2);
}

#[test]
fn no_edit_gives_no_update() {
    let bench = Bench::new();
    bench.save(1);
    for name in [".pace.ron.swp", "pace.ron~", "notes.txt"] {
        fs::write(bench.folder.join(name), "(").unwrap();
    }
    assert!(bench.watcher.wait(LULL).is_none());
    assert!(bench.watcher.poll().is_none());
}

#[test]
fn renaming_over_works_again_and_again() {
    let bench = Bench::new();
    for number in 2..6 {
        let spare = bench.folder.join("pace.ron.tmp");
        fs::write(&spare, sets(number)).unwrap();
        // Wine refuses while the watcher is reading the file, as it does once more after each update.
        if fs::rename(&spare, &bench.file).is_err() && cfg!(windows) {
            sleep(Duration::from_millis(100));
            fs::rename(&spare, &bench.file).unwrap();
        }
        bench.expect(number);
    }
}

#[test]
fn the_old_rules_stay_while_a_file_is_truncated_and_slowly_written() {
    let bench = Bench::new();
    let mut file = File::create(&bench.file).unwrap();
    // Empty, half a comment, only a comment, half the rules.
    for piece in ["// The", " pace.\n", "(values: { \"pace\": 2", "5 })\n"] {
        assert!(!matches!(bench.watcher.wait(Duration::from_millis(250)), Some(Ok(_))));
        file.write_all(piece.as_bytes()).unwrap();
    }
    // On a busy machine, the half-written file may have lasted long enough to be reported.
    assert_eq!(pace(&bench.next().or_else(|_| bench.next()).unwrap()), "25");
}

#[test]
fn delete_then_create_skips_the_gap() {
    let bench = Bench::new();
    fs::remove_file(&bench.file).unwrap();
    sleep(Duration::from_millis(200));
    bench.save(2);
    bench.expect_only(2);
}

#[test]
fn a_file_that_stays_empty_or_gone_is_believed() {
    let bench = Bench::new();
    fs::write(&bench.file, "").unwrap();
    bench.expect(0);
    bench.save(2);
    bench.expect(2);
    fs::remove_file(&bench.file).unwrap();
    bench.expect(0);
}

#[test]
fn a_replaced_folder_is_still_followed() {
    let bench = Bench::new();
    fs::remove_dir_all(&bench.folder).unwrap();
    sleep(Duration::from_millis(200));
    fs::create_dir(&bench.folder).unwrap();
    sleep(Duration::from_millis(200));
    bench.save(2);
    bench.expect(2);

    let next = bench.root.path().join("next");
    fs::create_dir(&next).unwrap();
    fs::write(next.join("pace.ron"), sets(3)).unwrap();
    fs::rename(&bench.folder, bench.root.path().join("old")).unwrap();
    fs::rename(&next, &bench.folder).unwrap();
    bench.expect(3);
    bench.save(4);
    bench.expect_only(4);
}

#[cfg(unix)]
#[test]
fn the_target_of_a_link_is_followed() {
    let elsewhere = tempfile::tempdir().unwrap();
    let target = elsewhere.path().join("target.txt");
    fs::write(&target, sets(1)).unwrap();
    let bench = Bench::start(Watcher::new, |file| std::os::unix::fs::symlink(&target, file).unwrap());
    bench.expect(1);
    fs::write(&target, sets(2)).unwrap();
    bench.expect_only(2);
}

#[test]
fn an_edit_with_the_same_size_and_time_is_seen_even_by_polling() {
    for watch in [Watcher::new, Watcher::polling] {
        let bench = Bench::start(watch, |file| fs::write(file, sets(1)).unwrap());
        bench.expect(1);
        let time = fs::metadata(&bench.file).unwrap().modified().unwrap();
        let mut file = File::options().write(true).open(&bench.file).unwrap();
        file.write_all(sets(2).as_bytes()).unwrap();
        file.set_modified(time).unwrap();
        bench.expect(2);
    }
}

#[test]
fn many_files_at_once_give_one_update() {
    let bench = Bench::new();
    // The first file reads the last, so no part of the set is valid, however the writes are spaced.
    fs::write(&bench.file, r#"(values: { "pace": "v49" })"#).unwrap();
    for number in 0..50 {
        fs::write(bench.folder.join(format!("{number}.ron")), format!("(values: {{ \"v{number}\": 1 }})")).unwrap();
    }
    assert_eq!(bench.next().unwrap().dump(Some("values")).unwrap().values().len(), 51);
    assert!(bench.watcher.wait(LULL).is_none());
}

#[test]
fn it_can_start_broken_and_break_again() {
    let bench = Bench::start(Watcher::new, |file| fs::write(file, "(values: {").unwrap());
    assert!(bench.next().is_err());
    bench.save(2);
    bench.expect(2);
    fs::write(&bench.file, "(values: { \"pace\": 2% })").unwrap();
    assert_eq!(bench.next().unwrap_err()[0].location().unwrap().column, 20);
    bench.save(2);
    bench.expect_only(2);
}

#[test]
fn it_can_start_before_the_folder_exists() {
    let bench = Bench::start(Watcher::new, |file| fs::remove_dir(file.parent().unwrap()).unwrap());
    assert!(bench.next().unwrap_err()[0].message().starts_with("there is no folder"));
    let next = bench.root.path().join("next");
    fs::create_dir(&next).unwrap();
    fs::write(next.join("pace.ron"), sets(2)).unwrap();
    fs::rename(&next, &bench.folder).unwrap();
    bench.expect(2);
}

#[test]
fn mods_come_and_go_while_it_runs() {
    let bench = Bench::new();
    bench.watcher.set_mods([]);
    bench.expect(0);
    bench.save(2);
    bench.watcher.set_mods([Pack::folder(&bench.folder)]);
    bench.expect(2);
    bench.save(3);
    bench.expect_only(3);
}

#[test]
fn polling_says_so() {
    let bench = Bench::start(Watcher::polling, |file| fs::write(file, sets(1)).unwrap());
    bench.expect(1);
    assert_eq!(bench.watcher.polling_reason().as_deref(), Some("polling was asked for"));
    bench.save(2);
    bench.expect_only(2);
}

#[test]
fn a_patch_is_followed_from_when_its_folder_is_made() {
    let bench = Bench::new();
    let patch = bench.folder.join("with/game/pace.ron");
    fs::create_dir_all(patch.parent().unwrap()).unwrap();
    for number in [2, 3] {
        fs::write(&patch, sets(number)).unwrap();
        bench.expect(number);
    }
    fs::remove_dir_all(bench.folder.join("with")).unwrap();
    bench.expect(1);
}
