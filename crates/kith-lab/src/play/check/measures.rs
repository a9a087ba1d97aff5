//! Checks measures against the rules.

use kith::tooling::Report;
use kith::{Loader, Section};

use super::ScenarioChecker;
use super::names::find;
use crate::play::expressions::{ExpectedType, compile};
use crate::play::measures::compile_number;
use crate::scenario::{MeasureDefinition, NamedMeasure, ScenarioFile};

impl ScenarioChecker<'_> {
    /// Checks the scenario's own measures. One that names what a mod has taken away is no mistake, and has no value:
    /// a pack's demo must play under any mod.
    pub(super) fn own_measures(&mut self) {
        let scenario = self.scenario;
        let unfit: Vec<_> = scenario.measures.iter().filter(|measure| !self.fits(measure)).collect();
        if unfit.is_empty() || matches!(scenario.file, ScenarioFile::InPack(..)) {
            return;
        }
        self.rulesets.extend(Loader::new(self.starting_rules.loader().pack().clone()).load());
        unfit.into_iter().for_each(|measure| self.measure(measure));
    }

    fn fits(&mut self, measure: &NamedMeasure) -> bool {
        let earlier = std::mem::replace(&mut self.report, Report::new());
        self.measure(measure);
        !std::mem::replace(&mut self.report, earlier).has_errors()
    }

    pub(super) fn measure(&mut self, measure: &NamedMeasure) {
        self.under_some_rules(|checker| checker.measure_definition(&measure.definition));
    }

    fn measure_definition(&mut self, definition: &MeasureDefinition) {
        let compiled = match definition {
            MeasureDefinition::AtEnd(text) => compile_number(&self.rules, text),
            MeasureDefinition::First(text) => compile(&self.rules, text, &[], ExpectedType::Truth),
            MeasureDefinition::Count(pattern) => return self.pattern(pattern),
            MeasureDefinition::TimeTo(name) => {
                let tier = find(&self.rules, name, &[Section::Tiers], None, &mut self.report);
                if tier.is_some_and(|tier| tier.is_hidden()) {
                    self.report.error(name.span, format!("`{name}` is hidden, so nothing tells when a bond enters it"));
                }
                return;
            }
        };
        if let Err(error) = compiled {
            error.add_to(&mut self.report);
        }
    }
}
