//! `kith sweep`

use kith_lab::sweep::{SweepPlan, SweepReport};
use kith_lab::{Failure, json};

use super::Status;
use super::experiment::with_progress;
use super::run::write_html;
use crate::args::{Arguments, SweepArgs};
use crate::html::sweep_page;
use crate::output::{Console, print_sweep};

pub(super) fn sweep(options: &SweepArgs, arguments: &Arguments, console: &mut Console) -> Result<Status, Failure> {
    let (experiment, outputs) = options.experiment.open(arguments, console)?;
    let plan = SweepPlan::new(&experiment, &options.vary, options.steps)?;
    let seeds = experiment.seeds(options.experiment.seeds);
    let plays = plan.values.len() * seeds.len();
    let sweep = with_progress("sweeping", plays, |on_play| plan.play(&experiment, seeds, on_play))?;
    console.diagnostics(&sweep.diagnostics());

    let report = SweepReport::of(&sweep, &experiment);
    if options.experiment.html.is_some() {
        write_html(sweep_page(&report, &sweep, experiment.rules())?, &outputs, console)?;
    }
    if console.is_json() {
        console.json(&json::sweep(&sweep, experiment.names()));
    } else {
        print_sweep(&report, console);
    }
    Ok(Status::Fine)
}
