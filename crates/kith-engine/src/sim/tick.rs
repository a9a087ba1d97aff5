//! The order of a tick.

use super::Run;
use super::chain::{Cause, Cut, Limit, ROOT};
use crate::eval::budget::Budget;
use crate::limits::{CHAINS_OF_WORK_PER_TICK, LAST_TICK};
use crate::rules::effect::Trigger;
use crate::state::delayed::Pending;
use crate::state::shelf::Shelved;

/// The work that one tick may still do.
struct TickWork {
    left: u64,
    /// A chain may spend more than this, in a crowd or on bonds that the tick has formed, but is charged no more.
    most_per_chain: u64,
}

impl TickWork {
    fn new(per_chain: u64) -> Self {
        Self { left: CHAINS_OF_WORK_PER_TICK * per_chain, most_per_chain: per_chain }
    }
}

impl Run<'_> {
    pub fn tick(&mut self) {
        self.outbox.keep_newest(self.outbox.event_limit);
        self.state.tick = LAST_TICK.min(self.state.tick + 1);
        self.state.cache.changed();
        if !self.state.firings.is_empty() {
            self.state.firings.clear();
        }
        self.state.first_ladders.clear();
        if !self.state.shelf.is_empty() {
            self.state.shelf.retain(Shelved::outlasts_tick);
            self.state.shelf.shrink_to_fit();
        }
        if !self.state.trimmed.is_empty() {
            self.end_trimmed();
        }
        let (program, now) = (self.program, self.state.tick);
        let mut work = TickWork::new(Budget::usual(self.state));

        if self.state.next_ageing <= now {
            self.chain(|run| run.and_react(ROOT, Self::age_modifiers));
        }
        if std::mem::take(&mut self.state.cap_due) {
            self.chain(|run| run.and_react(ROOT, Self::enforce_cap));
        }
        // Delayed events get half of the tick's work at most, and those left over wait for the next tick.
        let (mut turn, for_rules) = ((0, 0), work.left / 2);
        while let Some((next, pending)) = self.state.delayed.next_due(turn, now).filter(|_| work.left > for_rules) {
            turn = next;
            let event = program.meanings.get(&pending.event).and_then(|meanings| meanings.event);
            if let Some((event, pending)) = event.and_then(|event| Some((event, self.state.delayed.take(turn)?))) {
                self.chain_within(&mut work, |run| run.run_delayed(event, &pending));
            }
        }
        for &(_, rule) in program.periodic.iter().filter(|(period, _)| now % period == 0) {
            let Trigger::Every(_, visit) = &program.defs.rules[rule].def.trigger else { continue };
            let is_starved = work.left == 0;
            self.chain_within(&mut work, |run| match run.link(Cause::Rule(rule), ROOT) {
                Some(link) if is_starved => Err(Cut { limit: Limit::TickWork, link }),
                link => run.run_periodic(rule, visit, link.unwrap_or(ROOT)),
            });
        }
        self.scratch.shrink();
    }

    #[inline]
    fn chain_within(&mut self, work: &mut TickWork, first: impl FnOnce(&mut Self) -> Result<(), Cut>) {
        self.chain(first);
        work.left = work.left.saturating_sub(self.budget.spent.min(work.most_per_chain));
    }

    /// It is dropped if the rules have since given the event other participants, or a parameter that it can't supply.
    fn run_delayed(&mut self, index: usize, pending: &Pending) -> Result<(), Cut> {
        let (event, inputs) = (&self.program.defs.events[index].def, &mut self.scratch.inputs);
        inputs.cast.clear();
        inputs.cast.extend(pending.characters.iter().filter_map(|&spawn| self.state.characters.row(spawn)));
        inputs.parameters.clear();
        inputs.parameters.extend(event.parameters.iter().filter_map(|parameter| {
            let given = pending.parameters.iter().find(|(name, _)| *name == parameter.info.name);
            given.map(|&(_, value)| parameter.def.bounds.clamp(value)).or(parameter.def.default)
        }));
        if event.takes(inputs.cast.len()) && inputs.parameters.len() == event.parameters.len() {
            self.run_event(index, ROOT)?;
        }
        Ok(())
    }
}
