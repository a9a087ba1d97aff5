//! Effects: those that write, and those that hold other effects.

use super::members::Owner;
use super::{Resolver, Want};
use crate::check::body::read_call;
use crate::check::names::Symbol;
use crate::check::vocabulary::{EFFECTS, Kind};
use crate::limits::{MAX_EFFECT_NESTING, MAX_NUMBERS_IN_SCOPE};
use crate::rules::definitions::Scope;
use crate::rules::effect::{Action, Effect, Mark, Number};
use crate::rules::expr::{Expr, Op, Var};
use crate::syntax::{Fields, Node, Span};

/// What to do about a definition that an effect can't write.
fn advise(kind: Kind) -> String {
    match kind {
        Kind::Attribute | Kind::Score => "a number is changed with `Set` or `Add`",
        Kind::Stat => "a stat is worked out each time it is read; change what it reads, or make it an attribute",
        Kind::Tier => "a tier follows its score, so change the score",
        Kind::Activity => "only the game says what a character is doing",
        Kind::Origin => "an origin is named by the effect that forms the bond, in its `origin`",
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
            "Clear" => Some(Action::Clear { what: self.mark(&call)? }),
            "Hold" => {
                let (what, condition) = (self.mark(&call), self.required(&call, "while", Want::Truth));
                Some(Action::Hold { what: what?, condition: condition? })
            }
            "If" => {
                let condition = self.required(&call, "when", Want::Truth);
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
                Some(Action::Remove { who: self.character_in(who)? })
            }
        }
    }

    fn required(&mut self, call: &Fields, field: &str, want: Want) -> Option<Expr> {
        let node = call.require(field, self.report)?;
        self.expr(node, want)
    }

    pub(super) fn optional_number(&mut self, call: &Fields, field: &str) -> Option<Option<Expr>> {
        self.optional(call.get(field), |this, node| this.expr(node, Want::Number))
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

    fn target(&mut self, call: &Fields, kinds: &[Kind]) -> Option<(Owner, Symbol)> {
        let text = call.require("what", self.report)?.text(self.report)?;
        let ast = self.parse(text)?;
        self.member(&ast, kinds, advise)
    }

    fn stored_number(&mut self, call: &Fields) -> Option<Number> {
        let (Owner { scope, a, b }, Symbol { kind, index }) = self.target(call, &[Kind::Attribute, Kind::Score])?;
        Some(match (kind, scope) {
            (Kind::Score, _) => Number::Score(a, b, index),
            (_, Scope::Character) => Number::Attribute(a, index),
            (_, Scope::Bond) => Number::BondAttribute(a, b, index),
            (_, Scope::World) => Number::WorldAttribute(index),
        })
    }

    fn mark(&mut self, call: &Fields) -> Option<Mark> {
        let kinds = [Kind::Trait, Kind::Mood, Kind::Affix, Kind::Memory];
        let (Owner { a, b, .. }, Symbol { kind, index }) = self.target(call, &kinds)?;
        Some(match kind {
            Kind::Trait => Mark::Trait(a, index),
            Kind::Mood => Mark::Mood(a, index),
            Kind::Affix => Mark::Affix(a, b, index),
            _ => Mark::Memory(a, b, index),
        })
    }

    fn origin(&mut self, call: &Fields, is_on_bond: bool) -> Option<Option<usize>> {
        self.optional(call.get("origin"), |this, node| {
            if !is_on_bond {
                this.report.error(node.span, "`origin` says what formed a bond, but this effect writes to no bond");
                return None;
            }
            Some(this.named(node, &[Kind::Origin])?.index)
        })
    }

    fn write(&mut self, name: &str, call: &Fields) -> Option<Action> {
        let what = self.stored_number(call);
        // With the wrong kind of target, the type of the amount is no second mistake.
        let want = if what.is_some() { Want::Number } else { Want::Either };
        let value = self.required(call, if name == "Set" { "to" } else { "amount" }, want);
        let origin = self.origin(call, !matches!(what, Some(Number::Attribute(..) | Number::WorldAttribute(_))));
        let (what, value, origin) = (what?, value?, origin?);
        if name == "Set" {
            return Some(Action::Set { what, value, origin });
        }
        Some(Action::Add { what, amount: value, origin, dice: self.dice(call.span)? })
    }

    fn compute(&mut self, call: &Fields) -> Option<Action> {
        let what = self.stored_number(call)?;
        let span = call.get("what")?.span;
        let (attribute, a, b) = match what {
            Number::Attribute(a, index) => (self.defs.character_attributes.get(index), a, 0),
            Number::BondAttribute(a, b, index) => (self.defs.bond_attributes.get(index), a, b),
            Number::WorldAttribute(index) => (self.defs.world_attributes.get(index), 0, 0),
            Number::Score(..) => (None, 0, 0),
        };
        let Some(formula) = attribute.and_then(|attribute| attribute.def.formula) else {
            let error = self.report.error(span, "`Compute` needs an attribute that has a formula");
            if let Some(attribute) = attribute {
                error.also(attribute.info.span, "this has no `value` or `terms`");
            }
            error.help("to store the result of an expression, use `Set`");
            return None;
        };
        Some(Action::Set { what, value: Expr::number(Op::Stat(formula, a, b), span), origin: None })
    }

    fn give(&mut self, call: &Fields) -> Option<Action> {
        let what = self.mark(call);
        if matches!(what, Some(Mark::Trait(..) | Mark::Affix(..)))
            && let Some((field, node)) =
                ["scale", "about"].into_iter().find_map(|field| Some((field, call.get(field)?)))
        {
            let error = self.report.error(node.span, format!("`{field}` is for moods and memories only"));
            error.help("a trait or affix is just on or off; for an origin write `Give(what: ..., origin: ...)`");
            return None;
        }
        let scale = self.optional_number(call, "scale");
        let about = self.optional(call.get("about"), Self::character_in);
        let origin = self.origin(call, !matches!(what, Some(Mark::Trait(..) | Mark::Mood(..))));
        Some(Action::Give { what: what?, scale: scale?, about: about?, origin: origin? })
    }

    fn name_a_result(&mut self, call: &Fields) -> Option<Action> {
        let value = self.required(call, "be", Want::Either);
        let name = call.require("name", self.report)?.text(self.report)?;
        let is_fresh = self.fresh(name.into());
        let local = self.bind_number(name, value.as_ref().map(|value| value.is_truth), name.span)?;
        Some(Action::Let { local, value: value.filter(|_| is_fresh)? })
    }

    /// Brings a parameter or a `Let` name into scope.
    pub(crate) fn bind_number(&mut self, name: &str, is_truth: Option<bool>, span: Span) -> Option<u8> {
        let slot = self.context.locals.len();
        if slot == MAX_NUMBERS_IN_SCOPE {
            let message = format!("too many parameters and `Let` names at once: the limit is {MAX_NUMBERS_IN_SCOPE}");
            self.report.error(span, message);
            self.context.is_incomplete = true;
            return None;
        }
        self.context.locals.push((name.to_owned(), is_truth));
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
        Some(Action::Pick { query: query?.0, weight: weight?, dice: dice?, then, otherwise })
    }
}
