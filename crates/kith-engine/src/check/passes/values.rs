//! Works out values, bands and tables, each after those that it reads.

use super::{Declarations, Declared, tables};
use crate::base::limits::MAX_BAND_ROWS;
use crate::check::body::read_call;
use crate::check::resolve::{Resolver, placeholder};
use crate::check::vocabulary::BAND_ROWS;
use crate::check::{Checker, graph};
use crate::ir::{Band, BandRow, Namespace, RowKind, Section, Table};
use crate::syntax::{Node, NodeKind, expression};

pub(crate) fn evaluate(checker: &mut Checker, declarations: &Declarations) {
    let (values, bands) = (declarations.of(Section::Values), declarations.of(Section::Bands));
    checker.defs.values = values.iter().map(|value| value.entry(placeholder(value.info.span))).collect();
    checker.defs.bands = bands.iter().map(|band| band.entry(Band { rows: Vec::new() })).collect();
    let tables = declarations.of(Section::Tables);
    checker.defs.tables = tables.iter().map(|table| table.entry(Table::default())).collect();
    let all: Vec<&Declared> = values.iter().chain(bands).chain(tables).collect();
    checker.names.unusable.extend(all.iter().map(|declared| declared.symbol));

    let position = |name: &str| {
        let symbol = checker.names.get(Namespace::Bare, name)?;
        match symbol.kind {
            Section::Values => Some(symbol.index),
            Section::Bands => Some(values.len() + symbol.index),
            Section::Tables => Some(values.len() + bands.len() + symbol.index),
            _ => None,
        }
    };
    let needs = |declared: &&Declared| {
        let mut names = Vec::new();
        let fields = declared
            .symbol
            .kind
            .spec()
            .short
            .into_iter()
            .chain(tables::NUMBER_FIELDS.into_iter().filter(|_| declared.symbol.kind == Section::Tables));
        fields.filter_map(|field| declared.body.get(field)).for_each(|node| collect_names(node, &mut names));
        // A value may share its name with a function: only a band or table takes that over.
        let is_meant = |(name, is_called): (&str, bool)| position(name).filter(|at| is_called == (*at >= values.len()));
        names.into_iter().filter_map(is_meant).collect()
    };
    let sorted = graph::sort(&all.iter().map(needs).collect::<Vec<_>>());
    for cycle in &sorted.cycles {
        let named: Vec<_> = cycle.iter().map(|at| (&*all[*at].info.name, all[*at].node.span)).collect();
        let help = match cycle.len() {
            1 => "to build on the number that an earlier layer gave, write `Plus(n)` or `Times(n)`",
            _ => "give one of them a plain number",
        };
        graph::report_cycle(&named, "depends on", help, &mut checker.report);
    }

    for declared in sorted.order.into_iter().map(|at| all[at]) {
        if define(checker, declared).is_some() {
            checker.names.unusable.remove(&declared.symbol);
        }
    }
}

fn collect_names<'a>(node: &'a Node, names: &mut Vec<(&'a str, bool)>) {
    if let NodeKind::Text(text) = &node.kind {
        names.extend(expression::bare_names(text));
    }
    for inner in node.items().iter().chain(node.entries().iter().map(|entry| &entry.value)) {
        collect_names(inner, names);
    }
}

fn define(checker: &mut Checker, declared: &Declared) -> Option<()> {
    let index = declared.symbol.index;
    if declared.symbol.kind == Section::Tables {
        checker.defs.tables[index].def = tables::read(&mut checker.plain(), declared)?;
        return Some(());
    }
    let node = declared.require(declared.symbol.kind.spec().short?, &mut checker.report)?;
    if declared.symbol.kind == Section::Values {
        checker.defs.values[index].def = checker.plain().constant(node)?;
    } else {
        checker.defs.bands[index].def = band(&mut checker.plain(), node)?;
    }
    Some(())
}

fn band(resolver: &mut Resolver, node: &Node) -> Option<Band> {
    let nodes = node.list(resolver.report)?;
    if let Some(extra) = nodes.get(MAX_BAND_ROWS) {
        resolver.report.error(extra.span, format!("too many rows in one band: the limit is {MAX_BAND_ROWS}"));
        return None;
    }
    let rows = resolver.each(nodes, row)?;
    let report = &mut *resolver.report;
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else {
        report.error(node.span, "a band needs at least one row").help("write, say, [Below(0.5, 1), Else(2)]");
        return None;
    };
    let is_point = |row: &BandRow| row.kind == RowKind::At;
    if let Some(odd) = rows.iter().find(|row| is_point(row) != is_point(first)) {
        report
            .error(odd.span, "a band can't mix steps with the points of a line")
            .also(first.span, if is_point(first) { "this begins a line" } else { "this begins steps" })
            .help("use only `At`, or only `Below` and `UpTo` with a final `Else`");
        return None;
    }
    let before = report.error_count();
    for (a, b) in rows.iter().zip(&rows[1..]) {
        let (from, to) = (a.from.value, b.from.value);
        // `Below(1, ..)` and then `UpTo(1, ..)` gives exactly 1 a row of its own.
        let is_sorted = from < to || (from == to && (a.kind, b.kind) == (RowKind::Below, RowKind::UpTo));
        if a.kind == RowKind::Else {
            report.error(b.span, "no row can follow `Else`").also(a.span, "this takes all that is left");
        } else if b.kind != RowKind::Else && !is_sorted {
            report
                .error(b.span, "the rows of this band aren't in rising order")
                .label(format!("this row is at {to}"))
                .also(a.span, format!("the row before it is at {from}"))
                .help("sort the rows by their first number, lowest first, with no number twice");
        }
    }
    if !is_point(first) && rows.iter().all(|row| row.kind != RowKind::Else) {
        let error = report.error(last.span, "this band gives nothing past its last row");
        error.help("end it with `Else(...)`, for all that is left");
    }
    (report.error_count() == before).then_some(Band { rows })
}

fn row(resolver: &mut Resolver, node: &Node) -> Option<BandRow> {
    let (name, call) = read_call(node, "band row", &BAND_ROWS, resolver.report)?;
    let kind = match name {
        "Below" => RowKind::Below,
        "UpTo" => RowKind::UpTo,
        "At" => RowKind::At,
        _ => RowKind::Else,
    };
    let mut read = |field| call.require(field, resolver.report).and_then(|node| resolver.constant(node));
    let from = if kind == RowKind::Else { Some(placeholder(node.span)) } else { read("from") };
    let to = read("to");
    Some(BandRow { kind, from: from?, to: to?, span: node.span })
}
