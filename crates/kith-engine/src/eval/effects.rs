//! The tree-walking evaluator for effects.

use super::walker::Walker;
use super::writes::{Fault, Field, Verb, Write, Writes};
use crate::rules::definitions::Rounding;
use crate::rules::effect::{Action, Effect, Mark, Number};
use crate::rules::expr::{Dice, Expr, Query};
use crate::state::record::NONE;
use crate::state::{NOBODY, Row};
use crate::syntax::Span;

/// What a write costs against the budget, with the work of storing it.
pub(super) const STEPS_PER_WRITE: u64 = 16;

impl Walker<'_> {
    pub fn run(&mut self, effects: &[Effect], out: &mut Writes) {
        for effect in effects {
            self.effect(effect, out);
        }
    }

    #[inline]
    pub(super) fn effect(&mut self, effect: &Effect, out: &mut Writes) {
        self.budget.spent += 1;
        match &effect.action {
            Action::Set { what, value, origin } => {
                let value = self.number(value);
                self.set(*what, value, *origin, effect.span, out);
            }
            Action::Add { what, amount, origin, dice } => {
                let amount = self.number(amount);
                self.add(*what, amount, *origin, *dice, effect.span, out);
            }
            Action::Give { what, scale, about, origin } => match scale.as_ref().map_or(1.0, |scale| self.number(scale))
            {
                scale if scale.is_finite() => self.give(*what, scale, about.map(|who| self.row(who)), *origin, out),
                _ => out.fault(effect.span, Fault::NotFinite),
            },
            Action::Clear { what } => self.hold(*what, false, out),
            Action::Hold { what, condition } => {
                let holds = self.holds(condition);
                self.hold(*what, holds, out);
            }
            Action::If { condition, then, otherwise } => {
                let branch = if self.holds(condition) { then } else { otherwise };
                self.run(branch, out);
            }
            Action::Let { local, value } => self.locals[usize::from(*local)] = self.number(value),
            Action::For { query, then } => self.each(query, then, effect.span, out),
            Action::ForPairs { query, once, then } => self.each_pair(query, *once, then, effect.span, out),
            Action::Pick { query, weight, dice, then, otherwise } => {
                match self.pick(query, weight.as_ref(), *dice, out) {
                    Some(member) => {
                        self.bind(query.var, member);
                        self.run(then, out);
                    }
                    None => self.run(otherwise, out),
                }
            }
            Action::Fire(fire) => self.fire(fire, effect.span, out),
            Action::PickEvent { events, with, dice } => self.pick_event(events, with, *dice, effect.span, out),
            Action::Remove { who } => {
                self.write(Write::new(self.row(*who), NOBODY, Field::Removal, Verb::Set, 1.0), false, out);
            }
        }
    }

    #[inline(never)]
    fn each(&mut self, query: &Query, then: &[Effect], span: Span, out: &mut Writes) {
        let members = self.matches(query);
        for &member in &members {
            if self.must_stop_before(member, span, out) {
                break;
            }
            self.bind(query.var, member);
            self.run(then, out);
        }
        self.done_with(members);
    }

    #[inline(never)]
    fn each_pair(&mut self, query: &Query, once: bool, then: &[Effect], span: Span, out: &mut Writes) {
        let members = self.members(&query.source);
        'pairs: for (index, &first) in members.iter().enumerate() {
            for &second in members[if once { index } else { 0 }..].iter().filter(|&&second| second != first) {
                self.budget.spent += 1;
                if self.must_stop_before(first, span, out) {
                    break 'pairs;
                }
                self.bind(query.var, first);
                self.bind(query.var + 1, second);
                if query.filter.as_ref().is_none_or(|filter| self.holds(filter)) {
                    self.run(then, out);
                }
            }
        }
        self.done_with(members);
    }

    #[inline]
    fn must_stop_before(&mut self, member: Row, this_loop: Span, out: &mut Writes) -> bool {
        if out.owner_loop == Some(this_loop) {
            out.complete_below = member;
        }
        self.must_stop(out)
    }

    #[inline(never)]
    pub fn pick(&mut self, query: &Query, weight: Option<&Expr>, dice: Dice, out: &mut Writes) -> Option<Row> {
        let members = self.matches(query);
        let picked = self.pick_by_weight(members.len(), dice, |walker, index| {
            walker.bind(query.var, members[index]);
            weight.map_or(1.0, |weight| usable_weight(walker.number(weight), weight.span, out))
        });
        let picked = picked.map(|index| members[index]);
        self.done_with(members);
        picked
    }

    pub(super) fn pick_by_weight(
        &mut self,
        count: usize,
        dice: Dice,
        mut weight: impl FnMut(&mut Self, usize) -> f64,
    ) -> Option<usize> {
        let mut weights = self.pool.numbers.pop().unwrap_or_default();
        weights.clear();
        weights.extend((0..count).map(|index| if self.is_spent() { 0.0 } else { weight(self, index) }));
        let picked = self.luck(dice).weighted(&weights);
        self.pool.numbers.push(weights);
        picked
    }

    #[inline]
    pub fn set(&mut self, what: Number, value: f64, origin: Option<usize>, span: Span, out: &mut Writes) {
        self.put_number(what, Verb::Set, value, origin, span, out);
    }

    #[inline]
    pub fn add(
        &mut self,
        what: Number,
        mut amount: f64,
        origin: Option<usize>,
        dice: Dice,
        span: Span,
        out: &mut Writes,
    ) {
        if let Number::Score(owner, partner, score) = what
            && amount != 0.0
            && amount.is_finite()
        {
            let score = &self.program.defs.scores[score].def;
            if !score.changes.is_empty() {
                self.change = amount;
                amount = self.about(self.row(owner), self.row(partner), |walker| walker.formula(&score.changes));
            }
            if let Some(rounding) = score.rounding {
                amount = self.round(amount, rounding, dice);
            }
        }
        if amount != 0.0 {
            self.put_number(what, Verb::Add, amount, origin, span, out);
        }
    }

    fn round(&mut self, amount: f64, rounding: Rounding, dice: Dice) -> f64 {
        match rounding {
            Rounding::Nearest => libm::round(amount),
            Rounding::TowardZero => libm::trunc(amount),
            Rounding::ByChance => {
                let below = libm::floor(amount);
                if below != amount && self.luck(dice).fraction() < amount - below { below + 1.0 } else { below }
            }
        }
    }

    #[inline]
    fn put_number(
        &mut self,
        what: Number,
        verb: Verb,
        value: f64,
        origin: Option<usize>,
        span: Span,
        out: &mut Writes,
    ) {
        if !value.is_finite() {
            return out.fault(span, Fault::NotFinite);
        }
        let (owner, partner, field) = match what {
            Number::Attribute(who, index) => (self.row(who), NOBODY, Field::Attribute(index as u16)),
            Number::Score(a, b, index) => (self.row(a), self.row(b), Field::Score(index as u16)),
            Number::BondAttribute(a, b, index) => (self.row(a), self.row(b), Field::BondAttribute(index as u16)),
            Number::WorldAttribute(index) => (NOBODY, NOBODY, Field::World(index as u16)),
        };
        let write =
            Write { origin: origin.map_or(NONE, |it| it as u16), ..Write::new(owner, partner, field, verb, value) };
        self.write(write, self.program.defs.is_mutual_number(what), out);
    }

    pub fn give(&mut self, what: Mark, scale: f64, about: Option<Row>, origin: Option<usize>, out: &mut Writes) {
        let (about, origin) = (about.unwrap_or(NOBODY), origin.map_or(NONE, |it| it as u16));
        let write = Write { about, origin, ..self.mark(what, Verb::Give, scale) };
        self.write(write, self.program.defs.is_mutual_mark(what), out);
    }

    pub fn hold(&mut self, what: Mark, holds: bool, out: &mut Writes) {
        let write = self.mark(what, if holds { Verb::Hold } else { Verb::Clear }, 1.0);
        self.write(write, self.program.defs.is_mutual_mark(what), out);
    }

    #[inline]
    fn mark(&self, what: Mark, verb: Verb, scale: f64) -> Write {
        let flag = if verb == Verb::Clear { 0.0 } else { 1.0 };
        match what {
            Mark::Trait(who, index) => Write::new(self.row(who), NOBODY, Field::Trait(index as u16), Verb::Set, flag),
            Mark::Affix(a, b, index) => {
                Write::new(self.row(a), self.row(b), Field::Affix(index as u16), Verb::Set, flag)
            }
            Mark::Mood(who, index) => Write::new(self.row(who), NOBODY, Field::Mood(index as u16), verb, scale),
            Mark::Memory(a, b, index) => Write::new(self.row(a), self.row(b), Field::Memory(index as u16), verb, scale),
        }
    }

    /// Nobody has a bond to themselves, so a write to one does nothing.
    #[inline]
    fn write(&mut self, write: Write, is_mutual: bool, out: &mut Writes) {
        self.budget.spent += STEPS_PER_WRITE;
        if write.owner == write.partner && write.owner != NOBODY {
            return;
        }
        out.push(write);
        if is_mutual {
            out.push(Write { owner: write.partner, partner: write.owner, ..write });
        }
    }
}

pub(super) fn usable_weight(weight: f64, span: Span, out: &mut Writes) -> f64 {
    if !weight.is_finite() {
        out.fault(span, Fault::NotFinite);
    }
    if weight.is_finite() && weight > 0.0 { weight } else { 0.0 }
}
