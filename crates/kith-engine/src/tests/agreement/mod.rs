//! Holds the fast path (optimiser, batches, tidying, the cap's short cut) to the plain walker, over generated rules.

mod coverage;
mod explained;
mod generate;
mod invariants;
mod long_plays;
mod play;

use std::collections::BTreeSet;

use self::play::Game;
use crate::check::vocabulary;
use crate::{Character, Error, Event, EventKind, History, Loader, Pack, Ruleset, Scope, Section, Society, Subject};

/// How many packs are generated. Set `KITH_SEEDS` to compare more.
const SEEDS: u64 = 150;
const TICKS: usize = 8;

/// Returns `None` for a pack that passes a limit. Any other error is a mistake in the generator.
fn load(seed: u64, text: &str) -> Option<Ruleset> {
    match Loader::new(Pack::from_files("generated", [("pack.ron", "(base: None)"), ("rules.ron", text)])).load() {
        Ok(rules) => Some(rules),
        Err(errors) if errors.to_string().contains("limit") => None,
        Err(errors) => panic!("seed {seed}: {errors}"),
    }
}

#[derive(Debug, PartialEq)]
enum Reading {
    Bits(u64),
    Option(Option<String>),
}

/// What a game can see of one turn.
struct Observed {
    /// The two evaluators count their steps differently, so a cut for work falls at different places.
    ran_out_of_work: bool,
    events: Vec<Event>,
    rule_counts: Vec<u64>,
    /// Each stat of the world, the first entity, the first and last character, and the bond between those.
    stats: Vec<Result<Reading, Error>>,
    state_hash: u64,
}

impl Observed {
    fn of(society: &mut Society) -> Self {
        let stats = read_stats(society);
        let was_cut = society.drain_warnings().iter().any(|warning| warning.message().contains("limit on the work"));
        let ran_out_of_work = was_cut || stats.iter().any(|stat| matches!(stat, Err(Error::Limit { .. })));
        let events = society.drain_events().collect();
        let rule_counts = society.rule_counts().map(|(_, count)| count).collect();
        Self { ran_out_of_work, events, rule_counts, stats, state_hash: society.state_hash() }
    }

    fn difference(&self, other: &Self) -> Option<String> {
        fn first<T: PartialEq + std::fmt::Debug>(what: &str, a: &[T], b: &[T]) -> Option<String> {
            let at = (0..a.len().max(b.len())).find(|&at| a.get(at) != b.get(at))?;
            Some(format!("{what} {at} is {:?}, not {:?}", b.get(at), a.get(at)))
        }
        first("event", &self.events, &other.events)
            .or_else(|| first("the count of rule", &self.rule_counts, &other.rule_counts))
            .or_else(|| first("state hash", &[self.state_hash], &[other.state_hash]))
            .or_else(|| first("stat", &self.stats, &other.stats))
    }
}

fn read_stats(society: &Society) -> Vec<Result<Reading, Error>> {
    let ends = society.characters().next().zip(society.characters().last());
    let mut readings = Vec::new();
    for stat in society.rules().definitions(Section::Stats) {
        let subjects: Vec<Subject> = match (stat.scope(), ends) {
            (Some(Scope::World), _) => vec![Subject::World],
            (Some(Scope::Entity), _) => society.entities().take(1).map(Subject::from).collect(),
            (Some(Scope::Character), Some((first, last))) => vec![first.into(), last.into()],
            (_, ends) => ends.into_iter().map(Subject::from).collect(),
        };
        readings.extend(subjects.into_iter().map(|subject| match stat.category() {
            Some(_) => society.option(subject, stat.name()).map(|option| Reading::Option(option.map(str::to_owned))),
            None => society.get(subject, stat.name()).map(|number| Reading::Bits(number.to_bits())),
        }));
    }
    readings
}

/// Plays one pack on each side, and returns the fast side's society unless the comparison had to stop early.
/// The kinds of event that it raises are taken out of `unseen`.
fn compare(seed: u64, unseen: &mut Vec<EventKind>) -> Option<Society> {
    let text = generate::pack(seed);
    let rules = load(seed, &text)?;
    let mut games = [
        Game::new(Ruleset(rules.0.reference(), Default::default()), seed, History::Off),
        Game::new(rules.clone(), seed, History::Off),
        Game::new(rules, seed, History::Everyone),
    ];
    for tick in 0..TICKS {
        let [plain, fast, with_history] = games.each_mut().map(|game| {
            game.turn();
            Observed::of(&mut game.society)
        });
        unseen.retain(|&kind| fast.events.iter().all(|event| event.kind() != kind));
        // History must not even move a cut.
        if let Some(difference) = fast.difference(&with_history) {
            panic!("seed {seed}, tick {tick}: with history, {difference}\n{text}");
        }
        if let Err(fault) = invariants::check(&games[1].society) {
            panic!("seed {seed}, tick {tick}: {fault}\n{text}");
        }
        if plain.ran_out_of_work || fast.ran_out_of_work {
            return None;
        }
        if let Some(difference) = plain.difference(&fast) {
            panic!("seed {seed}, tick {tick}: on the fast path, {difference}\n{text}");
        }
    }
    let [_, fast, mut with_history] = games;
    assert_explains(&with_history.society);
    // Asking about everything is slow, so only some packs are asked.
    if seed.is_multiple_of(3) {
        explained::assert_explains_all(&with_history.society);
    }
    assert!(goes_on_alike_from_a_save(&mut with_history.society), "seed {seed}: its save goes another way\n{text}");
    Some(fast.society)
}

