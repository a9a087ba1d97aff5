//! Lists of effects, and the effects that write no slot of the rules.

use super::Resolver;
use crate::base::Span;
use crate::base::limits::{MAX_EFFECT_NESTING, MAX_NUMBERS_IN_SCOPE};
use crate::check::body::read_call;
use crate::check::notes::Binding;
use crate::check::vocabulary::EFFECTS;
use crate::ir::{Action, Effect, Expr, Fate, Type, VarType};
use crate::syntax::expression::Word;
use crate::syntax::{Fields, Node};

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
                let actions = action.map(|action| self.expand_tag(action, node.span)).unwrap_or_default();
                effects.extend(actions.into_iter().map(|action| Effect { action, span: node.span }));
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
            "Clear" => self.clear(&call),
            "Hold" => {
                let (what, condition) = (self.flag(&call, false), self.required(&call, "while", Some(Type::Truth)));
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
            "Forget" => self.forget(&call),
            "Create" => self.create(&call),
            "Away" => self.fate(name, Fate::Away, &call),
            "Back" => self.fate(name, Fate::Back, &call),
            "Retire" => self.fate(name, Fate::Retire, &call),
            _ => self.fate(name, Fate::Remove, &call),
        }
    }

    pub(super) fn required(&mut self, call: &Fields, field: &str, want: Option<Type>) -> Option<Expr> {
        let node = call.require(field, self.report)?;
        self.expr(node, want)
    }

    pub(super) fn optional_number(&mut self, call: &Fields, field: &str) -> Option<Option<Expr>> {
        self.optional(call.get(field), |this, node| this.expr(node, Some(Type::Number)))
    }

    /// A field that is false unless it is set.
    pub(super) fn switch(&mut self, call: &Fields, field: &str) -> Option<bool> {
        call.get(field).map_or(Some(false), |node| node.bool(self.report))
    }

    fn then(&mut self, call: &Fields) -> Vec<Effect> {
        let list = call.require("then", self.report);
        self.effects(list)
    }

    fn fate(&mut self, name: &str, to: Fate, call: &Fields) -> Option<Action> {
        let node = call.require("who", self.report)?;
        let who = self.anyone_in(node)?;
        if to != Fate::Remove {
            self.expect_type(who, VarType::Character, node.span, &format!("`{name}`"))?;
        }
        Some(Action::SetFate { who, to })
    }

    fn forget(&mut self, call: &Fields) -> Option<Action> {
        let text = call.require("bond", self.report)?.text(self.report)?;
        let ast = self.parse(text)?;
        Some(Action::Forget { bond: self.bond(&ast)? })
    }

    fn create(&mut self, call: &Fields) -> Option<Action> {
        let name = call.require("name", self.report).and_then(|node| node.text(self.report));
        let ty = call.require("kind", self.report).and_then(|node| self.kind(Some(node)));
        let var = self.bind(name.map(Into::into), ty, call.span);
        let was_incomplete = self.context.is_incomplete;
        self.context.is_incomplete |= name.is_none();
        let then = self.effects(call.get("then"));
        self.context.is_incomplete = was_incomplete;
        self.context.characters.pop();
        let VarType::Entity(kind) = name.and(ty)? else { return None };
        Some(Action::Create { var: var?, kind, then })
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
        self.note_binding(Word { text: name, span }, Binding::Number(slot));
        self.context.locals.push((name.to_owned(), ty));
        Some(slot as u8)
    }

    fn for_each(&mut self, call: &Fields) -> Option<Action> {
        let header = call.require("each", self.report);
        let (query, then) = self.query_in(header, 1..=2, |this| this.then(call));
        let once = self.switch(call, "once")?;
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
        let highest = call.get("highest");
        let field = if highest.is_some() { "highest" } else { "weight" };
        let (query, (then, weight)) =
            self.query_in(header, 1..=1, |this| (this.then(call), this.optional_number(call, field)));
        let otherwise = self.effects(call.get("otherwise"));
        if let Some((highest, weight)) = highest.zip(call.get("weight")) {
            self.report
                .error(highest.span, "a `Pick` can't have both `highest` and `weight`")
                .also(weight.span, "this picks by chance")
                .help("`highest` takes the best, and rolls no dice; keep one of the two");
            return None;
        }
        Some(Action::Pick {
            query: query?.0,
            weight: weight?,
            highest: highest.is_some(),
            dice: dice?,
            then,
            otherwise,
        })
    }
}
