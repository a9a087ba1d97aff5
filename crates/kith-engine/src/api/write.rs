//! What the game sets. Each call is a pass of its own: the cap applies, tiers move and rules react before it returns.

use super::name::{Key, Name};
use super::society::Society;
use crate::base::{Bounds, CharacterId, Error, Owner, Row, Scope, Span, Subject, hash_name};
use crate::ir::{Action, Dice, Effect, Expr, Op, Rounding, SlotKind, Target};
use crate::program::plan::RulePlan;
use crate::save::recording_v1::{self, Call};
use crate::sim::chain::ROOT;

fn given(number: f64) -> Expr {
    Expr::number(Op::Number(number), Span::default())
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
    /// If the subject or the name is unknown, or the value is out of range or not finite.
    pub fn set(&mut self, subject: impl Into<Subject>, name: impl Name, value: f64) -> Result<(), Error> {
        let subject = subject.into();
        let rows = self.locate(subject)?;
        let (what, rules) = (self.find_number(rows.scope(), name.key())?, self.rules.written());
        let (info, bounds, is_whole) = match what.slot.index_if(SlotKind::Score).map(|score| &rules.scores[score]) {
            Some(score) => (&score.info, score.def.bounds, score.def.rounding.is_some()),
            None => {
                let attribute = &rules.attributes(rows.scope())[what.slot.index()];
                (&attribute.info, attribute.def.bounds, false)
            }
        };
        check_range(&info.name, value, bounds, is_whole)?;
        let span = info.span;
        self.record(|namer| Call::Set(recording_v1::Subject::of(subject), namer.name(name.key()), value.into()));
        self.write(rows, None, 0, Effect { action: Action::Set { what, value: given(value), origin: None }, span });
        Ok(())
    }

    /// Adds to an attribute or score as a rule would: a score's `changes` apply, and the result is clamped.
    ///
    /// # Errors
    ///
    /// If the subject or the name is unknown, or the amount is not finite.
    pub fn add(&mut self, subject: impl Into<Subject>, name: impl Name, amount: f64) -> Result<(), Error> {
        let subject = subject.into();
        let rows = self.locate(subject)?;
        let what = self.find_number(rows.scope(), name.key())?;
        check_range(self.symbols.text(name.key()), amount, Bounds::OPEN, false)?;
        self.record(|namer| Call::Add(recording_v1::Subject::of(subject), namer.name(name.key()), amount.into()));
        let (mut salt, mut span) = (0, Default::default());
        if let Some(index) = what.slot.index_if(SlotKind::Score) {
            let score = &self.rules.written().scores[index];
            span = score.info.span;
            if score.def.rounding == Some(Rounding::ByChance) {
                let name_hash = !hash_name(&score.info.name);
                [rows.first, rows.second][..].clone_into(&mut self.scratch.inputs.event_rows);
                salt = self.run().count_firing(name_hash);
            }
        }
        let action = Action::Add { what, amount: given(amount), origin: None, dice: Dice { roll: 0, characters: 0 } };
        self.write(rows, None, salt, Effect { action, span });
        Ok(())
    }

    /// Gives a character a trait or mood, or a bond an affix or memory. A mood or memory refreshes or stacks.
    ///
    /// # Errors
    ///
    /// If the subject or the name is unknown.
    pub fn give(&mut self, subject: impl Into<Subject>, name: impl Name) -> Result<(), Error> {
        self.give_with(subject, name, 1.0, None)
    }

    /// As [`give`](Self::give), with a mood's or memory's value scaled, and perhaps about a character.
    ///
    /// # Errors
    ///
    /// If the subject, the name or that character is unknown, or the scale is not finite.
    pub fn give_with(
        &mut self,
        subject: impl Into<Subject>,
        name: impl Name,
        scale: f64,
        about: Option<CharacterId>,
    ) -> Result<(), Error> {
        let subject = subject.into();
        let rows = self.locate(subject)?;
        let (what, about_row) = (self.find_flag(rows.scope(), name.key())?, about.map(|id| self.row(id)).transpose()?);
        check_range("scale", scale, Bounds::OPEN, false)?;
        self.record(|namer| {
            Call::Give(recording_v1::Subject::of(subject), namer.name(name.key()), scale.into(), about.map(|id| id.0))
        });
        let (scale, about) = ((scale != 1.0).then(|| given(scale)), about_row.map(|_| 2));
        let action = Action::Give { what, scale, about, origin: None, ticks: None, stack: false };
        self.write(rows, about_row, 0, Effect { action, span: Span::default() });
        Ok(())
    }

    /// Takes away a trait, an affix, or every copy of a mood or memory.
    ///
    /// # Errors
    ///
    /// If the subject or the name is unknown.
    pub fn clear(&mut self, subject: impl Into<Subject>, name: impl Name) -> Result<(), Error> {
        let subject = subject.into();
        let rows = self.locate(subject)?;
        let what = self.find_flag(rows.scope(), name.key())?;
        self.record(|namer| Call::Clear(recording_v1::Subject::of(subject), namer.name(name.key())));
        self.write(rows, None, 0, Effect { action: Action::Clear { what, about: None }, span: Span::default() });
        Ok(())
    }

    /// The effect's variables are the owner, the partner and `about`.
    fn write(&mut self, owner: Owner, about: Option<Row>, salt: u64, effect: Effect) {
        let who = [owner.first, owner.second, about.unwrap_or(0)];
        if let Some(recorder) = &mut self.history {
            recorder.call = Some((effect.clone(), who));
        }
        self.run().chain(|run| {
            run.pass(ROOT, &RulePlan::default(), |batch, out, _| {
                batch.walker.who[..who.len()].copy_from_slice(&who);
                batch.walker.salt = salt;
                batch.walker.run(std::slice::from_ref(&effect), out);
            })
        });
    }

    fn find_number(&self, scope: Scope, name: Key<'_>) -> Result<Target, Error> {
        self.find_target(
            scope,
            name,
            ["character attribute", "score or bond attribute", "world attribute"],
            SlotKind::is_number,
        )
    }

    fn find_flag(&self, scope: Scope, name: Key<'_>) -> Result<Target, Error> {
        self.find_target(scope, name, ["trait or mood", "affix or memory", "flag on the world"], SlotKind::is_flag)
    }

    fn find_target(
        &self,
        scope: Scope,
        name: Key<'_>,
        expected: [&'static str; 3],
        accept: fn(SlotKind) -> bool,
    ) -> Result<Target, Error> {
        let slot = self.member(scope, name, expected, |member| member.slot().filter(|slot| accept(slot.kind)))?;
        Ok(Target { owner: Owner::of(&[0, 1][..scope.characters()]), slot })
    }
}
