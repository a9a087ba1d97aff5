//! Bounds what it takes to evaluate an expression, through all the stats and moods that it reads.

use super::graph;
use crate::base::diagnostic::Report;
use crate::base::limits::{MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_SIZE, MAX_LOOPS, MAX_LOOPS_OVER_EVERYONE};
use crate::base::{Span, Var};
use crate::ir::{Definitions, Expr, Formula, Info, Items, Op, Reads, Source};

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
            .label("this counts the trigger, and the loops in the stats that are read")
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

/// The cost of each stat, then of each mood's factors, and last of whichever mood costs most.
pub(super) struct Costs<'a> {
    defs: &'a Definitions,
    known: Vec<Cost>,
}

impl<'a> Costs<'a> {
    /// Reports cycles, and formulas past a limit.
    pub fn new(defs: &'a Definitions, report: &mut Report) -> Self {
        let stats = defs.stats.iter().map(|stat| (&stat.info, &stat.def.formula));
        let moods = defs.moods.iter().map(|mood| (&mood.info, &mood.def.factors));
        let formulas: Vec<(&Info, &Formula)> = stats.chain(moods).collect();
        let mut costs = Self { defs, known: vec![Cost::default(); formulas.len() + 1] };
        let mut needs = vec![Vec::new(); formulas.len()];
        for (needs, (_, formula)) in needs.iter_mut().zip(&formulas) {
            formula.exprs().for_each(|expr| expr.visit(&mut |part| needs.extend(costs.callee(part))));
        }
        needs.push((defs.stats.len()..formulas.len()).collect());

        let sorted = graph::sort(&needs);
        for cycle in &sorted.cycles {
            let step = |(at, next): (&usize, &usize)| {
                let (info, formula) = formulas.get(*at)?;
                Some((&*info.name, costs.reading_of(*next, formula).unwrap_or(info.span)))
            };
            let named: Vec<_> = cycle.iter().zip(cycle.iter().cycle().skip(1)).filter_map(step).collect();
            let help = if cycle.iter().any(|at| *at >= defs.stats.len()) {
                "reading the value of a mood reads its `factors`; let those read an attribute that a rule stores"
            } else {
                "to use an earlier result, make one of them an attribute and store it with `Compute`"
            };
            graph::report_cycle(&named, "depends on", help, report);
        }
        for at in sorted.order {
            costs.known[at] = match formulas.get(at) {
                Some((info, formula)) => costs.of_formula(formula, report).checked(Loops::NONE, info.span, report),
                None => needs[at].iter().fold(Cost::default(), |most, mood| most.or(costs.known[*mood])),
            };
        }
        costs
    }

    /// The formula that evaluating this very node evaluates.
    fn callee(&self, expr: &Expr) -> Option<usize> {
        match expr.op.reads() {
            Reads::Stat(stat) => Some(stat),
            Reads::MoodValue(Some(mood)) => Some(self.defs.stats.len() + mood),
            Reads::MoodValue(None) | Reads::VisitedCopy { worth: true } => Some(self.known.len() - 1),
            Reads::VisitedCopy { worth: false } | Reads::Nothing | Reads::State => None,
            Reads::BondsOf(_) | Reads::AnyBond | Reads::Context => None,
        }
    }

    /// Where `formula` first reads `callee`.
    fn reading_of(&self, callee: usize, formula: &Formula) -> Option<Span> {
        let mut found = None;
        for expr in formula.exprs() {
            expr.visit(&mut |part| found = found.or((self.callee(part) == Some(callee)).then_some(part.span)));
        }
        found
    }

    /// The cost of `expr`, or none if it passes a limit.
    pub fn check(&self, expr: &Expr, outer: Loops, report: &mut Report) -> Cost {
        self.of(expr, report).checked(outer, expr.span, report)
    }

    pub fn of_formula(&self, formula: &Formula, report: &mut Report) -> Cost {
        formula.exprs().fold(Cost::default(), |cost, expr| cost.and(self.of(expr, report)))
    }

    fn of(&self, expr: &Expr, report: &mut Report) -> Cost {
        let called = self.callee(expr).and_then(|at| self.known.get(at)).copied().unwrap_or_default();
        let mut cost = Cost { inputs: inputs(&expr.op), ..called };
        for child in expr.op.children() {
            cost = cost.and(self.of(child, report));
        }
        cost.depth += 1;
        cost.size = cost.size.saturating_add(1);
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
