//! Finds the slips in the order of tokens: brackets, commas and colons. It also bounds the nesting that ron will meet.

mod edits;

use super::recovery::balance;
use super::scan::{GiveUp, Token, TokenKind};
use crate::base::Span;
use crate::base::diagnostic::{DiagnosticBuilder, Report};
use crate::base::limits::MAX_NESTING;

pub(super) fn proofread(text: &str, tokens: &[Token], report: &mut Report) {
    let mut reader = Proofreader { text, tokens, at: 0, value_start: 0, report };
    if !tokens.is_empty() && reader.brackets().is_ok() {
        reader.file();
    }
}

struct Proofreader<'a> {
    text: &'a str,
    tokens: &'a [Token],
    at: usize,
    /// The first token of the value that is being read, or was read last.
    value_start: usize,
    report: &'a mut Report,
}

impl<'a> Proofreader<'a> {
    fn kind_ahead(&self, ahead: usize) -> Option<TokenKind> {
        self.tokens.get(self.at + ahead).map(|token| token.kind)
    }

    /// The span of the token at `index`, or of the last one.
    fn span(&self, index: usize) -> Span {
        self.tokens.get(index).or(self.tokens.last()).map(|token| token.span).unwrap_or_default()
    }

    fn written(&self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    fn unexpected(&mut self, wanted: &str) -> &mut DiagnosticBuilder {
        let span = self.span(self.at);
        let found = self.written(span);
        let is_spare_comma = found == "," && self.at > 0 && self.tokens[self.at - 1].kind != TokenKind::Colon;
        let error = self.report.error(span, format!("expected {wanted}, found `{found}`"));
        if is_spare_comma { error.delete() } else { error }
    }

    /// Checks that brackets pair up. The other checks rely on it.
    fn brackets(&mut self) -> Result<(), GiveUp> {
        let mut open: Vec<(char, Span)> = Vec::new();
        let mut pairs = Vec::new();
        for &Token { kind, span } in self.tokens {
            match kind {
                TokenKind::Open(_) if open.len() == MAX_NESTING => {
                    self.report.error(span, format!("brackets nest deeper here than the limit of {MAX_NESTING}"));
                    return Err(GiveUp);
                }
                TokenKind::Open(closer) => open.push((closer, span)),
                TokenKind::Close(found) => match open.pop() {
                    Some((closer, opening)) if closer == found => pairs.push((opening, span)),
                    Some((closer, opening)) => {
                        let suspect = self.misaligned(&pairs, opening);
                        let error = self.unpaired(span, &format!("expected `{closer}`, found `{found}`"));
                        error.also(opening, format!("this bracket is still open, and needs a `{closer}`"));
                        blame(error, suspect);
                        return Err(GiveUp);
                    }
                    None => {
                        self.unpaired(span, &format!("this `{found}` closes nothing"))
                            .help("delete it, or add the opening bracket that is missing before it");
                        return Err(GiveUp);
                    }
                },
                _ => {}
            }
        }
        let Some((closer, opening)) = open.pop() else { return Ok(()) };
        let (suspect, last) = (self.misaligned(&pairs, opening), self.span(self.tokens.len()));
        let error = self.unpaired(opening, "this bracket is never closed");
        error.also(last, format!("the file ends here, without its `{closer}`"));
        blame(error, suspect);
        Err(GiveUp)
    }

    /// Reports a bracket that has no partner, with a fix that pairs them all.
    fn unpaired(&mut self, span: Span, message: &str) -> &mut DiagnosticBuilder {
        let edits = balance(self.text, self.tokens).edits;
        let title = match &edits[..] {
            [(_, new)] if new.is_empty() => "Delete the bracket that closes nothing".to_owned(),
            [(place, new)] if place.start == place.end => format!("Add the missing `{}`", new.trim()),
            _ => "Pair up the brackets".to_owned(),
        };
        self.report.error(span, message).fix(&title, edits)
    }

    /// The first bracket after `after` whose partner starts a line further left than the bracket's own line starts.
    fn misaligned(&self, pairs: &[(Span, Span)], after: Span) -> Option<Span> {
        let line_before = |span: Span| {
            let start = span.start as usize;
            let near = &self.text[self.text.floor_char_boundary(start.saturating_sub(200))..start];
            near.rsplit('\n').next().unwrap_or_default()
        };
        let misaligned = |&&(opening, closing): &&(Span, Span)| {
            let (first, last) = (line_before(opening), line_before(closing));
            opening.start > after.start && last.trim().is_empty() && last.len() < first.len() - first.trim_start().len()
        };
        pairs.iter().find(misaligned).map(|(opening, _)| *opening)
    }

    fn file(&mut self) {
        if self.kind_ahead(1) == Some(TokenKind::Colon) {
            let first = self.span(0);
            let end = Span::new(first.file, self.text.len()..self.text.len());
            self.report
                .error(first, "a file's contents stand between `(` and `)`")
                .help("add a line with `(` at the top, and a line with `)` at the bottom")
                .fix("Put the contents in `( )`", [(Span { end: first.start, ..first }, "(\n"), (end, "\n)\n")]);
        } else if self.value().is_ok() && self.kind_ahead(0).is_some() {
            let end = self.span(self.at - 1);
            self.unexpected("the end of the file")
                .also(end, "the file's contents end here")
                .help("a file is one pair of round brackets, with everything else between them");
        }
    }

    /// Passes over one value. Slips between its brackets are reported and passed over as well.
    fn value(&mut self) -> Result<(), GiveUp> {
        self.value_start = self.at;
        if self.kind_ahead(0) == Some(TokenKind::Word) && self.kind_ahead(1) == Some(TokenKind::Open(')')) {
            self.at += 1;
        }
        match self.kind_ahead(0) {
            Some(TokenKind::Text | TokenKind::Number | TokenKind::Word) => self.at += 1,
            Some(TokenKind::Open(closer)) => {
                let start = self.value_start;
                self.group(closer);
                self.value_start = start;
            }
            Some(TokenKind::Stray) => return self.stray(),
            _ => {
                self.unexpected("a value");
                return Err(GiveUp);
            }
        }
        Ok(())
    }

    fn group(&mut self, closer: char) {
        self.at += 1;
        let named = closer == '}' || closer == ')' && self.starts_with_name();
        let mut first = true;
        while !matches!(self.kind_ahead(0), Some(TokenKind::Close(_)) | None) {
            let item = if named { self.entry(closer, first) } else { self.item(closer) };
            if item.and_then(|()| self.separator(named)).is_err() {
                self.skip_item();
            }
            first = false;
        }
        self.at += 1;
    }

    /// Whether round brackets hold fields. The first may lack its colon, or have a space in its name.
    fn starts_with_name(&self) -> bool {
        let first = self.written(self.span(self.at));
        // The words that are values start in upper case, apart from `true` and `false`.
        let is_field = first.starts_with(char::is_lowercase) && first.parse::<bool>().is_err();
        let lacks_colon = self.kind_ahead(0) == Some(TokenKind::Word)
            && match self.kind_ahead(1) {
                Some(TokenKind::Number | TokenKind::Text) => true,
                Some(TokenKind::Word | TokenKind::Open(']' | '}')) => is_field,
                _ => false,
            };
        self.kind_ahead(1) == Some(TokenKind::Colon) || lacks_colon || self.name_parts().is_some()
    }

    /// The words and signs of `at least:` or `at-least:`, if that is what stands here.
    fn name_parts(&self) -> Option<&'a [Token]> {
        let rest = &self.tokens[self.at..];
        let count = rest.iter().take_while(|token| matches!(token.kind, TokenKind::Word | TokenKind::Stray)).count();
        let is_name = self.kind_ahead(0) == Some(TokenKind::Word)
            && self.kind_ahead(count) == Some(TokenKind::Colon)
            && !self.written(self.span(self.at).to(self.span(self.at + count))).contains('\n');
        is_name.then(|| &rest[..count])
    }

