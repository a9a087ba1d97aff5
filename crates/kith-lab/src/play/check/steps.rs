//! Checks each step against the rules and the characters that there are when it is played.

use kith::tooling::{Span, Text};
use kith::{Scope, Section};

use super::ScenarioChecker;
use super::names::find;
use crate::play::expressions::ExpectedType;
use crate::scenario::{EventPattern, Expectation, Step, StepAction, Who, split_bond};

impl ScenarioChecker<'_> {
    pub(super) fn steps(&mut self, steps: &[Step]) {
        for step in steps {
            if self.mod_errors.is_empty() {
                self.step(&step.action, step.span);
            }
        }
    }

    fn step(&mut self, action: &StepAction, span: Span) {
        match action {
            StepAction::Run(_) | StepAction::SaveAndLoad | StepAction::Repeat(0, _) => {}
            StepAction::Repeat(_, steps) => self.steps(steps),
            StepAction::Spawn(cast) => self.cast(cast),
            StepAction::Remove(who) | StepAction::Routine(who, _) => self.characters_only(who, span),
            StepAction::Move { who, to: place, .. } | StepAction::Place { who, at: place, .. } => {
                self.characters_only(who, span);
                self.place(place);
            }
            StepAction::Activity(who, activity) => {
                self.characters_only(who, span);
                self.definition(activity, &[Section::Activities], None);
            }
            StepAction::Set { who, what, to: amount } | StepAction::Add { who, what, amount } => {
                let scope = self.who(who);
                self.settable(what, matches!(action, StepAction::Set { .. }).then_some(*amount), scope);
            }
            StepAction::Give { who, what, about, .. } => {
                self.flag(who, what, span);
                self.distinct_characters(about.as_slice());
            }
            StepAction::Clear { who, what } => self.flag(who, what, span),
            StepAction::Fire { event, with, parameters } => {
                self.distinct_characters(with.as_deref().unwrap_or_default());
                let parameters: Vec<_> = parameters.iter().map(|(name, amount)| (name, Some(*amount))).collect();
                self.firing(event, with.as_ref().map(|with| (with.len(), event.span)), &parameters);
            }
            StepAction::Reload(mods) => match self.starting_rules.with_mods_of(self.scenario, mods) {
                Ok(rules) => {
                    self.rulesets.push(rules.clone());
                    self.rules = rules;
                }
                Err(failure) => self.mod_errors = failure.0,
            },
            StepAction::Expect(expectation) => self.expectation(expectation),
        }
    }

    fn who(&mut self, who: &Who) -> Scope {
        let sides = match who {
            Who::World => return Scope::World,
            Who::Everyone | Who::Anyone => return Scope::Character,
            Who::Bond(owner, other) => [owner, other].map(Text::clone),
            Who::Named(text) => match split_bond(text, |name| self.characters.contains_key(name)) {
                Some(sides) => sides.map(|side| Text::new(&text[side.clone()], text.span_of(side))),
                None => {
                    self.character(text, text.span);
                    return Scope::Character;
                }
            },
        };
        self.distinct_characters(&sides);
        Scope::Bond
    }

    fn characters_only(&mut self, who: &Who, span: Span) {
        if self.who(who) != Scope::Character {
            self.report.error(span, "this step is for a character, or `Everyone`");
        }
    }

    fn flag(&mut self, who: &Who, name: &Text, span: Span) {
        match self.who(who) {
            Scope::Character => self.definition(name, &[Section::Traits, Section::Moods], None),
            Scope::Bond => self.definition(name, &[Section::Affixes, Section::Memories], None),
            _ => {
                _ = self.report.error(span, "this step is for a character or a bond").help("the world has only numbers")
            }
        }
    }

    fn expectation(&mut self, expectation: &Expectation) {
        match expectation {
            Expectation::True { who, that } => {
                let scope = self.who(who);
                self.expression(that, scope, ExpectedType::Truth);
            }
            Expectation::Close { who, value, .. } => {
                let scope = self.who(who);
                self.expression(value, scope, ExpectedType::Number);
            }
            Expectation::Gone(name) => self.character(name, name.span),
            Expectation::Events { pattern, .. } => self.pattern(&self.scenario.patterns[*pattern]),
        }
    }

    /// Refuses an event pattern that can match nothing, which would let `ExpectNoEvent` pass for the wrong reason.
    fn pattern(&mut self, pattern: &EventPattern) {
        self.distinct_characters(&pattern.characters);
        let Some(name) = &pattern.name else { return };
        let Some(section) = pattern.kind.section() else {
            let error = self.report.error(name.span, format!("a `{}` event has no name", pattern.kind.as_str()));
            error.help("write None in its place");
            return;
        };
        if section == Section::Events && self.rules.definitions(section).any(|event| event.is_like(name)) {
            return;
        }
        let Some(definition) = find(&self.rules, name, &[section], None, &mut self.report) else { return };
        if definition.is_hidden() && section != Section::Origins {
            self.report.error(name.span, format!("`{name}` is hidden, so it raises no events"));
        }
        if let Some(said) = &pattern.requirement {
            let named = definition.requirements().map(|requirement| requirement.name().to_owned());
            let known: Vec<_> = named.chain(["cooldown".to_owned()]).collect();
            if !known.iter().any(|known| known == said.as_str()) {
                self.report
                    .error(said.span, format!("`{name}` has no requirement `{said}`"))
                    .suggest_or_list(said, known);
            }
        }
    }
}
