//! Rewrites expressions into cheaper ones that give the same bits. It knows shapes of expression, and no names.

use super::known::assume;
use super::lets::sink_lets;
use super::loops::{Found, Loops};
use super::rewrite::{each_child, each_var};
use crate::base::{Binary, Bounds, Span, number};
use crate::ir::{Action, Definitions, Effect, Expr, Formula, Op, Trigger, Visit};

/// The largest stat that is copied into its readers, in nodes, and how many nodes all the copies may come to.
const LARGEST_INLINED: usize = 96;
const ALL_INLINED: usize = 200_000;

struct Optimiser<'a> {
    written: &'a Definitions,
    stats: Vec<Option<ReadyStat>>,
    inlined: usize,
    loops: Loops<'a>,
}

struct ReadyStat {
    formula: Formula,
    /// The whole stat as one expression, with its size, if it can be copied into its readers.
    whole: Option<(Expr, usize)>,
}

pub(super) fn optimise(written: &Definitions) -> (Definitions, Found) {
    let stats = written.stats.iter().map(|_| None).collect();
    let mut it = Optimiser { written, stats, inlined: 0, loops: Loops::new(written) };
    let mut rules = written.clone();
    for (index, stat) in rules.stats.iter_mut().enumerate() {
        stat.def.formula = it.stat(index).formula.clone();
    }
    for score in rules.scores.iter_mut().map(|score| &mut score.def) {
        it.formula(&mut score.changes);
        it.formula(&mut score.standing);
        score.ceiling.iter_mut().chain(&mut score.floor).for_each(|expr| it.expr(expr));
    }
    rules.moods.iter_mut().for_each(|mood| it.formula(&mut mood.def.factors));
    rules.memories.iter_mut().for_each(|memory| it.formula(&mut memory.def.modifier.factors));
    rules.tiers.iter_mut().filter_map(|tier| tier.def.enter_if.as_mut()).for_each(|expr| it.expr(expr));
    for event in rules.events.iter_mut().map(|event| &mut event.def) {
        event.requires.iter_mut().for_each(|requirement| it.expr(&mut requirement.def));
        it.formula(&mut event.weight);
        it.effects(&mut event.effects);
    }
    for rule in rules.rules.iter_mut().map(|rule| &mut rule.def) {
        rule.condition.iter_mut().for_each(|expr| it.expr(expr));
        if let Trigger::Every(_, Visit::Pairs(source)) = &mut rule.trigger {
            it.loops.pairs(source, rule.condition.as_ref());
        }
        it.effects(&mut rule.effects);
    }
    (rules, it.loops.found)
}

fn constant(expr: &Expr) -> Option<f64> {
    if let Op::Number(value) = expr.op { Some(value) } else { None }
}

pub(super) fn binary(op: Binary, a: Expr, b: Expr) -> Expr {
    let span = a.span;
    let mut expr = Expr::number(Op::Binary(op, Box::new([a, b])), span);
    fold(&mut expr);
    expr
}

/// Works out what is known of one node, whose children are done.
#[expect(clippy::wildcard_enum_match_arm, reason = "a node that isn't folded stays as it is")]
pub(super) fn fold(expr: &mut Expr) {
    let take = |child: &mut Expr| Some(std::mem::replace(&mut child.op, Op::Tick));
    let simpler = match &mut expr.op {
        Op::Named(value, _) => Some(Op::Number(*value)),
        Op::Unary(op, x) => constant(x).map(|x| Op::Number(op.apply(x))),
        Op::Not(x) => constant(x).map(|x| Op::Number(number(x == 0.0))),
        Op::Limit(bounds, x) if *bounds == Bounds::OPEN => take(x),
        Op::Limit(bounds, x) => constant(x).map(|x| Op::Number(bounds.limit(x))),
        Op::Binary(op, two) => match (*op, constant(&two[0]), constant(&two[1])) {
            (_, Some(a), Some(b)) => Some(Op::Number(op.apply(a, b))),
            (Binary::Multiply, Some(1.0), _) => take(&mut two[1]),
            (Binary::Multiply | Binary::Divide, _, Some(1.0)) => take(&mut two[0]),
            _ => None,
        },
        Op::And(two) => constant(&two[0]).and_then(|first| take(&mut two[usize::from(first != 0.0)])),
        Op::Or(two) => constant(&two[0]).and_then(|first| take(&mut two[usize::from(first == 0.0)])),
        Op::If(three) => match (constant(&three[0]), constant(&three[1]), constant(&three[2])) {
            (Some(condition), ..) => take(&mut three[if condition != 0.0 { 1 } else { 2 }]),
            (_, Some(a), Some(b)) if a.to_bits() == b.to_bits() => Some(Op::Number(a)),
            _ => None,
        },
        _ => None,
    };
    if let Some(op) = simpler {
        expr.op = op;
    }
}

