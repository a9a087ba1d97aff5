//! `kith watch --follow` in a terminal.

use std::fs;

use kith::Character;
use kith_cli::game_file::GameFile;
use kith_cli::view::GameRunner;

use super::View;
use crate::follow::{FILE, drifting_file, game, rules, ticks};
use crate::support::Sandbox;

fn following() -> View {
    let sandbox = Sandbox::empty();
    let file = GameFile::new(&sandbox.path(FILE), "").unwrap();
    View::of(sandbox, GameRunner::new(file))
}

#[test]
fn it_waits_for_the_game_and_follows_it_to_its_end() {
    let mut view = following();
    view.sees("Waiting for a game to record").lacks("Replay");
    let mut society = game(&view.sandbox, "Ann");
    ticks(&mut society, 12);
    view.sees("tick 12 ·").sees("Ann takes to Bob.");
    society.spawn(Character::new("Latecomer")).unwrap();
    society.drain_events().count();
    view.sees("Latecomer").types("2").sees("company");
    view.types("5").sees("matched the game's at tick 8");
    society.stop_recording();
    view.sees("tick 12 · the game has ended").sees("matched the game's at tick 12");
}

#[test]
fn the_games_reloads_are_told_with_their_effects() {
    let mut view = following();
    let mut society = game(&view.sandbox, "Ann");
    ticks(&mut society, 4);
    society.reload(rules(r#"(tiers: {"close": (at_least: 3)})"#));
    ticks(&mut society, 1);
    view.sees("tick 5 ·").sees("The game reloaded at tick 4").sees("tiers.close.at_least");
    view.lacks(".ron").lacks("Nothing changes").types("3").sees("Rules changed");
}

#[test]
fn the_view_pauses_steps_and_replays_while_the_game_goes_on() {
    let mut view = following();
    let mut society = game(&view.sandbox, "Ann");
    ticks(&mut society, 3);
    view.sees("tick 3 ·").types(" ");
    ticks(&mut society, 20);
    view.sees("tick 3 · view paused").types(".").sees("tick 4 ·").types("d").sees("tick 14 ·");
    view.types("r").sees("tick 0 ·").lacks("started again").types(" ").sees("tick 23 ·");
}

#[test]
fn a_restart_is_noticed_however_the_file_is_remade() {
    let mut view = following();
    let path = view.sandbox.path(FILE);
    ticks(&mut game(&view.sandbox, "Ann"), 9);
    view.sees("tick 9 ·").lacks("started again");
    ticks(&mut game(&view.sandbox, "Shorter"), 2);
    view.sees("tick 2 ·").sees("Shorter").sees("The game has started again, from tick 0.");
    ticks(&mut game(&view.sandbox, "Longer"), 30);
    view.sees("tick 30 ·").sees("Longer");
    ticks(&mut game(&view.sandbox, "Alike6"), 30);
    view.sees("Alike6");
    fs::remove_file(&path).unwrap();
    view.sees("Alike6");

    let mut old = game(&view.sandbox, "Saved");
    ticks(&mut old, 7);
    view.sees("tick 7 ·");
    let (mut loaded, _) = kith::Society::load(old.rules().clone(), &old.save()).unwrap();
    loaded.stream_recording(fs::File::create(&path).unwrap());
    drop(old);
    ticks(&mut loaded, 1);
    view.sees("started again, from tick 7.").sees("tick 8 ·");
}

#[test]
fn a_file_that_grows_byte_by_byte_is_never_taken_for_damaged() {
    let mut view = following();
    let mut society = game(&view.sandbox, "Ann");
    ticks(&mut society, 3);
    society.stop_recording();
    let bytes = fs::read(view.sandbox.path(FILE)).unwrap();
    for length in (0..40).chain(bytes.len() - 90..=bytes.len()) {
        view.save(FILE, &bytes[..length]).lacks("can't").lacks("started again");
    }
    view.sees("tick 3 · the game has ended");
}

#[test]
fn damage_and_drift_are_shown_until_the_game_starts_again() {
    let mut view = following();
    let drifting = drifting_file();
    view.save(FILE, &drifting).sees("[5] the replay has drifted from the game");
    ticks(&mut game(&view.sandbox, "Ann"), 20);
    let mut bytes = fs::read(view.sandbox.path(FILE)).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    view.save(FILE, bytes).sees("tick 19 · can't read on").types("5").sees("damaged").lacks("drifted");
    ticks(&mut game(&view.sandbox, "Anew"), 2);
    view.sees("tick 2 ·").lacks("damaged");
}

#[test]
fn a_long_file_has_history_for_its_end_and_for_all_of_it_on_request() {
    let mut view = following();
    let mut society = game(&view.sandbox, "Ann");
    let extra = society.spawn(Character::new("Cy")).unwrap();
    for _ in 0..40 {
        // A long name is the quickest way to fill the file.
        society.rename(extra, &"y".repeat(50_000)).unwrap();
        society.rename(extra, "Cy").unwrap();
        society.tick();
    }
    view.sees("catching up").sees("tick 40 ·").types("2jjj").sees("history may go back only to tick");
    view.types("r").sees("catching up").sees("tick 40 ·").sees("season").lacks("history may go back");
}
