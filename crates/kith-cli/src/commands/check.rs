//! `kith check`, for rules that load. Those that don't never get this far.

use kith::Severity;

use super::Status;
use crate::args::Check;
use crate::json;
use crate::output::{BAD, Console, GOOD, PLAIN, counted};
use crate::rules::Rules;

pub(super) fn check(options: &Check, rules: &Rules, console: &mut Console) -> Status {
    let diagnostics = rules.ruleset().warnings();
    let warnings = diagnostics.iter().filter(|diagnostic| diagnostic.severity() == Severity::Warning).count();
    let is_fine = !options.strict || warnings == 0;
    if console.is_json() {
        console.json(&json::verdict(is_fine, diagnostics));
    } else {
        console
            .styled(&[(GOOD, "The rules load"), (PLAIN, &format!(", with {}.", counted(warnings as u64, "warning")))]);
        if !is_fine {
            console.styled(&[(BAD, "With --strict, a warning is a failure.")]);
        }
    }
    Status::of(is_fine)
}
