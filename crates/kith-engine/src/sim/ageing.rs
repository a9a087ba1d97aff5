//! Ends moods and memories that have run out, and follows those memories whose worth moves by itself.

use std::collections::BTreeSet;

use super::Simulation;
use super::profiler::Account;
use crate::base::{NOBODY, Owner, Row};
use crate::ir::{ModifierDef, SlotKind};
use crate::state::modifiers::{self, ModifierCopy};
use crate::state::reserve_tight;

/// The tick at which a new copy first needs attention.
pub(super) fn first_look(rule: &ModifierDef, copy: &ModifierCopy) -> u64 {
    let drifts = copy.partner != NOBODY && (rule.fades || !rule.factors.is_empty());
    if drifts { 0 } else { copy.ends(rule).unwrap_or(u64::MAX) }
}

/// What ageing did to the copies of one mood or memory.
struct Aged {
    partner: Row,
    kind: u16,
    lost_some: bool,
    has_ended: bool,
    /// Whether all that has happened to them is that they have faded a little more.
    has_only_faded: bool,
}

/// Drops the copies that have run out, and lists the kinds whose worth may have moved. Returns the next tick at which
/// a copy runs out, or has factors to be read.
fn age<'r>(
    list: &mut Vec<ModifierCopy>,
    rule: impl Fn(u16) -> Option<&'r ModifierDef>,
    now: u64,
    mut aged: impl FnMut(Aged),
) -> u64 {
    let is_over = |copy: &ModifierCopy| rule(copy.kind).is_some_and(|rule| copy.is_over(rule, now));
    let (mut next, mut any_over) = (u64::MAX, false);
    for copies in modifiers::by_kind(list) {
        let ModifierCopy { partner, kind, factor_product, .. } = copies[0];
        let Some(rule) = rule(kind) else { continue };
        let next_end = copies.iter().map(|copy| copy.ends(rule).unwrap_or(u64::MAX)).filter(|&end| end > now).min();
        let lost_some = copies.iter().any(is_over);
        let has_factors = partner != NOBODY && !rule.factors.is_empty();
        // A reload may have taken away the factors that gave the product.
        let has_moved = lost_some || has_factors || factor_product != 1.0;
        if has_moved || partner != NOBODY && rule.fades {
            aged(Aged { partner, kind, lost_some, has_ended: next_end.is_none(), has_only_faded: !has_moved });
        }
        any_over |= lost_some;
        next = next.min(next_end.map_or(u64::MAX, |end| if has_factors { 0 } else { end }));
    }
    if any_over {
        list.retain(|copy| !is_over(copy));
    }
    next
}

