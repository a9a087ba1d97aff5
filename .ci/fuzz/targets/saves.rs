//! Any bytes as the body of a save or a recording, behind a header that vouches for them. The first byte picks the
//! kind of file and the rules. What opens is played.

#![no_main]

use kith::{Pack, Recording, Ruleset, Society};
use kith_fuzz::{EVERYTHING, Game, RULESETS, SOCIETIES, alone, assert_sound, play, seed};

const HEADER_BYTES: usize = 24;
const RECORDING: u8 = 0x80;

fn seal(magic: &[u8], body: &[u8]) -> Vec<u8> {
    [magic, &1_u32.to_le_bytes(), &(body.len() as u64).to_le_bytes(), &crc32fast::hash(body).to_le_bytes(), body]
        .concat()
}

fn input(first: u8, file: &[u8]) -> Vec<u8> {
    [&[first], &file[HEADER_BYTES..]].concat()
}

/// Saves of each pack, saves with parked and displaced state, and a recording under a tiny pack.
fn seeds() -> Vec<Vec<u8>> {
    let mut seeds: Vec<_> = (0..).zip(SOCIETIES.iter()).map(|(at, society)| input(at, &society.save())).collect();
    let narrow = r#"(scores: {"x_trust": (max: 9, mutual: true)}, tiers: {"x_foe": Delete}, attributes: {"x_vigour": (max: 41)})"#;
    let narrow = alone(EVERYTHING.as_bytes()).with_mod(Pack::from_files("mod", [("a.ron", narrow)])).load().unwrap();
    let tiny = r#"(scores: {"s": (min: 0, max: 9)}, activities: {"d": ()}, settings: (default_activity: "d"),
        moods: {"m": (value: 1)}, events: {"e": (participants: ["a"], parameters: {"p": ()}, then: [Give("a.m")])})"#;
    let tiny: Ruleset = alone(tiny.as_bytes()).load().unwrap();
    for rules in [&narrow, &tiny] {
        let mut society = SOCIETIES[0].clone();
        society.reload(rules.clone());
        seeds.push(input(0, &society.save()));
    }
    let (mut society, mut game) = (Society::new(tiny.clone(), 1), Game::new(&tiny, 1, 3));
    society.start_recording();
    game.populate(&mut society);
    (0..9).for_each(|_| game.turn(&mut society));
    society.reload(tiny);
    seeds.push(input(RECORDING, &society.stop_recording().unwrap().to_bytes()));
    seeds
}

libfuzzer_sys::fuzz_target!(init: seed("saves", seeds()), |bytes: &[u8]| {
    let Some((&first, body)) = bytes.split_first() else { return };
    let rules = RULESETS[usize::from(first) % RULESETS.len()].clone();
    if first < RECORDING {
        let Ok((mut society, report)) = Society::load(rules, &seal(b"KITHSAVE", body)) else { return };
        assert!(!report.to_string().contains(char::is_control));
        assert_sound(&society);
        play(&mut society, 3);
    } else if let Ok(recording) = Recording::from_bytes(&seal(b"KITHTAPE", body)) {
        let under_others = recording.replay_under(rules, 0).unwrap();
        for (mut society, mut replay) in [under_others].into_iter().chain(recording.replay()) {
            (0..40).for_each(|_| _ = replay.step(&mut society));
            play(&mut society, 1);
        }
    }
});
