//! Traces effects: one that wrote something, with the way there, or all that a rule would do.

use super::trace::{ExplanationKind as Kind, Label, Remark, Trace};
use super::tracer::Tracer;
use crate::base::limits::EXPLANATION_PARTS;
use crate::base::{Binary, Owner, Span, Var};
use crate::eval::writes::Writes;
use crate::ir::{Action, Dice, Effect, Expr, Fire, Op, Query, Rounding, SlotKind, Target, Type};

/// A rule's `when`, and the odds of its `chance`, which the checker has joined into one condition.
pub(crate) fn when_and_chance(condition: Option<&Expr>) -> (Option<&Expr>, Option<[&Expr; 2]>) {
    fn chance(expr: &Expr) -> Option<[&Expr; 2]> {
        let Op::Binary(Binary::Less, two) = &expr.op else { return None };
        matches!(two[0].op, Op::Random(Dice { roll: 0, .. })).then_some([expr, &two[1]])
    }
    match condition.map(|condition| (&condition.op, chance(condition))) {
        Some((Op::And(two), _)) if chance(&two[1]).is_some() => (Some(&two[0]), chance(&two[1])),
        Some((_, Some(chance))) => (None, Some(chance)),
        _ => (condition, None),
    }
}

/// The effects that `goal` stands in and the `Let`s before it, outermost first. Returns whether it is here.
fn way_to<'a>(goal: &Effect, effects: &'a [Effect], way: &mut Vec<&'a Effect>) -> bool {
    let start = way.len();
    for effect in effects {
        if std::ptr::eq(effect, goal) {
            return true;
        }
        way.push(effect);
        if effect.branches().into_iter().any(|branch| way_to(goal, branch, way)) {
            return true;
        }
        if !matches!(effect.action, Action::Let { .. }) {
            way.pop();
        }
    }
    way.truncate(start);
    false
}

