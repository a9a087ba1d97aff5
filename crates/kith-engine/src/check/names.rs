//! What each name stands for.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::vocabulary::{BARE_NAMES, NO_OPTION, built_in_members};
use crate::base::diagnostic::{DiagnosticBuilder, Report};
use crate::base::limits::MAX_NAME_LENGTH;
use crate::base::{CompletionKind, Offer, Scope, Span, is_name_character, is_name_start};
use crate::ir::{DefList, Definitions, Member, Namespace, SECTIONS, Section, Slot, SlotKind, Type, VarType};
use crate::syntax::expression::{Ast, Form, KEYWORDS, Word};

/// A definition, by its row in the table of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Symbol {
    pub kind: Section,
    pub index: usize,
}

#[derive(Default)]
pub(crate) struct SymbolTable {
    namespaces: BTreeMap<Namespace, BTreeMap<Arc<str>, (Symbol, Span)>>,
    /// Names whose meaning an error left open. Their uses get no errors of their own.
    pub doubtful: BTreeSet<String>,
    /// Definitions that can't be used, because of an error or because their turn hasn't come.
    pub unusable: BTreeSet<Symbol>,
    /// The section and name of what a layer deleted, with where.
    pub deleted: BTreeMap<(String, String), Span>,
    /// What each stat gives, and whether characters have it or entities of some kind.
    pub stat_types: Vec<(Type, VarType)>,
    /// The slot of each affix. Stored and derived ones share a section, but not a table.
    pub affix_slots: Vec<Slot>,
    /// For the name of each option, its number in each category that has it.
    options: BTreeMap<Arc<str>, BTreeMap<u16, u16>>,
    /// The events of each template.
    pub events_like: Vec<Vec<usize>>,
}

impl SymbolTable {
    /// The names of rules that have been compiled.
    pub fn of(defs: &Definitions) -> Self {
        let mut names = Self::default();
        names.add_table(Namespace::Bare, Section::Values, &defs.values);
        names.add_table(Namespace::Bare, Section::Bands, &defs.bands);
        names.add_table(Namespace::Bare, Section::Spaces, &defs.spaces);
        names.add_table(Namespace::Events, Section::Events, &defs.events);
        names.add_table(Namespace::Bare, Section::Tables, &defs.tables);
        names.add_table(Namespace::Entities, Section::Entities, &defs.entities);
        names.add_options(&defs.categories);
        for (member, scope, info) in defs.members() {
            let symbol = match member {
                Member::Slot(slot) if slot.kind.section() == Section::Affixes => {
                    names.affix_slots.push(slot);
                    Symbol { kind: Section::Affixes, index: names.affix_slots.len() - 1 }
                }
                Member::Slot(slot) => Symbol { kind: slot.kind.section(), index: slot.index() },
                Member::Stat(index) => Symbol { kind: Section::Stats, index },
            };
            names.set(Namespace::Of(scope), &info.name, symbol, info.span);
        }
        names.stat_types = defs.stats.iter().map(|stat| (stat.def.ty, stat.def.of)).collect();
        let mut templates = BTreeMap::<&str, Vec<usize>>::new();
        for (index, event) in defs.events.iter().enumerate() {
            event.def.templates.iter().for_each(|template| templates.entry(template).or_default().push(index));
        }
        for (index, (name, events)) in templates.into_iter().enumerate() {
            names.set(Namespace::Events, &name.into(), Symbol { kind: Section::Templates, index }, Span::default());
            names.events_like.push(events);
        }
        names
    }

    pub fn add_table<T>(&mut self, namespace: Namespace, kind: Section, table: &DefList<T>) {
        for (index, entry) in table.iter().enumerate() {
            self.set(namespace, &entry.info.name, Symbol { kind, index }, entry.info.span);
        }
    }

    pub fn add_options(&mut self, categories: &DefList<DefList<()>>) {
        for (category, index) in categories.iter().zip(0..=u16::MAX) {
            self.options.entry(NO_OPTION.into()).or_default().insert(index, 0);
            for (option, number) in category.def.iter().zip(1..=u16::MAX) {
                self.options.entry(Arc::clone(&option.info.name)).or_default().insert(index, number);
            }
        }
    }

