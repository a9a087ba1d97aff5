//! Requests about who is in the society, and where.

use kith::{Character, CharacterId, Society};
use serde_json::{Value, json};

use super::{Answer, Request, done, id_list, merged, only};
use crate::host::fields::Field;
use crate::host::frame::placed;
use crate::host::{Error, Host};
use crate::json::StateView;

const CHARACTER_FIELDS: &[&str] = &["name", "entity", "place", "activity", "attributes", "traits"];

pub(super) const REQUESTS: &[Request] = &[
    ("spawn", CHARACTER_FIELDS, spawn),
    ("preview", &["character", "name"], preview),
    ("characters", &[], characters),
    ("entities_of", &["kind"], entities_of),
    ("character", &["id"], character),
    ("rename", &["id", "name"], rename),
    ("send_away", &["id"], |host, request| change(host, request, Society::send_away)),
    ("bring_back", &["id"], |host, request| change(host, request, Society::bring_back)),
    ("retire", &["id"], |host, request| change(host, request, Society::retire)),
    ("leave_map", &["id"], |host, request| change(host, request, Society::leave_map)),
    ("nearby", &["id", "reach"], nearby),
    ("set_zones_open", &["zone", "other", "open"], set_zones_open),
    ("are_zones_open", &["zone", "other"], are_zones_open),
];

fn read_character(fields: &Field) -> Result<Character, Error> {
    let name = fields.get("name").text()?;
    let mut character = match fields.optional("entity", Field::text)? {
        Some(kind) => Character::entity(kind, name),
        None => Character::new(name),
    };
    character = placed(character, fields.optional("place", Field::place)?);
    if let Some(activity) = fields.optional("activity", Field::text)? {
        character = character.doing(activity);
    }
    for (attribute, value) in fields.get("attributes").entries()? {
        value.argument()?;
        character = match value.text() {
            Ok(option) => character.with_option(attribute, option),
            Err(_) => character.with(attribute, value.number()?),
        };
    }
    Ok(fields.get("traits").texts()?.into_iter().fold(character, Character::with_trait))
}

fn spawn(host: &mut Host, request: &Field) -> Answer {
    only("id", host.society.spawn(read_character(request)?)?.to_bits())
}

fn preview(host: &mut Host, request: &Field) -> Answer {
    let candidate = request.get("character");
    candidate.check_keys(CHARACTER_FIELDS)?;
    let name = request.get("name").text()?;
    let toward = host.society.preview(read_character(&candidate)?)?.toward_each(name)?;
    only("toward", toward.iter().map(|(id, value)| json!({"id": id, "value": value})).collect::<Value>())
}

fn characters(Host { society, .. }: &mut Host, _: &Field) -> Answer {
    Ok(json!({
        "characters": id_list(society.characters()),
        "absent": id_list(society.absent()),
        "entities": id_list(society.entities()),
    }))
}

fn entities_of(host: &mut Host, request: &Field) -> Answer {
    only("ids", id_list(host.society.entities_of(request.get("kind").text()?)?))
}

fn character(Host { society, .. }: &mut Host, request: &Field) -> Answer {
    let id = request.get("id").id(society)?;
    let basics = json!({
        "id": id,
        "name": society.name(id)?,
        "entity": null,
        "presence": society.presence(id)?.as_str(),
        "place": society.place(id)?.map(|place| json!({"x": place.x, "y": place.y, "zone": place.zone})),
        "activity": society.activity(id)?,
        "traits": [],
        "moods": {},
    });
    Ok(merged(basics, StateView::new(society).member(id)?))
}

fn rename(Host { society, .. }: &mut Host, request: &Field) -> Answer {
    done(society.rename(request.get("id").id(society)?, request.get("name").text()?))
}

/// Answers a request that takes nothing but an id.
fn change(host: &mut Host, request: &Field, call: fn(&mut Society, CharacterId) -> Result<(), kith::Error>) -> Answer {
    let id = request.get("id").id(&host.society)?;
    done(call(&mut host.society, id))
}

fn nearby(Host { society, .. }: &mut Host, request: &Field) -> Answer {
    only("ids", id_list(society.nearby(request.get("id").id(society)?, request.get("reach").number()?)?))
}

fn set_zones_open(host: &mut Host, request: &Field) -> Answer {
    let is_open = request.get("open").truth()?;
    done(host.society.set_zones_open(request.get("zone").natural()?, request.get("other").natural()?, is_open))
}

fn are_zones_open(host: &mut Host, request: &Field) -> Answer {
    only("open", host.society.are_zones_open(request.get("zone").natural()?, request.get("other").natural()?))
}
