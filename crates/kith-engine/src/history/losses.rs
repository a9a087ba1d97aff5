//! Keeps the history of what no write names: what `at_most`, `keep`, `Forget` and retiring take away, and the fates
//! that land when a chain ends.

use std::collections::{BTreeMap, BTreeSet};

use super::ledger;
use super::record::{ChangeSource, RecordedChange};
use super::recorder::HistoryRecorder;
use super::stored::{EXISTENCE, PRESENCE, Stored, stored_number};
use super::trace::Trace;
use super::tracer::Tracer;
use crate::base::limits::HISTORY_TARGETS;
use crate::base::{Owner, Presence, Row, Subject};
use crate::eval::walker::{Pool, Walker};
use crate::ir::{Slot, SlotKind};
use crate::program::compiled::CompiledRules;
use crate::state::{State, modifiers};

/// What is about to be taken or has just been, until the ledger hears of it.
#[derive(Clone, Debug, Default)]
pub(super) struct Losses {
    /// How many copies a limit took from each member in this pass, and the tag whose `keep` it was, if not `at_most`.
    pub crowded_out: BTreeMap<(Owner, Slot), (usize, Option<usize>)>,
    at_risk: Vec<AtRisk>,
    /// The first effect in this chain to ask for each presence of a character.
    pub fates: BTreeMap<(Subject, &'static str), RecordedChange>,
}

/// A bond or a character, as it was just before a `Forget` or a retirement.
#[derive(Clone, Debug)]
struct AtRisk {
    subject: Subject,
    formed: u64,
    held: Vec<(Slot, Stored)>,
    /// All but the `before` and `after` of each loss.
    change: RecordedChange,
}

impl HistoryRecorder {
    /// Notes that an affix's `at_most`, or this tag's `keep`, has taken one flag or copy.
    pub fn crowded_out(&mut self, state: &State, owner: Owner, slot: Slot, tag: Option<usize>) {
        if self.whose.covers(state.subject(owner)) {
            let lost = self.losses.crowded_out.entry((owner, slot)).or_insert((0, tag));
            *lost = (lost.0 + 1, tag);
        }
    }

    /// Notes what a character and its bonds hold, just before it retires.
    pub fn before_retiring(&mut self, state: &State, row: Row) {
        let (rules, mut pool, id) = (self.rules.clone(), Pool::default(), state.id(row));
        let mut walker = Walker::new(rules.program(), state, &mut pool, self.budget);
        let mut change = RecordedChange::new(state.tick, ChangeSource::Retirement(id));
        if let Some(fate) = self.losses.fates.get(&(id.into(), Presence::Retired.as_str())) {
            change.chain = fate.sources();
        }
        for owner in state.bonds_around(row).into_iter().chain([Owner::character(row)]) {
            self.put_at_risk(&mut walker, owner, &change);
        }
    }

    /// Notes all that a bond or a character could lose by this change.
    pub(super) fn put_at_risk(&mut self, walker: &mut Walker<'_>, owner: Owner, change: &RecordedChange) {
        let (state, defs) = (walker.state, self.rules.written());
        let subject = state.subject(owner);
        let Some(formed) = state.formed(owner).filter(|_| self.whose.covers(subject)) else { return };
        if self.losses.at_risk.len() >= HISTORY_TARGETS {
            self.ledger.has_forgotten = true;
            return;
        }
        let kinds = [SlotKind::Score, SlotKind::BondAttribute, SlotKind::Affix].into_iter().filter(|_| owner.is_bond());
        let fields = kinds.flat_map(|kind| defs.slots(kind)).map(|(slot, _)| slot);
        let copies = modifiers::by_kind(state.all_copies(owner)).map(|copies| copies[0].slot());
        let slots = fields
            .chain(copies.filter(|&slot| defs.modifier(slot).is_some()))
            .chain(owner.is_bond().then_some(EXISTENCE));
        let held = slots.map(|slot| (slot, Stored::read(walker, owner, slot)));
        let held = held.filter(|(slot, stored)| !(slot.kind.is_flag() && stored.is_zero())).collect();
        self.losses.at_risk.push(AtRisk { subject, formed, held, change: change.clone() });
    }

