//! The limits of a running society, and the extreme uses that stay within them.

use kith::{Character, Error, Pack, Society};

use super::invariants::assert_round_trip;
use super::{alone, extremes, load, runaways};

#[test]
fn each_runaway_is_cut_with_a_warning_and_the_game_goes_on() {
    for runaway in runaways::ALL {
        println!("{}", runaway.name);
        let mut society = runaway.assert_cut();
        for bond in society.characters().flat_map(|id| society.bonds(id).unwrap()) {
            let reverse = society.bond(bond.other(), bond.owner()).unwrap().unwrap();
            assert_eq!(bond.memories(), reverse.memories(), "the cut fell between the ends of a mutual bond");
        }
        if society.population() <= 10 {
            society.tick();
            assert_eq!(society.drain_warnings().len(), 0, "it warns again");
            society.drain_events().for_each(drop);
            assert_round_trip(&society);
        }
    }
}

#[test]
fn a_stat_that_takes_too_long_is_an_error_to_the_game() {
    let rules = r#"(stats: {"deep": (value:
        "sum(sum(count(z in nearby(y, 1000) where z != x and z != self) for y in nearby(x, 1000)) for x in everyone)")})"#;
    let mut society = Society::new(load(&alone(rules)), 1);
    let ids: Vec<_> =
        (0..600).map(|at| society.spawn(Character::new("").at(at % 25 * 20, at / 25 * 20)).unwrap()).collect();
    assert!(matches!(society.get(ids[0], "deep"), Err(Error::Limit { on: "the work of one chain", .. })));
}

#[test]
fn undrained_events_of_large_groups_are_dropped_by_their_size() {
    let mut society = Society::new(load(&alone(r#"(events: {"moot": (group: "all")})"#)), 1);
    let everyone: Vec<_> = (0..10_000).map(|_| society.spawn(Character::new("")).unwrap()).collect();
    (0..1700).for_each(|_| _ = society.fire("moot", &everyone).unwrap());
    let (dropped, kept) = (society.events_dropped() as usize, society.drain_events().len());
    assert!(dropped > 0 && kept > 800 && dropped + kept == 1700, "{dropped} dropped, {kept} kept");
}

#[test]
fn a_crowd_on_one_tile_is_not_cut() {
    Pack::builtin_names().for_each(|pack| _ = assert_round_trip(&extremes::crowd_on_one_tile(pack, 150)));
    extremes::revel_of_all(300);
}

/// `fade` needs more work here than a chain gets for the characters alone.
#[test]
fn a_rule_over_every_bond_is_not_cut_where_all_know_each_other() {
    extremes::all_know_each_other(750);
}

/// Sixty who all know each other. The writes of `heavy` land as it goes, and it needs nearly twice a chain's work.
fn society_with_a_runaway_over_bonds() -> Society {
    let rules = r#"(attributes: {"n": (default: 1)}, scores: {"s": ()}, rules: {
        "meet": (on: Spawned, then: [For("x in everyone", [Set("bond(self, x).s", 1), Set("bond(x, self).s", 1)])]),
        "heavy": (on: Bonds(every: 1), then: [
            Add("bond.s", "sum(sum(x.n * y.n + self.n for y in bonds_of(self)) for x in bonds_of(self))"),
        ]),
    })"#;
    let mut society = Society::new(load(&alone(rules)), 1);
    (0..60).for_each(|_| _ = society.spawn(Character::new("")).unwrap());
    society
}

#[test]
fn a_runaway_over_bonds_is_cut_at_the_same_place_with_and_without_gaps_in_the_rows() {
    let mut with_gaps = society_with_a_runaway_over_bonds();
    let leavers: Vec<_> = with_gaps.characters().step_by(30).collect();
    leavers.into_iter().for_each(|id| with_gaps.remove(id).unwrap());
    let mut without_gaps = assert_round_trip(&with_gaps);
    for society in [&mut with_gaps, &mut without_gaps] {
        society.tick();
        let warnings: String = society.drain_warnings().iter().map(ToString::to_string).collect();
        assert!(warnings.contains("the work of one chain"), "{warnings}");
    }
    assert_eq!(with_gaps.state_hash(), without_gaps.state_hash());
    assert_eq!(with_gaps.rule_counts().last(), without_gaps.rule_counts().last());
    let ids: Vec<_> = with_gaps.characters().collect();
    let was_reached = [(ids[0], ids[1]), (ids[ids.len() - 1], ids[1])].map(|bond| with_gaps.get(bond, "s") != Ok(1.0));
    assert_eq!(was_reached, [true, false], "the cut must fall within the pass");
}

#[test]
fn the_map_does_not_wrap_at_its_corners() {
    assert_round_trip(&extremes::corners());
}

#[test]
fn many_depart_in_one_tick() {
    assert_round_trip(&extremes::departures_in_one_tick(500));
}

#[test]
fn spawning_and_removing_leave_nothing_behind() {
    for pack in Pack::builtin_names() {
        let mut churn = extremes::Churn::new(pack);
        churn.society.set_event_limit(50);
        let mut largest_save = |rounds| {
            let size = |_| {
                churn.run(50);
                churn.society.save().len()
            };
            (0..rounds).map(size).max().unwrap()
        };
        let (early, late) = (largest_save(20), largest_save(40));
        assert!(late < early + early / 4, "{pack}: from {early} to {late} bytes");
        assert!(churn.society.events_dropped() > 1000);
    }
}
