//! Bounds what it takes to evaluate an expression, through all the formulas that it reads.

use super::dependencies::{Dependencies, visits_memories};
use crate::base::diagnostic::Report;
use crate::base::limits::{MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_SIZE, MAX_LOOPS, MAX_LOOPS_OVER_EVERYONE};
use crate::base::{Span, Var};
use crate::ir::{Definitions, Expr, Formula, Items, Op, Reads, Slot, SlotKind, Source};

/// Loops over characters that stand inside one another.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Loops {
    all: usize,
    over_everyone: usize,
}

impl Loops {
    pub const NONE: Self = Self { all: 0, over_everyone: 0 };
    pub const ONE: Self = Self { all: 1, over_everyone: 0 };
    pub const EVERYONE: Self = Self { all: 1, over_everyone: 1 };
    /// Every bond of everyone.
    pub const BONDS: Self = Self { all: 2, over_everyone: 1 };

    pub fn over(source: &Source) -> Self {
        if matches!(source, Source::Everyone) { Self::EVERYONE } else { Self::ONE }
    }

    pub fn around(self, inner: Self) -> Self {
        Self { all: self.all + inner.all, over_everyone: self.over_everyone + inner.over_everyone }
    }

    /// Reports it if they are too many.
    pub fn fit(self, span: Span, report: &mut Report) -> bool {
        let (what, limit) = match self {
            _ if self.over_everyone > MAX_LOOPS_OVER_EVERYONE => ("everyone", MAX_LOOPS_OVER_EVERYONE),
            _ if self.all > MAX_LOOPS => ("characters", MAX_LOOPS),
            _ => return true,
        };
        report
            .error(span, format!("too many loops over {what} inside one another: the limit is {limit}"))
            .label("this counts the trigger, each path, and the loops in the stats and `standing`s that are read")
            .help("loop over `bonds_of(a)` or a `sample(...)`, or store a partial result in an attribute");
        false
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cost {
    depth: usize,
    size: usize,
    loops: Loops,
    /// A bit for each character variable that is read, and `CHANGING` and `MOOD`.
    inputs: u32,
}

/// Something other than a character that differs from one evaluation to the next in a pass.
const CHANGING: u32 = 1 << 31;
/// The mood that a loop is visiting.
const MOOD: u32 = 1 << 30;

fn bit(var: Var) -> u32 {
    1 << var
}

impl Cost {
    /// The cost of evaluating both.
    fn and(self, other: Self) -> Self {
        Self { size: self.size.saturating_add(other.size), ..self.or(other) }
    }

    /// The cost of evaluating either.
    pub fn or(self, other: Self) -> Self {
        let (a, b) = (self.loops, other.loops);
        Self {
            depth: self.depth.max(other.depth),
            size: self.size.max(other.size),
            loops: Loops { all: a.all.max(b.all), over_everyone: a.over_everyone.max(b.over_everyone) },
            inputs: self.inputs | other.inputs,
        }
    }

    /// Reports it if this passes a limit inside `outer` loops. It then counts as free, so that no reader is blamed.
    pub fn checked(self, outer: Loops, span: Span, report: &mut Report) -> Self {
        let (what, limit) = match self {
            _ if self.depth > MAX_EXPRESSION_DEPTH => ("deep", format!("{MAX_EXPRESSION_DEPTH} steps")),
            _ if self.size > MAX_EXPRESSION_SIZE => ("large", format!("{MAX_EXPRESSION_SIZE} pieces")),
            _ if outer.around(self.loops).fit(span, report) => return self,
            _ => return Self::default(),
        };
        report
            .error(span, format!("with the stats that it reads, this is too {what}: the limit is {limit}"))
            .help("store a partial result in an attribute, with `Compute` or `Set`");
        Self::default()
    }
}

/// The cost of each formula that an expression can read.
pub(super) struct Costs<'a> {
    dependencies: Dependencies<'a>,
    known: Vec<Cost>,
}

impl<'a> Costs<'a> {
    /// Reports cycles, and formulas past a limit.
    pub fn new(defs: &'a Definitions, report: &mut Report) -> Self {
        let dependencies = Dependencies::new(defs);
        let order = dependencies.order(report);
        let mut costs = Self { known: vec![Cost::default(); order.len()], dependencies };
        for at in order {
            costs.known[at] = match costs.dependencies.formula(at) {
                Some((info, formula)) => {
                    // A standing is read for every bond when tiers are refitted.
                    let outer = if costs.dependencies.is_standing(at) { Loops::BONDS } else { Loops::NONE };
                    costs.of_formula(formula, report).checked(outer, info.span, report)
                }
                None => costs.dependencies.needs(at).iter().fold(Cost::default(), |most, it| most.or(costs.known[*it])),
            };
        }
        costs
    }

    pub fn dependencies(&self) -> &Dependencies<'a> {
        &self.dependencies
    }

    /// The cost of `expr`, or none if it passes a limit.
    pub fn check(&self, expr: &Expr, outer: Loops, report: &mut Report) -> Cost {
        self.of(expr, false, report).checked(outer, expr.span, report)
    }

    pub fn of_formula(&self, formula: &Formula, report: &mut Report) -> Cost {
        formula.exprs().fold(Cost::default(), |cost, expr| cost.and(self.of(expr, false, report)))
    }

    fn of(&self, expr: &Expr, in_memories: bool, report: &mut Report) -> Cost {
        let called =
            self.dependencies.callees(expr, in_memories).fold(Cost::default(), |most, at| most.or(self.known[at]));
        let mut cost = Cost { inputs: inputs(&expr.op), ..called };
        for child in expr.op.children() {
            cost = cost.and(self.of(child, in_memories || visits_memories(expr), report));
        }
        cost.depth += 1;
        cost.size = cost.size.saturating_add(1);
        if matches!(expr.op, Op::Read(_, Slot { kind: SlotKind::Derived, .. }, _)) {
            cost.loops = Loops::ONE.around(cost.loops);
        }
        if let Op::Aggregate(aggregate) = &expr.op {
            match &aggregate.items {
                Items::Copies { .. } => cost.inputs &= !MOOD,
                Items::Characters(query) => {
                    cost.inputs &= !bit(query.var);
                    cost.loops = Loops::over(&query.source).around(cost.loops);
                    // One that reads nothing from outside is worked out once in a pass.
                    if !cost.loops.fit(expr.span, report) || cost.inputs == 0 {
                        cost.loops = Loops::NONE;
                    }
                }
            }
        }
        cost
    }
}

/// What one node reads that can differ between two evaluations in a pass.
fn inputs(op: &Op) -> u32 {
    let changing = if op.rolls_dice() || op.reads() == Reads::Context { CHANGING } else { 0 };
    let mood = if matches!(op.reads(), Reads::VisitedCopy { .. }) { MOOD } else { 0 };
    op.variables().fold(changing | mood, |inputs, &var| inputs | bit(var))
}
