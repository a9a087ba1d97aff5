//! What `kith compare --json` prints. Scripts depend on every key here: add to them, and never rename one.

use serde_json::{Value, json};

use super::{changes, diagnostic};
use crate::compare::{ComparedMeasure, Comparison, Problem, SIDES, Side, Verdict};
use crate::measure::MeasureKind;
use crate::scenario::NO_OPTION;

pub fn comparison(comparison: &Comparison) -> Value {
    let never_fired = |side: &Side| {
        let [rules, events] = side.never_fired().map(|mut names| {
            names.sort_unstable();
            names
        });
        json!({ "rules": rules, "events": events })
    };
    json!({
        "ok": true,
        "differs": comparison.rows.iter().any(|row| row.verdict != Verdict::Same),
        "seeds": comparison.seeds,
        "ticks": comparison.endings[0].ticks_played(),
        "changes": changes(&comparison.changes),
        "measures": comparison.rows.iter().map(|row| measure(comparison, row)).collect::<Value>(),
        "never_fired": by_side(comparison.sides.each_ref().map(never_fired)),
        "problems": comparison.problems.iter().map(problem).collect::<Value>(),
    })
}

fn measure(comparison: &Comparison, row: &ComparedMeasure) -> Value {
    let (kind, detail) = row.measure.kind.keys();
    let ends = comparison.sides.each_ref().map(|side| json!(side.get(&row.measure).map(|record| &record.ends)));
    let mut described = json!({
        "kind": kind,
        "name": Some(&row.measure.name).filter(|name| !name.is_empty()),
        "detail": detail,
        "verdict": row.verdict,
        "before": row.means[0],
        "after": row.means[1],
        "difference": row.difference,
        "interval": row.interval,
        "p_value": row.p_value,
        "corrected_p_value": row.corrected_p_value,
        "pairs": row.pairs,
        "by_seed": by_side(ends),
    });
    if matches!(row.measure.kind, MeasureKind::Share(_)) {
        described["option"] = Some(row.measure.option.as_str()).filter(|&option| option != NO_OPTION).into();
    }
    described
}

fn by_side(values: [Value; 2]) -> Value {
    SIDES.into_iter().zip(values).collect()
}

fn problem(problem: &Problem) -> Value {
    json!({
        "skipped": problem.is_skipped_step,
        "seeds": by_side(problem.seeds.map(Value::from)),
        "diagnostic": diagnostic(&problem.diagnostic),
    })
}
