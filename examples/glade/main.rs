//! A small game on Kith: walk about a glade of elves, make friends, and see why they feel as they do.
//!
//! Run it from the repository's root with `cargo run --example glade`, and type `help`. Edit `rules/` while it runs.
//! Two arguments name other folders: one of rules, and one of mods. Type `record game.kith`, and
//! `kith watch --follow game.kith` shows the game in a second terminal.

mod command;
mod game;
mod map;
mod mods;
mod record;
mod save;
mod screen;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::io::{self, BufRead, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use kith::Pack;

use command::Command;
use game::Game;
use mods::Mods;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let folder = |nth, default: &str| std::env::args_os().nth(nth).map_or(default.into(), PathBuf::from);
    match play(Pack::folder(folder(1, "rules")), folder(2, "examples/mods"), io::stdin().lock(), &mut io::stdout()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

/// Plays a turn for each line, until `quit` or the end of the input.
fn play(pack: Pack, mod_folder: PathBuf, input: impl BufRead, out: &mut impl Write) -> Result<()> {
    let (mut mods, rules) = Mods::new(pack, mod_folder)?;
    let mut game = Game::new(rules)?;
    show(out, &(screen::map(&game)? + "Type `help` for the commands."))?;

    for line in input.split(b'\n') {
        let line = line?;
        // A turn may be long in coming, so good rules and a later mistake can both be waiting.
        while let Some(update) = mods.watcher.poll() {
            match update.map(|rules| game.society.reload(rules)) {
                Ok(report) if report.is_empty() => {}
                Ok(report) => show(out, &format!("The rules have changed: {report}"))?,
                Err(diagnostics) => show(out, &format!("{diagnostics}\nThe last good rules run on."))?,
            }
        }

        let answer = match Command::parse(&String::from_utf8_lossy(&line)) {
            Ok(Command::Quit) => break,
            Ok(command) => command.run(&mut game, &mut mods),
            Err(error) => Err(error),
        };
        // A slip of the player's spoils a turn, not the game.
        show(out, &answer.unwrap_or_else(|error| format!("Sorry: {error}")))?;
        show(out, &game.news().join("\n"))?;
    }
    game.society.stop_recording();
    Ok(())
}

/// Labels and stories are a modder's text, so none of it may steer the terminal.
fn show(out: &mut impl Write, text: &str) -> io::Result<()> {
    text.lines().try_for_each(|line| writeln!(out, "{}", line.replace(char::is_control, " ")))
}
