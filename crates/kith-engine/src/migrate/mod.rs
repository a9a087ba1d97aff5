//! Fits a state to rules: for a new society, a reload and an opened save alike.

mod formerly;
mod holders;
mod options;
mod refit;
mod refit_tiers;
mod rename;
pub(crate) mod report;
mod symmetrise;
mod tracking;
mod trim;
mod unsymmetrise;

use std::collections::BTreeMap;

use self::refit::EarlierDisplaced;
use self::report::StateChange;
use crate::base::{hash_name, mix};
use crate::eval::budget::WorkBudget;
use crate::ir::{Slot, SlotKind};
use crate::program::Program;
use crate::program::stored_name::StoredName;
use crate::sim::Simulation;
use crate::sim::surplus::find_surplus;

/// One fitting of a state. It uses a simulation to raise events and to evaluate conditions, but runs no reaction.
struct Migration<'a> {
    program: &'a Program,
    sim: Simulation<'a>,
}

/// Matches the simulation's state to its rules by name, and says what that changed.
pub(crate) fn migrate(sim: Simulation<'_>) -> Vec<StateChange> {
    Migration { program: sim.program, sim }.run()
}

impl Migration<'_> {
    fn run(&mut self) -> Vec<StateChange> {
        let (program, mut report) = (self.program, Vec::new());
        self.sim.budget = WorkBudget::new(self.sim.state);
        self.sim.outbox.warned.clear();
        self.sim.outbox.rule_counts.resize(program.rules.len(), 0);
        self.sim.outbox.event_counts.resize(program.events.len(), 0);

        // Records are rewritten here behind the back of the links, so those are made anew at the end.
        self.sim.state.bonds.index_links(&[]);
        self.note_first_tier_digests();
        formerly::follow(self.sim.state, program, &mut report);
        let lifetimes = trim::digest(program);
        let untrimmed_any = self.sim.state.lifetimes != lifetimes && self.sim.state.untrim(|_, _| true);
        if self.sim.state.mutuals != program.mutuals {
            unsymmetrise::unsymmetrise(self.sim.state);
        }
        let vanished = rename::rename(self.sim.state, &program.defs, &mut report);
        formerly::drop_echoes(&mut report);
        let state = &mut *self.sim.state;
        state.cache.resize(state.characters.attributes.len(), program.shared);
        state.bonds.count_flags(&program.counted_flags);

        let mut earlier_displaced = EarlierDisplaced::new(std::mem::take(&mut state.displaced));
        self.track_firings(&mut report);
        self.track_exemptions();
        let ranges = ranges(program);
        let restored_any = self.refit_numbers(&mut earlier_displaced, self.sim.state.ranges != ranges, &mut report);
        if program.has_mutual() && (restored_any || untrimmed_any || self.sim.state.mutuals != program.mutuals) {
            self.symmetrise(&mut report);
        }
        if untrimmed_any {
            // This has every score's tiers refitted.
            self.sim.state.tier_digests.fill(0);
        }
        self.trim(&mut report);
        self.read_returned_memories();
        self.refit_tiers(&mut earlier_displaced, vanished, &mut report);
        earlier_displaced.put_back(self.sim.state);
        unsymmetrise::seal_formed(self.sim.state);
        options::forget_unwanted(self.sim.state);
        self.note_surplus(&mut report);
        self.note_cap(&mut report);

        let state = &mut *self.sim.state;
        state.tier_digests[..program.tiers.digests.len()].copy_from_slice(&program.tiers.digests);
        state.tier_digests[program.tiers.digests.len()..].fill(0);
        state.copy_count = state.characters.moods.iter().chain(&state.bonds.memories).map(Vec::len).sum();
        state.first_tier_digests.retain(|(_, digest)| !program.tiers.digests.contains(digest));
        (state.mutuals, state.ranges) = (program.mutuals, ranges);
        state.ageing.wake_all();
        state.lifetimes = lifetimes;
        state.adopt_indexes(program);
        state.cache.resize(state.characters.attributes.len(), program.shared);
        report
    }

    fn note_first_tier_digests(&mut self) {
        let state = &mut *self.sim.state;
        for (name, &digest) in
            state.names.of(SlotKind::Score).iter().zip(&state.tier_digests).filter(|(_, it)| **it != 0)
        {
            let name = hash_name(name);
            let has_room = state.first_tier_digests.len() < SlotKind::Score.most_parked();
            if has_room && state.first_tier_digests.iter().all(|&(known, _)| known != name) {
                state.first_tier_digests.push((name, digest));
            }
        }
    }

    fn note_surplus(&mut self, report: &mut Vec<StateChange>) {
        let mut counts: BTreeMap<Slot, usize> = BTreeMap::new();
        for (surplus, count) in find_surplus(self.sim.state, self.program) {
            *counts.entry(surplus.slot()).or_default() += count;
        }
        self.sim.state.surplus_due = !counts.is_empty();
        report.extend(counts.into_iter().filter_map(|(slot, count)| {
            let name = self.program.defs.info(slot)?.name.to_string();
            Some(StateChange::OverLimit { section: slot.kind.section(), name, count })
        }));
    }

    fn note_cap(&mut self, report: &mut Vec<StateChange>) {
        let bonds = &self.sim.state.bonds;
        let keep = self.program.defs.cap.map_or(usize::MAX, |cap| cap.keep);
        let has_many = |&&owner: &&u32| bonds.records[owner as usize].len() > keep.saturating_mul(bonds.layout.size);
        let surplus =
            |&owner: &u32| bonds.of(owner).filter(|bond| !bonds.is_exempt(owner, bond)).count().saturating_sub(keep);
        let bonds = self.sim.state.characters.present.iter().filter(has_many).map(surplus).sum();
        self.sim.state.cap_due = bonds > 0;
        if bonds > 0 {
            report.push(StateChange::OverCap { bonds });
        }
    }
}

/// A digest of all that decides which attributes' numbers are displaced. While it stays the same, none comes back.
fn ranges(program: &Program) -> u64 {
    let rules = &program.defs;
    let slots = [SlotKind::Attribute, SlotKind::BondAttribute, SlotKind::WorldAttribute].map(|kind| rules.slots(kind));
    (slots.into_iter().flatten().filter_map(|(slot, _)| Some((StoredName::text(rules, slot), rules.attribute(slot)?))))
        .flat_map(|(name, it)| [hash_name(&name), it.bounds.min.to_bits(), it.bounds.max.to_bits()])
        .fold(program.mutuals, mix)
}
