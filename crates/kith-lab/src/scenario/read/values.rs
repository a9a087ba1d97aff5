//! Reads what is given to attributes and parameters: numbers, options, and draws among them.

use kith::tooling::{Node, NodeKind, Text};
use kith::{Definition, Ruleset, Section};

use super::ScenarioReader;
use crate::scenario::value::ROUNDING;
use crate::scenario::{Draw, NO_OPTION, Value};

/// What a value is given to, which says whether a text is an option or a constant.
#[derive(Clone, Copy)]
pub(super) enum Receiver<'a> {
    /// An attribute or a score.
    State,
    ParameterOf(&'a str),
}

impl Receiver<'_> {
    fn find<'r>(self, rules: &'r Ruleset, name: &str) -> Option<Definition<'r>> {
        match self {
            Self::State => [Section::Attributes, Section::Scores].iter().find_map(|&it| rules.definition(it, name)),
            Self::ParameterOf(event) => {
                rules.definition(Section::Events, event)?.parameters().find(|it| it.name() == name)
            }
        }
    }
}

impl ScenarioReader<'_> {
    pub(super) fn values(&mut self, map: &Node, receiver: Receiver) -> Vec<(Text, Value)> {
        self.note_values(map, receiver);
        let entries = map.map(&mut self.report).unwrap_or_default();
        entries.iter().filter_map(|it| Some((it.key.clone(), self.value(&it.value, &it.key, receiver)?))).collect()
    }

    pub(super) fn value(&mut self, node: &Node, name: &str, receiver: Receiver) -> Option<Value> {
        let option = |text: Text| Some(Value::Options(Draw::certain(text), node.span));
        if node.is_word("None") {
            return option(Text::new(NO_OPTION, node.span));
        }
        let is_single = matches!(node.kind, NodeKind::Text(_) | NodeKind::Word(_));
        if !is_single && node.name().is_some() {
            if self.variant(node, "range or choice", &["Between", "OneOf"])? == "OneOf" {
                let errors = self.report.error_count();
                let draw = self.one_of(node)?;
                if draw.0.is_empty() && self.report.error_count() == errors {
                    self.report.error(node.span, "there is nothing to choose from");
                }
                return Some(Value::Options(draw, node.span));
            }
        // What an unknown name is given is left alone, so that only the name is reported.
        } else if is_single && receiver.find(&self.ruleset()?, name).is_none_or(|it| it.category().is_some()) {
            return option(self.text(node)?);
        }
        self.amount(node).map(Value::Number)
    }

    /// Reads `OneOf({"a": 0.2, "b": 0.5})`, or `OneOf(["a", "b"])` for equal chances.
    pub(super) fn one_of(&mut self, node: &Node) -> Option<Draw> {
        let choices = match node.items() {
            [_, _, ..] => node,
            _ => node.call(&["chances"], &mut self.report)?.require("chances", &mut self.report)?,
        };
        if choices.as_map().is_some() {
            let draw = Draw(self.entries(choices, Self::chance));
            if draw.total() > 1.0 + ROUNDING {
                let message = format!("these chances add up to {:.2}, which is more than 1", draw.total());
                self.report.error(choices.span, message);
            }
            return Some(draw);
        }
        let items = if std::ptr::eq(choices, node) { node.items() } else { choices.one_or_many() };
        let chance = 1.0 / items.len() as f64;
        Some(Draw(items.iter().filter_map(|item| Some((self.text(item)?, chance))).collect()))
    }
}
