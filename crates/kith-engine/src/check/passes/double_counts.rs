//! Warns where a pair that is visited both ways adds the same amount twice to something that the two share.

use super::Declarations;
use crate::check::Checker;
use crate::rules::definitions::Definitions;
use crate::rules::effect::{Action, Effect, Number, Trigger, Visit, visit_effects};
use crate::rules::expr::{BondField, Expr, Op, Source, Var};

pub(crate) fn warn(checker: &mut Checker, _: &Declarations) {
    let Checker { defs, report, .. } = checker;
    if report.has_errors() {
        return;
    }
    let mut check = |first: Var, condition: Option<&Expr>, effects: &[Effect]| {
        let pair = Pair { defs, first };
        if !condition.is_none_or(|condition| pair.sees_alike(condition)) {
            return;
        }
        for effect in effects {
            if let Action::Add { what, amount, .. } = &effect.action
                && let Some(name) = pair.shared(*what).filter(|_| pair.sees_alike(amount))
            {
                report
                    .warning(effect.span, format!("this adds to `{name}` twice for each pair"))
                    .label(format!("`{name}` is mutual, and each pair is visited both ways"))
                    .help("add `once: true`, so that each pair is visited once");
            }
        }
    };
    for rule in defs.rules.iter().map(|rule| &rule.def).filter(|rule| !rule.once) {
        if let Trigger::Every(_, Visit::Pairs(Source::Everyone | Source::Nearby(..) | Source::BondsOf(_))) =
            rule.trigger
        {
            check(0, rule.condition.as_ref(), &rule.effects);
        }
    }
    for effects in defs.events.iter().map(|it| &it.def.effects).chain(defs.rules.iter().map(|it| &it.def.effects)) {
        visit_effects(effects, &mut |effect| {
            if let Action::ForPairs { query, once: false, then } = &effect.action {
                check(query.var, query.filter.as_ref(), then);
            }
        });
    }
}

/// The variable `first` and the one after it.
struct Pair<'a> {
    defs: &'a Definitions,
    first: Var,
}

impl<'a> Pair<'a> {
    fn is(&self, a: Var, b: Var) -> bool {
        (a.min(b), a.max(b)) == (self.first, self.first + 1)
    }

    /// The name of a number that the two share.
    fn shared(&self, what: Number) -> Option<&'a str> {
        let (a, b, info, mutual) = match what {
            Number::Score(a, b, at) => (a, b, &self.defs.scores[at].info, self.defs.scores[at].def.mutual),
            Number::BondAttribute(a, b, at) => {
                (a, b, &self.defs.bond_attributes[at].info, self.defs.bond_attributes[at].def.mutual)
            }
            _ => return None,
        };
        (mutual && self.is(a, b)).then_some(&info.name)
    }

    /// Whether it plainly gives the same with the two swapped. If it doesn't, each visit may mean to add its own share.
    fn sees_alike(&self, expr: &Expr) -> bool {
        let is_alike = match expr.op {
            Op::Number(_) | Op::Named(..) | Op::Tick | Op::WorldAttribute(_) => true,
            Op::Band(..) | Op::Unary(..) | Op::Binary(..) | Op::Not(_) | Op::And(_) | Op::Or(_) | Op::If(_) => true,
            Op::Distance(a, b) | Op::Near(a, b, _) | Op::Gap(_, a, b) => self.is(a, b),
            Op::Bond(a, b, BondField::Stored(at) | BondField::Score(at)) => {
                self.shared(Number::Score(a, b, at)).is_some()
            }
            Op::Bond(a, b, BondField::Attribute(at)) => self.shared(Number::BondAttribute(a, b, at)).is_some(),
            _ => false,
        };
        is_alike && expr.children().all(|child| self.sees_alike(child))
    }
}
