//! Numbers that are worked out when the rules load.

#![deny(clippy::wildcard_enum_match_arm)]

use std::ops::RangeInclusive;

use super::Resolver;
use crate::base::diagnostic::DiagnosticBuilder;
use crate::base::limits::MAX_TICKS;
use crate::base::{Bounds, Span, maths};
use crate::check::body::Body;
use crate::ir::{ANY_KEY, Constant, Definitions, Expr, Op, Reads, Type};
use crate::syntax::Node;
use crate::syntax::expression::Ast;

/// Zero: the default of a number, and what stands in for one that has an error.
pub(crate) fn placeholder(span: Span) -> Constant {
    Constant { value: 0.0, expr: Expr::number(Op::Number(0.0), span) }
}

/// Points at where each value in `expr` was set.
pub(crate) fn show_sources(expr: &Expr, draft: &mut DiagnosticBuilder) {
    let mut shown = Vec::new();
    expr.visit(&mut |part| {
        if let Op::Named(value, named) = &part.op
            && part.ty == Type::Number
            && !shown.contains(&named.source)
        {
            shown.push(named.source);
            draft.also(named.source, format!("`{}` is set to {} here", named.name, shown_number(*value)));
        }
    });
}

fn shown_number(number: f64) -> String {
    if number == 0.0 || (1e-9..1e15).contains(&number.abs()) { number.to_string() } else { format!("{number:e}") }
}

/// What an expression comes to, if that is known at load.
pub(super) fn constant_value(expr: &Expr, defs: &Definitions) -> Option<f64> {
    let is_changing =
        |op: &Op| op.reads() != Reads::Nothing || op.rolls_dice() || matches!(op, Op::Same(..) | Op::Noise(..));
    (!expr.any(&is_changing)).then(|| evaluate(expr, defs) + 0.0).filter(|value| value.is_finite())
}

fn evaluate(expr: &Expr, defs: &Definitions) -> f64 {
    let of = |part| evaluate(part, defs);
    match &expr.op {
        Op::Number(value) | Op::Named(value, _) => *value,
        Op::Band(band, input) => defs.bands[*band].def.apply(of(input)),
        Op::Lookup(table, keys) => {
            defs.tables[*table].def.look_up([0, 1].map(|at| keys.get(at).map_or(ANY_KEY, |key| of(key) as u16)))
        }
        Op::Unary(unary, x) => unary.apply(of(x)),
        Op::Binary(binary, two) => binary.apply(of(&two[0]), of(&two[1])),
        Op::Not(x) => maths::number(of(x) == 0.0),
        Op::And(two) => maths::number(two.iter().all(|side| of(side) != 0.0)),
        Op::Or(two) => maths::number(two.iter().any(|side| of(side) != 0.0)),
        Op::If(three) => of(&three[if of(&three[0]) != 0.0 { 1 } else { 2 }]),
        // `Resolver::changing` lets none of these into a constant.
        Op::Local(_) | Op::Change | Op::Tick | Op::Read(..) | Op::Stat(..) | Op::VisitedCopy(_) => f64::NAN,
        Op::Same(..) | Op::Distance(..) | Op::Near(..) | Op::Gap(..) | Op::GapToMean(..) | Op::Since(..) => f64::NAN,
        Op::Random(_) | Op::Roll(..) | Op::Aggregate(_) | Op::Limit(..) | Op::Shared(..) => f64::NAN,
        Op::CountNearby(..) | Op::MoodTotal(_) | Op::CountBonds(..) | Op::Noise(..) | Op::TraitSum(..) => f64::NAN,
    }
}

