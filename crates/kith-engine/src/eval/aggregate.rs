//! Sources of characters, and sums over them and over moods and memories.

use super::walker::{Visiting, Walker};
use crate::base::{Binary, Owner, Row, number};
use crate::ir::{Aggregate, BondFlag, Dice, Expr, FAR, Fold, Items, Neighbourhood, Query, Source};
use crate::state::{modifiers, record};

#[derive(Clone, Copy, Default)]
pub(super) struct RunningTotal {
    pub count: f64,
    pub total: f64,
}

impl RunningTotal {
    #[inline]
    pub fn add(&mut self, fold: Fold, value: f64) {
        self.total = match fold {
            Fold::Min | Fold::Max if self.count == 0.0 => value,
            Fold::Min => Binary::Min.apply(self.total, value),
            Fold::Max => Binary::Max.apply(self.total, value),
            Fold::Count | Fold::Any | Fold::Sum | Fold::Mean => self.total + value,
        };
        self.count += 1.0;
    }

    #[inline]
    pub fn result(self, fold: Fold) -> f64 {
        match fold {
            Fold::Count => self.count,
            Fold::Any => number(self.count > 0.0),
            Fold::Mean if self.count > 0.0 => self.total / self.count,
            Fold::Sum | Fold::Mean | Fold::Min | Fold::Max => self.total,
        }
    }
}

