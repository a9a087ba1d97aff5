//! Ways to reach every part of the rules, for the optimiser to change it.

use crate::base::Var;
use crate::ir::{Expr, Op, Source};

/// Changes the expressions directly inside this one, except that of a shared aggregate, which is finished.
pub(super) fn each_child(expr: &mut Expr, change: &mut impl FnMut(&mut Expr)) {
    if !matches!(expr.op, Op::Shared(..)) {
        expr.op.children_mut().for_each(change);
    }
}

/// Changes each character variable that this expression or any inside it reads.
pub(super) fn each_var(expr: &mut Expr, change: &mut impl FnMut(&mut Var)) {
    expr.op.variables_mut().for_each(&mut *change);
    each_child(expr, &mut |child| each_var(child, change));
}

/// The source that any samples are drawn from.
pub(super) fn innermost(source: &mut Source) -> &mut Source {
    if let Source::Sample(inner, ..) = source { innermost(inner) } else { source }
}
