//! Whether an event is open, and the effects that fire one.

use super::choose::finite;
use super::walker::Walker;
use super::writes::{Firing, SkipReason, Writes};
use crate::base::limits::{MAX_CHAIN_EVENTS, MAX_CHARACTERS_IN_SCOPE as VARS, MAX_TICKS};
use crate::base::{Owner, Row, Span, Var};
use crate::ir::{Dice, EventDef, Fire};

/// What queueing an event costs against the budget.
const STEPS_PER_FIRING: u64 = 100;

/// What closes an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    Absent,
    Requirement(usize),
    Cooldown,
}

impl Refusal {
    pub fn name(self, event: &EventDef) -> &str {
        match self {
            Self::Requirement(index) => &event.requires[index].info.name,
            Self::Cooldown => "cooldown",
            Self::Absent => "absent",
        }
    }
}

impl<'a> Walker<'a> {
    /// Puts an event's characters and parameters in scope. The group among them must be ascending.
    #[inline(always)]
    pub fn enter(&mut self, event: usize, characters: &'a [Row], parameters: &[f64]) {
        let (participants, group) = characters.split_at(self.program.defs.events[event].def.participants.len());
        self.who.iter_mut().zip(participants).for_each(|(slot, &row)| *slot = row);
        self.locals.iter_mut().zip(parameters).for_each(|(slot, &value)| *slot = value);
        self.group = group;
    }

    /// Gives each parameter its default, or failing that the number in its range that is nearest to 0.
    pub fn enter_defaults(&mut self, event: usize) {
        for (slot, parameter) in self.locals.iter_mut().zip(&self.program.defs.events[event].def.parameters) {
            *slot = parameter.def.default.unwrap_or(parameter.def.bounds.clamp(0.0));
        }
    }

    /// The first thing that closes the event to those in scope.
    #[inline]
    pub fn refusal(&mut self, event: usize) -> Option<Refusal> {
        let rule = &self.program.defs.events[event].def;
        if self.state.bonds.has_outsiders() && self.is_closed_by_absence(rule) {
            return Some(Refusal::Absent);
        }
        self.budget.spent += rule.requires.len() as u64;
        if let Some(index) = rule.requires.iter().position(|requirement| !self.holds(&requirement.def)) {
            return Some(Refusal::Requirement(index));
        }
        rule.cooldown.filter(|&cooldown| self.is_cooling_down(event, cooldown)).map(|_| Refusal::Cooldown)
    }

    pub(super) fn is_closed_by_absence(&self, event: &EventDef) -> bool {
        let group = self.group.iter().filter(|_| event.group.is_some());
        let mut characters = self.who[..event.participants.len()].iter().chain(group);
        !event.takes_absent && characters.any(|&row| self.state.characters.is_absent(row))
    }

    pub(super) fn is_cooling_down(&self, event: usize, cooldown: u64) -> bool {
        self.since_last_firing(event).is_some_and(|ticks| ticks < cooldown)
    }

    /// Ticks since the event last fired for those in scope, as its cooldown counts them.
    pub fn since_last_firing(&self, event: usize) -> Option<u64> {
        let rule = &self.program.defs.events[event].def;
        if rule.participants.is_empty() && rule.group.is_some() {
            return self.group.iter().filter_map(|&row| self.since(event, Owner::character(row))).min();
        }
        self.since(event, Owner::of(&self.who[..rule.participants.len()]))
    }

    /// The group that a `Fire` gathers, if it has one, in a list from the pool.
    pub fn group_of(&mut self, fire: &Fire) -> Option<Vec<Row>> {
        let mut members = self.matches(fire.group.as_ref()?);
        let takes_absent = self.program.defs.events[fire.event].def.takes_absent;
        members.retain(|&member| {
            fire.with.iter().all(|&it| self.row(it) != member)
                && (takes_absent || !self.state.characters.is_absent(member))
        });
        Some(members)
    }

