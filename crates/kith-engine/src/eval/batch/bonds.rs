//! Bonds, for a batch. Each row's record is found once, however many of its slots are used.

use std::hint::select_unpredictable;

use super::frame::NO_RECORD;
use super::rows::Rows;
use super::{BATCH, Batch, Column};
use crate::base::{Owner, Row, Var};
use crate::eval::draft::DraftScore;
use crate::eval::effects::STEPS_PER_WRITE;
use crate::eval::writes::Writes;
use crate::ir::{BondFlag, Reading, Slot, SlotKind};
use crate::state::bonds::Bonds;
use crate::state::record;

/// What finding a bond costs against the budget.
const STEPS_PER_SEARCH: u64 = 4;
/// With fewer rows than this for each owner, a batch counts as scattered over many owners.
const MANY_ROWS_EACH: usize = 16;

/// The records of one bond for the rows of a batch.
struct Records<'r> {
    bonds: &'r Bonds,
    owners: &'r [Row; BATCH],
    offsets: &'r [usize; BATCH],
}

impl<'r> Records<'r> {
    /// The owner's records from this row's on, or `None` if its bond doesn't exist.
    #[inline(always)]
    fn get(&self, at: usize) -> Option<&'r [u8]> {
        self.bonds.records[self.owners[at] as usize].get(self.offsets[at]..)
    }

    #[inline(always)]
    fn or_blank(&self, at: usize) -> &'r [u8] {
        self.get(at).unwrap_or(&self.bonds.blank)
    }
}

/// Takes one step of every row's binary search before the next, so that the waits for memory overlap.
fn search_side_by_side(
    bonds: &Bonds,
    [owners, partners]: [&[Row; BATCH]; 2],
    rows: &Rows,
    offsets: &mut [usize; BATCH],
) {
    let (mut left, mut open) = ([0; BATCH], *rows);
    rows.each(|at| (offsets[at], left[at]) = (0, bonds.of(owners[at]).len()));
    while !open.is_empty() {
        open = open.filter(|at| {
            (offsets[at], left[at]) = bonds.halve(owners[at], partners[at], offsets[at], left[at]);
            left[at] > 1
        });
    }
    rows.each(|at| {
        let is_found = record::partner(bonds.at(owners[at], offsets[at])) == partners[at];
        offsets[at] = select_unpredictable(is_found, offsets[at], NO_RECORD);
    });
}

impl Batch<'_, '_> {
    /// Finds the bond of each of these rows that the frame doesn't know yet, and returns its place among the located.
    #[inline(never)]
    #[cfg_attr(small_build, optimize(speed))]
    fn locate(&mut self, bond: Owner<Var>, rows: &Rows) -> usize {
        let frame = &mut self.buffers.frame;
        let place = frame.place_for(bond);
        let located = &mut frame.located[place];
        let unknown = rows.without(&located.known);
        if !unknown.is_empty() {
            let [owners, partners] = [bond.first, bond.second].map(|var| &frame.who[usize::from(var)]);
            self.walker.budget.spent += STEPS_PER_SEARCH * unknown.len() as u64;
            let (bonds, first, last) = (&self.walker.state.bonds, owners[0], owners[unknown.end() - 1]);
            // Where an owner has many rows, each search is short as it goes on from the one before.
            let is_scattered = unknown.len() < MANY_ROWS_EACH * first.abs_diff(last) as usize;
            let long = if is_scattered { unknown.filter(|at| bonds.has_long_list(owners[at])) } else { Rows::NONE };
            search_side_by_side(bonds, [owners, partners], &long, &mut located.offsets);
            let short = unknown.toggled(&long);
            bonds.prefetch(first, last, short.len());
            short.each(|at| {
                located.offsets[at] = self.walker.find_bond(Owner::bond(owners[at], partners[at])).unwrap_or(NO_RECORD);
            });
            located.known = located.known.toggled(&unknown);
        }
        place
    }

    /// Works out the scores that these additions lead to. Returns the rows that need a write in the list instead, as
    /// their bond has yet to form, has an end that is absent, or may lead to an eviction.
    #[inline(never)]
    pub(super) fn draft_scores(
        &mut self,
        bond: Owner<Var>,
        score: usize,
        rows: &Rows,
        amounts: &[f64],
        out: &mut Writes,
    ) -> Rows {
        let place = self.locate(bond, rows);
        let (bonds, rules) = (&self.walker.state.bonds, &self.walker.program.defs);
        let [owners, partners] = [bond.first, bond.second].map(|var| self.buffers.who(var));
        let offsets = &self.buffers.frame.located[place].offsets;
        let room = bonds.room(rules.cap);
        let bounds = rules.scores[score].def.bounds;
        let rest = rows.filter(|at| {
            let (owner, offset) = (owners[at], offsets[at]);
            let records = &bonds.records[owner as usize];
            let has_outsider = bonds.has_outsiders() && (bonds.is_outside(owner) || bonds.is_outside(partners[at]));
            let Some(record) = records.get(offset..).filter(|_| records.len() <= room && !has_outsider) else {
                return true;
            };
            let value = bounds.clamp(bonds.layout.score(record, score) + amounts[at]);
            out.scores.push(DraftScore { owner, score: score as u16, offset, value });
            false
        });
        self.walker.budget.spent += STEPS_PER_WRITE * (rows.len() - rest.len()) as u64;
        rest
    }

    #[inline(never)]
    pub(super) fn bond_flag(&mut self, bond: Owner<Var>, flag: BondFlag, rows: &Rows) -> Rows {
        let place = self.locate(bond, rows);
        let (bonds, offsets) = (&self.walker.state.bonds, &self.buffers.frame.located[place].offsets);
        let records = Records { bonds, owners: self.buffers.who(bond.first), offsets };
        match flag {
            BondFlag::Exists => rows.filter(|at| offsets[at] != NO_RECORD),
            _ => rows.filter(|at| bonds.layout.has_flag(records.or_blank(at), flag)),
        }
    }

    #[inline(never)]
    #[cfg_attr(small_build, optimize(speed))]
    pub(super) fn bond(&mut self, bond: Owner<Var>, slot: Slot, reading: Reading, rows: &Rows, out: &mut Column) {
        let place = self.locate(bond, rows);
        let (bonds, rules) = (&self.walker.state.bonds, &self.walker.program.defs);
        let [owners, partners] = [bond.first, bond.second].map(|var| self.buffers.who(var));
        let records = Records { bonds, owners, offsets: &self.buffers.frame.located[place].offsets };
        let has_memories = || rules.memories.iter().any(|memory| memory.def.score == Some(slot.index()));
        let is_all_stored = || reading == Reading::Stored || rules.standing_score(slot).is_none() && !has_memories();
        match slot.kind {
            SlotKind::Score if is_all_stored() => {
                rows.update(out, |at, _| bonds.layout.score(records.or_blank(at), slot.index()))
            }
            SlotKind::BondAttribute => {
                rows.update(out, |at, _| bonds.layout.attribute(records.or_blank(at), slot.index()))
            }
            _ => rows.update(out, |at, _| {
                let pair = Owner::bond(owners[at], partners[at]);
                if self.walker.is_spent() { 0.0 } else { self.walker.read_record(pair, records.get(at), slot, reading) }
            }),
        }
    }
}
