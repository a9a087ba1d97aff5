//! Tells whether expressions say the same of two characters whichever way round they stand.
//!
//! An expression gets a fingerprint that ignores the order of operands where the order doesn't matter. It is symmetric
//! if swapping the two characters leaves the fingerprint as it is.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::discriminant;

use crate::rules::definitions::{Definitions, Scope};
use crate::rules::expr::{BondField, Expr, Items, Op, Part, Source, Var};
use crate::rules::maths::{Binary, Unary};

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
            Op::Unary(Unary::Abs, inner) => match &inner.op {
                Op::Binary(Binary::Subtract, two) => return Some(hash((operator(expr), self.either(two)?))),
                _ => 0,
            },
            Op::Character(who, field) => hash((self.character(*who), format!("{field:?}"))),
            Op::Bond(a, b, field) => hash((self.pair(*a, *b, self.is_mutual(*field)), format!("{field:?}"))),
            Op::Same(a, b) | Op::Distance(a, b) | Op::Near(a, b, _) => hash(self.pair(*a, *b, true)),
            Op::Gap(space, a, b) => hash((space, self.pair(*a, *b, true))),
            Op::GapToMean(space, who) => hash((space, self.character(*who))),
            Op::Since(events, a, b) => hash((events, [a, b].map(|who| who.map(|who| self.character(who))))),
            Op::Stat(index, a, b) => hash((index, self.stat(*index, *a, *b)?)),
            Op::WorldAttribute(index) | Op::Band(index, _) => hash(index),
            Op::VisitedMood(field) => hash(format!("{field:?}")),
            Op::Aggregate(aggregate) => match &aggregate.items {
                Items::Characters(query) => hash((aggregate.fold as u8, self.source(&query.source)?)),
                Items::Moods { owner, .. } => hash((aggregate.fold as u8, self.character(*owner))),
            },
            _ => 0,
        };
        expr.children().try_fold(hash((operator(expr), own)), |so_far, child| Some(hash((so_far, self.of(child)?))))
    }

    /// A fingerprint of a condition that can be summed with those of other conditions that hold at the same time.
    pub fn condition(&mut self, expr: &Expr, holds: bool) -> Option<u64> {
        match expr.op {
            Op::And(_) if holds => self.chain(expr, operator(expr)),
            _ if holds => self.of(expr),
            _ => self.of(expr).map(hash),
        }
    }

    /// The fingerprint of a source. A sample has none.
    pub fn source(&self, source: &Source) -> Option<u64> {
        let details = match source {
            Source::Everyone | Source::Group => None,
            Source::Nearby(who, reach) => Some((self.character(*who), reach.to_bits())),
            Source::BondsOf(who) | Source::BondsTo(who) => Some((self.character(*who), 0)),
            _ => return None,
        };
        Some(hash((discriminant(source), details)))
    }

    /// The sum of the fingerprints of `a`, `b` and `c` in `a + b + c`.
    fn chain(&mut self, expr: &Expr, joint: u64) -> Option<u64> {
        if operator(expr) != joint {
            return self.of(expr);
        }
        expr.children().try_fold(0_u64, |sum, child| Some(sum.wrapping_add(self.chain(child, joint)?)))
    }

    fn either(&mut self, [a, b]: &[Expr; 2]) -> Option<u64> {
        Some(self.of(a)?.wrapping_add(self.of(b)?))
    }

    fn stat(&mut self, index: usize, a: Var, b: Var) -> Option<u64> {
        let stat = &self.defs.stats[index].def;
        let variables = match stat.scope {
            Scope::World => return Some(0),
            Scope::Character => return Some(self.character(a).into()),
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

    fn is_mutual(&self, field: BondField) -> bool {
        let defs = self.defs;
        match field {
            BondField::Score(at) | BondField::Stored(at) => defs.scores[at].def.mutual,
            BondField::Tier(at) | BondField::Reaches(at) => defs.scores[defs.tiers[at].def.score].def.mutual,
            BondField::Attribute(at) => defs.bond_attributes[at].def.mutual,
            BondField::Affix(at) => defs.affixes[at].def.mutual,
            BondField::Memory(at, _) => defs.memories[at].def.mutual,
            // Writing to something mutual forms the bond in both directions.
            BondField::Exists | BondField::Age => true,
            BondField::Origin(_) => false,
        }
    }
}

/// Which operation `expr` is, whatever its operands are.
fn operator(expr: &Expr) -> u64 {
    let variant = match expr.op {
        Op::Unary(unary, _) => unary as u8,
        Op::Binary(binary, _) => binary as u8,
        _ => 0,
    };
    hash((discriminant(&expr.op), variant))
}
