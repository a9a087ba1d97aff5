//! Tells an editor what each name was resolved to. Without [`Notes`] each of these returns at once.

use super::constants::constant_value;
use super::context::Variable;
use super::{Context, LoadTotals, Resolver};
use crate::base::diagnostic::Report;
use crate::check::names::{Symbol, SymbolTable};
use crate::check::notes::{Binding, Meaning, Notes, note};
use crate::ir::{Definitions, Expr, Section, Type};
use crate::syntax::Text;
use crate::syntax::expression::Word;

impl Context {
    /// What a name in scope means. One that no text brought in, such as `self`, is built in.
    pub(crate) fn meaning(&self, binding: Binding, name: &str) -> Meaning {
        let bound = self.bindings.get(&(binding, name.to_owned()));
        bound.map_or(Meaning::BuiltIn("name"), |span| Meaning::Local(binding, *span))
    }
}

impl Resolver<'_> {
    /// Looks up a name that must be of one of `kinds`, which share a namespace.
    pub(crate) fn find(&mut self, name: Word, kinds: &[Section]) -> Option<Symbol> {
        let symbol = self.names.find(name, kinds, self.report)?;
        self.note(name, Meaning::Definition(symbol.kind));
        Some(symbol)
    }

    pub(super) fn note(&mut self, name: Word, meaning: Meaning) {
        note(self.notes, name, || meaning);
    }

    /// Notes a name that is being brought into scope.
    pub(crate) fn note_binding(&mut self, name: Word, binding: Binding) {
        if self.notes.is_some() {
            self.context.bindings.insert((binding, name.text.to_owned()), name.span);
            self.note_local(name, binding);
        }
    }

    /// Notes a use of a name that is in scope.
    pub(crate) fn note_local(&mut self, name: Word, binding: Binding) {
        note(self.notes, name, || self.context.meaning(binding, name.text));
    }

    pub(super) fn note_formula(&mut self, text: &Text) {
        if let Some(notes) = self.notes {
            notes.formulas.insert(text.span);
        }
    }

    /// Notes what a text comes to, if it is a number that is known at load.
    pub(super) fn note_value(&mut self, text: &Text, expr: Option<&Expr>) {
        let Some(notes) = self.notes else { return };
        let value = expr.filter(|expr| expr.ty == Type::Number).and_then(|expr| constant_value(expr, self.defs));
        let known = notes.constants.entry(text.span).or_insert(value);
        *known = value.filter(|_| *known == value);
    }
}

/// What the names mean in a formula that stands outside the rules. It sees `self`, `other` and `bond`.
pub(crate) fn note_loose_formula(defs: &Definitions, names: &SymbolTable, text: &Text, want: Option<Type>) -> Notes {
    let characters = ["self", "other"].map(|name| Variable { name: name.to_owned(), ty: None });
    let context = Context { characters: characters.into(), has_bond: true, is_incomplete: true, ..Context::default() };
    let mut notes = Some(Notes::default());
    let report = &mut Report::recovering();
    Resolver { defs, names, report, totals: &mut LoadTotals::default(), notes: &mut notes, context }.text(text, want);
    notes.unwrap_or_default()
}
