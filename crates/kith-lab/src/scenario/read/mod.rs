//! Turns a file's tree into a [`Scenario`]. Reading goes on after an error, so that all are reported at once.

mod cast;
mod expectations;
mod happenings;
mod measures;
mod mentions;
mod numbers;
mod places;
mod routines;
mod steps;
mod values;
mod wanted;

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use kith::tooling::{Fields, Node, NodeKind, Report, Sources, Text};
use kith::{Ruleset, Section};

pub use self::mentions::{Meaning, Mention, Mentions};
pub(super) use self::wanted::{About, Reading, Wanted};
use super::limits::MAX_CHARACTER_TICKS;
use super::{EventPattern, ExpressionText, NamedPlaces, Scenario, ScenarioFile};
use crate::rules::Rules;

const FIELDS: [&str; 11] = [
    "doc",
    "seed",
    "characters",
    "populations",
    "steps",
    "day",
    "places",
    "routines",
    "happenings",
    "entity_names",
    "measures",
];

#[derive(Default)]
struct ScenarioReader<'a> {
    report: Report,
    /// The starting rules if they are known, and the file from which a `Reload` step finds its mods.
    rules: Option<(&'a Rules, &'a ScenarioFile)>,
    /// The mods of the latest `Reload` step.
    mods: Vec<Text>,
    /// What the rules load to with those mods, once something has asked.
    in_force: Option<Option<Ruleset>>,
    /// The constants that have been worked out under those rules, by their text.
    constants: BTreeMap<String, f64>,
    /// Whether some part can't be read without the rules.
    needs_rules: bool,
    day: Option<u64>,
    expression_count: usize,
    patterns: Vec<EventPattern>,
    /// The scenario's own places.
    places: NamedPlaces,
    /// Every name given to a place, by the scenario or for any one character.
    place_names: BTreeSet<String>,
    place_uses: Vec<Text>,
    routine_names: BTreeMap<String, usize>,
    /// How many characters have been numbered with each stem.
    numbered: BTreeMap<String, u64>,
    characters: u64,
    /// How many characters and populations could not be read to their end.
    unread_cast: usize,
    ticks: u64,
    steps: u64,
    /// What is noted for an editor, if one asks.
    mentions: Option<Mentions>,
    /// What fits at an editor's cursor, if the text has one.
    wanted: Option<Vec<(Text, Wanted)>>,
}

/// Reads all that can be read, and reports the rest. Without `rules`, what depends on them is left out unreported.
pub(super) fn scenario(
    root: &Node,
    file: ScenarioFile,
    sources: Sources,
    report: Report,
    rules: Option<&Rules>,
) -> (Scenario, Report) {
    let mut reader = ScenarioReader { report, rules: rules.map(|rules| (rules, &file)), ..ScenarioReader::default() };
    (read_with(&mut reader, root, file.clone(), sources), reader.report)
}

