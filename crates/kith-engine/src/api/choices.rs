//! What a character might do, and with whom.

use super::name::unknown_name;
use super::society::Society;
use crate::base::{CharacterId, Error, Owner, Row, Subject};
use crate::ir::{Defined, EventDef};

/// An event that one character might start with another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice<'a> {
    /// The event's name.
    pub event: &'a str,
    /// Its second participant.
    pub target: CharacterId,
    /// Its weight for these two, and never less than 0.
    pub weight: f64,
    /// The requirement that closes it, `"cooldown"` or `"absent"`. `None` if it is open.
    pub refusal: Option<&'a str>,
}

impl Society {
    /// Each event of exactly two participants that takes these two kinds, is `offered` and isn't hidden, with `actor`
    /// first and `target` second: the open ones from the heaviest down, and then the closed ones. Parameters are at
    /// their defaults.
    ///
    /// # Errors
    ///
    /// If either character doesn't exist, or both are the same.
    pub fn choices(&self, actor: CharacterId, target: CharacterId) -> Result<Vec<Choice<'_>>, Error> {
        let rows = self.locate(Subject::Bond(actor, target))?;
        self.weigh(rows.first, &[rows.second], |_| true)
    }

    /// What a character might do with those within `reach` tiles, from the heaviest down: the [choices](Self::choices)
    /// that are like `template`, are open and weigh more than 0. Of two that weigh the same, the earlier spawned
    /// target comes first, and then the earlier event.
    ///
    /// # Errors
    ///
    /// If there is no such character, no event is like the template, or the reach isn't from 0 to 1,000.
    pub fn choices_nearby(&self, actor: CharacterId, template: &str, reach: f64) -> Result<Vec<Choice<'_>>, Error> {
        let templates = || self.rules.written().events.iter().flat_map(|event| &event.def.templates);
        if !templates().any(|known| known == template) {
            return Err(unknown_name(template, "template that an event is like", templates().map(String::as_str)));
        }
        let actor = self.row(actor)?;
        let is_like = |event: &EventDef| event.templates.iter().any(|known| known == template);
        let mut choices = self.weigh(actor, &self.rows_near(actor, reach)?, is_like)?;
        choices.retain(|choice| choice.refusal.is_none() && choice.weight > 0.0);
        Ok(choices)
    }

    /// The choices toward each target, of the events that are `wanted`.
    fn weigh(&self, actor: Row, targets: &[Row], wanted: impl Fn(&EventDef) -> bool) -> Result<Vec<Choice<'_>>, Error> {
        let is_choice = |Defined { info, def }: &Defined<EventDef>| def.offered && !info.hidden && def.group.is_none();
        let events = self.rules.program().defs.events.iter().enumerate();
        let events: Vec<_> = events.filter(|(_, event)| is_choice(event) && wanted(&event.def)).collect();
        let mut choices = Vec::new();
        self.ask(Owner::character(actor), |walker| {
            for &target in targets {
                let kinds = [actor, target].map(|row| self.state.characters.var_type(row));
                for &(index, Defined { info, def }) in events.iter().filter(|(_, event)| event.def.types == kinds) {
                    if walker.is_spent() {
                        return;
                    }
                    walker.who[1] = target;
                    walker.enter_defaults(index);
                    let (refusal, weight) = (walker.refusal(index), walker.formula(&def.weight));
                    let weight = if weight.is_finite() && weight > 0.0 { weight } else { 0.0 };
                    let (target, refusal) = (self.state.id(target), refusal.map(|refusal| refusal.name(def)));
                    choices.push(Choice { event: &info.name, target, weight, refusal });
                }
            }
        })?;
        choices.sort_by(|a, b| a.refusal.is_some().cmp(&b.refusal.is_some()).then(b.weight.total_cmp(&a.weight)));
        Ok(choices)
    }
}
