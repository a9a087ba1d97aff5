//! Does away with a `Let` that is read once or never, as templates leave many of them.

use super::rewrite::each_child;
use crate::ir::{Action, Effect, Expr, Op};

/// Longer lists are left alone, as the search is quadratic.
const LONGEST_LIST: usize = 64;
/// Larger values stay where they are, so that sinking one into another can't deepen an expression without end.
const LARGEST_SUNK: usize = 16;

pub(super) fn sink_lets(effects: &mut Vec<Effect>) {
    for at in (0..effects.len()).rev().filter(|&at| at < LONGEST_LIST) {
        let Some(([.., Effect { action: Action::Let { local, value }, .. }], rest)) =
            effects.split_at_mut_checked(at + 1).filter(|(_, rest)| rest.len() < LONGEST_LIST)
        else {
            continue;
        };
        let mut reads = 0;
        // An `If` that was spliced in may have left a later `Let` in the same slot.
        let mut slots_reused = false;
        crate::ir::effect::visit_effects(rest, &mut |effect| {
            slots_reused |= matches!(effect.action, Action::Let { local: other, .. } if other <= *local);
        });
        each_read(rest, *local, false, &mut |_, is_repeated| reads += 1 + usize::from(is_repeated));
        if reads == 0 || reads == 1 && value.size() <= LARGEST_SUNK && !slots_reused {
            each_read(rest, *local, false, &mut |read, _| read.op = value.op.clone());
            effects.remove(at);
        }
    }
}

/// Visits each read of a local, saying whether it is in a loop.
fn each_read(effects: &mut [Effect], local: u8, in_loop: bool, see: &mut impl FnMut(&mut Expr, bool)) {
    fn in_expr(expr: &mut Expr, local: u8, in_loop: bool, see: &mut impl FnMut(&mut Expr, bool)) {
        if matches!(expr.op, Op::Local(read) if read == local) {
            return see(expr, in_loop);
        }
        let in_loop = in_loop || matches!(expr.op, Op::Aggregate(_));
        each_child(expr, &mut |child| in_expr(child, local, in_loop, see));
    }
    for effect in effects {
        let (query, exprs, branches) = effect.action.parts_mut();
        let in_loop = in_loop || query.is_some();
        for expr in query.and_then(|query| query.filter.as_mut()).into_iter().chain(exprs) {
            in_expr(expr, local, in_loop, see);
        }
        branches.into_iter().for_each(|branch| each_read(branch, local, in_loop, see));
    }
}
