//! The tree-walking evaluator for effects.

use super::walker::Walker;
use super::writes::{SkipReason, Verb, Write, Writes};
use crate::base::{NOBODY, Owner, Row, Span, number};
use crate::ir::{Action, Dice, Effect, Expr, NONE, Query, Rounding, SlotKind, Target};

/// What a write costs against the budget, with the work of storing it.
pub(super) const STEPS_PER_WRITE: u64 = 16;

impl Walker<'_> {
    pub fn run(&mut self, effects: &[Effect], out: &mut Writes) {
        for effect in effects {
            if self.observer.is_none() { self.effect(effect, out) } else { self.observe(effect, out) }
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
            Action::Give { what, scale, about, origin, .. } => {
                match scale.as_ref().map_or(1.0, |scale| self.number(scale)) {
                    scale if scale.is_finite() => self.give(*what, scale, about.map(|who| self.row(who)), *origin, out),
                    _ => out.fault(effect.span, SkipReason::NotFinite),
                }
            }
            Action::Clear { what, .. } => self.hold(*what, false, out),
            Action::Hold { what, condition } => {
                let holds = self.holds(condition);
                self.hold(*what, holds, out);
            }
            Action::If { condition, then, otherwise } => {
                let branch = if self.holds(condition) { then } else { otherwise };
                self.run(branch, out);
            }
            Action::Let { local, value } => self.locals[usize::from(*local)] = self.number(value),
            Action::For { query, then } | Action::ForPairs { query, then, .. } => {
                self.turns(effect, query, out, |walker, out| {
                    walker.run(then, out);
                    true
                });
            }
            Action::Pick { query, weight, dice, then, otherwise, .. } => {
                match self.pick(query, weight.as_ref(), *dice, out) {
                    Some(member) => {
                        self.bind(query.var, member);
                        self.run(then, out);
                    }
                    None => self.run(otherwise, out),
                }
            }
            Action::Fire(fire) => self.fire(fire, effect.span, out),
            Action::PickEvent { events, with, dice, .. } => self.pick_event(events, with, *dice, effect.span, out),
            Action::Forget { .. } | Action::Create { .. } => todo!(),
            Action::SetFate { who, .. } => {
                self.write(Write::new(Owner::character(self.row(*who)), SlotKind::Leaving.at(0), Verb::Set, 1.0), out);
            }
        }
    }

    /// Binds the variables of each turn of a `For` and calls `turn`, for as long as that returns true.
    #[inline(never)]
    pub fn turns(
        &mut self,
        effect: &Effect,
        query: &Query,
        out: &mut Writes,
        turn: impl Fn(&mut Self, &mut Writes) -> bool,
    ) {
        let Action::ForPairs { once, .. } = effect.action else {
            let members = self.matches(query);
            members.iter().all(|&member| {
                self.bind(query.var, member);
                !self.must_stop_before(member, effect.span, out) && turn(self, out)
            });
            return self.done_with(members);
        };
        let members = self.members(&query.source);
        members.iter().enumerate().all(|(index, &first)| {
            members[if once { index } else { 0 }..].iter().filter(|&&second| second != first).all(|&second| {
                self.budget.spent += 1;
                self.bind(query.var, first);
                self.bind(query.var + 1, second);
                !self.must_stop_before(first, effect.span, out)
                    && (query.filter.as_ref().is_some_and(|filter| !self.holds(filter)) || turn(self, out))
            })
        });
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
        let picked = self.dice_rng(dice).weighted(&weights);
        self.pool.numbers.push(weights);
        picked
    }

    #[inline]
    pub fn set(&mut self, what: Target, value: f64, origin: Option<usize>, span: Span, out: &mut Writes) {
        self.put_number(what, Verb::Set, value, origin, span, out);
    }

    #[inline]
    pub fn add(
        &mut self,
        what: Target,
        mut amount: f64,
        origin: Option<usize>,
        dice: Dice,
        span: Span,
        out: &mut Writes,
    ) {
        if let Some(score) = what.slot.index_if(SlotKind::Score)
            && amount != 0.0
            && amount.is_finite()
        {
            let score = &self.program.defs.scores[score].def;
            if !score.changes.is_empty() {
                self.change = amount;
                amount = self.about(self.owner(what.owner), |walker| walker.formula(&score.changes));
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
                if below != amount && self.dice_rng(dice).fraction() < amount - below { below + 1.0 } else { below }
            }
        }
    }

    #[inline]
    fn put_number(
        &mut self,
        what: Target,
        verb: Verb,
        value: f64,
        origin: Option<usize>,
        span: Span,
        out: &mut Writes,
    ) {
        if !value.is_finite() {
            return out.fault(span, SkipReason::NotFinite);
        }
        let origin = origin.map_or(NONE, |it| it as u16);
        self.write(Write { origin, ..Write::new(self.owner(what.owner), what.slot, verb, value) }, out);
    }

    pub fn give(&mut self, what: Target, scale: f64, about: Option<Row>, origin: Option<usize>, out: &mut Writes) {
        let (about, origin) = (about.unwrap_or(NOBODY), origin.map_or(NONE, |it| it as u16));
        self.write(Write { about, origin, ..self.flag(what, Verb::Give, scale) }, out);
    }

    pub fn hold(&mut self, what: Target, holds: bool, out: &mut Writes) {
        self.write(self.flag(what, if holds { Verb::Hold } else { Verb::Clear }, 1.0), out);
    }

    #[inline]
    fn flag(&self, Target { owner, slot }: Target, verb: Verb, scale: f64) -> Write {
        let (verb, value) =
            if slot.kind.has_copies() { (verb, scale) } else { (Verb::Set, number(verb != Verb::Clear)) };
        Write::new(self.owner(owner), slot, verb, value)
    }

    /// Collects a write, for both directions if it is mutual. Nobody has a bond to themselves, so a write to one is lost.
    #[inline]
    fn write(&mut self, write: Write, out: &mut Writes) {
        self.budget.spent += STEPS_PER_WRITE;
        if write.owner.is_bond() && write.owner.first == write.owner.second {
            return;
        }
        out.push(write);
        if self.program.defs.is_mutual(write.slot) {
            out.push(Write { owner: write.owner.reversed(), ..write });
        }
    }
}

pub(super) fn usable_weight(weight: f64, span: Span, out: &mut Writes) -> f64 {
    if !weight.is_finite() {
        out.fault(span, SkipReason::NotFinite);
    }
    if weight.is_finite() && weight > 0.0 { weight } else { 0.0 }
}
