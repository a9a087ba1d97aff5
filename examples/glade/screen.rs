//! Draws the game as text. Lists come from the rules, so that what a mod adds shows up.

use std::fmt::Write;

use kith::{CharacterId, Explanation, Meta, Ruleset, Scope, Section, Tooltip};

use crate::game::Game;
use crate::mods::{self, Mods};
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

/// What makes up a number, in the player's language.
pub fn tooltip(tooltip: &Tooltip) -> Result<String> {
    let mut text = format!("| {}\n", tooltip.heading);
    for line in tooltip.doc.iter().chain(tooltip.lines.iter().map(|line| &line.text)) {
        writeln!(text, "|   {line}")?;
    }
    Ok(text)
}

/// The top of an explanation, in the rules' own names. It is for modders.
pub fn explanation(why: &Explanation) -> Result<String> {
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

pub fn languages(rules: &Ruleset) -> Result<String> {
    let mut text = String::new();
    for (tag, name) in rules.languages() {
        writeln!(text, "{} {tag:<6} {name}", if rules.language() == Some(tag) { '*' } else { ' ' })?;
    }
    Ok(text)
}

/// Each mod with its switch and whatever is wrong with it, and then how those that loaded go together.
pub fn mods(mods: &Mods, rules: &Ruleset) -> Result<String> {
    let mut text = String::new();
    for pack in mods.all()? {
        let skipped = mods.skipped.iter().find(|it| it.pack == pack);
        let switch = match skipped {
            Some(_) => "[!]",
            None if mods.chosen.contains(&pack) => "[x]",
            None => "[ ]",
        };
        write!(text, "{switch} {}", mods::name(&pack))?;
        // A mod whose `pack.ron` is broken says so when it is switched on.
        if let Ok(about) = pack.manifest() {
            let author = about.meta.get("author").and_then(Meta::text).map(|name| format!("by {name}"));
            for part in [about.version, about.label, author].iter().flatten() {
                write!(text, ", {part}")?;
            }
        }
        text.push('\n');
        for error in skipped.iter().flat_map(|it| it.errors.iter()) {
            writeln!(text, "      Left out: {}", error.message())?;
        }
    }

    let order: Vec<&str> = rules.mods().iter().map(|it| it.name.as_str()).collect();
    writeln!(text, "Load order: {}", if order.is_empty() { "no mods".to_owned() } else { order.join(", ") })?;
    for conflict in rules.conflicts() {
        writeln!(text, "Conflict: {} overrides {} on {}", conflict.winner, conflict.losers.join(", "), conflict.path)?;
    }
    Ok(text)
}
