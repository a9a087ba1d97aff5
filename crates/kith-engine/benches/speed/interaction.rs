//! One `friendly_chat` of the `lifesim` pack, fired through a handle and hard-coded.

use kith::{Character, CharacterId, Ruleset, Society};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::{best_of, report_ratio, timed};

const PEOPLE: usize = 1000;
/// Each person talks with those this many places before or after it.
const CIRCLE: usize = 10;
const CHATS: usize = 100_000;
const CHATS_PER_FRAME: usize = 100;

#[derive(Clone)]
struct Person {
    extraversion: f64,
    agreeableness: f64,
    /// Sorted, and in step with `views`.
    known: Vec<u32>,
    /// Friendship, and its tier.
    views: Vec<(f64, i8)>,
}

impl Person {
    fn warm_to(&mut self, other: u32, amount: f64) -> bool {
        let at = self.known.binary_search(&other).unwrap_or_else(|at| {
            self.known.insert(at, other);
            self.views.insert(at, (0.0, 0));
            at
        });
        let (friendship, tier) = &mut self.views[at];
        *friendship = (*friendship + amount).clamp(-100.0, 100.0);
        let is_past = |enter: f64, leave: f64, held: bool| *friendship <= if held { leave } else { enter };
        let (enemy, disliked) = (is_past(-60.0, -45.0, *tier == -2), is_past(-25.0, -15.0, *tier == -1));
        let new = i8::from(*friendship >= 40.0) - i8::from(disliked) - i8::from(enemy);
        std::mem::replace(tier, new) != new
    }
}

/// Returns how many tiers changed.
#[inline(never)]
fn chat(people: &mut [Person], actor: u32, target: u32) -> usize {
    let (own, taken) = (0.5 + people[actor as usize].extraversion, 0.5 + people[target as usize].agreeableness);
    usize::from(people[actor as usize].warm_to(target, 5.0 * own))
        + usize::from(people[target as usize].warm_to(actor, 5.0 * taken))
}

pub fn run() {
    let (rules, mut luck) = (Ruleset::builtin("lifesim").unwrap(), Xoshiro256PlusPlus::seed_from_u64(7));
    let new = || Person { extraversion: luck.random(), agreeableness: luck.random(), known: vec![], views: vec![] };
    let strangers: Vec<Person> = std::iter::repeat_with(new).take(PEOPLE).collect();
    let mut town = Society::new(rules, 7);
    for person in &strangers {
        let character = Character::new("").with("extraversion", person.extraversion);
        town.spawn(character.with("agreeableness", person.agreeableness)).unwrap();
    }
    let pair = || {
        let first = luck.random_range(0..PEOPLE);
        let pair = (first as u32, ((first + luck.random_range(1..=CIRCLE)) % PEOPLE) as u32);
        if luck.random() { pair } else { (pair.1, pair.0) }
    };
    let pairs: Vec<(u32, u32)> = std::iter::repeat_with(pair).take(CHATS).collect();
    let (event, id) =
        (town.handle("friendly_chat").unwrap(), |person: u32| CharacterId::from_bits(u64::from(person) + 1));

    let (mut society, mut people) = (town.clone(), strangers.clone());
    let kith = best_of(9, || {
        society = town.clone();
        timed(|| {
            for frame in pairs.chunks(CHATS_PER_FRAME) {
                frame.iter().for_each(|&(a, b)| _ = society.fire(event, &[id(a), id(b)]).unwrap());
                society.drain_events().count();
            }
        })
    });
    let baseline = best_of(9, || {
        people = strangers.clone();
        timed(|| pairs.iter().map(|&(a, b)| chat(&mut people, a, b)).sum::<usize>())
    });
    for (person, own) in people.iter().zip(0..) {
        for (&other, view) in person.known.iter().zip(&person.views) {
            assert_eq!(society.get((id(own), id(other)), "friendship").unwrap(), view.0);
        }
    }
    report_ratio("One lifesim interaction", kith / CHATS as f64, baseline / CHATS as f64, 10.0);
}
