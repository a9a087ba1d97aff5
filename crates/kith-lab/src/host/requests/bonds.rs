//! Requests about bonds and relations, and about the copies of moods and memories.

use kith::{Bond, CharacterId, Modifier, Society};
use serde_json::{Value, json};

use super::{Answer, Request, done, id_list, merged, only};
use crate::host::fields::Field;
use crate::host::{Error, Host};
use crate::json::StateView;

pub(super) const REQUESTS: &[Request] = &[
    ("bonds", &["id", "tier"], bonds),
    ("bond", &["owner", "other"], bond),
    ("forget", &["owner", "other"], forget),
    ("related", &["id", "relation"], related),
    ("related_to", &["id", "relation"], related_to),
    ("moods", &["id"], moods),
    ("memories", &["owner", "other"], memories),
];

fn bonds(Host { society, .. }: &mut Host, request: &Field) -> Answer {
    let id = request.get("id").id(society)?;
    let bonds: Vec<Bond> = match request.optional("tier", Field::text)? {
        Some(tier) => society.bonds_in(id, tier)?.collect(),
        None => society.bonds(id)?.collect(),
    };
    let view = StateView::new(society);
    only("bonds", bonds.iter().map(|bond| describe_bond(bond, &view)).collect::<Value>())
}

fn bond(Host { society, .. }: &mut Host, request: &Field) -> Answer {
    let (owner, other) = read_ends(request, society)?;
    only("bond", society.bond(owner, other)?.map(|bond| describe_bond(&bond, &StateView::new(society))))
}

fn forget(Host { society, .. }: &mut Host, request: &Field) -> Answer {
    let (owner, other) = read_ends(request, society)?;
    done(society.forget(owner, other))
}

fn related(Host { society, .. }: &mut Host, request: &Field) -> Answer {
    only("ids", id_list(society.related(request.get("id").id(society)?, request.get("relation").text()?)?))
}

fn related_to(Host { society, .. }: &mut Host, request: &Field) -> Answer {
    only("ids", id_list(society.related_to(request.get("id").id(society)?, request.get("relation").text()?)?))
}

fn moods(Host { society, .. }: &mut Host, request: &Field) -> Answer {
    only("moods", describe_copies(&society.moods(request.get("id").id(society)?)?))
}

fn memories(Host { society, .. }: &mut Host, request: &Field) -> Answer {
    let (owner, other) = read_ends(request, society)?;
    only("memories", describe_copies(&society.bond(owner, other)?.map(|bond| bond.memories()).unwrap_or_default()))
}

fn read_ends(request: &Field, society: &Society) -> Result<(CharacterId, CharacterId), Error> {
    Ok((request.get("owner").id(society)?, request.get("other").id(society)?))
}

fn describe_bond(bond: &Bond, view: &StateView) -> Value {
    let basics = json!({"owner": bond.owner(), "other": bond.other(), "formed": bond.formed(), "attributes": {}, "memories": {}});
    merged(basics, view.bond(bond))
}

fn describe_copies(copies: &[Modifier]) -> Value {
    let describe =
        |it: &Modifier| json!({"name": it.name, "value": it.value, "ticks_left": it.ticks_left, "about": it.about});
    copies.iter().map(describe).collect()
}
