//! Warns of translated texts that can't be used: they name what isn't there, or grow past the limits.

use std::collections::HashMap;

use super::catalog::Entry;
use super::pattern::{PIECE_SIZE, Piece, visit_variables};
use super::phrases::Phrase;
use super::translations::{Texts, Translated, Translations, wording};
use crate::base::diagnostic::{Report, listing, near_miss};
use crate::base::limits::{MAX_LANGUAGE_SIZE, MAX_TEXT_DEPTH, MAX_TEXT_SIZE, MAX_WORDINGS};
use crate::load::Merged;

#[derive(Clone, Copy)]
enum Fault<'a> {
    Missing(&'a str),
    TooLarge,
    /// It is too deep when it is reached at this depth or below.
    TooDeep(usize),
}

/// How large a text can grow, and how many levels lie below it.
#[derive(Clone, Copy, Default)]
struct Extent {
    size: usize,
    levels: usize,
}

/// Measures texts without writing them out, and each only once.
struct Measurer<'a> {
    chain: Vec<&'a Texts>,
    known: HashMap<&'a str, Result<Extent, Fault<'a>>>,
}

impl<'a> Measurer<'a> {
    fn text(&mut self, key: &'a str, depth: usize) -> Result<Extent, Fault<'a>> {
        match self.known.get(key) {
            Some(Err(Fault::TooDeep(from))) if depth < *from => {}
            Some(Ok(extent)) if depth + extent.levels > MAX_TEXT_DEPTH => return Err(Fault::TooDeep(depth)),
            Some(known) => return *known,
            None => {}
        }
        let text = self.chain.iter().find_map(|&texts| texts.get(key)).ok_or(Fault::Missing(key))?;
        let found = self.pattern(&text.pattern, depth);
        let found = found.map_err(|fault| if let Fault::TooDeep(_) = fault { Fault::TooDeep(depth) } else { fault });
        self.known.insert(key, found);
        found
    }

    fn pattern(&mut self, pattern: &'a [Piece], depth: usize) -> Result<Extent, Fault<'a>> {
        if depth > MAX_TEXT_DEPTH {
            return Err(Fault::TooDeep(depth));
        }
        let mut all = Extent::default();
        for piece in pattern {
            let mut add = |inner: Extent| {
                all.size += inner.size;
                all.levels = all.levels.max(inner.levels + 1);
            };
            match piece {
                Piece::Text(text) | Piece::Number(text) => all.size += text.len(),
                Piece::Variable(_) => {}
                Piece::Reference { key, .. } => add(self.text(key, depth + 1)?),
                Piece::Formatted(number, _) => add(self.pattern(std::slice::from_ref(number), depth + 1)?),
                Piece::Select { selector, variants, .. } => {
                    add(self.pattern(std::slice::from_ref(selector), depth + 1)?);
                    let mut most = Extent::default();
                    for (_, variant) in variants {
                        let one = self.pattern(variant, depth + 1)?;
                        most = Extent { size: most.size.max(one.size), levels: most.levels.max(one.levels) };
                    }
                    add(Extent { size: most.size + variants.len(), ..most });
                }
            }
            all.size += PIECE_SIZE;
            if all.size > MAX_TEXT_SIZE {
                return Err(Fault::TooLarge);
            }
        }
        Ok(all)
    }
}

/// It also drops a language whose texts together are past their limit.
pub(super) fn warn(translations: &mut Translations, catalog: &[Entry], merged: &Merged, report: &mut Report) {
    let entries: HashMap<&str, &Entry> = catalog.iter().map(|entry| (entry.id.as_str(), entry)).collect();
    let mut too_large = Vec::new();
    for (tag, texts) in &translations.languages {
        let chain = translations.chain(tag).map(|(_, texts)| texts).collect();
        let mut measurer = Measurer { chain, known: HashMap::new() };
        let mut total = 0;
        let mut has_warned_of_helper = false;
        for (key, text) in texts {
            let (id, attribute) = key.split_once('.').unwrap_or((key, ""));
            let phrase = Phrase::ALL.iter().find(|phrase| phrase.id == key);
            let measured = measurer.text(key, 0);
            let is_used = phrase.is_some() || entries.contains_key(id);
            total += if is_used { measured.map_or(MAX_TEXT_SIZE, |extent| extent.size) } else { 0 };
            if total > MAX_LANGUAGE_SIZE {
                let limit = MAX_LANGUAGE_SIZE >> 20;
                report.warning(text.span, format!("`{tag}` isn't used: here its texts pass the limit of {limit} MiB"));
                too_large.push(tag.clone());
                break;
            }
            let cause = match measured {
                Ok(_) => None,
                Err(Fault::Missing(_)) if !is_used => None,
                // One faulty term can spoil thousands more, whose warnings would hide those of the texts in use.
                Err(_) if !is_used && std::mem::replace(&mut has_warned_of_helper, true) => None,
                Err(Fault::Missing(other)) => Some(format!("there is no `{other}` in this language")),
                Err(Fault::TooLarge) => Some(format!("written out, it passes the limit of {MAX_TEXT_SIZE} bytes")),
                Err(Fault::TooDeep(_)) => {
                    Some(format!("it refers to itself, or nests deeper than the limit of {MAX_TEXT_DEPTH}"))
                }
            };
            if let Some(cause) = cause {
                report.warning(text.span, format!("`{key}` isn't used: {cause}"));
            } else if let Some(phrase) = phrase {
                warn_of_variables(key, text, &phrase.variables(), &["about".to_owned()], report);
            } else if let Some(entry) = entries.get(id).filter(|entry| !is_outdated(text, entry, merged)) {
                warn_of_entry(key, attribute, text, entry, report);
            }
        }
    }
    translations.languages.retain(|tag, _| !too_large.contains(tag));
}

/// Whether a later layer has rewritten the event that a text was translated for, which is no fault of the translation.
fn is_outdated(text: &Translated, entry: &Entry, merged: &Merged) -> bool {
    let fields = merged.node_at(&entry.path).map_or(&[][..], |node| node.entries());
    let mut spans = fields.iter().map(|field| field.value.span);
    entry.roles.event.is_some() && spans.any(|span| merged.layer_of(span) > Some(text.layer))
}

fn warn_of_entry(key: &str, attribute: &str, text: &Translated, entry: &Entry, report: &mut Report) {
    let people = entry.roles.people();
    if attribute == "about" || (0..MAX_WORDINGS).any(|at| attribute == wording(at)) {
        warn_of_variables(key, text, &entry.variables(), &people, report);
    } else if attribute.is_empty() || attribute == "doc" {
        warn_of_variables(key, text, &[], &people, report);
    } else if attribute == "label" {
        report
            .warning(text.span, format!("`{key}` isn't used"))
            .help(format!("write the label after `{} =`", entry.id));
    } else if attribute.starts_with("story") {
        let help = format!("the wordings of a story are `.story`, and `.story-2` to `.story-{MAX_WORDINGS}`");
        report.warning(text.span, format!("`{key}` isn't used")).help(help);
    } else if let Some(meant) = near_miss(attribute, ["doc", "story", "about"]) {
        report
            .warning(text.span, format!("`{key}` isn't used"))
            .help(format!("did you mean `.{meant}`?"))
            .respell(attribute, meant);
    }
}

/// An attribute of one of `people` may come from a mod that isn't loaded, so any such name passes.
fn warn_of_variables(key: &str, text: &Translated, known: &[String], people: &[String], report: &mut Report) {
    visit_variables(&text.pattern, false, &mut |name, is_selector| {
        let is_attribute = people.iter().any(|it| name.strip_prefix(it).is_some_and(|rest| rest.starts_with('_')));
        if known.iter().any(|it| it == name) || is_attribute && (is_selector || !known.is_empty()) {
            return;
        }
        let warning = report.warning(text.span, format!("`{key}` has no variable `${name}`"));
        if !known.is_empty() {
            let all = listing(known.iter().map(|name| format!("${name}")), "and");
            warning.suggest(name, known).help(format!("it can name {all}"));
        }
    });
}
