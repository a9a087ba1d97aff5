//! Holds the rule reference to the language: its examples load, the worked ones do what it says, and it leaves no word out.

use std::fs;
use std::path::Path;

use kith::{Character, CharacterId, Loader, Pack, Society};

struct Reference {
    /// The pages without their examples.
    prose: String,
    /// The first is the pack that the others are mods on.
    examples: Vec<String>,
}

fn reference() -> Reference {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join("reference");
    let mut pages: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    pages.sort_by_key(|page| (!page.ends_with("README.md"), page.clone()));
    let mut reference = Reference { prose: String::new(), examples: Vec::new() };
    for page in pages {
        for part in fs::read_to_string(page).unwrap().split("```") {
            match part.strip_prefix("ron") {
                Some(example) => reference.examples.push(example.to_owned()),
                None => reference.prose += part,
            }
        }
    }
    reference
}

fn has_word(text: &str, word: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|found| found == word)
}

/// Whether `word` stands between backticks.
fn mentions(text: &str, word: &str) -> bool {
    text.split('`').skip(1).step_by(2).any(|code| has_word(code, word))
}

fn first_pack(examples: &[String]) -> Loader {
    Loader::new(Pack::from_files("first", [("pack.ron", "(base: None)"), ("first.ron", &examples[0])]))
}

fn as_mod(example: &str) -> Pack {
    Pack::from_files("example", [("example.ron", example)])
}

/// A society under the example that has this text.
fn example_with<const N: usize>(text: &str) -> (Society, [CharacterId; N]) {
    let examples = reference().examples;
    let example = examples.iter().find(|example| example.contains(text)).unwrap();
    let mut society = Society::new(first_pack(&examples).with_mod(as_mod(example)).load().unwrap(), 1);
    let ids = std::array::from_fn(|_| society.spawn(Character::new("")).unwrap());
    (society, ids)
}

#[test]
fn every_example_loads() {
    let Reference { examples, .. } = reference();
    assert!(first_pack(&examples).load().unwrap().warnings().is_empty());
    let errors = examples[1..].iter().filter_map(|it| first_pack(&examples).with_mod(as_mod(it)).load().err());
    let errors: String = errors.map(|errors| errors.to_string()).collect();
    assert!(errors.is_empty(), "{errors}");
}

#[test]
fn gifts_count_once_a_day_and_up_to_a_ceiling_that_courting_lifts() {
    let (mut society, [giver, taker]) = example_with("gifted_today");
    society.set_option(taker, "palate", "sweet").unwrap();
    let mut seen = Vec::new();
    for day in 0..7 {
        if day == 6 {
            society.give((giver, taker), "courting").unwrap();
        }
        for refusal in [None, Some("one_a_day")] {
            let outcome = society.fire_with_arguments("gift", &[giver, taker], &[("item", "honey")]).unwrap();
            assert_eq!(outcome.refusal(), refusal);
        }
        seen.push(society.get((taker, giver), "strength").unwrap());
        (0..100).for_each(|_| society.tick());
    }
    assert_eq!(seen, [40.0, 50.0, 60.0, 70.0, 80.0, 80.0, 90.0], "the first day is a birthday");
}

#[test]
fn the_eldest_child_inherits_and_the_widow_may_marry_again() {
    let (mut society, [king, queen, younger, elder, suitor]) = example_with("bereaved");
    society.set(king, "gold", 70.0).unwrap();
    society.set(elder, "age", 3.0).unwrap();
    let mut refusal = |event, who: &[_]| society.fire(event, who).unwrap().refusal().map(str::to_owned);
    assert_eq!(refusal("marry", &[king, queen]), None);
    [younger, elder].into_iter().for_each(|child| assert_eq!(refusal("birth", &[child, queen]), None));
    assert_eq!(refusal("marry", &[queen, suitor]).unwrap(), "unmarried");
    assert_eq!(refusal("marry", &[younger, elder]).unwrap(), "not_kin");
    assert_eq!([refusal("die", &[king]), refusal("marry", &[queen, suitor])], [None, None]);
    assert_eq!([king, younger, elder].map(|id| society.get(id, "gold").unwrap()), [0.0, 0.0, 70.0]);
    assert_eq!((society.has(queen, "bereaved"), society.get((younger, elder), "strength")), (Ok(true), Ok(25.0)));
}

#[test]
fn discontented_vassals_share_one_faction() {
    let (mut society, [lord, first, loyal, second]) = example_with("conspire");
    for (vassal, opinion) in [(first, -50.0), (loyal, 10.0), (second, -40.0)] {
        society.give((vassal, lord), "liege").unwrap();
        society.set((vassal, lord), "strength", opinion).unwrap();
    }
    (0..200).for_each(|_| society.tick());
    let factions = society.entities_of("faction").unwrap();
    assert_eq!(society.related_to(lord, "against").unwrap(), factions);
    assert_eq!(
        factions.iter().map(|&it| society.related_to(it, "backs").unwrap()).collect::<Vec<_>>(),
        [[first, second]]
    );
}

#[test]
fn every_word_is_explained_where_it_belongs() {
    let Reference { prose, .. } = reference();
    let headed = |heading: &dyn Fn(&str) -> bool, word| {
        prose.split("\n## ").any(|part| part.lines().next().is_some_and(heading) && mentions(part, word))
    };
    let is_explained = |&(group, word): &(&str, &'static str)| match group {
        "section" => headed(&|heading| mentions(heading, word), word),
        "trigger" => headed(&|heading| heading == "Triggers", word),
        "effect" => headed(&|heading| heading == "Effects", word),
        "source" | "function" | "keyword" | "name" => mentions(&prose, word),
        // The values of a trigger or effect.
        _ if group.starts_with(char::is_uppercase) => {
            prose.split('`').any(|code| code.starts_with(&format!("{group}(")) && has_word(code, word))
        }
        _ => headed(&|heading| mentions(heading, group) || heading == "Fields of every definition", word),
    };
    let missing: Vec<_> = kith::tooling::vocabulary().into_iter().filter(|entry| !is_explained(entry)).collect();
    assert!(missing.is_empty(), "the reference leaves out {missing:?}");
}

#[test]
fn every_word_has_a_line_for_editors() {
    let words = kith::tooling::vocabulary().into_iter();
    let missing: Vec<_> = words.filter(|(group, word)| kith::tooling::word_doc(group, word).is_none()).collect();
    assert!(missing.is_empty(), "check/word_docs.txt leaves out {missing:?}");
}

#[test]
fn every_section_field_trigger_effect_and_function_has_an_example() {
    let examples = reference().examples.concat();
    let is_needed = |(group, word): &(&str, &str)| {
        let is_upper = |text: &str| text.starts_with(char::is_uppercase);
        matches!(*group, "trigger" | "effect") || !(is_upper(group) || is_upper(word))
    };
    let words = kith::tooling::vocabulary().into_iter().filter(is_needed);
    let missing: Vec<_> = words.filter(|(_, word)| !has_word(&examples, word)).collect();
    assert!(missing.is_empty(), "no example uses {missing:?}");
}
