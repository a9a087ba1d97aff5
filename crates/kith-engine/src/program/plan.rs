//! Which short cuts a rule's or event's effects allow without changing any result.

use std::collections::{BTreeMap, BTreeSet};

use super::bounded::Bounded;
use crate::base::{Owner, Scope, Span, Var, hash_name};
use crate::ir::{
    Action, Changes, Defined, Definitions, Effect, EventDef, Expr, Op, Reads, Rule, Slot, SlotKind, Source, Target,
    Trigger, Visit, any_effect, visit_effects,
};

#[derive(Debug, Default)]
pub(crate) struct RulePlan {
    /// Hash of the rule's name, mixed into each of its dice rolls.
    pub hash: u64,
    pub batching: Batching,
    /// In a rule for everyone, attributes that only `self` has written, once at most: the new value is known at once.
    pub direct: Vec<usize>,
    /// Flags that one effect alone writes, on the row's own character or bond: a write that changes nothing can go.
    pub single_writer_flags: Vec<Target>,
    /// Only `self`'s bonds are written, so an owner's writes are complete when the next row begins.
    pub rows_own_bonds: bool,
    /// Besides, nothing else is written and no other bond is read, so an owner's writes can land at once.
    pub streams: bool,
    /// In a rule that streams through `self`'s bonds, scores that each has written once at most, likewise known at once.
    pub direct_scores: Vec<usize>,
    /// The one loop that writes bonds, where it writes only those of its own variable and runs just once.
    pub owner_loop: Option<Span>,
    /// In a rule whose rows own their bonds, the loop that does all the writing to them.
    pub bond_loop: Option<Span>,
}

/// Whether a rule may run each effect for many rows before it runs the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Batching {
    #[default]
    Never,
    /// It may, if the writes and firings are then put back in the order of the rows.
    Reordered,
    /// It may, as that leaves every target's writes in their order.
    Freely,
}

/// Whether these effects have no `For` and no `Create`. Each row then writes only a little, and all in one reading.
pub(crate) fn is_flat(effects: &[Effect]) -> bool {
    effects.iter().all(|effect| {
        if let Action::If { then, otherwise, .. } | Action::Pick { then, otherwise, .. } = &effect.action {
            return is_flat(then) && is_flat(otherwise);
        }
        !matches!(effect.action, Action::For { .. } | Action::ForPairs { .. } | Action::Create { .. })
    })
}

/// Writes to different groups can't affect each other's outcome, whatever their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum WriteGroup {
    /// One slot of characters or of the world.
    Slot(Slot),
    /// All slots of bonds are one group, as the first write to any of them names a new bond's origin.
    Bonds,
    Events,
}

/// The group that an effect itself writes to, with its target unless it fires an event.
fn written(effect: &Effect) -> Option<(WriteGroup, Option<Target>)> {
    match effect.action.writes() {
        Changes::Nothing | Changes::Entities => None,
        Changes::Events => Some((WriteGroup::Events, None)),
        Changes::Slot(target) if target.owner.is_bond() => Some((WriteGroup::Bonds, Some(target))),
        Changes::Slot(target) => Some((WriteGroup::Slot(target.slot), Some(target))),
    }
}

/// What an effect and all inside it write.
fn all_written(effect: &Effect) -> Vec<(WriteGroup, Option<Target>)> {
    let mut found = Vec::new();
    visit_effects(std::slice::from_ref(effect), &mut |effect| found.extend(written(effect)));
    found
}

/// The effects that aren't `If`s, outside any loop or pick.
fn units<'a>(effects: &'a [Effect], found: &mut Vec<&'a Effect>) {
    for effect in effects {
        if let Action::If { .. } = effect.action {
            effect.branches().into_iter().for_each(|branch| units(branch, found));
        } else {
            found.push(effect);
        }
    }
}

/// The most effects of some kind on any one way through these. One in a loop counts as many.
fn most_on_one_way(effects: &[Effect], is_counted: &impl Fn(&Effect) -> bool) -> usize {
    let count = |effect: &Effect| {
        let inside = effect.branches().into_iter().map(|branch| most_on_one_way(branch, is_counted)).max().unwrap_or(0);
        let own = usize::from(is_counted(effect));
        if let Action::If { .. } = effect.action { inside } else { 2 * inside.min(1) + own }
    };
    effects.iter().map(count).sum()
}

