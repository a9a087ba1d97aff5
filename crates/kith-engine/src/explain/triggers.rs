//! Explains whether a rule's trigger takes in the characters that were asked about.

use super::Explanation;
use super::explanation::figure;
use super::member::Question;
use super::why_not::condition;
use crate::base::{Owner, Span};
use crate::history::stored::slot_name;
use crate::history::trace::ExplanationKind;
use crate::ir::{Definitions, FAR, Reaction, Reading, SlotKind, Source, Trigger, VarType, Visit};

impl Question<'_, '_> {
    /// What a trigger's `self` and `other` must be.
    pub(super) fn kinds_for(&self, trigger: &Trigger) -> [VarType; 2] {
        fn of_members(source: &Source, defs: &Definitions) -> VarType {
            match source {
                Source::Related(_, step) => defs.end_of(*step),
                Source::All(kind) => VarType::Entity(*kind),
                Source::Sample(inner, ..) => of_members(inner, defs),
                _ => VarType::Character,
            }
        }
        match trigger {
            Trigger::Every(_, Visit::Entities(kind)) => [VarType::Entity(*kind); 2],
            Trigger::Every(_, Visit::Pairs(source)) => [VarType::Character, of_members(source, self.tracer.written)],
            Trigger::Change(Reaction::Began(slot) | Reaction::Ended(slot)) => self.tracer.written.ends(*slot),
            _ => [VarType::Character; 2],
        }
    }

    /// Whether `other` is among those that a rule visits for `self`.
    pub(super) fn visited(&mut self, source: &Source, on: Span) -> Explanation {
        let (state, Owner { first: own, second: other }) = (self.state, self.owner);
        match source {
            &Source::Related(_, step) => {
                let holds = self.tracer.walker.is_related(self.owner, step);
                let link = self.tracer.link(self.owner, step, holds);
                Explanation { kind: ExplanationKind::Condition, ..self.render(&link) }
            }
            Source::All(kind) => {
                condition(format!("among all({})", self.tracer.written.entities[usize::from(*kind)].info.name), true)
            }
            Source::Sample(inner, size, _) => {
                let count = self.tracer.walker.members(inner).len();
                self.visited(inner, on).noting(format!("{} of {count} are drawn each time", count.min(*size)))
            }
            Source::Nearby(_, reach) => {
                let (a, b) = state.positions(own, other);
                let (metric, values) = (self.tracer.written.metric, self.tracer.values_in(on, |it| it == *reach));
                let apart = match a.distance(b, metric) {
                    FAR => "they are not in one zone".into(),
                    distance => format!("they are {} apart", figure(distance)),
                };
                let line = condition(format!("within {}", figure(*reach)), a.is_within(b, *reach, metric));
                line.noting(apart).with(values.iter().map(|value| self.render(value)))
            }
            Source::BondsOf(_) | Source::BondsTo(_) => {
                let (a, b) = if matches!(source, Source::BondsOf(_)) { (own, other) } else { (other, own) };
                condition(
                    format!("a bond {}", self.renderer.whose(state.subject(Owner::bond(a, b)))),
                    state.bonds.get(a, b).is_some(),
                )
            }
            Source::Everyone | Source::Group | Source::Around(..) | Source::Flagged(..) => {
                condition("among everyone", true)
            }
        }
    }

    /// Whether the state shows the change that a rule reacts to.
    pub(super) fn shows_change(&mut self, reaction: Reaction) -> Explanation {
        let slot = match reaction {
            Reaction::Retiring => {
                let line = condition("has yet to retire", !self.state.characters.is_retired(self.owner.first));
                return line.noting("the rule runs only just before that");
            }
            Reaction::Spawned => return condition("has spawned", true).noting("the rule runs only at that moment"),
            Reaction::Formed => {
                let formed = self.state.formed(self.owner);
                let note = formed.map(|tick| format!("at tick {tick}; the rule runs only at that moment"));
                return note.into_iter().fold(condition("the bond has formed", formed.is_some()), Explanation::noting);
            }
            Reaction::Entered(tier) | Reaction::Left(tier) => {
                return self.crossed(tier, reaction == Reaction::Entered(tier));
            }
            Reaction::Began(slot) | Reaction::Ended(slot) => slot,
        };
        let (has, wanted) = (self.read(slot, Reading::Plain), reaction == Reaction::Began(slot));
        let flag = slot_name(self.tracer.written, slot);
        let (name, moment) = if wanted { ("has", "begins") } else { ("is without", "ends") };
        let line = condition(format!("{name} {flag}"), (has != 0.0) == wanted);
        line.noting(format!("the rule runs only at the moment that it {moment}"))
    }

    fn crossed(&mut self, tier: usize, enters: bool) -> Explanation {
        let [is_in, exists] =
            [SlotKind::Tier.at(tier), SlotKind::Exists.at(0)].map(|it| self.read(it, Reading::Plain) != 0.0);
        let (is, moment) = if enters { ("is in", "enters") } else { ("is outside", "leaves") };
        let line = condition(
            format!("the bond {is} {}", self.tracer.written.tiers[tier].info.name),
            exists && is_in == enters,
        );
        let line = if exists { line } else { line.noting("there is no such bond") };
        let standing = self.tracer.thresholds(self.owner, tier);
        line.noting(format!("the rule runs only at the moment that it {moment}"))
            .with(standing.iter().map(|it| self.render(it)))
    }
}
