use kith::{Error, Subject};

use super::*;

const PACK: &str = r#"attributes: {"x": (min: 0, max: 1)}, scores: {"s": ()}, events: {
    "greet": (participants: ["a", "b"], cooldown: 3, weight: 2, parameters: {"warmth": (min: 0, max: 1, default: 0.5)},
        then: [Add("bond.s", "warmth")]),
    "confide": (participants: ["a", "b"], weight: 9, requires: {"close": "bond.s > 0"}),
    "wave": (participants: ["a", "b"], weight: 5),
    "gather": (group: "all", smallest_group: 2, parameters: {"size": ()}),
}"#;

#[test]
fn firing_says_what_changed_or_what_refused() {
    let (mut society, [a, b]) = society(PACK);
    assert_eq!(society.fire("confide", &[a, b]).unwrap().refusal(), Some("close"));
    let outcome = society.fire("greet", &[a, b]).unwrap();
    let changes: Vec<_> = outcome.changes().map(|it| (it.subject, it.name, it.before, it.after)).collect();
    assert_eq!((outcome.refusal(), changes), (None, vec![(Subject::Bond(a, b), "s", 0.0, 0.5)]));
    assert_eq!(outcome.events().map(|event| event.kind().as_str()).collect::<Vec<_>>(), ["event", "bond_formed"]);
}

#[test]
fn a_cooldown_holds_for_the_same_two_in_the_same_parts() {
    let (mut society, [a, b]) = society(PACK);
    society.fire("greet", &[a, b]).unwrap();
    run(&mut society, 2);
    assert_eq!(society.fire("greet", &[a, b]).unwrap().refusal(), Some("cooldown"));
    assert_eq!(society.fire("greet", &[b, a]).unwrap().refusal(), None);
    society.tick();
    assert_eq!(society.fire("greet", &[a, b]).unwrap().refusal(), None);
}

#[test]
fn choices_rank_the_open_events_and_say_what_closes_the_others() {
    let (society, [a, b]) = society(PACK);
    let choices: Vec<_> = society.choices(a, b).unwrap().iter().map(|it| (it.event, it.weight, it.refusal)).collect();
    assert_eq!(choices, [("wave", 5.0, None), ("greet", 2.0, None), ("confide", 9.0, Some("close"))]);
}

#[test]
fn a_bad_call_says_why_and_changes_nothing() {
    let (mut society, [a, b, gone]) = society(PACK);
    society.remove(gone).unwrap();
    let before = society.save();
    let errors = [
        (society.fire("greet", &[a]).err(), "`greet` takes 2 characters (`a` and `b`), but got 1"),
        (society.fire("gather", &[a]).err(), "`gather` takes a group of 2 or more, but got 1"),
        (society.fire("gather", &[a, b, a]).err(), "character #1 is given twice"),
        (society.fire("gather", &[a, b]).err(), "`gather` needs exactly one value for its parameter `size`"),
        (society.fire("greet", &[a, gone]).err(), "there is no character #3; it may have been removed"),
        (society.fire("gret", &[a, b]).err(), "the rules have no event named `gret`; did you mean `greet`?"),
        (
            society.fire_with("greet", &[a, b], &[("warmth", 2.0)]).err(),
            "`warmth` must be a number from 0 to 1, but got 2",
        ),
        (
            society.fire_with("greet", &[a, b], &[("heat", 1.0)]).err(),
            "the rules have no parameter of this event named `heat`",
        ),
        (society.set(a, "x", f64::NAN).err(), "`x` must be a number from 0 to 1, but got NaN"),
        (society.add((a, b), "s", f64::INFINITY).err(), "`s` must be a finite number, but got inf"),
        (society.set((a, a), "s", 1.0).err(), "character #1 is given twice"),
        (society.spawn(Character::new("").with("x", -1.0)).err(), "`x` must be a number from 0 to 1, but got -1"),
        (society.move_all(&[(a, (5, 5)), (gone, (6, 6))]).err(), "there is no character #3; it may have been removed"),
    ];
    for (error, expected) in errors {
        assert_eq!(error.as_ref().map(Error::to_string).as_deref(), Some(expected));
    }
    assert!(society.save() == before);
}

#[test]
fn a_preview_leaves_the_society_alone() {
    let (society, [a]) = society(r#"attributes: {"x": ()}, stats: {"apart": (of: Bond, value: "self.x - other.x")}"#);
    let before = society.state_hash();
    assert_eq!(society.preview(Character::new("").with("x", 3.0)).unwrap().toward_each("apart").unwrap(), [(a, 3.0)]);
    assert_eq!((society.population(), society.state_hash()), (1, before));
}

#[test]
fn a_society_can_be_cloned_and_shared_between_threads() {
    let (society, [a, _]) = society(r#"stats: {"others": (value: "count(nearby(self, 1))")}"#);
    let mut copy = society.clone();
    std::thread::scope(|scope| {
        scope.spawn(|| assert_eq!(society.get(a, "others").unwrap(), 1.0));
        scope.spawn(|| copy.move_to(a, (9, 9)).unwrap());
    });
    assert_eq!([&society, &copy].map(|it| it.get(a, "others").unwrap()), [1.0, 0.0]);
}
