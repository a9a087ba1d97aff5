//! Memory, allocations and loading.

use kith::{Character, CharacterId, Pack, Ruleset};
use rand::RngExt;

use crate::heap::heap;
use crate::workload::{Map, Workload};
use crate::{best_of, report, time, timed};

/// All that the society holds on the heap, rules and buffers included, after the workload with every elf at the cap.
pub fn memory() {
    const ELVES: usize = 10_000;
    let mut workload = Workload::new(Map::usual(ELVES));
    let before = heap().live;
    let mut society = workload.society();
    for id in (1..=ELVES as u64).map(CharacterId::from_bits) {
        while society.bonds(id).unwrap().len() < 20 {
            let other = CharacterId::from_bits(workload.luck.random_range(1..=ELVES as u64));
            if other != id {
                society.set((id, other), "strength", 1.0).unwrap();
            }
        }
        society.drain_events().count();
    }
    // A removal makes the society index who has a bond to whom, as any real game would sooner or later.
    let visitor = society.spawn(Character::new("Visitor")).unwrap();
    society.remove(visitor).unwrap();
    for _ in 0..1000 {
        workload.wander();
        workload.tick(&mut society);
    }
    let each = (heap().live - before) / ELVES;
    assert!(society.characters().all(|id| society.bonds(id).unwrap().len() == 20));
    report("Memory for each elf with 20 bonds", &format!("{each} bytes"), "at most 1024", each <= 1024);
}

/// Elves stand still after a while, so that every rule gets ticks in which it raises no event.
pub fn allocations() {
    let mut workload = Workload::new(Map::usual(100));
    let mut society = workload.society();
    let (mut quiet, mut with_every_rule, mut calls) = (0, 0, 0);
    for tick in 1..=20_000 {
        if tick < 1000 {
            workload.wander();
        }
        let before = heap().calls;
        // The first ticks size the buffers.
        if workload.tick(&mut society) == 0 && tick > 500 {
            quiet += 1;
            with_every_rule += usize::from(tick % 500 == 0);
            calls += heap().calls - before;
        }
    }
    assert!(with_every_rule > 0, "no quiet tick ran every rule");
    report("Allocations in ticks that raise no event", &format!("{calls} in {quiet} ticks"), "none", calls == 0);
}

pub fn loading() {
    for name in Pack::builtin_names() {
        let seconds = best_of(7, || timed(|| Ruleset::builtin(name).unwrap()));
        report(&format!("Loading and compiling {name}"), &time(seconds), "at most 20 ms", seconds <= 0.02);
    }
}
