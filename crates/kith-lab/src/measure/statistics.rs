//! Means, spreads and confidence intervals. They use only `+ - * /` and `sqrt`, to give the same bits anywhere.

use super::Statistic;
use super::significance::student_tails;

/// The statistics of some numbers, by Welford's method: equal numbers give exactly that mean and no deviation.
#[derive(Clone, Copy, Debug, Default)]
pub struct RunningStats {
    count: usize,
    mean: f64,
    /// The sum of squared distances from the mean.
    squares: f64,
    lowest: f64,
    highest: f64,
}

impl RunningStats {
    pub(crate) fn add(&mut self, value: f64) {
        if self.count == 0 {
            (self.lowest, self.highest) = (value, value);
        }
        self.count += 1;
        let step = value - self.mean;
        self.mean += step / self.count as f64;
        self.squares += step * (value - self.mean);
        (self.lowest, self.highest) = (self.lowest.min(value), self.highest.max(value));
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// How far the 95% confidence interval of the mean reaches to each side. It takes two numbers or more.
    pub(crate) fn margin(&self) -> Option<f64> {
        let freedom = self.count.checked_sub(1).filter(|&freedom| freedom > 0)?;
        let margin = student(freedom) * (self.squares / freedom as f64 / self.count as f64).sqrt();
        margin.is_finite().then_some(margin)
    }

    /// The chance that luck alone puts the mean this far from 0, by Student's t. It takes two numbers or more, and
    /// there is nothing to test if all are 0.
    pub(crate) fn p_value(&self) -> Option<f64> {
        let freedom = self.count.checked_sub(1).filter(|&freedom| freedom > 0)?;
        let error = (self.squares / freedom as f64 / self.count as f64).sqrt();
        let t = self.mean / error;
        (error.is_finite() && !t.is_nan()).then(|| student_tails(t, freedom))
    }

    /// One statistic, or `None` if there are no numbers or they are so large that it overflows.
    pub fn get(&self, statistic: Statistic) -> Option<f64> {
        let value = match statistic {
            Statistic::Mean => self.mean,
            Statistic::Deviation => (self.squares / self.count as f64).sqrt(),
            Statistic::Lowest => self.lowest,
            Statistic::Highest => self.highest,
        };
        (self.count > 0 && value.is_finite()).then_some(value)
    }
}

impl FromIterator<f64> for RunningStats {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut spread = Self::default();
        values.into_iter().for_each(|value| spread.add(value));
        spread
    }
}

/// The 97.5th percentile of Student's t, for 1 degree of freedom and up.
const STUDENT: [f64; 15] = [
    12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624, 2.306004, 2.262157, 2.228139, 2.200985,
    2.178813, 2.160369, 2.144787, 2.131450,
];
/// The 97.5th percentile of the normal distribution.
const NORMAL: f64 = 1.959963985;

/// The 97.5th percentile of Student's t. Past the table, Fisher's expansion in `1 / freedom` is as exact.
fn student(freedom: usize) -> f64 {
    STUDENT.get(freedom - 1).copied().unwrap_or_else(|| {
        let square = NORMAL * NORMAL;
        let terms = [
            (square + 1.0) / 4.0,
            ((5.0 * square + 16.0) * square + 3.0) / 96.0,
            (((3.0 * square + 19.0) * square + 17.0) * square - 15.0) / 384.0,
            ((((79.0 * square + 776.0) * square + 1482.0) * square - 1920.0) * square - 945.0) / 92160.0,
        ];
        NORMAL * (1.0 + terms.iter().rev().fold(0.0, |rest, term| (term + rest) / freedom as f64))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share of Student's distribution within `t` of 0. With `t = sqrt(freedom) * tan(angle)`, its density is
    /// proportional to `cos(angle) ^ (freedom - 1)`.
    fn share_within(t: f64, freedom: usize) -> f64 {
        let area = |end: f64| {
            let step = end / 20_000.0;
            (0..20_000).map(|at| ((f64::from(at) + 0.5) * step).cos().powi(freedom as i32 - 1) * step).sum::<f64>()
        };
        area((t / (freedom as f64).sqrt()).atan()) / area(std::f64::consts::FRAC_PI_2)
    }

    #[test]
    fn the_percentiles_hold_95_percent_of_the_distribution() {
        for freedom in (1..=40).chain([99, 999, 9999]) {
            let share = share_within(student(freedom), freedom);
            assert!((share - 0.95).abs() < 1e-6, "{freedom}: {share}");
            for t in [0.3, 2.0, 6.0] {
                assert!((student_tails(t, freedom) + share_within(t, freedom) - 1.0).abs() < 1e-6, "{freedom}: {t}");
            }
        }
    }

    #[test]
    fn a_small_sample_has_the_interval_worked_out_on_paper() {
        let spread: RunningStats = [2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0].into_iter().collect();
        assert_eq!(Statistic::ALL.map(|statistic| spread.get(statistic).unwrap()), [5.0, 2.0, 2.0, 9.0]);
        // 2.364624 * sqrt(32 / 7 / 8)
        assert!((spread.margin().unwrap() - 1.787488).abs() < 1e-6);
    }

    #[test]
    fn too_few_equal_or_huge_numbers_give_no_nonsense() {
        let of = |values: &[f64]| values.iter().copied().collect::<RunningStats>();
        assert_eq!((of(&[]).get(Statistic::Mean), of(&[]).margin(), of(&[3.0]).margin()), (None, None, None));
        assert_eq!((of(&[0.1; 7]).get(Statistic::Mean), of(&[0.1; 7]).margin()), (Some(0.1), Some(0.0)));
        let huge = of(&[f64::MAX, f64::MIN, 1.0]);
        assert_eq!((huge.get(Statistic::Deviation), huge.margin()), (None, None));
    }
}
