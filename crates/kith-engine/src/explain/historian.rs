//! Keeps history, by going through each pass a second time before its writes land.
//!
//! It only reads the state, and works on a budget of its own, so it can't change a result.

use std::collections::BTreeMap;

use super::History;
use super::effects::target;
use super::ledger::{self, Latest, Ledger, Mover, TierMove, is_flag};
use super::shadow::Shadow;
use super::tracer::Tracer;
use crate::eval::budget::Budget;
use crate::eval::walker::{Pool, Walker};
use crate::eval::writes::Field;
use crate::limits::{EXPLANATION_ITEMS, HISTORY_TARGETS};
use crate::program::meanings::Member;
use crate::rules::effect::{Effect, Trigger, visit_effects};
use crate::rules::expr::{BondField, CharacterField, FAR, Reading};
use crate::sim::chain::Cause;
use crate::state::{NOBODY, Row, State};
use crate::{Ruleset, Scope, Subject};

/// One pass, as the simulation describes it.
pub(crate) struct Pass<'a> {
    /// What the pass is doing, and then what led to it.
    pub causes: &'a [Cause],
    pub starts_chain: bool,
    pub salt: u64,
    /// The `self` and `other` of a reaction.
    pub rows: &'a [(Row, Row)],
    /// Those of an event.
    pub cast: &'a [Row],
    pub parameters: &'a [f64],
}

#[derive(Clone, Debug)]
pub(crate) struct Historian {
    pub(super) whose: History,
    pub(super) since: u64,
    pub(super) ledger: Ledger,
    rules: Ruleset,
    budget: Budget,
    /// What the game has asked for, and of whom.
    pub call: Option<(Effect, [Row; 3])>,
    /// The bonds, with which of their scores, that have changed tier since the last landing.
    pub retiered: Vec<(Row, Row, usize)>,
    mover: Mover,
    foreseen: Vec<Foreseen>,
}

/// What the pass in progress will do to one member.
#[derive(Clone, Debug)]
struct Foreseen {
    owner: Row,
    partner: Row,
    field: Field,
    is_new_bond: bool,
    is_computed: bool,
    /// Its `after` is not yet clamped.
    change: Latest,
}

/// What a member is stored as, if it is.
pub(super) fn field(member: Member, scope: Scope) -> Option<Field> {
    Some(match (member, scope) {
        (Member::Attribute(index), Scope::Character) => Field::Attribute(index as u16),
        (Member::Attribute(index), Scope::Bond) => Field::BondAttribute(index as u16),
        (Member::Attribute(index), Scope::World) => Field::World(index as u16),
        (Member::Score(index), _) => Field::Score(index as u16),
        (Member::Trait(index), _) => Field::Trait(index as u16),
        (Member::Mood(index), _) => Field::Mood(index as u16),
        (Member::Affix(index), _) => Field::Affix(index as u16),
        (Member::Memory(index), _) => Field::Memory(index as u16),
        _ => return None,
    })
}

/// What is stored in a field. `reading` is what to ask of a mood or memory.
pub(super) fn stored(walker: &mut Walker<'_>, (owner, partner): (Row, Row), field: Field, reading: Reading) -> f64 {
    match field {
        Field::Score(index) => walker.bond(owner, partner, BondField::Stored(index.into())),
        Field::BondAttribute(index) => walker.bond(owner, partner, BondField::Attribute(index.into())),
        Field::Affix(index) => walker.bond(owner, partner, BondField::Affix(index.into())),
        Field::Memory(index) => walker.bond(owner, partner, BondField::Memory(index.into(), reading)),
        Field::Attribute(index) => walker.character(owner, CharacterField::Attribute(index.into())),
        Field::Trait(index) => walker.character(owner, CharacterField::Trait(index.into())),
        Field::Mood(index) => walker.character(owner, CharacterField::Mood(index.into(), reading)),
        Field::World(index) => walker.state.world[usize::from(index)],
        Field::Removal => 0.0,
    }
}

impl Historian {
    pub(super) fn new(whose: History, rules: Ruleset, state: &State) -> Self {
        let (ledger, retiered, foreseen) = Default::default();
        let budget = Budget::new(state);
        Self { whose, since: state.tick, ledger, rules, budget, call: None, retiered, mover: Mover::Time, foreseen }
    }

