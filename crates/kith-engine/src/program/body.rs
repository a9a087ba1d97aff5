//! Which short cuts a rule's or event's effects allow without changing any result.

use std::collections::BTreeMap;

use crate::rules::definitions::{Definitions, Entry, Event, Rounding, Rule};
use crate::rules::effect::{Action, Effect, Mark, Number, Reaction, Trigger, Visit, visit_effects};
use crate::rules::expr::{Aggregate, CharacterField, Expr, Items, Op, Reading, Source, Var};
use crate::state::names::hash_name;
use crate::syntax::Span;

#[derive(Debug, Default)]
pub(crate) struct Body {
    /// Of the name: its share of the dice.
    pub hash: u64,
    /// Running each effect for many rows before the next effect leaves every target's writes in their order.
    pub batches: bool,
    /// In a rule for everyone, attributes that only `self` has written, once at most: the new value is known at once.
    pub direct: Vec<usize>,
    /// Marks that one effect alone writes, on the row's own character or bond: a write that changes nothing can go.
    pub sole: Vec<Mark>,
    /// Only `self`'s bonds are written, so an owner's writes are complete when the next row begins.
    pub rows_own_bonds: bool,
    /// Besides, nothing else is written and no other bond is read, so an owner's writes can land at once.
    pub streams: bool,
    /// The one loop that writes bonds, where it writes only those of its own variable and runs just once.
    pub owner_loop: Option<Span>,
}

/// Writes to different groups can't affect each other's outcome, whatever their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Attribute(usize),
    World(usize),
    Trait(usize),
    Mood(usize),
    /// One group, as the first write to any field names a new bond's origin.
    Bonds,
    Events,
}

#[derive(Clone, Copy)]
struct Target {
    group: Group,
    owner: Option<Var>,
    partner: Option<Var>,
    mark: Option<Mark>,
}

fn target(effect: &Effect) -> Option<Target> {
    let at = |group, owner, partner, mark| Some(Target { group, owner, partner, mark });
    match effect.action {
        Action::Set { what, .. } | Action::Add { what, .. } => match what {
            Number::Attribute(who, attribute) => at(Group::Attribute(attribute), Some(who), None, None),
            Number::Score(a, b, _) | Number::BondAttribute(a, b, _) => at(Group::Bonds, Some(a), Some(b), None),
            Number::WorldAttribute(attribute) => at(Group::World(attribute), None, None, None),
        },
        Action::Give { what, .. } | Action::Clear { what } | Action::Hold { what, .. } => match what {
            Mark::Trait(who, index) => at(Group::Trait(index), Some(who), None, Some(what)),
            Mark::Mood(who, index) => at(Group::Mood(index), Some(who), None, Some(what)),
            Mark::Affix(a, b, _) | Mark::Memory(a, b, _) => at(Group::Bonds, Some(a), Some(b), Some(what)),
        },
        Action::Fire(_) | Action::PickEvent { .. } => at(Group::Events, None, None, None),
        _ => None,
    }
}

fn targets(effects: &[Effect]) -> Vec<Target> {
    let mut found = Vec::new();
    visit_effects(effects, &mut |effect| found.extend(target(effect)));
    found
}

/// The effects that aren't `If`s, outside any loop or pick.
fn units<'a>(effects: &'a [Effect], found: &mut Vec<&'a Effect>) {
    for effect in effects {
        match &effect.action {
            Action::If { .. } => effect.branches().into_iter().for_each(|branch| units(branch, found)),
            _ => found.push(effect),
        }
    }
}

/// The most writes to a group on any one way through the effects. A loop counts as many.
fn most_writes(effects: &[Effect], group: Group) -> usize {
    let count = |effect: &Effect| {
        let inside = effect.branches().map(|branch| most_writes(branch, group));
        match effect.action {
            Action::If { .. } => inside[0].max(inside[1]),
            _ => 2 * (inside[0] + inside[1]).min(1) + usize::from(target(effect).is_some_and(|it| it.group == group)),
        }
    };
    effects.iter().map(count).sum()
}

fn writes_mutual(rules: &Definitions, effects: &[Effect]) -> bool {
    let mut found = false;
    visit_effects(effects, &mut |effect| {
        found |= match effect.action {
            Action::Set { what, .. } | Action::Add { what, .. } => rules.is_mutual_number(what),
            Action::Give { what, .. } | Action::Clear { what } | Action::Hold { what, .. } => {
                rules.is_mutual_mark(what)
            }
            _ => false,
        }
    });
    found
}

impl Body {
    pub fn of_event(event: &Entry<Event>) -> Self {
        Self::of_one_row(&event.info.name, &event.def.effects)
    }

    fn of_one_row(name: &str, effects: &[Effect]) -> Self {
        let mut all = Vec::new();
        units(effects, &mut all);
        let bond_owners = |effect: &Effect| -> Vec<Option<Var>> {
            let found = targets(std::slice::from_ref(effect));
            found.iter().filter(|it| it.group == Group::Bonds).map(|it| it.owner).collect()
        };
        all.retain(|effect| !bond_owners(effect).is_empty());
        let owner_loop = match all[..] {
            [only @ Effect { action: Action::For { query, .. } | Action::ForPairs { query, .. }, .. }] => {
                bond_owners(only).iter().all(|&owner| owner == Some(query.var)).then_some(only.span)
            }
            _ => None,
        };
        Self { hash: hash_name(name), owner_loop, ..Self::default() }
    }

