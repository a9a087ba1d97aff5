//! Swapping rules under a living society.

use std::collections::BTreeMap;
use std::fmt;

use super::ruleset::Ruleset;
use super::society::Society;
use super::tools::event_counts;
use crate::load::{PackChange, RuleChange};
use crate::migrate::migrate;
use crate::migrate::report::StateChange;
use crate::sim::Simulation;
use crate::sim::told::told_attributes;

/// What a reload, or opening a save, changed. Its `Display` is one line for a log.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReloadReport {
    pub(crate) packs: Vec<PackChange>,
    pub(crate) rules: Vec<RuleChange>,
    pub(crate) state: Vec<StateChange>,
}

impl ReloadReport {
    /// How the pack and mods differ from those that a save was made under. A reload reports none, and neither does a
    /// save of version 1.
    pub fn pack_changes(&self) -> &[PackChange] {
        &self.packs
    }

    /// How the new rules differ from the old. A save doesn't hold its rules, so opening one reports none.
    pub fn rule_changes(&self) -> &[RuleChange] {
        &self.rules
    }

    /// What that did to the state.
    pub fn state_changes(&self) -> &[StateChange] {
        &self.state
    }

    /// Whether nothing changed.
    pub fn is_empty(&self) -> bool {
        self.packs.is_empty() && self.rules.is_empty() && self.state.is_empty()
    }
}

impl fmt::Display for ReloadReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<String> = (self.packs.iter().map(PackChange::to_string))
            .chain(self.rules.iter().map(RuleChange::to_string))
            .chain(self.state.iter().map(StateChange::to_string))
            .collect();
        if parts.is_empty() { f.write_str("nothing changed") } else { f.write_str(&parts.join("; ")) }
    }
}

impl Society {
    /// Swaps in other rules and keeps the state, which is matched to them by name, or by a name in `formerly`.
    ///
    /// New names get their defaults, and active moods their new values. State whose name has gone is parked until the
    /// name returns. Bonds move to the tiers that the new thresholds give, which raises events but runs no reaction.
    /// Swapping the old rules back in before the next tick undoes all of it. The society keeps its language.
    pub fn reload(&mut self, rules: Ruleset) -> ReloadReport {
        self.record(|namer| namer.reload(&rules));
        let rules = rules.in_language(self.rules.language().unwrap_or_default());
        let changes = rules.changes_from(&self.rules);
        self.profiling.iter_mut().for_each(|profiling| profiling.leave(&self.rules));
        let mut counts: BTreeMap<&str, u64> = self.rule_counts().collect();
        let counts = rules.written().rules.iter().map(|rule| counts.remove(&*rule.info.name).unwrap_or(0)).collect();
        let fired: BTreeMap<&str, u64> = event_counts(self).collect();
        let events = rules.written().events.iter();
        self.outbox.event_counts = events.map(|event| fired.get(&*event.info.name).copied().unwrap_or(0)).collect();
        (self.outbox.rule_counts, self.rules) = (counts, rules);
        let state = self.adopt_rules();
        self.send_calls();
        ReloadReport { packs: Vec::new(), rules: changes, state }
    }

    pub(super) fn adopt_rules(&mut self) -> Vec<StateChange> {
        self.symbols.learn(self.rules.program());
        self.outbox.told_attributes = told_attributes(self.rules.written(), &self.rules.1.translations.told_attributes);
        let changes = migrate(Simulation { profiler: None, ..self.simulation() });
        if let Some(recorder) = &mut self.history {
            recorder.adopt(&self.rules.0, &self.state);
        }
        changes
    }
}
