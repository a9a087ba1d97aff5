//! From the text of an expression to its tree. Names mean nothing yet.

mod grammar;
mod lex;
pub(crate) mod parts;
mod recovery;

use self::grammar::Parser;
use self::lex::{Class, Parsed};
use super::Text;
use crate::base::diagnostic::Report;
use crate::base::limits::MAX_EXPRESSION_BYTES;
use crate::base::{Binary, Span};

pub(crate) const KEYWORDS: [&str; 11] =
    ["and", "or", "not", "if", "then", "else", "true", "false", "for", "in", "where"];

#[derive(Debug)]
pub(crate) struct Ast<'t> {
    pub form: Form<'t>,
    /// As written, with any brackets around it.
    pub text: &'t str,
    pub span: Span,
    /// No less than the depth of the expression that it compiles to.
    depth: usize,
}

#[derive(Debug)]
pub(crate) enum Form<'t> {
    Number(f64),
    Truth(bool),
    Name(&'t str),
    /// `owner.name`.
    Member(Box<Ast<'t>>, Word<'t>),
    Call(Word<'t>, Vec<Ast<'t>>),
    /// `function(value for header)` or `function(header)`.
    Loop(Word<'t>, Option<Box<Ast<'t>>>, Box<Header<'t>>),
    Negate(Box<Ast<'t>>),
    Not(Box<Ast<'t>>),
    Infix(Infix, Box<[Ast<'t>; 2]>),
    If(Box<[Ast<'t>; 3]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Infix {
    Or,
    And,
    Compare(Binary),
    Arithmetic(Binary),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Word<'t> {
    pub text: &'t str,
    pub span: Span,
}

/// `a, b in source where filter`. A bare source has no variables.
#[derive(Debug)]
pub(crate) struct Header<'t> {
    pub variables: Vec<Word<'t>>,
    pub source: Ast<'t>,
    pub filter: Option<Ast<'t>>,
}

impl<'t> Ast<'t> {
    /// The name that this is, if it is nothing more.
    pub fn word(&self) -> Option<Word<'t>> {
        match self.form {
            Form::Name(text) => Some(Word { text, span: self.span }),
            _ => None,
        }
    }
}

impl<'t> Header<'t> {
    /// The source, and the filter if there is one.
    pub fn parts_mut(&mut self) -> impl Iterator<Item = &mut Ast<'t>> {
        [&mut self.source].into_iter().chain(&mut self.filter)
    }
}

impl<'t> From<&'t Text> for Word<'t> {
    fn from(text: &'t Text) -> Self {
        Self { text, span: text.span }
    }
}

pub(crate) fn parse<'t>(text: &'t Text, report: &mut Report) -> Option<Ast<'t>> {
    whole(text, report, Parser::expression)
}

pub(crate) fn header<'t>(text: &'t Text, report: &mut Report) -> Option<Header<'t>> {
    whole(text, report, Parser::header)
}

/// The names that don't follow a dot, each with whether it is called. Text that can't be read has none.
pub(crate) fn bare_names(text: &str) -> Vec<(&str, bool)> {
    let tokens = Some(text).filter(|text| text.len() <= MAX_EXPRESSION_BYTES).and_then(|text| lex::tokens(text).ok());
    let tokens = tokens.unwrap_or_default();
    let is_bare = |at: &usize| tokens[*at].class == Class::Name && (*at == 0 || !tokens[at - 1].is("."));
    (0..tokens.len()).filter(is_bare).map(|at| (tokens[at].text, tokens[at + 1].is("("))).collect()
}

/// Where the numbers, keywords and signs stand. Text that can't be read has none.
pub(crate) fn fixed_tokens(text: &str) -> Vec<std::ops::Range<usize>> {
    let tokens = Some(text).filter(|text| text.len() <= MAX_EXPRESSION_BYTES).and_then(|text| lex::tokens(text).ok());
    let is_fixed = |token: &lex::Token| matches!(token.class, Class::Number(_) | Class::Fixed);
    tokens.unwrap_or_default().into_iter().filter(is_fixed).map(|token| token.range()).collect()
}

/// Each number that is written in a formula, without any minus sign. Text that can't be read has none.
pub fn number_literals(text: &str) -> Vec<(std::ops::Range<usize>, f64)> {
    let tokens = lex::tokens(text).unwrap_or_default();
    tokens
        .iter()
        .filter_map(|it| if let Class::Number(value) = it.class { Some((it.range(), value)) } else { None })
        .collect()
}

fn whole<'t, T>(text: &'t Text, report: &mut Report, read: fn(&mut Parser<'t>) -> Parsed<T>) -> Option<T> {
    if text.len() > MAX_EXPRESSION_BYTES {
        let message = format!("this expression is too long: the limit is {MAX_EXPRESSION_BYTES} bytes");
        report.error(text.span_of(0..text.ceil_char_boundary(1)), message).help("split it into terms or stats");
        return None;
    }
    let parsed = lex::tokens(text).and_then(|tokens| Parser::new(text, tokens).whole(read).0);
    let mistake = match parsed {
        Ok(found) => return Some(found),
        Err(mistake) => *mistake,
    };
    let error = report.error(text.span_of(mistake.range), mistake.message);
    if !mistake.help.is_empty() {
        error.help(mistake.help);
    }
    for (range, new) in mistake.fixes {
        error.respell_in(text.span_of(range.clone()), &text[range], &new);
    }
    if report.is_recovering() { recovery::parse_mended(text, read, report) } else { None }
}
