//! The core that games in other languages share. `.ci/hosts/run` tests the languages themselves.

mod bad_input;
mod files;
mod page;
mod script;
mod typed_calls;

use kith_lab::host::Host;
use serde_json::Value;

/// Sends a request that must succeed.
fn ask(host: &mut Host, request: Value) -> Value {
    let answer = host.request(&request.to_string()).unwrap_or_else(|error| panic!("{request}: {error}"));
    serde_json::from_str(&answer).unwrap()
}

/// Two elves side by side, with the ids 1 and 2, and no events queued.
fn two_elves() -> Host {
    let mut host = Host::new("{}", 7).unwrap();
    for (name, x) in [("Aelin", 0), ("Bryn", 1)] {
        host.spawn(name, Some((x, 0).into())).unwrap();
    }
    host
}
