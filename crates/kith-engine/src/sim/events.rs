//! Runs fired events, one at a time.

use super::Simulation;
use super::chain::{Limit, LimitExceeded};
use super::profiler::Account;
use crate::base::{Event, EventKind, mix};
use crate::eval::events::Refusal;
use crate::eval::writes::Firing;
use crate::history::recorder::Cause;
use crate::ir::{Defined, Type};
use crate::state::delayed::DelayedEvent;

/// What a stamp or a delayed event costs against the budget.
const STEPS_PER_RECORD: u64 = 100;

impl Simulation<'_> {
    #[inline]
    pub(super) fn run_queued_events(&mut self) -> Result<(), LimitExceeded> {
        let mut next = 0;
        while let Some(firing) = self.scratch.writes.queue.firings.get(next).cloned() {
            next += 1;
            let (queue, inputs) = (&self.scratch.writes.queue, &mut self.scratch.inputs);
            queue.rows[firing.characters.clone()].clone_into(&mut inputs.event_rows);
            queue.numbers[firing.parameters.clone()].clone_into(&mut inputs.parameters);
            if firing.after > 0 {
                self.delay(&firing);
            } else {
                self.run_event(firing.event, firing.link)?;
            }
        }
        Ok(())
    }

    fn delay(&mut self, firing: &Firing) {
        self.charge_to(self.scratch.links[firing.link as usize].cause.into());
        let (event, inputs) = (&self.program.defs.events[firing.event], &self.scratch.inputs);
        let (mut parameters, mut options) = (Vec::new(), Vec::new());
        for (parameter, &value) in event.def.parameters.iter().zip(&inputs.parameters) {
            match self.program.defs.option(parameter.def.ty, value) {
                Some(option) => options.push((parameter.info.name.clone(), option.name.clone())),
                None => parameters.push((parameter.info.name.clone(), value)),
            }
        }
        let pending = DelayedEvent {
            due: self.state.tick.saturating_add(firing.after),
            event: event.info.name.clone(),
            characters: inputs.event_rows.iter().map(|&row| self.state.id(row).0).collect(),
            parameters: parameters.into(),
            options: options.into(),
        };
        self.budget.spent += STEPS_PER_RECORD;
        if !self.state.delayed.push(pending) {
            self.warn_of_cut(LimitExceeded { limit: Limit::Delayed, link: firing.link });
        }
    }

    /// Runs the event whose characters and parameters are in the inputs, and then the rules that it triggers.
    pub fn run_event(&mut self, index: usize, parent: u32) -> Result<Option<Refusal>, LimitExceeded> {
        let program = self.program;
        let (event, plan) = (&program.defs.events[index].def, &program.events[index]);
        let Some(link) = self.link(Cause::Event(index), parent) else { return Ok(None) };
        let as_given = self.describe(index);
        self.scratch.inputs.event_rows[event.participants.len()..].sort_unstable();
        if !event.requires.is_empty() || event.cooldown.is_some() || self.state.bonds.has_outsiders() {
            let refusal = self.evaluate(|walker, inputs| {
                walker.enter(index, &inputs.event_rows, &inputs.parameters);
                walker.refusal(index)
            });
            if self.budget.is_spent(self.state) {
                return Err(LimitExceeded { limit: Limit::ChainWork, link });
            }
            if let Some(refusal) = refusal {
                as_given.into_iter().for_each(|told| self.outbox.raise(told.refused(refusal.name(event))));
                return Ok(Some(refusal));
            }
        }
        as_given.into_iter().for_each(|told| self.outbox.raise(told));
        self.outbox.event_counts[index] += 1;

        let firing = if plan.rolls { self.count_firing(plan.plan.hash) } else { 0 };
        self.pass(link, &plan.plan, |batch, out, inputs| {
            batch.walker.enter(index, &inputs.event_rows, &inputs.parameters);
            batch.walker.salt ^= firing;
            batch.walker.run(&event.effects, out);
        })?;
        if self.state.stamps.by_event[index] != [false; 3] {
            self.stamp(index, link);
        }
        for &listener in &plan.listeners {
            self.run_listener(listener, index, firing, link)?;
        }
        Ok(None)
    }

    fn run_listener(&mut self, index: usize, event: usize, firing: u64, parent: u32) -> Result<(), LimitExceeded> {
        let Some(link) = self.link(Cause::Rule(index), parent) else { return Ok(()) };
        let (rule, mut applied) = (&self.program.defs.rules[index].def, false);
        let result = self.pass(link, &self.program.rules[index], |batch, out, inputs| {
            batch.walker.enter(event, &inputs.event_rows, &inputs.parameters);
            batch.walker.salt ^= firing;
            applied = rule.condition.as_ref().is_none_or(|condition| batch.walker.holds(condition));
            if applied {
                batch.walker.run(&rule.effects, out);
            }
        });
        self.outbox.rule_counts[index] += u64::from(applied);
        result
    }

    /// What the game will be told, unless the event is hidden.
    #[inline]
    fn describe(&self, index: usize) -> Option<Event> {
        let (event, inputs) = (&self.program.defs.events[index], &self.scratch.inputs);
        (!event.info.hidden).then(|| {
            let characters = inputs.event_rows.iter().map(|&row| self.state.id(row));
            let mut told = Event::new(self.state.tick, EventKind::Fired, event.info.name.clone(), characters);
            for (Defined { info, def }, &value) in event.def.parameters.iter().zip(&inputs.parameters) {
                if let Type::Category(_) = def.ty {
                    told.push_option(
                        info.name.clone(),
                        self.program.defs.option(def.ty, value).map(|it| it.name.clone()),
                    );
                } else {
                    told.push_parameter(info.name.clone(), value);
                }
            }
            self.prepare_story(&mut told, event.def.participants.len(), None);
            told
        })
    }

    /// A word that tells this firing from any other of that name in this tick, for the dice.
    pub fn count_firing(&mut self, name_hash: u64) -> u64 {
        let characters = self.scratch.inputs.event_rows.iter().map(|&row| self.state.id(row).0).fold(0, mix);
        let count = self.state.firings.entry((name_hash, characters)).or_insert(0);
        *count = count.wrapping_add(1);
        mix(mix(name_hash, characters), *count)
    }

    fn stamp(&mut self, index: usize, link: u32) {
        self.charge_to(Account::Event(index));
        let (plan, event_rows) = (&self.program.events[index], &self.scratch.inputs.event_rows);
        let stamped = self.state.stamps.by_event[index];
        let has_pair = self.program.defs.events[index].def.participants.len() >= 2;
        let (characters, mut was_full) = (&self.state.characters, false);
        let spawn = |at: usize| characters.spawn[event_rows[at] as usize];
        let keys = (stamped[0].then_some((0, 0)).into_iter())
            .chain((0..event_rows.len()).filter(|_| stamped[1]).map(|at| (spawn(at), 0)))
            .chain((stamped[2] && has_pair).then(|| (spawn(0), spawn(1))));
        let is_full = self.state.is_full();
        for key in keys.map(|(a, b)| (a, b, plan.plan.hash)) {
            self.budget.spent += STEPS_PER_RECORD;
            if is_full && self.state.stamps.get(key).is_none() {
                was_full = true;
            } else {
                self.state.stamps.set(key, self.state.tick);
            }
        }
        if was_full {
            self.warn_of_cut(LimitExceeded { limit: Limit::Memory, link });
        }
    }
}
