//! One module for each command.

mod check;
mod compare;
mod completions;
mod dump;
mod experiment;
mod follow;
mod knobs;
mod lsp;
mod new;
mod profile;
mod replay;
mod run;
mod strings;
mod sweep;
mod test;
mod tune;
mod watch;
mod why;

use std::path::Path;

use kith::tooling::{listing, with_overrides};
use kith::{Loader, Pack, Ruleset};
use kith_lab::scenario::ReadError;
use kith_lab::{Failure, Play, Rules, Scenario, Start};

use crate::args::{Arguments, Command, PlayArgs};
use crate::output::Console;
use crate::packs;

/// The exit status of a command that has printed its own result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Fine,
    Failed,
}

impl Status {
    fn of(is_fine: bool) -> Self {
        if is_fine { Self::Fine } else { Self::Failed }
    }
}

/// A command that returns a failure has printed no result, and leaves the failure to be printed.
pub fn dispatch(arguments: &Arguments, console: &mut Console) -> Result<Status, Failure> {
    match &arguments.command {
        Command::Run(options) => run::run(options, load(arguments, console)?, console),
        Command::Replay(options) => replay::replay(options, arguments, console),
        Command::Check(options) => Ok(check::check(options, &load(arguments, console)?, console)),
        Command::Test(options) => test::test(options, arguments, console),
        Command::Watch(options) => match &options.follow {
            Some(path) => follow::follow(path, options, arguments, console),
            None => watch::watch(options, announce(arguments.loader(), console), console),
        },
        Command::Dump(options) => dump::dump(options, &load(arguments, console)?, console),
        Command::Why(options) => why::why(options, arguments, console),
        Command::Compare(options) => compare::compare(options, load(arguments, console)?, console),
        Command::Profile(options) => profile::profile(options, arguments, console),
        Command::Sweep(options) => sweep::sweep(options, arguments, console),
        Command::Knobs(options) => knobs::knobs(options, arguments, console),
        Command::Tune(options) => tune::tune(options, arguments, console),
        Command::New(options) => new::new(options, &load(arguments, console)?, console),
        Command::Strings(options) => strings::strings(options, arguments, console),
        Command::Lsp { .. } => Ok(lsp::lsp(arguments)),
        Command::Completions { shell } => Ok(completions::completions(*shell, console)),
    }
}

/// Prints which rules are used, and hands the loader back.
fn announce(loader: Loader, console: &mut Console) -> Loader {
    console.note(format!("Using {}.", packs::describe(&loader)));
    let is_lost_name = |path: &Path| !path.exists() && path.parent() == Some(Path::new(""));
    if loader.pack().path().is_some_and(is_lost_name) {
        console.note(format!("`--rules` takes a folder or a built-in pack: {}.", listing(Pack::builtin_names(), "or")));
    }
    loader
}

/// Loads the rules and prints their warnings. Notes are left to `check`.
fn load(arguments: &Arguments, console: &mut Console) -> Result<Rules, Failure> {
    let rules = Rules::load(announce(arguments.loader(), console))?;
    let is_wanted = |severity| severity != kith::Severity::Note || matches!(arguments.command, Command::Check(_));
    let warnings = rules.ruleset().warnings().iter().filter(|warning| is_wanted(warning.severity()));
    console.diagnostics(&warnings.cloned().collect::<Vec<_>>());
    note_if_untranslated(rules.ruleset(), console);
    Ok(rules)
}

fn note_if_untranslated(rules: &Ruleset, console: &mut Console) {
    let Some(tag) = rules.language() else { return };
    let serves = |(own, _): (&str, &str)| tag.strip_prefix(own).is_some_and(|it| it.is_empty() || it.starts_with('-'));
    if !rules.languages().any(serves) {
        console.note(format!("Nothing is translated into `{tag}`, so the rules' own words are used."));
    }
}

impl Arguments {
    fn loader(&self) -> Loader {
        self.loader_for(packs::choose(self.rules.as_deref()))
    }

    /// A loader for this pack, with the mods, overrides and language of the arguments.
    fn loader_for(&self, pack: Pack) -> Loader {
        let loader = Loader::new(pack).with_mods(self.mods.iter().map(Pack::folder)).in_language(self.language());
        with_overrides(loader, self.overrides.clone())
    }

    /// Whether a mod or an override is laid over the pack.
    fn changes_the_pack(&self) -> bool {
        !self.mods.is_empty() || !self.overrides.is_empty()
    }

    fn language(&self) -> &str {
        self.lang.as_deref().unwrap_or_default()
    }
}

impl PlayArgs {
    /// Starts a play of the scenario, with the seed and length that these options give.
    fn open(&self, read: Result<Scenario, ReadError>, rules: Rules) -> Result<Play, Failure> {
        Ok(Play::open(read, rules, self.seed.map(Start::Seed))?.lasting(self.ticks))
    }
}
