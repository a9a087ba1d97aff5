//! Tells the owner of a copied pack what comes back from its base although the copy leaves it out.

use std::collections::BTreeMap;

use super::layer::Layer;
use crate::base::diagnostic::Report;
use crate::syntax::{Entry, Node, NodeKind, quote};

/// Fields whose return changes no behaviour.
const HARMLESS: [&str; 2] = ["label", "doc"];
/// How many are listed.
const MAX_LISTED: usize = 20;

/// Something that the copy leaves out: the entries that lead to it, from its section on.
type Trail<'a> = Vec<&'a Entry>;

/// Adds a note if `pack` restates most of the definitions of `base`, but not all of `base`.
pub(super) fn note_inherited(base: &Layer, pack: &Layer, report: &mut Report) {
    let mut missing = Vec::new();
    find_missing(&base.sections, &pack.sections, &mut Vec::new(), &mut missing);
    let definitions: usize = base.sections.iter().map(|section| section.value.entries().len()).sum();
    let Some(first) = missing.first().and_then(|trail| trail.last()) else { return };
    if missing.iter().filter(|trail| trail.len() <= 2).count() * 2 >= definitions {
        return;
    }
    let what =
        if missing.len() == 1 { format!("`{}`", path(&missing[0])) } else { format!("{} things", missing.len()) };
    let message =
        format!("`{}` is mostly a copy of `{}`, and inherits {what} that it leaves out", pack.shown, base.name);
    let note = report.note(first.key.span, message);
    note.label("this still applies");
    for trail in missing.iter().take(MAX_LISTED) {
        note.help(format!("to really remove `{}`, write {}", path(trail), deletion(trail)));
    }
    if missing.len() > MAX_LISTED {
        note.help(format!("{} more are inherited as well", missing.len() - MAX_LISTED));
    }
    note.help("to inherit nothing, write `base: None` in pack.ron");
}

fn find_missing<'a>(base: &'a [Entry], copy: &[Entry], trail: &mut Trail<'a>, missing: &mut Vec<Trail<'a>>) {
    let copy: BTreeMap<&str, &Node> = copy.iter().map(|entry| (entry.key.as_str(), &entry.value)).collect();
    for entry in base.iter().filter(|entry| !HARMLESS.contains(&entry.key.as_str())) {
        trail.push(entry);
        match (copy.get(entry.key.as_str()), entry.value.as_map()) {
            (Some(copied), Some(parts)) => {
                if let Some(copied) = copied.as_map() {
                    find_missing(parts, copied, trail, missing);
                }
            }
            (None, Some(definitions)) if trail.len() == 1 => find_missing(definitions, &[], trail, missing),
            (None, _) => missing.push(trail.clone()),
            (Some(_), None) => {}
        }
        trail.pop();
    }
}

fn path(trail: &[&Entry]) -> String {
    trail.iter().map(|entry| entry.key.as_str()).collect::<Vec<_>>().join(".")
}

/// The layer syntax that deletes the end of `trail`.
fn deletion(trail: &[&Entry]) -> String {
    let mut text = String::from("Delete");
    for pair in trail.windows(2).rev() {
        text = match pair[0].value.kind {
            NodeKind::Map(_) => format!("{{ {}: {text} }}", quote(&pair[1].key)),
            _ => format!("({}: {text})", pair[1].key),
        };
    }
    format!("{}: {text}", trail[0].key)
}
