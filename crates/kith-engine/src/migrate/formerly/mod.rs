//! Follows `formerly`: gives state the names that the rules have for it, before it is matched to them by name.
//!
//! A move swaps the two names wherever they stand. That keeps every list free of repeats, and can be undone exactly.

mod census;
mod swap;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use self::census::Census;
use self::swap::Swaps;
use super::report::StateChange;
use crate::base::limits::MAX_RENAMES;
use crate::ir::{Definitions, FullName, Section, SlotKind};
use crate::program::Program;
use crate::state::State;
use crate::state::renames::Successor;

/// The names that are settled together.
#[derive(Clone, Copy, PartialEq)]
enum Round {
    Definitions(Section),
    Parameters,
    Options,
}

impl Round {
    /// Each round goes by the names that those before it have given.
    fn all() -> Vec<Self> {
        let mut sections = vec![Section::Entities, Section::Categories, Section::Events];
        for section in SlotKind::NAMED.map(SlotKind::section) {
            sections.extend((!sections.contains(&section)).then_some(section));
        }
        sections.into_iter().map(Self::Definitions).chain([Self::Parameters, Self::Options]).collect()
    }

    fn defined(self, rules: &Definitions) -> BTreeSet<FullName> {
        let mut names = BTreeSet::new();
        let mut add =
            |parent: &Arc<str>, name: &Arc<str>| _ = names.insert((self.section(), parent.clone(), name.clone()));
        let top = Arc::default();
        match self {
            Self::Definitions(Section::Categories) => rules.categories.iter().for_each(|it| add(&top, &it.info.name)),
            Self::Definitions(Section::Events) => rules.events.iter().for_each(|it| add(&top, &it.info.name)),
            Self::Definitions(section) => {
                kinds(section).flat_map(|kind| rules.slots(kind)).for_each(|(_, info)| add(&top, &info.name));
            }
            Self::Parameters => {
                for event in &rules.events {
                    event.def.parameters.iter().for_each(|it| add(&event.info.name, &it.info.name));
                }
            }
            Self::Options => {
                for category in &rules.categories {
                    category.def.iter().for_each(|it| add(&category.info.name, &it.info.name));
                }
            }
        }
        names
    }

    fn section(self) -> Section {
        match self {
            Self::Definitions(section) => section,
            Self::Parameters => Section::Events,
            Self::Options => Section::Categories,
        }
    }
}

fn kinds(section: Section) -> impl Iterator<Item = SlotKind> {
    SlotKind::NAMED.into_iter().filter(move |kind| kind.section() == section)
}

/// Another name in the same section, category or event.
fn beside((section, parent, _): &FullName, name: &Arc<str>) -> FullName {
    (*section, parent.clone(), name.clone())
}

fn shown((_, parent, name): &FullName) -> String {
    if parent.is_empty() { name.to_string() } else { format!("{parent}.{name}") }
}

pub(super) fn follow(state: &mut State, program: &Program, report: &mut Vec<StateChange>) {
    let rules = &program.defs;
    if rules.renamed.is_empty() && state.renames.is_empty() {
        return;
    }
    let claims = rules.renamed.iter().flat_map(|(name, it)| it.formerly.iter().map(|old| beside(name, old)));
    let claimed: BTreeSet<FullName> = claims.collect();
    for round in Round::all() {
        let defined = round.defined(rules);
        let mut settling = Settling {
            state,
            rules,
            round,
            census: None,
            is_spoken_for: &|name| defined.contains(name) || claimed.contains(name),
            swaps: Swaps::default(),
            successors: BTreeMap::new(),
        };
        defined.iter().for_each(|name| settling.settle(name, report));
        let Settling { swaps, successors, .. } = settling;
        swaps.apply(state, program, round);
        pass_on(state, &successors);
        state.renames.retain(|old, _| !defined.contains(old));
    }
    if state.renames.len() > MAX_RENAMES {
        state.renames.retain(|old, _| claimed.contains(old));
    }
}

