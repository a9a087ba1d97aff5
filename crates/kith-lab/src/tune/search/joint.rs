//! The search that moves several numbers at once, for goals that none of them meets alone.

use super::{Axis, MAX_AXES, Search, Trial, with};
use crate::round::{magnitude, roundest, snap};
use crate::tune::target::{Fit, result};

/// The scan of all ranges together has this many trials for each number.
const SCAN_TRIALS: usize = 12;
/// The fractions of the multiples of these numbers' roots spread evenly over a box.
const PRIMES: [f64; MAX_AXES] = [2.0, 3.0, 5.0, 7.0, 11.0, 13.0, 17.0, 19.0];
/// How many of the most promising trials a search goes on from.
const STARTS: usize = 3;
/// The first and the least distance of a probe from the best trial, as shares of the range.
const REACH: [f64; 2] = [0.25, 0.002];
const MAX_ROUNDS: usize = 24;
/// How many digits below a range's first one a value may have.
const DIGITS: i32 = 3;
/// The share of itself by which an edit may grow for the sake of a rounder value.
const ROUNDING_ROOM: f64 = 0.1;
/// How often `solve` goes through the goals.
const SWEEPS: usize = 1000;

impl Axis {
    /// The nearest value in range that has at most `digits` below the range's first one.
    fn snapped(&self, value: f64, digits: i32) -> f64 {
        let power = magnitude(self.span()) - digits;
        snap(value, if self.must_be_whole { power.max(0) } else { power }).clamp(self.low, self.high)
    }

    /// The roundest value that is a slightly larger edit than this one, in the same direction.
    fn rounded_onward(&self, value: f64) -> f64 {
        let furthest = (value + (value - self.start) * ROUNDING_ROOM).clamp(self.low, self.high);
        let finest = if self.must_be_whole { 0 } else { magnitude(self.span()) - DIGITS };
        roundest(value.min(furthest), value.max(furthest), value, finest).unwrap_or(value)
    }
}

