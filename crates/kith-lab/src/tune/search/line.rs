//! The search along one number, while the others stay as they are.

use super::{Axis, SCAN_PIECES, Search, Trial, with};
use crate::round::{magnitude, roundest, roundness};
use crate::tune::target::{Fit, Side, result};

/// The significant digits to which an edge is found, for measures that are the same on every seed and for noisy ones.
const DIGITS: [i32; 2] = [3, 2];
/// While no value works, a place where the measure passes the target is narrowed down by this many more digits.
const MORE_DIGITS: i32 = 2;
/// If nothing else has worked, a last scan cuts the range into at most this many pieces.
const FINE_PIECES: u32 = 4 * SCAN_PIECES;
/// The search along one number ends once it has this many trials, however ragged the measure is.
const MAX_TRIALS: usize = 150;
/// For a rounder value, the edit may grow by this share of itself, or by the second share of the value.
const ROUNDING_ROOM: [f64; 2] = [0.25, 0.05];

/// What happens across the range of one number.
#[derive(Clone, Debug)]
pub struct Line {
    /// Each value that was tried, from low to high.
    pub trials: Vec<Trial>,
    /// The first and the last value of each stretch in which all that were tried meet the goals.
    pub intervals: Vec<[f64; 2]>,
    /// The neighbouring trials between which a measure leaps over its target.
    pub jumps: Vec<[Trial; 2]>,
}

impl Search<'_> {
    /// Searches along one axis through `base`, and gives the smallest and roundest edit that meets the goals.
    pub(super) fn along(&mut self, base: &[f64], at: usize) -> Option<Trial> {
        let mut next = self.axes[at].scan(SCAN_PIECES);
        next.extend([self.axes[at].start, base[at]]);
        self.play(next.into_iter().map(|value| with(base, at, value)));
        loop {
            let view = View::new(self, base, at);
            let next = view.next_values();
            let chosen = view.choice().cloned();
            if view.trials.len() >= MAX_TRIALS || !self.play(next.into_iter().map(|value| with(base, at, value))) {
                return chosen;
            }
        }
    }

    /// The smallest edit along one axis through `base` that meets the goal with this index, whatever becomes of the
    /// others. The line must have been scanned.
    pub(super) fn meeting_one(&mut self, base: &[f64], at: usize, goal: usize) -> Option<Trial> {
        loop {
            let view = View::new(self, base, at);
            let edit = |&place: &usize| (view.value(view.trials[place]) - base[at]).abs();
            let places = (0..view.trials.len()).filter(|&place| self.meets(view.trials[place], goal));
            let place = places.min_by(|a, b| edit(a).total_cmp(&edit(b)))?;
            let found = view.trials[place].clone();
            let nearer = view.toward(place, base[at]);
            if !self.play(nearer.map(|value| with(base, at, value))) {
                return Some(found);
            }
        }
    }

    pub(super) fn line(&self, base: &[f64], at: usize) -> Line {
        let view = View::new(self, base, at);
        let stretches = view.trials.chunk_by(|a, b| view.works(a) == view.works(b)).filter(|it| view.works(it[0]));
        // For a time, never is later than any target.
        let is_jump = |&pair: &[&Trial; 2]| view.may_hide_answer(pair, Side::Above) == Some(true);
        Line {
            trials: view.trials.iter().map(|&trial| trial.clone()).collect(),
            intervals: stretches.map(|it| [it[0], it[it.len() - 1]].map(|trial| trial.values[at])).collect(),
            jumps: view.pairs().filter(is_jump).map(|pair| pair.map(Trial::clone)).collect(),
        }
    }
}

/// The trials on one line, from low to high.
struct View<'a> {
    search: &'a Search<'a>,
    axis: Axis,
    at: usize,
    trials: Vec<&'a Trial>,
}

impl<'a> View<'a> {
    fn new(search: &'a Search<'a>, base: &[f64], at: usize) -> Self {
        let mut trials: Vec<_> = search.trials.iter().filter(|it| it.values == with(base, at, it.values[at])).collect();
        trials.sort_by(|a, b| a.values[at].total_cmp(&b.values[at]));
        Self { search, axis: search.axes[at], at, trials }
    }

