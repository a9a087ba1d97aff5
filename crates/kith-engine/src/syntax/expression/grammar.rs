//! The grammar of expressions, by precedence climbing.

use super::lex::{Class, Fixable, Parsed, Token, mistake};
use super::{Ast, Form, Header, Infix, KEYWORDS, Word};
use crate::base::Binary;
use crate::base::limits::{MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_NESTING};
use crate::syntax::Text;

/// How tightly each operator binds.
const OPERATORS: [(&str, u8, Infix); 13] = [
    ("or", 1, Infix::Or),
    ("and", 2, Infix::And),
    ("<", COMPARISON, Infix::Compare(Binary::Less)),
    ("<=", COMPARISON, Infix::Compare(Binary::LessOrEqual)),
    (">", COMPARISON, Infix::Compare(Binary::Greater)),
    (">=", COMPARISON, Infix::Compare(Binary::GreaterOrEqual)),
    ("==", COMPARISON, Infix::Compare(Binary::Equal)),
    ("!=", COMPARISON, Infix::Compare(Binary::NotEqual)),
    ("+", 4, Infix::Arithmetic(Binary::Add)),
    ("-", 4, Infix::Arithmetic(Binary::Subtract)),
    ("*", 5, Infix::Arithmetic(Binary::Multiply)),
    ("/", 5, Infix::Arithmetic(Binary::Divide)),
    ("%", 5, Infix::Arithmetic(Binary::Remainder)),
];
/// `not` takes a whole comparison, and nothing looser.
const COMPARISON: u8 = 3;
const SIGN: u8 = 6;

const IF_SHAPE: &str = "write `if condition then a else b`, with all three parts";

pub(super) struct Parser<'t> {
    text: &'t Text,
    tokens: Vec<Token<'t>>,
    at: usize,
    nesting: usize,
}

impl<'t> Parser<'t> {
    pub fn new(text: &'t Text, tokens: Vec<Token<'t>>) -> Self {
        Self { text, tokens, at: 0, nesting: 0 }
    }

    /// Reads all the tokens with `read`. After a mistake, it also gives the index of the token that it stopped at.
    pub fn whole<T>(mut self, read: fn(&mut Self) -> Parsed<T>) -> (Parsed<T>, usize) {
        (read(&mut self).and_then(|found| self.finish().map(|()| found)), self.at)
    }

