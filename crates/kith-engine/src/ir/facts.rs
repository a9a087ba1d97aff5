//! What each kind of expression, source and effect contains, reads and writes, and whether it rolls dice.
//!
//! The checker's limits, the optimiser and the rule plans are derived from these facts. No match here has a wildcard,
//! so a new variant doesn't compile until each fact about it is stated.

use super::definitions::{Definitions, Rounding};
use super::effect::{Action, Effect, Fire, Target};
use super::expr::{Aggregate, Expr, Items, Op, Query, Reading, Source, VisitedCopy};
use super::slot::{Slot, SlotKind};
use crate::base::{CharacterKey as _, Owner, Var};

/// What a node itself reads, besides the values of its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reads {
    Nothing,
    /// The tick, the world or characters, but no bond.
    State,
    /// The bonds that this character has.
    BondsOf(Var),
    AnyBond,
    /// The formula of this stat.
    Stat(usize),
    /// What a mood is worth, and so its factors. `None` stands for any mood.
    MoodValue(Option<usize>),
    /// The copy of a mood that a loop is at. `worth` says whether that takes the mood's factors.
    VisitedCopy {
        worth: bool,
    },
    /// A parameter, a `Let`, `change` or a group, which the rule or event around it supplies.
    Context,
}

/// What an effect itself changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Changes {
    /// It only names a number, or runs other effects.
    Nothing,
    Slot(Target),
    /// It fires an event.
    Events,
    /// It makes an entity, and runs other effects for it.
    Entities,
}

/// Defines the methods that lend out the parts of a node, once for reading and once for rewriting.
macro_rules! parts {
    ($children:ident, $variables:ident, $variable:ident, $parts:ident, $iter:ident, $one:path, $($mut:ident)?) => {
        impl Op {
            /// The expressions directly inside this node, in the order they are read.
            pub fn $children(&$($mut)? self) -> impl Iterator<Item = &$($mut)? Expr> {
                let mut aggregate = None;
                let plain: &$($mut)? [Expr] = match self {
                    Op::Near(_, _, one) | Op::Band(_, one) | Op::Unary(_, one) | Op::Not(one) => $one(one),
                    Op::Limit(_, one) | Op::Shared(_, one) => $one(one),
                    Op::Roll(_, two) | Op::Binary(_, two) | Op::And(two) | Op::Or(two) => &$($mut)? two[..],
                    Op::If(three) => &$($mut)? three[..],
                    Op::Lookup(_, options) => options,
                    Op::Aggregate(inner) => {
                        let Aggregate { items, value, .. } = &$($mut)? **inner;
                        let (Items::Characters(Query { filter, .. }) | Items::Copies { filter, .. }) = items;
                        aggregate = Some(filter.$iter().chain(value));
                        Default::default()
                    }
                    Op::Number(_) | Op::Named(..) | Op::Local(_) | Op::Change | Op::Tick | Op::Random(_)
                    | Op::Read(..) | Op::Stat(..) | Op::VisitedCopy(_) | Op::Same(..) | Op::Distance(..)
                    | Op::Gap(..) | Op::GapToMean(..) | Op::Since(..) | Op::Noise(..) | Op::TraitSum(..)
                    | Op::CountNearby(..) | Op::MoodTotal(_) | Op::CountBonds(..) => Default::default(),
                };
                plain.$iter().chain(aggregate.into_iter().flatten())
            }

            /// The character variables that this node itself reads.
            pub fn $variables(&$($mut)? self) -> impl Iterator<Item = &$($mut)? Var> {
                let found = match self {
                    Op::Read(Owner { first, second }, ..) | Op::Stat(Owner { first, second }, _)
                    | Op::Since(_, Owner { first, second }) | Op::Gap(_, first, second)
                    | Op::Noise(_, Owner { first, second }) | Op::TraitSum(_, Owner { first, second })
                    | Op::Same(first, second) | Op::Distance(first, second) | Op::Near(first, second, _) => {
                        [Some(first), Some(second)]
                    }
                    Op::GapToMean(_, who) | Op::CountNearby(who, _) | Op::CountBonds(who, _) | Op::MoodTotal(who)
                    | Op::VisitedCopy(VisitedCopy::About(who)) => [Some(who), None],
                    Op::Aggregate(aggregate) => match &$($mut)? aggregate.items {
                        Items::Copies { owner: Owner { first, second }, .. } => [Some(first), Some(second)],
                        Items::Characters(query) => [query.source.$variable(), None],
                    },
                    Op::VisitedCopy(VisitedCopy::Value | VisitedCopy::TicksLeft | VisitedCopy::Is(_))
                    | Op::VisitedCopy(VisitedCopy::Tagged(_)) | Op::Lookup(..)
                    | Op::Number(_) | Op::Named(..) | Op::Local(_) | Op::Change | Op::Tick | Op::Random(_)
                    | Op::Roll(..) | Op::Band(..) | Op::Unary(..) | Op::Binary(..) | Op::Not(_) | Op::And(_)
                    | Op::Or(_) | Op::If(_) | Op::Limit(..) | Op::Shared(..) => [None, None],
                };
                found.into_iter().flatten().filter(|who| **who != Var::NOBODY)
            }
        }

        impl Source {
            /// The character whose neighbours or bonds it lists.
            pub fn $variable(&$($mut)? self) -> Option<&$($mut)? Var> {
                match self {
                    Source::Nearby(who, _) | Source::Around(who, _) | Source::Flagged(who, ..)
                    | Source::BondsOf(who) | Source::BondsTo(who) | Source::Related(who, _) => Some(who),
                    Source::Sample(inner, ..) => inner.$variable(),
                    Source::Everyone | Source::All(_) | Source::Group => None,
                }
            }
        }

        impl Action {
            /// The query of this effect, its other expressions, and the lists of effects directly inside it.
            pub fn $parts(
                &$($mut)? self,
            ) -> (Option<&$($mut)? Query>, Vec<&$($mut)? Expr>, Vec<&$($mut)? Vec<Effect>>) {
                match self {
                    Action::Set { value: expr, .. } | Action::Add { amount: expr, .. }
                    | Action::Hold { condition: expr, .. } | Action::Let { value: expr, .. } => (None, vec![expr], vec![]),
                    Action::Give { scale, ticks, .. } => (None, scale.$iter().chain(ticks).collect(), vec![]),
                    Action::Create { then, .. } => (None, vec![], vec![then]),
                    Action::If { condition, then, otherwise } => (None, vec![condition], vec![then, otherwise]),
                    Action::For { query, then } | Action::ForPairs { query, then, .. } => (Some(query), vec![], vec![then]),
                    Action::Pick { query, weight, then, otherwise, .. } => {
                        (Some(query), weight.$iter().collect(), vec![then, otherwise])
                    }
                    Action::Fire(fire) => {
                        let Fire { group, parameters, after, .. } = &$($mut)? **fire;
                        (group.$iter().next(), parameters.$iter().chain(after).collect(), vec![])
                    }
                    Action::Clear { .. } | Action::PickEvent { .. } => (None, vec![], vec![]),
                    Action::SetFate { .. } | Action::Forget { .. } => (None, vec![], vec![]),
                }
            }
        }
    };
}

