//! The society's everyday calls, with entities for ids.

use bevy_ecs::entity::Entity;
use kith::{Argument, Bond, CharacterId, Choice, Modifier, Name, Outcome, Presence, Society, Tooltip};

use crate::{Kith, KithError};

/// Whose number or flag is meant. An entity converts to a character, and a pair of entities to a bond.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Subject {
    /// The whole society.
    World,
    /// One character.
    Character(Entity),
    /// The first character's bond to the second.
    Bond(Entity, Entity),
}

impl From<Entity> for Subject {
    fn from(entity: Entity) -> Self {
        Self::Character(entity)
    }
}

impl From<(Entity, Entity)> for Subject {
    fn from((owner, other): (Entity, Entity)) -> Self {
        Self::Bond(owner, other)
    }
}

impl Kith {
    /// The same subject as the [society](Self::society) knows it.
    pub fn subject(&self, subject: impl Into<Subject>) -> Result<kith::Subject, KithError> {
        Ok(match subject.into() {
            Subject::World => kith::Subject::World,
            Subject::Character(entity) => self.id(entity)?.into(),
            Subject::Bond(owner, other) => (self.id(owner)?, self.id(other)?).into(),
        })
    }

    /// Reads an attribute, stat or score, as [`Society::get`] does.
    pub fn get(&self, subject: impl Into<Subject>, name: impl Name) -> Result<f64, KithError> {
        Ok(self.society()?.get(self.subject(subject)?, name)?)
    }

    /// Reads an attribute or stat that has a category, as [`Society::option`] does.
    pub fn option(&self, subject: impl Into<Subject>, name: impl Name) -> Result<Option<&str>, KithError> {
        Ok(self.society()?.option(self.subject(subject)?, name)?)
    }

    /// Reads a trait, mood, tier or other flag, as [`Society::has`] does.
    pub fn has(&self, subject: impl Into<Subject>, name: impl Name) -> Result<bool, KithError> {
        Ok(self.society()?.has(self.subject(subject)?, name)?)
    }

