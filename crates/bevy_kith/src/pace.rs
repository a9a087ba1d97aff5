//! When the society ticks.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;

use crate::Kith;

/// How often the society ticks. The default is once in each `FixedUpdate` step.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Resource, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pace {
    /// Fixed steps from one tick to the next. 0 counts as 1.
    pub steps_per_tick: u32,
    /// Stops the ticks, and nothing else: characters still join and move, events fire, and rules reload.
    pub paused: bool,
}

impl Pace {
    /// One tick in this many fixed steps.
    pub const fn every(steps_per_tick: u32) -> Self {
        Self { steps_per_tick, paused: false }
    }
}

impl Default for Pace {
    fn default() -> Self {
        Self::every(1)
    }
}

pub(crate) fn tick(pace: Res<Pace>, mut kith: ResMut<Kith>) {
    if pace.paused {
        return;
    }
    // Events are collected first, because a tick drops the oldest ones when there are more than the society's limit.
    kith.collect_events();
    let Kith { society: Some(society), steps, .. } = &mut *kith else { return };
    *steps += 1;
    if *steps >= pace.steps_per_tick {
        *steps = 0;
        society.tick();
    }
}
