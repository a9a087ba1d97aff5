//! Reads the steps that expect something.

use std::ops::RangeInclusive;

use kith::EventKind;
use kith::tooling::{Fields, Node};

use super::{About, ScenarioReader, Wanted};
use crate::scenario::{EventPattern, Expectation};

/// The tolerance of `ExpectClose`, which is enough to absorb the rounding of a few sums of decimal fractions.
const DEFAULT_TOLERANCE: f64 = 1e-9;

impl ScenarioReader<'_> {
    pub(super) fn expectation(&mut self, name: &str, call: &Fields) -> Option<Expectation> {
        match name {
            "Expect" => {
                let who = self.required(call, "who", |reader, who| reader.who(who, true));
                self.want(call.get("that"), || Wanted::Formula(About::of(who.as_ref())));
                Some(Expectation::True { that: self.required(call, "that", Self::expression)?, who: who? })
            }
            "ExpectClose" => {
                let who = self.required(call, "who", |reader, who| reader.who(who, true));
                self.want(call.get("value"), || Wanted::Formula(About::of(who.as_ref())));
                let value = self.required(call, "value", Self::expression);
                let to = self.required(call, "to", Self::number);
                let within = self.optional(call, "within", Self::tolerance).unwrap_or(DEFAULT_TOLERANCE);
                Some(Expectation::Close { who: who?, value: value?, to: to?, within })
            }
            "ExpectGone" => {
                self.want(call.get("who"), || Wanted::Character);
                self.required(call, "who", Self::text).map(Expectation::Gone)
            }
            _ => self.events(name, call),
        }
    }

    fn tolerance(&mut self, node: &Node) -> Option<f64> {
        let within = self.number(node)?;
        if within < 0.0 {
            node.mismatch("a tolerance of 0 or more", &mut self.report);
        }
        Some(within)
    }

    fn events(&mut self, step: &str, call: &Fields) -> Option<Expectation> {
        let (kind, name) = match step {
            "ExpectRefused" => (Some(EventKind::Refused), self.required(call, "event", Self::text)),
            _ => (self.required(call, "kind", Self::event_kind), self.optional(call, "name", Self::text)),
        };
        self.want(call.get("characters"), || Wanted::Character);
        let characters = self.optional(call, "characters", Self::texts).unwrap_or_default();
        let requirement = self.optional(call, "requirement", Self::text);
        let overall = call.get("overall").and_then(|overall| overall.bool(&mut self.report)).unwrap_or(false);
        let count = match step {
            "ExpectNoEvent" => 0..=0,
            _ => self.optional(call, "count", Self::event_count).unwrap_or(1..=u64::MAX),
        };
        self.note_pattern(kind, name.as_ref(), requirement.as_ref());
        self.patterns.push(EventPattern { kind: kind?, name, characters, requirement });
        Some(Expectation::Events { pattern: self.patterns.len() - 1, count, overall })
    }

    pub(super) fn event_kind(&mut self, node: &Node) -> Option<EventKind> {
        self.want(node, || Wanted::EventKind);
        let said = self.text(node)?;
        let kind = EventKind::ALL.iter().copied().find(|kind| kind.as_str() == said.as_str());
        if kind.is_none() {
            self.report
                .error(said.span, format!("unknown kind of event `{said}`"))
                .suggest_or_list(&said, EventKind::ALL.iter().map(|kind| kind.as_str()))
                .help("the kind comes before the name, and that of a fired event is \"event\"");
        }
        kind
    }

    fn event_count(&mut self, node: &Node) -> Option<RangeInclusive<u64>> {
        let amount = self.amount(node)?;
        if amount.low < 0.0 || amount.low.fract() != 0.0 || amount.high.fract() != 0.0 {
            self.report.error(node.span, "a count of events is a whole number, 0 or more");
            return None;
        }
        Some(amount.low as u64..=amount.high as u64)
    }
}
