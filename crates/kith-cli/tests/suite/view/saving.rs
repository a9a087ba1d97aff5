//! Editing files under the view.

use ratatui::crossterm::event::KeyCode;

use super::{RULES, SCENARIO, View};

#[test]
fn a_save_swaps_the_rules_under_the_colony_and_tells_what_that_did() {
    let mut view = View::open();
    view.types("dd").sees("tick 20").sees("close 2");
    view.save("rules/all.ron", RULES.replace("at_least: 10", "at_least: 25").replace("40", "45"));
    view.sees("Saved at tick 20").sees("tiers.close.at_least 10 -> 25").sees("2 bonds left close");
    view.sees("cheer: mean 40.7 -> 45.7").sees("tick 20 of 40");
    view.press(KeyCode::Esc).sees("close 0").sees("▲").sees("Rules changed");
    view.types("d").sees("close 2").types("4").sees("2 bonds left close");
}

#[test]
fn a_broken_save_shows_its_diagnostic_while_the_colony_runs_on() {
    let mut view = View::open();
    view.edit("at_least: 10", "at_lest: 10").sees("Not loaded: 1 error").sees("did you mean `at_least`?");
    view.press(KeyCode::Esc).types("d").sees("tick 10").sees("unknown field `at_lest`");
    view.types("2").sees("liking = 10").sees("[4] Not loaded");
    view.edit("at_least: 10", "at_least: 11").sees("[4] Saved: tiers.close.at_least 10 -> 11").lacks("error");
}

#[test]
fn an_error_far_along_its_line_is_brought_into_view() {
    let mut view = View::open();
    let text = view.edit(r#""step")]),"#, r#""stepp")]),"#).sees("Not loaded").resize(60, 30).text();
    let column = |mark| text.lines().rev().find_map(|line| Some(line.split_once(mark)?.0.chars().count()));
    assert!(column("^^^^^").is_some() && column("^^^^^") == column("stepp\")"), "{text}");
}

#[test]
fn it_starts_broken_and_begins_once_mended() {
    let mut view = View::on("(values: {", SCENARIO).once("The colony starts after a good save");
    view.types("123456.drctbzj1").sees("Not loaded");
    view.save("rules/all.ron", RULES).sees("tick 0 of 40").sees(">Ann").lacks("Not loaded");
}

#[test]
fn rules_that_lack_what_the_scenario_uses_are_refused() {
    let mut view = View::open();
    view.edit(r#""bold": ()"#, r#""brave": ()"#).sees("Not loaded").sees("`bold`").sees("tick 0 of 40");
}

#[test]
fn a_saved_scenario_plays_from_its_start() {
    let mut view = View::open();
    view.types("d").sees("tick 10").save("s.ron", "(steps: [Run(]").sees("Not loaded").sees("tick 10 of 40");
    view.save("s.ron", SCENARIO.replace("Cy", "Di").replace("40", "70")).sees("tick 0 of 70").sees("Di");
}

#[test]
fn a_save_plays_the_scenarios_again() {
    let mut view = View::open();
    let test = SCENARIO.replace("Run(40)", r#"Run(10), Expect("Ann -> Bob", "bond.close")"#);
    view.save("rules/scenarios/soon.ron", test).types("t").sees("2 of 2 scenarios passed").types("1");
    view.edit("at_least: 10", "at_least: 30").sees("1 of 2 scenarios failed: soon.ron");
    view.types("5").sees("`bond.close` is false").sees("liking at 10");
    view.edit("at_least: 10", "at_least: 9").sees("2 of 2 scenarios passed");
}

#[test]
fn the_live_colony_reports_its_own_failures_and_goes_on() {
    let scenario = SCENARIO.replace("Run(40)", r#"Run(1), Expect("Ann -> Bob", "bond.close"), Run(9)"#);
    let mut view = View::on(RULES, &scenario).once("tick 0");
    view.types("d").sees("tick 10").resize(80, 50).types("5").sees("In the live colony");
}

#[test]
fn a_replay_tells_what_turns_out_differently() {
    let mut view = View::open();
    view.types("c").sees("the same as the baseline");
    view.edit("at_least: 10", "at_least: 50").sees("Replayed 40 ticks").sees("Replay: differs");
    view.sees("The two stories part at tick 10").sees("only before: Ann takes to Bob.");
    view.sees("close: first tick 10 never").sees("Ann -> Bob close plain").sees("tick 0 of 40");
    view.types("b").sees("the same as the baseline");
    view.edit("at_least: 10", "at_least: 60").sees("50 -> 60").sees("Nothing turns out differently.");
}

#[test]
fn a_scenario_without_end_holds_nothing_up() {
    let mut view = View::on(RULES, &SCENARIO.replace("Run(40)", "Run(100000000)")).once("tick 0");
    view.edit("at_least: 10", "at_least: 20").sees("Saved").types("c").sees("Replaying:").sees("part at tick 10");
    view.edit("at_least: 10", "at_least: 5").sees("part at tick 5").types("1d").sees("tick 10 of");
}

#[test]
fn a_replay_names_who_is_gone_in_only_one_story() {
    let leaving = r#"rules: {"leave": (on: Each(every: 5), when: "self.cheer < 41", then: [Remove("self")]),"#;
    let mut view = View::open();
    view.edit("rules: {", leaving).sees("rules.leave added").types("c").sees("Replayed 40 ticks");
    view.sees("Who is gone").sees("Bob stays tick 5").lacks("Ann stays");
}
