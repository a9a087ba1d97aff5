//! The tree-walking evaluator for effects.

use super::choose::finite;
use super::walker::Walker;
use super::writes::{SkipReason, Verb, Write, Writes};
use crate::base::limits::{MAX_ENTITIES, MAX_TICKS};
use crate::base::{NOBODY, Owner, Row, Span, Var, number};
use crate::ir::{Action, Dice, Effect, NONE, Query, Rounding, Score, Slot, SlotKind, Target};

/// What a write costs against the budget, with the work of storing it.
pub(super) const STEPS_PER_WRITE: u64 = 16;
/// Likewise a new entity.
const STEPS_PER_ENTITY: u64 = 100;

impl Walker<'_> {
    pub fn run(&mut self, effects: &[Effect], out: &mut Writes) {
        for effect in effects {
            if self.observer.is_none() { self.effect(effect, out) } else { self.observe(effect, out) }
        }
    }

    #[inline]
    #[cfg_attr(small_build, optimize(speed))]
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
            Action::Give { what, scale, about, origin, ticks, stack } => {
                let numbers = [scale, ticks].map(|it| it.as_ref().map_or(1.0, |expr| self.number(expr)));
                let [Some(scale), Some(duration)] = numbers.map(|it| finite(it, effect.span, out)) else { return };
                if duration <= 0.0 {
                    return;
                }
                if ticks.is_some() {
                    self.write(self.flag(*what, Verb::Lasts, libm::ceil(duration).min(MAX_TICKS as f64)), out);
                }
                let (about, origin) = (self.row_or_nobody(*about), origin.map_or(NONE, |it| it as u16));
                let verb = if *stack { Verb::Stack } else { Verb::Give };
                self.write(Write { about, origin, ..self.flag(*what, verb, scale) }, out);
            }
            Action::Clear { what, about } => {
                self.write(Write { about: self.row_or_nobody(*about), ..self.flag(*what, Verb::Clear, 1.0) }, out);
            }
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
            Action::Pick { query, weight, highest, dice, then, otherwise } => {
                match self.pick(query, weight.as_ref(), *highest, *dice, out) {
                    Some(member) => {
                        self.bind(query.var, member);
                        self.run(then, out);
                    }
                    None => self.run(otherwise, out),
                }
            }
            Action::Fire(fire) => self.fire(fire, effect.span, out),
            Action::PickEvent { events, with, highest, dice } => {
                self.pick_event(events, with, (!highest).then_some(*dice), effect.span, out);
            }
            Action::SetFate { who, to } => {
                let (slot, value) = to.write();
                self.write(Write::new(Owner::character(self.row(*who)), slot, Verb::Set, value), out);
            }
            Action::Forget { bond } => {
                self.write(Write::new(self.owner(*bond), SlotKind::Exists.at(0), Verb::Set, 0.0), out);
            }
            Action::Create { var, kind, then } => {
                if let Some(entity) = self.create(effect.span, *var, *kind, out) {
                    self.bind(*var, entity);
                    self.run(then, out);
                }
            }
        }
    }

    fn row_or_nobody(&self, who: Option<Var>) -> Row {
        who.map_or(NOBODY, |who| self.row(who))
    }

    /// The entity that the `Create` at `span` makes for those in scope. The state can't change while it is read, so
    /// the first reading of a pass only asks for the entity, and the pass is read again once that has its row.
    #[inline(never)]
    pub fn create(&mut self, span: Span, var: Var, kind: u16, out: &mut Writes) -> Option<Row> {
        self.budget.spent += STEPS_PER_ENTITY;
        let mut who = self.who;
        who[usize::from(var)..].fill(NOBODY);
        let made = self.state.created.get(&(span, who)).copied();
        if made.is_none() && out.wanted.len() <= MAX_ENTITIES {
            out.wanted.push(((span, who), kind));
        }
        made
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
            let bond = self.owner(what.owner);
            if !score.changes.is_empty() && self.state.is_of_characters(bond) {
                self.change = amount;
                amount = self.about(bond, |walker| walker.formula(&score.changes));
            }
            if let Some(rounding) = score.rounding {
                amount = self.round(amount, rounding, dice);
            }
            if score.ceiling.is_some() || score.floor.is_some() {
                self.limit_addition(what, score, amount, out);
            }
        }
        if amount != 0.0 {
            self.put_number(what, Verb::Add, amount, origin, span, out);
        }
    }

    /// Collects the ceiling for an amount above 0, or the floor for one below.
    #[inline(never)]
    fn limit_addition(&mut self, what: Target, score: &Score, amount: f64, out: &mut Writes) {
        let (bond, rises) = (self.owner(what.owner), amount > 0.0);
        let applies = amount != 0.0 && amount.is_finite() && self.state.is_of_characters(bond);
        let Some(expr) = (if rises { &score.ceiling } else { &score.floor }).as_ref().filter(|_| applies) else {
            return;
        };
        let limit = match self.about(bond, |walker| walker.number(expr)) {
            limit if score.rounding.is_none() => limit,
            limit if rises => libm::floor(limit),
            limit => libm::ceil(limit),
        };
        self.put_number(what, if rises { Verb::Ceiling } else { Verb::Floor }, limit + 0.0, None, expr.span, out);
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

    pub fn hold(&mut self, what: Target, holds: bool, out: &mut Writes) {
        self.write(self.flag(what, if holds { Verb::Hold } else { Verb::Clear }, 1.0), out);
    }

    #[inline]
    fn flag(&self, Target { owner, slot }: Target, verb: Verb, scale: f64) -> Write {
        let (verb, value) =
            if slot.kind.has_copies() { (verb, scale) } else { (Verb::Set, number(verb != Verb::Clear)) };
        Write::new(self.owner(owner), slot, verb, value)
    }

    /// Of what is written to the retired, only what they can keep lands.
    pub fn can_land(&self, owner: Owner, slot: Slot) -> bool {
        self.program.defs.lands_on_retired(slot) || !owner.characters().any(|row| self.state.characters.is_retired(row))
    }

    /// Collects a write, for both directions if it is mutual. Nobody has a bond to themselves, so a write to one is lost.
    #[inline]
    pub(super) fn write(&mut self, write: Write, out: &mut Writes) {
        self.budget.spent += STEPS_PER_WRITE;
        let is_to_self = write.owner.is_bond() && write.owner.first == write.owner.second;
        if is_to_self || self.state.bonds.has_outsiders() && !self.can_land(write.owner, write.slot) {
            return;
        }
        out.push(write);
        if self.program.defs.is_mutual(write.slot) {
            out.push(Write { owner: write.owner.reversed(), ..write });
        }
    }
}
