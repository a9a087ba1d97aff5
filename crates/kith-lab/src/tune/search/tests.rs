//! The search, on measures that are plain functions of the values.

use super::*;

const fn axis(low: f64, high: f64, start: f64) -> Axis {
    Axis { low, high, start, must_be_whole: false, prefers_whole: false }
}

/// A measure that is NaN has no value, and one that is infinite stands for values that the rules refuse.
fn find<const N: usize>(axes: &[Axis], targets: [&str; N], measures: impl Fn(&[f64]) -> [f64; N]) -> Found {
    let wanted = targets.map(|it| format!("m={it}").parse::<crate::tune::Target>().unwrap().wanted);
    let play = |values: &Vec<f64>| {
        assert!(values.iter().zip(axes).all(|(it, axis)| (axis.low..=axis.high).contains(it)), "{values:?}");
        assert!(values.iter().zip(axes).all(|(it, axis)| !axis.must_be_whole || it.fract() == 0.0), "{values:?}");
        let summary = |it: f64| (!it.is_infinite()).then(|| Summary::of(&[Some(it).filter(|it| !it.is_nan()); 2]));
        measures(values).map(summary).into_iter().collect::<Option<_>>().ok_or(Failure::new("refused"))
    };
    search(axes, &wanted, None, &|sets| sets.iter().map(play).collect())
}

#[track_caller]
fn answer(found: &Found) -> &[f64] {
    assert!(found.is_met(), "the nearest is {:?}", found.best);
    &found.best.values
}

#[test]
fn a_point_is_hit_exactly_where_it_can_be() {
    let found = find(&[axis(1.0, 10.0, 2.0)], ["730"], |it| [100.0 * it[0]]);
    assert_eq!((answer(&found), &found.lines[0].intervals[..]), (&[7.3][..], &[[7.23, 7.37]][..]));
    assert_eq!(answer(&find(&[axis(0.0, 1e6, 1.0)], ["9"], |it| [it[0] * it[0]])), [3.0]);
    assert_eq!(answer(&find(&[axis(-1.0, 1.0, 1.0)], ["0"], |it| [it[0] + 0.37])), [-0.37]);
    assert_eq!(answer(&find(&[axis(0.0, 1.0, 1.0)], ["1"], |it| [3.0 * it[0]])), [0.333]);
}

#[test]
fn a_range_is_met_by_a_small_and_round_edit() {
    let edit = |start, target| answer(&find(&[axis(0.0, 100.0, start)], [target], |it| [it[0]]))[0];
    assert_eq!(
        [edit(20.0, "27.3.."), edit(20.0, "28.6.."), edit(90.0, "10..52"), edit(33.0, "10..52")],
        [28.0, 30.0, 50.0, 33.0]
    );
    let count = Axis { prefers_whole: true, ..axis(1.0, 10.0, 3.0) };
    assert_eq!(answer(&find(&[count], ["4"], |it| [it[0].ceil()])), [4.0]);
}

#[test]
fn every_stretch_that_works_is_found_and_the_nearer_is_taken() {
    let found = find(&[axis(0.0, 100.0, 65.0)], ["400..900"], |it| [(it[0] - 50.0) * (it[0] - 50.0)]);
    assert_eq!((answer(&found), &found.lines[0].intervals[..]), (&[70.0][..], &[[20.0, 30.0], [70.0, 80.0]][..]));
}

#[test]
fn a_peak_between_two_points_of_the_scan_is_climbed() {
    assert_eq!(answer(&find(&[axis(0.0, 100.0, 0.0)], ["9.5.."], |it| [10.0 - (it[0] - 43.0).abs()])), [43.0]);
}

#[test]
fn a_jump_over_the_target_is_narrowed_down() {
    let found = find(&[axis(0.0, 100.0, 0.0)], ["5"], |it| [if it[0] > 37.0 { 10.0 } else { 0.0 }]);
    let jumps: Vec<_> = found.lines[0].jumps.iter().map(|pair| pair.each_ref().map(|it| it.values[0])).collect();
    assert_eq!((found.is_met(), jumps), (false, vec![[37.0, 37.001]]));
}

#[test]
fn a_target_out_of_reach_gives_the_nearest() {
    let found = find(&[axis(0.0, 10.0, 2.0)], ["50"], |it| [it[0]]);
    assert_eq!((found.is_met(), found.best.values, found.lines[0].jumps.len()), (false, vec![10.0], 0));
}

#[test]
fn the_search_goes_up_to_where_values_are_missing_or_refused() {
    for beyond in [f64::NAN, f64::INFINITY] {
        let found = find(&[axis(0.0, 100.0, 0.0)], ["46.."], |it| [if it[0] > 47.0 { beyond } else { it[0] }]);
        assert_eq!(found.lines[0].intervals, [[46.0, 47.0]]);
    }
    let found = find(&[axis(0.0, 100.0, 0.0)], ["never"], |it| [if it[0] > 47.0 { f64::NAN } else { it[0] }]);
    assert_eq!(answer(&found), [50.0]);
}

#[test]
fn one_number_is_edited_if_that_will_do() {
    let axes = [axis(0.0, 10.0, 1.0); 2];
    assert_eq!(answer(&find(&axes, ["13"], |it| [it[0] + 4.0 * it[1]])), [1.0, 3.0]);
}

#[test]
fn two_equations_are_solved_for_two_numbers() {
    let axes = [axis(0.0, 10.0, 1.0); 2];
    assert_eq!(answer(&find(&axes, ["10", "4"], |it| [it[0] + it[1], it[0] - it[1]])), [7.0, 3.0]);
    assert_eq!(answer(&find(&axes, ["15", "2.4"], |it| [it[0] * it[1], it[0] / it[1]])), [6.0, 2.5]);
    let mixed = [Axis { must_be_whole: true, ..axis(1.0, 50.0, 10.0) }, axes[1]];
    assert_eq!(
        answer(&find(&mixed, ["40", "14"], |it| [(1000.0 / it[0]).floor(), it[1] * 100.0 / it[0]])),
        [25.0, 3.5]
    );
    assert!(!find(&axes, ["10", "12"], |it| [it[0] + it[1]; 2]).is_met());
}

#[test]
fn a_corner_that_no_slope_leads_to_is_found_by_the_scan() {
    let found = find(&[axis(0.0, 10.0, 1.0); 2], ["1"], |it| [f64::from(it[0] >= 8.0 && it[1] >= 6.0)]);
    assert_eq!(answer(&found), [8.0, 6.0]);
}

#[test]
fn two_counts_that_pull_against_each_other_are_met_in_turns() {
    // The first count needs 35.7 or more of the first number, and the second then needs little of the other.
    let counts = |it: &[f64]| [f64::from(it[0] < 35.7), f64::from(it[0] + 50.0 * it[1] < 38.0 || it[0] < 30.0)];
    let found = find(&[axis(10.0, 50.0, 20.0), axis(0.0, 0.5, 0.3)], ["0", "1"], counts);
    assert!(answer(&found)[0] == 36.0 && answer(&found)[1] < 0.04, "{:?}", found.best);
}

#[test]
fn a_range_of_one_value_or_of_extreme_size_ends() {
    assert_eq!(answer(&find(&[axis(2.0, 2.0, 2.0)], ["2"], |it| [it[0]])), [2.0]);
    for [low, high] in [[-1e300, 1e300], [0.0, 1e-300], [1e15, 1e15 + 1.0]] {
        let found = find(&[axis(low, high, low); 2], ["5"], |it| [if it[0] > low { 10.0 } else { 0.0 }]);
        assert!(!found.is_met() && found.trials < 1000);
    }
}
