//! Checked effects and triggers.

use super::expr::{Dice, Expr, Query, Source};
use super::facts::Changes;
use super::slot::{Slot, SlotKind};
use crate::base::{Owner, Scope, Span, Var};

#[derive(Clone, Debug)]
pub(crate) struct Effect {
    pub action: Action,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    /// `Compute` is this with `Op::Stat` of the attribute's formula as the value.
    Set {
        what: Target,
        value: Expr,
        origin: Option<usize>,
    },
    /// `dice` serves a score that rounds by chance.
    Add {
        what: Target,
        amount: Expr,
        origin: Option<usize>,
        dice: Dice,
    },
    Give {
        what: Target,
        scale: Option<Expr>,
        about: Option<Var>,
        origin: Option<usize>,
        /// How long this copy lasts, in place of the definition's `ticks`.
        ticks: Option<Expr>,
        /// Whether it stacks on a copy about the same character, which it would otherwise replace.
        stack: bool,
    },
    /// With `about`, it takes only the copies about that character.
    Clear {
        what: Target,
        about: Option<Var>,
    },
    Hold {
        what: Target,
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
        /// Whether it takes the member whose `weight` is highest, and rolls no dice.
        highest: bool,
        dice: Dice,
        then: Vec<Effect>,
        otherwise: Vec<Effect>,
    },
    Fire(Box<Fire>),
    PickEvent {
        events: Vec<usize>,
        with: Vec<Var>,
        highest: bool,
        dice: Dice,
    },
    /// `Remove`, `Retire`, `Away` or `Back`. It lands when the chain ends.
    SetFate {
        who: Var,
        to: Fate,
    },
    Forget {
        bond: Owner<Var>,
    },
    /// Makes an entity of this kind, and runs `then` with it in `var`, the next free variable.
    Create {
        var: Var,
        kind: u16,
        then: Vec<Effect>,
    },
}

/// What becomes of a character when the chain ends. Of two in one chain the later variant wins, but for the first two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fate {
    Away,
    Back,
    Retire,
    Remove,
}

impl Fate {
    /// The slot that its effect writes, and the number that it sets.
    pub fn write(self) -> (Slot, f64) {
        match self {
            Self::Away => (SlotKind::Present.at(0), 0.0),
            Self::Back => (SlotKind::Present.at(0), 1.0),
            Self::Retire => (SlotKind::Retired.at(0), 1.0),
            Self::Remove => (SlotKind::Leaving.at(0), 1.0),
        }
    }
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

/// The slot that an effect writes, and whose it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Target {
    pub owner: Owner<Var>,
    pub slot: Slot,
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
    /// Each entity of this kind.
    Entities(u16),
    /// Each character with each other member of this source.
    Pairs(Source),
}

/// A change that rules can react to. Reactions run in the order of these variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reaction {
    Formed,
    Left(usize),
    Entered(usize),
    Began(Slot),
    Ended(Slot),
    Spawned,
    Retiring,
}

impl Trigger {
    /// What each row of the rule is about. For a rule on an event, the event's participants decide that.
    pub fn scope(&self) -> Option<Scope> {
        Some(match self {
            Self::Event(_) => return None,
            Self::Every(_, Visit::World) => Scope::World,
            Self::Every(_, Visit::Each | Visit::Entities(_)) | Self::Change(Reaction::Spawned | Reaction::Retiring) => {
                Scope::Character
            }
            Self::Every(_, Visit::Pairs(_)) => Scope::Bond,
            Self::Change(Reaction::Formed | Reaction::Left(_) | Reaction::Entered(_)) => Scope::Bond,
            Self::Change(Reaction::Began(slot) | Reaction::Ended(slot)) => slot.kind.scope(),
        })
    }
}

impl Effect {
    /// The lists of effects directly inside this one.
    pub fn branches(&self) -> Vec<&Vec<Effect>> {
        self.action.parts().2
    }

    /// The characters that this effect itself loops over or picks from.
    pub fn query(&self) -> Option<&Query> {
        self.action.parts().0
    }

    /// The expressions of this effect itself, without those of its branches.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let (query, exprs, _) = self.action.parts();
        query.and_then(|query| query.filter.as_ref()).into_iter().chain(exprs)
    }

    /// The attribute, score or flag that this effect itself writes.
    pub fn target(&self) -> Option<Target> {
        let Changes::Slot(target) = self.action.writes() else { return None };
        Some(target).filter(|it| it.slot.kind.is_number() || it.slot.kind.is_flag())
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

/// Whether any of these effects, or any inside them, passes a test.
pub(crate) fn any_effect(effects: &[Effect], test: &impl Fn(&Effect) -> bool) -> bool {
    effects.iter().any(|effect| test(effect) || effect.branches().into_iter().any(|branch| any_effect(branch, test)))
}
