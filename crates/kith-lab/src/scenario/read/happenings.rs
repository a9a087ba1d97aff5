//! Reads the events that the stand-in game fires.

use kith::tooling::{Entry, Node, NodeKind, Span};

use super::ScenarioReader;
use crate::scenario::{Happening, ParameterSource, Participants, Schedule};

const FIELDS: [&str; 10] = ["fire", "on", "from", "until", "among", "in", "who", "pair", "chance", "parameters"];

impl ScenarioReader {
    pub(super) fn happenings(&mut self, map: &Node) -> Vec<Happening> {
        map.map(&mut self.report).unwrap_or_default().iter().filter_map(|entry| self.happening(entry)).collect()
    }

    fn happening(&mut self, Entry { key, value }: &Entry) -> Option<Happening> {
        let fields = value.fields(&format!("the happening `{key}`"), &FIELDS, &mut self.report)?;
        let fire = self.required(&fields, "fire", Self::text);
        let on = self.required(&fields, "on", Self::schedule);
        let [from, until] = ["from", "until"].map(|end| self.optional(&fields, end, |reader, n| reader.count(n, 0)));
        let during = from.unwrap_or(0)..=until.unwrap_or(u64::MAX);
        if during.is_empty() {
            self.report.error(key.span, format!("`{key}` can never happen: its `until` is before its `from`"));
        }
        let among = self.optional(&fields, "among", Self::expression);
        let rooms = fields.get("in").map(|rooms| self.rooms(rooms)).unwrap_or_default();
        let who = self.optional(&fields, "who", |reader, who| Some((reader.participants(who)?, who.span)));
        let pair = self.optional(&fields, "pair", Self::expression);
        let chance = self.optional(&fields, "chance", Self::chance).unwrap_or(1.0);
        let parameters = fields.get("parameters").map(|map| self.entries(map, Self::parameter)).unwrap_or_default();
        Some(Happening { name: key.clone(), fire: fire?, on: on?, during, among, rooms, who, pair, chance, parameters })
    }

    fn schedule(&mut self, node: &Node) -> Option<Schedule> {
        match node.variant("schedule", &["Daily", "Every", "At"], &mut self.report)? {
            "Daily" => self.times(node, "time", 0).map(Schedule::Daily),
            "At" => self.times(node, "tick", 1).map(Schedule::At),
            _ => {
                let call = node.call(&["ticks"], &mut self.report)?;
                self.required(&call, "ticks", |reader, ticks| reader.count(ticks, 1)).map(Schedule::Every)
            }
        }
    }

    fn times(&mut self, node: &Node, parameter: &str, least: i64) -> Option<Vec<(u64, Span)>> {
        let times = node.call(&[parameter], &mut self.report)?.require(parameter, &mut self.report)?;
        Some(times.one_or_many().iter().filter_map(|time| Some((self.count(time, least)?, time.span))).collect())
    }

    fn participants(&mut self, node: &Node) -> Option<Participants> {
        if matches!(node.kind, NodeKind::List(_) | NodeKind::Text(_)) {
            return self.texts(node).map(Participants::Named);
        }
        let kinds = ["Random", "Each", "Pairs", "Group", "Groups"];
        let participants = match node.variant("choice of participants", &kinds, &mut self.report)? {
            "Random" => Participants::Random,
            "Each" => Participants::Each,
            "Pairs" => Participants::Pairs,
            "Group" => Participants::Group,
            _ => {
                let call = node.call(&["size"], &mut self.report)?;
                let size = self.required(&call, "size", |reader, size| reader.count(size, 1))?;
                return Some(Participants::Groups(usize::try_from(size).unwrap_or(usize::MAX)));
            }
        };
        node.call(&[], &mut self.report).map(|_| participants)
    }

    fn parameter(&mut self, node: &Node) -> Option<ParameterSource> {
        match node.kind {
            NodeKind::Text(_) => self.expression(node).map(ParameterSource::Computed),
            _ => self.amount(node).map(ParameterSource::Drawn),
        }
    }
}
