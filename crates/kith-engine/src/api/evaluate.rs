//! Evaluates a game's expressions.

use super::expression::Expression;
use super::name::Name;
use super::options::check_holds;
use super::read::finite;
use super::society::Society;
use crate::base::{CharacterId, Error, Owner, Row, Scope, Subject};
use crate::ir::{Op, Type};
use crate::save::recording::Call;

impl Society {
    /// Evaluates an expression about a subject. A truth gives 1 or 0.
    ///
    /// An expression that was made for other rules is checked again on each call, so make it anew after a reload.
    ///
    /// # Errors
    ///
    /// If the subject is unknown or not what the expression speaks of, if the expression doesn't fit the rules in
    /// force, or if it gives an [option](Self::evaluate_option) or no finite number.
    pub fn evaluate(&self, expression: &Expression, subject: impl Into<Subject>) -> Result<f64, Error> {
        Ok(self.evaluate_value(expression, subject.into(), false)?.0)
    }

    /// Evaluates an expression that was made by [`Expression::among`], for a character under each of its names.
    ///
    /// # Errors
    ///
    /// As for [`evaluate`](Self::evaluate), and if there aren't as many characters as names.
    pub fn evaluate_among(&self, expression: &Expression, characters: &[CharacterId]) -> Result<f64, Error> {
        if characters.len() != expression.kinds.len() {
            return Err(Error::WrongSubject { expected: "one character for each of its names" });
        }
        let rows = characters.iter().map(|&id| self.row(id)).collect::<Result<Vec<Row>, Error>>()?;
        Ok(self.evaluate_rows(expression, &rows, false)?.0)
    }

    /// Has the society keep, from now on, when an event fires, so that an [`Expression`] may ask `since` of it.
    /// Otherwise that is kept only as far as a rule, a stat or a cooldown asks. It lasts through reloads and saves.
    ///
    /// # Errors
    ///
    /// If there is no such event.
    pub fn track_firings(&mut self, event: impl Name) -> Result<(), Error> {
        let index = self.lookup(event.key(), "event", |bindings| bindings.event)?;
        self.record(|namer| Call::TrackFirings(namer.name(event.key())));
        self.state.stamps.by_name.insert(self.rules.program().events[index].plan.hash, [true; 3]);
        self.state.stamps.by_event[index] = [true; 3];
        Ok(())
    }

    /// What an expression gives, which must be a number or else an option, and its type.
    pub(super) fn evaluate_value(
        &self,
        expression: &Expression,
        subject: Subject,
        is_option: bool,
    ) -> Result<(f64, Type), Error> {
        let owner = self.locate(subject)?;
        if owner.characters().count() < expression.kinds.len() {
            let expected = match expression.scope() {
                _ if expression.kinds.len() > 2 => "more than two characters: use `evaluate_among`",
                Scope::Bond => "a bond",
                Scope::Entity => "an entity",
                _ => "a character",
            };
            return Err(Error::WrongSubject { expected });
        }
        self.evaluate_rows(expression, &[owner.first, owner.second][..expression.kinds.len()], is_option)
    }

    fn evaluate_rows(&self, expression: &Expression, rows: &[Row], is_option: bool) -> Result<(f64, Type), Error> {
        if !expression.rules.0.is(&self.rules.0) {
            return self.evaluate_rows(&expression.checked_for(&self.rules)?, rows, is_option);
        }
        for ((&row, &kind), name) in rows.iter().zip(&expression.kinds).zip(&expression.names) {
            self.check_kind(row, kind, || format!("`{name}` in this expression"))?;
        }
        check_holds(|| &expression.text, expression.expr.ty, is_option)?;
        self.check_history_is_kept(expression)?;
        let value = self.ask(Owner::of(rows), |walker| {
            walker.who[..rows.len()].copy_from_slice(rows);
            walker.number(&expression.expr)
        });
        Ok((finite(value?, &expression.text)?, expression.expr.ty))
    }

    /// Firings are recorded only as far as some rule or the game has asked.
    fn check_history_is_kept(&self, expression: &Expression) -> Result<(), Error> {
        let mut unkept = None;
        expression.expr.visit(&mut |expr| {
            if let Op::Since(events, owner) = &expr.op {
                let characters = owner.characters().count();
                if events.iter().any(|&event| !self.state.stamps.by_event[event][characters]) {
                    unkept = Some(expr.span.range());
                }
            }
        });
        unkept.map_or(Ok(()), |range| {
            let help = Some(
                "it is kept only where a rule, a stat or a cooldown asks the same, or after `track_firings`".to_owned(),
            );
            Err(Error::Expression {
                message: "the society doesn't keep when this event fired".to_owned(),
                range,
                help,
                respelling: None,
            })
        })
    }
}
