//! Tracks which of a scenario's steps comes next.

use std::sync::Arc;

use crate::scenario::{Step, StepAction};

/// What to play next.
pub(super) enum Upcoming {
    SpawnCast,
    /// Play `steps[index]`. For a `Run` or a `Repeat` this is only its beginning: its ticks or steps follow.
    Step {
        steps: Arc<[Step]>,
        index: usize,
        is_outermost: bool,
    },
    Tick,
    /// A recording has played its next step already.
    Replayed(super::Progress),
    End,
}

#[derive(Clone)]
struct StepList {
    steps: Arc<[Step]>,
    next: usize,
    /// How many rounds of these steps are left, counting the one under way.
    rounds_left: u64,
}

#[derive(Clone)]
pub(super) struct StepCursor {
    has_begun: bool,
    /// The scenario's steps, then each `Repeat` that is under way.
    frames: Vec<StepList>,
    /// How many ticks are left of the `Run` step that is under way.
    ticks_left: u64,
}

impl StepCursor {
    pub(super) fn new(steps: Arc<[Step]>) -> Self {
        Self { has_begun: false, frames: vec![StepList { steps, next: 0, rounds_left: 1 }], ticks_left: 0 }
    }

    pub(super) fn next(&mut self, may_tick: bool) -> Upcoming {
        if !std::mem::replace(&mut self.has_begun, true) {
            return Upcoming::SpawnCast;
        }
        if self.ticks_left > 0 {
            self.ticks_left -= u64::from(may_tick);
            return if may_tick { Upcoming::Tick } else { Upcoming::End };
        }
        while let Some(frame) = self.frames.last_mut() {
            if frame.next < frame.steps.len() {
                let steps = frame.steps.clone();
                let index = frame.next;
                frame.next += 1;
                let is_outermost = self.frames.len() == 1;
                self.begin(&steps[index].action);
                return Upcoming::Step { steps, index, is_outermost };
            }
            frame.next = 0;
            frame.rounds_left -= 1;
            if frame.rounds_left == 0 {
                self.frames.pop();
            }
        }
        Upcoming::End
    }

    fn begin(&mut self, action: &StepAction) {
        match action {
            StepAction::Run(ticks) => self.ticks_left = *ticks,
            StepAction::Repeat(times, steps) if *times > 0 && !steps.is_empty() => {
                self.frames.push(StepList { steps: steps.clone(), next: 0, rounds_left: *times });
            }
            _ => {}
        }
    }
}
