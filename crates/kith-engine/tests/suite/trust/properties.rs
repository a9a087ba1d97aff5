//! Seeded plays of random calls, under each pack and under mods of every sort.

use std::fmt::Write;

use kith::{Definition, Event, Recording, Ruleset, Scope, Section, Society, Subject};

use super::game::Game;
use super::invariants::{assert_round_trip, assert_sound};
use super::populations::OddPopulation;
use super::variants::{FAMILIES, Family, Variant};

/// Set `KITH_SEEDS` for a longer search.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("KITH_SEEDS").map_or(1, |count| count.parse().unwrap())
}

/// Calls `test` with a society that has a past under each variant, and the game that gave it that. Then it calls
/// `test` again with one of the odd populations, which the variants take in turn.
///
/// Set `KITH_VARIANT` to play only the variants whose names begin so.
fn for_each_play(test: impl Fn(&Family, &Variant, Society, Game)) {
    let only = std::env::var("KITH_VARIANT").unwrap_or_default();
    for (number, family) in (0..).zip(FAMILIES.iter()) {
        for (index, variant) in (0..).zip(family).filter(|(_, variant)| variant.name.starts_with(&only)) {
            for seed in seeds().map(|seed| seed * 10_000 + number * 100 + index) {
                println!("{}, seed {seed}", variant.name);
                let (mut society, mut game) =
                    (Society::new(variant.rules.clone(), seed), Game::new(&variant.rules, seed, 9));
                game.populate(&mut society);
                (0..15).for_each(|_| game.turn(&mut society));
                // A clone has no indexes yet, so it must build them for the odd population.
                let mut odd_society = society.clone();
                test(family, variant, society, game.clone());

                let odd = OddPopulation::ALL[(seed / 10_000 + number + index) as usize % OddPopulation::ALL.len()];
                println!("{}, seed {seed}, {odd:?}", variant.name);
                odd.bring_about(&mut odd_society, &mut game);
                // Every rule gets its turn before the game's calls make the population ordinary again.
                (0..variant.rules.ticks_per_day().unwrap_or(10)).for_each(|_| odd_society.tick());
                test(family, variant, odd_society, game);
            }
        }
    }
}

fn any_of<'a>(family: &'a Family, game: &mut Game) -> &'a Ruleset {
    let variant = &family[game.below(family.len())];
    println!("  to {}", variant.name);
    &variant.rules
}

/// Plays the same turns on both, which must raise the same events and end in the same state.
#[track_caller]
fn assert_same_future(first: &mut Society, second: &mut Society, game: &mut Game, turns: usize) {
    let mut twin = game.clone();
    for _ in 0..turns {
        game.turn(first);
        twin.turn(second);
        assert_eq!(first.drain_events().collect::<Vec<Event>>(), second.drain_events().collect::<Vec<Event>>());
    }
    assert_eq!(first.state_hash(), second.state_hash());
}

/// All that a game can read, a line for each subject.
fn readings(society: &Society) -> Vec<String> {
    use Section::{Activities, Affixes, Attributes, Memories, Moods, Origins, Scores, Tiers, Traits};
    let sections = [Attributes, Scores, Traits, Activities, Moods, Tiers, Affixes, Origins, Memories];
    let defined =
        sections.into_iter().flat_map(|section| society.rules().definitions(section).map(move |it| (section, it)));
    let defined: Vec<_> = defined.map(|(section, it)| (section, it, society.handle(it.name()).unwrap())).collect();
    let read = |subject: Subject, scope: Scope, kinds: [Option<&str>; 2]| {
        let mut line = format!("{subject:?}");
        let is_its_own = |it: &Definition| {
            it.scope() == Some(scope)
                && if scope == Scope::Bond {
                    it.ends().is_none_or(|ends| ends == kinds)
                } else {
                    it.entity() == kinds[0]
                }
        };
        for &(section, it, handle) in defined.iter().filter(|it| is_its_own(&it.1)) {
            let name = it.name();
            if it.category().is_some() {
                write!(line, " {name}={:?}", society.option(subject, handle).unwrap()).unwrap();
            } else if matches!(section, Attributes | Scores) {
                write!(line, " {name}={}", society.get(subject, handle).unwrap()).unwrap();
            } else if society.has(subject, handle).unwrap() {
                write!(line, " {name}").unwrap();
            }
        }
        line
    };
    let kind = |id| society.entity_kind(id).unwrap();
    let mut lines = vec![read(Subject::World, Scope::World, [None; 2])];
    for id in society.characters().chain(society.absent()).chain(society.entities()) {
        let own = read(id.into(), kind(id).map_or(Scope::Character, |_| Scope::Entity), [kind(id), None]);
        lines.push(format!("{own} {:?} {:?} {:?}", society.presence(id), society.place(id), society.moods(id)));
        for bond in society.bonds(id).unwrap() {
            let own = read((id, bond.other()).into(), Scope::Bond, [kind(id), kind(bond.other())]);
            lines.push(format!("{own} {:?}", bond.memories()));
        }
    }
    lines
}

