//! Within the branches of an `If`, its condition is known and needn't be worked out again.

use super::optimise::fold;
use super::rewrite::each_child;
use crate::base::number;
use crate::ir::{Effect, Expr, Op};

/// Larger conditions are left alone, as each is compared with every node of its branches.
const LARGEST: usize = 32;

/// Puts the known truth wherever the effects repeat the condition. Nothing that it reads can change within a pass.
pub(super) fn assume(condition: &Expr, holds: bool, effects: &mut [Effect]) {
    if condition.size() <= LARGEST {
        in_effects(condition, holds, effects);
    }
}

fn in_effects(condition: &Expr, holds: bool, effects: &mut [Effect]) {
    for effect in effects {
        let (_, exprs, branches) = effect.action.parts_mut();
        exprs.into_iter().for_each(|expr| in_expr(condition, holds, expr));
        branches.into_iter().for_each(|branch| in_effects(condition, holds, branch));
    }
}

fn in_expr(condition: &Expr, holds: bool, expr: &mut Expr) {
    if is_same(condition, expr) {
        expr.op = Op::Number(number(holds));
    } else {
        each_child(expr, &mut |child| in_expr(condition, holds, child));
        fold(expr);
    }
}

/// False for anything with dice, a loop or a `Let` in it, whose value depends on where it stands.
fn is_same(a: &Expr, b: &Expr) -> bool {
    let is_same_node = match (&a.op, &b.op) {
        (Op::Number(a), Op::Number(b)) => a.to_bits() == b.to_bits(),
        (Op::Read(owner, slot, reading), Op::Read(a, b, c)) => (owner, slot, reading) == (a, b, c),
        (Op::Stat(owner, stat), Op::Stat(a, b)) => (owner, stat) == (a, b),
        (Op::Near(a, b, _), Op::Near(c, d, _)) => (a, b) == (c, d),
        (Op::Binary(op, _), Op::Binary(same, _)) => op == same,
        (Op::Not(_), Op::Not(_)) | (Op::And(_), Op::And(_)) | (Op::Or(_), Op::Or(_)) => true,
        _ => false,
    };
    is_same_node && a.op.children().zip(b.op.children()).all(|(a, b)| is_same(a, b))
}
