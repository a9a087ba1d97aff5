//! `kith dump`

use kith_lab::{Failure, Rules, json};

use super::Status;
use crate::args::DumpArgs;
use crate::output::Console;

pub(super) fn dump(options: &DumpArgs, rules: &Rules, console: &mut Console) -> Result<Status, Failure> {
    let dump = rules.ruleset().dump(options.name.as_deref())?;
    if console.is_json() {
        console.json(&json::dump(&dump));
    } else {
        dump.to_string().lines().for_each(|line| console.line(line));
    }
    Ok(Status::Fine)
}
