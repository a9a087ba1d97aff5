//! Typed readers. Each reports what is wrong in a modder's words, and then returns `None`.

use std::ops::RangeInclusive;

use super::lexical::{radix_integer, without_suffix};
use super::{Entry, Node, NodeKind, Text};
use crate::base::diagnostic::{DiagnosticBuilder, Report, listing};
use crate::base::{CompletionKind, Meta, Offer, Sources};

/// Up to here an `f64` holds every whole number.
const MAX_WHOLE: i64 = (1 << 53) - 1;

impl Node {
    /// Reports "expected `wanted`, found ...".
    pub fn mismatch<'r>(&self, wanted: &str, report: &'r mut Report) -> &'r mut DiagnosticBuilder {
        report.error(self.span, format!("expected {wanted}, found {}", self.describe()))
    }

    /// Notes what would fit in the place of its [name](Self::name), if that is an editor's cursor.
    pub(crate) fn offer<I: IntoIterator<Item = Offer>>(&self, report: &mut Report, offers: impl FnOnce() -> I) {
        report.offer(self.name().map_or("", Text::as_str), offers);
    }

    /// Reads a number.
    pub fn number(&self, report: &mut Report) -> Option<f64> {
        if let NodeKind::Number(number) = self.kind {
            return Some(number);
        }
        let error = self.mismatch("a number", report);
        if let NodeKind::Text(text) = &self.kind
            && text.trim().parse::<f64>().is_ok_and(f64::is_finite)
        {
            error
                .help(format!("write it without quotes: {}", text.trim()))
                .respell(&format!("\"{text}\""), text.trim());
        }
        None
    }

    /// Reads a whole number. `60.0` is one.
    pub fn whole(&self, report: &mut Report) -> Option<i64> {
        self.whole_in(-MAX_WHOLE..=MAX_WHOLE, report)
    }

    /// Reads a whole number within `range`.
    pub fn whole_in(&self, range: RangeInclusive<i64>, report: &mut Report) -> Option<i64> {
        let number = self.number(report)?;
        let (low, high) = ((*range.start()).max(-MAX_WHOLE), (*range.end()).min(MAX_WHOLE));
        if number.fract() != 0.0 {
            self.mismatch("a whole number", report).help(format!(
                "write {} or {}",
                number.floor(),
                number.ceil() + 0.0
            ));
        } else if number < low as f64 {
            self.mismatch(&format!("at least {low}"), report);
        } else if number > high as f64 {
            self.mismatch(&format!("at most {high}"), report);
        } else {
            return Some(number as i64);
        }
        None
    }

    /// The whole number as it was written in `sources`, where the tree's `f64` would round a large one.
    pub fn exact_u64(&self, sources: &Sources) -> Option<u64> {
        let digits = without_suffix(sources.slice(self.span)).trim_start_matches('+');
        radix_integer(digits).map_or_else(|| digits.replace('_', "").parse().ok(), |whole| whole.try_into().ok())
    }

    /// Reads `true` or `false`.
    pub fn bool(&self, report: &mut Report) -> Option<bool> {
        self.offer(report, || ["true", "false"].map(|word| Offer::word(word, CompletionKind::Word, "")));
        let said = match &self.kind {
            NodeKind::Bool(truth) => return Some(*truth),
            NodeKind::Text(text) | NodeKind::Word(text) => text.to_lowercase(),
            NodeKind::Number(number) => number.to_string(),
            _ => String::new(),
        };
        let error = self.mismatch("`true` or `false`", report);
        let meant = match said.as_str() {
            "true" | "yes" | "on" | "1" => "true",
            "false" | "no" | "off" | "0" => "false",
            _ => return None,
        };
        error.help(format!("write `{meant}`, in lower case and without quotes"));
        // Where `Plus` or `Times` made the value, the place holds that word and not this value.
        if self.earlier.is_empty() || !matches!(self.kind, NodeKind::Number(_)) {
            error.change_to(meant);
        }
        None
    }

    /// Reads text in quotes.
    pub fn text(&self, report: &mut Report) -> Option<&Text> {
        match &self.kind {
            NodeKind::Text(text) => return Some(text),
            // Completion adds the quotes.
            NodeKind::Word(word) if report.is_cursor(word) => return Some(word),
            _ => {}
        }
        let error = self.mismatch("text in quotes", report);
        match &self.kind {
            NodeKind::Word(word) => error.help(format!("write \"{word}\"")).respell(word, &format!("\"{word}\"")),
            NodeKind::Number(number) => error.help(format!("write \"{number}\"")),
            _ => error,
        };
        None
    }

    /// Reads a list. `(a, b)` serves as well.
    pub fn list(&self, report: &mut Report) -> Option<&[Node]> {
        let items = self.as_list();
        if items.is_none() {
            self.mismatch("a list", report)
                .help("a list stands in square brackets, even with one item: [first, second]");
        }
        items
    }

    /// Reads a value of a `meta`.
    pub(crate) fn meta(&self, report: &mut Report) -> Option<Meta> {
        match &self.kind {
            NodeKind::Text(text) => Some(Meta::Text(text.as_str().to_owned())),
            NodeKind::Number(number) => Some(Meta::Number(*number)),
            _ => {
                self.mismatch("text or a number", report)
                    .help("`meta` looks like this: { \"icon\": \"a.png\", \"rank\": 2 }");
                None
            }
        }
    }

    /// Reads a list, taking anything else as a list of that one item.
    pub fn one_or_many(&self) -> &[Node] {
        self.as_list().unwrap_or(std::slice::from_ref(self))
    }

    fn as_list(&self) -> Option<&[Node]> {
        match &self.kind {
            NodeKind::List(items) | NodeKind::Tuple(None, items) => Some(items),
            NodeKind::Map(entries) | NodeKind::Struct(None, entries) if entries.is_empty() => Some(&[]),
            _ => None,
        }
    }

    /// Reads a map. `(name: value)` serves as well.
    pub fn map(&self, report: &mut Report) -> Option<&[Entry]> {
        let entries = self.as_map();
        if entries.is_none() {
            self.mismatch("names with their values", report)
                .help("write them as { \"name\": value, \"other\": value }");
        }
        entries
    }

    /// The entries of a map or a struct, whatever its name, and none for `[]`.
    pub fn as_map(&self) -> Option<&[Entry]> {
        match &self.kind {
            NodeKind::Map(entries) | NodeKind::Struct(_, entries) => Some(entries),
            NodeKind::List(items) if items.is_empty() => Some(&[]),
            _ => None,
        }
    }

    /// Reads one of some bare words, and returns what it stands for. The word may be in quotes.
    pub fn one_of<T: Clone>(&self, choices: &[(&str, T)], report: &mut Report) -> Option<T> {
        let words = || choices.iter().map(|(word, _)| *word);
        self.offer(report, || words().map(|word| Offer::word(word, CompletionKind::Word, "")));
        let (NodeKind::Word(said) | NodeKind::Text(said)) = &self.kind else {
            self.mismatch(&listing(words(), "or"), report);
            return None;
        };
        let choice = choices.iter().find(|(word, _)| *word == said.as_str());
        if choice.is_none() {
            self.mismatch(&listing(words(), "or"), report).suggest(said, words());
        }
        choice.map(|(_, meaning)| meaning.clone())
    }

    /// Reads the name of `Name`, `Name(1)` or `Name(a: 1)`, which must be among `names`. `what` is a noun without its
    /// article, such as "effect". Follow with [`Node::call`] for the values.
    pub fn variant<'n>(&self, what: &str, names: &[&'n str], report: &mut Report) -> Option<&'n str> {
        let Some(said) = self.name() else {
            let article = if what.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
            let error = self.mismatch(&format!("{article} {what}"), report);
            match &self.kind {
                NodeKind::Text(text) if names.contains(&text.as_str()) => {
                    error.help(format!("write {text} without quotes")).change_to(text)
                }
                _ => error.help(format!("write {}", listing(names, "or"))),
            };
            return None;
        };
        let name = names.iter().copied().find(|name| *name == said.as_str());
        if name.is_none() {
            report.error(said.span, format!("unknown {what} `{said}`")).suggest_or_list(said, names);
        }
        name
    }
}
