//! Extreme uses that must work, at any size. The tests run them small, and `benches/stress.rs` in full.

use kith::{Character, CharacterId, EventKind, Ruleset, Section, Society};

fn society(pack: &str) -> Society {
    Society::new(Ruleset::builtin(pack).unwrap(), 1)
}

/// Someone who does what forms bonds under the society's pack.
fn worker(society: &Society, (x, y): (i32, i32)) -> Character {
    Character::new("Someone").at(x, y).doing(if society.rules().name() == "lifesim" {
        "socializing"
    } else {
        "working"
    })
}

fn spawn(society: &mut Society, tiles: impl Iterator<Item = (i32, i32)>) -> Vec<CharacterId> {
    tiles.map(|tile| society.spawn(worker(society, tile)).unwrap()).collect()
}

pub fn bonds(society: &Society) -> usize {
    society.characters().map(|id| society.bonds(id).unwrap().len()).sum()
}

#[track_caller]
fn assert_uncut(society: &mut Society) {
    let warnings: String = society.drain_warnings().iter().map(ToString::to_string).collect();
    assert!(warnings.is_empty(), "{warnings}");
}

/// It runs for a day, so that every rule has its turn.
pub fn crowd_on_one_tile(pack: &str, size: usize) -> Society {
    let mut society = society(pack);
    spawn(&mut society, (0..size).map(|_| (0, 0)));
    (0..society.rules().ticks_per_day().unwrap()).for_each(|_| society.tick());
    assert_uncut(&mut society);
    assert!(society.rule_counts().any(|(_, count)| count >= size as u64));
    society
}

pub fn revel_of_all(size: usize) -> Society {
    let mut society = society("elves");
    let guests = spawn(&mut society, (0..size).map(|_| (0, 0)));
    society.fire("revel", &guests).unwrap();
    assert_uncut(&mut society);
    assert_eq!(bonds(&society), size * 20);
    society
}

/// Under `lifesim`, everyone has feelings for everyone else, and nobody is on the map. All the feelings must fade,
/// those of the last to be spawned too.
pub fn all_know_each_other(size: usize) -> Society {
    let mut society = society("lifesim");
    let ids: Vec<_> = (0..size).map(|_| society.spawn(Character::new("").doing("socializing")).unwrap()).collect();
    let scores = ["friendship", "romance"].map(|name| society.handle(name).unwrap());
    for &owner in &ids {
        for &other in ids.iter().filter(|&&other| other != owner) {
            scores.iter().for_each(|&score| society.set((owner, other), score, 10.0).unwrap());
        }
        society.drain_events().for_each(drop);
    }
    (0..20).for_each(|_| society.tick());
    assert_uncut(&mut society);
    for &owner in &ids {
        let has_faded = society.bonds(owner).unwrap().all(|bond| bond.scores().all(|(_, value)| value != 10.0));
        assert!(has_faded, "the feelings of {owner} didn't fade");
    }
    society
}

/// Two stand at each corner. Each bonds with the other, and with nobody across the edge.
pub fn corners() -> Society {
    let mut society = society("elves");
    let ends = [[i32::MIN, i32::MIN + 1], [i32::MAX, i32::MAX - 1]];
    let tiles = ends.into_iter().flat_map(|xs| ends.into_iter().flat_map(move |ys| xs.into_iter().zip(ys)));
    let ids = spawn(&mut society, tiles);
    (0..100).for_each(|_| society.tick());
    for (index, &id) in ids.iter().enumerate() {
        assert_eq!(society.bonds(id).unwrap().map(|bond| bond.other()).collect::<Vec<_>>(), [ids[index ^ 1]]);
    }
    assert_uncut(&mut society);
    society
}

/// Each leaver has ten friends among the others, and one who stays and grieves.
pub fn departures_in_one_tick(size: usize) -> Society {
    let mut society = society("elves");
    let leavers = spawn(&mut society, (0..size as i32).map(|index| (index * 9, 0)));
    let stayers = spawn(&mut society, (0..size as i32).map(|index| (index * 9, 50)));
    for (index, (&leaver, &stayer)) in leavers.iter().zip(&stayers).enumerate() {
        for friend in (1..=10).map(|step| leavers[(index + step) % size]).chain([stayer]) {
            society.set((friend, leaver), "strength", 90.0).unwrap();
        }
        for (name, value) in [("inspiration", 0.0), ("departure_threshold", 100.0), ("unsatisfied_ticks", 1e6)] {
            society.set(leaver, name, value).unwrap();
        }
    }
    while society.population() == 2 * size {
        assert!(society.now() < 100, "nobody leaves");
        society.drain_events().for_each(drop);
        society.tick();
    }
    assert_eq!(society.drain_events().filter(|event| event.kind() == EventKind::Removed).count(), size);
    assert!(society.characters().eq(stayers.iter().copied()) && bonds(&society) == 0);
    assert!(stayers.iter().all(|&id| society.has(id, "grieving").unwrap()));
    assert_uncut(&mut society);
    society
}

/// In each tick one comes, meets the one before, and the eldest of twelve goes. Nothing is ever drained.
pub struct Churn {
    pub society: Society,
    meetings: Vec<String>,
}

impl Churn {
    pub fn new(pack: &str) -> Self {
        let mut society = society(pack);
        spawn(&mut society, (0..12).map(|_| (0, 0)));
        let events = society.rules().definitions(Section::Events);
        let meetings = events.filter(|it| it.takes(2) && it.parameters().all(|it| it.default_value().is_some()));
        Self { meetings: meetings.map(|event| event.name().to_owned()).collect(), society }
    }

    pub fn run(&mut self, ticks: u64) {
        let society = &mut self.society;
        for _ in 0..ticks {
            let (now, host) = (society.now(), society.characters().last().unwrap());
            let guest = society.spawn(worker(society, (now as i32 % 3, 0))).unwrap();
            society.fire(&self.meetings[now as usize % self.meetings.len()], &[host, guest]).unwrap();
            society.tick();
            let eldest = society.characters().next().filter(|_| society.population() > 12);
            eldest.into_iter().for_each(|id| society.remove(id).unwrap());
        }
    }
}