    fn value(&self, trial: &Trial) -> f64 {
        trial.values[self.at]
    }

    fn works(&self, trial: &Trial) -> bool {
        self.search.fit(trial) > Fit::Misses
    }

    fn pairs(&self) -> impl Iterator<Item = [&'a Trial; 2]> {
        self.trials.windows(2).map(|pair| [pair[0], pair[1]])
    }

    /// The values to try next. There are none once the search is over.
    fn next_values(&self) -> Vec<f64> {
        let split = |more_digits, is_wanted: &dyn Fn([&Trial; 2]) -> bool| -> Vec<f64> {
            self.pairs().filter(|&pair| is_wanted(pair)).filter_map(|pair| self.split(pair, more_digits)).collect()
        };
        let crosses = |pair: [&Trial; 2]| self.may_hide_answer(pair, Side::Above) == Some(true);
        let Some(best) = self.search.nearest(self.trials.iter().copied()) else { return Vec::new() };
        let is_best = |trial: &Trial| std::ptr::eq(trial, best);
        let stages: &[&dyn Fn() -> Vec<f64>] = if self.works(best) {
            let is_good = self.search.fit(best) >= self.search.good_enough();
            &[
                &|| split(0, &|[a, b]| self.works(a) != self.works(b) || crosses([a, b])),
                &move || split(0, &|pair| !is_good && self.straddles_a_point(pair)),
                &|| self.toward_a_smaller_or_rounder_edit(),
            ]
        } else {
            &[
                &|| split(MORE_DIGITS, &crosses),
                &|| split(0, &|pair| self.may_hide_answer(pair, Side::Missing) != Some(false)),
                // The target may be at the top of a peak.
                &|| split(0, &|[a, b]| (is_best(a) || is_best(b)) && self.search.miss(a) != self.search.miss(b)),
                &|| if self.search.axes.len() == 1 { self.axis.scan(FINE_PIECES) } else { Vec::new() },
            ]
        };
        stages.iter().map(|stage| stage()).find(|values| !values.is_empty()).unwrap_or_default()
    }

    /// Whether both trials fail, but no goal is missed on the same side by both. A measure without a result counts as
    /// `missing`. It gives `None` if the rules refuse just one of the two.
    fn may_hide_answer(&self, [a, b]: [&Trial; 2], missing: Side) -> Option<bool> {
        let (Ok(first), Ok(second)) = (&a.results, &b.results) else {
            return (a.results.is_err() && b.results.is_err()).then_some(false);
        };
        let mut sides = self.search.goals.iter().enumerate().map(|(at, goal)| {
            [&first[at], &second[at]].map(|it| Some(goal.side(it)).filter(|&it| it != Side::Missing).unwrap_or(missing))
        });
        Some(!self.works(a) && !self.works(b) && sides.all(|[a, b]| a != b || a == Side::Within))
    }

    /// Whether a measure is below its point in one trial and above it in the other, of which both work.
    fn straddles_a_point(&self, pair: [&Trial; 2]) -> bool {
        let is_below = |trial: &Trial, at: usize, point| Some(result(&trial.results.as_ref().ok()?[at])? < point);
        let mut points = self.search.goals.iter().enumerate().filter_map(|(at, goal)| Some((at, goal.point()?)));
        pair.iter().all(|trial| self.works(trial))
            && points.any(|(at, point)| is_below(pair[0], at, point) != is_below(pair[1], at, point))
    }

    /// The power of ten of the last digit that is worth telling apart around `value`.
    fn precision(&self, value: f64, more_digits: i32) -> i32 {
        let digits = DIGITS[usize::from(self.search.is_noisy)] + more_digits;
        let span = self.axis.span();
        let size = value.abs().max((span / 100.0).min(1.0)).min(span);
        let power = magnitude(size) + 1 - digits;
        // Without noise, every whole number can be told from the next.
        let power = if self.search.is_noisy || size > 1e6 { power } else { power.min(0) };
        if self.axis.must_be_whole { power.max(0) } else { power }
    }