    /// A character's moods, as [`Society::moods`] gives them.
    pub fn moods(&self, entity: Entity) -> Result<Vec<Modifier<'_>>, KithError> {
        Ok(self.society()?.moods(self.id(entity)?)?)
    }

    /// A character's bonds, each with the entity at its other end. Bonds to characters without one are left out.
    pub fn bonds(&self, entity: Entity) -> Result<impl Iterator<Item = (Entity, Bond<'_>)>, KithError> {
        let bonds = self.society()?.bonds(self.id(entity)?)?;
        Ok(bonds.filter_map(|bond| Some((self.entity(bond.other())?, bond))))
    }

    /// Those to whom an entity has an affix or tier, as [`Society::related`] gives them. Those without an entity are left
    /// out.
    pub fn related(&self, entity: Entity, relation: impl Name) -> Result<Vec<Entity>, KithError> {
        Ok(self.entities(self.society()?.related(self.id(entity)?, relation)?))
    }

    /// Those who have an affix or tier to an entity, as [`Society::related_to`] gives them. Those without an entity are
    /// left out.
    pub fn related_to(&self, entity: Entity, relation: impl Name) -> Result<Vec<Entity>, KithError> {
        Ok(self.entities(self.society()?.related_to(self.id(entity)?, relation)?))
    }

    /// Whether a character is present, away or retired.
    pub fn presence(&self, entity: Entity) -> Result<Presence, KithError> {
        Ok(self.society()?.presence(self.id(entity)?)?)
    }

    /// The events that one character could fire toward another, as [`Society::choices`] ranks them.
    pub fn choices(&self, actor: Entity, target: Entity) -> Result<Vec<Choice<'_>>, KithError> {
        Ok(self.society()?.choices(self.id(actor)?, self.id(target)?)?)
    }

    /// The open events of one template with everyone in reach, as [`Society::choices_nearby`] ranks them, each with the
    /// entity of its target. Targets without one are left out.
    pub fn choices_nearby(
        &self,
        actor: Entity,
        template: &str,
        reach: f64,
    ) -> Result<Vec<(Entity, Choice<'_>)>, KithError> {
        let choices = self.society()?.choices_nearby(self.id(actor)?, template, reach)?;
        Ok(choices.into_iter().filter_map(|choice| Some((self.entity(choice.target)?, choice))).collect())
    }

    /// The others within `reach` tiles as of the last fixed step, as [`Society::nearby`] lists them. Those without an
    /// entity are left out.
    pub fn nearby(&self, entity: Entity, reach: f64) -> Result<Vec<Entity>, KithError> {
        Ok(self.entities(self.society()?.nearby(self.id(entity)?, reach)?))
    }

    /// What makes up a number, in lines for a player, as [`Society::tooltip`] gives it.
    pub fn tooltip(&self, subject: impl Into<Subject>, name: impl Name) -> Result<Tooltip, KithError> {
        Ok(self.society()?.tooltip(self.subject(subject)?, name)?)
    }

    /// Renames a character, as [`Society::rename`] does.
    pub fn rename(&mut self, entity: Entity, name: &str) -> Result<(), KithError> {
        let id = self.id(entity)?;
        Ok(self.society_for_edit()?.rename(id, name)?)
    }

    /// Sets one attribute of many characters, as [`Society::set_all`] does.
    pub fn set_all(&mut self, name: impl Name, values: &[(Entity, f64)]) -> Result<(), KithError> {
        let by_id = |&(entity, value): &(Entity, f64)| self.id(entity).map(|id| (id, value));
        let values: Vec<_> = values.iter().map(by_id).collect::<Result<_, _>>()?;
        Ok(self.society_for_edit()?.set_all(name, &values)?)
    }

    /// Sets an attribute or score, as [`Society::set`] does.
    pub fn set(&mut self, subject: impl Into<Subject>, name: impl Name, value: f64) -> Result<(), KithError> {
        let subject = self.subject(subject)?;
        Ok(self.society_for_edit()?.set(subject, name, value)?)
    }

    /// Sets an attribute that has a category, as [`Society::set_option`] does.
    pub fn set_option(
        &mut self,
        subject: impl Into<Subject>,
        name: impl Name,
        option: impl Name,
    ) -> Result<(), KithError> {
        let subject = self.subject(subject)?;
        Ok(self.society_for_edit()?.set_option(subject, name, option)?)
    }

    /// Adds to an attribute or score, as [`Society::add`] does.
    pub fn add(&mut self, subject: impl Into<Subject>, name: impl Name, amount: f64) -> Result<(), KithError> {
        let subject = self.subject(subject)?;
        Ok(self.society_for_edit()?.add(subject, name, amount)?)
    }

    /// Gives a trait, mood, affix or memory, as [`Society::give`] does.
    pub fn give(&mut self, subject: impl Into<Subject>, name: impl Name) -> Result<(), KithError> {
        let subject = self.subject(subject)?;
        Ok(self.society_for_edit()?.give(subject, name)?)
    }

    /// Takes a trait, mood, affix or memory away, as [`Society::clear`] does.
    pub fn clear(&mut self, subject: impl Into<Subject>, name: impl Name) -> Result<(), KithError> {
        let subject = self.subject(subject)?;
        Ok(self.society_for_edit()?.clear(subject, name)?)
    }

    /// Fires an event, as [`Society::fire`] does.
    pub fn fire(&mut self, event: impl Name, entities: &[Entity]) -> Result<Outcome<'_>, KithError> {
        let ids = self.ids(entities)?;
        Ok(self.society_for_edit()?.fire(event, &ids)?)
    }

    /// Fires an event with parameters, as [`Society::fire_with`] does.
    pub fn fire_with(
        &mut self,
        event: impl Name,
        entities: &[Entity],
        parameters: &[(impl Name, f64)],
    ) -> Result<Outcome<'_>, KithError> {
        let ids = self.ids(entities)?;
        Ok(self.society_for_edit()?.fire_with(event, &ids, parameters)?)
    }

    /// Fires an event whose parameters take options, as [`Society::fire_with_arguments`] does.
    pub fn fire_with_arguments<'a>(
        &mut self,
        event: impl Name,
        entities: &[Entity],
        arguments: &[(impl Name, impl Into<Argument<'a>> + Copy)],
    ) -> Result<Outcome<'_>, KithError> {
        let ids = self.ids(entities)?;
        Ok(self.society_for_edit()?.fire_with_arguments(event, &ids, arguments)?)
    }

    /// Sends a character away, as [`Society::send_away`] does.
    pub fn send_away(&mut self, entity: Entity) -> Result<(), KithError> {
        let id = self.id(entity)?;
        Ok(self.society_for_edit()?.send_away(id)?)
    }

    /// Brings back a character that is away, as [`Society::bring_back`] does.
    pub fn bring_back(&mut self, entity: Entity) -> Result<(), KithError> {
        let id = self.id(entity)?;
        Ok(self.society_for_edit()?.bring_back(id)?)
    }

    /// Retires a character that has died or left for good, as [`Society::retire`] does.
    pub fn retire(&mut self, entity: Entity) -> Result<(), KithError> {
        let id = self.id(entity)?;
        Ok(self.society_for_edit()?.retire(id)?)
    }

    fn entities(&self, ids: Vec<CharacterId>) -> Vec<Entity> {
        ids.into_iter().filter_map(|id| self.entity(id)).collect()
    }

    fn ids(&self, entities: &[Entity]) -> Result<Vec<CharacterId>, KithError> {
        entities.iter().map(|&entity| self.id(entity)).collect()
    }

    /// The society, for calls that raise an event for each character they remove. Unlike `society_mut`, this doesn't
    /// make the plugin search for removed characters afterwards.
    fn society_for_edit(&mut self) -> Result<&mut Society, KithError> {
        self.society.as_mut().ok_or(KithError::NotReady)
    }
}
