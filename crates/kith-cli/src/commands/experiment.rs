//! What the commands that play many variants of the rules share.

use indicatif::ProgressBar;
use kith_lab::experiment::{Experiment, Meter};
use kith_lab::{Failure, ScenarioFile};

use super::replay;
use super::run::progress_bar;
use crate::args::{Arguments, ExperimentArgs};
use crate::files::{Format, Outputs};
use crate::output::Console;

impl ExperimentArgs {
    /// Loads the rules and the scenario or recording, and checks the measures and the page's path.
    pub(super) fn open(
        &self,
        arguments: &Arguments,
        console: &mut Console,
    ) -> Result<(Experiment, Outputs<'_>), Failure> {
        let outputs = Outputs::check(&[(Format::Page, self.html.as_deref())])?;
        let read = ScenarioFile::or_demo(self.play.scenario.as_deref(), arguments.loader().pack())?.read();
        let play = replay::open_under_fixed_rules(read, self.play.seed, arguments, console)?.lasting(self.play.ticks);
        outputs.spare_inputs(&play)?;
        Ok((Experiment::new(play, &self.measures)?, outputs))
    }
}

/// Shows a progress bar while `work` runs, which is to call its argument after each of this many plays.
pub(super) fn with_progress<T>(label: &str, plays: usize, work: impl FnOnce(&(dyn Fn() + Sync)) -> T) -> T {
    with_stages(|meter| {
        meter.begin(label, plays);
        work(&|| meter.count())
    })
}

/// Shows a progress bar for each stage that `work` tells of.
pub(super) fn with_stages<T>(work: impl FnOnce(&dyn Meter) -> T) -> T {
    let bar = StageBar(progress_bar("{msg:30} {bar:30} {percent}% {eta}", 1));
    let result = work(&bar);
    bar.0.finish_and_clear();
    result
}

struct StageBar(ProgressBar);

impl Meter for StageBar {
    fn begin(&self, stage: &str, plays: usize) {
        self.0.set_message(stage.to_owned());
        self.0.set_length(plays as u64);
        self.0.reset();
    }

    fn count(&self) {
        self.0.inc(1);
    }
}
