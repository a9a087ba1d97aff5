//! Shows the history recorder each pass, while history is kept.

use super::chain::ROOT;
use super::{Scratch, Simulation};
use crate::base::Owner;
use crate::history::recorder::Pass;
use crate::ir::Slot;

/// How many of the rules and events that led to a change are told.
const CAUSES: usize = 4;

impl Simulation<'_> {
    /// For a flag or copy that an affix's `at_most`, or this tag's `keep`, takes away.
    pub(super) fn note_crowded_out(&mut self, owner: Owner, slot: Slot, tag: Option<usize>) {
        let Some(recorder) = &mut self.history else { return };
        for owner in owner.directions(self.program.defs.is_mutual(slot)) {
            recorder.crowded_out(self.state, owner, slot, tag);
        }
    }

    /// For a pass that has been read, and has yet to land.
    #[cold]
    pub(super) fn capture_pass(&mut self, link: u32, salt: u64, changes: std::ops::Range<usize>) {
        let Some(recorder) = &mut self.history else { return };
        let Scratch { links, inputs, pool, buffers, writes, .. } = &mut *self.scratch;
        let chain = std::iter::successors(Some(link), |&link| Some(links[link as usize].parent));
        let causes = chain.take_while(|&link| link != ROOT).map(|link| links[link as usize].cause);
        let fired = writes.queue.firings.iter().rev().take_while(|firing| firing.link == link);
        let fired = fired.map(|firing| (firing.event, &writes.queue.rows[firing.characters.clone()]));
        let pass = Pass {
            link,
            parent: links[link as usize].parent,
            fired: &fired.collect::<Vec<_>>(),
            causes: &causes.take(CAUSES).collect::<Vec<_>>(),
            starts_chain: links.len() <= 2,
            salt,
            changes: &inputs.pending[changes],
            event_rows: &inputs.event_rows,
            parameters: &inputs.parameters,
        };
        recorder.capture_pass(self.state, pool, buffers, &pass);
    }
}
