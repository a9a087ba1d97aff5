//! What docs/reference/ and the API promise, each on a pack of a few lines.

mod absence;
mod bonds;
mod categories;
mod choosing;
mod entities;
mod game;
mod missing_mods;
mod modifiers;
mod passes;
mod relations;
mod reload;
mod reload_limits;
mod reload_types;
mod spread;
mod standing;
mod tags;

use kith::{Character, CharacterId, Expression, Loader, Pack, Ruleset, Scope, Society, Subject};

fn rules(sections: &str) -> Ruleset {
    let files = [("pack.ron", "(base: None)".to_owned()), ("rules.ron", format!("({sections})"))];
    Loader::new(Pack::from_files("test", files)).load().unwrap_or_else(|errors| panic!("{errors}"))
}

/// Characters in a row, one tile apart.
fn society<const N: usize>(sections: &str) -> (Society, [CharacterId; N]) {
    let mut society = Society::new(rules(sections), 1);
    let ids = std::array::from_fn(|at| society.spawn(Character::new("").at(at as i32, 0)).unwrap());
    (society, ids)
}

fn run(society: &mut Society, ticks: usize) {
    (0..ticks).for_each(|_| society.tick());
}

/// The drained events, each as in "tier_entered high 1 2".
fn told(society: &mut Society) -> Vec<String> {
    let words = |event: kith::Event| {
        let who = event.characters().iter().map(|id| id.to_bits().to_string());
        let words = [event.kind().as_str().to_owned(), event.name().to_owned()].into_iter().chain(who);
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    };
    society.drain_events().map(words).collect()
}

/// What an expression gives for the world, a character as `self`, or two as `self` and `other`. True is 1.
#[track_caller]
fn read(society: &Society, subject: impl Into<Subject>, text: &str) -> f64 {
    let subject = subject.into();
    let scope = match subject {
        Subject::World => Scope::World,
        Subject::Character(_) => Scope::Character,
        _ => Scope::Bond,
    };
    let expression = Expression::new(society.rules(), text, scope).unwrap_or_else(|error| panic!("{error}"));
    society.evaluate(&expression, subject).unwrap()
}

/// Checks that each condition is true.
#[track_caller]
fn assert_true(society: &Society, subject: impl Into<Subject> + Copy, conditions: &[&str]) {
    for condition in conditions {
        assert_eq!(read(society, subject, condition), 1.0, "{condition}");
    }
}

/// Gives a trait or mood to each character, or an affix or memory to each pair.
fn give_each(society: &mut Society, name: &str, subjects: &[impl Into<Subject> + Copy]) {
    subjects.iter().for_each(|&subject| society.give(subject, name).unwrap());
}

/// Fires an event that must not be refused.
#[track_caller]
fn fire(society: &mut Society, event: &str, characters: &[CharacterId]) {
    assert_eq!(society.fire(event, characters).unwrap().refusal(), None);
}

/// The drained events whose kind begins with `kind`.
fn told_of(society: &mut Society, kind: &str) -> Vec<String> {
    told(society).into_iter().filter(|event| event.starts_with(kind)).collect()
}

/// Replaces the society by its own save, loaded.
fn save_and_load(society: &mut Society) {
    *society = Society::load(society.rules().clone(), &society.save()).unwrap().0;
}

/// The section `rules`, with a rule for each trigger that adds 1 to `counter`.
fn counting_rules(triggers: &[&str], counter: &str) -> String {
    let rule = |(at, on)| format!(r#""r{at}": (on: {on}, then: [Add("{counter}", 1)]),"#);
    format!("rules: {{{}}}", triggers.iter().enumerate().map(rule).collect::<String>())
}
