//! Answers what the rules have done, as a game would.

use kith::{Event, EventKind};

use super::roles::Roles;
use crate::play::error::{PlayError, PlayResult};
use crate::play::game::Game;
use crate::scenario::limits::MAX_CHAINED_FIRINGS;
use crate::scenario::{Happening, Schedule};

impl Game {
    /// Moves the society's events to `events`, and plays the happenings that come `After` them, until none is left.
    pub(in crate::play) fn answer_events(&mut self, events: &mut Vec<Event>) -> PlayResult<()> {
        let scenario = self.scenario.clone();
        let answers: Vec<_> = (scenario.happenings.iter())
            .filter(|happening| happening.during.contains(&self.society.now()))
            .filter_map(|it| if let Schedule::After(event) = &it.on { Some((event, it)) } else { None })
            .collect();
        self.take_events(events);
        let unprompted = events.len();
        let mut chained = 0;
        let mut next = 0;
        while let Some(event) = events.get(next).filter(|_| !answers.is_empty()).cloned() {
            let is_prompted = |cause: &str| event.kind() == EventKind::Fired && event.name() == cause;
            for (cause, happening) in answers.iter().filter(|(cause, _)| is_prompted(cause)) {
                chained += usize::from(next >= unprompted);
                if chained > MAX_CHAINED_FIRINGS {
                    let message =
                        format!("happenings set each other off more than {MAX_CHAINED_FIRINGS} times at once");
                    return Err(PlayError::new(cause.span, message)
                        .help([format!("`{}` leads to `{cause}` again", happening.name)]));
                }
                if let Err(error) = self.answer(happening, &event) {
                    self.report(&error);
                }
                self.take_events(events);
            }
            next += 1;
        }
        Ok(())
    }

    fn take_events(&mut self, events: &mut Vec<Event>) {
        let old = events.len();
        events.extend(self.society.drain_events());
        self.name_created(&events[old..]);
    }

    fn answer(&mut self, happening: &Happening, event: &Event) -> PlayResult<()> {
        let roles = Roles::in_play(happening, self.society.rules())?;
        let all = event.characters();
        let party = if roles.has_group { all } else { &all[..all.len().min(roles.kinds.len())] };
        let rng = all.iter().fold(self.happening_rng(happening), |rng, id| rng.with(id.to_bits()));
        // A condition can't be asked of someone whom the event has removed.
        let is_held = |count: usize| all.len() >= count && all[..count].iter().all(|&id| self.society.contains(id));
        let is_due = rng.with_text("chance").succeeds(happening.chance)
            && happening.among.as_ref().map_or(Ok(true), |it| Ok(is_held(1) && self.holds(it, all[0])?))?
            && happening.pair.as_ref().map_or(Ok(true), |it| Ok(is_held(2) && self.holds(it, (all[0], all[1]))?))?;
        if is_due { self.fire_for(happening, &roles, party, rng) } else { Ok(()) }
    }
}