    pub(super) fn choose(&mut self, whose: History, now: u64) {
        let is_narrower = match &whose {
            History::Of(chosen) => chosen.iter().all(|&id| self.whose.covers(id.into())),
            _ => self.whose == History::Everyone,
        };
        self.ledger.retain(|subject| whose.covers(subject));
        (self.whose, self.since) = (whose, if is_narrower { self.since } else { now });
    }

    /// Works out what a pass is about to write, while the state is still as the pass read it.
    pub fn foresee(&mut self, state: &State, pool: &mut Pool, pass: &Pass<'_>) {
        let (rules, call) = (self.rules.clone(), self.call.take());
        let defs = rules.written();
        let mut movers = pass.causes.iter().map(|cause| match *cause {
            Cause::Rule(rule) => Mover::Rule(defs.rules[rule].info.name.clone()),
            Cause::Event(event) => Mover::Event(defs.events[event].info.name.clone()),
            Cause::Outside => Mover::Game,
        });
        self.mover = movers.next().unwrap_or(Mover::Game);
        if pass.starts_chain {
            self.budget = Budget::new(state);
        }
        let mut walker = Walker::new(rules.program(), state, pool, self.budget);
        walker.salt = pass.salt;
        let (rule, event, effects) = match (pass.causes.first(), &call) {
            (Some(&Cause::Rule(rule)), _) => {
                let rule = &defs.rules[rule].def;
                let event = if let Trigger::Event(event) = rule.trigger { Some(event) } else { None };
                (Some(rule), event, &rule.effects[..])
            }
            (Some(&Cause::Event(event)), _) => (None, Some(event), &defs.events[event].def.effects[..]),
            (_, Some((effect, who))) => {
                walker.who[..who.len()].copy_from_slice(who);
                (None, None, std::slice::from_ref(effect))
            }
            _ => return,
        };
        let mut writes = false;
        visit_effects(effects, &mut |effect| writes |= target(effect).is_some());
        if !writes {
            return;
        }
        event.into_iter().for_each(|event| walker.enter(event, pass.cast, pass.parameters));
        let condition = rule.and_then(|rule| rule.condition.as_ref());
        let (out, written) = Default::default();
        let mut shadow = Shadow { whose: &self.whose, condition, effects, out, written };
        match rule {
            Some(rule) => shadow.rule(&mut walker, rule, pass.rows),
            None => shadow.row(&mut walker),
        }
        self.ledger.has_forgotten |= walker.is_spent() || shadow.written.len() >= HISTORY_TARGETS;
        // Half a pass would give wrong sums. What it did is put down as not recorded, when it comes to light.
        let written = if walker.is_spent() { BTreeMap::new() } else { shadow.written };
        let in_cast = if event.is_some() { pass.cast } else { &[] };
        for ((owner, partner, field), all) in written {
            let before = stored(&mut walker, (owner, partner), field, Reading::Copies);
            let after =
                if is_flag(field) { f64::from(u8::from(all.holds)) } else { all.set.unwrap_or(before) + all.added };
            let is_new_bond = partner != NOBODY && state.bonds.get(owner, partner).is_none();
            (walker.who, walker.locals) = (all.who, all.locals);
            let mut tracer = Tracer::new(&mut walker, &rules);
            let is_computed = tracer.computes(all.last).is_some();
            let moves = if is_flag(field) { all.gives || all.holds != (before != 0.0) } else { after != before };
            if moves || is_computed {
                let traces = tracer.write_among(all.last, effects, condition);
                let change = Latest {
                    tick: state.tick,
                    mover: self.mover.clone(),
                    chain: movers.clone().collect(),
                    cast: in_cast.iter().take(EXPLANATION_ITEMS + 1).map(|&row| state.id(row)).collect(),
                    before,
                    after,
                    writes: all.count,
                    breakdown: (!walker.is_spent()).then(|| (rules.clone(), traces)),
                };
                self.foreseen.push(Foreseen { owner, partner, field, is_new_bond, is_computed, change });
            }
        }
        self.budget = walker.budget;
    }

