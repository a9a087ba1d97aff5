//! Lists what the rules define and what a society holds, as reports show it.

use kith::{Bond, Definition, Event, EventKind, Ruleset, Scope, Section, Society};

/// The definitions of a section that aren't hidden, and have this scope if one is given.
pub fn visible(rules: &Ruleset, section: Section, scope: Option<Scope>) -> impl Iterator<Item = Definition<'_>> {
    rules.definitions(section).filter(move |found| !found.is_hidden() && (scope.is_none() || found.scope() == scope))
}

/// The stats and then the attributes that are listed for a kind of subject.
pub fn visible_numbers(society: &Society, scope: Scope) -> impl Iterator<Item = Definition<'_>> {
    [Section::Stats, Section::Attributes]
        .into_iter()
        .flat_map(move |section| visible(society.rules(), section, Some(scope)))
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

/// Every bond of a society. A mutual one comes once from each end.
pub fn all_bonds(society: &Society) -> impl Iterator<Item = Bond<'_>> {
    society.characters().flat_map(|id| society.bonds(id).into_iter().flatten())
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
