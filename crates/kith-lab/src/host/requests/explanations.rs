//! Requests that explain a number or a refusal, to a modder or to a player.

use kith::{Explanation, History, TooltipLine};
use serde_json::{Value, json};

use super::values::read_member;
use super::{Answer, Request, nothing};
use crate::host::Host;
use crate::host::fields::Field;

pub(super) const REQUESTS: &[Request] = &[
    ("why", &["subject", "name"], why),
    ("why_not", &["name", "characters", "parameters"], why_not),
    ("keep_history", &["of"], keep_history),
    ("tooltip", &["subject", "name"], tooltip),
];

fn why(host: &mut Host, request: &Field) -> Answer {
    let (subject, name) = read_member(host, request)?;
    Ok(describe(&host.society.why(subject, name)?))
}

fn why_not(Host { society, .. }: &mut Host, request: &Field) -> Answer {
    let name = request.get("name").text()?;
    let characters = request.get("characters").ids(society)?;
    Ok(describe(&society.why_not_with(name, &characters, &request.get("parameters").arguments()?)?))
}

fn describe(explanation: &Explanation) -> Value {
    let tree = crate::json::explanation(explanation, &|id| id.to_bits().into());
    Value::from_iter([("explanation", tree), ("text", explanation.to_string().into())])
}

fn keep_history(host: &mut Host, request: &Field) -> Answer {
    const EXPECTED: &str = r#""everyone", "off" or a list of ids"#;
    let of = request.get("of");
    let history = match of.text() {
        Ok("everyone") => History::Everyone,
        Ok("off") => History::Off,
        _ if request.given("of").is_none() => return Err(of.mismatch(EXPECTED)),
        _ => History::Of(of.list(EXPECTED, |id| id.id(&host.society))?),
    };
    host.society.keep_history(history);
    Ok(nothing())
}

fn tooltip(host: &mut Host, request: &Field) -> Answer {
    let (subject, name) = read_member(host, request)?;
    let tooltip = host.society.tooltip(subject, name)?;
    let describe = |line: &TooltipLine| {
        json!({
            "text": line.text,
            "label": line.label,
            "value": line.value,
            "is_factor": line.is_factor,
            "ticks_left": line.ticks_left,
            "about": line.about,
        })
    };
    Ok(json!({
        "heading": tooltip.heading,
        "label": tooltip.label,
        "doc": tooltip.doc,
        "value": tooltip.value,
        "lines": tooltip.lines.iter().map(describe).collect::<Value>(),
        "text": tooltip.to_string(),
    }))
}
