//! Characters, and what follows the dot.

use super::Resolver;
use crate::base::{Owner, Scope, Span, Var};
use crate::check::names::Symbol;
use crate::check::notes::{Binding, Meaning};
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
    /// The two characters of `bond`.
    pub(super) fn the_bond(&mut self, span: Span, instead: &str) -> Option<(Var, Var)> {
        if !self.context.has_bond && !self.context.is_incomplete {
            let error = self.report.error(span, format!("there is no `bond` in {}", self.context.place));
            error.label("a bond takes two characters").help(format!("name the two that you mean: `{instead}`"));
        }
        self.context.has_bond.then_some((0, 1))
    }

    pub(super) fn owner(&mut self, ast: &Ast) -> Option<Owner<Var>> {
        match ast.form {
            Form::Name(text @ ("bond" | "world")) => self.note(Word { text, span: ast.span }, Meaning::BuiltIn("name")),
            Form::Call(name @ Word { text: "bond", .. }, _) => self.note(name, Meaning::BuiltIn("name")),
            _ => {}
        }
        let (a, b) = match (ast.owner_scope(), &ast.form) {
            (Scope::World, _) => return Some(Owner::WORLD),
            (Scope::Character | Scope::Entity, _) => return self.anyone(ast).map(Owner::character),
            (Scope::Bond, Form::Call(_, arguments)) => {
                let [a, b] = &arguments[..] else {
                    let error = self.report.error(ast.span, "a bond takes two characters");
                    error.help("write `bond(a, b)` for the bond that `a` has to `b`");
                    return None;
                };
                let (a, b) = (self.anyone(a), self.anyone(b));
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
        let found = self.names.get(Namespace::Of(owner.owner_scope()), name.text);
        let symbol = found.or_else(|| self.unknown_member(owner, name))?;
        self.note(name, Meaning::Definition(symbol.kind));
        Some(symbol)
    }

    /// Reads `owner.name` where the name must be of one of `kinds`. `advise` says what to write for another kind.
    pub(super) fn member(
        &mut self,
        ast: &Ast,
        kinds: &[Section],
        advise: impl Fn(Section) -> String,
    ) -> Option<Target> {
        self.offer_targets(ast, kinds);
        // A tag stands for its members, so messages leave it out.
        let mut nouns: Vec<String> =
            kinds.iter().filter(|kind| **kind != Section::Tags).map(|kind| kind.a_noun()).collect();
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
        let slot = self.names.slot(symbol, owner.owner_scope()).filter(|_| !self.names.unusable.contains(&symbol))?;
        self.expect_owner(found?, Member::Slot(slot), owner, *name)?;
        Some(Target { owner: found?, slot })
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
            self.note_local(owner.word()?, Binding::Copy);
            return self.visited_mood(ast, name);
        }
        let found = self.owner(owner);
        let member = match self.built_in(owner, name) {
            Some(slot) => {
                self.note(name, Meaning::BuiltIn("name"));
                Member::Slot(slot)
            }
            None => {
                let symbol = self.symbol(owner, name).filter(|symbol| !self.names.unusable.contains(symbol))?;
                self.names.slot(symbol, owner.owner_scope()).map_or(Member::Stat(symbol.index), Member::Slot)
            }
        };
        let ty = match member {
            Member::Slot(_) => self.defs.type_of(member),
            Member::Stat(stat) => self.names.stat_types.get(stat)?.0,
        };
        self.expect_owner(found?, member, owner, name)?;
        Some(Expr { op: member.read(found?), span: ast.span, ty })
    }

    pub(super) fn is_mood_variable(&self, ast: &Ast) -> bool {
        ast.word().is_some_and(|name| self.context.mood.as_deref() == Some(name.text))
    }

    /// Whether the open loop over copies goes through moods or memories.
    pub(super) fn visited_kind(&self) -> Section {
        if self.context.visits_memories { Section::Memories } else { Section::Moods }
    }

    fn visited_mood(&mut self, ast: &Ast, name: Word) -> Option<Expr> {
        let kind = self.visited_kind();
        let test = self.names.get(kind.spec().namespace, name.text).and_then(|symbol| match symbol.kind {
            Section::Tags => Some(VisitedCopy::Tagged(symbol.index)),
            _ => (symbol.kind == kind).then_some(VisitedCopy::Is(symbol.index)),
        });
        match test {
            Some(VisitedCopy::Tagged(_)) => self.note(name, Meaning::Definition(Section::Tags)),
            Some(_) => self.note(name, Meaning::Definition(kind)),
            None if MOOD_MEMBERS.contains(&name.text) => self.note(name, Meaning::BuiltIn("name")),
            None => {}
        }
        match (name.text, test) {
            (_, Some(test)) => Some(Expr::truth(Op::VisitedCopy(test), ast.span)),
            ("value", _) => Some(Expr::number(Op::VisitedCopy(VisitedCopy::Value), ast.span)),
            ("ticks_left", _) => Some(Expr::number(Op::VisitedCopy(VisitedCopy::TicksLeft), ast.span)),
            (text, _) if self.names.doubtful.contains(text) => None,
            (text, _) => {
                let error = self.report.error(name.span, format!("{} has no `{text}`", kind.a_noun()));
                if !self.names.explain_deletion(text, error) {
                    error.suggest(
                        text,
                        self.names.of_kind(kind).chain(self.names.of_kind(Section::Tags)).chain(MOOD_MEMBERS),
                    );
                    error.help(format!(
                        "after the dot goes `value`, `ticks_left` or the name of {} or tag",
                        kind.a_noun()
                    ));
                }
                None
            }
        }
    }
}
