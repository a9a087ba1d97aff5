//! `kith tune`

use std::path::Path;

use kith::Pack;
use kith_lab::tune::{Request, TuneReport, Tuning};
use kith_lab::{Failure, json};
use serde_json::json;

use super::Status;
use super::experiment::with_stages;
use super::run::write_html;
use crate::args::{Arguments, TuneArgs};
use crate::files::{create, refuse_if_taken};
use crate::html::tune_page;
use crate::output::{Console, print_tuning};
use crate::packs::shell_quoted;

pub(super) fn tune(options: &TuneArgs, arguments: &Arguments, console: &mut Console) -> Result<Status, Failure> {
    let folder = options.out.as_deref();
    folder.map_or(Ok(()), |folder| refuse_if_taken(folder, "tune"))?;
    let (experiment, outputs) = options.experiment.open(arguments, console)?;
    let seeds = options.experiment.seeds;
    let request = Request { ranges: &options.ranges, targets: &options.targets, seeds, tolerance: options.tolerance };
    let tuning = with_stages(|meter| Tuning::play(&experiment, &request, meter))?;
    console.diagnostics(&tuning.diagnostics);

    // The search may have taken long, so its result is printed even if a file can't be written.
    let report = TuneReport::of(&tuning);
    let mut errors = Vec::new();
    let written = folder.filter(|_| tuning.is_ok()).map(|folder| write_mod(&tuning, &report, folder)).transpose();
    let written = written.map_err(|failure| errors.extend(failure.0)).unwrap_or_default();
    if options.experiment.html.is_some() {
        let page = tune_page(&report, &tuning).and_then(|page| write_html(page, &outputs, console));
        errors.extend(page.err().into_iter().flat_map(|failure| failure.0));
    }
    let is_fine = tuning.is_ok() && errors.is_empty();
    if console.is_json() {
        let mut result = json::tuning(&tuning);
        result["ok"] = is_fine.into();
        result["files"] = json!(written.unwrap_or_default());
        result["diagnostics"] = json::diagnostics(&[&tuning.diagnostics[..], &errors].concat());
        console.json(&result);
    } else {
        print_tuning(&report, options.all, console);
        print_next_step(&tuning, folder, written.is_some(), console);
    }
    console.diagnostics(&errors);
    Ok(Status::of(is_fine))
}

/// Writes the mod, and gives the paths of its files.
fn write_mod(tuning: &Tuning, report: &TuneReport, folder: &Path) -> Result<Vec<String>, Failure> {
    // Something may have been put there during the search.
    refuse_if_taken(folder, "tune")?;
    let write = |(name, text): (&str, String)| {
        let path = folder.join(name);
        create(&path, text.as_bytes()).map(|()| path.display().to_string())
    };
    tuning.mod_files(Pack::folder(folder).name(), report)?.into_iter().map(write).collect()
}

fn print_next_step(tuning: &Tuning, folder: Option<&Path>, is_written: bool, console: &mut Console) {
    let settings: Vec<_> =
        tuning.overrides().iter().map(|it| format!("--set {}", shell_quoted(&it.to_string()))).collect();
    let line = match folder.map(|folder| shell_quoted(&folder.display().to_string())) {
        Some(folder) if is_written => format!("Wrote the mod. Load it with: --mod {folder}"),
        Some(_) => "No mod was written.".to_owned(),
        None if tuning.is_ok() && !settings.is_empty() => {
            format!("Write it as a mod with --out DIR, or try it with: {}", settings.join(" "))
        }
        None => return,
    };
    console.line("");
    console.line(line);
}
