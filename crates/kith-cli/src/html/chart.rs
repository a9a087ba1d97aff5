//! One measure over time or across a sweep, as SVG.

use std::ops::Range;

use kith_lab::compare::SeedValues;
use kith_lab::experiment::Summary;
use kith_lab::format::exact;
use kith_lab::measure::Statistic;
use plotters::prelude::*;

/// Plotters rounds to whole units, so it draws at about three times the size that is shown.
const SIZE: (u32, u32) = (1080, 570);
/// The colours of the two sides match `--before` and `--after` in page.css.
const BEFORE: RGBColor = RGBColor(0xc7, 0x7c, 0x00);
const AFTER: RGBColor = RGBColor(0x00, 0x72, 0xb2);
/// It matches `--target` in page.css.
const TARGET: RGBColor = RGBColor(0x00, 0x8a, 0x63);
const INK: RGBColor = RGBColor(0x55, 0x5d, 0x68);
const GRID: RGBColor = RGBColor(0xe6, 0xe9, 0xed);
/// The largest value for which an axis can be worked out.
const MAX_VALUE: f64 = 1e100;

/// Draws the last side solid, and any side before it dashed. It gives `None` if there is no line to draw.
pub(super) fn draw(records: &[Option<&SeedValues>]) -> Option<String> {
    let sides = records.iter().zip(&[BEFORE, AFTER][2 - records.len()..]);
    let lines: Vec<_> = sides.filter_map(|(record, &color)| Some(Curve::over_time((*record)?, color))).collect();
    if lines.iter().all(|line| line.mean.len() < 2) {
        return None;
    }
    let is_count = records.iter().flatten().all(|record| record.measure.kind.is_count());
    let ticks = extent(lines.iter().flat_map(Curve::points).map(|point| point.0));
    Plot { lines, across: ticks, is_whole_across: true, is_count, ..Plot::default() }.to_svg()
}

/// What is pointed out in a chart across values.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    /// Where a dashed line stands upright.
    pub current: Option<f64>,
    /// Where a solid line stands upright.
    pub chosen: Option<f64>,
    /// The lowest and highest of the results that are shaded. An open end is infinite.
    pub target: Option<[f64; 2]>,
}

/// Draws a measure at each value of a number. A value without a mean breaks the line.
pub(super) fn draw_sweep(points: &[(f64, Summary)], marks: Marks) -> Option<String> {
    let figures =
        |&(value, summary): &(f64, Summary)| Some((value, [summary.mean?, summary.lowest?, summary.highest?]));
    let stretches = points.split(|point| figures(point).is_none());
    let dot = |point: &(f64, Summary)| Some(((point.0, point.1.mean?), point.1.is_partial()));
    let values = || points.iter().map(|point| point.0);
    Plot {
        lines: stretches.map(|stretch| Curve::new(stretch.iter().filter_map(figures), AFTER)).collect(),
        dots: points.iter().filter_map(dot).collect(),
        marks,
        across: padded(extent(values()), false),
        is_whole_across: values().all(|value| value.fract() == 0.0),
        is_count: false,
    }
    .to_svg()
}

#[derive(Default)]
struct Plot {
    lines: Vec<Curve>,
    /// Single points, each with whether it is hollow.
    dots: Vec<((f64, f64), bool)>,
    marks: Marks,
    /// The horizontal axis.
    across: Range<f64>,
    is_whole_across: bool,
    is_count: bool,
}

struct Curve {
    mean: Vec<(f64, f64)>,
    /// The outline of the seeds' range: along the lowest and back along the highest. Empty if it has no width.
    band: Vec<(f64, f64)>,
    color: RGBColor,
}

impl Curve {
    fn over_time(record: &SeedValues, color: RGBColor) -> Self {
        let points = record.trend.iter().filter_map(|(&tick, spread)| {
            let [mean, lowest, highest] =
                [Statistic::Mean, Statistic::Lowest, Statistic::Highest].map(|it| spread.get(it));
            Some((tick as f64, [mean?, lowest?, highest?]))
        });
        Self::new(points, color)
    }

