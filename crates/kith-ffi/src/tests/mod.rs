//! The exported functions, called as C calls them. `.ci/hosts/c` adds the tests that need a C compiler.

#![expect(clippy::undocumented_unsafe_blocks, reason = "each pointer is to a live local, or is one to be refused")]

mod bad_input;
mod calls;
mod files;
mod threads;

use std::ffi::CStr;
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use serde_json::{Value, json};

use crate::*;

/// A pack of its own keeps these tests quick, and apart from changes to the built-in ones.
const RULES: &str = r#"(
    attributes: {"cheer": (min: 0, max: 100)},
    scores: {"liking": (min: -100, max: 100)},
    tiers: {"friend": (score: "liking", at_least: 50), "neutral": (score: "liking")},
    activities: {"idle": (), "singing": ()},
    settings: (default_activity: "idle"),
    events: {
        "praise": (
            participants: ["who", "whom"],
            parameters: {"warmth": (default: 1)},
            requires: {"cheerful": "who.cheer > 0"},
            then: [Add("bond.liking", "warmth")],
        ),
    },
)"#;

fn description(rules: &str) -> Value {
    json!({"pack": {"name": "game", "files": {"pack.ron": "(base: None)", "rules.ron": rules}}})
}

/// Copies lent text, and checks that it is a C string too.
fn read(text: KithText) -> String {
    let string = unsafe { CStr::from_ptr(text.data) }.to_str().unwrap();
    assert_eq!(string.len(), text.length);
    string.to_owned()
}

#[track_caller]
fn ok(status: KithStatus) {
    assert_eq!(status, KithStatus::Ok, "{}", read(kith_error_message()));
}

/// The result that a call writes through its pointer.
#[track_caller]
fn result<T>(call: impl FnOnce(*mut T) -> KithStatus) -> T {
    let mut value = MaybeUninit::uninit();
    ok(call(value.as_mut_ptr()));
    unsafe { value.assume_init() }
}

struct Game(*mut KithSociety);

// The header promises that any thread may call.
unsafe impl Sync for Game {}

impl Drop for Game {
    fn drop(&mut self) {
        unsafe { kith_free(self.0) };
    }
}

impl Game {
    fn under(rules: &Value) -> Self {
        Self(result(|out| unsafe { kith_new(KithText::of(&rules.to_string()), 7, out) }))
    }

    /// Ada is 1 and Ben is 2. They stand side by side.
    fn of_two() -> Self {
        let game = Self::under(&description(RULES));
        for (x, name) in (0..).zip(["Ada", "Ben"]) {
            result(|out| unsafe { kith_spawn(game.0, KithText::of(name), &KithPlace { x, y: 0, zone: 0 }, out) });
        }
        game
    }

    fn pointer(&self) -> *mut KithSociety {
        self.0
    }

    fn handle(&self, name: &str) -> KithHandle {
        result(|out| unsafe { kith_handle(self.0, KithText::of(name), out) })
    }

    fn get(&self, first: KithId, second: KithId, name: &str) -> f64 {
        result(|out| unsafe { kith_get(self.0, first, second, self.handle(name), out) })
    }

    fn set(&self, first: KithId, second: KithId, name: &str, value: f64) {
        ok(unsafe { kith_set(self.0, first, second, self.handle(name), value) });
    }

    fn has(&self, first: KithId, second: KithId, name: &str) -> bool {
        result(|out| unsafe { kith_has(self.0, first, second, self.handle(name), out) })
    }

    fn request(&self, request: Value) -> Value {
        let answer = result(|out| unsafe { kith_request(self.0, KithText::of(&request.to_string()), out) });
        serde_json::from_str(&read(answer)).unwrap()
    }

    fn drain(&self, capacity: usize) -> Vec<KithEvent> {
        let mut events = Vec::with_capacity(capacity);
        let count = result(|out| unsafe { kith_drain_events(self.0, events.as_mut_ptr(), capacity, out) });
        unsafe { events.set_len(count) };
        events
    }

    fn save(&self) -> Vec<u8> {
        let mut length = 0;
        assert_eq!(unsafe { kith_save(self.0, null_mut(), 0, &mut length) }, KithStatus::ShortBuffer);
        let mut bytes = vec![0; length];
        ok(unsafe { kith_save(self.0, bytes.as_mut_ptr(), bytes.len(), &mut length) });
        bytes
    }

    fn state_hash(&self) -> u64 {
        result(|out| unsafe { kith_state_hash(self.0, out) })
    }
}
