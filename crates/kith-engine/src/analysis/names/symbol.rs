//! What a name can stand for, and the table of those things.

use std::collections::BTreeMap;

use crate::base::Span;
use crate::base::limits::MAX_TEMPLATE_CHAIN;
use crate::ir::{SECTIONS, Section};

/// A [`Symbol`] of one [`Names`](super::Names).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SymbolId(usize);

/// Something that has a name.
#[derive(Clone, Debug)]
pub struct Symbol {
    /// Its name.
    pub name: String,
    /// What sort of thing it is.
    pub kind: SymbolKind,
    /// The keys that lead to it, from its section to its name. A `Let`, a variable and a built-in word have none.
    pub path: Vec<String>,
}

/// The sorts of [`Symbol`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SymbolKind {
    /// A definition in this section.
    Definition(Section),
    /// An option of a category.
    Option,
    /// A participant of an event.
    Participant,
    /// The group of an event.
    Group,
    /// A parameter of an event.
    Parameter,
    /// A blank of a template.
    Blank,
    /// A requirement of an event.
    Requirement,
    /// A term of a formula.
    Term,
    /// A factor of a formula.
    Factor,
    /// The name that a `Let` gives.
    Let,
    /// The name that a loop, a `Pick` or a `Create` gives.
    Variable,
    /// A word of this group of the vocabulary.
    BuiltIn(&'static str),
}

impl SymbolKind {
    /// What the last of these keys names, unless it is a field or a use of another name.
    pub(super) fn of_key(path: &[&str]) -> Option<Self> {
        match *path {
            [section, _] => {
                SECTIONS.iter().find(|spec| spec.name == section).map(|spec| Self::Definition(spec.section))
            }
            ["categories", _, "options", _] => Some(Self::Option),
            ["events" | "templates", _, "parameters", _] => Some(Self::Parameter),
            ["events" | "templates", _, "requires", _] => Some(Self::Requirement),
            ["templates", _, "blanks", _] => Some(Self::Blank),
            ["stats" | "attributes" | "moods" | "memories", _, parts, _]
            | ["scores", _, "changes" | "standing", parts, _]
            | ["events" | "templates", _, "weight", parts, _] => match parts {
                "terms" => Some(Self::Term),
                "factors" => Some(Self::Factor),
                _ => None,
            },
            _ => None,
        }
    }

    /// The word for it.
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Definition(section) => section.noun(),
            Self::Option => "option",
            Self::Participant => "participant",
            Self::Group => "group",
            Self::Parameter => "parameter",
            Self::Blank => "blank",
            Self::Requirement => "requirement",
            Self::Term => "term",
            Self::Factor => "factor",
            Self::Let => "named result",
            Self::Variable => "variable",
            Self::BuiltIn(group) => group,
        }
    }

    /// Whether a society stores anything under such a name, which a rename loses unless `formerly` lists it.
    pub(super) fn has_state(self) -> bool {
        matches!(self, Self::Option | Self::Parameter) || matches!(self, Self::Definition(it) if it.has_state())
    }
}

/// One place where a name stands.
#[derive(Clone, Copy, Debug)]
pub struct Occurrence {
    /// The name alone, without quotes.
    pub span: Span,
    /// What it stands for.
    pub symbol: SymbolId,
    /// What the text does with it.
    pub role: Role,
    /// How a name is written at this place. Translations have spellings of their own.
    pub(super) spell: fn(&str) -> String,
}

impl Occurrence {
    pub(super) fn new(span: Span, symbol: SymbolId, role: Role) -> Self {
        Self { span, symbol, role, spell: str::to_owned }
    }
}

/// What an [`Occurrence`] does with its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// It brings it into being.
    Definition,
    /// It changes what a lower layer, or what it is like, defined.
    Override,
    /// It takes that out.
    Deletion,
    /// It refers to it.
    Use,
}

#[derive(Default)]
pub(super) struct Symbols {
    all: Vec<Symbol>,
    /// For each symbol, an earlier one that it shares its name with, or else itself.
    joined: Vec<usize>,
    by_path: BTreeMap<Vec<String>, SymbolId>,
    built_in: BTreeMap<(&'static str, &'static str), SymbolId>,
    /// The section and name of what each definition is `like`.
    pub parents: BTreeMap<[String; 2], [String; 2]>,
}

impl Symbols {
    pub fn get(&self, id: SymbolId) -> &Symbol {
        &self.all[id.0]
    }

    pub fn add(&mut self, name: &str, kind: SymbolKind, path: Vec<String>) -> SymbolId {
        let id = SymbolId(self.all.len());
        if !path.is_empty() {
            self.by_path.insert(path.clone(), id);
        }
        self.all.push(Symbol { name: name.to_owned(), kind, path });
        self.joined.push(id.0);
        id
    }

    pub fn add_built_in(&mut self, group: &'static str, word: &'static str) {
        let id = self.add(word, SymbolKind::BuiltIn(group), Vec::new());
        self.built_in.insert((group, word), id);
    }

    pub fn built_in(&self, group: &str, word: &str) -> Option<SymbolId> {
        let built_in: &BTreeMap<(&str, &str), SymbolId> = &self.built_in;
        built_in.get(&(group, word)).copied()
    }

    /// The symbol that is written under exactly these keys.
    pub fn written(&self, path: &[String]) -> Option<SymbolId> {
        self.by_path.get(path).copied()
    }

    /// The same part of the nearest definition that has one, among those that the owner of `path` is like.
    pub fn inherited(&self, path: &[String]) -> Option<SymbolId> {
        let (owner, part) = path.split_first_chunk::<2>().filter(|(_, part)| !part.is_empty())?;
        let ancestors = std::iter::successors(self.parents.get(owner), |parent| self.parents.get(*parent));
        ancestors.take(MAX_TEMPLATE_CHAIN).find_map(|ancestor| self.written(&[&ancestor[..], part].concat()))
    }

    pub fn find(&self, path: &[impl AsRef<str>]) -> Option<SymbolId> {
        let path: Vec<String> = path.iter().map(|key| key.as_ref().to_owned()).collect();
        self.written(&path).or_else(|| self.inherited(&path))
    }

    /// The first of the symbols that must have the same name as this one.
    pub fn leader(&self, SymbolId(mut at): SymbolId) -> SymbolId {
        while self.joined[at] != at {
            at = self.joined[at];
        }
        SymbolId(at)
    }

    /// Notes that one of two symbols can't be renamed without the other.
    pub fn join(&mut self, a: SymbolId, b: SymbolId) {
        let leaders = [self.leader(a).0, self.leader(b).0];
        for at in [a.0, b.0, leaders[0], leaders[1]] {
            self.joined[at] = leaders[0].min(leaders[1]);
        }
    }
}