fn read_with(reader: &mut ScenarioReader, root: &Node, file: ScenarioFile, sources: Sources) -> Scenario {
    let fields = root.fields("a scenario", &FIELDS, &mut reader.report);
    let field = |name| fields.as_ref().and_then(|fields| fields.get(name));

    let doc = field("doc").and_then(|doc| reader.text(doc)).map(|doc| doc.to_string());
    reader.day = field("day").and_then(|day| reader.count(day, 1));
    let seed = field("seed").and_then(|seed| reader.seed(seed, &sources));
    reader.places = field("places").map(|places| reader.named_places(places)).unwrap_or_default();
    let routines = field("routines").map(|routines| reader.routines(routines)).unwrap_or_default();
    let happenings = field("happenings").map(|happenings| reader.happenings(happenings)).unwrap_or_default();
    let entity_names = field("entity_names").map(|map| reader.entries(map, ScenarioReader::names)).unwrap_or_default();
    for kind in field("entity_names").map_or(&[][..], Node::entries) {
        reader.note_name(Some(&kind.key), &[Section::Entities]);
    }
    let measures = field("measures").map(|map| reader.measures(map)).unwrap_or_default();
    let mut cast = field("characters").map(|list| reader.each(list, ScenarioReader::character)).unwrap_or_default();
    cast.extend(field("populations").map(|list| reader.each(list, ScenarioReader::population)).unwrap_or_default());
    // The whole list of characters may be unreadable, or its name misspelt.
    reader.unread_cast += usize::from(cast.is_empty() && reader.report.has_errors());
    let steps = field("steps").map(|steps| reader.steps(steps, 1)).unwrap_or_default();
    reader.check_place_uses();

    let ScenarioReader { ref mut report, characters, ticks, expression_count, unread_cast, day, needs_rules, .. } =
        *reader;
    if !report.has_errors() && characters.saturating_mul(ticks) > MAX_CHARACTER_TICKS {
        let span = field("steps").unwrap_or(root).span;
        report
            .error(span, format!("{characters} characters for {ticks} ticks is too long"))
            .help(format!("the limit on characters times ticks is {MAX_CHARACTER_TICKS}"));
    }
    Scenario {
        file,
        sources,
        doc,
        seed: seed.unwrap_or(0),
        cast,
        steps: steps.into(),
        day,
        places: take(&mut reader.places),
        routines,
        happenings,
        entity_names,
        measures,
        patterns: take(&mut reader.patterns),
        expression_count,
        ticks,
        has_unread_characters: unread_cast > 0,
        recording: None,
        routine_names: take(&mut reader.routine_names),
        tree: needs_rules.then(|| root.clone()),
    }
}

impl ScenarioReader<'_> {
    fn seed(&mut self, node: &Node, sources: &Sources) -> Option<u64> {
        // The tree holds numbers as f64, which would round a large seed.
        node.exact_u64(sources).or_else(|| self.count(node, 0))
    }

    /// Reads each item of a list, leaving out those that have errors.
    fn each<T>(&mut self, list: &Node, mut read: impl FnMut(&mut Self, &Node) -> Option<T>) -> Vec<T> {
        list.list(&mut self.report).unwrap_or_default().iter().filter_map(|item| read(self, item)).collect()
    }

    /// Reads each entry of a map, leaving out those that have errors.
    fn entries<T>(&mut self, map: &Node, mut read: impl FnMut(&mut Self, &Node) -> Option<T>) -> Vec<(Text, T)> {
        let entries = map.map(&mut self.report).unwrap_or_default();
        entries.iter().filter_map(|entry| Some((entry.key.clone(), read(self, &entry.value)?))).collect()
    }

    fn required<T>(
        &mut self,
        fields: &Fields,
        name: &str,
        read: impl FnOnce(&mut Self, &Node) -> Option<T>,
    ) -> Option<T> {
        let node = fields.require(name, &mut self.report)?;
        read(self, node)
    }

    fn optional<T>(
        &mut self,
        fields: &Fields,
        name: &str,
        read: impl FnOnce(&mut Self, &Node) -> Option<T>,
    ) -> Option<T> {
        read(self, fields.get(name)?)
    }

    fn text(&mut self, node: &Node) -> Option<Text> {
        node.text(&mut self.report).cloned()
    }

    /// Reads one text or a list of them. An error in one fails the whole list, since its length may matter.
    fn texts(&mut self, node: &Node) -> Option<Vec<Text>> {
        let texts: Vec<_> = node.one_or_many().iter().map(|item| self.text(item)).collect();
        texts.into_iter().collect()
    }

    fn expression(&mut self, node: &Node) -> Option<ExpressionText> {
        let text = match &node.kind {
            NodeKind::Bool(truth) => Text::new(truth.to_string(), node.span),
            _ => self.formula(node)?,
        };
        self.expression_count += 1;
        Some(ExpressionText { text, id: self.expression_count - 1 })
    }
}
