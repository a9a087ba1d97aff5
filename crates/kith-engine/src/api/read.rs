//! What the game reads.

use super::bond::Modifier;
use super::name::{Key, Name};
use super::options::check_holds;
use super::society::Society;
use crate::base::{CharacterId, Error, Owner, Subject};
use crate::ir::{Member, Reading, Type};
use crate::state::modifiers;

impl Society {
    /// An attribute, a stat, or a score with its memories. A stat that is a truth reads as 1 or 0.
    ///
    /// # Errors
    ///
    /// If the subject or the name is unknown; if the name holds an [option](Self::option), or is of another kind of
    /// subject; or if a stat gives no finite number.
    pub fn get(&self, subject: impl Into<Subject>, name: impl Name) -> Result<f64, Error> {
        Ok(self.read_value(subject.into(), name.key(), false)?.0)
    }

    /// What an attribute, stat or score holds, which must be a number or else an option, and its type.
    #[inline]
    pub(super) fn read_value(&self, subject: Subject, name: Key<'_>, is_option: bool) -> Result<(f64, Type), Error> {
        let expected = ["character attribute or stat", "score, bond attribute or bond stat", "world attribute or stat"];
        let owner = self.locate(subject)?;
        let is_value = |member: &Member| member.slot().is_none_or(|slot| slot.kind.is_number());
        let member = self.member(owner.scope(), name, expected, |member| Some(member).filter(is_value))?;
        let ty = self.rules.written().type_of(member);
        check_holds(|| self.symbols.text(name), ty, is_option)?;
        Ok((self.read(owner, member, name)?, ty))
    }

    /// Whether a character has a trait, activity or mood, or a bond a tier, affix, origin or memory; whether either has
    /// anything with a tag; or whether a stat that is a truth holds. A derived affix holds with or without a bond.
    ///
    /// # Errors
    ///
    /// If the subject or the name is unknown, or the name is of another kind of subject.
    pub fn has(&self, subject: impl Into<Subject>, name: impl Name) -> Result<bool, Error> {
        let expected = ["trait, activity or mood", "tier, affix, origin or memory", "world stat that is a truth"];
        let owner = self.locate(subject.into())?;
        let is_truth = |member: &Member| self.rules.written().type_of(*member) == Type::Truth;
        let member = self.member(owner.scope(), name.key(), expected, |member| Some(member).filter(is_truth))?;
        Ok(self.read(owner, member, name.key())? != 0.0)
    }

    fn read(&self, owner: Owner, member: Member, name: Key<'_>) -> Result<f64, Error> {
        self.check_owner(owner, member)?;
        let value = self.ask(owner, |walker| match member {
            Member::Slot(slot) => walker.read(owner, slot, Reading::Plain),
            Member::Stat(stat) => walker.stat(stat, owner),
        });
        finite(value?, self.symbols.text(name))
    }

    /// A character's traits that aren't hidden.
    ///
    /// # Errors
    ///
    /// If there is no such character.
    pub fn traits(&self, id: CharacterId) -> Result<Vec<&str>, Error> {
        let (row, traits) = (self.row(id)? as usize, self.rules.written().traits.iter());
        let held = traits.zip(&self.state.characters.traits).filter(|(it, column)| column[row] && !it.info.hidden);
        Ok(held.map(|(it, _)| &*it.info.name).collect())
    }

    /// Each copy of each of a character's moods that isn't hidden: in the rules' order, and newest first within one.
    ///
    /// # Errors
    ///
    /// If there is no such character.
    pub fn moods(&self, id: CharacterId) -> Result<Vec<Modifier<'_>>, Error> {
        let (row, mut found) = (self.row(id)?, Vec::new());
        for copies in modifiers::by_kind(&self.state.characters.moods[row as usize]) {
            let index = usize::from(copies[0].kind);
            if let Some(mood) = self.rules.written().moods.get(index).filter(|mood| !mood.info.hidden) {
                let factor = self.ask(Owner::character(row), |walker| walker.mood_factor(row, index))?;
                found.extend(Modifier::list(&mood.info.name, copies, &mood.def, factor, self.now()));
            }
        }
        Ok(found)
    }
}

pub(super) fn finite(value: f64, name: &str) -> Result<f64, Error> {
    if value.is_finite() {
        Ok(value + 0.0)
    } else {
        Err(Error::NotFinite { name: crate::base::diagnostic::printable(name) })
    }
}