impl Search<'_> {
    pub(super) fn jointly(&mut self, start: &[f64]) -> Option<Trial> {
        // Narrowing down from the rules as they are leads to the smallest edit, where it leads anywhere.
        let found = self.narrow(start).or_else(|| self.in_turns(start));
        let found = found.or_else(|| self.scan_box().iter().find_map(|values| self.narrow(values)))?;
        let rounded = (0..=DIGITS).map(|digits| self.snapped(&found.values, digits));
        let rounded: Vec<_> = rounded.chain([found.values.clone()]).collect();
        self.play(rounded.clone());
        let grade = |trial: &&Trial| std::cmp::Reverse(self.fit(trial).min(self.good_enough()));
        let mut best = rounded.iter().filter_map(|values| self.trial(values)).min_by_key(grade)?.clone();
        for at in 0..self.axes.len() {
            best = self.along(&best.values, at)?;
        }
        Some(best)
    }

    fn snapped(&self, values: &[f64], digits: i32) -> Vec<f64> {
        let snapped =
            |(&value, axis): (&f64, &Axis)| if value == axis.start { value } else { axis.snapped(value, digits) };
        values.iter().zip(self.axes).map(snapped).collect()
    }

    /// Meets one goal with one number, and then mends what that breaks with another. Counts are flat between their
    /// steps, so no slope leads to such an answer, and it may be too small a patch for the scan to hit.
    fn in_turns(&mut self, start: &[f64]) -> Option<Trial> {
        let unchanged = self.trial(start)?;
        let missed: Vec<_> = (0..self.goals.len()).filter(|&goal| !self.meets(unchanged, goal)).collect();
        let mut firsts = Vec::new();
        for at in 0..self.axes.len() {
            firsts.extend(missed.iter().filter_map(|&goal| Some((at, self.meeting_one(start, at, goal)?))));
        }
        firsts.sort_by(|a, b| self.edit(&a.1).total_cmp(&self.edit(&b.1)));
        // The least edit that meets a goal is seldom round, and the mending would leave it no room to become so.
        let axes = self.axes;
        let mut bases = firsts.iter().take(STARTS).flat_map(|(moved, first)| {
            let least = first.values[*moved];
            [axes[*moved].rounded_onward(least), least].map(|value| (*moved, with(start, *moved, value)))
        });
        bases.find_map(|(moved, base)| (0..axes.len()).filter(|&at| at != moved).find_map(|at| self.along(&base, at)))
    }

    /// Plays values all over the ranges, and gives the best of all so far.
    fn scan_box(&mut self) -> Vec<Vec<f64>> {
        let axes = self.axes;
        let spread = (1..=SCAN_TRIALS * axes.len()).map(|count| {
            let share = |prime: f64| (count as f64 * prime.sqrt()).fract();
            axes.iter()
                .zip(PRIMES)
                .map(|(axis, prime)| axis.snapped(axis.low + share(prime) * axis.span(), 2))
                .collect()
        });
        // With two numbers these are all four corners.
        let corners = (0..2 * axes.len() + 2).map(|corner| {
            let is_high = |at: usize| (corner % 2 == 0) != (corner / 2 == at);
            axes.iter().enumerate().map(|(at, axis)| if is_high(at) { axis.high } else { axis.low }).collect()
        });
        self.play(spread.chain(corners));
        let mut trials: Vec<_> = self.trials.iter().filter(|trial| trial.results.is_ok()).collect();
        trials.sort_by(|a, b| self.miss(a).total_cmp(&self.miss(b)));
        trials.iter().take(STARTS).map(|trial| trial.values.clone()).collect()
    }

    /// Probes to each side of the best trial, and goes where the probes' slopes say that the goals are. Whenever that
    /// gains little, the probes come closer.
    fn narrow(&mut self, from: &[f64]) -> Option<Trial> {
        let mut best = self.trial(from)?.clone();
        let mut reach = REACH[0];
        for _ in 0..MAX_ROUNDS {
            if self.fit(&best) >= Fit::Close || reach < REACH[1] {
                break;
            }
            let probes: Vec<_> = (0..self.axes.len()).map(|at| self.probes(&best.values, at, reach)).collect();
            self.play(probes.concat());
            let aim = self.solve(&best, &probes);
            let part_way = |share: f64| {
                let values: Vec<_> = best.values.iter().zip(&aim).map(|(old, new)| old + share * (new - old)).collect();
                self.snapped(&values, DIGITS)
            };
            let steps = [part_way(1.0), part_way(0.5)];
            self.play(steps.clone());
            let tried = steps.iter().chain(probes.iter().flatten()).filter_map(|values| self.trial(values));
            let next = self.nearest(tried.chain([&best]))?.clone();
            if next.values == steps[0] || self.miss(&next) >= 0.9 * self.miss(&best) {
                reach /= 2.0;
            }
            best = next;
        }
        Some(best).filter(|best| self.fit(best) > Fit::Misses)
    }

    fn probes(&self, values: &[f64], at: usize, reach: f64) -> [Vec<f64>; 2] {
        let axis = &self.axes[at];
        let distance = (reach * axis.span()).max(if axis.must_be_whole { 1.0 } else { 0.0 });
        [-distance, distance].map(|distance| with(values, at, axis.snapped(values[at] + distance, DIGITS)))
    }

    /// The values nearest to `from` that would meet the goals if each measure were a plane through the probes.
    ///
    /// This is Kaczmarz's method: move straight onto each goal in turn. It copes with ranges as targets, with the ends
    /// of the numbers' ranges, and with more or fewer goals than numbers.
    fn solve(&self, from: &Trial, probes: &[[Vec<f64>; 2]]) -> Vec<f64> {
        let reading = |values: &[f64], goal: usize| result(&self.trial(values)?.results.as_ref().ok()?[goal]);
        let slope = |goal: usize, at: usize, centre: f64| {
            let point =
                |values: &Vec<f64>| reading(values, goal).map_or((from.values[at], centre), |it| (values[at], it));
            let [low, high] = probes[at].each_ref().map(point);
            if high.0 > low.0 { (high.1 - low.1) / (high.0 - low.0) } else { 0.0 }
        };
        let planes = self.goals.iter().enumerate().filter_map(|(index, goal)| {
            let centre = reading(&from.values, index)?;
            Some((goal, centre, (0..self.axes.len()).map(|at| slope(index, at, centre)).collect::<Vec<_>>()))
        });
        let planes: Vec<_> = planes.collect();
        let mut values = from.values.clone();
        // A number's span weighs its moves, and a span of 0 holds it still.
        let mut spans: Vec<_> = self.axes.iter().map(Axis::span).collect();
        for sweep in 0..SWEEPS {
            // Half way, the whole numbers are settled, and the others make up for the rounding.
            for (at, _) in self.axes.iter().enumerate().filter(|(_, axis)| axis.must_be_whole && sweep == SWEEPS / 2) {
                values[at] = values[at].round();
                spans[at] = 0.0;
            }
            for (goal, centre, slopes) in &planes {
                let rise: f64 = (0..values.len()).map(|at| slopes[at] * (values[at] - from.values[at])).sum();
                let pulls: Vec<_> =
                    slopes.iter().zip(&spans).map(|(slope, span)| goal.in_scale(slope * span)).collect();
                let length = goal.shortfall(centre + rise) / pulls.iter().map(|pull| pull * pull).sum::<f64>();
                for (at, axis) in self.axes.iter().enumerate().filter(|_| length.is_finite()) {
                    values[at] = (values[at] + length * pulls[at] * spans[at]).max(axis.low).min(axis.high);
                }
            }
        }
        values
    }
}
