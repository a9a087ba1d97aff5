//! The options of `sweep`, `knobs` and `tune`. The doc comments here are the text of `--help`.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueHint};
use kith_lab::experiment::Range;
use kith_lab::tune::Target;

use super::{PlayArgs, seed_count};

const MAX_SWEEP_STEPS: u64 = 1000;

/// What to play and measure, for the commands that try many values.
#[derive(Debug, Args)]
pub struct ExperimentArgs {
    #[command(flatten)]
    pub play: PlayArgs,

    /// A measure of the scenario, a built-in one such as `events.removed`, or NAME=DEFINITION as in a scenario; repeat
    /// it for more [default: the scenario's]
    #[arg(long = "measure", value_name = "NAME")]
    pub measures: Vec<String>,

    /// Play this many seeds, counting up from the scenario's or from `--seed`
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = seed_count())]
    pub seeds: usize,

    /// Also write a page with charts
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub html: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct SweepArgs {
    /// The number to vary, with PATH as in `kith dump`; both ends are played
    #[arg(long, value_name = "PATH=LOW..HIGH")]
    pub vary: Range,

    /// Play this many values, evenly spaced [default: about ten round ones]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(2..=MAX_SWEEP_STEPS))]
    pub steps: Option<usize>,

    #[command(flatten)]
    pub experiment: ExperimentArgs,
}

#[derive(Debug, Args)]
#[command(mut_arg("measures", |measure| measure.required(true).action(clap::ArgAction::Set).help(
    "The measure to rank by: one of the scenario's, a built-in one such as `events.removed`, or NAME=DEFINITION"
)))]
pub struct KnobsArgs {
    #[command(flatten)]
    pub experiment: ExperimentArgs,

    /// Move each number by this percentage of itself, each way
    #[arg(long, value_name = "PERCENT", default_value = "20", value_parser = step)]
    pub step: f64,

    /// Play every move alone on every seed, which takes longer
    #[arg(long)]
    pub thorough: bool,

    /// List every number, however many there are
    #[arg(long)]
    pub all: bool,
}

#[derive(Debug, Args)]
#[command(mut_arg("measures", |measure| measure.help(
    "Define a measure for a target, as NAME=DEFINITION, or name another to report; repeat it for more"
)))]
pub struct TuneArgs {
    /// A number that may change, with PATH as for `--set`; repeat it for more
    #[arg(long = "vary", required = true, value_name = "PATH=LOW..HIGH")]
    pub ranges: Vec<Range>,

    /// What a measure should come to: a number, LOW..HIGH, LOW.., ..HIGH or `never`; repeat it for more
    #[arg(long = "target", required = true, value_name = "NAME=VALUE")]
    pub targets: Vec<Target>,

    /// By how much a result may miss a single number [default: 5, or 1 for a measure that is the same on every seed]
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    pub tolerance: Option<f64>,

    /// Write the values as a mod in this folder, which must be new or empty
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub out: Option<PathBuf>,

    #[command(flatten)]
    pub experiment: ExperimentArgs,

    /// List every other measure that moves
    #[arg(long)]
    pub all: bool,
}

/// Reads `20` or `20%` as 0.2.
fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').trim().parse().ok().filter(|number| (0.0..=100.0).contains(number));
    number.map(|number: f64| number / 100.0).ok_or("expected a percentage from 0 to 100")
}

fn step(text: &str) -> Result<f64, &'static str> {
    percentage(text).ok().filter(|&share| share >= 0.01).ok_or("expected a percentage from 1 to 100")
}
