//! Keeps history, by going through each pass a second time before its writes land.
//!
//! It only reads the state, and works on a budget of its own, so it can't change a result.

use std::collections::BTreeMap;

use super::History;
use super::ledger::{self, ChangeSource, Ledger, RecordedChange, TierMove};
use super::tracer::Tracer;
use super::write_tracer::WriteTracer;
use crate::base::limits::{EXPLANATION_ITEMS, HISTORY_TARGETS};
use crate::base::{Owner, Row, number};
use crate::eval::batch::{Batch, Buffers};
use crate::eval::budget::WorkBudget;
use crate::eval::feed::{PendingReaction, RowFeed};
use crate::eval::walker::{Pool, Walker};
use crate::eval::writes::Writes;
use crate::ir::{Effect, FAR, Reading, Slot, SlotKind, Trigger, any_effect, visit_effects};
use crate::program::compiled::CompiledRules;
use crate::program::plan::RulePlan;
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
    rules: CompiledRules,
    budget: WorkBudget,
    /// What the game has asked for, and of whom.
    pub call: Option<(Vec<Effect>, [Row; 3])>,
    /// The bonds, with which of their scores, that have changed tier since the last landing.
    pub retiered: Vec<(Owner, usize)>,
    source: ChangeSource,
    captured: Vec<CapturedChange>,
}

/// What the pass in progress will do to one member.
#[derive(Clone, Debug)]
struct CapturedChange {
    owner: Owner,
    slot: Slot,
    is_new_bond: bool,
    is_computed: bool,
    /// Its `after` is not yet clamped.
    change: RecordedChange,
}

/// What is stored in a slot: a score without its memories, and for a mood or memory the number of copies.
pub(crate) fn stored(walker: &mut Walker<'_>, owner: Owner, slot: Slot) -> f64 {
    walker.read(owner, slot, if slot.kind.has_copies() { Reading::Copies } else { Reading::Stored })
}

impl HistoryRecorder {
    pub(crate) fn new(whose: History, rules: CompiledRules, state: &State) -> Self {
        let (ledger, retiered, captured) = Default::default();
        let budget = WorkBudget::new(state);
        Self {
            whose,
            since: state.tick,
            ledger,
            rules,
            budget,
            call: None,
            retiered,
            source: ChangeSource::Time,
            captured,
        }
    }

    pub(crate) fn choose(&mut self, whose: History, now: u64) {
        let is_narrower = match &whose {
            History::Of(chosen) => chosen.iter().all(|&id| self.whose.covers(id.into())),
            History::Off | History::Everyone => self.whose == History::Everyone,
        };
        self.ledger.retain(|subject| whose.covers(subject));
        (self.whose, self.since) = (whose, if is_narrower { self.since } else { now });
    }

    /// Works out what a pass is about to write, while the state is still as the pass read it.
    pub fn capture_pass(&mut self, state: &State, pool: &mut Pool, buffers: &mut Buffers, pass: &Pass<'_>) {
        let (rules, call) = (self.rules.clone(), self.call.take());
        let defs = rules.written();
        let mut sources = pass.causes.iter().map(|cause| match *cause {
            Cause::Rule(rule) => ChangeSource::Rule(defs.rules[rule].info.name.clone()),
            Cause::Event(event) => ChangeSource::Event(defs.events[event].info.name.clone()),
            Cause::Outside => ChangeSource::Game,
        });
        self.source = sources.next().unwrap_or(ChangeSource::Game);
        if pass.starts_chain {
            self.budget = WorkBudget::new(state);
        }
        let (rule, event, effects) = match (pass.causes.first(), &call) {
            (Some(&Cause::Rule(rule)), _) => {
                let rule = &defs.rules[rule].def;
                let event = if let Trigger::Event(event) = rule.trigger { Some(event) } else { None };
                (Some(rule), event, &rule.effects[..])
            }
            (Some(&Cause::Event(event)), _) => (None, Some(event), &defs.events[event].def.effects[..]),
            (_, Some((effects, _))) => (None, None, &effects[..]),
            _ => return,
        };
        if !any_effect(effects, &|effect| effect.target().is_some()) {
            return;
        }
        let condition = rule.and_then(|rule| rule.condition.as_ref());
        let mut write_tracer = WriteTracer::new(&self.whose, rule);
        let mut walker = Walker::new(rules.program(), state, pool, self.budget);
        walker.salt = pass.salt;
        walker.observer = Some(&mut write_tracer);
        call.iter().for_each(|(_, who)| walker.who[..who.len()].copy_from_slice(who));
        event.into_iter().for_each(|event| walker.enter(event, pass.event_rows, pass.parameters));
        let out = &mut Writes::default();
        if let (Some(rule), None) = (rule, event) {
            let (batch, plan) = (&mut Batch { walker: &mut walker, buffers }, &RulePlan::default());
            let mut feed = RowFeed::new(batch, out, rule, plan);
            feed.run(0, pass.changes, true);
            feed.finish();
        } else if condition.is_none_or(|condition| walker.holds(condition)) {
            walker.run(effects, out);
        }

        let budget = walker.budget;
        let mut walker = Walker::new(rules.program(), state, pool, budget);
        walker.salt = pass.salt;
        event.into_iter().for_each(|event| walker.enter(event, pass.event_rows, pass.parameters));
        self.ledger.has_forgotten |= walker.is_spent() || write_tracer.written.len() >= HISTORY_TARGETS;
        // Half a pass would give wrong sums. What it did is put down as not recorded, when it comes to light.
        let written = if walker.is_spent() { BTreeMap::new() } else { write_tracer.written };
        let in_cast = if event.is_some() { pass.event_rows } else { &[] };
        let mut by_address: BTreeMap<*const Effect, &Effect> = BTreeMap::new();
        visit_effects(effects, &mut |effect| _ = by_address.insert(effect, effect));
        for ((owner, slot), all) in written {
            let (before, last) = (stored(&mut walker, owner, slot), by_address[&all.last]);
            let after = if slot.kind.is_flag() { number(all.holds) } else { all.set.unwrap_or(before) + all.added };
            let is_new_bond = state.formed(owner).is_none();
            (walker.who, walker.locals) = (all.who, all.locals);
            let mut tracer = Tracer::new(&mut walker, &rules);
            let is_computed = tracer.computes(last).is_some();
            let moves = if slot.kind.is_flag() { all.gives || all.holds != (before != 0.0) } else { after != before };
            if moves || is_computed {
                let traces = tracer.write_among(last, effects, condition);
                let change = RecordedChange {
                    tick: state.tick,
                    source: self.source.clone(),
                    chain: sources.clone().collect(),
                    event_rows: in_cast.iter().take(EXPLANATION_ITEMS + 1).map(|&row| state.id(row)).collect(),
                    before,
                    after,
                    writes: all.count,
                    breakdown: (!walker.is_spent()).then(|| (rules.clone(), traces)),
                };
                self.captured.push(CapturedChange { owner, slot, is_new_bond, is_computed, change });
            }
        }
        self.budget = walker.budget;
    }

