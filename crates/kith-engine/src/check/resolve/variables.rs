//! The variables that stand for characters and entities, and their types.

use super::Resolver;
use super::context::Variable;
use crate::base::diagnostic::listing;
use crate::base::limits::MAX_CHARACTERS_IN_SCOPE;
use crate::base::{Owner, Scope, Span, Var};
use crate::check::names::check_name;
use crate::check::notes::Binding;
use crate::ir::{Member, Section, SlotKind, Source, VarType};
use crate::syntax::Node;
use crate::syntax::expression::{Ast, Form, Word};

impl Resolver<'_> {
    pub(super) fn variable(&self, name: &str) -> Option<Var> {
        self.context.characters.iter().rposition(|character| character.name == name).map(|index| index as Var)
    }

    /// It is unknown after an error.
    pub(super) fn type_of(&self, var: Var) -> Option<VarType> {
        self.context.characters.get(usize::from(var))?.ty
    }

    pub(crate) fn type_of_members(&self, source: &Source) -> VarType {
        match source {
            Source::Related(_, step) => self.defs.end_of(*step),
            Source::All(kind) => VarType::Entity(*kind),
            Source::Sample(inner, ..) => self.type_of_members(inner),
            Source::Everyone | Source::Group | Source::BondsOf(_) | Source::BondsTo(_) => VarType::Character,
            Source::Nearby(..) | Source::Around(..) | Source::Flagged(..) => VarType::Character,
        }
    }

    /// "a character", or "an entity of the kind `house`".
    pub(crate) fn a_kind(&self, ty: VarType) -> String {
        match ty {
            VarType::Character => "a character".to_owned(),
            VarType::Entity(kind) => {
                format!("an entity of the kind `{}`", self.defs.entities[usize::from(kind)].info.name)
            }
        }
    }

    /// Reads the name of a kind of entity, in quotes. A field that is left out means characters.
    pub(crate) fn kind(&mut self, node: Option<&Node>) -> Option<VarType> {
        let kind = self.optional(node, |this, node| this.named(node, &[Section::Entities]))?;
        Some(kind.map_or(VarType::Character, |kind| VarType::Entity(kind.index as u16)))
    }

    /// A character or an entity.
    pub(super) fn anyone(&mut self, ast: &Ast) -> Option<Var> {
        if let Some(name) = ast.word() {
            self.offer_characters(name, None);
            let var = self.variable(name.text).or_else(|| self.unknown_character(name))?;
            self.note_local(name, Binding::Character);
            return Some(var);
        }
        let error = self.report.error(ast.span, format!("expected a character, found `{}`", ast.text));
        if let Form::Member(owner, name) = &ast.form
            && self.names.anywhere(name.text).is_some_and(|(_, symbol, _)| symbol.kind == Section::Affixes)
        {
            let header = format!("x in bonds_of({}, {})", owner.text, name.text);
            error.help(format!("an affix may lead to several, so go through them: `{header}`"));
        } else if !self.context.characters.is_empty() {
            error.help(format!("write {}", listing(&self.context.characters, "or")));
        }
        None
    }

    pub(super) fn anyone_in(&mut self, node: &Node) -> Option<Var> {
        let text = node.text(self.report)?;
        let ast = self.parse(text)?;
        self.anyone(&ast)
    }

    /// A character, and no entity.
    pub(super) fn character(&mut self, ast: &Ast) -> Option<Var> {
        if ast.word().is_some_and(|name| self.offer_characters(name, Some(VarType::Character))) {
            return None;
        }
        let var = self.anyone(ast)?;
        self.expect_type(var, VarType::Character, ast.span, "this").map(|()| var)
    }

    /// `bond`, or `bond(a, b)`.
    pub(super) fn bond(&mut self, ast: &Ast) -> Option<Owner<Var>> {
        if ast.owner_scope() != Scope::Bond {
            self.offer_bonds(ast);
            let error = self.report.error(ast.span, format!("expected a bond, found `{}`", ast.text));
            error.help(if self.context.has_bond { "write `bond` or `bond(a, b)`" } else { "write `bond(a, b)`" });
            return None;
        }
        self.owner(ast)
    }

    /// Reports a variable that is not of the type that `user` needs.
    pub(super) fn expect_type(&mut self, var: Var, want: VarType, span: Span, user: &str) -> Option<()> {
        let Some(message) = self.wrong_kind(var, want, user) else { return Some(()) };
        self.report.error(span, message);
        None
    }

    /// What to say if a variable isn't of the type that `user` needs.
    fn wrong_kind(&self, var: Var, want: VarType, user: &str) -> Option<String> {
        let found = self.type_of(var).filter(|found| *found != want)?;
        let name = &self.context.characters[usize::from(var)].name;
        Some(format!("`{name}` is {}, but {user} needs {}", self.a_kind(found), self.a_kind(want)))
    }

    /// Reports an owner that can't have a member, such as an entity with a mood. `written` is what stands before the dot.
    pub(super) fn expect_owner(&mut self, owner: Owner<Var>, member: Member, written: &Ast, name: Word) -> Option<()> {
        let (section, wanted) = match member {
            Member::Stat(stat) => (Section::Stats, [self.names.stat_types.get(stat)?.1; 2]),
            Member::Slot(slot) => match slot.kind {
                SlotKind::Attribute => (Section::Attributes, [self.defs.attribute(slot)?.of; 2]),
                SlotKind::Affix | SlotKind::Derived => (Section::Affixes, self.defs.ends(slot)),
                SlotKind::Trait | SlotKind::Activity | SlotKind::Mood | SlotKind::Tag => {
                    (slot.kind.section(), [VarType::Character; 2])
                }
                _ => return Some(()),
            },
        };
        for (at, (var, want)) in owner.characters().zip(wanted).enumerate() {
            if self.type_of(var).is_none_or(|found| found == want) {
                continue;
            }
            let span = if let Form::Call(_, two) = &written.form { two[at].span } else { written.span };
            let user = match section {
                Section::Affixes => format!("the `{}` end of `{}`", ["from", "to"][at], name.text),
                _ => format!("the {} `{}`", section.noun(), name.text),
            };
            let message = self.wrong_kind(var, want, &user)?;
            let error = self.report.error(span, message);
            if section == Section::Affixes && at == 1 && want != VarType::Character {
                let from = &self.context.characters[usize::from(owner.first)].name;
                error.help(format!("to reach such an entity, go through `x in bonds_of({from}, {})`", name.text));
            }
            return None;
        }
        Some(())
    }

    /// Checks that a new variable can be told from the characters in scope.
    pub(crate) fn fresh(&mut self, name: Word) -> bool {
        let Word { text, span } = name;
        let context = &self.context;
        let is_taken = self.variable(text).is_some()
            || [&context.mood, &context.group].iter().any(|it| it.as_deref() == Some(text));
        if is_taken || matches!(text, "bond" | "world") {
            self.report.error(span, format!("the name `{text}` is already in use here")).help("choose another name");
            return false;
        }
        check_name(name, self.report)
    }

    /// Brings a character into scope, even after an error. The caller takes it out again.
    pub(crate) fn bind(&mut self, name: Option<Word>, ty: Option<VarType>, span: Span) -> Option<Var> {
        let is_fresh = name.is_none_or(|name| self.fresh(name));
        name.into_iter().for_each(|name| self.note_binding(name, Binding::Character));
        let var = self.context.characters.len();
        if var == MAX_CHARACTERS_IN_SCOPE {
            let message = format!("too many characters in scope at once: the limit is {MAX_CHARACTERS_IN_SCOPE}");
            self.report.error(name.map_or(span, |name| name.span), message);
        }
        self.context.characters.push(Variable { name: name.map_or("", |name| name.text).to_owned(), ty });
        (is_fresh && var < MAX_CHARACTERS_IN_SCOPE).then_some(var as Var)
    }
}
