//! The page of `kith tune`.

use kith_lab::Failure;
use kith_lab::experiment::Summary;
use kith_lab::tune::{Trial, TuneReport, Tuning};
use serde::Serialize;

use super::chart::{self, Marks};
use super::{layer_names, located, render};

#[derive(Serialize)]
struct TunePage<'a> {
    title: String,
    rules: Vec<String>,
    report: &'a TuneReport,
    /// For each varied number, a chart of each target's measure.
    charts: Vec<Vec<Chart<'a>>>,
    is_met: bool,
    /// Whether any mean leaves out a seed.
    has_partial: bool,
    problems: Vec<String>,
}

#[derive(Serialize)]
struct Chart<'a> {
    measure: &'a str,
    /// The contents of an `<svg>`. There is none if the measure never had a value.
    svg: Option<String>,
}

pub fn tune_page(report: &TuneReport, tuning: &Tuning) -> Result<String, Failure> {
    let rules = tuning.experiment.rules();
    let targets = &tuning.experiment.names()[..tuning.found.goals.len()];
    let trials = tuning.found.lines.iter().flat_map(|line| &line.trials);
    let page = TunePage {
        title: format!("{}: tuning {}", rules.ruleset().name(), targets.join(", ")),
        rules: layer_names(rules),
        report,
        charts: (0..tuning.varied.len()).map(|at| charts(tuning, at)).collect(),
        is_met: tuning.found.is_met(),
        has_partial: trials.flat_map(|trial| trial.results.iter().flatten()).any(Summary::is_partial),
        problems: report.problems.iter().cloned().chain(tuning.diagnostics.iter().map(located)).collect(),
    };
    render(include_str!("templates/tune.html"), &page)
}

/// Each target's measure across the range of the varied number with this index.
fn charts(tuning: &Tuning, at: usize) -> Vec<Chart<'_>> {
    let found = &tuning.found;
    let chart = |index: usize| {
        let point = |trial: &Trial| Some((trial.values[at], trial.results.as_ref().ok()?[index]));
        let points: Vec<_> = found.lines[at].trials.iter().filter_map(point).collect();
        let marks = Marks {
            current: tuning.varied[at].was,
            chosen: found.is_met().then_some(found.best.values[at]),
            target: Some(found.goals[index].accepted),
        };
        Chart { measure: &tuning.experiment.names()[index], svg: chart::draw_sweep(&points, marks) }
    };
    (0..found.goals.len()).map(chart).collect()
}
