//! Takes the names off structs, so that `Tier(at_least: 60)` merges and checks like `(at_least: 60)`.
//!
//! RON lets a struct carry the name of its type, and writes an enum variant the same way. Only the place tells them
//! apart: the variants of a rule file are the layer words, the items of lists, and the values of a few fields.

use std::mem;

use super::merge::resembles_layer_word;
use crate::syntax::{Entry, Node, NodeKind};

/// The fields of a definition that hold a trigger, a place or an effect.
const VARIANT_FIELDS: [&str; 3] = ["on", "place", "then"];
/// The sections whose definitions need no field, each with the word that names such a unit struct.
const UNIT_STRUCTS: [(&str, &str); 6] = [
    ("tags", "Tag"),
    ("entities", "Entity"),
    ("traits", "Trait"),
    ("activities", "Activity"),
    ("affixes", "Affix"),
    ("origins", "Origin"),
];
/// The sections whose definitions have a field `value`, and can't be written as that value alone.
const WITH_VALUE_FIELD: [&str; 4] = ["attributes", "moods", "memories", "stats"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Level {
    Section,
    Definition,
    Field,
}

pub(super) fn strip_struct_names(section: &mut Entry) {
    strip(&mut section.value, &section.key, Level::Section);
}

fn strip(node: &mut Node, section: &str, level: Level) {
    bracket_replacement(node, level == Level::Definition && WITH_VALUE_FIELD.contains(&section));
    match &mut node.kind {
        NodeKind::Word(word) if level == Level::Definition && names_unit_struct(word, section) => {
            node.kind = NodeKind::Struct(None, Vec::new());
        }
        NodeKind::Tuple(Some(name), operands) if name.as_str() == "Replace" => {
            operands.iter_mut().for_each(|operand| strip(operand, section, level));
        }
        NodeKind::Struct(Some(name), operands) if resembles_layer_word(name) => {
            operands.iter_mut().for_each(|operand| strip(&mut operand.value, section, level));
        }
        NodeKind::Struct(name, entries) => {
            *name = None;
            strip_entries(entries, section, level);
        }
        NodeKind::Map(entries) => strip_entries(entries, section, level),
        _ => {}
    }
}

fn strip_entries(entries: &mut [Entry], section: &str, level: Level) {
    for Entry { key, value } in entries {
        match level {
            Level::Section => strip(value, section, Level::Definition),
            Level::Definition if VARIANT_FIELDS.contains(&key.as_str()) => {}
            Level::Definition if key.as_str() == "of" && value.name().is_some_and(|it| it.as_str() == "Entity") => {}
            _ => strip(value, section, Level::Field),
        }
    }
}

fn names_unit_struct(word: &str, section: &str) -> bool {
    UNIT_STRUCTS.iter().any(|(name, noun)| *name == section && word.contains(noun))
}

/// Turns `Replace(a: 1)`, which the extension `unwrap_variant_newtypes` writes, into `Replace((a: 1))`.
/// `Replace(value: x)` is `Replace(x)` with its operand named, unless `value` can only be a field.
fn bracket_replacement(node: &mut Node, has_value_field: bool) {
    let NodeKind::Struct(Some(name), fields) = &mut node.kind else { return };
    let names_operand = matches!(&fields[..], [Entry { key, value }]
        if key.as_str() == "value" && (!has_value_field || value.as_map().is_some()));
    if name.as_str() == "Replace" && !fields.is_empty() && !names_operand {
        let operand = Node::new(NodeKind::Struct(None, mem::take(fields)), node.span);
        node.kind = NodeKind::Tuple(Some(name.clone()), vec![operand]);
    }
}
