//! Who is in the society, where they are and what they are doing.

use super::name::{Key, Name};
use super::society::Society;
use super::write::check_range;
use crate::base::limits::MAX_POPULATION;
use crate::base::{CharacterId, Error, Place};
use crate::ir::{NONE, SlotKind};
use crate::save::recording_v1::Call;
use crate::sim::outbox::Outbox;
use crate::state::position::Position;

/// A character to [spawn](Society::spawn). What isn't given takes the rules' default.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Character {
    pub(crate) name: String,
    pub(crate) tile: Option<(i32, i32)>,
    pub(crate) zone: u32,
    pub(crate) activity: Option<String>,
    pub(crate) attributes: Vec<(String, f64)>,
    pub(crate) traits: Vec<String>,
}

impl Character {
    /// A character with no place. The name is a label, and needn't be unique.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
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

    /// A bond stat or score of the candidate toward each member, in spawn order.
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
    /// Adds a character, and runs the rules that are triggered by `Spawned`.
    ///
    /// # Errors
    ///
    /// If it has an unknown activity, attribute or trait, or an attribute out of range.
    pub fn spawn(&mut self, character: Character) -> Result<CharacterId, Error> {
        let activity = character.activity.as_ref().map(|name| self.find_activity(Key::Text(name))).transpose()?;
        let attribute = |(name, value): &(String, f64)| Ok((self.find_attribute(name, *value)?, value + 0.0));
        let attributes: Vec<(usize, f64)> = character.attributes.iter().map(attribute).collect::<Result<_, Error>>()?;
        let traits: Vec<usize> = character.traits.iter().map(|name| self.find_trait(name)).collect::<Result<_, _>>()?;
        let spawn = self.state.characters.spawned.checked_add(1).filter(|_| self.population() < MAX_POPULATION);
        let spawn = spawn.ok_or(Error::Limit { on: "characters in a society" })?;
        self.record(|namer| namer.spawn(&character));

        let rules = self.rules.written();
        let row = self.state.add_row(rules, spawn, &character.name, crate::ir::VarType::Character);
        let characters = &mut self.state.characters;
        attributes.into_iter().for_each(|(index, value)| characters.attributes[index][row as usize] = value);
        traits.iter().for_each(|&index| characters.traits[index][row as usize] = true);
        characters.activity[row as usize] = activity.or(rules.default_activity).map_or(NONE, |index| index as u16);
        if let Some((x, y)) = character.tile {
            characters.position[row as usize] = Place::new(x, y).in_zone(character.zone).into();
        }
        self.run().run_spawned(row, &traits);
        Ok(CharacterId(spawn))
    }

    /// Takes a character out, with every bond from and to it. No rule runs and no event is raised: for the others to
    /// react, fire an event that removes it instead.
    ///
    /// # Errors
    ///
    /// If there is no such character.
    pub fn remove(&mut self, id: CharacterId) -> Result<(), Error> {
        let row = self.row(id)?;
        self.record(|_| Call::Remove(id.0));
        self.state.remove(&[row]);
        self.state.close_gaps();
        Ok(())
    }

    /// Shows how a candidate would get on, without spawning it. This copies the society's state.
    ///
    /// # Errors
    ///
    /// As for [`spawn`](Self::spawn).
    pub fn preview(&self, candidate: Character) -> Result<Preview, Error> {
        let outbox = Outbox { rule_counts: vec![0; self.outbox.rule_counts.len()], ..Outbox::default() };
        let (rules, state, symbols) = (self.rules.clone(), self.state.clone(), self.symbols.clone());
        let mut society =
            Self { rules, state, symbols, outbox, recorder: None, history: None, scratch: Default::default() };
        society.spawn(candidate).map(|id| Preview { society, id })
    }

    /// Puts a character on a tile.
    ///
    /// # Errors
    ///
    /// If there is no such character.
    #[inline]
    pub fn move_to(&mut self, id: CharacterId, place: impl Into<Place>) -> Result<(), Error> {
        self.put(id, place.into().into())
    }

    /// Takes a character off the map, so that it is near nobody.
    ///
    /// # Errors
    ///
    /// If there is no such character.
    pub fn leave_map(&mut self, id: CharacterId) -> Result<(), Error> {
        self.put(id, Position::NOWHERE)
    }

    #[inline]
    fn put(&mut self, id: CharacterId, position: Position) -> Result<(), Error> {
        let row = self.row(id)?;
        let from = std::mem::replace(&mut self.state.characters.position[row as usize], position);
        if from != position {
            self.state.cache.moved();
            if let Some(recorder) = &mut self.recorder {
                recorder.moved(id, from, position);
            }
        }
        Ok(())
    }

