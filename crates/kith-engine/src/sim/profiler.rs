//! Charges each step of work to the definition that spent it, while the game profiles.

use std::collections::BTreeMap;

use super::{Inputs, Simulation};
use crate::eval::walker::Walker;
use crate::history::recorder::Cause;

/// What steps are charged to. An index is into the rules in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Account {
    Rule(usize),
    Event(usize),
    /// The `factors` of this memory.
    Factors(usize),
    /// The `standing` and the `enter_if`s of this score, where they are read to find a bond's tier.
    Tiers(usize),
    /// What happens outside any rule or event: the game's own writes, and the bounds that a reload tightened.
    Calls,
    /// Characters going away, coming back, retiring and being removed.
    Presence,
    /// A definition of rules that were replaced, by an index that [`Profiler::rename`] was given.
    Replaced(usize),
}

impl From<Cause> for Account {
    fn from(cause: Cause) -> Self {
        match cause {
            Cause::Outside => Self::Calls,
            Cause::Rule(rule) => Self::Rule(rule),
            Cause::Event(event) => Self::Event(event),
        }
    }
}

/// The steps of each account that has any.
pub(crate) type Steps = BTreeMap<Account, u64>;

/// The steps of a tick, with those of the game's calls until the next one.
#[derive(Clone, Debug, Default)]
pub(crate) struct TickSteps {
    pub tick: u64,
    pub total: u64,
    pub steps: Steps,
}

#[derive(Clone, Debug)]
pub(crate) struct Profiler {
    /// How many ticks have begun.
    pub ticks: u64,
    /// All steps from before `latest`.
    earlier: Steps,
    /// Before the first tick, this holds the game's setting up, which is part of no tick.
    latest: TickSteps,
    /// The worst tick before `latest`.
    worst: Option<TickSteps>,
    /// The account that the chain in progress is spending on.
    current: Account,
    /// How many of that chain's steps have been charged.
    charged: u64,
}

impl Profiler {
    pub fn new() -> Self {
        let (earlier, latest) = Default::default();
        Self { ticks: 0, earlier, latest, worst: None, current: Account::Calls, charged: 0 }
    }

    pub fn begin_tick(&mut self, tick: u64) {
        let is_worst = self.is_latest_worst();
        let ended = std::mem::replace(&mut self.latest, TickSteps { tick, ..TickSteps::default() });
        add_all(&mut self.earlier, ended.steps.iter().map(|(&account, &steps)| (account, steps)));
        if is_worst {
            self.worst = Some(ended);
        }
        self.ticks += 1;
    }

    fn is_latest_worst(&self) -> bool {
        self.ticks > 0 && self.worst.as_ref().is_none_or(|worst| self.latest.total > worst.total)
    }

    /// The earliest of the ticks that took the most steps.
    pub fn worst_tick(&self) -> Option<&TickSteps> {
        if self.is_latest_worst() { Some(&self.latest) } else { self.worst.as_ref() }
    }

    pub fn all_steps(&self) -> Steps {
        let mut all = self.latest.steps.clone();
        add_all(&mut all, self.earlier.iter().map(|(&account, &steps)| (account, steps)));
        all
    }

    /// Moves the steps of each account to another, before a reload gives the indices another meaning.
    pub fn rename(&mut self, renamed: impl Fn(Account) -> Account) {
        let ticks = self.worst.iter_mut().chain([&mut self.latest]).map(|tick| &mut tick.steps);
        for steps in ticks.chain([&mut self.earlier]) {
            let old = std::mem::take(steps);
            add_all(steps, old.into_iter().map(|(account, steps)| (renamed(account), steps)));
        }
    }

    fn charge(&mut self, account: Account, steps: u64) {
        if steps > 0 {
            self.charged += steps;
            self.latest.total += steps;
            *self.latest.steps.entry(account).or_default() += steps;
        }
    }

    /// `spent` is what the chain has spent so far.
    #[cold]
    fn switch(&mut self, next: Account, spent: u64) {
        self.charge(self.current, spent - self.charged);
        self.current = next;
    }
}

fn add_all(sums: &mut Steps, more: impl Iterator<Item = (Account, u64)>) {
    more.for_each(|(account, steps)| *sums.entry(account).or_default() += steps);
}

impl Simulation<'_> {
    /// Charges the chain's steps from here on to `account`.
    #[inline]
    pub(super) fn charge_to(&mut self, account: Account) {
        if let Some(profiler) = &mut self.profiler {
            profiler.switch(account, self.budget.spent);
        }
    }

    /// Charges the last steps of a chain, whether it ended or was cut.
    #[inline]
    pub(super) fn charge_rest_of_chain(&mut self) {
        if let Some(profiler) = &mut self.profiler {
            profiler.switch(Account::Calls, self.budget.spent);
            profiler.charged = 0;
        }
    }

    /// As `evaluate`, with the steps charged to `account` and not to the pass that needs the result.
    #[inline]
    pub(super) fn evaluate_for<T>(
        &mut self,
        account: Account,
        evaluate: impl for<'w> FnOnce(&mut Walker<'w>, &'w Inputs) -> T,
    ) -> T {
        let before = self.budget.spent;
        let result = self.evaluate(evaluate);
        if let Some(profiler) = &mut self.profiler {
            profiler.charge(account, self.budget.spent - before);
        }
        result
    }
}
