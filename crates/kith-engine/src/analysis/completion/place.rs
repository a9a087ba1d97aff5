//! Where in a file's tree the cursor stands.

use crate::base::{CURSOR, Sources};
use crate::syntax::{self, Node, NodeKind, Text};

#[derive(Default)]
pub(super) struct Place {
    pub is_manifest: bool,
    /// The keys that lead to the value that holds the cursor, or to the brackets in which it is a key.
    pub path: Vec<String>,
    /// Whether a list or a call's values lie on that path. Nothing is inherited there.
    pub is_in_list: bool,
    /// The name before the innermost brackets.
    pub call: Option<String>,
    pub is_key: bool,
    /// Whether the innermost brackets are `{ }`.
    pub is_in_map: bool,
    pub is_quoted: bool,
    /// Whether the file holds nothing else but comments, and so lacks its brackets.
    pub is_alone: bool,
    /// The other keys in the innermost brackets, or the other names in a list.
    pub written: Vec<String>,
}

impl Place {
    /// The place of the [`CURSOR`] in a file's text. It has none in a comment.
    pub fn find(text: &str, is_manifest: bool) -> Option<Self> {
        let mut sources = Sources::default();
        let file = sources.add("", "", text);
        let mut place = Self { is_manifest, ..Self::default() };
        let root = syntax::recover(&sources, file)?;
        let word = place.descend(&root)?;
        place.is_alone = root.span == word.span;
        place.is_quoted = sources.slice(word.span) != word.as_str();
        Some(place)
    }

    /// Anywhere in a string.
    pub fn in_quotes() -> Self {
        Self { is_quoted: true, ..Self::default() }
    }

    /// Whether it is in text that only people read, so that there is no need to load the rules.
    pub fn is_prose(&self) -> bool {
        self.is_quoted
            && !self.is_key
            && !self.is_in_map
            && self.path.last().is_some_and(|it| it == "label" || it == "doc")
    }

    /// Follows the cursor down from `node`, and returns the word or string that holds it.
    fn descend(&mut self, node: &Node) -> Option<Text> {
        let own = if let NodeKind::Text(text) = &node.kind { Some(text) } else { node.name() };
        if let Some(own) = own.filter(|own| own.contains(CURSOR)) {
            return Some(own.clone());
        }
        self.call = node.name().map(Text::to_string);
        self.is_in_map = matches!(node.kind, NodeKind::Map(_));
        if let Some(item) = node.items().iter().find(|item| item.holds_cursor()) {
            let name = |item: &Node| if let NodeKind::Text(name) = &item.kind { Some(name.to_string()) } else { None };
            self.is_in_list = true;
            self.written = node.items().iter().filter_map(name).collect();
            return self.descend(item);
        }
        self.written = node.entries().iter().map(|entry| entry.key.to_string()).collect();
        if let Some(entry) = node.entries().iter().find(|entry| entry.key.contains(CURSOR)) {
            self.is_key = true;
            return Some(entry.key.clone());
        }
        let entry = node.entries().iter().find(|entry| entry.value.holds_cursor())?;
        self.written.clear();
        self.path.push(entry.key.to_string());
        self.descend(&entry.value)
    }

    /// Whether `name` is the definition that holds the cursor, in a place where it can't refer to itself.
    pub fn would_be_circular(&self, name: &str) -> bool {
        let [section, own, fields @ ..] = &self.path[..] else { return false };
        let is_link = |field: &String| ["place", "inverse_of", "path"].contains(&field.as_str());
        own == name && (section == "values" || section == "bands" || fields.first().is_some_and(is_link))
    }

    /// Gives the snippet of an entry or an item the comma, or the file's brackets, that it would lack. `after` is the
    /// text that follows the word, from its first character that isn't a space.
    pub fn set_off(&self, snippet: String, after: &str) -> String {
        if self.is_alone {
            return format!("(\n\t{},\n)", snippet.replace('\n', "\n\t"));
        }
        let is_closed = after.starts_with([')', ']', '}']) || after.trim_start().starts_with(',');
        if is_closed { snippet } else { snippet + "," }
    }

    /// Whether a name that is written beside the cursor is of no use a second time.
    pub fn takes_each_once(&self) -> bool {
        const SETS: [&str; 8] = ["order", "tags", "with", "from", "axes", "needs", "follows", "game_uses"];
        let is_space = self.path.first().is_some_and(|section| section == "spaces");
        self.is_key || self.call.is_none() && (is_space || self.path.last().is_some_and(|it| SETS.contains(&&**it)))
    }
}
