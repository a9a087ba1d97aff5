//! Traces the odds behind a `PickEvent`: those that it would have now, and those that a past pick had.

use super::recorder::{HistoryRecorder, Pass};
use super::trace::{ExplanationKind as Kind, Remark, Trace};
use super::tracer::Tracer;
use crate::base::limits::{EXPLANATION_ITEMS, EXPLANATION_PARTS, HISTORY_TARGETS};
use crate::base::{Owner, Row, Span};
use crate::eval::events::Refusal;
use crate::eval::walker::{Pool, Walker};
use crate::ir::{Action, Effect, Type, any_effect, visit_effects};
use crate::state::State;

/// What one `PickEvent` chooses from, and how.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct EventPick<'a> {
    pub events: &'a [usize],
    pub highest: bool,
}

impl<'a> EventPick<'a> {
    /// Each `PickEvent` among these effects that can choose `event`, with its place.
    pub fn all_of(event: usize, effects: &'a [Effect]) -> Vec<(Self, Span)> {
        let mut found = Vec::new();
        visit_effects(effects, &mut |effect| {
            if let Action::PickEvent { events, highest, .. } = &effect.action
                && events.contains(&event)
            {
                found.push((Self { events, highest: *highest }, effect.span));
            }
        });
        found
    }

    fn label(self) -> &'static str {
        if self.highest { "PickEvent of the highest" } else { "PickEvent" }
    }
}

/// An event that is open and has a weight above 0.
struct Candidate {
    event: usize,
    weight: f64,
    odds: f64,
}

