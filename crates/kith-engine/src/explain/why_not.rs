//! Explains what keeps a rule or event from applying.

use super::Explanation;
use super::explanation::{figure, rounded};
use super::member::Question;
use super::render::counted;
use crate::base::limits::EXPLANATION_PARTS;
use crate::base::{Owner, Row, Span};
use crate::history::effects::when_and_chance;
use crate::history::trace::ExplanationKind as Kind;
use crate::ir::{Action, Defined, Effect, FAR, Reaction, Reading, Rule, SlotKind, Source, Trigger, Visit};

fn condition(name: impl Into<String>, holds: bool) -> Explanation {
    Explanation::new(Kind::Condition, name).holding(holds)
}

/// Puts the conditions that fail first, and drops the workings of the rest if there are any.
fn verdict(line: Explanation, mut conditions: Vec<Explanation>) -> Explanation {
    let fails = |condition: &Explanation| condition.holds() == Some(false);
    let holds = !conditions.iter().any(fails);
    conditions.sort_by_key(|condition| !fails(condition));
    conditions.truncate(EXPLANATION_PARTS);
    conditions.iter_mut().filter(|it| !holds && !fails(it)).for_each(|it| it.parts.clear());
    line.holding(holds).with(conditions)
}

impl<'a> Question<'_, 'a> {
    pub fn rule(&mut self, index: usize, event_rows: &'a [Row]) -> Explanation {
        let Defined { info, def: rule } = &self.tracer.written.rules[index];
        let mut line = Explanation::new(Kind::Rule, &*info.name).at(self.renderer.locate(info.span));
        // Layers may have set the trigger's fields apart, so point at the one that says whom it visits.
        let on =
            self.tracer.node(&["rules", &info.name, "on"]).map(|on| on.get("within").or(on.get("among")).unwrap_or(on));
        let on = on.map(|on| on.entries().last().map_or(on.span, |field| field.value.span)).unwrap_or_default();
        self.tracer.walker.salt = self.tracer.walker.program.rules[index].hash;
        let mut conditions = Vec::new();
        match &rule.trigger {
            Trigger::Every(period, visit) => {
                let due = (self.state.tick / period).saturating_add(1).saturating_mul(*period);
                line = line.noting(format!("next due at tick {due}"));
                line.tick = Some(due);
                if let Visit::Pairs(source) = visit {
                    conditions.push(self.visited(source, on));
                    if !self.tracer.walker.visits_pair(rule, source, self.owner.first, self.owner.second) {
                        self.tracer.walker.who.swap(0, 1);
                        line = line.noting("it visits the pair once, the other way round");
                    }
                }
            }
            Trigger::Change(reaction) => conditions.push(self.shows_change(*reaction)),
            Trigger::Event(event) => {
                let open = self.openness(*event, event_rows);
                let trigger = condition(format!("event {} is open", open.name), open.holds() == Some(true));
                let failing = open.parts.into_iter().filter(|it| it.holds() == Some(false));
                conditions.push(trigger.noting("the rule runs when it fires").with(failing));
            }
        }
        conditions.iter_mut().for_each(|trigger| trigger.location = self.renderer.locate(on));
        conditions.extend(self.conditions(rule));
        self.and_effects(verdict(line, conditions), &rule.effects)
    }

    fn conditions(&mut self, rule: &'a Rule) -> Vec<Explanation> {
        let (when, chance) = when_and_chance(rule.condition.as_ref());
        let when = when.map(|when| self.tracer.labelled(Kind::Condition, "when", when));
        let odds = chance.map(|[_, odds]| self.tracer.labelled(Kind::Condition, "chance", odds));
        let chance = odds.map(|trace| {
            let odds = trace.value.filter(|&odds| odds > 0.0).unwrap_or(0.0).min(1.0);
            self.render(&trace).holding(odds > 0.0).noting(format!("{}% of the time", rounded(100.0 * odds)))
        });
        when.map(|when| self.render(&when)).into_iter().chain(chance).collect()
    }

    fn and_effects(&mut self, line: Explanation, effects: &'a [Effect]) -> Explanation {
        let mut traces = Vec::new();
        if line.holds() == Some(true) {
            self.tracer.effects(effects, &mut traces);
        }
        line.with(traces.iter().map(|trace| self.render(trace)))
    }

    /// Whether `other` is among those that a rule visits for `self`.
    fn visited(&mut self, source: &Source, on: Span) -> Explanation {
        let (state, Owner { first: own, second: other }) = (self.state, self.owner);
        match source {
            Source::Related(..) | Source::All(_) => todo!(),
            Source::Sample(inner, size, _) => {
                let count = self.tracer.walker.members(inner).len();
                self.visited(inner, on).noting(format!("{} of {count} are drawn each time", count.min(*size)))
            }
            Source::Nearby(_, reach) => {
                let [a, b] = [own, other].map(|row| state.characters.position[row as usize]);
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
            Source::Everyone | Source::Group | Source::Around(..) | Source::InTier(..) => {
                condition("among everyone", true)
            }
        }
    }

    /// Whether the state shows the change that a rule reacts to.
    fn shows_change(&mut self, reaction: Reaction) -> Explanation {
        let slot = match reaction {
            Reaction::Retiring => todo!(),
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
        let flag = self.tracer.written.info(slot).map_or("", |info| &info.name);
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

    pub fn event(&mut self, index: usize, event_rows: &'a [Row]) -> Explanation {
        let Defined { info, def: event } = &self.tracer.written.events[index];
        self.tracer.walker.salt = self.tracer.walker.program.events[index].plan.hash;
        let mut line = self.openness(index, event_rows);
        let is_picked =
            |effect: &Effect| matches!(&effect.action, Action::PickEvent { events, .. } if events.contains(&index));
        if line.holds() == Some(true) && !self.able_to(is_picked).is_empty() {
            let weight = self.tracer.formula(Kind::Expression, "weight", &event.weight, info.span);
            if !weight.value.is_some_and(|weight| weight.is_finite() && weight > 0.0) {
                line = line.noting("but no rule will pick it, as it has no weight");
            }
            line.parts.push(self.render(&weight));
        }
        let firers =
            self.able_to(|it| is_picked(it) || matches!(&it.action, Action::Fire(fire) if fire.event == index));
        let fired = Explanation::new(Kind::Note, if firers.is_empty() { "only the game fires it" } else { "fired by" });
        self.and_effects(line, &event.effects).with([fired.with(firers)])
    }

    /// Puts the event's characters in scope, and judges its requirements and cooldown.
    fn openness(&mut self, index: usize, event_rows: &'a [Row]) -> Explanation {
        let Defined { info, def: event } = &self.tracer.written.events[index];
        let mut line = Explanation::new(Kind::Event, &*info.name).at(self.renderer.locate(info.span));
        self.tracer.walker.enter(index, event_rows, &[]);
        self.tracer.walker.enter_defaults(index);
        if !event.parameters.is_empty() {
            line = line.noting("with its parameters at their defaults");
        }
        let mut conditions = Vec::new();
        for Defined { info, def } in &event.requires {
            let holds = self.tracer.walker.holds(def);
            if conditions.len() < if holds { EXPLANATION_PARTS } else { 2 * EXPLANATION_PARTS } {
                let trace = self.tracer.labelled(Kind::Condition, &info.name, def);
                conditions.push(self.render(&trace));
            }
        }
        if let Some(cooldown) = event.cooldown {
            let since = self.tracer.walker.since_last_firing(index);
            let left = since.map_or(0, |since| cooldown.saturating_sub(since));
            let mut part = condition("cooldown is over", left == 0);
            if let Some(since) = since.filter(|_| left > 0) {
                let opens = self.state.tick.saturating_add(left);
                part = part.noting(format!("it fired {} ago, and opens at tick {opens}", counted(since, "tick")));
                part.tick = Some(opens);
            }
            let owners =
                [("events", &*info.name)].into_iter().chain(event.templates.iter().map(|it| ("templates", &**it)));
            let set = owners.into_iter().find_map(|(section, name)| self.tracer.node(&[section, name, "cooldown"]));
            let value = self.tracer.field("cooldown", cooldown as f64, set.map(|it| it.span).unwrap_or_default());
            conditions.push(part.with((left > 0).then(|| self.render(&value))));
        }
        verdict(line, conditions)
    }
}