#[track_caller]
fn assert_same_readings(found: &Society, expected: &Society) {
    let (found, expected) = (readings(found), readings(expected));
    found.iter().zip(&expected).for_each(|(found, expected)| assert_eq!(found, expected));
    assert_eq!(found.len(), expected.len());
}

#[test]
fn the_invariants_hold_through_any_calls_and_reloads() {
    for_each_play(|family, _, mut society, mut game| {
        for turn in 0..12 {
            assert_sound(&society);
            assert_round_trip(&society);
            if turn % 3 == 2 {
                society.reload(any_of(family, &mut game).clone());
            } else {
                game.turn(&mut society);
            }
        }
    });
}

#[test]
fn the_cap_holds_after_every_call() {
    let capped = FAMILIES.iter().flatten().filter_map(|variant| match &*variant.name {
        "elves plain" => Some((variant, 20, 40)),
        name => name.ends_with("with a cap").then_some((variant, 3, 9)),
    });
    for (variant, keep, size) in capped {
        let most_bonds = |seed| {
            let (mut society, mut game) =
                (Society::new(variant.rules.clone(), seed), Game::new(&variant.rules, seed, size));
            game.populate(&mut society);
            let mut most = 0;
            for call in 0..3000 {
                if call % 10 == 0 {
                    society.tick()
                } else {
                    _ = game.call(&mut society)
                }
                for id in society.characters() {
                    let counted =
                        society.bonds(id).unwrap().filter(|bond| !bond.affixes().any(|affix| affix == "x_kin"));
                    most = most.max(counted.count());
                }
            }
            most
        };
        assert_eq!(seeds().map(most_bonds).max(), Some(keep), "{}", variant.name);
    }
}

#[test]
fn a_call_that_fails_changes_nothing() {
    for_each_play(|_, _, mut society, mut game| {
        for _ in 0..60 {
            let before = society.save();
            assert!(game.call(&mut society).is_ok() || society.save() == before);
        }
    });
}

#[test]
fn a_loaded_society_goes_on_bit_for_bit() {
    for_each_play(|family, _, mut society, mut game| {
        for round in 0..4 {
            // One removal leaves an empty row behind, which the loaded twin lacks.
            let leaver = society.characters().nth(game.below(6));
            leaver.into_iter().for_each(|id| society.remove(id).unwrap());
            let mut loaded = assert_round_trip(&society);
            if round > 1 {
                let rules = any_of(family, &mut game);
                assert_eq!(society.reload(rules.clone()).state_changes(), loaded.reload(rules.clone()).state_changes());
                loaded = assert_round_trip(&loaded);
            }
            assert_same_future(&mut society, &mut loaded, &mut game, 6);
        }
    });
}

#[test]
fn a_replay_ends_with_the_same_hash_and_recording_changes_nothing() {
    for_each_play(|family, _, mut society, mut game| {
        let mut unrecorded = society.clone();
        society.start_recording();
        for round in 0..2 {
            assert_same_future(&mut society, &mut unrecorded, &mut game, 10);
            if round == 0 && game.below(3) == 0 {
                let rules = any_of(family, &mut game);
                society.reload(rules.clone());
                unrecorded.reload(rules.clone());
            }
        }
        let recording = Recording::from_bytes(&society.stop_recording().unwrap().to_bytes()).unwrap();
        let (mut again, mut replay) = recording.replay().unwrap();
        replay.finish(&mut again);
        assert_eq!(replay.skipped(), []);
        assert_eq!([again.state_hash(), recording.state_hash()], [society.state_hash(); 2]);

        let (mut other, mut replay) = recording.replay_under(any_of(family, &mut game).clone(), 1).unwrap();
        replay.finish(&mut other);
        assert_eq!(other.now(), society.now());
        assert_sound(&other);
    });
}

#[test]
fn reloading_the_same_rules_changes_nothing() {
    for_each_play(|_, variant, mut society, mut game| {
        let mut reloaded = society.clone();
        for _ in 0..8 {
            let report = reloaded.reload(variant.rules.clone());
            assert!(report.is_empty(), "{report}");
            let turns = game.below(4);
            assert_same_future(&mut society, &mut reloaded, &mut game, turns);
        }
    });
}

#[test]
fn swapping_mods_and_swapping_back_at_once_loses_nothing() {
    for_each_play(|family, variant, society, mut game| {
        for other in family {
            println!("  to {} and back", other.name);
            let mut swapped = society.clone();
            swapped.reload(other.rules.clone());
            swapped.reload(variant.rules.clone());
            assert_same_readings(&swapped, &society);

            let (mut plain, mut twin) = (society.clone(), game.clone());
            (0..3).for_each(|_| game.turn(&mut plain));
            (0..3).for_each(|_| twin.turn(&mut swapped));
            assert_same_readings(&swapped, &plain);
        }
    });
}

#[test]
fn a_save_that_passes_through_other_mods_loses_nothing() {
    for_each_play(|family, variant, society, _| {
        for other in family {
            println!("  through {}", other.name);
            let (without, _) = Society::load(other.rules.clone(), &society.save()).unwrap();
            let (back, _) = Society::load(variant.rules.clone(), &without.save()).unwrap();
            assert_same_readings(&back, &society);
        }
    });
}
