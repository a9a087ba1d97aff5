//! Plays the steps that take no time.

use std::sync::Arc;

use kith::tooling::{Span, Text, save_and_load};
use kith::{CharacterId, Giving, Presence, Subject};

use super::Play;
use super::error::{AtSpan, PlayError, PlayResult};
use super::game::Game;
use super::rng::KeyedRng;
use super::values::{Drawn, arguments, draw};
use crate::failure::Failure;
use crate::rules::new_warnings;
use crate::scenario::{Fate, Gift, Step, StepAction, Value, Who};

impl Play {
    pub(super) fn step(&mut self, step: &Step, is_outermost: bool) -> Result<(), Failure> {
        match &step.action {
            StepAction::Expect(expectation) => {
                self.expect(expectation, step.span, is_outermost);
                return Ok(());
            }
            _ => self.event_counter.begin_step(is_outermost),
        }
        if let StepAction::Reload(mods) = &step.action {
            self.game.reload(self.rules.with_mods_of(&self.game.scenario, mods)?);
            let known = [self.rules.ruleset().warnings(), &self.reload_warnings].concat();
            self.reload_warnings.extend(new_warnings(&known, self.game.society.rules()));
            self.extra_mods.clone_from(mods);
            return Ok(());
        }
        self.game.act(&step.action, step.span).map_err(|error| self.game.failure(&error))
    }
}

impl Game {
    fn act(&mut self, action: &StepAction, span: Span) -> PlayResult<()> {
        match action {
            // `StepCursor` and `Play::step` handle these steps.
            StepAction::Run(_) | StepAction::Repeat(..) | StepAction::Reload(_) | StepAction::Expect(_) => Ok(()),
            // A save holds no history, and the round trip would change nothing else.
            StepAction::SaveAndLoad if self.keeps_history => Ok(()),
            StepAction::SaveAndLoad => save_and_load(&mut self.society)
                .map_err(|error| PlayError::new(span, format!("the save doesn't load: {error}"))),
            StepAction::Spawn(cast) => self.spawn(cast),
            StepAction::Fire { event, with, parameters } => self.fire(event, with.as_deref(), parameters),
            StepAction::Remove(who) => self.for_characters(who, span, |game, id| {
                game.roster.note_removal(id, &game.society);
                game.society.remove(id).at(span)
            }),
            StepAction::Fate(Who::Everyone, Fate::Back) => {
                let absent: Vec<_> = self.society.absent().collect();
                absent.into_iter().try_for_each(|id| match self.society.presence(id) {
                    Ok(Presence::Away) => self.society.bring_back(id).at(span),
                    _ => Ok(()),
                })
            }
            StepAction::Fate(who, fate) => self.for_characters(who, span, |game, id| {
                let outcome = match fate {
                    Fate::Away => game.society.send_away(id),
                    Fate::Back => game.society.bring_back(id),
                    Fate::Retire => game.society.retire(id),
                };
                outcome.at(span)
            }),
            StepAction::Forget(who) => self.for_subjects(who, |game, subject| match subject {
                Subject::Bond(owner, other) => game.society.forget(owner, other).at(span),
                _ => Err(PlayError::new(span, "this step is for a bond")),
            }),
            StepAction::Move { who, to, zone } => {
                self.for_characters(who, span, |game, id| match game.locate(to, id, game.today(), span)? {
                    Some(tile) => game.society.move_to(id, tile.in_zone(zone.unwrap_or(tile.zone))).at(span),
                    None => game.society.leave_map(id).at(span),
                })
            }
            StepAction::Activity(who, activity) => self.for_characters(who, span, |game, id| {
                game.society.set_activity(id, activity.as_str()).at(activity.span)
            }),
            StepAction::Routine(who, routine) => self.for_characters(who, span, |game, id| {
                let assignment = game.assignments.entry(id).or_default();
                assignment.routine = routine.as_ref().and_then(|name| game.scenario.routine(name));
                assignment.goal = None;
                Ok(())
            }),
            StepAction::Place { who, name, at } => self.for_characters(who, span, |game, id| {
                let assignment = game.assignments.entry(id).or_default();
                Arc::make_mut(&mut assignment.places).insert(name.to_string(), at.clone());
                assignment.goal = None;
                Ok(())
            }),
            StepAction::Set { who, what, to } => self.for_subjects(who, |game, subject| {
                let outcome = match draw(to, game.step_rng(what, subject)) {
                    Some(Drawn::Number(number)) => game.society.set(subject, what.as_str(), number),
                    Some(Drawn::Option(option)) => game.society.set_option(subject, what.as_str(), option.as_str()),
                    None => Ok(()),
                };
                outcome.at(to.span())
            }),
            StepAction::Add { who, what, amount } => self.for_subjects(who, |game, subject| {
                let value = amount.at(game.step_rng(what, subject).fraction());
                game.society.add(subject, what.as_str(), value).at(amount.span)
            }),
            StepAction::Give { who, what, gift } if gift.is_plain() => {
                self.for_subjects(who, |game, subject| game.society.give(subject, what.as_str()).at(what.span))
            }
            StepAction::Give { who, what, gift } => {
                let giving = self.giving(gift)?;
                self.for_subjects(who, |game, it| game.society.give_as(it, what.as_str(), giving).at(what.span))
            }
            StepAction::Clear { who, what, about: None } => {
                self.for_subjects(who, |game, subject| game.society.clear(subject, what.as_str()).at(what.span))
            }
            StepAction::Clear { who, what, about: Some(about) } => {
                let about = self.roster.known(about, about.span)?;
                self.for_subjects(who, |game, it| game.society.clear_about(it, what.as_str(), about).at(what.span))
            }
        }
    }

