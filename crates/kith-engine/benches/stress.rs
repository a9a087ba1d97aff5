//! Runs the extreme uses at full size, and prints their time and peak heap. docs/limits.md has the command.
//!
//! An argument picks the cases whose names contain it.

#![allow(clippy::unwrap_used, reason = "a benchmark")]

#[path = "../tests/suite/trust/extremes.rs"]
mod extremes;
#[path = "support/heap.rs"]
mod heap;
#[path = "../tests/suite/trust/runaways.rs"]
mod runaways;

use std::time::Instant;

use heap::heap;
use kith::{Pack, Society};

fn mib(bytes: usize) -> f64 {
    bytes as f64 / f64::from(1 << 20)
}

fn case(name: &str, run: impl FnOnce() -> String) {
    if std::env::args().skip(1).any(|wanted| !wanted.starts_with('-') && !name.contains(&wanted)) {
        return;
    }
    heap();
    let began = Instant::now();
    let result = run();
    println!("{name:<44} {:>7.2} s {:>7.1} MiB   {result}", began.elapsed().as_secs_f64(), mib(heap().peak));
}

fn size_of(society: &Society) -> String {
    format!("{} characters, {} bonds", society.population(), extremes::bonds(society))
}

/// The queue of events is full well before the first reading.
fn churn(pack: &str) -> String {
    let mut churn = extremes::Churn::new(pack);
    let mut live_after = |ticks| {
        churn.run(ticks);
        heap().live
    };
    let (early, late) = (live_after(200_000), live_after(800_000));
    assert!(late <= early + early / 20, "the heap grew from {early} to {late} bytes");
    format!("{:.2} MiB live at tick 200,000, {:.2} at the end", mib(early), mib(late))
}

fn main() {
    case("corners of the map", || size_of(&extremes::corners()));
    case("10,000 departures in one tick", || size_of(&extremes::departures_in_one_tick(10_000)));
    case("a revel of 5,000", || size_of(&extremes::revel_of_all(5000)));
    case("1,000 who all know each other", || size_of(&extremes::all_know_each_other(1000)));
    for runaway in runaways::ALL {
        case(&format!("runaway: {}", runaway.name), || format!("cut by tick {}", runaway.assert_cut().now()));
    }
    for pack in Pack::builtin_names() {
        case(&format!("5,000 on one tile for a day, {pack}"), || size_of(&extremes::crowd_on_one_tile(pack, 5000)));
    }
    for pack in Pack::builtin_names() {
        case(&format!("a million ticks of churn, {pack}"), || churn(pack));
    }
}