parts!(children, variables, variable, parts, iter, std::slice::from_ref,);
parts!(children_mut, variables_mut, variable_mut, parts_mut, iter_mut, std::slice::from_mut, mut);

impl Op {
    pub fn reads(&self) -> Reads {
        match self {
            Op::Number(_) | Op::Named(..) | Op::Same(..) | Op::Random(_) | Op::Roll(..) => Reads::Nothing,
            Op::Band(..) | Op::Unary(..) | Op::Binary(..) | Op::Limit(..) => Reads::Nothing,
            Op::Not(_) | Op::And(_) | Op::Or(_) | Op::If(_) => Reads::Nothing,
            Op::Lookup(..) | Op::Noise(..) => Reads::Nothing,
            Op::TraitSum(..) => Reads::State,
            Op::Local(_) | Op::Change => Reads::Context,
            Op::Read(_, Slot { kind: SlotKind::Derived, .. }, _) => Reads::AnyBond,
            Op::Read(owner, ..) if owner.is_bond() => Reads::BondsOf(owner.first),
            Op::Read(_, mood_or_tag, Reading::Value) => Reads::MoodValue(mood_or_tag.index_if(SlotKind::Mood)),
            Op::Read(..) | Op::Tick | Op::Since(..) | Op::CountNearby(..) => Reads::State,
            Op::Distance(..) | Op::Near(..) | Op::Gap(..) | Op::GapToMean(..) => Reads::State,
            Op::Stat(_, stat) => Reads::Stat(*stat),
            Op::VisitedCopy(what) => Reads::VisitedCopy { worth: *what == VisitedCopy::Value },
            Op::MoodTotal(_) => Reads::MoodValue(None),
            Op::CountBonds(who, _) => Reads::BondsOf(*who),
            Op::Shared(..) => Reads::AnyBond,
            Op::Aggregate(aggregate) => match &aggregate.items {
                Items::Characters(query) => query.source.reads(),
                Items::Copies { owner, .. } if owner.is_bond() => Reads::BondsOf(owner.first),
                Items::Copies { .. } => Reads::State,
            },
        }
    }

