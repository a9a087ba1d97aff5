//! Reads measures, from a scenario or from a `NAME=DEFINITION` of their own.

use kith::Section;
use kith::tooling::{Node, NodeKind, Report, Sources, Span, Text, is_name_character, parse};

use super::{About, ScenarioReader, Wanted};
use crate::scenario::limits::MAX_MEASURES;
use crate::scenario::{EventPattern, MeasureDefinition, NamedMeasure, Who};

/// Each kind's name, and the names of its arguments in order.
const KINDS: [(&str, &[&str]); 3] =
    [("First", &["that"]), ("TimeTo", &["tier"]), ("Count", &["kind", "name", "characters"])];

impl ScenarioReader<'_> {
    pub(super) fn measures(&mut self, map: &Node) -> Vec<NamedMeasure> {
        if let Some(extra) = map.entries().get(MAX_MEASURES) {
            self.report.error(extra.key.span, format!("here the scenario passes the limit of {MAX_MEASURES} measures"));
            return Vec::new();
        }
        let entries = self.entries(map, Self::measure);
        entries.into_iter().filter_map(|(name, definition)| self.named(name, definition)).collect()
    }

    fn named(&mut self, name: Text, definition: MeasureDefinition) -> Option<NamedMeasure> {
        if name.trim() != name.as_str() || name.is_empty() || name.contains('=') {
            self.report
                .error(name.span, format!("`{name}` can't name a measure"))
                .help("commands take NAME=VALUE, so a name is not empty, and has no `=` and no space at either end");
            return None;
        }
        Some(NamedMeasure { name, definition })
    }

    fn measure(&mut self, node: &Node) -> Option<MeasureDefinition> {
        if matches!(node.kind, NodeKind::Text(_)) {
            self.want(node, || Wanted::Formula(About::Who(Who::World)));
            return self.formula(node).map(MeasureDefinition::AtEnd);
        }
        if node.name().is_none() {
            node.mismatch("a measure", &mut self.report)
                .help("write an expression in quotes, First(\"condition\"), TimeTo(\"tier\") or Count(\"kind\")");
            return None;
        }
        let kind = self.variant(node, "measure", &KINDS.map(|(name, _)| name))?;
        let (_, parameters) = KINDS.iter().find(|(known, _)| *known == kind)?;
        let call = node.call(parameters, &mut self.report)?;
        self.want(call.get("that"), || Wanted::Formula(About::Who(Who::World)));
        self.want(call.get("characters"), || Wanted::Character);
        match kind {
            "First" => self.required(&call, "that", Self::formula).map(MeasureDefinition::First),
            "TimeTo" => {
                let tier = self.required(&call, "tier", |reader, tier| reader.name_in(tier, Section::Tiers));
                tier.map(MeasureDefinition::TimeTo)
            }
            _ => {
                let kind = self.required(&call, "kind", Self::event_kind);
                let name = self.optional(&call, "name", Self::text);
                let characters = self.optional(&call, "characters", Self::texts).unwrap_or_default();
                self.note_pattern(kind, name.as_ref(), None);
                Some(MeasureDefinition::Count(EventPattern { kind: kind?, name, characters, requirement: None }))
            }
        }
    }
}

impl NamedMeasure {
    /// Reads a measure that was given on a command line, and adds its text to `sources`. A shell takes the quotes off
    /// an expression, so it may come without them.
    pub(crate) fn parse(name: &str, definition: &str, sources: &mut Sources, report: &mut Report) -> Option<Self> {
        let first_word = definition.split(|c| !is_name_character(c)).next().unwrap_or_default();
        let is_call = first_word.starts_with(char::is_uppercase) && definition[first_word.len()..].starts_with('(');
        let ron = match is_call || definition.starts_with('"') {
            true => definition.to_owned(),
            false => Node::new(NodeKind::Text(Text::new(definition, Span::default())), Span::default()).to_string(),
        };
        let node = parse(&format!("--measure {name}"), "", ron.as_bytes(), sources, report)?;
        let mut reader = ScenarioReader { report: std::mem::take(report), ..ScenarioReader::default() };
        let measure = reader.measure(&node).and_then(|read| reader.named(Text::new(name, node.span), read));
        *report = reader.report;
        measure
    }
}
