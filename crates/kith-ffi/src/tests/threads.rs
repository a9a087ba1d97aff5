//! What the header promises about threads and panics.

use std::thread;

use super::*;
use crate::errors::guard;
use crate::society::lock;

#[test]
fn calls_from_several_threads_take_turns() {
    let game = Game::of_two();
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..250).for_each(|_| ok(unsafe { kith_tick(game.pointer()) })));
        }
    });
    assert_eq!(result(|out| unsafe { kith_now(game.0, out) }), 1000);
}

#[test]
fn each_thread_has_its_own_last_error() {
    let game = Game::of_two();
    unsafe { kith_remove(game.0, 77) };
    thread::scope(|scope| {
        scope.spawn(|| {
            assert_eq!([kith_error_message(), kith_error_json()].map(read), ["", ""]);
            unsafe { kith_remove(game.pointer(), 88) };
            assert!(read(kith_error_message()).contains("88"));
        });
    });
    assert!(read(kith_error_message()).contains("77"));
}

/// No input is known to make the engine panic, so this panics where an exported function's body would.
#[test]
fn a_panic_becomes_a_status_and_breaks_only_its_society() {
    let game = Game::of_two();
    let other = Game::of_two();
    let status = guard(|| {
        let society = unsafe { lock(game.0) }?;
        panic!("at tick {}", society.host.now());
    });
    assert_eq!(status, KithStatus::Broken);
    assert_eq!(read(kith_error_message()), "Kith has met a bug of its own: at tick 0");

    assert_eq!(unsafe { kith_tick(game.0) }, KithStatus::Broken);
    assert_eq!(unsafe { kith_save(game.0, null_mut(), 0, &mut 0) }, KithStatus::Broken);
    ok(unsafe { kith_tick(other.0) });
}
