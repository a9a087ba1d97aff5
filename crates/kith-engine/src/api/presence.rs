//! Characters who are away or have retired.

use super::society::Society;
use crate::base::{CharacterId, Error, Owner, Presence, Row, Span};
use crate::ir::{Action, Effect, Fate, VarType};
use crate::save::recording::Call;

impl Society {
    /// Sends a character away, and raises [`Away`](crate::EventKind::Away) unless it was away already.
    ///
    /// It keeps everything, and its timed moods and memories run on. No rule visits it, it is near nobody, and events
    /// refuse it as `"absent"`, unless they say otherwise.
    ///
    /// # Errors
    ///
    /// If there is no such character, or it is an entity or has retired.
    pub fn send_away(&mut self, id: CharacterId) -> Result<(), Error> {
        let row = self.living_row(id, "going away")?;
        self.record(|_| Call::Away(id.0));
        self.set_fate(row, Fate::Away);
        Ok(())
    }

    /// Brings back a character that is away, and raises [`Back`](crate::EventKind::Back). For one that is present it
    /// does nothing.
    ///
    /// # Errors
    ///
    /// If there is no such character, or it is an entity or has retired.
    pub fn bring_back(&mut self, id: CharacterId) -> Result<(), Error> {
        let row = self.living_row(id, "coming back")?;
        self.record(|_| Call::Back(id.0));
        self.set_fate(row, Fate::Back);
        Ok(())
    }

    /// Retires a character that has died or left for good: runs the rules on `Retiring`, and raises
    /// [`Retired`](crate::EventKind::Retired). For one that has retired already it does nothing.
    ///
    /// It keeps its id, name, traits and attributes. Of its bonds, either way, only the affixes that `outlives` stay.
    ///
    /// # Errors
    ///
    /// If there is no such character, or it is an entity.
    pub fn retire(&mut self, id: CharacterId) -> Result<(), Error> {
        let row = self.character_row(id, "retiring")?;
        self.record(|_| Call::Retire(id.0));
        self.set_fate(row, Fate::Retire);
        Ok(())
    }

    /// Whether a character is present, away or retired. An entity is always present.
    ///
    /// # Errors
    ///
    /// If there is no such character.
    pub fn presence(&self, id: CharacterId) -> Result<Presence, Error> {
        Ok(self.state.characters.presence(self.row(id)?))
    }

    /// Those who are away or have retired, in spawn order.
    pub fn absent(&self) -> impl Iterator<Item = CharacterId> + '_ {
        let characters = &self.state.characters;
        characters.held_rows().filter(|&row| characters.is_absent(row)).map(|row| self.state.id(row))
    }

    fn set_fate(&mut self, row: Row, to: Fate) {
        let effect = Effect { action: Action::SetFate { who: 0, to }, span: Span::default() };
        self.write(Owner::character(row), None, 0, &[effect]);
    }

    /// The row of a character, for what an entity can't do.
    #[inline]
    pub(super) fn character_row(&self, id: CharacterId, needed_by: &str) -> Result<Row, Error> {
        let row = self.row(id)?;
        self.check_kind(row, VarType::Character, || needed_by.to_owned()).map(|()| row)
    }

    /// The row of a character that is present or away.
    #[inline]
    pub(super) fn living_row(&self, id: CharacterId, needed_by: &str) -> Result<Row, Error> {
        let row = self.character_row(id, needed_by)?;
        self.check_not_retired(row).map(|()| row)
    }

    #[inline]
    pub(super) fn check_not_retired(&self, row: Row) -> Result<(), Error> {
        if self.state.characters.is_retired(row) { Err(Error::Retired(self.state.id(row))) } else { Ok(()) }
    }
}
