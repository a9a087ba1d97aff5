//! Reads numbers. One in quotes is a constant expression, which only the rules can work out.

use std::ops::RangeInclusive;

use kith::tooling::{Node, NodeKind, Text, is_constant, is_name_character};
use kith::{Error, Expression, Ruleset, Scope, Section, Society, Subject};

use super::{Meaning, ScenarioReader, Wanted};
use crate::play::day_length;
use crate::scenario::NumberRange;

/// The length of the stand-in game's day, in a constant, unless the rules have a value of this name.
const DAY: &str = "day";

impl ScenarioReader<'_> {
    /// The rules in force at the step that is being read. Without any, the file is marked to be read again.
    pub(super) fn ruleset(&mut self) -> Option<Ruleset> {
        self.needs_rules = true;
        let (rules, file) = self.rules?;
        // The mods' own errors are reported when the step is checked.
        self.in_force.get_or_insert_with(|| rules.load_with(file, &self.mods).ok()).clone()
    }

    pub(super) fn number(&mut self, node: &Node) -> Option<f64> {
        match &node.kind {
            NodeKind::Text(text) => self.constant(text),
            NodeKind::Word(word) if word.starts_with(char::is_lowercase) => {
                let error = node.mismatch("a number", &mut self.report);
                error.help(format!("a value of the rules stands in quotes: \"{word}\""));
                None
            }
            _ => node.number(&mut self.report),
        }
    }

    fn constant(&mut self, text: &Text) -> Option<f64> {
        self.want_in(text, || Wanted::Constant);
        self.note(text, || Meaning::Formula);
        if let Some(&known) = self.constants.get(text.as_str()) {
            return Some(known);
        }
        let rules = self.ruleset()?;
        let filled = match rules.definition(Section::Values, DAY) {
            Some(_) => text.to_string(),
            None => replace_word(text, DAY, &day_length(self.day, &rules).to_string()),
        };
        let expression = match Expression::new(&rules, &filled, Scope::World) {
            Ok(expression) => expression,
            Err(Error::Expression { message, range, help, respelling, .. }) => {
                let span = if filled.len() == text.len() { text.span_of(range) } else { text.span };
                let error = self.report.error(span, message);
                help.iter().flat_map(|help| help.lines()).for_each(|line| _ = error.help(line));
                respelling.iter().for_each(|(old, new)| _ = error.respell(old, new));
                return None;
            }
            Err(other) => {
                self.report.error(text.span, other.to_string());
                return None;
            }
        };
        let fault = if !is_constant(&expression) {
            "can change during play, but this number is fixed before it starts"
        } else if expression.is_truth() || expression.category().is_some() {
            "is not a number"
        } else if let Ok(number) = Society::new(rules, 0).evaluate(&expression, Subject::World) {
            self.constants.insert(text.to_string(), number + 0.0);
            return Some(number + 0.0);
        } else {
            "doesn't come to a finite number"
        };
        self.report.error(text.span, format!("`{text}` {fault}")).help("numbers, values, bands and arithmetic go here");
        None
    }

    /// The node with a constant worked out, so that its range is checked as that of any number.
    fn plain_number(&mut self, node: &Node) -> Option<Node> {
        match node.kind {
            NodeKind::Text(_) | NodeKind::Word(_) => Some(Node::new(NodeKind::Number(self.number(node)?), node.span)),
            _ => Some(node.clone()),
        }
    }

    pub(super) fn whole(&mut self, node: &Node, range: RangeInclusive<i64>) -> Option<i64> {
        self.plain_number(node)?.whole_in(range, &mut self.report)
    }

    pub(super) fn count(&mut self, node: &Node, least: i64) -> Option<u64> {
        self.whole(node, least..=i64::MAX).map(|count| count as u64)
    }

    pub(super) fn chance(&mut self, node: &Node) -> Option<f64> {
        let node = self.plain_number(node)?;
        let chance = node.number(&mut self.report)?;
        if !(0.0..=1.0).contains(&chance) {
            node.mismatch("a chance from 0 to 1", &mut self.report).help("0.25 is one time in four");
            return None;
        }
        Some(chance)
    }

    /// Reads a number, or `Between(low, high)`.
    pub(super) fn amount(&mut self, node: &Node) -> Option<NumberRange> {
        let span = node.span;
        if node.name().is_none() || matches!(node.kind, NodeKind::Word(_)) {
            self.want_words(node, &["Between"]);
            return self.number(node).map(|number| NumberRange { low: number, high: number, span });
        }
        self.variant(node, "range", &["Between"])?;
        let ends = node.call(&["low", "high"], &mut self.report)?;
        let [low, high] = ["low", "high"].map(|end| self.required(&ends, end, Self::number));
        let low = low?;
        let high = high?;
        if low > high {
            self.report.error(span, "this range runs backwards").help(format!("write Between({high}, {low})"));
            return None;
        }
        Some(NumberRange { low, high, span })
    }
}

/// Replaces `word` wherever it stands as a whole name. The replacement is padded to keep the later columns, if it can.
fn replace_word(text: &str, word: &str, by: &str) -> String {
    let is_part = |character: char| is_name_character(character) || character == '.';
    let piece = |piece: &str| match piece.strip_prefix(word) {
        Some(rest) if !rest.starts_with(is_part) => format!("{by:width$}{rest}", width = word.len()),
        _ => piece.to_owned(),
    };
    text.split_inclusive(|character| !is_part(character)).map(piece).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_whole_name_is_replaced() {
        let replaced = super::replace_word("day+days*(day)-holiday/world.day day", "day", "10");
        assert_eq!(replaced, "10 +days*(10 )-holiday/world.day 10 ");
    }
}
