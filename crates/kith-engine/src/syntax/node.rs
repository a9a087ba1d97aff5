//! The spanned tree.

use super::Text;
use crate::base::{CURSOR, Span};

/// A value in a file.
#[derive(Clone, Debug)]
pub struct Node {
    /// What it is.
    pub kind: NodeKind,
    /// Where it was last set. A struct or map that layers merged keeps the place where it was first written.
    pub span: Span,
    /// The places that set it before, oldest first.
    pub earlier: Vec<Span>,
}

/// The forms that a value takes. `Some(x)` is read as `x`.
#[derive(Clone, Debug)]
pub enum NodeKind {
    /// `1.5`. It is always finite.
    Number(f64),
    /// `true` or `false`.
    Bool(bool),
    /// `"text"`.
    Text(Text),
    /// A bare word, such as `Bond` or `None`.
    Word(Text),
    /// `[a, b]`.
    List(Vec<Node>),
    /// `{"a": 1}`, in the order written. No key stands twice.
    Map(Vec<Entry>),
    /// `(a: 1)` or `Name(a: 1)`, with its name if it has one. `()` and `Name()` are structs. No field stands twice.
    Struct(Option<Text>, Vec<Entry>),
    /// `(1, 2)` or `Name(1, 2)`, with its name if it has one.
    Tuple(Option<Text>, Vec<Node>),
}

/// A field of a struct or an entry of a map.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its name, where it was first written.
    pub key: Text,
    /// Its value.
    pub value: Node,
}

impl Node {
    /// A value that was set once, at `span`.
    pub fn new(kind: NodeKind, span: Span) -> Self {
        Self { kind, span, earlier: Vec::new() }
    }

    /// `()`, at `span`.
    pub fn empty(span: Span) -> Self {
        Self::new(NodeKind::Struct(None, Vec::new()), span)
    }

    /// The word in `Word`, `Word(1, 2)` or `Word(a: 1)`.
    pub fn name(&self) -> Option<&Text> {
        match &self.kind {
            NodeKind::Word(name) => Some(name),
            NodeKind::Struct(name, _) | NodeKind::Tuple(name, _) => name.as_ref(),
            _ => None,
        }
    }

    /// Whether this is the bare word `word`.
    pub fn is_word(&self, word: &str) -> bool {
        matches!(&self.kind, NodeKind::Word(name) if name.as_str() == word)
    }

    /// The entries of a struct or map. Anything else has none.
    pub fn entries(&self) -> &[Entry] {
        match &self.kind {
            NodeKind::Map(entries) | NodeKind::Struct(_, entries) => entries,
            _ => &[],
        }
    }

    /// The items of a list or tuple. Anything else has none.
    pub fn items(&self) -> &[Node] {
        match &self.kind {
            NodeKind::List(items) | NodeKind::Tuple(_, items) => items,
            _ => &[],
        }
    }

    /// The value under `key` in a struct or map.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|entry| entry.key.as_str() == key).map(|entry| &entry.value)
    }

    /// Whether the [`CURSOR`] stands anywhere in it.
    pub(crate) fn holds_cursor(&self) -> bool {
        let own = if let NodeKind::Text(text) = &self.kind { Some(text) } else { self.name() };
        own.is_some_and(|text| text.contains(CURSOR))
            || self.items().iter().any(Self::holds_cursor)
            || self.entries().iter().any(|entry| entry.key.contains(CURSOR) || entry.value.holds_cursor())
    }

    /// Every place that set it, oldest first.
    pub fn history(&self) -> impl Iterator<Item = Span> + '_ {
        self.earlier.iter().copied().chain([self.span])
    }

    /// Whether both say the same, wherever they were written.
    pub fn same_as(&self, other: &Self) -> bool {
        if self.name().map(Text::as_str) != other.name().map(Text::as_str) {
            return false;
        }
        match (&self.kind, &other.kind) {
            (NodeKind::Number(a), NodeKind::Number(b)) => a == b,
            (NodeKind::Bool(a), NodeKind::Bool(b)) => a == b,
            (NodeKind::Text(a), NodeKind::Text(b)) => a.as_str() == b.as_str(),
            (NodeKind::Word(_), NodeKind::Word(_)) => true,
            (NodeKind::List(a), NodeKind::List(b)) | (NodeKind::Tuple(_, a), NodeKind::Tuple(_, b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.same_as(b))
            }
            (NodeKind::Map(a) | NodeKind::Struct(_, a), NodeKind::Map(b) | NodeKind::Struct(_, b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| *a.key == *b.key && a.value.same_as(&b.value))
            }
            _ => false,
        }
    }

    /// What it is, in words that follow "found": "the number 5", "a list".
    pub fn describe(&self) -> String {
        match &self.kind {
            NodeKind::Number(number) if number.abs() < 1e15 => format!("the number {number}"),
            NodeKind::Number(number) => format!("the number {number:e}"),
            NodeKind::Bool(truth) => format!("`{truth}`"),
            NodeKind::Text(text) if text.len() <= 30 => format!("the text \"{text}\""),
            NodeKind::Text(_) => "text in quotes".into(),
            NodeKind::Word(word) => format!("the word `{word}`"),
            NodeKind::List(_) => "a list".into(),
            NodeKind::Map(_) => "entries in `{ }`".into(),
            NodeKind::Struct(Some(name), _) | NodeKind::Tuple(Some(name), _) => format!("`{name}(...)`"),
            NodeKind::Struct(None, _) => "fields in `( )`".into(),
            NodeKind::Tuple(None, _) => "values in `( )`".into(),
        }
    }
}
