//! Lets a layer set a cell of a symmetric table from either side.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::Span;
use crate::ir::Section;
use crate::syntax::{Entry, Node, NodeKind};

/// Drops each cell of a symmetric table whose mirror a later layer has set.
pub(super) fn drop_outdated_mirrors(sections: &mut [Entry], layer_of: impl Fn(Span) -> Option<usize>) {
    let tables = sections.iter_mut().filter(|section| section.key.as_str() == Section::Tables.as_str());
    for table in tables.flat_map(|section| entries(&mut section.value)).flatten() {
        if !table.value.get("symmetric").is_some_and(|node| matches!(node.kind, NodeKind::Bool(true))) {
            continue;
        }
        let field = entries(&mut table.value).into_iter().flatten().find(|field| field.key.as_str() == "rows");
        let Some(rows) = field.and_then(|field| entries(&mut field.value)) else { continue };
        let mut layers = BTreeMap::new();
        for row in rows.iter() {
            let cells = row.value.entries().iter();
            layers.extend(
                cells.map(|cell| ([row.key.as_str(), cell.key.as_str()], (layer_of(cell.value.span), cell.key.span))),
            );
        }
        let outdated =
            layers.iter().filter(|&(&[a, b], own)| layers.get(&[b, a]).is_some_and(|mirror| mirror.0 > own.0));
        let outdated: BTreeSet<Span> = outdated.map(|(_, own)| own.1).collect();
        for cells in rows.iter_mut().filter_map(|row| entries(&mut row.value)) {
            cells.retain(|cell| !outdated.contains(&cell.key.span));
        }
    }
}

fn entries(node: &mut Node) -> Option<&mut Vec<Entry>> {
    match &mut node.kind {
        NodeKind::Map(entries) | NodeKind::Struct(_, entries) => Some(entries),
        _ => None,
    }
}
