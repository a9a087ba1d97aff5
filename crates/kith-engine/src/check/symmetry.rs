//! Tells whether expressions say the same of two characters whichever way round they stand.
//!
//! An expression gets a fingerprint that ignores the order of operands where the order doesn't matter. It is symmetric
//! if swapping the two characters leaves the fingerprint as it is.

#![deny(clippy::wildcard_enum_match_arm)]

use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::discriminant;

use crate::base::{Binary, Owner, Scope, Unary, Var};
use crate::ir::{Definitions, Expr, Items, Op, Part, Slot, SlotKind, Source};

/// Keeps the variables of a loop within an expression apart from those around it.
const INNER_VARIABLE: Var = 100;

pub(super) struct Fingerprinter<'a> {
    pub defs: &'a Definitions,
    /// The character that each variable in scope stands for.
    pub variables: Vec<Var>,
    /// The fingerprint of each number in scope that depends on those characters, by its slot.
    pub locals: Vec<(u8, Option<u64>)>,
    /// How many more pieces of expressions may be looked at.
    pub fuel: &'a mut usize,
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Fingerprinter<'_> {
    /// The fingerprint of `expr`. It has none if it rolls dice, or if the fuel runs out.
    pub fn of(&mut self, expr: &Expr) -> Option<u64> {
        *self.fuel = self.fuel.checked_sub(1)?;
        let own = match &expr.op {
            Op::Random(_) | Op::Roll(..) => return None,
            Op::Noise(word, owner) => hash((word, self.owner(*owner, true))),
            Op::TraitSum(table, owner) => hash((table, self.owner(*owner, self.defs.tables[*table].def.symmetric))),
            Op::Lookup(table, keys) => match <&[Expr; 2]>::try_from(&**keys) {
                Ok(two) if self.defs.tables[*table].def.symmetric => return Some(hash((table, self.either(two)?))),
                _ => hash(table),
            },
            Op::Number(number) | Op::Named(number, _) => return Some(hash(number.to_bits())),
            Op::Local(slot) => {
                return self.locals.iter().rfind(|(local, _)| local == slot).map_or(Some(hash(slot)), |(_, it)| *it);
            }
            Op::And(_) | Op::Or(_) | Op::Binary(Binary::Add | Binary::Multiply | Binary::Min | Binary::Max, _) => {
                return Some(hash((operator(expr), self.chain(expr, operator(expr))?)));
            }
            Op::Binary(Binary::Equal | Binary::NotEqual, two) => {
                return Some(hash((operator(expr), self.either(two)?)));
            }
            Op::Unary(Unary::Abs, inner) => {
                if let Op::Binary(Binary::Subtract, two) = &inner.op {
                    return Some(hash((operator(expr), self.either(two)?)));
                }
                0
            }
            Op::Read(owner, slot, reading) => hash((self.owner(*owner, self.is_mutual(*slot)), slot, reading)),
            Op::Same(a, b) | Op::Distance(a, b) | Op::Near(a, b, _) => hash(self.pair(*a, *b, true)),
            Op::Gap(space, a, b) => hash((space, self.pair(*a, *b, true))),
            Op::GapToMean(space, who) => hash((space, self.character(*who))),
            Op::Since(events, owner) => hash((events, self.owner(*owner, false))),
            Op::Stat(owner, index) => hash((index, self.stat(*index, owner.first, owner.second)?)),
            Op::Band(index, _) => hash(index),
            Op::VisitedCopy(field) => hash(format!("{field:?}")),
            Op::Aggregate(aggregate) => match &aggregate.items {
                Items::Characters(query) => hash((aggregate.fold as u8, self.source(&query.source)?)),
                Items::Copies { owner, .. } => hash((aggregate.fold as u8, self.owner(*owner, false))),
            },
            Op::Change | Op::Tick | Op::Unary(..) | Op::Binary(..) | Op::Not(_) | Op::If(_) => 0,
            // Only the optimiser makes these.
            Op::Limit(..) | Op::Shared(..) | Op::CountNearby(..) | Op::MoodTotal(_) | Op::CountBonds(..) => {
                return None;
            }
        };
        expr.op.children().try_fold(hash((operator(expr), own)), |so_far, child| Some(hash((so_far, self.of(child)?))))
    }

    /// A fingerprint of a condition that can be summed with those of other conditions that hold at the same time.
    pub fn condition(&mut self, expr: &Expr, holds: bool) -> Option<u64> {
        match holds {
            true if matches!(expr.op, Op::And(_)) => self.chain(expr, operator(expr)),
            true => self.of(expr),
            false => self.of(expr).map(hash),
        }
    }

    /// The fingerprint of a source. A sample has none.
    pub fn source(&self, source: &Source) -> Option<u64> {
        let details = match source {
            Source::Related(who, step) => Some((self.character(*who), hash(step))),
            Source::All(kind) => Some((0, hash(kind))),
            Source::Everyone | Source::Group => None,
            Source::Nearby(who, reach) => Some((self.character(*who), reach.to_bits())),
            Source::BondsOf(who) | Source::BondsTo(who) => Some((self.character(*who), 0)),
            Source::Sample(..) | Source::Around(..) | Source::Flagged(..) => return None,
        };
        Some(hash((discriminant(source), details)))
    }

    /// The sum of the fingerprints of `a`, `b` and `c` in `a + b + c`.
    fn chain(&mut self, expr: &Expr, joint: u64) -> Option<u64> {
        if operator(expr) != joint {
            return self.of(expr);
        }
        expr.op.children().try_fold(0_u64, |sum, child| Some(sum.wrapping_add(self.chain(child, joint)?)))
    }

    fn either(&mut self, [a, b]: &[Expr; 2]) -> Option<u64> {
        Some(self.of(a)?.wrapping_add(self.of(b)?))
    }

    fn stat(&mut self, index: usize, a: Var, b: Var) -> Option<u64> {
        let stat = &self.defs.stats[index].def;
        let variables = match stat.scope {
            Scope::World => return Some(0),
            Scope::Character | Scope::Entity => return Some(self.character(a).into()),
            Scope::Bond => vec![self.character(a), self.character(b)],
        };
        let mut inner = Fingerprinter { defs: self.defs, variables, locals: Vec::new(), fuel: self.fuel };
        let mut sum =
            |parts: &[Part]| parts.iter().try_fold(0_u64, |sum, part| Some(sum.wrapping_add(inner.of(&part.expr)?)));
        Some(hash((sum(&stat.formula.terms)?, sum(&stat.formula.factors)?)))
    }

    fn character(&self, variable: Var) -> Var {
        self.variables.get(usize::from(variable)).copied().unwrap_or(INNER_VARIABLE + variable)
    }

    fn pair(&self, a: Var, b: Var, is_unordered: bool) -> [Var; 2] {
        let mut pair = [self.character(a), self.character(b)];
        if is_unordered {
            pair.sort_unstable();
        }
        pair
    }

    fn owner(&self, owner: Owner<Var>, is_unordered: bool) -> [Var; 2] {
        let Owner { first, second } = owner.map(|variable| self.character(variable));
        if is_unordered { [first.min(second), first.max(second)] } else { [first, second] }
    }

    fn is_mutual(&self, slot: Slot) -> bool {
        // Writing to something mutual forms the bond in both directions.
        self.defs.is_mutual(slot) || matches!(slot.kind, SlotKind::Exists | SlotKind::Age)
    }
}

/// Which operation `expr` is, whatever its operands are.
fn operator(expr: &Expr) -> u64 {
    let unary = if let Op::Unary(unary, _) = expr.op { Some(unary as u8) } else { None };
    let binary = if let Op::Binary(binary, _) = expr.op { Some(binary as u8) } else { None };
    hash((discriminant(&expr.op), unary, binary))
}
