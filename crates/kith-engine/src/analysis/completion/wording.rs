//! Turns offers into completions, with their docs, punctuation and snippets.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::Completion;
use super::place::Place;
use crate::base::diagnostic::printable;
use crate::base::{CURSOR, CompletionKind, Offer, Span, is_name_character};
use crate::check::word_doc;
use crate::ir::{ORDER, SETTINGS};
use crate::load::Merged;
use crate::syntax::expression::KEYWORDS;
use crate::syntax::{Node, NodeKind};

/// The values that the snippet of a trigger or an effect leaves out, because they are seldom given.
const OPTIONAL: [&str; 13] = [
    "of",
    "origin",
    "scale",
    "about",
    "ticks",
    "stack",
    "otherwise",
    "once",
    "weight",
    "highest",
    "parameters",
    "after",
    "group",
];
/// The fields and values that are nearly always written in `[ ]`, in `{ }` and in quotes.
const LISTS: [&str; 10] =
    ["then", "otherwise", "with", "items", "participants", "tags", "path", "keys", "axes", "game_uses"];
const MAPS: [&str; 6] = ["terms", "factors", "requires", "parameters", "blanks", "meta"];
const TEXTS: [&str; 10] =
    ["label", "label_about", "doc", "story", "when", "while", "enter_if", "like", "score", "category"];
/// The values of constructors that are written without quotes.
const NUMBERS: [&str; 6] = ["every", "within", "amount", "from", "to", "value"];

pub(super) struct Wording<'a> {
    place: &'a Place,
    word: Range<usize>,
    /// The text before the word.
    before: &'a str,
    /// The text after the word, from its first character that isn't a space.
    after: &'a str,
    /// Each definition, option and parameter, by the span of its name.
    definitions: BTreeMap<Span, &'a Node>,
}

impl<'a> Wording<'a> {
    pub fn new(merged: &'a Merged, place: &'a Place, text: &'a str, word: Range<usize>) -> Self {
        let definitions = merged.root.entries().iter().flat_map(|section| section.value.entries());
        let parts = definitions.clone().flat_map(|it| it.value.entries()).flat_map(|field| field.value.entries());
        let definitions = parts.chain(definitions).map(|entry| (entry.key.span, &entry.value)).collect();
        let before = &text[..word.start];
        let after = text[word.end..].trim_start_matches(' ');
        Self { place, word, before, after, definitions }
    }

    pub fn completions(&self, mut offers: Vec<Offer>) -> Vec<Completion> {
        // Where an option is wanted, what gives one comes after the options, and only once a word has been begun.
        if offers.iter().any(|offer| offer.kind == CompletionKind::Option) {
            let is_indirect = |offer: &Offer| {
                matches!(offer.kind, CompletionKind::Member | CompletionKind::Function | CompletionKind::Keyword)
            };
            offers.retain(|offer| !(self.word.is_empty() && is_indirect(offer)));
            offers.sort_by_key(is_indirect);
        }
        let written = self.place.written.iter().filter(|_| self.place.takes_each_once());
        let mut seen: BTreeSet<String> = written.cloned().collect();
        let completions = offers.iter().filter(|offer| self.fits(offer)).map(|offer| self.completion(offer));
        completions.filter(|completion| seen.insert(completion.label.clone())).collect()
    }

    fn fits(&self, offer: &Offer) -> bool {
        // A name with an error may hold anything, or be the very one that is being typed.
        let is_sound = !offer.name.is_empty()
            && !offer.name.contains(CURSOR)
            && !offer.name.contains(|c: char| c.is_control() || matches!(c, '"' | '\\'));
        is_sound
            && !self.place.would_be_circular(&offer.name)
            && if self.place.is_quoted { offer.kind.is_quoted() } else { offer.kind != CompletionKind::Keyword }
    }

    fn completion(&self, offer: &Offer) -> Completion {
        let (mut text, mut snippet) = self.spelling(offer);
        if !offer.kind.is_quoted() {
            snippet = snippet.map(|snippet| self.place.set_off(snippet, self.after));
        } else if !self.place.is_quoted {
            let colon = if self.place.is_key && !self.after.starts_with(':') { ": " } else { "" };
            text = format!("\"{text}\"{colon}");
            snippet = snippet.map(|snippet| format!("\"{snippet}\""));
        }
        let is_bond_call = offer.name == "bond" && offer.kind == CompletionKind::Function;
        Completion {
            label: if is_bond_call { offer.detail.clone() } else { offer.name.clone() },
            kind: offer.kind,
            detail: printable(&offer.detail),
            doc: self.doc(offer),
            replaces: self.word.clone(),
            text,
            snippet,
        }
    }

