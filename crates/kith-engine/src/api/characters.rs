//! Who is in the society, where they are and what they are doing.

use super::name::{Key, Name};
use super::society::Society;
use crate::base::{CharacterId, Error, Place, Row};
use crate::ir::{Section, SlotKind};
use crate::save::recording::Call;
use crate::state::position::Position;

const MOVING: &str = "a place on the map";

impl Society {
    /// Takes a character or an entity out, with every bond from and to it. No rule runs and no event is raised: for the others to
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

    /// Puts a character on a tile. One that is away will be there when it comes back.
    ///
    /// # Errors
    ///
    /// If there is no such character, or it is an entity or has retired.
    #[inline]
    pub fn move_to(&mut self, id: CharacterId, place: impl Into<Place>) -> Result<(), Error> {
        let row = self.living_row(id, MOVING)?;
        self.put(row, place.into().into());
        Ok(())
    }

    /// Takes a character off the map, so that it is near nobody.
    ///
    /// # Errors
    ///
    /// If there is no such character.
    pub fn leave_map(&mut self, id: CharacterId) -> Result<(), Error> {
        let row = self.row(id)?;
        self.put(row, Position::NOWHERE);
        Ok(())
    }

    #[inline]
    fn put(&mut self, row: Row, position: Position) {
        let from = self.state.characters.set_place(row, position);
        if from != position {
            self.state.cache.moved();
            if let Some(recorder) = &mut self.recorder {
                recorder.moved(self.state.id(row), from, position);
            }
        }
    }

    /// Moves many characters at once. It is quickest with everyone, in spawn order.
    ///
    /// # Errors
    ///
    /// If any of them doesn't exist, is an entity or has retired. Then nobody moves.
    pub fn move_all<P: Into<Place> + Copy>(&mut self, moves: &[(CharacterId, P)]) -> Result<(), Error> {
        self.move_each(moves.iter().map(|&(id, place)| (id, place.into())))
    }

    /// As `move_all`, so that moves in another language's layout needn't be copied first.
    #[doc(hidden)]
    #[cfg_attr(small_build, optimize(speed))]
    pub fn move_each(
        &mut self,
        mut moves: impl ExactSizeIterator<Item = (CharacterId, Place)> + Clone,
    ) -> Result<(), Error> {
        let characters = &mut self.state.characters;
        // A recording takes each move down, so it goes the slow way.
        let is_everyone = moves.len() == characters.present.len() && self.recorder.is_none();
        let mismatch = |found: u64, (id, _): (CharacterId, Place)| found ^ id.0;
        // Spawn numbers ascend, so the two ends show whether any is skipped.
        let (first, last) = (characters.spawn.first().unwrap_or(&0), characters.spawn.last().unwrap_or(&0));
        if is_everyone
            && moves.len() == characters.spawn.len()
            && (moves.len() as u64).wrapping_sub(1) == last - first
            && moves.clone().zip(0..).fold(0, |any, (it, at)| any | mismatch(first + at, it)) == 0
        {
            characters.position.iter_mut().zip(moves).for_each(|(old, (_, place))| *old = place.into());
        } else if is_everyone
            && characters
                .present
                .iter()
                .zip(moves.clone())
                .all(|(&row, it)| mismatch(characters.spawn[row as usize], it) == 0)
        {
            characters
                .present
                .iter()
                .zip(moves)
                .for_each(|(&row, (_, place))| characters.position[row as usize] = place.into());
        } else {
            moves.clone().try_for_each(|(id, _)| self.living_row(id, MOVING).map(drop))?;
            moves.try_for_each(|(id, place)| self.move_to(id, place))?;
        }
        self.state.cache.moved();
        Ok(())
    }

    /// Says what a character is doing now.
    ///
    /// # Errors
    ///
    /// If there is no such character or activity, or the character is an entity or has retired.
    pub fn set_activity(&mut self, id: CharacterId, activity: impl Name) -> Result<(), Error> {
        let (row, index) = (self.living_row(id, "an activity")?, self.find_activity(activity.key())?);
        self.record(|namer| Call::Activity(id.0, namer.name(activity.key())));
        self.state.characters.activity[row as usize] = index as u16;
        self.state.cache.changed();
        Ok(())
    }

    pub(crate) fn find_activity(&self, name: Key<'_>) -> Result<usize, Error> {
        self.find_slot(name, SlotKind::Activity, "activity")
    }

    /// Every character who is present, in spawn order. See also [`absent`](Self::absent) and
    /// [`entities`](Self::entities).
    pub fn characters(&self) -> impl ExactSizeIterator<Item = CharacterId> + '_ {
        self.state.characters.present.iter().map(|&row| self.state.id(row))
    }

    /// How many characters are present.
    pub fn population(&self) -> usize {
        self.state.characters.present.len()
    }

    /// Whether the society still knows an id: a character, present or not, or an entity.
    pub fn contains(&self, id: CharacterId) -> bool {
        self.row(id).is_ok()
    }

    /// The name of a character or an entity. An entity without one goes by the label of its kind.
    ///
    /// # Errors
    ///
    /// If there is no such character.
    pub fn name(&self, id: CharacterId) -> Result<&str, Error> {
        let name = &self.state.characters.label[self.row(id)? as usize];
        let kind = self.entity_kind(id)?.filter(|_| name.is_empty());
        Ok(kind.map_or(name, |kind| self.rules.label(Section::Entities, kind)))
    }

    /// Gives a character or an entity another name, such as a house that a rule has created.
    ///
    /// # Errors
    ///
    /// If there is no such character or entity.
    pub fn rename(&mut self, id: CharacterId, name: &str) -> Result<(), Error> {
        let row = self.row(id)?;
        self.record(|_| Call::Rename(id.0, name.to_owned()));
        self.state.characters.label[row as usize] = name.into();
        Ok(())
    }

    /// Where a character is, if it is on the map. For one that is away, this is where it will come back to.
    ///
    /// # Errors
    ///
    /// If there is no such character.
    pub fn place(&self, id: CharacterId) -> Result<Option<Place>, Error> {
        Ok(self.state.characters.place(self.row(id)?).place())
    }

    /// What a character is doing, if the rules have activities. Entities and the retired do nothing.
    ///
    /// # Errors
    ///
    /// If there is no such character.
    pub fn activity(&self, id: CharacterId) -> Result<Option<&str>, Error> {
        let rules = self.rules.written();
        let activity = rules.activity(self.state.characters.activity[self.row(id)? as usize]);
        let activity = activity.filter(|_| self.living_row(id, "").is_ok());
        Ok(activity.map(|index| &*rules.activities[index].info.name))
    }
}
