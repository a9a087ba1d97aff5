//! Fits a state to rules: for a new society, a reload and an opened save alike.

use super::refit::OldShelf;
use super::{Run, trim, unsymmetrise};
use crate::StateChange;
use crate::eval::budget::Budget;
use crate::eval::dice::mix;
use crate::program::Program;
use crate::state::names::{Kind, hash_name};

impl Run<'_> {
    /// Matches the state to `self.program` by name. No reaction runs.
    pub fn adopt(&mut self) -> Vec<StateChange> {
        let (program, mut report) = (self.program, Vec::new());
        self.budget = Budget::new(self.state);
        self.outbox.warned.clear();
        self.outbox.rule_counts.resize(program.rules.len(), 0);

        self.note_first_ladders();
        let lifetimes = trim::digest(program);
        let untrimmed_any = self.state.lifetimes != lifetimes && trim::untrim(self.state);
        if self.state.mutuals != program.mutuals {
            unsymmetrise::unsymmetrise(self.state);
        }
        let vanished = super::rename::rename(self.state, &program.defs, &mut report);
        let state = &mut *self.state;
        state.cache.resize(state.characters.attributes.len(), program.shared);
        let counted = program.counted_tiers.iter().map(|&tier| (program.defs.tiers[tier].def.score, tier as u16));
        state.bonds.count_tiers(counted);

        let mut old_shelf = OldShelf::new(std::mem::take(&mut state.shelf));
        self.track_firings(&mut report);
        self.track_exemptions();
        let ranges = ranges(program);
        let restored_any = self.refit_numbers(&mut old_shelf, self.state.ranges != ranges, &mut report);
        if program.has_mutual() && (restored_any || untrimmed_any || self.state.mutuals != program.mutuals) {
            self.symmetrise(&mut report);
        }
        if untrimmed_any {
            // This has every score's tiers refitted.
            self.state.ladders.fill(0);
        }
        self.trim(&mut report);
        self.read_returned_memories();
        self.refit_tiers(&mut old_shelf, vanished, &mut report);
        old_shelf.put_back(self.state);
        unsymmetrise::seal_formed(self.state);
        self.note_cap(&mut report);

        let state = &mut *self.state;
        state.ladders[..program.ladders.digests.len()].copy_from_slice(&program.ladders.digests);
        state.ladders[program.ladders.digests.len()..].fill(0);
        state.instances = state.characters.moods.iter().chain(&state.bonds.memories).map(Vec::len).sum();
        state.first_ladders.retain(|(_, digest)| !program.ladders.digests.contains(digest));
        (state.mutuals, state.ranges, state.next_ageing) = (program.mutuals, ranges, 0);
        state.lifetimes = lifetimes;
        state.cache.resize(state.characters.attributes.len(), program.shared);
        report
    }

    fn note_first_ladders(&mut self) {
        let state = &mut *self.state;
        for (name, &digest) in state.names.of(Kind::Score).iter().zip(&state.ladders).filter(|(_, it)| **it != 0) {
            let name = hash_name(name);
            let has_room = state.first_ladders.len() < Kind::Score.most_parked();
            if has_room && state.first_ladders.iter().all(|&(known, _)| known != name) {
                state.first_ladders.push((name, digest));
            }
        }
    }

    fn note_cap(&mut self, report: &mut Vec<StateChange>) {
        let bonds = &self.state.bonds;
        let keep = self.program.defs.cap.map_or(usize::MAX, |cap| cap.keep);
        let has_many = |&&owner: &&u32| bonds.records[owner as usize].len() > keep.saturating_mul(bonds.layout.size);
        let surplus =
            |&owner: &u32| bonds.of(owner).filter(|bond| !bonds.is_exempt(owner, bond)).count().saturating_sub(keep);
        let bonds = self.state.characters.living.iter().filter(has_many).map(surplus).sum();
        self.state.cap_due = bonds > 0;
        if bonds > 0 {
            report.push(StateChange::OverCap { bonds });
        }
    }
}

/// A digest of all that decides which attributes go on the shelf. While it stays the same, none comes off.
fn ranges(program: &Program) -> u64 {
    let rules = &program.defs;
    (rules.character_attributes.iter().chain(&rules.bond_attributes).chain(&rules.world_attributes))
        .flat_map(|it| [hash_name(&it.info.name), it.def.bounds.min.to_bits(), it.def.bounds.max.to_bits()])
        .fold(program.mutuals, mix)
}
