//! Each kind of knob, turned by editing a rule file under a running society.

use std::fs;
use std::time::Duration;

use kith::{Character, CharacterId, Loader, Pack, Ruleset, Society, Watcher};
use tempfile::TempDir;

fn next_rules(watcher: &Watcher) -> Ruleset {
    watcher.wait(Duration::from_secs(60)).expect("the watcher gave no update").unwrap()
}

/// Two Balanced elves with the same tastes at work, under a watched copy of the pack.
struct Workshop {
    society: Society,
    aelin: CharacterId,
    bryn: CharacterId,
    watcher: Watcher,
    folder: TempDir,
}

impl Workshop {
    /// Returns after the first check, which leaves each bond at 2.
    fn open() -> Self {
        let folder = TempDir::new().unwrap();
        for file in Pack::builtin("elves").unwrap().files().unwrap() {
            fs::write(folder.path().join(file.name()), file.bytes()).unwrap();
        }
        let watcher = Watcher::new(Loader::new(Pack::folder(folder.path())));
        let mut society = Society::new(next_rules(&watcher), 0);
        let aelin = society.spawn(Character::new("Aelin").at(0, 0).doing("working")).unwrap();
        let bryn = society.spawn(Character::new("Bryn").at(1, 0).doing("working")).unwrap();
        let mut workshop = Self { society, aelin, bryn, watcher, folder };
        assert_eq!(workshop.gain_in_one_check(), 2.0);
        workshop
    }

    /// Saves `file` with `old` replaced, and runs on under the rules that the watcher then gives.
    fn edit(&mut self, file: &str, old: &str, new: &str) {
        let path = self.folder.path().join(file);
        let text = fs::read_to_string(&path).unwrap();
        assert_eq!(text.matches(old).count(), 1, "{file} should hold `{old}` once");
        fs::write(&path, text.replace(old, new)).unwrap();
        self.society.reload(next_rules(&self.watcher));
    }

    fn bond(&self) -> (CharacterId, CharacterId) {
        (self.aelin, self.bryn)
    }

    fn bond_is(&self, name: &str) -> bool {
        self.society.has(self.bond(), name).unwrap()
    }

    fn set_strength(&mut self, strength: f64) {
        self.society.set(self.bond(), "strength", strength).unwrap();
    }

    fn gain_in_one_check(&mut self) -> f64 {
        let before = self.society.get(self.bond(), "strength").unwrap();
        (0..50).for_each(|_| self.society.tick());
        self.society.get(self.bond(), "strength").unwrap() - before
    }
}

#[test]
fn threshold() {
    let mut shop = Workshop::open();
    shop.edit("thresholds.ron", "at_least: 50", "at_least: 4");
    assert!(!shop.bond_is("friend"));
    shop.gain_in_one_check();
    assert!(shop.bond_is("friend"));
}

#[test]
fn a_friendship_made_by_a_retune_is_tested_when_it_comes_back() {
    let mut shop = Workshop::open();
    shop.edit("thresholds.ron", "at_least: 50", "at_least: 2");
    assert!(shop.bond_is("friend") && !shop.bond_is("tested"));
    shop.set_strength(0.0);
    shop.gain_in_one_check();
    assert!(shop.bond_is("friend") && shop.bond_is("tested"));
}

#[test]
fn delta() {
    let mut shop = Workshop::open();
    shop.edit("deltas.ron", r#""working_delta":   1"#, r#""working_delta":   6"#);
    assert_eq!(shop.gain_in_one_check(), 7.0);
}

#[test]
fn band() {
    let mut shop = Workshop::open();
    shop.edit("aesthetics.ron", "Below(0.3,  1)", "Below(0.3, -4)");
    assert_eq!(shop.gain_in_one_check(), -3.0);
}

#[test]
fn multiplier() {
    let mut shop = Workshop::open();
    shop.edit("social_axis.ron", r#""social_above",   1)"#, r#""social_above",   4)"#);
    assert_eq!(shop.gain_in_one_check(), 8.0);
}

#[test]
fn the_social_threshold_moves_both_the_multiplier_and_the_moods() {
    let mut shop = Workshop::open();
    shop.edit("social_axis.ron", r#""social_above":   0.7"#, r#""social_above":   0.4"#);
    assert_eq!(shop.gain_in_one_check(), 4.0);
    shop.society.move_to(shop.bryn, (20, 0)).unwrap();
    shop.gain_in_one_check();
    assert!(shop.society.has(shop.aelin, "lonely").unwrap());
}

#[test]
fn affix_rule() {
    let mut shop = Workshop::open();
    shop.society.set((shop.bryn, shop.aelin), "strength", 50.0).unwrap();
    assert!(!shop.society.has((shop.bryn, shop.aelin), "tested").unwrap());
    shop.edit("affixes.ron", r#"If("bond.was_friend", "#, r#"If("bond.work", "#);
    shop.set_strength(50.0);
    assert!(shop.bond_is("tested"));
}

#[test]
fn affix_factors() {
    let mut shop = Workshop::open();
    shop.edit("affixes.ron", r#""fragile_decay_factor": 1"#, r#""fragile_decay_factor": 3"#);
    shop.edit("affixes.ron", r#""tested_decay_factor":  1"#, r#""tested_decay_factor":  0.5"#);
    shop.society.move_to(shop.bryn, (20, 0)).unwrap();
    let decay = |shop: &mut Workshop| (0..10).map(|_| shop.gain_in_one_check()).sum::<f64>();
    assert_eq!(decay(&mut shop), -3.0);
    shop.society.give(shop.bond(), "tested").unwrap();
    assert_eq!(decay(&mut shop), -1.5);
}

#[test]
fn mood() {
    let mut shop = Workshop::open();
    shop.set_strength(-60.0);
    shop.gain_in_one_check();
    assert_eq!(shop.society.get(shop.aelin, "morale").unwrap(), 48.0);
    shop.edit("moods.ron", r#"-2, label: "Near a rival""#, r#"-20, label: "Near a rival""#);
    assert_eq!(shop.society.get(shop.aelin, "morale").unwrap(), 30.0);
    shop.gain_in_one_check();
    assert_eq!(shop.society.get(shop.aelin, "satisfaction").unwrap(), 41.0);
}
