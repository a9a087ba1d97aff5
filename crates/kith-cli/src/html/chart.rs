//! One measure over time, as SVG.

use std::ops::Range;

use kith_lab::compare::SeedValues;
use kith_lab::format::exact;
use kith_lab::measure::Statistic;
use plotters::prelude::*;

/// Plotters rounds to whole units, so it draws at about three times the size that is shown.
const SIZE: (u32, u32) = (1080, 570);
/// The colours of the two sides match `--before` and `--after` in page.css.
const BEFORE: RGBColor = RGBColor(0xc7, 0x7c, 0x00);
const AFTER: RGBColor = RGBColor(0x00, 0x72, 0xb2);
const INK: RGBColor = RGBColor(0x55, 0x5d, 0x68);
const GRID: RGBColor = RGBColor(0xe6, 0xe9, 0xed);
/// The largest value for which an axis can be worked out.
const MAX_VALUE: f64 = 1e100;

/// Draws the last side solid, and any side before it dashed. It gives `None` if there is no line to draw.
pub(super) fn draw(records: &[Option<&SeedValues>]) -> Option<String> {
    let lines: Vec<_> = records.iter().map(|record| record.map(Curve::of).unwrap_or_default()).collect();
    let points = || lines.iter().flat_map(|line| line.band.iter().chain(&line.mean));
    if lines.iter().all(|line| line.mean.len() < 2) || points().any(|(_, value)| value.abs() > MAX_VALUE) {
        return None;
    }
    let is_count = records.iter().flatten().all(|record| record.measure.kind.is_count());
    let ticks = extent(points().map(|point| point.0));
    let values = padded(extent(points().map(|point| point.1)), is_count);
    let mut svg = String::new();
    plot(&mut svg, &lines, ticks, values, is_count).ok()?;
    // The template writes the outer element, with its name for screen readers.
    Some(svg.split_once('>')?.1.trim().strip_suffix("</svg>")?.replace('\n', ""))
}

#[derive(Default)]
struct Curve {
    mean: Vec<(f64, f64)>,
    /// The outline of the seeds' range: along the lowest and back along the highest. Empty if it has no width.
    band: Vec<(f64, f64)>,
}

impl Curve {
    fn of(record: &SeedValues) -> Self {
        let [mean, mut band, highest] = [Statistic::Mean, Statistic::Lowest, Statistic::Highest].map(|statistic| {
            let points = record.trend.iter().filter_map(|(&tick, spread)| Some((tick as f64, spread.get(statistic)?)));
            points.collect::<Vec<_>>()
        });
        if band == highest {
            band.clear();
        } else {
            band.extend(highest.iter().rev());
        }
        Self { mean, band }
    }
}

fn extent(values: impl Iterator<Item = f64>) -> Range<f64> {
    values.fold(f64::INFINITY..f64::NEG_INFINITY, |range, value| range.start.min(value)..range.end.max(value))
}

fn padded(Range { start, end }: Range<f64>, is_count: bool) -> Range<f64> {
    if is_count {
        return 0.0..(end * 1.05).max(1.0);
    }
    let size = start.abs().max(end.abs()).max(1.0);
    let padding = if end - start < size * 1e-6 { size * 0.1 } else { (end - start) * 0.05 };
    start - padding..end + padding
}

fn plot(
    svg: &mut String,
    lines: &[Curve],
    ticks: Range<f64>,
    values: Range<f64>,
    is_count: bool,
) -> Result<(), Box<dyn std::error::Error>> {
    let area = SVGBackend::with_string(svg, SIZE).into_drawing_area();
    let mut chart = ChartBuilder::on(&area)
        .margin_top(20)
        .margin_right(55)
        .x_label_area_size(65)
        .y_label_area_size(135)
        .build_cartesian_2d(ticks, values)?;
    chart
        .configure_mesh()
        .disable_x_mesh()
        .x_labels(6)
        .y_labels(6)
        .max_light_lines(0)
        .bold_line_style(GRID.stroke_width(3))
        .axis_style(INK.stroke_width(2))
        .set_all_tick_mark_size(10)
        .label_style(("sans-serif", 42).into_font().color(&INK))
        .x_label_formatter(&|&tick| label(tick, true))
        .y_label_formatter(&|&value| label(value, is_count))
        .draw()?;
    let colors = &[BEFORE, AFTER][2 - lines.len()..];
    for (line, color) in lines.iter().zip(colors).filter(|(line, _)| !line.band.is_empty()) {
        chart.draw_series([Polygon::new(line.band.clone(), color.mix(0.13))])?;
    }
    // The dashes go on top, so that both lines show where they coincide.
    for (line, color) in lines.iter().zip(colors).rev().filter(|(line, _)| !line.mean.is_empty()) {
        let points = line.mean.iter().copied();
        let style = color.stroke_width(7);
        if *color == BEFORE {
            chart.draw_series(DashedLineSeries::new(points, 24, 16, style))?;
        } else {
            chart.draw_series(LineSeries::new(points, style))?;
        }
    }
    Ok(area.present()?)
}

/// An axis label that is short enough for the margin, without the noise in a float's last digits.
fn label(value: f64, is_whole: bool) -> String {
    let tidy = |value: f64| exact(format!("{value:.9}").parse().unwrap_or(value));
    match value.abs() {
        1e9.. => format!("{value:.1e}"),
        1e6.. => tidy(value / 1e6) + "M",
        1e5.. => tidy(value / 1e3) + "k",
        _ if is_whole && (value - value.round()).abs() > 1e-9 => String::new(),
        _ => tidy(value),
    }
}
