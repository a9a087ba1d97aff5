//! `kith watch`: the live view in a terminal, and else plain lines or JSON.

use std::time::Duration;

use kith::{Loader, RuleChange, Ruleset};
use kith_lab::format::counted;
use kith_lab::json::{self, EventLog, JsonLayout, write_state};
use kith_lab::{Failure, Play};
use serde_json::json;
use tempfile::SpooledTempFile;

use super::Status;
use super::run::{MAX_LOG_IN_MEMORY, play_to_end};
use crate::args::{PlayArgs, WatchArgs};
use crate::follow::{Follower, Saved};
use crate::output::{BAD, Console, HEADING, PLAIN};
use crate::summary::EndSummary;
use crate::view::{self, Runner, Setup};

/// How often the scenario file is looked at.
const POLL_PERIOD: Duration = Duration::from_millis(50);
/// How many changes to the rules are listed in plain lines.
const MAX_CHANGES: usize = 20;

pub(super) fn watch(options: &WatchArgs, loader: Loader, console: &mut Console) -> Result<Status, Failure> {
    if prints_lines(options, console) {
        return Ok(print_loads(options, &loader, console));
    }
    let PlayArgs { scenario, seed, ticks } = &options.play;
    let setup = Setup { loader, scenario: scenario.clone(), seed: *seed, ticks: *ticks };
    view::show(|| Runner::new(setup)).map(|()| Status::Fine)
}

pub(super) fn prints_lines(options: &WatchArgs, console: &Console) -> bool {
    options.plain || console.is_json() || !view::is_available()
}

/// Prints a result for each load of the rules. It returns only when standard output has been closed.
fn print_loads(options: &WatchArgs, loader: &Loader, console: &mut Console) -> Status {
    let mut follower = Follower::new(loader.clone(), options.play.scenario.as_deref());
    let mut last_played = None;
    let mut polling_reason = None;
    while !console.is_closed() {
        let Some(saved) = follower.wait(POLL_PERIOD) else { continue };
        let earlier_reason = std::mem::replace(&mut polling_reason, follower.polling_reason());
        if let Some(reason) = polling_reason.as_ref().filter(|_| polling_reason != earlier_reason) {
            console.note(format!("Polling for changes: {reason}."));
        }
        match play_again(options, &follower, saved, last_played.as_ref(), console) {
            Ok(rules) => last_played = Some(rules),
            Err(failure) => reject(&failure, "Waiting for the next save.", console),
        }
        console.flush();
    }
    Status::Fine
}

/// Plays the scenario from its start under the latest rules, and returns those rules.
fn play_again(
    options: &WatchArgs,
    follower: &Follower,
    saved: Saved,
    last_played: Option<&Ruleset>,
    console: &mut Console,
) -> Result<Ruleset, Failure> {
    let rules = follower.rules()?;
    let ruleset = rules.ruleset().clone();
    if saved == Saved::Rules {
        console.diagnostics(ruleset.warnings());
    }
    let changes = last_played.map(|old| ruleset.changes_from(old)).unwrap_or_default();
    let mut play = options.play.open(follower.scenario(), rules)?;
    if console.is_json() {
        print_json(&mut play, &changes, console)?;
    } else {
        let headline = match (last_played, saved, changes.len()) {
            (None, ..) => "Loaded. Save a file to play again; Ctrl-C ends.".to_owned(),
            (_, Saved::Scenario, 0) => "The scenario has changed.".to_owned(),
            (_, Saved::StepMod, 0) => "A mod that the scenario loads has changed.".to_owned(),
            (.., count) => format!("Loaded, with {} in the rules.", counted(count as u64, "change")),
        };
        print_plain(&mut play, &headline, &changes, console)?;
    }
    console.diagnostics(play.failures());
    Ok(ruleset)
}

fn print_json(play: &mut Play, changes: &[RuleChange], console: &mut Console) -> Result<(), Failure> {
    let mut log = event_log();
    play_to_end(play, console, |play| log.record(play))?;
    print_state("loaded", play, changes, log, console);
    Ok(())
}

pub(super) fn event_log() -> EventLog<SpooledTempFile> {
    EventLog::new(JsonLayout::OneLine, SpooledTempFile::new(MAX_LOG_IN_MEMORY))
}

/// Prints one line of JSON with the state of a play, and the changes in its rules.
pub(super) fn print_state(
    event: &str,
    play: &Play,
    changes: &[RuleChange],
    log: EventLog<SpooledTempFile>,
    console: &mut Console,
) {
    console.raw(|out| {
        write!(out, r#"{{"event":"{event}","changes":"#)?;
        json::write(out, &json::changes(changes))?;
        out.write_all(br#","state":"#)?;
        write_state(out, play, log, &[])?;
        out.write_all(b"}\n")
    });
}

pub(super) fn print_changes(headline: &str, changes: &[RuleChange], console: &mut Console) {
    console.styled(&[(HEADING, headline)]);
    changes.iter().take(MAX_CHANGES).for_each(|change| console.line(format!("  {change}")));
    if changes.len() > MAX_CHANGES {
        console.line(format!("  and {} more", changes.len() - MAX_CHANGES));
    }
}

fn print_plain(play: &mut Play, headline: &str, changes: &[RuleChange], console: &mut Console) -> Result<(), Failure> {
    print_changes(headline, changes, console);
    console.line("");
    console.flush();
    let mut summary = EndSummary::default();
    play_to_end(play, console, |play| summary.record(play))?;
    summary.print(play, console);
    if !play.failures().is_empty() {
        console.styled(&[(BAD, &format!("The scenario has {}.", counted(play.failures().len() as u64, "failure")))]);
    }
    console.line("");
    Ok(())
}

/// Prints why a file can't be used. `outlook` says what is awaited.
pub(super) fn reject(Failure(diagnostics): &Failure, outlook: &str, console: &mut Console) {
    console.diagnostics(diagnostics);
    if console.is_json() {
        console.json(&json!({ "event": "rejected", "diagnostics": json::diagnostics(diagnostics) }));
    } else {
        console.styled(&[(BAD, "Rejected."), (PLAIN, " "), (PLAIN, outlook)]);
        console.line("");
    }
}
