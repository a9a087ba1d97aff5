//! Results as `kith --json` prints them. Scripts depend on every key here: add to them, and never rename one.

mod comparison;
mod explanation;
mod profile;
mod results;
mod state;
mod sweep;
mod tuning;
mod view;

use std::io::{self, Write};

use kith::tooling::Dump;
use kith::{Diagnostic, Location, RuleChange};
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use serde_json::{Value, json};

pub use comparison::comparison;
pub use explanation::explanation;
pub use profile::profile;
pub use results::{replay, test_results};
pub use state::{EventLog, JsonLayout, write_state};
pub use sweep::sweep;
pub use tuning::{ranking, tuning};
pub(crate) use view::{StateView, parameters};

/// Writes compact JSON, without a line end.
pub fn write(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(out, SafeFormatter))?)
}

/// The two ends of a confidence interval.
fn interval(mean: Option<f64>, margin: Option<f64>) -> Option<[f64; 2]> {
    mean.zip(margin).map(|(mean, margin)| [mean - margin, mean + margin])
}

/// Prints whole numbers without a fraction, and escapes whatever could steer a terminal.
struct SafeFormatter;

impl Formatter for SafeFormatter {
    fn write_f64<W: ?Sized + Write>(&mut self, out: &mut W, number: f64) -> io::Result<()> {
        out.write_all(crate::format::exact(number).as_bytes())
    }

    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        if text.bytes().all(|byte| byte < 0x7f) {
            return out.write_all(text.as_bytes());
        }
        for (said, shown) in text.chars().zip(kith::tooling::printable(text).chars()) {
            if said == shown { write!(out, "{said}") } else { write!(out, "\\u{:04x}", u32::from(said)) }?;
        }
        Ok(())
    }
}

/// The result of a command that has nothing to give but its diagnostics.
pub fn verdict(ok: bool, list: &[Diagnostic]) -> Value {
    json!({ "ok": ok, "diagnostics": diagnostics(list) })
}

pub fn dump(dump: &Dump) -> Value {
    json!({ "ok": true, "values": dump.values(), "text": dump.to_string() })
}

pub fn changes(list: &[RuleChange]) -> Value {
    let describe = |change: &RuleChange| {
        let mut described = json!(change);
        described["message"] = change.to_string().into();
        described
    };
    list.iter().map(describe).collect()
}

pub fn diagnostics(list: &[Diagnostic]) -> Value {
    list.iter().map(diagnostic).collect()
}

pub fn diagnostic(diagnostic: &Diagnostic) -> Value {
    let placed = |location: Option<&Location>, message: &str| {
        [
            ("file", json!(location.map(|location| &location.file))),
            ("line", json!(location.map(|location| location.line))),
            ("column", json!(location.map(|location| location.column))),
            ("message", json!(message)),
        ]
    };
    let related = diagnostic.related().map(|(location, label)| Value::from_iter(placed(Some(&location), label)));
    let extras = [("help", json!(diagnostic.help())), ("related", related.collect())];
    let severity = [("severity", json!(diagnostic.severity()))];
    severity.into_iter().chain(placed(diagnostic.location(), diagnostic.message())).chain(extras).collect()
}