    pub fn expression(&mut self) -> Parsed<Ast<'t>> {
        self.operators(0)
    }

    pub fn header(&mut self) -> Parsed<Header<'t>> {
        let mut variables = Vec::new();
        if self.ahead(1).is("in") || self.ahead(1).is(",") {
            variables.push(self.word()?);
            if self.eat(",") {
                variables.push(self.word()?);
            }
            self.expect("in", "write `x in SOURCE`, or `a, b in SOURCE` for pairs")?;
        }
        let source = self.expression()?;
        if self.ahead(0).is("if") {
            return self
                .unexpected("`where`", "a filter is written `x in SOURCE where CONDITION`")
                .fix_at(Some(self.ahead(0).range()), "where");
        }
        if variables.is_empty() && self.ahead(0).is("where") {
            let help = format!("write `x in {} where ...`", source.text);
            return mistake(self.ahead(0).range(), "`where` needs a name for the character that it tests", help);
        }
        let filter = if self.eat("where") { Some(self.expression()?) } else { None };
        Ok(Header { variables, source, filter })
    }

    fn finish(&self) -> Parsed<()> {
        let next = self.ahead(0);
        match next.text {
            _ if next.class == Class::End => Ok(()),
            ")" => mistake(next.range(), "this `)` closes nothing", "remove it, or add the `(` that it belongs to")
                .should_be(""),
            "for" | "in" | "where" => {
                self.unexpected("the end", "a loop stands inside a function: `count(x in SOURCE where CONDITION)`")
            }
            "if" | "then" | "else" => self.unexpected("the end", IF_SHAPE),
            _ => self.unexpected("an operator such as `+` or `and`", ""),
        }
    }

    fn ahead(&self, steps: usize) -> Token<'t> {
        self.tokens[(self.at + steps).min(self.tokens.len() - 1)]
    }

    fn behind(&self) -> Token<'t> {
        self.tokens[self.at.saturating_sub(1)]
    }

    fn eat(&mut self, fixed: &str) -> bool {
        let found = self.ahead(0).is(fixed);
        self.at += usize::from(found);
        found
    }

    fn expect(&mut self, fixed: &str, help: &str) -> Parsed<()> {
        if self.eat(fixed) { Ok(()) } else { self.unexpected(&format!("`{fixed}`"), help) }
    }

    fn unexpected<T>(&self, wanted: &str, help: &str) -> Parsed<T> {
        let (last, next, after) = (self.behind(), self.ahead(0), self.ahead(1));
        if self.tokens.len() == 1 {
            return mistake(0..self.text.len(), "this expression is empty", "write a number or a condition in it");
        }
        if next.class == Class::End {
            return mistake(last.range(), format!("expected {wanted} after `{}`", last.text), help);
        }
        let is_number = |token: Token| matches!(token.class, Class::Number(_));
        if next.is(",") && is_number(last) && is_number(after) && last.end + 1 == after.start {
            let (whole, part) = (last.text, after.text);
            let help = format!("for a fraction write `{whole}.{part}`; large numbers have no separators");
            let found = mistake(last.start..after.end, "a number can't have a comma in it", help);
            let found = found.should_be(format!("{whole}.{part}"));
            return if part.len() == 3 { found.should_be(format!("{whole}{part}")) } else { found };
        }
        let message = format!("expected {wanted}, found `{}`", next.text);
        let lower = [next, last].into_iter().filter(|token| token.class == Class::Name).find_map(|token| {
            KEYWORDS.iter().find(|keyword| keyword.eq_ignore_ascii_case(token.text)).map(|keyword| (token, keyword))
        });
        match lower {
            Some((token, keyword)) => mistake(
                token.range(),
                format!("unknown word `{}`", token.text),
                format!("write `{keyword}`, in lower case"),
            )
            .should_be(*keyword),
            None => mistake(next.range(), message, help),
        }
    }

    fn word(&mut self) -> Parsed<Word<'t>> {
        let next = self.ahead(0);
        if next.class != Class::Name {
            return self.unexpected("a name", "");
        }
        self.at += 1;
        Ok(Word { text: next.text, span: self.text.span_of(next.range()) })
    }

    /// The node that runs from the byte `start` to the last token taken.
    fn node(&self, start: usize, form: Form<'t>) -> Parsed<Ast<'t>> {
        let deepest = |parts: &[Ast]| parts.iter().map(|part| part.depth).max().unwrap_or(0);
        let below = match &form {
            Form::Number(_) | Form::Truth(_) | Form::Name(_) => 0,
            Form::Member(one, _) | Form::Negate(one) | Form::Not(one) => one.depth,
            // `min(a, b, c)` becomes a chain.
            Form::Call(_, arguments) => deepest(arguments) + arguments.len().saturating_sub(2),
            Form::Loop(_, value, header) => {
                value.as_deref().into_iter().chain(&header.filter).fold(header.source.depth, |a, b| a.max(b.depth))
            }
            Form::Infix(_, two) => deepest(&two[..]),
            Form::If(three) => deepest(&three[..]),
        };
        if below >= MAX_EXPRESSION_DEPTH {
            let message = format!("this expression has too many steps in a row: the limit is {MAX_EXPRESSION_DEPTH}");
            return mistake(self.behind().range(), message, "write a long sum as `terms`, one to a line");
        }
        Ok(self.placed(start, form, below + 1))
    }

    fn placed(&self, start: usize, form: Form<'t>, depth: usize) -> Ast<'t> {
        let range = start..self.behind().end.max(start);
        Ast { form, text: &self.text.as_str()[range.clone()], span: self.text.span_of(range), depth }
    }

    fn operators(&mut self, loosest: u8) -> Parsed<Ast<'t>> {
        if self.nesting == MAX_EXPRESSION_NESTING {
            let message = format!("this expression is nested too deeply: the limit is {MAX_EXPRESSION_NESTING} levels");
            return mistake(self.behind().range(), message, "move a part into a stat, or use a band for many cases");
        }
        self.nesting += 1;
        let start = self.ahead(0).start;
        let mut left = self.operand()?;
        let mut compared = None;
        while let Some(&(_, power, infix)) =
            OPERATORS.iter().find(|(sign, power, _)| *power >= loosest && self.ahead(0).is(sign))
        {
            let sign = self.ahead(0);
            self.at += 1;
            let right = self.operators(power + 1)?;
            if power == COMPARISON
                && let Some(middle) = compared.replace(right.text)
            {
                let help = format!("write `{} and {middle} {} {}`", left.text, sign.text, right.text);
                return mistake(sign.range(), "comparisons can't be chained", help);
            }
            left = self.node(start, Form::Infix(infix, Box::new([left, right])))?;
        }
        self.nesting -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Parsed<Ast<'t>> {
        let first = self.ahead(0);
        if first.class == Class::Name {
            return self.path();
        }
        self.at += 1;
        let form = match (first.class, first.text) {
            (Class::Number(value), _) => Form::Number(value),
            (_, "true" | "false") => Form::Truth(first.is("true")),
            (_, "-") => Form::Negate(Box::new(self.operators(SIGN)?)),
            (_, "not") => Form::Not(Box::new(self.operators(COMPARISON)?)),
            (_, "if") => self.choice()?,
            (_, "+") => return self.operators(SIGN),
            (_, "(") => {
                let inner = self.expression()?;
                self.close(first, "`)`")?;
                return Ok(self.placed(first.start, inner.form, inner.depth));
            }
            _ => {
                self.at -= 1;
                return self.unexpected("a number or a name", "");
            }
        };
        self.node(first.start, form)
    }

    fn choice(&mut self) -> Parsed<Form<'t>> {
        let condition = self.expression()?;
        self.expect("then", IF_SHAPE)?;
        let then = self.expression()?;
        self.expect("else", IF_SHAPE)?;
        Ok(Form::If(Box::new([condition, then, self.expression()?])))
    }

    fn close(&mut self, opening: Token, wanted: &str) -> Parsed<()> {
        if self.eat(")") {
            Ok(())
        } else if self.ahead(0).class == Class::End {
            let last = self.behind();
            mistake(opening.range(), "this `(` is never closed", "add the `)` that belongs to it")
                .fix_at(Some(last.range()), format!("{})", last.text))
        } else {
            self.unexpected(wanted, "")
        }
    }

    /// `name` or `name(...)`, and any `.member` after it.
    fn path(&mut self) -> Parsed<Ast<'t>> {
        let start = self.ahead(0).start;
        let name = self.word()?;
        let form = if self.eat("(") { self.call(name)? } else { Form::Name(name.text) };
        let mut path = self.node(start, form)?;
        while self.eat(".") {
            let member = self.word()?;
            if self.ahead(0).is("(") {
                let help = format!("write `{}.{}` alone; a function stands first: `abs(x)`", path.text, member.text);
                return mistake(self.ahead(0).range(), "a name after a dot takes no brackets", help);
            }
            path = self.node(start, Form::Member(Box::new(path), member))?;
        }
        Ok(path)
    }

    fn call(&mut self, name: Word<'t>) -> Parsed<Form<'t>> {
        let opening = self.behind();
        let mut arguments = Vec::new();
        let mut is_loop = self.ahead(1).is("in");
        while !is_loop && !self.ahead(0).is(")") {
            arguments.push(self.expression()?);
            is_loop = arguments.len() == 1 && self.eat("for");
            if is_loop || !self.eat(",") {
                break;
            }
        }
        if !is_loop {
            if self.ahead(0).is("where") {
                return self.unexpected("`)`", "`where` follows a loop: `x in SOURCE where CONDITION`");
            }
            self.close(opening, "`,` or `)`")?;
            return Ok(Form::Call(name, arguments));
        }
        if !self.ahead(1).is("in") {
            self.word()?;
            return self.unexpected("`in`", "write `for x in SOURCE`");
        }
        let header = Box::new(self.header()?);
        self.close(opening, "`)`")?;
        Ok(Form::Loop(name, arguments.pop().map(Box::new), header))
    }
}
