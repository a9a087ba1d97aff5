//! Checks expectations, and describes the failed ones.

use std::ops::RangeInclusive;

use kith::tooling::Span;
use kith::{Diagnostic, Event, Presence, Subject};

use super::error::{PlayError, PlayResult};
use super::event_counter::Since;
use super::{Play, expression_values};
use crate::format::exact;
use crate::scenario::{EventPattern, Expectation, ExpressionText, Who};

/// The start of each failed expectation's message, by which a log can be searched.
const FAILED: &str = "expectation failed";

pub(crate) fn is_failed_expectation(diagnostic: &Diagnostic) -> bool {
    diagnostic.message().starts_with(FAILED)
}

impl Play {
    pub(super) fn expect(&mut self, expectation: &Expectation, span: Span, is_outermost: bool) {
        self.expectations += 1;
        if self.game.error_spans.contains(&span) {
            return;
        }
        let game = &self.game;
        let outcome = match expectation {
            Expectation::True { who, that } => {
                self.expect_of(who, that, span, "is false", |subject| game.holds(that, subject))
            }
            Expectation::Close { who, value, to, within } => {
                let verdict = format!("is not within {} of {}", exact(*within), exact(*to));
                self.expect_of(who, value, span, &verdict, |subject| {
                    Ok((game.number(value, subject)? - to).abs() <= *within)
                })
            }
            Expectation::Gone(name) => game.roster.known(name, name.span).and_then(|id| {
                let state = match game.society.presence(id) {
                    Err(_) => return Ok(()),
                    Ok(Presence::Present) => "still here".to_owned(),
                    Ok(absence) => format!("{}, not removed", absence.as_str()),
                };
                Err(self.failed(span, format!("{name} is {state}")))
            }),
            Expectation::Events { pattern, count, overall } => {
                let recent = if is_outermost { Since::OutermostStep } else { Since::Step };
                self.expect_events(*pattern, count, if *overall { Since::Start } else { recent }, span)
            }
        };
        if let Err(error) = outcome {
            self.game.report(&error);
        }
    }

    fn failed(&self, span: Span, how: String) -> PlayError {
        PlayError::new(span, format!("{FAILED} at tick {}: {how}", self.game.society.now()))
    }

    fn expect_of(
        &self,
        who: &Who,
        expression: &ExpressionText,
        span: Span,
        verdict: &str,
        holds: impl Fn(Subject) -> PlayResult<bool>,
    ) -> PlayResult<()> {
        let subjects = self.game.subjects(who)?;
        let mut failing = Vec::new();
        for &subject in &subjects {
            if !holds(subject)? {
                failing.push(subject);
            }
        }
        let text = &expression.text;
        let all = subjects.len();
        let Some(&first) = failing.first() else {
            return if all > 0 { Ok(()) } else { Err(self.failed(span, "there is nobody to ask".to_owned())) };
        };
        let name = self.game.roster.describe(first);
        let whom = match who {
            Who::Anyone if failing.len() < all => return Ok(()),
            Who::Anyone | Who::Everyone => format!("{} of {all} characters, first {name}", failing.len()),
            _ => name,
        };
        let error = self.failed(span, format!("`{text}` {verdict} for {whom}"));
        Err(expression_values::explain(error, text, &self.game.society, first))
    }

    fn expect_events(&self, index: usize, count: &RangeInclusive<u64>, since: Since, span: Span) -> PlayResult<()> {
        let seen = self.event_counter.seen(index, since);
        if count.contains(&seen.count) {
            return Ok(());
        }
        let wanted = match (*count.start(), *count.end()) {
            (0, 0) => "none".to_owned(),
            (least, u64::MAX) => format!("at least {least}"),
            (least, most) if least == most => least.to_string(),
            (least, most) => format!("{least} to {most}"),
        };
        let stretch = if matches!(since, Since::Start) { "since the start" } else { "in the latest step" };
        let pattern = describe_pattern(&self.game.scenario.patterns[index]);
        let error = self.failed(span, format!("found {} of {pattern} {stretch}, and expected {wanted}", seen.count));

        let ever = self.event_counter.seen(index, Since::Start);
        let earlier = ever.latest.back().filter(|_| seen.count == 0).map(|event| {
            format!("there was one at tick {}, in an earlier step; `overall: true` counts those too", event.tick())
        });
        let samples = if seen.count > 0 { seen.latest } else { self.event_counter.similar(index, since).latest };
        Err(error.help(samples.iter().map(|event| self.describe_event(event))).help(earlier))
    }

    fn describe_event(&self, event: &Event) -> String {
        let names = event.characters().iter().map(|&id| self.game.roster.name(id));
        let event_in_words = describe(event.kind().as_str(), event.name(), names, event.refusal());
        format!("at tick {} there was {event_in_words}", event.tick())
    }
}

fn describe_pattern(pattern: &EventPattern) -> String {
    let names = pattern.characters.iter().map(|name| name.as_str());
    describe(pattern.kind.as_str(), pattern.name.as_deref().unwrap_or(""), names, pattern.requirement.as_deref())
}

fn describe<'a>(kind: &str, name: &str, characters: impl Iterator<Item = &'a str>, refusal: Option<&str>) -> String {
    let characters = characters.collect::<Vec<_>>().join(", ");
    let mut words = kind.to_owned();
    for (before, part, after) in [(" `", name, "`"), (" (", &characters, ")"), (" by `", refusal.unwrap_or(""), "`")] {
        if !part.is_empty() {
            words.extend([before, part, after]);
        }
    }
    words
}
