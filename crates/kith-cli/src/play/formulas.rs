//! A scenario's expressions, compiled for the rules in force when they are first needed.

use std::sync::{Arc, OnceLock};

use kith::tooling::Text;
use kith::{Expression, Ruleset, Scope, Society, Subject};

use super::fault::{At, Fault};
use crate::scenario::{Formula, Scenario};

/// What an expression must give.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gives {
    Truth,
    Number,
}

pub(super) fn compile(rules: &Ruleset, text: &Text, scope: Scope, gives: Gives) -> Result<Expression, Fault> {
    let expression = Expression::new(rules, text, scope).map_err(|error| Fault::in_expression(text, error))?;
    match (gives, expression.is_truth()) {
        (Gives::Truth, false) => Err(Fault::new(text.span, "expected something true or false, found a number")
            .help([format!("compare it with another number: \"{text} > 0\"")])),
        (Gives::Number, true) => Err(Fault::new(text.span, "expected a number, found something true or false")),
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

/// It belongs to one ruleset: a reload starts a new one.
#[derive(Clone)]
pub(super) struct Formulas(Arc<[OnceLock<Result<Expression, Fault>>]>);

impl Formulas {
    pub(super) fn new(scenario: &Scenario) -> Self {
        Self((0..scenario.formulas).map(|_| OnceLock::new()).collect())
    }

    pub(super) fn holds(&self, society: &Society, formula: &Formula, of: impl Into<Subject>) -> Result<bool, Fault> {
        Ok(self.evaluate(society, formula, of.into(), Gives::Truth)? != 0.0)
    }

    pub(super) fn number(&self, society: &Society, formula: &Formula, of: impl Into<Subject>) -> Result<f64, Fault> {
        self.evaluate(society, formula, of.into(), Gives::Number)
    }

    fn evaluate(&self, society: &Society, formula: &Formula, subject: Subject, gives: Gives) -> Result<f64, Fault> {
        let compiled =
            self.0[formula.id].get_or_init(|| compile(society.rules(), &formula.text, scope_of(subject), gives));
        society.evaluate(compiled.as_ref().map_err(Fault::clone)?, subject).at(formula.text.span)
    }
}