    /// A round value near the middle of two trials, unless they are too close to tell apart.
    fn split(&self, pair: [&Trial; 2], more_digits: i32) -> Option<f64> {
        let [low, high] = pair.map(|trial| self.value(trial));
        let middle = low.midpoint(high);
        let finest = self.precision(middle, more_digits);
        let within = |inset: f64| roundest(low + inset * (high - low), high - inset * (high - low), middle, finest);
        within(0.35).or_else(|| within(0.01)).filter(|&value| low < value && value < high)
    }

    /// A value between the trial at `place` and its neighbour on the side of `aim`, unless they are too close.
    fn toward(&self, place: usize, aim: f64) -> Option<f64> {
        let first = match self.value(self.trials[place]) - aim {
            0.0 => return None,
            ..0.0 => place,
            _ => place.checked_sub(1)?,
        };
        self.split([self.trials[first], *self.trials.get(first + 1)?], 0)
    }

    /// The trials that fit as well as any on the line does.
    fn preferred(&self) -> impl Fn(&Trial) -> bool {
        let search = self.search;
        let best = search.nearest(self.trials.iter().copied());
        let best = best.map(|trial| (search.fit(trial), search.miss(trial))).filter(|best| best.0 > Fit::Misses);
        let has_points = search.goals.iter().any(|goal| goal.point().is_some());
        move |trial| match (search.fit(trial), best) {
            (Fit::Misses, _) | (_, None) => false,
            // Rules that are within the ranges already need no edit.
            _ if !has_points && search.edit(trial) == 0.0 => true,
            (fit, Some((Fit::Meets, miss))) => fit == Fit::Meets && search.miss(trial) <= miss,
            (fit, Some((best, _))) => fit == best,
        }
    }

    /// The place in `trials` of the preferred one that is the smallest edit, and the furthest value that is worth going
    /// on to for a rounder number.
    fn window(&self) -> Option<(usize, f64)> {
        let is_preferred = self.preferred();
        let edit = |place: usize| self.value(self.trials[place]) - self.axis.start;
        let places = (0..self.trials.len()).filter(|&place| is_preferred(self.trials[place]));
        let place = places.min_by(|&a, &b| edit(a).abs().total_cmp(&edit(b).abs()))?;
        let value = self.value(self.trials[place]);
        let room = (edit(place).abs() * ROUNDING_ROOM[0]).max(value.abs() * ROUNDING_ROOM[1]);
        let whole = |rounded: f64| if self.axis.prefers_whole { rounded } else { value };
        let furthest = match edit(place) {
            0.0 => value,
            ..0.0 => (value - room).min(whole(value.floor())).max(self.axis.low),
            _ => (value + room).max(whole(value.ceil())).min(self.axis.high),
        };
        Some((place, furthest))
    }

    fn toward_a_smaller_or_rounder_edit(&self) -> Vec<f64> {
        let Some((place, furthest)) = self.window() else { return Vec::new() };
        let value = self.value(self.trials[place]);
        if value == self.axis.start {
            return Vec::new();
        }
        if let Some(smaller) = self.toward(place, self.axis.start) {
            return vec![smaller];
        }
        // A rounder value has to come before the first that is known to fit worse.
        let is_preferred = self.preferred();
        let worse = self.trials.iter().filter(|trial| !is_preferred(trial)).map(|trial| self.value(trial));
        let [mut low, mut high] = [value.min(furthest), value.max(furthest)];
        for worse in worse {
            let short_of_it = worse + (value - worse) * 1e-6;
            if worse < value { low = low.max(short_of_it) } else { high = high.min(short_of_it) }
        }
        roundest(low, high, value, self.precision(value, 0)).into_iter().collect()
    }

    /// The roundest preferred trial in the window.
    fn choice(&self) -> Option<&'a Trial> {
        let (place, furthest) = self.window()?;
        let nearest = self.value(self.trials[place]);
        let window = nearest.min(furthest)..=nearest.max(furthest);
        let is_preferred = self.preferred();
        let trials = self.trials.iter().copied().filter(|it| is_preferred(it) && window.contains(&self.value(it)));
        let search = self.search;
        trials.min_by(|a, b| {
            let by_roundness = roundness(self.value(b)).cmp(&roundness(self.value(a)));
            by_roundness.then(search.miss(a).total_cmp(&search.miss(b))).then(search.edit(a).total_cmp(&search.edit(b)))
        })
    }
}
