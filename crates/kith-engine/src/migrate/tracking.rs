//! What a state goes on doing for rules that have gone, so that it is right when they return.

use std::collections::{BTreeMap, BTreeSet};

use super::Migration;
use super::report::StateChange;
use crate::base::Row;
use crate::base::limits::{MAX_EVENTS, PARKED_PER_DEFINED};
use crate::ir::SlotKind;
use crate::state::modifiers;

impl Migration<'_> {
    /// Starts to stamp the firings that the rules ask about, and reports each event whose earlier firings were missed.
    pub(super) fn track_firings(&mut self, report: &mut Vec<StateChange>) {
        let stamps = &mut self.sim.state.stamps;
        let events = || self.program.defs.events.iter().zip(&self.program.events);
        if stamps.by_name.len() > PARKED_PER_DEFINED * MAX_EVENTS {
            let defined: BTreeSet<u64> = events().map(|(_, plan)| plan.plan.hash).collect();
            stamps.by_name.retain(|hash, _| defined.contains(hash));
        }
        // A save of version 1 doesn't list what is stamped, but its stamps show some of it.
        let mut in_use: BTreeMap<u64, [bool; 3]> = BTreeMap::new();
        if stamps.by_name.is_empty() {
            for ((first, second, event), _) in stamps.iter() {
                in_use.entry(event).or_default()[usize::from(first != 0) + usize::from(second != 0)] = true;
            }
        }
        stamps.by_event.clear();
        for (event, plan) in events() {
            let known = stamps.by_name.get(&plan.plan.hash).copied();
            let before = known.or(in_use.remove(&plan.plan.hash)).unwrap_or_default();
            let stamped = std::array::from_fn(|at| before[at] || plan.stamps[at]);
            if known.is_some_and(|known| known != stamped) {
                report.push(StateChange::HistoryStarted { event: event.info.name.to_string() });
            }
            stamps.by_name.insert(plan.plan.hash, stamped);
            stamps.by_event.push(stamped);
        }
        stamps.by_name.append(&mut in_use);
    }

    /// Lists the affixes that exempt a bond from the cap, and those that outlive. A parked one does as it last did.
    pub(super) fn track_exemptions(&mut self) {
        let state = &mut *self.sim.state;
        let names = state.names.of(SlotKind::Affix);
        let exempts = |&index: &usize| match self.program.defs.affixes.get(index) {
            Some(affix) => affix.def.exempt_from_cap,
            None => state.exempt_affixes.contains(&names[index]),
        };
        state.bonds.exempt = (0..names.len()).filter(exempts).collect();
        let outlives = |&index: &usize| match self.program.defs.affixes.get(index) {
            Some(affix) => affix.def.outlives,
            None => state.outliving_affixes.contains(&names[index]),
        };
        state.bonds.outliving = state.bonds.exempt.iter().copied().filter(outlives).collect();
        state.outliving_affixes = state.bonds.outliving.iter().map(|&index| names[index].clone()).collect();
        state.exempt_affixes = state.bonds.exempt.iter().map(|&index| names[index].clone()).collect();
        let is_one_way = |&index: &usize| self.program.defs.affixes.get(index).is_none_or(|affix| !affix.def.mutual);
        state.bonds.exempts_reverse = self.program.has_mutual() && state.bonds.exempt.iter().any(is_one_way);
    }

    /// Reads the factors of the memories that were parked through a tick and have returned.
    pub(super) fn read_returned_memories(&mut self) {
        let defined = self.program.defs.memories.len();
        let has_returned = |copy: &&modifiers::ModifierCopy| copy.is_unread() && usize::from(copy.kind) < defined;
        let lists = (0 as Row..).zip(&self.sim.state.bonds.memories);
        let mut returned: Vec<(Row, Row, u16)> = lists
            .flat_map(|(owner, list)| list.iter().filter(has_returned).map(move |it| (owner, it.partner, it.kind)))
            .collect();
        returned.dedup();
        for (owner, partner, memory) in returned {
            self.sim.read_factors(owner, partner, memory.into());
        }
    }
}
