//! Finds the tokens of a file, and the slips that lie within one token.
//!
//! A mistyped token is reported and then taken for what it was meant to be, so that one slip is one error.

use std::ops::Range;

use super::lexical::{
    CURLY_QUOTES, after_header_end, after_header_start, character_length, comment_length, is_quote, is_space,
    line_length, radix_integer, raw_identifier_length, raw_string_closer, raw_string_length, skip_blank,
    starts_raw_string, string_length, without_suffix,
};
use super::recovery::open_string_length;
use crate::base::diagnostic::{DiagnosticBuilder, Report};
use crate::base::{CURSOR, Span, is_name_character, is_name_start};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    /// An opening bracket, with the bracket that closes it.
    Open(char),
    Close(char),
    Comma,
    Colon,
    Text,
    Number,
    Word,
    /// A character that has no place outside quotes.
    Stray,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

pub(super) struct Scanned {
    pub tokens: Vec<Token>,
    /// The text for ron, with the same offsets: odd spaces and minus signs are made plain, and headers, the types
    /// of numbers and the `b` of byte strings are blank.
    pub plain: String,
    /// Whether `recovery` made these. The text then has the same values, but not their offsets.
    pub is_mended: bool,
}

/// How often a recovering scan goes on past a string or comment that never ends. Each may cost a pass over the file.
const MAX_OPEN_ENDS: usize = 100;
const SAVE_AS_TEXT: &str = "write it in a text editor, and save it as plain text with the encoding UTF-8";
const MINUS_SIGNS: [char; 6] = ['−', '–', '—', '‐', '‑', '－'];

fn punctuation(c: char) -> Option<TokenKind> {
    Some(match c {
        '(' => TokenKind::Open(')'),
        '[' => TokenKind::Open(']'),
        '{' => TokenKind::Open('}'),
        ')' | ']' | '}' => TokenKind::Close(c),
        ',' => TokenKind::Comma,
        ':' => TokenKind::Colon,
        _ => return None,
    })
}

/// The tokens of `text`, or `None` after a slip that leaves the rest of the file in doubt.
pub(super) fn scan(text: &str, file: u32, report: &mut Report) -> Option<Scanned> {
    let mut scanner = Scanner {
        text,
        file,
        report,
        at: 0,
        out: Scanned { tokens: Vec::new(), plain: text.into(), is_mended: false },
    };
    let mut open_ends = 0;
    while let Some(c) = scanner.rest().chars().next().filter(|_| open_ends < MAX_OPEN_ENDS) {
        let start = scanner.at;
        let kind = match scanner.step(c) {
            Ok(kind) => kind,
            Err(GiveUp) if scanner.report.is_recovering() => {
                open_ends += 1;
                matches!(c, '"' | 'r' | 'b').then_some(TokenKind::Text)
            }
            Err(GiveUp) => return None,
        };
        scanner.out.tokens.extend(kind.map(|kind| Token { kind, span: Span::new(file, start..scanner.at) }));
    }
    Some(scanner.out)
}

/// Reading on would only give errors that aren't there.
pub(super) struct GiveUp;

