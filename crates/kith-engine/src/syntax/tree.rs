//! Has ron parse a proofread file, and builds the tree.
//!
//! ron gives neither spans nor the names of structs. So the tokens are followed in step with it, and supply both. The
//! file is parsed once, however deep it nests.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::lexical::{character_length, radix_integer, without_suffix};
use super::scan::{Scanned, Token, TokenKind};
use super::{Entry, Node, NodeKind, Text};
use crate::base::Span;
use crate::base::diagnostic::Report;

pub(super) fn build(scanned: &Scanned, text: &str, file: u32, report: &mut Report) -> Option<Node> {
    let start = Span::new(file, 0..0);
    if scanned.tokens.is_empty() {
        return Some(Node::empty(start));
    }
    let mut builder = Builder { text, tokens: &scanned.tokens, last: start, report };
    // Proofreading has bounded the nesting.
    let options = ron::Options::default().without_recursion_limit();
    let parsed = options.from_str_seed(&scanned.plain, &mut builder);
    let span = builder.last;
    parsed.map_err(|error| report.error(span, "this can't be read").label(explain(&error.code))).ok()
}

/// The few faults that only ron finds.
fn explain(error: &ron::Error) -> &'static str {
    use ron::Error as E;
    match error {
        E::InvalidEscape(_) | E::Utf8Error(_) => "a `\\` in it starts no valid character; write a backslash as `\\\\`",
        E::ExpectedByteLiteral => "a byte is one ASCII character; write a plain number",
        E::FloatUnderscore | E::UnderscoreAtBeginning | E::ExpectedFloat | E::IntegerOutOfBounds => {
            "write a plain number, such as 1250 or -0.5"
        }
        _ => "a word outside quotes has only letters, digits and `_`, and only a name can stand before `(`",
    }
}

struct Builder<'a> {
    text: &'a str,
    /// The tokens that ron has yet to reach.
    tokens: &'a [Token],
    last: Span,
    report: &'a mut Report,
}

impl Builder<'_> {
    /// The next token that isn't a comma or a colon.
    fn next<E: de::Error>(&mut self) -> Result<Token, E> {
        while let Some((&token, rest)) = self.tokens.split_first() {
            self.tokens = rest;
            if !matches!(token.kind, TokenKind::Comma | TokenKind::Colon) {
                self.last = token.span;
                return Ok(token);
            }
        }
        Err(E::custom("the file ends early"))
    }

    fn word(&self, span: Span) -> Text {
        let written = &self.text[span.range()];
        Text::new(written.strip_prefix("r#").unwrap_or(written), span)
    }

    fn string<'de, D: Deserializer<'de>>(&self, span: Span, ron: D) -> Result<Text, D::Error> {
        let literal = &self.text[span.range()];
        let is_character = character_length(literal).is_some();
        let value = if is_character { char::deserialize(ron)?.into() } else { String::deserialize(ron)? };
        Ok(Text::quoted(value, literal, span))
    }

    fn number<'de, D: Deserializer<'de>>(&self, span: Span, ron: D) -> Result<f64, D::Error> {
        let written = &self.text[span.range()];
        if written.starts_with('b') {
            return u8::deserialize(ron).map(f64::from);
        }
        let mut number = f64::deserialize(ron)?;
        if let Some(whole) = radix_integer(without_suffix(written.trim_start_matches(|c: char| !c.is_ascii_digit()))) {
            // ron was shown a zero with this number's sign.
            number = (whole as f64).copysign(number);
        }
        // Adding zero turns -0 into 0, which prints and hashes like any other zero.
        Ok(number + 0.0)
    }
}

impl<'de> DeserializeSeed<'de> for &mut Builder<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, ron: D) -> Result<Node, D::Error> {
        let Token { kind, span } = self.next()?;
        let kind = match kind {
            TokenKind::Text => NodeKind::Text(self.string(span, ron)?),
            TokenKind::Number => NodeKind::Number(self.number(span, ron)?),
            TokenKind::Open(closer) => {
                return ron.deserialize_any(Brackets { builder: self, name: None, closer, span });
            }
            _ if self.tokens.first().is_some_and(|next| next.kind == TokenKind::Open(')')) => {
                self.next()?;
                let name = Some(self.word(span));
                let is_option = &self.text[span.range()] == "Some";
                let node = ron.deserialize_any(Brackets { builder: self, name, closer: ')', span })?;
                return Ok(if is_option { inside_some(node) } else { node });
            }
            _ => {
                IgnoredAny::deserialize(ron)?;
                self.text[span.range()].parse().map_or_else(|_| NodeKind::Word(self.word(span)), NodeKind::Bool)
            }
        };
        Ok(Node::new(kind, span))
    }
}

