//! What a save keeps, and which files are refused.

use kith::{Character, CharacterId, EventKind, Recording, Ruleset, SaveError, Society};

use super::game::Game;
use super::invariants::{assert_round_trip, assert_sound};
use super::variants::EVERYTHING;
use super::{a_mod, alone, load};

const HEADER_BYTES: usize = 24;

fn everything() -> Ruleset {
    load(&alone(EVERYTHING))
}

fn lived_in(rules: &Ruleset) -> Society {
    let (mut society, mut game) = (Society::new(rules.clone(), 3), Game::new(rules, 3, 3));
    game.populate(&mut society);
    (0..12).for_each(|_| game.turn(&mut society));
    society
}

fn pair(society: &mut Society) -> (CharacterId, CharacterId) {
    (society.spawn(Character::new("A")).unwrap(), society.spawn(Character::new("B")).unwrap())
}

/// Makes the header vouch for whatever follows it.
pub fn forge(mut file: Vec<u8>) -> Vec<u8> {
    let (header, body) = file.split_at_mut(HEADER_BYTES);
    header[12..20].copy_from_slice(&(body.len() as u64).to_le_bytes());
    header[20..].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
    file
}

#[test]
fn ids_handles_and_undrained_events_outlive_a_save() {
    let mut society = Society::new(load(&alone("()")), 1);
    society.reload(everything());
    let ((gone, first), (second, last)) = (pair(&mut society), pair(&mut society));
    let handle = society.handle("x_trust").unwrap();
    society.set((first, second), handle, 12.0).unwrap();
    [gone, last].into_iter().for_each(|id| society.remove(id).unwrap());

    let more = alone(EVERYTHING).with_mod(a_mod("more", r#"(traits: {"a_first_name": ()})"#));
    let (mut loaded, _) = Society::load(load(&more), &society.save()).unwrap();
    assert_eq!(loaded.get((first, second), handle), Ok(12.0));
    assert!(!loaded.contains(gone) && loaded.spawn(Character::new("C")).unwrap() > last);
    let kinds: Vec<_> = loaded.drain_events().map(|event| event.kind()).collect();
    assert_eq!(kinds, [EventKind::BondFormed, EventKind::TierLeft, EventKind::TierEntered]);
}

#[test]
fn the_hash_follows_the_state_and_nothing_else() {
    let (rules, hash) = (everything(), Society::state_hash);
    let [mut society, renamed] = ["A", "Ä"].map(|name| {
        let mut society = Society::new(rules.clone(), 1);
        society.spawn(Character::new(name).at(0, 0)).unwrap();
        society
    });
    assert_eq!(hash(&society), hash(&renamed));

    let (a, b) = pair(&mut society);
    let changes: [&dyn Fn(&mut Society); 9] = [
        &|it| it.tick(),
        &|it| it.move_to(a, (0, 1)).unwrap(),
        &|it| it.set_activity(a, "x_toiling").unwrap(),
        &|it| it.set(a, "x_luck", f64::MIN_POSITIVE).unwrap(),
        &|it| it.give(a, "x_bold").unwrap(),
        &|it| it.give(a, "x_glad").unwrap(),
        &|it| it.set((a, b), "x_trust", 0.0).unwrap(),
        &|it| it.give((a, b), "x_slighted").unwrap(),
        &|it| _ = it.fire("x_snub", &[a, b]).unwrap(),
    ];
    for change in changes {
        let before = hash(&society);
        change(&mut society);
        let after = hash(&society);
        society.drain_events().for_each(drop);
        assert!(after != before && hash(&society) == after);
    }
}

#[test]
fn a_save_opened_without_a_mod_reports_what_it_parks_and_plays_on() {
    let (full, plain) = (load(&alone("()").with_mod(a_mod("all", EVERYTHING))), load(&alone("()")));
    let mut society = Society::new(full.clone(), 1);
    let (a, b) = pair(&mut society);
    society.set((a, b), "x_trust", 35.0).unwrap();
    society.set((a, b), "x_trust", -20.0).unwrap();

    let (mut without, report) = Society::load(plain, &society.save()).unwrap();
    assert!(report.to_string().contains("1 value of scores.x_trust parked"), "{report}");
    let late = without.spawn(Character::new("C")).unwrap();
    (0..50).for_each(|_| without.tick());

    let (back, report) = Society::load(full, &assert_round_trip(&without).save()).unwrap();
    assert!(report.to_string().contains("1 value of scores.x_trust restored"), "{report}");
    assert_eq!((back.get((a, b), "x_trust"), back.has((a, b), "x_sworn")), (Ok(-20.0), Ok(true)));
    assert_eq!(back.get(late, "x_vigour"), Ok(40.0));
}

#[test]
fn a_file_that_is_cut_short_changed_foreign_or_newer_is_refused() {
    let rules = everything();
    let (good, refusal) = (lived_in(&rules).save(), |bytes: &[u8]| Society::load(rules.clone(), bytes).unwrap_err());
    for at in 0..good.len() {
        assert!(matches!(refusal(&good[..at]), SaveError::Truncated { .. }), "cut at {at}");
        let mut changed = good.clone();
        changed[at] ^= 1 << (at % 8);
        let error = refusal(&changed);
        assert!(at < HEADER_BYTES || matches!(error, SaveError::Corrupt(_)), "changed at {at}: {error}");
    }
    assert!(matches!(refusal(&[&good[..], b"\n"].concat()), SaveError::Corrupt(_)));
    assert_eq!(refusal(b"\x89PNG\r\n\x1a\n").to_string(), "this is not a Kith save");
    assert_eq!(Recording::from_bytes(&good).unwrap_err().to_string(), "this is not a Kith recording, but a save");
    assert_eq!(
        refusal(b"KITHSAVE\x03\0\0\0").to_string(),
        "this file is from a newer release of Kith: its format is 3, and this one reads up to 2"
    );
}

#[test]
fn a_forged_save_is_refused_or_else_sound() {
    let rules = everything();
    let mut society = lived_in(&rules);
    society.drain_events().for_each(drop);
    let good = society.save();
    // The rest is the names of the handles.
    let state_ends = good.windows(6).rposition(|text| text == b"x_ball").unwrap();
    assert_forgeries_are_refused_or_sound(&rules, &good, state_ends);
}

/// Changes each byte of a save's body up to `state_ends` in several ways, and plays whatever still opens.
pub fn assert_forgeries_are_refused_or_sound(rules: &Ruleset, good: &[u8], state_ends: usize) {
    let (mut opened, mut game) = (0, Game::new(rules, 1, 3));
    for at in HEADER_BYTES..state_ends {
        for bytes in [&[good[at] ^ 1][..], &[good[at].wrapping_add(2)], &[0xff, 0xff, 0xff, 0xff, 0x07]] {
            let forged = forge([&good[..at], bytes, &good[at + 1..]].concat());
            let Ok((mut society, _)) = Society::load(rules.clone(), &forged) else { continue };
            opened += 1;
            assert_sound(&society);
            (0..3).for_each(|_| _ = game.call(&mut society));
            society.tick();
            assert_round_trip(&society);
        }
    }
    assert!(opened > 100, "{opened}");
}
