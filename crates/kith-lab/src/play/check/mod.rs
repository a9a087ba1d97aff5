//! Checks a scenario against the rules before it is played, so that all its mistakes show at once.

mod names;
mod stand_in;
mod steps;

use std::collections::BTreeMap;

use kith::tooling::{Report, Span, Text};
use kith::{Diagnostic, Ruleset, Scope, Section};

use super::expressions::{ExpectedType, compile};
use super::game::Game;
use crate::failure::Failure;
use crate::rules::Rules;
use crate::scenario::{CastEntry, ExpressionText, PlaceSpec, Scenario};

struct ScenarioChecker<'a> {
    scenario: &'a Scenario,
    starting_rules: &'a Rules,
    /// The rules in force at the step being checked. Checking stops after a `Reload` that fails.
    rules: Ruleset,
    /// Every ruleset that has been in force so far.
    rulesets: Vec<Ruleset>,
    /// The characters so far, with where the scenario spawns each. One known only from a save has no such place.
    characters: BTreeMap<String, Option<Span>>,
    report: Report,
    /// What is wrong with the mods of a `Reload`.
    mod_errors: Vec<Diagnostic>,
}

/// Checks the scenario of a game that has not spawned its cast yet.
pub(super) fn scenario(game: &Game, rules: &Rules) -> Result<(), Failure> {
    let scenario = &*game.scenario;
    let mut checker = ScenarioChecker {
        scenario,
        starting_rules: rules,
        rules: rules.ruleset().clone(),
        rulesets: vec![rules.ruleset().clone()],
        characters: game.roster.names().map(|name| (name.to_owned(), None)).collect(),
        report: Report::new(),
        mod_errors: Vec::new(),
    };
    for cast in &scenario.cast {
        checker.cast(cast);
    }
    checker.steps(&scenario.steps);
    checker.stand_in();
    let errors: Vec<_> = checker.report.finish(&scenario.sources).into_iter().chain(checker.mod_errors).collect();
    if errors.is_empty() { Ok(()) } else { Err(Failure(errors)) }
}

impl ScenarioChecker<'_> {
    fn cast(&mut self, cast: &CastEntry) {
        for (name, span) in cast.members() {
            if let Some(Some(first)) = self.characters.insert(name.clone(), Some(span)) {
                let error = self.report.error(span, format!("two characters are named `{name}`"));
                error.also(first, "the first is here").help("names are unique within a scenario");
            }
        }
        if let Some(activity) = &cast.activity {
            self.definition(activity, &[Section::Activities], None);
        }
        for (name, _) in cast.traits.iter().flatten() {
            self.definition(name, &[Section::Traits], None);
        }
        for (name, amount) in &cast.attributes {
            self.settable(name, Some(*amount), Scope::Character);
        }
        for place in cast.at.iter().chain(cast.places.values()) {
            self.place(place);
        }
    }

    fn expression(&mut self, expression: &ExpressionText, scope: Scope, expected: ExpectedType) {
        if let Err(error) = compile(&self.rules, &expression.text, scope, expected) {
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
                self.expression(condition, Scope::Bond, ExpectedType::Truth);
                self.place(place);
            }
        }
    }

    fn character(&mut self, name: &str, span: Span) {
        if !self.characters.contains_key(name) && !self.scenario.has_unread_characters {
            let error = self.report.error(span, format!("unknown character `{name}`"));
            error.suggest_or_list(name, self.characters.keys());
            if self.characters.is_empty() {
                error.help("nobody has been spawned by this step");
            }
        }
    }

    /// Checks that each name is a character's, and that none is given twice.
    fn distinct_characters(&mut self, names: &[Text]) {
        let mut seen = BTreeMap::new();
        for name in names {
            self.character(name, name.span);
            if let Some(first) = seen.insert(name.as_str(), name.span) {
                self.report.error(name.span, format!("`{name}` is given twice")).also(first, "first here");
            }
        }
    }
}
