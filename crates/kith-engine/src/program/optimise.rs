//! Rewrites expressions into cheaper ones that give the same bits. It knows shapes of expression, and no names.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::known::assume;
use super::lets::sink_lets;
use super::rewrite::{each_child, each_var, innermost};
use crate::base::{Binary, Bounds, Span, Var, number};
use crate::ir::{
    Action, Aggregate, Definitions, Effect, Expr, Fold, Formula, Items, Neighbourhood, Op, Reading, Reads, SlotKind,
    Source, Trigger, Visit, VisitedCopy, natural_tier,
};

/// The largest stat that is copied into its readers, in nodes, and how many nodes all the copies may come to.
const LARGEST_INLINED: usize = 96;
const ALL_INLINED: usize = 200_000;
/// Each counted tier is a column, and a step in every change of tier.
const MOST_COUNTED_TIERS: usize = 16;

#[derive(Default)]
pub(super) struct Found {
    pub counted_tiers: Vec<usize>,
    pub shared: usize,
}

struct Optimiser<'a> {
    written: &'a Definitions,
    stats: Vec<Option<ReadyStat>>,
    shapes: BTreeMap<u64, Arc<Neighbourhood>>,
    inlined: usize,
    found: Found,
}

struct ReadyStat {
    formula: Formula,
    /// The whole stat as one expression, with its size, if it can be copied into its readers.
    whole: Option<(Expr, usize)>,
}

pub(super) fn optimise(written: &Definitions) -> (Definitions, Found) {
    let stats = written.stats.iter().map(|_| None).collect();
    let mut it = Optimiser { written, stats, shapes: BTreeMap::new(), inlined: 0, found: Found::default() };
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
        if let Trigger::Every(_, Visit::Pairs(source)) = &mut rule.trigger {
            it.source(source);
        }
        rule.condition.iter_mut().for_each(|expr| it.expr(expr));
        it.effects(&mut rule.effects);
    }
    (rules, it.found)
}

fn constant(expr: &Expr) -> Option<f64> {
    if let Op::Number(value) = expr.op { Some(value) } else { None }
}

fn binary(op: Binary, a: Expr, b: Expr) -> Expr {
    let span = a.span;
    let mut expr = Expr::number(Op::Binary(op, Box::new([a, b])), span);
    fold(&mut expr);
    expr
}

