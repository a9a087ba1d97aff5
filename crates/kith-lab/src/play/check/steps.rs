//! Checks each step against the rules and the characters that there are when it is played.

use kith::tooling::{Span, Text};
use kith::{EventKind, Scope, Section};

use super::ScenarioChecker;
use super::names::find;
use super::subjects::{kind_in_words, scope_of};
use crate::play::expressions::ExpectedType;
use crate::scenario::{EventPattern, Expectation, ExpressionText, Step, StepAction, Who};

const FOR_CHARACTERS: &str = "this step is for a character, or `Everyone`";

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
            StepAction::Remove(who) if self.who(who).len() == 1 => {}
            StepAction::Remove(_) => _ = self.report.error(span, FOR_CHARACTERS),
            StepAction::Forget(who) if self.who(who).len() == 2 => {}
            StepAction::Forget(_) => _ = self.report.error(span, "this step is for a bond").help("write \"A -> B\""),
            StepAction::Fate(who, _) | StepAction::Routine(who, _) => self.characters_only(who, span),
            StepAction::Move { who, to: place, .. } | StepAction::Place { who, at: place, .. } => {
                self.characters_only(who, span);
                self.place(place);
            }
            StepAction::Activity(who, activity) => {
                self.characters_only(who, span);
                self.definition(activity, &[Section::Activities], None);
            }
            StepAction::Set { who, what, to } => {
                let kinds = self.who(who);
                self.settable(what, Some(to), &kinds);
            }
            StepAction::Add { who, what, .. } => {
                let kinds = self.who(who);
                self.settable(what, None, &kinds);
            }
            StepAction::Give { who, what, gift } => {
                self.flag(who, what, None, span);
                self.distinct_characters(gift.about.as_slice());
            }
            StepAction::Clear { who, what, about } => {
                self.flag(who, what, Some(Section::Tags), span);
                self.distinct_characters(about.as_slice());
            }
            StepAction::Fire { event, with, parameters } => {
                self.named_party(event, with.as_deref().unwrap_or_default(), None);
                let parameters: Vec<_> = parameters.iter().map(|(name, value)| (name, Some(value.clone()))).collect();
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

    fn characters_only(&mut self, who: &Who, span: Span) {
        match &self.who(who)[..] {
            [None] => {}
            [kind] => {
                _ = self.report.error(span, FOR_CHARACTERS).help(format!("this is {}", kind_in_words(kind.as_deref())))
            }
            _ => _ = self.report.error(span, FOR_CHARACTERS),
        }
    }

    /// Checks what is given or cleared. It may also be a name from the section `further`.
    fn flag(&mut self, who: &Who, name: &Text, further: Option<Section>, span: Span) {
        let kinds = self.who(who);
        let sections = match scope_of(&kinds) {
            Scope::Character => [Section::Traits, Section::Moods],
            Scope::Bond => [Section::Affixes, Section::Memories],
            scope => {
                let help = if scope == Scope::World {
                    "the world has only numbers"
                } else {
                    "an entity has no traits or moods"
                };
                self.report.error(span, "this step is for a character or a bond").help(help);
                return;
            }
        };
        let sections: Vec<_> = sections.into_iter().chain(further).collect();
        let Some(found) = find(&self.rules, name, &sections, None, &mut self.report) else { return };
        if found.is_derived() {
            let error = self.report.error(name.span, format!("`{name}` is derived, so it can't be given or cleared"));
            error.help("change the affixes that it follows from");
        } else if let Some(ends) = found.ends().filter(|ends| !kinds.iter().map(Option::as_deref).eq(*ends)) {
            let [from, to] = ends.map(kind_in_words);
            self.report.error(name.span, format!("`{name}` goes from {from} to {to}, and this bond doesn't"));
        }
    }

    fn expression_about(&mut self, who: &Who, expression: &ExpressionText, expected: ExpectedType) {
        let kinds = self.who(who);
        self.expression(expression, &kinds.iter().map(Option::as_deref).collect::<Vec<_>>(), expected);
    }

    fn expectation(&mut self, expectation: &Expectation) {
        match expectation {
            Expectation::True { who, that } => self.expression_about(who, that, ExpectedType::Truth),
            Expectation::Close { who, value, .. } => self.expression_about(who, value, ExpectedType::Number),
            Expectation::Gone(name) => _ = self.character(name),
            Expectation::Events { pattern, .. } => self.pattern(&self.scenario.patterns[*pattern]),
        }
    }

    /// Refuses an event pattern that can match nothing, which would let `ExpectNoEvent` pass for the wrong reason.
    pub(super) fn pattern(&mut self, pattern: &EventPattern) {
        self.distinct_characters(&pattern.characters);
        let Some(name) = &pattern.name else { return };
        // The removal of an entity is named for its kind.
        let of_removal = (pattern.kind == EventKind::Removed && self.rules.definitions(Section::Entities).count() > 0)
            .then_some(Section::Entities);
        let Some(section) = pattern.kind.section().or(of_removal) else {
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
        } else if definition.is_derived() {
            self.report.error(name.span, format!("`{name}` is derived, so it raises no events"));
        }
        if let Some(said) = &pattern.requirement {
            let named = definition.requirements().map(|requirement| requirement.name().to_owned());
            let known: Vec<_> = named.chain(["cooldown", "absent"].map(str::to_owned)).collect();
            if !known.iter().any(|known| known == said.as_str()) {
                self.report
                    .error(said.span, format!("`{name}` has no requirement `{said}`"))
                    .suggest_or_list(said, known);
            }
        }
    }
}
