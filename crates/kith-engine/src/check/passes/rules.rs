//! Compiles rules, and the rules that hold moods and memories.

use super::settings::{spread, warn_of_idle_spread};
use super::templates::size;
use super::{Declarations, Declared, order};
use crate::base::{Binary, Owner, Scope};
use crate::check::Checker;
use crate::check::body::read_call;
use crate::check::names::Symbol;
use crate::check::resolve::{Context, Resolver};
use crate::check::vocabulary::TRIGGERS;
use crate::ir::{
    Action, Defined, Dice, Effect, Expr, Info, Op, Reaction, Rule, Section, Slot, SlotKind, Source, Step, Target,
    Trigger, Type, VarType, Visit,
};
use crate::syntax::expression::Word;
use crate::syntax::{Fields, Node};

const PLACE: &str = "this rule";

pub(crate) fn compile(checker: &mut Checker, declarations: &Declarations) {
    for declared in order::resolve(checker, declarations) {
        let rules = match declared.symbol.kind {
            Section::Rules => rules_of(checker, declared),
            _ => Vec::from_iter(held(checker, declared)),
        };
        let info = Info { story: None, ..declared.info.clone() };
        checker.defs.rules.extend(rules.into_iter().map(|def| Defined { info: info.clone(), def }));
    }
}

/// One rule, or for a rule on a template one for each of its events.
fn rules_of(checker: &mut Checker, declared: &Declared) -> Vec<Rule> {
    let call = declared.require("on", &mut checker.report);
    let call = call.and_then(|node| read_call(node, "trigger", &TRIGGERS, &mut checker.report));
    let mut resolver = checker.within(Context { is_incomplete: true, ..Context::new(Scope::World, PLACE) });
    let cause = match &call {
        Some(("Event", call)) => call
            .require("event", resolver.report)
            .and_then(|it| resolver.named(it, &[Section::Events, Section::Templates])),
        _ => None,
    };
    let Some(cause) = cause else {
        let trigger =
            call.filter(|(name, _)| *name != "Event").and_then(|(name, call)| trigger(&mut resolver, name, &call));
        return Vec::from_iter(rule(&mut resolver, declared, trigger));
    };

    if resolver.spend(1, declared.info.span).is_none() {
        return Vec::new();
    }
    let events = checker.names.events(cause);
    // A rule on a template that no event is like yet is still checked.
    let symbols =
        events.iter().map(|&index| Symbol { kind: Section::Events, index }).chain(events.is_empty().then_some(cause));
    let (size, mut rules) = (size(declared.node), Vec::new());
    for symbol in symbols {
        let Some(context) = checker.outlines.get(&symbol).map(|outlined| outlined.context.clone()) else { continue };
        let pieces = size + context.blanks.len();
        let mut resolver = checker.within(Context { place: "this rule on an event", ..context });
        if resolver.spend(pieces, declared.info.span).is_none() {
            break;
        }
        rules.extend(rule(
            &mut resolver,
            declared,
            (symbol.kind == Section::Events).then_some(Trigger::Event(symbol.index)),
        ));
    }
    rules
}

/// Reads any trigger but `Event`, and puts its names in scope.
fn trigger(resolver: &mut Resolver, name: &str, call: &Fields) -> Option<Trigger> {
    let scope = match name {
        "World" => Scope::World,
        "Each" | "Began" | "Ended" | "Spawned" | "Retiring" => Scope::Character,
        _ => Scope::Bond,
    };
    resolver.context = Context { rolls: Some(0), ..Context::new(scope, PLACE) };
    let mut named = |field, kinds| call.require(field, resolver.report).and_then(|node| resolver.named(node, kinds));
    let reaction = match name {
        "Formed" => Reaction::Formed,
        "Spawned" => Reaction::Spawned,
        "Retiring" => Reaction::Retiring,
        "Entered" => Reaction::Entered(named("tier", &[Section::Tiers])?.index),
        "Left" => Reaction::Left(named("tier", &[Section::Tiers])?.index),
        "Began" | "Ended" => {
            let slot = call.require("what", resolver.report).and_then(|node| watched(resolver, node));
            let ends = slot.map(|slot| resolver.defs.ends(slot)).unwrap_or_default();
            let types = &ends[..slot.map_or(1, |slot| slot.kind.scope().characters())];
            resolver.context =
                Context { rolls: Some(0), is_incomplete: slot.is_none(), ..Context::about(types, PLACE) };
            let slot = slot?;
            if name == "Began" { Reaction::Began(slot) } else { Reaction::Ended(slot) }
        }
        _ => return periodic(resolver, name, call),
    };
    Some(Trigger::Change(reaction))
}

