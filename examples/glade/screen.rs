//! Draws the game as text. Lists come from the rules, so that what a mod adds shows up.

use std::fmt::Write;

use kith::{CharacterId, Explanation, Scope, Section};

use crate::game::Game;
use crate::{Result, map};

pub fn map(game: &Game) -> Result<String> {
    let (now, day) = (game.society.now(), game.day_length());
    let mut text = format!("Day {}, tick {now}\n", now / day + 1);
    let mut marks = Vec::new();
    for id in game.society.characters() {
        let initial = game.society.name(id)?.chars().next().unwrap_or('?');
        marks.push((game.place(id)?, if id == game.player { '@' } else { initial }));
    }
    for (y, row) in (0..).zip(map::ROWS) {
        let mark = |x| marks.iter().find(|(place, _)| (place.x, place.y) == (x, y));
        text.extend((0..).zip(row.chars()).map(|(x, ground)| mark(x).map_or(ground, |&(_, mark)| mark)));
        text.push('\n');
    }
    Ok(text)
}

pub fn sheet(game: &Game, id: CharacterId) -> Result<String> {
    let (society, rules) = (&game.society, game.society.rules());
    let activity = society.activity(id)?.map_or("", |name| rules.label(Section::Activities, name));
    let mut text = format!("{}: {activity}\n", society.name(id)?);
    for stat in rules.definitions(Section::Stats).filter(|it| it.scope() == Some(Scope::Character) && !it.is_hidden()) {
        writeln!(text, "  {}: {:.1}", stat.label(), society.get(id, stat.name())?)?;
    }
    for mood in society.moods(id)? {
        writeln!(text, "  {} ({:+})", rules.label(Section::Moods, mood.name), mood.value)?;
    }
    for bond in society.bonds(id)? {
        let scores = bond.scores().map(|(name, value)| format!("{} {value:.0}", rules.label(Section::Scores, name)));
        let tiers = bond.tiers().map(|name| rules.label(Section::Tiers, name).to_owned());
        writeln!(text, "  To {}: {}", society.name(bond.other())?, tiers.chain(scores).collect::<Vec<_>>().join(", "))?;
    }
    Ok(text)
}

/// The top of an explanation. The lines below it are for modders.
pub fn tooltip(why: &Explanation) -> Result<String> {
    let mut text = String::new();
    for (depth, line) in why.lines().filter(|&(depth, _)| depth <= 2) {
        writeln!(text, "| {}{}", "  ".repeat(depth), line.headline())?;
    }
    Ok(text)
}

pub fn events(game: &Game) -> Result<String> {
    let mut text = String::new();
    for event in game.society.rules().definitions(Section::Events).filter(|it| !it.is_hidden()) {
        writeln!(text, "{:<15} {}", event.name(), event.doc().unwrap_or(event.label()))?;
    }
    Ok(text)
}
