//! Kith against the same rules written in Rust. docs/performance.md gives the method.
//!
//! `cargo bench -p kith-engine --bench speed` runs everything. Names after `--` run only those parts.

#![allow(clippy::unwrap_used, reason = "a benchmark that can't set itself up should stop")]

mod aged;
mod baseline;
mod clans;
mod colony;
mod costs;
mod families;
#[path = "../support/heap.rs"]
mod heap;
mod interaction;
mod many_moods;
mod scaling;
mod workload;

use std::time::Instant;

/// Seconds that `work` takes.
fn timed<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    let seconds = start.elapsed().as_secs_f64();
    drop(result);
    seconds
}

/// The least of several readings of the same work, which is the one that the rest of the machine disturbed least.
fn best_of(runs: usize, reading: impl FnMut() -> f64) -> f64 {
    std::iter::repeat_with(reading).take(runs).fold(f64::INFINITY, f64::min)
}

fn time(seconds: f64) -> String {
    match seconds {
        ..1e-6 => format!("{:.0} ns", seconds * 1e9),
        ..1e-4 => format!("{:.1} µs", seconds * 1e6),
        ..1e-2 => format!("{:.3} ms", seconds * 1e3),
        _ => format!("{:.1} ms", seconds * 1e3),
    }
}

fn report(measure: &str, result: &str, target: &str, is_met: bool) {
    println!("{measure:<46} {result:<42} {target:<14} {}", if is_met { "met" } else { "MISSED" });
}

fn report_ratio(measure: &str, kith: f64, against: f64, at_most: f64) {
    let result = format!("{:.2}x  ({} against {})", kith / against, time(kith), time(against));
    report(measure, &result, &format!("at most {at_most}x"), kith / against <= at_most);
}

fn main() {
    let parts: [(&str, fn()); 17] = [
        ("100", || _ = colony::mean_tick("100 elves", workload::Map::usual(100), 3.0)),
        ("1000", || _ = colony::mean_tick("1,000 elves", workload::Map::usual(1000), 1.5)),
        ("10000", colony::ten_thousand),
        ("100000", || _ = colony::mean_tick("100,000 elves", workload::Map::usual(100_000), 1.5)),
        ("dense", || _ = colony::mean_tick("10,000, ten times as dense", workload::Map::dense(10_000), 2.0)),
        ("towns", || _ = colony::mean_tick("10,000 in two far towns", workload::Map::two_towns(10_000), 2.0)),
        ("interaction", interaction::run),
        ("memory", costs::memory),
        ("allocations", costs::allocations),
        ("load", costs::loading),
        ("moods", many_moods::run),
        ("ancestors", families::ancestors),
        ("kin", families::questions),
        ("clans", clans::run),
        ("aged", aged::run),
        ("scaling", scaling::ticks),
        ("saves", scaling::saves),
    ];
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, run) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            run();
        }
    }
}
