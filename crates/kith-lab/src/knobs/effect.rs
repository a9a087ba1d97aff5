//! What a move did to the measure, seed by seed.

use crate::measure::{RunningStats, SIGNIFICANCE, Statistic, corrected};

/// The measure with a knob moved, less the measure without, on the same seeds.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    /// The mean over the seeds on which both have a value.
    pub mean: Option<f64>,
    /// How far the mean's 95% confidence interval reaches to each side.
    pub margin: Option<f64>,
    pub seeds: usize,
    /// On how many seeds the two differ.
    pub moved: usize,
    /// On how many seeds only one of the two has a value.
    pub unpaired: usize,
    /// The size of the largest change on one seed. It is infinite if any is unpaired.
    pub(super) largest: f64,
    gaps: RunningStats,
}

impl Change {
    /// `never` is what a missing value counts as. Without it, a seed that lacks one is left out of the mean.
    pub(super) fn between(before: &[Option<f64>], after: &[Option<f64>], never: Option<f64>) -> Self {
        let pairs = || before.iter().zip(after);
        let gaps = || pairs().filter_map(|(old, new)| Some(new.or(never)? - old.or(never)?));
        let unpaired = pairs().filter(|(old, new)| old.is_some() != new.is_some()).count();
        let stats: RunningStats = gaps().collect();
        Self {
            mean: stats.get(Statistic::Mean),
            margin: stats.margin(),
            seeds: after.len(),
            moved: pairs().filter(|(old, new)| old != new).count(),
            unpaired,
            largest: if unpaired > 0 { f64::INFINITY } else { gaps().map(f64::abs).fold(0.0, f64::max) },
            gaps: stats,
        }
    }

    /// The size of the mean change, at the end of its interval that is nearer to 0.
    pub(super) fn least_size(&self) -> f64 {
        (self.mean.unwrap_or(0.0).abs() - self.margin.unwrap_or(0.0)).max(0.0)
    }
}

/// Which changes are more than luck, given how many there are.
pub(super) fn are_clear(changes: &[Change]) -> Vec<bool> {
    let p_values: Vec<_> = changes.iter().map(|change| change.gaps.p_value()).collect();
    // One seed allows no test, so any change there counts.
    let is_clear = |(p_value, change): (Option<f64>, &Change)| match p_value {
        Some(p_value) => p_value < SIGNIFICANCE,
        None => change.seeds == 1 && change.moved == 1,
    };
    corrected(&p_values).into_iter().zip(changes).map(is_clear).collect()
}
