//! Traces a derived affix: the chain of characters that makes it hold, or where its path leads instead.

use std::collections::{BTreeMap, BTreeSet};

use super::stored::slot_name;
use super::trace::{ExplanationKind as Kind, Label, Remark, Trace};
use super::tracer::Tracer;
use crate::base::limits::{EXPLANATION_ITEMS, EXPLANATION_PARTS};
use crate::base::{Owner, Row};
use crate::ir::{Defined, DerivedAffix, SlotKind, Step, Type};

/// Those that one step has led to, each with the earliest spawned that it was taken from.
type Reached = BTreeMap<Row, Row>;

/// A path, followed from one character until it comes to another or can go no further.
struct Walk {
    /// What each step reached, over all rounds.
    steps: Vec<Reached>,
    /// Those that whole rounds have led to.
    ends: BTreeSet<Row>,
    /// Whether it was `repeat` that ended the walk.
    is_cut_short: bool,
}

impl Tracer<'_, '_> {
    /// The lines behind a derived affix of a bond, given whether it holds.
    pub fn relation(&mut self, bond: Owner, index: usize, holds: bool) -> Vec<Trace> {
        let Defined { info, def } = &self.written.derived[index];
        self.inside(|this, parts| match def.steps[..] {
            _ if bond.first == bond.second => {
                parts.push(Trace::new(Kind::Note, "it relates nobody to themselves", None))
            }
            [only] if def.repeat <= 1 => parts.push(this.link(bond, only, holds)),
            _ if holds => this.chain(bond, def, parts),
            _ => this.dead_end(bond, &info.name, def, parts),
        })
    }

    /// A stored affix's `at_most`, if it has one.
    pub fn at_most(&mut self, affix: usize) -> Option<Trace> {
        let Defined { info, def } = &self.written.affixes[affix];
        let line = self.field("at_most", def.at_most? as f64, self.place(&["affixes", &info.name, "at_most"]));
        Some(line.noting(Remark::Words("past that, the oldest goes")))
    }

    fn walk(&mut self, bond: Owner, affix: &DerivedAffix) -> Walk {
        let mut walk = Walk { steps: Vec::new(), ends: BTreeSet::new(), is_cut_short: false };
        let (mut front, mut found) = (vec![bond.first], Vec::new());
        for _ in 0..affix.repeat.max(1) {
            for &step in &affix.steps {
                let mut reached = Reached::new();
                for &from in &front {
                    if self.walker.is_spent() {
                        return walk;
                    }
                    found.clear();
                    self.walker.related(from, step, &mut found);
                    found.iter().for_each(|&to| _ = reached.entry(to).or_insert(from));
                }
                front = reached.keys().copied().collect();
                walk.steps.push(reached);
            }
            front.retain(|&row| row != bond.first && walk.ends.insert(row));
            if front.is_empty() || walk.ends.contains(&bond.second) {
                return walk;
            }
        }
        Walk { is_cut_short: true, ..walk }
    }

    /// One of the shortest chains from one end of the bond to the other, a line for each step.
    fn chain(&mut self, bond: Owner, affix: &DerivedAffix, parts: &mut Vec<Trace>) {
        let (walk, mut to, mut links) = (self.walk(bond, affix), bond.second, Vec::new());
        for (at, reached) in walk.steps.iter().enumerate().rev() {
            let Some(&from) = reached.get(&to) else { return };
            links.push((Owner::bond(from, to), affix.steps[at % affix.steps.len()]));
            to = from;
        }
        let shown = links.iter().rev().take(EXPLANATION_PARTS);
        parts.extend(shown.map(|&(pair, step)| self.link(pair, step, true)));
        parts.extend(Trace::more(links.len() - parts.len()));
    }

    /// Whether one step leads from the first of a pair to the second, as the bond that would have to have it.
    pub fn link(&mut self, pair: Owner, step: Step, holds: bool) -> Trace {
        let bond = if step.inverse { pair.reversed() } else { pair };
        let name = slot_name(self.written, step.slot);
        let line = Trace::new(Kind::Member, Label::OfBond(name), f64::from(u8::from(holds)));
        let parts = step.slot.index_if(SlotKind::Derived).map(|inner| self.relation(bond, inner, holds));
        Trace {
            ty: Type::Truth,
            subject: Some(self.walker.state.subject(bond)),
            ..line.with(parts.unwrap_or_default())
        }
    }

    /// Whom each step of the first round reaches, and for a path that repeats, whom all rounds do.
    fn dead_end(&mut self, bond: Owner, name: &str, affix: &DerivedAffix, parts: &mut Vec<Trace>) {
        let walk = self.walk(bond, affix);
        for (at, (step, reached)) in affix.steps.iter().zip(&walk.steps).enumerate() {
            let verb = if at == 0 { "going by" } else { "then by" };
            let step = slot_name(self.written, step.slot);
            parts.push(self.reaching(Trace::new(Kind::Note, Label::Effect(verb, step), None), reached.keys()));
            if reached.is_empty() {
                return;
            }
        }
        if affix.repeat > 1 {
            let repeat = self.field("repeat", affix.repeat as f64, self.place(&["affixes", name, "repeat"]));
            let remark = if walk.is_cut_short { "the path is taken no further" } else { "the path ends before that" };
            parts.push(repeat.noting(Remark::Words(remark)));
            parts.push(self.reaching(Trace::new(Kind::Note, "in all, the path", None), walk.ends.iter()));
        }
    }

    fn reaching<'r>(&self, line: Trace, rows: impl ExactSizeIterator<Item = &'r Row>) -> Trace {
        let count = rows.len();
        let items = rows.take(EXPLANATION_ITEMS).map(|&row| self.character(row, None));
        let line = line.noting(Remark::Words(if count == 0 { "reaches nobody" } else { "reaches" }));
        line.with(items).with(Trace::more(count.saturating_sub(EXPLANATION_ITEMS)))
    }
}
