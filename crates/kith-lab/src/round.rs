//! Round numbers. All goes through decimal text, so that 0.3 is the number that a modder would type.

/// The power of ten of a number's first digit: 2 for 350, and -1 for 0.35.
pub(crate) fn magnitude(number: f64) -> i32 {
    decimal(number).1
}

/// The digits of a number, and the power of ten of the first.
fn decimal(number: f64) -> (String, i32) {
    let text = format!("{:e}", number.abs());
    let (digits, power) = text.split_once('e').unwrap_or(("0", "0"));
    (digits.replace('.', ""), power.parse().unwrap_or(0))
}

/// `count` times ten to the `power`.
pub(crate) fn scaled(count: f64, power: i32) -> f64 {
    format!("{count}e{power}").parse().unwrap_or(count) + 0.0
}

/// The number without the noise that arithmetic leaves in its last digits.
pub(crate) fn tidy(number: f64) -> f64 {
    format!("{number:.11e}").parse().unwrap_or(number) + 0.0
}

/// The nearest multiple of ten to the `power`.
pub(crate) fn snap(number: f64, power: i32) -> f64 {
    scaled(scaled(number, -power).round(), power)
}

/// Greater for a rounder number: 0, then 100, 50, 30, 25, 27, 27.5 and so on.
pub(crate) fn roundness(number: f64) -> i32 {
    if number == 0.0 {
        return i32::MAX;
    }
    let (digits, first) = decimal(number);
    2 * (first + 1 - digits.len() as i32) + i32::from(digits.ends_with('5'))
}

/// The roundest number from `low` to `high` that is a multiple of ten to the `finest`. Of several, the nearest to `near`.
pub(crate) fn roundest(low: f64, high: f64, near: f64, finest: i32) -> Option<f64> {
    let coarsest = (magnitude(low.abs().max(high.abs())) + 1).max(finest);
    let mut grids = (finest..=coarsest).rev().flat_map(|power| [(5.0, power), (1.0, power)]);
    grids.find_map(|(size, power)| {
        let [first, last, nearest] = [low, high, near].map(|number| scaled(number, -power) / size);
        (first.ceil() <= last.floor()).then(|| scaled(nearest.round().clamp(first.ceil(), last.floor()) * size, power))
    })
}

/// The least of 1, 2 or 5 times a power of ten that is at least `least`.
pub(crate) fn round_step(least: f64) -> f64 {
    let least = tidy(least);
    let mut steps = [1.0, 2.0, 5.0, 10.0].into_iter().map(|size| scaled(size, magnitude(least)));
    steps.find(|&step| step >= least).unwrap_or(least)
}

/// Round numbers at even steps that cut the range into at most `pieces`, with both its ends.
pub(crate) fn grid(low: f64, high: f64, pieces: u32, is_whole: bool) -> Vec<f64> {
    let step = round_step(((high - low) / f64::from(pieces)).max(if is_whole { 1.0 } else { 0.0 }));
    let power = magnitude(step);
    let size = scaled(step, -power).round();
    let first = (scaled(low, -power) / size).floor();
    let inner = (1..=pieces + 1).map(|step| scaled((first + f64::from(step)) * size, power));
    let mut numbers: Vec<_> =
        [low].into_iter().chain(inner.filter(|&it| low < it && it < high)).chain([high]).collect();
    numbers.dedup();
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounder_numbers_rank_higher() {
        let numbers = [0.0, -100.0, 50.0, 30.0, 25.0, 27.0, 27.5, 0.3, 0.31];
        assert!(numbers.is_sorted_by(|a, b| roundness(*a) > roundness(*b)));
    }

    #[test]
    fn the_roundest_number_of_a_range_is_found() {
        assert_eq!(roundest(27.3, 31.0, 27.3, -3), Some(30.0));
        assert_eq!(roundest(0.26, 0.31, 0.0, -3), Some(0.3));
        assert_eq!(roundest(-29.5, -26.2, 0.0, -3), Some(-27.0));
        assert_eq!(roundest(-3.0, 80.0, 80.0, 0), Some(0.0));
        assert_eq!(roundest(2.1, 2.9, 2.0, 0), None);
    }

    #[test]
    fn a_grid_has_round_steps_and_both_ends() {
        assert_eq!(grid(0.1, 0.5, 4, false), [0.1, 0.2, 0.3, 0.4, 0.5]);
        assert_eq!(grid(-7.0, 13.0, 5, false), [-7.0, -5.0, 0.0, 5.0, 10.0, 13.0]);
        assert_eq!(grid(1.0, 3.0, 10, true), [1.0, 2.0, 3.0]);
        assert_eq!(grid(2.0, 2.0, 10, false), [2.0]);
    }
}
