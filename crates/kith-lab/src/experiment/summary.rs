//! One measure, summed up over seeds.

use crate::format::{missing, significant};
use crate::measure::{RunningStats, Statistic};

/// The statistics of the seeds on which a measure has a value. Whoever shows them must also show how many have none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub mean: Option<f64>,
    pub lowest: Option<f64>,
    pub highest: Option<f64>,
    /// How far the 95% confidence interval of the mean reaches to each side. It takes two values or more.
    pub margin: Option<f64>,
    /// How many seeds have a value.
    pub count: usize,
    /// How many seeds were played.
    pub seeds: usize,
}

impl Summary {
    pub fn of(values: &[Option<f64>]) -> Self {
        let stats: RunningStats = values.iter().flatten().copied().collect();
        Self {
            mean: stats.get(Statistic::Mean),
            lowest: stats.get(Statistic::Lowest),
            highest: stats.get(Statistic::Highest),
            margin: stats.margin(),
            count: stats.count(),
            seeds: values.len(),
        }
    }

    /// The mean with its margin, and on how many seeds there was no value.
    pub fn in_words(&self, is_time: bool) -> String {
        let missing = missing(is_time);
        let Some(mean) = self.mean else { return missing.to_owned() };
        let margin = self.margin.filter(|&it| it > 0.0).map(|it| format!(" ±{}", significant(it))).unwrap_or_default();
        let gaps = self.is_partial().then(|| format!(" ({missing} on {} of {})", self.seeds - self.count, self.seeds));
        significant(mean) + &margin + &gaps.unwrap_or_default()
    }

    /// Whether the mean leaves out seeds that have no value.
    pub fn is_partial(&self) -> bool {
        (1..self.seeds).contains(&self.count)
    }
}
