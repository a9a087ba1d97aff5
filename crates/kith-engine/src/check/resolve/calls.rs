//! Bands and built-in functions.

use super::{Resolver, decimal_comma};
use crate::base::{Binary, Owner, Var, hash_name};
use crate::check::names::Symbol;
use crate::check::notes::{Binding, Meaning};
use crate::check::vocabulary::{Builtin, function};
use crate::ir::{Expr, Fold, Namespace, Op, Reading, Section, Target, Type, VarType, VisitedCopy};
use crate::syntax::expression::{Ast, Form, Header, Word};

impl Resolver<'_> {
    fn band(&self, name: &str) -> Option<Symbol> {
        self.names.get(Namespace::Bare, name).filter(|symbol| symbol.kind == Section::Bands)
    }

    pub(super) fn call(&mut self, ast: &Ast, name: Word, arguments: &[Ast]) -> Option<Expr> {
        if self.names.doubtful.contains(name.text) {
            return None;
        }
        if let Some(band) = self.band(name.text) {
            self.note(name, Meaning::Definition(Section::Bands));
            self.totals.read.insert(band);
            let [input] = arguments else { return self.misused(ast, name, &format!("`{}(x)`", name.text)) };
            let input = Box::new(self.number(input)?);
            return (!self.names.unusable.contains(&band)).then(|| Expr::number(Op::Band(band.index, input), ast.span));
        }
        if let Some(table) = self.table(name.text) {
            return self.look_up(ast, name, table, arguments);
        }
        let Some((builtin, usage)) = function(name.text) else { return self.unknown_function(name) };
        self.note(name, Meaning::BuiltIn("function"));
        if !builtin.is_maths() {
            self.changing(ast.span, ast.text)?;
        }
        let op = match (builtin, arguments) {
            (Builtin::Unary(unary), [x]) => self.number(x).map(|x| Op::Unary(unary, Box::new(x))),
            (Builtin::Pow, [_, _]) => self.chain(arguments, |_| Binary::Pow),
            (Builtin::Extreme(binary, _), [_, _, ..]) => {
                decimal_comma::warn(ast, arguments, self.report);
                self.chain(arguments, |_| binary)
            }
            (Builtin::Clamp, [_, _, _]) => self.chain(arguments, |step| [Binary::Max, Binary::Min][step]),
            (Builtin::Random, []) => self.dice(ast.span).map(Op::Random),
            (Builtin::Chance, [odds]) => self.chance(ast, odds),
            (Builtin::Roll, [a, b]) => self.roll(ast, a, b),
            (Builtin::Near, [a, b, reach]) => self.near(a, b, reach),
            (Builtin::Fold(fold @ (Fold::Count | Fold::Any)), [source]) => {
                self.aggregate(fold, None, None, source, None)
            }
            _ => self.question(ast, name, builtin, usage, arguments),
        };
        Some(Expr { op: op?, span: ast.span, ty: builtin.ty() })
    }

    /// The functions whose values are all names.
    fn question(&mut self, ast: &Ast, name: Word, builtin: Builtin, usage: &str, arguments: &[Ast]) -> Option<Op> {
        let advise = |_| format!("write {usage}");
        Some(match (builtin, arguments) {
            (Builtin::Gap, [space]) => {
                let instead = format!("gap({}, a, b)", space.text);
                let (space, two) = (self.defined(space, &[Section::Spaces]), self.the_bond(ast.span, &instead));
                for who in <[Var; 2]>::from(two?) {
                    self.expect_type(who, VarType::Character, ast.span, "`gap`")?;
                }
                Op::Gap(space?.index, two?.0, two?.1)
            }
            (Builtin::Noise, [word, who @ ..]) if word.word().is_some() && matches!(who.len(), 1 | 2) => {
                Op::Noise(hash_name(word.word()?.text), Owner::of(&self.each(who, Self::anyone)?))
            }
            (Builtin::Gap, [space, a, b]) => {
                let (space, two) = (self.defined(space, &[Section::Spaces]), self.two_characters(a, b));
                Op::Gap(space?.index, two?.0, two?.1)
            }
            (Builtin::GapToMean, [space, a]) => {
                let (space, a) = (self.defined(space, &[Section::Spaces]), self.character(a));
                Op::GapToMean(space?.index, a?)
            }
            (Builtin::Distance, [a, b]) => self.two_characters(a, b).map(|(a, b)| Op::Distance(a, b))?,
            (Builtin::Since, [event, who @ ..]) if who.len() <= 2 => {
                let event = self.defined(event, &[Section::Events, Section::Templates]);
                let who = self.each(who, Self::anyone)?;
                let events = self.names.events(event?);
                self.spend(events.len(), ast.span)?;
                Op::Since(events.into(), Owner::of(&who))
            }
            (Builtin::Read(reading), [what]) => {
                let kinds: &[Section] = match reading {
                    Reading::Reaches => &[Section::Tiers],
                    Reading::Stored => &[Section::Scores],
                    Reading::TicksLeft => &[Section::Moods, Section::Memories],
                    _ => &[Section::Moods, Section::Memories, Section::Tags],
                };
                let Target { owner, slot } = self.member(what, kinds, advise)?;
                Op::Read(owner, slot, reading)
            }
            (Builtin::About, [mood, who]) if self.is_mood_variable(mood) => {
                self.note_local(mood.word()?, Binding::Copy);
                Op::VisitedCopy(VisitedCopy::About(self.anyone(who)?))
            }
            _ => return self.misused(ast, name, usage),
        })
    }

    pub(super) fn looping_call(&mut self, ast: &Ast, name: Word, value: Option<&Ast>, header: &Header) -> Option<Expr> {
        if self.band(name.text).is_some() {
            return self.misused(ast, name, &format!("`{}(x)`", name.text));
        }
        if let Some(table) = self.table(name.text) {
            return self.look_up(ast, name, table, &[]);
        }
        let Some((builtin, usage)) = function(name.text) else { return self.unknown_function(name) };
        self.note(name, Meaning::BuiltIn("function"));
        self.changing(ast.span, ast.text)?;
        let fold = match builtin {
            Builtin::Fold(fold) | Builtin::Extreme(_, fold)
                if matches!(fold, Fold::Count | Fold::Any) == value.is_none() =>
            {
                fold
            }
            _ => return self.misused(ast, name, usage),
        };
        let variable = header.variables.first().copied();
        let op = self.aggregate(fold, value, variable, &header.source, header.filter.as_ref())?;
        Some(Expr { op, span: ast.span, ty: builtin.ty() })
    }

    pub(super) fn misused<T>(&mut self, ast: &Ast, name: Word, usage: &str) -> Option<T> {
        self.offer_in_arguments(ast);
        let error = self.report.error(ast.span, format!("these aren't the values that `{}` takes", name.text));
        error.help(format!("write {usage}"));
        if let Form::Call(_, arguments) = &ast.form {
            let is_whole = |it: &Ast| it.text.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
            let is_split = |two: &&[Ast]| two.iter().all(is_whole) && two[0].span.end + 1 == two[1].span.start;
            if let Some([whole, part]) = arguments.windows(2).find(is_split) {
                error.help(format!("if `{0},{1}` is one number, write `{0}.{1}`", whole.text, part.text));
            }
        }
        None
    }

    /// A bare name of one of `kinds`.
    pub(super) fn defined(&mut self, ast: &Ast, kinds: &[Section]) -> Option<Symbol> {
        self.find(ast.word().unwrap_or(Word { text: ast.text, span: ast.span }), kinds)
    }

    fn two_characters(&mut self, a: &Ast, b: &Ast) -> Option<(Var, Var)> {
        let a = self.character(a);
        a.zip(self.character(b))
    }

    /// Joins numbers from the left, with the operation that `step` gives for each join.
    fn chain(&mut self, arguments: &[Ast], step: impl Fn(usize) -> Binary) -> Option<Op> {
        let mut numbers = self.each(arguments, Self::number)?.into_iter();
        let first = numbers.next()?;
        let joined = numbers.enumerate().fold(first, |left, (at, right)| {
            let span = left.span.to(right.span);
            Expr::number(Op::Binary(step(at), Box::new([left, right])), span)
        });
        Some(joined.op)
    }

    fn chance(&mut self, ast: &Ast, odds: &Ast) -> Option<Op> {
        let (dice, odds) = (self.dice(ast.span), self.number(odds)?);
        self.check_odds(&odds);
        Some(Op::Binary(Binary::Less, Box::new([Expr::number(Op::Random(dice?), ast.span), odds])))
    }

    /// Warns of a percentage where a chance goes.
    pub(crate) fn check_odds(&mut self, odds: &Expr) {
        if let Op::Number(number) | Op::Named(number, _) = odds.op
            && number > 1.0
        {
            let warning = self.report.warning(odds.span, format!("a chance of {number} always comes true"));
            warning.help(format!("a chance runs from 0 to 1; for {number} in 100, write {}", number / 100.0));
            super::constants::show_sources(odds, warning);
        }
    }

    fn roll(&mut self, ast: &Ast, a: &Ast, b: &Ast) -> Option<Op> {
        let (dice, ends) = (self.dice(ast.span), self.pair(a, b, Some(Type::Number)));
        Some(Op::Roll(dice?, ends?))
    }

    fn near(&mut self, a: &Ast, b: &Ast, reach: &Ast) -> Option<Op> {
        let (two, reach) = (self.two_characters(a, b), self.number(reach));
        Some(Op::Near(two?.0, two?.1, Box::new(reach?)))
    }
}
