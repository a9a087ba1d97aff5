//! Characters, and what follows the dot.

use super::Resolver;
use crate::check::names::Symbol;
use crate::check::parse::{Ast, Form, Word};
use crate::check::vocabulary::{BOND_MEMBERS, CHARACTER_MEMBERS, Kind, MOOD_MEMBERS, Namespace, meaning};
use crate::diagnostic::listing;
use crate::rules::definitions::Scope;
use crate::rules::expr::{BondField, CharacterField, Expr, Op, Reading, Var, VisitedMood};
use crate::syntax::Span;

/// What stands before the dot. Variables that it has no use for are 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Owner {
    pub scope: Scope,
    pub a: Var,
    pub b: Var,
}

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

    fn owner(&mut self, ast: &Ast) -> Option<Owner> {
        let scope = ast.owner_scope();
        let (a, b) = match (scope, &ast.form) {
            (Scope::World, _) => (0, 0),
            (Scope::Character, _) => (self.character(ast)?, 0),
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
        Some(Owner { scope, a, b })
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
        kinds: &[Kind],
        advise: impl Fn(Kind) -> String,
    ) -> Option<(Owner, Symbol)> {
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
        Some((found?, symbol))
    }

    /// The built-in member of this name, unless the rules have their own.
    fn built_in(&self, owner: &Ast, name: Word) -> Option<Op> {
        let scope = owner.owner_scope();
        match scope {
            _ if self.names.get(Namespace::Of(scope), name.text).is_some() => None,
            Scope::Character => meaning(&CHARACTER_MEMBERS, name.text).map(|field| Op::Character(0, field)),
            Scope::Bond => meaning(&BOND_MEMBERS, name.text).map(|field| Op::Bond(0, 0, field)),
            Scope::World => None,
        }
    }

    pub(super) fn read_member(&mut self, ast: &Ast, owner: &Ast, name: Word) -> Option<Expr> {
        self.changing(ast.span, ast.text)?;
        if self.is_mood_variable(owner) {
            return self.visited_mood(ast, name);
        }
        let found = self.owner(owner);
        let (op, is_truth) = match self.built_in(owner, name) {
            Some(Op::Bond(_, _, field)) => (Op::Bond(found?.a, found?.b, field), field == BondField::Exists),
            Some(Op::Character(_, field)) => (Op::Character(found?.a, field), true),
            _ => {
                let symbol = self.symbol(owner, name)?;
                self.read_symbol(found?, symbol)?
            }
        };
        Some(Expr { op, span: ast.span, is_truth })
    }

    fn read_symbol(&self, Owner { scope, a, b }: Owner, symbol: Symbol) -> Option<(Op, bool)> {
        let Symbol { kind, index } = symbol;
        let op = match (kind, scope) {
            _ if self.names.unusable.contains(&symbol) => return None,
            (Kind::Stat, _) => return Some((Op::Stat(index, a, b), self.names.truth_stats.contains(&index))),
            (Kind::Attribute, Scope::Character) => Op::Character(a, CharacterField::Attribute(index)),
            (Kind::Attribute, Scope::Bond) => Op::Bond(a, b, BondField::Attribute(index)),
            (Kind::Attribute, Scope::World) => Op::WorldAttribute(index),
            (Kind::Trait, _) => Op::Character(a, CharacterField::Trait(index)),
            (Kind::Activity, _) => Op::Character(a, CharacterField::Activity(index)),
            (Kind::Mood, _) => Op::Character(a, CharacterField::Mood(index, Reading::Active)),
            (Kind::Score, _) => Op::Bond(a, b, BondField::Score(index)),
            (Kind::Tier, _) => Op::Bond(a, b, BondField::Tier(index)),
            (Kind::Affix, _) => Op::Bond(a, b, BondField::Affix(index)),
            (Kind::Origin, _) => Op::Bond(a, b, BondField::Origin(index)),
            // No other kind follows a dot.
            _ => Op::Bond(a, b, BondField::Memory(index, Reading::Active)),
        };
        Some((op, !matches!(kind, Kind::Attribute | Kind::Score)))
    }

    pub(super) fn is_mood_variable(&self, ast: &Ast) -> bool {
        ast.word().is_some_and(|name| self.context.mood.as_deref() == Some(name.text))
    }

    fn visited_mood(&mut self, ast: &Ast, name: Word) -> Option<Expr> {
        let mood = self.names.get(Kind::Mood.section().namespace, name.text).filter(|symbol| symbol.kind == Kind::Mood);
        match (name.text, mood) {
            (_, Some(mood)) => Some(Expr::truth(Op::VisitedMood(VisitedMood::Is(mood.index)), ast.span)),
            ("value", _) => Some(Expr::number(Op::VisitedMood(VisitedMood::Value), ast.span)),
            ("ticks_left", _) => Some(Expr::number(Op::VisitedMood(VisitedMood::TicksLeft), ast.span)),
            (text, _) if self.names.doubtful.contains(text) => None,
            (text, _) => {
                let error = self.report.error(name.span, format!("a mood has no `{text}`"));
                if !self.names.explain_deletion(text, error) {
                    error.suggest(text, self.names.of_kind(Kind::Mood).chain(MOOD_MEMBERS));
                    error.help("after the dot goes `value`, `ticks_left` or the name of a mood");
                }
                None
            }
        }
    }
}
