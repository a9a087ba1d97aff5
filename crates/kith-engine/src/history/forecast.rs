//! Traces all that a rule or event would do now.

use super::odds::EventPick;
use super::stored::stored_number;
use super::trace::{ExplanationKind as Kind, Label, Remark, Trace};
use super::tracer::Tracer;
use crate::base::limits::{EXPLANATION_ITEMS, EXPLANATION_PARTS};
use crate::eval::writes::{Verb, Writes, resolve};
use crate::ir::{Action, Effect, Fire, Query};

impl<'a> Tracer<'_, 'a> {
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
                    let line = line.with(self.ranking(query, weight.as_ref().filter(|_| picked.is_some() && *highest)));
                    let branch = if picked.is_some() { then } else { otherwise };
                    lines.push(self.branch(line, picked.filter(|_| !highest).map(|_| "one possible pick"), branch));
                }
                Action::Fire(fire) => lines.push(self.fire(fire).at(effect.span)),
                Action::PickEvent { events, with, highest, .. } => {
                    let rows: Vec<_> = with.iter().map(|&who| self.walker.row(who)).collect();
                    lines.push(self.pick_event(EventPick { events, highest: *highest }, &rows).at(effect.span));
                }
                Action::Create { kind, then, .. } => {
                    let remark = Remark::Words("its effects can't be worked out before the entity exists");
                    let texts = then.iter().take(EXPLANATION_ITEMS).map(|it| Trace::new(Kind::Effect, it.span, None));
                    let line =
                        self.create(*kind, effect.span).noting(if then.is_empty() { Remark::None } else { remark });
                    lines.push(line.with(texts).with(Trace::more(then.len().saturating_sub(EXPLANATION_ITEMS))));
                }
                Action::Add { .. } => lines.push(self.write(effect).with(self.would_be_held(effect))),
                Action::Set { .. }
                | Action::Give { .. }
                | Action::Clear { .. }
                | Action::Hold { .. }
                | Action::SetFate { .. }
                | Action::Forget { .. } => lines.push(self.write(effect)),
            }
        }
    }

    /// The step by which a score's ceiling or floor would hold back this `Add`, were it alone in its pass.
    fn would_be_held(&mut self, add: &Effect) -> Option<Trace> {
        let mut out = Writes::default();
        self.walker.run(std::slice::from_ref(add), &mut out);
        let added = *out.list.iter().find(|write| write.verb == Verb::Add)?;
        let bond = added.owner;
        out.list.retain(|write| write.owner == bond);
        let before = stored_number(self.walker, bond, added.slot);
        let (asked, held) = (before + added.value, resolve(before, &out.list));
        (held != asked).then(|| self.holding_back(bond, added.slot.index(), asked, held))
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
        let mut line = Trace::new(Kind::Effect, Label::Effect("Fire", event.info.name.clone()), None);
        if self.walker.group_of(fire).is_some_and(|group| !event.def.takes(fire.with.len() + group.len())) {
            line = line.noting(Remark::Words("fires nothing, as its group is too small"));
        }
        line.with(self.inside(|this, parts| {
            for (expr, parameter) in fire.parameters.iter().zip(&event.def.parameters) {
                parts.push(Trace {
                    ty: parameter.def.ty,
                    ..this.labelled(Kind::Expression, &parameter.info.name, expr)
                });
            }
            parts.extend(fire.after.as_ref().map(|after| this.labelled(Kind::Expression, "after", after)));
        }))
    }
}
