//! What counts in each kind of definition.

use std::ops::Range;

use super::Feed;
use crate::ir::{
    Affix, Attribute, Band, BandRow, Cap, Defined, Definitions, DerivedAffix, EventDef, Group, Memory, ModifierDef,
    Parameter, Renamed, Rule, Score, Stat, Table, Tag, Tier,
};

/// A name counts, as games call by it and dice are keyed by it. `hidden` decides which events a game gets.
impl<T: Feed> Feed for Defined<T> {
    fn feed(&self, hash: &mut u64) {
        feed!(hash: self.info.name, self.info.hidden, self.def);
    }
}

impl Feed for Range<usize> {
    fn feed(&self, hash: &mut u64) {
        feed!(hash: self.start, self.end);
    }
}

structs! {
    Definitions {
        metric, day, default_activity, cap, values, categories, entities, tags, tables, character_attributes,
        bond_attributes, world_attributes, traits, activities, spaces, bands, scores, tiers, affixes, derived, origins,
        moods, memories, stats, events, rules, renamed
    } .. { spread }
    Affix { mutual, exempt_from_cap, outlives, at_most, ends }
    Attribute { ty, of, bounds, default, mutual, formula }
    Band { rows }
    BandRow { kind, from, to } .. { span }
    Cap { score, keep }
    DerivedAffix { steps, repeat, ends }
    Group { smallest } .. { name }
    Memory { score, mutual, modifier }
    ModifierDef { value, ticks, stacks, older_worth, fades, curve, factors }
    Parameter { ty, bounds, default }
    Renamed { formerly }
    Rule { trigger, once, condition, effects } .. { spread }
    Score { bounds, default, mutual, rounding, changes, standing, every, ceiling, floor, tiers, middle }
        .. { spread }
    Stat { scope, of, formula, bounds, ty, of_attribute }
    Table { keys, cells, same, default, symmetric }
    Tag { members, keep, drops }
    Tier { score, at_least, at_most, exit, enter_if, permanent }
    EventDef { templates, types, takes_absent, offered, group, parameters, requires, cooldown, weight, effects }
        .. { participants }
}