    fn item(&mut self, closer: char) -> Result<(), GiveUp> {
        if self.kind_ahead(1) != Some(TokenKind::Colon) {
            return self.value();
        }
        let span = self.span(self.at);
        if closer == ']' {
            let brackets = if self.kind_ahead(0) == Some(TokenKind::Word) { ["(", ")"] } else { ["{", "}"] };
            let edits = self.change_brackets(brackets);
            let error = self.report.error(span, "a list in `[ ]` holds values without names");
            error.help("names with their values stand in `{ }`, and fields in `( )`");
            if let Some(edits) = edits {
                error.fix(&format!("Change the brackets to `{}`", brackets.join(" ")), edits);
            }
        } else {
            self.report.error(span, "this value has a name, but the first has none").help("name them all, or none");
        }
        self.skip_group();
        Ok(())
    }

    fn entry(&mut self, closer: char, first: bool) -> Result<(), GiveUp> {
        let key = self.span(self.at);
        let name = self.written(key);
        match (self.kind_ahead(0), self.kind_ahead(1)) {
            (Some(TokenKind::Text), Some(TokenKind::Colon)) if closer == ')' => {
                let unquoted = self.unquote_names();
                let braces = self.change_brackets(["{", "}"]);
                let error = self.report.error(key, "the name of a field in `( )` has no quotes");
                error
                    .help(format!("for a field, write {}", name.trim_matches('"')))
                    .help("names of your own, in quotes, stand in `{ }`");
                if let Some(edits) = braces {
                    error.fix("Change the brackets to `{ }`", edits);
                }
                if let Some(edits) = unquoted {
                    error.fix("Take the quotes off the names", edits);
                }
                self.skip_group();
                return Ok(());
            }
            (Some(TokenKind::Text | TokenKind::Word), Some(TokenKind::Colon)) => self.at += 2,
            (Some(TokenKind::Number), Some(TokenKind::Colon)) if closer == '}' => self.at += 2,
            (Some(TokenKind::Number), _) if !first && self.decimal_comma() => return Err(GiveUp),
            (Some(TokenKind::Word), Some(TokenKind::Word | TokenKind::Stray)) if self.spaced_name() => {
                return Err(GiveUp);
            }
            (Some(TokenKind::Text | TokenKind::Word), _) => {
                let has_value = !matches!(self.kind_ahead(1), Some(TokenKind::Comma | TokenKind::Close(_)))
                    && (self.kind_ahead(2) != Some(TokenKind::Colon));
                let error = self.report.error(key, format!("expected `:` and a value after `{name}`"));
                error.help(format!("within these brackets every value has a name: {name}: ..."));
                if has_value {
                    error.fix("Add the missing `:`", [(key.at_end(), ":")]);
                }
                return Err(GiveUp);
            }
            _ => {
                self.unexpected(if closer == '}' { "a name in quotes" } else { "the name of a field" });
                return Err(GiveUp);
            }
        }
        self.value()
    }

