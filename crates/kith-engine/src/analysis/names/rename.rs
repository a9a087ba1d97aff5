//! Gives a symbol another name. The edits are tried on a copy of the files, and refused if they change any meaning.

use super::build::MAX_CHECKS;
use super::trial::Edits;
use super::words::Trail;
use super::{Names, Occurrence, Role, Symbol, SymbolId, SymbolKind};
use crate::base::diagnostic::Report;
use crate::base::{Span, is_name_character};
use crate::check::{check_name, word_doc};
use crate::ir::Section;
use crate::load::BUILT_IN_FOLDER;
use crate::syntax::expression::Word;
use crate::syntax::{NodeKind, recover};
use crate::text::renewed_digests;

/// What it takes to rename something.
#[derive(Clone, Debug, Default)]
pub struct Rename {
    /// Each span with the text to put in its place. They are in order, and don't overlap.
    pub edits: Vec<(Span, String)>,
    /// What else changes with the name, in sentences.
    pub consequences: Vec<String>,
}

impl Names {
    /// Says why a symbol can't be given any other name, if it can't.
    pub fn check_renamable(&self, id: SymbolId) -> Result<(), String> {
        let Symbol { name, kind, .. } = self.symbol(id);
        if let SymbolKind::BuiltIn(_) = kind {
            return Err(format!("`{name}` is a word of the rule language, so it can't be renamed."));
        }
        if *kind == SymbolKind::Option && name == "none" {
            return Err("An attribute with no `default` starts as the option `none`, so it can't be renamed.".into());
        }
        let is_built_in = |it: &&Occurrence| self.sources.path(it.span.file).starts_with(BUILT_IN_FOLDER);
        if let Some(occurrence) = self.occurrences_of(id).find(is_built_in) {
            let pack = self.sources.locate(occurrence.span).pack;
            return Err(format!(
                "`{name}` comes from the built-in pack `{pack}`, which can't be edited. To change what players see, set \
                 its `label`. To own every name of a copied pack, write `base: None` in its pack.ron."
            ));
        }
        let is_shared = |it: &&Occurrence| self.within(it.span).iter().any(|other| !self.are_same(other.symbol, id));
        if let Some(shared) = self.occurrences_of(id).find(is_shared) {
            let place = self.place(shared.span);
            return Err(format!(
                "At {place}, `{name}` stands for several definitions. Write each as `section.{name}`."
            ));
        }
        if !self.is_complete {
            return Err(format!("More than {MAX_CHECKS} layers have text that later ones override. Load fewer mods."));
        }
        match self.errors.first().and_then(|error| Some((error, self.unresolved(name)?))) {
            Some((error, span)) => Err(format!(
                "An error hides what `{name}` means at {}. Mend the errors first, such as: {}.",
                self.place(span),
                error.message()
            )),
            None => Ok(()),
        }
    }

    /// The edits that give these symbols, which have one name, the name `new`. An error is a sentence for the user.
    pub fn rename(&self, ids: &[SymbolId], new: &str) -> Result<Rename, String> {
        let mut edits = Edits::new();
        for &id in ids.iter().filter(|&&id| self.symbol(id).name != new) {
            self.check_renamable(id)?;
            self.check_new_name(id, new)?;
            edits.extend(self.occurrences_of(id).map(|it| (it.span, (it.spell)(new))));
            edits.extend(self.drop_former_name(id, new));
        }
        let Some(&first) = ids.first().filter(|_| !edits.is_empty()) else { return Ok(Rename::default()) };
        edits.sort();
        edits.dedup();
        for (file, text) in self.edited_texts(&edits).into_iter().filter(|(file, _)| *file > self.steps.sources.last())
        {
            let digests = renewed_digests(self.sources.text(file), &text);
            edits.extend(digests.into_iter().map(|(range, digest)| (Span::new(file, range), digest)));
        }
        edits.sort();
        let after = self.try_edits(&edits).map_err(|error| format!("`{new}` can't be its name: {error}."))?;
        if let Some(span) = self.first_changed_meaning(after.names(), &edits) {
            let place = self.place(span);
            return Err(format!("The name `{new}` is taken: at {place} one of the two would hide the other."));
        }
        Ok(Rename { edits, consequences: self.consequences(first, new, after.names()) })
    }