/// The scores that these effects write on one bond alone, and once at most.
fn scores_written_once(effects: &[Effect], bond: Owner<Var>) -> Vec<usize> {
    let targets: Vec<Target> = effects.iter().flat_map(all_written).filter_map(|(_, target)| target).collect();
    let mut scores: BTreeSet<usize> = targets.iter().filter_map(|it| it.slot.index_if(SlotKind::Score)).collect();
    scores.retain(|&score| {
        let slot = SlotKind::Score.at(score);
        targets.iter().all(|target| target.slot != slot || target.owner == bond)
            && most_on_one_way(effects, &|effect| written(effect).and_then(|it| it.1).is_some_and(|it| it.slot == slot))
                == 1
    });
    scores.into_iter().collect()
}

impl RulePlan {
    pub fn of_event(event: &Defined<EventDef>) -> Self {
        Self::of_one_row(&event.info.name, &event.def.effects)
    }

    fn of_one_row(name: &str, effects: &[Effect]) -> Self {
        let mut all = Vec::new();
        units(effects, &mut all);
        let bond_owners = |effect: &Effect| -> Vec<Var> {
            let owners = all_written(effect).into_iter().filter_map(|(_, target)| Some(target?.owner));
            owners.filter(|owner| owner.is_bond()).map(|owner| owner.first).collect()
        };
        all.retain(|effect| !bond_owners(effect).is_empty());
        let owner_loop = match all[..] {
            [only @ Effect { action: Action::For { query, .. } | Action::ForPairs { query, .. }, .. }] => {
                bond_owners(only).iter().all(|&owner| owner == query.var).then_some(only.span)
            }
            _ => None,
        };
        Self { hash: hash_name(name), owner_loop, ..Self::default() }
    }

    /// `plain_moods` says that no mood has factors, so that reading a mood reads no bond.
    pub fn of_rule(rules: &Definitions, bounded: &Bounded, rule: &Defined<Rule>, plain_moods: bool) -> Self {
        let effects = &rule.def.effects[..];
        let Some(scope @ (Scope::Character | Scope::Bond)) = rule.def.trigger.scope() else {
            return Self::of_one_row(&rule.info.name, effects);
        };
        let has_pairs = scope == Scope::Bond;
        let visits_all = matches!(rule.def.trigger, Trigger::Every(_, Visit::Each));
        let mutual = any_effect(effects, &|effect| effect.target().is_some_and(|it| rules.is_mutual(it.slot)));
        // Whether no other row can write to the target.
        let is_own = |Target { owner, .. }: Target| match owner.is_bond() {
            true if has_pairs => owner == Owner::bond(0, 1) && (rule.def.once || !mutual),
            true => owner.first == 0 && !mutual,
            false => owner.first == 0 && !has_pairs,
        };
        let mut all = Vec::new();
        units(effects, &mut all);
        let mut groups = BTreeMap::<WriteGroup, Vec<(usize, Option<Target>)>>::new();
        for (unit, effect) in all.iter().enumerate() {
            all_written(effect).into_iter().for_each(|(group, it)| groups.entry(group).or_default().push((unit, it)));
        }

        let mut plan = Self { hash: hash_name(&rule.info.name), ..Self::default() };
        let mut keeps_order = true;
        for (&group, writes) in &groups {
            let all_own = writes.iter().all(|(_, target)| target.is_some_and(is_own));
            let in_loop = writes.iter().any(|&(unit, _)| all[unit].query().is_some());
            let only_unit = writes.iter().all(|&(unit, _)| unit == writes[0].0).then(|| all[writes[0].0]);
            keeps_order &= all_own || only_unit.is_some();
            if let WriteGroup::Slot(slot) = group
                && visits_all
                && all_own
                && most_on_one_way(effects, &|effect| written(effect).is_some_and(|it| it.0 == group)) == 1
            {
                plan.direct.extend(slot.index_if(SlotKind::Attribute));
            }
            if all_own && !in_loop && writes.len() == 1 {
                plan.single_writer_flags.extend(writes[0].1.filter(|target| target.slot.kind.is_flag()));
            }
            if group == WriteGroup::Bonds {
                plan.rows_own_bonds = writes.iter().all(|(_, target)| target.is_some_and(|it| it.owner.first == 0));
                if let Some(Effect { action: Action::For { then, .. }, span }) = only_unit
                    && is_flat(then)
                {
                    plan.bond_loop = plan.rows_own_bonds.then_some(*span);
                } else {
                    // In a crowd, a whole batch of such loops would pile up before any owner was complete.
                    keeps_order &= !in_loop;
                }
            }
        }
        let batching = if is_flat(effects) { Batching::Reordered } else { Batching::Never };
        if any_effect(effects, &|effect| needs_order(bounded, effect)) {
            return Self { hash: plan.hash, batching, rows_own_bonds: plan.rows_own_bonds, ..Self::default() };
        }
        plan.batching = if keeps_order { Batching::Freely } else { batching };
        // A standing part may read any bond, and has a bond refitted even by a write that changes nothing.
        let has_standing = rules.scores.iter().any(|score| !score.def.standing.is_empty());
        plan.single_writer_flags.retain(|target| !(has_standing && target.owner.is_bond()));
        plan.streams = plan.rows_own_bonds
            && groups.len() == 1
            && !(mutual || has_standing)
            && keeps_to_own_bonds(rules, &rule.def, plain_moods);
        // Among neighbours, many bonds have yet to form, and each of those would be sought twice.
        let lists_bonds = |source: &Source| matches!(source, Source::BondsOf(_) | Source::Flagged(_, _, None));
        let bond_loop = all.iter().find(|unit| Some(unit.span) == plan.bond_loop).map(|unit| &unit.action);
        plan.direct_scores = match (&rule.def.trigger, bond_loop) {
            _ if !plan.streams => Vec::new(),
            (Trigger::Every(_, Visit::Pairs(source)), _) if lists_bonds(source) => {
                scores_written_once(effects, Owner::bond(0, 1))
            }
            (Trigger::Every(..), Some(Action::For { query, then })) if !has_pairs && lists_bonds(&query.source) => {
                scores_written_once(then, Owner::bond(0, query.var))
            }
            _ => Vec::new(),
        };
        plan
    }
}

