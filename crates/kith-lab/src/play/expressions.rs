//! A scenario's expressions, compiled for the rules in force when they are first needed.

use std::sync::{Arc, OnceLock};

use kith::tooling::Text;
use kith::{Expression, Ruleset, Scope, Subject};

use super::error::{AtSpan, PlayError, PlayResult};
use super::game::Game;
use crate::scenario::{ExpressionText, Scenario};

/// The type of result that an expression must have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ExpectedType {
    Truth,
    Number,
}

pub(super) fn compile(rules: &Ruleset, text: &Text, scope: Scope, expected: ExpectedType) -> PlayResult<Expression> {
    let expression = Expression::new(rules, text, scope).map_err(|error| PlayError::in_expression(text, error))?;
    let wrong = |message| PlayError::new(text.span, message);
    match (expected, expression.is_truth()) {
        (ExpectedType::Truth, false) => Err(wrong("expected something true or false, found a number")
            .help([format!("compare it with another number: \"{text} > 0\"")])),
        (ExpectedType::Number, true) => Err(wrong("expected a number, found something true or false")),
        _ => Ok(expression),
    }
}

pub(super) fn scope_of(subject: Subject) -> Scope {
    match subject {
        Subject::Character(_) => Scope::Character,
        Subject::Bond(..) => Scope::Bond,
        _ => Scope::World,
    }
}

/// A scenario's compiled expressions, by id. They belong to one ruleset, so a reload starts a new cache.
#[derive(Clone)]
pub(super) struct ExpressionCache(Arc<[OnceLock<PlayResult<Expression>>]>);

impl ExpressionCache {
    pub(super) fn new(scenario: &Scenario) -> Self {
        Self((0..scenario.expression_count).map(|_| OnceLock::new()).collect())
    }
}

impl Game {
    pub(super) fn holds(&self, condition: &ExpressionText, of: impl Into<Subject>) -> PlayResult<bool> {
        Ok(self.evaluate(condition, of.into(), ExpectedType::Truth)? != 0.0)
    }

    pub(super) fn number(&self, expression: &ExpressionText, of: impl Into<Subject>) -> PlayResult<f64> {
        self.evaluate(expression, of.into(), ExpectedType::Number)
    }

    fn evaluate(&self, expression: &ExpressionText, subject: Subject, expected: ExpectedType) -> PlayResult<f64> {
        let ExpressionText { text, id } = expression;
        let rules = self.society.rules();
        let compiled = self.expressions.0[*id].get_or_init(|| compile(rules, text, scope_of(subject), expected));
        self.society.evaluate(compiled.as_ref().map_err(PlayError::clone)?, subject).at(text.span)
    }
}
