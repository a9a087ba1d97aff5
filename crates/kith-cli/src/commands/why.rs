//! `kith why`

use std::path::Path;

use anstyle::Style;
use kith::tooling::near_miss;
use kith::{Argument, CharacterId, Error, Explanation, History, Section, Subject};
use kith_lab::format::counted;
use kith_lab::scenario::split_bond;
use kith_lab::{Failure, Play, Progress, Roster, ScenarioFile, Start};
use serde_json::json;

use super::{Status, replay, run};
use crate::args::{Arguments, WhyArgs};
use crate::output::{BAD, Console, HEADING, PLAIN};
use crate::why::mistakes::{first_few, template, unknown};
use crate::why::{Outline, Tone, lay_out};

/// How many lines are shown without `--all`.
const BRIEF_LINES: usize = 40;
const WORLD: &str = "world";
/// What is played from a save when no scenario is named.
const EMPTY_SCENARIO: &[u8] = b"(steps: [])";

pub(super) fn why(options: &WhyArgs, arguments: &Arguments, console: &mut Console) -> Result<Status, Failure> {
    let (scenario, who, what) = options.question();
    let what = ["self.", "bond.", "world."].iter().find_map(|owner| what.strip_prefix(owner)).unwrap_or(&what);
    let scenario = scenario.map(Path::new);
    let start = match &options.load {
        Some(save) => open_save(save, scenario, options.seed, arguments, console)?,
        None => open(scenario, options.seed, arguments, console)?,
    };
    let start = start.lasting(options.ticks);
    let mut play = start.clone();

    let departure = play_for(&mut play, &who, u64::MAX)?;
    console.diagnostics(&play.drain_warnings());
    let cast = cast(&who, play.roster())?;
    let mut moment = format!("at tick {}", play.society().now());
    if let Some((steps, id)) = departure {
        let removed = format!("before {} was removed at tick {}", play.roster().name(id), play.society().now());
        play = start;
        play_for(&mut play, &who, steps)?;
        moment = format!("at tick {}, just {removed}", play.society().now());
    }
    let society = play.society();
    let roster = play.roster();
    let (explanation, is_rule_too) = explain(&play, &cast, what, options)?;

    console.diagnostics(play.failures());
    let names: Vec<&str> = cast.iter().map(|&id| roster.name(id)).collect();
    if console.is_json() {
        let removed = departure.map(|(_, id)| roster.name(id));
        let explanation = kith_lab::json::explanation(&explanation, &|id| roster.name(id).into());
        console
            .json(&json!({"tick": society.now(), "characters": names, "removed": removed, "explanation": explanation}));
    } else {
        let whose = match names[..] {
            [] => "The world".to_owned(),
            [owner, other] => format!("{owner} -> {other}"),
            _ => names.join(", "),
        };
        console.line(format!("{whose}, {moment}"));
        print(&explanation, options.all, console);
        if is_rule_too {
            console.line(format!("`{what}` is also a rule or event: --not asks whether that applies."));
        }
    }
    Ok(Status::of(play.failures().is_empty()))
}

/// Starts the play to ask about. A recording brings its own rules, as it does for `kith replay`.
pub(super) fn open(
    path: Option<&Path>,
    seed: Option<u64>,
    arguments: &Arguments,
    console: &mut Console,
) -> Result<Play, Failure> {
    if let Some(path) = path {
        return replay::open(ScenarioFile::OnDisk(path.to_owned()).read(), seed, arguments, console);
    }
    let rules = super::load(arguments, console)?;
    Play::open(ScenarioFile::or_demo(None, rules.loader().pack())?.read(), rules, seed.map(Start::Seed))
}

/// Starts a play from a save. Without a scenario it has no steps, so the save is explained as it is.
fn open_save(
    save: &Path,
    scenario: Option<&Path>,
    seed: Option<u64>,
    arguments: &Arguments,
    console: &mut Console,
) -> Result<Play, Failure> {
    let rules = super::load(arguments, console)?;
    let start = run::resume(save, seed, &rules, console)?;
    console.note("A save holds no history, so what moved a number is known only from that tick on.");
    let scenario = match scenario {
        Some(path) => ScenarioFile::OnDisk(path.to_owned()).read(),
        None => ScenarioFile::OnDisk(save.to_owned()).parse(EMPTY_SCENARIO),
    };
    Play::open(scenario, rules, Some(start))
}

/// Plays at most `steps` ticks and steps, with history for those asked about. If one of them is removed it stops, and
/// returns how many steps came before that, and who it was.
fn play_for(play: &mut Play, who: &str, steps: u64) -> Result<Option<(u64, CharacterId)>, Failure> {
    // History starts on for everyone: ids are unknown before the spawn, and rules may act during it.
    play.keep_history(History::Everyone);
    let mut chosen: Option<Vec<CharacterId>> = None;
    for step in 0..steps {
        let progress = play.advance().map_err(|Failure(last)| Failure([play.failures(), &last].concat()))?;
        if let Some(&id) = chosen.iter().flatten().find(|&&id| !play.society().contains(id)) {
            return Ok(Some((step, id)));
        }
        if progress == Progress::Done {
            break;
        }
        if chosen.is_none() && (progress == Progress::Step || step == 0) {
            chosen = cast(who, play.roster()).ok();
            chosen.iter().for_each(|chosen| play.keep_history(History::Of(chosen.clone())));
        }
    }
    Ok(None)
}

