//! The sections of a file, with the definitions in them and the parts of those.

use super::describe::shortened;
use super::{Names, Role, SymbolKind};
use crate::base::Span;
use crate::ir::section_names;
use crate::syntax::{Entry, Node, NodeKind, recover};

/// The characters of a label or a value that are shown beside a name.
const MAX_DETAIL: usize = 40;

/// One line of a file's outline.
#[derive(Clone, Debug)]
pub struct OutlineItem {
    /// Its name.
    pub name: String,
    /// Its label, or its value if that is a single one. It may be empty.
    pub detail: String,
    /// What it is. A section has no kind.
    pub kind: Option<SymbolKind>,
    /// Where its name stands.
    pub span: Span,
    /// All of it, from its name to the end of its value.
    pub extent: Span,
    /// What it holds.
    pub children: Vec<OutlineItem>,
}

impl Names {
    /// The outline of a rule file, in the order written.
    pub fn outline(&self, file: u32) -> Vec<OutlineItem> {
        let Some(root) = recover(&self.sources, file) else { return Vec::new() };
        let sections = root.entries().iter().filter(|entry| section_names().any(|name| name == entry.key.as_str()));
        let item = |Entry { key, value }: &Entry| OutlineItem {
            name: key.to_string(),
            detail: String::new(),
            kind: None,
            span: key.span,
            extent: key.span.to(value.span),
            children: self.items_in(value),
        };
        sections.map(item).collect()
    }

    fn items_in(&self, node: &Node) -> Vec<OutlineItem> {
        if let NodeKind::Text(text) = &node.kind {
            return Vec::from_iter(self.item_at(text.span));
        }
        let mut items: Vec<OutlineItem> = node.items().iter().flat_map(|item| self.items_in(item)).collect();
        for Entry { key, value } in node.entries() {
            let children = self.items_in(value);
            let Some(item) = self.item_at(key.span) else {
                items.extend(children);
                continue;
            };
            let detail = match (value.get("label").map(|label| &label.kind), value.brackets()) {
                (Some(NodeKind::Text(label)), _) => shortened(label, MAX_DETAIL),
                (_, None) => shortened(&value.to_string(), MAX_DETAIL),
                _ => String::new(),
            };
            items.push(OutlineItem { detail, extent: key.span.to(value.span), children, ..item });
        }
        items
    }

    /// The item for the key or string at a span, if that defines, overrides or deletes something.
    fn item_at(&self, extent: Span) -> Option<OutlineItem> {
        let occurrence = self.within(extent).first().filter(|it| it.role != Role::Use)?;
        let symbol =
            Some(self.symbol(occurrence.symbol)).filter(|it| !it.path.is_empty() && !it.name.trim().is_empty())?;
        Some(OutlineItem {
            name: symbol.name.clone(),
            detail: String::new(),
            kind: Some(symbol.kind),
            span: occurrence.span,
            extent,
            children: Vec::new(),
        })
    }
}
