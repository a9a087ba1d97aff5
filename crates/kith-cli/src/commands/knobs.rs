//! `kith knobs`

use kith_lab::knobs::{KnobsReport, Options, Ranking};
use kith_lab::{Failure, json};

use super::Status;
use super::experiment::with_stages;
use super::run::write_html;
use crate::args::{Arguments, KnobsArgs};
use crate::html::knobs_page;
use crate::output::{Console, print_knobs};

pub(super) fn knobs(options: &KnobsArgs, arguments: &Arguments, console: &mut Console) -> Result<Status, Failure> {
    let (experiment, outputs) = options.experiment.open(arguments, console)?;
    let asked = Options { seeds: options.experiment.seeds, step: options.step, is_thorough: options.thorough };
    let ranking = with_stages(|meter| Ranking::play(&experiment, asked, meter))?;
    console.diagnostics(&ranking.diagnostics);

    let report = KnobsReport::of(&ranking, &experiment);
    if options.experiment.html.is_some() {
        write_html(knobs_page(&report, &ranking, experiment.rules())?, &outputs, console)?;
    }
    if console.is_json() {
        console.json(&json::ranking(&ranking));
    } else {
        print_knobs(&report, options.all, console);
    }
    Ok(Status::Fine)
}
