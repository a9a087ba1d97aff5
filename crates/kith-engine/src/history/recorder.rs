//! Keeps history: enters what each pass wrote into the ledger, once it has landed.

use std::collections::BTreeMap;

use super::History;
use super::ledger::{self, Ledger};
use super::losses::Losses;
use super::record::{ChangeSource, RecordedChange, TierMove};
use super::stored::{Stored, slot_name, stored_number};
use super::trace::Trace;
use super::tracer::Tracer;
use crate::base::{Owner, Row, number};
use crate::eval::budget::WorkBudget;
use crate::eval::feed::PendingReaction;
use crate::eval::walker::{Pool, Walker};
use crate::ir::{Effect, FAR, Reading, Slot, SlotKind};
use crate::program::compiled::CompiledRules;
use crate::state::State;

/// What a pass is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The game's own call, or time running out.
    Outside,
    Rule(usize),
    Event(usize),
}

/// One pass, as the simulation describes it.
pub(crate) struct Pass<'a> {
    /// What the pass is doing, and then what led to it.
    pub causes: &'a [Cause],
    pub starts_chain: bool,
    /// The pass's link in its chain, and that of the pass which led to it.
    pub link: u32,
    pub parent: u32,
    /// The events that the pass has fired, each with its characters.
    pub fired: &'a [(usize, &'a [Row])],
    pub salt: u64,
    /// The changes that a reaction is for.
    pub changes: &'a [PendingReaction],
    /// The characters and parameters of an event.
    pub event_rows: &'a [Row],
    pub parameters: &'a [f64],
}

#[derive(Clone, Debug)]
pub(crate) struct HistoryRecorder {
    pub(crate) whose: History,
    pub(crate) since: u64,
    pub(crate) ledger: Ledger,
    pub(super) rules: CompiledRules,
    pub(super) budget: WorkBudget,
    /// What the game has asked for, and of whom.
    pub call: Option<(Vec<Effect>, [Row; 3])>,
    /// The bonds, with which of their scores, that have changed tier since the last landing.
    pub retiered: Vec<(Owner, usize)>,
    /// What the pass in progress is doing, and then what led to it. It is empty between passes.
    pub(super) chain: Vec<ChangeSource>,
    pub(super) captured: Vec<CapturedChange>,
    pub(super) losses: Losses,
    /// The odds of the events that this chain has picked, by the link that picked, the event and its characters.
    pub(super) picks: BTreeMap<(u32, usize, Vec<Row>), Trace>,
}

/// What the pass in progress will do to one member.
#[derive(Clone, Debug)]
pub(super) struct CapturedChange {
    pub owner: Owner,
    pub slot: Slot,
    pub is_new_bond: bool,
    pub is_computed: bool,
    /// The number that the writes come to, and what a ceiling or floor leaves of it. Neither is clamped yet.
    pub asked: f64,
    pub held: f64,
    /// Its `after` is not yet known.
    pub change: RecordedChange,
}

impl HistoryRecorder {
    pub(crate) fn new(whose: History, rules: CompiledRules, state: &State) -> Self {
        let (ledger, retiered, chain, captured, losses, picks) = Default::default();
        let budget = WorkBudget::new(state);
        Self { whose, since: state.tick, ledger, rules, budget, call: None, retiered, chain, captured, losses, picks }
    }

    pub(crate) fn choose(&mut self, whose: History, now: u64) {
        let is_narrower = match &whose {
            History::Of(chosen) => chosen.iter().all(|&id| self.whose.covers(id.into())),
            History::Off | History::Everyone => self.whose == History::Everyone,
        };
        self.ledger.retain(|subject| whose.covers(subject));
        (self.whose, self.since) = (whose, if is_narrower { self.since } else { now });
    }

    /// Puts the next changes of tier down to a refit.
    pub fn begin_refit(&mut self) {
        self.chain = vec![ChangeSource::Refit];
    }

