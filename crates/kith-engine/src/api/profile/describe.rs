//! Gives each of the profiler's accounts the name, place and mods that a modder knows it by.

use std::collections::{BTreeMap, BTreeSet};

use super::report::{Cost, CostKind};
use crate::api::ruleset::Ruleset;
use crate::base::Span;
use crate::base::diagnostic::printable;
use crate::ir::{Action, Definitions, Effect, Info, Section, visit_effects};
use crate::load::{Mention, Usage};
use crate::sim::profiler::Account;

/// The definition behind an account.
struct Defining<'a> {
    kind: CostKind,
    info: &'a Info,
    /// The parts of the rule files that decide its work.
    mentions: Vec<Mention<'a>>,
}

/// A cost of no steps for each account. `replaced` holds those of earlier rules.
pub(super) fn describe(
    rules: &Ruleset,
    replaced: &[Cost],
    accounts: impl Iterator<Item = Account>,
) -> BTreeMap<Account, Cost> {
    let defs = rules.written();
    let of_engine = |name: &str| Cost {
        kind: CostKind::Engine,
        name: name.to_owned(),
        pack: printable(rules.name()),
        location: None,
        changed_by: Vec::new(),
        steps: 0,
    };
    let mut costs = BTreeMap::new();
    let mut defined = Vec::new();
    for account in accounts {
        match account {
            Account::Rule(rule) => defined.push((account, of_rule(defs, rule))),
            Account::Event(event) => defined.push((account, of_event(defs, event))),
            Account::Factors(memory) => defined.push((account, of_factors(defs, memory))),
            Account::Tiers(score) => defined.push((account, of_tiers(defs, score))),
            Account::Calls => _ = costs.insert(account, of_engine("calls")),
            Account::Presence => _ = costs.insert(account, of_engine("presence")),
            Account::Replaced(index) => _ = costs.insert(account, replaced[index].clone()),
        }
    }

    let merged = rules.0.merged();
    let authors = merged.authors(defined.iter().flat_map(|(_, it)| it.mentions.iter().copied()).collect());
    let restated = merged.restatements();
    for (account, Defining { kind, info, mentions }) in defined {
        // A copy of a built-in pack is laid over the original, and takes its place as the author.
        let is_in_pack = |span: &Span| merged.layer_of(*span).is_some_and(|layer| layer < merged.packs);
        let place = restated.get(&info.span).copied().filter(is_in_pack).unwrap_or(info.span);
        let own = merged.layer_of(place).unwrap_or_default();
        let layers: BTreeSet<usize> = mentions.iter().flat_map(|mention| &authors[mention]).copied().collect();
        // A mod that builds on the pack isn't changed by it, but a pack may change what its base defines.
        let changers = layers.into_iter().filter(|&layer| layer > own || layer < own && layer >= merged.packs);
        let changers = changers.filter(|&layer| merged.layers[layer] != merged.layers[own]);
        let cost = Cost {
            kind,
            name: info.name.to_string(),
            pack: printable(&merged.layers[own]),
            location: merged.sources.try_locate(place),
            changed_by: changers.map(|layer| printable(&merged.layers[layer])).collect(),
            steps: 0,
        };
        costs.insert(account, cost);
    }
    costs
}

fn of_rule(defs: &Definitions, index: usize) -> Defining<'_> {
    let rule = &defs.rules[index];
    let section = defs.section_of_rule(index);
    let kind = if section == Section::Rules { CostKind::Rule } else { CostKind::While };
    Defining { kind, info: &rule.info, mentions: running(defs, section, &rule.info, &rule.def.effects) }
}

fn of_event(defs: &Definitions, index: usize) -> Defining<'_> {
    let event = &defs.events[index];
    let mentions = running(defs, Section::Events, &event.info, &event.def.effects);
    Defining { kind: CostKind::Event, info: &event.info, mentions }
}

fn of_factors(defs: &Definitions, memory: usize) -> Defining<'_> {
    let info = &defs.memories[memory].info;
    Defining { kind: CostKind::Factors, info, mentions: vec![reading(Section::Memories, info)] }
}

fn of_tiers(defs: &Definitions, index: usize) -> Defining<'_> {
    let score = &defs.scores[index];
    let tiers = defs.tiers[score.def.tiers.clone()].iter().map(|tier| reading(Section::Tiers, &tier.info));
    let mentions = tiers.chain([reading(Section::Scores, &score.info)]).collect();
    Defining { kind: CostKind::Tiers, info: &score.info, mentions }
}

fn reading(section: Section, info: &Info) -> Mention<'_> {
    Mention::Definition(section, &info.name, Usage::Read)
}

/// A rule or event, and the events that it weighs for a `PickEvent`, to which any mod may add.
fn running<'a>(defs: &'a Definitions, section: Section, info: &'a Info, effects: &[Effect]) -> Vec<Mention<'a>> {
    let mut mentions = vec![Mention::Definition(section, &info.name, Usage::Run)];
    visit_effects(effects, &mut |effect| {
        if let Action::PickEvent { events, .. } = &effect.action {
            mentions.extend(events.iter().map(|&event| reading(Section::Events, &defs.events[event].info)));
        }
    });
    mentions
}
