//! Goes through a pass a second time, before its writes land, to see what it will write and why.
//!
//! It only reads the state, and works on a budget of its own, so it can't change a result.

use std::collections::BTreeMap;

use super::record::{ChangeSource, RecordedChange};
use super::recorder::{CapturedChange, Cause, HistoryRecorder, Pass};
use super::stored::{EXISTENCE, PRESENCE, Stored, stored_number};
use super::tracer::Tracer;
use super::write_tracer::WriteTracer;
use crate::base::limits::{EXPLANATION_ITEMS, HISTORY_TARGETS};
use crate::base::{Owner, Presence, number};
use crate::eval::batch::{Batch, Buffers};
use crate::eval::budget::WorkBudget;
use crate::eval::feed::RowFeed;
use crate::eval::walker::{Pool, Walker};
use crate::eval::writes::Writes;
use crate::ir::{Action, Changes, Effect, Fate, SlotKind, Trigger, any_effect, visit_effects};
use crate::program::plan::RulePlan;
use crate::state::State;

impl HistoryRecorder {
    /// Works out what a pass is about to write, while the state is still as the pass read it.
    pub fn capture_pass(&mut self, state: &State, pool: &mut Pool, buffers: &mut Buffers, pass: &Pass<'_>) {
        let (rules, call) = (self.rules.clone(), self.call.take());
        let defs = rules.written();
        let sources = pass.causes.iter().map(|cause| match *cause {
            Cause::Rule(rule) => ChangeSource::Rule(defs.rules[rule].info.name.clone()),
            Cause::Event(event) => ChangeSource::Event(defs.events[event].info.name.clone()),
            Cause::Outside => ChangeSource::Game,
        });
        self.chain = sources.chain(pass.causes.is_empty().then_some(ChangeSource::Game)).collect();
        if pass.starts_chain {
            self.budget = WorkBudget::new(state);
            self.picks.clear();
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
        if !pass.fired.is_empty() {
            self.capture_picks(state, pool, effects, pass);
        }
        let picked = event.filter(|_| rule.is_none() && !self.picks.is_empty());
        let odds = picked.and_then(|event| self.picks.get(&(pass.parent, event, pass.event_rows.to_vec())).cloned());
        if !any_effect(effects, &|effect| matches!(effect.action.writes(), Changes::Slot(_))) {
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
            let last = by_address[&all.last];
            (walker.who, walker.locals) = (all.who, all.locals);
            let mut tracer = Tracer::new(&mut walker, &rules);
            let is_computed = tracer.computes(last).is_some();
            let before = stored_number(tracer.walker, owner, slot);
            let asked = if slot.kind.is_flag() { number(all.holds) } else { all.set.unwrap_or(before) + all.added };
            let moves = if slot.kind.is_flag() { all.gives || all.holds != (before != 0.0) } else { asked != before };
            if !moves && !is_computed {
                continue;
            }
            let mut traces = tracer.write_among(last, effects, condition);
            let held = if slot.kind == SlotKind::Score { all.within_limits(before) } else { asked };
            if held != asked {
                traces.insert(1, tracer.holding_back(owner, slot.index(), asked, held));
            }
            traces.extend(odds.clone());
            let change = RecordedChange {
                chain: self.chain[1..].to_vec(),
                event_rows: in_cast.iter().take(EXPLANATION_ITEMS + 1).map(|&row| state.id(row)).collect(),
                before: Stored::of(defs, slot, before),
                is_loss: !all.holds,
                writes: all.count,
                breakdown: (!walker.is_spent()).then(|| (rules.clone(), traces)),
                ..RecordedChange::new(state.tick, self.chain[0].clone())
            };
            if let Action::SetFate { to, .. } = last.action {
                self.capture_fate(&mut walker, owner, to, change);
            } else if slot == EXISTENCE {
                let change = RecordedChange { chain: change.sources(), source: ChangeSource::Forget, ..change };
                owner.directions(true).for_each(|bond| self.put_at_risk(&mut walker, bond, &change));
            } else {
                let is_new_bond = state.formed(owner).is_none();
                self.captured.push(CapturedChange { owner, slot, is_new_bond, is_computed, asked, held, change });
            }
        }
        self.budget = walker.budget;
    }

    /// Keeps the change until the chain ends, when it shows whether this fate is the one that lands.
    fn capture_fate(&mut self, walker: &mut Walker<'_>, who: Owner, fate: Fate, change: RecordedChange) {
        let presence = match fate {
            Fate::Away => Presence::Away.as_str(),
            Fate::Back => Presence::Present.as_str(),
            Fate::Retire => Presence::Retired.as_str(),
            Fate::Remove => return,
        };
        let (before, after) = (Stored::read(walker, who, PRESENCE), Stored::Name(presence.into()));
        let key = (walker.state.subject(who), presence);
        self.losses.fates.entry(key).or_insert(RecordedChange { before, after, ..change });
    }
}
