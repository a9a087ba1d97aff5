//! Reads tiles, areas and the ways of choosing among them.

use kith::tooling::{Node, NodeKind};

use super::{About, ScenarioReader, Wanted};
use crate::scenario::limits::MAX_PLACE_DEPTH;
use crate::scenario::{Area, NamedPlaces, PlaceSpec};

const CHOICES: [&str; 6] = ["Deal", "Rotate", "Any", "Own", "With", "Nowhere"];

/// Whether `name(items)` is two numbers, under a name that means nothing else in a scenario.
fn is_named_tile(name: &str, items: &[Node]) -> bool {
    let is_number = |item: &Node| matches!(item.kind, NodeKind::Number(_));
    items.len() == 2 && items.iter().all(is_number) && !CHOICES.contains(&name) && name != "Between"
}

impl ScenarioReader<'_> {
    pub(super) fn named_places(&mut self, map: &Node) -> NamedPlaces {
        self.place_names.extend(map.entries().iter().map(|entry| entry.key.to_string()));
        self.entries(map, Self::place).into_iter().map(|(name, place)| (name.to_string(), place)).collect()
    }

    /// Reports the names of places that nobody has. Whether the right character has one shows only in play.
    pub(super) fn check_place_uses(&mut self) {
        for name in self.place_uses.iter().filter(|name| !self.place_names.contains(name.as_str())) {
            self.report.error(name.span, format!("unknown place `{name}`")).suggest_or_list(name, &self.place_names);
        }
    }

    pub(super) fn place(&mut self, node: &Node) -> Option<PlaceSpec> {
        if node.items().is_empty() {
            self.want(node, || Wanted::Place);
        }
        match &node.kind {
            NodeKind::Text(name) => {
                self.place_uses.push(name.clone());
                Some(PlaceSpec::Named(name.clone()))
            }
            NodeKind::Tuple(None, _) => self.tile(node).map(PlaceSpec::Area),
            NodeKind::List(items) if items.iter().all(|item| matches!(item.kind, NodeKind::Number(_))) => {
                self.tile(node).map(PlaceSpec::Area)
            }
            NodeKind::Struct(None, _) | NodeKind::Map(_) => self.area(node).map(PlaceSpec::Area),
            // RON lets a struct carry the name of its type, as in `Area(at: Tile(3, 4))`.
            NodeKind::Struct(..) if node.get("at").is_some() => self.area(node).map(PlaceSpec::Area),
            NodeKind::Tuple(Some(name), items) if is_named_tile(name, items) => self.tile(node).map(PlaceSpec::Area),
            _ if node.name().is_some() => self.choice(node),
            _ => {
                node.mismatch("a place", &mut self.report)
                    .help("write a tile such as (3, 4), a place's name in quotes, or Any([first, second])");
                None
            }
        }
    }

    fn choice(&mut self, node: &Node) -> Option<PlaceSpec> {
        if let NodeKind::Word(word) = &node.kind
            && self.place_names.contains(word.as_str())
        {
            return self.text(node).map(PlaceSpec::Named);
        }
        match self.variant(node, "kind of place", &CHOICES)? {
            "Deal" => self.alternatives(node).map(PlaceSpec::Deal),
            "Rotate" => self.alternatives(node).map(PlaceSpec::Rotate),
            "Any" => self.alternatives(node).map(PlaceSpec::Any),
            "Own" => {
                let call = node.call(&["place"], &mut self.report)?;
                Some(PlaceSpec::Own(self.required(&call, "place", Self::place)?.into()))
            }
            "With" => {
                let call = node.call(&["condition", "place"], &mut self.report)?;
                self.want(call.get("condition"), || Wanted::Formula(About::Bond));
                let condition = self.required(&call, "condition", Self::expression);
                let place = self.required(&call, "place", Self::place);
                Some(PlaceSpec::With(condition?, place?.into()))
            }
            _ => node.call(&[], &mut self.report).map(|_| PlaceSpec::Nowhere),
        }
    }

    fn alternatives(&mut self, node: &Node) -> Option<Vec<PlaceSpec>> {
        let list = node.call(&["places"], &mut self.report)?.require("places", &mut self.report)?;
        if list.list(&mut self.report)?.is_empty() {
            self.report.error(list.span, "there are no places to choose from");
        }
        Some(self.each(list, Self::place)).filter(|places| !places.is_empty())
    }

    pub(super) fn zone(&mut self, node: &Node) -> Option<u32> {
        self.whole(node, 0..=u32::MAX.into()).map(|zone| zone as u32)
    }

    fn two_wholes(&mut self, node: &Node, what: &str, least: i32) -> Option<[i32; 2]> {
        let [first, second] = node.items() else {
            node.mismatch(what, &mut self.report).help("write two whole numbers, such as (3, 4)");
            return None;
        };
        let [first, second] = [first, second].map(|n| self.whole(n, least.into()..=i32::MAX.into()));
        Some([first? as i32, second? as i32])
    }

    fn tile(&mut self, node: &Node) -> Option<Area> {
        let [x, y] = self.two_wholes(node, "a tile", i32::MIN)?;
        Some(Area { x, y, width: 1, height: 1, zone: 0 })
    }

    fn area(&mut self, node: &Node) -> Option<Area> {
        let fields = node.fields("an area", &["at", "size", "zone"], &mut self.report)?;
        let corner = self.required(&fields, "at", Self::tile);
        let size = self.optional(&fields, "size", |reader, size| reader.two_wholes(size, "a width and a height", 1));
        let zone = self.optional(&fields, "zone", Self::zone).unwrap_or(0);
        let corner = corner?;
        let [width, height] = size.unwrap_or([1, 1]);
        if corner.x.checked_add(width - 1).is_none() || corner.y.checked_add(height - 1).is_none() {
            self.report.error(node.span, format!("this area runs past the edge of the map, at {}", i32::MAX));
            return None;
        }
        Some(Area { width: width as u32, height: height as u32, zone, ..corner })
    }

    /// Reads one place or a list, each of which must be the same area for everyone.
    pub(super) fn rooms(&mut self, node: &Node) -> Vec<Area> {
        let is_tile = node.items().iter().any(|item| matches!(item.kind, NodeKind::Number(_)));
        let items = if is_tile { std::slice::from_ref(node) } else { node.one_or_many() };
        items.iter().filter_map(|item| self.room(item)).collect()
    }

    fn room(&mut self, node: &Node) -> Option<Area> {
        let mut place = &self.place(node)?;
        for _ in 0..MAX_PLACE_DEPTH {
            match place {
                PlaceSpec::Area(area) => return Some(*area),
                PlaceSpec::Named(name) if self.places.contains_key(name.as_str()) => {
                    place = &self.places[name.as_str()]
                }
                PlaceSpec::Named(name) if self.place_names.contains(name.as_str()) => return None,
                PlaceSpec::Named(name) => {
                    let error = self.report.error(name.span, format!("unknown place `{name}`"));
                    error.suggest_or_list(name, self.places.keys());
                    return None;
                }
                _ => break,
            }
        }
        self.report
            .error(node.span, "a happening's place must be a tile or an area")
            .help("to have it happen in each of several places, list them: [\"first\", \"second\"]");
        None
    }
}
