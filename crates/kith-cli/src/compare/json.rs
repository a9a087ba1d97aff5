//! What `kith compare --json` prints. Scripts depend on every key here: add to them, and never rename one.

use kith::Section;
use serde_json::{Value, json};

use super::{Comparison, Kind, Problem, Row, SIDES, Side, Verdict};
use crate::json::{changes, diagnostic};

impl Comparison {
    pub fn to_json(&self) -> Value {
        let never_fired = |side: &Side| {
            let [rules, events] = side.never_fired().map(|mut names| {
                names.sort_unstable();
                names
            });
            json!({ "rules": rules, "events": events })
        };
        json!({
            "ok": true,
            "differs": self.rows.iter().any(|row| row.verdict != Verdict::Same),
            "seeds": self.seeds,
            "ticks": self.endings[0].ticks_played(),
            "changes": changes(&self.changes),
            "measures": self.rows.iter().map(|row| self.measure(row)).collect::<Value>(),
            "never_fired": by_side(self.sides.each_ref().map(never_fired)),
            "problems": self.problems.iter().map(problem).collect::<Value>(),
        })
    }

    fn measure(&self, row: &Row) -> Value {
        let (kind, detail) = keys(row.measure.kind);
        let ends = self.sides.each_ref().map(|side| json!(side.get(&row.measure).map(|record| &record.ends)));
        json!({
            "kind": kind,
            "name": Some(&row.measure.name).filter(|name| !name.is_empty()),
            "detail": detail,
            "verdict": row.verdict,
            "before": row.means[0],
            "after": row.means[1],
            "difference": row.difference,
            "interval": row.interval,
            "pairs": row.pairs,
            "by_seed": by_side(ends),
        })
    }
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

fn keys(kind: Kind) -> (&'static str, Option<&'static str>) {
    let number = |section| match section {
        Section::Scores => "score",
        Section::Stats => "stat",
        _ => "attribute",
    };
    match kind {
        Kind::Population => ("population", None),
        Kind::Bonds => ("bonds", None),
        Kind::Reached => ("tier", Some("reached")),
        Kind::FirstEntry => ("tier", Some("first_entry")),
        Kind::InTier => ("tier", Some("bonds")),
        Kind::WithAffix => ("affix", Some("bonds")),
        Kind::Spread(section, statistic) => (number(section), Some(statistic.as_str())),
        Kind::OfWorld(section) => (number(section), Some("world")),
        Kind::Events(kind) => ("events", Some(kind.as_str())),
        Kind::Applied => ("rule", Some("applied")),
    }
}