impl<'a> Tracer<'_, 'a> {
    /// A pick among events for these characters: the workings of each weight, and then why the rest are out.
    pub(super) fn pick_event(&mut self, pick: EventPick<'_>, rows: &[Row]) -> Trace {
        let open = self.candidates(pick, rows);
        let parts = self.inside(|this, parts| {
            for it in open.iter().take(EXPLANATION_PARTS) {
                let event = &this.written.events[it.event];
                let weight = this.as_picked(it.event, rows, |this| {
                    this.formula(Kind::Item, &event.info.name, &event.def.weight, event.info.span)
                });
                parts.push(Trace { kind: Kind::Item, ..weight }.at(event.info.span).noting(Remark::Odds(it.odds)));
            }
            let closed = pick.events.iter().filter(|&&event| open.iter().all(|it| it.event != event));
            for &event in closed.take(EXPLANATION_PARTS - parts.len()) {
                parts.push(this.as_picked(event, rows, |this| this.passed_over(event)));
            }
            parts.extend(Trace::more(pick.events.len().saturating_sub(parts.len())));
        });
        let remark = Remark::Matched { count: open.len(), of: pick.events.len() };
        Trace::new(Kind::Effect, pick.label(), None).noting(remark).with(parts)
    }

    /// The odds that a pick for these characters falls on `event`, with the weights of the likeliest.
    pub fn odds_of(&mut self, event: usize, pick: EventPick<'_>, rows: &[Row]) -> Trace {
        let open = self.candidates(pick, rows);
        let odds = open.iter().filter(|it| it.event == event).fold(0.0, |sum, it| sum + it.odds);
        let shown = open.iter().enumerate().filter(|&(rank, it)| rank < EXPLANATION_ITEMS || it.event == event);
        let items = shown.map(|(_, it)| {
            let info = &self.written.events[it.event].info;
            Trace::new(Kind::Item, &info.name, it.weight).at(info.span).noting(Remark::Odds(it.odds))
        });
        let line = Trace::new(Kind::Expression, pick.label(), None).noting(Remark::Odds(odds)).with(items);
        let left_out = open.len() - line.parts.len();
        line.with(Trace::more(left_out))
    }

    /// Those that can be picked, heaviest first. Of equal weights the earlier leads, as it does for `highest`.
    fn candidates(&mut self, pick: EventPick<'_>, rows: &[Row]) -> Vec<Candidate> {
        let mut open = Vec::new();
        for &event in pick.events {
            let weight = self.as_picked(event, rows, |Tracer { walker, .. }| {
                let def = &walker.program.defs.events[event].def;
                let is_open = def.offered && !walker.is_spent() && walker.refusal(event).is_none();
                is_open.then(|| walker.formula(&def.weight)).filter(|weight| weight.is_finite() && *weight > 0.0)
            });
            open.extend(weight.map(|weight| Candidate { event, weight, odds: 0.0 }));
        }
        open.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        // Weights are summed as shares of the greatest, as their own sum may not be finite.
        let greatest = open.first().map_or(1.0, |it| it.weight);
        let total: f64 = open.iter().map(|it| it.weight / greatest).sum();
        for (rank, it) in open.iter_mut().enumerate() {
            it.odds = if pick.highest { f64::from(u8::from(rank == 0)) } else { it.weight / greatest / total };
        }
        open
    }

    /// Why the event in scope can't be picked.
    fn passed_over(&mut self, index: usize) -> Trace {
        let event = &self.written.events[index];
        let line = Trace::new(Kind::Condition, &event.info.name, 0.0).at(event.info.span);
        let line = Trace { ty: Type::Truth, ..line };
        let (words, parts) = match self.walker.refusal(index) {
            _ if !event.def.offered => ("it has `offered: false`", Vec::new()),
            Some(Refusal::Absent) => ("one of them is absent", Vec::new()),
            Some(Refusal::Cooldown) => ("its cooldown is not over", Vec::new()),
            Some(Refusal::Requirement(at)) => {
                let failing = &event.def.requires[at];
                let trace = |this: &mut Self| this.labelled(Kind::Condition, &failing.info.name, &failing.def);
                ("a requirement fails", self.inside(|this, parts| parts.push(trace(this))))
            }
            None => {
                let trace = |this: &mut Self| this.formula(Kind::Expression, "weight", &event.def.weight, line.place);
                ("it has no weight", self.inside(|this, parts| parts.push(trace(this))))
            }
        };
        line.noting(Remark::Words(words)).with(parts)
    }

    /// Traces something in an event's scope, with its parameters at their defaults, as a pick leaves them.
    fn as_picked<T>(&mut self, event: usize, rows: &[Row], trace: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.walker.who, self.walker.locals, std::mem::take(&mut self.lets));
        self.walker.who[..rows.len()].copy_from_slice(rows);
        self.walker.enter_defaults(event);
        let result = trace(self);
        (self.walker.who, self.walker.locals, self.lets) = outer;
        result
    }
}

impl HistoryRecorder {
    /// Notes the odds of the events that a pass has picked, while the state is still as the pass read it.
    ///
    /// The queue doesn't say which effect fired an event. So one gets no odds if the same effects also `Fire` it, or
    /// pick it among different rivals.
    pub(super) fn capture_picks(&mut self, state: &State, pool: &mut Pool, effects: &[Effect], pass: &Pass<'_>) {
        let rules = self.rules.clone();
        let mut walker = Walker::new(rules.program(), state, pool, self.budget);
        walker.salt = pass.salt;
        for &(event, rows) in pass.fired {
            let is_covered = rows.iter().any(|&row| self.whose.covers(state.subject(Owner::character(row))));
            if !(is_covered || rows.is_empty()) || self.picks.len() >= HISTORY_TARGETS {
                continue;
            }
            let picks = EventPick::all_of(event, effects);
            let Some(&(pick, place)) = picks.first() else { continue };
            let fires_it = |effect: &Effect| matches!(&effect.action, Action::Fire(fire) if fire.event == event);
            if picks.iter().any(|(other, _)| *other != pick) || any_effect(effects, &fires_it) {
                continue;
            }
            let odds = Tracer::new(&mut walker, &rules).odds_of(event, pick, rows).at(place);
            if walker.is_spent() {
                break;
            }
            self.picks.insert((pass.link, event, rows.to_vec()), odds);
        }
        self.budget = walker.budget;
    }
}
