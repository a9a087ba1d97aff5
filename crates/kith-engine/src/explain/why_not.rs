//! Explains what keeps a rule or event from applying.

use super::Explanation;
use super::explanation::rounded;
use super::member::Question;
use super::render::counted;
use crate::base::limits::EXPLANATION_PARTS;
use crate::base::{Owner, Row, Span};
use crate::history::effects::when_and_chance;
use crate::history::trace::ExplanationKind as Kind;
use crate::ir::{Action, Defined, Effect, EventDef, Reaction, Rule, Trigger, VarType, Visit};

pub(super) fn condition(name: impl Into<String>, holds: bool) -> Explanation {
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

/// A character in a question, with the name and the kind that the rule or event has for it.
struct Role<'a> {
    name: &'a str,
    kind: VarType,
    row: Row,
}

fn roles<'a>(event: &'a EventDef, rows: &'a [Row]) -> impl Iterator<Item = Role<'a>> {
    rows.iter().enumerate().map(|(at, &row)| {
        let name = event.participants.get(at).or(event.group.as_ref().map(|group| &group.name));
        Role { name: name.map_or("", String::as_str), kind: event.types.get(at).copied().unwrap_or_default(), row }
    })
}

impl<'a> Question<'_, 'a> {
    /// A failing condition for each who is of the wrong kind. With any, nothing else can be judged.
    fn misfits(&self, cast: &[Role<'_>]) -> Vec<Explanation> {
        let words = |kind| match kind {
            VarType::Character => "a character".to_owned(),
            VarType::Entity(kind) => match self.tracer.written.entities.get(usize::from(kind)) {
                Some(kind) => format!("an entity `{}`", kind.info.name),
                None => "an entity whose kind is parked".to_owned(),
            },
        };
        let found = cast.iter().map(|role| (role, self.state.characters.var_type(role.row)));
        let misfits = found.filter(|&(role, found)| role.kind != found).take(EXPLANATION_PARTS).map(|(role, found)| {
            let line = condition(format!("{} is {}", role.name, words(role.kind)), false);
            let id = self.state.id(role.row);
            let note = format!("wrong kind: {} is {}", self.renderer.name(id), words(found));
            Explanation { subject: Some(id.into()), ..line.noting(note) }
        });
        misfits.collect()
    }

    /// A failing condition for each who is absent.
    fn absentees(&self, cast: &[Role<'_>], why: &str) -> Vec<Explanation> {
        let absent = cast.iter().filter(|role| self.state.characters.is_absent(role.row)).take(EXPLANATION_PARTS);
        let lines = absent.map(|role| {
            let (id, presence) = (self.state.id(role.row), self.state.characters.presence(role.row).as_str());
            let note = format!("absent: {} is {presence}, and {why}", self.renderer.name(id));
            Explanation {
                subject: Some(id.into()),
                ..condition(format!("{} is present", role.name), false).noting(note)
            }
        });
        lines.collect()
    }

    /// Where an event, or the nearest template that it is like, sets a field.
    fn event_field(&self, index: usize, field: &str) -> Span {
        let Defined { info, def } = &self.tracer.written.events[index];
        let mut owners =
            [("events", &*info.name)].into_iter().chain(def.templates.iter().map(|it| ("templates", &**it)));
        let set = owners.find_map(|(section, name)| self.tracer.node(&[section, name, field]));
        set.map(|it| it.span).unwrap_or_default()
    }

    /// `arguments` are for a rule on an event, as for [`Self::event`].
    pub fn rule(&mut self, index: usize, event_rows: &'a [Row], arguments: &[f64]) -> Explanation {
        let Defined { info, def: rule } = &self.tracer.written.rules[index];
        let mut line = Explanation::new(Kind::Rule, &*info.name).at(self.renderer.locate(info.span));
        // Layers may have set the trigger's fields apart, so point at the one that says whom it visits.
        let on =
            self.tracer.node(&["rules", &info.name, "on"]).map(|on| on.get("within").or(on.get("among")).unwrap_or(on));
        let on = on.map(|on| on.entries().last().map_or(on.span, |field| field.value.span)).unwrap_or_default();
        self.tracer.walker.salt = self.tracer.walker.program.rules[index].hash;
        let cast: Vec<_> = match rule.trigger {
            Trigger::Event(event) => roles(&self.tracer.written.events[event].def, event_rows).collect(),
            _ => self
                .owner
                .characters()
                .zip(["self", "other"])
                .zip(self.kinds_for(&rule.trigger))
                .map(|((row, name), kind)| Role { name, kind, row })
                .collect(),
        };
        let misfits = self.misfits(&cast);
        if !misfits.is_empty() {
            return verdict(line, misfits.into_iter().map(|it| it.at(self.renderer.locate(on))).collect());
        }
        let sees_absent = matches!(rule.trigger, Trigger::Event(_) | Trigger::Change(Reaction::Retiring));
        let mut conditions =
            if sees_absent { Vec::new() } else { self.absentees(&cast, "the trigger leaves the absent out") };
        match &rule.trigger {
            Trigger::Every(period, visit) => {
                let mut is_reversed = false;
                if let Visit::Pairs(source) = visit {
                    conditions.push(self.visited(source, on));
                    let Owner { first: own, second: other } = self.owner;
                    is_reversed =
                        !self.state.has_absent(self.owner) && !self.tracer.walker.visits_pair(rule, source, own, other);
                }
                let own = if is_reversed { self.owner.second } else { self.owner.first };
                let due = self.state.next_due(*period, rule.spread.then_some(own));
                line = line.noting(format!("next due at tick {due}"));
                line.tick = Some(due);
                if is_reversed {
                    self.tracer.walker.who.swap(0, 1);
                    line = line.noting("it visits the pair once, the other way round");
                }
            }
            Trigger::Change(reaction) => conditions.push(self.shows_change(*reaction)),
            Trigger::Event(event) => {
                let open = self.openness(*event, event_rows, arguments);
                let trigger = condition(format!("event {} is open", open.name), open.holds() == Some(true));
                let failing = open.parts.into_iter().filter(|it| it.holds() == Some(false));
                conditions.push(trigger.noting("the rule runs when it fires").with(failing));
            }
        }
        conditions.iter_mut().for_each(|trigger| trigger.location = self.renderer.locate(on));
        conditions.extend(self.conditions(rule));
        let mut line = verdict(line, conditions);
        if let Trigger::Event(event) = rule.trigger {
            line.parts.extend(self.parameters(event, arguments));
        }
        self.and_effects(line, &rule.effects)
    }

    fn conditions(&mut self, rule: &'a Rule) -> Vec<Explanation> {
        let (when, chance) = when_and_chance(rule.condition.as_ref());
        let when = when.map(|when| self.tracer.labelled(Kind::Condition, "when", when));
        let odds = chance.map(|[_, odds]| self.tracer.labelled(Kind::Condition, "chance", odds));
        let chance = odds.map(|trace| {
            let odds = trace.value.filter(|&odds| odds > 0.0).unwrap_or(0.0).min(1.0);
            let line = Explanation { odds: Some(odds), ..self.render(&trace) };
            line.holding(odds > 0.0).noting(format!("{}% of the time", rounded(100.0 * odds)))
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

    /// `arguments` is empty, or has a number for each parameter, which is NaN where none was given.
    pub fn event(&mut self, index: usize, event_rows: &'a [Row], arguments: &[f64]) -> Explanation {
        let Defined { info, def: event } = &self.tracer.written.events[index];
        self.tracer.walker.salt = self.tracer.walker.program.events[index].plan.hash;
        let mut line = self.openness(index, event_rows, arguments);
        line.parts.extend(self.parameters(index, arguments));
        let is_picked = |effect: &Effect| {
            event.offered && matches!(&effect.action, Action::PickEvent { events, .. } if events.contains(&index))
        };
        if !event.offered {
            let place = self.renderer.locate(self.event_field(index, "offered"));
            line = line.noting("it has `offered: false`");
            let offered = Explanation::new(Kind::Value, "offered").holding(false).at(place);
            line.parts.push(offered.noting("`choices` and `PickEvent` pass it over"));
        }
        if line.holds() == Some(true) && !self.able_to(is_picked).is_empty() {
            let weight = self.tracer.formula(Kind::Expression, "weight", &event.weight, info.span);
            if !weight.value.is_some_and(|weight| weight.is_finite() && weight > 0.0) {
                line = line.noting("but no rule will pick it, as it has no weight");
            }
            line.parts.push(self.render(&weight));
            line.parts.extend(self.odds(index, event_rows));
        }
        let firers =
            self.able_to(|it| is_picked(it) || matches!(&it.action, Action::Fire(fire) if fire.event == index));
        let fired = Explanation::new(Kind::Note, if firers.is_empty() { "only the game fires it" } else { "fired by" });
        self.and_effects(line, &event.effects).with([fired.with(firers)])
    }

    /// Puts the event's characters in scope, and judges its requirements and cooldown.
    fn openness(&mut self, index: usize, event_rows: &'a [Row], arguments: &[f64]) -> Explanation {
        let Defined { info, def: event } = &self.tracer.written.events[index];
        let mut line = Explanation::new(Kind::Event, &*info.name).at(self.renderer.locate(info.span));
        let cast: Vec<_> = roles(event, event_rows).collect();
        let misfits = self.misfits(&cast);
        if !misfits.is_empty() {
            return verdict(line, misfits);
        }
        self.tracer.walker.enter(index, event_rows, &[]);
        self.tracer.walker.enter_defaults(index);
        let given = self.tracer.walker.locals.iter_mut().zip(arguments).filter(|(_, given)| !given.is_nan());
        given.for_each(|(local, &given)| *local = given);
        if arguments.is_empty() && !event.parameters.is_empty() {
            line = line.noting("with its parameters at their defaults");
        }
        let absentees = || self.absentees(&cast, "the event lacks `absent: true`");
        let mut conditions = if event.takes_absent { Vec::new() } else { absentees() };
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
            let value = self.tracer.field("cooldown", cooldown as f64, self.event_field(index, "cooldown"));
            conditions.push(part.with((left > 0).then(|| self.render(&value))));
        }
        verdict(line, conditions)
    }
}
