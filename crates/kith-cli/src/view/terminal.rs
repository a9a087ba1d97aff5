//! Takes over the terminal, and gives it back however the view ends.

use std::ffi::c_int;
use std::io::{self, IsTerminal, Write};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{panic, thread};

use kith_lab::Failure;
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, Event};
use ratatui::crossterm::{cursor, execute, terminal};
use signal_hook::consts::{SIGINT, TERM_SIGNALS};
use signal_hook::low_level::emulate_default_handler;

use super::{Playback, Response, Screen, Snapshot, ViewCommand};

/// How long a signal may go unnoticed.
const SIGNAL_POLL_PERIOD: Duration = Duration::from_millis(200);
/// How many keys and snapshots may wait to be drawn.
const BACKLOG: usize = 16;

/// The first panic of any thread. Printed at once, it would vanish with the alternate screen.
static PANIC: OnceLock<String> = OnceLock::new();

enum Input {
    Terminal(io::Result<Event>),
    Snapshot(Box<Snapshot>),
}

/// Keeps the terminal in raw mode and on the alternate screen until it is dropped.
struct TerminalGuard;

impl TerminalGuard {
    fn begin() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let guard = Self;
        panic::set_hook(Box::new(|panic| _ = PANIC.set(panic.to_string())));
        execute!(io::stdout(), terminal::EnterAlternateScreen, terminal::Clear(terminal::ClearType::All))?;
        Ok(guard)
    }
}

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        _ = terminal::disable_raw_mode();
        _ = execute!(io::stdout(), terminal::LeaveAlternateScreen, cursor::Show);
        if let Some(panic) = PANIC.get() {
            _ = writeln!(io::stderr(), "{panic}");
        }
    }
}

/// Whether there is a terminal to draw on and to read keys from.
pub(crate) fn is_available() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|it| it != "dumb")
}

/// Shows the view until the user quits. A signal ends the process as it would have, once the terminal is restored.
/// `start` is called on the thread that plays.
pub(crate) fn show<P: Playback>(start: impl FnOnce() -> P + Send + 'static) -> Result<(), Failure> {
    let signal = Arc::new(AtomicUsize::new(0));
    let outcome = catch_signals(&signal).and_then(|()| {
        let _guard = TerminalGuard::begin()?;
        interact(start, || signal.load(Ordering::Relaxed) == 0 && PANIC.get().is_none())
    });
    if let caught @ 1.. = signal.load(Ordering::Relaxed) {
        // signal-hook knows no default for Ctrl-Break, which ends a process as Ctrl-C does.
        _ = emulate_default_handler(caught as c_int).or_else(|_| emulate_default_handler(SIGINT));
    }
    if PANIC.get().is_some() {
        return Err(Failure::new("the view has stopped because of a bug in kith"));
    }
    outcome.map_err(|error| {
        Failure::explained(format!("can't use the terminal: {error}"), |it| it.help("`--plain` prints plain lines"))
    })
}

fn catch_signals(caught: &Arc<AtomicUsize>) -> io::Result<()> {
    // `TERM_SIGNALS` lacks the hang-up of a Unix terminal, and Ctrl-Break on Windows.
    #[cfg(not(windows))]
    let other = signal_hook::consts::SIGHUP;
    #[cfg(windows)]
    let other = signal_hook::consts::SIGBREAK;
    let mut signals = TERM_SIGNALS.iter().copied().chain([other]);
    signals.try_for_each(|signal| signal_hook::flag::register_usize(signal, caught.clone(), signal as usize).map(drop))
}

fn interact<P: Playback>(start: impl FnOnce() -> P + Send + 'static, may_go_on: impl Fn() -> bool) -> io::Result<()> {
    // Dropping a `Terminal` prints to standard error, which panics when the terminal has gone.
    let mut terminal = ManuallyDrop::new(Terminal::new(CrosstermBackend::new(io::BufWriter::new(io::stdout())))?);
    let mut screen = Screen::new(anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never);
    let (commands, inputs) = start_threads(start)?;
    while may_go_on() {
        terminal.draw(|frame| screen.draw(frame))?;
        for input in inputs.recv_timeout(SIGNAL_POLL_PERIOD).into_iter().chain(inputs.try_iter().take(BACKLOG)) {
            match input {
                Input::Snapshot(snapshot) => screen.show(*snapshot),
                Input::Terminal(event) => match event?.as_key_press_event().and_then(|key| screen.press(key)) {
                    Some(Response::Quit) => return Ok(()),
                    Some(Response::Send(command)) => _ = commands.send(command),
                    None => {}
                },
            }
        }
    }
    Ok(())
}

/// Starts the key reader and the runner. Neither is joined: one may be in a long tick, the other in an endless read.
fn start_threads<P: Playback>(
    start: impl FnOnce() -> P + Send + 'static,
) -> io::Result<(Sender<ViewCommand>, Receiver<Input>)> {
    let (commands, requests) = channel();
    let (keys, inputs) = sync_channel(BACKLOG);
    let snapshots = keys.clone();
    thread::Builder::new().spawn(move || while keys.send(Input::Terminal(event::read())).is_ok() {})?;
    super::live::worker().spawn(move || serve(start(), &requests, &snapshots))?;
    Ok((commands, inputs))
}

fn serve(mut runner: impl Playback, requests: &Receiver<ViewCommand>, snapshots: &SyncSender<Input>) {
    loop {
        let rest = runner.work();
        if runner.wants_showing() && snapshots.send(Input::Snapshot(Box::new(runner.snapshot()))).is_err() {
            return;
        }
        match requests.recv_timeout(rest) {
            Ok(first) => [first].into_iter().chain(requests.try_iter()).for_each(|command| runner.handle(command)),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
