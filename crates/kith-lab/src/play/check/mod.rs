//! Checks a scenario against the rules before it is played, so that all its mistakes show at once.

mod happenings;
mod measures;
mod names;
mod stand_in;
mod steps;
mod subjects;

use std::collections::BTreeMap;

use kith::tooling::{Report, Sources};
use kith::{Diagnostic, Ruleset, Section};

use super::expressions::{ExpectedType, Kinds, OF_BOND, compile};
use super::game::Game;
use super::measures::MeasureSet;
use crate::failure::Failure;
use crate::rules::Rules;
use crate::scenario::{CastEntry, Draw, ExpressionText, PlaceSpec, Scenario};
use names::find;
use subjects::Known;

struct ScenarioChecker<'a> {
    scenario: &'a Scenario,
    starting_rules: &'a Rules,
    /// The rules in force at the step being checked. Checking stops after a `Reload` that fails.
    rules: Ruleset,
    /// Every ruleset that has been in force so far.
    rulesets: Vec<Ruleset>,
    /// The characters and entities that have been listed so far.
    characters: BTreeMap<String, Known>,
    report: Report,
    /// What is wrong with the mods of a `Reload`.
    mod_errors: Vec<Diagnostic>,
}

/// Checks the scenario of a game that has not spawned its cast yet.
pub(super) fn scenario(game: &Game, rules: &Rules) -> Result<(), Failure> {
    let mut checker = ScenarioChecker::after_steps(game, rules);
    checker.stand_in();
    if checker.mod_errors.is_empty() {
        checker.own_measures();
    }
    checker.finish(&game.scenario.sources)
}

/// Checks further measures for a game whose scenario has passed.
pub(super) fn measures(game: &Game, rules: &Rules, set: &MeasureSet) -> Result<(), Failure> {
    let mut checker = ScenarioChecker::after_steps(game, rules);
    set.measures.iter().for_each(|measure| checker.measure(measure));
    checker.finish(&set.sources)
}

impl<'a> ScenarioChecker<'a> {
    /// Checks the cast and the steps, and so learns of every character and ruleset.
    fn after_steps(game: &'a Game, rules: &'a Rules) -> Self {
        let scenario = &*game.scenario;
        let saved = |name: &str| {
            let kind = game.roster.id(name).and_then(|id| game.society.entity_kind(id).ok()?);
            (name.to_owned(), Known { span: None, kind: kind.map(str::to_owned) })
        };
        let mut checker = Self {
            scenario,
            starting_rules: rules,
            rules: rules.ruleset().clone(),
            rulesets: vec![rules.ruleset().clone()],
            characters: game.roster.names().map(saved).collect(),
            report: Report::new(),
            mod_errors: Vec::new(),
        };
        for cast in &scenario.cast {
            checker.cast(cast);
        }
        checker.steps(&scenario.steps);
        checker
    }

    fn finish(self, sources: &Sources) -> Result<(), Failure> {
        let errors: Vec<_> = self.report.finish(sources).into_iter().chain(self.mod_errors).collect();
        if errors.is_empty() { Ok(()) } else { Err(Failure(errors)) }
    }

    fn cast(&mut self, cast: &CastEntry) {
        let kind = cast.entity.as_deref().map(str::to_owned);
        for (name, span) in cast.members() {
            let known = Known { span: Some(span), kind: kind.clone() };
            if let Some(Known { span: Some(first), .. }) = self.characters.insert(name.clone(), known) {
                let error = self.report.error(span, format!("two characters are named `{name}`"));
                error.also(first, "the first is here").help("names are unique within a scenario");
            }
        }
        if let Some(activity) = &cast.activity {
            self.definition(activity, &[Section::Activities], None);
        }
        for name in cast.traits.iter().flat_map(Draw::names) {
            self.definition(name, &[Section::Traits], None);
        }
        if cast
            .entity
            .iter()
            .all(|kind| find(&self.rules, kind, &[Section::Entities], None, &mut self.report).is_some())
        {
            for (name, value) in &cast.attributes {
                self.settable(name, Some(value), std::slice::from_ref(&kind));
            }
        }
        for place in cast.at.iter().chain(cast.places.values()) {
            self.place(place);
        }
    }

    fn expression(&mut self, expression: &ExpressionText, kinds: &Kinds, expected: ExpectedType) {
        if let Err(error) = compile(&self.rules, &expression.text, kinds, expected) {
            error.add_to(&mut self.report);
        }
    }

    fn place(&mut self, place: &PlaceSpec) {
        match place {
            PlaceSpec::Nowhere | PlaceSpec::Area(_) | PlaceSpec::Named(_) => {}
            PlaceSpec::Deal(places) | PlaceSpec::Rotate(places) | PlaceSpec::Any(places) => {
                places.iter().for_each(|place| self.place(place));
            }
            PlaceSpec::Own(place) => self.place(place),
            PlaceSpec::With(condition, place) => {
                self.expression(condition, OF_BOND, ExpectedType::Truth);
                self.place(place);
            }
        }
    }
}
