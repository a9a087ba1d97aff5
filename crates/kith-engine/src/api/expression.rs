//! Expressions that a game or a tool asks about.

use std::fmt;

use super::name::unknown_name;
use super::ruleset::Ruleset;
use crate::base::{Error, Scope};
use crate::check::check_expression;
use crate::ir::{Expr, Type, VarType, find};

/// A question about a society, in the language of the rule files. It rolls no dice.
///
/// Compiling takes time in proportion to the size of the rules, so keep an expression that is asked often.
#[derive(Clone)]
pub struct Expression {
    pub(crate) text: String,
    /// The characters and entities that it sees, and what each is.
    pub(crate) names: Vec<String>,
    pub(crate) kinds: Vec<VarType>,
    /// What its indices refer to.
    pub(crate) rules: Ruleset,
    /// Its own spans are in file 0, and count the bytes of `text`.
    pub(crate) expr: Expr,
}

impl Expression {
    /// Checks `text` against `rules`. [`Scope::Character`] sees `self`, and [`Scope::Bond`] also `other` and `bond`.
    ///
    /// # Errors
    ///
    /// [`Error::Expression`], for the first mistake in the text. [`Scope::Entity`] doesn't say of what kind, so it is
    /// refused: use [`about`](Self::about).
    pub fn new(rules: &Ruleset, text: &str, scope: Scope) -> Result<Self, Error> {
        if scope == Scope::Entity {
            return Err(Error::WrongSubject { expected: "an entity, so it needs its kind: use `Expression::about`" });
        }
        Self::about(rules, text, &[None; 2][..scope.characters()])
    }

    /// As [`new`](Self::new), where `self` or `other` may be an entity. `kinds` has the kind of entity that each is, or
    /// `None` for a character. So `&[Some("house")]` is about a house, and `&[None, Some("house")]` about a bond to one.
    ///
    /// # Errors
    ///
    /// As for `new`, and if a kind is unknown or there are more than two.
    pub fn about(rules: &Ruleset, text: &str, kinds: &[Option<&str>]) -> Result<Self, Error> {
        if kinds.len() > 2 {
            return Err(Error::Limit { on: "what an expression is about: `self` and `other`" });
        }
        Self::check(rules, text, &["self", "other"][..kinds.len()], kinds)
    }

    /// An expression over up to eight characters, named as an event's participants are: `&["speaker", "listener",
    /// "topic: house"]`. `bond` alone is that of the first to the second. Ask it with
    /// [`evaluate_among`](crate::Society::evaluate_among).
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new), and if a name is no word or is repeated, or a kind is unknown.
    pub fn among(rules: &Ruleset, text: &str, names: &[&str]) -> Result<Self, Error> {
        let split = names
            .iter()
            .map(|name| name.split_once(':').map_or((*name, None), |(name, kind)| (name, Some(kind.trim()))));
        let (names, kinds): (Vec<&str>, Vec<Option<&str>>) = split.map(|(name, kind)| (name.trim(), kind)).unzip();
        Self::check(rules, text, &names, &kinds)
    }

    fn check(rules: &Ruleset, text: &str, names: &[&str], kinds: &[Option<&str>]) -> Result<Self, Error> {
        let known = &rules.written().entities;
        let entity = |name| {
            let kind = find(known, name).map(|kind| VarType::Entity(kind as u16));
            kind.ok_or_else(|| unknown_name(name, "kind of entity", known.iter().map(|it| &*it.info.name)))
        };
        let kinds: Vec<_> =
            kinds.iter().map(|it| it.map_or(Ok(VarType::Character), entity)).collect::<Result<_, _>>()?;
        let expr = check_expression(rules.written(), text, names, &kinds)?;
        Ok(Self {
            text: text.to_owned(),
            names: names.iter().map(|&name| name.to_owned()).collect(),
            kinds,
            rules: rules.clone(),
            expr,
        })
    }

    /// The same question under other rules.
    pub(super) fn checked_for(&self, rules: &Ruleset) -> Result<Self, Error> {
        let kinds: Vec<_> = self.kinds.iter().map(|&kind| self.rules.entity_name(kind)).collect();
        Self::check(rules, &self.text, &self.names.iter().map(String::as_str).collect::<Vec<_>>(), &kinds)
    }

    /// The text that it was made from.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What it speaks of. For two or more characters that is a bond.
    pub fn scope(&self) -> Scope {
        match self.kinds[..] {
            [] => Scope::World,
            [VarType::Character] => Scope::Character,
            [VarType::Entity(_)] => Scope::Entity,
            _ => Scope::Bond,
        }
    }

    /// Whether it is a condition, which evaluates to 1 or 0.
    pub fn is_truth(&self) -> bool {
        self.expr.ty == Type::Truth
    }

    /// The category of the option that it gives, if it gives one. Ask for that with
    /// [`evaluate_option`](crate::Society::evaluate_option).
    pub fn category(&self) -> Option<&str> {
        self.rules.category_name(self.expr.ty)
    }
}

impl fmt::Debug for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Expression").field("text", &self.text).field("scope", &self.scope()).finish_non_exhaustive()
    }
}
