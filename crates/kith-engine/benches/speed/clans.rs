//! Four large clans under the `clans` example mod, whose clans are entities, and under its first release, which numbered
//! them in an attribute.

use kith::{Character, CharacterId, Loader, Pack, Society};

use crate::scaling::populate;
use crate::workload::{Map, Workload};
use crate::{time, timed};

const CLANS: usize = 4;
const MEMBERS: usize = 500;
const TICKS: u32 = 300;

fn play(title: &str, folder: &str, join: impl FnOnce(&mut Society, Vec<CharacterId>)) {
    let clans = Pack::folder(format!("{}/../../{folder}", env!("CARGO_MANIFEST_DIR")));
    let rules = Loader::new(Pack::builtin("medieval").unwrap()).with_mod(clans).load().unwrap();
    let mut workload = Workload::new(Map::usual(CLANS * MEMBERS));
    let mut society = populate(rules, "working", &mut workload);
    let settlers = society.characters().collect();
    join(&mut society, settlers);
    let (mut total, mut worst) = (0.0, 0.0);
    for _ in 0..TICKS {
        workload.wander();
        let seconds = timed(|| workload.tick(&mut society));
        (total, worst) = (total + seconds, seconds.max(worst));
    }
    let bonds: usize = society.characters().map(|id| society.bonds(id).unwrap().len()).sum();
    println!("{title:<46} {} mean, {} worst, {bonds} bonds", time(total / f64::from(TICKS)), time(worst));
}

pub fn run() {
    play("Four clans of 500, as entities", "examples/mods/clans", |society, settlers| {
        let clans = [(); CLANS].map(|()| society.spawn(Character::entity("clan", "")).unwrap());
        settlers.into_iter().zip(clans.into_iter().cycle()).for_each(|bond| society.give(bond, "member").unwrap());
    });
    play("  as numbers in an attribute", "tests/released/0.1.0/mods/clans", |society, settlers| {
        let numbers = (1..=CLANS).cycle();
        settlers.into_iter().zip(numbers).for_each(|(id, clan)| society.set(id, "clan", clan as f64).unwrap());
    });
}