    /// Moves many characters at once. It is quickest with everyone, in spawn order.
    ///
    /// # Errors
    ///
    /// If any of them doesn't exist. Then nobody moves.
    pub fn move_all<P: Into<Place> + Copy>(&mut self, moves: &[(CharacterId, P)]) -> Result<(), Error> {
        let characters = &mut self.state.characters;
        let position = |place: P| Position::from(place.into());
        // A recording takes each move down, so it goes the slow way.
        let is_everyone = moves.len() == characters.present.len() && self.recorder.is_none();
        let mismatch = |found: u64, (id, _): &(CharacterId, P)| found ^ id.0;
        // Spawn numbers ascend, so the two ends show whether any is skipped.
        let (first, last) = (characters.spawn.first().unwrap_or(&0), characters.spawn.last().unwrap_or(&0));
        if is_everyone
            && (moves.len() as u64).wrapping_sub(1) == last - first
            && moves.iter().zip(0..).fold(0, |any, (it, at)| any | mismatch(first + at, it)) == 0
        {
            characters.position.iter_mut().zip(moves).for_each(|(old, &(_, place))| *old = position(place));
        } else if is_everyone
            && characters.present.iter().zip(moves).all(|(&row, it)| mismatch(characters.spawn[row as usize], it) == 0)
        {
            characters
                .present
                .iter()
                .zip(moves)
                .for_each(|(&row, &(_, place))| characters.position[row as usize] = position(place));
        } else {
            moves.iter().try_for_each(|&(id, _)| self.row(id).map(drop))?;
            moves.iter().try_for_each(|&(id, place)| self.put(id, position(place)))?;
        }
        self.state.cache.moved();
        Ok(())
    }

    /// Says what a character is doing now.
    ///
    /// # Errors
    ///
    /// If there is no such character or activity.
    pub fn set_activity(&mut self, id: CharacterId, activity: impl Name) -> Result<(), Error> {
        let (row, index) = (self.row(id)?, self.find_activity(activity.key())?);
        self.record(|namer| Call::Activity(id.0, namer.name(activity.key())));
        self.state.characters.activity[row as usize] = index as u16;
        self.state.cache.changed();
        Ok(())
    }

    /// A character attribute that can hold `value`.
    pub(crate) fn find_attribute(&self, name: &str, value: f64) -> Result<usize, Error> {
        let index = self.find_slot(Key::Text(name), SlotKind::Attribute, "character attribute")?;
        check_range(name, value, self.rules.written().character_attributes[index].def.bounds, false).map(|()| index)
    }

    pub(crate) fn find_trait(&self, name: &str) -> Result<usize, Error> {
        self.find_slot(Key::Text(name), SlotKind::Trait, "trait")
    }

    pub(crate) fn find_activity(&self, name: Key<'_>) -> Result<usize, Error> {
        self.find_slot(name, SlotKind::Activity, "activity")
    }

    /// Everyone, in spawn order.
    pub fn characters(&self) -> impl ExactSizeIterator<Item = CharacterId> + '_ {
        self.state.characters.present.iter().map(|&row| self.state.id(row))
    }

    /// How many characters there are.
    pub fn population(&self) -> usize {
        self.state.characters.present.len()
    }

    /// Whether a character is still here.
    pub fn contains(&self, id: CharacterId) -> bool {
        self.row(id).is_ok()
    }

    /// The name that a character was spawned with.
    ///
    /// # Errors
    ///
    /// If there is no such character.
    pub fn name(&self, id: CharacterId) -> Result<&str, Error> {
        Ok(&self.state.characters.label[self.row(id)? as usize])
    }

    /// Where a character is, if it is on the map.
    ///
    /// # Errors
    ///
    /// If there is no such character.
    pub fn place(&self, id: CharacterId) -> Result<Option<Place>, Error> {
        Ok(self.state.characters.position[self.row(id)? as usize].place())
    }

    /// What a character is doing, if the rules have activities.
    ///
    /// # Errors
    ///
    /// If there is no such character.
    pub fn activity(&self, id: CharacterId) -> Result<Option<&str>, Error> {
        let rules = self.rules.written();
        let activity = rules.activity(self.state.characters.activity[self.row(id)? as usize]);
        Ok(activity.map(|index| &*rules.activities[index].info.name))
    }
}
