//! How likely luck alone is to give a difference, for one measure and among many. As in `statistics`, the arithmetic
//! is only `+ - * /` and `sqrt`.

use std::f64::consts::FRAC_PI_2;

/// The chance of a false finding that is put up with.
pub const SIGNIFICANCE: f64 = 0.05;

/// The share of Student's distribution that lies further from 0 than `t`, by its finite series in the angle whose
/// tangent is `t / sqrt(freedom)`.
pub(super) fn student_tails(t: f64, freedom: usize) -> f64 {
    let tangent = t.abs() / (freedom as f64).sqrt();
    let cosine_squared = 1.0 / (1.0 + tangent * tangent);
    if cosine_squared == 0.0 {
        return 0.0;
    }
    let cosine = cosine_squared.sqrt();
    let is_odd = freedom % 2 == 1;
    let mut term = if is_odd { cosine } else { 1.0 };
    let mut series = 0.0;
    for power in (freedom % 2..freedom - 1).step_by(2) {
        series += term;
        term *= cosine_squared * (power + 1) as f64 / (power + 2) as f64;
    }
    let sine = tangent * cosine;
    let within = if is_odd { (arc_tangent(tangent) + sine * series) / FRAC_PI_2 } else { sine * series };
    (1.0 - within).clamp(0.0, 1.0)
}

/// The standard library's differs between platforms in its last bits.
fn arc_tangent(tangent: f64) -> f64 {
    // Five halvings leave an angle below 0.05, for which eight terms of the power series are exact.
    let small = (0..5).fold(tangent, |tangent, _| tangent / (1.0 + (1.0 + tangent * tangent).sqrt()));
    let series = (0..8).rev().fold(0.0, |rest, term| 1.0 / f64::from(2 * term + 1) - small * small * rest);
    32.0 * small * series
}

/// Corrects p-values for their number, by Holm's method. If every one below [`SIGNIFICANCE`] is then taken for a real
/// difference, that is the chance at most that any of those is luck. A `None` is no test, and doesn't count.
pub fn corrected(p_values: &[Option<f64>]) -> Vec<Option<f64>> {
    let mut tests: Vec<_> = p_values.iter().enumerate().filter_map(|(at, &p_value)| Some((p_value?, at))).collect();
    tests.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut corrected = vec![None; p_values.len()];
    let mut highest = 0.0_f64;
    for (rank, &(p_value, at)) in tests.iter().enumerate() {
        highest = highest.max(p_value * (tests.len() - rank) as f64).min(1.0);
        corrected[at] = Some(highest);
    }
    corrected
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holms_correction_is_the_one_worked_out_on_paper() {
        let given = [Some(0.25), None, Some(0.0078125), Some(0.3125), Some(0.125), Some(0.75)];
        assert_eq!(corrected(&given), [Some(0.75), None, Some(0.0390625), Some(0.75), Some(0.5), Some(0.75)]);
        assert_eq!(corrected(&[Some(0.75), Some(0.625)]), [Some(1.0); 2]);
        assert_eq!((corrected(&[]), corrected(&[Some(0.04)])), (vec![], vec![Some(0.04)]));
    }

    #[test]
    fn the_tails_run_from_all_to_nothing() {
        for freedom in [1, 2, 19, 9999] {
            assert_eq!([0.0, 1e200, f64::INFINITY].map(|t| student_tails(t, freedom)), [1.0, 0.0, 0.0]);
        }
        assert!((student_tails(-1.0, 1) - 0.5).abs() < 1e-15);
    }
}
