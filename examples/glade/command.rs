//! What the player can type, and what each command does.

use std::path::PathBuf;

use kith::{CharacterId, Section, Subject};

use crate::game::Game;
use crate::mods::Mods;
use crate::{Result, record, save, screen};

const HELP: &str = "\
n, s, e, w [STEPS]   walk; you work on = and rest on ~
wait [TICKS]         let time pass
map                  draw the glade
look NAME            see how someone is
hover NAME [WHAT]    see what makes up their feeling for you, or one of their numbers, such as morale
why NAME [WHAT]      the same for a modder, with the rules behind it
events               list what you can start
do EVENT [NAME...]   start one, with those named, or else with whoever is near
mods                 list the mods, their order, their conflicts and what is wrong with them
on MOD, off MOD      switch one; the last that you switch on wins a conflict
languages            list the translations of the rules
speak [TAG]          switch to one, or back to the rules' own words
record FILE          record the game as it goes, for `kith watch --follow FILE`
save FILE, load FILE, help, quit
";

pub enum Command {
    Walk { direction: (i32, i32), steps: u16 },
    Wait { ticks: u16 },
    Map,
    Look { who: String },
    Hover { who: String, what: Option<String> },
    Why { who: String, what: Option<String> },
    Events,
    Do { event: String, with: Vec<String> },
    Mods,
    Switch { name: String, is_on: bool },
    Languages,
    Speak { tag: String },
    Record(PathBuf),
    Save(PathBuf),
    Load(PathBuf),
    Help,
    Quit,
}

impl Command {
    pub fn parse(line: &str) -> Result<Self> {
        let (verb, rest) = line.trim().split_once(' ').map_or((line.trim(), ""), |(verb, rest)| (verb, rest.trim()));
        let words: Vec<String> = rest.split_whitespace().map(str::to_owned).collect();
        let count = || match rest {
            "" => Ok(1),
            _ => rest.parse().map_err(|_| format!("{rest:?} is no number from 0 to {}", u16::MAX)),
        };
        Ok(match (verb, words.as_slice()) {
            ("n", _) => Self::Walk { direction: (0, -1), steps: count()? },
            ("s", _) => Self::Walk { direction: (0, 1), steps: count()? },
            ("e", _) => Self::Walk { direction: (1, 0), steps: count()? },
            ("w", _) => Self::Walk { direction: (-1, 0), steps: count()? },
            ("wait", _) => Self::Wait { ticks: count()? },
            ("map" | "", []) => Self::Map,
            ("look", [who]) => Self::Look { who: who.clone() },
            ("hover", [who] | [who, _]) => Self::Hover { who: who.clone(), what: words.get(1).cloned() },
            ("why", [who] | [who, _]) => Self::Why { who: who.clone(), what: words.get(1).cloned() },
            ("events", []) => Self::Events,
            ("do", [event, with @ ..]) => Self::Do { event: event.clone(), with: with.to_vec() },
            ("mods", []) => Self::Mods,
            ("on" | "off", [_, ..]) => Self::Switch { name: rest.into(), is_on: verb == "on" },
            ("languages", []) => Self::Languages,
            ("speak", [] | [_]) => Self::Speak { tag: rest.into() },
            ("record", [_, ..]) => Self::Record(rest.into()),
            ("save", [_, ..]) => Self::Save(rest.into()),
            ("load", [_, ..]) => Self::Load(rest.into()),
            ("help", []) => Self::Help,
            ("quit", []) => Self::Quit,
            _ => return Err(format!("{:?} is no command; try `help`", line.trim()).into()),
        })
    }

    /// Carries it out, and returns the lines to show.
    pub fn run(self, game: &mut Game, mods: &mut Mods) -> Result<String> {
        match self {
            Self::Walk { direction, steps } => {
                for _ in 0..steps {
                    if !game.walk(direction)? {
                        return Ok(screen::map(game)? + "A tree is in the way.\n");
                    }
                }
                screen::map(game)
            }
            Self::Wait { ticks } => {
                (0..ticks).try_for_each(|_| game.tick())?;
                screen::map(game)
            }
            Self::Map => screen::map(game),
            Self::Look { who } => screen::sheet(game, game.find(&who)?),
            Self::Hover { who, what } => {
                let (subject, name) = topic(game, &who, what)?;
                screen::tooltip(&game.society.tooltip(subject, name)?)
            }
            Self::Why { who, what } => {
                let (subject, name) = topic(game, &who, what)?;
                screen::explanation(&game.society.why(subject, name)?)
            }
            Self::Events => screen::events(game),
            Self::Do { event, with } => start(game, &event, &with),
            Self::Mods => screen::mods(mods, game.society.rules()),
            Self::Switch { name, is_on } => {
                game.society.reload(mods.switch(&name, is_on)?);
                screen::mods(mods, game.society.rules())
            }
            Self::Languages => screen::languages(game.society.rules()),
            Self::Speak { tag } => {
                game.society.set_language(&tag);
                screen::languages(game.society.rules())
            }
            Self::Record(path) => {
                let answer = format!("Recording. See it with `kith watch --follow {}`.\n", path.display());
                record::start(game, path).map(|()| answer)
            }
            Self::Save(path) => save::write(game, &path).map(|()| "Saved.\n".to_owned()),
            Self::Load(path) => {
                let (loaded, report) = save::read(game.society.rules().clone(), &path)?;
                // A stream belongs to one society, so the loaded one starts the file again.
                let recording = std::mem::replace(game, loaded).recording;
                recording.map_or(Ok(()), |path| record::start(game, path))?;
                let fitted = if report.is_empty() { String::new() } else { format!("Under these rules: {report}\n") };
                Ok(screen::map(game)? + &fitted)
            }
            Self::Help => Ok(HELP.to_owned()),
            Self::Quit => Ok(String::new()),
        }
    }
}

/// One of an elf's numbers, or else how it feels about the player.
fn topic(game: &Game, who: &str, what: Option<String>) -> Result<(Subject, String)> {
    let elf = game.find(who)?;
    Ok(match what {
        Some(name) => (elf.into(), name),
        None => ((elf, game.player).into(), "strength".to_owned()),
    })
}

fn start(game: &mut Game, event: &str, with: &[String]) -> Result<String> {
    let cast: Vec<CharacterId> = match with {
        [] => game.company()?,
        _ => with.iter().map(|name| game.find(name)).collect::<Result<_>>()?,
    };
    // The outcome borrows the society, and a clone of the rules costs next to nothing.
    let rules = game.society.rules().clone();
    let Some(refusal) = game.society.fire(event, &cast)?.refusal() else {
        return Ok(String::new());
    };
    let requirement = rules.definition(Section::Events, event).and_then(|event| event.requirement(refusal));
    Ok(format!("Not now. It needs: {}\n", requirement.map_or(refusal, |it| it.label())))
}
