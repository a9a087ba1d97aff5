//! `kith completions`

use clap::CommandFactory;
use clap_complete::Shell;
use serde_json::json;

use super::Status;
use crate::args::Arguments;
use crate::output::Console;

pub(super) fn completions(shell: Shell, console: &mut Console) -> Status {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "kith", &mut script);
    if console.is_json() {
        console.json(&json!({ "ok": true, "shell": shell.to_string(), "script": String::from_utf8_lossy(&script) }));
    } else {
        console.raw(|out| out.write_all(&script));
    }
    Status::Fine
}
