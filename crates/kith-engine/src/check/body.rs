//! Reads the fields of a definition, through the templates that it is like.

use std::collections::BTreeMap;

use super::vocabulary::Signature;
use crate::base::diagnostic::Report;
use crate::base::{Meta, Offer, Span};
use crate::ir::Info;
use crate::syntax::{Fields, Node, NodeKind, Text};

/// One struct, or several of which the later override the earlier.
#[derive(Clone, Debug, Default)]
pub(super) struct Body<'a> {
    pub layers: Vec<&'a Node>,
    /// The field that a layer stands for when it isn't a struct.
    short: Option<&'static str>,
}

impl<'a> Body<'a> {
    pub fn new(node: &'a Node, short: Option<&'static str>) -> Self {
        Self { layers: vec![node], short }
    }

    pub fn span(&self) -> Span {
        self.layers.last().map(|node| node.span).unwrap_or_default()
    }

    fn is_short(&self, layer: &Node) -> bool {
        self.short.is_some() && !matches!(layer.kind, NodeKind::Map(_) | NodeKind::Struct(None, _))
    }

    /// Reports the fields that aren't `known`, and returns whether there were none.
    pub fn check(&self, what: &str, known: &[&str], report: &mut Report) -> bool {
        let before = report.error_count();
        for layer in self.layers.iter().filter(|layer| !self.is_short(layer)) {
            layer.fields(what, known, report);
        }
        report.error_count() == before
    }

    /// What each layer sets the field to. Writing `None` drops what came before.
    pub fn inner(&self, field: &str, short: Option<&'static str>) -> Self {
        let mut inner = Self { layers: Vec::new(), short };
        for &layer in &self.layers {
            let value =
                if self.is_short(layer) { (self.short == Some(field)).then_some(layer) } else { layer.get(field) };
            value.into_iter().for_each(|value| inner.push(value));
        }
        inner
    }

    fn push(&mut self, layer: &'a Node) {
        if layer.is_word("None") { self.layers.clear() } else { self.layers.push(layer) }
    }

    pub fn get(&self, field: &str) -> Option<&'a Node> {
        self.inner(field, None).layers.pop()
    }

    /// Whether any layer writes the field, if only as `None`, which is a mod's way of taking it out.
    pub fn mentions(&self, field: &str) -> bool {
        self.layers.iter().any(|layer| layer.get(field).is_some())
    }

    /// A field that is false unless it is set.
    pub fn flag(&self, field: &str, report: &mut Report) -> bool {
        self.get(field).and_then(|node| node.bool(report)).unwrap_or(false)
    }

    /// The entries of a field that is a map, merged by name.
    pub fn entries(&self, field: &str, short: Option<&'static str>, report: &mut Report) -> Vec<(&'a Text, Self)> {
        let mut entries: Vec<(&Text, Self)> = Vec::new();
        let mut rows = BTreeMap::new();
        for entry in self.inner(field, None).layers.into_iter().filter_map(|layer| layer.map(report)).flatten() {
            let row = *rows.entry(entry.key.as_str()).or_insert(entries.len());
            if row == entries.len() {
                entries.push((&entry.key, Self { layers: Vec::new(), short }));
            }
            entries[row].1.push(&entry.value);
        }
        entries.retain(|(_, body)| !body.layers.is_empty());
        entries
    }

    /// The field `meta`, merged by key.
    pub fn meta(&self, report: &mut Report) -> BTreeMap<String, Meta> {
        let entries = self.entries("meta", None, report).into_iter();
        entries.filter_map(|(key, body)| Some((key.as_str().to_owned(), body.layers.last()?.meta(report)?))).collect()
    }

    /// The fields of an option, a parameter or a requirement that every definition has.
    pub fn info_with_meta(&self, name: &Text, report: &mut Report) -> Info {
        Info { meta: self.meta(report), ..self.info(name, report) }
    }

    /// The fields that every definition has. The story and `meta` are left to the caller, who knows who takes part and
    /// what the blanks are.
    pub fn info(&self, name: &Text, report: &mut Report) -> Info {
        let mut text = |field| self.get(field).and_then(|node| node.text(report)).map(|text| text.as_str().to_owned());
        let (label, doc) = (text("label"), text("doc"));
        Info {
            name: name.as_str().into(),
            label,
            doc,
            hidden: self.flag("hidden", report),
            span: name.span,
            ..Info::default()
        }
    }
}

/// Reads `Word(values)` against a table. `what` is a noun without its article.
pub(super) fn read_call<'a>(
    node: &'a Node,
    what: &'static str,
    table: &[Signature],
    report: &mut Report,
) -> Option<(&'static str, Fields<'a>)> {
    node.offer(report, || table.iter().map(|(name, parameters)| Offer::constructor(name, parameters, what)));
    let names: Vec<&'static str> = table.iter().map(|(name, _)| *name).collect();
    let name = node.variant(what, &names, report)?;
    Some((name, node.call(super::vocabulary::meaning(table, name)?, report)?))
}
