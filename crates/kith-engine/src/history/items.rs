//! Traces what comes in numbers: those that an aggregate counted, and the copies of moods and memories.

use super::trace::{ExplanationKind as Kind, Remark, Trace};
use super::tracer::Tracer;
use crate::base::limits::EXPLANATION_ITEMS;
use crate::base::{Owner, Row, Span};
use crate::eval::walker::Visiting;
use crate::ir::{
    Aggregate, Defined, Drops, FAR, Fold, Info, Items, ModifierDef, Op, Query, Reading, Slot, SlotKind, Source,
    VisitedCopy,
};
use crate::state::modifiers::{self, ModifierCopy};

/// One copy of a mood or memory.
#[derive(Clone, Copy)]
struct Held<'a> {
    owner: Row,
    info: &'a Info,
    rule: &'a ModifierDef,
    copy: &'a ModifierCopy,
    /// How many copies are newer.
    rank: usize,
    worth: f64,
}

/// Keeps those that weigh most in the result, and returns how many went.
pub(super) fn shortlist<T>(found: &mut Vec<(T, f64)>, fold: Fold) -> usize {
    let weight = |value: f64| match fold {
        Fold::Min => -value,
        Fold::Max => value,
        Fold::Count | Fold::Any | Fold::Sum | Fold::Mean => value.abs(),
    };
    found.sort_by(|a, b| weight(b.1).total_cmp(&weight(a.1)));
    found.drain(found.len().min(EXPLANATION_ITEMS)..).len()
}

