//! Lays each layer over those before it, and carries out the layer syntax.

use std::collections::BTreeMap;
use std::mem;

use super::conflict::Conflicts;
use super::layer::Layer;
use super::merged::{Merged, short_form};
use super::mirrors::drop_outdated_mirrors;
use super::options::deleted_options;
use super::overrides::Override;
use super::stack::Stack;
use super::translations::LayerTranslations;
use crate::base::diagnostic::Report;
use crate::base::{CURSOR, Offer, Sources, Span};
use crate::ir::{SETTINGS, section_names};
use crate::syntax::{Entry, Node, NodeKind, Text, is_identifier};

const LAYER_WORDS: [&str; 5] = ["Delete", "Extend", "Plus", "Times", "Replace"];
/// Fields whose text is prose, where any other text might be a formula.
const PROSE: [&str; 4] = ["label", "label_about", "doc", "story"];
const DELETE_HELP: &str = "to take something out, write \"its_name\": Delete";

/// `last` holds the sections that the game itself sets. Like the `overrides`, they are no mod, so no save lists them.
pub(super) fn merge(
    stack: Stack,
    last: Vec<Entry>,
    overrides: &[Override],
    mut sources: Sources,
    report: &mut Report,
) -> Merged {
    let mut merger = Merger { conflicts: Conflicts::new(&stack), path: Vec::new(), deletions: BTreeMap::new(), report };
    let mut sections = Vec::new();
    let packs = &stack.layers[..stack.packs];
    let pack = packs.iter().rfind(|pack| pack.manifest.name.is_some()).or(packs.first());
    let pack = pack.map(|pack| pack.name.clone()).unwrap_or_default();
    let saved_packs = super::saved_pack::list(&stack, &pack);
    let layers = stack.layers.iter().map(|layer| layer.name.clone()).collect();
    let layers_by_file = stack.layers_by_file();
    let manifests = stack.layers.iter().map(Layer::describe).collect();
    let game_uses = packs.iter().flat_map(|pack| &pack.manifest.game_uses);
    let game_uses = game_uses.map(|name| (name.as_str().to_owned(), name.span)).collect();
    let translations = stack.layers.iter().enumerate().map(|(at, layer)| LayerTranslations {
        shown: layer.shown.clone(),
        is_pack: at < stack.packs,
        has_rules: !layer.sections.is_empty() || !layer.patches.is_empty(),
        read: layer.translations.clone(),
    });
    let translations = translations.collect();
    let packs = stack.packs;
    let mut steps_by_file = BTreeMap::new();
    for (step, layer) in stack.into_steps().into_iter().enumerate() {
        let is_edited =
            merger.report.is_recovering() && layer.files.clone().any(|it| sources.text(it).contains(CURSOR));
        steps_by_file.extend(layer.files.map(|file| (file, step)));
        merger.entries(&mut sections, layer.sections);
        // A later layer might overwrite what is being completed, and this one can't count on its names.
        if is_edited {
            break;
        }
    }
    merger.entries(&mut sections, last);
    for one in overrides {
        one.apply(&mut sections, &mut merger, &mut sources);
        steps_by_file.insert(sources.last(), steps_by_file.values().max().map_or(0, |last| last + 1));
    }
    sections.sort_by_key(|section| section_names().position(|name| name == section.key.as_str()));
    let conflicts = merger.conflicts.warn(merger.report);
    drop_outdated_mirrors(&mut sections, |span| steps_by_file.get(&span.file).copied());
    let definition = |(path, span): (Vec<String>, Span)| match &path[..] {
        [section, name] => Some(((section.clone(), name.clone()), span)),
        [_, category, field, name] if field == "options" => Some(((deleted_options(category), name.clone()), span)),
        _ => None,
    };
    let deletions = merger.deletions;
    let deleted = deletions.clone().into_iter().filter_map(definition).collect();
    let root = Node::new(NodeKind::Struct(None, sections), Span::default());
    Merged {
        sources,
        root,
        deleted,
        pack,
        saved_packs,
        layers,
        layers_by_file,
        translations,
        deletions,
        packs,
        manifests,
        conflicts,
        game_uses,
    }
}