impl Simulation<'_> {
    pub(super) fn age_modifiers(&mut self) {
        let (rules, now, mut next) = (&self.program.defs, self.state.tick, u64::MAX);
        if !self.program.is_optimised {
            self.state.ageing.wake_all();
        }
        let (by_row, rows) = (&mut self.state.ageing.by_row, self.state.characters.status.len());
        reserve_tight(by_row, rows.saturating_sub(by_row.len()), rows.saturating_sub(by_row.len()));
        by_row.resize(rows, 0);
        for index in 0..self.state.characters.present.len() {
            next = next.min(self.age_if_due(self.state.characters.present[index]));
        }
        for kind in 0..self.state.names.of(SlotKind::Entity).len() as u16 {
            for index in 0..self.state.characters.entities(kind).len() {
                next = next.min(self.age_if_due(self.state.characters.entities(kind)[index]));
            }
        }
        // Those who are away are looked at only when something of theirs runs out.
        let due: BTreeSet<u64> =
            self.state.away_ageing.extract_if(..=(now, u64::MAX), |_| true).map(|it| it.1).collect();
        for spawn in due {
            if let Some(row) = self.state.characters.row(spawn).filter(|&row| self.state.characters.is_absent(row)) {
                self.age_row(row);
                self.state.schedule_ageing(rules, row);
            }
        }
        self.state.ageing.next = next.min(self.state.away_ageing.first().map_or(u64::MAX, |&(due, _)| due));
        self.finish_bonds();
    }

    /// Returns the next tick at which the row needs a look.
    #[inline(always)]
    fn age_if_due(&mut self, row: Row) -> u64 {
        if self.state.ageing.by_row[row as usize] <= self.state.tick {
            self.state.ageing.by_row[row as usize] = self.age_row(row);
        }
        self.state.ageing.by_row[row as usize]
    }

    #[inline(never)]
    fn age_row(&mut self, owner: Row) -> u64 {
        let (rules, now, mut next) = (&self.program.defs, self.state.tick, u64::MAX);
        if !self.state.characters.moods[owner as usize].is_empty() {
            let mut list = self.state.characters.moods.take(owner);
            self.state.copy_count -= list.len();
            let mood = |kind: u16| rules.moods.get(usize::from(kind)).map(|mood| &mood.def);
            next = age(&mut list, mood, now, |aged| {
                if aged.has_ended {
                    self.flag_changed(Owner::character(owner), SlotKind::Mood.at(aged.kind.into()), false);
                }
            });
            self.state.copy_count += list.len();
            self.state.characters.moods.put(owner, list);
        }
        if let Some(list) = self.state.bonds.memories.get_mut(owner as usize) {
            let (changes, fading) = (&mut self.scratch.bonds, &mut self.scratch.fading);
            let characters = &self.state.characters;
            self.state.copy_count -= list.len();
            let memory = |kind: u16| rules.memories.get(usize::from(kind)).map(|memory| &memory.def.modifier);
            next = next.min(age(list, memory, now, |Aged { partner, kind, lost_some, has_ended, has_only_faded }| {
                let rule = &rules.memories[usize::from(kind)].def;
                // A bond with the absent keeps the factors that it had, and catches up when they are back.
                let is_followed = !(characters.is_absent(owner) || characters.is_absent(partner));
                if is_followed && rule.modifier.fades && !has_ended {
                    fading.extend(rule.score.map(|score| (partner, score)));
                }
                if lost_some || is_followed && !has_only_faded {
                    let slot = SlotKind::Memory.at(kind.into());
                    changes.flags.extend(has_ended.then_some((Owner::bond(owner, partner), slot, false)));
                    changes.memory_changed(rules, Owner::bond(owner, partner), slot.index());
                }
            }));
            self.state.copy_count += list.len();
            if self.state.names.of(SlotKind::Memory).len() > rules.memories.len() && !characters.is_absent(owner) {
                let parked =
                    list.iter_mut().filter(|it| memory(it.kind).is_none() && !characters.is_absent(it.partner));
                parked.for_each(|copy| copy.factor_product = modifiers::UNREAD);
            }
            next = next.min(self.follow_fading(owner));
        }
        next
    }

    /// Reads the factors of each of a bond's memories anew.
    pub(super) fn read_all_factors(&mut self, owner: Row, partner: Row) {
        let Some(list) = self.state.bonds.memories.get(owner as usize) else { return };
        let mut copies = modifiers::toward(list, partner);
        while !copies.is_empty() {
            let memory = usize::from(self.state.bonds.memories[owner as usize][copies.start].kind);
            copies.start = modifiers::copies_of(&self.state.bonds.memories[owner as usize], partner, memory).end;
            self.read_factors(owner, partner, memory);
        }
    }

    /// Reads one memory's factors anew. A mutual memory's are read once, from the earlier character.
    pub fn read_factors(&mut self, owner: Row, partner: Row, memory: usize) {
        let Some(rule) = self.program.defs.memories.get(memory).map(|memory| &memory.def) else { return };
        let factors = &rule.modifier.factors;
        if rule.mutual && owner > partner || !factors.is_empty() && self.budget.is_spent(self.state) {
            return;
        }
        let mut factor_product = 1.0;
        if !factors.is_empty() && self.state.is_of_characters(Owner::bond(owner, partner)) {
            factor_product = self.evaluate_for(Account::Factors(memory), |walker, _| {
                walker.about(Owner::bond(owner, partner), |it| it.formula(factors))
            });
            factor_product = if factor_product.is_finite() { factor_product + 0.0 } else { 0.0 };
        }
        for Owner { first: owner, second: partner } in Owner::bond(owner, partner).directions(rule.mutual) {
            let list = self.state.bonds.memories_mut(owner);
            let copies = modifiers::copies_of(list, partner, memory);
            list[copies].iter_mut().for_each(|copy| copy.factor_product = factor_product);
        }
    }
}