    /// Each point has a mean, a lowest and a highest value.
    fn new(points: impl Iterator<Item = (f64, [f64; 3])> + Clone, color: RGBColor) -> Self {
        let [mean, mut band, highest] =
            [0, 1, 2].map(|at| points.clone().map(|(across, values)| (across, values[at])).collect::<Vec<_>>());
        if band == highest {
            band.clear();
        } else {
            band.extend(highest.iter().rev());
        }
        Self { mean, band, color }
    }

    fn points(&self) -> impl Iterator<Item = &(f64, f64)> {
        self.band.iter().chain(&self.mean)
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

impl Plot {
    fn to_svg(&self) -> Option<String> {
        let values = extent(self.lines.iter().flat_map(Curve::points).map(|point| point.1));
        if values.start.abs().max(values.end.abs()) > MAX_VALUE {
            return None;
        }
        let target = self.marks.target.into_iter().flatten().filter(|end| end.is_finite());
        let values = extent(target.chain([values.start, values.end]));
        let mut svg = String::new();
        self.draw(&mut svg, padded(values, self.is_count)).ok()?;
        // The template writes the outer element, with its name for screen readers.
        Some(svg.split_once('>')?.1.trim().strip_suffix("</svg>")?.replace('\n', ""))
    }

    fn draw(&self, svg: &mut String, values: Range<f64>) -> Result<(), Box<dyn std::error::Error>> {
        let area = SVGBackend::with_string(svg, SIZE).into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin_top(20)
            .margin_right(55)
            .x_label_area_size(65)
            .y_label_area_size(135)
            .build_cartesian_2d(self.across.clone(), values.clone())?;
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
            .x_label_formatter(&|&across| label(across, self.is_whole_across))
            .y_label_formatter(&|&value| label(value, self.is_count))
            .draw()?;
        for line in self.lines.iter().filter(|line| !line.band.is_empty()) {
            chart.draw_series([Polygon::new(line.band.clone(), line.color.mix(0.13))])?;
        }
        if let Some(target) = self.marks.target.filter(|[low, _]| *low < f64::INFINITY) {
            let [low, high] = target.map(|end| end.clamp(values.start, values.end));
            let Range { start, end } = self.across;
            chart.draw_series([Rectangle::new([(start, low), (end, high)], TARGET.mix(0.2).filled())])?;
            // A narrow target would not show without its edges.
            for edge in target.into_iter().filter(|edge| edge.is_finite()) {
                chart.draw_series(LineSeries::new([(start, edge), (end, edge)], TARGET.mix(0.5).stroke_width(2)))?;
            }
        }
        let upright = |at: f64| self.across.contains(&at).then_some([(at, values.start), (at, values.end)]);
        if let Some(ends) = self.marks.chosen.and_then(upright) {
            chart.draw_series(LineSeries::new(ends, TARGET.stroke_width(5)))?;
        }
        if let Some(ends) = self.marks.current.and_then(upright) {
            chart.draw_series(DashedLineSeries::new(ends, 24, 16, BEFORE.stroke_width(5)))?;
        }
        // The dashes go on top, so that both lines show where they coincide.
        for line in self.lines.iter().rev().filter(|line| !line.mean.is_empty()) {
            let points = line.mean.iter().copied();
            let style = line.color.stroke_width(7);
            if line.color == BEFORE {
                chart.draw_series(DashedLineSeries::new(points, 24, 16, style))?;
            } else {
                chart.draw_series(LineSeries::new(points, style))?;
            }
        }
        chart.draw_series(self.dots.iter().map(|&(at, _)| Circle::new(at, 13, AFTER.filled())))?;
        let hollow = self.dots.iter().filter(|(_, is_hollow)| *is_hollow);
        chart.draw_series(hollow.map(|&(at, _)| Circle::new(at, 8, WHITE.filled())))?;
        Ok(area.present()?)
    }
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
