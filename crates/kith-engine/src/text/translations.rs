//! The texts of every language that a load has, with each layer laid over those before it.

use std::collections::{BTreeMap, BTreeSet};

use super::catalog::catalog;
use super::pattern::{Pattern, key, visit_variables};
use super::split::{Slice, split};
use super::story::spelt;
use super::tag::{fallbacks, language_tag};
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::limits::{MAX_LANGUAGES, MAX_TOLD_ATTRIBUTES, MAX_WORDINGS};
use crate::base::{Sources, Span};
use crate::ir::{Definitions, Type};
use crate::load::{Merged, PackFile};
use crate::syntax::read_text;

#[derive(Debug)]
pub(super) struct Translated {
    pub pattern: Pattern,
    /// Its name in its file.
    pub span: Span,
    /// The index of the pack or mod that holds it.
    pub layer: usize,
}

/// The texts of one language, by their keys.
pub(super) type Texts = BTreeMap<String, Translated>;

#[derive(Debug, Default)]
pub(crate) struct Translations {
    /// By language tag.
    pub(super) languages: BTreeMap<String, Texts>,
    /// The attributes with a category that some text, in any language, asks a character for.
    pub told_attributes: Vec<usize>,
}

/// The attribute that holds a story's wording, counting from 0.
pub(super) fn wording(index: usize) -> String {
    if index == 0 { "story".to_owned() } else { format!("story-{}", index + 1) }
}

impl Translations {
    /// Reads every layer's files. What is wrong with them is only ever a warning, so that the rules still run.
    pub fn load(merged: &Merged, defs: &Definitions) -> (Self, Vec<Diagnostic>) {
        let mut translations = Self::default();
        let (mut sources, mut report) = (Sources::default(), Report::new());
        for (layer, files) in
            merged.translations.iter().map(|it| &it.read).enumerate().filter(|_| cfg!(feature = "translations"))
        {
            files.faults.iter().for_each(|fault| _ = report.warning(Span::default(), fault));
            for file in &files.files {
                translations.add(file, layer, &merged.layers[layer], &mut sources, &mut report);
            }
        }
        if !translations.languages.is_empty() {
            super::lint::warn(&mut translations, &catalog(defs), merged, &mut report);
            translations.find_told_attributes(defs, &mut report);
        }
        (translations, report.finish(&sources).into_iter().collect())
    }

    /// The languages that `tag` falls back through, nearest first, each with its texts.
    pub(super) fn chain<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = (&'a str, &'a Texts)> {
        fallbacks(tag).filter_map(|tag| Some((tag, self.languages.get(tag)?)))
    }

    fn add(&mut self, file: &PackFile, layer: usize, pack: &str, sources: &mut Sources, report: &mut Report) {
        let (text, invalid_at) = read_text(file.bytes());
        let number = sources.add(file.path(), pack, text.as_str());
        let mut refuse = |at: usize, cause: &str, help: &str| {
            report.warning(Span::new(number, at..at), format!("this translation isn't read: {cause}")).help(help);
        };
        let Some(tag) = file.name().rsplit_once('.').and_then(|(stem, _)| language_tag(stem)) else {
            return refuse(0, "its name is no language tag", "name it as in `de.ftl` or `pt-BR.ftl`");
        };
        if let Some(at) = invalid_at {
            return refuse(at, "it is not valid text", "save it as plain text with the encoding UTF-8");
        }
        if self.languages.len() == MAX_LANGUAGES && !self.languages.contains_key(&tag) {
            return refuse(0, &format!("the limit is {MAX_LANGUAGES} languages"), "take out one that isn't needed");
        }
        let texts = self.languages.entry(tag).or_default();
        for slice in split(&text).iter().filter(|slice| !slice.is_untranslated) {
            let Some(pattern) = read(slice, &text, number, report) else { continue };
            let name = if slice.attribute.is_empty() { slice.id } else { slice.attribute };
            let span = Span::new(number, slice.range.start..slice.range.start + name.len());
            // A story that is told anew drops the other wordings of the one that it replaces.
            for other in (1..MAX_WORDINGS).filter(|_| slice.attribute == "story").map(|at| key(slice.id, &wording(at)))
            {
                if texts.get(&other).is_some_and(|old| old.span.file != number) {
                    texts.remove(&other);
                }
            }
            let key = key(slice.id, slice.attribute);
            if let Some(old) = texts.insert(key.clone(), Translated { pattern, span, layer })
                && old.span.file == number
            {
                report.warning(span, format!("`{key}` is translated twice")).also(old.span, "this one isn't used");
            }
        }
    }

    fn find_told_attributes(&mut self, defs: &Definitions, report: &mut Report) {
        // Reversed, the variables that end in an attribute's name stand together.
        let reversed = |name: &str| name.bytes().rev().collect::<Vec<u8>>();
        let mut variables = BTreeSet::new();
        for text in self.languages.values().flat_map(Texts::values) {
            visit_variables(&text.pattern, false, &mut |name, _| _ = variables.insert(reversed(name)));
        }
        for (index, attribute) in defs.character_attributes.iter().enumerate() {
            let ending = reversed(&format!("_{}", spelt(&attribute.info.name)));
            let is_asked = variables.range(ending.clone()..).next().is_some_and(|name| name.starts_with(&ending));
            if !is_asked || !matches!(attribute.def.ty, Type::Category(_)) {
                continue;
            }
            if self.told_attributes.len() < MAX_TOLD_ATTRIBUTES {
                self.told_attributes.push(index);
            } else {
                let name = &attribute.info.name;
                let message =
                    format!("translations can't read `{name}`: the limit is {MAX_TOLD_ATTRIBUTES} attributes");
                report.warning(Span::default(), message);
            }
        }
    }
}

/// The pattern of one slice of a file, unless it is empty or has a mistake.
fn read(slice: &Slice, text: &str, file: u32, report: &mut Report) -> Option<Pattern> {
    let start = slice.range.start;
    if slice.id.is_empty() {
        report
            .warning(Span::new(file, start..text.ceil_char_boundary(start + 1)), "this line belongs to no message")
            .help("a message begins with `name =`, and its other lines are indented with spaces");
        return None;
    }
    if slice.is_empty(text) {
        return None;
    }
    #[cfg(feature = "translations")]
    match super::parse::parse(&text[slice.range.clone()]) {
        Ok(pattern) => return Some(pattern),
        Err((cause, at)) => {
            let at = text.floor_char_boundary((start + at).min(slice.range.end));
            let span = Span::new(file, at..text.ceil_char_boundary((at + 1).min(slice.range.end)));
            report.warning(span, format!("`{}` isn't used: {cause}", key(slice.id, slice.attribute)));
        }
    }
    None
}
