//! Reading and writing the options of categories, which a game knows only by name.

use super::expression::Expression;
use super::name::{Handle, Key, Name, sealed::AsKey, unknown_name};
use super::society::Society;
use super::write::{check_range, given};
use crate::base::diagnostic::printable;
use crate::base::{Bounds, Error, Subject};
use crate::ir::{Action, Effect, Member, Type};
use crate::save::recording::{self, Call};

/// What a parameter of an event is given: a number, or the name of an option. Both convert to it.
#[derive(Clone, Copy, Debug)]
pub struct Argument<'a>(pub(crate) Given<'a>);

/// A number or an option, as the game gave it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Given<'a> {
    Number(f64),
    Option(Key<'a>),
}

impl From<f64> for Argument<'_> {
    fn from(number: f64) -> Self {
        Self(Given::Number(number))
    }
}

impl<'a> From<&'a str> for Argument<'a> {
    fn from(option: &'a str) -> Self {
        Self(Given::Option(option.key()))
    }
}

impl<'a> From<&'a String> for Argument<'a> {
    fn from(option: &'a String) -> Self {
        option.as_str().into()
    }
}

impl From<Handle> for Argument<'_> {
    fn from(option: Handle) -> Self {
        Self(Given::Option(Key::Handle(option.0)))
    }
}

/// Checks that what has this name and type is used for an option exactly if it holds one.
#[inline]
pub(super) fn check_holds<'a>(name: impl FnOnce() -> &'a str, ty: Type, is_option: bool) -> Result<(), Error> {
    if matches!(ty, Type::Category(_)) == is_option {
        return Ok(());
    }
    let reason = if is_option { "has no category, so it holds no option" } else { "holds an option, not a number" };
    Err(Error::WrongUse { name: printable(name()), reason })
}

impl Society {
    /// The option that an attribute or stat with a category holds. `None` stands for `none`.
    ///
    /// ```
    /// use kith::{Character, Loader, Pack, Society};
    ///
    /// let rules = r#"(categories: {"faith": ["sun", "moon"]}, attributes: {"faith": (category: "faith")})"#;
    /// let pack = Pack::from_files("game", [("pack.ron", "(base: None)"), ("rules.ron", rules)]);
    /// let mut society = Society::new(Loader::new(pack).load()?, 7);
    /// let ada = society.spawn(Character::new("Ada").with_option("faith", "moon"))?;
    /// assert_eq!(society.option(ada, "faith")?, Some("moon"));
    ///
    /// society.set_option(ada, "faith", "none")?;
    /// assert_eq!(society.option(ada, "faith")?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the subject or the name is unknown, or the name has no category or is of another kind of subject.
    pub fn option(&self, subject: impl Into<Subject>, name: impl Name) -> Result<Option<&str>, Error> {
        let (value, ty) = self.read_value(subject.into(), name.key(), true)?;
        Ok(self.rules.option_name(ty, value))
    }

    /// Sets an attribute with a category to one of its options, or to `"none"`.
    ///
    /// # Errors
    ///
    /// As for [`set`](Self::set), and if the attribute has no category or the category lacks the option.
    pub fn set_option(&mut self, subject: impl Into<Subject>, name: impl Name, option: impl Name) -> Result<(), Error> {
        let subject = subject.into();
        let rows = self.locate(subject)?;
        let what = self.find_value(rows, name.key(), true)?;
        let rules = self.rules.written();
        let value = self.find_option(rules.type_of(Member::Slot(what.slot)), option.key())?;
        let span = rules.info(what.slot).map(|info| info.span).unwrap_or_default();
        self.record(|namer| {
            Call::SetOption(recording::Subject::of(subject), namer.name(name.key()), namer.name(option.key()))
        });
        self.write(rows, None, 0, &[Effect { action: Action::Set { what, value: given(value), origin: None }, span }]);
        Ok(())
    }

    /// Evaluates an expression that has a [category](Expression::category). `None` stands for `none`.
    ///
    /// # Errors
    ///
    /// As for [`evaluate`](Self::evaluate), and if the expression gives a number or a truth.
    pub fn evaluate_option(&self, expression: &Expression, subject: impl Into<Subject>) -> Result<Option<&str>, Error> {
        let (value, ty) = self.evaluate_value(expression, subject.into(), true)?;
        Ok(self.rules.option_name(ty, value))
    }

    /// The number that an attribute or parameter holds for what the game has given it.
    #[inline]
    pub(super) fn held_as(&self, name: &str, ty: Type, bounds: Bounds, given: Given<'_>) -> Result<f64, Error> {
        check_holds(|| name, ty, matches!(given, Given::Option(_)))?;
        match given {
            Given::Number(number) => check_range(name, number, bounds, false).map(|()| number + 0.0),
            Given::Option(option) => self.find_option(ty, option),
        }
    }

    fn find_option(&self, ty: Type, option: Key<'_>) -> Result<f64, Error> {
        let (name, options) = (self.symbols.text(option), self.rules.options(ty));
        let names = || options.iter().map(|option| &*option.info.name);
        let number = names().position(|option| option == name).map(|at| at + 1).or((name == "none").then_some(0));
        number.map(|number| number as f64).ok_or_else(|| unknown_name(name, "option of this category", names()))
    }
}