    /// Reports a name in several parts, if that is what stands here.
    fn spaced_name(&mut self) -> bool {
        let Some(parts) = self.name_parts() else { return false };
        let span = self.span(self.at).to(self.span(self.at + parts.len() - 1));
        let words = parts.iter().filter(|token| token.kind == TokenKind::Word);
        let meant = words.map(|token| self.written(token.span)).collect::<Vec<_>>().join("_");
        self.report
            .error(span, "a name has only letters, digits and `_`")
            .help(format!("did you mean `{meant}`?"))
            .change_to(meant);
        true
    }

    /// Reports `1,5`, if the number here is its second half.
    fn decimal_comma(&mut self) -> bool {
        let Some(&[whole, _, fraction]) = self.tokens.get(self.at.saturating_sub(2)..=self.at) else { return false };
        if whole.kind != TokenKind::Number || whole.span.end + 1 != fraction.span.start {
            return false;
        }
        let span = whole.span.to(fraction.span);
        let (whole, fraction) = (self.written(whole.span), self.written(fraction.span));
        let error = self.report.error(span, format!("`{whole},{fraction}` is not a number: a comma ends a value"));
        let decimal = format!("{}.{fraction}", whole.replace('.', ""));
        error.help(format!("a decimal takes a point: {decimal}")).change_to(decimal);
        if fraction.split('.').next().is_some_and(|digits| digits.len() == 3) {
            error
                .help(format!("thousands take no separator: {whole}{fraction}"))
                .change_to(format!("{whole}{fraction}"));
        }
        true
    }