    /// `plain_moods` says that no mood has factors, so that reading a mood reads no bond.
    pub fn of_rule(rules: &Definitions, rule: &Entry<Rule>, plain_moods: bool) -> Self {
        let effects = &rule.def.effects[..];
        let has_pairs = match rule.def.trigger {
            Trigger::Every(_, Visit::World) | Trigger::Event(_) => return Self::of_one_row(&rule.info.name, effects),
            Trigger::Every(_, Visit::Pairs(_)) => true,
            Trigger::Change(Reaction::Formed | Reaction::Left(_) | Reaction::Entered(_)) => true,
            Trigger::Every(_, Visit::Each) | Trigger::Change(_) => false,
        };
        let visits_all = matches!(rule.def.trigger, Trigger::Every(_, Visit::Each));
        let mutual = writes_mutual(rules, effects);
        // No other row can write to such a target.
        let is_own = |it: &Target| match it.group {
            Group::Bonds if has_pairs => (it.owner, it.partner) == (Some(0), Some(1)) && (rule.def.once || !mutual),
            Group::Bonds => it.owner == Some(0) && !mutual,
            _ => it.owner == Some(0) && !has_pairs,
        };
        let mut all = Vec::new();
        units(effects, &mut all);
        let mut groups = BTreeMap::<Group, Vec<(usize, Target)>>::new();
        for (unit, effect) in all.iter().enumerate() {
            for found in targets(std::slice::from_ref(effect)) {
                groups.entry(found.group).or_default().push((unit, found));
            }
        }

        let mut body = Self { hash: hash_name(&rule.info.name), batches: true, ..Self::default() };
        for (&group, writes) in &groups {
            let all_own = writes.iter().all(|(_, it)| is_own(it));
            let in_loop = writes.iter().any(|&(unit, _)| all[unit].query().is_some());
            body.batches &= all_own || writes.iter().all(|&(unit, _)| unit == writes[0].0);
            match group {
                Group::Attribute(attribute) if visits_all && all_own && most_writes(effects, group) == 1 => {
                    body.direct.push(attribute)
                }
                Group::Trait(_) | Group::Mood(_) | Group::Bonds if all_own && !in_loop && writes.len() == 1 => {
                    body.sole.extend(writes[0].1.mark);
                }
                _ => {}
            }
            if group == Group::Bonds {
                body.rows_own_bonds = writes.iter().all(|(_, it)| it.owner == Some(0));
                // In a crowd, a whole batch of such loops would pile up before any owner was complete.
                body.batches &= !in_loop;
            }
        }
        body.streams =
            body.rows_own_bonds && groups.len() == 1 && !mutual && keeps_to_own_bonds(rules, &rule.def, plain_moods);
        body
    }
}

/// Whether a rule that writes only `self`'s bonds reads no others, and removes nobody.
fn keeps_to_own_bonds(rules: &Definitions, rule: &Rule, plain_moods: bool) -> bool {
    fn source(it: &Source) -> bool {
        match it {
            Source::BondsOf(owner) | Source::InTier(owner, ..) => *owner == 0,
            Source::BondsTo(_) => false,
            Source::Sample(inner, ..) => source(inner),
            Source::Everyone | Source::Nearby(..) | Source::Around(..) | Source::Group => true,
        }
    }
    let expr = |it: &Expr| {
        let mut keeps = true;
        it.visit(&mut |it| {
            keeps &= match &it.op {
                Op::Bond(owner, ..) | Op::CountInTier(owner, _) => *owner == 0,
                Op::Stat(..) | Op::Shared(..) => false,
                Op::MoodTotal(_) | Op::Character(_, CharacterField::Mood(_, Reading::Value)) => plain_moods,
                Op::Aggregate(aggregate) => match &aggregate.items {
                    Items::Characters(query) => source(&query.source),
                    Items::Moods { .. } => plain_moods,
                },
                _ => true,
            }
        });
        keeps
    };
    // With `once`, whether a pair is visited may depend on the reverse bond.
    let mut keeps = !rule.once && rule.condition.as_ref().is_none_or(expr);
    if let Trigger::Every(_, Visit::Pairs(others)) = &rule.trigger {
        keeps &= source(others);
    }
    visit_effects(&rule.effects, &mut |effect| {
        keeps &= effect.exprs().into_iter().all(expr) && effect.query().is_none_or(|query| source(&query.source));
        keeps &= match effect.action {
            Action::Add { what: Number::Score(_, _, score), .. } => rules.scores[score].def.changes.exprs().all(expr),
            Action::Remove { .. } => false,
            _ => true,
        };
    });
    keeps
}

pub(super) fn rolls_dice(rules: &Definitions, condition: Option<&Expr>, effects: &[Effect]) -> bool {
    let in_expr = |expr: &Expr| {
        let mut found = false;
        expr.visit(&mut |expr| {
            found |= match &expr.op {
                Op::Random(_) | Op::Roll(..) => true,
                Op::Aggregate(aggregate) => {
                    matches!(&**aggregate, Aggregate { items: Items::Characters(query), .. } if is_sample(&query.source))
                }
                _ => false,
            }
        });
        found
    };
    let mut found = condition.is_some_and(in_expr);
    visit_effects(effects, &mut |effect| {
        found |= effect.exprs().into_iter().any(in_expr) || effect.query().is_some_and(|it| is_sample(&it.source));
        found |= match effect.action {
            Action::Pick { .. } | Action::PickEvent { .. } => true,
            Action::Add { what: Number::Score(_, _, score), .. } => {
                rules.scores[score].def.rounding == Some(Rounding::ByChance)
            }
            _ => false,
        };
    });
    found
}

fn is_sample(source: &Source) -> bool {
    matches!(source, Source::Sample(..))
}
