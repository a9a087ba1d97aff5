//! Gives the names in expressions and effects their meaning, and checks their types.
//!
//! A method returns `None` only where there is an error to report, there or at the definition that it needed. It checks
//! all of its parts first, so that one load finds every independent mistake.

mod calls;
mod constants;
mod context;
mod decimal_comma;
mod effects;
mod firing;
mod formulas;
mod hints;
mod members;
mod noting;
mod offers;
mod operators;
mod options;
mod sources;
mod variables;
mod writes;

use std::collections::BTreeSet;

pub(super) use self::constants::placeholder;
pub(super) use self::context::{Context, Setting};
pub(super) use self::hints::holder;
pub(crate) use self::noting::note_loose_formula;
use super::names::{Symbol, SymbolTable};
use super::notes::Notes;
use crate::base::diagnostic::Report;
use crate::base::limits::MAX_COMPILED_SIZE;
use crate::base::{Span, maths};
use crate::ir::{Definitions, Dice, Expr, Op, Section, Type};
use crate::syntax::expression::{self, Ast};
use crate::syntax::{Node, NodeKind, Text};

/// What is counted across a whole load.
#[derive(Default)]
pub(super) struct LoadTotals {
    /// The values, bands and tables that something reads, and the definitions that another is like.
    pub read: BTreeSet<Symbol>,
    size: usize,
}

impl LoadTotals {
    /// Counts `pieces` toward the size of the compiled rules. `None` once that is past the limit.
    pub fn spend(&mut self, pieces: usize, span: Span, report: &mut Report) -> Option<()> {
        let fitted = self.size <= MAX_COMPILED_SIZE;
        self.size = self.size.saturating_add(pieces);
        if fitted && self.size > MAX_COMPILED_SIZE {
            report
                .error(span, format!("the rules are too large: the limit is {MAX_COMPILED_SIZE} pieces in all"))
                .label("the limit was passed here")
                .help("a template, and each rule on it, counts again for every event that is like it");
        }
        (self.size <= MAX_COMPILED_SIZE).then_some(())
    }
}

pub(super) struct Resolver<'a> {
    pub defs: &'a Definitions,
    pub names: &'a SymbolTable,
    pub report: &'a mut Report,
    pub totals: &'a mut LoadTotals,
    pub notes: &'a mut Option<Notes>,
    pub context: Context,
}

impl Resolver<'_> {
    /// Reads a field that holds an expression, a plain number or a plain truth. It must be of the type `want`, if any.
    pub fn expr(&mut self, node: &Node, want: Option<Type>) -> Option<Expr> {
        match (&node.kind, want) {
            (NodeKind::Text(text), _) => self.text(text, want),
            (NodeKind::Word(word), _) if self.report.is_cursor(word) => {
                if want == Some(Type::Truth) {
                    node.bool(self.report);
                }
                self.text(word, want)
            }
            (NodeKind::Number(number), Some(Type::Number) | None) => Some(Expr::number(Op::Number(*number), node.span)),
            (NodeKind::Bool(truth), Some(Type::Truth) | None) => {
                Some(Expr::truth(Op::Number(maths::number(*truth)), node.span))
            }
            _ => {
                let wanted = match want {
                    Some(Type::Number) | None => "a number or an expression".to_owned(),
                    Some(ty) => self.a_type(ty),
                };
                let error = node.mismatch(&wanted, self.report);
                match &node.kind {
                    _ if matches!(want, Some(Type::Category(_))) => error.help("write the option's name, in quotes"),
                    NodeKind::Word(word) => error
                        .help(format!("an expression stands in quotes: \"{word}\""))
                        .respell(word, &format!("\"{word}\"")),
                    NodeKind::Number(_) => error.help("write `true`, `false` or a comparison in quotes"),
                    NodeKind::Bool(_) => error,
                    _ => error.help("an expression stands in quotes, as in \"2 * 3\""),
                };
                None
            }
        }
    }

    pub fn text(&mut self, text: &Text, want: Option<Type>) -> Option<Expr> {
        let ast = self.parse(text)?;
        let expr = self.typed(&ast, want);
        self.note_value(text, expr.as_ref());
        debug_assert!(expr.is_some() || self.may_drop(), "an expression was dropped in silence");
        expr
    }

    /// Whether these rules, or this part of them, will never run.
    fn may_drop(&self) -> bool {
        self.report.has_errors() || self.context.is_incomplete || !self.names.unusable.is_empty()
    }

    fn parse<'t>(&mut self, text: &'t Text) -> Option<Ast<'t>> {
        self.spend(text.len() / 16, text.span)?;
        self.note_formula(text);
        let mut ast = expression::parse(text, self.report)?;
        self.fill_out(&mut ast);
        Some(ast)
    }

    pub fn spend(&mut self, pieces: usize, span: Span) -> Option<()> {
        self.totals.spend(pieces, span, self.report)
    }

    /// Reads the name of a definition, in quotes.
    pub fn named(&mut self, node: &Node, kinds: &[Section]) -> Option<Symbol> {
        let name = node.text(self.report)?;
        self.find(name.into(), kinds)
    }

    /// Reads a field that may be left out. The outer `None` is an error.
    pub fn optional<'n, T>(
        &mut self,
        node: Option<&'n Node>,
        read: impl FnOnce(&mut Self, &'n Node) -> Option<T>,
    ) -> Option<Option<T>> {
        node.map_or(Some(None), |node| read(self, node).map(Some))
    }

    /// Reads every item, even after one has failed.
    pub fn each<I, T>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        mut read: impl FnMut(&mut Self, I) -> Option<T>,
    ) -> Option<Vec<T>> {
        let results: Vec<Option<T>> = items.into_iter().map(|item| read(self, item)).collect();
        results.into_iter().collect()
    }

    /// The next roll of the rule or event.
    fn dice(&mut self, span: Span) -> Option<Dice> {
        let Some(rolls) = &mut self.context.rolls else {
            self.report
                .error(span, format!("dice can't be rolled in {}", self.context.place))
                .label("this must give the same answer each time it is read")
                .help("roll in the effects of a rule or event, and store the result in an attribute");
            return None;
        };
        *rolls += 1;
        Some(Dice { roll: *rolls, characters: self.context.characters.len() as u8 })
    }
}
