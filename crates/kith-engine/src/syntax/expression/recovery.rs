//! Mends the tokens of a half-typed expression until the grammar takes them.
//!
//! At each mistake it puts in the first token that the grammar accepts there, or else leaves one out. What is missing
//! becomes the empty name, which the checker refuses like any other unknown one.

use super::grammar::Parser;
use super::lex::{Class, Parsed, Token, token_from};
use super::{Ast, Form, KEYWORDS};
use crate::base::diagnostic::Report;
use crate::base::{CURSOR, CompletionKind, Offer};
use crate::syntax::Text;

/// Each repair reads the expression again, a few times over.
const MAX_REPAIRS: usize = 24;

pub(super) fn parse_mended<'t, T>(
    text: &'t Text,
    read: fn(&mut Parser<'t>) -> Parsed<T>,
    report: &mut Report,
) -> Option<T> {
    let mut tokens = readable_tokens(text);
    for _ in 0..MAX_REPAIRS {
        let at = match Parser::new(text, tokens.clone()).whole(read) {
            (Ok(found), _) => return Some(found),
            (Err(_), at) => at.min(tokens.len() - 1),
        };
        let next = tokens[at];
        let with = |word: &'static str| {
            let class = if word.is_empty() { Class::Name } else { Class::Fixed };
            let mut tried = tokens.clone();
            tried.insert(at, Token { class, text: word, start: next.start, end: next.start });
            (Parser::new(text, tried.clone()).whole(read).1 > at).then_some(tried)
        };
        if next.text == CURSOR {
            let keywords = KEYWORDS.into_iter().filter(|keyword| with(keyword).is_some());
            report.offer(CURSOR, || keywords.map(|keyword| Offer::word(keyword, CompletionKind::Keyword, "keyword")));
            return None;
        }
        let is_operand = matches!(next.class, Class::Name | Class::Number(_));
        if is_operand && tokens[..at].last().is_some_and(|last| last.text == CURSOR) {
            // What is being typed isn't joined to the rest yet.
            tokens.drain(at..tokens.len() - 1);
            continue;
        }
        let ends_part = next.class == Class::End || ["then", "else"].iter().any(|word| next.is(word));
        let repairs = [("", true), ("then", true), ("else", true), ("and", is_operand), (")", ends_part), ("in", true)];
        match repairs.into_iter().filter(|(_, may_fit)| *may_fit).find_map(|(word, _)| with(word)) {
            Some(mended) => tokens = mended,
            None if next.class == Class::End => return None,
            None => _ = tokens.remove(at),
        }
    }
    None
}

/// The tokens of `text`, without the characters that make none. A sign from another language counts as what was meant.
fn readable_tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut at = 0;
    while tokens.last().is_none_or(|last| last.class != Class::End) {
        match token_from(text, at) {
            Ok(token) => {
                at = token.end;
                tokens.push(token);
            }
            Err(mistake) => {
                at = mistake.range.end;
                let meant = mistake.fixes.first().map_or("", |(_, new)| new.trim());
                let sign = ["==", "!=", "and", "or", "not"].into_iter().find(|sign| *sign == meant);
                tokens.extend(sign.map(|text| Token {
                    class: Class::Fixed,
                    text,
                    start: mistake.range.start,
                    end: at,
                }));
            }
        }
    }
    tokens
}

impl Ast<'_> {
    /// Gives each call in it the values that it still lacks, as empty names. `count` is told the function and how many
    /// values it has, and says how many it should have.
    pub(crate) fn fill_out_calls(&mut self, count: &impl Fn(&str, usize) -> usize) {
        let span = self.span.at_end();
        let parts: Vec<&mut Self> = match &mut self.form {
            Form::Number(_) | Form::Truth(_) | Form::Name(_) => Vec::new(),
            Form::Member(one, _) | Form::Negate(one) | Form::Not(one) => vec![one],
            Form::Infix(_, two) => two.iter_mut().collect(),
            Form::If(three) => three.iter_mut().collect(),
            Form::Loop(_, value, header) => header.parts_mut().chain(value.as_deref_mut()).collect(),
            Form::Call(name, arguments) => {
                let count = count(name.text, arguments.len()).max(arguments.len());
                arguments.resize_with(count, || Ast { form: Form::Name(""), text: "", span, depth: 1 });
                arguments.iter_mut().collect()
            }
        };
        parts.into_iter().for_each(|part| part.fill_out_calls(count));
    }
}
