//! What each name means to a game that uses it.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::Scope;
use crate::ir::{Definitions, Member, SlotKind};

/// One name may mean something in each scope, and name an event and a kind of entity besides.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct NameBindings {
    members: [Option<Member>; 3],
    pub event: Option<usize>,
    /// The kind of entity that has the name.
    pub entity: Option<u16>,
}

impl NameBindings {
    #[inline]
    pub fn member(&self, scope: Scope) -> Option<Member> {
        self.members[scope as usize]
    }

    /// The index of the slot of this kind that has the name.
    #[inline]
    pub fn slot(&self, kind: SlotKind) -> Option<usize> {
        self.member(kind.scope())?.slot()?.index_if(kind)
    }
}

/// Every name that a game can pass. Events' parameters and options are among them, with no meaning of their own.
pub(super) fn collect(rules: &Definitions) -> BTreeMap<Arc<str>, NameBindings> {
    let mut all: BTreeMap<Arc<str>, NameBindings> = BTreeMap::new();
    for (member, scope, info) in rules.members() {
        all.entry(info.name.clone()).or_default().members[scope as usize] = Some(member);
    }
    for (index, event) in rules.events.iter().enumerate() {
        all.entry(event.info.name.clone()).or_default().event = Some(index);
        for parameter in &event.def.parameters {
            all.entry(parameter.info.name.clone()).or_default();
        }
    }
    for (slot, info) in rules.slots(SlotKind::Entity) {
        all.entry(info.name.clone()).or_default().entity = Some(slot.index);
    }
    for category in &rules.categories {
        for option in category.def.iter().map(|option| option.info.name.clone()).chain(["none".into()]) {
            all.entry(option).or_default();
        }
    }
    all
}