impl Walker<'_> {
    /// The members of a source in spawn order, in a list from the pool. Give it back with `done_with`.
    #[inline]
    pub fn members(&mut self, source: &Source) -> Vec<Row> {
        let mut members = self.pool.rows.pop().unwrap_or_default();
        self.fill(source, &mut members);
        members
    }

    #[inline]
    pub fn done_with(&mut self, mut members: Vec<Row>) {
        members.clear();
        self.pool.rows.push(members);
    }

    /// The members that pass the query's filter, as `members` gives them.
    pub fn matches(&mut self, query: &Query) -> Vec<Row> {
        let mut members = self.members(&query.source);
        if let Some(filter) = &query.filter {
            members.retain(|&member| {
                self.bind(query.var, member);
                !self.is_spent() && self.holds(filter)
            });
        }
        members
    }

    /// As `members`, into an empty list.
    #[inline]
    pub(super) fn fill(&mut self, source: &Source, members: &mut Vec<Row>) {
        let state = self.state;
        match source {
            Source::Related(who, step) => self.related(self.row(*who), *step, members),
            Source::All(kind) => members.extend_from_slice(state.characters.entities(*kind)),
            Source::Everyone => members.extend_from_slice(&state.characters.present),
            Source::Group => members.extend_from_slice(self.group),
            Source::BondsTo(who) => members.extend_from_slice(state.bonds.to(self.row(*who))),
            Source::BondsOf(who) => members.extend(state.bonds.of(self.row(*who)).map(record::partner)),
            Source::Around(who, shape) => self.neighbours(self.row(*who), shape, members),
            Source::Flagged(who, flag, shape) => self.flagged(self.row(*who), *flag, shape.as_deref(), members),
            Source::Nearby(who, reach) => {
                self.neighbours(self.row(*who), &Neighbourhood::new(*reach, self.program.defs.metric), members);
            }
            Source::Sample(inner, size, dice) => self.sample(inner, *size, *dice, members),
        }
        if state.bonds.has_outsiders() && matches!(source, Source::BondsOf(_) | Source::BondsTo(_)) {
            self.budget.spent += members.len() as u64;
            members.retain(|&member| !state.bonds.is_outside(member));
        }
        self.budget.spent += 1 + members.len() as u64;
    }

    #[inline]
    fn neighbours(&mut self, row: Row, shape: &Neighbourhood, members: &mut Vec<Row>) {
        let passed_over = self.state.gather(row, shape, members);
        self.budget.spent += (shape.widths.len() + members.len() + passed_over) as u64;
    }

    /// Counts without visiting anyone, unless some zones are open onto each other.
    pub(super) fn count_nearby(&mut self, row: Row, shape: &Neighbourhood) -> f64 {
        if self.state.zones.any_open() {
            let mut members = self.pool.rows.pop().unwrap_or_default();
            self.neighbours(row, shape, &mut members);
            let count = members.len() as f64;
            self.done_with(members);
            return count;
        }
        self.budget.spent += shape.widths.len() as u64;
        match self.state.headcount(shape) {
            Some(heads) => heads.count(row, shape).into(),
            None => self.state.count_in_grid(row, shape) as f64,
        }
    }

    /// Goes through the owner's bonds, unless it has so many that its neighbours are likely to be fewer.
    fn flagged(&mut self, owner: Row, flag: BondFlag, shape: Option<&Neighbourhood>, members: &mut Vec<Row>) {
        const MANY_BONDS: usize = 64;
        let (state, bonds) = (self.state, &self.state.bonds);
        if bonds.surely_lacks(owner, flag) {
            return;
        }
        if let Some(shape) = shape.filter(|_| bonds.of(owner).len() > MANY_BONDS) {
            return self.neighbours(owner, shape, members);
        }
        self.budget.spent += bonds.of(owner).len() as u64;
        bonds.each_flagged(owner, flag, |other, _| {
            let is_in = |shape| matches!(state.positions(owner, other), (own, other) if own.reaches(other, shape));
            members.extend(shape.is_none_or(is_in).then_some(other));
        });
    }

    /// The sum of the values of all a character's moods, in the order that an aggregate would take them.
    #[inline]
    pub(super) fn mood_total(&mut self, owner: Row) -> f64 {
        let (list, mut total) = (&self.state.characters.moods[owner as usize], 0.0);
        self.budget.spent += list.len() as u64;
        for copies in modifiers::by_kind(list) {
            let mood = usize::from(copies[0].kind);
            let Some(rule) = self.program.defs.moods.get(mood).map(|mood| &mood.def) else { break };
            modifiers::worths(copies, rule, self.mood_factor(owner, mood), self.state.tick)
                .for_each(|(_, worth)| total += worth);
        }
        total
    }

    fn sample(&mut self, source: &Source, size: usize, dice: Dice, members: &mut Vec<Row>) {
        let (bonds, characters) = (&self.state.bonds, &self.state.characters);
        match source {
            Source::All(kind) => self.draw_from(characters.entities(*kind), size, dice, members),
            Source::BondsOf(who) if !bonds.has_outsiders() => {
                let owner = self.row(*who);
                self.draw(bonds.of(owner).len(), size, dice, members, |at| {
                    record::partner(bonds.at(owner, at * bonds.layout.size))
                });
            }
            Source::Everyone => self.draw_from(&characters.present, size, dice, members),
            Source::BondsTo(who) if !bonds.has_outsiders() => {
                self.draw_from(bonds.to(self.row(*who)), size, dice, members)
            }
            Source::Group => self.draw_from(self.group, size, dice, members),
            Source::BondsOf(_)
            | Source::BondsTo(_)
            | Source::Related(..)
            | Source::Nearby(..)
            | Source::Around(..)
            | Source::Flagged(..)
            | Source::Sample(..) => {
                let all = self.members(source);
                self.draw_from(&all, size, dice, members);
                self.done_with(all);
            }
        }
    }

    fn draw_from(&mut self, all: &[Row], size: usize, dice: Dice, drawn: &mut Vec<Row>) {
        self.draw(all.len(), size, dice, drawn, |at| all[at]);
    }

    /// Floyd's algorithm, which looks at no more of the `count` candidates than it draws.
    fn draw(&mut self, count: usize, size: usize, dice: Dice, drawn: &mut Vec<Row>, candidate: impl Fn(usize) -> Row) {
        if count <= size {
            return drawn.extend((0..count).map(candidate));
        }
        self.budget.spent += 10 * size as u64;
        let mut dice_rng = self.dice_rng(dice);
        for last in count - size..count {
            let member = candidate(dice_rng.below(last + 1));
            match drawn.binary_search(&member) {
                Ok(_) => drawn.push(candidate(last)),
                Err(at) => drawn.insert(at, member),
            }
        }
    }

    pub(super) fn aggregate(&mut self, aggregate: &Aggregate) -> f64 {
        let mut tally = RunningTotal::default();
        match &aggregate.items {
            Items::Characters(query) => {
                // A shared aggregate keeps its own numbering where it is inlined, so this variable may be in use.
                let outer = self.who;
                let members = self.members(&query.source);
                for &member in &members {
                    self.bind(query.var, member);
                    if !self.tally(aggregate, query.filter.as_ref(), &mut tally) {
                        break;
                    }
                }
                self.done_with(members);
                self.who = outer;
            }
            Items::Copies { owner, reads_worth, .. } => {
                self.tally_copies(self.owner(*owner), aggregate, *reads_worth, &mut tally)
            }
        }
        tally.result(aggregate.fold)
    }

    #[inline]
    fn tally_copies(&mut self, owner: Owner, aggregate: &Aggregate, reads_worth: bool, tally: &mut RunningTotal) {
        let (outer, state) = (self.visiting, self.state);
        self.budget.spent += state.all_copies(owner).len() as u64;
        'kinds: for copies in modifiers::by_kind(state.all_copies(owner)) {
            let slot = copies[0].slot();
            let Some(rule) = self.program.defs.modifier(slot) else { break };
            let factor =
                if reads_worth && !owner.is_bond() { self.mood_factor(owner.first, slot.index()) } else { 1.0 };
            for (copy, value) in modifiers::worths(copies, rule, factor, state.tick) {
                let ticks_left = copy.ticks_left(rule, state.tick).map_or(FAR, |left| left as f64);
                self.visiting = Visiting { slot: Some(slot), value, ticks_left, about: copy.about };
                if !self.tally(aggregate, aggregate.filter(), tally) {
                    break 'kinds;
                }
            }
        }
        self.visiting = outer;
    }

    /// Counts the item in scope if it passes the filter, and returns whether to go on to the next.
    #[inline]
    fn tally(&mut self, aggregate: &Aggregate, filter: Option<&Expr>, tally: &mut RunningTotal) -> bool {
        if filter.is_none_or(|filter| self.holds(filter)) {
            tally.add(aggregate.fold, aggregate.value.as_ref().map_or(0.0, |value| self.number(value)));
        }
        !(aggregate.fold == Fold::Any && tally.count > 0.0 || self.is_spent())
    }
}
