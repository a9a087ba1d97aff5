//! Ends moods and memories that have run out, and follows those memories whose worth moves by itself.

use super::Run;
use crate::eval::writes::Field;
use crate::rules::definitions::Modifier;
use crate::state::modifiers::{self, Instance};
use crate::state::{NOBODY, Row};

fn drifts(memory: &Modifier) -> bool {
    memory.fades || !memory.factors.is_empty()
}

/// The first tick at which a copy that began at `began` needs attention. A mood has `NOBODY` for its partner.
pub(super) fn next_look(rule: &Modifier, partner: Row, began: u64) -> u64 {
    if partner != NOBODY && drifts(rule) { 0 } else { rule.ticks.map_or(u64::MAX, |ticks| began.saturating_add(ticks)) }
}

/// What ageing did to the copies of one mood or memory.
struct Aged {
    partner: Row,
    kind: u16,
    has_ended: bool,
}

/// Drops the copies that have run out, lists the kinds whose worth may have moved, and returns the next tick to look.
fn age<'r>(
    list: &mut Vec<Instance>,
    rule: impl Fn(u16) -> Option<&'r Modifier>,
    now: u64,
    mut aged: impl FnMut(Aged),
) -> u64 {
    let is_over = |copy: &Instance| rule(copy.kind).and_then(|rule| copy.ends(rule)).is_some_and(|end| end <= now);
    let (mut next, mut any_over) = (u64::MAX, false);
    for copies in modifiers::by_kind(list) {
        let Instance { partner, kind, .. } = copies[0];
        let Some(rule) = rule(kind) else { continue };
        let oldest_left = copies.iter().filter(|copy| !is_over(copy)).map(|copy| copy.began).min();
        let lost_some = copies.iter().any(is_over);
        if lost_some || partner != NOBODY && drifts(rule) {
            aged(Aged { partner, kind, has_ended: oldest_left.is_none() });
        }
        any_over |= lost_some;
        next = next.min(oldest_left.map_or(u64::MAX, |began| next_look(rule, partner, began)));
    }
    if any_over {
        list.retain(|copy| !is_over(copy));
    }
    next
}

impl Run<'_> {
    pub(super) fn age_modifiers(&mut self) {
        let (rules, now, mut next) = (&self.program.defs, self.state.tick, u64::MAX);
        for index in 0..self.state.characters.living.len() {
            let owner = self.state.characters.living[index];
            if !self.state.characters.moods[owner as usize].is_empty() {
                let mut list = self.state.characters.moods.take(owner);
                self.state.instances -= list.len();
                let mood = |kind: u16| rules.moods.get(usize::from(kind)).map(|mood| &mood.def);
                next = next.min(age(&mut list, mood, now, |aged| {
                    if aged.has_ended {
                        self.mood_changed(owner, aged.kind.into(), false);
                    }
                }));
                self.state.instances += list.len();
                self.state.characters.moods.put(owner, list);
            }
            if let Some(list) = self.state.bonds.memories.get_mut(owner as usize) {
                let changes = &mut self.scratch.bonds;
                self.state.instances -= list.len();
                let memory = |kind: u16| rules.memories.get(usize::from(kind)).map(|memory| &memory.def.modifier);
                next = next.min(age(list, memory, now, |Aged { partner, kind, has_ended }| {
                    changes.marks.extend(has_ended.then_some((owner, partner, Field::Memory(kind), false)));
                    changes.remembered.push((owner, partner));
                    changes.unsettled.push((owner, partner, rules.memories[usize::from(kind)].def.score));
                }));
                self.state.instances += list.len();
            }
        }
        self.state.next_ageing = next;
        self.finish_bonds();
    }

    /// Reads the factors of a bond's memories anew. A mutual memory's are read once, from the earlier character.
    pub(super) fn read_sway(&mut self, owner: Row, partner: Row) {
        let rules = &self.program.defs;
        let Some(list) = self.state.bonds.memories.get(owner as usize) else { return };
        for at in modifiers::toward(list, partner) {
            let kind = self.state.bonds.memories[owner as usize][at].kind;
            let Some(memory) = rules.memories.get(usize::from(kind)).map(|memory| &memory.def) else { continue };
            if memory.modifier.factors.is_empty()
                || memory.mutual && owner > partner
                || self.budget.is_spent(self.state)
            {
                continue;
            }
            let sway =
                self.evaluate(|walker, _| walker.about(owner, partner, |it| it.formula(&memory.modifier.factors)));
            let sway = if sway.is_finite() { sway + 0.0 } else { 0.0 };
            self.state.bonds.memories[owner as usize][at].sway = sway;
            if memory.mutual {
                let reverse = self.state.bonds.memories_mut(partner);
                let copies = modifiers::copies_of(reverse, owner, kind.into());
                reverse[copies].iter_mut().for_each(|copy| copy.sway = sway);
            }
        }
    }
}
