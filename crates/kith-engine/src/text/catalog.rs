//! Lists all that a translation can give words to, each under the name of its message.

use super::story::{spelt, variable};
use crate::base::{Scope, Span};
use crate::ir::{DefList, Definitions, EventDef, Formula, Info, Section, SlotKind};

/// One definition, option, parameter, requirement, term or factor.
pub(super) struct Entry<'a> {
    /// The name of its message.
    pub id: String,
    /// The keys that lead to it in the rule files.
    pub path: Vec<&'a str>,
    /// Of its `Info` or `Part`.
    pub address: usize,
    pub label: Option<&'a str>,
    /// `None` for a term or factor.
    pub info: Option<&'a Info>,
    pub span: Span,
    /// Whether a player is likely to see it, so that a translator's file should hold it.
    pub is_shown: bool,
    /// Whom its texts can speak of.
    pub roles: Roles<'a>,
}

/// The characters and parameters that a definition's texts can name.
#[derive(Clone, Copy, Default)]
pub(crate) struct Roles<'a> {
    pub event: Option<&'a EventDef>,
    /// For anything but an event, whether it has `self`, and `other` too.
    pub characters: usize,
    /// Whether it is a mood or memory, which may be about someone.
    pub has_about: bool,
}

impl<'a> Roles<'a> {
    /// The characters that have a name of their own, in the order of an event's list.
    pub(super) fn named(self) -> Vec<&'a str> {
        match self.event {
            Some(event) => event.participants.iter().map(String::as_str).collect(),
            None => ["self", "other"][..self.characters].to_vec(),
        }
    }

    pub(super) fn group(self) -> Option<&'a str> {
        Some(&self.event?.group.as_ref()?.name)
    }

    /// The variables that stand for characters.
    pub(super) fn people(self) -> Vec<String> {
        self.named().into_iter().chain(self.group()).chain(self.has_about.then_some("about")).map(variable).collect()
    }
}

impl Entry<'_> {
    pub fn name(&self) -> &str {
        self.path.last().copied().unwrap_or_default()
    }

    /// The variables of its story, besides the characters' attributes.
    pub fn variables(&self) -> Vec<String> {
        let parameters = self.roles.event.iter().flat_map(|event| &event.parameters).map(|it| &*it.info.name);
        let blanks = self.info.iter().flat_map(|info| &info.blanks).map(|blank| blank.name.as_str());
        let mut names = self.roles.people();
        names.extend(self.roles.group().map(|group| variable(group) + "_count"));
        names.extend(parameters.chain(blanks).map(variable));
        names
    }
}

/// What tells one `Info` or `Part` from every other. Loaded rules are shared and never change, so it lasts as they do.
pub(super) fn address<T>(item: &T) -> usize {
    std::ptr::from_ref(item).addr()
}

/// The name of a term or factor as words: `fresh_air` gives "Fresh air".
pub(crate) fn as_label(name: &str) -> String {
    let mut letters = name.chars().map(|c| if c == '_' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

struct Catalog<'a>(Vec<Entry<'a>>);

impl<'a> Catalog<'a> {
    fn add(&mut self, path: Vec<&'a str>, info: &'a Info, is_shown: bool, roles: Roles<'a>) {
        let is_option = path.len() == 4 && path[0] == Section::Categories.as_str();
        let id = if is_option { id(&[path[0], path[1], path[3]]) } else { id(&path) };
        let (label, span, is_shown) = (info.label.as_deref(), info.span, is_shown && !info.hidden);
        self.0.push(Entry { id, path, address: address(info), label, info: Some(info), span, is_shown, roles });
    }

    fn section<T>(&mut self, section: Section, table: &'a DefList<T>, is_shown: bool, roles: Roles<'a>) {
        table.iter().for_each(|it| self.add(vec![section.as_str(), &it.info.name], &it.info, is_shown, roles));
    }

    fn within<T>(&mut self, section: Section, outer: &'a Info, field: &'a str, table: &'a DefList<T>) {
        for it in table {
            let path = vec![section.as_str(), &outer.name, field, &it.info.name];
            self.add(path, &it.info, !outer.hidden, Roles::default());
        }
    }

    fn formula(&mut self, path: &[&'a str], outer: &Info, formula: &'a Formula, roles: Roles<'a>) {
        for (field, parts) in [("terms", &formula.terms), ("factors", &formula.factors)] {
            for part in parts.iter().filter(|part| !part.is_unnamed) {
                let path = [path, &[field, &part.name]].concat();
                let (label, is_shown) = (part.label.as_deref(), !outer.hidden && !part.hidden);
                let span = part.expr.span;
                self.0.push(Entry {
                    id: id(&path),
                    path,
                    address: address(part),
                    label,
                    info: None,
                    span,
                    is_shown,
                    roles,
                });
            }
        }
    }
}

fn id(path: &[&str]) -> String {
    path.iter().map(|name| spelt(name)).collect::<Vec<_>>().join("-")
}

pub(super) fn catalog(defs: &Definitions) -> Vec<Entry<'_>> {
    let of = |scope: Scope| Roles { characters: scope.characters(), ..Roles::default() };
    let mut catalog = Catalog(Vec::new());
    for category in &defs.categories {
        catalog.add(vec![Section::Categories.as_str(), &category.info.name], &category.info, true, of(Scope::World));
        catalog.within(Section::Categories, &category.info, "options", &category.def);
    }
    catalog.section(Section::Tags, &defs.tags, true, of(Scope::World));
    catalog.section(Section::Scores, &defs.scores, true, of(Scope::Bond));
    for score in &defs.scores {
        let path = [Section::Scores.as_str(), &score.info.name, "standing"];
        catalog.formula(&path, &score.info, &score.def.standing, of(Scope::Bond));
    }
    for kind in SlotKind::NAMED.into_iter().chain([SlotKind::Derived]).filter(|&kind| kind != SlotKind::Score) {
        let roles = Roles { has_about: kind.has_copies(), ..of(kind.scope()) };
        defs.slots(kind)
            .for_each(|(_, info)| catalog.add(vec![kind.section().as_str(), &info.name], info, true, roles));
    }
    for stat in &defs.stats {
        let path = [if stat.def.of_attribute { Section::Attributes } else { Section::Stats }.as_str(), &stat.info.name];
        if !stat.def.of_attribute {
            catalog.add(path.to_vec(), &stat.info, true, of(stat.def.scope));
        }
        catalog.formula(&path, &stat.info, &stat.def.formula, of(stat.def.scope));
    }
    for event in &defs.events {
        let roles = Roles { event: Some(&event.def), ..Roles::default() };
        catalog.add(vec![Section::Events.as_str(), &event.info.name], &event.info, true, roles);
        catalog.within(Section::Events, &event.info, "parameters", &event.def.parameters);
        catalog.within(Section::Events, &event.info, "requires", &event.def.requires);
    }
    for value in &defs.values {
        let is_shown = value.info.label.is_some();
        catalog.add(vec![Section::Values.as_str(), &value.info.name], &value.info, is_shown, of(Scope::World));
    }
    catalog.section(Section::Spaces, &defs.spaces, false, of(Scope::World));
    catalog.section(Section::Bands, &defs.bands, false, of(Scope::World));
    catalog.section(Section::Tables, &defs.tables, false, of(Scope::World));
    catalog.section(Section::Rules, &defs.rules, false, of(Scope::World));
    catalog.0
}
