//! `kith replay`

use kith::{Loader, Pack, Recording};
use kith_lab::scenario::ReadError;
use kith_lab::{Failure, Play, Rules, Scenario, ScenarioFile, Start, json, saves};

use super::{Status, run};
use crate::args::{Arguments, ReplayArgs};
use crate::files::{Format, Outputs};
use crate::output::Console;

pub(super) fn replay(options: &ReplayArgs, arguments: &Arguments, console: &mut Console) -> Result<Status, Failure> {
    let file = ScenarioFile::OnDisk(options.file.clone());
    let recording = Recording::from_bytes(&file.bytes()?).map_err(|error| saves::open_error(&file.path(), &error))?;
    let outputs = Outputs::check(&[(Format::Save, options.save.as_deref())])?;
    let mut play = open(Ok(file.holding(recording.clone())), None, arguments, console)?;
    outputs.spare_inputs(&play)?;
    run::play_and_print(&mut play, &outputs, console, |play| vec![("replay", json::replay(play, &recording))])?;

    let hash = play.society().state_hash();
    let recorded = recording.state_hash();
    if !console.is_json() {
        console.line("");
        console.line(if hash == recorded {
            format!("The state hash, {hash:016x}, matches the recording's.")
        } else {
            format!("The state hash, {hash:016x}, differs from the recording's, {recorded:016x}.")
        });
    }
    let has_diverged = arguments.rules.is_none() && arguments.mods.is_empty() && hash != recorded;
    if has_diverged {
        let then = recording.release();
        let now = env!("CARGO_PKG_VERSION");
        let failure =
            Failure::explained("under its own rules, the recording did not end as it was recorded", |error| {
                error.help(format!("results repeat within one release; Kith {then} recorded it, and this is {now}"))
            });
        console.diagnostics(&failure.0);
    }
    Ok(Status::of(!has_diverged))
}

/// Starts a play. A recording brings its own rules, with any `--mod` laid over them, unless `--rules` names others.
pub(super) fn open(
    read: Result<Scenario, ReadError>,
    seed: Option<u64>,
    arguments: &Arguments,
    console: &mut Console,
) -> Result<Play, Failure> {
    let recording = read.as_ref().ok().and_then(|scenario| scenario.recording.clone());
    let Some(recording) = recording.filter(|_| arguments.rules.is_none()) else {
        return Play::open(read, super::load(arguments, console)?, seed.map(Start::Seed));
    };
    let seed = seed.filter(|&seed| seed != recording.seed()).map(Start::Seed);
    let with_mods = if arguments.mods.is_empty() { "" } else { ", with the mods laid over them" };
    console.note(format!("Using the recording's own rules{with_mods}."));
    if arguments.mods.is_empty() && seed.is_none() {
        return Play::as_recorded(read?.into(), &recording, arguments.language());
    }
    let rules = Rules::load(
        Loader::new(recording.pack())
            .in_language(arguments.language())
            .with_mods(arguments.mods.iter().map(Pack::folder)),
    )?;
    console.diagnostics(rules.ruleset().warnings());
    Play::open(read, rules, seed)
}
