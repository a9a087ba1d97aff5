//! `kith check`. Rules that don't load are reported before this module is reached.

use kith::Severity;
use kith::tooling::cost_notes;
use kith_lab::format::counted;
use kith_lab::{Rules, json};

use super::Status;
use crate::args::CheckArgs;
use crate::output::{BAD, Console, GOOD, PLAIN};

pub(super) fn check(options: &CheckArgs, rules: &Rules, console: &mut Console) -> Status {
    let notes = cost_notes(rules.ruleset());
    console.diagnostics(&notes);
    let diagnostics = &[rules.ruleset().warnings(), &notes].concat();
    let warnings = diagnostics.iter().filter(|diagnostic| diagnostic.severity() == Severity::Warning).count();
    let is_fine = !options.strict || warnings == 0;
    if console.is_json() {
        console.json(&json::verdict(is_fine, diagnostics));
    } else {
        let mut found = counted(warnings as u64, "warning");
        if !notes.is_empty() {
            found += &format!(" and {} on cost, which `kith profile` measures", counted(notes.len() as u64, "note"));
        }
        console.styled(&[(GOOD, "The rules load"), (PLAIN, &format!(", with {found}."))]);
        if !is_fine {
            console.styled(&[(BAD, "With --strict, a warning is a failure.")]);
        }
    }
    Status::of(is_fine)
}
