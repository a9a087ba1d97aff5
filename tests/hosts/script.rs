//! The script that every language plays must be sound, and worth playing.

#[path = "runner/calls.rs"]
mod calls;

const SCRIPT: &str = include_str!("calls.txt");

#[test]
fn the_script_has_each_call_and_each_outcome() {
    let calls = "new spawn move activity remove set tick get has fire drain save_and_load request";
    for call in calls.split(' ') {
        assert!(SCRIPT.lines().any(|line| line.split(' ').next() == Some(call)), "{call}");
    }
    assert!(SCRIPT.is_ascii() && SCRIPT.lines().all(|line| line.len() < 4000));

    let (_, output) = calls::play(SCRIPT).unwrap();
    for expected in ["\nfired\n", "\nrefused discontented\n", " 4 friend ", " 14 - "] {
        assert!(output.contains(expected), "no {expected:?} in:\n{output}");
    }
}

#[test]
fn an_opened_save_plays_on() {
    let (mut host, _) = calls::play(SCRIPT).unwrap();
    let mut opened = calls::open(SCRIPT, &host.save()).unwrap();
    assert_eq!(opened.now(), host.now() + 100);
    assert!(opened.society_mut().characters().eq(host.society_mut().characters()));
}
