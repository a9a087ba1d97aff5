//! Takes out the copies of moods and memories that new rules don't allow: those that have run out, and the oldest of a
//! stack that is too high. They are set aside until the next tick, so that undoing the reload brings them back.

use std::collections::BTreeMap;

use super::Migration;
use super::report::StateChange;
use crate::base::{Row, hash_name, mix};
use crate::ir::{Slot, SlotKind};
use crate::program::Program;
use crate::state::displaced::{DisplacedValue, Displacement};
use crate::state::modifiers::{self, ModifierCopy};

/// A digest of all that decides which copies are set aside. While it stays the same, none comes back.
pub(super) fn digest(program: &Program) -> u64 {
    let moods = program.defs.moods.iter().map(|it| (&it.info, &it.def));
    (moods.chain(program.defs.memories.iter().map(|it| (&it.info, &it.def.modifier))))
        .flat_map(|(info, rule)| [hash_name(&info.name), rule.ticks.unwrap_or(0), rule.stacks as u64])
        .fold(program.mutuals, mix)
}

impl Migration<'_> {
    pub(super) fn trim(&mut self, report: &mut Vec<StateChange>) {
        let (rules, state) = (&self.program.defs, &mut *self.sim.state);
        let mut counts: BTreeMap<Slot, usize> = BTreeMap::new();
        for row in 0..state.characters.spawn.len() as Row {
            let memories = state.bonds.memories.get(row as usize).map_or(&[][..], Vec::as_slice);
            let stacks = modifiers::by_kind(&state.characters.moods[row as usize]).chain(modifiers::by_kind(memories));
            let too_many = stacks.filter_map(|copies| {
                let slot = copies[0].slot();
                let (info, rule) = rules.info(slot).zip(rules.modifier(slot))?;
                let is_live = |copy: &&ModifierCopy| !copy.is_over(rule, state.tick);
                let live = copies.iter().filter(is_live);
                let kept = live.clone().skip(live.count().saturating_sub(rule.stacks));
                (kept.clone().count() < copies.len()).then(|| {
                    let was: Box<[ModifierCopy]> = copies.iter().map(ModifierCopy::detached).collect();
                    let kept: Box<[ModifierCopy]> = kept.map(ModifierCopy::detached).collect();
                    (copies[0].owner(row), slot, info, was, kept)
                })
            });
            for (owner, slot, info, was, kept) in too_many.collect::<Vec<_>>() {
                let surplus = was.len() - kept.len();
                state.set_copies(owner, slot.index(), &kept);
                let what = Displacement::Copies { was, moved_to: kept };
                state.trimmed.push(DisplacedValue::new(state, owner, slot.kind, &info.name, what));
                if let Some(memory) = slot.index_if(SlotKind::Memory) {
                    // This has the score's tiers refitted.
                    rules.memories[memory].def.score.into_iter().for_each(|score| state.tier_digests[score] = 0);
                }
                *counts.entry(slot).or_default() += surplus;
            }
        }
        report.extend(counts.into_iter().filter_map(|(slot, count)| {
            Some(StateChange::CopiesDropped {
                section: slot.kind.section(),
                name: rules.info(slot)?.name.to_string(),
                count,
            })
        }));
    }
}
