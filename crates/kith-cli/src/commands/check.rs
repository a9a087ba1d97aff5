//! `kith check`, for rules that load. Those that don't never get this far.

use kith::Severity;

use super::Status;
use crate::json;
use crate::output::{Console, GOOD, PLAIN, counted};
use crate::rules::Rules;

pub(super) fn check(rules: &Rules, console: &mut Console) -> Status {
    let diagnostics = rules.ruleset().warnings();
    if console.is_json() {
        console.json(&json::verdict(true, diagnostics));
    } else {
        let warnings = diagnostics.iter().filter(|diagnostic| diagnostic.severity() == Severity::Warning).count();
        console
            .styled(&[(GOOD, "The rules load"), (PLAIN, &format!(", with {}.", counted(warnings as u64, "warning")))]);
    }
    Status::Fine
}
