//! The page of `kith knobs`.

use kith_lab::knobs::{KnobRow, KnobsReport, Ranking};
use kith_lab::{Failure, Rules};
use serde::Serialize;

use super::{layer_names, located, render};

#[derive(Serialize)]
struct KnobsPage<'a> {
    title: String,
    rules: Vec<String>,
    report: &'a KnobsReport,
    columns: [&'static str; 7],
    clear: Vec<(&'a KnobRow, Bar)>,
    unclear: Vec<(&'a KnobRow, Bar)>,
    problems: Vec<String>,
}

/// An effect and its interval, in percent of a drawing's width, where 50 is no effect.
#[derive(Serialize)]
struct Bar {
    left: f64,
    width: f64,
    interval: [f64; 2],
}

pub fn knobs_page<'a>(report: &'a KnobsReport, ranking: &Ranking, rules: &Rules) -> Result<String, Failure> {
    let reaches = report.clear.iter().chain(&report.unclear).map(|row| row.effect.abs() + row.margin);
    let reach = reaches.fold(f64::MIN_POSITIVE, f64::max);
    let place = |effect: f64| (5000.0 + 4900.0 * (effect / reach)).round() / 100.0;
    let with_bar = |row: &'a KnobRow| {
        let [left, right] = [row.effect.min(0.0), row.effect.max(0.0)].map(place);
        let interval = [row.effect - row.margin, row.effect + row.margin].map(place);
        (row, Bar { left, width: right - left, interval })
    };
    let page = KnobsPage {
        title: format!("{}: what moves {}", rules.ruleset().name(), ranking.measure),
        rules: layer_names(rules),
        report,
        columns: KnobsReport::COLUMNS,
        clear: report.clear.iter().map(with_bar).collect(),
        unclear: report.unclear.iter().map(with_bar).collect(),
        problems: ranking.diagnostics.iter().map(located).collect(),
    };
    render(include_str!("templates/knobs.html"), &page)
}
