//! Checked effects and triggers.

use super::expr::{Dice, Expr, Query, Source, Var};
use crate::syntax::Span;

#[derive(Clone, Debug)]
pub(crate) struct Effect {
    pub action: Action,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    /// `Compute` is this with `Op::Stat` of the attribute's formula as the value.
    Set {
        what: Number,
        value: Expr,
        origin: Option<usize>,
    },
    /// `dice` serves a score that rounds by chance.
    Add {
        what: Number,
        amount: Expr,
        origin: Option<usize>,
        dice: Dice,
    },
    Give {
        what: Mark,
        scale: Option<Expr>,
        about: Option<Var>,
        origin: Option<usize>,
    },
    Clear {
        what: Mark,
    },
    Hold {
        what: Mark,
        condition: Expr,
    },
    If {
        condition: Expr,
        then: Vec<Effect>,
        otherwise: Vec<Effect>,
    },
    Let {
        local: u8,
        value: Expr,
    },
    For {
        query: Query,
        then: Vec<Effect>,
    },
    /// Pairs of distinct members: `query.var` and the variable after it. The filter sees both.
    ForPairs {
        query: Query,
        once: bool,
        then: Vec<Effect>,
    },
    /// `dice` is rolled outside the scope of `query.var`.
    Pick {
        query: Query,
        weight: Option<Expr>,
        dice: Dice,
        then: Vec<Effect>,
        otherwise: Vec<Effect>,
    },
    Fire(Box<Fire>),
    PickEvent {
        events: Vec<usize>,
        with: Vec<Var>,
        dice: Dice,
    },
    Remove {
        who: Var,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Fire {
    pub event: usize,
    pub with: Vec<Var>,
    pub group: Option<Query>,
    /// One for each of the event's parameters, in its order. Defaults are filled in.
    pub parameters: Vec<Expr>,
    pub after: Option<Expr>,
}

/// A stored number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Number {
    Attribute(Var, usize),
    Score(Var, Var, usize),
    BondAttribute(Var, Var, usize),
    WorldAttribute(usize),
}

/// Something that a character or bond has or lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Trait(Var, usize),
    Mood(Var, usize),
    Affix(Var, Var, usize),
    Memory(Var, Var, usize),
}

/// `self` is variable 0 and `other` is 1. An event's participants count from 0.
#[derive(Clone, Debug)]
pub(crate) enum Trigger {
    Every(u64, Visit),
    /// A rule on a template becomes one rule for each of its events, all of one name.
    Event(usize),
    Change(Reaction),
}

#[derive(Clone, Debug)]
pub(crate) enum Visit {
    World,
    Each,
    /// Each character with each other member of this source.
    Pairs(Source),
}

/// A change that rules can react to. Reactions run in the order of these variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reaction {
    Formed,
    Left(usize),
    Entered(usize),
    TraitBegan(usize),
    TraitEnded(usize),
    MoodBegan(usize),
    MoodEnded(usize),
    Spawned,
}

impl Effect {
    /// The lists of effects directly inside this one.
    pub fn branches(&self) -> [&[Effect]; 2] {
        match &self.action {
            Action::If { then, otherwise, .. } | Action::Pick { then, otherwise, .. } => [then, otherwise],
            Action::For { then, .. } | Action::ForPairs { then, .. } => [then, &[]],
            _ => [&[], &[]],
        }
    }

    /// The characters that this effect itself loops over or picks from.
    pub fn query(&self) -> Option<&Query> {
        match &self.action {
            Action::For { query, .. } | Action::ForPairs { query, .. } | Action::Pick { query, .. } => Some(query),
            Action::Fire(fire) => fire.group.as_ref(),
            _ => None,
        }
    }

    /// The expressions of this effect itself, without those of its branches.
    pub fn exprs(&self) -> Vec<&Expr> {
        let mut found: Vec<&Expr> = self.query().and_then(|query| query.filter.as_ref()).into_iter().collect();
        match &self.action {
            Action::Set { value: expr, .. }
            | Action::Add { amount: expr, .. }
            | Action::Hold { condition: expr, .. }
            | Action::If { condition: expr, .. }
            | Action::Let { value: expr, .. } => found.push(expr),
            Action::Give { scale: expr, .. } | Action::Pick { weight: expr, .. } => found.extend(expr),
            Action::Fire(fire) => found.extend(fire.parameters.iter().chain(&fire.after)),
            _ => {}
        }
        found
    }
}

/// Visits each effect and all inside it, in the order written.
pub(crate) fn visit_effects<'a>(effects: &'a [Effect], see: &mut impl FnMut(&'a Effect)) {
    for effect in effects {
        see(effect);
        for branch in effect.branches() {
            visit_effects(branch, see);
        }
    }
}
