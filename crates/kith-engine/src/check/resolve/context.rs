//! What an expression can see from where it stands.

use std::collections::BTreeMap;

use crate::base::{Scope, Span};
use crate::check::notes::Binding;
use crate::ir::{Type, VarType};

/// A number that has a name, and the place that set it.
pub(crate) type Setting = (f64, Span);

/// A character or an entity that has a name in a rule.
#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub name: String,
    /// Unknown after an error.
    pub ty: Option<VarType>,
}

impl AsRef<str> for Variable {
    fn as_ref(&self) -> &str {
        &self.name
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Context {
    /// Follows "in": "a stat of a character".
    pub place: &'static str,
    pub characters: Vec<Variable>,
    /// Whether `bond` is the bond from the first character to the second.
    pub has_bond: bool,
    /// Parameters and `Let` names, each with its type. That is unknown after an error.
    pub locals: Vec<(String, Option<Type>)>,
    /// `None` after an error.
    pub blanks: BTreeMap<String, Option<(Setting, Type)>>,
    pub group: Option<String>,
    pub period: Option<Setting>,
    pub has_change: bool,
    /// The variable of the loop over moods or memories that is open.
    pub mood: Option<String>,
    /// Whether that loop is over memories.
    pub visits_memories: bool,
    /// The last roll that was handed out. `None` where dice aren't allowed.
    pub rolls: Option<u32>,
    /// Only what is known at load may be used.
    pub is_constant: bool,
    /// An error left open what is in scope, so that an unknown bare name is no further error.
    pub is_incomplete: bool,
    pub effect_depth: usize,
    /// Where each name came into scope. It is kept only for an editor.
    pub bindings: BTreeMap<(Binding, String), Span>,
}

impl Context {
    pub fn new(scope: Scope, place: &'static str) -> Self {
        Self::about(&[VarType::Character; 2][..scope.characters()], place)
    }

    /// With `self`, or `self` and `other`, of these types.
    pub fn about(types: &[VarType], place: &'static str) -> Self {
        let variable = |(name, ty): (&&str, &VarType)| Variable { name: (*name).to_owned(), ty: Some(*ty) };
        let characters = Self::characters_of(Scope::Bond).iter().zip(types).map(variable).collect();
        Self { place, characters, has_bond: types.len() > 1, ..Self::default() }
    }

    pub fn characters_of(scope: Scope) -> &'static [&'static str] {
        &["self", "other"][..scope.characters()]
    }

    /// The names that stand for numbers or truths.
    pub fn number_names(&self) -> impl Iterator<Item = &str> {
        self.locals.iter().map(|(name, _)| name).chain(self.blanks.keys()).map(String::as_str)
    }

    /// A character to show in an example.
    pub fn someone(&self) -> &str {
        self.characters.first().map_or("x", Variable::as_ref)
    }
}
