//! Files of format 1, which every release must open. They are never made anew.
//!
//! Each save has a recording of the play that led to it, which holds the rules of that day.

use kith::{Loader, Recording, Ruleset, Society};

use super::extremes::bonds;
use super::game::Game;
use super::invariants::{assert_round_trip, assert_sound};

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/v1/{name}.kith", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn play_on(mut society: Society) {
    let mut game = Game::new(society.rules(), 1, society.population());
    (0..20).for_each(|_| game.turn(&mut society));
    assert_sound(&society);
    assert_round_trip(&society);
}

/// The pack, the tick, the first character's name, and how many characters and bonds there are.
const SAVES: [(&str, u64, &str, usize, usize); 3] =
    [("elves", 300, "Aelin", 24, 213), ("lifesim", 300, "Ada", 14, 44), ("medieval", 300, "Aldith", 14, 182)];

#[test]
fn a_save_of_each_pack_opens_under_the_pack_as_it_is_now() {
    for expected @ (pack, ..) in SAVES {
        let (society, _) = Society::load(Ruleset::builtin(pack).unwrap(), &file(&format!("{pack}.save"))).unwrap();
        let first = society.name(society.characters().next().unwrap()).unwrap();
        assert_eq!((pack, society.now(), first, society.population(), bonds(&society)), expected);
        play_on(society);
    }
}

#[test]
fn under_its_own_rules_a_save_holds_the_state_that_was_saved() {
    for name in ["elves", "lifesim", "medieval", "everything"] {
        let recording = Recording::from_bytes(&file(&format!("{name}.recording"))).unwrap();
        let (mut replayed, mut replay) = recording.replay().unwrap();
        replay.finish(&mut replayed);
        let (saved, report) = Society::load(replayed.rules().clone(), &file(&format!("{name}.save"))).unwrap();
        assert_eq!(saved.state_hash(), recording.state_hash(), "{name}: {report}");
        assert_eq!((replayed.now(), replayed.seed()), (saved.now(), saved.seed()));
        assert!(replayed.characters().eq(saved.characters()) && bonds(&replayed) > 0);
        play_on(saved);
    }
}

/// This save was made just after a reload that parked, clamped and symmetrised.
#[test]
fn what_a_reload_displaced_comes_back() {
    let rules = Loader::new(Recording::from_bytes(&file("everything.recording")).unwrap().pack()).load().unwrap();
    let (society, _) = Society::load(rules, &file("everything.save")).unwrap();
    let [a, b, c] = [1, 2, 3].map(kith::CharacterId::from_bits);
    assert_eq!([society.get((a, b), "x_trust"), society.get((b, a), "x_trust")], [Ok(35.0), Ok(-7.0)]);
    assert_eq!([society.get(a, "x_vigour"), society.get((a, b), "x_fear")], [Ok(95.0), Ok(4.0)]);
    assert!(society.has((a, b), "x_sworn").unwrap() && society.bond(c, a).unwrap().is_none());
    assert_eq!([(a, b), (b, a)].map(|bond| society.has(bond, "x_slighted")), [Ok(true), Ok(false)]);
}