    fn giving(&self, gift: &Gift) -> PlayResult<Giving> {
        let about = gift.about.as_ref().map(|name| self.roster.known(name, name.span)).transpose()?;
        let giving = Giving::new().scale(gift.scale.unwrap_or(1.0));
        let giving = about.map_or(giving, |about| giving.about(about));
        let giving = gift.ticks.map_or(giving, |ticks| giving.ticks(ticks));
        Ok(if gift.stacks { giving.stack() } else { giving })
    }

    fn for_subjects(&mut self, who: &Who, mut act: impl FnMut(&mut Self, Subject) -> PlayResult<()>) -> PlayResult<()> {
        for subject in self.subjects(who)? {
            // What was done to one character may have removed or retired a later one.
            if !matches!((who, subject), (Who::Everyone, Subject::Character(id)) if !self.is_present_character(id)) {
                act(self, subject)?;
            }
        }
        Ok(())
    }

    fn for_characters(
        &mut self,
        who: &Who,
        span: Span,
        mut act: impl FnMut(&mut Self, CharacterId) -> PlayResult<()>,
    ) -> PlayResult<()> {
        self.for_subjects(who, |game, subject| match subject {
            Subject::Character(id) => act(game, id),
            _ => Err(PlayError::new(span, "this step is for a character")),
        })
    }

    fn step_rng(&self, name: &str, subject: Subject) -> KeyedRng {
        let rng = self.rng("step").with_text(name).with(self.society.now());
        match subject {
            Subject::Character(id) => rng.with(id.to_bits()),
            Subject::Bond(owner, other) => rng.with(owner.to_bits()).with(other.to_bits()),
            _ => rng,
        }
    }

    fn fire(&mut self, event: &Text, with: Option<&[Text]>, parameters: &[(Text, Value)]) -> PlayResult<()> {
        let ids: Vec<CharacterId> = match with {
            Some(names) => names.iter().map(|name| self.character(name)).collect::<Result<_, _>>()?,
            None => self.society.characters().collect(),
        };
        let first = ids.first().map_or(Subject::World, |&id| id.into());
        let parameters: Vec<_> = parameters
            .iter()
            .filter_map(|(name, value)| Some((name, draw(value, self.step_rng(name, first))?)))
            .collect();
        self.society.fire_with_arguments(event.as_str(), &ids, &arguments(&parameters)).map(drop).at(event.span)
    }
}
