//! Finds the names that each layer defines or overrides, by where they stand in its tree.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{SymbolKind, contains};
use crate::base::{Sources, Span, is_name_character};
use crate::load::Steps;
use crate::syntax::{Node, NodeKind, Text};

/// A name where a layer defines, overrides or deletes it.
pub(super) struct WrittenName<'a> {
    pub path: Vec<&'a str>,
    pub kind: SymbolKind,
    pub span: Span,
    pub is_deleted: bool,
}

pub(super) struct Written<'a> {
    sources: &'a Sources,
    /// In the order they are merged.
    pub names: Vec<WrittenName<'a>>,
    /// The other keys that may be names, such as a table's rows, by their paths. A merged tree keeps only the first.
    pub keys: BTreeMap<Vec<&'a str>, Vec<&'a Text>>,
    /// Every string and key.
    pub texts: BTreeMap<Span, &'a Text>,
    /// For each step, the strings and keys that only the checker can give a meaning.
    pub to_check: Vec<Vec<Span>>,
    /// What each definition is `like`, by section and name.
    pub parents: BTreeMap<[String; 2], [String; 2]>,
    path: Vec<&'a str>,
}

impl<'a> Written<'a> {
    pub fn of(steps: &'a Steps) -> Self {
        let mut written = Self {
            sources: &steps.sources,
            names: Vec::new(),
            keys: BTreeMap::new(),
            texts: BTreeMap::new(),
            to_check: Vec::new(),
            parents: BTreeMap::new(),
            path: Vec::new(),
        };
        for step in &steps.all {
            written.to_check.push(Vec::new());
            for section in &step.sections {
                written.path = vec![section.key.as_str()];
                written.node(&section.value, false);
            }
        }
        written
    }

    /// Where exactly the name stands that the checker met at `span`. One in a formula that `Plus` made has no place.
    pub fn narrow(&self, span: Span, name: &str) -> Option<Span> {
        if self.sources.slice(span) == name {
            return Some(span);
        }
        let (_, text) = self.texts.range(..=Span { end: u32::MAX, ..span }).next_back()?;
        narrow(text, span, name, self.sources)
    }

    fn node(&mut self, node: &'a Node, is_in_list: bool) {
        if let NodeKind::Text(text) = &node.kind {
            return self.text(text, is_in_list);
        }
        // These two leave what is within them at the same path.
        let is_layer_word = node.name().is_some_and(|word| matches!(word.as_str(), "Replace" | "Extend"));
        for item in node.items() {
            self.node(item, is_in_list || !is_layer_word);
        }
        for entry in node.entries() {
            self.texts.insert(entry.key.span, &entry.key);
            if is_in_list || is_layer_word {
                self.node(&entry.value, is_in_list);
                continue;
            }
            self.path.push(entry.key.as_str());
            self.key(&entry.key, &entry.value);
            self.node(&entry.value, false);
            self.path.pop();
        }
    }

    fn key(&mut self, key: &'a Text, value: &Node) {
        let is_deleted = value.is_word("Delete") || value.is_word("None");
        if let Some(kind) = SymbolKind::of_key(&self.path) {
            let span = bare_span(key, 0..key.len(), self.sources);
            self.names.push(WrittenName { path: self.path.clone(), kind, span, is_deleted });
        } else if matches!(
            self.path[..],
            ["tables", _, "rows", _, ..] | ["events" | "templates", _, _] | [_, _, "then", .., "parameters", _]
        ) {
            let same = self.keys.entry(self.path.clone()).or_default();
            same.push(key);
            if same.len() == 1 && !is_deleted {
                self.check_later(key.span);
            }
        }
    }

    fn text(&mut self, text: &'a Text, is_in_list: bool) {
        self.texts.insert(text.span, text);
        if !matches!(self.path[..], [_, _, "label" | "doc"] | [_, _, "meta", _]) {
            self.check_later(text.span);
        }
        let (kind, name) = match self.path[..] {
            ["events" | "templates", _, "participants"] => {
                (SymbolKind::Participant, text.as_str().split(':').next().unwrap_or_default().trim_end())
            }
            ["events" | "templates", _, "group"] => (SymbolKind::Group, text.as_str()),
            [section, name, "like"] if !is_in_list => {
                let of_parent = if section == "events" { "templates" } else { section };
                self.parents.insert([section.into(), name.into()], [of_parent.into(), text.to_string()]);
                return;
            }
            _ => return,
        };
        let path = [&self.path[..], &[name]].concat();
        let span = bare_span(text, 0..name.len(), self.sources);
        self.names.push(WrittenName { path, kind, span, is_deleted: false });
    }

    fn check_later(&mut self, span: Span) {
        self.to_check.last_mut().into_iter().for_each(|spans| spans.push(span));
    }
}

/// The last place within `span` where `text` has `name` as a whole word.
pub(super) fn narrow(text: &Text, span: Span, name: &str, sources: &Sources) -> Option<Span> {
    let is_whole = |range: &Range<usize>| {
        !text[..range.start].ends_with(is_name_character) && !text[range.end..].starts_with(is_name_character)
    };
    let ranges = text.rmatch_indices(name).map(|(start, _)| start..start + name.len()).filter(is_whole);
    ranges.map(|range| bare_span(text, range, sources)).find(|bare| contains(span, *bare))
}

/// Where a part of a string or key is written, with its escapes but with nothing around it.
pub(super) fn bare_span(text: &Text, range: Range<usize>, sources: &Sources) -> Span {
    if sources.slice(text.span).strip_prefix("r#") == Some(text.as_str()) {
        return Span { start: text.span.start + 2, ..text.span };
    }
    let span = text.span_of(range);
    // A backslash that joins the next line stands for nothing, so it falls within the span of what precedes it.
    let written = sources.slice(span);
    match written.rsplit_once("\\\n") {
        Some((kept, rest)) if rest.trim().is_empty() => {
            Span::new(span.file, span.range().start..span.range().start + kept.len())
        }
        _ => span,
    }
}
