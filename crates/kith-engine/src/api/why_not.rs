//! Asking a society whether a rule applies, or an event is open.

use super::fire::wrong_participants;
use super::name::{Key, Name, unknown_name};
use super::options::{Argument, Given};
use super::society::Society;
use crate::base::limits::EXPLANATION_PARTS;
use crate::base::{CharacterId, Error, Owner, Row, Scope};
use crate::eval::walker::Pool;
use crate::explain::Explanation;
use crate::ir::{Rule, Trigger, find};

const NO_PARAMETERS: &str = "is a rule that isn't on an event, so it takes no parameters";

impl Society {
    /// Explains whether a rule applies to these characters, or an event is open to them, as things stand.
    ///
    /// The conditions that fail come first. If none does, the parts show what it would do, with the branches that it
    /// would skip and the amounts that come to zero. A rule takes its `self` and `other`, as far as it has them; an
    /// event, and a rule on one, take what [`fire`](Self::fire) does. Where a rule and an event share a name and both
    /// fit, the event's explanation is the last part of the rule's. A character who is absent, or of the wrong kind,
    /// makes a condition that fails.
    ///
    /// # Errors
    ///
    /// If the name is unknown; if the characters are too few, too many, repeated or gone; or if the answer takes more
    /// work than the limits allow.
    pub fn why_not(&self, rule_or_event: impl Name, characters: &[CharacterId]) -> Result<Explanation, Error> {
        self.why_not_with(rule_or_event, characters, &[] as &[(&str, f64)])
    }

    /// As [`why_not`](Self::why_not), with an event's parameters as [`fire_with_arguments`](Self::fire_with_arguments)
    /// takes them. One that isn't given is at its default, or without one as near 0 as its range allows.
    ///
    /// # Errors
    ///
    /// As for `why_not`; if a parameter is unknown or repeated, or can't hold what it is given; and if any is given for
    /// a rule that isn't on an event.
    pub fn why_not_with<'a>(
        &self,
        rule_or_event: impl Name,
        characters: &[CharacterId],
        arguments: &[(impl Name, impl Into<Argument<'a>> + Copy)],
    ) -> Result<Explanation, Error> {
        let arguments = arguments.iter().map(|(name, it)| (name.key(), Into::<Argument<'a>>::into(*it).0));
        self.judge(rule_or_event.key(), characters, &arguments.collect::<Vec<_>>())
    }

    fn judge(
        &self,
        name: Key<'_>,
        characters: &[CharacterId],
        arguments: &[(Key<'_>, Given<'_>)],
    ) -> Result<Explanation, Error> {
        let (defs, name, given) = (self.rules.written(), self.symbols.text(name), characters.len());
        let fits = |rule: &Rule| match rule.trigger {
            Trigger::Event(event) => defs.events[event].def.takes(given),
            _ => rule.trigger.scope().map(Scope::characters) == Some(given),
        };
        let named = defs.rules.iter().enumerate().filter(|(_, rule)| *rule.info.name == *name);
        let mut rules: Vec<usize> = named.filter(|(_, rule)| fits(&rule.def)).map(|(index, _)| index).collect();
        let event = find(&defs.events, name).filter(|&event| defs.events[event].def.takes(given));
        let rows = characters.iter().map(|&id| self.row(id)).collect::<Result<Vec<Row>, _>>()?;
        let mut sorted = characters.to_vec();
        sorted.sort_unstable();
        if let Some(twice) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Error::RepeatedCharacter(twice[0]));
        }
        let first_two = Owner::of(&rows);
        let subject = self.state.subject(first_two);
        let event_of =
            |rule: usize| if let Trigger::Event(on) = defs.rules[rule].def.trigger { Some(on) } else { None };
        let values_for = |event: Option<usize>| {
            let mut values = Vec::new();
            match event {
                _ if arguments.is_empty() => {}
                Some(event) => self.fill_given(event, &mut arguments.iter().copied(), &mut values)?,
                None => return Err(Error::WrongUse { name: name.into(), reason: NO_PARAMETERS }),
            }
            Ok(values)
        };
        // The arguments narrow the question to what takes them. If nothing does, the first to be judged says why.
        let takes_them = |event: Option<usize>| values_for(event).is_ok();
        let any_rule_takes_them = rules.iter().any(|&rule| takes_them(event_of(rule)));
        let event = event.filter(|&event| !any_rule_takes_them || takes_them(Some(event)));
        if any_rule_takes_them || event.is_some() {
            rules.retain(|&rule| takes_them(event_of(rule)));
        }
        let judge = |rule: Option<usize>, event: Option<usize>| {
            let values = values_for(event)?;
            let mut event_rows = rows.clone();
            event.into_iter().for_each(|event| event_rows[defs.events[event].def.participants.len()..].sort_unstable());
            self.answer(&mut Pool::default(), subject, first_two, |question| {
                question.tracer.is_forecast = true;
                match rule {
                    Some(rule) => question.rule(rule, &event_rows, &values),
                    None => question.event(event.unwrap_or_default(), &event_rows, &values),
                }
            })
        };
        // A rule on a template is one rule for each of its events. The one that is nearest to applying is told.
        let mut found: Option<Explanation> = None;
        for &rule in rules.iter().take(EXPLANATION_PARTS) {
            let line = judge(Some(rule), event_of(rule))?;
            let failing = |line: &Explanation| line.parts().iter().take_while(|it| it.holds() == Some(false)).count();
            let rank = |line: &Explanation| (line.holds() == Some(false)).then(|| failing(line));
            if found.as_ref().is_none_or(|best| rank(&line) < rank(best)) {
                found = Some(line);
            }
        }
        if rules.len() > 1 {
            found = found.map(|line| line.noting(format!("judged for one of its {} events", rules.len())));
        }
        match (found, event.map(|event| judge(None, Some(event))).transpose()?) {
            (Some(rule), event) => Ok(rule.with(event)),
            (None, Some(event)) => Ok(event),
            (None, None) => Err(self.unfit(name, given)),
        }
    }

    fn unfit(&self, name: &str, given: usize) -> Error {
        let defs = self.rules.written();
        let trigger = find(&defs.rules, name).map(|rule| &defs.rules[rule].def.trigger);
        let (event, expected) = match (find(&defs.events, name), trigger) {
            (Some(event), _) | (None, Some(&Trigger::Event(event))) => (event, None),
            (None, Some(trigger)) => (0, trigger.scope().map(Scope::characters)),
            (None, None) => {
                let names = defs.rules.iter().map(|it| &it.info).chain(defs.events.iter().map(|it| &it.info));
                return unknown_name(name, "rule or event", names.map(|info| &*info.name));
            }
        };
        let Some(count) = expected else { return wrong_participants(&defs.events[event], given) };
        let expected = ["no characters", "1 character (`self`)", "2 characters (`self` and `other`)"][count].into();
        Error::WrongParticipants { event: name.into(), expected, given }
    }
}
