//! Finds the names that a state has, and how much is stored under each.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Round, beside, kinds};
use crate::base::hash_name;
use crate::ir::{Definitions, FullName, Section, Slot, SlotKind, Type};
use crate::migrate::holders::holders;
use crate::program::stored_name::StoredName;
use crate::state::State;
use crate::state::displaced::Displacement;

#[derive(Default)]
pub(super) struct Held {
    pub count: usize,
    /// Whether any of it is more than the default that the rules give it.
    pub is_in_use: bool,
}

pub(super) type Census = BTreeMap<FullName, Held>;

pub(super) fn take(state: &State, rules: &Definitions, round: Round) -> Census {
    let mut census = Census::new();
    let mut note = |parent: &str, name: &str, count: usize, may_be_in_use: bool| {
        let held = census.entry((round.section(), parent.into(), name.into())).or_default();
        held.count += count;
        held.is_in_use |= may_be_in_use && count > 0;
    };
    match round {
        Round::Definitions(Section::Categories) => {
            for (attribute, category) in state.names.with_category() {
                let count = state.cells(attribute).iter().filter(|(_, it)| !it.is_nan() && it.to_bits() != 0).count();
                note("", category, count, !has_only_defaults(state, rules, attribute));
            }
        }
        Round::Definitions(Section::Events) => {
            state.delayed.iter().for_each(|pending| note("", &pending.event, 1, true));
            stamped(state, rules).into_iter().for_each(|(event, count)| note("", &event, count, true));
        }
        Round::Definitions(Section::Tiers) => {
            let counts = tier_holders(state);
            state.names.of(SlotKind::Tier).iter().zip(counts).for_each(|(tier, count)| note("", tier, count, true));
            for item in &state.displaced {
                if let Displacement::Tier { was, parked, .. } = &item.what {
                    note("", was, usize::from(*parked), true);
                }
            }
        }
        Round::Definitions(section) => {
            for kind in kinds(section) {
                for (index, (name, count)) in state.names.of(kind).iter().zip(holders(state, kind)).enumerate() {
                    note("", StoredName::parse(name).name, count, !has_only_defaults(state, rules, kind.at(index)));
                }
            }
        }
        Round::Parameters => {
            for pending in state.delayed.iter() {
                let names = pending.parameters.iter().map(|it| &it.0).chain(pending.options.iter().map(|it| &it.0));
                names.for_each(|name| note(&pending.event, name, 1, true));
            }
        }
        Round::Options => options(state, rules, &mut |category, option, count| note(category, option, count, true)),
    }
    census
}

/// Whether a slot of the state holds nothing but what the rules would give it if it were new.
fn has_only_defaults(state: &State, rules: &Definitions, slot: Slot) -> bool {
    if !slot.kind.is_number() && slot.kind != SlotKind::Activity {
        return false;
    }
    let name = StoredName::parse(&state.names.of(slot.kind)[slot.index()]).name;
    let Some((defined, _)) = rules.slots(slot.kind).find(|(_, info)| &*info.name == name) else { return false };
    if let Some(attribute) = rules.attribute(defined) {
        state.cells(slot).iter().all(|&(_, value)| value.is_nan() || value == attribute.default)
    } else if let Some(score) = defined.index_if(SlotKind::Score) {
        let mut values = state.bonds.all().map(|(_, bond)| state.bonds.layout.score(bond, slot.index()));
        values.all(|value| value.is_nan() || value == rules.scores[score].def.default)
    } else {
        rules.default_activity == Some(defined.index())
    }
}

fn tier_holders(state: &State) -> Vec<usize> {
    let mut counts = vec![0; state.names.of(SlotKind::Tier).len()];
    for (_, bond) in state.bonds.all() {
        for score in 0..state.names.of(SlotKind::Score).len() {
            counts.get_mut(usize::from(state.bonds.layout.tier(bond, score))).into_iter().for_each(|it| *it += 1);
        }
    }
    counts
}

/// How many stamps each event has. Those go by a hash, so this finds only the names that a rename may be about.
fn stamped(state: &State, rules: &Definitions) -> BTreeMap<Arc<str>, usize> {
    let mut counts: BTreeMap<u64, usize> = state.stamps.by_name.keys().map(|&event| (event, 0)).collect();
    state.stamps.iter().for_each(|((.., event), _)| *counts.entry(event).or_default() += 1);
    let claimed = rules.renamed.iter().flat_map(|(name, it)| it.formerly.iter().map(|old| beside(name, old)));
    let successors = state.renames.iter().map(|(old, successor)| beside(old, &successor.name));
    let names = claimed.chain(successors).map(|it| it.2).chain(rules.events.iter().map(|it| it.info.name.clone()));
    names.filter_map(|name| counts.get(&hash_name(&name)).map(|&count| (name, count))).collect()
}

/// Tells `note` of each category and option that the state has, with how often.
fn options(state: &State, rules: &Definitions, note: &mut dyn FnMut(&str, &str, usize)) {
    for (attribute, category) in state.names.with_category() {
        let listed = state.names.options.get(category).map_or(&[][..], Vec::as_slice);
        let mut counts = vec![0; listed.len() + 1];
        for (_, value) in state.cells(attribute) {
            counts.get_mut(value as usize).into_iter().for_each(|count| *count += 1);
        }
        listed.iter().zip(&counts[1..]).for_each(|(option, &count)| note(category, option, count));
    }
    for ((_, attribute), option) in state.waiting_options() {
        note(StoredName::parse(attribute).category.unwrap_or_default(), option, 1);
    }
    let categories = parameter_categories(rules);
    for pending in state.delayed.iter() {
        for (parameter, option) in &pending.options {
            categories.get(&(&*pending.event, &**parameter)).into_iter().for_each(|category| note(category, option, 1));
        }
    }
}

/// The category of each parameter that has one, by the names of its event and itself.
pub(super) fn parameter_categories(rules: &Definitions) -> BTreeMap<(&str, &str), &Arc<str>> {
    let parameters = rules.events.iter().flat_map(|event| event.def.parameters.iter().map(move |it| (event, it)));
    let with_category = parameters.filter_map(|(event, parameter)| {
        let Type::Category(category) = parameter.def.ty else { return None };
        Some(((&*event.info.name, &*parameter.info.name), &rules.categories[usize::from(category)].info.name))
    });
    with_category.collect()
}
