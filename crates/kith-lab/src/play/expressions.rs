//! A scenario's expressions, compiled for the rules in force when they are first needed.

use std::sync::{Arc, OnceLock};

use kith::tooling::{Text, is_name_character};
use kith::{Expression, Ruleset, Society, Subject};

use super::error::{AtSpan, PlayError, PlayResult};
use super::game::Game;
use crate::scenario::{ExpressionText, NO_OPTION, Scenario};

/// The type of result that an expression must have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ExpectedType<'a> {
    Truth,
    Number,
    OptionOf(&'a str),
}

impl ExpectedType<'_> {
    fn in_words(self) -> String {
        match self {
            Self::Truth => "something true or false".to_owned(),
            Self::Number => "a number".to_owned(),
            Self::OptionOf(category) => format!("an option of `{category}`"),
        }
    }
}

/// The kinds of entity of `self` and `other`, as far as an expression has them. `None` is a character.
pub(super) type Kinds<'a> = [Option<&'a str>];

pub(super) const OF_CHARACTER: &Kinds = &[None];
pub(super) const OF_BOND: &Kinds = &[None, None];

pub(super) fn compile(rules: &Ruleset, text: &Text, kinds: &Kinds, expected: ExpectedType) -> PlayResult<Expression> {
    let expression = Expression::about(rules, text, kinds).map_err(|error| PlayError::in_expression(text, error))?;
    let plain = if expression.is_truth() { ExpectedType::Truth } else { ExpectedType::Number };
    let found = expression.category().map_or(plain, ExpectedType::OptionOf);
    let help = match (expected, found) {
        _ if expected == found => return Ok(expression),
        (ExpectedType::Truth, ExpectedType::Number) => Some(format!("compare it with another number: \"{text} > 0\"")),
        (ExpectedType::Truth, _) => Some(format!("compare it with another option: \"{text} != {NO_OPTION}\"")),
        _ => None,
    };
    Err(PlayError::new(text.span, format!("expected {}, found {}", expected.in_words(), found.in_words())).help(help))
}

pub(super) fn kinds_of(society: &Society, subject: Subject) -> Vec<Option<&str>> {
    let kind = |id| society.entity_kind(id).ok().flatten();
    match subject {
        Subject::Character(id) => vec![kind(id)],
        Subject::Bond(owner, other) => vec![kind(owner), kind(other)],
        _ => Vec::new(),
    }
}

/// Whether a text is a single name, and so an option where one is expected.
pub(super) fn is_word(text: &str) -> bool {
    text.chars().all(is_name_character)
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

    pub(super) fn option(&self, it: &ExpressionText, category: &str, of: impl Into<Subject>) -> PlayResult<String> {
        let subject = of.into();
        let compiled = self.compiled(it, subject, ExpectedType::OptionOf(category))?;
        Ok(self.society.evaluate_option(compiled, subject).at(it.text.span)?.unwrap_or(NO_OPTION).to_owned())
    }

    fn evaluate(&self, expression: &ExpressionText, subject: Subject, expected: ExpectedType) -> PlayResult<f64> {
        self.society.evaluate(self.compiled(expression, subject, expected)?, subject).at(expression.text.span)
    }

    fn compiled(&self, it: &ExpressionText, subject: Subject, expected: ExpectedType) -> PlayResult<&Expression> {
        let compile = || compile(self.society.rules(), &it.text, &kinds_of(&self.society, subject), expected);
        self.expressions.0[it.id].get_or_init(compile).as_ref().map_err(PlayError::clone)
    }
}
