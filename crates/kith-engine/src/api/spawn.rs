//! Spawning characters and entities, and previewing a candidate.

use super::name::{Key, Name};
use super::options::Given;
use super::society::Society;
use crate::base::limits::{MAX_ENTITIES, MAX_POPULATION};
use crate::base::{CharacterId, Error, Place};
use crate::ir::{SlotKind, VarType};
use crate::sim::outbox::Outbox;

/// A character or an entity to [spawn](Society::spawn). What isn't given takes the rules' default.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Character {
    pub(crate) name: String,
    pub(crate) tile: Option<(i32, i32)>,
    pub(crate) zone: u32,
    pub(crate) activity: Option<String>,
    pub(crate) attributes: Vec<(String, f64)>,
    pub(crate) options: Vec<(String, String)>,
    pub(crate) traits: Vec<String>,
    /// Its kind, if it is an entity.
    pub(crate) entity: Option<String>,
}

impl Character {
    /// A character with no place. The name is a label, and needn't be unique.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// An entity of a kind in the rules, such as a house. It takes attributes, but no place, activity or traits.
    pub fn entity(kind: impl Into<String>, name: impl Into<String>) -> Self {
        Self { entity: Some(kind.into()), ..Self::new(name) }
    }

    /// Whether it was made by [`entity`](Self::entity).
    pub fn is_entity(&self) -> bool {
        self.entity.is_some()
    }

    /// Puts it on a tile.
    pub fn at(self, x: i32, y: i32) -> Self {
        Self { tile: Some((x, y)), ..self }
    }

    /// Says which zone its tile is in. The default is 0.
    pub fn in_zone(self, zone: u32) -> Self {
        Self { zone, ..self }
    }

    /// Sets its activity.
    pub fn doing(self, activity: impl Into<String>) -> Self {
        Self { activity: Some(activity.into()), ..self }
    }

    /// Sets an attribute.
    pub fn with(mut self, attribute: impl Into<String>, value: f64) -> Self {
        self.attributes.push((attribute.into(), value));
        self
    }

    /// Sets an attribute that has a category.
    pub fn with_option(mut self, attribute: impl Into<String>, option: impl Into<String>) -> Self {
        self.options.push((attribute.into(), option.into()));
        self
    }

    /// Gives it a trait.
    pub fn with_trait(mut self, name: impl Into<String>) -> Self {
        self.traits.push(name.into());
        self
    }
}

/// A copy of a society in which a candidate has been spawned. Made by [`Society::preview`].
#[derive(Clone, Debug)]
pub struct Preview {
    society: Society,
    id: CharacterId,
}

impl Preview {
    /// The candidate's id in the copy. It means nothing in the real society.
    pub fn id(&self) -> CharacterId {
        self.id
    }

    /// The copy, in which the members have their usual ids. Ask it anything.
    pub fn society(&self) -> &Society {
        &self.society
    }

    /// A bond stat or score of the candidate toward each character who is present, in spawn order.
    ///
    /// # Errors
    ///
    /// As for [`Society::get`].
    pub fn toward_each(&self, name: impl Name) -> Result<Vec<(CharacterId, f64)>, Error> {
        let members = self.society.characters().filter(|&member| member != self.id);
        members.map(|member| Ok((member, self.society.get((self.id, member), &name)?))).collect()
    }
}

