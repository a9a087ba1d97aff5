//! Makes both directions of a bond agree on what a reload has made mutual.

use super::Run;
use super::refit::At;
use crate::StateChange;
use crate::rules::definitions::Info;
use crate::state::modifiers::{self, Instance};
use crate::state::names::Kind;
use crate::state::shelf::Displaced;
use crate::state::{Row, record};

impl Run<'_> {
    /// Of two numbers the one further from the default wins. An affix or memory on either side goes to both.
    pub(super) fn symmetrise(&mut self, report: &mut Vec<StateChange>) {
        let bonds = &self.state.bonds;
        let mut pairs: Vec<(Row, Row)> = (self.state.characters.living.iter())
            .flat_map(|&a| bonds.of(a).map(record::partner).map(move |b| (a.min(b), a.max(b))))
            .collect();
        pairs.sort_unstable();
        pairs.dedup();
        let bonds = pairs.into_iter().filter(|&(a, b)| self.agree(a, b)).count();
        if bonds > 0 {
            report.push(StateChange::MadeMutual { bonds });
        }
    }

    /// Returns whether anything differed.
    fn agree(&mut self, a: Row, b: Row) -> bool {
        let (rules, layout) = (&self.program.defs, self.state.bonds.layout);
        let [ab, ba] =
            [(a, b), (b, a)].map(|(x, y)| self.state.bonds.get(x, y).unwrap_or(&self.state.bonds.blank).to_vec());
        let (blank, mut differed) = (self.state.bonds.blank.clone(), false);
        // The side that gives way, and the record that it takes after.
        let loser = |first_wins: bool| if first_wins { (b, a, &ba, &ab) } else { (a, b, &ab, &ba) };
        let is_first_further =
            |read: &dyn Fn(&[u8]) -> f64| (read(&ab) - read(&blank)).abs() >= (read(&ba) - read(&blank)).abs();

        for (index, score) in rules.scores.iter().enumerate().filter(|(_, score)| score.def.mutual) {
            let (owner, partner, own, winner) = loser(is_first_further(&|bond| layout.score(bond, index)));
            let (was, moved_to) = (layout.score(own, index), layout.score(winner, index));
            if was != moved_to || layout.tier(own, index) != layout.tier(winner, index) {
                // This has the tiers refitted, which makes them agree.
                self.state.ladders[index] = 0;
            }
            if was != moved_to {
                let offset = self.ensure(owner, partner);
                layout.set_score(self.state.bonds.at_mut(owner, offset), index, moved_to);
                At { owner, partner, kind: Kind::Score, info: &score.info }
                    .shelve(self.state, Displaced::Number { was, moved_to });
                differed = true;
            }
        }
        for (index, attribute) in rules.bond_attributes.iter().enumerate().filter(|(_, it)| it.def.mutual) {
            let (owner, partner, own, winner) = loser(is_first_further(&|bond| layout.attribute(bond, index)));
            let (was, moved_to) = (layout.attribute(own, index), layout.attribute(winner, index));
            if was != moved_to {
                let offset = self.ensure(owner, partner);
                layout.set_attribute(self.state.bonds.at_mut(owner, offset), index, moved_to);
                let at = At { owner, partner, kind: Kind::BondAttribute, info: &attribute.info };
                at.shelve(self.state, Displaced::Number { was, moved_to });
                differed = true;
            }
        }
        for index in (0..rules.affixes.len()).filter(|&index| rules.affixes[index].def.mutual) {
            if layout.affix(&ab, index) != layout.affix(&ba, index) {
                let (owner, partner, ..) = loser(layout.affix(&ab, index));
                let offset = self.ensure(owner, partner);
                layout.set_affix(self.state.bonds.at_mut(owner, offset), index, true);
                At { owner, partner, kind: Kind::Affix, info: &rules.affixes[index].info }
                    .shelve(self.state, Displaced::Number { was: 0.0, moved_to: 1.0 });
                differed = true;
            }
        }
        for index in (0..rules.memories.len()).filter(|&index| rules.memories[index].def.mutual) {
            differed |= self.agree_on_memory(a, b, index);
        }
        differed
    }

    fn agree_on_memory(&mut self, a: Row, b: Row, memory: usize) -> bool {
        // Each side's copies, as the other side would hold them.
        let [from_a, from_b] = [(a, b), (b, a)].map(|(owner, partner)| -> Vec<Instance> {
            let list = self.state.bonds.memories_of(owner, partner);
            list[modifiers::copies_of(list, partner, memory)]
                .iter()
                .map(|&copy| Instance { partner: owner, ..copy })
                .collect()
        });
        if from_a.iter().map(|&copy| Instance { partner: b, ..copy }).eq(from_b.iter().copied()) {
            return false;
        }
        let (owner, partner, copies) = if from_a.len() >= from_b.len() { (b, a, from_a) } else { (a, b, from_b) };
        self.ensure(owner, partner);
        let list = self.state.bonds.memories_mut(owner);
        let own = modifiers::copies_of(list, partner, memory);
        let moved_to = copies.iter().map(Instance::shelved).collect();
        let was = list.splice(own, copies).map(|copy| copy.shelved()).collect();
        let rule = &self.program.defs.memories[memory];
        At { owner, partner, kind: Kind::Memory, info: &rule.info }
            .shelve(self.state, Displaced::Copies { was, moved_to });
        self.state.ladders[rule.def.score] = 0;
        true
    }

    /// The offset of a bond, which is formed without a reaction if there is none.
    fn ensure(&mut self, owner: Row, partner: Row) -> usize {
        self.state.bonds.seek(owner, partner).unwrap_or_else(|offset| {
            self.state.bonds.insert(owner, partner, offset, self.state.tick);
            self.state.bonds.link(owner, partner);
            At { owner, partner, kind: Kind::Origin, info: &Info::default() }
                .shelve(self.state, Displaced::Absence { digest: 0 });
            offset
        })
    }
}
