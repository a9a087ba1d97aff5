//! Finds every layer that had a hand in a definition, or in anything that it reads.
//!
//! This follows names in the merged text, because a period or a reach keeps no trace of its values once it is checked.

use std::collections::{BTreeMap, BTreeSet};

use super::Merged;
use super::edits::Search;
use crate::ir::{SECTIONS, Section};
use crate::syntax::{Node, NodeKind};

/// The fields that can't change what anything costs.
const FREE_FIELDS: [&str; 8] = ["label", "label_about", "doc", "story", "hidden", "meta", "formerly", "place"];
/// The word by which a formula reads all of a character's moods.
const ALL_MOODS: &str = "moods";

/// What is done with a definition, which decides the fields that count.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Usage {
    Run,
    /// Reading a mood doesn't run its `while`, and weighing an event doesn't run its effects.
    Read,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mention<'a> {
    Definition(Section, &'a str, Usage),
    /// A word in a formula, which stands for whatever has that name.
    Word(&'a str),
}

/// For each mention, the indices of the layers that wrote any of what it leads to.
pub(crate) type Authors<'a> = BTreeMap<Mention<'a>, BTreeSet<usize>>;

struct Index<'a> {
    merged: &'a Merged,
    nodes: BTreeMap<(Section, &'a str), &'a Node>,
}

impl Merged {
    /// The authors of each of `wanted`, among others.
    pub(crate) fn authors<'a>(&'a self, mut wanted: Vec<Mention<'a>>) -> Authors<'a> {
        let nodes = SECTIONS.iter().flat_map(|spec| {
            self.section(spec.name).iter().map(|entry| ((spec.section, entry.key.as_str()), &entry.value))
        });
        let index = Index { merged: self, nodes: nodes.collect() };
        let mut authors = Authors::new();
        let mut readers: BTreeMap<Mention, Vec<Mention>> = BTreeMap::new();
        let mut to_pass_on = Vec::new();
        while let Some(mention) = wanted.pop() {
            if authors.insert(mention, BTreeSet::new()).is_none() {
                let (layers, mentions) = index.look_up(mention);
                to_pass_on.extend(layers.into_iter().map(|layer| (mention, layer)));
                mentions.iter().for_each(|&read| readers.entry(read).or_default().push(mention));
                wanted.extend(mentions);
            }
        }
        while let Some((mention, layer)) = to_pass_on.pop() {
            if authors.entry(mention).or_default().insert(layer) {
                to_pass_on.extend(readers.get(&mention).into_iter().flatten().map(|&reader| (reader, layer)));
            }
        }
        authors
    }
}

impl<'a> Index<'a> {
    /// The layers that wrote the thing itself, and what it mentions.
    fn look_up(&self, mention: Mention<'a>) -> (BTreeSet<usize>, BTreeSet<Mention<'a>>) {
        match mention {
            Mention::Word(word) => (BTreeSet::new(), self.named(word)),
            Mention::Definition(section, name, usage) => self.written(section, name, usage).unwrap_or_default(),
        }
    }

    /// An event that is fired has steps of its own, so naming one doesn't count as reading it.
    fn named(&self, word: &'a str) -> BTreeSet<Mention<'a>> {
        let is_read = |section: &Section| !matches!(section, Section::Events | Section::Rules);
        let named = Section::ALL.iter().copied().filter(is_read).map(|section| (section, word));
        let moods = if word == ALL_MOODS { self.merged.section(Section::Moods.as_str()) } else { &[] };
        let with_factors = moods.iter().filter(|mood| mood.value.get("factors").is_some());
        let all = named.chain(with_factors.map(|mood| (Section::Moods, mood.key.as_str())));
        let defined = all.filter(|key| self.nodes.contains_key(key));
        defined.map(|(section, name)| Mention::Definition(section, name, Usage::Read)).collect()
    }

    fn written(
        &self,
        section: Section,
        name: &'a str,
        usage: Usage,
    ) -> Option<(BTreeSet<usize>, BTreeSet<Mention<'a>>)> {
        let node = *self.nodes.get(&(section, name))?;
        let mut search = Search::new(self.merged);
        if node.entries().is_empty() {
            search.gather(node);
        }
        // A field that a mod deleted is no entry any more, and a blank is an entry but no field of the section.
        let fields = section.spec().fields().into_iter().chain(node.entries().iter().map(|entry| entry.key.as_str()));
        let is_run_only =
            |field| matches!((section, field), (_, "while" | "then") | (Section::Moods | Section::Memories, "every"));
        for field in fields.collect::<BTreeSet<_>>() {
            if !FREE_FIELDS.contains(&field) && (usage == Usage::Run || !is_run_only(field)) {
                search.visit_node(&[section.as_str(), name, field], node.get(field));
            }
        }
        let mut mentions: BTreeSet<_> = search.words.into_iter().map(Mention::Word).collect();
        if let Some(NodeKind::Text(like)) = node.get("like").map(|like| &like.kind) {
            let parents = if section == Section::Events { Section::Templates } else { section };
            mentions.insert(Mention::Definition(parents, like.as_str(), usage));
        }
        Some((search.spans.into_iter().filter_map(|span| self.merged.layer_of(span)).collect(), mentions))
    }
}
