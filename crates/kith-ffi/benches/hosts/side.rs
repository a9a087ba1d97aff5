//! The work that each language does, and Rust's side of it, which calls the engine directly.
//!
//! A side is a program that takes a folder. It loads `start.save` under the pack `elves`, and reads `places.bin`: for
//! each tick and each elf in the order of their ids, x and then y as little-endian 16-bit integers. For each tick it
//! fills an array of moves, and then times moving everyone, ticking and draining all events. In the end it prints a
//! line with each tick's nanoseconds, and a last one with the number of events and the state hash. It plays
//! twice and prints only the second play, so that a runtime has compiled its code and the heap has grown.

use std::fs;
use std::path::Path;
use std::time::Instant;

use kith::{CharacterId, Ruleset, Society};

use crate::workload::{Map, Workload};

const ELVES: usize = 10_000;
pub const TICKS: usize = 1000;

/// Writes the files that every side reads.
pub fn prepare(folder: &Path) {
    let mut workload = Workload::new(Map::usual(ELVES));
    let mut society = workload.society();
    society.drain_events().for_each(drop);
    fs::write(folder.join("start.save"), society.save()).unwrap();

    let mut places = Vec::new();
    for _ in 0..TICKS {
        workload.wander();
        let coordinates = workload.moves.iter().flat_map(|&(_, (x, y))| [x, y]);
        places.extend(coordinates.flat_map(|coordinate| i16::try_from(coordinate).unwrap().to_le_bytes()));
    }
    fs::write(folder.join("places.bin"), places).unwrap();
}

pub fn play(folder: &Path) {
    play_once(folder);
    println!("{}", play_once(folder));
}

fn play_once(folder: &Path) -> String {
    let save = fs::read(folder.join("start.save")).unwrap();
    let (mut society, _) = Society::load(Ruleset::builtin("elves").unwrap(), &save).unwrap();
    let places = fs::read(folder.join("places.bin")).unwrap();
    let place = |&[a, b, c, d]: &[u8; 4]| (i16::from_le_bytes([a, b]).into(), i16::from_le_bytes([c, d]).into());

    let mut moves: Vec<(CharacterId, (i32, i32))> = Vec::new();
    let mut times = Vec::new();
    let mut events = 0;
    for places in places.as_chunks().0.chunks(ELVES) {
        moves.clear();
        moves.extend((1..).map(CharacterId::from_bits).zip(places.iter().map(place)));
        let start = Instant::now();
        society.move_all(&moves).unwrap();
        society.tick();
        events += society.drain_events().count();
        times.push(start.elapsed());
    }

    let lines: String = times.iter().map(|time| format!("{}\n", time.as_nanos())).collect();
    format!("{lines}{events} {:016x}", society.state_hash())
}