    fn check_new_name(&self, id: SymbolId, new: &str) -> Result<(), String> {
        let mut report = Report::new();
        check_name(Word { text: new, span: Span::default() }, &mut report);
        if let Some(error) = report.finish(&self.sources).first() {
            let rule = "A name has letters, digits and `_`, doesn't start with a digit, and is no keyword.";
            return Err(format!("That isn't a name: {}. {rule}", error.message()));
        }
        let Symbol { name, kind, .. } = self.symbol(id);
        let is_bare_word = matches!(new, "tick" | "period" | "change" | "none" | "self" | "other" | "bond" | "world");
        let hides_built_in = match *kind {
            SymbolKind::Definition(Section::Bands | Section::Tables) => word_doc("function", new).is_some(),
            SymbolKind::Definition(Section::Values) | SymbolKind::Option => is_bare_word,
            SymbolKind::Parameter | SymbolKind::Blank | SymbolKind::Let => is_bare_word,
            SymbolKind::Definition(section) => self.table.would_hide_member(section, name, new),
            SymbolKind::Group => word_doc("source", new).is_some(),
            _ => false,
        };
        if hides_built_in {
            return Err(format!("`{new}` is built in, and the {} would hide it.", kind.noun()));
        }
        // Two keys of one name in different layers would merge without an error.
        for occurrence in self.occurrences_of(id).filter(|it| it.role != Role::Use) {
            let Some((_, owner)) = self.symbol(occurrence.symbol).path.split_last() else { continue };
            let namesake = self.find(&[owner, &[new.to_owned()]].concat());
            if let Some(taken) = namesake.and_then(|it| self.occurrences_of(it).min_by_key(|it| it.role)) {
                let noun = self.symbol(taken.symbol).kind.noun();
                return Err(format!("The name `{new}` is taken by the {noun} at {}.", self.place(taken.span)));
            }
        }
        Ok(())
    }

    /// The first place where a word stands in a rule file, outside comments and prose, with no known meaning.
    fn unresolved(&self, name: &str) -> Option<Span> {
        self.steps.sources.files().find_map(|file| {
            let text = self.sources.text(file);
            let is_unknown = |span: &Span| {
                let before = &text[..span.start as usize];
                let is_whole =
                    !before.ends_with(is_name_character) && !text[span.end as usize..].starts_with(is_name_character);
                is_whole
                    && self.within(*span).is_empty()
                    && !before.rsplit('\n').next().is_some_and(|it| it.contains("//"))
            };
            let spans = text.match_indices(name).map(|(start, _)| Span::new(file, start..start + name.len()));
            let mut spans = spans.filter(is_unknown).peekable();
            spans.peek()?;
            let root = recover(&self.sources, file);
            spans.find(|span| {
                let trail = root.as_ref().map(|root| Trail::to(root, span.start as usize)).unwrap_or_default();
                let is_text = trail.nodes.last().is_some_and(|node| matches!(node.kind, NodeKind::Text(_)));
                match trail.path[..] {
                    [.., "label" | "doc" | "formerly"] | [.., "meta", _] => !is_text,
                    [.., "story" | "label_about"] => !is_text || text[..span.start as usize].ends_with('{'),
                    _ => true,
                }
            })
        })
    }

    fn consequences(&self, id: SymbolId, new: &str, after: &Self) -> Vec<String> {
        let Symbol { name, kind, .. } = self.symbol(id);
        let mut consequences = Vec::new();
        if matches!(kind, SymbolKind::Definition(Section::Rules | Section::Events)) {
            consequences.push(format!(
                "Under its new name the {} rolls other dice, so a seed may play differently.",
                kind.noun()
            ));
        }
        let mut uses = self.steps.all.iter().flat_map(|step| &step.game_uses).flat_map(|text| self.within(text.span));
        if uses.any(|it| self.are_same(it.symbol, id)) {
            consequences.push(format!("The game uses `{name}`, so its own code must now say `{new}`."));
        }
        let mut rules = self.definitions.rules.iter().zip(&after.definitions.rules);
        if rules
            .any(|(old, now)| old.info.name != now.info.name && (*old.info.name != **name || *now.info.name != *new))
        {
            consequences.push(
                "The rules now run in another order, because files are sorted by the first name that each defines. \
                 To fix their order, list them in `order`."
                    .into(),
            );
        }
        consequences
    }
}
