//! The page of a sweep.

use kith_lab::sweep::{MeasureReport, Sweep, SweepReport};
use kith_lab::{Failure, Rules};
use serde::Serialize;

use super::chart::{self, Marks};
use super::{layer_names, located, render};

#[derive(Serialize)]
struct SweepPage<'a> {
    title: String,
    rules: Vec<String>,
    report: &'a SweepReport,
    /// For each measure that moves, the contents of an `<svg>`.
    charts: Vec<Option<String>>,
    /// Whether any mean leaves out a seed.
    has_partial: bool,
    /// Whether the value that the rules have is within the range.
    shows_current: bool,
    problems: Vec<String>,
}

pub fn sweep_page(report: &SweepReport, sweep: &Sweep, rules: &Rules) -> Result<String, Failure> {
    let values = &sweep.plan.values;
    let current = sweep.plan.current.filter(|current| (values[0]..=values[values.len() - 1]).contains(current));
    let draw = |measure: &MeasureReport| {
        let points: Vec<_> = measure.points.iter().map(|point| (point.value, point.summary)).collect();
        chart::draw_sweep(&points, Marks { current, ..Marks::default() })
    };
    let page = SweepPage {
        title: format!("{}: {}", rules.ruleset().name(), report.path),
        rules: layer_names(rules),
        report,
        charts: report.moving.iter().map(draw).collect(),
        has_partial: report.moving.iter().any(|measure| measure.missing_heading.is_some()),
        shows_current: current.is_some(),
        problems: sweep.diagnostics().iter().map(located).collect(),
    };
    render(include_str!("templates/sweep.html"), &page)
}
