//! Tells a story of some characters, in a translation or in the rules' own words.

use std::fmt::Write;

use super::catalog::Roles;
use super::language::Language;
use super::phrases::Phrase;
use super::render::{StoryPart, Value, push};
use crate::base::limits::MAX_STORY_SIZE;
use crate::base::{CharacterId, Event, ToldOptions};
use crate::ir::{Blank, Defined, Definitions, EventDef, Info, Parameter, StoryPiece, Type, find};

/// A name in the characters that Fluent allows. Any other is written as its code point between hyphens: `caf-e9-`.
pub(crate) fn spelt(name: &str) -> String {
    let mut spelt = String::new();
    for c in name.chars() {
        if c.is_ascii_alphanumeric() || c == '_' {
            spelt.push(c);
        } else {
            _ = write!(spelt, "-{:x}-", u32::from(c));
        }
    }
    spelt
}

/// A name as a variable or a variant's key, which must begin with a letter.
pub(super) fn variable(name: &str) -> String {
    let spelt = spelt(name);
    if spelt.starts_with(|c: char| c.is_ascii_alphabetic()) { spelt } else { format!("x{spelt}") }
}

/// A definition, and whom and what its texts are told of.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub language: &'a Language,
    pub defs: &'a Definitions,
    roles: Roles<'a>,
    pub characters: &'a [CharacterId],
    pub about: Option<CharacterId>,
    pub options: Option<&'a ToldOptions>,
    /// Where the parameters come from. It may have been raised under other rules, so it is asked by name.
    pub event: Option<&'a Event>,
    blanks: &'a [Blank],
}

impl<'a> Scene<'a> {
    /// For anything but an event: `self` and `other`, as far as it has them.
    pub fn new(language: &'a Language, defs: &'a Definitions, characters: usize, has_about: bool) -> Self {
        let roles = Roles { event: None, characters, has_about };
        Self { language, defs, roles, characters: &[], about: None, options: None, event: None, blanks: &[] }
    }

    pub fn of_event(language: &'a Language, defs: &'a Definitions, info: &'a Info, event: &'a EventDef) -> Self {
        let roles = Roles { event: Some(event), ..Roles::default() };
        Self { roles, blanks: &info.blanks, ..Self::new(language, defs, 0, false) }
    }

    /// The story, in the wording that `pick` falls on.
    pub fn story(&self, info: &Info, pick: u64) -> Option<Vec<StoryPart>> {
        self.language.story(info, pick, &|name| self.variable(name)).or_else(|| {
            let wordings = info.story.as_ref()?;
            Some(self.own_words(&wordings[pick.checked_rem(wordings.len() as u64)? as usize]))
        })
    }

    pub fn own_words(&self, pieces: &[StoryPiece]) -> Vec<StoryPart> {
        let mut parts = Vec::new();
        for piece in pieces {
            let value = match piece {
                StoryPiece::Text(text) => Some(Value::text(text)),
                StoryPiece::Character(at) => Some(self.character(self.characters.get(*at).copied())),
                StoryPiece::About => Some(self.character(self.about)),
                StoryPiece::Group(first) => Some(self.list(*first)),
                StoryPiece::Parameter(at) => self.parameters().get(*at).map(|it| self.parameter(it)),
                StoryPiece::Blank(at) => self.blanks.get(*at).map(|it| self.blank(it)),
            };
            value.into_iter().flat_map(|it| it.into_parts(self.language)).for_each(|part| push(&mut parts, part));
        }
        parts
    }

    /// The value of a translation's variable.
    pub fn variable(&self, name: &str) -> Option<Value> {
        let named = self.roles.named();
        let group = self.roles.group().map(variable);
        if let Some(at) = named.iter().position(|it| variable(it) == name) {
            return Some(self.character(self.characters.get(at).copied()));
        }
        if group.as_deref() == Some(name) {
            return Some(self.list(named.len()));
        }
        if self.roles.has_about && name == "about" {
            return Some(self.character(self.about));
        }
        if let Some(parameter) = self.parameters().iter().find(|it| variable(&it.info.name) == name) {
            return Some(self.parameter(parameter));
        }
        if let Some(blank) = self.blanks.iter().find(|it| variable(&it.name) == name) {
            return Some(self.blank(blank));
        }
        if group.is_some() && name.strip_suffix("_count") == group.as_deref() {
            return Some(Value::number(self.characters.len().saturating_sub(named.len()) as f64));
        }
        self.roles.people().iter().enumerate().find_map(|(role, person)| {
            let attribute = name.strip_prefix(person)?.strip_prefix('_')?;
            let is_named = |it: &&Defined<_>| spelt(&it.info.name) == attribute;
            let Defined { info, def } = self.defs.character_attributes.iter().find(is_named)?;
            let held = self.options.and_then(|options| options.of(role, &info.name));
            matches!(def.ty, Type::Category(_)).then(|| self.option(def.ty, held))
        })
    }

    fn character(&self, id: Option<CharacterId>) -> Value {
        match id {
            Some(id) => Value::Parts(vec![StoryPart::Character(id)]),
            None => Value::Word { name: "none".to_owned(), text: self.language.word(&Phrase::SOMEONE) },
        }
    }

    /// The characters from this one on.
    fn list(&self, first: usize) -> Value {
        let members = self.characters.get(first..).unwrap_or_default();
        if members.is_empty() {
            return Value::Word { name: "none".to_owned(), text: self.language.word(&Phrase::NOBODY) };
        }
        let mut comma = self.language.word(&Phrase::COMMA);
        if comma.len().saturating_mul(members.len()) > MAX_STORY_SIZE {
            comma = ", ".to_owned();
        }
        let mut parts = Vec::new();
        for (at, &id) in members.iter().enumerate() {
            if at > 0 {
                let between = if at + 1 == members.len() { self.language.word(&Phrase::AND) } else { comma.clone() };
                push(&mut parts, StoryPart::Text(between));
            }
            parts.push(StoryPart::Character(id));
        }
        Value::Parts(parts)
    }

    fn parameters(&self) -> &'a [Defined<Parameter>] {
        self.roles.event.map_or(&[], |event| &event.parameters)
    }

    /// What the event gave it, or else its default, or else its label.
    fn parameter(&self, Defined { info, def }: &Defined<Parameter>) -> Value {
        let number = self.event.and_then(|event| event.parameters().find(|(name, _)| **name == *info.name));
        let option = self.event.and_then(|event| event.options().find(|(name, _)| **name == *info.name));
        match (number, option, def.default, def.ty) {
            (Some((_, number)), ..) => Value::number(number),
            (_, Some((_, option)), ..) => self.option(def.ty, option),
            (.., Some(default), Type::Category(_)) => self.held_option(def.ty, default),
            (.., Some(default), _) => Value::number(default),
            _ => Value::text(self.language.label(info)),
        }
    }

    fn blank(&self, blank: &Blank) -> Value {
        self.held_option(blank.ty, blank.value)
    }

    fn held_option(&self, ty: Type, value: f64) -> Value {
        self.option(ty, self.defs.option(ty, value).map(|option| &*option.name))
    }

    /// An option that these rules lack is shown by its name.
    fn option(&self, ty: Type, name: Option<&str>) -> Value {
        let Some(name) = name else {
            return Value::Word { name: "none".to_owned(), text: self.language.word(&Phrase::NONE) };
        };
        let options = if let Type::Category(at) = ty { self.defs.categories.get(usize::from(at)) } else { None };
        let info = options.and_then(|options| Some(&options.def[find(&options.def, name)?].info));
        Value::Word { name: variable(name), text: info.map_or(name, |info| self.language.label(info)).to_owned() }
    }
}
