//! The command line. The doc comments here are the text of `--help`.

mod experiment;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{Args, Parser, Subcommand, ValueHint};
use kith::Pack;
use kith::tooling::{Override, language_tag};
use kith_lab::scenario::limits::MAX_TICKS;

pub use experiment::{ExperimentArgs, KnobsArgs, SweepArgs, TuneArgs};

const MAX_SEEDS: u64 = 10_000;

const EXAMPLES: &str = "\
Examples:
  kith run                     Tell the story of the pack's demo
  kith new my_mod              Start a mod
  kith watch --mod my_mod      Watch the colony live while you edit
  kith test my_mod             Play the mod's scenarios
  kith compare --with my_mod   Measure what the mod changes

Exit status: 0 fine, warnings included; 1 the rules, the scenario or the save are at fault, or an expectation failed; \
2 wrong usage.";

/// Plays, checks and explains the social rules of a game
#[derive(Debug, Parser)]
#[command(name = "kith", version, after_help = EXAMPLES, max_term_width = 100)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,

    #[arg(long, global = true, value_name = "PACK", value_hint = ValueHint::DirPath, help = rules_help())]
    #[arg(help_heading = "Rules")]
    pub rules: Option<PathBuf>,

    /// Lay this mod over the pack; repeat it for more, which load in order
    #[arg(long = "mod", global = true, value_name = "DIR", value_hint = ValueHint::DirPath, help_heading = "Rules")]
    pub mods: Vec<PathBuf>,

    /// Set one value over the pack and all mods: PATH as in `kith dump`, VALUE as RON; repeat it for more
    #[arg(long = "set", global = true, value_name = "PATH=VALUE", help_heading = "Rules")]
    pub overrides: Vec<Override>,

    /// Give labels, docs and stories in this language, such as `de` or `pt-BR`
    #[arg(long, global = true, value_name = "TAG", value_parser = language, help_heading = "Rules")]
    pub lang: Option<String>,

    /// Print results, and failures too, as JSON
    #[arg(long, global = true, display_order = 100)]
    pub json: bool,
}

fn language(text: &str) -> Result<String, &'static str> {
    language_tag(text).ok_or("expected a language tag, such as `de` or `pt-BR`")
}

fn seed_count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=MAX_SEEDS)
}

fn rules_help() -> String {
    let names = Pack::builtin_names().collect::<Vec<_>>().join(", ");
    let default = Pack::default().name().to_owned();
    format!("A folder of rule files, or a built-in pack: {names} [default: ./rules if it holds any, else {default}]")
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play a scenario and tell its story
    #[command(after_help = "\
Examples:
  kith run                          The pack's demo
  kith run --seed 3 --ticks 500     Its start, with other luck
  kith run town.ron --json          The last state and every event, for a script
  kith run --save town.kith         Keep the last state, for --load to go on from")]
    Run(RunArgs),

    /// Play a recording of a game, and say whether it ends as it did
    #[command(after_help = "\
Without --rules it uses the rules that the recording holds. A recording can also stand for the scenario in the other \
commands.

Examples:
  kith run --record game.kith              Make one; a game calls start_recording
  kith replay game.kith                    Play it as it was
  kith replay game.kith --mod my_mod       How it would have gone with a mod
  kith replay game.kith --rules rules      Or under other rules")]
    Replay(ReplayArgs),

    /// Load the rules and report every error and warning
    #[command(after_help = "\
Examples:
  kith check --mod my_mod
  kith check --mod first --mod second --json
  kith check --mod my_mod --strict   Fail on a warning too")]
    Check(CheckArgs),

    /// Play scenarios and report failed expectations
    #[command(after_help = "\
Examples:
  kith test                         The pack's scenarios
  kith test --mod my_mod            The pack's and the mod's, all with the mod
  kith test my_mod                  Only the mod's, with the mod
  kith test first.ron more/         One file, and those in a folder
  kith test my_mod --seeds 50       Each on 50 seeds, to find what passes by luck")]
    Test(TestArgs),

    /// Keep running, and reload the rules when they are saved
    #[command(after_help = "\
Examples:
  kith watch --mod my_mod           The live view; ? lists its keys
  kith watch --plain                Play again after each save, and print how it ends
  kith watch town.ron --json        One line of JSON for each load
  kith watch --follow game.kith     The live view of a game that calls stream_recording")]
    Watch(WatchArgs),

    /// Print the merged rules, and where each value was set
    #[command(after_help = "\
Examples:
  kith dump --mod my_mod            Everything, as one file that loads again
  kith dump tiers                   One section
  kith dump NAME                    Whatever has that name")]
    Dump(DumpArgs),

    /// Explain a number or flag, or why a rule or event doesn't apply
    #[command(
        override_usage = "kith why [OPTIONS] [SCENARIO] <WHO> <WHAT>",
        after_help = "\
Examples:
  kith why town.ron Ada STAT              Its terms and factors, and where each number was set
  kith why town.ron \"Ada -> Bo\" SCORE     Which rules and events moved it
  kith why town.ron Ada,Bo EVENT          The condition that fails
  kith why Ada MOOD --ticks 500           In the pack's demo, at tick 500"
    )]
    Why(WhyArgs),

    /// Play a scenario with and without one more mod, and tell what differs
    #[command(after_help = "\
