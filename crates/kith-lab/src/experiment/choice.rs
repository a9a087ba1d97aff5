//! The measures that an experiment can take by name.

use std::collections::BTreeMap;

use kith::Section;
use kith::tooling::{Report, Sources, Span, Text, near_miss};

use crate::definitions::visible;
use crate::failure::Failure;
use crate::measure::{Measure, MeasureKind, Timeline, Topic};
use crate::play::{MeasureSet, Play};
use crate::scenario::{MeasureDefinition, NamedMeasure};

/// Where the value of a measure comes from.
#[derive(Clone)]
pub(super) enum Source {
    /// The play follows it, under this index.
    Followed(usize),
    /// A timeline samples it at the end.
    Sampled(Measure),
}

pub(super) struct Catalog {
    /// Those that were defined on the command line, and then the scenario's.
    defined: MeasureSet,
    built_in: BTreeMap<String, Measure>,
    defaults: Vec<String>,
}

impl Catalog {
    /// The measures of a play and the definitions among `asked`, with the name of each that was asked for.
    pub(super) fn new(play: &Play, asked: &[String]) -> Result<(Self, Vec<String>), Failure> {
        let scenario = play.scenario();
        let mut defined = MeasureSet { measures: Vec::new(), sources: scenario.sources.clone() };
        let mut report = Report::new();
        let mut names = Vec::new();
        for text in asked {
            let (name, definition) = text.split_once('=').map_or((&**text, None), |(name, it)| (name, Some(it.trim())));
            let name = name.trim();
            if definition.is_some() && defined.measures.iter().any(|known| known.name.as_str() == name) {
                report.error(Span::default(), format!("the measure `{name}` is defined twice"));
            }
            defined
                .measures
                .extend(definition.and_then(|it| NamedMeasure::parse(name, it, &mut defined.sources, &mut report)));
            names.push(name.to_owned());
        }
        if report.has_errors() {
            return Err(report.finish(&defined.sources).into());
        }
        if !defined.measures.is_empty() {
            play.check_measures(&defined)?;
        }
        defined.measures.extend(scenario.measures.iter().cloned());

        let mut timeline = Timeline::of_ends();
        timeline.finish(play);
        let measures = timeline.series().iter().map(|series| &series.measure);
        let built_in = measures.filter(|it| it.kind.topic() != Topic::Own);
        let built_in = built_in.map(|measure| (measure.key(), measure.clone())).collect();
        let own: Vec<_> = scenario.measures.iter().map(|measure| measure.name.to_string()).collect();
        let defaults = if own.is_empty() { stand_ins(play) } else { own };
        Ok((Self { defined, built_in, defaults }, names))
    }

    /// The measures to take when none is asked for.
    pub(super) fn defaults(&self) -> &[String] {
        &self.defaults
    }

    /// The source of each of these measures, and those among them that a play is to follow.
    pub(super) fn choose(&self, names: &[String]) -> Result<(Vec<Source>, MeasureSet), Failure> {
        let mut followed = Vec::new();
        let mut sources = Vec::new();
        let mut report = Report::new();
        for name in names {
            let defined = self.defined.measures.iter().find(|measure| measure.name.as_str() == name).cloned();
            let built_in = self.built_in.get(name);
            if let Some(measure) = defined.or_else(|| built_in.and_then(as_followed)) {
                sources.push(Source::Followed(followed.len()));
                followed.push(measure);
            } else if let Some(measure) = built_in {
                sources.push(Source::Sampled(measure.clone()));
            } else {
                self.report_unknown(name, &mut report);
            }
        }
        if report.has_errors() {
            return Err(report.finish(&Sources::default()).into());
        }
        Ok((sources, MeasureSet { measures: followed, sources: self.defined.sources.clone() }))
    }

    fn report_unknown(&self, name: &str, report: &mut Report) {
        let error = report.error(Span::default(), format!("unknown measure `{name}`"));
        let own = || self.defined.measures.iter().map(|measure| measure.name.as_str());
        // A bare name from the rules leads to the built-in measures of that definition.
        let of_definition = self.built_in.iter().filter(|(_, measure)| measure.name == name).map(|(key, _)| key);
        if let Some(meant) = near_miss(name, own().chain(self.built_in.keys().map(String::as_str))) {
            error.help(format!("did you mean `{meant}`?"));
        } else if of_definition.clone().next().is_some() {
            error.suggest_or_list("", of_definition);
        } else {
            error.suggest_or_list(name, own());
            error.help("built-in measures have names such as `population` and `events.removed`");
            error.help("to define one, write NAME=DEFINITION, with a definition as in a scenario's `measures`");
        }
    }
}

/// A built-in measure as one that a play can follow, which is cheaper than a timeline.
fn as_followed(measure: &Measure) -> Option<NamedMeasure> {
    let text = |text: &str| Text::new(text, Span::default());
    let definition = MeasureDefinition::TimeTo(text(&measure.name));
    (measure.kind == MeasureKind::TimeTo).then(|| NamedMeasure { name: text(&measure.key()), definition })
}

/// What stands in for the measures of a scenario or recording that has none.
fn stand_ins(play: &Play) -> Vec<String> {
    let tiers = visible(play.rules().ruleset(), Section::Tiers, None);
    let times = tiers.map(|tier| Measure::new(MeasureKind::TimeTo, tier.name()));
    let counts = [MeasureKind::Population, MeasureKind::Bonds].map(|kind| Measure::new(kind, ""));
    counts.into_iter().chain(times).map(|measure| measure.key()).collect()
}
