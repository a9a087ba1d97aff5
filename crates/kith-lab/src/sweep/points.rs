//! Chooses the values of a sweep.

use crate::experiment::Range;
use crate::round::{magnitude, round_step, tidy};

/// The most gaps between the values of a sweep that isn't told how many to take.
const MAX_GAPS: f64 = 10.0;
/// The fewest gaps for which such a sweep keeps to whole numbers without being made to.
const MIN_WHOLE_GAPS: usize = 3;

/// Values across the range, both ends included. With `prefers_whole` they are whole if the range has room for that.
pub(super) fn spread(range: &Range, count: Option<usize>, prefers_whole: bool) -> Vec<f64> {
    if prefers_whole && range.high - range.low >= count.map_or(MIN_WHOLE_GAPS, |count| count - 1) as f64 {
        return whole(range, count);
    }
    let mut values = between(range.low, range.high, count, 0.0);
    values.dedup();
    values
}

/// Whole values across the range, which must hold one.
pub(super) fn whole(range: &Range, count: Option<usize>) -> Vec<f64> {
    let values = between(range.low.ceil(), range.high.floor(), count, 1.0);
    let mut values: Vec<_> = values.into_iter().map(|value| value.round() + 0.0).collect();
    values.dedup();
    values
}

/// Both ends, and between them `count` less two at even gaps, or else the multiples of a round gap.
fn between(low: f64, high: f64, count: Option<usize>, least_gap: f64) -> Vec<f64> {
    let width = high - low;
    let inner: Vec<f64> = match count {
        Some(count) => (1..count - 1).map(|at| low + width * at as f64 / (count - 1) as f64).collect(),
        None => {
            let gap = round_step((width / MAX_GAPS).max(least_gap));
            let multiples = (0..=MAX_GAPS as u32).map(|at| ((low / gap).ceil() + f64::from(at)) * gap);
            multiples.filter(|value| value - low > gap / 4.0 && high - value > gap / 4.0).collect()
        }
    };
    // Digits far below the gaps are noise, or the endless tail of a third.
    let decimals = (5 - magnitude(tidy(width))).max(0) as usize;
    let inner = inner.into_iter().map(|value| format!("{value:.decimals$}").parse().unwrap_or(value) + 0.0);
    [low].into_iter().chain(inner).chain([high]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(range: &str, count: Option<usize>) -> Vec<f64> {
        let range: Range = format!("x={range}").parse().unwrap();
        spread(&range, count, range.is_whole)
    }

    #[test]
    fn values_are_round_unless_a_count_is_given() {
        assert_eq!(values("30..70", None), [30.0, 35.0, 40.0, 45.0, 50.0, 55.0, 60.0, 65.0, 70.0]);
        assert_eq!(values("0.1..0.4", None), [0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4]);
        assert_eq!(values("1..4", None), [1.0, 2.0, 3.0, 4.0]);
        assert_eq!(values("-7..26", None), [-7.0, -5.0, 0.0, 5.0, 10.0, 15.0, 20.0, 26.0]);
        assert_eq!(values("0..1", None).len(), 11);
    }

    #[test]
    fn whole_numbers_stay_whole_where_there_is_room() {
        assert_eq!(values("0..10", Some(4)), [0.0, 3.0, 7.0, 10.0]);
        assert_eq!(values("0.0..10", Some(4)), [0.0, 3.3333, 6.6667, 10.0]);
        assert_eq!(values("0..1", Some(3)), [0.0, 0.5, 1.0]);
        assert_eq!(whole(&"x=0.5..1.5".parse().unwrap(), Some(9)), [1.0]);
    }

    #[test]
    fn extreme_ranges_rise_from_end_to_end() {
        for range in ["-1e15..1e15", "0..5e-324", "1e-300..2e-300", "1.0..1.0000000000000002", "1e14..100000000000001"]
        {
            for count in [None, Some(2), Some(1000)] {
                let found = values(range, count);
                assert!(found.len() >= 2 && found.is_sorted_by(|a, b| a < b), "{range}: {found:?}");
            }
        }
    }
}
