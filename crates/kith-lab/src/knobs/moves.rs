//! Plays each knob a step lower and a step higher, and spends the seeds where there is something to see.

use rayon::prelude::*;

use super::Knob;
use super::effect::Change;
use super::steps::Step;
use crate::experiment::{Experiment, Meter};
use crate::failure::Failure;
use crate::overrides::Override;

/// Every move is played alone on this many seeds. It is also how many seeds each round of group plays takes.
const SCREENING_SEEDS: usize = 4;
/// The most moves that are played together.
const GROUP_SIZE: usize = 8;
/// A move is minor while its changes stay below the first share of the strongest effect. A group of such moves is
/// taken apart if it strays from the sum of their means by more than the second.
const MINOR: [f64; 2] = [0.02, 0.05];

/// One knob, moved one way.
#[derive(Clone, Debug)]
pub struct Move {
    /// The index of the knob.
    pub(super) knob: usize,
    pub value: f64,
    /// What scales a change down to one step, where the move had to be longer. It is negative for a move down.
    pub(super) weight: f64,
    /// The measure on each of the seeds that the move was played on alone, which are the first ones.
    pub results: Vec<Option<f64>>,
}

pub(super) struct Mover<'a> {
    pub experiment: &'a Experiment,
    pub knobs: &'a [Knob],
    pub seeds: &'a [u64],
    /// The measure on each seed, with no knob moved.
    pub baseline: &'a [Option<f64>],
    /// What a measure without a value counts as, if anything.
    pub never: Option<f64>,
    pub meter: &'a dyn Meter,
}

impl Mover<'_> {
    /// The moves that the rules allow, in the order of their knobs, and for each knob the first refusal.
    pub fn play(&self, steps: &[Step], is_thorough: bool) -> (Vec<Move>, Vec<Option<Failure>>) {
        let screened = if is_thorough { self.seeds.len() } else { self.seeds.len().min(SCREENING_SEEDS) };
        let (mut moves, refusals) = self.screen(steps, &self.seeds[..screened]);
        let changes: Vec<_> = moves.iter().map(|it| self.change(it)).collect();
        let sure_size = |(change, it): (&Change, &Move)| change.least_size() * it.weight.abs();
        let strongest = changes.iter().zip(&moves).map(sure_size).fold(0.0, f64::max);
        let is_minor = |at: &usize| changes[*at].moved == 0 || changes[*at].largest <= strongest * MINOR[0];
        let (minor, mut major): (Vec<_>, Vec<_>) = (0..moves.len()).partition(is_minor);
        let (idle, slight): (Vec<_>, Vec<_>) = minor.into_iter().partition(|&at| changes[at].moved == 0);

        let groups = idle.len().div_ceil(GROUP_SIZE) + slight.len().div_ceil(GROUP_SIZE);
        self.meter.begin("checking the weak ones", groups * (self.seeds.len() - screened));
        for (mut members, slack) in [(idle, 0.0), (slight, strongest * MINOR[1])] {
            let grouping = Grouping { mover: self, moves: &moves, changes: &changes, slack };
            for round in (screened..self.seeds.len()).collect::<Vec<_>>().chunks(SCREENING_SEEDS) {
                let found = grouping.surprises(&members, round);
                major.extend(members.extract_if(.., |member| found.contains(member)));
            }
        }

        let rest = &self.seeds[screened..];
        if !rest.is_empty() {
            self.meter.begin("measuring the strong ones", major.len() * rest.len());
            let variants: Vec<_> = major.iter().map(|&at| vec![self.setting(&moves[at])]).collect();
            for (at, results) in major.into_iter().zip(self.run(&variants, rest)) {
                moves[at].results.extend(results.unwrap_or_default());
            }
        }
        (moves, refusals)
    }

    /// Plays each knob each way. A move that is refused is tried again with its next value.
    fn screen(&self, steps: &[Step], seeds: &[u64]) -> (Vec<Move>, Vec<Option<Failure>>) {
        self.meter.begin("trying each number", 2 * self.knobs.len() * seeds.len());
        let ways: Vec<_> = (0..self.knobs.len()).flat_map(|knob| [(knob, -1.0), (knob, 1.0)]).collect();
        let attempts = ways.into_par_iter().map(|(knob, sign)| {
            let mut refusal = None;
            for value in steps[knob].candidates(self.knobs[knob].value, sign) {
                let weight = sign * (steps[knob].size / (value - self.knobs[knob].value).abs()).min(1.0);
                let attempt = Move { knob, value, weight, results: Vec::new() };
                match self.run(&[vec![self.setting(&attempt)]], seeds).remove(0) {
                    Ok(results) => return Ok(Move { results, ..attempt }),
                    Err(failure) => _ = refusal.get_or_insert(failure),
                }
            }
            seeds.iter().for_each(|_| self.meter.count());
            Err((knob, refusal))
        });
        let mut moves = Vec::new();
        let mut refusals = vec![None; self.knobs.len()];
        for attempt in attempts.collect::<Vec<_>>() {
            match attempt {
                Ok(played) => moves.push(played),
                Err((knob, refusal)) => refusals[knob] = refusals[knob].take().or(refusal),
            }
        }
        (moves, refusals)
    }

    fn setting(&self, moved: &Move) -> Override {
        Override::number(&self.knobs[moved.knob].path, moved.value)
    }

    fn run(&self, variants: &[Vec<Override>], seeds: &[u64]) -> Vec<Result<Vec<Option<f64>>, Failure>> {
        let outcomes = self.experiment.run_all(variants, seeds, &|| self.meter.count());
        outcomes.into_iter().map(|outcome| Ok(outcome?.values.swap_remove(0))).collect()
    }

    pub fn change(&self, moved: &Move) -> Change {
        Change::between(self.baseline, &moved.results, self.never)
    }
}

