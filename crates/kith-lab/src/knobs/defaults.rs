//! The numbers that a definition has without writing them: its defaults, and what it inherits through `like`.

use std::collections::BTreeMap;

use kith::tooling::{Node, NodeKind, locate, merged_tree};
use kith::{Ruleset, Section};

use super::Knob;

/// The fields that `like` hands on and that hold one number. An event's blanks come on top.
const INHERITED: [&str; 10] =
    ["min", "max", "default", "value", "ticks", "stacks", "older_worth", "every", "cooldown", "smallest_group"];
/// Ticks between refits of the tiers of a score with a `standing` and no `every`.
const REFIT_PERIOD: f64 = 10.0;

/// `constant` gives the number that a node comes to, if it is one.
pub(super) fn defaults(rules: &Ruleset, constant: &dyn Fn(&Node) -> Option<f64>) -> Vec<Knob> {
    let root = merged_tree(rules);
    let mut knobs = Vec::new();
    for &section in Section::ALL {
        let parents = root.get(if section == Section::Events { "templates" } else { section.as_str() });
        for definition in root.get(section.as_str()).map_or(&[][..], Node::entries) {
            let lineage = std::iter::successors(Some(&definition.value), |node| match &node.get("like")?.kind {
                NodeKind::Text(name) => parents?.get(name),
                _ => None,
            });
            let lineage = Lineage(lineage.collect());
            let mut numbers = built_in(rules, section, &definition.key, &lineage, constant);
            numbers.extend(lineage.inherited().filter_map(|(field, node)| Some((field, constant(node)?))));
            let is_written = |field| definition.value.get(field).is_some_and(|node| !node.is_word("None"));
            knobs.extend(numbers.into_iter().filter(|(field, _)| !is_written(field)).map(|(field, value)| Knob {
                path: format!("{section}.{}.{field}", definition.key),
                value,
                location: locate(rules, definition.key.span),
                is_default: true,
            }));
        }
    }
    knobs
}

/// A definition, and then all that it is like, nearest first. The rules have loaded, so there is no circle.
struct Lineage<'a>(Vec<&'a Node>);

impl<'a> Lineage<'a> {
    /// The field as the definition has it. `None` takes an inherited one away.
    fn get(&self, field: &str) -> Option<&'a Node> {
        self.0.iter().find_map(|node| node.get(field)).filter(|node| !node.is_word("None"))
    }

    fn inherited(&self) -> impl Iterator<Item = (&'a str, &'a Node)> {
        let blanks = self.0.iter().rev().filter_map(|node| node.get("blanks")).flat_map(Node::entries);
        let blanks = blanks.map(|blank| {
            let default = blank.value.get("default").unwrap_or(&blank.value);
            (blank.key.as_str(), self.get(&blank.key).unwrap_or(default))
        });
        INHERITED.into_iter().filter_map(|field| Some((field, self.get(field)?))).chain(blanks)
    }
}

/// The defaults of the rule format that can make a difference to this definition.
fn built_in<'a>(
    rules: &Ruleset,
    section: Section,
    name: &str,
    lineage: &Lineage<'a>,
    constant: &dyn Fn(&Node) -> Option<f64>,
) -> BTreeMap<&'a str, f64> {
    let has = |field| lineage.get(field).is_some();
    let when = |applies: bool, value: f64| applies.then_some(value);
    let numbers = match section {
        Section::Attributes | Section::Scores => vec![
            ("default", rules.definition(section, name).and_then(|it| it.default_value())),
            ("every", when(has("standing"), REFIT_PERIOD)),
        ],
        Section::Moods | Section::Memories => vec![
            ("value", when(section == Section::Moods || has("score"), 0.0)),
            ("stacks", when(!has("while"), 1.0)),
            ("older_worth", when(lineage.get("stacks").and_then(constant) > Some(1.0), 1.0)),
            ("every", when(has("while"), 1.0)),
        ],
        Section::Tables => {
            let is_of_traits =
                lineage.get("keys").is_some_and(|keys| keys.one_or_many().iter().any(|it| it.is_word("Trait")));
            vec![("default", when(!is_of_traits, 0.0))]
        }
        Section::Events => vec![("smallest_group", when(has("group"), 1.0))],
        Section::Rules => vec![("chance", Some(1.0))],
        _ => Vec::new(),
    };
    numbers.into_iter().filter(|(field, _)| !has(field)).filter_map(|(field, value)| Some((field, value?))).collect()
}