/// A loaded save builds every index afresh, so this finds one that wasn't kept up.
fn goes_on_alike_from_a_save(society: &mut Society) -> bool {
    let (mut loaded, _) = Society::load(society.rules().clone(), &society.save()).unwrap();
    let [kept, loaded] = [society, &mut loaded].map(|society| {
        society.absent().collect::<Vec<_>>().into_iter().for_each(|id| _ = society.bring_back(id));
        (0..2).for_each(|_| society.tick());
        society.state_hash()
    });
    kept == loaded
}

/// What history has gathered can be told, and leads up to the number that the game reads.
fn assert_explains(society: &Society) {
    let mut questions: Vec<(Subject, &str)> = vec![(Subject::World, "w0")];
    for id in society.characters().take(2) {
        questions.extend(["a0", "a1", "a2", "c0"].map(|name| (id.into(), name)));
        questions.extend(society.bonds(id).unwrap().take(2).map(|bond| ((id, bond.other()).into(), "s0")));
    }
    for (subject, name) in questions {
        assert_eq!(society.why(subject, name).unwrap().value(), society.get(subject, name).ok(), "{name}");
    }
}

#[test]
fn the_fast_path_gives_the_bits_of_the_walker_with_history_off_and_on() {
    let seeds = std::env::var("KITH_SEEDS").map_or(SEEDS, |seeds| seeds.parse().unwrap()).max(SEEDS);
    let mut compared = 0;
    let mut bonds = 0;
    let mut with_absent = 0;
    let mut with_entities = 0;
    let mut idle_triggers: BTreeSet<&str> =
        vocabulary().into_iter().filter(|&(group, _)| group == "trigger").map(|(_, trigger)| trigger).collect();
    let mut unseen = EventKind::ALL.to_vec();
    for society in (0..seeds).filter_map(|seed| compare(seed, &mut unseen)) {
        compared += 1;
        bonds += society.state.bonds.count as u64;
        with_absent += u64::from(society.absent().next().is_some());
        with_entities += u64::from(society.entities().next().is_some());
        for (rule, _) in society.rule_counts().filter(|&(_, count)| count > 0) {
            idle_triggers.retain(|&trigger| rule.split('_').next() != Some(trigger));
        }
    }
    println!("{compared} of {seeds} packs were compared to the end, and formed {bonds} bonds");
    assert!(compared * 10 >= seeds * 7, "too few packs were compared to the end");
    assert!(bonds > 10 * compared, "the packs formed too few bonds");
    assert!(with_absent * 5 > compared && with_entities * 5 > compared, "too few had the absent or entities");
    assert!(unseen.is_empty(), "no pack raised {unseen:?}");
    assert!(idle_triggers.is_empty(), "no rule ran on {idle_triggers:?}");
}

/// Under a cap, a loop's writes are tidied owner by owner, while later turns still add to the earlier characters.
#[test]
fn additions_to_a_character_are_summed_in_order_while_bonds_are_tidied() {
    let text = r#"(
        settings: (bond_cap: (score: "s", keep: 2)), scores: {"s": ()}, attributes: {"n": ()},
        events: {"crowd": (group: "all", then: [
            For("p, q in all", [Add("bond(p, q).s", 1), Add("q.n", "random()"), Add("q.n", "random() / 3")]),
        ])},
    )"#;
    let rules = load(0, text).unwrap();
    let [plain, fast] = [Ruleset(rules.0.reference(), Default::default()), rules].map(|rules| {
        let mut society = Society::new(rules, 1);
        let everyone: Vec<_> = (0..20).map(|_| society.spawn(Character::new("")).unwrap()).collect();
        society.fire("crowd", &everyone).unwrap();
        everyone.iter().map(|&id| society.get(id, "n").unwrap()).collect::<Vec<f64>>()
    });
    assert_eq!(fast, plain);
}
