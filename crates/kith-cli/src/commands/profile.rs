//! `kith profile`

use kith_lab::profile::{Findings, try_without_each_mod};
use kith_lab::{Failure, json};

use super::{Status, run, why};
use crate::args::{Arguments, ProfileArgs};
use crate::output::{Console, print_profile};

const PROGRESS: &str = "without each mod: tick {pos} of {len} {bar:30} {eta}";

pub(super) fn profile(options: &ProfileArgs, arguments: &Arguments, console: &mut Console) -> Result<Status, Failure> {
    let ticks = options.play.ticks;
    let mut play = why::open(options.play.scenario.as_deref(), options.play.seed, arguments, console)?.lasting(ticks);
    play.society_mut().start_profile();
    run::play_to_end(&mut play, console, |_| {})?;

    let mods = play.rules().loader().mods().len() as u64;
    let mut trials = Vec::new();
    if mods > 0 && !options.quick {
        let bar = run::progress_bar(PROGRESS, mods.saturating_mul(play.ticks_played()));
        trials = try_without_each_mod(&play, ticks, &|| bar.inc(1));
        bar.finish_and_clear();
    }
    let findings = Findings::new(play.society(), trials).ok_or_else(|| Failure::new("the play kept no profile"))?;

    let failures = play.failures();
    console.diagnostics(failures);
    console.diagnostics(&findings.notes);
    if console.is_json() {
        console.json(&json::profile(&findings, failures));
    } else {
        run::print_title(&play, console);
        print_profile(&findings, options.all, console);
    }
    Ok(Status::of(failures.is_empty()))
}
