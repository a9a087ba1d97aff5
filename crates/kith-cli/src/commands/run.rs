//! `kith run`

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::Status;
use crate::args::Run;
use crate::compare::History;
use crate::failure::Failure;
use crate::html::{Page, PageFile};
use crate::json::{EventLog, Layout, write_state};
use crate::output::{Console, HEADING, counted, wrap};
use crate::play::Play;
use crate::rules::Rules;
use crate::scenario::ScenarioFile;
use crate::summary::{Closing, Story};

/// How long a play takes before a terminal shows its progress.
const PATIENCE: Duration = Duration::from_millis(500);

pub(super) fn run(options: &Run, rules: Rules, console: &mut Console) -> Result<Status, Failure> {
    let file = ScenarioFile::or_demo(options.playing.scenario.as_deref(), rules.loader().pack())?;
    let mut play = options.playing.open(file.read(), rules)?;
    let mut page = options.html.as_deref().map(PageFile::new).transpose()?.map(|file| (file, History::default()));
    let mut play_and_draw = |play: &mut Play, console: &mut Console, record: &mut dyn FnMut(&Play)| {
        play_out(play, console, |play| {
            record(play);
            page.iter_mut().for_each(|(_, history)| history.record(play));
        })?;
        let Some((file, history)) = &mut page else { return Ok(()) };
        history.close(play);
        file.write(&Page::of_play(play, history), console)
    };
    if console.is_json() {
        let mut log = EventLog::new(Layout::Lines);
        play_and_draw(&mut play, console, &mut |play| log.record(play))?;
        console.raw(|out| write_state(out, &play, log).and_then(|()| writeln!(out)));
    } else {
        let (mut story, mut closing) = (Story::new(play.day_length()), Closing::default());
        play_and_draw(&mut play, console, &mut |play| {
            story.record(play);
            closing.record(play);
        })?;
        print_title(&play, console);
        story.print(play.society().now(), console);
        console.line("");
        closing.print(&play, console);
    }
    console.diagnostics(play.failures());
    Ok(Status::of(play.failures().is_empty()))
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
