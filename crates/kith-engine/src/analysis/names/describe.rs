//! What there is to say about a name: its doc, its merged value, and which layers set it.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::{Names, Role, Symbol, SymbolId, SymbolKind};
use crate::base::Span;
use crate::base::diagnostic::printable;
use crate::check::{word_doc, word_usage};
use crate::syntax::{Node, NodeKind, key};

/// The lines of a value that are shown.
const MAX_LINES: usize = 30;
/// The characters of a line that are shown.
const MAX_WIDTH: usize = 100;

/// What a hover shows. Only `meaning` is Markdown: the other texts may come from the rule files, and are plain.
#[derive(Clone, Debug, Default)]
pub struct Description {
    /// The name or word.
    pub name: String,
    /// What it is, such as "tier" or "option of faith".
    pub what: String,
    /// The line on a built-in word.
    pub meaning: Option<&'static str>,
    /// Its label and its doc, or in place of a doc the comment on it.
    pub paragraphs: Vec<String>,
    /// The merged value as RON, or how a built-in word is written. It may be empty.
    pub code: String,
    /// Each place that set it, oldest first, with words such as "Changed by slow".
    pub origins: Vec<(String, Span)>,
}

impl Description {
    pub(super) fn of_word(group: &str, word: &str, what: String) -> Self {
        let code = word_usage(group, word).unwrap_or_default();
        Self { name: word.to_owned(), what, meaning: word_doc(group, word), code, ..Self::default() }
    }
}

impl Names {
    /// Describes a symbol.
    pub fn describe(&self, id: SymbolId) -> Description {
        let Symbol { name, kind, path } = self.symbol(id);
        if let SymbolKind::BuiltIn(group) = kind {
            return Description::of_word(group, name, format!("built-in {group}"));
        }
        let places = self.origins(id);
        let origins = places.iter().map(|it| {
            let verb = match it.role {
                Role::Definition => "Defined in",
                Role::Deletion => "Deleted by",
                Role::Override | Role::Use => "Changed by",
            };
            (format!("{verb} {}", self.layer_of(it.span)), it.span)
        });
        let what = match &path[..] {
            [_, owner, _, ..] => format!("{} of {owner}", kind.noun()),
            _ => kind.noun().to_owned(),
        };
        let mut description =
            Description { name: name.clone(), what, origins: origins.collect(), ..Default::default() };
        let Some(first) = places.first().map(|it| it.span) else { return description };
        let node = self.node_at(path).filter(|_| !path.is_empty());
        let text = |field| match &node?.get(field)?.kind {
            NodeKind::Text(text) => Some(text.to_string()),
            _ => None,
        };
        let doc = text("doc").or_else(|| self.comment_on(first).filter(|_| node.is_some()));
        description.paragraphs = text("label").into_iter().chain(doc).collect();
        description.code = match (node, kind) {
            (Some(node), _) => self.shown(node, self.layer_of(first)),
            (None, SymbolKind::Let | SymbolKind::Variable | SymbolKind::Participant | SymbolKind::Group) => {
                let (before, after) = self.line_around(first);
                let line = match before.trim_start().char_indices().nth_back(MAX_WIDTH / 2) {
                    Some((cut, _)) => format!("…{}{after}", &before.trim_start()[cut..]),
                    None => format!("{before}{after}"),
                };
                shortened(line.trim(), MAX_WIDTH)
            }
            (None, _) => String::new(),
        };
        description
    }

    /// A merged value, with a comment on each part that is a constant or was set by another layer than `home`.
    pub(super) fn shown(&self, node: &Node, home: &str) -> String {
        let mut lines = Vec::new();
        self.add_lines(node, "", 0, home, &mut lines);
        if lines.len() > MAX_LINES {
            let more = lines.drain(MAX_LINES..).count();
            lines.push(format!("// and {more} more lines"));
        }
        lines.join("\n")
    }

