//! Walks characters through their days.

use kith::tooling::Text;
use kith::{CharacterId, Place};

use crate::play::error::{AtSpan, PlayResult};
use crate::play::game::Game;
use crate::play::rng::KeyedRng;
use crate::scenario::{Routine, Stop};

/// A stop whose hours include the present tick.
struct OpenStop<'a> {
    stop: &'a Stop,
    /// The day on which these hours of the stop began.
    day: i64,
    rng: KeyedRng,
}

/// What one character does on the next tick.
#[derive(Default)]
struct NextMove<'a> {
    /// Where the character moves to, if it moves: a tile, or `None` for off the map.
    to: Option<Option<Place>>,
    activity: Option<&'a Text>,
}

impl Game {
    /// Moves each character by its routine. All decide before any moves, so spawn order gives nobody a head start.
    pub(in crate::play) fn follow_routines(&mut self) {
        let scenario = self.scenario.clone();
        let open: Vec<_> = scenario.routines.iter().map(|routine| self.open_stops(routine)).collect();
        let plans: Vec<_> = (self.assignments.iter())
            .filter(|(id, _)| self.is_present_character(**id))
            .filter_map(|(&id, assignment)| {
                assignment.routine.map(|index| (id, self.plan(id, &scenario.routines[index], &open[index])))
            })
            .collect();
        for (id, plan) in plans {
            if let Err(error) = plan.and_then(|plan| self.follow(id, &plan)) {
                self.report(&error);
            }
        }
    }

    fn open_stops<'a>(&self, routine: &'a Routine) -> Vec<OpenStop<'a>> {
        let time = self.society.now() % self.day_length();
        let today = self.today();
        let rng = self.rng("stop").with_text(&routine.name);
        let open = routine.stops.iter().zip(0..).filter_map(|(stop, index)| {
            let to = stop.to.unwrap_or(u64::MAX);
            let day = match (stop.from <= time, time < to, to < stop.from) {
                (true, true, _) | (true, _, true) => today,
                (false, true, true) => today - 1,
                _ => return None,
            };
            Some(OpenStop { stop, day, rng: rng.with(index).with(day as u64) })
        });
        open.collect()
    }

    fn plan<'a>(&self, id: CharacterId, routine: &'a Routine, open: &[OpenStop<'a>]) -> PlayResult<NextMove<'a>> {
        for OpenStop { stop, day, rng } in open {
            if !rng.with(id.to_bits()).succeeds(stop.chance) || !self.allows(stop.when.as_ref(), id)? {
                continue;
            }
            let Some(at) = &stop.at else { return Ok(NextMove { to: None, activity: stop.activity.as_ref() }) };
            let here = self.society.place(id).at(stop.span)?;
            let goal = self.locate(at, id, *day, stop.span)?;
            let next = match (here, goal, routine.speed) {
                (Some(here), Some(goal), Some(speed)) if here.zone == goal.zone => Some(walk(here, goal, speed)),
                _ => goal,
            };
            let activity = routine.walking.as_ref().filter(|_| next != goal).or(stop.activity.as_ref());
            return Ok(NextMove { to: (next != here).then_some(next), activity });
        }
        Ok(NextMove::default())
    }

    fn follow(&mut self, id: CharacterId, plan: &NextMove) -> PlayResult<()> {
        match plan.to {
            Some(Some(tile)) => self.society.move_to(id, tile),
            Some(None) => self.society.leave_map(id),
            None => Ok(()),
        }
        .at(Default::default())?;
        plan.activity.map_or(Ok(()), |activity| self.society.set_activity(id, activity.as_str()).at(activity.span))
    }
}

/// The tile `speed` steps along the way, where a step is one tile across or one tile down.
fn walk(from: Place, to: Place, speed: u32) -> Place {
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
