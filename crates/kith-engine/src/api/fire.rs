//! Firing events.

use std::fmt;

use super::name::{Key, Name, unknown_name};
use super::options::{Argument, Given};
use super::society::Society;
use crate::base::diagnostic::listing;
use crate::base::{CharacterId, Error, Event, Subject, number};
use crate::eval::events::Refusal;
use crate::ir::{Defined, Member, Type, definitions};
use crate::sim::chain::ROOT;

/// What came of firing an event, with all that followed from it.
#[derive(Clone, Copy)]
pub struct Outcome<'a> {
    society: &'a Society,
    event: usize,
    refusal: Option<Refusal>,
    raised: usize,
}

/// One thing that an event changed. A mutual change is listed for both directions.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change<'a> {
    /// Whose it is.
    pub subject: Subject,
    /// The attribute, score, trait, affix, mood or memory.
    pub name: &'a str,
    /// The stored number; 1 or 0 for a trait or affix, and for whether an attribute with a category has an option; the
    /// number of copies for a mood or memory.
    pub before: f64,
    /// The same, afterwards. For a mood or memory that was only refreshed, it equals `before`.
    pub after: f64,
    /// The option that an attribute with a category held.
    pub option_before: Option<&'a str>,
    /// The option that it holds afterwards.
    pub option_after: Option<&'a str>,
}

impl<'a> Outcome<'a> {
    /// The name of the requirement that refused the event, `"cooldown"` or `"absent"`. `None` if it fired.
    pub fn refusal(&self) -> Option<&'a str> {
        Some(self.refusal?.name(&self.society.rules.written().events[self.event].def))
    }

    /// What changed, in the order it did, without what is hidden.
    pub fn changes(&self) -> impl Iterator<Item = Change<'a>> + use<'a> {
        let rules = &self.society.rules;
        self.society.outbox.journal.iter().filter_map(|change| {
            let name = &rules.written().info(change.slot).filter(|info| !info.hidden)?.name;
            let ty = rules.written().type_of(Member::Slot(change.slot));
            let shown = |value| if matches!(ty, Type::Category(_)) { number(value != 0.0) } else { value };
            Some(Change {
                subject: change.subject,
                name,
                before: shown(change.before),
                after: shown(change.after),
                option_before: rules.option_name(ty, change.before),
                option_after: rules.option_name(ty, change.after),
            })
        })
    }

    /// The events that were raised, tier changes and removals among them. They stay in the queue to be drained.
    pub fn events(&self) -> impl Iterator<Item = &'a Event> + use<'a> {
        let events = &self.society.outbox.events;
        events.range(events.len().saturating_sub(self.raised)..)
    }
}

impl fmt::Debug for Outcome<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Outcome")
            .field("refusal", &self.refusal())
            .field("changes", &self.changes().collect::<Vec<_>>())
            .finish()
    }
}

#[cold]
pub(crate) fn wrong_participants(event: &Defined<definitions::EventDef>, given: usize) -> Error {
    let (names, count) = (&event.def.participants, event.def.participants.len());
    let named = format!("{count} {} ({})", if count == 1 { "character" } else { "characters" }, listing(names, "and"));
    let expected = match &event.def.group {
        None if count == 0 => "no characters".to_owned(),
        None => named,
        Some(group) if count == 0 => format!("a group of {} or more", group.smallest),
        Some(group) => format!("{named} and a group of {} or more", group.smallest),
    };
    Error::WrongParticipants { event: event.info.name.to_string(), expected, given }
}

#[cold]
fn wrong_parameter(event: &Defined<definitions::EventDef>, parameter: &str) -> Error {
    Error::WrongParameters { event: event.info.name.to_string(), parameter: parameter.to_owned() }
}

