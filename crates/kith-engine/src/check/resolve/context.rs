//! What an expression can see from where it stands.

use std::collections::BTreeMap;

use crate::base::{Scope, Span};
use crate::ir::Type;

/// A number that has a name, and the place that set it.
pub(crate) type Setting = (f64, Span);

#[derive(Clone, Debug, Default)]
pub(crate) struct Context {
    /// Follows "in": "a stat of a character".
    pub place: &'static str,
    pub characters: Vec<String>,
    /// Whether `bond` is the bond from the first character to the second.
    pub has_bond: bool,
    /// Parameters and `Let` names, each with its type. That is unknown after an error.
    pub locals: Vec<(String, Option<Type>)>,
    /// `None` after an error.
    pub blanks: BTreeMap<String, Option<Setting>>,
    pub group: Option<String>,
    pub period: Option<Setting>,
    pub has_change: bool,
    /// The variable of the loop over moods that is open.
    pub mood: Option<String>,
    /// The last roll that was handed out. `None` where dice aren't allowed.
    pub rolls: Option<u32>,
    /// Only what is known at load may be used.
    pub is_constant: bool,
    /// An error left open what is in scope, so that an unknown bare name is no further error.
    pub is_incomplete: bool,
    pub effect_depth: usize,
}

impl Context {
    pub fn new(scope: Scope, place: &'static str) -> Self {
        let characters = Self::characters_of(scope).iter().map(|name| (*name).to_owned()).collect();
        Self { place, characters, has_bond: scope == Scope::Bond, ..Self::default() }
    }

    pub fn characters_of(scope: Scope) -> &'static [&'static str] {
        match scope {
            Scope::Entity => todo!(),
            Scope::World => &[],
            Scope::Character => &["self"],
            Scope::Bond => &["self", "other"],
        }
    }

    /// The names that stand for numbers or truths.
    pub fn number_names(&self) -> impl Iterator<Item = &str> {
        self.locals.iter().map(|(name, _)| name).chain(self.blanks.keys()).map(String::as_str)
    }

    /// A character to show in an example.
    pub fn someone(&self) -> &str {
        self.characters.first().map_or("x", String::as_str)
    }
}
