//! Characters, and what follows the dot.

use super::Resolver;
use crate::base::diagnostic::listing;
use crate::base::{Owner, Scope, Span, Var};
use crate::check::names::Symbol;
use crate::check::vocabulary::{MOOD_MEMBERS, built_in_members};
use crate::ir::{Expr, Member, Namespace, Op, Section, Slot, Target, VisitedCopy};
use crate::syntax::expression::{Ast, Form, Word};

impl Ast<'_> {
    /// Whose names follow this, going by its spelling alone.
    pub(crate) fn owner_scope(&self) -> Scope {
        match self.form {
            Form::Name("world") => Scope::World,
            Form::Name("bond") | Form::Call(Word { text: "bond", .. }, _) => Scope::Bond,
            _ => Scope::Character,
        }
    }
}

impl Resolver<'_> {
    pub(super) fn variable(&self, name: &str) -> Option<Var> {
        self.context.characters.iter().rposition(|character| character == name).map(|index| index as Var)
    }

    pub(super) fn character(&mut self, ast: &Ast) -> Option<Var> {
        if let Some(name) = ast.word() {
            return self.character_named(name);
        }
        let error = self.report.error(ast.span, format!("expected a character, found `{}`", ast.text));
        if !self.context.characters.is_empty() {
            error.help(format!("write {}", listing(&self.context.characters, "or")));
        }
        None
    }

    pub(super) fn character_named(&mut self, name: Word) -> Option<Var> {
        self.variable(name.text).or_else(|| self.unknown_character(name))
    }

    /// The two characters of `bond`.
    pub(super) fn the_bond(&mut self, span: Span, instead: &str) -> Option<(Var, Var)> {
        if !self.context.has_bond && !self.context.is_incomplete {
            let error = self.report.error(span, format!("there is no `bond` in {}", self.context.place));
            error.label("a bond takes two characters").help(format!("name the two that you mean: `{instead}`"));
        }
        self.context.has_bond.then_some((0, 1))
    }

    fn owner(&mut self, ast: &Ast) -> Option<Owner<Var>> {
        let (a, b) = match (ast.owner_scope(), &ast.form) {
            (Scope::Entity, _) => todo!(),
            (Scope::World, _) => return Some(Owner::WORLD),
            (Scope::Character, _) => return self.character(ast).map(Owner::character),
            (Scope::Bond, Form::Call(_, arguments)) => {
                let [a, b] = &arguments[..] else {
                    let error = self.report.error(ast.span, "a bond takes two characters");
                    error.help("write `bond(a, b)` for the bond that `a` has to `b`");
                    return None;
                };
                let (a, b) = (self.character(a), self.character(b));
                if a? == b? {
                    self.report
                        .error(ast.span, "nobody has a bond to themselves")
                        .help("name two different characters");
                    return None;
                }
                (a?, b?)
            }
            (Scope::Bond, _) => self.the_bond(ast.span, "bond(a, b)")?,
        };
        Some(Owner::bond(a, b))
    }

    fn symbol(&mut self, owner: &Ast, name: Word) -> Option<Symbol> {
        if self.names.doubtful.contains(name.text) {
            return None;
        }
        self.names.get(Namespace::Of(owner.owner_scope()), name.text).or_else(|| self.unknown_member(owner, name))
    }

    /// Reads `owner.name` where the name must be of one of `kinds`. `advise` says what to write for another kind.
    pub(super) fn member(
        &mut self,
        ast: &Ast,
        kinds: &[Section],
        advise: impl Fn(Section) -> String,
    ) -> Option<Target> {
        let mut nouns: Vec<String> = kinds.iter().map(|kind| kind.a_noun()).collect();
        let last = nouns.pop()?;
        let wanted = if nouns.is_empty() { last } else { format!("{} or {last}", nouns.join(", ")) };
        let Form::Member(owner, name) = &ast.form else { return self.lacks_owner(ast, &wanted, kinds) };
        if self.built_in(owner, *name).is_some() {
            self.report.error(name.span, format!("expected {wanted}, but `{}` is built in", name.text));
            return None;
        }
        let (found, symbol) = (self.owner(owner), self.symbol(owner, *name)?);
        if !kinds.contains(&symbol.kind) {
            let message = format!("`{}` is {}, not {wanted}", name.text, symbol.kind.a_noun());
            self.report.error(name.span, message).help(advise(symbol.kind));
            return None;
        }
        Some(Target { owner: found?, slot: symbol.slot(owner.owner_scope())? })
    }

    /// The built-in member of this name, unless the rules have their own.
    fn built_in(&self, owner: &Ast, name: Word) -> Option<Slot> {
        let scope = owner.owner_scope();
        let (_, kind) = built_in_members(scope).find(|(built_in, _)| *built_in == name.text)?;
        self.names.get(Namespace::Of(scope), name.text).is_none().then_some(kind.at(0))
    }

    pub(super) fn read_member(&mut self, ast: &Ast, owner: &Ast, name: Word) -> Option<Expr> {
        self.changing(ast.span, ast.text)?;
        if self.is_mood_variable(owner) {
            return self.visited_mood(ast, name);
        }
        let found = self.owner(owner);
        let member = match self.built_in(owner, name) {
            Some(slot) => Member::Slot(slot),
            None => {
                let symbol = self.symbol(owner, name).filter(|symbol| !self.names.unusable.contains(symbol))?;
                symbol.slot(owner.owner_scope()).map_or(Member::Stat(symbol.index), Member::Slot)
            }
        };
        let ty = match member {
            Member::Slot(slot) => slot.kind.ty(),
            Member::Stat(stat) => *self.names.stat_types.get(stat)?,
        };
        Some(Expr { op: member.read(found?), span: ast.span, ty })
    }

    pub(super) fn is_mood_variable(&self, ast: &Ast) -> bool {
        ast.word().is_some_and(|name| self.context.mood.as_deref() == Some(name.text))
    }

    fn visited_mood(&mut self, ast: &Ast, name: Word) -> Option<Expr> {
        let mood =
            self.names.get(Section::Moods.spec().namespace, name.text).filter(|symbol| symbol.kind == Section::Moods);
        match (name.text, mood) {
            (_, Some(mood)) => Some(Expr::truth(Op::VisitedCopy(VisitedCopy::Is(mood.index)), ast.span)),
            ("value", _) => Some(Expr::number(Op::VisitedCopy(VisitedCopy::Value), ast.span)),
            ("ticks_left", _) => Some(Expr::number(Op::VisitedCopy(VisitedCopy::TicksLeft), ast.span)),
            (text, _) if self.names.doubtful.contains(text) => None,
            (text, _) => {
                let error = self.report.error(name.span, format!("a mood has no `{text}`"));
                if !self.names.explain_deletion(text, error) {
                    error.suggest(text, self.names.of_kind(Section::Moods).chain(MOOD_MEMBERS));
                    error.help("after the dot goes `value`, `ticks_left` or the name of a mood");
                }
                None
            }
        }
    }
}
