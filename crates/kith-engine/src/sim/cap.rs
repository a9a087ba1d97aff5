//! The bond cap.

use super::Simulation;
use crate::base::{EventKind, Owner, Row};
use crate::eval::writes::rank;
use crate::state::record;

/// Enough for as many bonds as there can be characters.
const INDEX_BITS: u32 = 24;

/// A bond's rank and age as one number that compares without a branch, with room below for its place in its list.
#[inline]
pub(super) fn cap_order(rank: u64, formed: u64) -> u128 {
    u128::from(rank) << 64 | u128::from(formed << INDEX_BITS)
}

impl Simulation<'_> {
    /// Takes an owner down to the cap. Its bonds that this pass formed stand in `formed` from `first_formed` on.
    #[cfg_attr(small_build, optimize(speed))]
    pub(super) fn evict(&mut self, owner: Row, first_formed: usize) {
        let Some(cap) = self.program.defs.cap else { return };
        let (program, now, changes, bonds) =
            (self.program, self.state.tick, &mut self.scratch.bonds, &mut self.state.bonds);
        // Records sort as partners do.
        let rank = |(index, bond): (usize, &[u8])| {
            cap_order(rank(bonds.score(&program.defs, now, owner, bond, cap.score)), record::formed(bond))
                | index as u128
        };
        changes.ranks.clear();
        changes.ranks.extend(bonds.of(owner).enumerate().filter(|(_, bond)| !bonds.is_exempt(owner, bond)).map(rank));
        self.budget.spent += bonds.of(owner).len() as u64;
        if changes.ranks.len() <= cap.keep {
            return;
        }
        changes.ranks.select_nth_unstable(cap.keep);
        changes.offsets.clear();
        changes.offsets.extend(
            changes.ranks[cap.keep..].iter().map(|&rank| (rank % (1 << INDEX_BITS)) as usize * bonds.layout.size),
        );
        changes.offsets.sort_unstable();

        // Both lists ascend by partner, so one sweep strikes the losers from those newly formed.
        let (mut read, mut kept) = (first_formed, first_formed);
        for &offset in &changes.offsets {
            let partner = record::partner(bonds.at(owner, offset));
            while changes.formed.get(read).is_some_and(|formed| (formed.owner, formed.partner) < (owner, partner)) {
                changes.formed[kept] = changes.formed[read];
                (read, kept) = (read + 1, kept + 1);
            }
            let is_new =
                changes.formed.get(read).is_some_and(|formed| (formed.owner, formed.partner) == (owner, partner));
            read += usize::from(is_new);
            // A bond that never existed is listed only where there may be traces of it to remove.
            if !is_new || program.has_mutual() || self.outbox.is_journaling || !changes.flags.is_empty() {
                changes.evicted.push((owner, partner, is_new));
            }
        }
        changes.formed.drain(kept..read);
        self.state.copy_count -= bonds.delete(owner, &changes.offsets);
    }

    /// Drops the bonds that are forgotten, and evicts for the owners who had to wait until the whole pass had landed.
    /// Returns whether the pass has lost any bond since this was last called.
    pub(super) fn settle_evictions(&mut self) -> bool {
        let (changes, bonds) = (&mut self.scratch.bonds, &mut self.state.bonds);
        let any_forgotten = !changes.forgotten.is_empty();
        for Owner { first: owner, second: partner } in changes.forgotten.drain(..) {
            if let Ok(offset) = bonds.seek(owner, partner) {
                self.state.copy_count -= bonds.delete(owner, &[offset]);
                let is_new = changes.formed.binary_search_by_key(&(owner, partner), |it| (it.owner, it.partner));
                changes.evicted.push((owner, partner, is_new.is_ok()));
            }
        }
        if any_forgotten {
            changes.formed.retain(|formed| bonds.get(formed.owner, formed.partner).is_some());
        }
        let mut owners = std::mem::take(&mut changes.deferred);
        owners.sort_unstable();
        owners.dedup();
        for owner in owners.drain(..) {
            self.evict(owner, self.scratch.bonds.formed.partition_point(|formed| formed.owner < owner));
        }
        self.scratch.bonds.deferred = owners;
        let any_evicted = !self.scratch.bonds.evicted.is_empty();
        if any_evicted {
            self.finish_evictions();
        }
        any_evicted
    }

    /// The rank of the weakest of an owner's bonds, if they fill the cap. A new bond behind that can't stay.
    /// With anything mutual it must form all the same, to take its reverse along.
    #[cfg_attr(small_build, optimize(speed))]
    pub(super) fn bar_to_clear(&self, owner: Row) -> Option<u128> {
        let (program, bonds) = (self.program, &self.state.bonds);
        let cap = program.defs.cap.filter(|_| !program.has_mutual())?;
        let counted = bonds.of(owner).filter(|bond| !bonds.is_exempt(owner, bond));
        let (count, weakest) = counted.fold((0, 0u128), |(count, weakest), bond| {
            let rank = rank(bonds.score(&program.defs, self.state.tick, owner, bond, cap.score));
            (count + 1, weakest.max(cap_order(rank, record::formed(bond))))
        });
        (count >= cap.keep).then_some(weakest)
    }

    /// Takes the reverse of each evicted bond along where something is mutual, and tells the game.
    fn finish_evictions(&mut self) {
        self.scratch.evictions += 1;
        let (changes, bonds) = (&mut self.scratch.bonds, &mut self.state.bonds);
        if self.program.has_mutual() {
            for index in 0..changes.evicted.len() {
                let (partner, owner, _) = changes.evicted[index];
                if let Ok(offset) = bonds.seek(owner, partner) {
                    self.state.copy_count -= bonds.delete(owner, &[offset]);
                    let is_new = changes.formed.binary_search_by_key(&(owner, partner), |it| (it.owner, it.partner));
                    changes.evicted.push((owner, partner, is_new.is_ok()));
                }
            }
            changes.formed.retain(|formed| bonds.get(formed.owner, formed.partner).is_some());
        }
        let mut evicted = std::mem::take(&mut changes.evicted);
        for (owner, partner, _) in evicted.drain(..).filter(|&(_, _, is_new)| !is_new) {
            self.state.bonds.unlink(owner, partner);
            if !self.state.given.entries.is_empty() {
                self.state.given.forget(self.state.spawns(Owner::bond(owner, partner)), |_| false);
            }
            self.raise_named(EventKind::BondEvicted, self.outbox.no_name.clone(), Owner::bond(owner, partner));
        }
        self.scratch.bonds.evicted = evicted;
    }

    /// Applies the cap to everyone. A reload leaves this to the next tick, so that undoing it loses no bond.
    pub(super) fn enforce_cap(&mut self) {
        let Some(cap) = self.program.defs.cap else { return };
        for index in 0..self.state.characters.present.len() {
            let owner = self.state.characters.present[index];
            if self.state.bonds.records[owner as usize].len() > self.state.bonds.room(Some(cap)) {
                self.evict(owner, 0);
            }
        }
        self.finish_bonds();
    }
}
