//! What docs/reference/ticks.md and the API promise, each on a pack of a few lines.

mod bonds;
mod game;
mod missing_mods;
mod modifiers;
mod passes;
mod reload;

use kith::{Character, CharacterId, Loader, Pack, Ruleset, Society};

fn rules(sections: &str) -> Ruleset {
    let files = [("pack.ron", "(base: None)".to_owned()), ("rules.ron", format!("({sections})"))];
    Loader::new(Pack::from_files("test", files)).load().unwrap()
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
