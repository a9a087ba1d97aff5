//! The rules' words in one language.

use std::collections::HashMap;
use std::sync::Arc;

use super::catalog::{address, catalog};
use super::pattern::{Pattern, key};
use super::phrases::Phrase;
use super::render::{StoryPart, Variables, joined, render};
use super::tag::language_tag;
use super::translations::{Translations, wording};
use crate::base::limits::{MAX_TEXT_SIZE, MAX_WORDINGS};
use crate::ir::{Definitions, Info};

/// It answers only for the `Definitions` that it was made from.
#[derive(Debug, Default)]
pub(crate) struct Language {
    pub translations: Arc<Translations>,
    /// `None` for the rules' own words.
    pub tag: Option<String>,
    /// By the address of each `Info` and `Part`.
    entries: HashMap<usize, Words>,
    decimal_mark: Option<String>,
    /// Each language that there is a file for, and its name for itself.
    pub names: Arc<[(String, String)]>,
}

/// A definition's message, and those of its texts that need no variables.
#[derive(Debug)]
struct Words {
    id: String,
    label: Option<String>,
    doc: Option<String>,
}

/// The most bytes of a decimal mark.
const MAX_MARK: usize = 8;

impl Language {
    /// The rules' own words.
    pub fn own(translations: Translations) -> Self {
        let translations = Arc::new(translations);
        let name = |tag: &String| {
            let language = Self { translations: Arc::clone(&translations), tag: Some(tag.clone()), ..Self::default() };
            let has_name = translations.languages[tag].contains_key(Phrase::LANGUAGE.id);
            (tag.clone(), language.plain(Phrase::LANGUAGE.id).filter(|_| has_name).unwrap_or_else(|| tag.clone()))
        };
        Self { names: translations.languages.keys().map(name).collect(), translations, ..Self::default() }
    }

    /// The same rules in another language.
    pub fn switched(&self, tag: &str, defs: &Definitions) -> Self {
        let (translations, names) = (Arc::clone(&self.translations), Arc::clone(&self.names));
        let mut language = Self { translations, names, tag: language_tag(tag), ..Self::default() };
        if language.translations.chain(language.tag()).next().is_none() {
            return language;
        }
        language.decimal_mark = language.plain(Phrase::POINT.id).filter(|mark| mark.len() <= MAX_MARK);
        for entry in catalog(defs) {
            let words =
                Words { label: language.plain(&entry.id), doc: language.plain(&key(&entry.id, "doc")), id: entry.id };
            language.entries.insert(entry.address, words);
        }
        language
    }

    fn tag(&self) -> &str {
        self.tag.as_deref().unwrap_or_default()
    }

    /// The texts with this key, nearest language first, each with its language.
    pub(super) fn patterns<'a>(&'a self, key: &'a str) -> impl Iterator<Item = (&'a str, &'a Pattern)> {
        self.translations.chain(self.tag()).filter_map(move |(tag, texts)| Some((tag, &texts.get(key)?.pattern)))
    }

    /// The nearest text with this key that can be filled in.
    fn fill(&self, key: &str, variables: Variables) -> Option<Vec<StoryPart>> {
        self.patterns(key).find_map(|(tag, pattern)| render(pattern, tag, self, variables))
    }

    fn plain(&self, key: &str) -> Option<String> {
        Some(joined(&self.fill(key, &|_| None)?, |_| "")).filter(|text| text.len() <= MAX_TEXT_SIZE)
    }

    pub fn label<'a>(&'a self, info: &'a Info) -> &'a str {
        let translated = self.entries.get(&address(info)).and_then(|words| words.label.as_deref());
        translated.or(info.label.as_deref()).unwrap_or(&info.name)
    }

    pub fn doc<'a>(&'a self, info: &'a Info) -> Option<&'a str> {
        self.entries.get(&address(info)).and_then(|words| words.doc.as_deref()).or(info.doc.as_deref())
    }

    /// A translated text of an `Info` or a `Part`. The attribute "" is its label.
    pub fn translated<T>(&self, item: &T, attribute: &str, variables: Variables) -> Option<Vec<StoryPart>> {
        self.fill(&key(&self.entries.get(&address(item))?.id, attribute), variables)
    }

    /// One of the wordings of the nearest language that has the story. `pick` may be any number.
    pub(super) fn story(&self, info: &Info, pick: u64, variables: Variables) -> Option<Vec<StoryPart>> {
        let id = &self.entries.get(&address(info))?.id;
        self.translations.chain(self.tag()).find_map(|(tag, texts)| {
            let wordings: Vec<_> = (0..MAX_WORDINGS).filter_map(|at| texts.get(&key(id, &wording(at)))).collect();
            let first = pick.checked_rem(wordings.len() as u64)? as usize;
            let mut in_turn = wordings[first..].iter().chain(&wordings[..first]);
            in_turn.find_map(|text| render(&text.pattern, tag, self, variables))
        })
    }

    /// One of the engine's own phrases.
    pub fn say(&self, phrase: &Phrase, variables: Variables) -> String {
        let parts = self.fill(phrase.id, variables);
        joined(
            &parts.or_else(|| render(&phrase.built_in(self.tag()), "en", self, variables)).unwrap_or_default(),
            |_| "",
        )
    }

    /// A phrase that has no variables.
    pub fn word(&self, phrase: &Phrase) -> String {
        self.say(phrase, &|_| None)
    }

    pub fn with_decimal_mark(&self, digits: &str) -> String {
        digits.replace('.', self.decimal_mark.as_deref().unwrap_or("."))
    }
}
