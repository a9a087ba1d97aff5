//! Lists what the rules define and what a society holds, as reports show it.

use kith::{Bond, CharacterId, Definition, Event, EventKind, Presence, Ruleset, Scope, Section, Society, Subject};

use crate::format::rounded;
use crate::scenario::NO_OPTION;

/// The definitions of a section that aren't hidden, and have this scope if one is given.
pub fn visible(rules: &Ruleset, section: Section, scope: Option<Scope>) -> impl Iterator<Item = Definition<'_>> {
    rules.definitions(section).filter(move |found| !found.is_hidden() && (scope.is_none() || found.scope() == scope))
}

/// The stats and then the attributes that are listed for a kind of subject, whether they hold numbers or options.
pub fn visible_fields(society: &Society, scope: Scope) -> impl Iterator<Item = Definition<'_>> {
    [Section::Stats, Section::Attributes]
        .into_iter()
        .flat_map(move |section| visible(society.rules(), section, Some(scope)))
}

/// Those of the [`visible_fields`] that hold numbers.
pub fn visible_numbers(society: &Society, scope: Scope) -> impl Iterator<Item = Definition<'_>> {
    visible_fields(society, scope).filter(|field| field.category().is_none())
}

/// The stats and then the attributes that are listed for a character, or for an entity of its kind.
pub fn fields_of(society: &Society, id: CharacterId) -> impl Iterator<Item = Definition<'_>> {
    let kind = society.entity_kind(id).ok().flatten();
    let scope = if kind.is_some() { Scope::Entity } else { Scope::Character };
    visible_fields(society, scope).filter(move |field| field.entity() == kind)
}

/// What a stat or attribute holds, for a table: an option's label, or a number to about three digits.
pub fn shown(society: &Society, subject: impl Into<Subject>, field: &Definition) -> Option<String> {
    if field.category().is_none() {
        return society.get(subject, field.name()).ok().map(rounded);
    }
    let held = society.option(subject, field.name()).ok()?;
    Some(field.options().find(|option| Some(option.name()) == held).map_or(NO_OPTION.to_owned(), |it| label(&it)))
}

/// Whether this is a character, and neither away nor retired.
pub fn is_present_character(society: &Society, id: CharacterId) -> bool {
    society.presence(id) == Ok(Presence::Present) && society.entity_kind(id) == Ok(None)
}

/// The characters, the absent included, in spawn order.
pub fn all_characters(society: &Society) -> Vec<CharacterId> {
    let mut ids: Vec<_> = society.characters().chain(society.absent()).collect();
    ids.sort_unstable();
    ids
}

/// Whether reports show this one: it is a character, or an entity of a kind that the rules have and don't hide.
pub fn is_listed(society: &Society, id: CharacterId) -> bool {
    let is_visible = |kind| society.rules().definition(Section::Entities, kind).is_some_and(|kind| !kind.is_hidden());
    society.entity_kind(id).is_ok_and(|kind| kind.is_none_or(is_visible))
}

/// The entities that reports show, in spawn order.
pub fn visible_entities(society: &Society) -> impl Iterator<Item = CharacterId> {
    society.entities().filter(|&id| is_listed(society, id))
}

/// The absent who are away, or else those who are retired.
pub fn absent_as(society: &Society, presence: Presence) -> impl Iterator<Item = CharacterId> {
    society.absent().filter(move |&id| society.presence(id) == Ok(presence))
}

/// A definition's label, or else its name with spaces between the words.
pub fn label(definition: &Definition) -> String {
    if definition.label() == definition.name() {
        definition.name().replace('_', " ")
    } else {
        definition.label().to_owned()
    }
}

/// The label of the definition with this name, or the name itself if the section lacks it.
pub fn label_of(rules: &Ruleset, section: Section, name: &str) -> String {
    rules.definition(section, name).map_or_else(|| name.to_owned(), |definition| label(&definition))
}

/// Every bond between two present characters. A mutual one comes once from each end.
pub fn all_bonds(society: &Society) -> impl Iterator<Item = Bond<'_>> {
    let has_others = society.absent().chain(society.entities()).next().is_some();
    let bonds = society.characters().flat_map(|id| society.bonds(id).into_iter().flatten());
    bonds.filter(move |bond| !has_others || is_present_character(society, bond.other()))
}

/// Every bond that has an entity at one end or both, and nobody absent at the other.
pub fn entity_bonds(society: &Society) -> impl Iterator<Item = Bond<'_>> {
    let has_entities = society.entities().next().is_some();
    let owners = society.characters().filter(move |_| has_entities).chain(society.entities());
    owners.flat_map(|id| society.bonds(id).into_iter().flatten()).filter(|bond| {
        society.presence(bond.other()) == Ok(Presence::Present)
            && ![bond.owner(), bond.other()].iter().all(|&id| is_present_character(society, id))
    })
}

/// Whether an event is a change to something mutual, which is told once for both characters.
pub fn is_mutual(event: &Event, rules: &Ruleset) -> bool {
    let deciding = match event.kind() {
        EventKind::BondFormed | EventKind::BondEvicted => {
            return rules.definitions(Section::Scores).any(|score| score.is_mutual());
        }
        EventKind::TierEntered | EventKind::TierLeft => {
            event.definition(rules).and_then(|tier| rules.definition(Section::Scores, tier.score()?))
        }
        _ => event.definition(rules),
    };
    deciding.is_some_and(|definition| definition.is_mutual())
}