    fn separator(&mut self, named: bool) -> Result<(), GiveUp> {
        let (before, here) = (self.span(self.at - 1), self.span(self.at));
        let same_line = !self.text[before.end as usize..here.start.max(before.end) as usize].contains('\n');
        let numbers =
            self.tokens[self.at - 1].kind == TokenKind::Number && self.kind_ahead(0) == Some(TokenKind::Number);
        match self.kind_ahead(0) {
            Some(TokenKind::Comma) => self.at += 1,
            Some(TokenKind::Close(_)) | None => {}
            Some(TokenKind::Stray) => return self.stray(),
            Some(TokenKind::Colon) => {
                self.unexpected("`,`").help("a value with fields of its own stands in brackets: name: (field: ...)");
                return Err(GiveUp);
            }
            _ if named && same_line && self.kind_ahead(1) != Some(TokenKind::Colon) => {
                let help = if numbers {
                    "a number has no spaces in it, and a formula stands in double quotes"
                } else {
                    "text and formulas stand in double quotes, and a number has no unit"
                };
                let quotes = self.quote_value();
                let error = self.unexpected("`,`").help(help);
                if numbers {
                    error.fix("Take the space out of the number", [(Span { end: here.start, ..before.at_end() }, "")]);
                } else if let Some(edits) = quotes {
                    error.fix("Put the value in quotes", edits);
                }
                return Err(GiveUp);
            }
            _ => {
                let error = self.report.error(before.at_end(), "a comma is missing");
                error
                    .label("add `,` here")
                    .also(here, "before this")
                    .fix("Add the missing `,`", [(before.at_end(), ",")]);
            }
        }
        Ok(())
    }

    fn stray(&mut self) -> Result<(), GiveUp> {
        let span = self.span(self.at);
        let c = self.written(span).chars().next().unwrap_or_default();
        let code = if c.is_ascii_graphic() { String::new() } else { format!(" (U+{:04X})", u32::from(c)) };
        let quotes = self.quote_value();
        let error = self.report.error(span, format!("`{c}`{code} can't stand outside quotes"));
        let is_operator = "+-*/.<>=!%&|".contains(c);
        if is_operator {
            error.help("a formula stands in double quotes: \"2 * x\"");
        } else {
            error.help("delete it, or put the whole value in double quotes");
        }
        match quotes.filter(|_| is_operator) {
            Some(edits) => error.fix("Put the value in quotes", edits),
            None => error.delete(),
        };
        Err(GiveUp)
    }

    /// Goes on after the next comma of this group, or at its closing bracket.
    fn skip_item(&mut self) {
        let mut depth = 0_usize;
        while let Some(kind) = self.kind_ahead(0) {
            match kind {
                TokenKind::Close(_) if depth == 0 => return,
                TokenKind::Close(_) => depth -= 1,
                TokenKind::Open(_) => depth += 1,
                _ => {}
            }
            self.at += 1;
            if kind == TokenKind::Comma && depth == 0 {
                return;
            }
        }
    }

    /// Goes on at the closing bracket of this group, whose other items would repeat the error.
    fn skip_group(&mut self) {
        while !matches!(self.kind_ahead(0), Some(TokenKind::Close(_)) | None) {
            self.skip_item();
        }
    }
}

fn blame(error: &mut DiagnosticBuilder, suspect: Option<Span>) {
    if let Some(suspect) = suspect {
        error.also(suspect, "going by the indentation, this is the bracket that isn't closed");
    }
}
