//! The `kith` command. This library serves the binary and its tests, and any release may change it.
//!
//! Scenarios are played and measured by `kith_lab`. This crate reads the arguments, and shows the results as text
//! ([`output`], [`why`]), as a live view in the terminal ([`view`]) or as a page of HTML.

#![forbid(unsafe_code)]

mod args;
mod commands;
mod files;
pub mod follow;
pub mod game_file;
mod html;
pub mod output;
pub mod packs;
mod summary;
pub mod view;
pub mod why;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use kith_lab::json;

use args::{Arguments, Command};
use commands::Status;
use output::Console;

/// Runs the command with the process's arguments.
pub fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) => return wrong_usage(&error),
    };
    // Clap can't require an option of every command for just one of them.
    if matches!(arguments.command, Command::Strings(_)) && arguments.lang.is_none() {
        let message = "`kith strings` needs a language, such as `--lang de`";
        return wrong_usage(&Arguments::command().error(ErrorKind::MissingRequiredArgument, message));
    }
    let mut console = Console::new(arguments.json);
    let status = commands::dispatch(&arguments, &mut console).unwrap_or_else(|failure| {
        console.diagnostics(&failure.0);
        if console.is_json() {
            console.json(&json::verdict(false, &failure.0));
        }
        Status::Failed
    });
    if console.close() && status == Status::Fine { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Prints what clap has to say, which may also be the help or the version.
fn wrong_usage(error: &clap::Error) -> ExitCode {
    _ = error.print();
    if !error.use_stderr() {
        return ExitCode::SUCCESS;
    }
    if std::env::args_os().any(|argument| argument == "--json") {
        let text = error.to_string();
        let message = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        Console::new(true).json(&json::verdict(false, &kith_lab::Failure::new(message).0));
    }
    ExitCode::from(2)
}
