//! Explains a bond's scores and tiers.

use super::Explanation;
use super::explanation::figure;
use super::member::Question;
use super::render::counted;
use crate::history::trace::ExplanationKind as Kind;
use crate::ir::{Defined, Member, NONE, Reading, SlotKind, fit_tier, natural_tier};

impl Question<'_, '_> {
    pub(super) fn score(&mut self, mut line: Explanation, index: usize) -> Explanation {
        let defs = self.tracer.written;
        if let Some(tier) = self.held_tier(index) {
            line = line.noting(format!("tier {}", defs.tiers[tier].info.name));
        }
        let (terms, mut past) = (self.tracer.score_terms(self.owner, index), self.past(SlotKind::Score.at(index)));
        let has_had_memory =
            (0..defs.memories.len()).filter(|&it| defs.memories[it].def.score == Some(index)).any(|it| {
                !self.state.copies(self.owner, it).is_empty()
                    || self.record(SlotKind::Memory.at(it)).is_some_and(|record| !record.tallies.is_empty())
            });
        let aside = match (has_had_memory, self.tracer.has_standing(self.owner, index)) {
            (true, true) => "memories and standing aside, ",
            (true, false) => "memories aside, ",
            (false, true) => "standing aside, ",
            (false, false) => "",
        };
        past[0].name.insert_str(0, aside);
        let limits =
            [(true, "adds can't raise the stored value past it"), (false, "adds can't lower the stored value past it")];
        let limits = limits.map(|(is_ceiling, words)| {
            self.tracer.limit(self.owner, index, is_ceiling).map(|limit| self.render(&limit).noting(words))
        });
        self.with_traces(line, terms).with(limits.into_iter().flatten()).with(past)
    }

    /// The tier that the bond is in, if the score has tiers.
    fn held_tier(&mut self, score: usize) -> Option<usize> {
        Some(self.tracer.walker.tier(self.owner, score)).filter(|&tier| tier != NONE).map(usize::from)
    }

    /// When a bond's tier is fitted to its score, besides each time that the score is written.
    fn next_refit(&self, score: usize) -> Option<String> {
        let has_retired = self.owner.characters().any(|row| self.state.characters.is_retired(row));
        self.state.formed(self.owner).filter(|_| !has_retired)?;
        if self.state.has_absent(self.owner) {
            return Some("the tier catches up when both are present".into());
        }
        let def = &self.tracer.written.scores[score].def;
        let every = def.every.filter(|_| self.state.is_of_characters(self.owner))?;
        // A mutual tier is refitted from the earlier character's end.
        let refitted_with = if def.mutual { self.owner.first.min(self.owner.second) } else { self.owner.first };
        let due = self.state.next_due(every, def.spread.then_some(refitted_with));
        Some(format!("the tier is refitted every {}, next at tick {due}", counted(every, "tick")))
    }

    pub(super) fn tier(&mut self, mut line: Explanation, index: usize) -> Explanation {
        let defs = self.tracer.written;
        let (tier, held) = (&defs.tiers[index].def, self.held_tier(defs.tiers[index].def.score).unwrap_or(index));
        let Defined { info: score, def: score_def } = &defs.scores[tier.score];
        let value = self.read(SlotKind::Score.at(tier.score), Reading::Plain);
        let natural = usize::from(natural_tier(defs, tier.score, value));
        let holder = defs.tiers.get(held).unwrap_or(&defs.tiers[index]);
        line = line.noting(format!("{} is {}", score.name, figure(value)));
        if held != index {
            line = line.noting(format!("the bond is in {}", holder.info.name));
        }
        // The tier's own thresholds, and those of the neighbours that it runs up or down to.
        let above = (index >= score_def.middle && tier.at_most.is_none()).then_some(index + 1);
        let below = index.checked_sub(1).filter(|_| index <= score_def.middle && tier.at_least.is_none());
        let neighbour = |at: Option<usize>| at.filter(|at| score_def.tiers.contains(at)).map(|at| &defs.tiers[at]);
        let exit = if held > score_def.middle { "leave_below" } else { "leave_above" };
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
        } else if held != natural {
            line = self.next_refit(tier.score).into_iter().fold(line, Explanation::noting);
        }
        // The entry condition of this tier, and of one that the score has reached in vain.
        for at in [Some(index), (natural != held && natural != index).then_some(natural)].into_iter().flatten() {
            let Defined { info, def } = &defs.tiers[at];
            let Some(condition) = def.enter_if.as_ref().filter(|_| self.state.is_of_characters(self.owner)) else {
                continue;
            };
            let owner = if score_def.mutual { self.owner.min(self.owner.reversed()) } else { self.owner };
            let trace = self.tracer.about(owner, |it| it.labelled(Kind::Condition, "enter_if", condition));
            let note = if at == held {
                "as it is now; it counts only on the way in"
            } else if score_def.every.is_some() {
                "checked whenever the score is written or refitted"
            } else {
                "checked whenever the score is written"
            };
            line.parts
                .push(Explanation { name: format!("{}.enter_if", info.name), ..self.render(&trace).noting(note) });
        }
        line.with(self.tier_moves(tier.score)).with([self.member(Member::Slot(SlotKind::Score.at(tier.score)))])
    }
}
