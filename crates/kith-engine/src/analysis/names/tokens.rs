//! The names, numbers and operators of a file or of a scenario's formula, for colouring them and for finding one.

use super::symbol::Symbols;
use super::written::narrow;
use super::{Names, Role, SymbolId, SymbolKind, whole_file};
use crate::base::{Scope, Sources, Span};
use crate::check::{Meaning, note_loose_formula};
use crate::ir::{Type, find};
use crate::syntax::Text;
use crate::syntax::expression::fixed_tokens;

/// A name, or a number or an operator in a formula.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    /// Where it stands.
    pub span: Span,
    /// What sort of thing it is.
    pub class: TokenClass,
    /// What a name stands for. The variable of a loop in a scenario has no symbol.
    pub symbol: Option<SymbolId>,
    /// Whether the name is defined here.
    pub is_definition: bool,
}

/// The sorts of [`Token`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenClass {
    /// A name or a keyword.
    Name(SymbolKind),
    /// A number.
    Number,
    /// An operator, a bracket, a comma or a dot.
    Operator,
}

/// What a formula outside the rules is for. That tells the category of an option in it.
#[derive(Clone, Copy, Debug)]
pub enum Expected<'a> {
    /// A number or a condition.
    Anything,
    /// A value for the attribute of this name.
    Attribute(&'a str),
    /// A value for a parameter, after the name of its event.
    Parameter(&'a str, &'a str),
}

impl Names {
    /// The tokens of a file, in order.
    pub fn tokens(&self, file: u32) -> Vec<Token> {
        let names = self.within(whole_file(file)).iter();
        let names =
            names.map(|it| Token { is_definition: it.role == Role::Definition, ..self.token(it.span, it.symbol) });
        let literals = self.literals.range(Span::new(file, 0..0)..).take_while(|(span, _)| span.file == file);
        let literals = literals.map(|(&span, &class)| Token { span, class, symbol: None, is_definition: false });
        in_order(names.chain(literals).collect())
    }

    /// The token for a use of a symbol.
    pub fn token(&self, span: Span, symbol: SymbolId) -> Token {
        Token { span, class: TokenClass::Name(self.symbol(symbol).kind), symbol: Some(symbol), is_definition: false }
    }

    /// The tokens of a formula in a scenario, in order. It may speak of `self`, `other` and `bond`.
    pub fn formula_tokens(&self, text: &Text, expected: Expected) -> Vec<Token> {
        let want = self.type_of(expected).filter(|ty| matches!(ty, Type::Category(_)));
        let notes = note_loose_formula(&self.definitions, &self.table, text, want);
        let names = notes.names.iter().filter_map(|(noted, name, meaning)| {
            let span = narrow(text, *noted, name, &Sources::default())?;
            let Meaning::Local(binding, bound) = meaning else {
                return Some(self.token(span, self.symbols.meant(meaning, name)?));
            };
            let class = TokenClass::Name(SymbolKind::of_local(*binding));
            Some(Token { span, class, symbol: None, is_definition: bound == noted })
        });
        let fixed = fixed_parts(text, &self.symbols).into_iter();
        let fixed = fixed.map(|(span, class, symbol)| Token { span, class, symbol, is_definition: false });
        in_order(names.chain(fixed).collect())
    }

    fn type_of(&self, expected: Expected) -> Option<Type> {
        let definitions = &self.definitions;
        match expected {
            Expected::Anything => None,
            Expected::Attribute(name) => [Scope::Character, Scope::Bond, Scope::World].into_iter().find_map(|scope| {
                let attributes = definitions.attributes(scope);
                Some(attributes[find(attributes, name)?].def.ty)
            }),
            Expected::Parameter(event, name) => {
                let parameters = &definitions.events[find(&definitions.events, event)?].def.parameters;
                Some(parameters[find(parameters, name)?].def.ty)
            }
        }
    }
}

fn in_order(mut tokens: Vec<Token>) -> Vec<Token> {
    tokens.sort_by_key(|token| token.span);
    tokens.dedup_by_key(|token| token.span);
    tokens
}

/// The numbers, operators and keywords of a formula. A keyword comes with its symbol.
pub(super) fn fixed_parts(text: &Text, symbols: &Symbols) -> Vec<(Span, TokenClass, Option<SymbolId>)> {
    let part = |range: std::ops::Range<usize>| {
        let written = &text[range.clone()];
        let keyword = symbols.built_in("keyword", written);
        let class = match keyword {
            Some(keyword) => TokenClass::Name(symbols.get(keyword).kind),
            None if written.contains(|c: char| c.is_ascii_digit()) => TokenClass::Number,
            None => TokenClass::Operator,
        };
        (text.span_of(range), class, keyword)
    };
    fixed_tokens(text).into_iter().map(part).collect()
}
