//! Ticks of the `elves` pack, in the engine and hard-coded.

use kith::{Loader, Pack, Society};

use crate::baseline::{Colony, FRAGILE, MET_AT_REST, MOODS, TESTED};
use crate::workload::{Map, Workload};
use crate::{best_of, report_ratio, timed};

const TICKS: usize = 1000;

/// Seconds for each tick, and the society as the last run left it.
pub struct Ticks {
    kith: Vec<f64>,
    baseline: Vec<f64>,
    /// The baseline that only sorts by tile.
    sorting: Vec<f64>,
    society: Society,
}

fn play(map: Map, best: &mut [f64], mut tick: impl FnMut(&Workload)) {
    let mut workload = Workload::new(map);
    for best in best {
        workload.wander();
        *best = best.min(timed(|| tick(&workload)));
    }
}

/// Each side plays the same history several times, turn about, and each tick counts at its quickest.
fn measure(map: Map) -> Ticks {
    let [mut kith, mut baseline, mut sorting] = [(); 3].map(|()| vec![f64::INFINITY; TICKS]);
    let mut run = || {
        let start = Workload::new(map);
        let (mut society, mut colony) = (start.society(), Colony::<true>::new(map, &start));
        play(map, &mut kith, |workload| _ = workload.tick(&mut society));
        play(map, &mut baseline, |workload| colony.tick(&workload.moves));
        assert_equal(&society, &colony);
        let mut colony = Colony::<false>::new(map, &start);
        play(map, &mut sorting, |workload| colony.tick(&workload.moves));
        assert_equal(&society, &colony);
        society
    };
    let runs = if map.population > 10_000 { 3 } else { 7 };
    let society = (1..runs).fold(run(), |_, _| run());
    Ticks { kith, baseline, sorting, society }
}

fn assert_equal<const BYTES: bool>(society: &Society, colony: &Colony<BYTES>) {
    assert_eq!(society.population(), colony.company.len(), "somebody left");
    assert!(colony.unsatisfied.iter().all(|&ticks| ticks == 0), "somebody wants to leave");
    for (elf, id) in society.characters().enumerate() {
        let numbers = ["company", "satisfaction"].map(|name| society.get(id, name).unwrap());
        assert_eq!(numbers, [colony.company[elf], colony.satisfaction[elf]], "elf {elf}");
        for (bit, (mood, _)) in MOODS.iter().enumerate() {
            assert_eq!(society.has(id, mood).unwrap(), colony.moods[elf] >> bit & 1 == 1, "elf {elf}, {mood}");
        }
        let mut expected = colony.bonds(elf).to_vec();
        expected.sort_by_key(|bond| bond.other);
        assert_eq!(society.bonds(id).unwrap().len(), expected.len(), "elf {elf}");
        for (bond, expected) in society.bonds(id).unwrap().zip(expected) {
            let (pair, flag) = ((id, bond.other()), |flag: u8| expected.flags & flag != 0);
            let found = (bond.other().to_bits() - 1, bond.formed(), society.get(pair, "strength").unwrap());
            assert_eq!(found, (expected.other.into(), expected.formed.into(), expected.strength.into()), "elf {elf}");
            let marks = ["friend", "rival", "fragile", "tested", "rest"].map(|name| society.has(pair, name).unwrap());
            let tiers = [expected.strength >= 50, expected.strength <= -30];
            assert_eq!(marks, [tiers[0], tiers[1], flag(FRAGILE), flag(TESTED), flag(MET_AT_REST)], "elf {elf}");
        }
    }
}

pub fn mean_tick(title: &str, map: Map, at_most: f64) -> Ticks {
    let ticks = measure(map);
    let mean = |seconds: &[f64]| seconds.iter().sum::<f64>() / TICKS as f64;
    report_ratio(&format!("Mean tick, {title}"), mean(&ticks.kith), mean(&ticks.baseline), at_most);
    report_ratio("  to the baseline that only sorts by tile", mean(&ticks.kith), mean(&ticks.sorting), at_most);
    if std::env::args().any(|word| word == "--by-period") {
        for (period, coarser) in [(1, 2), (2, 10), (10, 50), (50, 500), (500, TICKS + 1)] {
            let share = |seconds: &[f64]| {
                let own = (1..).zip(seconds).filter(|(tick, _)| tick % period == 0 && tick % coarser != 0);
                crate::time(own.map(|(_, seconds)| seconds).sum::<f64>() / TICKS as f64)
            };
            println!("    from ticks of period {period:<4} {} against {}", share(&ticks.kith), share(&ticks.baseline));
        }
    }
    ticks
}

pub fn ten_thousand() {
    let ticks = mean_tick("10,000 elves", Map::usual(10_000), 2.0);
    let worst = |seconds: &[f64]| seconds.iter().copied().fold(0.0, f64::max);
    report_ratio("Worst tick, 10,000 elves", worst(&ticks.kith), worst(&ticks.baseline), 2.0);

    let edit =
        r#"(tiers: {"friend": (at_least: 30)}, moods: {"near_rival": (value: -4)}, values: {"working_delta": 2})"#;
    let retuned =
        Loader::new(Pack::builtin("elves").unwrap()).with_mod(Pack::from_files("retune", [("retune.ron", edit)]));
    let retuned = retuned.load().unwrap();
    let swap = best_of(7, || {
        let mut society = ticks.society.clone();
        timed(|| society.reload(retuned.clone()))
    });
    report_ratio("Swapping in retuned rules, to a worst tick", swap, worst(&ticks.kith), 1.0);
}
