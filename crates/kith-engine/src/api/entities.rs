//! Entities: houses, factions and all else that has state and bonds but is no character.

use super::name::{Key, Name};
use super::society::Society;
use crate::base::{CharacterId, Error};

impl Society {
    /// Every entity, in spawn order. Those of a kind that has left the rules are left out until it returns.
    pub fn entities(&self) -> impl Iterator<Item = CharacterId> + '_ {
        let kinds = 0..self.rules.written().entities.len() as u16;
        let mut all: Vec<CharacterId> = kinds.flat_map(|kind| self.ids_of_kind(kind)).collect();
        all.sort_unstable();
        all.into_iter()
    }

    /// The entities of one kind, in spawn order.
    ///
    /// # Errors
    ///
    /// If the rules have no such kind.
    pub fn entities_of(&self, kind: impl Name) -> Result<Vec<CharacterId>, Error> {
        Ok(self.ids_of_kind(self.find_kind(kind.key())?).collect())
    }

    /// The kind of an entity. `None` for a character.
    ///
    /// # Errors
    ///
    /// If there is no such character or entity.
    pub fn entity_kind(&self, id: CharacterId) -> Result<Option<&str>, Error> {
        Ok(self.kind_name(self.state.characters.var_type(self.row(id)?)))
    }

    fn ids_of_kind(&self, kind: u16) -> impl Iterator<Item = CharacterId> + '_ {
        self.state.characters.entities(kind).iter().map(|&row| self.state.id(row))
    }

    pub(crate) fn find_kind(&self, name: Key<'_>) -> Result<u16, Error> {
        self.lookup(name, "kind of entity", |bindings| bindings.entity)
    }
}