Examples:
  kith compare --with my_mod                      The pack's demo, on 20 seeds
  kith compare town.ron --with my_mod --seeds 100
  kith compare --with my_mod --html report.html   With charts and the relationship graph")]
    Compare(CompareArgs),

    /// Play a scenario across a range of one number, and show how its measures change
    #[command(after_help = "\
Examples:
  kith sweep --vary tiers.NAME.at_least=30..70               The demo's measures, on 20 seeds
  kith sweep town.ron --vary values.NAME=0..0.5 --steps 6 --html sweep.html
  kith sweep game.kith --vary values.NAME=1..9 --measure 'left=Count(\"removed\")'")]
    Sweep(SweepArgs),

    /// Rank every number in the rules by its effect on a measure
    #[command(after_help = "\
Examples:
  kith knobs --measure NAME                       One of the demo's measures
  kith knobs town.ron --measure events.removed    A built-in measure, in another scenario
  kith knobs --measure NAME --step 50 --all       Longer moves, and the whole list")]
    Knobs(KnobsArgs),

    /// Find values that bring measures to their targets, and write them as a mod
    #[command(after_help = "\
Examples:
  kith tune --vary PATH=10..100 --target NAME=700 --out my_mod
  kith tune --vary PATH=0..1 --vary OTHER=1..9 --target NAME=..2 --target SECOND=40..60

Exit status 1 if no values meet the targets.")]
    Tune(TuneArgs),

    /// Play a scenario, and show which rules, events and mods the work goes to
    #[command(after_help = "\
Examples:
  kith profile --mod my_mod         The pack's demo, with and without the mod
  kith profile town.ron --all       List everything that ran
  kith profile game.kith            A recording of a game")]
    Profile(ProfileArgs),

    /// Start a mod, or copy a whole pack for editing
    #[command(after_help = "\
Examples:
  kith new my_mod                   A commented mod, with a scenario that passes
  kith new rules --copy             The whole pack, where kith looks first")]
    New(NewArgs),

    /// Write a translator's file for a pack or mod, or add what it lacks
    #[command(after_help = "\
Examples:
  kith strings my_mod --lang fr     Writes my_mod/lang/fr.ftl, and keeps what is there
  kith strings rules --lang pt-BR   For a whole pack")]
    Strings(StringsArgs),

    /// Serve an editor as a language server, on standard input and output
    #[command(after_help = "\
An editor starts this command. It finds each file's pack and mods by itself in the usual layouts.

Examples:
  kith lsp
  kith lsp --rules data/social      For a pack that it doesn't find")]
    Lsp {
        /// Does nothing; some editors pass it
        #[arg(long)]
        stdio: bool,
    },

    /// Print a script that makes a shell complete kith's arguments
    #[command(after_help = "\
Examples:
  source <(kith completions bash)
  kith completions powershell | Out-String | Invoke-Expression")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

/// What to play, for the commands that play one scenario.
#[derive(Debug, Args)]
pub struct PlayArgs {
    /// The scenario file [default: the pack's scenarios/demo.ron]
    #[arg(value_hint = ValueHint::FilePath)]
    pub scenario: Option<PathBuf>,

    /// Use this seed in place of the scenario's
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// Play just this many ticks: stop early, or let the stand-in game go on after the last step
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<u64>::new().range(..=MAX_TICKS))]
    pub ticks: Option<u64>,
}

#[derive(Debug, Args)]
pub struct RunArgs {
    #[command(flatten)]
    pub play: PlayArgs,

    /// Also write a page with charts and the relationship graph
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub html: Option<PathBuf>,

    /// Go on from this save, which keeps its own seed
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub load: Option<PathBuf>,

    /// Save the last state to this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub save: Option<PathBuf>,

