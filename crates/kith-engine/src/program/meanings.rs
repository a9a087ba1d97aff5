//! What each name means to a game that uses it.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::Scope;
use crate::rules::definitions::{Definitions, Table};

/// Something that a character, a bond or the world has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Member {
    Attribute(usize),
    Stat(usize),
    Score(usize),
    Trait(usize),
    Activity(usize),
    Mood(usize),
    Tier(usize),
    Affix(usize),
    Origin(usize),
    Memory(usize),
}

/// One name may mean something in each scope, and name an event besides.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Meanings {
    members: [Option<Member>; 3],
    pub event: Option<usize>,
}

impl Meanings {
    #[inline]
    pub fn member(&self, scope: Scope) -> Option<Member> {
        self.members[scope as usize]
    }
}

type All = BTreeMap<Arc<str>, Meanings>;

/// Every name that a game can pass. Events' parameters are among them, with no meaning of their own.
pub(super) fn collect(rules: &Definitions) -> All {
    fn add<T>(all: &mut All, table: &Table<T>, scope: Scope, member: fn(usize) -> Member) {
        for (index, entry) in table.iter().enumerate() {
            all.entry(entry.info.name.clone()).or_default().members[scope as usize] = Some(member(index));
        }
    }
    let mut all = All::new();
    add(&mut all, &rules.character_attributes, Scope::Character, Member::Attribute);
    add(&mut all, &rules.traits, Scope::Character, Member::Trait);
    add(&mut all, &rules.activities, Scope::Character, Member::Activity);
    add(&mut all, &rules.moods, Scope::Character, Member::Mood);
    add(&mut all, &rules.bond_attributes, Scope::Bond, Member::Attribute);
    add(&mut all, &rules.scores, Scope::Bond, Member::Score);
    add(&mut all, &rules.tiers, Scope::Bond, Member::Tier);
    add(&mut all, &rules.affixes, Scope::Bond, Member::Affix);
    add(&mut all, &rules.origins, Scope::Bond, Member::Origin);
    add(&mut all, &rules.memories, Scope::Bond, Member::Memory);
    add(&mut all, &rules.world_attributes, Scope::World, Member::Attribute);
    for (index, stat) in rules.stats.iter().enumerate().filter(|(_, stat)| !stat.def.of_attribute) {
        all.entry(stat.info.name.clone()).or_default().members[stat.def.scope as usize] = Some(Member::Stat(index));
    }
    for (index, event) in rules.events.iter().enumerate() {
        all.entry(event.info.name.clone()).or_default().event = Some(index);
        for parameter in &event.def.parameters {
            all.entry(parameter.info.name.clone()).or_default();
        }
    }
    all
}
