//! Finds what a path such as `tiers.high.at_least` or `bands.curve[0][1]` leads to in merged rules.

use std::fmt;

use super::merged::short_form;
use crate::base::Span;
use crate::base::diagnostic::{Report, listing, near_miss, printable};
use crate::ir::{ORDER, SETTINGS, Section, section_names};
use crate::syntax::{Entry, Node, NodeKind};

const EXAMPLE: &str = "a path looks like `section.name.field` or `section.name[0]`";
const LISTING: &str = "`kith dump --json` lists every path";

/// One step down a tree.
#[derive(Clone, Debug)]
pub(super) enum Step {
    Key(String),
    Item(usize),
}

/// A place in merged rules. It is displayed as a dump spells it.
#[derive(Clone, Debug)]
pub struct RulePath(pub(super) Vec<Step>);

impl RulePath {
    /// Reads a path, which may leave out its section. Its end may be a field or a table's cell that is not written yet.
    /// Errors are reported at `span`.
    pub fn find(sections: &[Entry], text: &str, span: Span, report: &mut Report) -> Option<Self> {
        let whole = format!(".{}", with_section(sections, text, span, report)?);
        let mut rest = whole.as_str();
        let mut path = Self(Vec::new());
        let mut node: Option<&Node> = None;
        while !rest.is_empty() {
            let entries = if path.0.is_empty() { sections } else { node.map_or(&[][..], Node::entries) };
            let short_field = path.short_field();
            if let Some(within) = rest.strip_prefix('[') {
                if let Some((field, inner)) = short_field.and_then(|field| Some((field, node?.get(field)?))) {
                    path.0.push(Step::Key(field.to_owned()));
                    node = Some(inner);
                }
                let items = node.map_or(&[][..], Node::items);
                let (index, after) = path.item(within, items.len(), span, report)?;
                path.0.push(Step::Item(index));
                node = Some(&items[index]);
                rest = after;
                continue;
            }
            let Some(said) = rest.strip_prefix('.').filter(|said| !first_name(said).is_empty()) else {
                report.error(span, format!("`{text}` is not a path")).help(EXAMPLE);
                return None;
            };
            if let Some((entry, after)) = longest_key(entries, said) {
                path.0.push(Step::Key(entry.key.to_string()));
                node = Some(&entry.value);
                rest = after;
                continue;
            }
            let (name, after) = said.split_at(first_name(said).len());
            rest = after;
            // A value in its short form is its own main field.
            if short_field == Some(name) && node.is_some_and(|node| node.as_map().is_none()) {
                continue;
            }
            if !path.may_add(node, name, after) {
                path.report_unknown(name, after, entries, span, report);
                return None;
            }
            path.0.push(Step::Key(name.to_owned()));
            node = None;
        }
        Some(path)
    }

