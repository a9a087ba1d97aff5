//! The closing lines about options, entities and the absent.

use std::collections::HashMap;

use kith::{CharacterId, Definition, Presence, Scope, Section, Society};
use kith_lab::Play;
use kith_lab::definitions::{absent_as, fields_of, label, shown, visible, visible_fields};

use super::{MAX_NAMED, join_some};

/// A lead, and the text beside it.
pub(super) type Note = (String, String);

/// For each stat or attribute with a category, how many characters hold each option, the commonest first.
pub(super) fn commonest_options(society: &Society) -> Vec<Note> {
    let line = |field: Definition| {
        let mut counts = HashMap::<String, usize>::new();
        society
            .characters()
            .filter_map(|id| shown(society, id, &field))
            .for_each(|it| *counts.entry(it).or_default() += 1);
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
        let parts: Vec<_> = counts.iter().map(|(option, count)| format!("{count} {option}")).collect();
        (label(&field), join_some(&parts, MAX_NAMED))
    };
    visible_fields(society, Scope::Character).filter(|field| field.category().is_some()).map(line).collect()
}

/// For each kind of entity, those that there are, each with its stats and attributes.
pub(super) fn entities(play: &Play) -> Vec<Note> {
    let society = play.society();
    let describe = |(at, id): (usize, CharacterId)| {
        let part = |field: Definition| Some(format!("{} {}", label(&field), shown(society, id, &field)?));
        let fields: Vec<_> =
            if at < MAX_NAMED { fields_of(society, id).filter_map(part).collect() } else { Vec::new() };
        let name = play.roster().name(id);
        if fields.is_empty() { name.to_owned() } else { format!("{name} ({})", fields.join(", ")) }
    };
    let line = |kind: Definition| {
        let all: Vec<_> = society.entities_of(kind.name()).into_iter().flatten().enumerate().map(describe).collect();
        (label(&kind), join_some(&all, MAX_NAMED))
    };
    visible(society.rules(), Section::Entities, None).map(line).collect()
}

pub(super) fn absent(play: &Play) -> [Note; 2] {
    [("Away", Presence::Away), ("Retired", Presence::Retired)].map(|(lead, presence)| {
        let names: Vec<_> = absent_as(play.society(), presence).map(|id| play.roster().name(id)).collect();
        (lead.to_owned(), join_some(&names, MAX_NAMED))
    })
}