/// Makes earlier renames lead to the names that have just taken over, and moves those of their options or parameters.
fn pass_on(state: &mut State, successors: &BTreeMap<FullName, Arc<str>>) {
    if successors.is_empty() {
        return;
    }
    for (mut old, mut successor) in std::mem::take(&mut state.renames) {
        if let Some(name) = successors.get(&beside(&old, &successor.name)) {
            successor.name = name.clone();
        }
        if let Some(parent) = successors.get(&(old.0, Arc::default(), old.1.clone())) {
            old.1 = parent.clone();
        }
        state.renames.insert(old, successor);
    }
}

/// The decisions of one round.
struct Settling<'a> {
    state: &'a mut State,
    rules: &'a Definitions,
    round: Round,
    /// Taken when it is first needed, as it reads the whole state.
    census: Option<Census>,
    /// Whether the rules define a name, or list it in some `formerly`.
    is_spoken_for: &'a dyn Fn(&FullName) -> bool,
    swaps: Swaps,
    /// For each name that has been taken over in this round, the name that did so.
    successors: BTreeMap<FullName, Arc<str>>,
}

impl Settling<'_> {
    /// Where an earlier rename put the state of this name, if the rules have no use for it there.
    fn moved_to(&self, old: &FullName) -> Option<FullName> {
        let successor = self.state.renames.get(old).filter(|it| it.took_state)?;
        Some(beside(old, &successor.name)).filter(|it| !(self.is_spoken_for)(it) && !self.successors.contains_key(it))
    }

    /// Decides whose state a defined name gets.
    fn settle(&mut self, new: &FullName, report: &mut Vec<StateChange>) {
        let formerly = self.rules.renamed.get(new).map_or(&[][..], |it| &it.formerly);
        let is_open = |old: &FullName| self.state.renames.get(old).is_none_or(|it| it.name != new.2);
        // Each claim that is open, with the name that its state is under.
        let claims = formerly.iter().map(|old| beside(new, old)).filter(is_open);
        let claims: Vec<_> = claims.map(|old| (self.moved_to(&old).unwrap_or_else(|| old.clone()), old)).collect();
        let undone = self.moved_to(new);
        if claims.is_empty() && undone.is_none() {
            return;
        }
        let census = self.census.get_or_insert_with(|| census::take(self.state, self.rules, self.round));
        let count = |name: &FullName| census.get(name).map_or(0, |held| held.count);
        let is_free = census.get(new).is_none_or(|held| !held.is_in_use);
        let listed = || claims.iter().map(|(source, _)| source).filter(|it| is_free && census.contains_key(*it));
        let chosen = undone.as_ref().or_else(|| listed().find(|it| count(it) > 0)).or_else(|| listed().next());

        let section = new.0;
        if let Some(source) = chosen {
            self.successors.insert(source.clone(), new.2.clone());
            if census.contains_key(source) {
                self.swaps.add(source, new);
            }
            if let count @ 1.. = count(source) {
                report.push(StateChange::Renamed { section, from: shown(source), to: shown(new), count });
            }
        }
        for (source, old) in &claims {
            let took_state = chosen.map_or(count(source) == 0, |chosen| chosen == source);
            if took_state {
                self.successors.insert(source.clone(), new.2.clone());
            } else if let count @ 1.. = count(source) {
                report.push(StateChange::NotRenamed { section, from: shown(source), to: shown(new), count });
            }
            self.state.renames.insert(old.clone(), Successor { name: new.2.clone(), took_state });
        }
    }
}

/// A swap leaves what the new name had, which is only defaults, under the old name. Parking that is not worth a word.
pub(super) fn drop_echoes(report: &mut Vec<StateChange>) {
    let renamed = report.iter().filter_map(|change| match change {
        StateChange::Renamed { section, from, .. } => Some((*section, from.clone())),
        _ => None,
    });
    let renamed: BTreeSet<_> = renamed.collect();
    report.retain(
        |it| !matches!(it, StateChange::Parked { section, name, .. } if renamed.contains(&(*section, name.clone()))),
    );
}
