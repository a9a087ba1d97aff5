//! Every place where a name is defined, overridden or used, and the answers that follow from that.
//!
//! `written` finds the names that the layers define, by where their keys stand. `build` has the checker say what every
//! other name means, and joins the symbols that must keep one name. The other files each answer one question.

mod build;
mod describe;
mod formerly;
mod hints;
mod outline;
mod rename;
mod symbol;
mod tokens;
mod trial;
mod words;
mod written;

pub use self::describe::Description;
pub use self::hints::Hint;
pub use self::outline::OutlineItem;
pub use self::rename::Rename;
use self::symbol::Symbols;
pub use self::symbol::{Occurrence, Role, Symbol, SymbolId, SymbolKind};
pub use self::tokens::{Expected, Token, TokenClass};

use std::collections::BTreeMap;

use crate::base::diagnostic::Diagnostic;
use crate::base::{Sources, Span};
use crate::check::SymbolTable;
use crate::ir::Definitions;
use crate::load::{Snapshot, Steps};
use crate::syntax::Node;

/// The names of a pack and its mods. Its spans point into [`Names::sources`].
pub struct Names {
    files: Snapshot,
    errors: Vec<Diagnostic>,
    steps: Steps,
    /// The files of the steps, and then the translations.
    sources: Sources,
    /// The layers that load, merged and checked.
    root: Node,
    definitions: Definitions,
    table: SymbolTable,
    symbols: Symbols,
    /// In the order of their spans. Only a name in `game_uses` can have several at one span.
    occurrences: Vec<Occurrence>,
    /// The numbers and operators of formulas.
    literals: BTreeMap<Span, TokenClass>,
    /// What each formula that is a constant comes to.
    constants: BTreeMap<Span, f64>,
    /// Whether all the text that later layers override was checked.
    is_complete: bool,
}

impl Names {
    /// The files of the analysis under the same numbers, and then the patches that don't load and the translations.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// What a symbol is.
    pub fn symbol(&self, id: SymbolId) -> &Symbol {
        self.symbols.get(id)
    }

    /// The symbol that these keys lead to, such as `["events", "gift", "parameters", "item"]`. It may be inherited.
    pub fn find(&self, path: &[impl AsRef<str>]) -> Option<SymbolId> {
        self.symbols.find(path)
    }

    /// Whether two symbols are one name, as a template's parameter and an event's override of it are.
    pub fn are_same(&self, a: SymbolId, b: SymbolId) -> bool {
        self.symbols.leader(a) == self.symbols.leader(b)
    }

    /// Every place where a symbol's name stands.
    pub fn occurrences_of(&self, id: SymbolId) -> impl Iterator<Item = &Occurrence> {
        self.occurrences.iter().filter(move |it| self.are_same(it.symbol, id))
    }

    /// Where a symbol is defined, and then where each layer changes or deletes it.
    pub fn origins(&self, id: SymbolId) -> Vec<&Occurrence> {
        let mut places: Vec<_> = self.occurrences_of(id).filter(|it| it.role != Role::Use).collect();
        // Of the events that share a template's part, only this one and the template are of interest.
        places.retain(|it| it.symbol == id || it.role == Role::Definition);
        places.sort_by_key(|it| (it.role != Role::Definition, self.steps.position_of(it.span.file)));
        places
    }

    /// The name that a cursor is in, or else the one that ends at it.
    pub fn at(&self, file: u32, offset: usize) -> Option<&Occurrence> {
        let before = self.occurrences.partition_point(|it| (it.span.file, it.span.start as usize) <= (file, offset));
        self.occurrences[..before].last().filter(|it| it.span.file == file && offset <= it.span.end as usize)
    }

    /// The names that start within a span.
    fn within(&self, span: Span) -> &[Occurrence] {
        let before = |at: u32| self.occurrences.partition_point(|it| (it.span.file, it.span.start) < (span.file, at));
        &self.occurrences[before(span.start)..before(span.end)]
    }

    /// The name of the pack or mod that wrote a span.
    fn layer_of(&self, span: Span) -> &str {
        self.steps.position_of(span.file).map_or("", |at| &self.steps.all[at].layer)
    }

    /// The merged value under these keys.
    fn node_at(&self, path: &[impl AsRef<str>]) -> Option<&Node> {
        path.iter().try_fold(&self.root, |node, key| node.get(key.as_ref()))
    }

    /// `file:line:column`, for a message.
    fn place(&self, span: Span) -> String {
        self.sources.locate(span).to_string()
    }
}

fn whole_file(file: u32) -> Span {
    Span { file, start: 0, end: u32::MAX }
}

fn contains(outer: Span, inner: Span) -> bool {
    outer.file == inner.file && outer.start <= inner.start && inner.end <= outer.end
}
