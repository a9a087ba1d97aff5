//! Walks characters through their days.

use kith::tooling::Text;
use kith::{CharacterId, Handle, Place};

use crate::play::error::{AtSpan, PlayResult};
use crate::play::game::{Assignment, Game};
use crate::play::rng::KeyedRng;
use crate::scenario::{Routine, Stop};

/// A stop whose hours include the present tick.
struct OpenStop<'a> {
    stop: &'a Stop,
    /// The stop's index in its routine.
    index: u64,
    /// The day on which these hours of the stop began.
    day: i64,
    rng: KeyedRng,
    activity: Option<Activity<'a>>,
    walking: Option<Activity<'a>>,
}

/// An activity, looked up once a tick for all characters.
#[derive(Clone, Copy)]
struct Activity<'a> {
    name: &'a Text,
    /// There is none if the rules lack the name.
    handle: Option<Handle>,
}

/// The tile that one stop means for a character on one day. It is kept because finding it costs more than the walk.
#[derive(Clone, Copy)]
pub(in crate::play) struct Goal {
    stop: u64,
    day: i64,
    tile: Option<Place>,
}

/// What one character does on the next tick.
#[derive(Default)]
struct NextMove<'a> {
    /// Where the character moves to, if it moves: a tile, or `None` for off the map.
    to: Option<Option<Place>>,
    activity: Option<Activity<'a>>,
    new_goal: Option<Goal>,
}

impl Game {
    /// Moves each character by its routine. All decide before any moves, so spawn order gives nobody a head start.
    pub(in crate::play) fn follow_routines(&mut self) {
        let scenario = self.scenario.clone();
        let open: Vec<_> = scenario.routines.iter().map(|routine| self.open_stops(routine)).collect();
        let mut plans = Vec::with_capacity(self.assignments.len());
        for (&id, assignment) in &self.assignments {
            if let Some(index) = assignment.routine.filter(|_| self.is_present_character(id)) {
                plans.push((id, self.plan(id, assignment, scenario.routines[index].speed, &open[index])));
            }
        }
        for (id, plan) in &plans {
            match plan {
                Ok(plan) => self.follow(*id, plan).unwrap_or_else(|error| self.report(&error)),
                Err(error) => self.report(error),
            }
        }
    }

    fn open_stops<'a>(&self, routine: &'a Routine) -> Vec<OpenStop<'a>> {
        let time = self.society.now() % self.day_length();
        let today = self.today();
        let rng = self.rng("stop").with_text(&routine.name);
        let look_up = |name: &'a Text| Activity { name, handle: self.society.handle(name).ok() };
        let walking = routine.walking.as_ref().map(look_up);
        let open = routine.stops.iter().zip(0..).filter_map(|(stop, index)| {
            let to = stop.to.unwrap_or(u64::MAX);
            let day = match (stop.from <= time, time < to, to < stop.from) {
                (true, true, _) | (true, _, true) => today,
                (false, true, true) => today - 1,
                _ => return None,
            };
            let activity = stop.activity.as_ref().map(look_up);
            Some(OpenStop { stop, index, day, rng: rng.with(index).with(day as u64), activity, walking })
        });
        open.collect()
    }

    fn plan<'a>(
        &self,
        id: CharacterId,
        assignment: &Assignment,
        speed: Option<u32>,
        open: &[OpenStop<'a>],
    ) -> PlayResult<NextMove<'a>> {
        for &OpenStop { stop, index, day, rng, activity, walking } in open {
            if !rng.with(id.to_bits()).succeeds(stop.chance) || !self.allows(stop.when.as_ref(), id)? {
                continue;
            }
            let Some(at) = &stop.at else { return Ok(NextMove { activity, ..NextMove::default() }) };
            let here = self.society.place(id).at(stop.span)?;
            let mut new_goal = None;
            let goal = match assignment.goal {
                Some(known) if known.stop == index && known.day == day => known.tile,
                _ => {
                    let found = self.find_tile(at, id, day, stop.span)?;
                    new_goal = found.lasts_all_day.then_some(Goal { stop: index, day, tile: found.tile });
                    found.tile
                }
            };
            let next = match (here, goal, speed) {
                (Some(here), Some(goal), Some(speed)) if here.zone == goal.zone => Some(walk(here, goal, speed)),
                _ => goal,
            };
            let activity = walking.filter(|_| next != goal).or(activity);
            return Ok(NextMove { to: (next != here).then_some(next), activity, new_goal });
        }
        Ok(NextMove::default())
    }

    fn follow(&mut self, id: CharacterId, plan: &NextMove) -> PlayResult<()> {
        if plan.new_goal.is_some() {
            self.assignments.entry(id).or_default().goal = plan.new_goal;
        }
        match plan.to {
            Some(Some(tile)) => self.society.move_to(id, tile),
            Some(None) => self.society.leave_map(id),
            None => Ok(()),
        }
        .at(Default::default())?;
        let Some(Activity { name, handle }) = plan.activity else { return Ok(()) };
        match handle {
            Some(handle) => self.society.set_activity(id, handle),
            None => self.society.set_activity(id, name.as_str()),
        }
        .at(name.span)
    }
}

/// The tile `speed` steps along the way, where a step is one tile across or one tile down.
fn walk(from: Place, to: Place, speed: u32) -> Place {
    if from == to {
        return to;
    }
    let across = i128::from(to.x) - i128::from(from.x);
    let down = i128::from(to.y) - i128::from(from.y);
    let speed = i128::from(speed);
    let way = across.abs() + down.abs();
    if way <= speed {
        return to;
    }
    let steps_across = (speed * across.abs() + way / 2) / way;
    let moved = |from: i32, steps: i128| (i128::from(from) + steps) as i32;
    let x = moved(from.x, steps_across * across.signum());
    let y = moved(from.y, (speed - steps_across) * down.signum());
    Place::new(x, y).in_zone(to.zone)
}

#[cfg(test)]
mod tests {
    use super::{Place, walk};

    #[test]
    fn each_tick_of_a_walk_comes_speed_tiles_nearer() {
        let gap = |a: Place, b: Place| u64::from(a.x.abs_diff(b.x)) + u64::from(a.y.abs_diff(b.y));
        let start = Place::new(1, -2);
        for (x, y) in [(9, 0), (1, 30), (-7, -13), (2, -2), (i32::MAX, i32::MIN)] {
            let goal = Place::new(x, y);
            for speed in [1, 2, 5, u32::MAX / 2] {
                assert_eq!(gap(walk(start, goal, speed), goal), gap(start, goal).saturating_sub(speed.into()));
            }
        }
    }
}
