//! A save's digests say that its bonds fit certain rules already, which lets adopting those rules skip work. The file
//! may lie, so a digest stands only if the bonds bear it out. Without it, they are fitted as in any reload.

use std::sync::Arc;

use crate::base::Owner;
use crate::ir::{Attribute, DefList, Defined, Definitions, NONE, SlotKind, Type};
use crate::program::Program;
use crate::program::stored_name::StoredName;
use crate::state::{State, modifiers, record};

pub(crate) fn forget_false_digests(state: &mut State, program: &Program) {
    for (score, &digest) in program.tiers.digests.iter().enumerate() {
        if let Some(column) = state.names.index(SlotKind::Score, &program.defs.scores[score].info.name)
            && state.tier_digests[column] == digest
            && !fits_tier_rules(state, program, score, column)
        {
            state.tier_digests[column] = 0;
        }
    }
    if program.has_mutual() && state.mutuals == program.mutuals && !is_symmetric(state, program) {
        state.mutuals = 0;
    }
}

/// Whether each bond's value is one that the score can hold, and its tier one of that score's.
fn fits_tier_rules(state: &State, program: &Program, score: usize, column: usize) -> bool {
    let (rules, layout) = (&program.defs, state.bonds.layout);
    let score = &rules.scores[score].def;
    let is_own = |name: &Arc<str>| rules.tiers[score.tiers.clone()].iter().any(|tier| tier.info.name == *name);
    let is_own: Vec<bool> = state.names.of(SlotKind::Tier).iter().map(is_own).collect();
    state.bonds.all().all(|(_, bond)| {
        let (value, tier) = (layout.score(bond, column), layout.tier(bond, column));
        score.nearest_allowed(value) == value
            && if tier == NONE { score.tiers.is_empty() } else { is_own[usize::from(tier)] }
    })
}

/// The mutual definitions of one kind, each with where the save has it. `None` if one of them isn't in use there.
fn columns<'a, T>(
    state: &State,
    rules: &Definitions,
    kind: SlotKind,
    table: &'a DefList<T>,
) -> Option<Vec<(usize, &'a T)>> {
    let column = |index: usize| {
        let name = StoredName::text(rules, kind.at(index));
        state.names.index(kind, &name).filter(|&at| at < state.names.defined[kind as usize])
    };
    let mutual = table.iter().enumerate().filter(|&(index, _)| rules.is_mutual(kind.at(index)));
    mutual.map(|(index, it)| Some((column(index)?, &it.def))).collect()
}

/// Whether each bond agrees with its reverse on all that is mutual, or where it has none, with a new bond.
fn is_symmetric(state: &State, program: &Program) -> bool {
    let (rules, layout) = (&program.defs, state.bonds.layout);
    let (Some(scores), Some(attributes), Some(affixes), Some(memories)) = (
        columns(state, rules, SlotKind::Score, &rules.scores),
        columns(state, rules, SlotKind::BondAttribute, &rules.bond_attributes),
        columns(state, rules, SlotKind::Affix, &rules.affixes),
        columns(state, rules, SlotKind::Memory, &rules.memories),
    ) else {
        return false;
    };
    // Other options would give the numbers that are compared here another meaning.
    let has_same_options = |category: &Defined<DefList<()>>| {
        let listed = state.names.options.get(&category.info.name);
        listed.is_none_or(|listed| listed.iter().eq(category.def.iter().map(|option| &option.info.name)))
    };
    let is_comparable = |attribute: &Attribute| match attribute.ty {
        Type::Category(category) => has_same_options(&rules.categories[usize::from(category)]),
        Type::Number | Type::Truth => true,
    };
    if !attributes.iter().all(|(_, attribute)| is_comparable(attribute)) {
        return false;
    }
    state.bonds.all().all(|(owner, bond)| {
        let partner = record::partner(bond);
        let reverse = state.bonds.get(partner, owner);
        let has_memories = !state.bonds.memories_of(owner, partner).is_empty();
        scores.iter().all(|&(at, score)| {
            layout.score(bond, at) == reverse.map_or(score.default, |reverse| layout.score(reverse, at))
                && reverse.is_none_or(|reverse| layout.tier(bond, at) == layout.tier(reverse, at))
        }) && attributes.iter().all(|&(at, attribute)| {
            layout.attribute(bond, at) == reverse.map_or(attribute.default, |reverse| layout.attribute(reverse, at))
        }) && affixes.iter().all(|&(at, _)| layout.affix(bond, at) == reverse.is_some_and(|it| layout.affix(it, at)))
            && (!has_memories
                || memories.iter().all(|&(at, _)| {
                    modifiers::are_same(
                        state.copies(Owner::bond(owner, partner), at),
                        state.copies(Owner::bond(partner, owner), at),
                    )
                }))
    })
}
