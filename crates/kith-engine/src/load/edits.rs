//! Finds where a mod changed a definition, be it in the definition itself or in one that it draws on.

use std::collections::{BTreeMap, BTreeSet};

use super::Merged;
use crate::base::{Span, is_name_character};
use crate::ir::Section;
use crate::syntax::{Node, NodeKind};

impl Merged {
    /// The name of the mod that wrote what stands at `span`, unless the pack did.
    pub(crate) fn mod_at(&self, span: Span) -> Option<&str> {
        Some(&self.manifests[self.layer_of(span).filter(|&layer| layer >= self.packs)?].name)
    }

    /// The last place where a mod set or deleted one of these `fields` of a definition. It also looks at what the
    /// definition is like, and at the values, categories and blanks that the fields name.
    pub(crate) fn last_edit(&self, section: Section, name: &str, fields: &[&str]) -> Option<Span> {
        let parents = if section == Section::Events { Section::Templates } else { section };
        let mut chain = vec![(section, name)];
        while let Some(&(section, name)) = chain.last()
            && let Some(NodeKind::Text(like)) = self.node_at(&[section.as_str(), name, "like"]).map(|it| &it.kind)
            && !chain.contains(&(parents, like))
        {
            chain.push((parents, like));
        }
        let mut search = Search::new(self);
        for &(section, name) in &chain {
            search.spans.extend(self.node_at(&[section.as_str(), name]).map(|node| node.span));
            fields.iter().for_each(|field| search.visit(&[section.as_str(), name, field]));
        }
        let mut seen = BTreeSet::new();
        let named = [Section::Values, Section::Categories].map(Section::as_str);
        let named: BTreeMap<[&str; 2], &Node> = named
            .into_iter()
            .flat_map(|section| self.section(section).iter().map(move |it| ([section, it.key.as_str()], &it.value)))
            .collect();
        while let Some(word) = search.words.pop() {
            if !seen.insert(word) {
                continue;
            }
            for path in [[Section::Values.as_str(), word], [Section::Categories.as_str(), word]] {
                named.get(&path).into_iter().for_each(|node| search.visit_node(&path, Some(node)));
            }
        }
        for &(section, name) in &chain {
            let Some(node) = self.node_at(&[section.as_str(), name]) else { continue };
            let blanks = node.entries().iter().chain(node.get("blanks").into_iter().flat_map(Node::entries));
            blanks.filter(|it| seen.contains(it.key.as_str())).for_each(|it| search.gather(&it.value));
            search.visit(&[section.as_str(), name, "like"]);
        }
        let by_mods = search.spans.into_iter().filter(|&span| self.mod_at(span).is_some());
        by_mods.max_by_key(|&span| (self.layer_of(span), span))
    }
}

pub(super) struct Search<'a> {
    merged: &'a Merged,
    /// Where the parts that were visited are set or deleted.
    pub spans: Vec<Span>,
    /// The names in their formulas.
    pub words: Vec<&'a str>,
}

impl<'a> Search<'a> {
    pub fn new(merged: &'a Merged) -> Self {
        Self { merged, spans: Vec::new(), words: Vec::new() }
    }

    fn visit(&mut self, path: &[&str]) {
        self.visit_node(path, self.merged.node_at(path));
    }

    pub fn visit_node(&mut self, path: &[&str], node: Option<&'a Node>) {
        let path: Vec<String> = path.iter().map(ToString::to_string).collect();
        let deletions = self.merged.deletions.range(path.clone()..).take_while(|(gone, _)| gone.starts_with(&path));
        self.spans.extend(deletions.map(|(_, span)| *span));
        node.into_iter().for_each(|node| self.gather(node));
    }

    pub fn gather(&mut self, node: &'a Node) {
        self.spans.push(node.span);
        if let NodeKind::Text(text) = &node.kind {
            self.words.extend(text.as_str().split(|c| !is_name_character(c)));
        }
        let fields = node.entries().iter().filter(|it| !["label", "doc", "meta"].contains(&it.key.as_str()));
        fields.map(|field| &field.value).chain(node.items()).for_each(|part| self.gather(part));
    }
}
