//! Running the colony, and looking at it.

use kith_cli::view::{Response, Screen};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::style::{Color, Modifier};

use super::{RULES, SCENARIO, View};

#[test]
fn the_colony_fits_80_by_24() {
    let mut view = View::open();
    view.types("dd").sees("tick 20 of 40").sees("Scenarios: pass");
    insta::assert_snapshot!(view.snapshot());
}

#[test]
fn the_reasons_for_a_bond_name_the_rule_that_moved_it() {
    let mut view = View::open();
    view.types("dd").sees("tick 20").sees("Scenarios: pass").resize(72, 24).press(KeyCode::Enter);
    view.sees("Why: Ann -> Bob").sees("liking = 20").sees("rule company: +20").sees("all.ron:14");
    view.press(KeyCode::Enter).sees("Why: Bob -> Ann");
}

#[test]
fn a_large_terminal_shows_the_reasons_beside_the_colony() {
    // The box is narrow enough for files to be named without the sandbox's path.
    let mut view = View::open();
    view.types("dd").sees("tick 20").sees("Scenarios: pass").resize(110, 36);
    insta::assert_snapshot!(view.snapshot());
}

#[test]
fn a_stat_is_explained_and_stays_picked_from_one_character_to_the_next() {
    let mut view = View::open();
    view.types(".2").press(KeyCode::Home).sees("Why: Ann").sees("cheer = 42").sees("+ base = 40").sees("+ moods = 2");
    view.press(KeyCode::Right).sees("Why: Bob").sees("cheer = 40");
}

#[test]
fn time_is_stepped_run_and_restarted() {
    let mut view = View::open();
    view.sees("paused (5/s)").types("..").sees("tick 2 of").types("d").sees("day 2 · tick 12 of");
    view.types("-").sees("(2/s)").types("++++++++++++").sees("paused (full speed)");
    view.types(" ").sees("tick 40 of 40 · ended").types(".").sees("tick 41 · paused");
    view.types("r").sees("tick 0 of 40").lacks("takes to");
}

#[test]
fn the_story_scrolls_back_and_then_follows_its_end_again() {
    let scenario = SCENARIO.replace("Run(40)", r#"Repeat(40, [Run(10), Fire("bell", [])])"#);
    let mut view = View::on(RULES, &scenario).once("tick 0");
    view.types("3++++++++ ").sees("ended").sees("Day 40 The bell rings.").lacks("takes to");
    view.press(KeyCode::Home).sees("Day 1 Ann takes to Bob.").lacks("Day 40");
    view.press(KeyCode::End).sees("Day 40 The bell rings.").lacks("End: the latest");
}

#[test]
fn a_pack_without_places_tiers_or_stats_is_shown_too() {
    let scenario =
        r#"(characters: [(name: "Ann"), (name: "Bob")], steps: [SetScore("Ann", "Bob", "debt", 3), Run(5)])"#;
    let mut view = View::on(r#"(scores: {"debt": (min: 0, max: 9)})"#, scenario).once("tick 0");
    view.types(".")
        .sees("Mean scores over time")
        .sees("debt 3")
        .sees("Top bonds")
        .sees(">Ann Bob 3")
        .lacks("Map")
        .types("2")
        .sees("debt = 3");
}

#[test]
fn the_map_follows_the_selection_through_zones_of_any_size() {
    let scenario = r#"(characters: [
        (name: "Ann", at: (-2147483648, -2147483648)), (name: "Bob", at: (2147483647, 2147483647)),
        (name: "Cy", at: (0, 0)),
    ], steps: [Move("Cy", (at: (5, 5), zone: 7)), Run(5)])"#;
    let mut view = View::on(RULES, scenario).once("tick 0");
    view.types(".").sees("Zone 0, 4294967296×42949").sees("│@").sees("B││");
    view.types("z").sees("Zone 7").sees(">Cy").types("z").sees(">Ann");
}

#[test]
fn the_selection_moves_on_when_its_character_goes_and_copes_with_nobody() {
    let steps = r#"Run(1), Remove("Ann"), Run(1), Remove("Bob"), Remove("Cy"), Run(9)"#;
    let mut view = View::on(RULES, &SCENARIO.replace("Run(40)", steps)).once(">Ann");
    view.types("..").sees(">Bob").types(".jz").sees("0 of 0").types("2j").press(KeyCode::Enter).sees("Nobody");
}

#[test]
fn a_crowd_is_listed_to_its_end() {
    let cast: String = (1..=500).map(|nth| format!(r#"(name: "P{nth}", at: ({}, 0)),"#, nth / 2 * 3)).collect();
    let mut view = View::on(RULES, &format!("(characters: [{cast}], steps: [Run(9)])")).once("1 of 500");
    view.press(KeyCode::End).sees(">P500").press(KeyCode::PageUp).sees(">P490").sees("490 of 500");
    // History is kept for whoever is selected.
    view.types("..2").sees("Why: P490 -> P491").sees("rule company: +2");
}

#[test]
fn every_page_survives_every_size() {
    let mut view = View::open();
    view.types("dd").edit("at_least: 10", "at_least: 30").sees("Saved at").types("c").sees("Replayed");
    for page in ["1", "2", "3", "4", "5", "6", "?"] {
        view.types(page);
        for columns in [0, 1, 39, 40, 63, 64, 110, 300] {
            for rows in [0, 1, 9, 10, 11, 36] {
                let text = view.resize(columns, rows).text();
                assert_eq!(text.contains("q quit\n"), columns >= 40 && rows >= 10, "{columns}×{rows}:\n{text}");
            }
        }
    }
    view.resize(30, 5).sees("Too small");
}

#[test]
fn without_colours_the_selection_still_shows() {
    let mut view = View::open();
    let is_coloured = |view: &View| {
        view.terminal.backend().buffer().content.iter().any(|cell| (cell.fg, cell.bg) != (Color::Reset, Color::Reset))
    };
    assert!(is_coloured(&view));
    view.screen = Screen::new(false);
    view.sees(">Ann");
    assert!(!is_coloured(&view));
    assert!(view.terminal.backend().buffer().content.iter().any(|cell| cell.modifier.contains(Modifier::REVERSED)));
}

#[test]
fn names_and_labels_stay_text() {
    let rules = RULES.replace(r#""plain": ("#, r#""plain": (label: "a\u{1b}[2Jb", "#);
    let scenario = SCENARIO.replace("Bob", r"\u{1b}[31m山田\u{202e}").replace("mill", r"m\u{7}");
    let mut view = View::on(&rules, &scenario).once("␛[31m");
    view.types("dd").sees("tick 20").edit("at_least: 10", "at_least: 30").sees("Saved").types("c").sees("Replayed");
    for page in ["1", "2", "3", "4", "5", "6"] {
        let text = view.types(page).text();
        assert!(!text.contains(|c: char| c != '\n' && c.is_control() || c == '\u{202e}'), "{text:?}");
    }
}

#[test]
fn the_keys_are_listed_and_two_of_them_quit() {
    let mut view = View::open();
    view.types("?").sees("Restart the colony").press(KeyCode::Esc).sees("Characters");
    assert_eq!(view.screen.press(KeyCode::Char('q').into()), Some(Response::Quit));
    assert_eq!(view.screen.press(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)), Some(Response::Quit));
}
