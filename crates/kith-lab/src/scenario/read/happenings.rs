//! Reads the events that the stand-in game fires.

use kith::tooling::{Entry, Fields, Node, NodeKind, Span};

use super::values::Receiver;
use super::{About, ScenarioReader, Wanted};
use crate::scenario::{Happening, ParameterSource, Participants, Schedule};

const FIELDS: [&str; 11] =
    ["fire", "on", "from", "until", "among", "in", "who", "pair", "chance", "parameters", "spawn"];

impl ScenarioReader<'_> {
    pub(super) fn happenings(&mut self, map: &Node) -> Vec<Happening> {
        map.map(&mut self.report).unwrap_or_default().iter().filter_map(|entry| self.happening(entry)).collect()
    }

    fn happening(&mut self, Entry { key, value }: &Entry) -> Option<Happening> {
        let fields = value.fields(&format!("the happening `{key}`"), &FIELDS, &mut self.report)?;
        let spawn = fields.get("spawn").map(|spawn| self.newcomers(spawn));
        let fire = match spawn {
            Some(_) if fields.get("fire").is_none() => Some(None),
            _ => self.required(&fields, "fire", Self::event).map(Some),
        };
        let on = self.required(&fields, "on", Self::schedule);
        if matches!(on, Some(Schedule::After(_))) {
            self.refuse_fields(&fields, &["who", "in"], "a happening `After` an event is for that event's characters");
        } else if matches!(fire, Some(None)) {
            self.refuse_fields(&fields, &["who", "in", "among", "pair"], "without `fire`, nobody else takes part");
        }
        if matches!(fire, Some(None)) {
            self.refuse_fields(&fields, &["parameters"], "without `fire`, there is no event to take them");
        }
        let [from, until] = ["from", "until"].map(|end| self.optional(&fields, end, |reader, n| reader.count(n, 0)));
        let during = from.unwrap_or(0)..=until.unwrap_or(u64::MAX);
        if during.is_empty() {
            self.report.error(key.span, format!("`{key}` can never happen: its `until` is before its `from`"));
        }
        self.want(fields.get("among"), || Wanted::Formula(About::Character));
        self.want(fields.get("pair"), || Wanted::Formula(About::Bond));
        let among = self.optional(&fields, "among", Self::expression);
        let rooms = fields.get("in").map(|rooms| self.rooms(rooms)).unwrap_or_default();
        let who = self.optional(&fields, "who", |reader, who| Some((reader.participants(who)?, who.span)));
        let pair = self.optional(&fields, "pair", Self::expression);
        let chance = self.optional(&fields, "chance", Self::chance).unwrap_or(1.0);
        if let (Some(Some(event)), Some(map)) = (&fire, fields.get("parameters")) {
            self.note_values(map, Receiver::ParameterOf(event));
        }
        let parameters = fields.get("parameters").map(|map| self.entries(map, Self::parameter)).unwrap_or_default();
        let name = key.clone();
        let spawn = spawn.unwrap_or_default();
        Some(Happening { name, fire: fire?, spawn, on: on?, during, among, rooms, who, pair, chance, parameters })
    }

    fn refuse_fields(&mut self, fields: &Fields, names: &[&str], reason: &str) {
        for (name, node) in names.iter().filter_map(|name| Some((name, fields.get(name)?))) {
            self.report.error(node.span, format!("this happening takes no `{name}`")).help(reason);
        }
    }

    fn schedule(&mut self, node: &Node) -> Option<Schedule> {
        match self.variant(node, "schedule", &["Daily", "Every", "At", "After"])? {
            "Daily" => self.times(node, "time", 0).map(Schedule::Daily),
            "After" => {
                let call = node.call(&["event"], &mut self.report)?;
                self.required(&call, "event", Self::event).map(Schedule::After)
            }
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
            self.want(node, || Wanted::Character);
            return self.texts(node).map(Participants::Named);
        }
        let kinds = ["Random", "Each", "Pairs", "Group", "Groups"];
        let participants = match self.variant(node, "choice of participants", &kinds)? {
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
        self.want(node, || Wanted::Computed);
        self.want_words(node, &["Between", "OneOf"]);
        match node.kind {
            NodeKind::Text(_) => self.expression(node).map(ParameterSource::Computed),
            NodeKind::Word(_) if !node.is_word("None") => self.expression(node).map(ParameterSource::Computed),
            _ => self.value(node, "", Receiver::State).map(ParameterSource::Drawn),
        }
    }
}
