//! Keeps the place in a scenario's steps.

use std::sync::Arc;

use crate::scenario::{Action, Step};

/// What to play next.
pub(super) enum Cue {
    Cast,
    /// `steps[index]`. For a `Run` or a `Repeat` this is only its beginning: its ticks or steps follow.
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
struct Frame {
    steps: Arc<[Step]>,
    next: usize,
    /// This round included.
    rounds_left: u64,
}

#[derive(Clone)]
pub(super) struct Script {
    has_begun: bool,
    /// The scenario's steps, then each `Repeat` that is under way.
    frames: Vec<Frame>,
    /// Of the `Run` that is under way.
    ticks_left: u64,
}

impl Script {
    pub(super) fn new(steps: Arc<[Step]>) -> Self {
        Self { has_begun: false, frames: vec![Frame { steps, next: 0, rounds_left: 1 }], ticks_left: 0 }
    }

    pub(super) fn next(&mut self, may_tick: bool) -> Cue {
        if !std::mem::replace(&mut self.has_begun, true) {
            return Cue::Cast;
        }
        if self.ticks_left > 0 {
            self.ticks_left -= u64::from(may_tick);
            return if may_tick { Cue::Tick } else { Cue::End };
        }
        while let Some(frame) = self.frames.last_mut() {
            if frame.next < frame.steps.len() {
                let (steps, index) = (frame.steps.clone(), frame.next);
                frame.next += 1;
                let is_outermost = self.frames.len() == 1;
                self.begin(&steps[index].action);
                return Cue::Step { steps, index, is_outermost };
            }
            frame.next = 0;
            frame.rounds_left -= 1;
            if frame.rounds_left == 0 {
                self.frames.pop();
            }
        }
        Cue::End
    }

    fn begin(&mut self, action: &Action) {
        match action {
            Action::Run(ticks) => self.ticks_left = *ticks,
            Action::Repeat(times, steps) if *times > 0 && !steps.is_empty() => {
                self.frames.push(Frame { steps: steps.clone(), next: 0, rounds_left: *times });
            }
            _ => {}
        }
    }
}
