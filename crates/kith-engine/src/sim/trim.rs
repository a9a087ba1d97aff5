//! Takes out the copies of moods and memories that new rules don't allow: those that have run out, and the oldest of a
//! stack that is too high. They are set aside until the next tick, so that undoing the reload brings them back.

use std::collections::BTreeMap;

use super::Run;
use crate::StateChange;
use crate::eval::dice::mix;
use crate::program::Program;
use crate::rules::definitions::{Definitions, Info, Modifier};
use crate::state::modifiers::{self, Instance};
use crate::state::names::{Kind, hash_name};
use crate::state::shelf::{Displaced, Shelved};
use crate::state::{NOBODY, Row, State, record};

/// A digest of all that decides which copies are set aside. While it stays the same, none comes back.
pub(super) fn digest(program: &Program) -> u64 {
    let moods = program.defs.moods.iter().map(|it| (&it.info, &it.def));
    (moods.chain(program.defs.memories.iter().map(|it| (&it.info, &it.def.modifier))))
        .flat_map(|(info, rule)| [hash_name(&info.name), rule.ticks.unwrap_or(0), rule.stacks as u64])
        .fold(program.mutuals, mix)
}

/// The definition of a mood, which has `NOBODY` for its partner, or of a memory. `None` if it is parked.
fn definition(rules: &Definitions, partner: Row, index: usize) -> Option<(Kind, &Info, &Modifier)> {
    if partner == NOBODY {
        rules.moods.get(index).map(|it| (Kind::Mood, &it.info, &it.def))
    } else {
        rules.memories.get(index).map(|it| (Kind::Memory, &it.info, &it.def.modifier))
    }
}

/// Puts back the copies that were set aside, where `wanted` accepts them and the game has changed none of their kind
/// since. Returns whether any came back.
fn put_back(state: &mut State, wanted: impl Fn(Row, usize, &[Instance]) -> bool) -> bool {
    let mut any_back = false;
    for item in std::mem::take(&mut state.trimmed) {
        let (Some((owner, partner)), Some(index), Displaced::Copies { was, moved_to }) =
            (item.rows(state), state.names.index(item.kind, &item.name), &item.what)
        else {
            continue;
        };
        state.edit_copies(owner, partner, |list| {
            let own = modifiers::copies_of(list, partner, index);
            if wanted(partner, index, was) && list[own.clone()].iter().map(Instance::shelved).eq(moved_to.to_vec()) {
                list.splice(own, was.iter().map(|&copy| Instance { partner, kind: index as u16, ..copy }));
                any_back = true;
            }
        });
    }
    any_back
}

/// Takes back the last trimming, and returns whether any copy came back. The state must still have its old names.
pub(super) fn untrim(state: &mut State) -> bool {
    put_back(state, |_, _, _| true)
}

impl Run<'_> {
    /// Hands the moods and memories that a reload ended to ageing, which tells the game and runs the reactions.
    pub(super) fn end_trimmed(&mut self) {
        let (rules, reloaded_at) = (&self.program.defs, self.state.tick.saturating_sub(1));
        put_back(self.state, |partner, index, copies| {
            definition(rules, partner, index)
                .is_some_and(|(.., rule)| copies.iter().all(|copy| copy.is_over(rule, reloaded_at)))
        });
    }

    pub(super) fn trim(&mut self, report: &mut Vec<StateChange>) {
        let (rules, state) = (&self.program.defs, &mut *self.state);
        let mut counts: BTreeMap<(Kind, &str), usize> = BTreeMap::new();
        for turn in 0..state.characters.living.len() {
            let owner = state.characters.living[turn];
            let memories = state.bonds.memories.get(owner as usize).map_or(&[][..], Vec::as_slice);
            let stacks =
                modifiers::by_kind(&state.characters.moods[owner as usize]).chain(modifiers::by_kind(memories));
            let too_many = stacks.filter_map(|copies| {
                let (kind, info, rule) = definition(rules, copies[0].partner, copies[0].kind.into())?;
                let is_over = |copy: &&Instance| copy.is_over(rule, state.tick);
                let surplus = copies.iter().take_while(is_over).count().max(copies.len().saturating_sub(rule.stacks));
                (surplus > 0).then(|| (kind, info, copies.to_vec(), surplus))
            });
            for (kind, info, copies, surplus) in too_many.collect::<Vec<_>>() {
                let Instance { partner, kind: index, .. } = copies[0];
                state.edit_copies(owner, partner, |list| {
                    let first = modifiers::copies_of(list, partner, index.into()).start;
                    list.drain(first..first + surplus);
                });
                let shelved = |copies: &[Instance]| copies.iter().map(Instance::shelved).collect();
                let bond = (partner != NOBODY).then(|| state.bonds.get(owner, partner)).flatten();
                state.trimmed.push(Shelved {
                    owner: state.characters.spawn[owner as usize],
                    partner: state.characters.spawn.get(partner as usize).copied().unwrap_or(0),
                    formed: bond.map_or(0, record::formed),
                    kind,
                    name: info.name.clone(),
                    what: Displaced::Copies { was: shelved(&copies), moved_to: shelved(&copies[surplus..]) },
                });
                if kind == Kind::Memory {
                    // This has the score's tiers refitted.
                    state.ladders[rules.memories[usize::from(index)].def.score] = 0;
                }
                *counts.entry((kind, &info.name)).or_default() += surplus;
            }
        }
        report.extend(counts.into_iter().map(|((kind, name), count)| StateChange::CopiesDropped {
            section: kind.section(),
            name: name.to_owned(),
            count,
        }));
    }
}
