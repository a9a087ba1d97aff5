//! The `medieval` pack as a game meets it: recruiting, rolls and crowds.

use std::collections::BTreeSet;

use kith::{Character, CharacterId, EventKind, Ruleset, Society};

fn society() -> Society {
    Society::new(Ruleset::builtin("medieval").unwrap(), 1)
}

fn settler(name: &str, traits: &[&str]) -> Character {
    traits.iter().fold(Character::new(name), |settler, name| settler.with_trait(*name))
}

#[test]
fn a_recruit_is_weighed_against_each_settler_without_joining() {
    let mut society = society();
    let settlers = [("Aldith", "kind"), ("Drogo", "greedy"), ("Fulk", "industrious"), ("Osric", "bloodlust")]
        .map(|(name, nature)| society.spawn(settler(name, &[nature])).unwrap());
    society.drain_events().for_each(drop);

    let preview = society.preview(settler("Recruit", &["empathetic", "greedy"])).unwrap();
    let toward_each = |stat| settlers.map(|id| preview.society().get((preview.id(), id), stat).unwrap());
    assert_eq!(toward_each("compatibility"), [30.0, -30.0, 0.0, -45.0]);
    let [aldith, drogo, fulk, osric] = toward_each("insult_rate");
    assert!(drogo > 10.0 * aldith && osric > 10.0 * fulk);

    assert_eq!(society.population(), 4);
    assert_eq!(society.drain_events().count(), 0);
}

#[test]
fn each_roll_gives_every_whole_number_of_its_range_and_no_other() {
    let mut society = society();
    let [a, b] = ["Aldith", "Bertram"].map(|name| society.spawn(Character::new(name)).unwrap());
    for (event, range) in [("recreation", 5..=10), ("rescue", 15..=25), ("insult", -15..=-5)] {
        let mut rolled = BTreeSet::new();
        for start in [-60.0, 0.0, 40.0].repeat(80) {
            society.set((a, b), "relationship", start).unwrap();
            society.fire(event, &[a, b]).unwrap();
            rolled.insert((society.get((b, a), "relationship").unwrap() - start) as i32);
        }
        assert_eq!(rolled, range.collect(), "{event}");
    }
}

#[test]
fn a_miserable_crowd_on_one_tile_forms_few_bonds_for_each_settler() {
    const CROWD: usize = 1000;
    let mut society = society();
    society.set_event_limit(usize::MAX);
    let natures = ["abrasive", "greedy", "cannibal", "kind", "empathetic"];
    let crowd: Vec<CharacterId> = (0..CROWD)
        .map(|n| {
            society.spawn(settler("Pilgrim", &[natures[n % natures.len()]]).at(0, 0).with("base_mood", 20.0)).unwrap()
        })
        .collect();
    for _ in 0..20 {
        society.tick();
    }

    let fired = society.drain_events().filter(|event| event.kind() == EventKind::Fired).count();
    let bonds: usize = crowd.iter().map(|id| society.bonds(*id).unwrap().count()).sum();
    assert!((CROWD..20 * CROWD).contains(&fired), "{fired} events");
    assert!(bonds < 30 * CROWD, "{bonds} bonds");
    assert!(society.drain_warnings().is_empty());
}
