//! `kith run`

use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Map, Value};

use super::Status;
use crate::args::Run;
use crate::compare::History;
use crate::failure::Failure;
use crate::files::{Format, Outputs};
use crate::html::Page;
use crate::json::{EventLog, Layout, write_state_with};
use crate::output::{Console, HEADING, counted, wrap};
use crate::play::{Play, Start};
use crate::rules::Rules;
use crate::saves;
use crate::scenario::ScenarioFile;
use crate::summary::{Closing, Story};

/// How long a play takes before a terminal shows its progress.
const PATIENCE: Duration = Duration::from_millis(500);

pub(super) fn run(options: &Run, rules: Rules, console: &mut Console) -> Result<Status, Failure> {
    let file = ScenarioFile::or_demo(options.playing.scenario.as_deref(), rules.loader().pack())?;
    let asked = [
        (Format::Save, options.save.as_deref()),
        (Format::Recording, options.record.as_deref()),
        (Format::Page, options.html.as_deref()),
    ];
    let outputs = Outputs::check(&asked)?;
    let mut play = match &options.load {
        Some(path) => {
            let start = resume(path, options, &rules, console)?;
            Play::open(file.read(), rules, Some(start))?.lasting(options.playing.ticks)
        }
        None => options.playing.open(file.read(), rules)?,
    };
    outputs.spare_inputs(&play)?;
    if options.record.is_some() {
        play.society_mut().start_recording();
    }
    tell(&mut play, &outputs, console, |_| Map::new())?;
    console.diagnostics(play.failures());
    Ok(Status::of(play.failures().is_empty()))
}

/// Opens a save, and says how it was fitted to the rules.
fn resume(path: &Path, options: &Run, rules: &Rules, console: &mut Console) -> Result<Start, Failure> {
    let (society, report) = saves::load(path, rules.ruleset())?;
    console.note(format!("Going on from `{}`, at tick {}.", path.display(), society.now()));
    report.state_changes().iter().for_each(|change| console.note(format!("  {change}")));
    if options.playing.seed.is_some_and(|seed| seed != society.seed()) {
        console.note(format!("`--seed` has no effect: a save keeps its own, here {}.", society.seed()));
    }
    Ok(Start::Resume(society.into()))
}

/// Plays to the end, writes the files that were asked for, and prints the result. `more_json` adds fields to it.
pub(super) fn tell(
    play: &mut Play,
    outputs: &Outputs,
    console: &mut Console,
    more_json: impl FnOnce(&Play) -> Map<String, Value>,
) -> Result<(), Failure> {
    let mut history = outputs.path(Format::Page).map(|_| History::default());
    let play_and_write = |play: &mut Play, console: &mut Console, record: &mut dyn FnMut(&Play)| {
        play_out(play, console, |play| {
            record(play);
            history.iter_mut().for_each(|history| history.record(play));
        })?;
        outputs.write(Format::Save, || play.society().save())?;
        if let Some(recording) = play.society().recording() {
            outputs.write(Format::Recording, || recording.to_bytes())?;
        }
        if let Some(mut history) = history {
            history.close(play);
            write_page(&Page::of_play(play, &history), outputs, console)?;
        }
        Ok::<_, Failure>(())
    };
    if console.is_json() {
        let mut log = EventLog::new(Layout::Lines);
        play_and_write(play, console, &mut |play| log.record(play))?;
        let more = more_json(play);
        console.raw(|out| write_state_with(out, play, log, &more).and_then(|()| writeln!(out)));
    } else {
        let (mut story, mut closing) = (Story::new(play.day_length()), Closing::default());
        play_and_write(play, console, &mut |play| {
            story.record(play);
            closing.record(play);
        })?;
        print_title(play, console);
        story.print(play.society().now(), console);
        console.line("");
        closing.print(play, console);
    }
    Ok(())
}

pub(super) fn write_page(page: &Page, outputs: &Outputs, console: &mut Console) -> Result<(), Failure> {
    let html = page.render()?;
    outputs.write(Format::Page, || html.into_bytes())?;
    outputs.path(Format::Page).inspect(|path| console.note(format!("Wrote {}.", path.display())));
    Ok(())
}

/// Plays to the end and prints the rules' warnings. If it can't get there, the failure includes all before it.
pub(super) fn play_out(play: &mut Play, console: &mut Console, mut record: impl FnMut(&Play)) -> Result<(), Failure> {
    let began = Instant::now();
    let mut bar = None;
    let ending = play.finish(|play, _| {
        record(play);
        if began.elapsed() > PATIENCE {
            bar.get_or_insert_with(|| progress_bar(play.ticks_in_all())).set_position(play.ticks_played());
        }
    });
    bar.inspect(ProgressBar::finish_and_clear);
    console.diagnostics(&play.drain_warnings());
    ending.map_err(|Failure(last)| Failure([play.failures(), &last].concat()))
}

/// It draws on standard error, and only if that is a terminal.
fn progress_bar(ticks: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("tick {pos} of {len} {bar:30} {eta}");
    ProgressBar::new(ticks).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

fn print_title(play: &Play, console: &mut Console) {
    for line in wrap(play.scenario().doc.as_deref().unwrap_or_default(), console.width()) {
        console.styled(&[(HEADING, &line)]);
    }
    let (path, seed) = (play.scenario().file.path(), play.society().seed());
    console.line(format!("{path}, seed {seed}, {}", counted(play.ticks_played(), "tick")));
    console.line("");
}