/// The size of an expression that binds no character variable of its own.
fn inlinable_size(expr: &Expr) -> Option<usize> {
    if let Op::Shared(..) = expr.op {
        return Some(expr.size());
    }
    let binds = matches!(&expr.op, Op::Aggregate(aggregate) if aggregate.source().is_some());
    expr.op.children().try_fold(1, |size, child| Some(size + inlinable_size(child)?)).filter(|_| !binds)
}

impl Optimiser<'_> {
    fn stat(&mut self, index: usize) -> &ReadyStat {
        let ready = self.stats[index].take().unwrap_or_else(|| {
            let stat = &self.written.stats[index].def;
            let mut formula = stat.formula.clone();
            self.formula(&mut formula);
            let size = formula.exprs().try_fold(0, |size, expr| Some(size + 1 + inlinable_size(expr)?));
            let whole = size.filter(|&size| size <= LARGEST_INLINED).and_then(|size| {
                let sum = formula.terms.iter().map(|it| it.expr.clone()).reduce(|a, b| binary(Binary::Add, a, b))?;
                let product = formula.factors.iter().fold(sum, |a, b| binary(Binary::Multiply, a, b.expr.clone()));
                let mut whole = Expr::number(Op::Limit(stat.bounds, Box::new(product)), Span::default());
                fold(&mut whole);
                Some((whole, size))
            });
            ReadyStat { formula, whole }
        });
        self.stats[index].insert(ready)
    }

    fn formula(&mut self, formula: &mut Formula) {
        formula.terms.iter_mut().chain(&mut formula.factors).for_each(|part| self.expr(&mut part.expr));
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "an effect that isn't rewritten stays as it is")]
    fn effects(&mut self, effects: &mut Vec<Effect>) {
        for mut effect in std::mem::take(effects) {
            let (query, exprs, branches) = effect.action.parts_mut();
            if let Some(query) = query {
                query.filter.iter_mut().for_each(|expr| self.expr(expr));
                self.loops.query(query);
            }
            exprs.into_iter().for_each(|expr| self.expr(expr));
            branches.into_iter().for_each(|branch| self.effects(branch));
            match effect.action {
                Action::If { condition: Expr { op: Op::Number(known), .. }, then, otherwise } => {
                    effects.extend(if known != 0.0 { then } else { otherwise });
                }
                Action::Add { amount: Expr { op: Op::Number(0.0), .. }, .. } => {}
                Action::If { ref condition, ref mut then, ref mut otherwise } => {
                    assume(condition, true, then);
                    assume(condition, false, otherwise);
                    effects.push(effect);
                }
                _ => effects.push(effect),
            }
        }
        sink_lets(effects);
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "a node that isn't rewritten stays as it is")]
    fn expr(&mut self, expr: &mut Expr) {
        each_child(expr, &mut |child| self.expr(child));
        match &mut expr.op {
            &mut Op::Stat(owner, stat) => {
                let room = ALL_INLINED.saturating_sub(self.inlined);
                if let Some((mut whole, size)) = self.stat(stat).whole.clone().filter(|&(_, size)| size <= room) {
                    each_var(&mut whole, &mut |var| *var = if *var == 0 { owner.first } else { owner.second });
                    self.inlined += size;
                    expr.op = whole.op;
                }
            }
            Op::Band(band, x) => {
                if let Some(x) = constant(x) {
                    expr.op = Op::Number(self.written.bands[*band].def.apply(x));
                }
            }
            Op::Aggregate(_) => self.loops.aggregate(expr),
            _ => fold(expr),
        }
    }
}
