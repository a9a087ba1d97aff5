//! Where the work of a play goes, and how much of it each mod brings about.

use kith::tooling::{cost_notes, could_be_spread, printable, without_mod};
use kith::{Cost, CostKind, Diagnostic, Pack, Profile, Society};
use rayon::prelude::*;

use crate::format::{percent, rounded};
use crate::play::{Play, Progress, Start};
use crate::rules::Rules;

/// The share of all steps from which one rule or mod is pointed out.
const DOMINANT: f64 = 0.5;
/// How many times the mean tick's steps the worst may take before `spread` is suggested.
const UNEVEN: f64 = 3.0;

/// The profile of a play, with what can be concluded from it.
pub struct Findings {
    pub profile: Profile,
    /// How many characters were present at the end.
    pub population: usize,
    /// For each mod that was left out of another play.
    pub trials: Vec<Trial>,
    /// Sentences about whatever takes most of the work.
    pub hints: Vec<String>,
    /// The notes of `kith check` on work that grows with the square of the population.
    pub notes: Vec<Diagnostic>,
}

/// The same play without one mod.
pub struct Trial {
    pub name: String,
    /// `None` if the other mods or the scenario can't do without it.
    pub steps: Option<u64>,
}

impl Findings {
    /// `None` if the society isn't profiling.
    pub fn new(society: &Society, trials: Vec<Trial>) -> Option<Self> {
        let profile = society.profile()?;
        let hints = about_costliest(&profile, society).into_iter().chain(about_mods(&profile, &trials));
        let hints = hints.chain(about_worst_tick(&profile, society)).collect();
        Some(Self { profile, population: society.population(), trials, hints, notes: cost_notes(society.rules()) })
    }

    /// The steps of the play without this mod, if they were measured.
    pub fn steps_without(&self, name: &str) -> Option<u64> {
        self.trials.iter().find(|trial| trial.name == name)?.steps
    }
}

/// A part of a whole, from 0 to 1. Any part of nothing is 0.
pub fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// Plays the scenario of a finished play again without each of its mods, for as many `ticks` as it was asked to last.
///
/// Only this shows what a mod costs by changing a number, or by making the rules of others run more often.
pub fn try_without_each_mod(play: &Play, ticks: Option<u64>, on_tick: &(dyn Fn() + Sync)) -> Vec<Trial> {
    let loader = play.rules().loader();
    let scenario = play.scenario();
    let seed = play.society().seed();
    let steps_without = |pack: &Pack| {
        let rules = Rules::load(without_mod(loader, pack)).ok()?;
        let mut trial = Play::new(scenario.clone(), rules, Start::Seed(seed)).ok()?.lasting(ticks);
        trial.society_mut().start_profile();
        let count_ticks = |_: &mut Play, progress| {
            if progress == Progress::Tick {
                on_tick();
            }
        };
        trial.finish(count_ticks).ok()?;
        Some(trial.society().profile()?.steps)
    };
    let mods = loader.mods().par_iter();
    mods.filter_map(|pack| Some(Trial { name: printable(&pack.manifest().ok()?.name), steps: steps_without(pack) }))
        .collect()
}

/// What a cost is of, such as "the rule `envy`".
fn title(cost: &Cost) -> String {
    let Cost { kind, name, .. } = cost;
    match kind {
        CostKind::While | CostKind::Factors => format!("the `{kind}` of `{name}`"),
        CostKind::Tiers => format!("fitting the tiers of `{name}`"),
        _ => format!("the {kind} `{name}`"),
    }
}

fn about_costliest(profile: &Profile, society: &Society) -> Option<String> {
    // Where only one thing ran, its share says nothing.
    let [cost, _, ..] = &profile.costs[..] else { return None };
    let share = share(cost.steps, profile.steps);
    let never_applied = society.rule_counts().any(|count| count == (cost.name.as_str(), 0));
    let advice = match cost.kind {
        CostKind::Rule if never_applied => {
            "It never applied, so all of that went into its trigger and condition. Put a cheap test first in `when`, \
             or run it less often."
        }
        CostKind::Rule => "Run it less often, give it a narrower `when`, or loop over fewer characters.",
        CostKind::While => "Give it a longer `every`, or a cheaper condition.",
        CostKind::Event => "Fire it less often, or make its requirements and effects cheaper.",
        CostKind::Factors => "They are read at every tick. Let them read an attribute that a rule stores.",
        CostKind::Tiers => "Give the score a longer `every`, or make its `standing` and `enter_if` cheaper.",
        _ => return None,
    };
    (share > DOMINANT).then(|| format!("{} of the steps go to {}. {advice}", percent(share), title(cost)))
}

fn about_worst_tick(profile: &Profile, society: &Society) -> Option<String> {
    let worst = profile.worst_tick.as_ref()?;
    let cost = worst.costs.first().filter(|cost| matches!(cost.kind, CostKind::Rule | CostKind::While))?;
    let is_uneven = share(worst.steps, profile.steps) * profile.ticks as f64 > UNEVEN;
    (is_uneven && could_be_spread(society.rules(), &cost.name)).then(|| {
        format!(
            "In the worst tick, {} runs for everyone at once. The setting `spread` shares that out over its period: \
             try `--set settings.spread=true`. It can change how a play ends, which `kith compare` shows.",
            title(cost)
        )
    })
}

fn about_mods<'a>(profile: &'a Profile, trials: &'a [Trial]) -> impl Iterator<Item = String> + 'a {
    trials.iter().filter_map(|Trial { name, steps }| {
        let steps = steps.filter(|&steps| steps > 0 && share(steps, profile.steps) < 1.0 - DOMINANT)?;
        let times = rounded(share(profile.steps, steps));
        Some(format!("With the mod `{name}`, the play takes {times} times the steps that it does without."))
    })
}
