//! Reads characters, entities, populations and newcomers.

use kith::Section;
use kith::tooling::{Entry, Fields, Node, NodeKind, Text};

use super::values::Receiver;
use super::{About, Meaning, ScenarioReader, Wanted};
use crate::scenario::limits::{MAX_CHARACTERS, MAX_NAME_BYTES};
use crate::scenario::{CastEntry, CastNames, Draw};

/// The fields that only a character has, and an entity doesn't.
const OF_CHARACTERS: [&str; 6] = ["at", "zone", "activity", "traits", "routine", "places"];
const SHARED: [&str; 8] = ["at", "zone", "activity", "traits", "attributes", "routine", "places", "entity"];
const DEFAULT_STEM: &str = "Character";

impl ScenarioReader<'_> {
    pub(super) fn character(&mut self, node: &Node) -> Option<CastEntry> {
        let fields = self.cast_fields(node, "a character", &["name"])?;
        let name = self.required(&fields, "name", Self::name);
        self.cast(&fields, name.map(|name| (1, CastNames::Listed(vec![name]))))
    }

    pub(super) fn population(&mut self, node: &Node) -> Option<CastEntry> {
        let fields = self.cast_fields(node, "a population", &["count", "names"])?;
        let count = self.required(&fields, "count", |reader, count| reader.count(count, 0));
        let names = match self.names_in(&fields) {
            CastNames::Numbered { stem, .. } => self.numbered(stem, count),
            listed => listed,
        };
        self.cast(&fields, count.map(|count| (count, names)))
    }

    /// Reads one kind of newcomer, or a list of them.
    pub(super) fn newcomers(&mut self, node: &Node) -> Vec<CastEntry> {
        if matches!(&node.kind, NodeKind::List(items) if items.is_empty()) {
            self.report.error(node.span, "there is nobody to spawn");
        }
        let kinds = if matches!(node.kind, NodeKind::List(_)) { node.items() } else { std::slice::from_ref(node) };
        let read = |kind| {
            let fields = self.cast_fields(kind, "a newcomer", &["names"])?;
            let names = self.names_in(&fields);
            self.cast(&fields, Some((0, names)))
        };
        kinds.iter().filter_map(read).collect()
    }

    fn names_in(&mut self, fields: &Fields) -> CastNames {
        let default = || CastNames::Numbered { stem: Text::new(DEFAULT_STEM, fields.span), first: 1 };
        self.optional(fields, "names", Self::names).unwrap_or_else(default)
    }

    /// Reads a stem or a list of names. An empty list is as good as none.
    pub(super) fn names(&mut self, node: &Node) -> Option<CastNames> {
        if matches!(node.kind, NodeKind::Text(_)) {
            return self.shared_name(node).map(|stem| CastNames::Numbered { stem, first: 1 });
        }
        Some(self.each(node, Self::shared_name)).filter(|names| !names.is_empty()).map(CastNames::Listed)
    }

    /// Reads the fields of `(name: ..)`, `Step(name: ..)` and `Step((name: ..))` alike.
    fn cast_fields<'a>(&mut self, node: &'a Node, what: &str, own: &[&'a str]) -> Option<Fields<'a>> {
        let known = &[own, &SHARED].concat();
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
        let entity = self.optional(fields, "entity", |reader, kind| reader.name_in(kind, Section::Entities));
        for (field, node) in OF_CHARACTERS.iter().filter_map(|field| Some((field, fields.get(field)?))) {
            if entity.is_some() {
                self.report.error(node.span, format!("an entity has no `{field}`")).help("it has attributes and bonds");
            }
        }
        let at = self.optional(fields, "at", Self::place);
        let zone = self.optional(fields, "zone", Self::zone);
        if let (Some(zone), None) = (fields.get("zone"), fields.get("at")) {
            self.report.error(zone.span, "a zone needs a tile").help("add `at: (0, 0)`");
        }
        let activity = self.optional(fields, "activity", Self::activity);
        let traits = fields.get("traits").map(|traits| self.traits(traits)).unwrap_or_default();
        for Entry { key, .. } in fields.get("attributes").map_or(&[][..], Node::entries) {
            self.want_in(key, || {
                Wanted::State(entity.clone().map_or(About::Character, About::Entity), vec![Section::Attributes])
            });
        }
        let attributes = fields.get("attributes").map(|map| self.values(map, Receiver::State)).unwrap_or_default();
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
        let span = fields.span;
        Some(CastEntry { span, count, names, entity, at, zone, activity, traits, attributes, routine, places })
    }

    fn traits(&mut self, node: &Node) -> Vec<Draw> {
        self.note_choices(node, &|| Meaning::Definition(vec![Section::Traits]));
        let mut draws = Vec::new();
        for item in node.one_or_many() {
            if matches!(item.kind, NodeKind::Word(_)) {
                self.want_words(item, &["OneOf"]);
            }
            match &item.kind {
                NodeKind::Map(_) | NodeKind::Struct(None, _) => {
                    draws.extend(self.entries(item, Self::chance).into_iter().map(|chance| Draw(vec![chance])));
                }
                NodeKind::Tuple(Some(_), _) | NodeKind::Struct(Some(_), _) => draws.extend(self.one_trait_of(item)),
                _ => draws.extend(self.text(item).map(Draw::certain)),
            }
        }
        draws
    }

    fn one_trait_of(&mut self, node: &Node) -> Option<Draw> {
        self.variant(node, "choice of traits", &["OneOf"])?;
        self.one_of(node)
    }
}