    /// The number of an option of a category. `none` is one too.
    pub fn option(&self, category: u16, name: &str) -> Option<u16> {
        self.options.get(name)?.get(&category).copied()
    }

    /// The first category that has an option of this name.
    pub fn category_with(&self, option: &str) -> Option<u16> {
        self.options.get(option)?.keys().next().copied()
    }

    /// Whether the type of an expression may depend on what is expected of it, as that of an option's name does.
    pub fn may_be_option(&self, ast: &Ast, is_variable: &impl Fn(&str) -> bool) -> bool {
        match &ast.form {
            Form::Name(name) if !self.options.is_empty() && !is_variable(name) => {
                let is_number = self.get(Namespace::Bare, name).is_some() || BARE_NAMES.contains(name);
                !is_number || self.options.contains_key(*name)
            }
            Form::If(three) => three[1..].iter().all(|branch| self.may_be_option(branch, is_variable)),
            _ => false,
        }
    }

    /// The slot that a definition is for an owner of this scope, unless it is a stat or follows no dot.
    pub fn slot(&self, symbol: Symbol, scope: Scope) -> Option<Slot> {
        match symbol.kind {
            Section::Affixes => self.affix_slots.get(symbol.index).copied(),
            kind => Some(SlotKind::of(kind, scope)?.at(symbol.index)),
        }
    }

    /// Returns what had the name before.
    pub fn set(&mut self, namespace: Namespace, name: &Arc<str>, symbol: Symbol, span: Span) -> Option<(Symbol, Span)> {
        self.namespaces.entry(namespace).or_default().insert(Arc::clone(name), (symbol, span))
    }

    pub fn get(&self, namespace: Namespace, name: &str) -> Option<Symbol> {
        self.namespaces.get(&namespace)?.get(name).map(|(symbol, _)| *symbol)
    }

    pub fn all(&self, namespace: Namespace) -> impl Iterator<Item = (&str, Symbol)> {
        self.namespaces.get(&namespace).into_iter().flatten().map(|(name, (symbol, _))| (&**name, *symbol))
    }

    /// The names of one kind.
    pub fn of_kind(&self, kind: Section) -> impl Iterator<Item = &str> {
        self.all(kind.spec().namespace).filter(move |(_, symbol)| symbol.kind == kind).map(|(name, _)| name)
    }

    /// Each name in a namespace, as an editor's completion of the sort `kind`.
    pub fn offers(&self, namespace: Namespace, kind: CompletionKind) -> impl Iterator<Item = (Symbol, Offer)> {
        let names = self.namespaces.get(&namespace).into_iter().flatten();
        names.map(move |(name, &(symbol, span))| (symbol, Offer::name(name, kind, symbol.kind.noun(), span)))
    }

    /// The names of one section, as completions of the sort `kind`.
    pub fn offers_of(&self, section: Section, kind: CompletionKind) -> impl Iterator<Item = Offer> {
        self.offers(section.spec().namespace, kind).filter(move |it| it.0.kind == section).map(|(_, offer)| offer)
    }

    /// Whatever has this name, in any namespace.
    pub fn anywhere(&self, name: &str) -> Option<(Namespace, Symbol, Span)> {
        self.namespaces.iter().find_map(|(namespace, names)| names.get(name).map(|&(it, span)| (*namespace, it, span)))
    }

    /// The events that an event or a template stands for.
    pub fn events(&self, symbol: Symbol) -> Vec<usize> {
        match symbol.kind {
            Section::Templates => self.events_like.get(symbol.index).cloned().unwrap_or_default(),
            _ => vec![symbol.index],
        }
    }

