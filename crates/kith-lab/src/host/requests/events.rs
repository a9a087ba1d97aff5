//! Requests that fire events, list those that could be fired, and tell of those that were drained.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use kith::tooling::{queued_events, someone};
use kith::{Change, CharacterId, Choice, Event, Section, Society, StoryPart, Subject};
use serde_json::{Value, json};

use super::{Answer, Request, id_list, nothing, only};
use crate::format::counted;
use crate::host::fields::Field;
use crate::host::{Error, ErrorKind, Host};

pub(super) const REQUESTS: &[Request] = &[
    ("fire", &["event", "characters", "parameters"], fire),
    ("choices", &["actor", "target"], choices),
    ("choices_nearby", &["actor", "template", "reach"], choices_nearby),
    ("event", &["index"], event),
    ("events", &[], |host, _| only("events", EventView::new(host).describe_all(&host.drained))),
    ("set_event_limit", &["limit"], set_event_limit),
];

fn fire(host: &mut Host, request: &Field) -> Answer {
    let event = request.get("event").text()?;
    let characters = request.get("characters").ids(&host.society)?;
    let outcome = host.society.fire_with_arguments(event, &characters, &request.get("parameters").arguments()?)?;
    let mut answer =
        json!({"refusal": outcome.refusal(), "changes": outcome.changes().map(describe_change).collect::<Value>()});
    let events: Vec<Event> = outcome.events().cloned().collect();
    answer["events"] = EventView::new(host).describe_all(&events);
    Ok(answer)
}

fn choices(Host { society, .. }: &mut Host, request: &Field) -> Answer {
    let actor = request.get("actor").id(society)?;
    describe_choices(&society.choices(actor, request.get("target").id(society)?)?, society)
}

fn choices_nearby(Host { society, .. }: &mut Host, request: &Field) -> Answer {
    let actor = request.get("actor").id(society)?;
    let template = request.get("template").text()?;
    describe_choices(&society.choices_nearby(actor, template, request.get("reach").number()?)?, society)
}

fn event(host: &mut Host, request: &Field) -> Answer {
    let index = request.get("index").natural()?;
    let Some(event) = host.drained.get(index as usize) else {
        let drained = counted(host.drained.len() as u64, "event");
        return Err(Error::new(ErrorKind::Rejected, format!("`index` is {index}, but the last drain gave {drained}")));
    };
    Ok(EventView::new(host).describe(event))
}

fn set_event_limit(host: &mut Host, request: &Field) -> Answer {
    host.society.set_event_limit(request.get("limit").natural()? as usize);
    Ok(nothing())
}

fn describe_change(change: Change) -> Value {
    let subject = match change.subject {
        Subject::Character(id) => vec![id],
        Subject::Bond(owner, other) => vec![owner, other],
        _ => Vec::new(),
    };
    json!({
        "subject": id_list(subject),
        "name": change.name,
        "before": change.before,
        "after": change.after,
        "option_before": change.option_before,
        "option_after": change.option_after,
    })
}

fn describe_choices(choices: &[Choice], society: &Society) -> Answer {
    let describe = |choice: &Choice| {
        let event = society.rules().definition(Section::Events, choice.event);
        let refusal_label = |name| event.and_then(|event| event.requirement(name)).map_or(name, |it| it.label());
        json!({
            "event": choice.event,
            "label": event.map(|event| event.label()),
            "target": choice.target,
            "weight": choice.weight,
            "refusal": choice.refusal,
            "refusal_label": choice.refusal.map(refusal_label),
        })
    };
    only("choices", choices.iter().map(describe).collect::<Value>())
}

/// Describes events, with their stories.
struct EventView<'a> {
    host: &'a Host,
    /// The names of those whom a rule has removed, which only the events of their removal still hold.
    removed: OnceCell<BTreeMap<CharacterId, &'a str>>,
}

impl<'a> EventView<'a> {
    fn new(host: &'a Host) -> Self {
        Self { host, removed: OnceCell::new() }
    }

    fn name(&self, id: CharacterId) -> String {
        let Host { society, drained, .. } = self.host;
        let removal = |event: &'a Event| Some((*event.characters().first()?, event.removed_name()?));
        let removals = || drained.iter().chain(queued_events(society)).filter_map(removal).collect();
        let name = society.name(id).ok().or_else(|| self.removed.get_or_init(removals).get(&id).copied());
        name.map_or_else(|| someone(society.rules()), str::to_owned)
    }

    fn describe_all(&self, events: &[Event]) -> Value {
        events.iter().map(|event| self.describe(event)).collect()
    }

    fn describe(&self, event: &Event) -> Value {
        let rules = self.host.society.rules();
        let part = |part| match part {
            StoryPart::Text(text) => Value::from(text),
            StoryPart::Character(id) => id.to_bits().into(),
            _ => Value::Null,
        };
        json!({
            "tick": event.tick(),
            "kind": event.kind().as_str(),
            "name": Some(event.name()).filter(|name| !name.is_empty()),
            "characters": event.characters(),
            "parameters": crate::json::parameters(event),
            "requirement": event.refusal(),
            "about": event.about(),
            "removed_name": event.removed_name(),
            "story": event.story(rules, |id| self.name(id)),
            "story_parts": event.story_parts(rules).into_iter().flatten().map(part).collect::<Value>(),
        })
    }
}
