//! What fits after a dot, and as the target of an effect.

use crate::base::{CURSOR, CompletionKind, Offer, Scope};
use crate::check::names::Symbol;
use crate::check::resolve::Resolver;
use crate::check::vocabulary::{MOOD_MEMBERS, built_in_members};
use crate::ir::{Member, Namespace, Section, SlotKind, Type, VarType};
use crate::syntax::Text;
use crate::syntax::expression::{self, Ast, Form, Word};

fn built_in(name: &str) -> Offer {
    Offer { detail: "built in".into(), ..Offer::word(name, CompletionKind::Member, "name") }
}

impl Resolver<'_> {
    /// For `owner.name`, where the name must be of one of `kinds`. Without a dot, each owner's names are given in full.
    pub(in crate::check::resolve) fn offer_targets(&mut self, ast: &Ast, kinds: &[Section]) {
        if !self.report.is_recovering() {
            return;
        }
        let offers = match &ast.form {
            Form::Member(owner, Word { text: CURSOR, .. }) => self.targets(owner, kinds),
            Form::Member(owner, _) if self.is_cursor(owner) => self.owners(),
            Form::Name(CURSOR) => self.in_full(|this, owner| this.targets(owner, kinds)),
            _ => return self.offer_in_bond(ast),
        };
        self.offer(offers);
    }

    /// The `members` of each owner, as `owner.name`. A bond between two that are yet to be named is just itself.
    pub(super) fn in_full(&mut self, members: impl Fn(&mut Self, &Ast) -> Vec<Offer>) -> Vec<Offer> {
        let mut offers = Vec::new();
        for owner in self.owners() {
            let text = Text::new(owner.name.as_str(), owner.defined);
            if owner.kind == CompletionKind::Function {
                offers.push(owner);
            } else if let Some(owner) = expression::parse(&text, self.report) {
                let members = members(self, &owner).into_iter();
                offers.extend(members.map(|member| Offer { name: format!("{text}.{}", member.name), ..member }));
            }
        }
        offers
    }

    fn targets(&mut self, owner: &Ast, kinds: &[Section]) -> Vec<Offer> {
        let fits = |member: Member| {
            member.slot().is_some_and(|slot| slot.kind != SlotKind::Derived && kinds.contains(&slot.kind.section()))
        };
        self.members_of(owner).into_iter().flatten().filter(|it| fits(it.0)).map(|(_, offer)| offer).collect()
    }

    /// All that a formula can read after `owner.`, or only what holds an option of `category`.
    pub(super) fn readable_members(&mut self, owner: &Ast, category: Option<Type>) -> Vec<Offer> {
        if self.is_mood_variable(owner) {
            let names = [self.visited_kind(), Section::Tags].map(|it| self.names.offers_of(it, CompletionKind::Member));
            return MOOD_MEMBERS.into_iter().map(built_in).chain(names.into_iter().flatten()).collect();
        }
        let Some(members) = self.members_of(owner) else { return Vec::new() };
        let type_of = |member| match member {
            Member::Slot(_) => Some(self.defs.type_of(member)),
            Member::Stat(stat) => self.names.stat_types.get(stat).map(|(ty, _)| *ty),
        };
        let fitting = members.into_iter().filter(|(member, _)| category.is_none() || type_of(*member) == category);
        let built_in = built_in_members(owner.owner_scope()).filter(|_| category.is_none()).map(|it| built_in(it.0));
        fitting.map(|(_, offer)| offer).chain(built_in).collect()
    }

    /// What the rules give this owner. `None` if there is no such owner here.
    fn members_of(&mut self, written: &Ast) -> Option<Vec<(Member, Offer)>> {
        if self.context.is_constant {
            return None;
        }
        let scope = written.owner_scope();
        let outer = self.context.characters.len();
        // In `sum(x.` the loop that names `x` is still to come.
        let may_come = |name: &Word| self.variable(name.text).is_none() && !["self", "other"].contains(&name.text);
        if let Some(name) = written.word().filter(|_| scope == Scope::Character).filter(may_come) {
            self.bind(Some(name), Some(VarType::Character), name.span);
        }
        let owner = self.owner(written);
        // Without a trigger, or after an error, any owner may yet turn out to be in scope.
        let members = (owner.is_some() || self.context.is_incomplete).then(|| {
            let names = self.names;
            let unnamed = Word { text: "", span: written.span };
            let fits = |(member, _): &(Member, Offer)| {
                self.has_tagged(*member)
                    && owner.is_none_or(|owner| self.expect_owner(owner, *member, written, unnamed).is_some())
            };
            let all = names.offers(Namespace::Of(scope), CompletionKind::Member);
            let member = |symbol: Symbol| names.slot(symbol, scope).map_or(Member::Stat(symbol.index), Member::Slot);
            all.map(|(symbol, offer)| (member(symbol), offer)).filter(fits).collect()
        });
        self.context.characters.truncate(outer);
        members
    }

    /// False for a tag that nothing of its owner's has. Characters and bonds share all the names of tags.
    fn has_tagged(&self, member: Member) -> bool {
        let Some(slot) = member.slot().filter(|slot| slot.kind.section() == Section::Tags) else { return true };
        let mut tagged = self.defs.tags.get(slot.index()).into_iter().flat_map(|tag| &tag.def.members);
        tagged.any(|it| it.kind.scope() == slot.kind.scope())
    }
}
