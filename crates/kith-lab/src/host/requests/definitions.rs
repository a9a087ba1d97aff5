//! Requests for what the rules define.

use std::collections::BTreeMap;

use kith::tooling::near_miss;
use kith::{Definition, Meta, Scope, Section};
use serde_json::{Value, json};

use super::{Answer, Request, only};
use crate::host::error::shown;
use crate::host::fields::Field;
use crate::host::{Error, ErrorKind, Host};

pub(super) const REQUESTS: &[Request] =
    &[("definitions", &["section", "name"], definitions), ("dump", &["name"], dump)];

fn definitions(host: &mut Host, request: &Field) -> Answer {
    let names: Vec<&str> = Section::ALL.iter().map(|section| section.as_str()).collect();
    let section = Section::ALL[request.get("section").one_of(&names)?];
    let name = request.optional("name", Field::text)?;
    let all = || host.society.rules().definitions(section);
    let found: Vec<Value> = all().filter(|it| name.is_none_or(|name| name == it.name())).map(describe).collect();
    if let Some(name) = name.filter(|_| found.is_empty()) {
        let hint = near_miss(name, all().map(|it| it.name())).map(|meant| format!("; did you mean `{meant}`?"));
        let message = format!("the rules have no `{}` in `{section}`{}", shown(name), hint.unwrap_or_default());
        return Err(Error::new(ErrorKind::UnknownName, message));
    }
    only("definitions", found)
}

fn dump(host: &mut Host, request: &Field) -> Answer {
    let unknown = |errors: kith::Diagnostics| Error::new(ErrorKind::UnknownName, errors.to_string());
    Ok(crate::json::dump(&host.society.rules().dump(request.optional("name", Field::text)?).map_err(unknown)?))
}

fn describe(definition: Definition) -> Value {
    let scope = |scope| match scope {
        Scope::Bond => "bond",
        Scope::World => "world",
        Scope::Entity => "entity",
        _ => "character",
    };
    // An open end of a range is infinite, which JSON writes as `null`.
    json!({
        "name": definition.name(),
        "label": definition.label(),
        "doc": definition.doc(),
        "hidden": definition.is_hidden(),
        "meta": meta(definition.meta()),
        "location": definition.location(),
        "scope": definition.scope().map(scope),
        "entity": definition.entity(),
        "category": definition.category(),
        "options": definition.options().map(describe).collect::<Value>(),
        "min": definition.range().map(|range| *range.start()),
        "max": definition.range().map(|range| *range.end()),
        "default": definition.default_value().map_or_else(|| definition.default_option().into(), Value::from),
        "mutual": definition.is_mutual(),
        "score": definition.score(),
        "tags": definition.tags().collect::<Value>(),
        "derived": definition.is_derived(),
        "ends": definition.ends(),
        "participants": definition.participants(),
        "participant_entities": definition.participant_entities().collect::<Value>(),
        "group": definition.group(),
        "takes_absent": definition.takes_absent(),
        "offered": definition.is_offered(),
        "parameters": definition.parameters().map(describe).collect::<Value>(),
        "requirements": definition.requirements().map(describe).collect::<Value>(),
        "templates": definition.templates(),
    })
}

pub(super) fn meta(meta: &BTreeMap<String, Meta>) -> Value {
    let value = |value: &Meta| value.text().map_or_else(|| value.number().into(), Value::from);
    meta.iter().map(|(key, it)| (key.as_str(), value(it))).collect()
}
