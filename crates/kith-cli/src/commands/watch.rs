//! `kith watch`: the live view in a terminal, and else plain lines or JSON.

use std::time::Duration;

use kith::{Loader, RuleChange, Ruleset};
use serde_json::json;

use super::Status;
use super::run::play_out;
use crate::args::{Playing, Watch};
use crate::failure::Failure;
use crate::follow::{Follower, Saved};
use crate::json::{self, EventLog, Layout, write_state};
use crate::output::{BAD, Console, HEADING, PLAIN, counted};
use crate::play::Play;
use crate::summary::Closing;
use crate::view::{self, Setup};

/// How often the scenario file is looked at.
const GLANCE: Duration = Duration::from_millis(50);
/// Changes listed in plain lines.
const MAX_CHANGES: usize = 20;

pub(super) fn watch(options: &Watch, loader: Loader, console: &mut Console) -> Result<Status, Failure> {
    if options.plain || console.is_json() || !view::is_available() {
        return Ok(print_loads(options, &loader, console));
    }
    let Playing { scenario, seed, ticks } = &options.playing;
    view::show(Setup { loader, scenario: scenario.clone(), seed: *seed, ticks: *ticks }).map(|()| Status::Fine)
}

/// It returns only when nobody reads its output any more.
fn print_loads(options: &Watch, loader: &Loader, console: &mut Console) -> Status {
    let mut follower = Follower::new(loader.clone(), options.playing.scenario.as_deref());
    let (mut last_played, mut polling_reason) = (None, None);
    while !console.is_closed() {
        let Some(saved) = follower.wait(GLANCE) else { continue };
        let earlier_reason = std::mem::replace(&mut polling_reason, follower.polling_reason());
        if let Some(reason) = polling_reason.as_ref().filter(|_| polling_reason != earlier_reason) {
            console.note(format!("Polling for changes: {reason}."));
        }
        match replay(options, &follower, saved, last_played.as_ref(), console) {
            Ok(rules) => last_played = Some(rules),
            Err(failure) => reject(&failure, console),
        }
        console.flush();
    }
    Status::Fine
}

/// Plays the scenario from its start under the latest rules, and returns those.
fn replay(
    options: &Watch,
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
    let mut play = options.playing.open(follower.scenario(), rules)?;
    if console.is_json() {
        print_json(&mut play, &changes, console)?;
    } else {
        let news = match (last_played, saved, changes.len()) {
            (None, ..) => "Loaded. Save a file to play again; Ctrl-C ends.".to_owned(),
            (_, Saved::Scenario, 0) => "The scenario has changed.".to_owned(),
            (_, Saved::StepMod, 0) => "A mod that the scenario loads has changed.".to_owned(),
            (.., count) => format!("Loaded, with {} in the rules.", counted(count as u64, "change")),
        };
        print_plain(&mut play, &news, &changes, console)?;
    }
    console.diagnostics(play.failures());
    Ok(ruleset)
}

fn print_json(play: &mut Play, changes: &[RuleChange], console: &mut Console) -> Result<(), Failure> {
    let mut log = EventLog::new(Layout::OneLine);
    play_out(play, console, |play| log.record(play))?;
    console.raw(|out| {
        out.write_all(br#"{"event":"loaded","changes":"#)?;
        json::write(out, &json::changes(changes))?;
        out.write_all(br#","state":"#)?;
        write_state(out, play, log)?;
        out.write_all(b"}\n")
    });
    Ok(())
}

fn print_plain(play: &mut Play, news: &str, changes: &[RuleChange], console: &mut Console) -> Result<(), Failure> {
    console.styled(&[(HEADING, news)]);
    changes.iter().take(MAX_CHANGES).for_each(|change| console.line(format!("  {change}")));
    if changes.len() > MAX_CHANGES {
        console.line(format!("  and {} more", changes.len() - MAX_CHANGES));
    }
    console.line("");
    console.flush();
    let mut closing = Closing::default();
    play_out(play, console, |play| closing.record(play))?;
    closing.print(play, console);
    if !play.failures().is_empty() {
        console.styled(&[(BAD, &format!("The scenario has {}.", counted(play.failures().len() as u64, "failure")))]);
    }
    console.line("");
    Ok(())
}

fn reject(Failure(diagnostics): &Failure, console: &mut Console) {
    console.diagnostics(diagnostics);
    if console.is_json() {
        console.json(&json!({ "event": "rejected", "diagnostics": json::diagnostics(diagnostics) }));
    } else {
        console.styled(&[(BAD, "Rejected."), (PLAIN, " Waiting for the next save.")]);
        console.line("");
    }
}
