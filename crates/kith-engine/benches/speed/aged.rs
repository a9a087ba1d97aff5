//! The mean and the worst tick of each built-in pack, in a society that has aged.

use kith::{CharacterId, Loader, Pack, Society};

use crate::scaling::{MEAL_PERIOD, TABLE, populate};
use crate::workload::{Map, Workload};
use crate::{report_ratio, time, timed};

const POPULATION: usize = 2000;
/// Ticks before the measured ones, which is 39 days of 100 ticks, and how many are measured.
const AGE: u64 = 3900;
const MEASURED: usize = 500;
const PLAYS: usize = 3;

fn tick(pack: &str, workload: &mut Workload, society: &mut Society, everyone: &[CharacterId]) -> f64 {
    workload.wander();
    let seconds = timed(|| {
        if pack == "medieval" {
            // The tables take turns.
            let tables =
                everyone.chunks(TABLE).skip((society.now() % MEAL_PERIOD) as usize).step_by(MEAL_PERIOD as usize);
            tables.for_each(|table| _ = society.fire("shared_meal", table).unwrap());
        }
        workload.tick(society)
    });
    assert!(society.drain_warnings().is_empty(), "a chain was cut");
    seconds
}

/// The mean and the worst tick. Each tick counts at its quickest over several plays.
fn measure(pack: &str, is_spread: bool) -> (f64, f64) {
    let loader = Loader::new(Pack::builtin(pack).unwrap());
    let rules = if is_spread { loader.spread() } else { loader }.load().unwrap();
    let mut workload = Workload::new(Map::usual(POPULATION));
    let mut society = match pack {
        "elves" => workload.society_under(rules),
        "lifesim" => populate(rules, "socializing", &mut workload),
        _ => populate(rules, "working", &mut workload),
    };
    let everyone: Vec<CharacterId> = society.characters().collect();
    (1..AGE).for_each(|_| _ = tick(pack, &mut workload, &mut society, &everyone));
    let mut ticks = [f64::INFINITY; MEASURED];
    for _ in 0..PLAYS {
        let (mut workload, mut society) = (workload.clone(), society.clone());
        // A copy builds its indexes in its first tick, as a society does after loading.
        tick(pack, &mut workload, &mut society, &everyone);
        ticks.iter_mut().for_each(|best| *best = best.min(tick(pack, &mut workload, &mut society, &everyone)));
    }
    (ticks.iter().sum::<f64>() / MEASURED as f64, ticks.into_iter().fold(0.0, f64::max))
}

pub fn run() {
    for pack in Pack::builtin_names() {
        let (mean, worst) = measure(pack, false);
        println!("{:<46} {} mean, {} worst", format!("Aged {pack}, {POPULATION}"), time(mean), time(worst));
        let (spread_mean, spread_worst) = measure(pack, true);
        report_ratio("  with `spread`, worst tick to mean tick", spread_worst, spread_mean, 3.0);
        report_ratio("  with `spread`, mean tick to that without", spread_mean, mean, 2.0);
    }
}
