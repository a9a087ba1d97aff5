//! Stories as the rules themselves word them.

use std::collections::BTreeSet;

use kith::{Giving, Section, Society, StoryPart};

use super::{load, load_with, stories, tell, village};

fn greetings(seed: u64) -> Vec<String> {
    let (mut society, [ada, ..]) = village(load(&[]), seed);
    let greet = |_| {
        society.tick();
        tell(&mut society, "greet", &[ada])
    };
    (0..30).map(greet).collect()
}

#[test]
fn the_seed_chooses_among_the_wordings() {
    assert_eq!(greetings(1), greetings(1));
    assert_ne!(greetings(1), greetings(2));
    assert_eq!(BTreeSet::from_iter(greetings(1)), ["Ada bows.", "Ada nods.", "Ada waves."].map(String::from).into());
    assert_eq!(load(&[]).definition(Section::Events, "greet").unwrap().story(&["Bo"]).unwrap(), "Bo waves.");
}

#[test]
fn undrained_events_are_told_the_same_after_a_save() {
    let (mut society, [ada, _, maeve, _]) = village(load(&[]), 5);
    society.give_as(ada, "grieving", Giving::new().about(maeve)).unwrap();
    for _ in 0..10 {
        society.tick();
        society.fire("greet", &[ada]).unwrap();
    }
    let (mut loaded, _) = Society::load(load(&[]), &society.save()).unwrap();
    let told = stories(&mut society);
    assert_eq!(told[0], "Ada mourns Maeve.");
    assert_eq!(stories(&mut loaded), told);
}

#[test]
fn a_mood_about_nobody_is_about_someone() {
    let (mut society, [ada, ..]) = village(load(&[]), 1);
    society.give(ada, "grieving").unwrap();
    assert_eq!(stories(&mut society), ["Ada mourns someone."]);
}

#[test]
fn a_story_comes_in_parts() {
    let (mut society, [ada, ben, maeve, _]) = village(load(&[]), 1);
    society.fire("feast", &[ada, ben, maeve]).unwrap();
    let event = society.drain_events().last().unwrap();
    let (text, who) = (|text: &str| StoryPart::Text(text.into()), StoryPart::Character);
    let parts = [who(ada), text(", "), who(ben), text(" and "), who(maeve), text(" feast.")];
    assert_eq!(event.story_parts(society.rules()).unwrap(), parts);
    assert_eq!(tell(&mut society, "feast", &[]), "nobody feast.");
    assert_eq!(tell(&mut society, "feast", &[ada]), "Ada feast.");
    society.set_language("ja");
    assert_eq!(tell(&mut society, "feast", &[ada, ben, maeve]), "Ada、Ben、Maeve feast.");
}

#[test]
fn a_mod_adds_a_wording_or_takes_all_away() {
    let more = load_with(r#"(events: {"leave": (story: Extend(["{who} goes."]))})"#).unwrap();
    let told = |seed| {
        let (mut society, [ada, ..]) = village(more.clone(), seed);
        tell(&mut society, "leave", &[ada])
    };
    assert_eq!((0..20).map(told).collect::<BTreeSet<_>>(), ["Ada goes.", "Ada leaves."].map(String::from).into());
    let none = load_with(r#"(events: {"leave": (story: [])})"#).unwrap();
    assert_eq!(none.definition(Section::Events, "leave").unwrap().story(&["Ada"]), None);
}

#[test]
fn mistakes_in_texts_are_named() {
    let many = format!(r#"(traits: {{"kind": (story: [{}])}})"#, r#""a","#.repeat(17));
    for (rules, message) in [
        (many.as_str(), "more wordings than the limit of 16"),
        (r#"(traits: {"kind": (story: ["fine", "{about}"])})"#, "nobody called `about`"),
        (r#"(stats: {"morale": (terms: {"new": (label: "New")})})"#, "the term `new` needs `value`"),
        (r#"(stats: {"morale": (terms: {"base": (lable: "Old")})})"#, "did you mean `label`?"),
    ] {
        let errors = load_with(rules).unwrap_err().to_string();
        assert!(errors.contains(message), "{errors}");
    }
}