    /// What is written there. Of a value in its long form, such as `(value: 3, doc: "...")`, it is the main field.
    pub fn value_in<'a>(&self, root: &'a Node) -> Option<&'a Node> {
        let node = self.0.iter().try_fold(root, |node, step| match step {
            Step::Key(key) => node.get(key),
            Step::Item(index) => node.items().get(*index),
        })?;
        Some(self.short_field().and_then(|field| node.get(field)).unwrap_or(node))
    }

    /// The keys of its steps, unless one of them is into a list.
    fn keys(&self) -> Option<Vec<String>> {
        self.0.iter().map(|step| if let Step::Key(key) = step { Some(key.clone()) } else { None }).collect()
    }

    fn short_field(&self) -> Option<&'static str> {
        Some(short_form(&self.keys()?)?.field)
    }

    /// Whether `name` may be new under this path. That is so only where the checker knows which names there are, since
    /// anywhere else a slip would add something that nothing reads.
    fn may_add(&self, parent: Option<&Node>, name: &str, after: &str) -> bool {
        let is_last = after.is_empty();
        let is_call = parent.is_some_and(|parent| matches!(parent.kind, NodeKind::Struct(Some(_), _)));
        let Some(keys) = self.keys() else { return is_last && (is_call || parent.and_then(Node::as_map).is_some()) };
        match &keys[..] {
            [] => name == SETTINGS || name == ORDER,
            [section] => section == SETTINGS && is_last,
            [section, _] if section == Section::Tables.as_str() && name == "rows" => true,
            [section, _, field, ..] if section == Section::Tables.as_str() && field == "rows" => true,
            [_, _] => is_last,
            _ => is_last && (is_call || self.short_field().is_some()),
        }
    }

    /// Reads the `3]` of an index, and gives what follows it.
    fn item<'t>(&self, text: &'t str, count: usize, span: Span, report: &mut Report) -> Option<(usize, &'t str)> {
        let Some((index, after)) = text.split_once(']').and_then(|(index, after)| Some((index.parse().ok()?, after)))
        else {
            report.error(span, format!("expected a number and `]` after `{self}[`")).help(EXAMPLE);
            return None;
        };
        match count {
            _ if index < count => return Some((index, after)),
            0 => report.error(span, format!("`{self}` has no items, so there is no `[{index}]`")),
            _ => report
                .error(span, format!("`{self}` has no item `[{index}]`"))
                .help(format!("items count from 0, and its last is `[{}]`", count - 1)),
        };
        None
    }

    fn report_unknown(&self, name: &str, after: &str, known: &[Entry], span: Span, report: &mut Report) {
        let lead = if self.0.is_empty() { String::new() } else { format!("{self}.") };
        let error = report.error(span, format!("nothing in these rules is named `{lead}{name}`"));
        match near_miss(name, known.iter().map(|entry| entry.key.as_str())) {
            Some(meant) => error.help(format!("did you mean `{lead}{meant}{after}`?")),
            None => error.suggest_or_list(name, known.iter().map(|entry| &entry.key)).help(LISTING),
        };
    }
}

/// `text` up to its first `.` or `[`.
fn first_name(text: &str) -> &str {
    text.split(['.', '[']).next().unwrap_or_default()
}

/// The entry whose key `text` begins with, and the rest of `text`. A key may itself hold a `.` or a `[`.
fn longest_key<'a, 't>(entries: &'a [Entry], text: &'t str) -> Option<(&'a Entry, &'t str)> {
    let found = entries.iter().filter_map(|entry| Some((entry, text.strip_prefix(&printable(&entry.key))?)));
    found.filter(|(_, rest)| first_name(rest).is_empty()).min_by_key(|(_, rest)| rest.len())
}

/// `text`, with the section that defines its first name in front of it, unless it begins with a section.
fn with_section(sections: &[Entry], text: &str, span: Span, report: &mut Report) -> Option<String> {
    let (name, after) = text.split_at(first_name(text).len());
    if name.is_empty() || section_names().any(|section| section == name) {
        return Some(text.to_owned());
    }
    let holders = sections.iter().filter(|section| section.value.get(name).is_some());
    let mut paths: Vec<_> = holders.map(|section| format!("{}.{text}", section.key)).collect();
    if paths.len() > 1 {
        report.error(span, format!("several sections define `{name}`")).help(format!("write {}", listing(paths, "or")));
        return None;
    }
    if paths.is_empty() {
        let mut known: Vec<&str> = section_names().collect();
        known.extend(sections.iter().flat_map(|section| section.value.entries()).map(|entry| entry.key.as_str()));
        let help = near_miss(name, known).map_or(LISTING.to_owned(), |meant| format!("did you mean `{meant}{after}`?"));
        report.error(span, format!("nothing in these rules is named `{name}`")).help(help);
    }
    paths.pop()
}

impl fmt::Display for RulePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(at, step)| match step {
            Step::Key(key) => write!(f, "{}{}", if at == 0 { "" } else { "." }, printable(key)),
            Step::Item(index) => write!(f, "[{index}]"),
        })
    }
}
