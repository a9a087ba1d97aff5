//! Checks a happening against the event that it fires.

use kith::Section;
use kith::tooling::{Span, Text};

use super::ScenarioChecker;
use super::names::find;
use super::subjects::Kind;
use crate::play::expressions::{ExpectedType, is_word};
use crate::play::stand_in::Roles;
use crate::scenario::{Draw, Happening, ParameterSource, Participants, Schedule, Value};

impl ScenarioChecker<'_> {
    pub(super) fn happening(&mut self, happening: &Happening) {
        let mut cause = None;
        match &happening.on {
            Schedule::Daily(times) => times.iter().for_each(|&(time, span)| self.time_of_day(time, span)),
            Schedule::After(event) => cause = self.cause(event).map(|(kinds, has_group)| (event, kinds, has_group)),
            Schedule::Every(_) | Schedule::At(_) => {}
        }
        let kind_at = |at: usize| cause.as_ref().and_then(|(_, kinds, _)| kinds.get(at)?.as_deref());
        let ends = [kind_at(0), kind_at(1)];
        for (condition, count) in [(&happening.among, 1), (&happening.pair, 2)] {
            let Some(condition) = condition else { continue };
            self.expression(condition, &ends[..count], ExpectedType::Truth);
            if let Some((event, ..)) = cause.as_ref().filter(|(_, kinds, has_group)| kinds.len() < count && !has_group)
            {
                self.report
                    .error(condition.text.span, format!("`{event}` has too few participants for this condition"));
            }
        }
        happening.spawn.iter().for_each(|cast| self.cast(cast));

        let Some(fire) = &happening.fire else { return };
        let roles = Roles::of(happening, &self.rules);
        let size = roles.as_ref().and_then(|roles| match (&happening.on, &cause) {
            (Schedule::After(_), None) => None,
            (_, Some((event, kinds, has_group))) => {
                let given = kinds.iter().take(roles.kinds.len()).enumerate();
                self.participant_kinds(fire, given.map(|(at, kind)| (at, kind.clone(), event.span)));
                (kinds.len() < roles.kinds.len() && !has_group).then_some((kinds.len(), event.span))
            }
            _ => self.party_size(happening, fire, roles),
        });
        roles.iter().for_each(|roles| self.newcomer_role(happening, fire, roles));
        let size = size.map(|(size, span)| (size.saturating_add((!happening.spawn.is_empty()).into()), span));
        let parameters: Vec<_> =
            happening.parameters.iter().map(|(name, source)| (name, self.parameter(fire, name, source))).collect();
        self.firing(fire, size, &parameters);
    }

    /// The kinds of the participants of an event that a happening comes after, and whether it has a group.
    fn cause(&mut self, name: &Text) -> Option<(Vec<Kind>, bool)> {
        let event = find(&self.rules, name, &[Section::Events], None, &mut self.report)?;
        if event.is_hidden() {
            self.report.error(name.span, format!("`{name}` is hidden, so a game never hears of it"));
        }
        Some((event.participant_entities().map(|kind| kind.map(str::to_owned)).collect(), event.group().is_some()))
    }

    fn newcomer_role(&mut self, happening: &Happening, fire: &Text, roles: &Roles) {
        let kinds =
            happening.spawn.iter().map(|it| (roles.kinds.len(), it.entity.as_deref().map(str::to_owned), it.span));
        self.participant_kinds(fire, kinds);
        let is_for_nobody = self.rules.definition(Section::Events, fire).is_some_and(|it| it.participants().is_empty());
        if !happening.spawn.is_empty() && is_for_nobody && !roles.has_group {
            self.report.error(fire.span, format!("`{fire}` has no participant for the newcomer"));
        }
    }

    /// Checks a parameter's expression. If it is known without one, this gives its value.
    fn parameter(&mut self, fire: &Text, name: &Text, source: &ParameterSource) -> Option<Value> {
        let expression = match source {
            ParameterSource::Drawn(value) => return Some(value.clone()),
            ParameterSource::Computed(expression) => expression,
        };
        let rules = self.rules.clone();
        let event = rules.definition(Section::Events, fire)?;
        let category = event.parameters().find(|it| it.name() == name.as_str())?.category();
        let text = &expression.text;
        if category.is_some() && is_word(text) {
            return Some(Value::Options(Draw::certain(text.clone()), text.span));
        }
        let first = event.participant_entities().next().flatten();
        self.expression(expression, &[first], category.map_or(ExpectedType::Number, ExpectedType::OptionOf));
        None
    }

    /// How many take part in each firing, where that doesn't follow from the event or from who is there.
    fn party_size(&mut self, happening: &Happening, fire: &Text, roles: &Roles) -> Option<(usize, Span)> {
        let (who, span) = happening.participants(roles.has_group);
        let pair = happening.pair.as_ref().map(|pair| pair.text.span);
        if let Some(pair) = pair.filter(|_| !matches!(who, Participants::Random | Participants::Pairs)) {
            self.report
                .error(pair, "`pair` is for `who: Random` and `who: Pairs`")
                .help("`among` picks candidates one by one");
        }
        let entities = roles.kinds.len() - roles.characters();
        match who {
            Participants::Random => pair.map(|pair| (roles.characters().max(2) + entities, pair)),
            Participants::Each => Some((1 + entities, span)),
            Participants::Pairs => Some((2 + entities, span)),
            Participants::Groups(size) => Some((size.saturating_add(entities), span)),
            Participants::Named(names) => {
                self.named_party(fire, names, (!happening.spawn.is_empty()).then_some(roles.kinds.len()));
                Some((names.len(), span))
            }
            Participants::Group => {
                if !roles.has_group {
                    let error = self.report.error(span, format!("`{fire}` takes no group"));
                    error.help("use `Random`, `Each` or `Pairs`");
                }
                None
            }
        }
    }
}
