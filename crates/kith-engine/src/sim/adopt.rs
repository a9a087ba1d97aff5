//! Fits a state to rules: for a new society, a reload and an opened save alike.

use super::Run;
use super::refit::OldShelf;
use crate::StateChange;
use crate::eval::budget::Budget;

impl Run<'_> {
    /// Matches the state to `self.program` by name. No reaction runs.
    pub fn adopt(&mut self) -> Vec<StateChange> {
        let (program, mut report) = (self.program, Vec::new());
        self.budget = Budget::new(self.state);
        self.outbox.warned.clear();
        self.outbox.rule_counts.resize(program.rules.len(), 0);

        let vanished = super::rename::rename(self.state, &program.defs, &mut report);
        let state = &mut *self.state;
        state.cache.resize(state.characters.attributes.len(), program.shared);
        let counted = program.counted_tiers.iter().map(|&tier| (program.defs.tiers[tier].def.score, tier as u16));
        state.bonds.count_tiers(counted);

        let mut old_shelf = OldShelf::new(std::mem::take(&mut state.shelf));
        let restored_any = self.refit_numbers(&mut old_shelf, &mut report);
        if program.has_mutual() && (restored_any || self.state.mutuals != program.mutuals) {
            self.symmetrise(&mut report);
        }
        self.refit_tiers(&mut old_shelf, vanished, &mut report);
        old_shelf.put_back(self.state);
        self.note_cap(&mut report);

        let state = &mut *self.state;
        state.ladders[..program.ladders.digests.len()].copy_from_slice(&program.ladders.digests);
        state.ladders[program.ladders.digests.len()..].fill(0);
        state.instances = state.characters.moods.iter().chain(&state.bonds.memories).map(Vec::len).sum();
        (state.mutuals, state.next_ageing) = (program.mutuals, 0);
        state.cache.resize(state.characters.attributes.len(), program.shared);
        report
    }

    fn note_cap(&mut self, report: &mut Vec<StateChange>) {
        let (bonds, exempt) = (&self.state.bonds, &self.program.exempt_affixes);
        let keep = self.program.defs.cap.map_or(usize::MAX, |cap| cap.keep);
        let counts = |bond: &&[u8]| !exempt.iter().any(|&affix| bonds.layout.affix(bond, affix));
        let has_many = |&&owner: &&u32| bonds.records[owner as usize].len() > keep.saturating_mul(bonds.layout.size);
        let surplus = |&owner: &u32| bonds.of(owner).filter(counts).count().saturating_sub(keep);
        let bonds = self.state.characters.living.iter().filter(has_many).map(surplus).sum();
        self.state.cap_due = bonds > 0;
        if bonds > 0 {
            report.push(StateChange::OverCap { bonds });
        }
    }
}
