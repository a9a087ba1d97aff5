//! What `kith sweep --json` prints. Scripts depend on every key here: add to them, and never rename one.

use serde_json::{Value, json};

use super::{diagnostics, interval};
use crate::experiment::{Outcome, Summary};
use crate::sweep::Sweep;

/// `names` are those of the measures.
pub fn sweep(sweep: &Sweep, names: &[String]) -> Value {
    let point = |(value, outcome): (&f64, &Outcome)| {
        let by_name = |describe: fn(&[Option<f64>]) -> Value| {
            names.iter().zip(&outcome.values).map(|(name, values)| (name, describe(values))).collect::<Value>()
        };
        json!({ "value": value, "measures": by_name(|values| Summary::of(values).mean.into()), "spread": by_name(spread) })
    };
    json!({
        "ok": true,
        "path": sweep.plan.path,
        "current": sweep.plan.current,
        "seeds": sweep.seeds,
        "points": sweep.plan.values.iter().zip(&sweep.outcomes).map(point).collect::<Value>(),
        "diagnostics": diagnostics(&sweep.diagnostics()),
    })
}

fn spread(values: &[Option<f64>]) -> Value {
    let summary = Summary::of(values);
    json!({
        "lowest": summary.lowest,
        "highest": summary.highest,
        "interval": interval(summary.mean, summary.margin),
        "missing": summary.seeds - summary.count,
        "by_seed": values,
    })
}