    pub fn rolls_dice(&self) -> bool {
        match self {
            Op::Random(_) | Op::Roll(..) => true,
            Op::Aggregate(aggregate) => aggregate.source().is_some_and(Source::rolls_dice),
            Op::Number(_) | Op::Named(..) | Op::Local(_) | Op::Change | Op::Tick | Op::Read(..) | Op::Stat(..) => false,
            Op::VisitedCopy(_) | Op::Same(..) | Op::Distance(..) | Op::Near(..) | Op::Gap(..) | Op::Since(..) => false,
            Op::GapToMean(..) | Op::Band(..) | Op::Unary(..) | Op::Binary(..) | Op::Not(_) | Op::And(_) => false,
            Op::Or(_) | Op::If(_) | Op::Limit(..) | Op::Shared(..) | Op::CountNearby(..) | Op::MoodTotal(_) => false,
            Op::CountBonds(..) | Op::Noise(..) | Op::Lookup(..) | Op::TraitSum(..) => false,
        }
    }
}

impl Source {
    pub fn reads(&self) -> Reads {
        match self {
            Source::Everyone | Source::All(_) | Source::Nearby(..) | Source::Around(..) => Reads::State,
            Source::BondsOf(who) | Source::Flagged(who, ..) => Reads::BondsOf(*who),
            Source::BondsTo(_) | Source::Related(..) => Reads::AnyBond,
            Source::Group => Reads::Context,
            Source::Sample(inner, ..) => inner.reads(),
        }
    }

    pub fn rolls_dice(&self) -> bool {
        match self {
            Source::Sample(..) => true,
            Source::Everyone | Source::Nearby(..) | Source::Around(..) | Source::Flagged(..) => false,
            Source::BondsOf(_) | Source::BondsTo(_) | Source::Related(..) | Source::All(_) | Source::Group => false,
        }
    }
}

impl Action {
    pub fn writes(&self) -> Changes {
        match *self {
            Action::Set { what, .. } | Action::Add { what, .. } => Changes::Slot(what),
            Action::Give { what, .. } | Action::Clear { what, .. } | Action::Hold { what, .. } => Changes::Slot(what),
            Action::SetFate { who, to } => Changes::Slot(Target { owner: Owner::character(who), slot: to.write().0 }),
            Action::Forget { bond } => Changes::Slot(Target { owner: bond, slot: SlotKind::Exists.at(0) }),
            Action::Create { .. } => Changes::Entities,
            Action::Fire(_) | Action::PickEvent { .. } => Changes::Events,
            Action::If { .. } | Action::Let { .. } | Action::Pick { .. } => Changes::Nothing,
            Action::For { .. } | Action::ForPairs { .. } => Changes::Nothing,
        }
    }

    /// The formulas of other definitions that running this effect evaluates.
    pub fn reads<'r>(&self, rules: &'r Definitions) -> Vec<&'r Expr> {
        match self {
            Action::Add { what, .. } => {
                what.slot.index_if(SlotKind::Score).iter().flat_map(|&it| rules.scores[it].def.on_add()).collect()
            }
            Action::PickEvent { events, .. } => events.iter().flat_map(|&it| rules.events[it].def.openness()).collect(),
            Action::Set { .. } | Action::Give { .. } | Action::Clear { .. } | Action::Hold { .. } => Vec::new(),
            Action::If { .. } | Action::Let { .. } | Action::For { .. } | Action::ForPairs { .. } => Vec::new(),
            Action::Pick { .. } | Action::Fire(_) | Action::SetFate { .. } => Vec::new(),
            Action::Forget { .. } | Action::Create { .. } => Vec::new(),
        }
    }

    /// Whether the effect itself rolls, whatever its expressions and its source do.
    pub fn rolls_dice(&self, rules: &Definitions) -> bool {
        match self {
            Action::Pick { highest, .. } | Action::PickEvent { highest, .. } => !highest,
            Action::Add { what, .. } => (what.slot.index_if(SlotKind::Score))
                .is_some_and(|score| rules.scores[score].def.rounding == Some(Rounding::ByChance)),
            Action::Set { .. } | Action::Give { .. } | Action::Clear { .. } | Action::Hold { .. } => false,
            Action::If { .. } | Action::Let { .. } | Action::For { .. } | Action::ForPairs { .. } => false,
            Action::Fire(_) | Action::SetFate { .. } | Action::Forget { .. } | Action::Create { .. } => false,
        }
    }
}
