//! Writes a tree as RON.

use std::fmt::{self, Write};

use super::{Entry, Node, NodeKind, is_identifier};
use crate::base::diagnostic::printable;

/// `text` as a RON string that is safe to show in a terminal.
pub fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' | '\n' | '\t' => quoted.extend(c.escape_default()),
            ' '..='~' => quoted.push(c),
            _ if printable(c.encode_utf8(&mut [0; 4])).starts_with(c) => quoted.push(c),
            _ => quoted.extend(c.escape_unicode()),
        }
    }
    quoted + "\""
}

/// The name of `entry` as it is written within `parent`.
pub(crate) fn key(parent: &Node, entry: &Entry) -> String {
    if matches!(parent.kind, NodeKind::Map(_)) { quote(&entry.key) } else { identifier(&entry.key) }
}

/// `name` as a RON identifier, which is a raw one if it would otherwise be read as something else.
fn identifier(name: &str) -> String {
    let is_plain = is_identifier(name) && !["true", "false", "Some", "inf", "NaN"].contains(&name);
    if is_plain { name.to_owned() } else { format!("r#{name}") }
}

impl Node {
    /// What opens it, name included, and what closes it. A single value has neither.
    pub(crate) fn brackets(&self) -> Option<(String, char)> {
        match &self.kind {
            NodeKind::List(_) => Some(("[".into(), ']')),
            NodeKind::Map(_) => Some(("{".into(), '}')),
            NodeKind::Struct(name, _) | NodeKind::Tuple(name, _) => {
                Some((format!("{}(", name.as_deref().map(identifier).unwrap_or_default()), ')'))
            }
            _ => None,
        }
    }
}

/// RON on one line, which reads back as the same value.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.kind {
            NodeKind::Number(number) if *number == 0.0 || (1e-6..1e15).contains(&number.abs()) => write!(f, "{number}"),
            NodeKind::Number(number) => write!(f, "{number:e}"),
            NodeKind::Bool(truth) => write!(f, "{truth}"),
            NodeKind::Text(text) => f.write_str(&quote(text)),
            NodeKind::Word(word) => f.write_str(&identifier(word)),
            _ => {
                let (open, close) = self.brackets().unwrap_or_default();
                f.write_str(&open)?;
                let comma = |index| if index == 0 { "" } else { ", " };
                for (index, entry) in self.entries().iter().enumerate() {
                    write!(f, "{}{}: {}", comma(index), key(self, entry), entry.value)?;
                }
                for (index, item) in self.items().iter().enumerate() {
                    write!(f, "{}{item}", comma(index))?;
                }
                f.write_char(close)
            }
        }
    }
}
