//! Traces a score as it is read: what is stored, its memories and its standing, and what limits an `Add` to it.

use super::trace::{ExplanationKind as Kind, Remark, Trace};
use super::tracer::Tracer;
use crate::base::Owner;
use crate::base::limits::EXPLANATION_PARTS;
use crate::ir::{Defined, Expr, Reading, SlotKind};
use crate::state::modifiers;

impl<'a> Tracer<'_, 'a> {
    pub fn has_standing(&self, bond: Owner, score: usize) -> bool {
        !self.written.scores[score].def.standing.is_empty() && self.walker.state.is_of_characters(bond)
    }

    /// The parts of the sum that a score is read as. There are none where it is only what is stored.
    pub fn score_terms(&mut self, bond: Owner, index: usize) -> Vec<Trace> {
        let defs = self.written;
        let kinds = modifiers::by_kind(self.walker.state.all_copies(bond)).map(|copies| usize::from(copies[0].kind));
        let memories: Vec<_> =
            kinds.filter(|&it| defs.memories.get(it).is_some_and(|it| it.def.score == Some(index))).collect();
        if memories.is_empty() && !self.has_standing(bond, index) {
            return Vec::new();
        }
        let (Defined { info, def }, slot) = (&defs.scores[index], SlotKind::Score.at(index));
        let mut total = self.walker.read(bond, slot, Reading::Stored);
        let mut terms = vec![Trace::new(Kind::Term, "stored", total)];
        for (at, &memory) in memories.iter().enumerate() {
            let worth = self.walker.read(bond, SlotKind::Memory.at(memory), Reading::Value);
            total += worth;
            if at < EXPLANATION_PARTS {
                terms.push(match <[Trace; 1]>::try_from(self.copies(bond, SlotKind::Memory.at(memory))) {
                    Ok([only]) => Trace { kind: Kind::Term, ..only },
                    Err(copies) => Trace::new(Kind::Term, &defs.memories[memory].info.name, worth).with(copies),
                });
            }
        }
        terms.extend(Trace::more(memories.len().saturating_sub(EXPLANATION_PARTS)));
        if self.has_standing(bond, index) {
            let place = self.place(&["scores", &info.name, "standing"]);
            let mut standing = self.about(bond, |this| this.formula(Kind::Term, "standing", &def.standing, place));
            let counted = self.walker.standing(bond, index);
            if standing.value != Some(counted) {
                (standing.value, standing.remark) = (Some(counted), Remark::Words("it comes to no finite number"));
            }
            total += counted;
            terms.push(Trace { subject: Some(self.walker.state.subject(bond)), ..standing });
        }
        let value = self.walker.read(bond, slot, Reading::Plain);
        terms.extend(if def.bounds.contains(total) {
            let rounding = Trace::new(Kind::Adjustment, "rounded", value).noting(Remark::From(total));
            (def.rounding.is_some() && total != value).then_some(rounding)
        } else {
            self.clamping(["scores", &info.name], total, value)
        });
        terms
    }

    /// The score's `ceiling` or its `floor` for this bond, if it has one.
    pub fn limit(&mut self, bond: Owner, score: usize, is_ceiling: bool) -> Option<Trace> {
        let def = &self.written.scores[score].def;
        let (name, limit) = if is_ceiling { ("ceiling", &def.ceiling) } else { ("floor", &def.floor) };
        let limit: &'a Expr = limit.as_ref().filter(|_| self.walker.state.is_of_characters(bond))?;
        Some(self.about(bond, |this| this.labelled(Kind::Value, name, limit)))
    }

    /// The step by which the ceiling or floor keeps a stored value at `held`, where adds would take it to `asked`.
    pub fn holding_back(&mut self, bond: Owner, score: usize, asked: f64, held: f64) -> Trace {
        let how = if held < asked { "held by the ceiling" } else { "held by the floor" };
        Trace::new(Kind::Adjustment, how, held).noting(Remark::From(asked)).with(self.limit(bond, score, held < asked))
    }
}
