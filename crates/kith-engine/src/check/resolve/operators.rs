//! Literals, bare names and operators.

use super::{Resolver, Setting};
use crate::base::{Binary, Unary, maths};
use crate::check::notes::{Binding, Meaning};
use crate::check::vocabulary::BARE_NAMES;
use crate::ir::{Expr, Named, Namespace, Op, Section, Type};
use crate::syntax::expression::{Ast, Form, Infix, Word};

impl Resolver<'_> {
    pub(super) fn typed(&mut self, ast: &Ast, want: Option<Type>) -> Option<Expr> {
        let expr = self.resolve(ast, want)?;
        let Some(want) = want.filter(|ty| *ty != expr.ty) else { return Some(expr) };
        self.wrong_type(ast, &expr, want);
        None
    }

    pub(super) fn number(&mut self, ast: &Ast) -> Option<Expr> {
        self.typed(ast, Some(Type::Number))
    }

    pub(super) fn pair(&mut self, a: &Ast, b: &Ast, want: Option<Type>) -> Option<Box<[Expr; 2]>> {
        let (a, b) = (self.typed(a, want), self.typed(b, want));
        Some(Box::new([a?, b?]))
    }

    fn wrong_type(&mut self, ast: &Ast, found: &Expr, want: Type) {
        if [want, found.ty].iter().any(|ty| matches!(ty, Type::Category(_))) {
            return self.misplaced_option(ast, found.ty, want);
        }
        let text = if ast.text.len() <= 60 { ast.text } else { "..." };
        if found.ty == Type::Number {
            let error = self.report.error(ast.span, "expected a condition, found a number");
            error.help(format!("compare it with something: `{text} > 0`"));
            return;
        }
        let error = self.report.error(ast.span, "expected a number, found a condition");
        error.label("this is true or false");
        if matches!(found.op, Op::Read(_, slot, _) if slot.kind.has_copies()) {
            error.help(format!("for what it is worth now, write `value_of({text})`"));
        }
        error.help(format!("to make a number of it, write `if {text} then 1 else 0`"));
    }

    /// `want` only tells whose option a bare word is. The caller checks the type.
    fn resolve(&mut self, ast: &Ast, want: Option<Type>) -> Option<Expr> {
        let span = ast.span;
        self.spend(1, span)?;
        self.offer_in_formula(ast, want);
        match &ast.form {
            Form::Number(number) => Some(Expr::number(Op::Number(*number), span)),
            Form::Truth(truth) => Some(Expr::truth(Op::Number(maths::number(*truth)), span)),
            Form::Name(text) => self.bare_name(Word { text, span }, want),
            Form::Member(owner, name) => self.read_member(ast, owner, *name),
            Form::Call(name, arguments) => self.call(ast, *name, arguments),
            Form::Loop(name, value, header) => self.looping_call(ast, *name, value.as_deref(), header),
            Form::Negate(inner) => Some(Expr::number(Op::Unary(Unary::Negate, Box::new(self.number(inner)?)), span)),
            Form::Not(inner) => Some(Expr::truth(Op::Not(Box::new(self.typed(inner, Some(Type::Truth))?)), span)),
            Form::Infix(Infix::Compare(sign @ (Binary::Equal | Binary::NotEqual)), two) => {
                self.equality(ast, *sign, two)
            }
            Form::Infix(infix, two) => self.infix(ast, *infix, two),
            Form::If(three) => self.choice(ast, three, want),
        }
    }

    fn infix(&mut self, ast: &Ast, infix: Infix, [a, b]: &[Ast; 2]) -> Option<Expr> {
        let want = if matches!(infix, Infix::And | Infix::Or) { Type::Truth } else { Type::Number };
        let first = self.resolve(a, None);
        if let Some(first) = first.as_ref().filter(|first| first.ty != want) {
            self.wrong_type(a, first, want);
            // The other side is most likely an option too, which is no second mistake.
            if want == Type::Number && matches!(first.ty, Type::Category(_)) {
                return None;
            }
        }
        let second = self.typed(b, Some(want));
        let two = Box::new([first.filter(|first| first.ty == want)?, second?]);
        let op = match infix {
            Infix::And => Op::And(two),
            Infix::Or => Op::Or(two),
            Infix::Compare(sign) | Infix::Arithmetic(sign) => Op::Binary(sign, two),
        };
        Some(if matches!(infix, Infix::Arithmetic(_)) { Expr::number(op, ast.span) } else { Expr::truth(op, ast.span) })
    }

    fn equality(&mut self, ast: &Ast, sign: Binary, [a, b]: &[Ast; 2]) -> Option<Expr> {
        let is_character = |side: &Ast| side.word().is_some_and(|name| self.variable(name.text).is_some());
        if is_character(a) || is_character(b) {
            let (first, second) = (self.anyone(a), self.anyone(b));
            if let Some(ty) = self.type_of(first?) {
                self.expect_type(second?, ty, b.span, &format!("a comparison with `{}`", a.text))?;
            }
            let same = Expr::truth(Op::Same(first?, second?), ast.span);
            return Some(if sign == Binary::Equal { same } else { Expr::truth(Op::Not(Box::new(same)), ast.span) });
        }
        let two = self.alike(a, b, "the two sides of a comparison")?;
        Some(Expr::truth(Op::Binary(sign, two), ast.span))
    }

    fn choice(&mut self, ast: &Ast, [condition, then, otherwise]: &[Ast; 3], want: Option<Type>) -> Option<Expr> {
        let condition = self.typed(condition, Some(Type::Truth));
        let [then, otherwise] = *match want {
            Some(Type::Category(_)) => self.pair(then, otherwise, want),
            _ => self.alike(then, otherwise, "`then` and `else`"),
        }?;
        Some(Expr { ty: then.ty, op: Op::If(Box::new([condition?, then, otherwise])), span: ast.span })
    }

    /// Two numbers, two truths, or two options of one category.
    fn alike(&mut self, a: &Ast, b: &Ast, what: &str) -> Option<Box<[Expr; 2]>> {
        // The side that can't be an option's name is read first, and tells the category of the other.
        let is_swapped = self.may_be_option(a) && !self.may_be_option(b);
        let (first, second) = if is_swapped { (b, a) } else { (a, b) };
        let first = self.typed(first, None);
        if first.is_none() && self.may_be_option(second) {
            return None;
        }
        let second = self.typed(second, first.as_ref().map(|it| it.ty).filter(|ty| matches!(ty, Type::Category(_))));
        let two = Box::new(if is_swapped { [second?, first?] } else { [first?, second?] });
        if two[0].ty == two[1].ty {
            return Some(two);
        }
        if let Some(at) = two.iter().position(|side| matches!(side.ty, Type::Category(_))) {
            self.misplaced_option([b, a][at], two[1 - at].ty, two[at].ty);
            return None;
        }
        let kind = |expr: &Expr| if expr.ty == Type::Truth { "this is true or false" } else { "this is a number" };
        let error = self.report.error(b.span, format!("{what} must both be numbers, or both be conditions"));
        error.label(kind(&two[1])).also(a.span, kind(&two[0]));
        None
    }

    fn bare_name(&mut self, name: Word, want: Option<Type>) -> Option<Expr> {
        let Word { text, span } = name;
        let named = |(value, source): Setting| {
            Expr::number(Op::Named(value, Box::new(Named { name: text.to_owned(), source })), span)
        };
        if self.variable(text).is_some() || self.context.mood.as_deref() == Some(text) {
            return self.not_a_number(name);
        }
        if let Some(slot) = self.context.locals.iter().rposition(|(local, _)| local == text) {
            self.note_local(name, Binding::Number(slot));
            self.changing(span, text)?;
            return Some(Expr { op: Op::Local(slot as u8), span, ty: self.context.locals[slot].1? });
        }
        if let Some(&blank) = self.context.blanks.get(text) {
            self.note_local(name, Binding::Blank);
            return blank.map(|(setting, ty)| Expr { ty, ..named(setting) });
        }
        if let Some(ty @ Type::Category(category)) = want {
            return self.option(category, name).map(|number| Expr { op: Op::Number(number.into()), span, ty });
        }
        if self.names.doubtful.contains(text) {
            return None;
        }
        if let Some(symbol) = self.names.get(Namespace::Bare, text).filter(|symbol| symbol.kind == Section::Values) {
            self.note(name, Meaning::Definition(Section::Values));
            self.totals.read.insert(symbol);
            let constant = &self.defs.values.get(symbol.index)?.def;
            return (!self.names.unusable.contains(&symbol)).then(|| named((constant.value, constant.expr.span)));
        }
        if BARE_NAMES.contains(&text) {
            self.note(name, Meaning::BuiltIn("name"));
        }
        match (text, self.context.period) {
            ("tick", _) => self.changing(span, text).map(|()| Expr::number(Op::Tick, span)),
            ("period", Some(period)) => Some(named(period)),
            ("change", _) if self.context.has_change => {
                self.changing(span, text).map(|()| Expr::number(Op::Change, span))
            }
            _ => self.unknown_name(name),
        }
    }
}