fn is_positive(count: Op, span: Span) -> Op {
    binary(Binary::Greater, Expr::number(count, span), Expr::number(Op::Number(0.0), span)).op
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

/// Whether an expression rolls dice, or reads something that the rule or the loop over moods around it supplies.
fn needs_context(expr: &Expr, in_mood_loop: bool) -> bool {
    let reads_copy = matches!(expr.op.reads(), Reads::VisitedCopy { .. });
    let opens_mood_loop = matches!(&expr.op, Op::Aggregate(aggregate) if aggregate.source().is_none());
    (expr.op.rolls_dice() || expr.op.reads() == Reads::Context || reads_copy && !in_mood_loop)
        || expr.op.children().any(|child| needs_context(child, in_mood_loop || opens_mood_loop))
}

/// Whether an aggregate, whose own variable is `member`, gives the same result wherever it is read in a pass.
fn is_same_for_all(aggregate: &mut Expr, member: Var) -> bool {
    let mut reads_outer = false;
    each_var(aggregate, &mut |var| reads_outer |= *var < member);
    !reads_outer && !needs_context(aggregate, false)
}

/// The owner and tier of a `bond(owner, member).tier` that must hold for a filter to pass.
fn required_tier(filter: &Expr, member: Var) -> Option<(Var, usize)> {
    if let Op::And(two) = &filter.op {
        return two.iter().find_map(|side| required_tier(side, member));
    }
    let Op::Read(owner, slot, Reading::Plain) = filter.op else { return None };
    Some((owner.first, slot.index_if(SlotKind::Tier)?)).filter(|_| owner.second == member && owner.first != member)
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

    fn source(&mut self, source: &mut Source) {
        let source = innermost(source);
        if let Source::Nearby(who, reach) = *source {
            let shape = self
                .shapes
                .entry(reach.to_bits())
                .or_insert_with(|| Arc::new(Neighbourhood::new(reach, self.written.metric)));
            *source = Source::Around(who, shape.clone());
        }
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "an effect that isn't rewritten stays as it is")]
    fn effects(&mut self, effects: &mut Vec<Effect>) {
        for mut effect in std::mem::take(effects) {
            let (query, exprs, branches) = effect.action.parts_mut();
            if let Some(query) = query {
                self.source(&mut query.source);
                query.filter.iter_mut().for_each(|expr| self.expr(expr));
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
            Op::Aggregate(_) => self.aggregate(expr),
            _ => fold(expr),
        }
    }

    fn aggregate(&mut self, expr: &mut Expr) {
        let span = expr.span;
        let Op::Aggregate(aggregate) = &mut expr.op else { return };
        if let Aggregate { fold: Fold::Sum, items: Items::Copies { owner, filter: None, .. }, value: Some(value) } =
            &**aggregate
            && !owner.is_bond()
            && matches!(value.op, Op::VisitedCopy(VisitedCopy::Value))
        {
            expr.op = Op::MoodTotal(owner.first);
            return;
        }
        let Aggregate { fold, items: Items::Characters(query), .. } = &mut **aggregate else { return };
        self.source(&mut query.source);
        let (fold, member, is_everyone) = (*fold, query.var, matches!(query.source, Source::Everyone | Source::All(_)));
        // The counts of tiers leave out the absent and entities, so they say nothing of a source that may list those.
        let lists_present =
            !matches!(innermost(&mut query.source), Source::Related(..) | Source::All(_) | Source::Group);
        let tier = query.filter.as_ref().filter(|_| lists_present).and_then(|filter| required_tier(filter, member));
        // With a standing part, a bond may be in a tier that it doesn't hold.
        let tier = tier.filter(|&(_, tier)| self.written.standing_score(SlotKind::Tier.at(tier)).is_none());
        let count = match (&query.source, &query.filter, tier) {
            _ if !matches!(fold, Fold::Count | Fold::Any) => None,
            (Source::Around(who, shape), None, _) => Some(Op::CountNearby(*who, shape.clone())),
            (&Source::BondsOf(who), Some(Expr { op: Op::Read(..), .. }), Some((owner, tier))) if owner == who => {
                self.counted(tier).map(|slot| Op::CountInTier(who, slot))
            }
            _ => None,
        };
        let tier = tier.filter(|&(_, tier)| !self.is_tier_of_strangers(tier));
        query.source = match (std::mem::replace(&mut query.source, Source::Group), tier) {
            (Source::Around(who, shape), Some((owner, tier))) if who == owner => Source::InTier(who, tier, Some(shape)),
            (Source::BondsOf(who), Some((owner, tier))) if who == owner => Source::InTier(who, tier, None),
            (source, _) => source,
        };
        let whole = |expr: &mut Expr| Expr { op: std::mem::replace(&mut expr.op, Op::Tick), ..*expr };
        if let Some(count) = count {
            expr.op = if fold == Fold::Any { is_positive(count, span) } else { count };
        } else if is_everyone && is_same_for_all(expr, member) {
            expr.op = Op::Shared(self.found.shared, Box::new(whole(expr)));
            self.found.shared += 1;
        } else if let Some((owner, tier)) = tier
            && let Some(slot) = self.counted(tier)
        {
            // Every aggregate over nobody is 0, and most characters have no bond in most tiers.
            let has_any = Expr::truth(is_positive(Op::CountInTier(owner, slot), span), span);
            expr.op = Op::If(Box::new([has_any, whole(expr), Expr::number(Op::Number(0.0), span)]));
        }
    }

    /// Whether a bond that doesn't exist reads as being in this tier.
    fn is_tier_of_strangers(&self, tier: usize) -> bool {
        let score = self.written.tiers[tier].def.score;
        usize::from(natural_tier(self.written, score, self.written.scores[score].def.default)) == tier
    }

    fn counted(&mut self, tier: usize) -> Option<usize> {
        let counted = &mut self.found.counted_tiers;
        if !counted.contains(&tier) && counted.len() < MOST_COUNTED_TIERS {
            counted.push(tier);
        }
        counted.iter().position(|&known| known == tier)
    }
}
