//! What the game sets. Each call is a pass of its own: the cap applies, tiers move and rules react before it returns.

use super::name::{Key, Name};
use super::options::check_holds;
use super::society::Society;
use crate::base::{Bounds, CharacterId, Error, Owner, Row, Span, Subject, hash_name};
use crate::ir::{Action, Defined, Dice, Effect, Expr, Member, Op, Rounding, Slot, SlotKind, Target};
use crate::program::plan::RulePlan;
use crate::save::recording::{self, Call};
use crate::sim::chain::ROOT;

pub(super) fn given(number: f64) -> Expr {
    Expr::number(Op::Number(number), Span::default())
}

/// A slot of the owner that a call is about.
pub(super) fn target(slot: Slot) -> Target {
    Target { owner: Owner::of(&[0, 1][..slot.kind.scope().characters()]), slot }
}

pub(super) fn check_range(name: &str, value: f64, bounds: Bounds, is_whole: bool) -> Result<(), Error> {
    if bounds.contains(value) && !(is_whole && libm::trunc(value) != value) {
        return Ok(());
    }
    let noun = if is_whole { "a whole number" } else { "a number" };
    let allowed = match (bounds.min > f64::MIN, bounds.max < f64::MAX) {
        (true, true) => format!("{noun} from {} to {}", bounds.min, bounds.max),
        (true, false) => format!("{noun}, {} or more", bounds.min),
        (false, true) => format!("{noun}, {} or less", bounds.max),
        (false, false) if is_whole => noun.to_owned(),
        (false, false) => "a finite number".to_owned(),
    };
    Err(Error::OutOfRange { name: name.to_owned(), value, allowed })
}

impl Society {
    /// Sets an attribute, or the stored value of a score. Setting something on a bond forms it.
    ///
    /// # Errors
    ///
    /// If the subject or the name is unknown, or the value is out of range or not finite; if the attribute holds an
    /// [option](Self::set_option) or is of another kind of subject; or if the subject is a bond with the retired.
    pub fn set(&mut self, subject: impl Into<Subject>, name: impl Name, value: f64) -> Result<(), Error> {
        let subject = subject.into();
        let rows = self.locate(subject)?;
        let (what, rules) = (self.find_value(rows, name.key(), false)?, self.rules.written());
        let (info, bounds, is_whole) = match what.slot.index_if(SlotKind::Score).map(|score| &rules.scores[score]) {
            Some(score) => (&score.info, score.def.bounds, score.def.rounding.is_some()),
            None => {
                let attribute = &rules.attributes(rows.scope())[what.slot.index()];
                (&attribute.info, attribute.def.bounds, false)
            }
        };
        check_range(&info.name, value, bounds, is_whole)?;
        let span = info.span;
        self.record(|namer| Call::Set(recording::Subject::of(subject), namer.name(name.key()), value.into()));
        self.write(rows, None, 0, &[Effect { action: Action::Set { what, value: given(value), origin: None }, span }]);
        Ok(())
    }

    /// Sets one attribute for many characters or entities, as [`set`](Self::set) would for each in turn, and much quicker.
    ///
    /// # Errors
    ///
    /// As for `set`. Then nothing is set.
    pub fn set_all(&mut self, name: impl Name, values: &[(CharacterId, f64)]) -> Result<(), Error> {
        let index = self.find_slot(name.key(), SlotKind::Attribute, "character attribute")?;
        let Defined { info, def } = &self.rules.written().character_attributes[index];
        check_holds(|| &info.name, def.ty, false)?;
        for &(id, value) in values {
            self.check_kind(self.row(id)?, def.of, || format!("`{}`", info.name))?;
            check_range(&info.name, value, def.bounds, false)?;
        }
        // History and recordings take down each call.
        if self.history.is_some() || self.recorder.is_some() {
            return values.iter().try_for_each(|&(id, value)| self.set(id, &name, value));
        }
        for &(id, value) in values {
            let row = self.row(id)?;
            self.state.characters.attributes[index][row as usize] = value + 0.0;
        }
        self.state.cache.attribute_changed(index);
        Ok(())
    }

    /// Adds to an attribute or score as a rule would: a score's `changes` apply, and the result is clamped.
    ///
    /// # Errors
    ///
    /// As for [`set`](Self::set), but any finite amount will do.
    pub fn add(&mut self, subject: impl Into<Subject>, name: impl Name, amount: f64) -> Result<(), Error> {
        let subject = subject.into();
        let rows = self.locate(subject)?;
        let what = self.find_value(rows, name.key(), false)?;
        check_range(self.symbols.text(name.key()), amount, Bounds::OPEN, false)?;
        self.record(|namer| Call::Add(recording::Subject::of(subject), namer.name(name.key()), amount.into()));
        let (mut salt, mut span) = (0, Default::default());
        if let Some(index) = what.slot.index_if(SlotKind::Score) {
            let score = &self.rules.written().scores[index];
            span = score.info.span;
            if score.def.rounding == Some(Rounding::ByChance) {
                let name_hash = !hash_name(&score.info.name);
                [rows.first, rows.second][..].clone_into(&mut self.scratch.inputs.event_rows);
                salt = self.simulation().count_firing(name_hash);
            }
        }
        let action = Action::Add { what, amount: given(amount), origin: None, dice: Dice { roll: 0, characters: 0 } };
        self.write(rows, None, salt, &[Effect { action, span }]);
        Ok(())
    }

    /// The effects' variables are the owner, the partner and `about`.
    pub(super) fn write(&mut self, owner: Owner, about: Option<Row>, salt: u64, effects: &[Effect]) {
        let who = [owner.first, owner.second, about.unwrap_or(0)];
        if let Some(recorder) = &mut self.history {
            recorder.call = Some((effects.to_vec(), who));
        }
        self.simulation().chain(|sim| {
            sim.pass(ROOT, &RulePlan::default(), |batch, out, _| {
                batch.walker.who[..who.len()].copy_from_slice(&who);
                batch.walker.salt = salt;
                batch.walker.run(effects, out);
            })
        });
    }

    /// An attribute or score that the owner can be given a number for, or else an option.
    pub(super) fn find_value(&self, owner: Owner, name: Key<'_>, is_option: bool) -> Result<Target, Error> {
        let expected = ["character attribute", "score or bond attribute", "world attribute"];
        let slot = self.member(owner.scope(), name, expected, |it| it.slot().filter(|slot| slot.kind.is_number()))?;
        check_holds(|| self.symbols.text(name), self.rules.written().type_of(Member::Slot(slot)), is_option)?;
        self.check_owner(owner, Member::Slot(slot))?;
        self.check_can_hold(owner, slot).map(|()| target(slot))
    }

    /// Refuses a write that would be dropped because one of the owner's characters has retired.
    pub(super) fn check_can_hold(&self, owner: Owner, slot: Slot) -> Result<(), Error> {
        if self.rules.written().lands_on_retired(slot) {
            return Ok(());
        }
        owner.characters().try_for_each(|row| self.check_not_retired(row))
    }
}
