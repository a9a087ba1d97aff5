//! The fixes for slips that reach beyond the token that is reported.

use super::Proofreader;
use crate::base::Span;
use crate::syntax::lexical::is_identifier;
use crate::syntax::scan::{Token, TokenKind};

impl<'a> Proofreader<'a> {
    /// The tokens from `start` on that stand directly in its brackets, with the closing one, each after its index.
    fn siblings(&self, start: usize) -> impl Iterator<Item = (usize, Token)> + use<'a> {
        let within = self.tokens.iter().copied().enumerate().skip(start).scan(0_isize, |depth, (at, token)| {
            let before = *depth;
            *depth += isize::from(matches!(token.kind, TokenKind::Open(_)));
            *depth -= isize::from(matches!(token.kind, TokenKind::Close(_)));
            (before >= 0).then_some((before == 0).then_some((at, token)))
        });
        within.flatten()
    }

    /// Gives the group whose first token is next other brackets, unless it is a call.
    pub(super) fn change_brackets(&self, [opener, closer]: [&'static str; 2]) -> Option<[(Span, &'static str); 2]> {
        let opening = self.tokens[self.at - 1];
        let is_call =
            opening.kind == TokenKind::Open(')') && self.at > 1 && self.tokens[self.at - 2].kind == TokenKind::Word;
        if is_call || !matches!(opening.kind, TokenKind::Open(_)) {
            return None;
        }
        let (_, closing) = self.siblings(self.at).last()?;
        Some([(opening.span, opener), (closing.span, closer)])
    }

    /// Takes the quotes off the rest of the group's names, if each can do without.
    pub(super) fn unquote_names(&self) -> Option<Vec<(Span, &'a str)>> {
        let is_name = |&(at, token): &(usize, Token)| {
            token.kind == TokenKind::Text && self.tokens.get(at + 1).is_some_and(|next| next.kind == TokenKind::Colon)
        };
        let unquoted = |(_, token): (usize, Token)| {
            Some((token.span, self.written(token.span).trim_matches('"'))).filter(|(_, name)| is_identifier(name))
        };
        self.siblings(self.at).filter(is_name).map(unquoted).collect()
    }

    /// Puts quotes round the value that is being read, as far as the next comma, if all that is one line without any.
    pub(super) fn quote_value(&self) -> Option<[(Span, &'static str); 2]> {
        let ends = |(_, token): &(usize, Token)| matches!(token.kind, TokenKind::Comma | TokenKind::Close(_));
        let (end, _) = self.siblings(self.value_start).find(ends)?;
        let value = self.span(self.value_start).to(self.span(end.checked_sub(1)?));
        let is_plain = end > self.value_start + 1 && !self.written(value).contains(['"', '\\', '\n', ':']);
        is_plain.then_some([(Span { end: value.start, ..value }, "\""), (value.at_end(), "\"")])
    }
}
