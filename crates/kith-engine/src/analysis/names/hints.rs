//! Short notes to show within a file: what a constant comes to, and what a layer overrides.

use std::collections::BTreeMap;

use super::Names;
use super::describe::{shortened, shown_number};
use crate::base::Span;
use crate::check::note_loose_formula;
use crate::load::short_form;
use crate::syntax::{Entry, Node, NodeKind, Text};

/// The characters of an overridden value that are shown.
const MAX_VALUE: usize = 32;

/// A note that follows a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The value that it is about.
    pub span: Span,
    /// What to show, such as `= 700` or `was 50`.
    pub text: String,
    /// The value in another layer that it speaks of.
    pub other: Option<Span>,
}

impl Names {
    /// The hints of a rule file, in order.
    pub fn hints(&self, file: u32) -> Vec<Hint> {
        let mut finder = HintFinder { names: self, file, path: Vec::new(), hints: Vec::new() };
        for &span in self.constants.keys().filter(|span| span.file == file) {
            finder.hints.extend(self.constant_at(span).map(|it| Hint { span, text: format!("= {it}"), other: None }));
        }
        if let Some(at) = self.steps.position_of(file).filter(|&at| at > 0) {
            let before = self.steps.merged(at);
            finder.entries(&self.steps.all[at].sections, &before, Some(&self.steps.merged(at + 1)));
        }
        finder.overridden(&self.root);
        finder.hints.sort_by_key(|hint| hint.span.end);
        finder.hints
    }

    /// What a formula in a scenario comes to, if it is a constant and more than a number.
    pub fn formula_hint(&self, text: &Text) -> Option<Hint> {
        let notes = note_loose_formula(&self.definitions, &self.table, text, None);
        let value = notes.constants.get(&text.span).copied()?.filter(|value| text.trim().parse() != Ok(*value))?;
        Some(Hint { span: text.span, text: format!("= {}", shown_number(value)), other: None })
    }
}

struct HintFinder<'a> {
    names: &'a Names,
    file: u32,
    path: Vec<String>,
    hints: Vec<Hint>,
}

impl HintFinder<'_> {
    /// Goes through what a layer writes, beside what was there before it and what is there after it.
    fn entries(&mut self, own: &[Entry], before: &Node, after: Option<&Node>) {
        let before = by_key(before);
        let after = after.map(by_key).unwrap_or_default();
        for Entry { key, value } in own {
            if let Some(before) = before.get(key.as_str()) {
                self.path.push(key.to_string());
                self.value(value, before, after.get(key.as_str()).copied());
                self.path.pop();
            }
        }
    }

    fn value(&mut self, own: &Node, before: &Node, after: Option<&Node>) {
        let has_entries = |node: &Node| matches!(node.kind, NodeKind::Map(_) | NodeKind::Struct(..));
        if has_entries(own)
            && has_entries(before)
            && own.name().map(|it| it.as_str()) == before.name().map(|it| it.as_str())
        {
            return self.entries(own.entries(), before, after);
        }
        // Either side may be in its short form, such as `3` for `(value: 3)`.
        let field = short_form(&self.path).map(|short| short.field).filter(|_| !own.is_word("Delete"));
        let Some(own) = in_short(own, field).filter(|own| own.span.file == self.file) else { return };
        let Some(before) = in_short(before, field) else { return };
        let after = after.and_then(|after| in_short(after, field));
        if after.is_some_and(|after| after.same_as(before)) {
            return;
        }
        let was = brief(before);
        let text = match (own.name().map(|word| word.as_str()), after.map(|after| &after.kind)) {
            (Some("Plus" | "Times"), Some(NodeKind::Number(number))) => {
                format!("= {}, was {was}", shown_number(*number))
            }
            (Some("Extend"), _) => format!("after {} inherited", before.one_or_many().len()),
            _ => format!("was {was}"),
        };
        self.hints.push(Hint { span: own.span, text, other: Some(before.span) });
    }

    /// Notes each value of the file that a later layer has set again.
    fn overridden(&mut self, node: &Node) {
        for &span in node.earlier.iter().filter(|span| span.file == self.file) {
            let text = format!("{} makes it {}", shortened(self.names.layer_of(node.span), MAX_VALUE), brief(node));
            self.hints.push(Hint { span, text, other: Some(node.span) });
        }
        node.entries().iter().for_each(|entry| self.overridden(&entry.value));
    }
}

fn by_key(node: &Node) -> BTreeMap<&str, &Node> {
    node.entries().iter().map(|entry| (entry.key.as_str(), &entry.value)).collect()
}

/// The field that a short form stands for, of a value that is written in full.
fn in_short<'a>(node: &'a Node, field: Option<&str>) -> Option<&'a Node> {
    match (field, &node.kind) {
        (Some(field), NodeKind::Map(_) | NodeKind::Struct(None, _)) => node.get(field),
        _ => Some(node),
    }
}

fn brief(node: &Node) -> String {
    match node.kind {
        NodeKind::Number(number) => shown_number(number),
        _ => shortened(&node.to_string(), MAX_VALUE),
    }
}
