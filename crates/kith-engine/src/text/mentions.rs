//! Finds where a Fluent file names what the rules define: in the names of messages, in variables and in variants.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use fluent_syntax::ast::{Expression, InlineExpression, Pattern, PatternElement, VariantKey};

use super::catalog::{Entry, catalog};
use super::parse::syntax_tree;
use super::pattern::key;
use super::split::split;
use super::story::{spelt, variable};
use crate::ir::{Definitions, Section, Type};

/// How many texts are followed from one text, through references, for the variables that they share with it.
const MAX_FOLLOWED: usize = 64;

/// A name of the rules in a Fluent file.
pub(crate) struct Mention<'a> {
    pub range: Range<usize>,
    /// The keys that lead to it in the rule files.
    pub path: Vec<&'a str>,
    /// How a name is written at this place.
    pub spell: fn(&str) -> String,
}

pub(crate) fn mentions<'a>(defs: &'a Definitions, file: &str) -> Vec<Mention<'a>> {
    let catalog = catalog(defs);
    let entries = catalog.iter().map(|entry| (entry.id.as_str(), entry)).collect();
    let mut finder = Finder { defs, file, entries, found: Vec::new(), referred: Vec::new() };
    let slices = split(file);
    let mut patterns = HashMap::new();
    for slice in slices.iter().filter(|slice| !slice.id.is_empty()) {
        if slice.attribute.is_empty() {
            finder.message(slice.id);
        }
        if let Ok(pattern) = syntax_tree(&file[slice.range.clone()]) {
            patterns.insert(key(slice.id, slice.attribute), (slice.id, pattern));
        }
    }
    for (own, (id, _)) in &patterns {
        let entry = finder.entries.get(id).copied();
        let mut followed = BTreeSet::new();
        finder.referred = vec![own.clone()];
        while let Some(next) = finder.referred.pop().filter(|_| followed.len() < MAX_FOLLOWED) {
            if let Some((_, pattern)) = patterns.get(&next).filter(|_| followed.insert(next.clone())) {
                finder.pattern(pattern, entry);
            }
        }
    }
    finder.found
}

struct Finder<'a, 'f> {
    defs: &'a Definitions,
    file: &'f str,
    entries: HashMap<&'f str, &'f Entry<'a>>,
    found: Vec<Mention<'a>>,
    /// The keys of the texts that the one being read refers to.
    referred: Vec<String>,
}

impl<'a> Finder<'a, '_> {
    /// `part` is a slice of the file, as each name in Fluent's tree is.
    fn add(&mut self, part: &str, path: Vec<&'a str>, spell: fn(&str) -> String) {
        let start = part.as_ptr().addr() - self.file.as_ptr().addr();
        self.found.push(Mention { range: start..start + part.len(), path, spell });
    }

    /// A message's name holds that of its definition, and at its end that of an option or another part.
    fn message(&mut self, id: &str) {
        let Some(entry) = self.entries.get(id).copied() else { return };
        let start = entry.path[0].len() + 1;
        self.add(&id[start..start + spelt(entry.path[1]).len()], entry.path[..2].to_vec(), spelt);
        if entry.path.len() > 2 {
            self.add(&id[id.len() - spelt(entry.name()).len()..], entry.path.clone(), spelt);
        }
    }

    fn pattern(&mut self, pattern: &Pattern<&str>, entry: Option<&Entry<'a>>) {
        for element in &pattern.elements {
            if let PatternElement::Placeable { expression } = element {
                self.placeable(expression, entry);
            }
        }
    }

    fn placeable(&mut self, expression: &Expression<&str>, entry: Option<&Entry<'a>>) {
        let (selector, variants) = match expression {
            Expression::Inline(inline) => (inline, &[][..]),
            Expression::Select { selector, variants } => (selector, &variants[..]),
        };
        let defs = self.defs;
        let category = match self.inline(selector, entry) {
            Some(Type::Category(category)) => defs.categories.get(usize::from(category)),
            _ => None,
        };
        for variant in variants {
            if let VariantKey::Identifier { name } = variant.key
                && let Some(category) = category
                && let Some(option) = category.def.iter().find(|option| variable(&option.info.name) == name)
            {
                let path = vec![Section::Categories.as_str(), &category.info.name, "options", &option.info.name];
                self.add(name, path, variable);
            }
            self.pattern(&variant.value, entry);
        }
    }

    /// Gives the type of a variable that may hold an option.
    fn inline(&mut self, expression: &InlineExpression<&str>, entry: Option<&Entry<'a>>) -> Option<Type> {
        match expression {
            InlineExpression::VariableReference { id } => return self.variable(id.name, entry),
            InlineExpression::MessageReference { id, attribute } => {
                self.message(id.name);
                self.referred.push(key(id.name, attribute.as_ref().map_or("", |it| it.name)));
            }
            InlineExpression::FunctionReference { arguments, .. } => {
                arguments.positional.iter().for_each(|argument| _ = self.inline(argument, entry));
            }
            InlineExpression::Placeable { expression } => self.placeable(expression, entry),
            _ => {}
        }
        None
    }

    /// It tries the meanings of a variable in the order that a story does.
    fn variable(&mut self, name: &str, entry: Option<&Entry<'a>>) -> Option<Type> {
        // Each name with the field of the event that gives it.
        let mut people: Vec<(&'a str, &'a str)> = Vec::new();
        let mut values: Vec<(&'a str, &'a str, Option<Type>)> = Vec::new();
        if let Some((entry, event)) = entry.and_then(|entry| Some((entry, entry.roles.event?))) {
            people.extend(event.participants.iter().map(|name| (name.as_str(), "participants")));
            people.extend(entry.roles.group().map(|name| (name, "group")));
            values.extend(people.iter().map(|&(name, field)| (name, field, None)));
            values.extend(event.parameters.iter().map(|it| (&*it.info.name, "parameters", Some(it.def.ty))));
            let blanks = entry.info.into_iter().flat_map(|info| &info.blanks);
            values.extend(blanks.map(|blank| (blank.name.as_str(), "blanks", Some(blank.ty))));
        } else {
            people.extend(["self", "other", "about"].map(|name| (name, "")));
        }
        let path = |own: &'a str, field: &'a str| Some(vec![entry?.path[0], entry?.path[1], field, own]);
        if let Some(&(own, field, ty)) = values.iter().find(|(own, ..)| variable(own) == name) {
            self.add(name, path(own, field)?, variable);
            return ty;
        }
        let defs = self.defs;
        // Of `a` and `a_b`, the longer name is the likelier start of `a_b_gender`.
        people.sort_by_key(|(person, _)| std::cmp::Reverse(person.len()));
        for (person, field) in people {
            let Some(ending) = name.strip_prefix(&variable(person)).and_then(|it| it.strip_prefix('_')) else {
                continue;
            };
            let is_count = field == "group" && ending == "count";
            let attribute = defs.character_attributes.iter().find(|it| !is_count && spelt(&it.info.name) == ending);
            // An unknown ending may be an attribute from a mod that isn't loaded.
            if !field.is_empty() {
                self.add(&name[..name.len() - ending.len() - 1], path(person, field)?, variable);
            }
            let attribute = attribute?;
            self.add(ending, vec![Section::Attributes.as_str(), &attribute.info.name], spelt);
            return Some(attribute.def.ty);
        }
        None
    }
}
