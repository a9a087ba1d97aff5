//! Requests that read and write what a subject holds, beyond the typed `get`, `has` and `set`.

use kith::{Expression, Giving, Subject};
use serde_json::Value;

use super::{Answer, Request, done, only};
use crate::host::fields::Field;
use crate::host::{Error, Host};
use crate::json::StateView;

pub(super) const REQUESTS: &[Request] = &[
    ("world", &[], |host, _| Ok(StateView::new(&host.society).world())),
    ("option", &["subject", "name"], option),
    ("set_option", &["subject", "name", "option"], set_option),
    ("add", &["subject", "name", "amount"], add),
    ("give", &["subject", "name", "scale", "about", "ticks", "stack"], give),
    ("clear", &["subject", "name", "about"], clear),
    ("evaluate", &["expression", "subject"], evaluate),
    ("evaluate_among", &["expression", "characters"], evaluate_among),
    ("track_firings", &["event"], |host, request| done(host.society.track_firings(request.get("event").text()?))),
];

/// The fields `subject` and `name`.
pub(super) fn read_member<'a>(host: &Host, request: &Field<'a>) -> Result<(Subject, &'a str), Error> {
    Ok((request.get("subject").subject(&host.society)?, request.get("name").text()?))
}

fn option(host: &mut Host, request: &Field) -> Answer {
    let (subject, name) = read_member(host, request)?;
    only("option", host.society.option(subject, name)?)
}

fn set_option(host: &mut Host, request: &Field) -> Answer {
    let (subject, name) = read_member(host, request)?;
    done(host.society.set_option(subject, name, request.get("option").text()?))
}

fn add(host: &mut Host, request: &Field) -> Answer {
    let (subject, name) = read_member(host, request)?;
    done(host.society.add(subject, name, request.get("amount").number()?))
}

fn give(host: &mut Host, request: &Field) -> Answer {
    let (subject, name) = read_member(host, request)?;
    let mut giving = Giving::new();
    if let Some(scale) = request.given("scale") {
        giving = giving.scale(scale.number()?);
    }
    if let Some(about) = request.given("about") {
        giving = giving.about(about.id(&host.society)?);
    }
    if let Some(ticks) = request.given("ticks") {
        giving = giving.ticks(ticks.ticks()?);
    }
    if request.optional("stack", Field::truth)? == Some(true) {
        giving = giving.stack();
    }
    done(host.society.give_as(subject, name, giving))
}

fn clear(host: &mut Host, request: &Field) -> Answer {
    let (subject, name) = read_member(host, request)?;
    done(match request.given("about") {
        Some(about) => host.society.clear_about(subject, name, about.id(&host.society)?),
        None => host.society.clear(subject, name),
    })
}

fn evaluate(Host { society, .. }: &mut Host, request: &Field) -> Answer {
    let subject = request.get("subject").subject(society)?;
    let kinds = request.get("subject").list("a list of ids", |id| Ok(society.entity_kind(id.id(society)?)?))?;
    let expression = Expression::about(society.rules(), request.get("expression").text()?, &kinds)?;
    if expression.category().is_some() {
        return only("value", society.evaluate_option(&expression, subject)?);
    }
    number_or_truth(&expression, society.evaluate(&expression, subject)?)
}

fn evaluate_among(Host { society, .. }: &mut Host, request: &Field) -> Answer {
    let mut names = Vec::new();
    let mut ids = Vec::new();
    for (name, id) in request.get("characters").entries()? {
        let id = id.id(society)?;
        names.push(society.entity_kind(id)?.map_or_else(|| name.to_owned(), |kind| format!("{name}: {kind}")));
        ids.push(id);
    }
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let expression = Expression::among(society.rules(), request.get("expression").text()?, &names)?;
    number_or_truth(&expression, society.evaluate_among(&expression, &ids)?)
}

fn number_or_truth(expression: &Expression, value: f64) -> Answer {
    only("value", if expression.is_truth() { Value::from(value != 0.0) } else { value.into() })
}
