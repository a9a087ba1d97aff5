//! What `kith knobs --json` and `kith tune --json` print. Scripts depend on every key here: add to them, and never
//! rename one.

use serde_json::{Value, json};

use super::{comparison, diagnostics, interval};
use crate::experiment::Summary;
use crate::knobs::{Change, Knob, RankedKnob, Ranking};
use crate::tune::{Trial, Tuning, result};

pub fn ranking(ranking: &Ranking) -> Value {
    let fixed = ranking.fixed.iter().map(|(it, refusal)| knob(it, json!({ "reason": refusal.reason() })));
    json!({
        "ok": true,
        "measure": ranking.measure,
        "seeds": ranking.seeds,
        "step": ranking.options.step,
        "baseline": summary(&ranking.baseline),
        "knobs": ranking.knobs.iter().map(ranked).collect::<Value>(),
        "fixed": fixed.collect::<Value>(),
        "diagnostics": diagnostics(&ranking.diagnostics),
    })
}

fn knob(knob: &Knob, mut rest: Value) -> Value {
    rest["path"] = json!(knob.path);
    rest["value"] = json!(knob.value);
    rest["written"] = json!(!knob.is_default);
    rest["file"] = json!(knob.location.as_ref().map(|it| &it.file));
    rest["line"] = json!(knob.location.as_ref().map(|it| it.line));
    rest
}

fn ranked(ranked: &RankedKnob) -> Value {
    let moved = |(value, change): (f64, Change)| {
        json!({
            "value": value,
            "change": change.mean,
            "interval": interval(change.mean, change.margin),
            "seeds": change.seeds,
            "moved": change.moved,
            "unpaired": change.unpaired,
        })
    };
    let [lower, higher] = ranked.moves.map(|side| side.map(moved));
    let interval = interval(ranked.effect, ranked.margin);
    let RankedKnob { effect, verdict, .. } = ranked;
    knob(
        &ranked.knob,
        json!({ "effect": effect, "interval": interval, "verdict": verdict, "lower": lower, "higher": higher }),
    )
}

fn summary(summary: &Summary) -> Value {
    let Summary { mean, lowest, highest, count, .. } = *summary;
    json!({ "mean": mean, "interval": interval(mean, summary.margin), "lowest": lowest, "highest": highest, "count": count })
}

pub fn tuning(tuning: &Tuning) -> Value {
    let names = tuning.experiment.names();
    let paths = || tuning.varied.iter().map(|varied| varied.range.path.as_str());
    let by_name = |summaries: &[Summary]| names.iter().zip(summaries.iter().map(result)).collect::<Value>();
    let targets = tuning.found.goals.iter().enumerate().map(|(at, goal)| {
        json!({
            "accepted": goal.accepted,
            "met": goal.is_met(&tuning.measures[1][at]),
            "result": summary(&tuning.measures[1][at]),
            "fresh": tuning.confirmation.as_ref().map(|it| summary(&it.measures[at])),
        })
    });
    let varied = tuning.varied.iter().zip(&tuning.found.lines).enumerate().map(|(at, (varied, line))| {
        let trial = |trial: &Trial| match &trial.results {
            Ok(summaries) => json!({ "value": trial.values[at], "measures": by_name(summaries) }),
            Err(refusal) => json!({ "value": trial.values[at], "refused": refusal.reason() }),
        };
        json!({
            "was": varied.was,
            "intervals": line.intervals,
            "jumps": line.jumps.iter().map(|pair| json!(pair.each_ref().map(trial))).collect::<Value>(),
            "trials": line.trials.iter().map(trial).collect::<Value>(),
        })
    });
    json!({
        "ok": tuning.is_ok(),
        "values": paths().zip(tuning.found.best.values.iter().copied()).collect::<Value>(),
        "measures": by_name(&tuning.measures[1]),
        "before": by_name(&tuning.measures[0]),
        "targets": names.iter().zip(targets).collect::<Value>(),
        "varied": paths().zip(varied).collect::<Value>(),
        "seeds": tuning.seeds,
        "fresh_seeds": tuning.confirmation.as_ref().map(|it| &it.seeds),
        "comparison": tuning.comparison.as_ref().map(comparison),
        "diagnostics": diagnostics(&tuning.diagnostics),
    })
}
