//! Edits the field `formerly`, however its definition is written.

use super::trial::Edits;
use super::words::Trail;
use super::{Names, SymbolId, SymbolKind};
use crate::base::Span;
use crate::ir::FORMERLY;
use crate::syntax::{Node, NodeKind, quote, recover};

impl Names {
    /// The edits that put an `old` name first in a symbol's `formerly`, unless it is there or can't be written.
    pub fn add_former_name(&self, id: SymbolId, old: &str) -> Option<Vec<(Span, String)>> {
        let symbol = self.symbol(id);
        let node = self.node_at(&symbol.path).filter(|_| symbol.kind.has_state())?;
        let listed = node.get(FORMERLY);
        if listed.is_some_and(|list| list.one_or_many().iter().any(|it| is_text(it, old))) {
            return None;
        }
        let name = quote(old);
        let is_in_list = symbol.kind == SymbolKind::Option && self.sources.slice(node.span).ends_with(['"', '#']);
        let mut edits = match listed {
            Some(list) => extend_list(list, &name),
            None if is_in_list => self.spell_out_options(node.span, &format!("({FORMERLY}: [{name}])"))?,
            None => self.add_field(node, &format!("[{name}]")),
        };
        edits.sort_by_key(|(span, _)| *span);
        self.try_edits(&edits).is_ok().then_some(edits)
    }

    /// The edit that takes a name out of a symbol's `formerly`, as it must be when the symbol gets that name back.
    pub(super) fn drop_former_name(&self, id: SymbolId, name: &str) -> Option<(Span, String)> {
        let list = self.node_at(&self.symbol(id).path)?.get(FORMERLY)?;
        if is_text(list, name) {
            return Some((list.span, "[]".into()));
        }
        let span = list.items().iter().find(|item| is_text(item, name))?.span;
        let rest = &self.sources.text(span.file)[span.end as usize..];
        let kept = rest.trim_start().strip_prefix(',').map_or(rest, |rest| rest.trim_start_matches(' '));
        Some((Span::new(span.file, span.range().start..span.range().end + rest.len() - kept.len()), String::new()))
    }

    fn add_field(&self, node: &Node, list: &str) -> Edits {
        let written = self.sources.slice(node.span);
        // The loader spells out a category that is only its options, with a key that stands nowhere.
        if node.entries().iter().any(|entry| entry.key.span == node.span) {
            return vec![
                (start_of(node.span), format!("({FORMERLY}: {list}, options: ")),
                (node.span.at_end(), ")".into()),
            ];
        }
        let Some(opening) = written.find(['(', '{']) else { return vec![(node.span, format!("({FORMERLY}: {list})"))] };
        let key = if written[opening..].starts_with('{') { quote(FORMERLY) } else { FORMERLY.to_owned() };
        let rest = &written[opening + 1..];
        let blank = &rest[..rest.len() - rest.trim_start().len()];
        let text = match blank.rsplit_once('\n') {
            _ if rest.trim().len() == 1 => format!("{key}: {list}"),
            Some((_, indent)) => format!("\n{indent}{key}: {list},"),
            None if blank.is_empty() => format!("{key}: {list}, "),
            None => format!(" {key}: {list},"),
        };
        let at = node.span.range().start + opening + 1;
        vec![(Span::new(node.span.file, at..at), text)]
    }

    /// Turns the list of names that holds an option into a map, in which that option has these `fields`.
    fn spell_out_options(&self, option: Span, fields: &str) -> Option<Edits> {
        let root = recover(&self.sources, option.file)?;
        let trail = Trail::to(&root, option.start as usize + 1);
        let list = trail.nodes.iter().rev().nth(1)?;
        let value = |item: &Node| format!(": {}", if item.span == option { fields } else { "()" });
        let mut edits: Edits = list.items().iter().map(|item| (item.span.at_end(), value(item))).collect();
        if list.name().is_some() {
            edits.push((start_of(list.items().first()?.span), "{".into()));
            edits.last_chunk_mut::<2>()?[0].1.push('}');
        } else {
            edits.push((Span { end: list.span.start + 1, ..list.span }, "{".into()));
            edits.push((Span { start: list.span.end - 1, ..list.span }, "}".into()));
        }
        Some(edits)
    }
}

fn extend_list(list: &Node, name: &str) -> Edits {
    match (&list.kind, list.items().first()) {
        (_, Some(first)) => vec![(start_of(first.span), format!("{name}, "))],
        (NodeKind::Text(text), _) => vec![(list.span, format!("[{name}, {}]", quote(text)))],
        _ => vec![(list.span, format!("[{name}]"))],
    }
}

fn is_text(node: &Node, name: &str) -> bool {
    matches!(&node.kind, NodeKind::Text(text) if text.as_str() == name)
}

fn start_of(span: Span) -> Span {
    Span { end: span.start, ..span }
}
