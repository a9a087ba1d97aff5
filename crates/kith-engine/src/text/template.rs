//! Writes a translator's file, or adds to one what it lacks.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::catalog::{Entry, as_label, catalog};
use super::pattern::{Pattern, Piece, key};
use super::phrases::Phrase;
use super::split::{Slice, UNTRANSLATED, digest, split};
use super::story::variable;
use super::translations::{Translations, wording};
use crate::base::diagnostic::listing;
use crate::ir::{Definitions, Section, StoryPiece};
use crate::load::Merged;

const HEADER: &str = "\
### Replace the text after each `=`. A text that is left as it was written here counts as missing, and falls back.
### Where the translation is the same as the original, delete the `# untranslated` line above it.
";

/// A translator's file, brought up to date.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TranslatorFile {
    /// All that was there, and a copy of each text that wasn't.
    pub text: String,
    /// The texts that are yet to be translated, as `message` or `message.attribute`.
    pub missing: Vec<String>,
    /// The messages for names that the rules don't have. They stay in the file.
    pub stale: Vec<String>,
}

/// A message that the file should have, with the original of each text. The attribute "" is the value.
struct Wanted {
    id: String,
    note: Option<String>,
    texts: Vec<(String, Pattern)>,
}

/// Updates `old`, which is the file for `tag` of the pack or mod at the index `layer`.
///
/// The file gets the texts that its layer wrote. With `takes_the_rest`, it also gets those of other layers, and the
/// engine's phrases, where no other layer translates them.
pub(crate) fn extend_file(
    old: &str,
    tag: &str,
    (layer, takes_the_rest): (usize, bool),
    (merged, defs, translations): (&Merged, &Definitions, &Translations),
) -> TranslatorFile {
    let catalog = catalog(defs);
    let is_left = |key: &str| {
        let text = translations.languages.get(tag).and_then(|texts| texts.get(key));
        takes_the_rest && text.is_none_or(|text| text.layer == layer)
    };
    let phrases = Phrase::ALL.iter().filter(|phrase| is_left(phrase.id)).map(|phrase| Wanted {
        id: phrase.id.to_owned(),
        note: Some(phrase.note.to_owned()),
        texts: vec![(String::new(), phrase.built_in(tag))],
    });
    let entries = catalog.iter().filter(|entry| entry.is_shown).map(|entry| {
        let mut wanted = wanted(entry);
        wanted.texts.retain(|(attribute, _)| {
            let field = match attribute.as_str() {
                "" => "label",
                "doc" => "doc",
                "about" => "label_about",
                _ => "story",
            };
            let written = merged.node_at(&entry.path).and_then(|node| node.get(field));
            merged.layer_of(written.map_or(entry.span, |node| node.span)) == Some(layer)
                || is_left(&key(&entry.id, if field == "story" { field } else { attribute }))
        });
        wanted
    });
    let slices = split(old);
    let mut file = add(old, &slices, phrases.chain(entries));

    let known: BTreeSet<&str> =
        catalog.iter().map(|it| it.id.as_str()).chain(Phrase::ALL.iter().map(|it| it.id)).collect();
    let is_ours = |prefix: &str| prefix == "kith" || Section::ALL.iter().any(|section| section.as_str() == prefix);
    let is_stale = |id: &&str| !known.contains(id) && id.split_once('-').is_some_and(|(prefix, _)| is_ours(prefix));
    let stale: BTreeSet<&str> = slices.iter().map(|slice| slice.id).filter(is_stale).collect();
    file.stale = stale.into_iter().map(str::to_owned).collect();
    file
}

/// Adds the texts that `old` lacks: to their message if it is there, and otherwise at the end.
fn add(old: &str, slices: &[Slice], wanted: impl Iterator<Item = Wanted>) -> TranslatorFile {
    let mut messages: BTreeMap<&str, Vec<&Slice>> = BTreeMap::new();
    slices.iter().for_each(|slice| messages.entry(slice.id).or_default().push(slice));
    let mut missing = Vec::new();
    let mut insertions: Vec<(usize, String)> = Vec::new();
    let mut end = String::new();
    for Wanted { id, note, texts } in wanted {
        let present = messages.get(id.as_str()).map_or(&[][..], Vec::as_slice);
        let is_done = |slice: &Slice| !slice.is_untranslated && !slice.is_empty(old);
        // A translation has as many wordings of a story as its translator likes.
        let has_story = present.iter().any(|slice| slice.attribute == "story" && is_done(slice));
        let (mut value, mut attributes, mut digests) = (String::new(), String::new(), String::new());
        for (attribute, original) in
            texts.iter().filter(|(attribute, _)| !(has_story && attribute.starts_with("story")))
        {
            let found = present.iter().rfind(|slice| slice.attribute == attribute);
            missing.extend(found.is_none_or(|slice| !is_done(slice)).then(|| key(&id, attribute)));
            if found.is_some_and(|slice| !attribute.is_empty() || !slice.is_empty(old)) {
                continue;
            }
            let source = source(original);
            _ = write!(
                digests,
                " {}",
                digest(&format!("{} = {source}", if attribute.is_empty() { &id } else { attribute }))
            );
            if attribute.is_empty() {
                value = format!(" {source}");
            } else {
                _ = write!(attributes, "\n    .{attribute} = {source}");
            }
        }
        if digests.is_empty() {
            continue;
        }
        let mark = format!("{UNTRANSLATED}{digests}\n");
        if let Some((head, last)) = present.iter().rfind(|slice| slice.attribute.is_empty()).zip(present.last()) {
            insertions.extend([(head.range.start, mark), (head.range.end, value), (last.range.end, attributes)]);
        } else {
            let note = note.map(|note| format!("# {note}\n")).unwrap_or_default();
            _ = write!(end, "\n{note}{mark}{id} ={value}{attributes}\n");
        }
    }
    if old.trim().is_empty() {
        end.insert_str(0, HEADER);
    } else if !end.is_empty() && !old.ends_with('\n') {
        end.insert(0, '\n');
    }
    insertions.push((old.len(), end));
    insertions.sort_by_key(|(at, _)| *at);
    let line_end = if old.contains("\r\n") { "\r\n" } else { "\n" };
    let (mut text, mut copied) = (String::new(), 0);
    for (at, addition) in insertions {
        text += &old[std::mem::replace(&mut copied, at)..at];
        text += &addition.replace('\n', line_end);
    }
    TranslatorFile { text, missing, stale: Vec::new() }
}