    /// Enters what was foreseen, now that it has landed, and the changes of tier since the last call.
    pub fn record(&mut self, state: &State) {
        let (rules, mut pool, now) = (&self.rules, Pool::default(), state.tick);
        let mut walker = Walker::new(rules.program(), state, &mut pool, self.budget);
        for new in self.foreseen.iter().filter(|it| it.is_new_bond) {
            self.ledger.forget(state.subject(new.owner, new.partner));
        }
        for Foreseen { owner, partner, field, is_computed, mut change, .. } in self.foreseen.drain(..) {
            let (before, unclamped) = (change.before, change.after);
            let after = stored(&mut walker, (owner, partner), field, Reading::Copies);
            let left = stored(&mut walker, (owner, partner), field, Reading::TicksLeft);
            self.ledger.edit(state, rules.written(), (state.subject(owner, partner), field), before, |record| {
                record.catch_up(field, before, Mover::Unrecorded, now);
                if is_flag(field) {
                    record.tally(&change.mover, 1, f64::from(u8::from(after == 0.0)), now);
                    record.ends = (left < FAR).then(|| now.saturating_add(left as u64));
                } else {
                    record.tally(&change.mover, change.writes as u64, unclamped - before, now);
                    if after != unclamped {
                        record.tally(&Mover::Clamping, 1, after - unclamped, now);
                    }
                }
                (record.seen, change.after) = (after, after);
                if !is_flag(field)
                    && after != unclamped
                    && let Some(((_, traces), info)) = change.breakdown.as_mut().zip(field.info(rules.written()))
                {
                    let section = if matches!(field, Field::Score(_)) { "scores" } else { "attributes" };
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
        let mover = std::mem::replace(&mut self.mover, Mover::Time);
        for (owner, partner, score) in self.retiered.drain(..) {
            let is_mutual = rules.written().scores[score].def.mutual;
            for (owner, partner) in [(owner, partner), (partner, owner)].into_iter().take(1 + usize::from(is_mutual)) {
                let (subject, field) = (state.subject(owner, partner), Field::Score(score as u16));
                let held = state.bonds.get(owner, partner).map(|bond| state.bonds.layout.tier(bond, score));
                let tier = held.and_then(|held| rules.written().tiers.get(usize::from(held)));
                let Some(tier) = tier.filter(|_| self.whose.covers(subject)) else { continue };
                let [value, stored] =
                    [BondField::Score(score), BondField::Stored(score)].map(|it| walker.bond(owner, partner, it));
                let moved = TierMove { tick: now, tier: tier.info.name.clone(), mover: mover.clone(), score: value };
                self.ledger.edit(state, rules.written(), (subject, field), stored, |record| record.moved(moved));
            }
        }
    }

    /// To be called once the state has been fitted to these rules.
    pub fn adopt(&mut self, rules: &Ruleset, state: &State) {
        (self.rules, self.mover) = (rules.clone(), Mover::Reload);
        self.record(state);
        let mut pool = Pool::default();
        let mut walker = Walker::new(rules.program(), state, &mut pool, self.budget);
        self.ledger.after_reload(|subject, record| {
            let Some((owner, partner, _)) = ledger::find(state, subject) else { return };
            let scope = [Scope::World, Scope::Character, Scope::Bond]
                [usize::from(owner != NOBODY) + usize::from(partner != NOBODY)];
            let member = rules.program().meanings.get(&record.name).and_then(|meanings| meanings.member(scope));
            if let Some(field) = member.and_then(|it| field(it, scope)).filter(|&it| record.is_for(it, &record.name)) {
                let stored = stored(&mut walker, (owner, partner), field, Reading::Copies);
                record.catch_up(field, stored, Mover::Reload, state.tick);
            }
        });
    }
}

impl History {
    pub(super) fn covers(&self, subject: Subject) -> bool {
        let Self::Of(chosen) = self else { return *self == Self::Everyone };
        let is_chosen = |id| chosen.binary_search(&id).is_ok();
        match subject {
            Subject::World => true,
            Subject::Character(id) => is_chosen(id),
            Subject::Bond(owner, other) => is_chosen(owner) || is_chosen(other),
        }
    }
}