/// Plays moves that have done little or nothing several at a time, to catch one that only shows on a later seed.
struct Grouping<'a> {
    mover: &'a Mover<'a>,
    moves: &'a [Move],
    /// What each move did on the first seeds.
    changes: &'a [Change],
    /// How far a group's change may be from the sum of its members' usual changes.
    slack: f64,
}

impl Grouping<'_> {
    /// The members that do something unexpected on one of the seeds with these indexes.
    fn surprises(&self, members: &[usize], seeds: &[usize]) -> Vec<usize> {
        let groups = seeds.iter().flat_map(|&seed| {
            // Neighbours, such as the two moves of one knob, never meet. The others meet in other groups on each seed,
            // so two moves that cancel out can't hide each other for long.
            let count = members.len().div_ceil(GROUP_SIZE) + 1 + seed % 3;
            (0..count).map(move |first| (members.iter().copied().skip(first).step_by(count).collect::<Vec<_>>(), seed))
        });
        groups.collect::<Vec<_>>().into_par_iter().flat_map(|(group, seed)| self.bisect(&group, seed)).collect()
    }

    fn bisect(&self, group: &[usize], seed: usize) -> Vec<usize> {
        if group.is_empty() || self.is_as_expected(group, seed) {
            return Vec::new();
        }
        if group.len() == 1 {
            return group.to_vec();
        }
        let (first, second) = group.split_at(group.len() / 2);
        [self.bisect(first, seed), self.bisect(second, seed)].concat()
    }

    fn is_as_expected(&self, group: &[usize], seed: usize) -> bool {
        let Mover { seeds, baseline, never, .. } = self.mover;
        let settings = group.iter().map(|&at| self.mover.setting(&self.moves[at])).collect();
        let Ok(results) = self.mover.run(&[settings], &seeds[seed..=seed]).remove(0) else { return false };
        let change = Change::between(&baseline[seed..=seed], &results, *never);
        let expected: f64 = group.iter().filter_map(|&at| self.changes[at].mean).sum();
        change.moved == 0 || change.largest.is_finite() && (change.mean.unwrap_or(0.0) - expected).abs() < self.slack
    }
}
