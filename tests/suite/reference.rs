//! Holds the rule reference to the language: its examples load, and it leaves no word out.

use std::fs;
use std::path::Path;

use kith::{Loader, Pack};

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

#[test]
fn every_example_loads() {
    let Reference { examples, .. } = reference();
    let pack = Pack::from_files("first", [("pack.ron", "(base: None)"), ("first.ron", &examples[0])]);
    assert!(Loader::new(pack.clone()).load().unwrap().warnings().is_empty());
    for example in &examples[1..] {
        let loaded = Loader::new(pack.clone()).with_mod(Pack::from_files("example", [("example.ron", example)])).load();
        assert!(loaded.is_ok(), "{}", loaded.unwrap_err());
    }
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
