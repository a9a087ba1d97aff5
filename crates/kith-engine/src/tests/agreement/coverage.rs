//! Holds the generator to the vocabulary: a word that is added to the language fails here until packs use it.

use std::collections::BTreeSet;

use super::{SEEDS, generate, load};
use crate::base::Sources;
use crate::base::diagnostic::Report;
use crate::check::vocabulary;
use crate::syntax::{self, Node, NodeKind};

/// The groups of the vocabulary whose words stand inside expressions.
const IN_EXPRESSIONS: [&str; 4] = ["function", "source", "keyword", "name"];

/// Words, each after the group of the vocabulary that it would belong to where it stands.
#[derive(Default)]
struct Words(BTreeSet<(String, String)>);

impl Words {
    fn add(&mut self, group: &str, word: &str) {
        self.0.insert((group.to_owned(), word.to_owned()));
    }

    fn add_pack(&mut self, text: &str) {
        let root =
            syntax::parse("rules.ron", "generated", text.as_bytes(), &mut Sources::default(), &mut Report::new());
        for section in root.unwrap().entries() {
            self.add("section", &section.key);
            self.add_node(&section.key, &section.key, &section.value);
        }
    }

    /// A field belongs to the call around it, or else to its section. `field` is the one that holds this node.
    fn add_node(&mut self, group: &str, field: &str, node: &Node) {
        if let NodeKind::Text(text) = &node.kind
            && !["label", "doc", "story"].contains(&field)
        {
            self.add_expression(text);
        }
        let mut group = group;
        if let Some(name) = node.name() {
            let kind = match field {
                "on" => "trigger",
                "then" | "otherwise" => "effect",
                _ => group,
            };
            self.add(kind, name);
            group = name;
        }
        for entry in node.entries() {
            self.add(group, &entry.key);
            self.add_node(group, &entry.key, &entry.value);
        }
        node.items().iter().for_each(|item| self.add_node(group, field, item));
    }

    fn add_expression(&mut self, text: &str) {
        for word in text.split(|c: char| !c.is_alphanumeric() && c != '_').collect::<BTreeSet<&str>>() {
            IN_EXPRESSIONS.iter().for_each(|group| self.add(group, word));
        }
    }

    fn missing(&self) -> Vec<(&'static str, &'static str)> {
        let is_missing = |&(group, word): &(&str, &str)| !self.0.contains(&(group.to_owned(), word.to_owned()));
        vocabulary().into_iter().filter(is_missing).collect()
    }
}

#[test]
fn the_generated_packs_use_every_word_of_the_vocabulary() {
    let mut words = Words::default();
    for seed in 0..SEEDS {
        let text = generate::pack(seed);
        if load(seed, &text).is_some() {
            words.add_pack(&text);
        }
        if words.missing().is_empty() {
            return;
        }
    }
    panic!("no pack that loads has {:?}; add patterns in `generate/`", words.missing());
}

#[test]
fn a_word_counts_only_in_its_own_place() {
    let mut words = Words::default();
    words
        .add_pack(r#"(moods: {"m": (ticks: 1, doc: "sqrt")}, rules: {"r": (then: [Set(what: "a.b", to: "abs(1)")])})"#);
    let missing = words.missing();
    for used in [("section", "moods"), ("moods", "ticks"), ("effect", "Set"), ("Set", "what"), ("function", "abs")] {
        assert!(!missing.contains(&used), "{used:?}");
    }
    for unused in [("source", "moods"), ("memories", "ticks"), ("Add", "what"), ("function", "sqrt")] {
        assert!(missing.contains(&unused), "{unused:?}");
    }
}