impl Society {
    /// Adds a character, and runs the rules that are triggered by `Spawned`. Or adds an [entity](Character::entity),
    /// for which no rule runs.
    ///
    /// # Errors
    ///
    /// If it has an unknown kind, activity, attribute, option or trait, or an attribute out of range; or if it is an
    /// entity and has a place, an activity or a trait.
    pub fn spawn(&mut self, character: Character) -> Result<CharacterId, Error> {
        let kind = self.kind_of(&character)?;
        let activity = character.activity.as_ref().map(|name| self.find_activity(Key::Text(name))).transpose()?;
        let numbers = character.attributes.iter().map(|(name, number)| (name, Given::Number(*number)));
        let options = character.options.iter().map(|(name, option)| (name, Given::Option(Key::Text(option))));
        let attributes = numbers.chain(options).map(|(name, given)| self.find_attribute(kind, name, given));
        let attributes: Vec<(usize, f64)> = attributes.collect::<Result<_, _>>()?;
        let traits: Vec<usize> = character.traits.iter().map(|name| self.find_trait(name)).collect::<Result<_, _>>()?;
        let spawn = self.next_spawn(kind)?;
        self.record(|namer| namer.spawn(&character));

        let row = self.state.add_row(self.rules.written(), spawn, &character.name, kind);
        let characters = &mut self.state.characters;
        attributes.into_iter().for_each(|(index, value)| characters.attributes[index][row as usize] = value);
        traits.iter().for_each(|&index| characters.traits[index][row as usize] = true);
        activity.into_iter().for_each(|index| characters.activity[row as usize] = index as u16);
        if let Some((x, y)) = character.tile {
            characters.position[row as usize] = Place::new(x, y).in_zone(character.zone).into();
        }
        if kind == VarType::Character {
            self.simulation().run_spawned(row, &traits);
        }
        Ok(CharacterId(spawn))
    }

    /// The next spawn number, if there is room for one more of this kind.
    fn next_spawn(&self, kind: VarType) -> Result<u64, Error> {
        let characters = &self.state.characters;
        let (has_room, on) = match kind {
            VarType::Character => {
                (characters.held - characters.entity_count() < MAX_POPULATION, "characters in a society")
            }
            VarType::Entity(_) => (characters.entity_count() < MAX_ENTITIES, "entities in a society"),
        };
        characters.spawned.checked_add(1).filter(|_| has_room).ok_or(Error::Limit { on })
    }

    /// Shows how a candidate would get on, without spawning it. This copies the society's state.
    ///
    /// # Errors
    ///
    /// As for [`spawn`](Self::spawn).
    pub fn preview(&self, candidate: Character) -> Result<Preview, Error> {
        let outbox = Outbox {
            rule_counts: vec![0; self.outbox.rule_counts.len()],
            event_counts: vec![0; self.outbox.event_counts.len()],
            ..Outbox::default()
        };
        let (rules, state, symbols) = (self.rules.clone(), self.state.clone(), self.symbols.clone());
        let mut society = Self {
            rules,
            state,
            symbols,
            outbox,
            recorder: None,
            history: None,
            profiling: None,
            scratch: Default::default(),
        };
        society.spawn(candidate).map(|id| Preview { society, id })
    }

    /// What is to be spawned, if it has nothing that its kind can't have.
    pub(crate) fn kind_of(&self, character: &Character) -> Result<VarType, Error> {
        let Some(name) = &character.entity else { return Ok(VarType::Character) };
        let kind = self.find_kind(Key::Text(name))?;
        if character.tile.is_some() || character.activity.is_some() || !character.traits.is_empty() {
            return Err(self.wrong_use(Key::Text(name), "is a kind of entity, and has no place, activity or traits"));
        }
        Ok(VarType::Entity(kind))
    }

    /// An attribute of this kind of character or entity, and the number that it holds for what it is given.
    pub(crate) fn find_attribute(&self, kind: VarType, name: &str, given: Given<'_>) -> Result<(usize, f64), Error> {
        let attributes = &self.rules.written().character_attributes;
        let index = self.find_slot(Key::Text(name), SlotKind::Attribute, "character attribute")?;
        let attribute = &attributes[index].def;
        if attribute.of != kind {
            let reason = match (attribute.of, kind) {
                (VarType::Character, _) => "is an attribute of characters, not of entities",
                (_, VarType::Character) => "is an attribute of an entity, not of characters",
                _ => "is an attribute of another kind of entity",
            };
            return Err(self.wrong_use(Key::Text(name), reason));
        }
        Ok((index, self.held_as(name, attribute.ty, attribute.bounds, given)?))
    }

    pub(crate) fn find_trait(&self, name: &str) -> Result<usize, Error> {
        self.find_slot(Key::Text(name), SlotKind::Trait, "trait")
    }
}
