//! Reads a table: its keys, its cells, and what it gives where no cell applies.

use super::Declared;
use crate::base::limits::MAX_TABLE_CELLS;
use crate::base::{CompletionKind, Offer, Span};
use crate::check::resolve::Resolver;
use crate::check::vocabulary::TRAIT_KEY;
use crate::ir::{ANY_KEY, Constant, Namespace, Section, Table};
use crate::syntax::{Entry, Node, NodeKind, Text};

/// The fields that hold numbers.
pub(super) const NUMBER_FIELDS: [&str; 3] = ["rows", "same", "default"];

pub(super) fn read(resolver: &mut Resolver, declared: &Declared) -> Option<Table> {
    let body = &declared.body;
    let node = declared.require("keys", resolver.report)?;
    let keys = keys(resolver, node)?;
    let symmetric = body.flag("symmetric", resolver.report);
    let [same, default] = ["same", "default"].map(|field| resolver.optional(body.get(field), Resolver::constant));
    let is_square = matches!(keys[..], [first, second] if first == second);
    for (field, set) in ["same", "default", "symmetric"].into_iter().filter_map(|it| Some((it, body.get(it)?))) {
        if field != "symmetric" && keys.contains(&None) {
            let error = resolver.report.error(set.span, format!("a table of traits can't have `{field}`"));
            error.help("it adds up the cells whose traits are held; the key \"*\" stands for anyone");
        } else if !is_square && (field == "same" || field == "symmetric" && symmetric) {
            let error = resolver.report.error(set.span, format!("`{field}` needs two keys that are alike"));
            error.also(node.span, "these are the keys");
        }
    }
    let mut table = Table { keys, symmetric: symmetric && is_square, ..Table::default() };
    let cells = body.get("rows").map_or(Some(()), |rows| fill(resolver, &mut table, rows));
    cells.and(Some(Table { same: same?, default: default?, ..table }))
}

fn keys(resolver: &mut Resolver, node: &Node) -> Option<Vec<Option<u16>>> {
    let nodes = node.one_or_many();
    if !matches!(nodes.len(), 1 | 2) {
        let error =
            resolver.report.error(node.span, format!("a table has one or two keys, but this has {}", nodes.len()));
        error.help("each is the name of a category in quotes, or `Trait`");
        return None;
    }
    nodes.iter().for_each(|node| node.offer(resolver.report, || [Offer::word(TRAIT_KEY, CompletionKind::Word, "")]));
    let keys = resolver.each(nodes, |resolver, node| match &node.kind {
        // Like the other bare words, it may stand in quotes.
        NodeKind::Text(name)
            if name.as_str() == TRAIT_KEY && resolver.names.get(Namespace::Categories, name).is_none() =>
        {
            Some(None)
        }
        _ if node.is_word(TRAIT_KEY) => Some(None),
        _ => Some(Some(resolver.named(node, &[Section::Categories])?.index as u16)),
    })?;
    if keys.contains(&None) && keys.iter().any(Option::is_some) {
        let error = resolver.report.error(node.span, "a table can't mix `Trait` with a category");
        error.help("make both keys `Trait`, or both categories");
        return None;
    }
    Some(keys)
}

/// Reads `rows` into the table's cells.
fn fill(resolver: &mut Resolver, table: &mut Table, rows: &Node) -> Option<()> {
    let is_set = |entry: &&Entry| !entry.value.is_word("None");
    let rows = rows.map(resolver.report)?;
    let mut cells =
        rows.iter().flat_map(|row| if table.keys.len() == 1 { std::slice::from_ref(row) } else { row.value.entries() });
    if let Some(extra) = cells.nth(MAX_TABLE_CELLS) {
        resolver.report.error(extra.key.span, format!("too many cells in one table: the limit is {MAX_TABLE_CELLS}"));
        return None;
    }
    let filled = resolver.each(rows.iter().filter(is_set), |resolver, row| {
        let first = key(resolver, table.keys[0], &row.key);
        let Some(&category) = table.keys.get(1) else {
            let value = resolver.constant(&row.value)?;
            return insert(resolver, table, [first?, ANY_KEY], value);
        };
        let cells = row.value.map(resolver.report)?.iter().filter(is_set);
        let filled = resolver.each(cells, |resolver, cell| {
            let (second, value) = (key(resolver, category, &cell.key), resolver.constant(&cell.value));
            if [first?, second?] == [ANY_KEY; 2] && category.is_some() {
                let error = resolver.report.error(cell.key.span, "a cell can't have \"*\" for both of its keys");
                error.help("the number for any two options is the table's `default`");
                return None;
            }
            insert(resolver, table, [first?, second?], value?)
        });
        filled.and(first).map(|_| ())
    });
    filled.map(|_| ())
}

fn key(resolver: &mut Resolver, category: Option<u16>, name: &Text) -> Option<u16> {
    resolver.report.offer(name, || [Offer::name("*", CompletionKind::Option, "any other", Span::default())]);
    match category {
        _ if name.as_str() == "*" => Some(ANY_KEY),
        Some(category) => resolver.option(category, name.into()),
        None => Some(resolver.find(name.into(), &[Section::Traits])?.index as u16),
    }
}

/// A symmetric table keeps one of two cells that mirror each other, so that a sum counts it once.
fn insert(resolver: &mut Resolver, table: &mut Table, [a, b]: [u16; 2], value: Constant) -> Option<()> {
    match table.cells.get(&[b, a]).filter(|_| table.symmetric) {
        Some(mirror) if mirror.value != value.value => {
            resolver
                .report
                .error(value.expr.span, "this cell and its mirror differ, but the table is symmetric")
                .also(mirror.expr.span, format!("the mirror is {}", mirror.value))
                .help("keep one of the two: it counts both ways");
            return None;
        }
        Some(_) => {}
        None => _ = table.cells.insert([a, b], value),
    }
    Some(())
}
