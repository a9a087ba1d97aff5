//! Explains what a character, a bond or the world has.

use super::explanation::figure;
use super::teller::Teller;
use super::trace::Trace;
use super::tracer::Tracer;
use super::{Explanation, ExplanationKind as Kind, effects, historian};
use crate::eval::writes::Field;
use crate::program::ladder;
use crate::program::meanings::Member;
use crate::rules::definitions::{Entry, Info};
use crate::rules::effect::{Action, Trigger, Visit};
use crate::rules::expr::{BondField, Expr, Reading};
use crate::society::read::reading;
use crate::state::{Row, modifiers, record};
use crate::syntax::Span;
use crate::{Scope, Society, Subject};

/// One question, and what it takes to answer it.
pub(super) struct Asked<'t, 'a> {
    pub society: &'a Society,
    pub subject: Subject,
    pub rows: (Row, Row),
    pub tracer: Tracer<'t, 'a>,
    pub teller: Teller<'a>,
}

impl<'a> Asked<'_, 'a> {
    pub fn tell(&self, trace: &Trace) -> Explanation {
        self.teller.tell(trace, self.subject)
    }

    pub fn member(&mut self, member: Member, scope: Scope) -> Explanation {
        let (defs, (owner, partner)) = (self.tracer.written, self.rows);
        let value = self.tracer.walker.number(&Expr::number(reading(member, scope), Span::default()));
        let line = |this: &Self, info: &Info| Explanation {
            subject: Some(this.subject),
            ..Explanation::new(Kind::Member, &*info.name).worth(value).at(this.teller.locate(info.span))
        };
        let flag = |this: &Self, info| line(this, info).holding(value != 0.0);
        let bond = if scope == Scope::Bond { self.society.state.bonds.get(owner, partner) } else { None };
        let field = historian::field(member, scope);
        let line = match (member, field) {
            (Member::Stat(stat), _) => {
                let trace = self.tracer.stat(stat, owner, partner);
                self.tell(&trace)
            }
            (Member::Attribute(index), Some(field)) => {
                let Entry { info, def } = &defs.attributes(scope)[index];
                match def.formula {
                    Some(stat) => self.computed(line(self, info), field, stat),
                    None => line(self, info).with(self.past(field)),
                }
            }
            (Member::Score(score), _) => self.score(line(self, &defs.scores[score].info), score),
            (Member::Tier(tier), _) => self.tier(flag(self, &defs.tiers[tier].info), tier),
            (Member::Activity(activity), _) => {
                let held = defs.activity(self.society.state.characters.activity[owner as usize]);
                let held = held.map_or("nothing", |held| &defs.activities[held].info.name);
                flag(self, &defs.activities[activity].info).noting(format!("the game has set the activity {held}"))
            }
            (Member::Origin(origin), _) => {
                let line = flag(self, &defs.origins[origin].info);
                bond.into_iter().fold(line, |line, bond| {
                    let origin = defs.origins.get(usize::from(self.society.state.bonds.layout.origin(bond)));
                    let origin = origin.map_or("no origin".into(), |it| format!("the origin {}", it.info.name));
                    line.noting(format!("the bond formed at tick {}, with {origin}", record::formed(bond)))
                })
            }
            (_, field) => match field.and_then(|field| Some((field, field.info(defs)?))) {
                Some((field, info)) => self.flag(flag(self, info), field),
                None => Explanation::new(Kind::Member, "").worth(value),
            },
        };
        if scope == Scope::Bond && bond.is_none() {
            return line.noting("there is no such bond, so it reads as a new one would");
        }
        line
    }

    fn computed(&mut self, line: Explanation, field: Field, stat: usize) -> Explanation {
        let record = self.record(field);
        let computed = record.as_ref().and_then(|record| record.computed.as_ref()).filter(|it| it.breakdown.is_some());
        let (mut line, formula) = match computed {
            Some(computed) => {
                let note = format!("as computed at tick {} by {}", computed.tick, computed.mover.name());
                let (line, lines) =
                    self.breakdown(Explanation { tick: Some(computed.tick), ..line.noting(note) }, computed);
                let mut lines = lines.into_iter();
                (line, lines.next().map(|formula| formula.with(lines.filter(|it| it.kind == Kind::Adjustment))))
            }
            None => {
                let now = self.tracer.stat(stat, self.rows.0, self.rows.1);
                let value = figure(now.value.unwrap_or_default());
                (
                    line.noting(format!("the breakdown is as it would be computed now, which gives {value}")),
                    Some(self.tell(&now)),
                )
            }
        };
        if let Some(formula) = formula {
            (line.formula, line.parts) = (formula.formula, formula.parts);
        }
        let is_only_computed = record.is_some_and(|record| record.computed.is_some() && record.latest.is_none());
        if is_only_computed { line } else { line.with(self.past(field)) }
    }

    fn score(&mut self, mut line: Explanation, index: usize) -> Explanation {
        let (defs, (owner, partner), bonds) = (self.tracer.written, self.rows, &self.society.state.bonds);
        if let Some(tier) = defs.tiers.get(self.held_tier(index)).filter(|_| !defs.scores[index].def.tiers.is_empty()) {
            line = line.noting(format!("tier {}", tier.info.name));
        }
        let mut past = self.past(Field::Score(index as u16));
        let kinds = modifiers::by_kind(bonds.memories_of(owner, partner)).map(|copies| usize::from(copies[0].kind));
        let memories: Vec<_> =
            kinds.filter(|&it| defs.memories.get(it).is_some_and(|it| it.def.score == index)).collect();
        let had_memory = (0..defs.memories.len())
            .filter(|&it| defs.memories[it].def.score == index)
            .any(|it| self.record(Field::Memory(it as u16)).is_some_and(|record| !record.tallies.is_empty()));
        if had_memory || !memories.is_empty() {
            past[0].name.insert_str(0, "memories aside, ");
        }
        if memories.is_empty() {
            return line.with(past);
        }
        let mut total = self.tracer.walker.bond(owner, partner, BondField::Stored(index));
        line.parts.push(Explanation::new(Kind::Term, "stored").worth(total));
        for (at, &memory) in memories.iter().enumerate() {
            let worth = self.tracer.walker.bond(owner, partner, BondField::Memory(memory, Reading::Value));
            total += worth;
            if at < crate::limits::EXPLANATION_PARTS {
                let term = match <[Trace; 1]>::try_from(self.tracer.memory(owner, partner, memory)) {
                    Ok([only]) => Trace { kind: Kind::Term, ..only },
                    Err(copies) => Trace::new(Kind::Term, &defs.memories[memory].info.name, worth).with(copies),
                };
                line.parts.push(self.tell(&term));
            }
        }
        let left_out = Trace::more(memories.len().saturating_sub(crate::limits::EXPLANATION_PARTS));
        let (Entry { info, def }, value) = (&defs.scores[index], line.value.unwrap_or(total));
        let adjustment = if !def.bounds.contains(total) {
            self.tracer.clamping(["scores", &info.name], total, value)
        } else {
            let rounding = Trace::new(Kind::Adjustment, "rounded", value).noting(super::trace::Remark::From(total));
            (def.rounding.is_some() && total != value).then_some(rounding)
        };
        line.with(left_out.iter().chain(&adjustment).map(|it| self.tell(it))).with(past)
    }

    fn held_tier(&self, score: usize) -> usize {
        let bonds = &self.society.state.bonds;
        bonds.layout.tier(bonds.get(self.rows.0, self.rows.1).unwrap_or(&bonds.blank), score).into()
    }

    fn tier(&mut self, mut line: Explanation, index: usize) -> Explanation {
        let (defs, (owner, partner)) = (self.tracer.written, self.rows);
        let (tier, held) = (&defs.tiers[index].def, self.held_tier(defs.tiers[index].def.score));
        let Entry { info: score, def: ladder } = &defs.scores[tier.score];
        let value = self.tracer.walker.bond(owner, partner, BondField::Score(tier.score));
        let natural = usize::from(ladder::natural(defs, tier.score, value));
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
            let mut part = self.tell(&trace);
            of.into_iter().for_each(|of| part.name = format!("{}.{field}", of.info.name));
            line.parts.push(part);
        }
        if holder.def.permanent {
            let place = self.tracer.node(&["tiers", &holder.info.name, "permanent"]).map(|it| it.span);
            let part = Explanation::new(Kind::Value, format!("{}.permanent", holder.info.name)).holding(true);
            line.parts.push(part.noting("a bond never leaves it").at(place.and_then(|it| self.teller.locate(it))));
        } else if held != natural && usize::from(ladder::fit(defs, tier.score, held as u16, value, |_| true)) == held {
            line = line.noting(format!("it is kept until the score passes {exit}"));
        }
        // The entry condition of this tier, and of one that the score has reached in vain.
        for at in [Some(index), (natural != held && natural != index).then_some(natural)].into_iter().flatten() {
            let Entry { info, def } = &defs.tiers[at];
            let Some(condition) = &def.enter_if else { continue };
            let (a, b) = if ladder.mutual { (owner.min(partner), owner.max(partner)) } else { (owner, partner) };
            let trace = self.tracer.about(a, b, |it| it.headed(Kind::Condition, "enter_if", condition));
            let note = if at == held {
                "as it is now; it counts only on the way in"
            } else {
                "checked whenever the score is written"
            };
            line.parts.push(Explanation { name: format!("{}.enter_if", info.name), ..self.tell(&trace).noting(note) });
        }
        line.with(self.tier_moves(tier.score)).with([self.member(Member::Score(tier.score), Scope::Bond)])
    }

    /// A trait, affix, mood or memory.
    fn flag(&mut self, mut line: Explanation, field: Field) -> Explanation {
        let (defs, (owner, partner)) = (self.tracer.written, self.rows);
        let mut traces = match field {
            Field::Mood(mood) => self.tracer.mood(owner, mood.into()),
            Field::Memory(memory) => self.tracer.memory(owner, partner, memory.into()),
            _ => Vec::new(),
        };
        if !traces.is_empty() {
            let worth = historian::stored(self.tracer.walker, self.rows, field, Reading::Value);
            line = line.noting(format!("worth {}", figure(worth)));
        }
        // What a periodic rule holds for as long as a condition is true can be judged now.
        for Entry { def: rule, .. } in &defs.rules {
            let who = match rule.trigger {
                Trigger::Every(_, Visit::Each) => [Some(0), None],
                Trigger::Every(_, Visit::Pairs(_)) => [Some(0), Some(1)],
                _ => continue,
            };
            for effect in rule.effects.iter().take_while(|effect| !matches!(effect.action, Action::Let { .. })) {
                if let Action::Hold { condition, .. } = &effect.action
                    && effects::target(effect) == Some((field, who))
                    && traces.len() < crate::limits::EXPLANATION_PARTS
                {
                    traces.push(self.tracer.headed(Kind::Condition, "held while", condition));
                }
            }
        }
        line.with(traces.iter().map(|trace| self.tell(trace))).with(self.past(field))
    }
}