    #[inline(never)]
    pub(super) fn fire(&mut self, fire: &Fire, span: Span, out: &mut Writes) {
        let event = &self.program.defs.events[fire.event].def;
        let after = fire.after.as_ref().map_or(0.0, |after| self.number(after));
        let (first_row, first_number) = (out.queue.rows.len(), out.queue.numbers.len());
        let mut is_finite = after.is_finite();
        for (expr, parameter) in fire.parameters.iter().zip(&event.parameters) {
            let value = self.number(expr);
            is_finite &= value.is_finite();
            out.queue.numbers.push(parameter.def.bounds.clamp(value));
        }
        out.queue.rows.extend(fire.with.iter().map(|&who| self.row(who)));
        if let Some(members) = self.group_of(fire) {
            out.queue.rows.extend_from_slice(&members);
            self.done_with(members);
        }
        let members = out.queue.rows.len() - first_row - fire.with.len();
        if !is_finite {
            out.fault(span, SkipReason::NotFinite);
        } else if self.repeats(&fire.with) {
            out.fault(span, SkipReason::RepeatedCharacter);
        } else if event.group.as_ref().is_none_or(|group| members >= group.smallest) {
            let after = libm::ceil(after).clamp(0.0, MAX_TICKS as f64) as u64;
            return self.queue(fire.event, first_row, first_number, after, out);
        }
        out.queue.rows.truncate(first_row);
        out.queue.numbers.truncate(first_number);
    }

    /// Without dice it takes the event whose weight is highest.
    #[inline(never)]
    pub(super) fn pick_event(
        &mut self,
        events: &[usize],
        with: &[Var],
        dice: Option<Dice>,
        span: Span,
        out: &mut Writes,
    ) {
        if self.repeats(with) {
            return out.fault(span, SkipReason::RepeatedCharacter);
        }
        let (rules, outer, mut event_rows) = (&self.program.defs, (self.who, self.locals), [0; VARS]);
        event_rows.iter_mut().zip(with).for_each(|(slot, &who)| *slot = self.row(who));
        let picked = self.choose(events.len(), dice, |walker, index| {
            let event = &rules.events[events[index]];
            walker.who = event_rows;
            walker.enter_defaults(events[index]);
            let is_open = event.def.offered && walker.refusal(events[index]).is_none();
            let weight = if is_open { walker.formula(&event.def.weight) } else { 0.0 };
            (walker.who, walker.locals) = outer;
            finite(weight, event.info.span, out).filter(|&weight| weight > 0.0)
        });
        if let Some(index) = picked {
            self.queue_picked(events[index], with, out);
        }
    }

    /// Queues an event with the defaults of its parameters.
    pub(super) fn queue_picked(&mut self, event: usize, with: &[Var], out: &mut Writes) {
        let (first_row, first_number) = (out.queue.rows.len(), out.queue.numbers.len());
        let parameters = &self.program.defs.events[event].def.parameters;
        out.queue.rows.extend(with.iter().map(|&who| self.row(who)));
        out.queue.numbers.extend(parameters.iter().map(|it| it.def.default.unwrap_or(0.0)));
        self.queue(event, first_row, first_number, 0, out);
    }

    pub(super) fn repeats(&self, vars: &[Var]) -> bool {
        (1..vars.len()).any(|at| vars[..at].iter().any(|&earlier| self.row(earlier) == self.row(vars[at])))
    }

    /// Queues an event whose characters and parameters are the last in the queue's lists.
    fn queue(&mut self, event: usize, first_row: usize, first_number: usize, after: u64, out: &mut Writes) {
        self.budget.spent += STEPS_PER_FIRING;
        let (characters, parameters) = (first_row..out.queue.rows.len(), first_number..out.queue.numbers.len());
        out.queue.firings.push(Firing { event, characters, parameters, after, link: out.link });
        out.is_overfull |= out.queue.firings.len() + out.queue.rows.len() / 16 > MAX_CHAIN_EVENTS;
    }
}
