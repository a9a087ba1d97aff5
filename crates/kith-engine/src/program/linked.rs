//! Which affixes and tiers are worth an index of their members.

use std::collections::BTreeSet;

use crate::ir::{Definitions, Op, Slot, SlotKind, Source, Trigger, Visit, visit_effects};

/// The affix, derived affix or tier that a source follows, if it follows one.
fn followed_slot(source: &Source) -> Option<Slot> {
    if let Source::Sample(inner, ..) = source {
        return followed_slot(inner);
    }
    if let Source::Related(_, step) = source { Some(step.slot) } else { None }
}

/// The slots to index, in ascending order: those that a path or a source follows, and the affixes that have an
/// `at_most` or join an entity.
pub(super) fn linked_slots(rules: &Definitions) -> Vec<Slot> {
    let mut slots: BTreeSet<Slot> = rules.derived.iter().flat_map(|it| &it.def.steps).map(|step| step.slot).collect();
    for (index, affix) in rules.affixes.iter().enumerate() {
        let needs_index = affix.def.at_most.is_some() || affix.def.ends != <[_; 2]>::default();
        slots.extend(needs_index.then(|| SlotKind::Affix.at(index)));
    }
    rules.visit_exprs(&mut |expr| {
        if let Op::Aggregate(aggregate) = &expr.op {
            slots.extend(aggregate.source().and_then(followed_slot));
        }
    });
    for effects in rules.effect_lists() {
        visit_effects(effects, &mut |effect| {
            slots.extend(effect.query().and_then(|query| followed_slot(&query.source)))
        });
    }
    for rule in &rules.rules {
        if let Trigger::Every(_, Visit::Pairs(source)) = &rule.def.trigger {
            slots.extend(followed_slot(source));
        }
    }
    slots.into_iter().filter(|slot| slot.kind != SlotKind::Derived).collect()
}