/// The flag that `Began` or `Ended` names. A trait or mood hides what a bond has of that name, unless `bond.` precedes it.
fn watched(resolver: &mut Resolver, node: &Node) -> Option<Slot> {
    const OF_CHARACTER: [Section; 2] = [Section::Moods, Section::Traits];
    const OF_BOND: [Section; 2] = [Section::Affixes, Section::Memories];
    let (names, text) = (resolver.names, node.text(resolver.report)?);
    let has =
        |kinds: [Section; 2]| names.get(kinds[0].spec().namespace, text).is_some_and(|it| kinds.contains(&it.kind));
    let (name, scope) = match text.strip_prefix("bond.") {
        Some(name) => (name, Scope::Bond),
        None if has(OF_CHARACTER) => (text.as_str(), Scope::Character),
        None if has(OF_BOND) => (text.as_str(), Scope::Bond),
        None => {
            names.find(text.into(), &[OF_CHARACTER, OF_BOND].concat(), resolver.report);
            return None;
        }
    };
    let kinds = if scope == Scope::Bond { OF_BOND } else { OF_CHARACTER };
    let symbol = resolver.find(Word { text: name, span: text.span }, &kinds)?;
    let slot = names.slot(symbol, scope).filter(|_| !names.unusable.contains(&symbol))?;
    if slot.kind == SlotKind::Derived {
        let error =
            resolver.report.error(node.span, format!("`{name}` is a derived affix, so it never begins or ends"));
        error.help("react to the affixes that it follows from");
        return None;
    }
    Some(slot)
}

fn periodic(resolver: &mut Resolver, name: &str, call: &Fields) -> Option<Trigger> {
    let node = call.require("every", resolver.report);
    let period = node.and_then(|node| Some((resolver.ticks(node, "a period")?, node.span)));
    resolver.context.period = period.map(|(ticks, span)| (ticks as f64, span));
    if period.is_none() {
        resolver.context.blanks.insert("period".into(), None);
    }
    let visit = match name {
        "World" => Visit::World,
        "Each" => {
            let ty = resolver.kind(call.get("of"));
            resolver.context.characters[0].ty = ty;
            if let VarType::Entity(kind) = ty? { Visit::Entities(kind) } else { Visit::Each }
        }
        "Bonds" => Visit::Pairs(Source::BondsOf(0)),
        "Nearby" => {
            let reach = call.require("within", resolver.report).and_then(|node| resolver.constant(node))?;
            Visit::Pairs(Source::Nearby(0, resolver.reach(&reach)?))
        }
        _ => {
            // `other` is what the source yields, so the source can't see it.
            let other = resolver.context.characters.pop();
            (resolver.context.has_bond, resolver.context.place) = (false, "`among`");
            let source = call.require("among", resolver.report).and_then(|node| resolver.source_in(node));
            (resolver.context.has_bond, resolver.context.place) = (true, PLACE);
            resolver.context.characters.extend(other);
            resolver.context.characters[1].ty = source.as_ref().map(|source| resolver.type_of_members(source));
            Visit::Pairs(source?)
        }
    };
    Some(Trigger::Every(period?.0, visit))
}

