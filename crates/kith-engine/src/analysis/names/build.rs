//! Makes the index, from what the layers define and what the checker resolves.
//!
//! The checker sees only the merged tree. For text that a later layer overrides, it is run again on the layers up to
//! the one that wrote it.

use std::collections::{BTreeMap, BTreeSet};

use super::symbol::Symbols;
use super::tokens::fixed_parts;
use super::written::{Written, bare_span};
use super::{Names, Occurrence, Role, SymbolId, SymbolKind, TokenClass};
use crate::analysis::Analysis;
use crate::base::diagnostic::{Report, Severity};
use crate::base::{Sources, Span};
use crate::check::{Binding, Checked, Meaning, Notes, check_anyway, vocabulary};
use crate::ir::{Definitions, SECTIONS, Section};
use crate::load::{Merged, Steps};
use crate::syntax::{Node, NodeKind, Text, read_text};

/// How often the checker is run for overridden text, at most.
pub(super) const MAX_CHECKS: usize = 32;

impl Names {
    pub(in crate::analysis) fn new(analysis: &Analysis) -> Self {
        let steps = analysis.files.written_steps();
        let mut merged = analysis.merged().clone();
        let written = Written::of(&steps);
        let mut builder = Builder::new(&written, &steps, &merged);

        let (definitions, Checked { names: table, notes }) = builder.check(&mut merged, steps.merged(steps.loaded));
        let root = std::mem::replace(&mut merged.root, Node::empty(Span::default()));
        let mut checks = 0;
        for (at, spans) in written.to_check.iter().enumerate().rev() {
            if at + 1 != steps.loaded && spans.iter().any(|span| !builder.checked.contains(span)) {
                checks += 1;
                if checks <= MAX_CHECKS {
                    builder.check(&mut merged, steps.merged(at + 1));
                }
            }
        }
        builder.repeated_keys();
        builder.join_and_sort();
        steps.all.iter().flat_map(|step| &step.game_uses).for_each(|text| builder.used_by_game(text));
        builder.occurrences.sort_by_key(|it| it.span);

        let Builder { sources, symbols, occurrences, literals, .. } = builder;
        Self {
            files: analysis.files.clone(),
            errors: analysis.diagnostics().iter().filter(|it| it.severity() == Severity::Error).cloned().collect(),
            steps,
            sources,
            root,
            definitions,
            table,
            symbols,
            occurrences,
            literals,
            constants: notes.constants.into_iter().filter_map(|(span, value)| Some((span, value?))).collect(),
            is_complete: checks <= MAX_CHECKS,
        }
    }
}

struct Builder<'a> {
    written: &'a Written<'a>,
    sources: Sources,
    /// The files of `sources` from this number on are translations.
    #[cfg_attr(not(feature = "translations"), expect(dead_code, reason = "nothing can read them"))]
    first_translation: u32,
    symbols: Symbols,
    occurrences: Vec<Occurrence>,
    /// The first symbol that was met at each span.
    by_span: BTreeMap<Span, SymbolId>,
    literals: BTreeMap<Span, TokenClass>,
    /// The strings and keys of the trees that have been checked.
    checked: BTreeSet<Span>,
}

impl<'a> Builder<'a> {
    /// Starts with the built-in words and with the names that are written.
    fn new(written: &'a Written<'a>, steps: &Steps, merged: &Merged) -> Self {
        let mut builder = Self {
            written,
            sources: steps.sources.clone(),
            first_translation: steps.sources.last() + 1,
            symbols: Symbols::default(),
            occurrences: Vec::new(),
            by_span: BTreeMap::new(),
            literals: BTreeMap::new(),
            checked: BTreeSet::new(),
        };
        for (layer, translations) in merged.layers.iter().zip(&merged.translations) {
            for file in &translations.read.files {
                if let (text, None) = read_text(file.bytes()) {
                    builder.sources.add(file.path(), layer, text);
                }
            }
        }
        let variables = ["self", "other", "bond", "world", "about"].map(|word| ("name", word));
        for (group, word) in vocabulary().into_iter().chain(variables) {
            if matches!(group, "function" | "source" | "keyword" | "name") {
                builder.symbols.add_built_in(group, word);
            }
        }
        builder.symbols.parents.clone_from(&written.parents);
        builder.define();
        builder
    }

    fn add(&mut self, span: Span, symbol: SymbolId, role: Role) {
        self.by_span.entry(span).or_insert(symbol);
        self.occurrences.push(Occurrence::new(span, symbol, role));
    }

    fn define(&mut self) {
        for name in &self.written.names {
            let path: Vec<String> = name.path.iter().map(ToString::to_string).collect();
            let known = self.symbols.written(&path);
            let role = match known {
                _ if name.is_deleted => Role::Deletion,
                Some(_) => Role::Override,
                None => Role::Definition,
            };
            let symbol = known.unwrap_or_else(|| self.symbols.add(name.path[path.len() - 1], name.kind, path));
            self.add(name.span, symbol, role);
        }
        for occurrence in &mut self.occurrences {
            if let Some(inherited) = self.symbols.inherited(&self.symbols.get(occurrence.symbol).path) {
                self.symbols.join(inherited, occurrence.symbol);
                occurrence.role = occurrence.role.max(Role::Override);
            }
        }
    }

