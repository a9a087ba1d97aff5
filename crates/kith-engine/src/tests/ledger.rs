//! History keeps within its limits.

use crate::history::ledger::Ledger;
use crate::{Character, History, Loader, Pack, Society};

fn society() -> Society {
    let rules = r#"(attributes: {"x": ()})"#;
    let pack = Pack::from_files("game", [("pack.ron", "(base: None)"), ("rules.ron", rules)]);
    let mut society = Society::new(Loader::new(pack).load().unwrap(), 1);
    society.keep_history(History::Everyone);
    society
}

fn ledger(society: &mut Society) -> &mut Ledger {
    &mut society.history.as_mut().unwrap().ledger
}

#[test]
fn the_removed_are_forgotten() {
    let mut society = society();
    for _ in 0..500 {
        let id = society.spawn(Character::new("")).unwrap();
        society.set(id, "x", 1.0).unwrap();
        society.remove(id).unwrap();
    }
    assert!(ledger(&mut society).pages.len() <= 65 && !ledger(&mut society).has_forgotten);
}

#[test]
fn past_the_limit_the_longest_unchanged_go() {
    let mut society = society();
    ledger(&mut society).limit = 50_000;
    let cast: Vec<_> = (0..200).map(|_| society.spawn(Character::new("")).unwrap()).collect();
    for &id in &cast {
        society.set(id, "x", 1.0).unwrap();
        society.tick();
        assert!(ledger(&mut society).bytes <= 50_000);
    }
    let [first, last] = [0, 199].map(|at| society.why(cast[at], "x").unwrap().to_string());
    assert!(first.contains("ran out of room") && !first.contains("latest") && last.contains("latest"));
}
