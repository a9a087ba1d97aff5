//! Notes where a scenario names what the rules define, for an editor. A reading for play notes nothing.

use std::collections::BTreeMap;

use kith::tooling::{CURSOR, Node, NodeKind, Sources, Span, Text, recover};
use kith::{EventKind, Section};

use super::values::Receiver;
use super::{ScenarioReader, read_with};
use crate::scenario::{ScenarioFile, Who};

/// A text of a scenario that speaks of the rules.
#[derive(Clone, Debug)]
pub struct Mention {
    pub text: Text,
    pub meaning: Meaning,
}

/// What a [`Mention`] stands for.
#[derive(Clone, Debug)]
pub enum Meaning {
    /// A definition in the first of these sections that has one of its name.
    Definition(Vec<Section>),
    /// A key in a field of an event, such as one of its `parameters`.
    Part { event: String, field: &'static str },
    /// A formula for a number or a condition.
    Formula,
    /// An option or a formula that is given to the attribute of this name.
    ForAttribute(String),
    /// An option or a formula that is given to a parameter.
    ForParameter { event: String, name: String },
}

/// What a scenario takes from the rules and from other folders, as far as its text can be read.
#[derive(Debug, Default)]
pub struct Mentions {
    /// By where they stand.
    pub texts: BTreeMap<Span, Mention>,
    /// The paths that each `Reload` step names.
    pub reloads: Vec<Vec<Text>>,
}

impl Mentions {
    /// Reads the text of a scenario, which may be half typed.
    pub fn of(file: ScenarioFile, text: &str) -> Self {
        let mut sources = Sources::default();
        let number = sources.add(&file.path(), "", text);
        let Some(root) = recover(&sources, number) else { return Self::default() };
        let mut reader = ScenarioReader { mentions: Some(Self::default()), ..ScenarioReader::default() };
        read_with(&mut reader, &root, file, sources);
        reader.mentions.unwrap_or_default()
    }
}

impl ScenarioReader<'_> {
    /// Of two meanings for one text, the first counts.
    pub(super) fn note(&mut self, text: &Text, meaning: impl FnOnce() -> Meaning) {
        if let Some(mentions) = &mut self.mentions {
            mentions.texts.entry(text.span).or_insert_with(|| Mention { text: text.clone(), meaning: meaning() });
        }
    }

    pub(super) fn note_name(&mut self, name: Option<&Text>, sections: &[Section]) {
        name.into_iter().for_each(|name| self.note(name, || Meaning::Definition(sections.to_vec())));
    }

    /// Reads the name of a definition in `section`.
    pub(super) fn name_in(&mut self, node: &Node, section: Section) -> Option<Text> {
        let name = self.text(node);
        self.note_name(name.as_ref(), &[section]);
        name
    }

    pub(super) fn activity(&mut self, node: &Node) -> Option<Text> {
        self.name_in(node, Section::Activities)
    }

    pub(super) fn event(&mut self, node: &Node) -> Option<Text> {
        self.name_in(node, Section::Events)
    }

    pub(super) fn formula(&mut self, node: &Node) -> Option<Text> {
        self.text(node).inspect(|text| self.note(text, || Meaning::Formula))
    }

    /// Notes the `what` of a step. A character and a bond may each have something of that name.
    pub(super) fn note_state(&mut self, step: &str, who: Option<&Who>, what: Option<&Text>) {
        let is_bond = matches!(who, Some(Who::Named(name)) if name.contains("->"));
        let sections: &[Section] = match (step, is_bond) {
            ("Set" | "Add", false) => &[Section::Attributes],
            ("Set" | "Add", true) => &[Section::Scores, Section::Attributes],
            (_, false) => &[Section::Traits, Section::Moods, Section::Tags],
            (_, true) => &[Section::Affixes, Section::Memories, Section::Tags, Section::Traits, Section::Moods],
        };
        self.note_name(what, sections);
    }

    /// Notes what an expectation or a measure looks for among events.
    pub(super) fn note_pattern(&mut self, kind: Option<EventKind>, name: Option<&Text>, requirement: Option<&Text>) {
        match kind.map(|kind| (kind, kind.section())) {
            Some((_, Some(Section::Events))) => self.note_name(name, &[Section::Events, Section::Templates]),
            Some((_, Some(section))) => self.note_name(name, &[section]),
            Some((EventKind::Removed, None)) => self.note_name(name, &[Section::Entities]),
            _ => {}
        }
        if let (Some(event), Some(requirement)) = (name, requirement) {
            self.note(requirement, || Meaning::Part { event: event.to_string(), field: "requires" });
        }
    }

    /// Notes a map from attributes or parameters to their values.
    pub(super) fn note_values(&mut self, map: &Node, receiver: Receiver) {
        for entry in map.entries() {
            self.note(&entry.key, || match receiver {
                Receiver::State => Meaning::Definition(vec![Section::Attributes]),
                Receiver::ParameterOf(event) => Meaning::Part { event: event.into(), field: "parameters" },
            });
            self.note_value(&entry.value, &entry.key, receiver);
        }
    }

    pub(super) fn note_value(&mut self, node: &Node, name: &str, receiver: Receiver) {
        self.note_choices(node, &|| match receiver {
            Receiver::State => Meaning::ForAttribute(name.into()),
            Receiver::ParameterOf(event) => Meaning::ForParameter { event: event.into(), name: name.into() },
        });
    }

    /// Notes a text, or each one that a list, a map of chances or a `OneOf` offers.
    pub(super) fn note_choices(&mut self, node: &Node, meaning: &dyn Fn() -> Meaning) {
        match &node.kind {
            _ if self.mentions.is_none() => {}
            NodeKind::Text(text) => self.note(text, meaning),
            NodeKind::Word(word) if word.as_str() == CURSOR => self.note(word, meaning),
            _ if node.name().is_some_and(|name| name.as_str() != "OneOf") => {}
            NodeKind::Struct(Some(_), fields) => fields.iter().for_each(|it| self.note_choices(&it.value, meaning)),
            _ => {
                node.items().iter().for_each(|item| self.note_choices(item, meaning));
                node.entries().iter().for_each(|entry| self.note(&entry.key, meaning));
            }
        }
    }
}