fn wanted(entry: &Entry) -> Wanted {
    let plain = |text: &str| vec![Piece::Text(text.to_owned())];
    let unlabelled = if entry.info.is_some() { entry.name().replace('_', " ") } else { as_label(entry.name()) };
    let mut texts = vec![(String::new(), plain(entry.label.unwrap_or(&unlabelled)))];
    let mut note = None;
    if let Some(info) = entry.info {
        let (named, event) = (entry.roles.named(), entry.roles.event);
        let piece = |piece: &StoryPiece| {
            let name = match piece {
                StoryPiece::Text(text) => return Piece::Text(text.clone()),
                StoryPiece::Character(at) => named.get(*at).copied(),
                StoryPiece::About => Some("about"),
                StoryPiece::Group(_) => entry.roles.group(),
                StoryPiece::Parameter(at) => event.and_then(|event| event.parameters.get(*at)).map(|it| &*it.info.name),
                StoryPiece::Blank(at) => info.blanks.get(*at).map(|blank| blank.name.as_str()),
            };
            Piece::Variable(variable(name.unwrap_or_default()))
        };
        let pattern = |pieces: &Vec<StoryPiece>| pieces.iter().map(piece).collect();
        texts.extend(info.doc.iter().map(|doc| ("doc".to_owned(), plain(doc))));
        texts.extend(info.label_about.iter().map(|pieces| ("about".to_owned(), pattern(pieces))));
        texts.extend(info.story.iter().flatten().enumerate().map(|(at, pieces)| (wording(at), pattern(pieces))));
        let variables = entry.variables();
        if info.story.is_some() && !variables.is_empty() {
            note = Some(format!("The story can name {}.", listing(variables.iter().map(|it| format!("${it}")), "and")));
        }
    }
    Wanted { id: entry.id.clone(), note, texts }
}

/// A pattern of texts, variables and choices among them, as Fluent spells it.
fn source(pattern: &[Piece]) -> String {
    let piece = |(at, piece): (usize, &Piece)| match piece {
        Piece::Text(text) => escaped(text, at == 0, at + 1 == pattern.len()),
        Piece::Variable(name) => format!("{{ ${name} }}"),
        Piece::Select { selector, variants, default } => {
            let mut all = source(std::slice::from_ref(selector)).replace('}', "->");
            for (at, (key, variant)) in variants.iter().enumerate() {
                _ = write!(all, "\n       {}[{key}] {}", if at == *default { '*' } else { ' ' }, source(variant));
            }
            all + "\n    }"
        }
        Piece::Number(_) | Piece::Reference { .. } | Piece::Formatted(..) => String::new(),
    };
    let all: String = pattern.iter().enumerate().map(piece).collect();
    if all.is_empty() { "{\"\"}".to_owned() } else { all }
}

/// Fluent trims a value, so a text with a space at an outer end goes in quotes as a whole.
fn escaped(text: &str, is_first: bool, is_last: bool) -> String {
    let is_quoted = is_first && text.starts_with(char::is_whitespace) || is_last && text.ends_with(char::is_whitespace);
    let escape = |c: char| match c {
        '"' | '\\' if is_quoted => format!("\\{c}"),
        _ if c.is_control() && is_quoted => format!("\\u{:04X}", u32::from(c)),
        _ if c.is_control() => format!("{{\"\\u{:04X}\"}}", u32::from(c)),
        '{' | '}' if !is_quoted => format!("{{\"{c}\"}}"),
        _ => c.to_string(),
    };
    let text: String = text.chars().map(escape).collect();
    if is_quoted { format!("{{\"{text}\"}}") } else { text }
}