/// Only the tree that the sections of some layers merge to, whatever errors they have.
pub(super) fn merge_sections(layers: impl Iterator<Item = Vec<Entry>>) -> Node {
    let report = &mut Report::recovering();
    let mut merger = Merger { conflicts: Conflicts::default(), path: Vec::new(), deletions: BTreeMap::new(), report };
    let mut sections = Vec::new();
    layers.for_each(|layer| merger.entries(&mut sections, layer));
    Node::new(NodeKind::Struct(None, sections), Span::default())
}

pub(super) struct Merger<'a> {
    conflicts: Conflicts,
    /// The keys that lead to the value being merged, from its section on.
    pub path: Vec<String>,
    /// Where each thing that is gone was deleted.
    deletions: BTreeMap<Vec<String>, Span>,
    pub report: &'a mut Report,
}

impl Merger<'_> {
    fn shown(&self) -> String {
        self.path.join(".")
    }

    /// Merges `patches` into `entries` key by key. New keys go last.
    pub(super) fn entries(&mut self, entries: &mut Vec<Entry>, patches: Vec<Entry>) {
        let places: Vec<Option<usize>> = {
            let by_key: BTreeMap<&str, usize> =
                entries.iter().zip(0..).map(|(old, at)| (old.key.as_str(), at)).collect();
            patches.iter().map(|patch| by_key.get(patch.key.as_str()).copied()).collect()
        };
        let mut slots: Vec<Option<Entry>> = mem::take(entries).into_iter().map(Some).collect();
        for (Entry { key, value: patch }, place) in patches.into_iter().zip(places) {
            self.path.push(key.to_string());
            let old = place.and_then(|place| slots[place].take());
            if patch.is_word("Delete") {
                self.delete(&key, old, patch.span, &slots);
            } else if let Some((place, old)) = place.zip(old) {
                slots[place] = self.value(Some(old.value), patch).map(|value| Entry { key: old.key, value });
            } else if let Some(word) = patch.name().filter(|word| matches!(word.as_str(), "Plus" | "Times")) {
                self.report
                    .error(patch.span, format!("`{}` has no inherited number for `{word}` to change", self.shown()))
                    .suggest_for(key.span, &key, slots.iter().flatten().map(|sibling| &sibling.key))
                    .help("where there is nothing to inherit, write the number itself");
            } else {
                let span = patch.span;
                slots.push(self.value(None, patch).map(|value| Entry { key, value }));
                if let Some(deletion) = self.deletions.remove(&self.path) {
                    self.conflicts.revive(&self.shown(), deletion, span);
                }
            }
            self.path.pop();
        }
        entries.extend(slots.into_iter().flatten());
    }

    fn delete(&mut self, key: &Text, old: Option<Entry>, span: Span, siblings: &[Option<Entry>]) {
        if let Some(old) = old {
            self.conflicts.overwrite(&self.shown(), &old.value, None, span);
            self.deletions.insert(self.path.clone(), span);
        } else if !self.deletions.contains_key(&self.path) {
            self.report
                .warning(key.span, format!("there is no `{}` to delete", self.shown()))
                .suggest(key, siblings.iter().flatten().map(|sibling| &sibling.key));
        }
    }

    /// What `old` becomes under `patch`. After an error it stays as it was.
    pub(super) fn value(&mut self, mut old: Option<Node>, mut patch: Node) -> Option<Node> {
        if let Some(old) = &old {
            patch.offer(self.report, || layer_words_for(old, &self.path));
        }
        if self.is_slip(old.as_ref(), &patch) {
            return old;
        }
        let word = LAYER_WORDS.into_iter().find(|word| patch.name().is_some_and(|name| name.as_str() == *word));
        // Either side may be in its short form, such as `3` for `(value: 3)`.
        if let (Some(inherited), Some(short)) = (&mut old, short_form(&self.path)) {
            match (is_record(inherited), is_record(&patch)) {
                (false, true) => *inherited = record(short.field, inherited.clone()),
                (true, false) if word != Some("Replace") && (word.is_some() || short.keeps_the_rest) => {
                    patch = record(short.field, patch);
                    return self.value(old, patch);
                }
                _ => {}
            }
        }
        match word {
            Some("Replace") => match self.operand(&patch) {
                Some(new) => self.replace(old, new.clone()),
                None => old,
            },
            Some("Extend") => self.extend(old, &patch),
            Some("Delete") => {
                self.report
                    .error(patch.span, "`Delete` stands alone, as the value of what it deletes")
                    .help(DELETE_HELP);
                old
            }
            Some(word) => {
                if let Some(kind) = self.arithmetic(word, old.as_ref()?, &patch) {
                    return Some(supersede(old, Node::new(kind, patch.span)));
                }
                old
            }
            None => match old {
                Some(mut old) if merges(&old, &patch) => {
                    if let (
                        NodeKind::Map(entries) | NodeKind::Struct(_, entries),
                        NodeKind::Map(new) | NodeKind::Struct(_, new),
                    ) = (&mut old.kind, patch.kind)
                    {
                        self.entries(entries, new);
                    }
                    // A name that needs quotes can't be printed in `( )`.
                    if let NodeKind::Struct(None, entries) = &mut old.kind
                        && !entries.iter().all(|entry| is_identifier(&entry.key))
                    {
                        old.kind = NodeKind::Map(mem::take(entries));
                    }
                    Some(old)
                }
                _ => self.replace(old, patch),
            },
        }
    }

    /// Takes `new` whole. Layer syntax within it has nothing to inherit.
    fn replace(&mut self, old: Option<Node>, mut new: Node) -> Option<Node> {
        match &mut new.kind {
            NodeKind::Map(entries) | NodeKind::Struct(_, entries) => {
                let patches = mem::take(entries);
                self.entries(entries, patches);
            }
            _ => new.items().iter().for_each(|item| self.forbid_layer_syntax(item)),
        }
        if let Some(old) = &old {
            self.conflicts.overwrite(&self.shown(), old, Some(&new), new.span);
            if let [section] = &self.path[..] {
                let mut gone: BTreeMap<&str, Span> =
                    old.entries().iter().map(|old| (old.key.as_str(), new.span)).collect();
                for kept in new.entries() {
                    gone.remove(kept.key.as_str());
                }
                self.deletions.extend(gone.into_iter().map(|(name, span)| (vec![section.clone(), name.into()], span)));
            }
        }
        Some(supersede(old, new))
    }

    fn extend(&mut self, old: Option<Node>, patch: &Node) -> Option<Node> {
        let more = match &patch.kind {
            NodeKind::Tuple(_, items) if items.len() > 1 => items,
            _ => self.operand(patch).map_or(&[][..], Node::one_or_many),
        };
        more.iter().for_each(|item| self.forbid_layer_syntax(item));
        let Some(mut old) = old else { return Some(Node::new(NodeKind::List(more.to_vec()), patch.span)) };
        let mut items = match &mut old.kind {
            NodeKind::List(items) => mem::take(items),
            // One effect or one name may stand for a list of one.
            NodeKind::Text(_) | NodeKind::Tuple(..) | NodeKind::Struct(Some(_), _) => old.one_or_many().to_vec(),
            _ => {
                self.report
                    .error(patch.span, format!("`{}` is not a list, so it can't be extended", self.shown()))
                    .also(old.span, format!("it is {}", old.describe()))
                    .help("entries and fields merge by name, so write just the new ones; a number takes `Plus(n)`");
                return Some(old);
            }
        };
        items.extend_from_slice(more);
        Some(supersede(Some(old), Node::new(NodeKind::List(items), patch.span)))
    }

    /// The result of `Plus(n)` or `Times(n)`.
    fn arithmetic(&mut self, word: &str, old: &Node, patch: &Node) -> Option<NodeKind> {
        let operand = self.operand(patch)?;
        let amount = operand.number(self.report)?;
        let (shown, plus) = (self.shown(), word == "Plus");
        match &old.kind {
            NodeKind::Number(number) => {
                let result = if plus { number + amount } else { number * amount };
                if result.is_finite() {
                    return Some(NodeKind::Number(result + 0.0));
                }
                self.report.error(patch.span, format!("`{shown}` becomes too large to be a finite number"))
            }
            NodeKind::Text(formula) if !is_prose(&self.path) => {
                let formula = format!("({formula}) {} {amount}", if plus { '+' } else { '*' });
                return Some(NodeKind::Text(Text::derived(formula, patch.span)));
            }
            _ => self.report.error(patch.span, format!("`{shown}` is not a number, so `{word}` can't change it")),
        }
        .also(old.span, format!("it is {}", old.describe()));
        None
    }

    fn operand<'n>(&mut self, patch: &'n Node) -> Option<&'n Node> {
        match patch.items() {
            [operand] => Some(operand),
            _ => patch.call(&["value"], self.report)?.require("value", self.report),
        }
    }

    fn forbid_layer_syntax(&mut self, node: &Node) {
        if let Some(word) = node.name().filter(|name| LAYER_WORDS.contains(&name.as_str())) {
            self.report
                .error(word.span, format!("`{word}` can't stand within a list, whose items inherit nothing"))
                .help("write the whole list as it should be, or add to its end with `Extend([...])`");
            self.report.silence(word.span);
            self.report.silence(node.span);
        }
        let parts = node.entries().iter().map(|entry| &entry.value).chain(node.items());
        parts.for_each(|part| self.forbid_layer_syntax(part));
    }

    /// Reports a word that was surely meant as layer syntax.
    fn is_slip(&mut self, old: Option<&Node>, patch: &Node) -> bool {
        let Some(word) = patch.name().filter(|word| !LAYER_WORDS.contains(&word.as_str())) else { return false };
        let is_misspelt = resembles_layer_word(word);
        let is_bare = matches!(patch.kind, NodeKind::Word(_));
        let misplaced = old.is_some_and(|old| match old.kind {
            NodeKind::Number(_) => !is_bare,
            NodeKind::List(_) => matches!(patch.items(), [Node { kind: NodeKind::List(_), .. }]),
            _ => false,
        });
        let deletes = is_bare && self.path.len() == 2 && self.path[0] != SETTINGS && old.is_some_and(is_record);
        let deletes = deletes || old.is_some() && patch.is_word("Remove");
        if !(is_misspelt || misplaced || deletes) {
            return false;
        }
        let error = self.report.error(word.span, format!("`{word}` is no way to change an inherited value"));
        error.suggest_or_list(word, LAYER_WORDS);
        if deletes {
            error.help(DELETE_HELP);
        }
        true
    }
}