    /// Enters what those at risk have lost.
    pub(super) fn record_dropped(&mut self, walker: &mut Walker<'_>) {
        let (state, at_risk) = (walker.state, std::mem::take(&mut self.losses.at_risk));
        for AtRisk { subject, formed, .. } in &at_risk {
            self.ledger.keep_if_dropped(state, *subject, *formed);
        }
        let mut seen = BTreeSet::new();
        for AtRisk { subject, held, change, .. } in at_risk.into_iter().filter(|it| seen.insert(it.subject)) {
            let Some((owner, _)) = ledger::find(state, subject) else { continue };
            for (slot, before) in held {
                let after = Stored::read(walker, owner, slot);
                if after != before {
                    self.enter(state, subject, slot, RecordedChange { before, after, is_loss: true, ..change.clone() });
                }
            }
        }
    }

    /// Enters what the limits took. `gifts` has, for a character and a slot, the write in this pass that gave it.
    pub(super) fn record_crowded_out<'a>(
        &mut self,
        walker: &mut Walker<'a>,
        rules: &'a CompiledRules,
        chain: &[ChangeSource],
        gifts: &BTreeMap<(Row, Slot), Trace>,
    ) {
        let (state, defs) = (walker.state, rules.written());
        for ((owner, slot), (count, tag)) in std::mem::take(&mut self.losses.crowded_out) {
            let (Some(info), Some(_)) = (defs.info(slot), state.formed(owner)) else { continue };
            let after = stored_number(walker, owner, slot);
            let tracer = &mut Tracer::new(walker, rules);
            let (source, limit, rivals) = match tag {
                Some(tag) => {
                    let tag_info = &defs.tags[tag];
                    (ChangeSource::Keep(tag_info.info.name.clone()), tracer.keep(tag), &tag_info.def.members[..])
                }
                None => {
                    (ChangeSource::AtMost(info.name.clone()), tracer.at_most(slot.index()), std::slice::from_ref(&slot))
                }
            };
            let gift = owner.characters().find_map(|row| {
                let given = gifts.range((row, *rivals.first()?)..=(row, *rivals.last()?));
                given.filter(|((_, given), _)| rivals.binary_search(given).is_ok()).map(|(_, gift)| gift).next()
            });
            let change = RecordedChange {
                chain: chain.to_vec(),
                before: Stored::Number(after + count as f64),
                after: Stored::Number(after),
                is_loss: true,
                breakdown: Some((rules.clone(), limit.into_iter().chain(gift.cloned()).collect())),
                ..RecordedChange::new(state.tick, source)
            };
            self.enter(state, state.subject(owner), slot, change);
        }
    }

    /// Enters the fates that a chain has landed, and what retiring took.
    pub fn record_fates(&mut self, state: &State) {
        let (rules, mut pool) = (self.rules.clone(), Pool::default());
        let mut walker = Walker::new(rules.program(), state, &mut pool, self.budget);
        self.record_dropped(&mut walker);
        for ((subject, _), change) in std::mem::take(&mut self.losses.fates) {
            let now = ledger::find(state, subject).map(|(owner, _)| Stored::read(&mut walker, owner, PRESENCE));
            if now.as_ref() == Some(&change.after) {
                self.enter(state, subject, PRESENCE, change);
            }
        }
    }

    fn enter(&mut self, state: &State, subject: Subject, slot: Slot, change: RecordedChange) {
        self.ledger.edit(state, self.rules.written(), (subject, slot), change.before.clone(), |record| {
            record.catch_up(slot, change.before.clone(), ChangeSource::Unrecorded, state.tick);
            record.enter(slot, change);
        });
    }
}
