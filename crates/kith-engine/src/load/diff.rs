//! What differs between two rulesets.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::merged::LoadedTree;
use crate::base::diagnostic::printable;
use crate::base::{Location, Sources, Span};
use crate::ir::{ORDER, section_names};
use crate::syntax::{Entry, Node, NodeKind, Text, quote};

/// Characters of a value that are displayed.
const MAX_SHOWN: usize = 70;

/// One difference between two rulesets. It is displayed as `tiers.high.at_least 50 -> 60`, or `moods.calm added`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct RuleChange {
    /// The section, name and fields, such as `tiers.high.at_least` or `bands.curve[0]`.
    pub path: String,
    /// What it was, as RON on one line, or `None` if it was added.
    pub old: Option<String>,
    /// What it is, as RON on one line, or `None` if it was removed.
    pub new: Option<String>,
    /// Where the new value is set, or where a removed one was.
    pub location: Option<Location>,
}

impl fmt::Display for RuleChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |value: &str| match value.char_indices().nth(MAX_SHOWN) {
            Some((cut, _)) => format!("{}...", &value[..cut]),
            None => value.to_owned(),
        };
        let path = &self.path;
        match (&self.old, &self.new) {
            (Some(old), Some(new)) => write!(f, "{path} {} -> {}", shown(old), shown(new)),
            (None, Some(new)) if new.starts_with(['(', '{', '[']) => write!(f, "{path} added"),
            (None, Some(new)) => write!(f, "{path} added: {}", shown(new)),
            (_, None) => write!(f, "{path} removed"),
        }
    }
}

impl LoadedTree<'_> {
    /// What changed from `old` to these rules, section by section. Comments, and which file holds what, don't count.
    pub(crate) fn changes_from(&self, old: &Self) -> Vec<RuleChange> {
        let (before, after) = (old.merged, self.merged);
        let mut differ = Differ { old: &before.sources, new: &after.sources, changes: Vec::new() };
        for section in section_names().filter(|section| *section != ORDER) {
            differ.entries(section, before.section(section), after.section(section));
        }
        let [before, after] =
            [old, self].map(|rules| rules.written.rules.iter().map(|rule| &*rule.info.name).collect());
        differ.order(before, after, self.merged.root.get(ORDER).map(|order| order.span).unwrap_or_default());
        differ.changes
    }
}

struct Differ<'a> {
    old: &'a Sources,
    new: &'a Sources,
    changes: Vec<RuleChange>,
}

impl Differ<'_> {
    fn push(&mut self, path: &str, old: Option<&Node>, new: Option<&Node>) {
        let location = match new {
            Some(new) => self.new.try_locate(new.span),
            None => old.and_then(|old| self.old.try_locate(old.span)),
        };
        let (old, new) = (old.map(Node::to_string), new.map(Node::to_string));
        self.changes.push(RuleChange { path: printable(path), old, new, location });
    }

    fn entries(&mut self, path: &str, old: &[Entry], new: &[Entry]) {
        // Most entries are where they were, and need no look-up.
        let same = old.iter().zip(new).take_while(|(old, new)| *old.key == *new.key).count();
        let mut rest: BTreeMap<&str, &Node> = old[same..].iter().map(|old| (old.key.as_str(), &old.value)).collect();
        for (index, Entry { key, value }) in new.iter().enumerate() {
            match if index < same { Some(&old[index].value) } else { rest.remove(key.as_str()) } {
                Some(old) if old.same_as(value) => {}
                Some(old) => self.values(&format!("{path}.{key}"), old, value),
                None => self.push(&format!("{path}.{key}"), None, Some(value)),
            }
        }
        for gone in old[same..].iter().filter(|old| rest.contains_key(old.key.as_str())) {
            self.push(&format!("{path}.{}", gone.key), Some(&gone.value), None);
        }
    }

    /// Narrows a difference down to the smallest parts that show it.
    fn values(&mut self, path: &str, old: &Node, new: &Node) {
        let same_name = old.name().map(Text::as_str) == new.name().map(Text::as_str);
        match (&old.kind, &new.kind) {
            (NodeKind::Map(old) | NodeKind::Struct(_, old), NodeKind::Map(new) | NodeKind::Struct(_, new))
                if same_name =>
            {
                self.entries(path, old, new);
            }
            (NodeKind::List(old), NodeKind::List(new)) => {
                let same = |(old, new): &(&Node, &Node)| old.same_as(new);
                let end = old.iter().rev().zip(new.iter().rev()).take_while(same).count();
                let (old, new) = (&old[..old.len() - end], &new[..new.len() - end]);
                for index in 0..old.len().max(new.len()) {
                    match (old.get(index), new.get(index)) {
                        (Some(old), Some(new)) if old.same_as(new) => {}
                        (old, new) => self.push(&format!("{path}[{index}]"), old, new),
                    }
                }
            }
            _ => self.push(path, Some(old), Some(new)),
        }
    }

    /// Adds a change if the names that both lists hold come in another order.
    fn order(&mut self, mut old: Vec<&str>, mut new: Vec<&str>, span: Span) {
        if old == new {
            return;
        }
        let [in_old, in_new] = [&old, &new].map(|names| names.iter().copied().collect::<BTreeSet<_>>());
        old.retain(|name| in_new.contains(name));
        new.retain(|name| in_old.contains(name));
        if old != new {
            let [old, new] = [old, new]
                .map(|names| Some(format!("[{}]", names.into_iter().map(quote).collect::<Vec<_>>().join(", "))));
            self.changes.push(RuleChange { path: ORDER.into(), old, new, location: self.new.try_locate(span) });
        }
    }
}