impl Society {
    /// Fires an event for its participants, in order, and then the members of its group.
    ///
    /// All that follows from it has happened when this returns. A requirement that fails is no error: the outcome
    /// names it.
    ///
    /// # Errors
    ///
    /// If the event is unknown or has a parameter without a default, or the characters are too few, too many,
    /// repeated, gone or of the wrong kind.
    #[inline]
    pub fn fire(&mut self, event: impl Name, characters: &[CharacterId]) -> Result<Outcome<'_>, Error> {
        self.fire_with(event, characters, &[] as &[(&str, f64)])
    }

    /// As [`fire`](Self::fire), with parameters.
    ///
    /// # Errors
    ///
    /// As for `fire`, and if a parameter is unknown, repeated or out of range, or has a category.
    #[inline]
    pub fn fire_with(
        &mut self,
        event: impl Name,
        characters: &[CharacterId],
        parameters: &[(impl Name, f64)],
    ) -> Result<Outcome<'_>, Error> {
        self.fire_with_arguments(event, characters, parameters)
    }

    /// As [`fire_with`](Self::fire_with), where a parameter with a category takes the name of an option:
    /// `&[("item", "amber")]`. To mix options and numbers, make each an [`Argument`]:
    /// `&[("item", Argument::from("amber")), ("count", 2.0.into())]`.
    ///
    /// # Errors
    ///
    /// As for `fire`, and if a parameter is unknown or repeated, or can't hold what it is given.
    pub fn fire_with_arguments<'a>(
        &mut self,
        event: impl Name,
        characters: &[CharacterId],
        arguments: &[(impl Name, impl Into<Argument<'a>> + Copy)],
    ) -> Result<Outcome<'_>, Error> {
        let given = || arguments.iter().map(|(name, argument)| (name.key(), Into::<Argument<'a>>::into(*argument).0));
        let index = self.prepare(event.key(), characters, &mut given())?;
        self.record(|namer| namer.fire(event.key(), characters, given()));
        Ok(self.fire_prepared(index, characters.len()))
    }

    /// Checks the call, puts its characters and parameters in the inputs, and returns the event's index.
    fn prepare<'n, 'o>(
        &mut self,
        event: Key<'_>,
        characters: &[CharacterId],
        parameters: &mut dyn Iterator<Item = (Key<'n>, Given<'o>)>,
    ) -> Result<usize, Error> {
        let event = self.lookup(event, "event", |bindings| bindings.event)?;
        self.fill_characters(event, characters)?;
        self.check_participants(event, &self.scratch.inputs.event_rows)?;
        let mut values = std::mem::take(&mut self.scratch.inputs.parameters);
        let filled = self.fill_parameters(event, parameters, &mut values);
        self.scratch.inputs.parameters = values;
        filled.map(|()| event)
    }

    fn fire_prepared(&mut self, event: usize, characters: usize) -> Outcome<'_> {
        let (raised_before, mut refusal) = (self.outbox.raised, None);
        self.outbox.journal.clear();
        self.outbox.is_journaling = true;
        self.simulation().chain(|sim| {
            sim.budget.allow_pairs((characters as u64).pow(2));
            refusal = sim.run_event(event, ROOT)?;
            Ok(())
        });
        self.outbox.is_journaling = false;
        Outcome { event, refusal, raised: (self.outbox.raised - raised_before) as usize, society: self }
    }

    #[inline]
    fn fill_characters(&mut self, event: usize, characters: &[CharacterId]) -> Result<(), Error> {
        let event = &self.rules.program().defs.events[event];
        if !event.def.takes(characters.len()) {
            return Err(wrong_participants(event, characters.len()));
        }
        self.scratch.inputs.event_rows.clear();
        for &id in characters {
            let row = self.row(id)?;
            self.scratch.inputs.event_rows.push(row);
        }
        let repeated = match *characters {
            [] | [_] => None,
            [first, second] => (first == second).then_some(first),
            _ => {
                let mut sorted = characters.to_vec();
                sorted.sort_unstable();
                sorted.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0])
            }
        };
        repeated.map_or(Ok(()), |id| Err(Error::RepeatedCharacter(id)))
    }

    #[inline]
    fn fill_parameters<'n, 'o>(
        &self,
        event: usize,
        given: &mut dyn Iterator<Item = (Key<'n>, Given<'o>)>,
        values: &mut Vec<f64>,
    ) -> Result<(), Error> {
        self.fill_given(event, given, values)?;
        let event = &self.rules.program().defs.events[event];
        for (value, parameter) in values.iter_mut().zip(&event.def.parameters).filter(|(value, _)| value.is_nan()) {
            *value = parameter.def.default.ok_or_else(|| wrong_parameter(event, &parameter.info.name))?;
        }
        Ok(())
    }

    /// Leaves a number in `values` for each of the event's parameters, which is NaN where none is given.
    #[inline]
    pub(super) fn fill_given<'n, 'o>(
        &self,
        event: usize,
        given: &mut dyn Iterator<Item = (Key<'n>, Given<'o>)>,
        values: &mut Vec<f64>,
    ) -> Result<(), Error> {
        let event = &self.rules.program().defs.events[event];
        let wanted = &event.def.parameters;
        values.clear();
        values.resize(wanted.len(), f64::NAN);
        for (name, value) in given {
            let name = self.symbols.text(name);
            let Some(index) = definitions::find(wanted, name) else {
                return Err(unknown_name(name, "parameter of this event", wanted.iter().map(|it| &*it.info.name)));
            };
            let value = self.held_as(name, wanted[index].def.ty, wanted[index].def.bounds, value)?;
            if !std::mem::replace(&mut values[index], value).is_nan() {
                return Err(wrong_parameter(event, name));
            }
        }
        Ok(())
    }
}
