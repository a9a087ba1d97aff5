//! Follows the effects as they were written, stopping at each one that writes.

use crate::eval::walker::Walker;
use crate::eval::writes::Writes;
use crate::rules::effect::{Action, Effect};
use crate::rules::expr::Query;

impl Walker<'_> {
    /// Shows `see` each effect that is reached and has none inside it, with the variables as they are there.
    pub(super) fn follow<'e>(&mut self, effects: &'e [Effect], see: &mut dyn FnMut(&mut Self, &'e Effect)) {
        for effect in effects {
            self.budget.spent += 1;
            match &effect.action {
                Action::Let { local, value } => self.locals[usize::from(*local)] = self.number(value),
                Action::If { condition, then, otherwise } => {
                    let branch = if self.holds(condition) { then } else { otherwise };
                    self.follow(branch, see);
                }
                Action::For { query, then } | Action::ForPairs { query, then, .. } => {
                    self.turns(effect, query, &mut |walker| {
                        walker.follow(then, see);
                        true
                    });
                }
                Action::Pick { query, weight, dice, then, otherwise } => {
                    let picked = self.pick(query, weight.as_ref(), *dice, &mut Writes::default());
                    picked.into_iter().for_each(|member| self.bind(query.var, member));
                    self.follow(if picked.is_some() { then } else { otherwise }, see);
                }
                Action::Fire(_) | Action::PickEvent { .. } | Action::Remove { .. } => {}
                _ => see(self, effect),
            }
        }
    }

    /// Binds the variables of each turn of a loop, for as long as `turn` returns true.
    pub(super) fn turns(&mut self, effect: &Effect, query: &Query, turn: &mut dyn FnMut(&mut Self) -> bool) {
        let members = self.members(&query.source);
        let mut visit = |walker: &mut Self| {
            walker.budget.spent += 1;
            !walker.is_spent() && (query.filter.as_ref().is_some_and(|filter| !walker.holds(filter)) || turn(walker))
        };
        for (index, &first) in members.iter().enumerate() {
            self.bind(query.var, first);
            let go_on = match effect.action {
                Action::ForPairs { once, .. } => {
                    members[if once { index } else { 0 }..].iter().filter(|&&second| second != first).all(|&second| {
                        self.bind(query.var + 1, second);
                        visit(self)
                    })
                }
                _ => visit(self),
            };
            if !go_on {
                break;
            }
        }
        self.done_with(members);
    }
}
