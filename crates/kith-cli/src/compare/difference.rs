//! What turned out differently in two plays.

use std::fmt;

use kith::tooling::printable;

use super::{History, Kind, Measure, Series};
use crate::output::brief;

/// One measure that isn't the same in two histories. It is displayed as `label: first tick 1250 -> 1500`.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub measure: Measure,
    /// The measure in words. It may hold any character.
    pub title: String,
    /// `None` if there was nothing to measure.
    pub before: Option<f64>,
    pub after: Option<f64>,
}

/// The measures whose latest values differ, by [`Topic`](super::Topic). Close both histories on the same tick first.
pub fn differences(before: &History, after: &History) -> Vec<Difference> {
    let differ = |series: &Series| {
        let (measure, kind) = (&series.measure, series.measure.kind);
        // What one set of rules doesn't define never happened under it.
        let latest =
            |history: &History| history.get(measure).and_then(Series::latest).or(kind.is_count().then_some(0.0));
        let (before, after) = (latest(before), latest(after));
        // `FirstEntry` tells the same as `Reached`.
        (before != after && kind != Kind::Reached).then(|| Difference {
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

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let missing = if self.measure.kind == Kind::FirstEntry { "never" } else { "none" };
        let [before, after] = [self.before, self.after].map(|value| value.map_or(missing.to_owned(), brief));
        write!(f, "{} {before} -> {after}", printable(&self.title))
    }
}
