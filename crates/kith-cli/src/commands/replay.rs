//! `kith replay`

use kith::{Loader, Pack, Recording};
use serde_json::{Map, Value, json};

use super::{Status, run};
use crate::args::{Arguments, Replay};
use crate::failure::Failure;
use crate::files::{Format, Outputs};
use crate::output::Console;
use crate::play::{Play, Start};
use crate::rules::Rules;
use crate::saves;
use crate::scenario::{Scenario, ScenarioFile};

pub(super) fn replay(options: &Replay, arguments: &Arguments, console: &mut Console) -> Result<Status, Failure> {
    let file = ScenarioFile::OnDisk(options.file.clone());
    let recording = Recording::from_bytes(&file.bytes()?).map_err(|error| saves::refusal(&file.path(), &error))?;
    let scenario = file.holding(recording.clone());
    let outputs = Outputs::check(&[(Format::Save, options.save.as_deref())])?;
    let mut play = open(scenario, &recording, None, arguments, console)?;
    outputs.spare_inputs(&play)?;
    run::tell(&mut play, &outputs, console, |play| Map::from_iter([("replay".to_owned(), verdict(play, &recording))]))?;

    let (hash, recorded) = (play.society().state_hash(), recording.state_hash());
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
        let (then, now) = (recording.release(), env!("CARGO_PKG_VERSION"));
        let failure =
            Failure::explained("under its own rules, the recording did not end as it was recorded", |error| {
                error.help(format!("results repeat within one release; Kith {then} recorded it, and this is {now}"))
            });
        console.diagnostics(&failure.0);
    }
    Ok(Status::of(!has_diverged))
}

/// The play of a recording under the rules that it holds, with any `--mod` laid over them, unless `--rules` names others.
pub(super) fn open(
    scenario: Scenario,
    recording: &Recording,
    seed: Option<u64>,
    arguments: &Arguments,
    console: &mut Console,
) -> Result<Play, Failure> {
    let seed = seed.filter(|&seed| seed != recording.seed()).map(Start::Seed);
    if arguments.rules.is_some() {
        return Play::open(Ok(scenario), super::load(arguments, console)?, seed);
    }
    let with_mods = if arguments.mods.is_empty() { "" } else { ", with the mods laid over them" };
    console.note(format!("Using the recording's own rules{with_mods}."));
    if arguments.mods.is_empty() && seed.is_none() {
        return Play::as_recorded(scenario.into(), recording);
    }
    let rules = Rules::load(Loader::new(recording.pack()).with_mods(arguments.mods.iter().map(Pack::folder)))?;
    console.diagnostics(rules.ruleset().warnings());
    Play::open(Ok(scenario), rules, seed)
}

/// Hashes are text, as a JSON number would lose their last digits.
fn verdict(play: &Play, recording: &Recording) -> Value {
    let (hash, recorded) = (play.society().state_hash(), recording.state_hash());
    let skipped = play.skipped().iter();
    json!({
        "hash": format!("{hash:016x}"),
        "recorded_hash": format!("{recorded:016x}"),
        "matches": hash == recorded,
        "skipped": skipped
            .map(|it| json!({"reason": it.reason, "count": it.count, "first_tick": it.first_tick}))
            .collect::<Value>(),
    })
}
