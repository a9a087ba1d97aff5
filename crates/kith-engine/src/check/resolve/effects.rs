//! Effects: those that write, and those that hold other effects.

use super::Resolver;
use crate::base::limits::{MAX_EFFECT_NESTING, MAX_NUMBERS_IN_SCOPE};
use crate::base::{Span, Var};
use crate::check::body::read_call;
use crate::check::vocabulary::EFFECTS;
use crate::ir::{Action, Effect, Expr, Fate, Op, Section, SlotKind, Target, Type};
use crate::syntax::{Fields, Node};

/// What to do about a definition that an effect can't write.
fn advise(kind: Section) -> String {
    match kind {
        Section::Attributes | Section::Scores => "a number is changed with `Set` or `Add`",
        Section::Stats => "a stat is worked out each time it is read; change what it reads, or make it an attribute",
        Section::Tiers => "a tier follows its score, so change the score",
        Section::Activities => "only the game says what a character is doing",
        Section::Origins => "an origin is named by the effect that forms the bond, in its `origin`",
        _ => "it is switched on with `Give` and off with `Clear`",
    }
    .to_owned()
}

impl Resolver<'_> {
    /// Reads lists of effects that run one after another as one list. Effects with errors are left out.
    pub(crate) fn effects<'n>(&mut self, lists: impl IntoIterator<Item = &'n Node>) -> Vec<Effect> {
        let outer = self.context.locals.len();
        self.context.effect_depth += 1;
        let mut effects = Vec::new();
        for list in lists {
            if self.context.effect_depth > MAX_EFFECT_NESTING {
                let message = format!("effects are nested too deeply: the limit is {MAX_EFFECT_NESTING} levels");
                self.report.error(list.span, message).help("move the inner ones into an event, and `Fire` it");
                break;
            }
            for node in list.one_or_many() {
                let action = self.action(node);
                debug_assert!(action.is_some() || self.may_drop(), "an effect was dropped in silence");
                effects.extend(action.map(|action| Effect { action, span: node.span }));
            }
        }
        self.context.effect_depth -= 1;
        self.context.locals.truncate(outer);
        effects
    }

    fn action(&mut self, node: &Node) -> Option<Action> {
        self.spend(2, node.span)?;
        let (name, call) = read_call(node, "effect", &EFFECTS, self.report)?;
        match name {
            "Set" | "Add" => self.write(name, &call),
            "Compute" => self.compute(&call),
            "Give" => self.give(&call),
            "Clear" => Some(Action::Clear { what: self.flag(&call)?, about: None }),
            "Hold" => {
                let (what, condition) = (self.flag(&call), self.required(&call, "while", Some(Type::Truth)));
                Some(Action::Hold { what: what?, condition: condition? })
            }
            "If" => {
                let condition = self.required(&call, "when", Some(Type::Truth));
                let (then, otherwise) = (self.then(&call), self.effects(call.get("otherwise")));
                Some(Action::If { condition: condition?, then, otherwise })
            }
            "Let" => self.name_a_result(&call),
            "For" => self.for_each(&call),
            "Pick" => self.pick(&call),
            "Fire" => self.fire(&call),
            "PickEvent" => self.pick_event(&call),
            _ => {
                let who = call.require("who", self.report)?;
                Some(Action::SetFate { who: self.character_in(who)?, to: Fate::Remove })
            }
        }
    }

    fn required(&mut self, call: &Fields, field: &str, want: Option<Type>) -> Option<Expr> {
        let node = call.require(field, self.report)?;
        self.expr(node, want)
    }

    pub(super) fn optional_number(&mut self, call: &Fields, field: &str) -> Option<Option<Expr>> {
        self.optional(call.get(field), |this, node| this.expr(node, Some(Type::Number)))
    }

    fn then(&mut self, call: &Fields) -> Vec<Effect> {
        let list = call.require("then", self.report);
        self.effects(list)
    }

    pub(super) fn character_in(&mut self, node: &Node) -> Option<Var> {
        let text = node.text(self.report)?;
        let ast = self.parse(text)?;
        self.character(&ast)
    }

    fn target(&mut self, call: &Fields, kinds: &[Section]) -> Option<Target> {
        let text = call.require("what", self.report)?.text(self.report)?;
        let ast = self.parse(text)?;
        self.member(&ast, kinds, advise)
    }

    fn stored_number(&mut self, call: &Fields) -> Option<Target> {
        self.target(call, &[Section::Attributes, Section::Scores])
    }

    fn flag(&mut self, call: &Fields) -> Option<Target> {
        self.target(call, &[Section::Traits, Section::Moods, Section::Affixes, Section::Memories])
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

    fn write(&mut self, name: &str, call: &Fields) -> Option<Action> {
        let what = self.stored_number(call);
        // With the wrong kind of target, the type of the amount is no second mistake.
        let want = if what.is_some() { Some(Type::Number) } else { None };
        let value = self.required(call, if name == "Set" { "to" } else { "amount" }, want);
        let origin = self.origin(call, what.is_none_or(|it| it.owner.is_bond()));
        let (what, value, origin) = (what?, value?, origin?);
        if name == "Set" {
            return Some(Action::Set { what, value, origin });
        }
        Some(Action::Add { what, amount: value, origin, dice: self.dice(call.span)? })
    }

    fn compute(&mut self, call: &Fields) -> Option<Action> {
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
        Some(Action::Set { what, value: Expr::number(Op::Stat(what.owner, formula), span), origin: None })
    }

    fn give(&mut self, call: &Fields) -> Option<Action> {
        let what = self.flag(call);
        if what.is_some_and(|it| !it.slot.kind.has_copies())
            && let Some((field, node)) =
                ["scale", "about"].into_iter().find_map(|field| Some((field, call.get(field)?)))
        {
            let error = self.report.error(node.span, format!("`{field}` is for moods and memories only"));
            error.help("a trait or affix is just on or off; for an origin write `Give(what: ..., origin: ...)`");
            return None;
        }
        let scale = self.optional_number(call, "scale");
        let about = self.optional(call.get("about"), Self::character_in);
        let origin = self.origin(call, what.is_none_or(|it| it.owner.is_bond()));
        Some(Action::Give { what: what?, scale: scale?, about: about?, origin: origin?, ticks: None, stack: false })
    }

    fn name_a_result(&mut self, call: &Fields) -> Option<Action> {
        let value = self.required(call, "be", None);
        let name = call.require("name", self.report)?.text(self.report)?;
        let is_fresh = self.fresh(name.into());
        let local = self.bind_number(name, value.as_ref().map(|value| value.ty), name.span)?;
        Some(Action::Let { local, value: value.filter(|_| is_fresh)? })
    }

    /// Brings a parameter or a `Let` name into scope.
    pub(crate) fn bind_number(&mut self, name: &str, ty: Option<Type>, span: Span) -> Option<u8> {
        let slot = self.context.locals.len();
        if slot == MAX_NUMBERS_IN_SCOPE {
            let message = format!("too many parameters and `Let` names at once: the limit is {MAX_NUMBERS_IN_SCOPE}");
            self.report.error(span, message);
            self.context.is_incomplete = true;
            return None;
        }
        self.context.locals.push((name.to_owned(), ty));
        Some(slot as u8)
    }

    fn for_each(&mut self, call: &Fields) -> Option<Action> {
        let header = call.require("each", self.report);
        let (query, then) = self.query_in(header, 1..=2, |this| this.then(call));
        let once = call.get("once").map_or(Some(false), |node| node.bool(self.report))?;
        match query? {
            (query, 2) => Some(Action::ForPairs { query, once, then }),
            (query, _) if !once => Some(Action::For { query, then }),
            _ => {
                let error = self.report.error(call.get("once")?.span, "`once` is for loops over pairs");
                error.help("take it out, or write \"a, b in SOURCE\"");
                None
            }
        }
    }

    fn pick(&mut self, call: &Fields) -> Option<Action> {
        let dice = self.dice(call.span);
        let header = call.require("one", self.report);
        let (query, (then, weight)) =
            self.query_in(header, 1..=1, |this| (this.then(call), this.optional_number(call, "weight")));
        let otherwise = self.effects(call.get("otherwise"));
        Some(Action::Pick { query: query?.0, weight: weight?, highest: false, dice: dice?, then, otherwise })
    }
}
