//! Single values that are set by their paths, over all layers.

use std::fmt;
use std::str::FromStr;

use super::literal::Literal;
use super::merge::Merger;
use super::options::spell_out_options;
use super::path::{RulePath, Step};
use super::struct_names::strip_struct_names;
use crate::base::diagnostic::Report;
use crate::base::{Sources, Span};
use crate::syntax::{self, Entry, Node, NodeKind, Text, is_identifier};

/// One `PATH=VALUE`. The value is RON, and merges as it would in a mod.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Override {
    /// The path, as a dump spells it.
    pub path: String,
    /// The value, as RON.
    pub value: String,
}

impl Override {
    /// What diagnostics and dumps show in place of a file's name.
    pub const SOURCE: &str = "--set";

    /// Sets a path to a number.
    pub fn number(path: &str, number: f64) -> Self {
        let value = Node::new(NodeKind::Number(number + 0.0), Span::default()).to_string();
        Self { path: path.to_owned(), value }
    }

    /// Adds its text to `sources`, and changes `sections`. After an error they stay as they were.
    pub(super) fn apply(&self, sections: &mut Vec<Entry>, merger: &mut Merger, sources: &mut Sources) -> Option<()> {
        let value = self.parse_value(sources, merger.report)?;
        let span = Span::new(sources.last(), 0..self.path.len());
        let (RulePath(steps), value) = match Literal::find(sections, &self.path, span, merger.report).ok()? {
            Some(literal) => (literal.path.clone(), literal.formula_with(&value, merger.report)?),
            None => (RulePath::find(sections, &self.path, span, merger.report)?, value),
        };
        let Some(last_item) = steps.iter().rposition(|step| matches!(step, Step::Item(_))) else {
            let mut section = entry_at(sections, &steps, value, span)?;
            strip_struct_names(&mut section);
            spell_out_options(&mut section, merger.report);
            merger.entries(sections, vec![section]);
            return Some(());
        };
        // No layer syntax reaches into a list, so the item is changed where it stands.
        let (to_item, within) = steps.split_at(last_item + 1);
        let item = node_at(sections, to_item)?;
        let patch = patch_for(Some(item), within, value, span)?;
        merger.path = vec![RulePath(to_item.to_vec()).to_string()];
        let merged = merger.value(Some(item.clone()), patch);
        merger.path.clear();
        *item = merged?;
        Some(())
    }

    fn parse_value(&self, sources: &mut Sources, report: &mut Report) -> Option<Node> {
        // The parser sees spaces in place of the path, so that its spans fit the whole `PATH=VALUE` that is shown.
        let start = self.path.len() + 1;
        let mut parsed = sources.clone();
        let padded = " ".repeat(start) + &self.value;
        let value = syntax::parse(Self::SOURCE, Self::SOURCE, padded.as_bytes(), &mut parsed, report);
        let text = parsed.text(parsed.last()).get(start..).unwrap_or_default();
        let file = sources.add(Self::SOURCE, Self::SOURCE, format!("{}={text}", self.path));
        if syntax::is_blank(padded.as_bytes()) {
            report.error(Span::new(file, 0..start), format!("`{}` is given no value", self.path));
            return None;
        }
        value
    }
}

/// The entry that sets `value` at these keys, when it is merged into `old`.
fn entry_at(old: &[Entry], steps: &[Step], value: Node, span: Span) -> Option<Entry> {
    let [Step::Key(key), rest @ ..] = steps else { return None };
    let old = old.iter().find(|entry| entry.key.as_str() == key).map(|entry| &entry.value);
    Some(Entry { key: Text::new(key, span), value: patch_for(old, rest, value, span)? })
}

fn patch_for(old: Option<&Node>, steps: &[Step], value: Node, span: Span) -> Option<Node> {
    if steps.is_empty() {
        return Some(value);
    }
    let entry = entry_at(old.map_or(&[], Node::entries), steps, value, span)?;
    let kind = match old.map(|old| &old.kind) {
        Some(NodeKind::Struct(name @ Some(_), _)) => NodeKind::Struct(name.clone(), vec![entry]),
        _ if is_identifier(&entry.key) => NodeKind::Struct(None, vec![entry]),
        _ => NodeKind::Map(vec![entry]),
    };
    Some(Node::new(kind, span))
}

fn node_at<'a>(sections: &'a mut [Entry], steps: &[Step]) -> Option<&'a mut Node> {
    fn under<'a>(entries: &'a mut [Entry], key: &str) -> Option<&'a mut Node> {
        entries.iter_mut().find(|entry| entry.key.as_str() == key).map(|entry| &mut entry.value)
    }
    let [Step::Key(section), rest @ ..] = steps else { return None };
    rest.iter().try_fold(under(sections, section)?, |node, step| match (&mut node.kind, step) {
        (NodeKind::Map(entries) | NodeKind::Struct(_, entries), Step::Key(key)) => under(entries, key),
        (NodeKind::List(items) | NodeKind::Tuple(_, items), Step::Item(index)) => items.get_mut(*index),
        _ => None,
    })
}

impl FromStr for Override {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('=').map(|(path, value)| (path.trim(), value.trim())) {
            Some((path, value)) if !path.is_empty() && !value.is_empty() => {
                Ok(Self { path: path.to_owned(), value: value.to_owned() })
            }
            _ => Err("expected PATH=VALUE, such as `section.name.field=5`"),
        }
    }
}

impl fmt::Display for Override {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.path, self.value)
    }
}
