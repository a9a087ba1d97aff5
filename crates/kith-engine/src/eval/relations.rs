//! Follows affixes and tiers from a character, and the paths of derived affixes.

use super::walker::Walker;
use crate::base::{Owner, Row};
use crate::ir::{DerivedAffix, SlotKind, Step};
use crate::state::record;

/// What following one stored affix or tier costs against the budget, besides a step for each that it leads to.
const STEPS_PER_VISIT: u64 = 4;

impl Walker<'_> {
    /// Appends those that a step leads to, ascending. The absent are among them.
    pub fn related(&mut self, row: Row, step: Step, found: &mut Vec<Row>) {
        let (state, rules, before) = (self.state, &self.program.defs, found.len());
        if let Some(derived) = step.slot.index_if(SlotKind::Derived) {
            return self.walk(row, &rules.derived[derived].def, step.inverse, found);
        }
        let (characters, bonds, end) = (&state.characters, &state.bonds, rules.end_of(step));
        // A reload may have changed an affix's ends, and a bond with the retired has no tiers.
        let has_tiers = |other: Row| !(characters.is_retired(row) || characters.is_retired(other));
        let mut looked_at = 0;
        let fits =
            |&other: &Row| characters.var_type(other) == end && (step.slot.kind != SlotKind::Tier || has_tiers(other));
        let has = |bond: &[u8]| bonds.layout.has(bond, step.slot);
        if let Some(linked) = bonds.links.follow(row, step) {
            found.extend(linked.inspect(|_| looked_at += 1).filter(fits));
        } else if step.inverse {
            looked_at = bonds.to(row).len();
            found.extend(bonds.to(row).iter().copied().filter(|&it| bonds.get(it, row).is_some_and(has)).filter(fits));
        } else {
            looked_at = bonds.of(row).len();
            found.extend(bonds.of(row).filter(|bond| has(bond)).map(record::partner).filter(fits));
        }
        self.budget.spent += STEPS_PER_VISIT + (looked_at + found.len() - before) as u64;
    }

    /// Whether a step leads from a bond's owner to its partner.
    pub fn is_related(&mut self, bond: Owner, step: Step) -> bool {
        let mut found = self.pool.rows.pop().unwrap_or_default();
        self.related(bond.first, step, &mut found);
        let is_found = found.binary_search(&bond.second).is_ok();
        self.done_with(found);
        is_found
    }

    /// Takes a path again and again, each time only from those that it has just reached for the first time.
    fn walk(&mut self, start: Row, affix: &DerivedAffix, backwards: bool, found: &mut Vec<Row>) {
        let [mut front, mut next] = [(); 2].map(|()| self.pool.rows.pop().unwrap_or_default());
        let first = found.len();
        front.push(start);
        for _ in 0..affix.repeat {
            for at in 0..affix.steps.len() {
                let step = if backwards { affix.steps[affix.steps.len() - 1 - at].reversed() } else { affix.steps[at] };
                self.step_from_all(&front, step, &mut next);
                std::mem::swap(&mut front, &mut next);
            }
            front.retain(|row| *row != start && found[first..].binary_search(row).is_err());
            if front.is_empty() {
                break;
            }
            found.extend_from_slice(&front);
            self.sort_members(found, first);
        }
        self.done_with(next);
        self.done_with(front);
    }

    /// Fills `reached` with all that a step leads to from any of these rows, ascending and each once.
    fn step_from_all(&mut self, rows: &[Row], step: Step, reached: &mut Vec<Row>) {
        reached.clear();
        for &row in rows {
            if self.is_spent() {
                return reached.clear();
            }
            self.related(row, step, reached);
            // Among many who are all related, the list would otherwise grow with the square of their number.
            if reached.len() > 2 * self.state.characters.held {
                self.sort_members(reached, 0);
                reached.dedup();
            }
        }
        if rows.len() > 1 {
            self.sort_members(reached, 0);
            reached.dedup();
        }
    }

    fn sort_members(&mut self, rows: &mut [Row], first: usize) {
        self.budget.spent += 2 * (rows.len() - first) as u64;
        rows[first..].sort_unstable();
    }
}