/// Checks the rule even if it has no trigger.
fn rule(resolver: &mut Resolver, declared: &Declared, trigger: Option<Trigger>) -> Option<Rule> {
    let body = &declared.body;
    resolver.context.rolls.get_or_insert(0);
    let when = body.get("when").and_then(|node| resolver.expr(node, Some(Type::Truth)));
    let chance = body.get("chance").and_then(|node| resolver.expr(node, Some(Type::Number))).map(|odds| {
        resolver.check_odds(&odds);
        let (span, dice) = (odds.span, Dice { roll: 0, characters: resolver.context.characters.len() as u8 });
        Expr::truth(Op::Binary(Binary::Less, Box::new([Expr::number(Op::Random(dice), span), odds])), span)
    });
    let condition = match (when, chance) {
        (Some(when), Some(chance)) => {
            let span = when.span;
            Some(Expr::truth(Op::And(Box::new([when, chance])), span))
        }
        (when, chance) => when.or(chance),
    };
    let then = declared.require("then", resolver.report);
    let effects = resolver.effects(then);
    let once = body.flag("once", resolver.report);
    let trigger = trigger?;
    let is_two_way = match trigger {
        Trigger::Every(_, Visit::Pairs(Source::Related(_, Step { slot, .. })))
        | Trigger::Change(Reaction::Began(slot) | Reaction::Ended(slot)) => {
            // A tier may lack its score, after an error.
            let is_stray = slot
                .index_if(SlotKind::Tier)
                .is_some_and(|it| resolver.defs.tiers[it].def.score == resolver.defs.scores.len());
            is_stray || resolver.defs.is_mutual(slot)
        }
        Trigger::Every(_, Visit::Pairs(Source::Everyone | Source::Nearby(..) | Source::BondsOf(_)))
        | Trigger::Change(Reaction::Formed | Reaction::Entered(_) | Reaction::Left(_)) => true,
        _ => false,
    };
    if let Some(node) = body.get("once").filter(|_| once && !is_two_way) {
        resolver.report.error(node.span, "`once` is for a trigger that visits each pair both ways").help(
            "those are `Nearby`, `Bonds`, `Formed`, `Entered`, `Left`, and `Pairs` among `everyone`, `nearby` or `bonds_of`",
        ).help("`Began`, `Ended` and `bonds_of(self, NAME)` go both ways only for what is mutual");
    }
    let spread = match trigger {
        Trigger::Every(period, Visit::Each | Visit::Entities(_) | Visit::Pairs(_)) => spread(resolver, body, period),
        Trigger::Every(_, Visit::World) | Trigger::Event(_) | Trigger::Change(_) => {
            warn_of_idle_spread(resolver, body, "it is for the triggers `Each`, `Nearby`, `Bonds` and `Pairs`");
            false
        }
    };
    Some(Rule { trigger, once, spread, condition, effects })
}

/// The rule that `while` stands for.
fn held(checker: &mut Checker, declared: &Declared) -> Option<Rule> {
    let Symbol { kind, index } = declared.symbol;
    let (node, every) = (declared.body.get("while")?, declared.body.get("every"));
    let mut resolver = checker.within(declared.context("`while`"));
    let period = every.and_then(|node| resolver.ticks(node, "a period")).unwrap_or(1);
    resolver.context.period = Some((period as f64, every.unwrap_or(node).span));
    let spread = spread(&mut resolver, &declared.body, period);
    let condition = resolver.expr(node, Some(Type::Truth))?;
    let (what, visit, once) = match kind {
        Section::Moods => (Target { owner: Owner::character(0), slot: SlotKind::Mood.at(index) }, Visit::Each, false),
        _ => (
            Target { owner: Owner::bond(0, 1), slot: SlotKind::Memory.at(index) },
            Visit::Pairs(Source::BondsOf(0)),
            checker.defs.memories[index].def.mutual,
        ),
    };
    let effects = vec![Effect { action: Action::Hold { what, condition }, span: node.span }];
    Some(Rule { trigger: Trigger::Every(period, visit), once, spread, condition: None, effects })
}
