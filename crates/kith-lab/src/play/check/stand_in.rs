//! Checks the stand-in game.

use kith::tooling::{Report, Span};
use kith::{Scope, Section};

use super::ScenarioChecker;
use crate::play::expressions::ExpectedType;
use crate::play::game::day_length;
use crate::scenario::{Happening, ParameterSource, Participants, Routine, Schedule};

impl ScenarioChecker<'_> {
    pub(super) fn stand_in(&mut self) {
        let scenario = self.scenario;
        for place in scenario.places.values() {
            self.under_some_rules(|checker| checker.place(place));
        }
        for routine in &scenario.routines {
            self.under_some_rules(|checker| checker.routine(routine));
        }
        for happening in &scenario.happenings {
            self.under_some_rules(|checker| checker.happening(happening));
        }
    }

    /// A routine or a happening may be meant for the time after a `Reload`, so it need fit only one of the rulesets.
    /// If it fits none, the errors are those under the first.
    fn under_some_rules(&mut self, check: impl Fn(&mut Self)) {
        let report = std::mem::take(&mut self.report);
        let fits_later = (1..self.rulesets.len()).any(|index| {
            (self.rules, self.report) = (self.rulesets[index].clone(), Report::new());
            check(self);
            !self.report.has_errors()
        });
        (self.rules, self.report) = (self.rulesets[0].clone(), report);
        if !fits_later {
            check(self);
        }
    }

    fn time_of_day(&mut self, time: u64, span: Span) {
        let day = day_length(self.scenario, &self.rules);
        if time > day {
            let error = self.report.error(span, format!("{time} is not a time of day: a day has {day} ticks"));
            error.help("the scenario's `day` sets its length");
        }
    }

    fn routine(&mut self, routine: &Routine) {
        for activity in routine.stops.iter().flat_map(|stop| &stop.activity).chain(&routine.walking) {
            self.definition(activity, &[Section::Activities], None);
        }
        for stop in &routine.stops {
            self.time_of_day(stop.from.max(stop.to.unwrap_or(0)), stop.span);
            stop.when.iter().for_each(|when| self.expression(when, Scope::Character, ExpectedType::Truth));
            stop.at.iter().for_each(|at| self.place(at));
        }
    }

    fn happening(&mut self, happening: &Happening) {
        if let Schedule::Daily(times) = &happening.on {
            times.iter().for_each(|&(time, span)| self.time_of_day(time, span));
        }
        happening.among.iter().for_each(|among| self.expression(among, Scope::Character, ExpectedType::Truth));
        happening.pair.iter().for_each(|pair| self.expression(pair, Scope::Bond, ExpectedType::Truth));
        let mut parameters = Vec::new();
        for (name, parameter) in &happening.parameters {
            parameters.push(match parameter {
                ParameterSource::Drawn(amount) => (name, Some(*amount)),
                ParameterSource::Computed(expression) => {
                    self.expression(expression, Scope::Character, ExpectedType::Number);
                    (name, None)
                }
            });
        }
        let size = self.party_size(happening);
        self.firing(&happening.fire, size, &parameters);
    }

    /// How many take part in each firing, where that doesn't follow from the event or from who is there.
    fn party_size(&mut self, happening: &Happening) -> Option<(usize, Span)> {
        let event = self.rules.definition(Section::Events, &happening.fire)?;
        let named = event.participants().len();
        let has_group = event.group().is_some();
        let (who, span) = happening.participants(has_group);
        let pair = happening.pair.as_ref().map(|pair| pair.text.span);
        if let Some(pair) = pair.filter(|_| !matches!(who, Participants::Random | Participants::Pairs)) {
            self.report
                .error(pair, "`pair` is for `who: Random` and `who: Pairs`")
                .help("`among` picks candidates one by one");
        }
        match who {
            Participants::Random => pair.map(|pair| (named.max(2), pair)),
            Participants::Each => Some((1, span)),
            Participants::Pairs => Some((2, span)),
            Participants::Groups(size) => Some((*size, span)),
            Participants::Named(names) => {
                self.distinct_characters(names);
                Some((names.len(), span))
            }
            Participants::Group => {
                if !has_group {
                    let error = self.report.error(span, format!("`{}` takes no group", happening.fire));
                    error.help("use `Random`, `Each` or `Pairs`");
                }
                None
            }
        }
    }
}
