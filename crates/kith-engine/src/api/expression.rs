//! Expressions that a game or a tool asks about.

use std::fmt;

use super::ruleset::Ruleset;
use crate::base::{Error, Scope};
use crate::check::check_expression;
use crate::ir::{Expr, Type};

/// A question about a society, in the language of the rule files. It rolls no dice.
///
/// Compiling takes time in proportion to the size of the rules, so keep an expression that is asked often.
#[derive(Clone)]
pub struct Expression {
    pub(crate) text: String,
    pub(crate) scope: Scope,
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
    /// [`Error::Expression`], for the first mistake in the text.
    pub fn new(rules: &Ruleset, text: &str, scope: Scope) -> Result<Self, Error> {
        let expr = check_expression(rules.written(), text, &[crate::ir::VarType::Character; 2][..scope.characters()])?;
        Ok(Self { text: text.to_owned(), scope, rules: rules.clone(), expr })
    }

    /// The text that it was made from.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What it speaks of.
    pub fn scope(&self) -> Scope {
        self.scope
    }

    /// Whether it is a condition, which evaluates to 1 or 0.
    pub fn is_truth(&self) -> bool {
        self.expr.ty == Type::Truth
    }
}

impl fmt::Debug for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Expression").field("text", &self.text).field("scope", &self.scope).finish_non_exhaustive()
    }
}
