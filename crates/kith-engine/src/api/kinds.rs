//! Checks that a character or an entity is of the kind that a call needs.

use super::society::Society;
use crate::base::{Error, Owner, Row};
use crate::ir::{Member, SlotKind, VarType};

impl Society {
    /// `needed_by` says in words what the row was given to.
    #[inline]
    pub(crate) fn check_kind(&self, row: Row, kind: VarType, needed_by: impl FnOnce() -> String) -> Result<(), Error> {
        if self.state.characters.var_type(row) == kind { Ok(()) } else { Err(self.wrong_kind(row, kind, needed_by())) }
    }

    #[cold]
    fn wrong_kind(&self, row: Row, kind: VarType, needed_by: String) -> Error {
        let words = |kind| self.kind_name(kind).map_or("a character".to_owned(), |name| format!("an entity `{name}`"));
        let found = words(self.state.characters.var_type(row));
        Error::WrongKind { id: self.state.id(row), needed_by, expected: words(kind), found }
    }

    /// The name of a kind of entity, even one that is parked. `None` for a character.
    pub(crate) fn kind_name(&self, kind: VarType) -> Option<&str> {
        let VarType::Entity(kind) = kind else { return None };
        self.state.names.of(SlotKind::Entity).get(usize::from(kind)).map(|name| &**name)
    }

    /// Checks that an owner is of the kinds that can have this member.
    #[inline]
    pub(crate) fn check_owner(&self, owner: Owner, member: Member) -> Result<(), Error> {
        let rules = self.rules.written();
        if self.state.names.of(SlotKind::Entity).is_empty() {
            return Ok(());
        }
        let (kinds, info) = match member {
            Member::Stat(stat) => ([rules.stats[stat].def.of, VarType::Character], Some(&rules.stats[stat].info)),
            Member::Slot(slot) if matches!(slot.kind, SlotKind::Affix | SlotKind::Derived) => {
                (rules.ends(slot), rules.info(slot))
            }
            // Any bond has scores, tiers, attributes and memories.
            Member::Slot(_) if owner.is_bond() => return Ok(()),
            Member::Slot(slot) => ([rules.attribute(slot).map_or(VarType::Character, |it| it.of); 2], rules.info(slot)),
        };
        let needed_by = || format!("`{}`", info.map_or("", |info| &info.name));
        owner.characters().zip(kinds).try_for_each(|(row, kind)| self.check_kind(row, kind, needed_by))
    }

    /// Checks that each participant is of the kind that an event takes, and that its group is of characters.
    #[inline]
    pub(crate) fn check_participants(&self, event: usize, rows: &[Row]) -> Result<(), Error> {
        if self.state.names.of(SlotKind::Entity).is_empty() {
            return Ok(());
        }
        let event = &self.rules.written().events[event];
        rows.iter().enumerate().try_for_each(|(at, &row)| {
            self.check_kind(row, event.def.types.get(at).copied().unwrap_or_default(), || {
                let role = event.def.participants.get(at).or(event.def.group.as_ref().map(|group| &group.name));
                format!("`{}` in `{}`", role.map_or("", String::as_str), event.info.name)
            })
        })
    }
}
