//! Finds every number in the rules that a mod could change.

use std::collections::HashMap;

use kith::tooling::{Node, NodeKind, is_constant, is_name_character, locate, merged_tree, number_literals};
use kith::{Expression, Location, Ruleset, Scope, Society, Subject};

use super::defaults::defaults;

/// Fields that hold words for people or names of definitions, and never a formula.
const WORDS: [&str; 10] =
    ["label", "label_about", "doc", "story", "formerly", "like", "score", "category", "fades", "tags"];
/// Fields whose keys are a modder's own names, which may be any of the `WORDS`.
const NAMED: [&str; 5] = ["terms", "factors", "blanks", "parameters", "requires"];

/// One number that a mod could change.
#[derive(Clone, Debug)]
pub struct Knob {
    /// Its path, as `--set` takes it.
    pub path: String,
    pub value: f64,
    /// Where it is written, or where the definition is that has it by default.
    pub location: Option<Location>,
    /// Whether it is written nowhere in its definition, which has it by default or inherits it.
    pub is_default: bool,
}

/// The numbers that are written, in the order of `kith dump`, and then the defaults.
pub fn find_knobs(rules: &Ruleset) -> Vec<Knob> {
    let root = merged_tree(rules);
    let mut finder =
        Finder { rules, society: Society::new(rules.clone(), 0), mentions: HashMap::new(), knobs: Vec::new() };
    finder.count_mentions(root);
    for section in root.entries().iter().filter(|it| !["categories", "order"].contains(&it.key.as_str())) {
        for definition in section.value.entries() {
            finder.visit(&definition.value, format!("{}.{}", section.key, definition.key), Place::Definition);
        }
    }
    // No rule reads the length of a day. Moving it would change only the stand-in game.
    finder.knobs.retain(|knob| knob.path.split('#').next() != Some("settings.day"));
    let defaults = defaults(rules, &|node| finder.constant(node));
    finder.knobs.extend(defaults);
    finder.knobs
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// The keys are fields.
    Definition,
    /// The keys are a modder's names.
    Names,
    /// The keys are options, and so are those one level down.
    Rows,
    Effects,
}

struct Finder<'a> {
    rules: &'a Ruleset,
    /// An empty society, to work out constants in.
    society: Society,
    /// How often each word stands in a formula.
    mentions: HashMap<&'a str, usize>,
    knobs: Vec<Knob>,
}

impl<'a> Finder<'a> {
    fn count_mentions(&mut self, node: &'a Node) {
        if let NodeKind::Text(text) = &node.kind {
            text.split(|c| !is_name_character(c)).for_each(|word| *self.mentions.entry(word).or_default() += 1);
        }
        let fields = node.entries().iter().filter(|field| !WORDS.contains(&field.key.as_str()));
        fields.map(|field| &field.value).chain(node.items()).for_each(|part| self.count_mentions(part));
    }

    /// The number that a node comes to, if that is fixed when the rules load.
    fn constant(&self, node: &Node) -> Option<f64> {
        match &node.kind {
            NodeKind::Number(number) => Some(*number),
            NodeKind::Text(text) => {
                let formula = Expression::new(self.rules, text, Scope::World).ok();
                let formula = formula.filter(|it| is_constant(it) && !it.is_truth() && it.category().is_none())?;
                self.society.evaluate(&formula, Subject::World).ok()
            }
            _ => None,
        }
    }

    fn visit(&mut self, node: &Node, path: String, place: Place) {
        if let NodeKind::Text(text) = &node.kind {
            // A value that only this field reads is one knob, under the value's name.
            if self.mentions.get(text.trim()) == Some(&1) {
                return;
            }
            if place == Place::Effects || self.constant(node).is_none() {
                for (index, (range, value)) in number_literals(text).into_iter().enumerate() {
                    let location = locate(self.rules, text.span_of(range));
                    self.knobs.push(Knob { path: format!("{path}#{}", index + 1), value, location, is_default: false });
                }
                return;
            }
        }
        if let Some(value) = self.constant(node) {
            return self.knobs.push(Knob { path, value, location: locate(self.rules, node.span), is_default: false });
        }
        for entry in node.entries() {
            let inner = match (place, entry.key.as_str()) {
                (Place::Effects | Place::Rows, _) => place,
                (Place::Names, _) => Place::Definition,
                (_, "meta") if !entry.value.entries().is_empty() => continue,
                (_, key) if WORDS.contains(&key) => continue,
                (_, "then") => Place::Effects,
                (_, "rows") => Place::Rows,
                (_, key) if NAMED.contains(&key) => Place::Names,
                _ => Place::Definition,
            };
            self.visit(&entry.value, format!("{path}.{}", entry.key), inner);
        }
        for (index, item) in node.items().iter().enumerate() {
            self.visit(item, format!("{path}[{index}]"), place);
        }
    }
}
