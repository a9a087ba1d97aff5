//! Counts the events that a scenario's expectations look for, so that no log of all events is needed.

use std::collections::VecDeque;

use kith::Event;

use super::game::Game;
use crate::events::is_mutual;
use crate::scenario::{EventPattern, Scenario};

/// Events kept to show beside a failed expectation.
const SAMPLES: usize = 5;

/// The events that one pattern has seen in some stretch of play.
#[derive(Clone, Default)]
pub(super) struct Seen {
    pub count: u64,
    /// The latest of those counted.
    pub matches: VecDeque<Event>,
    /// The latest that have the name or the kind in common with the pattern, and don't match it.
    pub misses: VecDeque<Event>,
}

/// A stretch of play that ends now.
#[derive(Clone, Copy)]
pub(super) enum Since {
    Start,
    /// The latest step that is not within a `Repeat`.
    OutermostStep,
    Step,
}

#[derive(Clone)]
pub(super) struct Tally([Vec<Seen>; 3]);

impl Tally {
    pub(super) fn new(scenario: &Scenario) -> Self {
        Self([(); 3].map(|()| vec![Seen::default(); scenario.patterns.len()]))
    }

    pub(super) fn begin_step(&mut self, is_outermost: bool) {
        let first = if is_outermost { Since::OutermostStep } else { Since::Step };
        for stretch in &mut self.0[first as usize..] {
            stretch.fill(Seen::default());
        }
    }

    pub(super) fn count(&mut self, events: &[Event], game: &Game) {
        for (index, pattern) in game.scenario.patterns.iter().enumerate() {
            for event in events {
                let is_match = matches(pattern, event, game);
                let is_near =
                    pattern.name.as_ref().map_or(event.kind() == pattern.kind, |name| **name == *event.name());
                if !is_match && !is_near {
                    continue;
                }
                for seen in self.0.iter_mut().map(|stretch| &mut stretch[index]) {
                    seen.count += u64::from(is_match);
                    let samples = if is_match { &mut seen.matches } else { &mut seen.misses };
                    if samples.len() == SAMPLES {
                        samples.pop_front();
                    }
                    samples.push_back(event.clone());
                }
            }
        }
    }

    pub(super) fn seen(&self, pattern: usize, since: Since) -> &Seen {
        &self.0[since as usize][pattern]
    }
}

fn matches(pattern: &EventPattern, event: &Event, game: &Game) -> bool {
    if event.kind() != pattern.kind {
        return false;
    }
    let rules = game.society.rules();
    let is_named =
        |name: &str| name == event.name() || event.definition(rules).is_some_and(|event| event.is_like(name));
    let begins = |ids: &[_]| {
        let mut names = ids.iter().map(|&id| game.roster.name(id));
        pattern.characters.iter().all(|wanted| names.next() == Some(wanted.as_str()))
    };
    pattern.name.as_deref().is_none_or(is_named)
        && pattern.requirement.as_deref().is_none_or(|name| event.refusal() == Some(name))
        && (begins(event.characters())
            || matches!(*event.characters(), [a, b] if begins(&[b, a]) && is_mutual(event, rules)))
}