/// The characters that `who` names. A whole name wins over a split at an arrow or a comma in it.
fn cast(who: &str, roster: &Roster) -> Result<Vec<CharacterId>, Failure> {
    let is_name = |name: &str| roster.id(name).is_some();
    let names: Vec<&str> = match split_bond(who, is_name) {
        Some(sides) => sides.map(|side| &who[side]).into(),
        None if is_name(who) => vec![who],
        None if who == WORLD => Vec::new(),
        None => who.split(',').map(str::trim).collect(),
    };
    let find = |name: &str| {
        roster.id(name).ok_or_else(|| {
            Failure::explained(format!("unknown character `{name}`"), |error| {
                match near_miss(name, roster.names().chain([WORLD])) {
                    Some(meant) => error.help(format!("did you mean `{meant}`?")),
                    None => error.help(format!("the society has {}", first_few(&roster.names().collect::<Vec<_>>()))),
                }
            })
        })
    };
    let cast = names.iter().map(|name| find(name)).collect::<Result<Vec<_>, _>>()?;
    match (1..cast.len()).find(|&at| cast[..at].contains(&cast[at])) {
        Some(at) => Err(Failure::new(format!("`{}` is named twice", names[at]))),
        None => Ok(cast),
    }
}

/// Explains `what`. The flag says that a rule or event has the same name as the member that was explained.
fn explain(play: &Play, cast: &[CharacterId], what: &str, options: &WhyArgs) -> Result<(Explanation, bool), Failure> {
    let not = options.not || !options.parameters.is_empty();
    let argument = |value| number(value).map_or(Argument::from(value), Argument::from);
    let parameters: Vec<_> =
        options.parameters.iter().map(|(name, value)| (name.as_str(), argument(value.as_str()))).collect();
    let society = play.society();
    let roster = play.roster();
    let rules = society.rules();
    let is_rule = [Section::Rules, Section::Events].iter().any(|&section| rules.definition(section, what).is_some());
    let subject = match *cast {
        [] => Some(Subject::World),
        [one] => Some(one.into()),
        [owner, other] => Some((owner, other).into()),
        _ => None,
    };
    let mut subjects = subject.into_iter().chain([Subject::World]).filter(|_| !not);
    let member =
        subjects.find_map(|it| Some(society.why(it, what)).filter(|it| !matches!(it, Err(Error::UnknownName { .. }))));
    let is_rule_too = member.is_some() && society.why_not(what, cast).is_ok();
    let answer = match member {
        Some(answer) => answer,
        None if !is_rule && rules.dump(Some(&format!("templates.{what}"))).is_ok() => {
            return Err(template(society, what));
        }
        None if is_rule || not => society.why_not_with(what, cast, &parameters),
        None => return Err(unknown(society, roster, what)),
    };
    let was_given_a_word = |name: &str| {
        let is_word = |(given, value): &(String, String)| given == name && number(value).is_none();
        options.parameters.iter().any(is_word) && name != what
    };
    answer.map(|explanation| (explanation, is_rule_too)).map_err(|error| match error {
        Error::UnknownCharacter(id) => Failure::new(format!("`{}` was removed as soon as it spawned", roster.name(id))),
        Error::WrongKind { id, needed_by, expected, found, .. } => {
            Failure::new(format!("{needed_by} needs {expected}, but `{}` is {found}", roster.name(id)))
        }
        Error::WrongParticipants { .. } => Failure::explained(error.to_string(), |error| {
            error.help("name them with commas between, or write `world` for none")
        }),
        Error::WrongUse { ref name, .. } if was_given_a_word(name) => {
            Failure::explained(format!("`{name}` takes a number"), |error| error.help("write one such as 2 or -0.5"))
        }
        Error::WrongParameters { parameter, .. } => Failure::new(format!("the parameter `{parameter}` is given twice")),
        _ => Failure::new(error.to_string()),
    })
}

/// Rust also reads `inf` and `nan` as numbers, but here they can only be the names of options.
fn number(value: &str) -> Option<f64> {
    value.parse::<f64>().ok().filter(|number| number.is_finite())
}

fn print(explanation: &Explanation, all: bool, console: &mut Console) {
    let outline = if all { Outline::full(explanation) } else { Outline::brief(explanation, BRIEF_LINES) };
    let style = |tone| match tone {
        Tone::Faint => Style::new().dimmed(),
        Tone::Headline => HEADING,
        Tone::Failing => BAD,
        Tone::Detail => PLAIN,
    };
    for line in lay_out(&outline, console.width()) {
        console.styled(&line.iter().map(|(tone, text)| (style(*tone), text.as_str())).collect::<Vec<_>>());
    }
    if outline.left_out() > 0 {
        console.line(format!("--all shows {} behind those marked …", counted(outline.left_out() as u64, "more line")));
    }
}