struct Scanner<'a> {
    text: &'a str,
    file: u32,
    report: &'a mut Report,
    at: usize,
    out: Scanned,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn error(&mut self, range: Range<usize>, message: impl AsRef<str>) -> &mut DiagnosticBuilder {
        self.report.error(Span::new(self.file, range), message)
    }

    /// Passes over `length` bytes, and reports them.
    fn reject(&mut self, length: usize, message: impl AsRef<str>) -> &mut DiagnosticBuilder {
        self.at += length;
        self.error(self.at - length..self.at, message)
    }

    /// Passes over `length` bytes, which ron will see as spaces and then `with`.
    fn mend(&mut self, length: usize, with: &str) {
        self.out.plain.replace_range(self.at..self.at + length, &(" ".repeat(length - with.len()) + with));
        self.at += length;
    }

    /// Passes over one token, comment or space, which starts with `c`.
    fn step(&mut self, c: char) -> Result<Option<TokenKind>, GiveUp> {
        let rest = self.rest();
        if matches!(c, ' ' | '\n' | '\t') {
            self.at += 1;
        } else if is_space(c) {
            self.mend(c.len_utf8(), "");
        } else if let Some(length) = comment_length(rest) {
            self.at += rest[..length].find('\0').unwrap_or(length);
        } else if c == '\0' {
            self.reject(1, "this file holds binary data (a NUL byte), not plain text").help(SAVE_AS_TEXT);
            return Err(GiveUp);
        } else if rest.starts_with("{\\rtf") {
            self.reject(5, "this file is rich text (RTF), not plain text").help(SAVE_AS_TEXT);
            return Err(GiveUp);
        } else if rest.starts_with("/*") {
            self.reject(2, "this comment never ends").help("end it with `*/`, or start each line of it with `//`");
            return Err(GiveUp);
        } else if rest.starts_with("<<<<<<<") {
            self.reject(7, "this file has an unresolved merge conflict").help("keep one side, and delete the markers");
            return Err(GiveUp);
        } else if rest.starts_with("\x1b[") {
            self.reject(2, "this file holds a terminal's colour codes").help("copy the text again, without colours");
            return Err(GiveUp);
        } else if self.out.tokens.is_empty()
            && let Some(inside) = after_header_start(rest)
        {
            let Some(after) = after_header_end(inside) else {
                self.reject(rest.len() - inside.len(), "this header is never closed").help("end it with `]`");
                return Err(GiveUp);
            };
            // What RON's extensions allow is always allowed here, and what they demand is never demanded.
            self.mend(rest.len() - after.len(), "");
        } else if rest.starts_with("```") {
            self.reject(line_length(rest), "this line is Markdown, not part of the file").help("delete it").delete();
        } else if c == '#' || rest.starts_with("-- ") {
            let sign = Span::new(self.file, self.at..self.at + if c == '#' { 1 } else { 2 });
            self.reject(line_length(rest), "a comment starts with `//`")
                .help(format!("write `//` in place of `{c}`"))
                .fix("Start the comment with `//`", [(sign, "//")]);
        } else {
            return self.token(c).map(Some);
        }
        Ok(None)
    }

    fn token(&mut self, c: char) -> Result<TokenKind, GiveUp> {
        let rest = self.rest();
        let unsigned = rest.strip_prefix(['+', '-']).or_else(|| rest.strip_prefix(MINUS_SIGNS)).unwrap_or(rest);
        if let Some(kind) = punctuation(c) {
            self.at += 1;
            Ok(kind)
        } else if c == '"' {
            self.string()
        } else if starts_raw_string(rest) {
            self.raw_string()
        } else if c == 'b' && (rest[1..].starts_with('"') || starts_raw_string(&rest[1..])) {
            // A byte string is read as the text that it spells.
            self.mend(1, "");
            if self.rest().starts_with('"') { self.string() } else { self.raw_string() }
        } else if let Some(length) = character_length(rest) {
            self.at += length;
            Ok(TokenKind::Text)
        } else if let Some(length) = rest.strip_prefix('b').and_then(character_length) {
            self.at += 1 + length;
            Ok(TokenKind::Number)
        } else if let Some(length) = raw_identifier_length(rest) {
            self.at += length;
            Ok(TokenKind::Word)
        } else if matches!(c, '\'' | '`') || CURLY_QUOTES.contains(&c) {
            Ok(self.misquoted(c))
        } else if unsigned.strip_prefix('.').unwrap_or(unsigned).starts_with(|c: char| c.is_ascii_digit()) {
            Ok(self.number(rest.len() - unsigned.len()))
        } else if unsigned.starts_with(is_name_start) || unsigned.starts_with('∞') {
            Ok(self.word(c, rest.len() - unsigned.len()))
        } else {
            Ok(self.stray(c))
        }
    }

    /// A word, or the stray sign of `sign` bytes that stands before one.
    fn word(&mut self, c: char, sign: usize) -> TokenKind {
        let rest = &self.rest()[sign..];
        let word = &rest[..rest.find(|c| !is_name_character(c) && c != '∞').unwrap_or(rest.len())];
        // A zero-width joiner is part of a name only between two letters.
        let word = word.trim_end_matches(is_space);
        let endless = ["inf", "infinity", "nan", "∞", "inff32", "inff64", "nanf32", "nanf64"];
        let is_name = || skip_blank(&rest[word.len()..]).starts_with([':', '(']);
        if endless.iter().any(|name| word.eq_ignore_ascii_case(name)) && !is_name() {
            self.reject(sign + word.len(), format!("`{word}` is not a finite number")).help("write an ordinary number");
            return TokenKind::Number;
        }
        if sign > 0 {
            return self.stray(c);
        }
        if word == "Some" {
            // ron would take only one value in its brackets, but `unwrap_variant_newtypes` writes `Some(a: 1, b: 2)`.
            self.mend(word.len(), "Name");
        } else {
            self.at += word.len();
        }
        TokenKind::Word
    }

    fn stray(&mut self, c: char) -> TokenKind {
        let rest = self.rest();
        let (length, meant) = match c {
            '=' if rest.starts_with("=>") => (2, ':'),
            '=' if !rest.starts_with("==") && !self.text[..self.at].ends_with(['=', '<', '>', '!']) => (1, ':'),
            ';' | '、' => (c.len_utf8(), ','),
            // East Asian keyboards give these wide forms of ASCII.
            '\u{ff01}'..='\u{ff5e}' => (c.len_utf8(), char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c)),
            _ => (c.len_utf8(), c),
        };
        let Some(kind) = punctuation(meant) else {
            self.at += length;
            return TokenKind::Stray;
        };
        let found = &rest[..length];
        // `a = 1` becomes `a: 1`.
        let start = if meant == ':' { self.text[..self.at].trim_end_matches(' ').len() } else { self.at };
        let replaced = Span::new(self.file, start..self.at + length);
        self.reject(length, format!("expected `{meant}`, found `{found}`"))
            .help(format!("write `{meant}` in place of `{found}`"))
            .fix(&format!("Change to `{meant}`"), [(replaced, meant)]);
        kind
    }

    /// A number whose sign takes `sign` bytes, with all that clings to it.
    fn number(&mut self, sign: usize) -> TokenKind {
        let rest = self.rest();
        let mut before = ' ';
        let mut clings = |c: char| {
            let in_exponent = matches!((std::mem::replace(&mut before, c), c), ('e' | 'E', '+' | '-'));
            is_name_start(c) || matches!(c, '.' | '\'' | '’') || in_exponent
        };
        let length = sign + rest[sign..].find(|c| !clings(c)).unwrap_or(rest.len() - sign);
        let (written, digits) = (&rest[..length], without_suffix(&rest[sign..length]));
        let value = digits.replace('_', "").parse::<f64>().ok();
        let after = rest[length..].trim_start_matches([' ', '\u{a0}', '\u{202f}']);
        if let (Some(value), Some(after)) = (value, after.strip_prefix(['%', '％'])) {
            let sign = &rest[..sign];
            self.reject(rest.len() - after.len(), format!("`{written}%` could mean two numbers, so `%` isn't allowed"))
                .help(format!("write {sign}{} for a share of the whole, or {written} for points", value / 100.0))
                .change_to(format!("{sign}{}", value / 100.0))
                .change_to(written);
        } else if let Some((whole, fraction)) = written.split_once("..") {
            let meant = format!("{whole}.{}", fraction.trim_start_matches('.'));
            self.reject(length, format!("`{written}` is not a number: it has two points"))
                .help(format!("for one number, write {meant}"))
                .help("for a range, give each end a field of its own")
                .change_to(meant);
        } else if value.is_some_and(f64::is_infinite) {
            self.reject(length, format!("`{written}` is too large to be a finite number")).help("the largest is 1e308");
        } else if value.is_none() && radix_integer(digits).is_none() {
            self.reject(length, format!("`{written}` is not a number"))
                .help("a number has digits and at most one point, with no unit or separator: 1250, -0.5")
                .help("a name or a formula stands in double quotes");
        } else {
            self.mend(sign, if sign > 1 { "-" } else { &rest[..sign] });
            if radix_integer(digits).is_some() {
                // The tree takes this value from the token, as ron may be built without 128-bit integers.
                self.mend(digits.len(), &"0".repeat(digits.len()));
            } else {
                self.at += digits.len();
            }
            self.mend(length - sign - digits.len(), "");
        }
        TokenKind::Number
    }

    fn string(&mut self) -> Result<TokenKind, GiveUp> {
        let (start, rest) = (self.at, self.rest());
        let close = string_length(rest).map(|length| length - 1);
        let body = &rest[1..close.unwrap_or(rest.len())];
        if let Some(close) = close.filter(|close| self.may_follow(body, &rest[close + 1..])) {
            self.escapes(start + 1, body);
            self.at += close + 1;
            return Ok(TokenKind::Text);
        }
        let line = &body[..line_length(body)];
        if let Some((at, quote)) = line
            .rmatch_indices(CURLY_QUOTES)
            .find(|(at, quote)| line[at + quote.len()..].chars().next().is_none_or(|next| punctuation(next).is_some()))
        {
            self.at += 1 + at;
            self.reject(quote.len(), "text can't end with a curly quote")
                .help("write a straight quote: \"")
                .change_to("\"");
            return Ok(TokenKind::Text);
        }
        self.at += 1 + open_string_length(self.text, start + 1);
        let end = Span::new(self.file, self.at..self.at);
        let reaches_quote = self.rest().trim_start_matches(' ').starts_with('"');
        // A quote that is stuck to the end of something is the closing one, and it is the opening one that is missing.
        let is_closing = !self.text[..start].ends_with(|c| is_space(c) || "([{,:=".contains(c));
        let word = match self.out.tokens[..] {
            [.., Token { kind: TokenKind::Open(_) | TokenKind::Colon | TokenKind::Comma, .. }, last] => Some(last),
            _ => None,
        };
        let error = self.error(start..start + 1 + line.len(), "this text has no closing quote");
        error.help("end it with \"");
        if is_closing {
            if let Some(Token { kind: TokenKind::Word, span }) = word {
                error.fix("Add the opening quote", [(Span { end: span.start, ..span }, "\"")]);
            }
        } else if !reaches_quote {
            error.fix("Add the closing quote", [(end, "\"")]);
        }
        if line.len() == body.len() && close.is_some() {
            error.help("a quote within text is written \\\"");
        }
        Err(GiveUp)
    }

    /// Whether the quote between `body` and `after` closes a string. One with a word stuck to it really opens the next.
    fn may_follow(&self, body: &str, after: &str) -> bool {
        if !self.report.is_recovering() {
            return !after.starts_with(is_name_start);
        }
        let next = after.trim_start_matches(|c| c != '\n' && is_space(c)).chars().next();
        let ends_value = next.is_none_or(|next| ",:)]}/\n".contains(next));
        ends_value || !body.contains('\n') && (!after.starts_with(is_name_start) || after.starts_with(CURSOR))
    }

    /// Reports the first backslash in `body`, which starts at `start`, that begins no escape.
    fn escapes(&mut self, start: usize, body: &str) {
        let mut characters = body.char_indices();
        while let Some((at, _)) = characters.find(|&(_, c)| c == '\\') {
            let Some((_, c)) = characters.next() else { return };
            let known = match c {
                'u' => characters.as_str().starts_with('{'),
                'x' => characters.as_str().starts_with(|c: char| c.is_ascii_hexdigit()),
                _ => "\"'\\nrt0\n".contains(c),
            };
            if !known {
                let backslash = Span::new(self.file, start + at..start + at);
                self.error(start + at..start + at + 1 + c.len_utf8(), format!("`\\{c}` means nothing in text"))
                    .help("write a backslash twice (`\\\\`), or use `/` in a path")
                    .fix("Write the backslash twice", [(backslash, "\\")]);
                return;
            }
        }
    }

    fn raw_string(&mut self) -> Result<TokenKind, GiveUp> {
        let rest = self.rest();
        let Some(length) = raw_string_length(rest) else {
            let closer = raw_string_closer(rest);
            let opening = self.at..self.at + 1 + closer.len();
            self.at = opening.end + open_string_length(self.text, opening.end);
            // The quote may be there, without its `#`.
            let quote = self.at..self.at + usize::from(self.rest().starts_with('"'));
            let end = Span::new(self.file, quote.clone());
            self.at = quote.end;
            self.error(opening, "this text has no closing quote")
                .help(format!("end it with {closer}"))
                .fix("Add the closing quote", [(end, closer)]);
            return Err(GiveUp);
        };
        self.at += length;
        Ok(TokenKind::Text)
    }

    /// Text that starts with `open`, which is no straight double quote.
    fn misquoted(&mut self, open: char) -> TokenKind {
        let body = &self.rest()[open.len_utf8()..];
        let closes = |&(at, c): &(usize, char)| {
            c == '\n' || is_quote(c) && !body[at + c.len_utf8()..].starts_with(is_name_start)
        };
        let (end, close) = body.char_indices().find(closes).unwrap_or((body.len(), '\n'));
        let length = open.len_utf8() + end + if close == '\n' { 0 } else { close.len_utf8() };
        let kind = if open.is_ascii() { "single" } else { "curly" };
        let error = self.reject(length, format!("text stands in straight double quotes, not in {kind} quotes"));
        let meant = format!("\"{}\"", &body[..end]);
        error.help(format!("write {meant}")).change_to(meant);
        if !open.is_ascii() {
            error.help("word processors put these in as you type: use a plain text editor, or turn off smart quotes");
        }
        TokenKind::Text
    }
}
