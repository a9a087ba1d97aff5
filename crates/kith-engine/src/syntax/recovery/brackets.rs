//! Guesses where the brackets that are missing belong, and which of the others are one too many.
//!
//! A bracket is closed early only while the file lacks one of its kind. The signs are the indentation, a name that
//! can't stand in it, and the closing bracket of one around it.

use crate::base::Span;
use crate::base::limits::MAX_NESTING;
use crate::syntax::scan::{Token, TokenKind};

/// Tokens whose brackets pair up.
pub(in crate::syntax) struct Balanced {
    /// A bracket that was put in has an empty span.
    pub tokens: Vec<Token>,
    /// The changes to the text that give those tokens.
    pub edits: Vec<(Span, String)>,
}

struct OpenBracket {
    closer: char,
    /// The indentation of its line.
    indent: usize,
    /// The kind of token that names its values, if they have names.
    names: Option<TokenKind>,
}

struct Balancer {
    open: Vec<OpenBracket>,
    /// For `)`, `]` and `}`, how many the rest of the file lacks. A surplus is below 0.
    missing: [isize; 3],
    out: Balanced,
}

fn index(closer: char) -> usize {
    ")]}".find(closer).unwrap_or_default()
}

/// Whether the tokens start as a file does, with a bracket or the name before one.
pub(super) fn starts_with_bracket(tokens: &[Token]) -> bool {
    let kind = |at: usize| tokens.get(at).map(|token| token.kind);
    matches!((kind(0), kind(1)), (Some(TokenKind::Open(_)), _) | (Some(TokenKind::Word), Some(TokenKind::Open(')'))))
}

pub(in crate::syntax) fn balance(text: &str, tokens: &[Token]) -> Balanced {
    let out = Balanced { tokens: Vec::with_capacity(tokens.len()), edits: Vec::new() };
    let mut balancer = Balancer { open: Vec::new(), missing: [0; 3], out };
    for token in tokens {
        match token.kind {
            TokenKind::Open(closer) => balancer.missing[index(closer)] += 1,
            TokenKind::Close(closer) => balancer.missing[index(closer)] -= 1,
            _ => {}
        }
    }
    // The file's own brackets stay open to its end.
    let outermost = usize::from(starts_with_bracket(tokens));
    let mut indent = 0;
    let mut end = 0;
    for (at, &token) in tokens.iter().enumerate() {
        let new_line = text[end..token.span.start as usize].rsplit_once('\n').map(|(_, line)| indentation(line));
        end = token.span.end as usize;
        indent = new_line.unwrap_or(indent);
        let name = name_at(tokens, at);
        let is_closer = matches!(token.kind, TokenKind::Close(_));
        let has_ended = |open: &OpenBracket| {
            let is_outdented = open.indent > 0 && open.indent >= indent + usize::from(is_closer);
            new_line.is_some() && is_outdented || name.is_some() && name != open.names
        };
        while balancer.open.len() > outermost
            && balancer.open.last().is_some_and(|open| balancer.lacks(open) && has_ended(open))
        {
            balancer.close_early();
        }
        match token.kind {
            TokenKind::Open(_) if balancer.open.len() == MAX_NESTING => break,
            TokenKind::Open(closer) => {
                balancer.open.push(OpenBracket { closer, indent, names: names_in(closer, tokens, at + 1) });
                balancer.out.tokens.push(token);
            }
            TokenKind::Close(found) => {
                let is_last = tokens[at + 1..].iter().take(2).all(|next| next.kind == TokenKind::Comma);
                balancer.close(found, token.span, if is_last { 0 } else { outermost });
            }
            _ => balancer.out.tokens.push(token),
        }
    }
    while balancer.open.len() > outermost {
        balancer.close_early();
    }
    if let Some((open, last)) = balancer.open.pop().zip(tokens.last()) {
        let span = Span::new(last.span.file, text.len()..text.len());
        let has_lines = text.trim_end().contains('\n') && !text.ends_with('\n');
        let ends_in_comment = !text.ends_with('\n') && end < text.trim_end().len();
        let line_end = if has_lines || ends_in_comment { "\n" } else { "" };
        balancer.out.edits.push((span, format!("{line_end}{}", open.closer)));
        balancer.out.tokens.push(Token { kind: TokenKind::Close(open.closer), span });
    }
    balancer.out.edits.sort_by_key(|(span, _)| *span);
    balancer.out
}

/// The width of the white space that `line` starts with.
pub(super) fn indentation(line: &str) -> usize {
    line.chars().take_while(|c| matches!(c, ' ' | '\t')).map(|c| if c == '\t' { 4 } else { 1 }).sum()
}

/// The kind of the token at `at`, if a colon follows it.
fn name_at(tokens: &[Token], at: usize) -> Option<TokenKind> {
    let kind = tokens.get(at)?.kind;
    (matches!(kind, TokenKind::Text | TokenKind::Word) && tokens.get(at + 1)?.kind == TokenKind::Colon).then_some(kind)
}

/// The kind of token that names the values in a bracket, going by the first token within it.
fn names_in(closer: char, tokens: &[Token], first: usize) -> Option<TokenKind> {
    let is_call = tokens.get(first + 1).is_some_and(|next| next.kind == TokenKind::Open(')'));
    match closer {
        '}' => name_at(tokens, first).or(Some(TokenKind::Text)),
        ')' => Some(tokens.get(first)?.kind).filter(|kind| *kind == TokenKind::Word && !is_call),
        _ => None,
    }
}

impl Balancer {
    fn lacks(&self, open: &OpenBracket) -> bool {
        self.missing[index(open.closer)] > 0
    }

    /// Closes the innermost bracket after the last token, or before it if that is a comma.
    fn close_early(&mut self) {
        let Some(OpenBracket { closer, .. }) = self.open.pop() else { return };
        self.missing[index(closer)] -= 1;
        let Balanced { tokens, edits } = &mut self.out;
        let at = tokens.len() - usize::from(tokens.last().is_some_and(|last| last.kind == TokenKind::Comma));
        let span = tokens[at - 1].span.at_end();
        tokens.insert(at, Token { kind: TokenKind::Close(closer), span });
        match edits.last_mut() {
            Some((last, closers)) if *last == span => closers.push(closer),
            _ => edits.push((span, closer.into())),
        }
    }

    /// Takes the closing bracket `found`, which may close any but the first `kept` of those that are open.
    fn close(&mut self, found: char, span: Span, kept: usize) {
        let candidates = &self.open[kept.min(self.open.len())..];
        let partner = candidates.iter().rposition(|open| open.closer == found);
        let is_surplus = self.missing[index(found)] < 0;
        let inner = partner.map(|partner| candidates.len() - 1 - partner).filter(|&inner| inner == 0 || !is_surplus);
        if let Some(inner) = inner {
            (0..inner).for_each(|_| self.close_early());
            self.open.pop();
            return self.out.tokens.push(Token { kind: TokenKind::Close(found), span });
        }
        let meant = candidates.last().filter(|open| self.lacks(open)).map(|open| open.closer);
        self.missing[index(found)] += 1;
        if let Some(meant) = meant {
            self.open.pop();
            self.missing[index(meant)] -= 1;
            self.out.tokens.push(Token { kind: TokenKind::Close(meant), span });
        }
        self.out.edits.push((span, meant.map(String::from).unwrap_or_default()));
    }
}