    /// Record the play to this file, for `kith replay`
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub record: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct ReplayArgs {
    /// The recording
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: PathBuf,

    /// Save the last state to this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub save: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct CheckArgs {
    /// Give exit status 1 for a warning too
    #[arg(long)]
    pub strict: bool,
}

#[derive(Debug, Args)]
pub struct TestArgs {
    /// Scenario files, folders of them, mods or packs [default: the pack's and the mods' scenarios]
    #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,

    /// Play each scenario on this many seeds, counting up from its own or from `--seed`
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = seed_count())]
    pub seeds: usize,

    /// Use this seed in place of each scenario's
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// Give exit status 1 for a warning too, at load or in play
    #[arg(long)]
    pub strict: bool,
}

#[derive(Debug, Args)]
pub struct WatchArgs {
    #[command(flatten)]
    pub play: PlayArgs,

    /// Show the game that is recording to this file, under its own rules
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["scenario", "seed", "ticks"])]
    pub follow: Option<PathBuf>,

    /// Print plain lines in place of the live view, as when output isn't a terminal
    #[arg(long)]
    pub plain: bool,
}

#[derive(Debug, Args)]
pub struct DumpArgs {
    /// A section, a definition's name, or a path such as `section.name.field` [default: everything]
    pub name: Option<String>,
}

#[derive(Debug, Args)]
pub struct WhyArgs {
    /// After the scenario file [default: the pack's scenarios/demo.ron]: a character, a bond "A -> B", a list A,B,C or
    /// `world`; then any name from the rules
    #[arg(required = true, num_args = 2..=3, value_names = ["WHO", "WHAT"], value_hint = ValueHint::FilePath)]
    #[arg(action = clap::ArgAction::Set)]
    pub words: Vec<OsString>,

    /// Ask about the rule or event of this name, where something else has it too
    #[arg(long)]
    pub not: bool,

    /// Ask about an event with this parameter, a number or an option. May be repeated
    #[arg(long = "param", value_name = "NAME=VALUE", value_parser = parameter)]
    pub parameters: Vec<(String, String)>,

    /// Explain this save as it is, or with a scenario or --ticks, after going on from it
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub load: Option<PathBuf>,

    /// Show every line
    #[arg(long)]
    pub all: bool,

    /// Use this seed in place of the scenario's
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// Stop after this many ticks, and explain things as they are then
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<u64>::new().range(..=MAX_TICKS))]
    pub ticks: Option<u64>,
}

fn parameter(text: &str) -> Result<(String, String), &'static str> {
    let parts = text.split_once('=').map(|(name, value)| (name.trim(), value.trim().trim_matches('"')));
    let (name, value) = parts.filter(|it| !it.0.is_empty() && !it.1.is_empty()).ok_or("write it as in `gift=amber`")?;
    Ok((name.to_owned(), value.to_owned()))
}

impl WhyArgs {
    /// Splits the positional arguments into the scenario, whom the question is about, and the name to explain.
    pub fn question(&self) -> (Option<&OsString>, String, String) {
        let mut words = self.words.iter().rev();
        let [what, who] = [(); 2].map(|()| words.next().map(|it| it.to_string_lossy().into()).unwrap_or_default());
        (words.next(), who, what)
    }
}

#[derive(Debug, Args)]
pub struct CompareArgs {
    #[command(flatten)]
    pub play: PlayArgs,

    /// The mod to try, on top of the pack and any `--mod`; repeat it to try several as one
    #[arg(long, required = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub with: Vec<PathBuf>,

    /// Play this many seeds, counting up from the scenario's or from `--seed`
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = seed_count())]
    pub seeds: usize,

    /// List the measures that don't clearly differ, too
    #[arg(long)]
    pub all: bool,

    /// Also write a page with charts and the relationship graph
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub html: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct ProfileArgs {
    #[command(flatten)]
    pub play: PlayArgs,

    /// List everything that ran, and not only the costliest
    #[arg(long)]
    pub all: bool,

    /// Play once, and not again without each mod
    #[arg(long)]
    pub quick: bool,
}

#[derive(Debug, Args)]
pub struct NewArgs {
    /// The folder to write; it must be new or empty
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub folder: PathBuf,

    /// Write out the whole pack, in place of a small mod
    #[arg(long)]
    pub copy: bool,
}

#[derive(Debug, Args)]
pub struct StringsArgs {
    /// The pack or mod; `--lang` names the language
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub folder: PathBuf,
}
