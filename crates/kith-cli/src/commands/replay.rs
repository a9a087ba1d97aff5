//! `kith replay`

use kith::Recording;
use kith::tooling::HashCheck;
use kith_lab::scenario::ReadError;
use kith_lab::{Failure, Play, Rules, Scenario, ScenarioFile, Start, json, saves};

use super::{Status, run};
use crate::args::{Arguments, ReplayArgs};
use crate::files::{Format, Outputs};
use crate::output::Console;

const OWN_RULES: &str = "Using the recording's own rules";

pub(super) fn replay(options: &ReplayArgs, arguments: &Arguments, console: &mut Console) -> Result<Status, Failure> {
    let file = ScenarioFile::OnDisk(options.file.clone());
    let recording = saves::open_recording(&file.path(), &file.bytes()?)?;
    let outputs = Outputs::check(&[(Format::Save, options.save.as_deref())])?;
    let mut play = open(Ok(file.holding(recording.clone())), None, arguments, console)?;
    outputs.spare_inputs(&play)?;
    run::play_and_print(&mut play, &outputs, console, |play| vec![("replay", json::replay(play, &recording))])?;

    if !console.is_json() {
        console.line("");
        console.line(verdict(&play, &recording));
    }
    let has_diverged =
        arguments.rules.is_none() && !arguments.changes_the_pack() && play.matches(&recording) == Some(false);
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

/// How the play's state hash compares with the recorded game's.
fn verdict(play: &Play, recording: &Recording) -> String {
    let hash = play.society().state_hash();
    let recorded = recording.state_hash();
    let cut =
        format!("The recording is cut short at tick {}, where the state hash is {hash:016x}.", play.society().now());
    match play.hash_check() {
        _ if !recording.is_cut_short() && hash == recorded => {
            format!("The state hash, {hash:016x}, matches the recording's.")
        }
        _ if !recording.is_cut_short() => {
            format!("The state hash, {hash:016x}, differs from the recording's, {recorded:016x}.")
        }
        Some(HashCheck { tick, matches: true }) => format!("{cut} It matched the game's at tick {tick}."),
        Some(HashCheck { tick, matches: false }) => format!("{cut} It differed from the game's at tick {tick}."),
        None => cut,
    }
}

/// Starts a play. A recording brings its own rules, with any `--mod` and `--set` laid over them, unless `--rules` names
/// others. Left as it is, it also follows its recorded reloads.
pub(super) fn open(
    read: Result<Scenario, ReadError>,
    seed: Option<u64>,
    arguments: &Arguments,
    console: &mut Console,
) -> Result<Play, Failure> {
    match with_own_rules(&read, arguments) {
        Some(recording) if !arguments.changes_the_pack() && seed.is_none_or(|seed| seed == recording.seed()) => {
            console.note(format!("{OWN_RULES}."));
            Play::as_recorded(read?.into(), &recording, arguments.language())
        }
        _ => open_under_fixed_rules(read, seed, arguments, console),
    }
}

/// Like [`open`], but a recording keeps the rules that it starts with.
pub(super) fn open_under_fixed_rules(
    read: Result<Scenario, ReadError>,
    seed: Option<u64>,
    arguments: &Arguments,
    console: &mut Console,
) -> Result<Play, Failure> {
    let Some(recording) = with_own_rules(&read, arguments) else {
        return Play::open(read, super::load(arguments, console)?, seed.map(Start::Seed));
    };
    let layers = match (arguments.mods.is_empty(), arguments.overrides.is_empty()) {
        (true, true) => "",
        (false, true) => ", with the mods laid over them",
        (true, false) => ", with `--set` laid over them",
        (false, false) => ", with the mods and `--set` laid over them",
    };
    console.note(format!("{OWN_RULES}{layers}."));
    let rules = Rules::load(arguments.loader_for(recording.pack()))?;
    console.diagnostics(rules.ruleset().warnings());
    Play::open(read, rules, seed.map(Start::Seed))
}

/// The recording that was read, if it is to be played under the rules that it holds.
fn with_own_rules(read: &Result<Scenario, ReadError>, arguments: &Arguments) -> Option<Recording> {
    read.as_ref().ok()?.recording.clone().filter(|_| arguments.rules.is_none())
}
