//! Reads characters and populations.

use kith::tooling::{Fields, Node, NodeKind, Text};

use super::ScenarioReader;
use crate::scenario::limits::{MAX_CHARACTERS, MAX_NAME_BYTES};
use crate::scenario::{CastEntry, CastNames, TraitDraw};

const CHARACTER: [&str; 8] = ["name", "at", "zone", "activity", "traits", "attributes", "routine", "places"];
const POPULATION: [&str; 9] = ["count", "names", "at", "zone", "activity", "traits", "attributes", "routine", "places"];
const DEFAULT_STEM: &str = "Character";

impl ScenarioReader {
    pub(super) fn character(&mut self, node: &Node) -> Option<CastEntry> {
        let fields = self.cast_fields(node, "a character", &CHARACTER)?;
        let name = self.required(&fields, "name", Self::name);
        self.cast(&fields, name.map(|name| (1, CastNames::Listed(vec![name]))))
    }

    pub(super) fn population(&mut self, node: &Node) -> Option<CastEntry> {
        let fields = self.cast_fields(node, "a population", &POPULATION)?;
        let count = self.required(&fields, "count", |reader, count| reader.count(count, 0));
        let names = match fields.get("names") {
            Some(stem) if matches!(stem.kind, NodeKind::Text(_)) => {
                self.shared_name(stem).map(|stem| self.numbered(stem, count))
            }
            Some(list) => {
                Some(self.each(list, Self::shared_name)).filter(|names| !names.is_empty()).map(CastNames::Listed)
            }
            None => None,
        };
        let names = names.unwrap_or_else(|| self.numbered(Text::new(DEFAULT_STEM, node.span), count));
        self.cast(&fields, count.map(|count| (count, names)))
    }

    /// Reads the fields of `(name: ..)`, `Step(name: ..)` and `Step((name: ..))` alike.
    fn cast_fields<'a>(&mut self, node: &'a Node, what: &str, known: &[&'a str]) -> Option<Fields<'a>> {
        self.unread_cast += 1;
        match node.items() {
            [inner] if inner.as_map().is_some() => inner.fields(what, known, &mut self.report),
            _ if node.name().is_some() => node.call(known, &mut self.report),
            _ => node.fields(what, known, &mut self.report),
        }
    }

    /// Numbers a population's names. Populations with the same stem share one run of numbers.
    fn numbered(&mut self, stem: Text, count: Option<u64>) -> CastNames {
        let used = self.numbered.entry(stem.to_string()).or_default();
        let first = used.saturating_add(1);
        *used = used.saturating_add(count.unwrap_or(0));
        CastNames::Numbered { stem, first }
    }

    fn name(&mut self, node: &Node) -> Option<Text> {
        let name = self.text(node)?;
        if name.trim().is_empty() {
            self.report.error(name.span, "a character's name can't be empty");
            return None;
        }
        Some(name)
    }

    /// Reads a name that many characters may get a copy of.
    fn shared_name(&mut self, node: &Node) -> Option<Text> {
        let name = self.name(node)?;
        if name.len() > MAX_NAME_BYTES {
            self.report.error(name.span, format!("this name is too long: the limit is {MAX_NAME_BYTES} bytes"));
            return None;
        }
        Some(name)
    }

    fn cast(&mut self, fields: &Fields, members: Option<(u64, CastNames)>) -> Option<CastEntry> {
        let at = self.optional(fields, "at", Self::place);
        let zone = self.optional(fields, "zone", Self::zone);
        if let (Some(zone), None) = (fields.get("zone"), fields.get("at")) {
            self.report.error(zone.span, "a zone needs a tile").help("add `at: (0, 0)`");
        }
        let activity = self.optional(fields, "activity", Self::text);
        let traits = fields.get("traits").map(|traits| self.traits(traits)).unwrap_or_default();
        let attributes = fields.get("attributes").map(|map| self.entries(map, Self::amount)).unwrap_or_default();
        let routine = self.optional(fields, "routine", Self::routine_name);
        let places = fields.get("places").map(|places| self.named_places(places)).unwrap_or_default().into();

        let (count, names) = members?;
        if self.characters.saturating_add(count) > MAX_CHARACTERS {
            let span = fields.get("count").map_or(fields.span, |count| count.span);
            self.report.error(span, format!("too many characters: the limit for a scenario is {MAX_CHARACTERS}"));
            return None;
        }
        self.characters += count;
        self.unread_cast -= 1;
        Some(CastEntry { span: fields.span, count, names, at, zone, activity, traits, attributes, routine, places })
    }

    fn traits(&mut self, node: &Node) -> Vec<TraitDraw> {
        let mut draws = Vec::new();
        for item in node.one_or_many() {
            match &item.kind {
                NodeKind::Map(_) | NodeKind::Struct(None, _) => {
                    draws.extend(self.entries(item, Self::chance).into_iter().map(|chance| vec![chance]));
                }
                NodeKind::Tuple(Some(_), _) | NodeKind::Struct(Some(_), _) => draws.extend(self.one_trait_of(item)),
                _ => draws.extend(self.text(item).map(|name| vec![(name, 1.0)])),
            }
        }
        draws
    }

    fn one_trait_of(&mut self, node: &Node) -> Option<TraitDraw> {
        node.variant("choice of traits", &["OneOf"], &mut self.report)?;
        let chances = node.call(&["chances"], &mut self.report)?.require("chances", &mut self.report)?;
        let draw = self.entries(chances, Self::chance);
        let total: f64 = draw.iter().map(|(_, chance)| chance).sum();
        // Decimal fractions that add up to 1 on paper may not quite in binary.
        if total > 1.0 + 1e-9 {
            self.report.error(chances.span, format!("these chances add up to {total:.2}, which is more than 1"));
        }
        Some(draw)
    }
}
