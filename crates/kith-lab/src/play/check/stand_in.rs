//! Checks the stand-in game.

use kith::Section;
use kith::tooling::{Report, Span};

use super::ScenarioChecker;
use crate::play::expressions::{ExpectedType, OF_CHARACTER};
use crate::play::game::day_length;
use crate::scenario::Routine;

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
        for (kind, _) in &scenario.entity_names {
            self.under_some_rules(|checker| checker.definition(kind, &[Section::Entities], None));
        }
    }

    /// A routine or a happening may be meant for the time after a `Reload`, so it need fit only one of the rulesets.
    /// If it fits none, the errors are those under the first.
    pub(super) fn under_some_rules(&mut self, check: impl Fn(&mut Self)) {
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

    pub(super) fn time_of_day(&mut self, time: u64, span: Span) {
        let day = day_length(self.scenario.day, &self.rules);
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
            stop.when.iter().for_each(|when| self.expression(when, OF_CHARACTER, ExpectedType::Truth));
            stop.at.iter().for_each(|at| self.place(at));
        }
    }
}
