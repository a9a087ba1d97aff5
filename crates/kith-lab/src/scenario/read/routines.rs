//! Reads daily routines.

use kith::tooling::{Entry, Node, NodeKind, Text};

use super::{About, ScenarioReader, Wanted};
use crate::scenario::{Routine, Stop};

impl ScenarioReader<'_> {
    pub(super) fn routines(&mut self, map: &Node) -> Vec<Routine> {
        let entries = map.map(&mut self.report).unwrap_or_default();
        self.routine_names = entries.iter().enumerate().map(|(index, entry)| (entry.key.to_string(), index)).collect();
        entries.iter().map(|entry| self.routine(entry)).collect()
    }

    pub(super) fn routine_name(&mut self, node: &Node) -> Option<Text> {
        self.want(node, || Wanted::Routine);
        let name = self.text(node)?;
        if !self.routine_names.contains_key(name.as_str()) {
            let error = self.report.error(name.span, format!("unknown routine `{name}`"));
            error.suggest_or_list(&name, self.routine_names.keys());
            return None;
        }
        Some(name)
    }

    fn routine(&mut self, Entry { key, value }: &Entry) -> Routine {
        let mut routine = Routine { name: key.clone(), speed: None, walking: None, stops: Vec::new() };
        let mut stops = Some(value);
        if !matches!(value.kind, NodeKind::List(_)) {
            let what = format!("the routine `{key}`");
            let Some(fields) = value.fields(&what, &["stops", "speed", "walking"], &mut self.report) else {
                return routine;
            };
            let speed = fields.get("speed").and_then(|speed| self.whole(speed, 1..=i32::MAX.into()));
            routine.speed = speed.map(|speed| speed as u32);
            routine.walking = self.optional(&fields, "walking", Self::activity);
            stops = fields.require("stops", &mut self.report);
        }
        routine.stops = stops.map(|stops| self.each(stops, Self::stop)).unwrap_or_default();
        routine
    }

    fn stop(&mut self, node: &Node) -> Option<Stop> {
        let fields = node.fields("a stop", &["from", "to", "when", "chance", "at", "activity"], &mut self.report)?;
        let [from, to] = ["from", "to"].map(|end| self.optional(&fields, end, |reader, time| reader.count(time, 0)));
        if to == Some(from.unwrap_or(0)) {
            self.report.error(node.span, "this stop ends as it begins").help("for all day, leave out `from` and `to`");
        }
        self.want(fields.get("when"), || Wanted::Formula(About::Character));
        Some(Stop {
            span: node.span,
            from: from.unwrap_or(0),
            to,
            when: self.optional(&fields, "when", Self::expression),
            chance: self.optional(&fields, "chance", Self::chance).unwrap_or(1.0),
            at: self.optional(&fields, "at", Self::place),
            activity: self.optional(&fields, "activity", Self::activity),
        })
    }
}