    /// Enters what was foreseen, now that it has landed, and the changes of tier since the last call.
    pub fn record(&mut self, state: &State) {
        let (rules, mut pool, now) = (&self.rules, Pool::default(), state.tick);
        let mut walker = Walker::new(rules.program(), state, &mut pool, self.budget);
        for new in self.captured.iter().filter(|it| it.is_new_bond) {
            self.ledger.forget(state.subject(new.owner));
        }
        for CapturedChange { owner, slot, is_computed, mut change, .. } in self.captured.drain(..) {
            let (before, unclamped) = (change.before, change.after);
            let after = stored(&mut walker, owner, slot);
            let left = walker.read(owner, slot, Reading::TicksLeft);
            self.ledger.edit(state, rules.written(), (state.subject(owner), slot), before, |record| {
                record.catch_up(slot, before, ChangeSource::Unrecorded, now);
                if slot.kind.is_flag() {
                    record.tally(&change.source, 1, f64::from(u8::from(after == 0.0)), now);
                    record.ends = (left < FAR).then(|| now.saturating_add(left as u64));
                } else {
                    record.tally(&change.source, change.writes as u64, unclamped - before, now);
                    if after != unclamped {
                        record.tally(&ChangeSource::Clamping, 1, after - unclamped, now);
                    }
                }
                (record.seen, change.after) = (after, after);
                if !slot.kind.is_flag()
                    && after != unclamped
                    && let Some(((_, traces), info)) = change.breakdown.as_mut().zip(rules.written().info(slot))
                {
                    let section = slot.kind.section().as_str();
                    let clamping = Tracer::new(&mut walker, rules).clamping([section, &info.name], unclamped, after);
                    traces.splice(1..1, clamping);
                }
                if is_computed {
                    (record.computed, record.latest) = (Some(change), None);
                } else {
                    record.changed(change);
                }
            });
        }
        let source = std::mem::replace(&mut self.source, ChangeSource::Time);
        for (bond, score) in self.retiered.drain(..) {
            let slot = SlotKind::Score.at(score);
            for owner in bond.directions(rules.written().is_mutual(slot)) {
                let subject = state.subject(owner);
                let held = state.bonds.get(owner.first, owner.second).map(|bond| state.bonds.layout.tier(bond, score));
                let tier = held.and_then(|held| rules.written().tiers.get(usize::from(held)));
                let Some(tier) = tier.filter(|_| self.whose.covers(subject)) else { continue };
                let [value, stored] = [Reading::Plain, Reading::Stored].map(|it| walker.read(owner, slot, it));
                let moved = TierMove { tick: now, tier: tier.info.name.clone(), source: source.clone(), score: value };
                self.ledger.edit(state, rules.written(), (subject, slot), stored, |record| record.moved(moved));
            }
        }
    }

    /// To be called once the state has been fitted to these rules.
    pub fn adopt(&mut self, rules: &CompiledRules, state: &State) {
        (self.rules, self.source) = (rules.clone(), ChangeSource::Reload);
        self.record(state);
        let mut pool = Pool::default();
        let mut walker = Walker::new(rules.program(), state, &mut pool, self.budget);
        self.ledger.after_reload(|subject, record| {
            let Some((owner, _)) = ledger::find(state, subject) else { return };
            let index = rules.program().bindings.get(&record.name).and_then(|bindings| bindings.slot(record.kind));
            if let Some(slot) = index.map(|index| record.kind.at(index)) {
                record.catch_up(slot, stored(&mut walker, owner, slot), ChangeSource::Reload, state.tick);
            }
        });
    }
}
