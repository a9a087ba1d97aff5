//! Counts the loops over the whole population that stand inside one another, through stats and fired events.

#![deny(clippy::wildcard_enum_match_arm)]

use crate::base::Span;
use crate::base::diagnostic::Report;
use crate::check::dependencies::{Dependencies, visits_memories};
use crate::ir::{Action, Definitions, Effect, Expr, Op, Source};

/// Loops over the population, each inside the one before it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Nest {
    pub depth: usize,
    /// The innermost loop, and the one around it.
    pub inner: Span,
    pub outer: Option<Span>,
    /// The place that reads the formula or fires the event that holds `inner`, if it is in another definition.
    pub through: Option<Span>,
    /// Whether `inner` is worked out once in a pass, and repeats only because there are many passes.
    pub is_shared: bool,
}

impl Nest {
    fn deeper(self, other: Self) -> Self {
        if other.depth > self.depth { other } else { self }
    }

    /// These loops, inside one more.
    pub fn inside(self, span: Span) -> Self {
        match self.depth {
            0 => Self { depth: 1, inner: span, ..Self::default() },
            depth => Self { depth: depth + 1, outer: self.outer.or(Some(span)), ..self },
        }
    }
}

/// How the work of an expression or effect grows with the population.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Growth {
    /// What each evaluation does.
    each: Nest,
    /// What is done once in a pass, however many evaluations that has.
    once: Nest,
}

impl Growth {
    pub fn and(self, other: Self) -> Self {
        Self { each: self.each.deeper(other.each), once: self.once.deeper(other.once) }
    }

    pub fn inside(self, span: Span) -> Self {
        Self { each: self.each.inside(span), ..self }
    }

    /// What a pass that evaluates it does.
    pub fn of_pass(self) -> Nest {
        self.each.deeper(self.once)
    }

    /// For what takes a pass of its own each time, and so shares nothing.
    pub fn unshared(self) -> Self {
        Self { each: self.each.deeper(Nest { is_shared: true, ..self.once }), once: Nest::default() }
    }

    fn shared(self) -> Self {
        Self { each: Nest::default(), once: self.of_pass() }
    }

    fn through(self, span: Span) -> Self {
        let through = Some(span);
        Self { each: Nest { through, ..self.each }, once: Nest { through, ..self.once } }
    }
}

pub(super) struct Growths<'a> {
    defs: &'a Definitions,
    dependencies: Dependencies<'a>,
    /// For each node of `dependencies`.
    formulas: Vec<Growth>,
    /// For each event, all that firing it does: for a small group, and for one that is drawn from everyone.
    pub events: Vec<[Growth; 2]>,
}

impl<'a> Growths<'a> {
    /// Knows the formulas. The events are for the caller to fill in, each after those that it fires.
    pub fn new(defs: &'a Definitions) -> Self {
        let dependencies = Dependencies::new(defs);
        let order = dependencies.order(&mut Report::new());
        let formulas = vec![Growth::default(); order.len()];
        let mut growths = Self { defs, dependencies, formulas, events: vec![Default::default(); defs.events.len()] };
        for at in order {
            growths.formulas[at] = match growths.dependencies.formula(at) {
                Some((_, formula)) => growths.of_all(formula.exprs(), false),
                None => join(growths.dependencies.needs(at).iter().map(|&need| growths.formulas[need])),
            };
        }
        growths
    }

    /// `large_group` says that the group of the event in progress grows with the population.
    pub fn of_all<'e>(&self, exprs: impl IntoIterator<Item = &'e Expr>, large_group: bool) -> Growth {
        join(exprs.into_iter().map(|expr| self.of(expr, false, large_group)))
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "any other node costs what its children and its formulas do")]
    fn of(&self, expr: &Expr, in_memories: bool, large_group: bool) -> Growth {
        let read = self.dependencies.callees(expr, in_memories).map(|at| self.formulas[at].through(expr.span));
        let in_memories = in_memories || visits_memories(expr);
        let growth = join(expr.op.children().map(|child| self.of(child, in_memories, large_group)).chain(read));
        match &expr.op {
            Op::Shared(..) => growth.shared(),
            Op::Aggregate(it) if it.source().is_some_and(|it| is_large(it, large_group)) => growth.inside(expr.span),
            _ => growth,
        }
    }

    pub fn of_effects(&self, effects: &[Effect], large_group: bool) -> Growth {
        join(effects.iter().map(|effect| self.of_effect(effect, large_group)))
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "any other effect runs all its parts for each member")]
    fn of_effect(&self, effect: &Effect, large_group: bool) -> Growth {
        let is_loop = effect.query().is_some_and(|query| is_large(&query.source, large_group));
        let looped = |growth: Growth| if is_loop { growth.inside(effect.span) } else { growth };
        let own = self.of_all(effect.exprs(), large_group);
        let branches = join(effect.branches().into_iter().map(|branch| self.of_effects(branch, large_group)));
        let implied = self.of_all(effect.action.reads(self.defs), false);
        let fired = join(fired_by(effect).iter().map(|&event| self.events[event][usize::from(is_loop)].unshared()));
        let growth = match &effect.action {
            Action::ForPairs { .. } => looped(looped(own.and(branches))),
            // The effects of a `Pick` run for one character only, and the parameters of a `Fire` are read once.
            Action::Pick { .. } => looped(own).and(branches),
            Action::Fire(fire) => {
                looped(self.of_all(fire.group.iter().flat_map(|group| &group.filter), large_group)).and(own)
            }
            _ => looped(own.and(branches)),
        };
        growth.and(implied.and(fired).through(effect.span))
    }
}

/// The events that an effect itself may fire.
#[expect(clippy::wildcard_enum_match_arm, reason = "an event that is missed only costs a note")]
pub(super) fn fired_by(effect: &Effect) -> &[usize] {
    match &effect.action {
        Action::Fire(fire) => std::slice::from_ref(&fire.event),
        Action::PickEvent { events, .. } => events,
        _ => &[],
    }
}

fn is_large(source: &Source, large_group: bool) -> bool {
    matches!(source, Source::Everyone) || large_group && matches!(source, Source::Group)
}

fn join(growths: impl Iterator<Item = Growth>) -> Growth {
    growths.fold(Growth::default(), Growth::and)
}