impl<'a> Tracer<'_, 'a> {
    /// One write among `effects`, and then the conditions that led to it. The walker must be as it was there.
    pub fn write_among(&mut self, write: &'a Effect, effects: &'a [Effect], condition: Option<&'a Expr>) -> Vec<Trace> {
        let mut way = Vec::new();
        way_to(write, effects, &mut way);
        for effect in &way {
            if let Action::Let { local, value } = &effect.action {
                self.lets[usize::from(*local)] = Some(value);
            }
        }
        let mut lines = vec![self.write(write)];
        let (when, chance) = when_and_chance(condition);
        lines.extend(when.map(|when| self.labelled(Kind::Condition, "when", when)));
        lines.extend(chance.map(|[chance, _]| self.labelled(Kind::Condition, "chance", chance)));
        for (at, effect) in way.iter().enumerate() {
            let next = way.get(at + 1).copied().unwrap_or(write);
            match &effect.action {
                Action::If { condition, .. } => lines.push(self.labelled(Kind::Condition, "If", condition)),
                Action::Pick { query, then, .. } => {
                    let found = then.iter().any(|it| std::ptr::eq(it, next));
                    lines.push(self.chosen("Pick", query, found, effect.span));
                }
                Action::For { query, .. } | Action::ForPairs { query, .. } => {
                    lines.extend(query.filter.as_ref().map(|filter| self.labelled(Kind::Condition, "where", filter)));
                }
                Action::Let { .. } | Action::Set { .. } | Action::Add { .. } | Action::Give { .. } => {}
                Action::Clear { .. }
                | Action::Hold { .. }
                | Action::Fire(_)
                | Action::PickEvent { .. }
                | Action::SetFate { .. }
                | Action::Forget { .. }
                | Action::Create { .. } => {}
            }
        }
        lines
    }

    /// A line for whom a `Pick` or a turn of a `For` is about.
    fn chosen(&mut self, name: &'static str, query: &'a Query, found: bool, place: Span) -> Trace {
        let mut line = Trace::new(Kind::Condition, name, f64::from(u8::from(found))).at(place);
        line.ty = Type::Truth;
        line.formula = query.filter.as_ref().map(|filter| filter.span).unwrap_or_default();
        if !found {
            return line.noting(Remark::Words("finds nobody"));
        }
        Trace { subject: Some(self.walker.state.subject(Owner::character(self.walker.row(query.var)))), ..line }
    }

    fn write(&mut self, effect: &'a Effect) -> Trace {
        let Some(Target { owner, slot }) = effect.target() else { return Trace::new(Kind::Effect, effect.span, None) };
        let owner = self.walker.owner(owner);
        let name = self.written.info(slot).map(|info| info.name.clone()).unwrap_or_default();
        let label = |verb| Label::Effect(verb, name.clone());
        let line = match &effect.action {
            Action::Set { value, .. } => match self.computes(effect) {
                Some(stat) => Trace { label: label("Compute"), ..self.stat(stat, owner) },
                None => self.labelled(Kind::Effect, label("Set"), value),
            },
            Action::Add { amount, .. } => self.add(effect, label("Add"), amount),
            Action::Give { scale, .. } => Trace::new(Kind::Effect, label("Give"), None)
                .with(scale.as_ref().map(|scale| self.labelled(Kind::Factor, "scale", scale))),
            Action::Hold { condition, .. } => self.labelled(Kind::Effect, label("Hold"), condition),
            Action::Clear { .. } => Trace::new(Kind::Effect, label("Clear"), None),
            // These have no target.
            Action::If { .. }
            | Action::Let { .. }
            | Action::For { .. }
            | Action::ForPairs { .. }
            | Action::Pick { .. }
            | Action::Fire(_)
            | Action::PickEvent { .. }
            | Action::SetFate { .. }
            | Action::Forget { .. }
            | Action::Create { .. } => Trace::new(Kind::Effect, effect.span, None),
        };
        let place = if line.place.file == 0 { effect.span } else { line.place };
        Trace { kind: Kind::Effect, subject: Some(self.walker.state.subject(owner)), place, ..line }
    }

    /// The formula's stat, if this effect is a `Compute`.
    pub fn computes(&self, effect: &Effect) -> Option<usize> {
        let Action::Set { value: Expr { op: Op::Stat(_, stat), .. }, .. } = effect.action else { return None };
        self.written.stats[stat].def.of_attribute.then_some(stat)
    }

    fn add(&mut self, effect: &'a Effect, label: Label, amount: &'a Expr) -> Trace {
        let (asked, mut out) = (self.walker.number(amount), Writes::default());
        self.walker.run(std::slice::from_ref(effect), &mut out);
        let added = out.list.first().map_or(0.0, |write| write.value);
        let remark = match (out.faults.is_empty(), added == 0.0) {
            (false, _) => Remark::Words("is skipped, as it comes to no finite number"),
            (true, true) => Remark::Words("comes to zero, so nothing changes"),
            (true, false) => Remark::None,
        };
        let what = effect.target().filter(|it| it.slot.kind == SlotKind::Score && asked != 0.0 && asked.is_finite());
        let score = what.map(|it| (self.walker.owner(it.owner), &self.written.scores[it.slot.index()]));
        let Some((owner, score)) = score.filter(|it| !it.1.def.changes.is_empty() || added != asked) else {
            let line = self.labelled(Kind::Effect, label, amount);
            return if remark == Remark::None { line } else { line.noting(remark) };
        };
        let parts = self.inside(|this, parts| {
            let (changes, mut exact) = (&score.def.changes, asked);
            parts.push(this.labelled(Kind::Term, "amount", amount));
            if let Some((_, terms)) = changes.terms.split_first() {
                this.walker.change = asked;
                this.about(owner, |this| {
                    this.parts(Kind::Term, terms, parts);
                    this.parts(Kind::Factor, &changes.factors, parts);
                    exact = this.walker.formula(changes);
                });
            }
            if let Some(rounding) = score.def.rounding.filter(|_| exact != added && exact.is_finite()) {
                let how = match rounding {
                    Rounding::Nearest => "rounded",
                    Rounding::TowardZero => "rounded toward zero",
                    Rounding::ByChance => "rounded by chance",
                };
                let set =
                    ["rounding", "whole"].iter().find_map(|field| this.node(&["scores", &score.info.name, field]));
                let place = set.map(|it| it.span).unwrap_or_default();
                parts.push(Trace::new(Kind::Adjustment, how, added).noting(Remark::From(exact)).at(place));
            }
        });
        Trace::new(Kind::Effect, label, added).noting(remark).with(parts)
    }

    /// What these effects would do now. A loop is shown for its first turn.
    pub fn effects(&mut self, effects: &'a [Effect], lines: &mut Vec<Trace>) {
        for (at, effect) in effects.iter().enumerate() {
            if lines.len() >= EXPLANATION_PARTS {
                return lines.extend(Trace::more(effects.len() - at));
            }
            match &effect.action {
                Action::Let { local, value } => {
                    self.walker.locals[usize::from(*local)] = self.walker.number(value);
                    self.lets[usize::from(*local)] = Some(value);
                }
                Action::If { condition, then, otherwise } => {
                    let (line, holds) = (self.labelled(Kind::Condition, "If", condition), self.walker.holds(condition));
                    let remark = match (holds, otherwise.is_empty()) {
                        (true, _) => line.remark,
                        (false, true) => Remark::Words("so its effects are skipped"),
                        (false, false) => Remark::Words("so the other branch is taken"),
                    };
                    lines.push(line.noting(remark));
                    self.effects(if holds { then } else { otherwise }, lines);
                }
                Action::For { query, then } | Action::ForPairs { query, then, .. } => {
                    let found = self.enter_loop(effect, query);
                    let line = self.chosen("For", query, found, effect.span);
                    lines.push(self.branch(
                        line,
                        found.then_some("its first turn is shown"),
                        if found { then } else { &[] },
                    ));
                }
                Action::Pick { query, weight, highest, dice, then, otherwise, .. } => {
                    let picked = self.walker.pick(query, weight.as_ref(), *highest, *dice, &mut Writes::default());
                    picked.into_iter().for_each(|member| self.walker.bind(query.var, member));
                    let line = self.chosen("Pick", query, picked.is_some(), effect.span);
                    let branch = if picked.is_some() { then } else { otherwise };
                    lines.push(self.branch(line, picked.map(|_| "one possible pick"), branch));
                }
                Action::Fire(fire) => lines.push(self.fire(fire).at(effect.span)),
                Action::PickEvent { events, with, .. } => lines.push(self.pick_event(events, with).at(effect.span)),
                Action::Forget { .. } | Action::Create { .. } => todo!(),
                Action::SetFate { who, .. } => {
                    let subject = Some(self.walker.state.subject(Owner::character(self.walker.row(*who))));
                    lines.push(Trace { subject, ..Trace::new(Kind::Effect, "Remove", None).at(effect.span) });
                }
                Action::Set { .. }
                | Action::Add { .. }
                | Action::Give { .. }
                | Action::Clear { .. }
                | Action::Hold { .. } => lines.push(self.write(effect)),
            }
        }
    }

    fn branch(&mut self, line: Trace, remark: Option<&'static str>, effects: &'a [Effect]) -> Trace {
        let remark = remark.map_or(line.remark, Remark::Words);
        line.noting(remark).with(self.inside(|this, parts| this.effects(effects, parts)))
    }

    /// Binds the variables of a loop's first turn, and returns whether it has one.
    fn enter_loop(&mut self, effect: &Effect, query: &Query) -> bool {
        let found = std::cell::Cell::new(false);
        self.walker.turns(effect, query, &mut Writes::default(), |_, _| found.replace(true));
        found.get()
    }

    fn fire(&mut self, fire: &'a Fire) -> Trace {
        let event = &self.written.events[fire.event];
        Trace::new(Kind::Effect, Label::Effect("Fire", event.info.name.clone()), None).with(self.inside(
            |this, parts| {
                for (expr, parameter) in fire.parameters.iter().zip(&event.def.parameters) {
                    parts.push(this.labelled(Kind::Expression, &parameter.info.name, expr));
                }
                parts.extend(fire.after.as_ref().map(|after| this.labelled(Kind::Expression, "after", after)));
            },
        ))
    }

    /// The candidates that are open, by weight.
    fn pick_event(&mut self, events: &[usize], with: &[Var]) -> Trace {
        let (outer, mut open) = ((self.walker.who, self.walker.locals), Vec::new());
        let event_rows: Vec<_> = with.iter().map(|&who| self.walker.row(who)).collect();
        for &index in events {
            let event = &self.written.events[index];
            self.walker.who[..event_rows.len()].copy_from_slice(&event_rows);
            self.walker.enter_defaults(index);
            let is_open = !self.walker.is_spent() && self.walker.refusal(index).is_none();
            let weight = is_open.then(|| self.walker.formula(&event.def.weight));
            open.extend(weight.filter(|weight| weight.is_finite() && *weight > 0.0).map(|it| (&event.info, it)));
        }
        (self.walker.who, self.walker.locals) = outer;
        let remark = Remark::Matched { count: open.len(), of: events.len() };
        let left_out = super::items::shortlist(&mut open, crate::ir::expr::Fold::Max);
        let items = open.into_iter().map(|(info, weight)| Trace::new(Kind::Item, &info.name, weight).at(info.span));
        Trace::new(Kind::Effect, "PickEvent", None).noting(remark).with(items).with(Trace::more(left_out))
    }
}
