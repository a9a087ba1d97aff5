//! The populations in which an index is empty, has one entry, or has yet to be built, and random plays among them.

use kith::{CharacterId, Loader, Pack, Scope, Section, Society};

use super::game::Game;
use super::invariants::{assert_round_trip, assert_sound};
use super::{a_mod, load};

#[derive(Clone, Copy, Debug)]
pub enum OddPopulation {
    Nobody,
    One,
    NobodyPlaced,
    EveryoneRemoved,
    JustLoaded,
}

impl OddPopulation {
    pub const ALL: [Self; 5] = [Self::Nobody, Self::One, Self::NobodyPlaced, Self::EveryoneRemoved, Self::JustLoaded];

    /// Turns any society into one with this population.
    pub fn bring_about(self, society: &mut Society, game: &mut Game) {
        game.populate(society);
        push_attributes_to_their_ends(society, game);
        let everyone: Vec<CharacterId> = society.characters().collect();
        match self {
            Self::Nobody => *society = Society::new(society.rules().clone(), society.seed()),
            Self::One => {
                let survivor = everyone[game.below(everyone.len())];
                everyone.iter().filter(|&&id| id != survivor).for_each(|&id| society.remove(id).unwrap());
            }
            Self::NobodyPlaced => everyone.iter().for_each(|&id| society.leave_map(id).unwrap()),
            Self::EveryoneRemoved => everyone.iter().for_each(|&id| society.remove(id).unwrap()),
            Self::JustLoaded => *society = assert_round_trip(society),
        }
    }
}

/// Rules often look around only those who are unusual, such as the very sociable.
fn push_attributes_to_their_ends(society: &mut Society, game: &mut Game) {
    let rules = society.rules().clone();
    for id in society.characters().collect::<Vec<CharacterId>>() {
        for attribute in rules.definitions(Section::Attributes).filter(|it| it.scope() == Some(Scope::Character)) {
            let Some((min, max)) = attribute.range().map(|range| range.into_inner()) else { continue };
            society.set(id, attribute.name(), [min.max(-100.0), max.min(100.0)][game.below(2)]).unwrap();
        }
    }
}

/// Each pair asks one thing twice: in the shape that an index or a short cut answers, and in a shape that none does.
const QUESTIONS: [[&str; 2]; 7] = [
    ["count(nearby(self, 3))", "count(x in everyone where x != self and near(self, x, 3))"],
    ["count(nearby(self, 9))", "count(x in everyone where x != self and near(self, x, 9))"],
    ["sum(x.q_size for x in nearby(self, 2))", "sum(x.q_size for x in everyone where x != self and near(self, x, 2))"],
    ["count(bonds_to(self))", "count(x in everyone where bond(x, self).exists)"],
    [
        "count(x in bonds_of(self) where bond(self, x).q_high)",
        "sum(if bond(self, x).q_high then 1 else 0 for x in everyone)",
    ],
    ["sum(m.value for m in moods(self))", "sum(m.value for m in moods(self) where self == self)"],
    ["gap_to_mean(q_space, self)", "abs(self.q_size - mean(x.q_size for x in everyone where self == self))"],
];

/// A mod with a stat for each question, and a rule that marks those for whom its two answers differ.
fn questions() -> Pack {
    let mut stats = String::new();
    let mut effects = String::new();
    for (index, [quick, plain]) in QUESTIONS.iter().enumerate() {
        stats += &format!(r#""q_differs{index}": (value: "{quick} != {plain}"),"#);
        effects += &format!(r#"If("{quick} != {plain}", [Give("self.q_was_wrong")]),"#);
    }
    let text = format!(
        r#"(
            attributes: {{"q_size": (min: 0, max: 9, default: 1)}},
            traits: {{"q_was_wrong": ()}},
            spaces: {{"q_space": ["q_size"]}},
            scores: {{"q_score": (min: 0, max: 9)}},
            tiers: {{"q_low": (score: "q_score"), "q_high": (score: "q_score", at_least: 3)}},
            stats: {{{stats}}},
            rules: {{"q_compare": (on: Each(every: 1), then: [{effects}])}},
        )"#
    );
    a_mod("questions", &text)
}

#[track_caller]
fn assert_answers_agree(society: &mut Society) {
    let everyone: Vec<CharacterId> = society.characters().collect();
    for &id in &everyone {
        for (index, [quick, _]) in QUESTIONS.iter().enumerate() {
            assert_eq!(society.get(id, format!("q_differs{index}").as_str()), Ok(0.0), "{quick} for {id}");
        }
        // The game gives traits at random.
        society.clear(id, "q_was_wrong").unwrap();
    }
    society.tick();
    assert!(society.characters().all(|id| society.has(id, "q_was_wrong") == Ok(false)), "a rule got a wrong answer");
}

#[test]
fn indexes_and_short_cuts_are_right_from_any_odd_population_to_any_other() {
    for (seed, pack) in (0..).zip(Pack::builtin_names()) {
        let rules = load(&Loader::new(Pack::builtin(pack).unwrap()).with_mod(questions()));
        let mut game = Game::new(&rules, seed, 9);
        let mut society = Society::new(rules, seed);
        for odd in OddPopulation::ALL.iter().flat_map(|&first| OddPopulation::ALL.map(|second| [first, second])) {
            println!("{pack}: {odd:?}");
            for population in odd {
                population.bring_about(&mut society, &mut game);
                assert_answers_agree(&mut society);
                assert_sound(&society);
                for _ in 0..8 {
                    _ = game.call(&mut society);
                    assert_answers_agree(&mut society);
                }
            }
            game.turn(&mut society);
        }
    }
}
