//! Runs the `kith` binary as a user would.

mod commands;
mod demos;
mod diagnostics;
mod expectations;
mod guides;
mod medieval;
mod new;
mod packs;
mod run;
mod saves;
mod stand_in;
mod steps;
mod support;
mod watch;