    fn add_lines(&self, node: &Node, lead: &str, depth: usize, home: &str, lines: &mut Vec<String>) {
        let indent = "    ".repeat(depth);
        let comma = if depth == 0 { "" } else { "," };
        let is_call = node.name().is_some() || matches!(node.kind, NodeKind::Tuple(..));
        let is_long_list = matches!(node.kind, NodeKind::List(_)) && node.to_string().len() > MAX_WIDTH / 2;
        let is_opened = depth < 2 && !is_call && (is_long_list || !node.entries().is_empty());
        let Some((open, close)) = node.brackets().filter(|_| is_opened) else {
            let value = shortened(&format!("{indent}{lead}{node}"), MAX_WIDTH);
            return lines.push(format!("{value}{comma}{}", self.remark(node, home)));
        };
        lines.push(format!("{indent}{lead}{open}"));
        // The label and the doc stand above the value.
        for entry in node.entries().iter().filter(|it| depth > 0 || !matches!(it.key.as_str(), "label" | "doc")) {
            self.add_lines(&entry.value, &format!("{}: ", key(node, entry)), depth + 1, home, lines);
        }
        node.items().iter().for_each(|item| self.add_lines(item, "", depth + 1, home, lines));
        if depth == 0 && lines.len() == 1 {
            lines.clear();
        } else {
            lines.push(format!("{indent}{close}{comma}"));
        }
    }

    fn remark(&self, node: &Node, home: &str) -> String {
        fn gather(node: &Node, files: &mut BTreeSet<u32>) {
            files.insert(node.span.file);
            node.entries().iter().map(|entry| &entry.value).chain(node.items()).for_each(|part| gather(part, files));
        }
        let mut files = BTreeSet::new();
        gather(node, &mut files);
        let mut layers: BTreeSet<&str> = files.iter().map(|&file| self.layer_of(Span::new(file, 0..0))).collect();
        layers.remove(home);
        let mut remark = self.constant_at(node.span).map(|value| format!(" = {value}")).unwrap_or_default();
        if !layers.is_empty() {
            let comma = if remark.is_empty() { "" } else { "," };
            _ = write!(remark, "{comma} set by {}", printable(&Vec::from_iter(layers).join(" and ")));
        }
        if remark.is_empty() { remark } else { format!(" //{remark}") }
    }

    /// What the formula at a span comes to, unless it says just that.
    pub(super) fn constant_at(&self, span: Span) -> Option<String> {
        let value = *self.constants.get(&span)?;
        (self.sources.slice(span).trim_matches('"').trim().parse() != Ok(value)).then(|| shown_number(value))
    }

    /// The text of a line before and from the start of a span.
    fn line_around(&self, span: Span) -> (&str, &str) {
        let (before, after) = self.sources.text(span.file).split_at_checked(span.start as usize).unwrap_or_default();
        (before.rsplit('\n').next().unwrap_or_default(), after.lines().next().unwrap_or_default())
    }

    /// For a name that starts its line, the comment after its value there, or else the lines of comment above it.
    fn comment_on(&self, name: Span) -> Option<String> {
        let (before, after) = self.line_around(name);
        if !before.trim_start().trim_start_matches('"').is_empty() {
            return None;
        }
        let is_outside_strings =
            |at: &usize| (before.matches('"').count() + after[..*at].matches('"').count()).is_multiple_of(2);
        if let Some(at) = after.match_indices("//").map(|(at, _)| at).find(is_outside_strings) {
            return Some(after[at..].trim_start_matches('/').trim().to_owned());
        }
        let above = self.sources.text(name.file)[..name.start as usize - before.len()].lines().rev();
        let mut lines: Vec<&str> = above.map_while(|line| Some(line.trim().strip_prefix("//")?.trim())).collect();
        lines.reverse();
        (!lines.is_empty()).then(|| lines.join(" "))
    }
}

/// A number with at most six digits that count, unless its whole part has more.
pub(super) fn shown_number(number: f64) -> String {
    let rounded = if number.abs() < 1e5 { format!("{number:.5e}").parse().unwrap_or(number) } else { number.round() };
    Node::new(NodeKind::Number(rounded), Span::default()).to_string()
}

/// At most `width` characters of one line, and a mark if there were more.
pub(super) fn shortened(text: &str, width: usize) -> String {
    match text.char_indices().nth(width) {
        Some((cut, _)) => printable(&text[..cut]) + "…",
        None => printable(text),
    }
}
