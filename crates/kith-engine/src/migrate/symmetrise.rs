//! Makes both directions of a bond agree on what a reload has made mutual.

use std::sync::Arc;

use super::Migration;
use super::refit::At;
use super::report::StateChange;
use crate::base::{Owner, Row};
use crate::ir::{Slot, SlotKind, Type};
use crate::state::displaced::Displacement;
use crate::state::modifiers::ModifierCopy;
use crate::state::record;

impl Migration<'_> {
    /// Of two numbers the one further from the default wins. An affix or memory on either side goes to both.
    pub(super) fn symmetrise(&mut self, report: &mut Vec<StateChange>) {
        let bonds = self.sim.state.bonds.all().map(|(owner, bond)| (owner, record::partner(bond)));
        let mut pairs: Vec<(Row, Row)> = bonds.map(|(a, b)| (a.min(b), a.max(b))).collect();
        pairs.sort_unstable();
        pairs.dedup();
        let bonds = pairs.into_iter().filter(|&(a, b)| self.agree(a, b)).count();
        if bonds > 0 {
            report.push(StateChange::MadeMutual { bonds });
        }
    }

    /// Returns whether anything differed.
    fn agree(&mut self, a: Row, b: Row) -> bool {
        let (rules, layout) = (&self.program.defs, self.sim.state.bonds.layout);
        let [ab, ba] = [(a, b), (b, a)]
            .map(|(x, y)| self.sim.state.bonds.get(x, y).unwrap_or(&self.sim.state.bonds.blank).to_vec());
        let (blank, mut differed) = (self.sim.state.bonds.blank.clone(), false);
        // The side that gives way, and the record that it takes after.
        let loser = |first_wins: bool| if first_wins { (b, a, &ba, &ab) } else { (a, b, &ab, &ba) };
        let is_first_further =
            |read: &dyn Fn(&[u8]) -> f64| (read(&ab) - read(&blank)).abs() >= (read(&ba) - read(&blank)).abs();

        for index in (0..rules.scores.len()).filter(|&index| rules.scores[index].def.mutual) {
            let (owner, partner, own, winner) = loser(is_first_further(&|bond| layout.score(bond, index)));
            let (was, moved_to) = (layout.score(own, index), layout.score(winner, index));
            if was != moved_to || layout.tier(own, index) != layout.tier(winner, index) {
                // This has the tiers refitted, which makes them agree.
                self.sim.state.tier_digests[index] = 0;
            }
            if was != moved_to {
                let offset = self.ensure(owner, partner);
                layout.set_score(self.sim.state.bonds.at_mut(owner, offset), index, moved_to);
                self.set_aside(owner, partner, SlotKind::Score.at(index), Displacement::Number { was, moved_to });
                differed = true;
            }
        }
        for (index, attribute) in rules.bond_attributes.iter().enumerate().filter(|(_, it)| it.def.mutual) {
            let read = |bond: &[u8]| layout.attribute(bond, index);
            // Options have no distance: any beats `none`, which beats the default.
            let claim = |bond: &[u8]| (read(bond) != read(&blank), read(bond) != 0.0);
            let is_number = attribute.def.ty == Type::Number;
            let (owner, partner, own, winner) =
                loser(if is_number { is_first_further(&read) } else { claim(&ab) >= claim(&ba) });
            let (was, moved_to) = (read(own), read(winner) + 0.0);
            if was != moved_to {
                let offset = self.ensure(owner, partner);
                layout.set_attribute(self.sim.state.bonds.at_mut(owner, offset), index, moved_to);
                self.set_aside(
                    owner,
                    partner,
                    SlotKind::BondAttribute.at(index),
                    Displacement::Number { was, moved_to },
                );
                differed = true;
            }
        }
        for index in (0..rules.affixes.len()).filter(|&index| rules.affixes[index].def.mutual) {
            if layout.affix(&ab, index) != layout.affix(&ba, index) {
                let (owner, partner, ..) = loser(layout.affix(&ab, index));
                let offset = self.ensure(owner, partner);
                self.sim.state.bonds.set_affix(owner, offset, index, true);
                self.set_aside(
                    owner,
                    partner,
                    SlotKind::Affix.at(index),
                    Displacement::Number { was: 0.0, moved_to: 1.0 },
                );
                differed = true;
            }
        }
        for index in (0..rules.memories.len()).filter(|&index| rules.memories[index].def.mutual) {
            differed |= self.agree_on_memory(a, b, index);
        }
        differed
    }

    fn agree_on_memory(&mut self, a: Row, b: Row, memory: usize) -> bool {
        let bond = Owner::bond(a, b);
        let [from_a, from_b] = [bond, bond.reversed()].map(|owner| -> Box<[ModifierCopy]> {
            self.sim.state.copies(owner, memory).iter().map(ModifierCopy::detached).collect()
        });
        if from_a == from_b {
            return false;
        }
        let (owner, partner, was, moved_to) =
            if from_a.len() >= from_b.len() { (b, a, from_b, from_a) } else { (a, b, from_a, from_b) };
        self.ensure(owner, partner);
        self.sim.state.set_copies(Owner::bond(owner, partner), memory, &moved_to);
        self.set_aside(owner, partner, SlotKind::Memory.at(memory), Displacement::Copies { was, moved_to });
        if let Some(score) = self.program.defs.memories[memory].def.score {
            self.sim.state.tier_digests[score] = 0;
        }
        true
    }

    fn set_aside(&mut self, owner: Row, partner: Row, slot: Slot, what: Displacement) {
        let name = self.sim.state.names.of(slot.kind)[slot.index()].clone();
        At { owner: Owner::bond(owner, partner), kind: slot.kind, name: &name }.set_aside(self.sim.state, what);
    }

    /// The offset of a bond, which is formed without a reaction if there is none.
    fn ensure(&mut self, owner: Row, partner: Row) -> usize {
        self.sim.state.bonds.seek(owner, partner).unwrap_or_else(|offset| {
            self.sim.state.bonds.insert(owner, partner, offset, self.sim.state.tick);
            self.sim.state.bonds.link(owner, partner);
            At { owner: Owner::bond(owner, partner), kind: SlotKind::Origin, name: &Arc::default() }
                .set_aside(self.sim.state, Displacement::Absence { digest: 0 });
            offset
        })
    }
}
