//! Ranks every number in the rules by what moving it does to one measure.

mod defaults;
mod effect;
mod find;
mod moves;
mod report;
mod steps;

use kith::Diagnostic;

use crate::experiment::{Experiment, Meter, Summary};
use crate::failure::Failure;
use moves::{Move, Mover};

pub use effect::Change;
pub use find::{Knob, find_knobs};
pub use report::{KnobRow, KnobsReport};

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub seeds: usize,
    /// The share of its value by which each number is moved.
    pub step: f64,
    /// Whether to play every move alone on every seed.
    pub is_thorough: bool,
}

pub struct Ranking {
    pub measure: String,
    pub options: Options,
    pub seeds: Vec<u64>,
    /// The measure with no number moved.
    pub baseline: Summary,
    /// For a time, what it counts as where it never comes: the tick on which the play ends.
    pub never: Option<f64>,
    /// Strongest first.
    pub knobs: Vec<RankedKnob>,
    /// The numbers that the rules or the scenario don't let move either way, each with the first refusal.
    pub fixed: Vec<(Knob, Failure)>,
    /// What went wrong in play with no number moved.
    pub diagnostics: Vec<Diagnostic>,
}

pub struct RankedKnob {
    pub knob: Knob,
    /// The lower and the higher value, with what each did. One is missing if it was refused.
    pub moves: [Option<(f64, Change)>; 2],
    /// The stronger of the two changes.
    pub change: Change,
    /// That change for one step up: scaled down if the move was longer than a step, and negated if it was down.
    pub effect: Option<f64>,
    /// How far the effect's 95% confidence interval reaches to each side.
    pub margin: Option<f64>,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Clear,
    /// The measure changed on some seeds, but luck could explain the mean.
    Unclear,
    /// The measure was the same on every seed.
    NoEffect,
}

impl Ranking {
    /// Ranks the numbers for the experiment's first measure. The result doesn't depend on the threads.
    pub fn play(experiment: &Experiment, options: Options, meter: &dyn Meter) -> Result<Self, Failure> {
        let seeds = experiment.seeds(options.seeds);
        meter.begin("playing the rules as they are", seeds.len());
        let baseline = experiment.run(&[], &seeds, &|| meter.count())?;
        let play = experiment.play();
        let never = experiment.is_time(0).then(|| play.society().now().saturating_add(play.ticks_in_all()) as f64);

        let found = find_knobs(experiment.rules().ruleset());
        let mover = Mover { experiment, knobs: &found, seeds: &seeds, baseline: &baseline.values[0], never, meter };
        let (moves, refusals) = mover.play(&steps::steps(&found, options.step), options.is_thorough);
        let changes: Vec<_> = moves.iter().map(|moved| mover.change(moved)).collect();
        let are_clear = effect::are_clear(&changes);
        let judged: Vec<_> = (0..moves.len()).map(|at| (&moves[at], changes[at], are_clear[at])).collect();
        let of_knobs = judged.chunk_by(|a, b| a.0.knob == b.0.knob);
        let mut knobs: Vec<_> = of_knobs.map(|moves| RankedKnob::new(&found[moves[0].0.knob], moves)).collect();
        knobs.sort_by(|a, b| b.size().total_cmp(&a.size()).then(a.verdict.cmp(&b.verdict)));

        let is_fixed = |index: usize| moves.binary_search_by_key(&index, |moved| moved.knob).is_err();
        let fixed = found.iter().zip(refusals).enumerate().filter(|(index, _)| is_fixed(*index));
        Ok(Self {
            measure: experiment.names()[0].clone(),
            options,
            baseline: baseline.summary(0),
            never,
            knobs,
            fixed: fixed.filter_map(|(_, (knob, refusal))| Some((knob.clone(), refusal?))).collect(),
            seeds,
            diagnostics: baseline.diagnostics,
        })
    }
}

impl RankedKnob {
    /// Takes the one or two moves of a knob, each with its change and whether that is clear.
    fn new(knob: &Knob, moves: &[(&Move, Change, bool)]) -> Self {
        let strength = |(moved, change, is_clear): &&(&Move, Change, bool)| {
            (*is_clear, (change.mean.unwrap_or(0.0) * moved.weight).abs(), change.moved)
        };
        let stronger = moves.iter().reduce(|a, b| if strength(&a) > strength(&b) { a } else { b });
        let &(moved, change, is_clear) = stronger.expect("a knob is ranked only if it has a move");
        let side =
            |is_higher: bool| moves.iter().find(|it| (it.0.weight > 0.0) == is_higher).map(|it| (it.0.value, it.1));
        Self {
            knob: knob.clone(),
            moves: [side(false), side(true)],
            change,
            effect: change.mean.or((change.moved == 0).then_some(0.0)).map(|mean| mean * moved.weight + 0.0),
            margin: change.margin.map(|margin| margin * moved.weight.abs()),
            verdict: match change.moved {
                0 => Verdict::NoEffect,
                _ if is_clear => Verdict::Clear,
                _ => Verdict::Unclear,
            },
        }
    }

    fn size(&self) -> f64 {
        self.effect.unwrap_or(0.0).abs()
    }
}
