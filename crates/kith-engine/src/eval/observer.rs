//! Lets history follow a pass through the walker's own control flow.

use super::walker::Walker;
use super::writes::{Write, Writes};
use crate::base::limits::{MAX_CHARACTERS_IN_SCOPE, MAX_NUMBERS_IN_SCOPE};
use crate::base::{Owner, Row};
use crate::ir::{Changes, Effect, Target};
use crate::state::State;

/// Is shown what the effects that a walker runs would write.
pub(crate) trait Observer {
    /// Whether the rule is to run for the row with this `self` and `other`.
    fn wants_row(&self, state: &State, row: Owner) -> bool;

    /// Whether an effect that writes to this owner is to run.
    fn wants(&self, state: &State, owner: Owner) -> bool;

    /// Takes the writes of one effect, with the variables as they were there.
    fn saw(
        &mut self,
        effect: &Effect,
        who: &[Row; MAX_CHARACTERS_IN_SCOPE],
        locals: &[f64; MAX_NUMBERS_IN_SCOPE],
        writes: &[Write],
    );
}

impl Walker<'_> {
    /// Runs an effect for the observer. One that fires an event is passed over.
    #[cold]
    pub(super) fn observe(&mut self, effect: &Effect, out: &mut Writes) {
        let is_wanted = |it: Target| self.observer.as_ref().is_some_and(|o| o.wants(self.state, self.owner(it.owner)));
        if matches!(effect.action.writes(), Changes::Nothing | Changes::Entities) {
            self.effect(effect, out);
        } else if matches!(effect.action.writes(), Changes::Slot(target) if is_wanted(target)) {
            self.effect(effect, out);
            self.observer.iter_mut().for_each(|observer| observer.saw(effect, &self.who, &self.locals, &out.list));
            out.list.clear();
        } else {
            self.budget.spent += 1;
        }
    }
}
