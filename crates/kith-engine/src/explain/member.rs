//! Explains what a character, a bond or the world has.

use super::Explanation;
use super::explanation::figure;
use super::render::TraceRenderer;
use crate::base::{Owner, Subject};
use crate::history::recorder::HistoryRecorder;
use crate::history::trace::{ExplanationKind as Kind, Remark, Trace};
use crate::history::tracer::Tracer;
use crate::ir::{Action, Defined, Member, Reading, Slot, SlotKind, Target, Trigger, Visit, fit_tier, natural_tier};
use crate::state::{State, modifiers, record};

/// One question, and what it takes to answer it.
pub(crate) struct Question<'t, 'a> {
    pub state: &'a State,
    pub history: Option<&'a HistoryRecorder>,
    pub subject: Subject,
    pub owner: Owner,
    pub tracer: Tracer<'t, 'a>,
    pub renderer: TraceRenderer<'a>,
}

impl<'a> Question<'_, 'a> {
    pub fn render(&self, trace: &Trace) -> Explanation {
        self.renderer.render(trace, self.subject)
    }

    pub fn member(&mut self, member: Member) -> Explanation {
        let line = match member {
            Member::Slot(slot) => self.slot(slot),
            Member::Stat(stat) => {
                let trace = self.tracer.stat(stat, self.owner);
                self.render(&trace)
            }
        };
        match self.state.formed(self.owner) {
            Some(_) => line,
            None => line.noting("there is no such bond, so it reads as a new one would"),
        }
    }

    fn slot(&mut self, slot: Slot) -> Explanation {
        let (defs, index) = (self.tracer.written, slot.index());
        let value = self.read(slot, Reading::Plain);
        let Some(info) = defs.info(slot) else { return Explanation::new(Kind::Member, "").worth(value) };
        let mut line = Explanation::new(Kind::Member, &*info.name).at(self.renderer.locate(info.span));
        line.subject = Some(self.subject);
        let line = if slot.kind.is_number() { line.worth(value) } else { line.holding(value != 0.0) };
        match slot.kind {
            SlotKind::Score => self.score(line, index),
            SlotKind::Tier => self.tier(line, index),
            SlotKind::Activity => {
                let held = defs.activity(self.state.characters.activity[self.owner.first as usize]);
                let held = held.map_or("nothing", |held| &defs.activities[held].info.name);
                line.noting(format!("the game has set the activity {held}"))
            }
            SlotKind::Origin => {
                self.state.bonds.get(self.owner.first, self.owner.second).into_iter().fold(line, |line, bond| {
                    let origin = defs.origins.get(usize::from(self.state.bonds.layout.origin(bond)));
                    let origin = origin.map_or("no origin".into(), |it| format!("the origin {}", it.info.name));
                    line.noting(format!("the bond formed at tick {}, with {origin}", record::formed(bond)))
                })
            }
            kind if kind.is_flag() => self.flag(line, slot),
            kind => match defs.attributes(kind.scope())[index].def.formula {
                Some(stat) => self.computed(line, slot, stat),
                None => line.with(self.past(slot)),
            },
        }
    }

    pub(super) fn read(&mut self, slot: Slot, reading: Reading) -> f64 {
        self.tracer.walker.read(self.owner, slot, reading)
    }

    fn computed(&mut self, line: Explanation, slot: Slot, stat: usize) -> Explanation {
        let record = self.record(slot);
        let computed = record.as_ref().and_then(|record| record.computed.as_ref()).filter(|it| it.breakdown.is_some());
        let (mut line, formula) = match computed {
            Some(computed) => {
                let note = format!("as computed at tick {} by {}", computed.tick, computed.source.name());
                let (line, lines) =
                    self.breakdown(Explanation { tick: Some(computed.tick), ..line.noting(note) }, computed);
                let mut lines = lines.into_iter();
                (line, lines.next().map(|formula| formula.with(lines.filter(|it| it.kind == Kind::Adjustment))))
            }
            None => {
                let now = self.tracer.stat(stat, self.owner);
                let value = figure(now.value.unwrap_or_default());
                (
                    line.noting(format!("the breakdown is as it would be computed now, which gives {value}")),
                    Some(self.render(&now)),
                )
            }
        };
        if let Some(formula) = formula {
            (line.formula, line.parts) = (formula.formula, formula.parts);
        }
        let is_only_computed = record.is_some_and(|record| record.computed.is_some() && record.latest.is_none());
        if is_only_computed { line } else { line.with(self.past(slot)) }
    }

    fn score(&mut self, mut line: Explanation, index: usize) -> Explanation {
        let defs = self.tracer.written;
        if let Some(tier) = defs.tiers.get(self.held_tier(index)).filter(|_| !defs.scores[index].def.tiers.is_empty()) {
            line = line.noting(format!("tier {}", tier.info.name));
        }
        let mut past = self.past(SlotKind::Score.at(index));
        let kinds = modifiers::by_kind(self.state.all_copies(self.owner)).map(|copies| usize::from(copies[0].kind));
        let memories: Vec<_> =
            kinds.filter(|&it| defs.memories.get(it).is_some_and(|it| it.def.score == Some(index))).collect();
        let had_memory = (0..defs.memories.len())
            .filter(|&it| defs.memories[it].def.score == Some(index))
            .any(|it| self.record(SlotKind::Memory.at(it)).is_some_and(|record| !record.tallies.is_empty()));
        if had_memory || !memories.is_empty() {
            past[0].name.insert_str(0, "memories aside, ");
        }
        if memories.is_empty() {
            return line.with(past);
        }
        let mut total = self.read(SlotKind::Score.at(index), Reading::Stored);
        line.parts.push(Explanation::new(Kind::Term, "stored").worth(total));
        for (at, &memory) in memories.iter().enumerate() {
            let worth = self.read(SlotKind::Memory.at(memory), Reading::Value);
            total += worth;
            if at < crate::base::limits::EXPLANATION_PARTS {
                let term = match <[Trace; 1]>::try_from(self.tracer.copies(self.owner, SlotKind::Memory.at(memory))) {
                    Ok([only]) => Trace { kind: Kind::Term, ..only },
                    Err(copies) => Trace::new(Kind::Term, &defs.memories[memory].info.name, worth).with(copies),
                };
                line.parts.push(self.render(&term));
            }
        }
        let left_out = Trace::more(memories.len().saturating_sub(crate::base::limits::EXPLANATION_PARTS));
        let (Defined { info, def }, value) = (&defs.scores[index], line.value.unwrap_or(total));
        let adjustment = if !def.bounds.contains(total) {
            self.tracer.clamping(["scores", &info.name], total, value)
        } else {
            let rounding = Trace::new(Kind::Adjustment, "rounded", value).noting(Remark::From(total));
            (def.rounding.is_some() && total != value).then_some(rounding)
        };
        line.with(left_out.iter().chain(&adjustment).map(|it| self.render(it))).with(past)
    }

    fn held_tier(&self, score: usize) -> usize {
        let bonds = &self.state.bonds;
        bonds.layout.tier(bonds.get(self.owner.first, self.owner.second).unwrap_or(&bonds.blank), score).into()
    }

    fn tier(&mut self, mut line: Explanation, index: usize) -> Explanation {
        let defs = self.tracer.written;
        let (tier, held) = (&defs.tiers[index].def, self.held_tier(defs.tiers[index].def.score));
        let Defined { info: score, def: ladder } = &defs.scores[tier.score];
        let value = self.read(SlotKind::Score.at(tier.score), Reading::Plain);
        let natural = usize::from(natural_tier(defs, tier.score, value));
        let holder = defs.tiers.get(held).unwrap_or(&defs.tiers[index]);
        line = line.noting(format!("{} is {}", score.name, figure(value)));
        if held != index {
            line = line.noting(format!("the bond is in {}", holder.info.name));
        }
        // The tier's own thresholds, and those of the neighbours that it runs up or down to.
        let above = (index >= ladder.middle && tier.at_most.is_none()).then_some(index + 1);
        let below = index.checked_sub(1).filter(|_| index <= ladder.middle && tier.at_least.is_none());
        let neighbour = |at: Option<usize>| at.filter(|at| ladder.tiers.contains(at)).map(|at| &defs.tiers[at]);
        let exit = if held > ladder.middle { "leave_below" } else { "leave_above" };
        let thresholds = [
            (None, "at_least", &tier.at_least),
            (None, "at_most", &tier.at_most),
            neighbour(above).map_or((None, "", &None), |it| (Some(it), "at_least", &it.def.at_least)),
            neighbour(below).map_or((None, "", &None), |it| (Some(it), "at_most", &it.def.at_most)),
            (
                Some(holder).filter(|_| held != index),
                exit,
                if held == index || held != natural { &holder.def.exit } else { &None },
            ),
        ];
        for (of, field, constant) in thresholds {
            let Some(constant) = constant else { continue };
            let trace = self.tracer.constant(field, constant);
            let mut part = self.render(&trace);
            of.into_iter().for_each(|of| part.name = format!("{}.{field}", of.info.name));
            line.parts.push(part);
        }
        if holder.def.permanent {
            let place = self.tracer.node(&["tiers", &holder.info.name, "permanent"]).map(|it| it.span);
            let part = Explanation::new(Kind::Value, format!("{}.permanent", holder.info.name)).holding(true);
            line.parts.push(part.noting("a bond never leaves it").at(place.and_then(|it| self.renderer.locate(it))));
        } else if held != natural && usize::from(fit_tier(defs, tier.score, held as u16, value, |_| true)) == held {
            line = line.noting(format!("it is kept until the score passes {exit}"));
        }
        // The entry condition of this tier, and of one that the score has reached in vain.
        for at in [Some(index), (natural != held && natural != index).then_some(natural)].into_iter().flatten() {
            let Defined { info, def } = &defs.tiers[at];
            let Some(condition) = &def.enter_if else { continue };
            let owner = if ladder.mutual { self.owner.min(self.owner.reversed()) } else { self.owner };
            let trace = self.tracer.about(owner, |it| it.labelled(Kind::Condition, "enter_if", condition));
            let note = if at == held {
                "as it is now; it counts only on the way in"
            } else {
                "checked whenever the score is written"
            };
            line.parts
                .push(Explanation { name: format!("{}.enter_if", info.name), ..self.render(&trace).noting(note) });
        }
        line.with(self.tier_moves(tier.score)).with([self.member(Member::Slot(SlotKind::Score.at(tier.score)))])
    }

    /// A trait, affix, mood or memory.
    fn flag(&mut self, mut line: Explanation, slot: Slot) -> Explanation {
        let defs = self.tracer.written;
        let mut traces = self.tracer.copies(self.owner, slot);
        if !traces.is_empty() {
            let worth = self.read(slot, Reading::Value);
            line = line.noting(format!("worth {}", figure(worth)));
        }
        // What a periodic rule holds for as long as a condition is true can be judged now.
        for Defined { def: rule, .. } in &defs.rules {
            let who = match rule.trigger {
                Trigger::Every(_, Visit::Each) => Owner::character(0),
                Trigger::Every(_, Visit::Pairs(_)) => Owner::bond(0, 1),
                _ => continue,
            };
            for effect in rule.effects.iter().take_while(|effect| !matches!(effect.action, Action::Let { .. })) {
                if let Action::Hold { condition, .. } = &effect.action
                    && effect.target() == Some(Target { owner: who, slot })
                    && traces.len() < crate::base::limits::EXPLANATION_PARTS
                {
                    traces.push(self.tracer.labelled(Kind::Condition, "held while", condition));
                }
            }
        }
        line.with(traces.iter().map(|trace| self.render(trace))).with(self.past(slot))
    }
}
