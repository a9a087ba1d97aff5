//! The effects that write a number or a flag.

use super::Resolver;
use crate::base::Span;
use crate::base::limits::MAX_TICKS;
use crate::ir::{Action, Constant, Expr, Member, Op, Section, SlotKind, Target, Type, VarType};
use crate::syntax::Fields;

/// What to do about a definition that an effect can't write.
fn advise(kind: Section) -> String {
    match kind {
        Section::Attributes | Section::Scores => "a number is changed with `Set` or `Add`",
        Section::Stats => "a stat is worked out each time it is read; change what it reads, or make it an attribute",
        Section::Tiers => "a tier follows its score, so change the score",
        Section::Activities => "only the game says what a character is doing",
        Section::Origins => "an origin is named by the effect that forms the bond, in its `origin`",
        Section::Tags => "a tag stands for all that have it, and can only be cleared; name one of them",
        _ => "it is switched on with `Give` and off with `Clear`",
    }
    .to_owned()
}

impl Resolver<'_> {
    fn target(&mut self, call: &Fields, kinds: &[Section]) -> Option<Target> {
        let text = call.require("what", self.report)?.text(self.report)?;
        let ast = self.parse(text)?;
        self.member(&ast, kinds, advise)
    }

    fn stored_number(&mut self, call: &Fields) -> Option<Target> {
        self.target(call, &[Section::Attributes, Section::Scores])
    }

    pub(super) fn flag(&mut self, call: &Fields, may_be_tag: bool) -> Option<Target> {
        let kinds = [Section::Traits, Section::Moods, Section::Affixes, Section::Memories, Section::Tags];
        let what = self.target(call, if may_be_tag { &kinds } else { &kinds[..4] })?;
        if what.slot.kind == SlotKind::Derived {
            let info = self.defs.info(what.slot)?;
            self.report
                .error(call.get("what")?.span, format!("`{}` is a derived affix, so it can't be written", info.name))
                .also(info.span, "it follows from others")
                .help("give or clear the affixes that it follows from");
            return None;
        }
        Some(what)
    }

    fn origin(&mut self, call: &Fields, is_on_bond: bool) -> Option<Option<usize>> {
        self.optional(call.get("origin"), |this, node| {
            if !is_on_bond {
                this.report.error(node.span, "`origin` says what formed a bond, but this effect writes to no bond");
                return None;
            }
            Some(this.named(node, &[Section::Origins])?.index)
        })
    }

    pub(super) fn write(&mut self, name: &str, call: &Fields) -> Option<Action> {
        let what = self.stored_number(call);
        // With the wrong kind of target, the type of the amount is no second mistake.
        let want = what.map(|it| self.defs.type_of(Member::Slot(it.slot)));
        let node = call.get(if name == "Set" { "to" } else { "amount" });
        if let Some(ty @ Type::Category(_)) = want.filter(|_| name == "Add") {
            let message = format!("this holds {}, so nothing can be added to it", self.a_type(ty));
            self.report.error(call.get("what")?.span, message).help("store another option with `Set`");
            return None;
        }
        if what.is_none() && node.is_some_and(|node| self.names_an_option(node)) {
            return None;
        }
        let value = self.required(call, if name == "Set" { "to" } else { "amount" }, want);
        let origin = self.origin(call, what.is_none_or(|it| it.owner.is_bond()));
        let (what, value, origin) = (what?, value?, origin?);
        if name == "Set" {
            return Some(Action::Set { what, value, origin });
        }
        Some(Action::Add { what, amount: value, origin, dice: self.dice(call.span)? })
    }

    pub(super) fn compute(&mut self, call: &Fields) -> Option<Action> {
        let what = self.stored_number(call)?;
        let span = call.get("what")?.span;
        let attributes = self.defs.attributes(what.owner.scope());
        let attribute = attributes.get(what.slot.index()).filter(|_| what.slot.kind != SlotKind::Score);
        let Some(formula) = attribute.and_then(|attribute| attribute.def.formula) else {
            let error = self.report.error(span, "`Compute` needs an attribute that has a formula");
            if let Some(attribute) = attribute {
                error.also(attribute.info.span, "this has no `value` or `terms`");
            }
            error.help("to store the result of an expression, use `Set`");
            return None;
        };
        for var in what.owner.characters().filter(|_| what.owner.is_bond()) {
            self.expect_type(var, VarType::Character, span, "the formula of a bond's attribute")?;
        }
        let value = Expr { op: Op::Stat(what.owner, formula), span, ty: attribute?.def.ty };
        Some(Action::Set { what, value, origin: None })
    }

    pub(super) fn give(&mut self, call: &Fields) -> Option<Action> {
        let what = self.flag(call, false);
        if what.is_some_and(|it| !it.slot.kind.has_copies())
            && let Some((field, node)) =
                ["scale", "about", "ticks", "stack"].into_iter().find_map(|field| Some((field, call.get(field)?)))
        {
            let error = self.report.error(node.span, format!("`{field}` is for moods and memories only"));
            error.help("a trait or affix is just on or off; for an origin write `Give(what: ..., origin: ...)`");
            return None;
        }
        let scale = self.optional_number(call, "scale");
        let about = self.optional(call.get("about"), Self::anyone_in);
        let origin = self.origin(call, what.is_none_or(|it| it.owner.is_bond()));
        let (ticks, stack) = (self.optional_number(call, "ticks")?, self.switch(call, "stack")?);
        if let Some(expr @ Expr { op: Op::Number(value) | Op::Named(value, _), .. }) = &ticks {
            self.whole_of(&Constant { value: *value, expr: expr.clone() }, "`ticks`", 1..=MAX_TICKS)?;
        }
        Some(Action::Give { what: what?, scale: scale?, about: about?, origin: origin?, ticks, stack })
    }

    pub(super) fn clear(&mut self, call: &Fields) -> Option<Action> {
        let (what, about) = (self.flag(call, true), self.optional(call.get("about"), Self::anyone_in));
        if let Some(node) = call.get("about")
            && matches!(what?.slot.kind, SlotKind::Trait | SlotKind::Affix)
        {
            let error = self.report.error(node.span, "`about` is for moods and memories only");
            error.help("a trait or affix is just on or off");
            return None;
        }
        Some(Action::Clear { what: what?, about: about? })
    }

    /// For a `Clear` of a tag, one for each member that the owner can have. Any other effect stays as it is.
    pub(super) fn expand_tag(&mut self, action: Action, span: Span) -> Vec<Action> {
        let Action::Clear { what, about } = action else { return vec![action] };
        if what.slot.kind.section() != Section::Tags {
            return vec![action];
        }
        let members = &self.defs.tags[what.slot.index()].def.members;
        if self.spend(2 * members.len(), span).is_none() {
            return Vec::new();
        }
        let owned = members.iter().filter(|slot| slot.kind.scope() == what.owner.scope());
        let cleared = owned.filter(|slot| about.is_none() || slot.kind.has_copies());
        cleared.map(|&slot| Action::Clear { what: Target { slot, ..what }, about }).collect()
    }
}
