//! Where a society's work goes.

mod describe;
mod report;

use std::collections::{BTreeMap, HashMap};

pub use report::{Cost, CostKind, PackCost, Profile, TickCost};

use self::describe::describe;
use super::loader::Loader;
use super::ruleset::Ruleset;
use super::society::Society;
use crate::base::diagnostic::{Diagnostic, Report};
use crate::check::note_quadratic;
use crate::ir::{Rule, Trigger, Visit};
use crate::load::Pack;
use crate::sim::profiler::{Account, Profiler};

/// A profile that is under way.
#[derive(Clone)]
pub(crate) struct Profiling {
    pub profiler: Profiler,
    /// What each `Account::Replaced` stands for, without steps.
    replaced: Vec<Cost>,
}

impl Profiling {
    /// Puts names to the steps that were spent under `rules`, which are about to be replaced.
    pub(super) fn leave(&mut self, rules: &Ruleset) {
        let described = describe(rules, &self.replaced, self.profiler.all_steps().into_keys());
        // Equal descriptions share an index, so that reloading again and again takes no more memory.
        let mut indices = HashMap::new();
        let mut replaced = Vec::new();
        let mut renamed = BTreeMap::new();
        for (account, cost) in described {
            let index = *indices.entry(cost.clone()).or_insert(replaced.len());
            if index == replaced.len() {
                replaced.push(cost);
            }
            renamed.insert(account, Account::Replaced(index));
        }
        self.profiler.rename(|account| renamed[&account]);
        self.replaced = replaced;
    }

    fn report(&self, rules: &Ruleset) -> Profile {
        let steps = self.profiler.all_steps();
        let described = describe(rules, &self.replaced, steps.keys().copied());
        let worst_tick = self.profiler.worst_tick().map(|worst| TickCost {
            tick: worst.tick,
            steps: worst.total,
            costs: report::by_definition(&worst.steps, &described),
        });
        Profile {
            ticks: self.profiler.ticks,
            steps: steps.values().sum(),
            costs: report::by_definition(&steps, &described),
            packs: report::by_pack(&steps, &described, rules.mods()),
            worst_tick,
        }
    }
}

impl Society {
    /// Starts to count the steps that each rule, event and mod takes. A profile that was under way is dropped.
    ///
    /// Profiling changes no result, goes on through reloads, and is not saved.
    ///
    /// ```
    /// use kith::{Character, Loader, Pack, Society};
    ///
    /// let mut society = Society::new(Loader::new(Pack::default()).load()?, 7);
    /// society.spawn(Character::new("Ada"))?;
    /// society.start_profile();
    /// (0..10).for_each(|_| society.tick());
    ///
    /// let profile = society.stop_profile().ok_or("none was started")?;
    /// assert_eq!(profile.costs.iter().map(|cost| cost.steps).sum::<u64>(), profile.steps);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start_profile(&mut self) {
        self.profiling = Some(Box::new(Profiling { profiler: Profiler::new(), replaced: Vec::new() }));
    }

    /// The profile so far, which goes on. `None` if none was started. It is worked out at each call.
    pub fn profile(&self) -> Option<Profile> {
        self.profiling.as_ref().map(|profiling| profiling.report(&self.rules))
    }

    /// Ends the profile and hands it over. `None` if none was started.
    pub fn stop_profile(&mut self) -> Option<Profile> {
        self.profiling.take().map(|profiling| profiling.report(&self.rules))
    }
}

/// A note for each definition whose work grows with the square of the population. `kith check` shows them after
/// [`Ruleset::warnings`].
pub fn cost_notes(rules: &Ruleset) -> Vec<Diagnostic> {
    let mut report = Report::new();
    note_quadratic(rules.0.merged(), rules.written(), &rules.program().defs, &mut report);
    report.finish(&rules.0.merged().sources).into_iter().collect()
}

/// Whether the setting `spread` is off, and turning it on would spread the rule or `while` of this name.
pub fn could_be_spread(rules: &Ruleset, name: &str) -> bool {
    let defs = rules.written();
    let runs_at_once = |rule: &Rule| match &rule.trigger {
        Trigger::Every(period, visit) => *period > 1 && !matches!(visit, Visit::World) && !rule.spread,
        Trigger::Event(_) | Trigger::Change(_) => false,
    };
    let opts_out = rules.0.merged().node_at(&["rules", name, "spread"]).is_some();
    !defs.spread && !opts_out && defs.rules.iter().any(|it| *it.info.name == *name && runs_at_once(&it.def))
}

/// The same loader, less one of its mods.
pub fn without_mod(loader: &Loader, left_out: &Pack) -> Loader {
    loader.with_only_mods(loader.mods().iter().filter(|&pack| pack != left_out).cloned().collect())
}
