//! Writes the short forms of a category out in full, so that its options merge by name however each layer lists them.

use std::mem;

use super::merge::record;
use crate::base::diagnostic::Report;
use crate::ir::Section;
use crate::syntax::{Entry, Node, NodeKind, drop_repeats};

const OPTIONS: &str = "options";

/// What stands in place of a section's name, in `Merged::deleted`, for the options of a category.
pub(crate) fn deleted_options(category: &str) -> String {
    format!("{}.{category}", Section::Categories)
}

pub(super) fn spell_out_options(section: &mut Entry, report: &mut Report) {
    if section.key.as_str() == Section::Categories.as_str()
        && let Some(Node { kind: NodeKind::Map(categories) | NodeKind::Struct(_, categories), .. }) =
            replacement(&mut section.value)
    {
        categories.iter_mut().filter_map(|it| replacement(&mut it.value)).for_each(|it| spell_out(it, report));
    }
}

/// What stands inside `Replace(...)`, or else the node itself.
fn replacement(node: &mut Node) -> Option<&mut Node> {
    if !is_call(node, "Replace") {
        return Some(node);
    }
    match &mut node.kind {
        NodeKind::Tuple(_, operands) => operands.first_mut(),
        NodeKind::Struct(_, operands) => operands.first_mut().map(|operand| &mut operand.value),
        _ => None,
    }
}

fn is_call(node: &Node, word: &str) -> bool {
    node.name().is_some_and(|name| name.as_str() == word) && node.items().len() + node.entries().len() == 1
}

fn spell_out(category: &mut Node, report: &mut Report) {
    let fields = Section::Categories.spec().fields();
    let is_bare_map = matches!(&category.kind, NodeKind::Map(entries)
        if entries.iter().all(|entry| !fields.contains(&entry.key.as_str())));
    if is_bare_map || to_map(category, report) {
        *category = record(OPTIONS, mem::replace(category, Node::empty(category.span)));
    } else if let NodeKind::Map(entries) | NodeKind::Struct(None, entries) = &mut category.kind
        && let Some(options) = entries.iter_mut().find(|entry| entry.key.as_str() == OPTIONS)
        && let Some(options) = replacement(&mut options.value)
    {
        to_map(options, report);
    }
}

/// Turns a list of names, or an `Extend`, into a map of options. Returns whether it was one of those.
fn to_map(node: &mut Node, report: &mut Report) -> bool {
    let names = match &node.kind {
        _ if is_call(node, "Extend") => {
            let operand = node.items().first().unwrap_or_else(|| &node.entries()[0].value);
            if matches!(operand.kind, NodeKind::Map(_)) {
                *node = operand.clone();
                return true;
            }
            operand.one_or_many()
        }
        NodeKind::Tuple(Some(word), names) if word.as_str() == "Extend" => names,
        NodeKind::List(names) | NodeKind::Tuple(None, names) => names,
        _ => return false,
    };
    let option = |name: &Node| Some(Entry { key: name.text(report)?.clone(), value: Node::empty(name.span) });
    let mut options = names.iter().filter_map(option).collect();
    drop_repeats(&mut options, report);
    node.kind = NodeKind::Map(options);
    true
}
