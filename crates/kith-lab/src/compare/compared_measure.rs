//! One measure, before and after.

use serde::Serialize;

use super::SeedValues;
use crate::measure::{Measure, RunningStats, SIGNIFICANCE, Statistic, corrected};

pub struct ComparedMeasure {
    pub measure: Measure,
    /// The measure in words.
    pub title: String,
    /// Each side's mean over the paired seeds. Without any, it is over the seeds on which that side has a value.
    pub means: [Option<f64>; 2],
    /// The number of seeds on which both sides have a value.
    pub pairs: usize,
    /// The mean of after minus before, over the paired seeds.
    pub difference: Option<f64>,
    /// The 95% confidence interval of the difference, which takes two paired seeds or more.
    pub interval: Option<[f64; 2]>,
    /// The chance that luck alone gives such a difference. It takes an interval, and some seed that differs.
    pub p_value: Option<f64>,
    /// The same, corrected for the number of measures that have one.
    pub corrected_p_value: Option<f64>,
    pub verdict: Verdict,
    /// Whether the measure is the same because what it counts never happened on either side.
    pub never_happened: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Luck can't explain it even among this many measures, or only one seed was played and it differs there.
    Differs,
    OnlyBefore,
    OnlyAfter,
    /// The measure differs on some seeds, but chance could explain that.
    Unclear,
    /// The measure ends the same on every seed, and differed on the way.
    EndsSame,
    Same,
}

impl Verdict {
    pub fn is_clear(self) -> bool {
        matches!(self, Self::Differs | Self::OnlyBefore | Self::OnlyAfter)
    }
}

impl ComparedMeasure {
    /// Compares two sides. A side is `None` if its rules don't define what is measured; `named` is one that isn't.
    pub(super) fn new(named: &SeedValues, sides: [Option<&SeedValues>; 2], has_diverged: bool) -> Self {
        let ends = sides.map(|record| record.map_or(&[][..], |record| &record.ends));
        let pairs: Vec<[f64; 2]> = ends[0].iter().zip(ends[1]).filter_map(|(&old, &new)| Some([old?, new?])).collect();
        let means = [0, 1].map(|side| {
            let spread: RunningStats = match pairs.is_empty() {
                true => ends[side].iter().flatten().copied().collect(),
                false => pairs.iter().map(|pair| pair[side]).collect(),
            };
            spread.get(Statistic::Mean)
        });
        let gaps: RunningStats = pairs.iter().map(|[old, new]| new - old).collect();
        let difference = gaps.get(Statistic::Mean);
        let interval = difference.zip(gaps.margin()).map(|(mean, margin)| [mean - margin, mean + margin]);
        let never_happened = !has_diverged && sides.iter().flatten().all(|record| record.never_happened());
        let verdict = match (means, interval) {
            _ if never_happened => Verdict::Same,
            _ if ends[0] == ends[1] && has_diverged => Verdict::EndsSame,
            _ if ends[0] == ends[1] => Verdict::Same,
            ([Some(_), None], _) => Verdict::OnlyBefore,
            ([None, Some(_)], _) => Verdict::OnlyAfter,
            (_, Some([low, high])) if low > 0.0 || high < 0.0 => Verdict::Differs,
            _ if named.ends.len() == 1 => Verdict::Differs,
            _ => Verdict::Unclear,
        };
        let measure = named.measure.clone();
        let title = named.title.clone();
        let p_value = gaps.p_value();
        Self {
            measure,
            title,
            means,
            pairs: gaps.count(),
            difference,
            interval,
            p_value,
            corrected_p_value: p_value,
            verdict,
            never_happened,
        }
    }

    /// Takes back the verdicts that luck could explain, given how many measures were tested.
    pub(super) fn correct_verdicts(rows: &mut [Self]) {
        let p_values: Vec<_> = rows.iter().map(|row| row.p_value).collect();
        for (row, p_value) in rows.iter_mut().zip(corrected(&p_values)) {
            row.corrected_p_value = p_value;
            if row.verdict == Verdict::Differs && p_value.is_some_and(|p_value| p_value >= SIGNIFICANCE) {
                row.verdict = Verdict::Unclear;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::MeasureKind;

    fn row(before: &[Option<f64>], after: &[Option<f64>]) -> ComparedMeasure {
        let [before, after] = [before, after].map(|ends| SeedValues {
            measure: Measure::new(MeasureKind::FirstEntry, "high"),
            label: String::new(),
            title: String::new(),
            ends: ends.to_vec(),
            trend: Default::default(),
        });
        ComparedMeasure::new(&after, [Some(&before), Some(&after)], false)
    }

    #[test]
    fn pairing_finds_a_small_shift_among_large_luck() {
        let row = row(&[100.0, 900.0, 500.0].map(Some), &[104.0, 905.0, 506.0].map(Some));
        assert_eq!((row.verdict, row.means, row.difference), (Verdict::Differs, [Some(500.0), Some(505.0)], Some(5.0)));
        assert!((row.interval.unwrap()[0] - (5.0 - 4.302653 / 3_f64.sqrt())).abs() < 1e-9);
    }

    #[test]
    fn shifts_that_cancel_out_are_not_the_same() {
        let row = row(&[1.0, 2.0].map(Some), &[2.0, 1.0].map(Some));
        assert_eq!((row.verdict, row.difference), (Verdict::Unclear, Some(0.0)));
    }

    #[test]
    fn only_seeds_with_both_values_are_paired() {
        let one = row(&[Some(10.0), Some(99.0), None], &[Some(30.0), None, Some(7.0)]);
        assert_eq!((one.pairs, one.means, one.difference), (1, [Some(10.0), Some(30.0)], Some(20.0)));
        assert_eq!((one.verdict, one.interval), (Verdict::Unclear, None));
        let none = row(&[Some(10.0), Some(20.0)], &[None, None]);
        assert_eq!((none.verdict, none.means, none.difference), (Verdict::OnlyBefore, [Some(15.0), None], None));
    }
}
