//! Names as the handlers need them: in scenarios as well as in rule files, and across projects.
//!
//! The engine's index knows one pack with its mods. `scenarios` looks up a scenario's names in it, `reach` finds a
//! symbol again in the other projects that share its file, and `places` turns the index's spans into locations.

mod places;
mod reach;
mod scenarios;

use kith::tooling::{Names, Span, SymbolId, Token};

pub(crate) use self::places::Places;
pub(crate) use self::reach::for_each_project;
pub(crate) use self::scenarios::hints as scenario_hints;
use crate::File;

impl<'a> File<'a> {
    pub(crate) fn names(self) -> &'a Names {
        self.project.analysis.names()
    }

    /// Its names, and the numbers and operators of its formulas, in order. Only the ranges of their spans count.
    pub(crate) fn tokens(self) -> Vec<Token> {
        if self.is_scenario() { scenarios::tokens(self) } else { self.names().tokens(self.number) }
    }

    /// The name that a cursor is in, or else the one that ends at it.
    pub(crate) fn symbol_at(self, offset: usize) -> Option<(Span, SymbolId)> {
        if !self.is_scenario() {
            return self.names().at(self.number, offset).map(|it| (it.span, it.symbol));
        }
        let mut tokens = self.tokens().into_iter().rev().filter_map(|it| Some((it.span, it.symbol?)));
        tokens.find(|(span, _)| (span.start as usize..=span.end as usize).contains(&offset))
    }

    /// Its tokens that stand for any of these symbols.
    pub(crate) fn tokens_of(self, symbols: &[SymbolId]) -> Vec<Token> {
        let names = self.names();
        if !symbols.iter().any(|&id| self.may_name(&names.symbol(id).name)) {
            return Vec::new();
        }
        let is_meant = |own: SymbolId| symbols.iter().any(|&id| names.are_same(id, own));
        self.tokens().into_iter().filter(|token| token.symbol.is_some_and(is_meant)).collect()
    }

    /// A quick test that spares reading most scenarios. An escape could spell any name.
    fn may_name(self, name: &str) -> bool {
        self.text().contains(name) || self.text().contains('\\')
    }
}
