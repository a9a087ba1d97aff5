//! Notes what the reader would have taken at an editor's cursor. A reading for play notes nothing.

use kith::Section;
use kith::tooling::{CURSOR, Cursor, Node, NodeKind, Report, Text};

use super::{Meaning, Mentions, ScenarioReader, read_with};
use crate::rules::Rules;
use crate::scenario::{Scenario, ScenarioFile, Who};

/// A sort of thing that fits at the cursor.
#[derive(Clone)]
pub(in crate::scenario) enum Wanted {
    /// Steps, or other words that stand without quotes.
    Words(Vec<&'static str>),
    Character,
    /// A character, or a bond as "A -> B".
    Subject,
    Place,
    Routine,
    EventKind,
    Constant,
    Formula(About),
    /// The value of a happening's parameter: a formula about its first participant, beside any options.
    Computed,
    /// A definition in one of these sections, which its owner can have.
    State(About, Vec<Section>),
    /// Any other mention of the rules.
    Mentioned(Meaning),
}

/// Whom a formula or a piece of state is about.
#[derive(Clone)]
pub(in crate::scenario) enum About {
    Who(Who),
    /// An entity of this kind.
    Entity(Text),
    Character,
    Bond,
}

/// A scenario as it was read with the cursor in it.
pub(in crate::scenario) struct Reading {
    pub scenario: Scenario,
    /// What fits, each with the word or string that holds the cursor.
    pub wanted: Vec<(Text, Wanted)>,
    pub place_names: Vec<String>,
    pub report: Report,
}

impl Reading {
    pub(in crate::scenario) fn new(file: &ScenarioFile, cursor: &Cursor, rules: Option<&Rules>) -> Self {
        let mut reader = ScenarioReader {
            report: cursor.report(),
            rules: rules.map(|rules| (rules, file)),
            mentions: Some(Mentions::default()),
            wanted: Some(Vec::new()),
            ..ScenarioReader::default()
        };
        let scenario = read_with(&mut reader, &cursor.root, file.clone(), cursor.sources.clone());
        let mut wanted = reader.wanted.unwrap_or_default();
        let is_exact = wanted.iter().any(|(_, it)| matches!(it, Wanted::State(..) | Wanted::Formula(_)));
        let mut mentions = reader.mentions.unwrap_or_default().texts.into_values();
        if let Some(mention) = mentions.find(|it| it.text.contains(CURSOR) && !is_exact) {
            // What a value is given to says better than the reader whether it is a constant.
            wanted.retain(|(_, it)| matches!(mention.meaning, Meaning::Formula) || !matches!(it, Wanted::Constant));
            wanted.push((mention.text, Wanted::Mentioned(mention.meaning)));
        }
        Self { scenario, wanted, place_names: reader.place_names.into_iter().collect(), report: reader.report }
    }
}

impl ScenarioReader<'_> {
    /// Notes what fits, if the cursor is in a value's word or string, or in one of its list's.
    pub(super) fn want<'n>(&mut self, node: impl Into<Option<&'n Node>>, wanted: impl Fn() -> Wanted) {
        let Some(node) = node.into().filter(|_| self.wanted.is_some()) else { return };
        for item in node.one_or_many() {
            if let NodeKind::Text(text) | NodeKind::Word(text) = &item.kind {
                self.want_in(text, &wanted);
            }
        }
    }

    pub(super) fn want_in(&mut self, text: &Text, wanted: impl FnOnce() -> Wanted) {
        if let Some(all) = self.wanted.as_mut().filter(|_| text.contains(CURSOR)) {
            all.push((text.clone(), wanted()));
        }
    }

    /// Notes that these words fit in the place of a value's name.
    pub(super) fn want_words(&mut self, node: &Node, words: &[&'static str]) {
        node.name().into_iter().for_each(|name| self.want_in(name, || Wanted::Words(words.to_vec())));
    }

    /// Reads the name of a step or the like, as [`Node::variant`] does.
    pub(super) fn variant(&mut self, node: &Node, what: &str, names: &[&'static str]) -> Option<&'static str> {
        self.want_words(node, names);
        node.variant(what, names, &mut self.report)
    }

    /// Notes what a step can change or give.
    pub(super) fn want_state(&mut self, step: &str, who: Option<&Who>, what: Option<&Node>) {
        let mut sections = match step {
            "Set" | "Add" => vec![Section::Scores, Section::Attributes],
            _ => vec![Section::Traits, Section::Moods, Section::Affixes, Section::Memories],
        };
        sections.extend((step == "Clear").then_some(Section::Tags));
        self.want(what, || Wanted::State(About::of(who), sections.clone()));
    }
}

impl About {
    /// One who can't be read is taken for a character.
    pub(super) fn of(who: Option<&Who>) -> Self {
        who.cloned().map_or(Self::Character, Self::Who)
    }
}
