//! The result of `kith profile` as JSON.

use kith::{Cost, Diagnostic, PackCost};
use serde_json::{Value, json};

use super::diagnostics;
use crate::profile::{Findings, share};

/// `failures` are the expectations that failed on the way.
pub fn profile(findings: &Findings, failures: &[Diagnostic]) -> Value {
    let profile = &findings.profile;
    let pack = |pack: &PackCost| {
        json!({
            "name": pack.name,
            "steps": pack.steps,
            "changed_steps": pack.changed_steps,
            "steps_without": findings.steps_without(&pack.name),
        })
    };
    let worst_tick = (profile.worst_tick.as_ref())
        .map(|worst| json!({"tick": worst.tick, "steps": worst.steps, "rules": costs(&worst.costs, worst.steps)}));
    json!({
        "ok": failures.is_empty(),
        "ticks": profile.ticks,
        "population": findings.population,
        "steps": profile.steps,
        "rules": costs(&profile.costs, profile.steps),
        "packs": profile.packs.iter().map(pack).collect::<Value>(),
        "worst_tick": worst_tick,
        "hints": findings.hints,
        "diagnostics": diagnostics(&[failures, &findings.notes].concat()),
    })
}

fn costs(costs: &[Cost], whole: u64) -> Value {
    let describe = |cost: &Cost| {
        let location = cost.location.as_ref();
        json!({
            "name": cost.name,
            "kind": cost.kind.to_string(),
            "pack": cost.pack,
            "steps": cost.steps,
            "share": share(cost.steps, whole),
            "changed_by": cost.changed_by,
            "file": location.map(|location| &location.file),
            "line": location.map(|location| location.line),
            "column": location.map(|location| location.column),
        })
    };
    costs.iter().map(describe).collect()
}
