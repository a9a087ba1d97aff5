//! Traces an effect that writes something, and the way there.

use super::items::shortlist;
use super::stored::slot_name;
use super::trace::{ExplanationKind as Kind, Label, Remark, Trace};
use super::tracer::Tracer;
use crate::base::{Binary, Owner, Span};
use crate::eval::writes::{Verb, Writes};
use crate::ir::{Action, Changes, Dice, Effect, Expr, Fate, Fold, Member, Op, Query, Rounding, SlotKind, Target, Type};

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
                Action::Pick { query, then, weight, highest, .. } => {
                    let found = then.iter().any(|it| std::ptr::eq(it, next));
                    let line = self.chosen("Pick", query, found, effect.span);
                    lines.push(line.with(self.ranking(query, weight.as_ref().filter(|_| found && *highest))));
                }
                Action::Create { var, kind, .. } => {
                    let subject = Some(self.walker.state.subject(Owner::character(self.walker.row(*var))));
                    lines.push(Trace { subject, ..self.create(*kind, effect.span) });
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
                | Action::Forget { .. } => {}
            }
        }
        lines
    }

    /// A line for whom a `Pick` or a turn of a `For` is about.
    pub(super) fn chosen(&mut self, name: &'static str, query: &'a Query, found: bool, place: Span) -> Trace {
        let mut line = Trace::new(Kind::Condition, name, f64::from(u8::from(found))).at(place);
        line.ty = Type::Truth;
        line.formula = query.filter.as_ref().map(|filter| filter.span).unwrap_or_default();
        if !found {
            return line.noting(Remark::Words("finds nobody"));
        }
        Trace { subject: Some(self.walker.state.subject(Owner::character(self.walker.row(query.var)))), ..line }
    }

    /// For a `Pick` of the highest, the number of the one in scope and those of its nearest rivals.
    pub(super) fn ranking(&mut self, query: &Query, highest: Option<&'a Expr>) -> Option<Trace> {
        let (highest, picked) = (highest?, self.walker.row(query.var));
        let (members, mut ranked) = (self.walker.matches(query), Vec::new());
        for &member in &members {
            self.walker.bind(query.var, member);
            let number = (!self.walker.is_spent()).then(|| self.walker.number(highest));
            ranked.extend(number.filter(|it| it.is_finite()).map(|number| (member, number)));
        }
        self.walker.done_with(members);
        self.walker.bind(query.var, picked);
        let left_out = shortlist(&mut ranked, Fold::Max);
        let line = self.labelled(Kind::Expression, "highest", highest);
        Some(line.with(ranked.iter().map(|&(member, it)| self.character(member, Some(it)))).with(Trace::more(left_out)))
    }

    pub(super) fn create(&self, kind: u16, place: Span) -> Trace {
        let name = self.written.entities[usize::from(kind)].info.name.clone();
        Trace::new(Kind::Effect, Label::Effect("Create", name), None).at(place)
    }

    pub(super) fn write(&mut self, effect: &'a Effect) -> Trace {
        let Changes::Slot(Target { owner, slot }) = effect.action.writes() else {
            return Trace::new(Kind::Effect, effect.span, None);
        };
        let owner = self.walker.owner(owner);
        let name = slot_name(self.written, slot);
        let label = |verb| Label::Effect(verb, name.clone());
        let line = match &effect.action {
            Action::Set { value, .. } => match self.computes(effect) {
                Some(stat) => Trace { label: label("Compute"), ..self.stat(stat, owner) },
                None => Trace {
                    ty: self.written.type_of(Member::Slot(slot)),
                    ..self.labelled(Kind::Effect, label("Set"), value)
                },
            },
            Action::Add { amount, .. } => self.add(effect, label("Add"), amount),
            Action::Give { scale, ticks, .. } => Trace::new(Kind::Effect, label("Give"), None)
                .with(scale.as_ref().map(|scale| self.labelled(Kind::Factor, "scale", scale)))
                .with(ticks.as_ref().map(|ticks| self.labelled(Kind::Expression, "ticks", ticks))),
            Action::Hold { condition, .. } => self.labelled(Kind::Effect, label("Hold"), condition),
            Action::Clear { about, .. } => {
                let about = about.map(|who| Remark::Copy { about: self.walker.spawn(who), ticks_left: None });
                Trace::new(Kind::Effect, label("Clear"), None).noting(about.unwrap_or(Remark::None))
            }
            Action::Forget { .. } => Trace::new(Kind::Effect, "Forget", None),
            Action::SetFate { to: Fate::Away, .. } => Trace::new(Kind::Effect, "Away", None),
            Action::SetFate { to: Fate::Back, .. } => Trace::new(Kind::Effect, "Back", None),
            Action::SetFate { to: Fate::Retire, .. } => Trace::new(Kind::Effect, "Retire", None),
            Action::SetFate { to: Fate::Remove, .. } => Trace::new(Kind::Effect, "Remove", None),
            // These have no target.
            Action::If { .. }
            | Action::Let { .. }
            | Action::For { .. }
            | Action::ForPairs { .. }
            | Action::Pick { .. }
            | Action::Fire(_)
            | Action::PickEvent { .. }
            | Action::Create { .. } => Trace::new(Kind::Effect, effect.span, None),
        };
        let is_dropped = !self.walker.can_land(owner, slot);
        let line =
            if is_dropped { line.noting(Remark::Words("is dropped, as the retired can't have it")) } else { line };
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
        let added = out.list.iter().find(|write| write.verb == Verb::Add).map_or(0.0, |write| write.value);
        let remark = match (out.faults.is_empty(), added == 0.0) {
            (false, _) => Remark::Words("is skipped, as it comes to no finite number"),
            (true, true) => Remark::Words("comes to zero, so nothing changes"),
            (true, false) => Remark::None,
        };
        let what = effect.target().filter(|it| it.slot.kind == SlotKind::Score && asked != 0.0 && asked.is_finite());
        let score = what.map(|it| (self.walker.owner(it.owner), &self.written.scores[it.slot.index()]));
        let has_changes =
            score.is_some_and(|it| !it.1.def.changes.is_empty() && self.walker.state.is_of_characters(it.0));
        let Some((owner, score)) = score.filter(|_| has_changes || added != asked) else {
            let line = self.labelled(Kind::Effect, label, amount);
            return if remark == Remark::None { line } else { line.noting(remark) };
        };
        let parts = self.inside(|this, parts| {
            let (changes, mut exact) = (&score.def.changes, asked);
            parts.push(this.labelled(Kind::Term, "amount", amount));
            if let Some((_, terms)) = changes.terms.split_first().filter(|_| has_changes) {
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
}
