//! Four large clans of `medieval` settlers, under the `clans` example mod.

use kith::{Character, CharacterId, Loader, Pack};

use crate::scaling::populate;
use crate::workload::{Map, Workload};
use crate::{time, timed};

const CLANS: usize = 4;
const MEMBERS: usize = 500;
const TICKS: u32 = 300;

pub fn run() {
    let clans = Pack::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/mods/clans"));
    let rules = Loader::new(Pack::builtin("medieval").unwrap()).with_mod(clans).load().unwrap();
    let mut workload = Workload::new(Map::usual(CLANS * MEMBERS));
    let mut society = populate(rules, "working", &mut workload);
    let settlers: Vec<CharacterId> = society.characters().collect();
    let clans = [(); CLANS].map(|()| society.spawn(Character::entity("clan", "")).unwrap());
    settlers.into_iter().zip(clans.into_iter().cycle()).for_each(|bond| society.give(bond, "member").unwrap());
    let (mut total, mut worst) = (0.0, 0.0);
    for _ in 0..TICKS {
        workload.wander();
        let seconds = timed(|| workload.tick(&mut society));
        (total, worst) = (total + seconds, seconds.max(worst));
    }
    println!("{:<46} {} mean, {} worst", "Four clans of 500", time(total / f64::from(TICKS)), time(worst));
}
