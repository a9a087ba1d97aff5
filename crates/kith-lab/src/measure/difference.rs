//! What turned out differently in two plays.

use std::fmt;

use kith::tooling::printable;

use super::{Measure, MeasureKind, Series, Timeline};
use crate::format::{missing, percent, rounded};

/// One measure that differs between two timelines. It is displayed as `label: first tick 1250 -> 1500`.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub measure: Measure,
    /// The measure in words. It may hold any character.
    pub title: String,
    /// The latest value in the first timeline, or `None` if there was nothing to measure.
    pub before: Option<f64>,
    pub after: Option<f64>,
}

/// The measures whose latest values differ, by [`Topic`](super::Topic). Sample both timelines on one tick first.
pub fn differences(before: &Timeline, after: &Timeline) -> Vec<Difference> {
    let differ = |series: &Series| {
        let measure = &series.measure;
        let kind = series.measure.kind;
        // What one set of rules doesn't define never happened under it.
        let latest =
            |timeline: &Timeline| timeline.get(measure).and_then(Series::latest).or(kind.is_count().then_some(0.0));
        let before = latest(before);
        let after = latest(after);
        // A time tells by itself whether it has come.
        (before != after && !kind.is_whether_reached()).then(|| Difference {
            measure: measure.clone(),
            title: series.title(),
            before,
            after,
        })
    };
    let only_before = before.series().iter().filter(|series| after.get(&series.measure).is_none());
    let mut found: Vec<_> = after.series().iter().chain(only_before).filter_map(differ).collect();
    found.sort_by_key(|difference| difference.measure.kind.topic());
    found
}

impl Difference {
    /// The values before and after, as a table shows them.
    pub fn values(&self) -> [String; 2] {
        let missing = missing(self.measure.kind.is_time());
        let shown = if matches!(self.measure.kind, MeasureKind::Share(_)) { percent } else { rounded };
        [self.before, self.after].map(|value| value.map_or(missing.to_owned(), shown))
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, after] = self.values();
        write!(f, "{} {before} -> {after}", printable(&self.title))
    }
}
