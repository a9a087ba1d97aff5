//! Describes the built-in word under a cursor: a section, a field, a trigger, an effect or the like.

use super::{Description, Names, SymbolKind};
use crate::base::Span;
use crate::check::word_doc;
use crate::load::is_manifest;
use crate::syntax::{Node, Text, recover};

/// The way down a file's tree to a cursor.
#[derive(Default)]
pub(super) struct Trail<'a> {
    /// The keys on the way, without those within lists.
    pub path: Vec<&'a str>,
    /// The values that hold the cursor, from the root on.
    pub nodes: Vec<&'a Node>,
    /// The key that the cursor is in.
    pub key: Option<&'a Text>,
    is_in_list: bool,
}

impl<'a> Trail<'a> {
    pub fn to(root: &'a Node, offset: usize) -> Self {
        let holds = |span: Span| (span.start as usize..=span.end as usize).contains(&offset);
        let mut trail = Self::default();
        let mut next = Some(root);
        while let Some(node) = next {
            trail.nodes.push(node);
            let is_replace = node.name().is_some_and(|word| word.as_str() == "Replace");
            let entry = node.entries().iter().find(|entry| holds(entry.key.span) || holds(entry.value.span));
            trail.path.extend(entry.filter(|_| !trail.is_in_list).map(|entry| entry.key.as_str()));
            trail.key = entry.map(|entry| &entry.key).filter(|key| holds(key.span));
            let item = node.items().iter().find(|item| holds(item.span));
            trail.is_in_list |= item.is_some() && !is_replace;
            next = entry.map(|entry| &entry.value).or(item).filter(|_| trail.key.is_none());
        }
        trail
    }
}

impl Names {
    /// The built-in word at a cursor that is outside formulas, with where it stands.
    pub fn describe_word(&self, file: u32, offset: usize) -> Option<(Span, Description)> {
        let root = recover(&self.sources, file)?;
        let trail = Trail::to(&root, offset);
        let node = trail.nodes.last()?;
        let word = trail.key.or(node.name().filter(|word| offset <= word.span.end as usize))?;
        let section = *trail.path.first()?;
        let is_in_manifest = self.sources.path(file).rsplit(['/', '\\']).next().is_some_and(is_manifest);
        let call = node.name().map_or("", Text::as_str);
        let (group, what) = match (trail.key.is_some(), &trail.path[..]) {
            (true, [_]) if is_in_manifest => ("pack", "field of pack.ron".to_owned()),
            _ if is_in_manifest => return None,
            (true, [_]) => ("section", "section".to_owned()),
            (true, _) if word_doc(call, word).is_some() => (call, format!("value of {call}")),
            // These keys are the author's own.
            (true, [.., "meta", _] | ["tables", _, "rows", _, ..]) => return None,
            (true, path) if trail.is_in_list || SymbolKind::of_key(path).is_some() => return None,
            (true, _) => (section, format!("field of {section}")),
            (false, _) if word_doc("layer", word).is_some() => ("layer", "layer syntax".to_owned()),
            (false, [_, _, "on", ..]) => ("trigger", "trigger".to_owned()),
            (false, [_, _, "then", ..]) => ("effect", "effect".to_owned()),
            (false, _) => (section, format!("word in {section}")),
        };
        let mut description = Description::of_word(group, word, what);
        let is_field = trail.key.is_some() && trail.path.len() > 1 && !trail.is_in_list;
        if let Some(merged) = self.node_at(&trail.path).filter(|_| is_field) {
            description.code = self.shown(merged, self.layer_of(merged.span));
            description.origins =
                merged.history().map(|span| (format!("Set by {}", self.layer_of(span)), span)).collect();
        }
        description.meaning.is_some().then_some((word.span, description))
    }
}