    /// Enters what was captured, now that it has landed, and the losses and changes of tier since the last call.
    pub fn record(&mut self, state: &State) {
        let (rules, mut pool, now) = (self.rules.clone(), Pool::default(), state.tick);
        let mut walker = Walker::new(rules.program(), state, &mut pool, self.budget);
        let (chain, captured) = (std::mem::take(&mut self.chain), std::mem::take(&mut self.captured));
        for new in captured.iter().filter(|it| it.is_new_bond) {
            self.ledger.forget(state.subject(new.owner));
        }
        self.record_dropped(&mut walker);
        let given = captured.iter().filter(|it| !self.losses.crowded_out.is_empty() && !it.change.is_loss);
        let gifts: BTreeMap<_, _> = given
            .filter_map(|it| Some(((it.owner.first, it.slot), it.change.breakdown.as_ref()?.1.first()?.clone())))
            .collect();
        for captured in captured.into_iter().filter(|it| state.formed(it.owner).is_some()) {
            self.record_write(&mut walker, &rules, captured);
        }
        self.record_crowded_out(&mut walker, &rules, &chain, &gifts);
        let source = chain.into_iter().next().unwrap_or(ChangeSource::Time);
        for (bond, score) in self.retiered.drain(..) {
            let slot = SlotKind::Score.at(score);
            for owner in bond.directions(rules.written().is_mutual(slot)) {
                let subject = state.subject(owner);
                let held = state.bonds.get(owner.first, owner.second).map(|bond| state.bonds.layout.tier(bond, score));
                let tier = held.and_then(|held| rules.written().tiers.get(usize::from(held)));
                let Some(tier) = tier.filter(|_| self.whose.covers(subject)) else { continue };
                let (value, stored) =
                    (walker.read(owner, slot, Reading::Plain), Stored::read(&mut walker, owner, slot));
                let moved = TierMove { tick: now, tier: tier.info.name.clone(), source: source.clone(), score: value };
                self.ledger.edit(state, rules.written(), (subject, slot), stored, |record| record.moved(moved));
            }
        }
    }

    fn record_write<'a>(&mut self, walker: &mut Walker<'a>, rules: &'a CompiledRules, captured: CapturedChange) {
        let CapturedChange { owner, slot, is_computed, asked, held, mut change, .. } = captured;
        let (state, defs, now) = (walker.state, rules.written(), walker.state.tick);
        // What `at_most` or `keep` has taken since is a change of its own.
        let crowded_out = self.losses.crowded_out.get(&(owner, slot)).map_or(0, |&(count, _)| count);
        let after = stored_number(walker, owner, slot) + crowded_out as f64;
        change.after = Stored::of(defs, slot, after);
        change.is_loss |= after == 0.0;
        if slot.kind.is_flag() && change.is_loss && change.after == change.before {
            return;
        }
        let left = slot.kind.has_copies().then(|| walker.read(owner, slot, Reading::TicksLeft));
        if !slot.kind.is_flag()
            && after != held
            && let Some((_, traces)) = &mut change.breakdown
        {
            let path = [slot.kind.section().as_str(), &slot_name(defs, slot)];
            let at = 1 + usize::from(held != asked);
            traces.splice(at..at, Tracer::new(walker, rules).clamping(path, held, after));
        }
        self.ledger.edit(state, defs, (state.subject(owner), slot), change.before.clone(), |record| {
            record.catch_up(slot, change.before.clone(), ChangeSource::Unrecorded, now);
            if slot.kind.is_flag() {
                record.tally(&change.source, 1, number(change.is_loss), now);
                record.ends = left.filter(|&left| left < FAR).map(|left| now.saturating_add(left as u64));
            } else {
                let moved = Stored::Number(asked).since(&change.before);
                record.tally(&change.source, change.writes as u64, moved.unwrap_or(0.0), now);
                let limit = if held < asked { ChangeSource::Ceiling } else { ChangeSource::Floor };
                for (bound, from, to) in [(limit, asked, held), (ChangeSource::Clamping, held, after)] {
                    if from != to {
                        record.tally(&bound, 1, to - from, now);
                    }
                }
            }
            record.seen = change.after.clone();
            if is_computed {
                (record.computed, record.latest) = (Some(change), None);
            } else {
                record.changed(change);
            }
        });
    }

    /// To be called once the state has been fitted to these rules.
    pub fn adopt(&mut self, rules: &CompiledRules, state: &State) {
        (self.rules, self.chain) = (rules.clone(), vec![ChangeSource::Reload]);
        self.record(state);
        let mut pool = Pool::default();
        let mut walker = Walker::new(rules.program(), state, &mut pool, self.budget);
        self.ledger.after_reload(|subject, record| {
            let Some((owner, _)) = ledger::find(state, subject) else { return };
            let index = rules.program().bindings.get(&record.name).and_then(|bindings| bindings.slot(record.kind));
            if let Some(slot) = index.map(|index| record.kind.at(index)) {
                record.catch_up(slot, Stored::read(&mut walker, owner, slot), ChangeSource::Reload, state.tick);
            }
        });
    }
}
