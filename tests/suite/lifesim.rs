//! What a game and a modder can ask of `lifesim`, beyond what its scenarios show.

use kith::{Character, CharacterId, Choice, EventKind, Society, Subject};

use crate::modded::modded;

fn pair(mods: &[&str], actor: Character) -> (Society, CharacterId, CharacterId) {
    let mut society = Society::new(modded("lifesim", mods), 1);
    let ada = society.spawn(actor).unwrap();
    let ben = society.spawn(Character::new("Ben").with("agreeableness", 0.7)).unwrap();
    (society, ada, ben)
}

/// How often each of `names` fires in the next `ticks`.
fn firings<const N: usize>(society: &mut Society, ticks: u64, names: [&str; N]) -> [usize; N] {
    let mut counts = [0; N];
    for _ in 0..ticks {
        society.tick();
        for event in society.drain_events().filter(|event| event.kind() == EventKind::Fired) {
            if let Some(index) = names.iter().position(|&name| name == event.name()) {
                counts[index] += 1;
            }
        }
    }
    counts
}

fn weight(society: &Society, actor: CharacterId, target: CharacterId, event: &str) -> f64 {
    society.choices(actor, target).unwrap().iter().find(|choice| choice.event == event).unwrap().weight
}

#[test]
fn one_line_adds_an_interaction_that_characters_start_choosing() {
    let line = r#"(events: {"compliment": (like: "interaction", friendship: 4)})"#;
    let (mut society, ada, ben) = pair(&[], Character::new("Ada").doing("socializing").with("extraversion", 1.0));
    let [chats, compliments] = firings(&mut society, 1000, ["friendly_chat", "compliment"]);
    assert!(chats > 0 && compliments == 0);

    society.reload(modded("lifesim", &[line]));
    assert!(firings(&mut society, 1000, ["compliment"])[0] > 0);

    for view in [(ada, ben), (ben, ada)] {
        society.set(view, "friendship", 0.0).unwrap();
    }
    society.fire("compliment", &[ada, ben]).unwrap();
    assert_eq!([(ada, ben), (ben, ada)].map(|view| society.get(view, "friendship").unwrap()), [6.0, 4.8]);
}

#[test]
fn choices_are_ranked_and_closed_ones_say_why() {
    let (society, ada, ben) = pair(&[], Character::new("Ada"));
    let choices = society.choices(ada, ben).unwrap();
    let (open, closed): (Vec<&Choice>, Vec<&Choice>) = choices.iter().partition(|choice| choice.refusal.is_none());
    assert_eq!(
        open.iter().map(|choice| choice.event).collect::<Vec<_>>(),
        ["friendly_chat", "joke", "flirt", "insult"]
    );

    let mut closed: Vec<_> = closed.iter().map(|choice| (choice.event, choice.refusal.unwrap())).collect();
    closed.sort_unstable();
    let expected = [
        ("apologize", "resented"),
        ("ask_out", "smitten"),
        ("confide", "close_enough"),
        ("date", "just_asked"),
        ("help_out", "close_enough"),
        ("mock", "bad_blood"),
        ("rebuffed", "just_asked"),
        ("share_news", "something_to_tell"),
    ];
    assert_eq!(closed, expected);
}

#[test]
fn every_chosen_interaction_is_weighed_by_personality_and_by_the_bond() {
    // Opens every interaction at once, by setting what they require.
    let weigh = |event: &str, agreeableness: f64, friendship: f64| {
        let (mut society, ada, ben) = pair(&[], Character::new("Ada").with("agreeableness", agreeableness));
        society.set((ada, ben), "friendship", friendship).unwrap();
        society.set((ada, ben), "romance", 30.0).unwrap();
        society.set((ben, ada), "friendship", if event == "apologize" { -30.0 } else { 0.0 }).unwrap();
        society.set(Subject::World, "news", 50.0).unwrap();
        weight(&society, ada, ben, event)
    };
    for event in ["friendly_chat", "joke", "flirt", "confide", "help_out", "apologize", "ask_out", "share_news"] {
        assert!(weigh(event, 0.9, 40.0) > weigh(event, 0.5, 40.0), "{event}");
        assert!(weigh(event, 0.5, 80.0) > weigh(event, 0.5, 40.0), "{event}");
    }
    for event in ["insult", "mock"] {
        assert!(weigh(event, 0.5, -30.0) > weigh(event, 0.9, -30.0), "{event}");
        assert!(weigh(event, 0.5, -50.0) > weigh(event, 0.5, -30.0), "{event}");
    }
}

#[test]
fn no_more_than_the_onlookers_react_however_many_friends_there_are() {
    let (mut society, ada, ben) = pair(&[], Character::new("Ada"));
    society.set((ada, ben), "friendship", -30.0).unwrap();
    for _ in 0..200 {
        let friend = society.spawn(Character::new("Friend")).unwrap();
        society.set((friend, ben), "friendship", 50.0).unwrap();
    }
    society.fire("mock", &[ada, ben]).unwrap();
    let reacted = society.characters().skip(2).filter(|&friend| society.bond(friend, ada).unwrap().is_some()).count();
    // The mocker may be drawn as one of the twelve.
    assert!((11..=12).contains(&reacted), "{reacted}");
}
