//! The optimiser's work on loops and aggregates: it narrows their sources, and replaces some by a count that is kept.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::optimise::binary;
use super::rewrite::{each_var, innermost};
use crate::base::{Binary, Span, Var};
use crate::ir::{
    Aggregate, BondFlag, Definitions, Expr, Fold, Items, Neighbourhood, Op, Query, Reads, Source, VisitedCopy,
};

/// Each counted flag is a column, and a step in every change of a bond.
const MOST_COUNTED_FLAGS: usize = 16;

/// What the state must keep for the optimised rules.
#[derive(Default)]
pub(super) struct Found {
    pub counted_flags: Vec<BondFlag>,
    pub shared: usize,
}

pub(super) struct Loops<'a> {
    written: &'a Definitions,
    shapes: BTreeMap<u64, Arc<Neighbourhood>>,
    pub found: Found,
}

fn is_positive(count: Op, span: Span) -> Op {
    binary(Binary::Greater, Expr::number(count, span), Expr::number(Op::Number(0.0), span)).op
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

impl<'a> Loops<'a> {
    pub fn new(written: &'a Definitions) -> Self {
        Self { written, shapes: BTreeMap::new(), found: Found::default() }
    }

    /// For the source of a rule's pairs, whose condition is optimised.
    pub fn pairs(&mut self, source: &mut Source, condition: Option<&Expr>) {
        self.prepare_shape(source);
        if let Source::BondsOf(_) = source {
            self.narrow(source, condition.and_then(|condition| self.required_flag(condition, 1)));
        }
    }

    /// For the query of an effect, whose filter is optimised.
    pub fn query(&mut self, Query { source, var, filter }: &mut Query) {
        self.prepare_shape(source);
        self.narrow(source, filter.as_ref().and_then(|filter| self.required_flag(filter, *var)));
    }

    /// For an aggregate whose children are optimised.
    pub fn aggregate(&mut self, expr: &mut Expr) {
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
        self.prepare_shape(&mut query.source);
        let (fold, member, is_everyone) = (*fold, query.var, matches!(query.source, Source::Everyone | Source::All(_)));
        // The counts leave out the absent and entities, so they say nothing of a source that may list those.
        let lists_present =
            !matches!(innermost(&mut query.source), Source::Related(..) | Source::All(_) | Source::Group);
        let flag = query.filter.as_ref().filter(|_| lists_present).and_then(|it| self.required_flag(it, member));
        let count = match (&query.source, &query.filter, flag) {
            _ if !matches!(fold, Fold::Count | Fold::Any) => None,
            (Source::Around(who, shape), None, _) => Some(Op::CountNearby(*who, shape.clone())),
            (&Source::BondsOf(who), None, _) => self.count(who, BondFlag::Exists),
            (&Source::BondsOf(who), Some(Expr { op: Op::Read(..), .. }), Some((owner, flag))) if owner == who => {
                self.count(who, flag)
            }
            _ => None,
        };
        self.narrow(&mut query.source, flag);
        let whole = |expr: &mut Expr| Expr { op: std::mem::replace(&mut expr.op, Op::Tick), ..*expr };
        if let Some(count) = count {
            expr.op = if fold == Fold::Any { is_positive(count, span) } else { count };
        } else if is_everyone && is_same_for_all(expr, member) {
            expr.op = Op::Shared(self.found.shared, Box::new(whole(expr)));
            self.found.shared += 1;
        } else if let Some((owner, flag)) = flag.filter(|&(_, flag)| !self.written.strangers_have(flag))
            && let Some(count) = self.count(owner, flag)
        {
            // Every aggregate over nobody is 0, and most characters have no bond with most flags.
            let has_any = Expr::truth(is_positive(count, span), span);
            expr.op = Op::If(Box::new([has_any, whole(expr), Expr::number(Op::Number(0.0), span)]));
        }
    }

    fn prepare_shape(&mut self, source: &mut Source) {
        let source = innermost(source);
        if let Source::Nearby(who, reach) = *source {
            let new_shape = || Arc::new(Neighbourhood::new(reach, self.written.metric));
            *source = Source::Around(who, self.shapes.entry(reach.to_bits()).or_insert_with(new_shape).clone());
        }
    }

    /// The owner and flag of a `bond(owner, member).flag` that must hold for a filter to pass.
    fn required_flag(&self, filter: &Expr, member: Var) -> Option<(Var, BondFlag)> {
        if let Op::And(two) = &filter.op {
            return two.iter().find_map(|side| self.required_flag(side, member));
        }
        let Op::Read(owner, slot, reading) = filter.op else { return None };
        let is_to_member = owner.second == member && owner.first != member;
        Some((owner.first, self.written.bond_flag(slot, reading)?)).filter(|_| is_to_member)
    }

    /// Has a source list only those on whom its own character has a flag that is required.
    fn narrow(&mut self, source: &mut Source, required: Option<(Var, BondFlag)>) {
        let Some((owner, flag)) = required.filter(|&(owner, _)| source.variable() == Some(&owner)) else { return };
        let shape = if let Source::Around(_, shape) = source { Some(shape.clone()) } else { None };
        if matches!(source, Source::BondsOf(_)) || shape.is_some() && !self.written.strangers_have(flag) {
            // With a count, an owner who has no such bond is passed over.
            self.count(owner, flag);
            *source = Source::Flagged(owner, flag, shape);
        }
    }

    /// The node that counts a character's bonds with a flag, unless too many flags are counted.
    fn count(&mut self, who: Var, flag: BondFlag) -> Option<Op> {
        let counted = &mut self.found.counted_flags;
        if !counted.contains(&flag) && counted.len() < MOST_COUNTED_FLAGS {
            counted.push(flag);
        }
        Some(Op::CountBonds(who, counted.iter().position(|&known| known == flag)?))
    }
}
