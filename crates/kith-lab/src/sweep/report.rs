//! A sweep in words and figures. Its texts may hold any character.

use serde::Serialize;

use super::Sweep;
use crate::experiment::{Experiment, Summary};
use crate::format::{counted, exact, missing, rounded};
use crate::round::{magnitude, tidy};

#[derive(Serialize)]
pub struct SweepReport {
    pub path: String,
    /// The scenario, its length and the seeds.
    pub setting: String,
    /// What was varied, in a sentence.
    pub headline: String,
    /// Whether there are several seeds, and so a spread around each mean.
    pub has_spread: bool,
    /// The measures that differ between any two values.
    pub moving: Vec<MeasureReport>,
    /// Each other measure, with what it comes to.
    pub unmoved: Vec<(String, String)>,
    /// How to read the figures.
    pub caveat: String,
}

#[derive(Serialize)]
pub struct MeasureReport {
    pub name: String,
    /// The heading of the column that counts the seeds without a value, if any has none.
    pub missing_heading: Option<&'static str>,
    pub points: Vec<PointReport>,
}

#[derive(Serialize)]
pub struct PointReport {
    pub value: f64,
    /// The value as text.
    pub label: String,
    /// Whether the rules have this value.
    pub is_current: bool,
    #[serde(skip)]
    pub summary: Summary,
    pub mean: String,
    pub lowest: String,
    pub highest: String,
    /// How many seeds have no value, such as "3 of 20", or nothing.
    pub missing: String,
}

impl SweepReport {
    pub fn of(sweep: &Sweep, experiment: &Experiment) -> Self {
        let plan = &sweep.plan;
        let mut moving = Vec::new();
        let mut unmoved = Vec::new();
        for at in 0..experiment.names().len() {
            let measure = MeasureReport::of(sweep, experiment, at);
            let is_unmoved = sweep.outcomes.windows(2).all(|pair| pair[0].values[at] == pair[1].values[at]);
            if is_unmoved {
                unmoved.push((measure.name, measure.points[0].in_words()));
            } else {
                moving.push(measure);
            }
        }
        let has_spread = sweep.seeds.len() > 1;
        let mut caveat = match has_spread {
            true => "Every value is played on the same seeds. The spread runs from the lowest seed to the highest.",
            false => "One seed can't tell an effect from luck. More seeds give a spread.",
        }
        .to_owned();
        if moving.iter().flat_map(|measure| &measure.points).any(|point| point.summary.is_partial()) {
            caveat += " A mean leaves out the seeds that have no value, so it understates a time that didn't always \
                       come. A longer play, with --ticks, may give them one.";
        }
        let [low, high] = [0, plan.values.len() - 1].map(|at| exact(plan.values[at]));
        let now = plan.current.map(|current| format!(" The rules have {}.", exact(current))).unwrap_or_default();
        let values = counted(plan.values.len() as u64, "value");
        Self {
            path: plan.path.clone(),
            setting: experiment.setting(&sweep.seeds),
            headline: format!("{} from {low} to {high}, at {values}.{now}", plan.path),
            has_spread,
            moving,
            unmoved,
            caveat,
        }
    }
}

impl MeasureReport {
    fn of(sweep: &Sweep, experiment: &Experiment, at: usize) -> Self {
        let summaries: Vec<_> = sweep.outcomes.iter().map(|outcome| outcome.summary(at)).collect();
        let is_time = experiment.is_time(at);
        let decimals = extent(&summaries).map_or(0, |[low, high]| {
            let width = if high > low { high - low } else { high.abs() };
            (2 - magnitude(tidy(width))).max(0) as usize
        });
        let figure = |number: f64| match number.abs() {
            1e15.. => rounded(number),
            _ => exact(format!("{number:.decimals$}").parse().unwrap_or(number)),
        };
        let point = |(&value, &summary): (&f64, &Summary)| PointReport {
            value,
            label: exact(value),
            is_current: sweep.plan.current == Some(value),
            summary,
            mean: summary.mean.map_or(missing(is_time).to_owned(), figure),
            lowest: summary.lowest.map(figure).unwrap_or_default(),
            highest: summary.highest.map(figure).unwrap_or_default(),
            missing: match summary.seeds - summary.count {
                0 => String::new(),
                lacking => format!("{lacking} of {}", summary.seeds),
            },
        };
        let heading = if is_time { "Never" } else { "No value" };
        Self {
            name: experiment.names()[at].clone(),
            missing_heading: summaries.iter().any(Summary::is_partial).then_some(heading),
            points: sweep.plan.values.iter().zip(&summaries).map(point).collect(),
        }
    }

    /// The lowest and the highest that the measure is on any seed.
    pub fn extent(&self) -> Option<[f64; 2]> {
        extent(self.points.iter().map(|point| &point.summary))
    }
}

fn extent<'a>(summaries: impl IntoIterator<Item = &'a Summary>) -> Option<[f64; 2]> {
    let each = summaries.into_iter().filter_map(|summary| Some([summary.lowest?, summary.highest?]));
    each.reduce(|[low, high], [lowest, highest]| [low.min(lowest), high.max(highest)])
}

impl PointReport {
    fn in_words(&self) -> String {
        let mut words = self.mean.clone();
        if self.lowest != self.highest {
            words += &format!(", from {} to {}", self.lowest, self.highest);
        }
        if self.summary.is_partial() {
            words += &format!(", with no value on {} seeds", self.missing);
        }
        words
    }
}