/// The layer words that can change `old`, which stands at `path`.
fn layer_words_for(old: &Node, path: &[String]) -> Vec<Offer> {
    let short = short_form(path).and_then(|short| old.get(short.field));
    let [delete, extend, plus, times, replace] = LAYER_WORDS;
    let mut words: Vec<(&str, &'static [&'static str])> = match short.unwrap_or(old).kind {
        NodeKind::Number(_) | NodeKind::Text(_) if !is_prose(path) => vec![(plus, &["amount"]), (times, &["amount"])],
        NodeKind::List(_) => vec![(extend, &["items"])],
        _ => Vec::new(),
    };
    if old.as_map().is_some() {
        words.push((replace, &["value"]));
    }
    words.push((delete, &[]));
    words.into_iter().map(|(word, parameters)| Offer::constructor(word, parameters, "layer")).collect()
}

/// Whether `word` is a layer word in any case, or a slip for `Replace`, which would pass for the name of a struct.
pub(super) fn resembles_layer_word(word: &str) -> bool {
    LAYER_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word)) || strsim::osa_distance(word, "Replace") == 1
}

/// Whether text at `path` is never a formula.
fn is_prose(path: &[String]) -> bool {
    match path {
        [_, _, meta, _] if meta == "meta" => true,
        [_, _, parts, _, meta, _] if meta == "meta" && ["options", "parameters", "requires"].contains(&&**parts) => {
            true
        }
        _ => path.last().is_some_and(|field| PROSE.contains(&field.as_str())),
    }
}

/// Whether it is a map or an unnamed struct.
fn is_record(node: &Node) -> bool {
    matches!(node.kind, NodeKind::Map(_) | NodeKind::Struct(None, _))
}

fn merges(old: &Node, patch: &Node) -> bool {
    match (&old.kind, &patch.kind) {
        (NodeKind::Struct(Some(old), _), NodeKind::Struct(Some(new), _)) => old.as_str() == new.as_str(),
        _ => is_record(old) && is_record(patch),
    }
}

/// `(field: value)`.
pub(super) fn record(field: &str, value: Node) -> Node {
    let span = value.span;
    Node::new(NodeKind::Struct(None, vec![Entry { key: Text::new(field, span), value }]), span)
}

/// `new`, remembering where `old` was set.
fn supersede(old: Option<Node>, mut new: Node) -> Node {
    if let Some(old) = old {
        new.earlier = old.earlier;
        new.earlier.push(old.span);
    }
    new
}