/// The value in `Some(...)`. A struct or a tuple may stand there without brackets of its own.
fn inside_some(node: Node) -> Node {
    let kind = match node.kind {
        NodeKind::Tuple(_, mut items) if items.len() == 1 => return items.remove(0),
        NodeKind::Tuple(_, items) => NodeKind::Tuple(None, items),
        NodeKind::Struct(_, fields) => NodeKind::Struct(None, fields),
        other => other,
    };
    Node::new(kind, node.span)
}

struct KeySeed<'b, 'a>(&'b mut Builder<'a>);

impl<'de> DeserializeSeed<'de> for KeySeed<'_, '_> {
    type Value = Text;

    fn deserialize<D: Deserializer<'de>>(self, ron: D) -> Result<Text, D::Error> {
        let Token { kind, span } = self.0.next()?;
        match kind {
            TokenKind::Text => self.0.string(span, ron),
            TokenKind::Number => Ok(Text::derived(self.0.number(span, ron)?.to_string(), span)),
            _ => ron.deserialize_identifier(IgnoredAny).map(|_| self.0.word(span)),
        }
    }
}

/// What stands between two brackets.
struct Brackets<'b, 'a> {
    builder: &'b mut Builder<'a>,
    name: Option<Text>,
    closer: char,
    /// The name, or else the opening bracket.
    span: Span,
}

impl Brackets<'_, '_> {
    fn close<E: de::Error>(self, kind: impl FnOnce(Option<Text>) -> NodeKind) -> Result<Node, E> {
        Ok(Node::new(kind(self.name), self.span.to(self.builder.next()?.span)))
    }
}

impl<'de> Visitor<'de> for Brackets<'_, '_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("brackets")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Node, E> {
        self.close(|name| NodeKind::Struct(name, Vec::new()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut ron: A) -> Result<Node, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = ron.next_element_seed(&mut *self.builder)? {
            items.push(item);
        }
        items.shrink_to_fit();
        match self.closer {
            ']' => self.close(|_| NodeKind::List(items)),
            _ if items.is_empty() => self.visit_unit(),
            _ => self.close(|name| NodeKind::Tuple(name, items)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut ron: A) -> Result<Node, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = ron.next_key_seed(KeySeed(self.builder))? {
            entries.push(Entry { key, value: ron.next_value_seed(&mut *self.builder)? });
        }
        drop_repeats(&mut entries, self.builder.report);
        entries.shrink_to_fit();
        match self.closer {
            '}' => self.close(|_| NodeKind::Map(entries)),
            _ => self.close(|name| NodeKind::Struct(name, entries)),
        }
    }
}

/// Reports each entry whose name stood before, and drops it.
pub(crate) fn drop_repeats(entries: &mut Vec<Entry>, report: &mut Report) {
    if report.is_recovering()
        && let Some(typed) = entries.iter().position(|entry| entry.value.holds_cursor())
        && let Some(first) = entries.iter().position(|entry| *entry.key == *entries[typed].key)
    {
        // Someone who copies a definition may well work on the copy before renaming it.
        entries.swap(first, typed);
    }
    let mut firsts = BTreeMap::new();
    let mut is_first = Vec::with_capacity(entries.len());
    for Entry { key, .. } in entries.iter() {
        let first = *firsts.entry(key.as_str()).or_insert(key.span);
        is_first.push(first == key.span);
        if first != key.span {
            let error = report.error(key.span, format!("`{key}` is set twice"));
            error.label("set again here").also(first, "first set here").help("keep one of the two");
            if first.file != key.span.file {
                error.help("every `.ron` file in the folder is read, so move any spare copy of a file out of it");
            }
        }
    }
    let mut is_first = is_first.into_iter();
    entries.retain(|_| is_first.next().unwrap_or(true));
}
