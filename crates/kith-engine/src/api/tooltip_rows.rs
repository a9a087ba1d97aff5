//! Takes a number apart into the rows of a tooltip, which have no words yet.

#![deny(clippy::wildcard_enum_match_arm)]

use crate::base::{Binary, CharacterId, Owner, Unary};
use crate::eval::walker::{Visiting, Walker};
use crate::ir::{Aggregate, Definitions, Expr, FAR, Fold, Formula, Items, Op, Part, Reading, Slot, SlotKind};
use crate::state::modifiers;
use crate::text::Phrase;

pub(super) enum Source<'a> {
    Term(&'a Part),
    Factor(&'a Part),
    /// One copy of a mood or memory.
    Copy {
        slot: Slot,
        owner: Owner,
        about: Option<CharacterId>,
        ticks_left: Option<u64>,
    },
    Phrase(&'static Phrase),
}

pub(super) struct Row<'a> {
    pub source: Source<'a>,
    pub value: f64,
}

/// Reads the rules as they were written, since the optimised ones have lost their terms.
pub(super) struct Rows<'a, 'w, 's> {
    pub defs: &'a Definitions,
    pub walker: &'w mut Walker<'s>,
    pub rows: Vec<Row<'a>>,
}

impl<'a> Rows<'a, '_, '_> {
    pub fn add(&mut self, phrase: &'static Phrase, value: f64) {
        self.rows.push(Row { source: Source::Phrase(phrase), value });
    }

    /// A row for each term, times `scale`. The moods and memories that a term adds up take their share out of it.
    pub fn terms(&mut self, formula: &'a Formula, scale: f64) {
        for term in &formula.terms {
            let (whole, at) = (self.walker.number(&term.expr) * scale, self.rows.len());
            if !term.hidden {
                self.open(&term.expr, scale);
            }
            let value = whole - self.rows[at..].iter().map(|row| row.value).sum::<f64>();
            self.rows.insert(at, Row { source: Source::Term(term), value });
        }
    }

    pub fn factors(&mut self, formula: &'a Formula) {
        for factor in &formula.factors {
            self.rows.push(Row { source: Source::Factor(factor), value: self.walker.number(&factor.expr) });
        }
    }

    pub fn product(&mut self, formula: &Formula) -> f64 {
        formula.factors.iter().map(|factor| self.walker.number(&factor.expr)).product()
    }

    /// Adds a row for each copy that counts toward `expr` in proportion to its worth. A sum that is taken away is
    /// something else than its moods, such as a comfort that makes up for them, and stays whole.
    #[expect(clippy::wildcard_enum_match_arm, reason = "what isn't opened keeps its share in its term's own row")]
    fn open(&mut self, expr: &Expr, scale: f64) {
        if !scale.is_finite() || self.walker.is_spent() {
            return;
        }
        match &expr.op {
            Op::Unary(Unary::Negate, x) => self.open(x, -scale),
            Op::Unary(Unary::Round | Unary::Floor | Unary::Ceil | Unary::Trunc, x) => self.open(x, scale),
            Op::Binary(op, two) => {
                let [a, b] = [&two[0], &two[1]].map(|operand| self.walker.number(operand));
                let shares = match op {
                    Binary::Add | Binary::Min | Binary::Max => [1.0, 1.0],
                    Binary::Subtract => [1.0, -1.0],
                    Binary::Multiply => [b, a],
                    Binary::Divide => [1.0 / b, 0.0],
                    _ => return,
                };
                let before = self.rows.len();
                for (operand, share) in two.iter().zip(shares).filter(|(_, share)| *share != 0.0) {
                    if self.rows.len() == before || matches!(op, Binary::Add | Binary::Subtract) {
                        self.open(operand, scale * share);
                    }
                }
            }
            Op::If(three) => {
                let branch = if self.walker.holds(&three[0]) { 1 } else { 2 };
                self.open(&three[branch], scale);
            }
            Op::Stat(owner, stat) if self.defs.stats[*stat].info.hidden => {
                let (formula, owner, outer) =
                    (&self.defs.stats[*stat].def.formula, self.walker.owner(*owner), self.walker.who);
                self.walker.who[..2].copy_from_slice(&[owner.first, owner.second]);
                let scale = scale * self.product(formula);
                formula.terms.iter().filter(|term| !term.hidden).for_each(|term| self.open(&term.expr, scale));
                self.walker.who = outer;
            }
            Op::Read(owner, read, Reading::Value) if scale > 0.0 => {
                let is_tag = matches!(read.kind, SlotKind::Tag | SlotKind::BondTag);
                let members =
                    if is_tag { &self.defs.tags[read.index()].def.members } else { std::slice::from_ref(read) };
                self.copies(self.walker.owner(*owner), scale, None, |slot| members.contains(&slot));
            }
            Op::Aggregate(sum) if scale > 0.0 && sum.fold == Fold::Sum => {
                if let Items::Copies { owner, .. } = sum.items {
                    self.copies(self.walker.owner(owner), scale, Some(sum), |_| true);
                }
            }
            _ => {}
        }
    }

    /// A row for each of an owner's copies that `is_wanted`, with its worth or with what it adds to `sum`.
    pub fn copies(&mut self, owner: Owner, scale: f64, sum: Option<&Aggregate>, is_wanted: impl Fn(Slot) -> bool) {
        let state = self.walker.state;
        self.walker.budget.spent += 20 * state.all_copies(owner).len() as u64;
        for copies in modifiers::by_kind(state.all_copies(owner)) {
            let slot = copies[0].slot();
            let Some(rule) = self.defs.modifier(slot).filter(|_| is_wanted(slot)) else { continue };
            let factor = if owner.is_bond() { 1.0 } else { self.walker.mood_factor(owner.first, slot.index()) };
            for (copy, worth) in modifiers::worths(copies, rule, factor, state.tick) {
                let ticks_left = copy.ticks_left(rule, state.tick);
                let left = ticks_left.map_or(FAR, |left| left as f64);
                self.walker.visiting = Visiting { slot: Some(slot), value: worth, ticks_left: left, about: copy.about };
                if self.walker.is_spent() || sum.and_then(Aggregate::filter).is_some_and(|it| !self.walker.holds(it)) {
                    continue;
                }
                let value = sum.and_then(|sum| sum.value.as_ref()).map_or(worth, |value| self.walker.number(value));
                let about = (copy.about != 0).then_some(CharacterId(copy.about));
                self.rows.push(Row { source: Source::Copy { slot, owner, about, ticks_left }, value: value * scale });
            }
        }
    }
}