    /// Whether a definition would hide a built-in member of its owner, if it were called `new`.
    pub fn would_hide_member(&self, kind: Section, name: &str, new: &str) -> bool {
        let is_of = |scope: &Scope| self.get(Namespace::Of(*scope), name).is_some_and(|symbol| symbol.kind == kind);
        [Scope::Character, Scope::Bond].into_iter().filter(is_of).flat_map(built_in_members).any(|it| it.0 == new)
    }

    /// The kind that this name had before a layer deleted it.
    pub fn deleted_kind(&self, name: &str) -> Option<Section> {
        let was = |section: &str| self.deleted.contains_key(&(section.to_owned(), name.to_owned()));
        SECTIONS.iter().find(|section| was(section.name)).map(|section| section.section)
    }

    /// Says so if the name that an error is about was deleted.
    pub fn explain_deletion(&self, name: &str, error: &mut DiagnosticBuilder) -> bool {
        let Some(kind) = self.deleted_kind(name) else { return false };
        error.label(format!("a mod or pack deleted the {} `{name}`", kind.noun()));
        if let Some(&span) = self.deleted.get(&(kind.spec().name.to_owned(), name.to_owned())) {
            error.also(span, "deleted here");
        }
        error.help("take out that `Delete`, or also change or delete what uses the name here");
        true
    }

    /// Looks up a name that must be of one of `kinds`, which share a namespace.
    pub fn find(&self, name: Word, kinds: &[Section], report: &mut Report) -> Option<Symbol> {
        let Word { text, span } = name;
        let namespace = kinds.first()?.spec().namespace;
        report.offer(text, || kinds.iter().flat_map(|kind| self.offers_of(*kind, CompletionKind::Definition)));
        if self.doubtful.contains(text) {
            return None;
        }
        let found = self.get(namespace, text).filter(|symbol| kinds.contains(&symbol.kind));
        if found.is_some() {
            return found;
        }
        let either = |word: fn(Section) -> String| {
            let words: Vec<_> = kinds.iter().map(|kind| word(*kind)).collect();
            match &words[..] {
                [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
                _ => words.concat(),
            }
        };
        let candidates = || kinds.iter().flat_map(|kind| self.of_kind(*kind));
        if self.deleted_kind(text).is_none()
            && let Some((_, other, defined)) = self.anywhere(text)
        {
            let message = format!("`{text}` is {}, not {}", other.kind.a_noun(), either(Section::a_noun));
            report.error(span, message).also(defined, "defined here").suggest_or_list(text, candidates());
            return None;
        }
        let error = report.error(span, format!("unknown {} `{text}`", either(|kind| kind.noun().into())));
        if let Some((_, last)) = text.rsplit_once('.').filter(|(_, last)| self.get(namespace, last).is_some()) {
            error.help(format!("write the name alone: \"{last}\"")).respell(text, last);
        } else if !self.explain_deletion(text, error) {
            error.suggest_or_list(text, candidates());
        }
        None
    }
}

/// Checks the spelling of a name that is being defined.
pub(crate) fn check_name(name: Word, report: &mut Report) -> bool {
    let Word { text, span } = name;
    if text.is_empty() {
        report.error(span, "a name can't be empty");
    } else if text.chars().count() > MAX_NAME_LENGTH {
        report.error(span, format!("this name is too long: the limit is {MAX_NAME_LENGTH} characters"));
    } else if KEYWORDS.contains(&text) {
        report.error(span, format!("`{text}` can't be a name")).help("expressions use this word; choose another");
    } else if text.starts_with(|c: char| c.is_ascii_digit()) {
        report.error(span, format!("the name `{text}` starts with a digit")).help("start it with a letter");
    } else if !text.chars().all(is_name_character) {
        let mended = text.trim().replace(|c| !is_name_character(c), "_");
        report
            .error(span, format!("`{text}` can't be a name"))
            .label("a name has only letters, digits and `_`")
            .help(format!("write \"{mended}\"; the wording that players see goes in `label`"))
            .respell(text, &mended);
    } else if !text.starts_with(is_name_start) {
        report.error(span, format!("the name `{text}` starts with a mark or a joiner")).help("start it with a letter");
    } else {
        return true;
    }
    false
}
