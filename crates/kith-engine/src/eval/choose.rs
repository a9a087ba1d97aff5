//! Picks one of several, at random by weight, or by the highest weight.

use super::walker::Walker;
use super::writes::{SkipReason, Writes};
use crate::base::{Row, Span};
use crate::ir::{Dice, Expr, Query};

impl Walker<'_> {
    #[inline(never)]
    pub fn pick(
        &mut self,
        query: &Query,
        weight: Option<&Expr>,
        highest: bool,
        dice: Dice,
        out: &mut Writes,
    ) -> Option<Row> {
        let members = self.matches(query);
        let picked = self.choose(members.len(), (!highest).then_some(dice), |walker, index| {
            walker.bind(query.var, members[index]);
            weight.map_or(Some(1.0), |weight| finite(walker.number(weight), weight.span, out))
        });
        let picked = picked.map(|index| members[index]);
        self.done_with(members);
        picked
    }

    /// With dice, draws an index in proportion to the weights above 0. Without, takes the first whose weight is
    /// highest. One that has no weight is never taken.
    pub(super) fn choose(
        &mut self,
        count: usize,
        dice: Option<Dice>,
        mut weight: impl FnMut(&mut Self, usize) -> Option<f64>,
    ) -> Option<usize> {
        let mut weight = |walker: &mut Self, index| if walker.is_spent() { None } else { weight(walker, index) };
        let Some(dice) = dice else {
            let weighed = (0..count).filter_map(|index| Some((index, weight(self, index)?)));
            return weighed.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(index, _)| index);
        };
        let mut weights = self.pool.numbers.pop().unwrap_or_default();
        weights.clear();
        weights.extend((0..count).map(|index| weight(self, index).filter(|&weight| weight > 0.0).unwrap_or(0.0)));
        let picked = self.dice_rng(dice).weighted(&weights);
        self.pool.numbers.push(weights);
        picked
    }
}

/// The number if it is finite. Otherwise it gives `None`, and notes the fault in `out` for a warning.
pub(super) fn finite(number: f64, span: Span, out: &mut Writes) -> Option<f64> {
    if !number.is_finite() {
        out.fault(span, SkipReason::NotFinite);
    }
    number.is_finite().then_some(number)
}
