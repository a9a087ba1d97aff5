//! Expressions that a game or a tool asks about.

use std::fmt;

use super::cost::{Costs, Loops};
use super::names::Names;
use super::resolve::{Context, Resolver, Tally, Want};
use crate::diagnostic::{Report, Severity};
use crate::rules::expr::Expr;
use crate::syntax::{Sources, Span, Text};
use crate::{Error, Ruleset, Scope};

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
        let (defs, mut report) = (rules.written(), Report::new());
        let place = match scope {
            Scope::Character => "an expression about one character",
            Scope::Bond => "an expression about a bond",
            Scope::World => "an expression about the world",
        };
        let (names, context) = (&Names::of(defs), Context::new(scope, place));
        let mut resolver = Resolver { defs, names, report: &mut report, tally: &mut Tally::default(), context };
        let expr = resolver.text(&Text::new(text, Span::new(0, 0..text.len())), Want::Either);
        if let Some(expr) = &expr {
            Costs::new(defs, &mut report).check(expr, Loops::NONE, &mut report);
        }
        let mistake = report.finish(&Sources::default()).into_iter().find(|it| it.severity() == Severity::Error);
        match (expr, mistake) {
            (Some(expr), None) => Ok(Self { text: text.to_owned(), scope, rules: rules.clone(), expr }),
            (_, mistake) => Err(Error::Expression {
                message: mistake.as_ref().map_or("this can't be read", |it| it.message()).to_owned(),
                range: mistake.as_ref().map_or(0..text.len(), |it| it.span().range()),
                help: mistake.as_ref().and_then(|it| it.help()).map(str::to_owned),
            }),
        }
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
        self.expr.is_truth
    }
}

impl fmt::Debug for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Expression").field("text", &self.text).field("scope", &self.scope).finish_non_exhaustive()
    }
}
