//! Giving and clearing traits, affixes, moods and memories.

use super::name::{Key, Name};
use super::society::Society;
use super::write::{check_range, given, target};
use crate::base::limits::MAX_TICKS;
use crate::base::{Bounds, CharacterId, Error, Owner, Span, Subject};
use crate::ir::{Action, Effect, Member, Slot, SlotKind};
use crate::save::recording::{self, Call};

/// The variable that holds whom a mood or memory is about, after the two of its owner.
const ABOUT: u8 = 2;

/// How a mood or memory is [given](Society::give_as). Its methods are the fields of `Give` in the rules.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Giving {
    pub(crate) scale: f64,
    pub(crate) about: Option<CharacterId>,
    pub(crate) ticks: Option<u64>,
    pub(crate) stack: bool,
}

impl Giving {
    /// As the rules define it, and about nobody.
    pub const fn new() -> Self {
        Self { scale: 1.0, about: None, ticks: None, stack: false }
    }

    /// Multiplies its value.
    pub const fn scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// Says whom it is about.
    pub const fn about(self, id: CharacterId) -> Self {
        Self { about: Some(id), ..self }
    }

    /// Makes it last this many ticks, in place of the `ticks` of its definition.
    pub const fn ticks(self, ticks: u64) -> Self {
        Self { ticks: Some(ticks), ..self }
    }

    /// Stacks it on a copy about the same character, which it would otherwise replace.
    pub const fn stack(self) -> Self {
        Self { stack: true, ..self }
    }
}

impl Default for Giving {
    fn default() -> Self {
        Self::new()
    }
}

impl Society {
    /// Gives a character a trait or mood, or a bond an affix or memory. A mood or memory refreshes or stacks.
    ///
    /// # Errors
    ///
    /// If the subject or the name is unknown, the name is a derived affix or a tag, or the subject can't have it: as
    /// an entity has no moods, and the retired have no bonds but the affixes that outlive them.
    pub fn give(&mut self, subject: impl Into<Subject>, name: impl Name) -> Result<(), Error> {
        self.give_as(subject, name, Giving::new())
    }

    /// As [`give`](Self::give), with a mood's or memory's value scaled, and perhaps about a character.
    ///
    /// # Errors
    ///
    /// As for `give`, and if that character is unknown or the scale is not finite.
    pub fn give_with(
        &mut self,
        subject: impl Into<Subject>,
        name: impl Name,
        scale: f64,
        about: Option<CharacterId>,
    ) -> Result<(), Error> {
        self.give_as(subject, name, Giving { scale, about, ..Giving::new() })
    }

    /// As [`give_with`](Self::give_with), with all that a mood or memory can be given with, such as
    /// `Giving::new().about(ben).ticks(50).stack()`.
    ///
    /// # Errors
    ///
    /// As for `give_with`; if the ticks are 0 or past the limit; and if a trait or affix is given ticks or stacked.
    pub fn give_as(&mut self, subject: impl Into<Subject>, name: impl Name, giving: Giving) -> Result<(), Error> {
        let (subject, name, Giving { scale, about, ticks, stack }) = (subject.into(), name.key(), giving);
        let rows = self.locate(subject)?;
        let slot = self.find_flag(rows, name, false)?;
        let about_row = about.map(|id| self.row(id)).transpose()?;
        self.check_can_hold(rows, slot)?;
        check_range("scale", scale, Bounds::OPEN, false)?;
        if let Some(ticks) = ticks {
            check_range("ticks", ticks as f64, Bounds { min: 1.0, max: MAX_TICKS as f64 }, true)?;
        }
        let is_plain = ticks.is_none() && !stack;
        if !is_plain && !slot.kind.has_copies() {
            return Err(self.wrong_use(name, "is no mood or memory, so it has no ticks and doesn't stack"));
        }
        self.record(|namer| {
            let (subject, name, about) = (recording::Subject::of(subject), namer.name(name), about.map(|id| id.0));
            if is_plain {
                Call::Give(subject, name, scale.into(), about)
            } else {
                Call::GiveAs(subject, name, recording::Giving { scale: scale.into(), about, ticks, stack })
            }
        });
        let action = Action::Give {
            what: target(slot),
            scale: (scale != 1.0).then(|| given(scale)),
            about: about_row.map(|_| ABOUT),
            origin: None,
            ticks: ticks.map(|ticks| given(ticks as f64)),
            stack,
        };
        self.write(rows, about_row, 0, &[Effect { action, span: Span::default() }]);
        Ok(())
    }

    /// Takes away a trait, an affix, every copy of a mood or memory, or all that the subject has with a tag.
    ///
    /// # Errors
    ///
    /// If the subject or the name is unknown, or the name is a derived affix or is of another kind of subject.
    pub fn clear(&mut self, subject: impl Into<Subject>, name: impl Name) -> Result<(), Error> {
        self.take_away(subject.into(), name.key(), None)
    }

    /// As [`clear`](Self::clear), for only the copies of a mood or memory that are about one character.
    ///
    /// # Errors
    ///
    /// As for `clear`; if that character is unknown; and if the name is a trait or affix.
    pub fn clear_about(
        &mut self,
        subject: impl Into<Subject>,
        name: impl Name,
        about: CharacterId,
    ) -> Result<(), Error> {
        self.take_away(subject.into(), name.key(), Some(about))
    }

    fn take_away(&mut self, subject: Subject, name: Key<'_>, about: Option<CharacterId>) -> Result<(), Error> {
        let rows = self.locate(subject)?;
        let slot = self.find_flag(rows, name, true)?;
        let about_row = about.map(|id| self.row(id)).transpose()?;
        let fits = |slot: &Slot| slot.kind.scope() == rows.scope() && (about.is_none() || slot.kind.has_copies());
        let slots = match slot.kind {
            SlotKind::Tag | SlotKind::BondTag => &self.rules.written().tags[slot.index()].def.members[..],
            _ if fits(&slot) => std::slice::from_ref(&slot),
            _ => return Err(self.wrong_use(name, "is no mood or memory, so it is about nobody")),
        };
        let clear = |slot| Action::Clear { what: target(slot), about: about_row.map(|_| ABOUT) };
        let effects =
            slots.iter().copied().filter(fits).map(|slot| Effect { action: clear(slot), span: Span::default() });
        let effects: Vec<Effect> = effects.collect();
        self.record(|namer| {
            let (subject, name) = (recording::Subject::of(subject), namer.name(name));
            about.map_or(Call::Clear(subject, name), |about| Call::ClearAbout(subject, name, about.0))
        });
        self.write(rows, about_row, 0, &effects);
        Ok(())
    }

    fn find_flag(&self, owner: Owner, name: Key<'_>, takes_tag: bool) -> Result<Slot, Error> {
        let expected = ["trait or mood", "affix or memory", "flag on the world"];
        let slot = self.member(owner.scope(), name, expected, |member| {
            member.slot().filter(|slot| slot.kind.is_flag() || SlotKind::COMPUTED.contains(&slot.kind))
        })?;
        if slot.kind == SlotKind::Derived {
            return Err(self.wrong_use(name, "follows from other affixes, so it can't be given or cleared"));
        }
        if !slot.kind.is_flag() && !takes_tag {
            return Err(self.wrong_use(name, "is a tag: give a trait, mood or memory that has it"));
        }
        self.check_owner(owner, Member::Slot(slot)).map(|()| slot)
    }
}
