//! Lists a source for a batch, which wants to know where the bonds to its members are.

use super::walker::{Pool, Walker};
use crate::base::Row;
use crate::ir::{BondFlag, Source};

pub(super) struct Members {
    pub rows: Vec<Row>,
    /// If the source is a character's own bonds, the offset of each. Otherwise it is empty.
    pub offsets: Vec<usize>,
}

impl Members {
    pub fn new(pool: &mut Pool) -> Self {
        Self { rows: pool.rows.pop().unwrap_or_default(), offsets: pool.offsets.pop().unwrap_or_default() }
    }

    pub fn give_back(mut self, pool: &mut Pool) {
        self.clear();
        pool.rows.push(self.rows);
        pool.offsets.push(self.offsets);
    }

    fn clear(&mut self) {
        self.rows.clear();
        self.offsets.clear();
    }
}

impl Walker<'_> {
    /// Replaces `members` by those of a source, in spawn order.
    #[inline]
    #[expect(clippy::wildcard_enum_match_arm, reason = "any source can be listed without offsets")]
    #[cfg_attr(small_build, optimize(speed))]
    pub(super) fn list(&mut self, source: &Source, members: &mut Members) {
        members.clear();
        let (owner, flag) = match *source {
            Source::BondsOf(who) => (self.row(who), BondFlag::Exists),
            Source::Flagged(who, flag, None) => (self.row(who), flag),
            _ => return self.fill(source, &mut members.rows),
        };
        let bonds = &self.state.bonds;
        if !bonds.surely_lacks(owner, flag) {
            self.budget.spent += bonds.of(owner).len() as u64;
            bonds.each_flagged(owner, flag, |partner, offset| {
                members.rows.push(partner);
                members.offsets.push(offset);
            });
        }
        self.budget.spent += 1;
    }
}
