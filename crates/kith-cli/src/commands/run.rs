//! `kith run`

use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use kith_lab::format::counted;
use kith_lab::json::{EventLog, JsonLayout, write_state};
use kith_lab::measure::Timeline;
use kith_lab::{Failure, Play, Rules, ScenarioFile, Start, saves};
use serde_json::Value;
use tempfile::SpooledTempFile;

use super::Status;
use crate::args::RunArgs;
use crate::files::{Format, Outputs};
use crate::html::Page;
use crate::output::{Console, HEADING};
use crate::summary::{EndSummary, Story};

/// How long a play runs before a terminal shows a progress bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(500);
/// How many bytes of the event log stay in memory. A longer log goes to a temporary file.
pub(super) const MAX_LOG_IN_MEMORY: usize = 64 << 20;
const PROGRESS: &str = "tick {pos} of {len} {bar:30} {eta}";

pub(super) fn run(options: &RunArgs, rules: Rules, console: &mut Console) -> Result<Status, Failure> {
    let file = ScenarioFile::or_demo(options.play.scenario.as_deref(), rules.loader().pack())?;
    let asked = [
        (Format::Save, options.save.as_deref()),
        (Format::Recording, options.record.as_deref()),
        (Format::Page, options.html.as_deref()),
    ];
    let outputs = Outputs::check(&asked)?;
    let mut play = match &options.load {
        Some(path) => {
            let start = resume(path, options.play.seed, &rules, console)?;
            Play::open(file.read(), rules, Some(start))?.lasting(options.play.ticks)
        }
        None => options.play.open(file.read(), rules)?,
    };
    outputs.spare_inputs(&play)?;
    if options.record.is_some() {
        play.society_mut().start_recording();
    }
    play_and_print(&mut play, &outputs, console, |_| Vec::new())?;
    console.diagnostics(play.failures());
    Ok(Status::of(play.failures().is_empty()))
}

/// Opens a save, and says how it was fitted to the rules.
pub(super) fn resume(path: &Path, seed: Option<u64>, rules: &Rules, console: &mut Console) -> Result<Start, Failure> {
    let (society, report) = saves::load(path, rules.ruleset())?;
    console.note(format!("Going on from `{}`, at tick {}.", path.display(), society.now()));
    report.pack_changes().iter().for_each(|change| console.note(format!("  {change}")));
    report.state_changes().iter().for_each(|change| console.note(format!("  {change}")));
    if seed.is_some_and(|seed| seed != society.seed()) {
        console.note(format!("`--seed` has no effect: a save keeps its own, here {}.", society.seed()));
    }
    Ok(Start::Resume(society.into()))
}

/// Plays to the end, writes the files that were asked for, and prints the result. `more_json` adds fields to it.
pub(super) fn play_and_print(
    play: &mut Play,
    outputs: &Outputs,
    console: &mut Console,
    more_json: impl FnOnce(&Play) -> Vec<(&'static str, Value)>,
) -> Result<(), Failure> {
    let mut timeline = outputs.path(Format::Page).map(|_| Timeline::default());
    let play_and_write = |play: &mut Play, console: &mut Console, record: &mut dyn FnMut(&Play)| {
        play_to_end(play, console, |play| {
            record(play);
            timeline.iter_mut().for_each(|timeline| timeline.record(play));
        })?;
        outputs.write(Format::Save, || play.society().save())?;
        if let Some(recording) = play.society().recording() {
            outputs.write(Format::Recording, || recording.to_bytes())?;
        }
        if let Some(mut timeline) = timeline {
            timeline.finish(play);
            write_page(&Page::of_play(play, &timeline), outputs, console)?;
        }
        Ok::<_, Failure>(())
    };
    if console.is_json() {
        let mut log = EventLog::new(JsonLayout::Lines, SpooledTempFile::new(MAX_LOG_IN_MEMORY));
        play_and_write(play, console, &mut |play| log.record(play))?;
        console.raw(|out| write_state(out, play, log, &more_json(play)).and_then(|()| writeln!(out)));
    } else {
        let mut story = Story::new(play.day_length());
        let mut summary = EndSummary::default();
        play_and_write(play, console, &mut |play| {
            story.record(play);
            summary.record(play);
        })?;
        print_title(play, console);
        story.print(play.society().now(), console);
        console.line("");
        summary.print(play, console);
    }
    Ok(())
}

pub(super) fn write_page(page: &Page, outputs: &Outputs, console: &mut Console) -> Result<(), Failure> {
    write_html(page.render()?, outputs, console)
}

pub(super) fn write_html(html: String, outputs: &Outputs, console: &mut Console) -> Result<(), Failure> {
    outputs.write(Format::Page, || html.into_bytes())?;
    outputs.path(Format::Page).inspect(|path| console.note(format!("Wrote {}.", path.display())));
    Ok(())
}

/// Plays to the end and prints the rules' warnings. If a step fails, the error includes the earlier failures.
pub(super) fn play_to_end(
    play: &mut Play,
    console: &mut Console,
    mut record: impl FnMut(&Play),
) -> Result<(), Failure> {
    let began = Instant::now();
    let mut bar = None;
    let ending = play.finish(|play, _| {
        record(play);
        if began.elapsed() > PROGRESS_DELAY {
            bar.get_or_insert_with(|| progress_bar(PROGRESS, play.ticks_in_all())).set_position(play.ticks_played());
        }
    });
    bar.inspect(ProgressBar::finish_and_clear);
    console.diagnostics(&play.drain_warnings());
    ending.map_err(|Failure(last)| Failure([play.failures(), &last].concat()))
}

/// A progress bar, which draws on standard error, and only if that is a terminal.
pub(super) fn progress_bar(template: &str, ticks: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(template);
    ProgressBar::new(ticks).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

pub(super) fn print_title(play: &Play, console: &mut Console) {
    console.wrapped(HEADING, play.scenario().doc.as_deref().unwrap_or_default());
    let path = play.scenario().file.path();
    let seed = play.society().seed();
    console.line(format!("{path}, seed {seed}, {}", counted(play.ticks_played(), "tick")));
    console.line("");
}
