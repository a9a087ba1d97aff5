//! Sources of characters, and the variables that run over them.

use std::ops::RangeInclusive;

use super::Resolver;
use crate::base::limits::{MAX_REACH, MAX_SAMPLE};
use crate::base::{Owner, Scope};
use crate::check::notes::{Binding, Meaning};
use crate::check::vocabulary::{SOURCES, meaning};
use crate::ir::{Aggregate, Constant, Expr, Fold, Items, Op, Query, Reads, Section, Source, Step, Type};
use crate::syntax::Node;
use crate::syntax::expression::{self, Ast, Form, Header, Word};

impl Resolver<'_> {
    /// Reads a source that stands alone in quotes.
    pub(crate) fn source_in(&mut self, node: &Node) -> Option<Source> {
        let text = node.text(self.report)?;
        let ast = self.parse(text)?;
        self.source(&ast)
    }

    pub(super) fn source(&mut self, ast: &Ast) -> Option<Source> {
        self.offer_sources(ast, false);
        let (name, arguments) = match &ast.form {
            Form::Name(text) if self.context.group.as_deref() == Some(text) => {
                self.note_local(ast.word()?, Binding::Group);
                return Some(Source::Group);
            }
            Form::Call(name, arguments) => (*name, &arguments[..]),
            _ => (ast.word().unwrap_or(Word { text: ast.text, span: ast.span }), &[][..]),
        };
        if meaning(&SOURCES, name.text).is_some() {
            self.note(name, Meaning::BuiltIn("source"));
        }
        match (name.text, arguments) {
            ("everyone", []) => Some(Source::Everyone),
            ("bonds_of", [who]) => self.anyone(who).map(Source::BondsOf),
            ("bonds_to", [who]) => self.anyone(who).map(Source::BondsTo),
            ("bonds_of" | "bonds_to", [who, relation]) => self.related(who, relation, name.text == "bonds_to"),
            ("all", [kind]) => Some(Source::All(self.defined(kind, &[Section::Entities])?.index as u16)),
            ("nearby", [who, reach]) => {
                let (who, reach) = (self.character(who), self.constant_in(reach));
                let reach = self.reach(&reach?)?;
                Some(Source::Nearby(who?, reach))
            }
            ("sample", [from, size]) => {
                let (dice, from, size) = (self.dice(ast.span), self.source(from), self.constant_in(size));
                let size = self.whole_of(&size?, "the size of a sample", 0..=MAX_SAMPLE as u64)?;
                Some(Source::Sample(Box::new(from?), size as usize, dice?))
            }
            (copies @ ("moods" | "memories"), [_]) => {
                let usage = meaning(&SOURCES, copies)?;
                let error = self.report.error(ast.span, format!("expected a source of characters, found {copies}"));
                error.help(format!("`{usage}` goes in `count`, `any`, `sum`, `mean`, `min` and `max` only"));
                None
            }
            _ => self.unknown_source(ast, name),
        }
    }

    fn related(&mut self, who: &Ast, relation: &Ast, inverse: bool) -> Option<Source> {
        let (var, symbol) = (self.anyone(who), self.defined(relation, &[Section::Affixes, Section::Tiers]));
        let symbol = symbol.filter(|symbol| !self.names.unusable.contains(symbol))?;
        let step = Step { slot: self.names.slot(symbol, Scope::Bond)?, inverse };
        if symbol.kind == Section::Affixes {
            let end = format!("the `{}` end of `{}`", if inverse { "to" } else { "from" }, relation.text);
            self.expect_type(var?, self.defs.end_of(step.reversed()), who.span, &end)?;
        }
        Some(Source::Related(var?, step))
    }

    fn unknown_source<T>(&mut self, ast: &Ast, name: Word) -> Option<T> {
        if let Some(usage) = meaning(&SOURCES, name.text) {
            let related = name.text.starts_with("bonds_").then(|| format!(" or `{}(a, AFFIX)`", name.text));
            return self.misused(ast, name, &format!("`{usage}`{}", related.unwrap_or_default()));
        }
        if !self.context.is_incomplete {
            let candidates = SOURCES.iter().map(|it| it.0).chain(self.context.group.as_deref());
            self.report
                .error(name.span, format!("unknown source `{}`", name.text))
                .suggest_or_list(name.text, candidates);
        }
        None
    }

    pub(crate) fn reach(&mut self, reach: &Constant) -> Option<f64> {
        self.within(reach, "a reach", 0.0..=MAX_REACH as f64)
    }

    fn filter(&mut self, filter: Option<&Ast>) -> Option<Option<Expr>> {
        filter.map_or(Some(None), |filter| self.typed(filter, Some(Type::Truth)).map(Some))
    }

    /// Resolves a loop's header, and runs `inside` with its variables in scope.
    fn query<T>(
        &mut self,
        variables: &[Word],
        source: &Ast,
        filter: Option<&Ast>,
        inside: impl FnOnce(&mut Self) -> T,
    ) -> (Option<Query>, T) {
        let outer = self.context.characters.len();
        let found = self.source(source);
        let ty = found.as_ref().map(|source| self.type_of_members(source));
        let first = self.bind(variables.first().copied(), ty, source.span);
        let second = variables.get(1).map_or(first, |name| self.bind(Some(*name), ty, source.span));
        let filter = self.filter(filter);
        let result = inside(self);
        self.context.characters.truncate(outer);
        let query = found.zip(second.and(first)).zip(filter);
        (query.map(|((source, var), filter)| Query { source, var, filter }), result)
    }

    /// Reads the header of an effect, which may name as many characters as `counts` allows.
    /// Gives the query with the number of its variables, and what `inside` gave.
    pub(super) fn query_in<T>(
        &mut self,
        node: Option<&Node>,
        counts: RangeInclusive<usize>,
        inside: impl FnOnce(&mut Self) -> T,
    ) -> (Option<(Query, usize)>, T) {
        let header = node.and_then(|node| self.header(node, &counts));
        let Some(Header { variables, source, filter }) = header else {
            let was_incomplete = std::mem::replace(&mut self.context.is_incomplete, true);
            let result = inside(self);
            self.context.is_incomplete = was_incomplete;
            return (None, result);
        };
        let (query, result) = self.query(&variables, &source, filter.as_ref(), inside);
        (query.map(|query| (query, variables.len())), result)
    }

    fn header<'t>(&mut self, node: &'t Node, counts: &RangeInclusive<usize>) -> Option<Header<'t>> {
        let text = node.text(self.report)?;
        self.spend(text.len() / 16, text.span)?;
        self.note_formula(text);
        let mut header = expression::header(text, self.report)?;
        header.parts_mut().for_each(|part| self.fill_out(part));
        match header.variables[..] {
            _ if counts.contains(&header.variables.len()) => return Some(header),
            [_, second] => self.report.error(second.span, "only `For` goes through pairs").help("name one character"),
            _ => self
                .report
                .error(header.source.span, "this needs a name for the character")
                .help(format!("write \"x in {}\"", header.source.text)),
        };
        None
    }

    pub(super) fn aggregate(
        &mut self,
        fold: Fold,
        value: Option<&Ast>,
        variable: Option<Word>,
        source: &Ast,
        filter: Option<&Ast>,
    ) -> Option<Op> {
        self.offer_sources(source, true);
        let read = |this: &mut Self| value.map_or(Some(None), |value| this.number(value).map(Some));
        let (items, value) = match &source.form {
            Form::Call(word @ Word { text: copies @ ("moods" | "memories"), .. }, arguments)
                if arguments.len() == 1 =>
            {
                self.note(*word, Meaning::BuiltIn("source"));
                variable.into_iter().for_each(|name| self.note_binding(name, Binding::Copy));
                let visits_memories = *copies == "memories";
                let owner = match visits_memories {
                    true => self.bond(&arguments[0]),
                    false => self.character(&arguments[0]).map(Owner::character),
                };
                if self.context.mood.is_some() {
                    let error =
                        self.report.error(source.span, format!("one loop over {copies} can't stand inside another"));
                    error.help("move the inner one into a stat");
                    return None;
                }
                let is_fresh = variable.is_none_or(|name| self.fresh(name));
                self.context.mood = Some(variable.map_or("", |name| name.text).to_owned());
                self.context.visits_memories = visits_memories;
                let (filter, value) = (self.filter(filter), read(self));
                self.context.mood = None;
                let is_worth = |op: &Op| op.reads() == Reads::VisitedCopy { worth: true };
                let reads_worth = filter.iter().chain(&value).flatten().any(|expr| expr.any(&is_worth));
                (Items::Copies { owner: owner.filter(|_| is_fresh)?, filter: filter?, reads_worth }, value)
            }
            _ => {
                let (query, value) = self.query(variable.as_slice(), source, filter, read);
                (Items::Characters(query?), value)
            }
        };
        Some(Op::Aggregate(Box::new(Aggregate { fold, items, value: value? })))
    }
}
