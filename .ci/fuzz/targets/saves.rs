//! Any bytes as the body of a save or a recording, with checksums that vouch for them. The first byte picks the
//! kind of file, its version and the rules. What opens is played.

#![no_main]

use kith::{Pack, Recording, Ruleset, Society};
use kith_fuzz::{EVERYTHING, Game, KIN, RULESETS, SOCIETIES, alone, assert_sound, play, seed};

const HEADER_BYTES: usize = 24;
/// The magic and the version, which is all that comes before the frames of a recording of version 2.
const LEAD_BYTES: usize = 12;
/// The bit of the first byte that makes the file a recording.
const RECORDING: u8 = 0x80;
/// The bit of the first byte that makes its version 1 and not 2.
const VERSION_1: u8 = 0x40;

fn seal(first: u8, body: &[u8]) -> Vec<u8> {
    let magic: &[u8] = if first & RECORDING == 0 { b"KITHSAVE" } else { b"KITHTAPE" };
    let version: u32 = if first & VERSION_1 == 0 { 2 } else { 1 };
    if is_framed(first) {
        return [magic, &version.to_le_bytes(), &framed(body)].concat();
    }
    [magic, &version.to_le_bytes(), &(body.len() as u64).to_le_bytes(), &crc32fast::hash(body).to_le_bytes(), body]
        .concat()
}

/// Whether the file is a recording of version 2.
fn is_framed(first: u8) -> bool {
    first & (RECORDING | VERSION_1) == RECORDING
}

/// Makes frames of an input, in which each body follows two bytes of length.
fn framed(mut input: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut hasher = crc32fast::Hasher::new();
    while let Some((length, rest)) = input.split_first_chunk() {
        let body;
        (body, input) = rest.split_at(rest.len().min(u16::from_le_bytes(*length).into()));
        let digits = body.len().max(1).ilog2() / 7 + 1;
        for nth in 0..digits {
            let digit = (body.len() >> (7 * nth)) as u8 & 0x7f | if nth + 1 < digits { 0x80 } else { 0 };
            file.extend([digit, !digit]);
        }
        hasher.update(body);
        file.extend(body.iter().chain(&hasher.clone().finalize().to_le_bytes()));
    }
    file
}

/// The input that `framed` turns into these frames.
fn unframed(mut frames: &[u8]) -> Vec<u8> {
    let mut input = Vec::new();
    while !frames.is_empty() {
        let digits = 1 + frames.iter().step_by(2).take_while(|&&digit| digit >= 0x80).count();
        let length: usize = (0..digits).map(|nth| usize::from(frames[2 * nth] & 0x7f) << (7 * nth)).sum();
        input.extend((length as u16).to_le_bytes().iter().chain(&frames[2 * digits..][..length]));
        frames = &frames[2 * digits + length + 4..];
    }
    input
}

/// The input that opens a file under one of `RULESETS`.
fn input(rules: u8, file: &[u8]) -> Vec<u8> {
    let kind = if file.starts_with(b"KITHTAPE") { RECORDING } else { 0 };
    let first = rules | kind | if file[8] == 1 { VERSION_1 } else { 0 };
    let body = if is_framed(first) { unframed(&file[LEAD_BYTES..]) } else { file[HEADER_BYTES..].to_vec() };
    assert!(seal(first, &body) == file, "this target doesn't reach the file's version");
    [&[first], &body[..]].concat()
}

/// Saves of each pack, saves of both versions with parked and displaced state, a recording under a tiny pack, and a stream.
fn seeds() -> Vec<Vec<u8>> {
    let mut seeds: Vec<_> = (0..).zip(SOCIETIES.iter()).map(|(at, society)| input(at, &society.save())).collect();
    seeds.push(input(0, include_bytes!("../../../crates/kith-engine/tests/v1/everything.save.kith")));
    let [kin, houses] = [2, 1].map(|from_end| (RULESETS.len() - from_end) as u8);
    seeds.push(input(houses, include_bytes!("../../../crates/kith-engine/tests/v2/houses.save.kith")));
    let mut society = SOCIETIES[usize::from(kin)].clone();
    society.reload(alone(KIN.replace(r#""amber", "#, "").replace("k_guild", "k_town").as_bytes()).load().unwrap());
    seeds.push(input(kin, &society.save()));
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
    seeds.push(input(0, &society.stop_recording().unwrap().to_bytes()));
    seeds.push(input(0, include_bytes!("../../../crates/kith-engine/tests/v2/realm.stream.kith")));
    seeds
}

libfuzzer_sys::fuzz_target!(init: seed("saves", seeds()), |bytes: &[u8]| {
    let Some((&first, body)) = bytes.split_first() else { return };
    if is_framed(first) {
        // The lengths and checksums themselves are only reached without `framed`.
        _ = Recording::from_bytes(&[&seal(first, &[]), body].concat());
    }
    let rules = RULESETS[usize::from(first & !(RECORDING | VERSION_1)) % RULESETS.len()].clone();
    if first < RECORDING {
        let Ok((mut society, report)) = Society::load(rules, &seal(first, body)) else { return };
        assert!(!report.to_string().contains(char::is_control));
        assert_sound(&society);
        play(&mut society, 3);
    } else if let Ok(recording) = Recording::from_bytes(&seal(first, body)) {
        let under_others = recording.replay_under(rules, 0).unwrap();
        for (mut society, mut replay) in [under_others].into_iter().chain(recording.replay()) {
            (0..40).for_each(|_| _ = replay.step(&mut society));
            play(&mut society, 1);
        }
    }
});
