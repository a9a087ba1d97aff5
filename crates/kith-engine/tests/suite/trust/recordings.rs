//! What a recording holds, and what a replay under other rules passes over.

use kith::{Character, Recording, Society};

use super::variants::EVERYTHING;
use super::{a_mod, alone, load};

#[test]
fn a_move_takes_three_bytes_and_standing_still_none() {
    let mut society = Society::new(load(&alone("()")), 1);
    let ids: Vec<_> = (0..5000).map(|x| society.spawn(Character::new("").at(x * 1000, 0)).unwrap()).collect();
    society.start_recording();
    let before = society.recording().unwrap().to_bytes().len();
    for y in [1, 2, 2, 2] {
        let moves: Vec<_> = ids.iter().zip(0..).map(|(&id, x)| (id, (x * 1000, y))).collect();
        society.move_all(&moves).unwrap();
        society.tick();
    }
    let recording = society.stop_recording().unwrap();
    assert!((30_000..30_050).contains(&(recording.to_bytes().len() - before)));
    assert!(society.recording().is_none());

    let (mut again, mut replay) = recording.replay().unwrap();
    let ticked: Vec<bool> = std::iter::from_fn(|| replay.step(&mut again)).map(|step| step.ticked).collect();
    assert_eq!((ticked, again.state_hash()), (vec![false, true, true, true, true], society.state_hash()));
}

#[test]
fn under_other_rules_what_no_longer_fits_is_skipped_and_ids_stay() {
    let mut society = Society::new(load(&alone(EVERYTHING)), 1);
    society.start_recording();
    let first = society.spawn(Character::new("A").with("x_vigour", 90.0).with_trait("x_marked").with_trait("x_bold"));
    let (first, second) = (first.unwrap(), society.spawn(Character::new("B")).unwrap());
    society.tick();
    society.set(second, "x_vigour", 80.0).unwrap();
    society.set((first, second), "x_trust", 5.0).unwrap();
    society.set(first, "x_vigour", 1000.0).unwrap_err();
    let recording = Recording::from_bytes(&society.recording().unwrap().to_bytes()).unwrap();

    let other = r#"(attributes: {"x_vigour": (max: 50)}, traits: {"x_marked": Delete},
        events: {"x_exile": (requires: {"marked": "a.x_bold"})})"#;
    let (mut again, mut replay) =
        recording.replay_under(load(&alone(EVERYTHING).with_mod(a_mod("m", other))), 1).unwrap();
    replay.finish(&mut again);
    assert_eq!((again.name(second), again.traits(first)), (Ok("B"), Ok(vec!["x_bold"])));
    assert_eq!(again.get((first, second), "x_trust"), Ok(5.0));
    assert_eq!(
        replay.skipped().iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "2 calls skipped, from tick 0: `x_vigour` must be a number from 0 to 50",
            "1 call skipped, at tick 0: the rules have no trait named `x_marked`",
        ]
    );
}

#[test]
fn rules_of_more_than_a_file_are_recorded_whole() {
    let doc = "word ".repeat(400);
    let traits: String = (0..700).map(|index| format!(r#""t{index}": (doc: "{doc}"),"#)).collect();
    let mut society = Society::new(load(&alone(&format!("(traits: {{{traits}}})"))), 1);
    society.start_recording();
    society.spawn(Character::new("A").with_trait("t699")).unwrap();
    let (mut again, mut replay) = society.recording().unwrap().replay().unwrap();
    replay.finish(&mut again);
    assert_eq!((again.state_hash(), again.rules().name()), (society.state_hash(), society.rules().name()));
}