/// Whether what an effect does depends on the order of all the rows' writes, or is settled only once all have landed.
fn needs_order(bounded: &Bounded, effect: &Effect) -> bool {
    match effect.action.writes() {
        Changes::Entities => true,
        Changes::Slot(Target { slot, .. }) => matches!(slot.kind, SlotKind::Exists) || bounded.get(slot).is_some(),
        Changes::Nothing | Changes::Events => false,
    }
}

/// Whether a rule reads no bonds but those of `self`.
fn keeps_to_own_bonds(rules: &Definitions, rule: &Rule, plain_moods: bool) -> bool {
    let strays = |reads: Reads| match reads {
        Reads::BondsOf(who) => who != 0,
        Reads::AnyBond | Reads::Stat(_) => true,
        Reads::MoodValue(_) | Reads::VisitedCopy { worth: true } => !plain_moods,
        Reads::Nothing | Reads::State | Reads::VisitedCopy { worth: false } | Reads::Context => false,
    };
    let expr_strays = |expr: &Expr| expr.any(&|op| strays(op.reads()));
    let effect_strays = |effect: &Effect| {
        effect.exprs().chain(effect.action.reads(rules)).any(expr_strays)
            || effect.query().is_some_and(|query| strays(query.source.reads()))
    };
    let trigger_strays = matches!(&rule.trigger, Trigger::Every(_, Visit::Pairs(others)) if strays(others.reads()));
    // With `once`, whether a pair is visited may depend on the reverse bond.
    !(rule.once
        || trigger_strays
        || rule.condition.iter().any(expr_strays)
        || any_effect(&rule.effects, &effect_strays))
}

pub(super) fn rolls_dice(rules: &Definitions, condition: Option<&Expr>, effects: &[Effect]) -> bool {
    let expr_rolls = |expr: &Expr| expr.any(&Op::rolls_dice);
    let effect_rolls = |effect: &Effect| {
        effect.action.rolls_dice(rules)
            || effect.exprs().any(expr_rolls)
            || effect.query().is_some_and(|query| query.source.rolls_dice())
    };
    condition.is_some_and(expr_rolls) || any_effect(effects, &effect_rolls)
}
