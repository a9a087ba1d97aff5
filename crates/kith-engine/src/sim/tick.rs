//! The order of a tick.

use super::Simulation;
use super::chain::{Limit, LimitExceeded, ROOT};
use crate::base::Row;
use crate::base::limits::{CHAINS_OF_WORK_PER_TICK, LAST_TICK};
use crate::eval::budget::WorkBudget;
use crate::history::recorder::Cause;
use crate::ir::VarType;
use crate::state::delayed::DelayedEvent;
use crate::state::displaced::DisplacedValue;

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

impl Simulation<'_> {
    pub fn tick(&mut self) {
        self.outbox.keep_newest(self.outbox.event_limit);
        self.state.tick = LAST_TICK.min(self.state.tick + 1);
        self.profiler.iter_mut().for_each(|profiler| profiler.begin_tick(self.state.tick));
        self.state.cache.changed();
        if !self.state.firings.is_empty() {
            self.state.firings.clear();
        }
        self.state.first_tier_digests.clear();
        if !self.state.displaced.is_empty() {
            self.state.displaced.retain(DisplacedValue::outlasts_tick);
            self.state.displaced.shrink_to_fit();
        }
        let (program, now) = (self.program, self.state.tick);
        // The moods and memories that a reload ended go back, so that ageing tells the game and runs the reactions.
        let any_back = self.state.untrim(|slot, copies| {
            program.defs.modifier(slot).is_some_and(|rule| copies.iter().all(|copy| copy.is_over(rule, now - 1)))
        });
        if any_back {
            self.state.schedule_all_ageing(&program.defs);
        }
        let mut work = TickWork::new(WorkBudget::usual(self.state));

        if self.state.ageing.next <= now {
            self.chain(|sim| sim.and_react(ROOT, Self::age_modifiers));
        }
        if std::mem::take(&mut self.state.surplus_due) {
            self.chain(|sim| sim.and_react(ROOT, Self::drop_surplus));
        }
        if std::mem::take(&mut self.state.cap_due) {
            self.chain(|sim| sim.and_react(ROOT, Self::enforce_cap));
        }
        for &(period, score) in &program.refits {
            let spread = program.defs.scores[score].def.spread;
            let is_due = if spread { !self.state.list_turn(period, None).is_empty() } else { now % period == 0 };
            if is_due && work.left > 0 {
                self.chain_within(&mut work, |sim| sim.run_refit(score));
            }
        }
        // Delayed events get half of the tick's work at most, and those left over wait for the next tick.
        let (mut turn, for_rules) = ((0, 0), work.left / 2);
        while let Some((next, pending)) = self.state.delayed.next_due(turn, now).filter(|_| work.left > for_rules) {
            turn = next;
            let event = program.bindings.get(&pending.event).and_then(|bindings| bindings.event);
            if let Some((event, pending)) = event.and_then(|event| Some((event, self.state.delayed.take(turn)?))) {
                self.chain_within(&mut work, |sim| sim.run_delayed(event, &pending));
            }
        }
        for &rule in &program.periodic {
            if !self.state.is_due(&program.defs.rules[rule].def) {
                continue;
            }
            let is_starved = work.left == 0;
            self.chain_within(&mut work, |sim| match sim.link(Cause::Rule(rule), ROOT) {
                Some(link) if is_starved => Err(LimitExceeded { limit: Limit::TickWork, link }),
                link => sim.run_rule(rule, 0..0, false, link.unwrap_or(ROOT)),
            });
        }
        self.scratch.shrink();
    }

    #[inline]
    fn chain_within(&mut self, work: &mut TickWork, first: impl FnOnce(&mut Self) -> Result<(), LimitExceeded>) {
        self.chain(first);
        work.left = work.left.saturating_sub(self.budget.spent.min(work.most_per_chain));
    }

    fn run_refit(&mut self, score: usize) -> Result<(), LimitExceeded> {
        self.and_react(ROOT, |sim| sim.refit_all(score))?;
        if self.budget.is_spent(self.state) {
            self.warn_of_cut_refit(score);
        }
        Ok(())
    }

    /// It is dropped if the rules have since given the event other participants, or a parameter that it can't supply.
    /// Its group goes on without those who have become absent.
    fn run_delayed(&mut self, index: usize, pending: &DelayedEvent) -> Result<(), LimitExceeded> {
        let (rules, characters, inputs) = (&self.program.defs, &self.state.characters, &mut self.scratch.inputs);
        let event = &rules.events[index].def;
        let takes_part =
            |&(at, row): &(usize, Row)| at < event.types.len() || event.takes_absent || !characters.is_absent(row);
        let rows = pending.characters.iter().filter_map(|&spawn| characters.row(spawn));
        inputs.event_rows.clear();
        inputs.event_rows.extend(rows.enumerate().filter(takes_part).map(|(_, row)| row));
        inputs.parameters.clear();
        inputs
            .parameters
            .extend(event.parameters.iter().filter_map(|it| pending.value_of(rules, it).or(it.def.default)));
        let types = event.types.iter().copied().chain(std::iter::repeat(VarType::Character));
        let types_fit = inputs.event_rows.iter().zip(types).all(|(&row, ty)| characters.var_type(row) == ty);
        if types_fit && event.takes(inputs.event_rows.len()) && inputs.parameters.len() == event.parameters.len() {
            self.run_event(index, ROOT)?;
        }
        Ok(())
    }
}