    /// The plain text and the snippet, without any quotes round them.
    fn spelling(&self, Offer { name, kind, detail, parameters, group, .. }: &Offer) -> (String, Option<String>) {
        match kind {
            CompletionKind::Section | CompletionKind::Field if self.after.starts_with(':') => (name.clone(), None),
            CompletionKind::Section => (format!("{name}: "), Some(section_snippet(name))),
            CompletionKind::Field => {
                let [opener, closer] = brackets(name).unwrap_or_default();
                (format!("{name}: "), Some(format!("{name}: {opener}$0{closer}")))
            }
            CompletionKind::Constructor | CompletionKind::Function if self.after.starts_with('(') => {
                (name.clone(), None)
            }
            CompletionKind::Constructor => (name.clone(), constructor_snippet(name, parameters, *group == "trigger")),
            CompletionKind::Function => (name.clone(), function_snippet(detail)),
            _ if self.place.is_quoted && self.before.ends_with('{') && !self.after.starts_with('}') => {
                (format!("{name}}}"), None)
            }
            _ => (name.clone(), None),
        }
    }

    /// A definition's label and doc, or the line on a word of the language.
    fn doc(&self, offer: &Offer) -> String {
        if let Some(node) = self.definitions.get(&offer.defined) {
            let text =
                |field| if let NodeKind::Text(text) = &node.get(field)?.kind { Some(printable(text)) } else { None };
            return ["label", "doc"].into_iter().filter_map(text).collect::<Vec<_>>().join("\n\n");
        }
        // What a field or a bare word means depends on where it stands.
        let around = if self.place.is_manifest { Some("pack") } else { self.place.path.first().map(String::as_str) };
        let around = [self.place.call.as_deref(), around].into_iter().flatten().filter(|_| !offer.kind.is_quoted());
        let mut groups = [offer.group].into_iter().chain(around);
        groups.find_map(|group| word_doc(group, &offer.name)).unwrap_or_default().to_owned()
    }
}

fn section_snippet(name: &str) -> String {
    let [opener, closer] = match name {
        SETTINGS => ["(", ")"],
        ORDER => ["[", "]"],
        _ => ["{", "}"],
    };
    format!("{name}: {opener}\n\t$0\n{closer}")
}

/// What the value of a field opens and closes with, if that is sure.
fn brackets(field: &str) -> Option<[&'static str; 2]> {
    let shapes = [(&LISTS[..], ["[", "]"]), (&MAPS, ["{", "}"]), (&TEXTS, ["\"", "\""])];
    shapes.into_iter().find(|(fields, _)| fields.contains(&field)).map(|(_, brackets)| brackets)
}

/// `Add("${1:what}", ${2:amount})`. A trigger's numbers are written with their names, as the packs do.
fn constructor_snippet(name: &str, parameters: &[&str], is_trigger: bool) -> Option<String> {
    let is_named = is_trigger && parameters.contains(&"every");
    let value = |(parameter, number): (&&str, usize)| {
        let label = if is_named { format!("{parameter}: ") } else { String::new() };
        match *parameter {
            "from" if name == "PickEvent" => format!("[\"${{{number}:event}}\"]"),
            _ if LISTS.contains(parameter) => format!("[${number}]"),
            _ if NUMBERS.contains(parameter) => format!("{label}${{{number}:{parameter}}}"),
            _ => format!("{label}\"${{{number}:{parameter}}}\""),
        }
    };
    let values: Vec<String> = parameters.iter().filter(|it| !OPTIONAL.contains(it)).zip(1..).map(value).collect();
    (!values.is_empty()).then(|| format!("{name}({})", values.join(", ")))
}

/// `near(${1:a}, ${2:b}, ${3:reach})`, from how a function is written.
fn function_snippet(usage: &str) -> Option<String> {
    let (name, mut rest) = usage.split_once('(')?;
    let is_in_word = |c: char| is_name_character(c) || c == '.';
    let mut snippet = format!("{name}(");
    let mut number = 0;
    while let Some(start) = rest.find(is_in_word) {
        snippet += &rest[..start];
        let word;
        (word, rest) = rest[start..].split_at(rest[start..].find(|c| !is_in_word(c))?);
        if KEYWORDS.contains(&word) {
            snippet += word;
        } else {
            number += 1;
            snippet += &format!("${{{number}:{word}}}");
        }
    }
    Some(snippet + rest)
}
