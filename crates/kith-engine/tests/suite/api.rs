//! What games may assume of the public types, and the calls that serve their screens.

use std::fmt::{Debug, Display};

use kith::{Character, Event, Loader, Pack, Ruleset, Section, Society};

/// A private field can take any of these traits away, which would break a game.
const _: () = {
    const fn value<T: Clone + Debug + Send + Sync>() {}
    const fn error<T: std::error::Error + Clone + Send + Sync + 'static>() {}
    const fn text<T: Display + Clone + Debug + Send + Sync>() {}
    macro_rules! each {
        ($check:ident: $($type:ident),*) => { $($check::<kith::$type>();)* };
    }
    each!(value: Bond, Change, Character, Choice, Definition, Event, ExplanationKind, Expression, Handle, History);
    each!(value: Loader, Modifier, Outcome, Pack, PackFile, Place, Preview, Recording, Replay, ReplayStep, Ruleset);
    each!(value: Argument, Giving, Presence, SavedPack, Scope, Society, Subject);
    each!(value: Cost, PackCost, Profile, TickCost);
    each!(text: CharacterId, Diagnostic, EventKind, Explanation, Location, ReloadReport, RuleChange, Section);
    each!(text: CostKind, PackChange, Severity, Skipped, StateChange);
    each!(error: Diagnostics, Error, SaveError);
};

#[cfg(feature = "watch")]
const _: () = {
    const fn shared<T: Debug + Send + Sync>() {}
    shared::<kith::Watcher>();
};

fn rules(text: &str) -> Ruleset {
    Loader::new(Pack::from_files("game", [("pack.ron", "(base: None)"), ("a.ron", text)])).load().unwrap()
}

#[test]
fn what_a_section_lists_is_found_by_name_in_that_section() {
    for name in Pack::builtin_names() {
        let rules = Ruleset::builtin(name).unwrap();
        for &section in Section::ALL {
            for listed in rules.definitions(section) {
                assert_eq!(rules.definition(section, listed.name()).unwrap().location(), listed.location());
                assert_eq!(rules.label(section, listed.name()), listed.label());
            }
            assert_eq!(rules.label(section, "no such thing"), "no such thing");
        }
    }
    // Its formula is kept among the stats.
    assert!(Ruleset::builtin("elves").unwrap().definition(Section::Stats, "satisfaction").is_none());
}

#[test]
fn the_default_activity_is_what_a_newcomer_does() {
    for (text, expected) in [
        (r#"(activities: {"a": (), "b": ()}, settings: (default_activity: "b"))"#, Some("b")),
        (r#"(traits: {"a": ()})"#, None),
    ] {
        let mut society = Society::new(rules(text), 1);
        let id = society.spawn(Character::new("Ada")).unwrap();
        assert_eq!((society.rules().default_activity(), society.activity(id).unwrap()), (expected, expected));
    }
}

#[test]
fn a_story_tells_of_what_fires_or_begins_and_not_of_what_is_refused_or_ends() {
    let rules = rules(
        r#"(
            traits: {"sworn": (story: "{self} is sworn.")},
            events: {"swear": (
                participants: ["who"],
                story: "{who} kneels.",
                requires: {"free": "not who.sworn"},
                then: [Give("who.sworn")],
            )},
        )"#,
    );
    let mut society = Society::new(rules.clone(), 1);
    let ada = society.spawn(Character::new("Ada")).unwrap();
    society.fire("swear", &[ada]).unwrap();
    society.fire("swear", &[ada]).unwrap();
    society.clear(ada, "sworn").unwrap();

    let events: Vec<Event> = society.drain_events().collect();
    let tell = |event: &Event| format!("{}: {}", event.kind(), event.story(&rules, |_| "Ada").unwrap_or_default());
    let told: Vec<String> = events.iter().map(tell).collect();
    assert_eq!(told, ["event: Ada kneels.", "trait_began: Ada is sworn.", "refused: ", "trait_ended: "]);

    let swear = events[2].definition(&rules).unwrap();
    assert_eq!(swear.requirement(events[2].refusal().unwrap()).unwrap().name(), "free");
    assert!(swear.requirement("cooldown").is_none());
}
