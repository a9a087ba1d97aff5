//! The results of `kith test` and `kith replay` as JSON.

use kith::{Diagnostic, Recording};
use serde_json::{Value, json};

use super::diagnostics;
use crate::play::Play;
use crate::suite::{TestCase, TestResult};

/// The result of each case, with the warnings from loading their rules.
pub fn test_results(ok: bool, cases: &[TestCase], results: &[TestResult], load_warnings: &[Diagnostic]) -> Value {
    let passed = results.iter().filter(|result| result.passed()).count();
    json!({
        "ok": ok,
        "passed": passed,
        "failed": results.len() - passed,
        "scenarios": cases.iter().zip(results).map(|(case, result)| describe(case, result)).collect::<Value>(),
        "diagnostics": diagnostics(load_warnings),
    })
}

fn describe(case: &TestCase, result: &TestResult) -> Value {
    json!({
        "file": case.file.path(),
        "ok": result.passed(),
        "doc": result.doc,
        "expectations": result.expectations,
        "seeds": result.seeds,
        "failed_seeds": result.failed_seeds,
        "changed_by_mods": result.is_changed_by_mods,
        "cut": result.was_cut(),
        "diagnostics": diagnostics(&[&result.errors[..], &result.warnings].concat()),
    })
}

/// Whether a replay ended as it was recorded. Hashes are text, as a JSON number would lose their last digits.
pub fn replay(play: &Play, recording: &Recording) -> Value {
    let hash = play.society().state_hash();
    let recorded = (!recording.is_cut_short()).then(|| recording.state_hash());
    let skipped = play.skipped().iter();
    json!({
        "hash": format!("{hash:016x}"),
        "recorded_hash": recorded.map(|hash| format!("{hash:016x}")),
        "matches": play.matches(recording),
        "skipped": skipped
            .map(|it| json!({"reason": it.reason, "count": it.count, "first_tick": it.first_tick}))
            .collect::<Value>(),
    })
}
