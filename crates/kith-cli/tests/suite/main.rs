//! Runs the `kith` binary as a user would.

mod browser;
mod commands;
mod compare;
mod demos;
mod determinism;
mod diagnostics;
mod expectations;
mod guides;
mod history;
mod html;
mod languages;
mod medieval;
mod new;
mod outputs;
mod packs;
mod realm;
mod released;
mod run;
mod saves;
mod stand_in;
mod steps;
mod support;
mod view;
mod watch;
mod why;
mod why_language;