impl Resolver<'_> {
    /// Refuses something that changes during play, if a constant is being read.
    pub(super) fn changing(&mut self, span: Span, text: &str) -> Option<()> {
        if self.context.is_constant {
            self.report
                .error(span, format!("`{text}` can change during play, but this number is fixed when the rules load"))
                .help("only numbers, values, bands and arithmetic go here");
        }
        (!self.context.is_constant).then_some(())
    }

    pub(crate) fn constant(&mut self, node: &Node) -> Option<Constant> {
        self.constant_of(node, Type::Number)
    }

    pub(crate) fn constant_of(&mut self, node: &Node, ty: Type) -> Option<Constant> {
        self.fixed(|this| this.expr(node, Some(ty)))
    }

    pub(super) fn constant_in(&mut self, ast: &Ast) -> Option<Constant> {
        self.fixed(|this| this.number(ast))
    }

    fn fixed(&mut self, read: impl FnOnce(&mut Self) -> Option<Expr>) -> Option<Constant> {
        let was_constant = std::mem::replace(&mut self.context.is_constant, true);
        let expr = read(self);
        self.context.is_constant = was_constant;
        let expr = expr?;
        let value = evaluate(&expr, self.defs) + 0.0;
        if !value.is_finite() {
            let error = self.report.error(expr.span, "this doesn't come to a finite number");
            error.help("look for a division by 0, the root or logarithm of a negative number, or a huge power");
            show_sources(&expr, error);
            return None;
        }
        Some(Constant { value, expr })
    }

    /// Reports that `what` "must be ..." but isn't.
    pub(crate) fn refuse(&mut self, constant: &Constant, what: &str, must_be: &str) -> &mut DiagnosticBuilder {
        let message = format!("{what} must be {must_be}, but it is {}", shown_number(constant.value));
        // The place to mend is where the value is set, which may be a mod's one line.
        if let Op::Named(_, named) = &constant.expr.op {
            let error = self.report.error(named.source, message);
            return error.also(constant.expr.span, format!("`{}` is used here", named.name));
        }
        let error = self.report.error(constant.expr.span, message);
        show_sources(&constant.expr, error);
        error
    }

    pub(crate) fn within(&mut self, constant: &Constant, what: &str, range: RangeInclusive<f64>) -> Option<f64> {
        if constant.value < *range.start() {
            self.refuse(constant, what, &format!("at least {}", shown_number(*range.start())));
        } else if constant.value > *range.end() {
            self.refuse(constant, what, &format!("at most {}", shown_number(*range.end())));
        }
        range.contains(&constant.value).then_some(constant.value)
    }

    pub(crate) fn whole_of(&mut self, constant: &Constant, what: &str, range: RangeInclusive<u64>) -> Option<u64> {
        let value = self.within(constant, what, *range.start() as f64..=*range.end() as f64)?;
        self.is_whole(constant, what).then_some(value as u64)
    }

    fn is_whole(&mut self, constant: &Constant, what: &str) -> bool {
        let is_whole = constant.value.fract() == 0.0;
        if !is_whole {
            let help = if let Op::Number(value) | Op::Named(value, _) = constant.expr.op {
                format!("write {} or {}", value.floor(), value.ceil() + 0.0)
            } else {
                "put it inside `round(...)`".to_owned()
            };
            self.refuse(constant, what, "a whole number").help(help);
        }
        is_whole
    }

    pub(crate) fn whole(&mut self, node: &Node, what: &str, range: RangeInclusive<u64>) -> Option<u64> {
        let constant = self.constant(node)?;
        self.whole_of(&constant, what, range)
    }

    /// A length of time, of at least one tick.
    pub(crate) fn ticks(&mut self, node: &Node, what: &str) -> Option<u64> {
        self.whole(node, what, 1..=MAX_TICKS)
    }

    /// The fields `min`, `max` and `default`. After an error the range is open.
    pub(crate) fn range(&mut self, body: &Body, whole: bool) -> (Bounds, Option<f64>) {
        let [min, max, default] = ["min", "max", "default"].map(|field| {
            let constant = self.constant(body.get(field)?)?;
            (!whole || self.is_whole(&constant, &format!("the `{field}` of a whole score"))).then_some(constant)
        });
        let value = |end: &Option<Constant>, open| end.as_ref().map_or(open, |end| end.value);
        let mut bounds = Bounds { min: value(&min, Bounds::OPEN.min), max: value(&max, Bounds::OPEN.max) };
        let mut in_order = |what: &str, checked: &Option<Constant>, end: &Option<Constant>, is_max: bool| {
            let (Some(checked), Some(end)) = (checked, end) else { return true };
            let fits = if is_max { checked.value <= end.value } else { checked.value >= end.value };
            if !fits {
                let (side, field) = if is_max { ("at most", "max") } else { ("at least", "min") };
                let label = format!("`{field}` is {}", shown_number(end.value));
                self.refuse(checked, what, &format!("{side} `{field}`")).also(end.expr.span, label);
            }
            fits
        };
        if in_order("`min`", &min, &max, true) {
            in_order("`default`", &default, &min, false);
            in_order("`default`", &default, &max, true);
        } else {
            bounds = Bounds::OPEN;
        }
        // A default with an error still counts as given, so that nothing goes on to miss it.
        (bounds, body.get("default").map(|_| value(&default, 0.0)))
    }
}
