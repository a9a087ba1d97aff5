//! What ancestors cost the living, and what asking about kin costs as a society grows.

use kith::{Character, CharacterId, Loader, Pack, Ruleset, Society};

use crate::workload::{Map, Workload};
use crate::{best_of, report_ratio, timed};

const KIN: &str = r#"(
    entities: {"house": ()},
    affixes: {
        "parent": (at_most: 2, outlives: true),
        "child": (inverse_of: "parent"),
        "sibling": (path: ["parent", "child"]),
        "cousin": (path: ["parent", "sibling", "child"]),
        "member": (to: "house", at_most: 1),
    },
)"#;

const LIVING: usize = 200;
const ANCESTORS: usize = 20_000;
const TICKS: usize = 1000;

fn elves_with_kin() -> Ruleset {
    Loader::new(Pack::builtin("elves").unwrap()).with_mod(Pack::from_files("kin", [("kin.ron", KIN)])).load().unwrap()
}

/// The elves' workload, with `before(n)` ancestors spawned just before the nth elf. Each has the two before it as parents.
fn colony(before: impl Fn(usize) -> usize) -> (Workload, Society) {
    let (mut workload, mut society) = (Workload::new(Map::usual(LIVING)), Society::new(elves_with_kin(), 7));
    let mut ancestors: Vec<CharacterId> = Vec::new();
    let mut spawn = |society: &mut Society, character: Character, is_ancestor: bool| {
        let id = society.spawn(character).unwrap();
        ancestors.iter().rev().take(2).for_each(|&parent| society.give((id, parent), "parent").unwrap());
        if is_ancestor {
            society.retire(id).unwrap();
            ancestors.push(id);
        }
        id
    };
    for number in 0..LIVING {
        (0..before(number)).for_each(|_| _ = spawn(&mut society, Character::new(""), true));
        workload.moves[number].0 = spawn(&mut society, workload.character(number), false);
    }
    society.drain_events().count();
    (workload, society)
}

/// The colonies take turns, and each tick counts at its quickest.
pub fn ancestors() {
    let colonies =
        [colony(|_| 0), colony(|number| if number == 0 { ANCESTORS } else { 0 }), colony(|_| ANCESTORS / LIVING)];
    let mut ticks = [[f64::INFINITY; TICKS]; 3];
    for _ in 0..15 {
        for ((mut workload, mut society), ticks) in colonies.clone().into_iter().zip(&mut ticks) {
            for best in ticks {
                workload.wander();
                *best = best.min(timed(|| workload.tick(&mut society)));
            }
        }
    }
    let [alone, after, among] = ticks.map(|ticks| ticks.iter().sum::<f64>() / TICKS as f64);
    report_ratio("200 elves after 20,000 retired, to none", after, alone, 1.2);
    report_ratio("  spawned evenly among the retired", among, alone, 1.2);
}

/// A house: two founders, their three children, and three children of each of those.
const FAMILY: usize = 14;
const QUESTIONS: usize = 20_000;

/// Seconds to ask whether two are cousins, and to list a house's members. The questions go round so many houses, spread
/// evenly through the society.
fn ask_among(population: usize, asked_houses: usize) -> [f64; 2] {
    let mut society = Society::new(elves_with_kin(), 7);
    let mut houses = Vec::new();
    for _ in 0..population / FAMILY {
        let house = society.spawn(Character::entity("house", "")).unwrap();
        let family: Vec<CharacterId> = (0..FAMILY).map(|_| society.spawn(Character::new("")).unwrap()).collect();
        family.iter().for_each(|&member| society.give((member, house), "member").unwrap());
        let parents = (2..5).flat_map(|child| [(child, 0), (child, 1)]).chain((5..FAMILY).map(|it| (it, 2 + it % 3)));
        parents.for_each(|(child, parent)| society.give((family[child], family[parent]), "parent").unwrap());
        houses.push((house, (family[5], family[6])));
    }
    let (cousin, member) = (society.handle("cousin").unwrap(), society.handle("member").unwrap());
    let houses: Vec<_> = houses.iter().copied().step_by(houses.len() / asked_houses).take(asked_houses).collect();
    let asked = || houses.iter().cycle().take(QUESTIONS);
    [
        best_of(15, || timed(|| assert!(asked().all(|&(_, pair)| society.has(pair, cousin).unwrap())))),
        best_of(15, || timed(|| assert!(asked().all(|it| society.related_to(it.0, member).unwrap().len() == FAMILY)))),
    ]
    .map(|seconds| seconds / QUESTIONS as f64)
}

/// Going round every house of a large society does the same work, but outruns the processor's caches.
pub fn questions() {
    const SMALL: usize = 500;
    const LARGE: usize = 50_000;
    let small = ask_among(SMALL, SMALL / FAMILY);
    let (large, everywhere) = (ask_among(LARGE, SMALL / FAMILY), ask_among(LARGE, LARGE / FAMILY));
    for (at, question) in ["Are two cousins", "A house's members"].into_iter().enumerate() {
        report_ratio(&format!("{question}, among 50,000 to among 500"), large[at], small[at], 1.5);
        report_ratio("  going round every house", everywhere[at], small[at], 1.5);
    }
}
