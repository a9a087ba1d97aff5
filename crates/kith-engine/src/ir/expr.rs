//! Checked expressions. Names are indices by now, and a truth is the number 1 or 0.

use std::sync::Arc;

use super::bond_flag::BondFlag;
use super::neighbourhood::Neighbourhood;
use super::relation::Step;
use super::slot::Slot;
use crate::base::{Binary, Bounds, Owner, Span, Unary, Var};

/// What `distance`, `since` and `ticks_left` give where there is no answer. It is finite, so it can be stored.
pub(crate) const FAR: f64 = 1e15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Number,
    /// True or false, held as 1 or 0.
    Truth,
    /// An option of this category, held as its place among the options, from 1. `none` is 0.
    Category(u16),
}

/// What a character variable stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum VarType {
    #[default]
    Character,
    /// An entity of this kind.
    Entity(u16),
}

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub op: Op,
    pub span: Span,
    pub ty: Type,
}

#[derive(Clone, Debug)]
pub(crate) enum Op {
    Number(f64),
    /// A value, a template's blank or a rule's period, with what set it.
    Named(f64, Box<Named>),
    /// An event's parameter or a `Let`: an index into the numbers in scope. Parameters come first.
    Local(u8),
    /// The amount on its way into a score.
    Change,
    Tick,
    Read(Owner<Var>, Slot, Reading),
    /// A stat, with the variables that become its `self` and `other`.
    Stat(Owner<Var>, usize),
    /// The copy of a mood or memory that the enclosing aggregate is visiting.
    VisitedCopy(VisitedCopy),
    Same(Var, Var),
    Distance(Var, Var),
    Near(Var, Var, Box<Expr>),
    Gap(usize, Var, Var),
    GapToMean(usize, Var),
    /// Ticks since any of these events fired for up to two characters.
    Since(Box<[usize]>, Owner<Var>),
    /// Uniform in [0, 1). `chance(p)` is this `< p`.
    Random(Dice),
    Roll(Dice, Box<[Expr; 2]>),
    /// A number from 0 up to 1 that is fixed for the seed, the hash of a word, and one or two characters in either order.
    Noise(u64, Owner<Var>),
    Band(usize, Box<Expr>),
    /// A table's number for one or two options.
    Lookup(usize, Box<[Expr]>),
    /// The sum of a table's cells whose traits one or two characters have.
    TraitSum(usize, Owner<Var>),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    Not(Box<Expr>),
    And(Box<[Expr; 2]>),
    Or(Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
    Aggregate(Box<Aggregate>),
    /// This and the rest are made by the optimiser alone. Here, an inlined stat's bounds.
    Limit(Bounds, Box<Expr>),
    /// An aggregate that is the same for everyone, and its slot in the state's cache.
    Shared(usize, Box<Expr>),
    CountNearby(Var, Arc<Neighbourhood>),
    /// The sum of the values of all a character's moods.
    MoodTotal(Var),
    /// How many of a character's bonds have a flag, by that flag's place among the counted ones.
    CountBonds(Var, usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Named {
    pub name: String,
    /// The number or expression that the name was set to.
    pub source: Span,
}

/// What is asked of a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reading {
    /// Its number, or whether it is held. A score includes its memories.
    Plain,
    /// A score without its memories.
    Stored,
    /// Whether a bond is in a tier, or in one further from the middle.
    Reaches,
    /// What all copies of a mood or memory are worth.
    Value,
    Copies,
    TicksLeft,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum VisitedCopy {
    Value,
    TicksLeft,
    Is(usize),
    Tagged(usize),
    About(Var),
}

/// One place in a rule or event that rolls dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dice {
    /// Counts up through the rule's or event's text.
    pub roll: u32,
    /// How many character variables are in scope there.
    pub characters: u8,
}

#[derive(Clone, Debug)]
pub(crate) enum Source {
    Everyone,
    Nearby(Var, f64),
    BondsOf(Var),
    BondsTo(Var),
    /// `bonds_of(a, NAME)`, or with an inverse step `bonds_to(a, NAME)`. It includes the absent.
    Related(Var, Step),
    /// Every entity of this kind.
    All(u16),
    Group,
    Sample(Box<Source>, usize, Dice),
    /// `Nearby`, as the optimiser prepares it.
    Around(Var, Arc<Neighbourhood>),
    /// At least those on whom a character has a flag, of its neighbours or else of all: a filter has the last word.
    Flagged(Var, BondFlag, Option<Arc<Neighbourhood>>),
}

/// `var in source where filter`. `var` is the next free variable.
#[derive(Clone, Debug)]
pub(crate) struct Query {
    pub source: Source,
    pub var: Var,
    pub filter: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fold {
    Count,
    Any,
    Sum,
    Mean,
    Min,
    Max,
}

#[derive(Clone, Debug)]
pub(crate) enum Items {
    Characters(Query),
    /// The copies of a character's moods, or of a bond's memories. A mood's factors are read only where something `reads_worth`.
    Copies {
        owner: Owner<Var>,
        filter: Option<Expr>,
        reads_worth: bool,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Aggregate {
    pub fold: Fold,
    pub items: Items,
    /// `None` for `count` and `any`.
    pub value: Option<Expr>,
}

/// (value + terms) × factors, each in order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Formula {
    /// The `value` field, where there is one, comes first under the name "value".
    pub terms: Vec<Part>,
    pub factors: Vec<Part>,
}

#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub name: String,
    pub expr: Expr,
    /// What a tooltip calls it.
    pub label: Option<String>,
    pub hidden: bool,
    /// Whether it stands for the `value` field, and so has a name that no modder chose.
    pub is_unnamed: bool,
}

/// A number known at load, with the expression that gave it, for explanations.
#[derive(Clone, Debug)]
pub(crate) struct Constant {
    pub value: f64,
    pub expr: Expr,
}

impl Expr {
    pub fn number(op: Op, span: Span) -> Self {
        Self { op, span, ty: Type::Number }
    }

    pub fn truth(op: Op, span: Span) -> Self {
        Self { op, span, ty: Type::Truth }
    }

    /// Whether this expression or any inside it passes a test. Stats are not entered.
    pub fn any(&self, test: &impl Fn(&Op) -> bool) -> bool {
        test(&self.op) || self.op.children().any(|child| child.any(test))
    }

    /// Visits this expression and all inside it. Stats are not entered.
    pub fn visit(&self, see: &mut impl FnMut(&Expr)) {
        see(self);
        for child in self.op.children() {
            child.visit(see);
        }
    }

    /// How many nodes it has. A stat counts as one.
    pub fn size(&self) -> usize {
        1 + self.op.children().map(Self::size).sum::<usize>()
    }
}

impl Aggregate {
    /// The source of the characters that it goes through, unless it goes through moods.
    pub fn source(&self) -> Option<&Source> {
        if let Items::Characters(query) = &self.items { Some(&query.source) } else { None }
    }

    pub fn filter(&self) -> Option<&Expr> {
        match &self.items {
            Items::Characters(Query { filter, .. }) | Items::Copies { filter, .. } => filter.as_ref(),
        }
    }
}

impl Formula {
    pub fn is_empty(&self) -> bool {
        self.terms.is_empty() && self.factors.is_empty()
    }

    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.terms.iter().chain(&self.factors).map(|part| &part.expr)
    }
}
