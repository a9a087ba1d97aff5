//! Mends the tokens of a half-typed file, so that the same tree builder can read them as reads a sound one.
//!
//! Brackets are paired first. Then commas and colons are put in, and what fits nowhere is left out. A value that is
//! missing or can't be read becomes the empty word, which the checker refuses like any other wrong word.

mod brackets;
mod literals;

pub(super) use self::brackets::balance;
pub(super) use self::literals::open_string_length;
use super::scan::{Scanned, Token, TokenKind};
use crate::base::{CURSOR, Span};

/// Tokens with no slip in them, and a text for ron that has the same values in the same order.
pub(super) fn mend(text: &str, scanned: &Scanned) -> Scanned {
    let mut tokens = balance(text, &scanned.tokens).tokens;
    let out =
        Scanned { tokens: Vec::with_capacity(tokens.len()), plain: String::with_capacity(text.len()), is_mended: true };
    let (Some(&first), Some(&last)) = (tokens.first(), tokens.last()) else { return out };
    if !brackets::starts_with_bracket(&tokens) {
        tokens.insert(0, Token { kind: TokenKind::Open(')'), span: Span { end: first.span.start, ..first.span } });
        tokens.push(Token { kind: TokenKind::Close(')'), span: last.span.at_end() });
    }
    let mut mender = Mender { text, plain: &scanned.plain, tokens: &tokens, at: 0, out };
    mender.value();
    mender.out
}

struct Mender<'a> {
    text: &'a str,
    plain: &'a str,
    /// Their brackets pair up.
    tokens: &'a [Token],
    at: usize,
    out: Scanned,
}

impl<'a> Mender<'a> {
    fn kind_ahead(&self, ahead: usize) -> Option<TokenKind> {
        self.tokens.get(self.at + ahead).map(|token| token.kind)
    }

    fn written(&self) -> &'a str {
        &self.text[self.tokens[self.at].span.range()]
    }

    fn is_at_name(&self) -> bool {
        matches!(self.kind_ahead(0), Some(TokenKind::Text | TokenKind::Word | TokenKind::Number))
            && self.kind_ahead(1) == Some(TokenKind::Colon)
    }

    fn is_at_value(&self) -> bool {
        matches!(self.kind_ahead(0), Some(TokenKind::Text | TokenKind::Word | TokenKind::Number | TokenKind::Open(_)))
            && !self.is_at_name()
    }

    fn starts_line(&self) -> bool {
        let gap = self.tokens[self.at - 1].span.end as usize..self.tokens[self.at].span.start as usize;
        self.text.get(gap).is_some_and(|gap| gap.contains('\n'))
    }

    fn emit(&mut self, kind: TokenKind, span: Span, for_ron: &str) {
        self.out.tokens.push(Token { kind, span });
        self.out.plain += for_ron;
    }

    /// Passes on the next token. The builder takes words and the kinds of bracket from the tokens, and not from ron.
    fn keep(&mut self, for_ron: &str) {
        let Token { kind, span } = self.tokens[self.at];
        self.emit(kind, span, for_ron);
        self.at += 1;
    }

    fn empty_word(&mut self) {
        self.emit(TokenKind::Word, self.tokens[self.at - 1].span.at_end(), "w");
    }

    /// Leaves out one token, or a bracket with all that it holds.
    fn skip(&mut self) {
        let mut depth = 0_usize;
        loop {
            match self.kind_ahead(0) {
                Some(TokenKind::Open(_)) => depth += 1,
                Some(TokenKind::Close(_)) => depth -= 1,
                _ => {}
            }
            self.at += 1;
            if depth == 0 {
                return;
            }
        }
    }

    fn value(&mut self) {
        match (self.kind_ahead(0), self.kind_ahead(1)) {
            _ if !self.is_at_value() => self.empty_word(),
            (Some(TokenKind::Word), Some(TokenKind::Open(')'))) => {
                self.keep("");
                self.group(true);
            }
            (Some(TokenKind::Open(_)), _) => self.group(false),
            _ => self.literal(),
        }
    }

    fn literal(&mut self) {
        let Token { kind, span } = self.tokens[self.at];
        if let Some(for_ron) = literals::readable(kind, &self.plain[span.range()]) {
            self.keep(&for_ron);
        } else {
            self.at += 1;
            self.empty_word();
        }
    }

    fn group(&mut self, is_call: bool) {
        let has_names = self.has_names(is_call);
        self.keep(if has_names { "{" } else { "[" });
        while !matches!(self.kind_ahead(0), Some(TokenKind::Close(_)) | None) {
            if has_names && self.starts_entry() {
                self.entry();
            } else if !has_names && self.is_at_value() && self.tokens[self.at - 1].kind != TokenKind::Stray {
                self.value();
            } else {
                self.skip();
                continue;
            }
            self.emit(TokenKind::Comma, self.tokens[self.at - 1].span.at_end(), ",");
        }
        self.keep(if has_names { "}" } else { "]" });
    }

    /// Whether the bracket that opens here holds names with values.
    fn has_names(&self, is_call: bool) -> bool {
        match (self.kind_ahead(0), self.kind_ahead(1), self.kind_ahead(2)) {
            (Some(TokenKind::Open(']')), ..) => false,
            (Some(TokenKind::Open('}')), ..) | (.., Some(TokenKind::Colon)) => true,
            (_, Some(TokenKind::Word), _) => {
                // The words that are values start in upper case, so any other is a field without its colon.
                let word = &self.text[self.tokens[self.at + 1].span.range()];
                let is_value = word.starts_with(char::is_uppercase) || word.parse::<bool>().is_ok();
                let precedes_name = [3, 4].iter().any(|&ahead| self.kind_ahead(ahead) == Some(TokenKind::Colon))
                    && !matches!(self.kind_ahead(2), Some(TokenKind::Close(_) | TokenKind::Open(_)))
                    && !matches!(self.kind_ahead(3), Some(TokenKind::Close(_)));
                precedes_name || !is_call && !is_value
            }
            _ => false,
        }
    }

    /// Words that follow a value on its line are more likely the rest of a formula without quotes than a new name.
    fn starts_entry(&self) -> bool {
        let follows_separator = matches!(self.tokens[self.at - 1].kind, TokenKind::Comma | TokenKind::Open(_));
        self.is_at_name()
            || matches!(self.kind_ahead(0), Some(TokenKind::Text | TokenKind::Word))
                && (follows_separator || self.starts_line() || self.written() == CURSOR)
    }

    fn entry(&mut self) {
        let has_colon = self.is_at_name();
        self.literal();
        self.emit(TokenKind::Colon, self.tokens[self.at - 1].span.at_end(), ":");
        self.at += usize::from(has_colon);
        if has_colon || !self.starts_line() { self.value() } else { self.empty_word() }
    }
}