impl<'a> Tracer<'_, 'a> {
    pub fn aggregate(&mut self, line: Trace, aggregate: &'a Aggregate, text: Span) -> Trace {
        let (outer, mut remark) = ((self.walker.who, self.walker.visiting), Remark::None);
        let parts = self.inside(|this, parts| {
            remark = match &aggregate.items {
                Items::Characters(query) => this.characters(aggregate, query, text, parts),
                Items::Copies { owner, .. } => this.counted_copies(aggregate, this.walker.owner(*owner), parts),
            };
        });
        (self.walker.who, self.walker.visiting) = outer;
        line.noting(remark).with(parts)
    }

    /// What the item in scope adds to the aggregate, if it passes the filter.
    fn share(&mut self, aggregate: &Aggregate) -> Option<f64> {
        let counts = !self.walker.is_spent() && aggregate.filter().is_none_or(|filter| self.walker.holds(filter));
        counts.then(|| aggregate.value.as_ref().map_or(0.0, |value| self.walker.number(value)))
    }

    fn characters(&mut self, aggregate: &'a Aggregate, query: &Query, text: Span, parts: &mut Vec<Trace>) -> Remark {
        let (members, mut found) = (self.walker.members(&query.source), Vec::new());
        for &member in &members {
            self.walker.bind(query.var, member);
            found.extend(self.share(aggregate).map(|share| (member, share)));
        }
        let remark = Remark::Matched { count: found.len(), of: members.len() };
        self.walker.done_with(members);
        let left_out = shortlist(&mut found, aggregate.fold);
        for (member, share) in found {
            let mut line = self.character(member, aggregate.value.as_ref().map(|_| share));
            // The heaviest shows how each is worked out.
            if let Some(value) = aggregate.value.as_ref().filter(|_| parts.is_empty()) {
                self.walker.bind(query.var, member);
                line.parts = self.inside(|this, parts| this.operands(value, parts));
            }
            parts.push(line);
        }
        parts.extend(Trace::more(left_out));
        if let Source::Nearby(_, reach) = query.source {
            parts.extend(self.values_in(text, |value| value == reach));
        }
        remark
    }

    fn counted_copies(&mut self, aggregate: &'a Aggregate, owner: Owner, parts: &mut Vec<Trace>) -> Remark {
        let (state, mut found, mut of) = (self.walker.state, Vec::new(), 0);
        for copies in modifiers::by_kind(state.all_copies(owner)) {
            for held in self.held(owner, copies[0].slot()) {
                let ticks_left = held.copy.ticks_left(held.rule, state.tick).map_or(FAR, |left| left as f64);
                self.walker.visiting =
                    Visiting { slot: Some(held.copy.slot()), value: held.worth, ticks_left, about: held.copy.about };
                found.extend(self.share(aggregate).map(|share| (held, share)));
                of += 1;
            }
        }
        let (count, left_out) = (found.len(), shortlist(&mut found, aggregate.fold));
        let value = aggregate.value.as_ref();
        for (held, share) in found {
            let line = self.copy(held);
            parts.push(match value.map(|value| &value.op) {
                Some(Op::VisitedCopy(VisitedCopy::Value)) => line,
                _ => Trace { value: value.map(|_| share), formula: Span::default(), parts: Vec::new(), ..line },
            });
        }
        parts.extend(Trace::more(left_out));
        if count == of && count > 0 { Remark::None } else { Remark::Matched { count, of } }
    }

    /// The copies of a mood or memory, newest first. Any other slot has none, and nor has a parked one.
    fn held(&mut self, owner: Owner, slot: Slot) -> Vec<Held<'a>> {
        let Some((info, rule)) = self.written.info(slot).zip(self.written.modifier(slot)) else { return Vec::new() };
        let (state, row) = (self.walker.state, owner.first);
        let factor = if owner.is_bond() { 1.0 } else { self.walker.mood_factor(row, slot.index()) };
        let worths = modifiers::worths(state.copies(owner, slot.index()), rule, factor, state.tick);
        worths.enumerate().map(|(rank, (copy, worth))| Held { owner: row, info, rule, copy, rank, worth }).collect()
    }

    /// A line for each copy of a mood or memory, newest first. Any other slot has none.
    pub fn copies(&mut self, owner: Owner, slot: Slot) -> Vec<Trace> {
        let copies = self.held(owner, slot);
        let mut lines: Vec<_> = copies.iter().take(EXPLANATION_ITEMS).map(|&held| self.copy(held)).collect();
        lines.extend(Trace::more(copies.len() - lines.len()));
        lines
    }

    /// The traits, moods or memories of a tag that an owner of its kind can have.
    pub fn members_of(&self, tag: Slot) -> impl Iterator<Item = Slot> + use<'a> {
        let members = self.written.tags[tag.index()].def.members.iter().copied();
        members.filter(move |member| member.kind.scope() == tag.kind.scope())
    }

    /// A line for each trait, and each copy of a mood or memory, that the owner has of a tag.
    pub fn tagged(&mut self, owner: Owner, tag: Slot) -> Vec<Trace> {
        let (mut lines, mut count) = (Vec::new(), 0);
        for member in self.members_of(tag) {
            if self.walker.read(owner, member, Reading::Plain) == 0.0 {
                continue;
            }
            let copies = self.held(owner, member);
            count += copies.len().max(1);
            let room = EXPLANATION_ITEMS - lines.len();
            lines.extend(copies.iter().take(room).map(|&held| self.copy(held)));
            let as_trait = self.written.info(member).filter(|_| copies.is_empty() && room > 0);
            lines.extend(as_trait.map(|info| Trace::new(Kind::Item, &info.name, None)));
        }
        lines.extend(Trace::more(count - lines.len()));
        lines
    }

    /// A tag's `keep`, if it has one, with which copy it drops.
    pub fn keep(&mut self, tag: usize) -> Option<Trace> {
        let Defined { info, def } = &self.written.tags[tag];
        let drops = match def.drops {
            Drops::Oldest => "past that, the oldest goes",
            Drops::Newest => "past that, the newest goes",
            Drops::Weakest => "past that, the weakest goes",
        };
        Some(
            self.field("keep", def.keep? as f64, self.place(&["tags", &info.name, "keep"]))
                .noting(Remark::Words(drops)),
        )
    }

    fn copy(&mut self, held: Held<'a>) -> Trace {
        let Held { owner, info, rule, copy, worth, .. } = held;
        let ticks_left = copy.ticks_left(rule, self.walker.state.tick);
        let remark = Remark::Copy { about: copy.about, ticks_left };
        let subject = Some(self.walker.state.subject(copy.owner(owner)));
        if self.is_timed_flag(copy.slot()) {
            return Trace { remark, subject, ..Trace::new(Kind::Item, &info.name, None) };
        }
        let scaling = self.inside(|this, parts| this.scaling(held, parts));
        let line = if scaling.is_empty() {
            self.constant(&info.name, &rule.value)
        } else {
            let value = Trace { kind: Kind::Term, ..self.constant("value", &rule.value) };
            Trace::new(Kind::Item, &info.name, worth).with([value]).with(scaling)
        };
        Trace { kind: Kind::Item, value: Some(worth), remark, subject, ..line }
    }

    /// Whether it is a memory without a score, which is worth nothing.
    pub fn is_timed_flag(&self, slot: Slot) -> bool {
        slot.index_if(SlotKind::Memory).is_some_and(|memory| self.written.memories[memory].def.score.is_none())
    }

    /// All that stands between a mood's or memory's `value` and what one copy is worth.
    fn scaling(&mut self, Held { owner, info, rule, copy, rank, .. }: Held<'a>, parts: &mut Vec<Trace>) {
        let is_mood = copy.slot().kind == SlotKind::Mood;
        let section = copy.slot().kind.section().as_str();
        let place = |this: &Self, field| this.place(&[section, &info.name, field]);
        if copy.scale != 1.0 {
            parts.push(Trace::new(Kind::Factor, "scale", copy.scale).noting(Remark::Words("set when it was given")));
        }
        if !rule.factors.is_empty() && self.walker.state.is_of_characters(copy.owner(owner)) {
            // A mutual memory's factors are read from the earlier character.
            let owner = copy.owner(owner);
            let owner = if self.written.is_mutual(copy.slot()) { owner.min(owner.reversed()) } else { owner };
            self.about(owner, |this| {
                if is_mood || this.walker.formula(&rule.factors) == copy.factor_product {
                    this.parts(Kind::Factor, &rule.factors.factors, parts);
                } else {
                    let remark = Remark::Words("as last read; they are read again at the next tick");
                    parts.push(
                        Trace::new(Kind::Factor, "factors", copy.factor_product)
                            .at(place(this, "factors"))
                            .noting(remark),
                    );
                }
            });
        }
        if rank > 0 && rule.older_worth != 1.0 {
            let share = (0..rank).fold(1.0, |share, _| share * rule.older_worth);
            let remark = Remark::Words("once for each newer copy");
            parts.push(Trace::new(Kind::Factor, "older_worth", share).at(place(self, "older_worth")).noting(remark));
        }
        let left = copy.ticks_left(rule, self.walker.state.tick);
        let Some((ticks, left)) = copy.duration(rule).zip(left).filter(|_| rule.fades) else { return };
        parts.push(match &rule.curve {
            None => {
                let place = if copy.ticks.is_some() { place(self, "fades") } else { place(self, "ticks") };
                let line = Trace::new(Kind::Factor, "fades", left as f64 / ticks as f64).at(place);
                line.noting(Remark::Words("the share of its time that is left"))
            }
            Some(curve) => {
                let gone = ticks.saturating_sub(left) as f64 / ticks as f64;
                let line = Trace::new(Kind::Factor, "fades", curve.apply(gone)).at(place(self, "fades"));
                Trace { formula: line.place, ..line }.with(self.inside(|this, parts| {
                    parts.push(Trace::new(Kind::Expression, "the share of its time that has gone", gone));
                    this.band_rows(curve, gone, parts);
                }))
            }
        });
    }
}
