//! Prints a sweep to the terminal: for each measure a table, with a plot beside it.

use kith_lab::experiment::Summary;
use kith_lab::sweep::{MeasureReport, PointReport, SweepReport};

use super::comparison::list;
use super::{Align, Console, HEADING, PLAIN, TextTable, fit};

/// The widths of a plot, in columns. A table that leaves less room gets none.
const PLOT_WIDTHS: (usize, usize) = (16, 51);

pub fn print_sweep(report: &SweepReport, console: &mut Console) {
    console.wrapped(PLAIN, &report.setting);
    console.line("");
    console.wrapped(HEADING, &report.headline);
    for measure in &report.moving {
        console.line("");
        console.styled(&[(HEADING, &fit(&measure.name, console.width()))]);
        let (headings, rows) = table(measure, report.has_spread, console.width() - 2).lines();
        headings.iter().chain(&rows).for_each(|line| console.line(format!("  {line}")));
    }
    list("The same at every value", report.unmoved.iter().map(|(name, figure)| format!("{name}: {figure}")), console);
    console.line("");
    if report.moving.is_empty() {
        console.wrapped(PLAIN, "No measure changes. This scenario may never reach what the number affects.");
    } else {
        console.wrapped(PLAIN, &report.caveat);
    }
}

fn table(measure: &MeasureReport, has_spread: bool, width: usize) -> TextTable {
    let mut table = TextTable::new(width);
    let mut add = |heading, cell: fn(&PointReport) -> String| {
        table.add(heading, Align::Right, measure.points.iter().map(cell), 0);
    };
    add("Value", |point| format!("{}{}", if point.is_current { "now " } else { "" }, point.label));
    add(if has_spread { "Mean" } else { "Result" }, |point| point.mean.clone());
    if has_spread {
        add("Lowest", |point| point.lowest.clone());
        add("Highest", |point| point.highest.clone());
    }
    if let Some(heading) = measure.missing_heading {
        add(heading, |point| point.missing.clone());
    }
    let width = table.room().min(PLOT_WIDTHS.1);
    if let Some(extent) = measure.extent().filter(|[low, high]| low < high && width >= PLOT_WIDTHS.0) {
        let plots = measure.points.iter().map(|point| plot(&point.summary, extent, width).unwrap_or_default());
        table.add_rest(&axis(measure, extent, width), plots);
    }
    table
}

/// The figures of the plot's two ends, each over its end.
fn axis(measure: &MeasureReport, [low, high]: [f64; 2], width: usize) -> String {
    let points = || measure.points.iter();
    let left = points().find(|point| point.summary.lowest == Some(low)).map_or("", |point| &point.lowest);
    let right = points().find(|point| point.summary.highest == Some(high)).map_or("", |point| &point.highest);
    width.checked_sub(left.len() + right.len() + 1).map_or(String::new(), |gap| format!("{left}{:gap$} {right}", ""))
}

/// An `o` at the mean, on dashes from the lowest seed to the highest.
fn plot(summary: &Summary, [low, high]: [f64; 2], width: usize) -> Option<String> {
    // Halves can't overflow when they are subtracted.
    let column =
        |value: f64| ((value / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0) * (width - 1) as f64).round() as usize;
    let [first, mean, last] = [summary.lowest?, summary.mean?, summary.highest?].map(column);
    let mark = |at| match at {
        _ if at == mean => 'o',
        _ if at >= first => '-',
        _ => ' ',
    };
    Some((0..=last.min(width - 1)).map(mark).collect())
}
