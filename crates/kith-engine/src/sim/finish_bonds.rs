//! Ends a pass: applies the cap and the bounds, tells what became of bonds, and moves their tiers.

use super::Simulation;
use super::commit_bonds::{BondChanges, Formed};
use crate::base::{EventKind, Owner, Subject, sort_if_needed};
use crate::ir::Reaction;
use crate::state::record;

impl Simulation<'_> {
    #[inline]
    pub(super) fn finish_bonds(&mut self) {
        let BondChanges {
            formed, flags, to_retier, evicted, deferred, forgotten, given, with_changed_memories, ..
        } = &self.scratch.bonds;
        let counts = formed.len() + flags.len() + to_retier.len() + evicted.len() + deferred.len();
        if counts + forgotten.len() + given.len() + with_changed_memories.len() > 0 {
            self.report_bond_changes();
        }
    }

    #[cfg_attr(small_build, optimize(speed))]
    fn report_bond_changes(&mut self) {
        let mut any_evicted = self.settle_evictions();
        if !self.scratch.bonds.given.is_empty() {
            self.enforce_bounds();
            any_evicted |= self.settle_evictions();
        }
        if any_evicted {
            let (state, first_journaled, mut at) = (&*self.state, self.scratch.bonds.first_journaled, 0);
            self.outbox.journal.retain(|change| {
                at += 1;
                let Subject::Bond(a, b) = change.subject else { return true };
                let rows = state.characters.row(a.0).zip(state.characters.row(b.0));
                at <= first_journaled || rows.is_some_and(|(a, b)| state.bonds.get(a, b).is_some())
            });
        }
        let mut changes = std::mem::take(&mut self.scratch.bonds);
        sort_if_needed(&mut changes.flags, |&it| it);
        sort_if_needed(&mut changes.with_changed_memories, |&it| it);
        sort_if_needed(&mut changes.to_retier, |&it| it);
        changes.to_retier.dedup();
        changes.formed.drain(..).for_each(|formed| self.raise_formed(formed));
        for moves in changes.flags.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            match *moves {
                [(owner, ..), ..] if any_evicted && self.state.formed(owner).is_none() => {}
                [(owner, slot, has)] => self.flag_changed(owner, slot, has),
                // It was given, and a bound took it away again.
                _ => self.forget_given(moves[0].0, moves[0].1),
            }
        }
        changes.flags.clear();
        changes.with_changed_memories.dedup();
        changes.with_changed_memories.drain(..).for_each(|(owner, partner)| self.read_all_factors(owner, partner));
        changes.to_retier.drain(..).for_each(|(owner, partner, score)| self.retier(owner, partner, score));
        self.scratch.bonds = changes;
    }

    #[inline]
    fn raise_formed(&mut self, Formed { owner, partner, origin, is_mutual }: Formed) {
        self.state.bonds.link(owner, partner);
        self.queue_reaction(Reaction::Formed, Owner::bond(owner, partner));
        let is_new = |bond: &[u8]| record::formed(bond) == self.state.tick;
        if !(is_mutual && owner > partner && self.state.bonds.get(partner, owner).is_some_and(is_new)) {
            let origin = self.program.defs.origins.get(usize::from(origin)).filter(|origin| !origin.info.hidden);
            let name = origin.map_or(&self.outbox.no_name, |origin| &origin.info.name).clone();
            self.raise_named(EventKind::BondFormed, name, Owner::bond(owner, partner));
        }
    }
}
