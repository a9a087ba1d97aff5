//! Shows the historian each pass, while history is kept.

use super::Run;
use super::chain::{Cause, ROOT};
use crate::explain::historian::Pass;
use crate::state::NOBODY;

/// How many of the rules and events that led to a change are told.
const CAUSES: usize = 4;

impl Run<'_> {
    /// For a pass that has been read, and has yet to land.
    #[cold]
    pub(super) fn foresee(&mut self, link: u32, salt: u64) {
        let Some(historian) = &mut self.outbox.history else { return };
        let (links, inputs) = (&self.scratch.links, &self.scratch.inputs);
        let chain = std::iter::successors(Some(link), |&link| Some(links[link as usize].parent));
        let causes = chain.take_while(|&link| link != ROOT).map(|link| links[link as usize].cause);
        let (causes, mut rows): (Vec<_>, _) = (causes.take(CAUSES).collect(), Vec::new());
        if let Some(&Cause::Rule(rule)) = causes.first() {
            let (rule, changes) = (&self.program.defs.rules[rule].def, inputs.happened.get(inputs.reacting_to.clone()));
            let changes = changes.filter(|_| matches!(rule.trigger, crate::rules::effect::Trigger::Change(_)));
            let changes = changes.unwrap_or_default();
            let visited = changes.iter().filter(|&&change| self.state.visits_change(rule, change, changes));
            rows.extend(visited.map(|it| (it.owner, if it.partner == NOBODY { it.owner } else { it.partner })));
        }
        let (starts_chain, cast, parameters) = (links.len() <= 2, &inputs.cast[..], &inputs.parameters[..]);
        let pass = Pass { causes: &causes, starts_chain, salt, rows: &rows, cast, parameters };
        historian.foresee(self.state, &mut self.scratch.pool, &pass);
    }
}
