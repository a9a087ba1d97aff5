//! Swaps pairs of names in every place where a state holds a name or its hash.

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::Arc;

use super::Round;
use super::census::parameter_categories;
use crate::base::{Scope, hash_name};
use crate::ir::{Definitions, FullName, Section, SlotKind};
use crate::program::Program;
use crate::program::stored_name::StoredName;
use crate::state::State;
use crate::state::displaced::Displacement;

/// Pairs of names, no two of which share one.
#[derive(Default)]
pub(super) struct Swaps {
    /// By category or event, which is empty for a definition, each name with the other of its pair.
    others: BTreeMap<Arc<str>, BTreeMap<Arc<str>, Arc<str>>>,
    /// The hash of each old name, with that of its new one.
    hashes: BTreeMap<u64, u64>,
}

impl Swaps {
    pub fn add(&mut self, (_, parent, old): &FullName, (_, _, new): &FullName) {
        self.others.entry(parent.clone()).or_default().extend([(old.clone(), new.clone()), (new.clone(), old.clone())]);
        self.hashes.insert(hash_name(old), hash_name(new));
    }

    fn other(&self, parent: &str, name: &str) -> Option<&Arc<str>> {
        self.others.get(parent)?.get(name)
    }

    fn swap(&self, parent: &str, name: &mut Arc<str>) {
        if let Some(other) = self.other(parent, name) {
            *name = other.clone();
        }
    }

    pub fn apply(&self, state: &mut State, program: &Program, round: Round) {
        if self.others.is_empty() {
            return;
        }
        match round {
            Round::Definitions(Section::Events) => return self.events(state),
            Round::Parameters => return self.parameters(state),
            Round::Options => self.options(state, &program.defs),
            Round::Definitions(section) => self.slots(state, section),
        }
        // The digests vouch for what was under each name before, so what they cover is fitted again.
        state.mutuals = !program.mutuals;
        state.ranges = 0;
        if matches!(round.section(), Section::Scores | Section::Tiers | Section::Memories) {
            state.tier_digests.fill(0);
        }
    }

    /// Swaps the hashes of the names, both ways.
    fn swapped_hash(&self) -> impl Fn(u64) -> u64 {
        let both: BTreeMap<u64, u64> = self.hashes.iter().flat_map(|(&old, &new)| [(old, new), (new, old)]).collect();
        move |hash| both.get(&hash).copied().unwrap_or(hash)
    }

    fn events(&self, state: &mut State) {
        let swapped = self.swapped_hash();
        state.stamps.rename(&swapped);
        state.firings = take(&mut state.firings).into_iter().map(|((it, who), n)| ((swapped(it), who), n)).collect();
        state.delayed.iter_mut().for_each(|pending| self.swap("", &mut pending.event));
    }

    fn parameters(&self, state: &mut State) {
        for pending in state.delayed.iter_mut() {
            let numbers = pending.parameters.iter_mut().map(|it| &mut it.0);
            let names = numbers.chain(pending.options.iter_mut().map(|it| &mut it.0));
            names.for_each(|name| self.swap(&pending.event, name));
        }
    }

    fn options(&self, state: &mut State, rules: &Definitions) {
        for (category, options) in &mut state.names.options {
            options.iter_mut().for_each(|option| self.swap(category, option));
        }
        for ((_, attribute), option) in &mut state.parked_options {
            self.swap(StoredName::parse(attribute).category.unwrap_or_default(), option);
        }
        let categories = parameter_categories(rules);
        for pending in state.delayed.iter_mut() {
            for (parameter, option) in &mut pending.options {
                if let Some(category) = categories.get(&(&*pending.event, &**parameter)) {
                    self.swap(category, option);
                }
            }
        }
    }

    /// Swaps the names of one section within a [`StoredName`] of this kind.
    fn stored(&self, section: Section, kind: SlotKind, text: &Arc<str>) -> Arc<str> {
        let sections = [kind.section(), Section::Categories, Section::Entities, Section::Entities];
        let parts = text.splitn(sections.len(), ':').zip(sections);
        let parts = parts.map(|(part, of)| self.other("", part).filter(|_| of == section).map_or(part, |other| other));
        parts.collect::<Vec<_>>().join(":").into()
    }

    /// Categories and kinds of entity come here too, as they are part of the stored names of slots.
    fn slots(&self, state: &mut State, section: Section) {
        for kind in SlotKind::NAMED {
            state.names.lists[kind as usize].iter_mut().for_each(|name| *name = self.stored(section, kind, name));
        }
        for item in state.displaced.iter_mut().chain(&mut state.trimmed) {
            item.name = self.stored(section, item.kind, &item.name);
            if let (Section::Tiers, Displacement::Tier { was, moved_to, .. }) = (section, &mut item.what) {
                [was].into_iter().chain(moved_to).for_each(|tier| self.swap("", tier));
            }
        }
        for affixes in [&mut state.exempt_affixes, &mut state.outliving_affixes] {
            *affixes = affixes.iter().map(|name| self.stored(section, SlotKind::Affix, name)).collect();
        }
        for ((owner, attribute), option) in take(&mut state.parked_options) {
            state.parked_options.insert((owner, self.stored(section, SlotKind::Attribute, &attribute)), option);
        }
        match section {
            Section::Categories => {
                for (mut category, options) in take(&mut state.names.options) {
                    self.swap("", &mut category);
                    state.names.options.insert(category, options);
                }
            }
            Section::Scores => {
                let swapped = self.swapped_hash();
                state.first_tier_digests.iter_mut().for_each(|(score, _)| *score = swapped(*score));
            }
            Section::Traits | Section::Moods => self.given(state, Scope::Character),
            Section::Affixes | Section::Memories => self.given(state, Scope::Bond),
            _ => {}
        }
    }

    /// This goes one way only: the new name has no entries of its own, but one of another section may have had it.
    fn given(&self, state: &mut State, scope: Scope) {
        let entries = &mut state.given.entries;
        let moved = entries.extract_if(.., |(owner, name), _| owner.scope() == scope && self.hashes.contains_key(name));
        let moved: Vec<_> = moved.map(|((owner, name), turn)| ((owner, self.hashes[&name]), turn)).collect();
        entries.extend(moved);
    }
}
