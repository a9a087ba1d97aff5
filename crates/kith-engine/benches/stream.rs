//! What it costs a game to stream its recording to a file. docs/recordings.md gives the method.

#![allow(clippy::unwrap_used, reason = "a benchmark")]

#[path = "support/heap.rs"]
mod heap;
#[allow(dead_code, reason = "the speed benchmark uses the rest")]
#[path = "speed/workload.rs"]
mod workload;

use std::time::Instant;

use heap::heap;
use kith::Society;
use workload::{Map, Workload};

const TICKS: usize = 1000;
const RUNS: usize = 5;

/// No recording, one in memory, a stream that is thrown away, and a stream to a file.
const STARTS: [fn(&mut Society); 4] = [
    |_| {},
    Society::start_recording,
    |society| society.stream_recording(std::io::sink()),
    |society| society.stream_recording(tempfile::tempfile().unwrap()),
];

/// Lowers each of `best` to the seconds that its tick took, and returns how many bytes the society ended with.
fn play(population: usize, start: fn(&mut Society), best: &mut [f64]) -> usize {
    let mut workload = Workload::new(Map::usual(population));
    let before = heap().live;
    let mut society = workload.society();
    start(&mut society);
    for best in best {
        workload.wander();
        let began = Instant::now();
        workload.tick(&mut society);
        *best = best.min(began.elapsed().as_secs_f64());
    }
    society.flush_recording().unwrap();
    heap().live - before
}

fn main() {
    println!("Ratios to a game that doesn't record: in memory, streamed to nowhere, streamed to a file");
    for population in [10, 100, 1000, 10_000] {
        let mut seconds = STARTS.map(|_| vec![f64::INFINITY; TICKS]);
        let mut bytes = STARTS.map(|_| 0.0);
        for _ in 0..RUNS {
            for (side, start) in STARTS.into_iter().enumerate() {
                bytes[side] = play(population, start, &mut seconds[side]) as f64;
            }
        }
        let mean = seconds.each_ref().map(|ticks| ticks.iter().sum::<f64>() * 1e6 / TICKS as f64);
        let worst = seconds.each_ref().map(|ticks| ticks.iter().copied().fold(0.0, f64::max) * 1e6);
        for (measure, unit, [plain, recorded @ ..]) in
            [("mean tick", "µs", mean), ("worst tick", "µs", worst), ("heap", "bytes", bytes)]
        {
            let ratios = recorded.map(|it| format!("{:>7.2}x", it / plain)).concat();
            println!("{population:>6} elves, {measure:<10} {ratios}   of {plain:.1} {unit}");
        }
    }
}