    /// Checks one tree in place of that of `merged`, and adds what the checker resolved.
    fn check(&mut self, merged: &mut Merged, root: Node) -> (Definitions, Checked) {
        self.mark_checked(&root);
        merged.root = root;
        let mut checked = Checked::default();
        let (definitions, _) = check_anyway(merged, Report::recovering(), Some(&mut checked));
        self.add_notes(&checked.notes);
        #[cfg(feature = "translations")]
        self.add_translations(&definitions);
        (definitions, checked)
    }

    fn mark_checked(&mut self, node: &Node) {
        if let NodeKind::Text(text) = &node.kind {
            self.checked.insert(text.span);
        }
        for entry in node.entries().iter().filter(|entry| !entry.value.is_word("None")) {
            self.checked.insert(entry.key.span);
            self.mark_checked(&entry.value);
        }
        node.items().iter().for_each(|item| self.mark_checked(item));
    }

    fn add_notes(&mut self, notes: &Notes) {
        for (span, name, meaning) in &notes.names {
            let Some(span) = self.written.narrow(*span, name) else { continue };
            let Meaning::Local(binding, bound) = *meaning else {
                self.symbols.meant(meaning, name).into_iter().for_each(|symbol| self.add(span, symbol, Role::Use));
                continue;
            };
            let Some(bound) = self.written.narrow(bound, name) else { continue };
            if !self.by_span.contains_key(&bound) {
                let symbol = self.symbols.add(name, SymbolKind::of_local(binding), Vec::new());
                self.add(bound, symbol, Role::Definition);
            }
            self.add(span, self.by_span[&bound], Role::Use);
        }
        for text in notes.formulas.iter().filter_map(|span| self.written.texts.get(span)) {
            for (span, class, keyword) in fixed_parts(text, &self.symbols) {
                match keyword {
                    Some(symbol) => self.add(span, symbol, Role::Use),
                    None => _ = self.literals.insert(span, class),
                }
            }
        }
    }

    #[cfg(feature = "translations")]
    fn add_translations(&mut self, definitions: &Definitions) {
        for file in self.first_translation..=self.sources.last() {
            for mention in crate::text::mentions::mentions(definitions, self.sources.text(file)) {
                if let Some(symbol) = self.symbols.find(&mention.path) {
                    let span = Span::new(file, mention.range);
                    self.occurrences.push(Occurrence { span, symbol, role: Role::Use, spell: mention.spell });
                }
            }
        }
    }

    /// A key that a layer writes again, such as a table's row, means what it did the first time.
    fn repeated_keys(&mut self) {
        for keys in self.written.keys.values().filter(|keys| keys.len() > 1) {
            let spans: Vec<Span> = keys.iter().map(|key| bare_span(key, 0..key.len(), &self.sources)).collect();
            if let Some(&symbol) = spans.iter().find_map(|span| self.by_span.get(span)) {
                spans.into_iter().for_each(|span| self.add(span, symbol, Role::Use));
            }
        }
    }

    /// Leaves one occurrence at each span. The symbols that shared a span can only be renamed together.
    fn join_and_sort(&mut self) {
        let symbols = &mut self.symbols;
        let is_built_in = |symbols: &Symbols, id| matches!(symbols.get(id).kind, SymbolKind::BuiltIn(_));
        self.occurrences.sort_by_key(|it| (it.span, is_built_in(symbols, it.symbol), it.role));
        self.occurrences.dedup_by(|later, first| {
            if later.span == first.span && !is_built_in(symbols, later.symbol) {
                symbols.join(first.symbol, later.symbol);
            }
            later.span == first.span
        });
    }

    /// A name in `game_uses` is that of any definitions, or is written as `section.name`.
    fn used_by_game(&mut self, text: &Text) {
        for spec in &SECTIONS {
            let name = text.strip_prefix(spec.name).and_then(|rest| rest.strip_prefix('.')).unwrap_or(text);
            if let Some(symbol) = self.symbols.find(&[spec.name, name]) {
                self.add(bare_span(text, text.len() - name.len()..text.len(), &self.sources), symbol, Role::Use);
            }
        }
    }
}

impl SymbolKind {
    /// The kind of a name in scope that no field of an event gives.
    pub(super) fn of_local(binding: Binding) -> Self {
        if matches!(binding, Binding::Number(_)) { Self::Let } else { Self::Variable }
    }
}

impl Symbols {
    /// The symbol that the checker means, unless it is one that is only in scope.
    pub(super) fn meant(&self, meaning: &Meaning, name: &str) -> Option<SymbolId> {
        match meaning {
            Meaning::Definition(section) => self.find(&[section.as_str(), name]),
            Meaning::Option(category) => self.find(&[Section::Categories.as_str(), category, "options", name]),
            Meaning::Parameter(event) => self.find(&[Section::Events.as_str(), event, "parameters", name]),
            Meaning::BuiltIn(group) => self.built_in(group, name),
            Meaning::Local(..) => None,
        }
    }
}
